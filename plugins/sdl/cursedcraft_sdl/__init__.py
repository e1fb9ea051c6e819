"""The SDL window and SDL audio for cursedcraft."""
