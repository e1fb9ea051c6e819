"""What a guest boots from, and the compiled code that spares it minutes of emulated compiling."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs
from filelock import FileLock

ROOT = Path(__file__).resolve().parents[2]
CACHE = platformdirs.user_cache_path("cursedcraft-lab").resolve()
CPU = "Nehalem"
COMPILED = {  # With the same on both sides, the guest uses what the host has compiled.
    "NUMBA_CPU_NAME": CPU.lower(),
    "NUMBA_CPU_FEATURES": "+sse4.2",
    "NUMBA_CACHE_DIR": str(CACHE / "numba"),
    "PYTHONPYCACHEPREFIX": str(CACHE / "python"),
    "PYTHONPATH": os.pathsep.join(map(str, [ROOT, *sorted(ROOT.glob("plugins/*/"))])),
}
MODULES = {  # Each becomes a script in the guest's /lab that loads these.
    "load-base": ("virtio_pci", "9pnet_virtio", "9p", "evdev", "joydev", "uinput", "psmouse", "pcspkr"),
    "load-drm": ("bochs",),
    "load-vfb": ("vfb",),
}
OPTIONS = {"vfb": "vfb_enable=1 videomemorysize=16777216"}
INIT = """#!/lab/busybox sh
/lab/busybox --install -s /lab
export PATH=/usr/bin:/usr/sbin:/lab HOME=/tmp TERM=linux LANG=C.UTF-8
mkdir -p /dev /proc /sys /tmp /etc /var/run
mount -t devtmpfs dev /dev; mount -t proc proc /proc; mount -t sysfs sys /sys
for name in bin sbin lib lib64; do ln -s usr/$name /$name; done
exec <>/dev/ttyS1 >&0 2>/dev/ttyS0
stty raw -echo; echo booted; read -r setup; eval "$setup"
"""


def prepare():
    """Return the folder that holds `vmlinuz` and `initrd`. Nothing is installed, and root is not needed."""
    CACHE.mkdir(parents=True, exist_ok=True)
    folder = CACHE / hashlib.sha256(repr((MODULES, OPTIONS, INIT)).encode()).hexdigest()[:12]
    with FileLock(CACHE / "lock"):
        environment = os.environ | COMPILED | {"PYTHONDONTWRITEBYTECODE": ""}
        environment.pop("NUMBA_BOUNDSCHECK", None)
        code = "from tests.lab import agent; agent.preload()"
        with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, env=environment) as compiler:
            if not folder.exists():
                with tempfile.TemporaryDirectory(dir=CACHE) as work:
                    _build(Path(work)).rename(folder)
        assert compiler.returncode == 0, "the kernels did not compile"
    return folder


def _build(work):
    tree, root, image = work / "tree", work / "root", work / "image"
    (root / "lab").mkdir(parents=True)
    image.mkdir()
    depends = subprocess.check_output(["apt-cache", "depends", "linux-image-amd64"], text=True)
    packages = re.findall(r"linux-image-\d\S+", depends)[0], "busybox-static", "gpm"
    subprocess.run(["apt-get", "-qq", "download", *packages], cwd=work, check=True)
    for package in work.glob("*.deb"):
        subprocess.run(["dpkg-deb", "-x", package, tree], check=True)
    for program in ("bin/busybox", "sbin/gpm"):
        shutil.copy(next(tree.rglob(program)), root / "lab")
    modules = {path.stem.replace("-", "_"): path for path in tree.rglob("*.ko")}

    def with_needs(name):
        needs = re.findall(rb"depends=([\w,-]*)\0", modules[name].read_bytes())[0].decode().replace("-", "_")
        return [*(each for need in filter(None, needs.split(",")) for each in with_needs(need)), name]

    for script, wanted in MODULES.items():
        names = dict.fromkeys(each for name in wanted for each in with_needs(name))
        for name in names:
            shutil.copy(modules[name], root / f"lab/{name}.ko")
        (root / "lab" / script).write_text("".join(f"insmod /lab/{n}.ko {OPTIONS.get(n, '')}\n" for n in names))
    (root / "init").write_text(INIT)
    (root / "init").chmod(0o755)
    subprocess.run("find . | lab/busybox cpio -o -H newc > ../image/initrd", shell=True, cwd=root, check=True)
    next(tree.rglob("vmlinuz-*")).rename(image / "vmlinuz")
    return image
