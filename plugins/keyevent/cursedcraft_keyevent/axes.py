"""Tell a pad's sticks from its triggers, and make each read 0 at rest."""

from collections.abc import Sequence

from evdev import ecodes

MOVED = 0.1  # Less than this is jitter, on an axis that has not been used yet.
END = 0.75  # From here on an axis is at the end of its travel.
_CENTRED = {ecodes.ABS_X, ecodes.ABS_Y, *range(ecodes.ABS_HAT0X, ecodes.ABS_HAT3Y + 1)}
_TRIGGERS, _RIGHT_STICK = {ecodes.ABS_Z, ecodes.ABS_RZ}, {ecodes.ABS_RX, ecodes.ABS_RY}
_PEDALS = {ecodes.ABS_GAS, ecodes.ABS_BRAKE}


class Axes:
    """Positions run from -1 to 1 over an axis's whole travel. Drivers do not say where one rests."""

    def __init__(self, codes: Sequence[int]) -> None:
        self._codes = set(codes)
        self._initial: dict[int, float] = {}
        self._rests: dict[int, int] = {}

    def start(self, code: int, position: float) -> None:
        """Note where the driver says an axis is as the pad is opened, which may be wrong."""
        self._initial.setdefault(code, position)

    def value(self, code: int, position: float, dead_zone: float) -> float:
        """-1 to 1 for a stick and 0 to 1 for a trigger, rising evenly from the edge of the dead zone."""
        if code not in self._rests:
            if abs(position - self._initial.get(code, 0)) < MOVED:
                return 0.0
            self._rests[code] = self._rest(code, position)
        rest = self._rests[code]
        amount = abs(position - rest) / 2 if rest else position
        beyond = min(max(abs(amount) - dead_zone, 0) / (1 - dead_zone), 1)
        return beyond if amount > 0 or not beyond else -beyond

    def _rest(self, code: int, first: float) -> int:
        """-1, 0 or 1, judged at the axis's first real movement."""
        initial = self._initial
        # Until a pad first reports, a driver whose ranges begin at 0 has every axis in a corner.
        unknown = max(initial.get(ecodes.ABS_X, 0), initial.get(ecodes.ABS_Y, 0)) < -END
        resting = first if unknown else initial.get(code, 0)
        if code in _CENTRED:
            return 0
        if code in _PEDALS:
            return 1 if resting > END else -1
        if self._codes >= _TRIGGERS | _RIGHT_STICK:  # Linux's own gamepad layout, if Z and RZ bear it out.
            standard = not unknown and any(initial.get(trigger, 0) < -END for trigger in _TRIGGERS)
            if code in _TRIGGERS and (standard or first < -END):
                return -1
            if code in _RIGHT_STICK and standard:
                return 0
        return (resting > END) - (resting < -END)
