"""A virtual machine with a screen, a keyboard, a mouse and a speaker. It needs no root, KVM or network."""

import json
import shlex
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from tests.lab.image import CACHE, COMPILED, CPU, ROOT

TIMEOUT = 400  # Emulation on a busy machine is very slow.
SAMPLE_RATE = 32000  # The emulated speaker's own, so that nothing is resampled.
VIDEO = {"drm32": "video=640x480", "vesa24": "vga=0x312", "vesa16": "vga=0x311"}  # All are 640x480, or 80x30 letters.
SHARED = ("cursedcraft", "plugins", "tests", "music")
_WAV_HEADER = 44


class Channel:
    """Calls to QEMU's monitor or to the agent, which speak alike."""

    def __init__(self, stream, log):
        self.stream, self._log = stream, log

    def __call__(self, command, /, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.stream, flush=True)
        return self.reply()

    def reply(self):
        for reply in map(json.loads, self.stream):
            assert "error" not in reply, reply["error"]
            if "return" in reply:
                return reply["return"]
        raise AssertionError(f"the guest has stopped:\n{self._log.read_text()}")


class Guest:
    """`scratch` has the same path on both sides. Keys go by QEMU's names: `w`, `ret`, `esc`, `spc`, `alt`."""

    def __init__(self, scratch, monitor, agent):
        self.scratch, self._monitor, self.call = scratch, monitor, agent
        self._held = set()

    def sh(self, script):
        """Run a script as root, away from tty1, and return its output."""
        return self.call("sh", script=script)

    def start_gpm(self):
        self.sh("gpm -m /dev/input/mice -t exps2 >/dev/null 2>&1; until [ -S /dev/gpmctl ]; do sleep 0.05; done")

    def stop_gpm(self):
        self.sh("[ ! -S /dev/gpmctl ] || kill $(cat /var/run/gpm.pid); while [ -S /dev/gpmctl ]; do sleep 0.05; done")

    def key(self, name, down):
        """The keyboard does not repeat by itself."""
        (self._held.add if down else self._held.discard)(name)
        self._inject("key", down=down, key={"type": "qcode", "data": name})

    def press(self, *names):
        """Press these together, then let them go."""
        for name in names:
            self.key(name, True)
        for name in reversed(names):
            self.key(name, False)

    def let_go(self):
        for name in list(self._held):
            self.key(name, False)

    def move(self, dx, dy):
        self._inject("rel", axis="x", value=dx)
        self._inject("rel", axis="y", value=dy)

    def button(self, name, down):
        self._inject("btn", down=down, button=name)

    def click(self, name):
        """`left`, `middle`, `right`, `wheel-up` or `wheel-down`."""
        self.button(name, True)
        self.button(name, False)

    def screen(self):
        """What the monitor shows, as [height, width, RGB]."""
        self._monitor("screendump", filename=str(self.scratch / "screen.ppm"))
        with Image.open(self.scratch / "screen.ppm") as image:
            return np.array(image)

    def sounding(self):
        """Whether the speaker is connected to its timer."""
        port = self._monitor("human-monitor-command", **{"command-line": "i /b 0x61"})
        return int(port.split()[-1], 16) & 3 == 3

    def recording(self):
        """The speaker's samples so far. QEMU leaves silence out."""
        data = (self.scratch / "speaker.wav").read_bytes()[_WAV_HEADER:]
        return np.frombuffer(data, np.int16, len(data) // 2)

    def _inject(self, kind, **data):
        self._monitor("input-send-event", events=[{"type": kind, "data": data}])
        time.sleep(0.02)  # The PS/2 queues are short.


@contextmanager
def boot(image, scratch, video):
    """The guest sees /usr, this Python and the checkout's code, read-only, at the host's paths."""
    wanted = {Path("/usr"), Path(sys.base_prefix), Path(sys.prefix), *(ROOT / name for name in SHARED)}
    shares = {path: "ro,cache=loose" for path in sorted(wanted) if wanted.isdisjoint(path.parents)}
    shares |= {CACHE: "rw,cache=loose", scratch: "rw"}
    log = scratch / "kernel.log"
    command = [
        *("qemu-system-x86_64", "-nodefaults", "-no-reboot", "-display", "none", "-nic", "none", "-vga", "std"),
        *("-accel", "tcg", "-cpu", CPU, "-m", "1024", "-machine", "pc,vmport=off,pcspk-audiodev=speaker"),
        *("-audiodev", f"wav,id=speaker,path={scratch / 'speaker.wav'},out.frequency={SAMPLE_RATE},out.channels=1"),
        *("-kernel", image / "vmlinuz", "-initrd", image / "initrd"),
        *("-append", f"console=ttyS0 quiet panic=-1 mitigations=off no_timer_check cryptomgr.notests {VIDEO[video]}"),
        *("-serial", f"file:{log}", "-serial", "chardev:agent", "-mon", "chardev=monitor,mode=control"),
    ]
    for number, (path, options) in enumerate(shares.items()):
        access = f"security_model=none,multidevs=remap,readonly={'on' if options.startswith('ro') else 'off'}"
        command += ["-virtfs", f"local,path={str(path).replace(',', ',,')},mount_tag=share{number},{access}"]
    with ExitStack() as stack:
        channels, their_ends = [], []
        for name in ("monitor", "agent"):
            ours, theirs = map(stack.enter_context, socket.socketpair())
            ours.settimeout(TIMEOUT)
            channels.append(Channel(stack.enter_context(ours.makefile("rw")), log))
            their_ends.append(theirs)
            command += ["-chardev", f"socket,id={name},fd={theirs.fileno()}"]
        qemu = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[end.fileno() for end in their_ends])
        stack.enter_context(qemu)
        stack.callback(qemu.kill)
        for end in their_ends:
            end.close()
        monitor, agent = channels
        monitor("qmp_capabilities")
        assert "booted" in agent.stream.readline(), log.read_text()
        print(_setup(shares, video), file=agent.stream, flush=True)
        agent.reply()
        yield Guest(scratch, monitor, agent)


def _setup(shares, video):
    steps = [". /lab/load-base", *[". /lab/load-drm", ". /lab/load-vfb"] * (video == "drm32")]
    for number, (path, options) in enumerate(shares.items()):
        target = shlex.quote(str(path))
        steps += [f"mkdir -p {target}", f"mount -t 9p -o msize=512000,{options} share{number} {target}"]
    agent = ["env", *(f"{key}={value}" for key, value in COMPILED.items()), sys.executable, "-m", "tests.lab.agent"]
    steps += ["mkdir /dev/pts /cgroup", "mount -t devpts pts /dev/pts", "mount -t cgroup2 cgroup /cgroup"]
    steps += ["chmod 755 /root", "(sleep 1d </dev/tty2 &)", "until [ -e /dev/input/mouse0 ]; do sleep 0.1; done"]
    return "; ".join([*steps, f"cd {shlex.quote(str(ROOT))}", shlex.join(agent)])
