"""Every way to install, in fresh environments away from the checkout. After the first fixture, no index is in reach."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from tests.test_docs import ROOT, blocks, page

pytestmark = pytest.mark.slow
PROJECTS = [Path(), *(path.relative_to(ROOT) for path in sorted(ROOT.glob("plugins/*/")))]


def run(*program, **more):
    result = subprocess.run(list(map(str, program)), capture_output=True, text=True, **more)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
    return result.stdout


@pytest.fixture(scope="module")
def wheelhouse(tmp_path_factory):
    """Other people's packages."""
    folder = tmp_path_factory.mktemp("wheelhouse")
    metadata = [tomllib.loads((ROOT / project / "pyproject.toml").read_text("utf-8")) for project in PROJECTS]
    needed = {each for project in metadata for each in project["project"]["dependencies"] if "cursedcraft" not in each}
    run(sys.executable, "-m", "pip", "wheel", "--wheel-dir", folder, "pip", "hatchling", "editables", *needed)
    return folder


@pytest.fixture(autouse=True)
def no_index(wheelhouse, monkeypatch):
    for name, value in {"NO_INDEX": 1, "FIND_LINKS": wheelhouse, "NO_COMPILE": 0, "NO_CACHE_DIR": 1}.items():
        monkeypatch.setenv(f"PIP_{name}", str(value))


@pytest.fixture
def checkout(tmp_path):
    return shutil.copytree(ROOT, tmp_path / "checkout", ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))


class Environment:
    def __init__(self, folder):
        run(sys.executable, "-m", "venv", folder)
        self.folder, self.game = folder, folder / "bin/cursedcraft"

    def pip(self, *args, **more):
        return run(self.folder / "bin/pip", *args, **more)


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    return Environment(tmp_path / "venv")


def plugins_of(game):
    return {each["name"] for each in json.loads(run(game, "plugins", "list", "--json")) if not each["problem"]}


def assert_plays(terminal, game, *args, **more):
    playing = terminal(program=[game, "play", "castle", "--audio", "none", *args], **more)
    playing.wait_for("9 brick")
    playing.send("\x03")
    assert (playing.finish(), playing.restored) == (0, True), playing.text


def assert_has_sdl_and_sound(terminal, game):
    assert plugins_of(game) == {"builtin", "sdl", "sdl-audio", "pcspeaker", "pcsp"}
    assert run(game, "music", "list").count(".pcsp\n") >= 4
    assert_plays(terminal, game)


def test_from_a_checkout(terminal, fresh, checkout):
    fresh.pip("install", ".[sdl,sound]", cwd=checkout)
    shutil.rmtree(checkout)
    assert_has_sdl_and_sound(terminal, fresh.game)


def test_from_a_git_url(terminal, fresh, checkout, needs):
    needs("git")
    for step in ("init", "add .", "-c user.name=test -c user.email=test@example.invalid commit -m all"):
        run("git", *step.split(), cwd=checkout)
    fresh.pip("install", f"cursedcraft[sdl,sound] @ git+file://localhost{checkout}")
    shutil.rmtree(checkout)
    assert_has_sdl_and_sound(terminal, fresh.game)


def test_as_a_tool(terminal, checkout, tmp_path):
    env = os.environ | {
        "PIPX_HOME": str(tmp_path / "pipx"),
        "PIPX_BIN_DIR": str(tmp_path),
        "PIPX_MAN_DIR": str(tmp_path),
    }
    run(sys.executable, "-m", "pipx", "install", ".[sdl,sound]", cwd=checkout, env=env)
    shutil.rmtree(checkout)
    assert_has_sdl_and_sound(terminal, tmp_path / "cursedcraft")


def test_from_wheels_one_plugin_at_a_time(terminal, fresh, checkout, tmp_path):
    for project in PROJECTS:
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", checkout / project)
    shutil.rmtree(checkout)
    core, *others = sorted((tmp_path / "dist").glob("*.whl"))
    for wheel in (core, *others):
        with zipfile.ZipFile(wheel) as files:
            assert any(name.endswith("/py.typed") for name in files.namelist())
            assert b"file:" not in files.read(next(name for name in files.namelist() if name.endswith("/METADATA")))
    fresh.pip("install", core)
    assert_plays(terminal, fresh.game)
    refused = subprocess.run([fresh.game, "--renderer", "sdl"], capture_output=True, text=True)
    assert 'pip install ".[sdl]"' in refused.stderr
    for wheel in others:
        fresh.pip("install", wheel)
        assert len(plugins_of(fresh.game)) > 1, wheel
        if "_cub-" in wheel.name or "_midi-" in wheel.name:
            listed = json.loads(run(fresh.game, "worlds", "--json"))
            assert not any(world["damaged"] for world in listed)
            assert len(listed) == 4 if "_cub-" in wheel.name else ".mid\n" in run(fresh.game, "music", "list")
        fresh.pip("uninstall", "--yes", wheel.name.partition("-")[0])
    assert plugins_of(fresh.game) == {"builtin"}

    tutorial = tmp_path / "cursedcraft-gif"
    tutorial.mkdir()
    for name, language in (("pyproject.toml", "toml"), ("cursedcraft_gif.py", "python")):
        (tutorial / name).write_text(blocks(page("plugin-tutorial.md"), language)[0])
    fresh.pip("install", tutorial)
    assert terminal(program=[fresh.game, "plugins", "check", "gif"]).finish() == 0
    Path("play.gif").unlink()
    assert_plays(terminal, fresh.game, "--renderer", "gif")
    assert Image.open("play.gif").size == (480, 288)


def test_an_unwritable_home_and_a_damaged_or_unwritable_cache_still_start(terminal, tmp_path):
    """A file in a folder's place stops even root from writing."""
    game = Path(sys.executable).with_name("cursedcraft")
    env = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "CURSEDCRAFT_HOME": str(tmp_path / "file/home")}
    (tmp_path / "file").touch()
    assert_plays(terminal, game, env=env)
    cached = list((tmp_path / "cache").rglob("*.nb?"))
    assert len(cached) > 10
    for path in cached:
        path.write_bytes(path.read_bytes()[:50])
    assert_plays(terminal, game, env=env)
    assert_plays(terminal, game, env=env | {"NUMBA_CACHE_DIR": str(tmp_path / "file/cache")})
