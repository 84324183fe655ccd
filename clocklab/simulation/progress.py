"""A progress bar that comes only when it is needed, and leaves nothing behind."""

import sys
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from datetime import timedelta
from typing import Any

PATIENCE = 2.0
REDRAW_EVERY = 0.2
BAR = '<progress aria-label="Deals" value="{}" max="{}" style="vertical-align: -2px"></progress> {}'


class Progress:
    """Shows how many of `total` deals are done: at once, never, or (None) if the wait is long."""

    def __init__(self, total: int, show: bool | None = None) -> None:
        self._total, self._started = total, time.monotonic()
        self._due = self._started + {True: 0, None: PATIENCE, False: float("inf")}[show]
        self._shown = ""
        self._output: Any = None

    def update(self, done: int) -> None:
        """Redraw the bar, if that is due."""
        now = time.monotonic()
        if now >= self._due and self._total:
            self._due = now + REDRAW_EVERY
            words = f"{done:,} of {self._total:,} deals"
            if done:
                left = (now - self._started) * (self._total - done) / done
                words += f", {timedelta(seconds=round(left))} to go"
            self._draw(done, words)

    def close(self) -> None:
        """Take the bar away."""
        if self._shown:
            self._draw(0, "")

    def _draw(self, done: int, words: str) -> None:
        """Draw in a notebook or a terminal. With no words, rub the bar out."""
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            # Plain HTML, since a widget would be saved with the notebook as "model not found". It
            # starts and ends empty, so that the outputs do not depend on the computer's speed.
            display = sys.modules["IPython.display"].display
            self._output = self._output or display({}, raw=True, display_id=True)
            bar = {"text/html": BAR.format(done, self._total, words)}
            self._output.update(bar if words else {}, raw=True)
        else:
            words = words and f"[{'#' * (20 * done // self._total):<20}] {words}"
            line = f"\r{words:<{len(self._shown)}}"
            print(line, end="" if words else "\r", file=sys.stderr, flush=True)
        self._shown = words


def with_progress(
    parts: Iterable[Any], total: int, deals_in: Callable[[Any], int] = lambda _: 1
) -> list[Any]:
    """List the parts of a job on `total` deals, with a bar if they are slow to come."""
    found, done = [], 0
    with closing(Progress(total)) as bar:
        for part in parts:
            found.append(part)
            done += deals_in(part)
            bar.update(done)
    return found
