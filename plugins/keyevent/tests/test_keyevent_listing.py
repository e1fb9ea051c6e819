"""Telling devices apart by what sysfs lists, and the plugin as a whole where it has no devices."""

import pytest

from cursedcraft.api import Unavailable
from cursedcraft.testing import assert_conforms

pytest.importorskip("cursedcraft_keyevent")
from cursedcraft_keyevent.desk import open_desk
from cursedcraft_keyevent.hardware import Hardware


@pytest.mark.parametrize(
    ("keys", "motions", "axes", "kinds"),
    [
        ("402000000 3803078f800d001 feffffdfffefffff fffffffffffffffe", "0", "0", (True, False, False)),
        ("100000000 0 0 0 fffffffffffffffe", "0", "3", (True, False, False)),  # It also lists a joystick's button.
        ("1f0000 0 0 0 0", "903", "0", (False, True, False)),
        ("7cdb000000000000 0 0 0 0", "0", "3003f", (False, False, True)),
        ("0", "0", "7", (False, False, False)),  # An accelerometer.
        ("70000 0 0 0 0", "0", "3", (False, False, False)),  # A virtual machine's pointer.
        ("10000000000000 0", "0", "0", (False, False, False)),  # The power button.
    ],
)
def test_only_keyboards_mice_and_pads_are_taken_for_them(tmp_path, keys, motions, axes, kinds):
    (tmp_path / "capabilities").mkdir()
    (tmp_path / "name").write_text("Thing\n")
    for name, words in {"key": keys, "rel": motions, "abs": axes}.items():
        (tmp_path / "capabilities" / name).write_text(f"{words}\n")
    found = Hardware.at(tmp_path)
    assert (found.is_keyboard, found.is_mouse, found.is_pad) == kinds


def test_it_can_be_switched_off():
    with pytest.raises(Unavailable, match="switched off"):
        open_desk("off")


def test_it_conforms(monkeypatch, tmp_path):
    for module in ("hotplug", "joysticks"):  # This machine's own pads are left alone.
        monkeypatch.setattr(f"cursedcraft_keyevent.{module}.LISTING", tmp_path)
    assert_conforms("keyevent", may_skip=True)
