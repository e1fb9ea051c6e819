"""The tty's one owner, and the way from pixels to escape sequences."""

from cursedcraft.terminal.tty import Terminal

__all__ = ["Terminal"]
