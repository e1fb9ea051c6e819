"""cub3D maps for cursedcraft."""
