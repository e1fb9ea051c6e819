"""The names of keys by their place on a PC keyboard. Linux's key codes and Windows' scan codes agree here."""

_ROWS = {
    1: "esc 1 2 3 4 5 6 7 8 9 0 - = backspace tab q w e r t y u i o p [ ] enter ctrl",
    30: "a s d f g h j k l ; ' ` shift \\ z x c v b n m , . / shift * alt space",
    59: "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10",
    87: "f11 f12",
}

SCAN_CODES = {code: name for first, names in _ROWS.items() for code, name in enumerate(names.split(), first)}

# From here on the two systems part. The keypad's digits are named as a terminal names them.
LINUX_CODES = SCAN_CODES | {
    **dict(enumerate("789-456+1230.", 71)),
    **{96: "enter", 97: "ctrl", 98: "/", 100: "alt"},
    **dict(enumerate(("home", "up", "pageup", "left", "right", "end", "down", "pagedown", "insert", "delete"), 102)),
}

MODIFIERS = ("key:shift", "key:ctrl", "key:alt")
"""The keys of which a plain terminal says nothing."""

SHARED_KEYS = "shared keys"
"""What a source claims if it also hears other windows. Its presses count only once the terminal has had them too."""
