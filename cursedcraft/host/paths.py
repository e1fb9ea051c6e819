"""Where things are kept."""

import os
from pathlib import Path

import platformdirs


def expanded(name: str | Path) -> Path:
    """With `~` or `~user` as that home, if there is one."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises for an unknown user


def home_folder(chosen: Path | None = None) -> Path:
    named = chosen or os.environ.get("CURSEDCRAFT_HOME")
    return expanded(named).absolute() if named else platformdirs.user_data_path("cursedcraft")


def shipped(name: str) -> Path:
    """A folder that comes with the game, such as `worlds`. It is never written to."""
    package = Path(__file__).resolve().parent.parent
    return (package / "data" if (package / "data").is_dir() else package.parent) / name
