"""The Linux console's mouse for cursedcraft."""
