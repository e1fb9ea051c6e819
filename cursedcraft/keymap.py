"""The names of keys by their place on a PC keyboard. Linux's key codes and Windows' scan codes agree here."""

_ROWS = {
    1: "esc 1 2 3 4 5 6 7 8 9 0 - = backspace tab q w e r t y u i o p [ ] enter ctrl",
    30: "a s d f g h j k l ; ' ` shift \\ z x c v b n m , . / shift * alt space",
    59: "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10",
    87: "f11 f12",
}

SCAN_CODES = {code: name for first, names in _ROWS.items() for code, name in enumerate(names.split(), first)}
