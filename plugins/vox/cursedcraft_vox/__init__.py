"""MagicaVoxel files for cursedcraft."""
