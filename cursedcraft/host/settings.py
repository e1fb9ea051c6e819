"""options.txt, and the values in force."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from cursedcraft.api import Action, BadFile, GameError, Setting, Value, describe, spell
from cursedcraft.files import replacing
from cursedcraft.host.spelling import did_you_mean

LARGEST_FILE = 1 << 20
CODE = r"((key|text):\S+|mouse:\w+|joy:(button\d+|axis\d+[+-]))"


class OptionsFile:
    """`key=value` lines. Every line that a change does not concern is kept as it is."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def lines(self) -> list[str]:
        try:
            if self.path.stat().st_size > LARGEST_FILE:
                raise BadFile(self.path, f"larger than the limit of {LARGEST_FILE >> 20} MB")
            text = self.path.read_text("utf-8-sig", "surrogateescape")
        except (FileNotFoundError, NotADirectoryError):
            return []
        if text.startswith(("\udcff\udcfe", "\udcfe\udcff")):  # Lines added to it would garble it.
            raise BadFile(self.path, "it is UTF-16 text (fix: save it as UTF-8)")
        return text.splitlines()

    def write(self, changes: Mapping[str, str | None]) -> None:
        """Set these keys; None takes one out."""
        lines, pending = [], dict(changes)
        for line in self.lines():  # Read again, since another copy of the game may have saved.
            key = split_line(line)[0]
            if key not in changes:
                lines.append(line)
            elif (text := pending.pop(key, None)) is not None:
                lines.append(f"{key}={text}")
        lines += [f"{key}={text}" for key, text in pending.items() if text is not None]
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(self.path, backup=True) as file:
            file.write("".join(f"{line}\n" for line in lines).encode(errors="surrogateescape"))


def split_line(line: str) -> tuple[str, str | None]:
    """A line's key, and its value if it has one. A comment or a blank line has the key ''."""
    key, equals, value = line.strip().partition("=")
    return ("", None) if key.startswith("#") else (key.strip().lower(), value.strip() if equals else None)


def binding_setting(action: Action) -> Setting:
    label = f"Codes for {action.name}, such as key:h joy:button0 joy:axis1-"
    return Setting(f"bind.{action.name}", label, "", pattern=rf"({CODE}( +{CODE})*)?", page="Input")


class Settings(Mapping[str, Any]):
    def __init__(self, file: OptionsFile, declared: Iterable[Setting], notify: Callable[[str], None]) -> None:
        self.declared = {setting.key: setting for setting in declared}
        self._file, self._notify = file, notify
        self._values: dict[str, Value] = {key: setting.default for key, setting in self.declared.items()}

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def read(self, lines: Iterable[str]) -> None:
        """Take in saved lines. A bad one costs only itself."""
        for number, line in enumerate(lines, 1):
            key, text = split_line(line)
            try:
                if key and text is None:
                    raise ValueError("expected key=value")
                if key in self.declared and text is not None:
                    self._values[key] = self.declared[key].parse(text)
            except ValueError as error:
                self._notify(describe(BadFile(self._file.path, f"{error}; the line is ignored", number)))

    def setting(self, key: str) -> Setting:
        if key.strip().lower() not in self.declared:
            advice = did_you_mean(key, self.declared) or "`cursedcraft config list` shows them all"
            raise GameError(f"there is no setting {key}; {advice}")
        return self.declared[key.strip().lower()]

    def override(self, key: str, text: str) -> None:
        """Change a value for this run only."""
        setting = self.setting(key)
        try:
            self._values[setting.key] = setting.parse(text)
        except ValueError as error:
            raise GameError(str(error)) from None

    def save(self, values: Mapping[str, Value]) -> None:
        """Change values at once, then write them. If the writing fails they still hold for this run."""
        self._values.update(values)
        blank = {key for key, value in values.items() if value == "" == self.declared[key].default}
        self._file.write({key: None if key in blank else spell(value) for key, value in values.items()})

    def reset(self, keys: Collection[str]) -> None:
        self._values |= {key: self.declared[key].default for key in keys}
        self._file.write(dict.fromkeys(keys))
