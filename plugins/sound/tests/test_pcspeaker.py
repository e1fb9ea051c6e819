"""The PC speaker's records, written to a file. The real driver is in tests/lab."""

import pytest
from cursedcraft_sound.pcspeaker_device import RECORD, PcSpeaker, find_speaker

from cursedcraft.api import Unavailable


def test_it_begins_and_ends_silent_and_rests_for_a_pitch_that_it_lacks(tmp_path):
    (device := tmp_path / "event3").touch()
    speaker = PcSpeaker(device)
    for hertz in (440, 5, 40000, 21):
        speaker.tone(hertz)
    speaker.close()
    speaker.close()
    records = [record[2:] for record in RECORD.iter_unpack(device.read_bytes())]
    assert records == [(0x12, 2, hertz) for hertz in (0, 440, 0, 0, 21, 0, 0)]  # The last is the watcher's.


def test_only_a_device_that_has_tones_is_chosen(tmp_path):
    def add(name, sounds):
        (folder := tmp_path / name / "device/capabilities").mkdir(parents=True)
        (folder / "snd").write_text(f"{sounds}\n")

    add("event0", 0)
    add("event1", 2)  # A bell alone.
    with pytest.raises(Unavailable, match="modprobe pcspkr"):
        find_speaker(tmp_path)
    add("event7", 6)
    assert str(find_speaker(tmp_path)) == "/dev/input/event7"
