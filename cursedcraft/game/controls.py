"""From device events to one Intent a tick."""

from collections.abc import Mapping
from typing import Any

from cursedcraft.api import TICKS_PER_SECOND, Axis, Button, Event, Intent, Motion, Pointer, Signal, State, Text, Trigger
from cursedcraft.game.bindings import Bindings
from cursedcraft.game.holds import Holds

REPEAT_EVERY = 0.2
TURN = 130 / TICKS_PER_SECOND  # Degrees a tick,
TURN_START, TURN_RAMP = 0.25, 15  # reached from this share over this many ticks, so that a tap aims finely.
DEGREES_A_COUNT = 0.15
POINTER_SWEEP = (200, 120)  # Degrees from one side of the terminal to the other.
EDGE, EDGE_SECONDS = 0.03, 2.0  # A pointer this near a side keeps turning, for this long after it stops.


class Controls:
    def __init__(self, bindings: Bindings, settings: Mapping[str, Any]) -> None:
        self.bindings, self._settings, self._holds = bindings, settings, Holds(settings)
        self._down: dict[str, float] = {}  # How hard each code is pressed.
        self._brief: set[str] = set()  # Pressed since the last tick, so that no press is too short to count.
        self._fired: list[str] = []
        self._last_fired: dict[str, float] = {}
        self._pointer: tuple[Pointer, float] | None = None
        self._mouse = [0.0, 0.0]
        self._turning = 0

    def handle(self, event: Event, now: float) -> None:
        match event:
            case Button():
                self._button(event, now)
            case Text(char):
                self._fired += [action.name for action in self.bindings.bound_to(f"text:{char}")]
            case Axis(code, value):
                self._down[f"{code}+"], self._down[f"{code}-"] = max(value, 0), max(-value, 0)
            case Motion(dx, dy):
                self._look(dx * DEGREES_A_COUNT, dy * DEGREES_A_COUNT)
            case Pointer(x, y) if self._settings["mouse_look"]:
                if self._pointer:
                    dx, dy = x - self._pointer[0].x, y - self._pointer[0].y
                    if max(abs(dx), abs(dy)) < 0.4:  # Further is the pointer coming back in somewhere else.
                        self._look(dx * POINTER_SWEEP[0], dy * POINTER_SWEEP[1])
                self._pointer = event, now
            case Signal.FOCUS_LOST:
                self.release_all()
            case Signal.REDRAW:
                self._pointer = None

    @property
    def pending(self) -> bool:
        """Whether there are presses that no tick has seen."""
        return bool(self._fired or any(self._mouse))

    def take(self, names: tuple[str, ...]) -> list[str]:
        """Those of these actions that have fired, which no tick will then see."""
        taken = [name for name in self._fired if name in names]
        self._fired = [name for name in self._fired if name not in names]
        return taken

    def mouse_turn(self) -> tuple[float, float]:
        """The yaw and pitch that the mouse has added since the last call."""
        (yaw, pitch), self._mouse = self._mouse, [0.0, 0.0]
        return yaw, pitch

    def tick(self, now: float) -> tuple[Intent, tuple[float, float]]:
        """This tick's intent, still without its yaw, and its change of yaw and pitch."""
        held: dict[str, float] = {}
        for code, amount in (self._down | dict.fromkeys(self._brief, 1.0)).items():
            for action in self.bindings.bound_to(code) if amount else ():
                held[action.name] = max(held.get(action.name, 0), amount)
                if action.trigger is Trigger.REPEAT and amount >= 0.5 and code not in self._brief:
                    self._repeat(action.name, now)
        self._brief.clear()

        def amount_of(plus: str, minus: str) -> float:
            more, less = (max(held.get(name, 0.0), self._holds.strength(name, now)) for name in (plus, minus))
            return more - less

        yaw = amount_of("look_right", "look_left") or self._edge_turn(now)
        pitch = amount_of("look_up", "look_down")
        self._turning = min(self._turning + 1, TURN_RAMP) if max(abs(yaw), abs(pitch)) > 0.1 else 0
        speed = TURN * (TURN_START + (1 - TURN_START) * self._turning / TURN_RAMP)
        actions = (*self._fired, *(name for name in held if self.bindings.actions[name].trigger is Trigger.HELD))
        self._fired = []
        intent = Intent(amount_of("forward", "back"), amount_of("right", "left"), amount_of("up", "down"), 0, actions)
        return intent, (yaw * speed, pitch * speed * 0.75)

    def release_all(self) -> None:
        self._down.clear()
        self._holds.clear()
        self._pointer = None

    def _button(self, button: Button, now: float) -> None:
        code, state = button.code, button.state
        analogue = code.startswith("joy:axis")  # Its Axis events say how far it is pushed.
        guessed = state in (State.TAP, State.REPEAT) and code not in self._down
        if state is State.UP and not analogue:
            self._down.pop(code, None)
        elif state is State.DOWN and not analogue:
            self._down[code] = 1.0
            self._brief.add(code)
        if guessed and code.startswith("key:"):
            jump = any(action.name == "up" for action in self.bindings.bound_to(code))
            self._holds.carry(now, state is State.REPEAT, jump)
        for action in self.bindings.bound_to(code):
            if state is State.UP:
                self._holds.release(action.name)
            elif action.trigger is Trigger.HELD:
                if guessed:
                    self._holds.tap(action.name, now, state is State.REPEAT)
            elif state is not State.REPEAT:
                self._fired.append(action.name)
                self._last_fired[action.name] = now
            elif action.trigger is Trigger.REPEAT and guessed:
                self._repeat(action.name, now)

    def _repeat(self, name: str, now: float) -> None:
        due = self._last_fired.setdefault(name, now) + REPEAT_EVERY
        if now >= due - 1e-6:
            self._fired.append(name)
            self._last_fired[name] = due if now - due < REPEAT_EVERY / 2 else now

    def _look(self, right: float, down: float) -> None:
        self._mouse[0] += right * self._settings["mouse_sensitivity"]
        self._mouse[1] -= down * self._settings["mouse_sensitivity"]

    def _edge_turn(self, now: float) -> float:
        if self._pointer is None or now - self._pointer[1] > EDGE_SECONDS:
            return 0.0
        return 0.8 * ((self._pointer[0].x > 1 - EDGE) - (self._pointer[0].x < EDGE))
