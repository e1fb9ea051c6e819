"""How this project uses numba: one set of options, and a cache that is never stale and never fatal."""

import hashlib
import inspect
import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
import platformdirs
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import register_jitable

P = ParamSpec("P")
R = TypeVar("R")

# Kernels never allocate, so they do without reference counting (_nrt). They may meet infinities.
_OPTIONS = {"error_model": "numpy", "fastmath": {"contract", "arcp", "afn", "nsz"}, "_nrt": False}


def inline(function: Callable[P, R]) -> Callable[P, R]:
    """Let kernels call this function, at no cost. Called from Python, it is still plain Python."""
    return cast(Callable[P, R], register_jitable(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(function))


class kernel(Generic[P, R]):
    """A function that is compiled, or loaded from the cache, at its first call. It releases the GIL."""

    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function
        self._compiled: Any = None
        self._lock = threading.Lock()

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if self._compiled is None:
            with self._lock:
                self._compiled = self._compiled or self._load(tuple(map(numba.typeof, args)))
        result: R = self._compiled(*args)
        return result

    def missing_from_cache(self) -> bool:
        """Whether it has never been compiled, and another process could leave it in the cache for this one."""
        folder = self._folder
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        return os.access(folder, os.W_OK) and not any(folder.rglob(f"*.{self._function.__name__}-*.nbi"))

    @property
    def _folder(self) -> Path:
        return _cache_folder(Path(inspect.getfile(self._function)).parent)

    def _load(self, signature: tuple[Any, ...]) -> Any:
        compile_ = numba.njit(nogil=True, no_cfunc_wrapper=True, **_OPTIONS)
        folder = self._folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
            compiled = compile_(self._function)
            with _caching_in(folder):
                compiled.enable_caching()
            compiled.compile(signature)
        except numba.errors.NumbaError:
            raise
        except Exception:  # An unwritable folder, a full disk, or a damaged file, which can raise anything.
            shutil.rmtree(folder, ignore_errors=True)
            compiled = compile_(self._function)
        return compiled


@contextmanager
def _caching_in(folder: Path) -> Iterator[None]:
    """numba has one cache setting for the whole process, and a program that imports us may use it too."""
    with global_compiler_lock:
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            yield
        finally:
            numba.config.CACHE_DIR = theirs


@cache
def _cache_folder(package: Path) -> Path:
    """numba misses edits outside a kernel's own file, so the folder is named after all of its package."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for source in sorted([*package.glob("*.py"), *Path(__file__).parent.glob("*.py")]):
        digest.update(source.read_bytes())
    root = numba.config.CACHE_DIR or platformdirs.user_cache_path("cursedcraft")
    return Path(root, digest.hexdigest()[:16])
