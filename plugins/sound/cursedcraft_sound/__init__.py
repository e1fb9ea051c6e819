"""The PC speaker and its music for cursedcraft."""
