"""Blocks, materials, terrain and collision. Nothing here knows of drawing or of devices."""

from cursedcraft.world.box import Box
from cursedcraft.world.collision import cells_of, fits, make_room, move, stride
from cursedcraft.world.colours import ANSI, nearest, pack, unpack
from cursedcraft.world.fixed import ONE, fixed, heading
from cursedcraft.world.materials import AIR, Block, Face, Material, match_materials, standard_materials
from cursedcraft.world.model import MARGIN, MAX_SIZE, Rules, World, check_size, spell_size
from cursedcraft.world.ray import Hit, cast
from cursedcraft.world.spawn import spawn, surface
from cursedcraft.world.terrain import generate

__all__ = [
    "AIR", "ANSI", "MARGIN", "MAX_SIZE", "ONE", "Block", "Box", "Face", "Hit", "Material", "Rules", "World", "cast",
    "cells_of", "check_size", "fits", "fixed", "generate", "heading", "make_room", "match_materials", "move",
    "nearest", "pack", "spawn", "spell_size", "standard_materials", "stride", "surface", "unpack",
]  # fmt: skip
