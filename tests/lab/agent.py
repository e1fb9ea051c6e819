"""Runs in the guest, and answers the host's calls, a line of JSON each, on a serial port."""

import fcntl
import functools
import json
import mmap
import os
import pkgutil
import pty
import signal
import struct
import subprocess
import sys
import termios
import traceback
import tty
from contextlib import suppress
from importlib import import_module
from pathlib import Path

PLUGINS = {"fbdev": "fbdev", "keyevent": "keyevent", "gpm": "gpm", "pcspeaker": "sound", "pcsp": "sound"}
"""Those that games in the lab run with, and the package of each."""


@functools.cache
def preload():
    """Import the game and load its kernels. Emulated, that takes many seconds, so games are forked from here."""
    from cursedcraft_fbdev.mode import Field, Mode
    from cursedcraft_fbdev.surface import Surface

    from cursedcraft.ui.warmup import Warmup

    for package in ("cursedcraft", *(f"cursedcraft_{name}" for name in PLUGINS.values())):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if not module.name.endswith("__main__"):
                import_module(module.name)
    Warmup().wait(lambda done: None)
    plain = Field(16, 8), Field(8, 8), Field(0, 8)
    for depth, colours in ((2, plain), (3, plain), (3, plain[::-1]), (4, plain[::-1])):
        Surface(mmap.mmap(-1, 4), Mode(1, 1, depth, depth, 0, 4, colours)).settle()


class Agent:
    def __init__(self):
        self._devices = {}

    def sh(self, script):
        done = subprocess.run(["/lab/sh", "-ec", script], stdin=subprocess.DEVNULL, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode("latin-1")

    def launch(self, folder, arguments, env, user, fresh, in_pty):
        """Run the game as a shell's foreground job on tty1. It leaves `pid`, `stderr` and `status` in `folder`."""
        if not fresh:
            preload()
        if os.fork():
            return
        try:
            _be_the_shell(Path(folder))
            os.environ.update(env)
            if in_pty:
                _enter_a_pty()
            _be_the_game(Path(folder), arguments, user, fresh)
        except SystemExit as ending:
            os._exit(ending.code)
        except BaseException:
            traceback.print_exc()
            os._exit(70)

    def pause(self, pid, paused):
        """Hold a process up, as a busy machine might. Unlike after SIGSTOP, it cannot tell."""
        group = Path("/cgroup/paused")
        group.mkdir(exist_ok=True)
        (group / "cgroup.procs").write_text(str(pid))
        (group / "cgroup.freeze").write_text(str(int(paused)))

    def plug(self, name, keys, axes):
        """Make an input device. `axes` has a code, a value, a least and a most for each."""
        from evdev import AbsInfo, UInput, ecodes

        absolute = [(code, AbsInfo(*numbers, 0, 0, 0)) for code, *numbers in axes]
        self._devices[name] = device = UInput({ecodes.EV_KEY: keys, ecodes.EV_ABS: absolute}, name)
        device.device.close()
        folder = Path("/sys/class/input", Path(device.device.path).name, "device")
        return {kind: f"/dev/input/{node.name}" for kind in ("js", "event") for node in folder.glob(f"{kind}[0-9]*")}

    def emit(self, name, records):
        for record in records:
            self._devices[name].write(*record)
            self._devices[name].syn()

    def unplug(self, name=None):
        for each in [name] if name else list(self._devices):
            self._devices.pop(each).close()

    def ioctl(self, path, request, layout, changes=None, put=None):
        """Read a record; with `changes`, by field number, write it back through the request `put`."""
        with Path(path).open("rb", buffering=0) as device:
            values = list(struct.unpack(layout, fcntl.ioctl(device, request, bytes(struct.calcsize(layout)))))
            for field, value in changes or ():
                values[field] = value
            if changes:
                values = struct.unpack(layout, fcntl.ioctl(device, put, struct.pack(layout, *values)))
        return values


def _be_the_shell(folder):
    """Take tty1, and return only in a child that is its foreground job."""
    os.closerange(3, 256)  # Or a pad would stay plugged in.
    os.dup2(os.open(folder / "stderr", os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    os.setsid()
    console = os.open("/dev/tty1", os.O_RDWR)
    fcntl.ioctl(console, termios.TIOCSCTTY, 1)
    for fd in (0, 1):
        os.dup2(console, fd)
    if pid := os.fork():
        (folder / "status").write_text(f"{_status_of(pid)}\n")
        os._exit(0)
    os.setpgid(0, 0)
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    os.tcsetpgrp(0, os.getpid())
    signal.signal(signal.SIGTTOU, signal.SIG_DFL)


def _be_the_game(folder, arguments, user, fresh):
    (folder / "pid").write_text(f"{os.getpid()}\n")
    if not {"doctor", "check"}.isdisjoint(arguments):
        sys.stdout = (folder / "stdout").open("w")
    os.setgid(user)
    os.setuid(user)
    if fresh:
        os.execv(sys.executable, [sys.executable, "-m", "cursedcraft", *arguments])
    sys.argv[1:] = arguments
    import_module("cursedcraft.cli").main()


def _status_of(pid):
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _enter_a_pty():
    """Go on in a child whose terminal is a pty that this process relays to tty1, as a terminal emulator would."""
    modes, size = termios.tcgetattr(0), termios.tcgetwinsize(0)
    errors = os.dup(2)
    pid, master = pty.fork()
    if pid == 0:
        os.dup2(errors, 2)
        termios.tcsetwinsize(0, size)
        return
    tty.setraw(0)
    with suppress(OSError):
        pty._copy(master)
    termios.tcsetattr(0, termios.TCSANOW, modes)
    sys.exit(_status_of(pid))


def serve():
    agent = Agent()
    print(json.dumps({"return": "ready"}), flush=True)
    for line in sys.stdin:
        call = json.loads(line)
        try:
            reply = {"return": getattr(agent, call["execute"])(**call["arguments"])}
        except Exception:
            reply = {"error": traceback.format_exc()}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve()
