"""The device lab: the real game on the console of a real Debian kernel, in QEMU. See docs/input-devices.md."""
