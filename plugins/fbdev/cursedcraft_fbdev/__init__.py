"""The Linux framebuffer renderer for cursedcraft."""
