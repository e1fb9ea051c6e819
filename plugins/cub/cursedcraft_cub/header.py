"""What the keys above the grid say: textures, colours, and which dialect the map is in."""

import re
import string

from cursedcraft_cub.source import COLOUR_KEYS, COMMENTS, DOOR_KEYS, KNOWN_KEYS, WALL_KEYS, Key, Source

_MEANINGS = {
    **{key: f"the {side} texture" for key, side in zip(WALL_KEYS, ("north", "south", "west", "east"), strict=True)},
    "F": "the floor colour",
    "C": "the ceiling colour",
}
# Engines with a textured floor or a sky have these keys in place of F and C.
_STAND_INS = {"F": ("FT", "FLOOR"), "C": ("CT", "ST", "CEIL", "CEILING", "SKY", "SKYBOX")}
_SPRITE_CELLS = set(string.digits + string.ascii_letters) - set("01NSEWD")
_NUMBER = re.compile(r"([+-]?)([0-9]+)")


class Header:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.foreign = False
        """The map is for an engine with keys of its own, which will have cells of its own too."""
        self._keys: dict[str, Key] = {}
        animated = _walls_are_animated(source.keys)
        for key in source.keys:
            if key.name.startswith(COMMENTS):
                source.note("the subject has no comments", key)
            elif animated and key.name in WALL_KEYS and key.name in self._keys:
                self.foreign = True
                source.note(f"{key.name} is repeated, as frames of an animation; the first is used", key)
            else:
                self._add(key)
        self.walls = {name: self._required(name) for name in WALL_KEYS}
        self.floor, self.ceiling = (self._surface(name) for name in COLOUR_KEYS)
        self.door, self.hand = self._keys.get("D"), self._keys.get("HAND")
        self.sprites = {name: key for name, key in self._keys.items() if _is_a_sprite(key)}
        """By the cell that shows them."""

    def _add(self, key: Key) -> None:
        source, name = self._source, "D" if key.name in DOOR_KEYS else "2" if key.name == "S" else key.name
        known = key.name in KNOWN_KEYS or _is_a_sprite(key)
        if not key.value:
            wanted = "a colour such as 220,100,0" if name in COLOUR_KEYS else "a size" if name == "R" else "a path"
            if known:
                raise source.fault(f"{key.name} needs {wanted}", key.line, key.value_column)
            raise source.fault("this is neither a key with its value nor a row of the map", key.line, key.column)
        if known and name in self._keys:
            raise source.fault(f"{key.name} was already given on line {self._keys[name].line}", key.line, key.column)
        self._keys.setdefault(name, key)
        if not known:
            self.foreign = True
            source.note(f"{key.name[:20]} is not a known key", key)
        elif name not in _MEANINGS:
            source.note(f"{key.name} is not a key of the mandatory subject", key)

    def _required(self, name: str, *stand_ins: str) -> Key:
        for each in (name, *stand_ins):
            if each in self._keys:
                return self._keys[each]
        cause = f"{name}, {_MEANINGS[name]}, is missing"
        for key in self._keys.values():
            if key.name.upper().rstrip(":") == name:
                raise self._source.fault(f"{cause}: write {name}, not {key.name}", key.line, key.column)
        raise self._source.cell_fault(f"{cause}; it must come before the map")

    def _surface(self, name: str) -> int | Key:
        """A colour, or the key that names a texture in its place."""
        key = self._required(name, *_STAND_INS[name])
        if not key.names_a_file:
            return self._colour(key)
        self._source.note(f"{_MEANINGS[name]} is a texture; its mean colour is used", key)
        return key

    def _colour(self, key: Key) -> int:
        source, colour, start = self._source, 0, key.value_column
        parts = key.value.split(",", 3)
        for part in parts[:3]:
            column, number = start + len(part) - len(part.lstrip()), _NUMBER.fullmatch(part.strip())
            if not number:
                raise source.fault("a colour is three whole numbers with commas between: R,G,B", key.line, column)
            level = int(number[1] + (number[2].lstrip("0")[:4] or "0"))
            if not 0 <= level <= 255:
                raise source.fault(f"{number[0][:20]} is outside 0 to 255", key.line, column)
            if number[1]:
                source.notes.append(source.fault("a colour's number has a sign", key.line, column))
            colour, start = colour << 8 | level, start + len(part) + 1
        if len(parts) != 3:
            cause = f"a colour has three numbers, R,G,B; this has {'more' if parts[3:] else len(parts)}"
            raise source.fault(cause, key.line, start - 1)
        return colour


def _is_a_sprite(key: Key) -> bool:
    named_after_a_cell = key.name in _SPRITE_CELLS and key.name.upper() not in KNOWN_KEYS
    return key.name == "S" or (named_after_a_cell and key.names_a_file)


def _walls_are_animated(keys: list[Key]) -> bool:
    """A repeated key is a mistake, unless each of the four walls has a run of different textures."""
    runs = ([key for key in keys if key.name == name] for name in WALL_KEYS)
    return all(len({key.value for key in run}) > 1 and run[-1].line - run[0].line < len(run) for run in runs)
