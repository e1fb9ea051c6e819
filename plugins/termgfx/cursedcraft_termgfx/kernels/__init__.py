"""The loops between pixels and bytes. Any edit in this folder starts a fresh numba cache."""

from typing import Any

Array = Any
