"""MIDI music for cursedcraft."""
