"""cursedcraft: a 3D voxel sandbox for the terminal. The names below are its Python API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cursedcraft.library import load_world, save_world
    from cursedcraft.render.camera import Camera
    from cursedcraft.render.picture import save_png
    from cursedcraft.render.raycaster import Raycaster
    from cursedcraft.world import Block, Box, World, generate

__all__ = ["Block", "Box", "Camera", "Raycaster", "World", "generate", "load_world", "save_png", "save_world"]

_HOMES = {
    "Camera": "render.camera",
    "Raycaster": "render.raycaster",
    "load_world": "library",
    "save_png": "render.picture",
    "save_world": "library",
}


def __getattr__(name: str) -> Any:
    # On first use, so that `--help` and plugins' entry modules load neither numpy nor numba.
    if name not in __all__:
        raise AttributeError(f"module 'cursedcraft' has no attribute {name!r}")
    return getattr(import_module(f"cursedcraft.{_HOMES.get(name, 'world')}"), name)
