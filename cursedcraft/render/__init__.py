"""From a world and a camera to pixels. Only `raycaster` and what it imports need numba."""
