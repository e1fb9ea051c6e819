"""Plugins that work, plugins that fail, and the kit that tells them apart."""

import subprocess
import sys
import threading
import time
from importlib.metadata import entry_points
from types import ModuleType, SimpleNamespace

import numpy as np
import pytest

from cursedcraft import Block, Box, load_world
from cursedcraft.api import (
    Action,
    Backend,
    Button,
    Claim,
    Command,
    Feature,
    Format,
    GameError,
    Motion,
    Setting,
    Sprite,
    State,
    Unavailable,
    Viewport,
    hookimpl,
)
from cursedcraft.app import App
from cursedcraft.builtin.headless import Headless
from cursedcraft.host.context import Context, Flags
from cursedcraft.testing import Breach, assert_conforms
from tests.test_menus import choose


def plugin(name="mine", version=1, **hooks):
    module = ModuleType(name)
    module.API_VERSION = version
    for kind, records in hooks.items():
        setattr(module, f"cursedcraft_{kind}", hookimpl(lambda *, records=records: records))
    return module


def device(**methods):
    plain = {"poll": list, "close": lambda: None, "viewport": lambda: Viewport(8, 8), "present": lambda frame: None}
    return SimpleNamespace(**plain | methods)


def backend(name="mine", priority=50, **methods):
    return Backend(name, "for a test", lambda host: device(**methods), priority)


def fail(*arguments):
    raise RuntimeError("it broke")


def unavailable(host):
    raise Unavailable("no such device", "plug it in")


@pytest.mark.parametrize(
    ("module", "problem"),
    [
        (plugin(version=2), "cursedcraft is too old"),
        (plugin(version=0), "the plugin is too old"),
        (plugin(rendrers=[]), "unknown hook 'cursedcraft_rendrers'"),
        (plugin(renderers=["text"]), "must yield Backend records"),
        (plugin(settings=map(fail, [1])), "it broke"),
    ],
)
def test_a_faulty_plugin_is_left_out_and_costs_no_other(home, module, problem):
    host = Context(Flags(home), {"bad": module, "good": plugin(inputs=[backend()])})
    assert problem in host.problems[0]
    assert list(host.plugins.records("inputs")) == ["mine"]


@pytest.mark.parametrize("source", ["import nonesuch", "raise SystemExit", "def ("])
def test_a_plugin_that_fails_to_import_never_stops_the_game(terminal, cli, tmp_path, source):
    (tmp_path / "bad-1.dist-info").mkdir()
    (tmp_path / "bad-1.dist-info/METADATA").write_text("Metadata-Version: 2.1\nName: bad\nVersion: 1\n")
    (tmp_path / "bad-1.dist-info/entry_points.txt").write_text("[cursedcraft]\nbad = bad\n")
    (tmp_path / "bad.py").write_text(source)
    env = {"PYTHONPATH": str(tmp_path)}
    assert "broken" in cli("plugins", "list", env=env).stdout
    assert cli("plugins", "list", "--disable", "bad", env=env).stderr == ""
    game = terminal(env=env)
    game.wait_for("plugin bad was left out")
    game.wait_for("Quit game")


def test_the_flag_is_a_demand_the_setting_a_wish_and_then_priority_decides(home):
    speakers = [backend("low", 1), backend("high", 9), backend("shy", None), Backend("gone", "", unavailable, 99)]
    host = Context(Flags(home), {"mine": plugin(audio=speakers)})
    assert host.choose("audio")[0].name == "high"
    assert host.choose("audio", None, "shy")[0].name == "shy"
    assert host.choose("audio", "low", "shy")[0].name == "low"
    assert host.choose("audio", None, "gone")[0].name == "high"
    assert host.problems == ["gone: no such device (fix: plug it in)"]
    with pytest.raises(Unavailable, match="plug it in"):
        host.choose("audio", "gone")


def test_a_back_end_that_is_not_installed_names_its_extra(home):
    with pytest.raises(GameError, match=r'pip install "\.\[termgfx\]"'):
        Context(Flags(home), {}).named("renderers", "sixel")


