"""The kitty and sixel graphics renderers for cursedcraft."""
