"""The loop's waiting, on a clock that only waiting moves."""

from types import SimpleNamespace

import pytest

from cursedcraft.host import pace


@pytest.mark.parametrize(("may_doze", "busy", "wakes"), [(False, False, 60), (True, True, 60), (True, False, 24)])
def test_a_still_game_wakes_less_often_and_still_reports_its_cap(monkeypatch, may_doze, busy, wakes):
    times = [100.0]

    def sleep(seconds):
        times[-1] += seconds

    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=lambda: times[-1], sleep=sleep))
    monkeypatch.setattr(pace, "select", SimpleNamespace(select=lambda *arguments: sleep(arguments[-1])))
    loop = pace.Pace({"frame_cap": 60})
    while (now := times[-1]) < 110:
        loop.last_input = now if busy else 100
        loop.count(now, may_doze)
        times.append(now)
        loop.wait(loop.due)
    assert sum(time >= 105 for time in times) / 5 == pytest.approx(wakes, abs=0.5)
    assert loop.fps == 60
