"""The manual says what the code does."""

import ast
import importlib
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import ModuleType

import pytest

from cursedcraft import save_world
from cursedcraft.api import hooks, spell
from cursedcraft.game.bindings import Bindings
from cursedcraft.host.context import Context, Flags
from cursedcraft.host.plugins import EXTRAS, KINDS
from cursedcraft.testing import assert_conforms

ROOT = Path(__file__).parent.parent
PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("plugins/*/README.md")])
ROOM = "F 9,9,9\nC 9,9,9\n\n111\n1N1\n111\n"
# These need a device that the plugins' own tests provide.
ELSEWHERE = re.compile(r"--renderer (?!terminal|ncurses)|--audio|music play|evdev=")


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def rows(text, first_heading):
    """The cells of the table that starts with this heading, without their backticks."""
    table = re.search(rf"^\| {first_heading} \|.*\n.*\n((?:\|.*\n)+)", text, re.M)[1]
    return [
        [cell.strip().strip("`").replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        for line in table.splitlines()
    ]


@pytest.fixture
def host(home):
    return Context(Flags(home))


def test_the_table_of_keys(host):
    bindings = Bindings(host.plugins.records("actions").values(), host.settings)
    wanted = [
        [each.label, name, bindings.spell(name)] for name, each in bindings.actions.items() if "block_" not in name
    ]
    assert rows(page("playing.md"), "Action") == wanted


def test_the_table_of_commands(host):
    wanted = [f"/{each.name} {each.usage}".strip() for each in host.plugins.records("commands").values()]
    assert [row[0] for row in rows(page("playing.md"), "Command")] == wanted


def test_the_table_of_settings(host):
    documented = {key: (default, values) for key, default, values, _ in rows(page("settings.md"), "Key")}
    declared = host.plugins.records("settings")
    assert {key: documented.get(key) for key in declared} == {
        key: (spell(s.default), s.allowed) for key, s in declared.items()
    }
    assert sys.platform != "linux" or documented.keys() == declared.keys()


def test_every_hook_has_documentation_and_a_user(host):
    names = {name for name in vars(hooks) if name.startswith("cursedcraft_")}
    assert names == {f"cursedcraft_{kind}" for kind in KINDS} == {row[0] for row in rows(page("plugins.md"), "Hook")}
    assert all(getattr(hooks, name).__doc__ for name in names)
    assert [kind for kind in KINDS if not host.plugins.records(kind) and sys.platform == "linux"] == []


def test_the_plugins_import_only_documented_names():
    public = {module: set(re.findall(r"\w+", names)) for module, names in rows(page("plugins.md"), "Module")}
    for module, names in list(public.items())[1:]:
        assert all(hasattr(importlib.import_module(module), name) for name in names)
    for source in ROOT.glob("plugins/*/cursedcraft_*/**/*.py"):
        for node in ast.walk(ast.parse(source.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and re.match(r"cursedcraft\b(?!\.api$)", node.module):
                assert {alias.name for alias in node.names} <= public.get(node.module, set()), (source, node.module)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        found = path.parent / target if target else path
        assert found.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", found.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"docs/([\w-]+\.md)", (ROOT / "README.md").read_text("utf-8")))
    assert listed == {path.name for path in ROOT.glob("docs/*.md")}


def commands_in(path):
    lines = [line for block in blocks(path.read_text("utf-8"), "sh") for line in block.splitlines()]
    return [line for line in lines if line.startswith("cursedcraft") and not ELSEWHERE.search(line)]


@pytest.mark.parametrize("path", list(filter(commands_in, PAGES)), ids=lambda path: str(path.relative_to(ROOT)))
def test_the_commands_run(path, terminal, plot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "worlds/textures", "textures")
    Path("maps").mkdir()
    for name in ("map.cub", "maps/mine.cub"):
        Path(name).write_text("".join(f"{key} textures/arcade.xpm\n" for key in ("NO", "SO", "WE", "EA")) + ROOM)
    for name in ("hills.dat", "castle.vox"):
        save_world(plot, name)
    for line in commands_in(path):
        words = shlex.split(line, comments=True)[1:]
        run = terminal(*words, size=(160, 40))
        if not words or words[0] == "play" or words[0].startswith("--"):
            run.wait_for("fps" if "play" in words else "Quit game")
            run.send("\x03")
        assert run.finish() == 0, f"{line}\n{run.text.strip()}"


@pytest.mark.parametrize("name", ["python-api.md", "plugins.md"])
def test_the_examples_run(name, tmp_path):
    subprocess.run([sys.executable, "-c", blocks(page(name), "python")[-1]], cwd=tmp_path, check=True)


def test_the_example_of_declarations_works(pilot, plot):
    example = ModuleType("tower")
    exec(blocks(page("plugins.md"), "python")[0], vars(example))
    assert_conforms(example)
    game = pilot(plot, [example])
    game.press("h")
    assert (game.game.world.blocks != plot.blocks).sum() == 6


def test_the_plugins_metadata_matches_the_extras():
    core = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    version, extras = core["project"]["version"], dict(core["project"]["optional-dependencies"])
    everything, _ = extras.pop("all"), extras.pop("dev")
    assert sorted(everything) == sorted(requirement for (requirement,) in extras.values())
    assert set(extras) == {path.name for path in ROOT.glob("plugins/*/")} == set(EXTRAS.values())
    assert f"## {version}" in (ROOT / "CHANGELOG.md").read_text("utf-8")
    for name, (requirement,) in extras.items():
        plugin = tomllib.loads((ROOT / "plugins" / name / "pyproject.toml").read_text("utf-8"))
        project = plugin["project"]
        assert (
            requirement.partition(";")[0]
            == f"{project['name']}=={project['version']}"
            == f"cursedcraft-{name}=={version}"
        )
        assert f"cursedcraft=={version}" in project["dependencies"]
        assert (plugin["build-system"], project["requires-python"]) == (
            core["build-system"],
            core["project"]["requires-python"],
        )
        assert {EXTRAS[point] for point in project["entry-points"]["cursedcraft"]} == {name}
        assert project["name"] in core["tool"]["uv"]["sources"]
        assert f"`{name}`" in page("installing.md")


def test_the_shipped_worlds_are_what_their_script_builds(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/showcase.py", tmp_path], check=True)
    built = list(tmp_path.glob("*.dat*"))
    assert len(built) == 4
    assert all(path.read_bytes() == (ROOT / "worlds" / path.name).read_bytes() for path in built)
