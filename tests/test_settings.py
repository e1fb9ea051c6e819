"""options.txt."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cursedcraft.api import GameError, Setting
from cursedcraft.host.context import Context, Flags
from cursedcraft.host.settings import OptionsFile, Settings

CLEAN = "fov=0.85\nrender_distance=60\nmusic=off\nbind.place=key:h joy:button0\n"


def host_with(home, content):
    home.mkdir(exist_ok=True)
    (home / "options.txt").write_bytes(content)
    return Context(Flags(home), modules={})


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        CLEAN.upper(),
        CLEAN.replace("=", " = ").replace("\n", " \t\n\n  "),
        "# mine\n" + CLEAN.strip(),
        CLEAN.replace("0.85", ",850").replace("60", "60.0").replace("off", "No"),
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(home, typed):
    clean, host = dict(host_with(home, CLEAN.encode()).settings), host_with(home, typed.encode())
    assert (clean["fov"], clean["render_distance"], clean["music"]) == (0.85, 60, False)
    assert (dict(host.settings), host.problems) == (clean, [])


def test_a_bad_value_falls_back_with_a_notice(home):
    host = host_with(home, b"music=off\nfov=\x1b[1mwide open\nnonsense\n")
    assert (host.settings["music"], host.settings["fov"]) == (False, 0.66)
    assert "options.txt:2: fov cannot be '?[1mwide open'" in host.problems[0]
    assert "options.txt:3: expected key=value" in host.problems[1]


def test_a_save_keeps_every_other_line(home):
    kept = b"# caf\xe9\nabsent_plugin.volume=7\nfov=nonsense\n"
    host = host_with(home, kept + b"MUSIC = on\n")
    host.settings.save({"music": False})
    assert (home / "options.txt").read_bytes() == kept + b"music=off\n"


def test_a_huge_file_is_refused_and_left_alone(home):
    host = host_with(home, b"#" * 2_000_000)
    assert "larger than the limit" in host.problems[0]
    with pytest.raises(Exception, match="larger than the limit"):
        host.settings.save({"music": False})
    assert (home / "options.txt").stat().st_size == 2_000_000


def test_a_utf16_file_is_named_as_such_and_left_alone(cli, home):
    host = host_with(home, CLEAN.encode("utf-16"))
    assert [problem.partition("options.txt: ")[2][:17] for problem in host.problems] == ["it is UTF-16 text"]
    assert cli("config", "set", "music", "on").returncode == 1
    assert (home / "options.txt").read_bytes() == CLEAN.encode("utf-16")


def test_free_text_is_kept_as_typed_even_when_blank(home):
    def opened():
        settings = Settings(file, [Setting("script", "Script", "default.txt")], pytest.fail)
        settings.read(file.lines())
        return settings

    file = OptionsFile(home / "options.txt")
    for text in ("/My Files/A=B.txt", ""):
        opened().save({"script": text})
        assert opened()["script"] == text
    with pytest.raises(GameError, match="one line of text"):
        opened().override("script", "a\nfov=2")


def test_one_setting_can_be_reset_and_a_typo_gets_a_guess(cli, home):
    host_with(home, CLEAN.encode())
    assert cli("config", "reset", "FOV").returncode == 0
    assert (home / "options.txt").read_text() == CLEAN.removeprefix("fov=0.85\n")
    assert "did you mean colours?" in cli("config", "get", "colors").stderr


keys = st.sampled_from([b"fov=", b"threads=", b"render_distance=", b"bind.up=", b"frame_cap=", b"debug=", b""])
values = st.binary(max_size=9) | st.sampled_from([b"nan", b"1e999", b"-0", b"9" * 5000, b"1.5", "٣".encode()])


@given(st.lists(st.tuples(keys, values).map(b"".join), max_size=6).map(b"\n".join))
def test_any_file_gives_allowed_values(home, content):
    host = host_with(home, content)
    for key, setting in host.settings.declared.items():
        assert setting.parse(str(host.settings[key])) == host.settings[key]
    assert all(problem.isprintable() for problem in host.problems)
