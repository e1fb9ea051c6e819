"""The compiled half of the ray caster. Any edit in this folder starts a fresh numba cache."""