@pytest.mark.parametrize("kind", ["inputs", "physics", "features", "commands"])
def test_a_plugin_that_fails_in_play_is_dropped_and_the_game_goes_on(pilot, plot, kind):
    armed, closed = [], []
    parts = dict.fromkeys(("poll", "step", "tick", "sprites", "status"), lambda *_: fail() if armed else [])
    parts["close"] = lambda: closed.append(kind)
    records = {"features": Feature("mine", lambda world: device(**parts)), "commands": Command("mine", "", "", fail)}
    game = pilot(plot, [plugin(**{kind: [records.get(kind, backend(**parts))]})])
    game.host.strict = False
    armed.append(True)
    game.press("v"), game.command("mine"), game.hold("w", seconds=0.5)
    assert [problem for problem in game.host.problems if "failed: RuntimeError: it broke" in problem]
    assert game.game.position[2] < 14
    assert closed == [kind] * (kind != "commands")


def feature(**methods):
    plain = {"tick": lambda game, intent: None, "sprites": list, "status": str, "close": lambda: None}
    return {"features": [Feature("mine", lambda world: SimpleNamespace(**plain | methods))]}


def physics(x):
    return {"physics": [backend(step=lambda body, intent, world: setattr(body, "x", x))]}


@pytest.mark.parametrize(
    ("hooks", "blamed"),
    [
        (feature(status=lambda: 3), False),
        (feature(sprites=lambda: [None]), True),
        (feature(sprites=lambda: [Sprite(np.zeros((2, 2, 3), np.uint8), (16, 5, 14))]), True),
        (feature(sprites=lambda: [Sprite(np.ones((2, 2), np.uint32), np.array([16.0, 5, 14]))]), False),
        (feature(tick=lambda game, intent: sys.exit()), True),
        (physics(1e6 + 0.5), False),
        (physics(-(10**30)), False),
        (physics(float("nan")), True),
        ({"inputs": [backend(poll=lambda: [Button(5, State.TAP)])]}, True),
        ({"inputs": [backend(poll=lambda: [Motion(float("nan"), 0)])]}, True),
        ({"renderers": [backend(priority=150, viewport=lambda: (80, 48))]}, True),
    ],
)
def test_a_plugin_that_gives_the_wrong_thing_costs_neither_the_game_nor_an_edit(home, saved, hooks, blamed):
    spare = plugin("spare", renderers=[Backend("spare", "", lambda host: Headless(), 120)])
    app = App(Context(Flags(home, audio="none"), {"mine": plugin(**hooks), "spare": spare}))
    app.host.strict = False
    app.open(saved)
    app.shell.screens[-1].thread.join()
    for tick in range(1, 6):
        app.devices.post([Button("key:e", State.TAP), Button("key:v", State.TAP)] * (tick == 2))
        app.step(tick / 10)
    assert app.shell.screens
    app.close()
    assert bool(app.host.problems) == blamed
    assert (load_world(saved).blocks == Block.BRICK).sum() == 1


def test_a_renderer_that_fails_in_play_gives_way_or_the_world_is_saved(pilot, saved):
    armed = []
    flaky = backend(priority=None, present=lambda frame: armed and fail())
    spare = Backend("spare", "", lambda host: Headless(), 1)
    for others, goes_on in (([spare], True), ([], False)):
        armed.clear()
        game = pilot("plot", [plugin(renderers=[flaky, *others])], renderer="mine")
        game.host.strict = False
        armed.append(True)
        game.game.edit(Box.at((len(others), 9, 0)), Block.ICE), game.wait(0.1)
        assert (game.running, game.app.devices.stranded) == (goes_on, not goes_on)
        game.close()
        assert load_world(saved).get((len(others), 9, 0)) == Block.ICE


def test_a_source_follows_the_pilots_clock_and_takes_settings_in_its_check(pilot, plot):
    def open_timed(host):
        if not host.settings["script"]:
            raise Unavailable("no script")
        start = host.now
        return device(poll=lambda: [Button("key:4", State.TAP)] * (host.now > start + 100))

    timed = plugin(inputs=[Backend("timed", "", open_timed)], settings=[Setting("script", "Script", "")])
    with pytest.raises(Breach, match="skipped"):
        assert_conforms(timed)
    assert_conforms(timed, settings={"script": "A.txt"})
    game = pilot(plot, [timed], {"script": "A.txt"})
    game.wait(99, fps=1)
    assert game.game.world.selected == 9
    game.wait(2, fps=0.5)
    assert game.game.world.selected == 4


