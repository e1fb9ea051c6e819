"""evdev keyboards, mice and joysticks for cursedcraft."""
