"""The core's settings, actions and commands."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from cursedcraft.api import Action, Command, Game, Setting, Trigger

RESOLUTIONS = ("160x100", "160x120", "320x200", "320x240", "480x300", "480x360", "640x400", "640x480")
HOURS = {"dawn": 6.2, "morning": 10.0, "noon": 12.0, "sunset": 17.6, "night": 22.0}
_NAME = r"[\w.-]+"


def settings() -> Iterator[Setting]:
    angles = ("Narrow (0.50)", "Normal (0.66)", "Wide (0.85)", "Ultra (1.00)")
    yield Setting("fov", "Field of view", 0.66, (0.5, 0.66, 0.85, 1.0), angles, limits=(0.2, 2))
    distances = ("Tiny (40)", "Short (60)", "Normal (80)", "Far (100)", "Whole world")
    yield Setting("render_distance", "Render distance", 80, (40, 60, 80, 100, "world"), distances, (8, 2000))
    yield Setting("look", "Look", "lit", ("lit", "textured", "flat"))
    yield Setting("day_cycle", "Day and night", False)
    yield Setting("debug", "Debug line", False)
    yield Setting("autosave", "Seconds between autosaves", 15, limits=(1, 3600))

    display = partial(Setting, page="Display")
    yield display("renderer", "A renderer's name", "auto", pattern=_NAME)
    yield display("terminal_style", "Terminal style", "auto", ("auto", "half", "quadrant", "sextant", "ascii"))
    yield display("colours", "Terminal colours", "auto", ("auto", "truecolor", "256", "16", "none"))
    yield display("frame_cap", "Frame cap", 60, (10, 15, 30, 60, 120, 240), limits=(1, 1000))
    yield display("resolution", "Pixel resolution", "auto", ("auto", *RESOLUTIONS, "native"))
    yield display("show_sun", "Show sun", True)
    yield display("threads", "Threads; 0 uses every core", 0, limits=(0, 64))

    sound = partial(Setting, page="Sound")
    yield sound("audio", "An audio back end's name, or none", "auto", pattern=_NAME)
    yield sound("sound_effects", "Sound effects", True)
    yield sound("music", "Music", True)

    speeds = (0.4, 0.7, 1.0, 1.3, 1.6, 2.0)
    names = tuple(f"{speed}x" for speed in speeds)
    yield Setting("mouse_sensitivity", "Mouse sensitivity", 1.0, speeds, names, (0.05, 10), page="Input")
    yield Setting("mouse_look", "Look with the mouse", True, page="Input")
    yield Setting("key_delay", "Key repeat delay (ms)", 700, (300, 400, 550, 700), limits=(100, 2000), page="Input")
    yield Setting("key_gap", "Key repeat gap (ms)", 110, (70, 110, 160, 250), limits=(30, 1000), page="Input")
    yield Setting("disabled_plugins", "Plugins' names, with spaces between", "", pattern=r"[\w., -]*")


def actions() -> Iterator[Action]:
    held, building = partial(Action, trigger=Trigger.HELD), partial(Action, sandbox=True)
    yield held("forward", "Move forward", ("key:w",), pad=("joy:axis1-",))
    yield held("back", "Move backward", ("key:s",), pad=("joy:axis1+",))
    yield held("left", "Move left", ("key:a",), pad=("joy:axis0-",))
    yield held("right", "Move right", ("key:d",), pad=("joy:axis0+",))
    yield held("up", "Move up, jump", ("key:space",), pad=("joy:button0",), sandbox=True)
    yield held("down", "Move down", ("key:y", "key:z", "key:shift"), pad=("joy:button1",), sandbox=True)
    yield held("look_up", "Look up", ("key:up", "key:i"), pad=("joy:axis4-",))
    yield held("look_down", "Look down", ("key:down", "key:k"), pad=("joy:axis4+",))
    yield held("look_left", "Look left", ("key:left", "key:j"), pad=("joy:axis3-",))
    yield held("look_right", "Look right", ("key:right", "key:l"), pad=("joy:axis3+",))
    yield building("place", "Place block", ("key:e", "mouse:right"), Trigger.REPEAT, ("joy:axis2+",))
    yield building("remove", "Remove block", ("key:q", "mouse:left"), Trigger.REPEAT, ("joy:axis5+",))
    yield building("next_block", "Next block", ("key:f", "mouse:wheel_up"), pad=("joy:button5",))
    yield building("previous_block", "Previous block", ("key:g", "mouse:wheel_down"), pad=("joy:button4",))
    yield building("pick", "Pick block", ("key:p", "mouse:middle"), pad=("joy:button2",))
    yield building("physics", "Walk or fly", ("key:v",), pad=("joy:button3",))
    yield building("undo", "Undo", ("key:u",), Trigger.REPEAT)
    yield building("redo", "Redo", ("key:r",), Trigger.REPEAT)
    yield building("mark", "Mark a corner", ("key:b",))
    yield building("unmark", "Clear marks", ("key:x",))
    yield building("copy", "Copy", ("key:c",))
    yield building("paste", "Preview, paste", ("key:t",))
    yield building("rotate", "Rotate paste", ("key:o",))
    yield building("mirror", "Mirror", ("key:n",))
    yield Action("minimap", "Minimap", ("key:m",), pad=("joy:button6",))
    yield Action("screenshot", "Screenshot", ("key:f2",))
    yield Action("command", "Command line", ("text:/",))
    yield Action("help", "These keys", ("text:?", "key:f1"))
    yield Action("quit", "Save and leave", ("key:esc",), pad=("joy:button7",))
    for number in range(1, 11):
        yield building(f"block_{number}", f"Block {number}", (f"key:{number % 10}",))


def commands() -> Iterator[Command]:
    def tool(name: str, usage: str, summary: str, words: Iterable[str] = ()) -> Command:
        def run(game: Game, arguments: Sequence[str]) -> str:
            from cursedcraft.builtin.tools import run

            return run(name, usage, game, arguments)

        def complete(game: Game, word: str) -> Iterable[str]:
            return [material.name for material in game.world.materials] if "BLOCK" in usage else words

        return Command(name, usage, summary, run, complete)

    yield tool("fill", "[BLOCK]", "fill the selection")
    yield tool("box", "[BLOCK]", "a hollow box round the selection's sides")
    yield tool("line", "[BLOCK]", "a line from one mark to the other")
    yield tool("sphere", "[BLOCK] [RADIUS]", "a ball at the crosshair, or filling the selection")
    yield tool("replace", "BLOCK [BLOCK]", "swap one block for another in the selection")
    yield tool("mark", "[X] [Y] [Z]", "mark a corner of the selection")
    yield tool("unmark", "", "clear the marks and the paste preview")
    yield tool("copy", "", "copy the selection")
    yield tool("paste", "[FILE]", "preview the copy or a file; again to place it")
    yield tool("rotate", "[DEGREES]", "turn the copy clockwise", ("90", "180", "270"))
    yield tool("mirror", "[x|y|z]", "flip the previewed copy, or else the selection", "xyz")
    yield tool("undo", "[COUNT]", "take edits back")
    yield tool("redo", "[COUNT]", "make undone edits again")
    yield tool("tp", "X Y Z", "teleport; ~ is where you are, and ~5 is five further")
    yield tool("time", "HOUR", "set the time of day, such as 18:30 or dawn", HOURS)