def test_a_source_that_claims_the_keys_is_heard_alone(pilot, plot):
    queues = {"raw": [], "echo": []}
    sources = [backend(name, poll=lambda q=queue: [q.pop(0) for _ in q[:]]) for name, queue in queues.items()]
    game = pilot(plot, [plugin(inputs=sources)])
    queues["raw"] += [Claim("key"), Button("key:f", State.DOWN)]
    queues["echo"] += [Button("key:f", State.TAP)]
    game.wait(0.5)
    assert game.game.world.selected == 10


def test_a_plugin_adds_a_setting_an_action_and_a_command(pilot, saved):
    mine = plugin(
        settings=[Setting("greeting", "Greeting", "hello", ("hello", "ahoy"))],
        actions=[Action("greet", "Greet", ("key:h",))],
        commands=[Command("greet", "", "says it", lambda game, words: game_host.settings["greeting"] + " there")],
    )
    game = pilot(plugins=[mine])
    game_host = game.host
    choose(game, "Settings", "Greeting", "Back", "Load world", "plot")
    game.press("h")
    assert "ahoy there" in game.text


@pytest.mark.parametrize(
    "name", sorted({"builtin", *entry_points(group="cursedcraft").names} - {"fbdev", "gpm", "keyevent", "pcspeaker"})
)
def test_every_installed_plugin_passes_its_check_in_a_terminal(terminal, name):
    """The four that drive a console are checked in the device lab."""
    flags = ["--enable", name] * (name != "builtin")
    run = terminal("plugins", "check", name, *flags, size=(200, 150), env={"SDL_AUDIODRIVER": "dummy"})
    assert (run.finish(), run.restored) == (0, True), run.text.strip()
    assert " ok" in run.text or " skipped" in run.text


def drifting(body, intent, world, calls=[]):  # noqa: B006
    calls.append(1)
    body.z -= len(calls)


def leaky(host):
    threading.Thread(target=time.sleep, args=(2,), name="leak").start()
    return device()


@pytest.mark.parametrize(
    ("hooks", "promise"),
    [
        ({"inputs": [backend(poll=lambda: None)]}, "must return events"),
        ({"inputs": [backend(poll=lambda: ["w"])]}, "not an event"),
        ({"inputs": [backend(poll=lambda: [Button("w", State.TAP)])]}, "not a code"),
        ({"inputs": [backend(poll=lambda: time.sleep(0.05) or [])]}, "never wait"),
        ({"inputs": [backend(close=[1].pop)]}, "safe to call twice"),
        ({"inputs": [Backend("mine", "", leaky)]}, "must end its thread"),
        ({"renderers": [backend(viewport=lambda: (8, 8))]}, "must return a Viewport"),
        ({"renderers": [backend(viewport=lambda: Viewport(0, 8))]}, "needs a size"),
        ({"renderers": [backend(present=lambda frame: frame.pixels.fill(0))]}, "must not change the frame"),
        ({"renderers": [backend("terminal")]}, "already has this name"),
        ({"audio": [backend(tone=lambda hertz: 1 / hertz)]}, "ZeroDivisionError"),
        ({"physics": [backend(step=lambda body, *_: setattr(body, "z", body.z - 0.5))]}, "16.16"),
        ({"physics": [backend(step=lambda body, *_: setattr(body, "y", body.y - 999_999))]}, "leave the world"),
        ({"physics": [backend(step=drifting)]}, "same path"),
        ({"physics": [backend(step=lambda body, intent, world: world.set((0, 0, 0), 5))]}, "not change the world"),
        ({"formats": [Format(".x", "", lambda path: path.read_text())]}, "must raise BadFile"),
        ({"settings": [Setting("size", "Size", 3, (1, 2))]}, "cannot be '3'"),
        ({"actions": [Action("jump", "Jump", ("space",))]}, "not a code"),
        ({"commands": [Command("first", "", "", lambda game, words: words[0])]}, "IndexError"),
        ({}, "no hook yields anything"),
    ],
)
def test_a_faulty_plugin_fails_its_check(hooks, promise):
    with pytest.raises(Breach, match=promise):
        assert_conforms(plugin(**hooks))


@pytest.mark.parametrize("kind", ["renderer", "input", "audio", "physics"])
def test_a_new_plugin_passes_its_own_tests(cli, tmp_path, kind):
    assert cli("plugins", "new", "My-try", "--kind", kind, cwd=tmp_path).returncode == 0
    run = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path / "cursedcraft-my-try", capture_output=True, text=True
    )
    assert "2 passed" in run.stdout, run.stdout
    assert "File exists" in cli("plugins", "new", "my-try", cwd=tmp_path).stderr
