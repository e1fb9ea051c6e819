"""Starting the real command."""

import os
import subprocess
import sys
from importlib.metadata import entry_points

# Tests leave the machine's own input devices and speakers alone, unless they enable one.
HARDWARE = ("fbdev", "gpm", "keyevent", "pcspeaker", "sdl-audio", "midi")


def command(*args):
    installed = entry_points(group="cursedcraft").names
    off = [word for name in HARDWARE if name in installed for word in ("--disable", name)]
    return [sys.executable, "-m", "cursedcraft", *off, *map(str, args)]


def run_cli(*args, env=None, **more):
    return subprocess.run(
        command(*args),
        capture_output=True,
        text=True,
        stdin=subprocess.DEVNULL,
        timeout=180,
        env=os.environ | (env or {}),
        **more,
    )
