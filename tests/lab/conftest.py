"""One guest serves every test that a worker runs, and is tidied up after each."""

import platform
from contextlib import ExitStack

import pytest

from tests.lab.game import Game
from tests.lab.guest import boot
from tests.lab.image import prepare

TIDY = r"chvt 2; chvt 1; chown 0 /dev/tty1; stty -F /dev/tty1 sane; printf '\033c' | tee /dev/tty1 >/dev/tty2"


@pytest.fixture(scope="session")
def booter(needs, tmp_path_factory):
    """`with booter(video)` gives a guest of its own."""
    needs("qemu-system-x86_64", "apt-get", "dpkg-deb")
    needs(missing="the device lab runs on x86-64" * (platform.machine() != "x86_64"))
    image = prepare()

    def boot_with(video):
        scratch = tmp_path_factory.mktemp(video)
        scratch.chmod(0o755)
        return boot(image, scratch, video)

    return boot_with


@pytest.fixture(scope="session")
def machine(booter):
    with booter("drm32") as guest:
        guest.sh(TIDY)
        yield guest


@pytest.fixture
def guest(machine):
    with ExitStack() as tidy:
        tidy.callback(machine.sh, TIDY)
        tidy.callback(machine.call, "unplug")
        tidy.callback(machine.stop_gpm)
        tidy.callback(machine.let_go)
        yield machine


@pytest.fixture
def game(guest):
    """A Game that is yet to be started."""
    game = Game(guest)
    yield game
    if game.pid and game.running:
        game.signal("KILL")
        game.finish()
