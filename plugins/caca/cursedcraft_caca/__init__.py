"""The libcaca renderer for cursedcraft."""
