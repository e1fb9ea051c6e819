"""The terminal's bytes as events."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cursedcraft.api import Button, Event, Pointer, Signal, State, Text
from cursedcraft.terminal.capabilities import Capabilities
from cursedcraft.terminal.reader import Reader
from cursedcraft.terminal.tokens import LONGEST, Tokenizer


def read(*chunks, **facts):
    reader = Reader(Capabilities(**facts), lambda subject, value: None)
    return [event for chunk in chunks for event in reader.feed(chunk, 0)] + reader.feed(b"", 9)


def key(name, state=State.TAP):
    return Button(f"key:{name}", state)


def wrapped(data):
    return b"".join(b"\x1b[0;0;%d;1;0;1_" % byte for byte in data)


CLICK = [Pointer(9.5 / 80, 4.5 / 24), Button("mouse:left", State.DOWN)]
PLAIN = {
    b"w": [Text("w"), key("w")],
    b"W": [Text("W"), key("w")],
    "é".encode(): [Text("é"), key("é")],
    "🙂".encode(): [Text("🙂"), key("🙂")],
    b"\r": [key("enter")],
    b"\x7f": [key("backspace")],
    b"\x03": [Signal.QUIT],
    b"\x04": [Signal.QUIT],
    b"\x1a": [Signal.SUSPEND],
    b"\x13": [],
    b"\x1b[A": [key("up")],
    b"\x1bOD": [key("left")],
    b"\x1b[1;5D": [key("left")],
    b"\x1b[12~": [key("f2")],
    b"\x1b[[B": [key("f2")],
    b"\x1b[O": [Signal.FOCUS_LOST],
    b"\x1b[I": [],
    b"\x1b[<0;10;5M": CLICK,
    b"\x1b[M *%": CLICK,
    b"\x1b\x1b[<0;10;5M": [key("esc"), *CLICK],
    b"\x1b[<64;10;5M": [CLICK[0], Button("mouse:wheel_up", State.TAP)],
    b"\x1b[<35;-4;-9M": [Pointer(0, 0)],
    b"\x1b[24;80R": [],
    b"\x1b[?62;4c": [],
    b"\x1b[99;99;99z": [],
    b"\x1b]11;rgb:0/0/0\x07": [],
    b"\x1bP>|wasd(1)\x1b\\": [],
    b"\x1b_Gi=1;OK\x1b\\": [],
    b"\x1b[90;17;122;1;0;1_\x1b[90;17;122;0;0;1_": [Text("z"), key("w", State.DOWN), key("w", State.UP)],
    wrapped(b"\x1b[<0;10;5M"): CLICK,
}
KITTY = {
    b"\x1b[119;;119u": [Text("w"), key("w", State.DOWN)],
    b"\x1b[119;1:2u": [key("w", State.REPEAT)],
    b"\x1b[119;1:3u": [key("w", State.UP)],
    b"\x1b[119;193;87u": [Text("W"), key("w", State.DOWN)],  # Caps Lock and Num Lock.
    b"\x1b[122::119;;122u": [Text("z"), key("w", State.DOWN)],  # AZERTY.
    b"\x1b[1089::99;5u": [Signal.QUIT],  # Ctrl+C in Cyrillic.
    b"\x1b[122;5u": [Signal.SUSPEND],
    b"\x1b[57441;2u": [key("shift", State.DOWN)],
    b"\x1b[27u": [key("esc", State.DOWN)],
    b"\x1b[1;1:3C": [key("right", State.UP)],
}


@pytest.mark.parametrize(("data", "events"), [*PLAIN.items(), *KITTY.items()])
def test_a_sequence_reads_the_same_wherever_it_is_split(data, events):
    for cut in range(len(data) + 1):
        assert read(data[:cut], data[cut:], key_releases=data in KITTY) == events


@given(st.lists(st.sampled_from(list(PLAIN)), max_size=8))
def test_a_stream_reads_the_same_a_byte_at_a_time(parts):
    data = b"".join(parts)
    assert read(*(data[at : at + 1] for at in range(len(data)))) == [event for part in parts for event in PLAIN[part]]


PIECES = [
    b"\x1b",
    b"[",
    b"O",
    b"P",
    b"_",
    b"M",
    b"<",
    b"?",
    b";",
    b":",
    b"-",
    b"u",
    b"~",
    b"\\",
    b"0",
    b"1",
    b"9999999",
]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=3), max_size=40).map(b"".join))
def test_any_bytes_give_the_same_events_at_any_split(data):
    whole = read(data)
    assert all(isinstance(event, Event) for event in whole)
    assert all(event.char.isprintable() for event in whole if isinstance(event, Text))
    assert all(read(data[:cut], data[cut:]) == whole for cut in range(len(data)))


@pytest.mark.parametrize(("remote", "early", "late"), [(False, 0.04, 0.06), (True, 0.14, 0.16)])
def test_a_lone_escape_fires_after_a_short_wait(remote, early, late):
    reader = Reader(Capabilities(remote=remote), print)
    assert [reader.feed(*read) for read in ((b"\x1b", 0), (b"", early), (b"", late))] == [[], [], [key("esc")]]


def test_waiting_bytes_count_before_the_clock_does():
    reader = Reader(Capabilities(), print)
    assert reader.feed(b"\x1b", 0) + reader.feed(b"[A", 5) == [key("up")]


def test_an_endless_string_takes_bounded_memory():
    tokenizer = Tokenizer()
    assert not [token for chunk in [b"\x1b]", *[b"w" * 5000] * 100] for token in tokenizer.feed(chunk)]
    assert len(tokenizer.unfinished) <= 2 * LONGEST
    assert [token.text for token in tokenizer.feed(b"\x07e")] == ["e"]


def test_pixel_positions_are_trusted_only_once_confirmed():
    report = b"\x1b[<35;400;240M"
    assert read(report, cell_size=(10, 20)) == [Pointer(1, 1)]
    assert read(b"\x1b[?1016;1$y", report, cell_size=(10, 20)) == [Pointer(399.5 / 800, 239.5 / 480)]
