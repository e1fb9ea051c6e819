"""One speaker shared between sound effects and music, on a thread of its own."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence

from cursedcraft.api import Speaker, Tone

EFFECTS = {
    "place": (Tone(392, 0.03), Tone(587, 0.04)),
    "remove": (Tone(247, 0.03), Tone(165, 0.05)),
    "move": (Tone(660, 0.025),),
    "select": (Tone(660, 0.04), Tone(880, 0.06)),
    "refuse": (Tone(131, 0.08),),
}
CATCH_UP = 0.05  # A tone that starts up to this many seconds late is cut short, so that the tune keeps its tempo.


class Tones:
    """The Voice that music gets. An effect pauses the tune, which then goes on where it was."""

    def __init__(self, speaker: Speaker, on_failure: Callable[[Exception], None]) -> None:
        self._speaker, self._on_failure = speaker, on_failure
        self._effect: deque[Tone] = deque()
        self._tune: deque[Tone] = deque()
        self._changed = threading.Condition()
        self._open = True
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def effect(self, tones: Sequence[Tone]) -> None:
        self._refill(self._effect, tones)

    def play(self, tones: Sequence[Tone]) -> None:
        self._refill(self._tune, tones)

    def busy(self) -> bool:
        return self._open and bool(self._tune)

    def stop(self) -> None:
        self._refill(self._tune, ())

    def close(self) -> None:
        """The speaker is silent and closed when this returns."""
        with self._changed:
            self._open = False
            self._changed.notify()
        self._thread.join(2)

    def _refill(self, queue: deque[Tone], tones: Sequence[Tone]) -> None:
        fresh = [Tone(*tone) for tone in tones]  # Each is its own object, so that an effect can interrupt itself.
        with self._changed:
            queue.clear()
            queue.extend(fresh)
            self._changed.notify()

    def _run(self) -> None:
        try:
            try:
                late = 0.0
                while self._open:
                    late = self._sound_next(late)
                self._speaker.tone(0)
            finally:
                self._speaker.close()
        except Exception as error:
            self._open = False
            self._on_failure(error)

    def _upcoming(self) -> Tone | None:
        return next(iter(self._effect or self._tune), None)

    def _sound_next(self, late: float) -> float:
        """Sound one tone until it is over or something takes its place. Return how late the next one is."""
        with self._changed:
            queue, tone = self._effect or self._tune, self._upcoming()
        ends = time.monotonic() + (max(tone.seconds - late, tone.seconds / 2) if tone else 0)
        self._speaker.tone(tone.hertz if tone else 0)  # Unlocked, so that a slow speaker never holds up a frame.
        with self._changed:
            self._changed.wait_for(
                lambda: not self._open or self._upcoming() is not tone, ends - time.monotonic() if tone else None
            )
            left = ends - time.monotonic()
            if not (tone and queue and queue[0] is tone):
                return 0.0
            if left > 0:
                queue[0] = Tone(tone.hertz, left)
                return 0.0
            queue.popleft()
            return min(-left, CATCH_UP) if queue is self._tune and not self._effect else 0.0
