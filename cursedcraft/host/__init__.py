"""The game's surroundings: plugins, settings, folders and world files."""
