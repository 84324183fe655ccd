"""A progress bar that comes only when it is needed, and leaves nothing behind."""

import sys
import time
from datetime import timedelta
from typing import Any

PATIENCE = 2.0
REDRAW_EVERY = 0.2


class Progress:
    """Shows how many of `total` deals are done: at once, never, or (None) if the wait is long."""

    def __init__(self, total: int, show: bool | None) -> None:
        self._total = total
        self._started = time.monotonic()
        self._due = self._started + {True: 0, None: PATIENCE, False: float("inf")}[show]
        self._line: _NotebookLine | _TerminalLine | None = None

    def update(self, done: int) -> None:
        """Redraw the bar, if that is due."""
        now = time.monotonic()
        if now >= self._due and self._total:
            self._due = now + REDRAW_EVERY
            self._line = self._line or (_NotebookLine() if _in_notebook() else _TerminalLine())
            self._line.draw(done, self._total, now - self._started)

    def close(self) -> None:
        """Take the bar away."""
        if self._line:
            self._line.clear()


class _TerminalLine:
    def __init__(self) -> None:
        self._width = 0

    def draw(self, done: int, total: int, seconds: float) -> None:
        text = f"[{'#' * (20 * done // total):<20}] {_meter(done, total, seconds)}"
        print(f"\r{text:<{self._width}}", end="", file=sys.stderr, flush=True)
        self._width = len(text)

    def clear(self) -> None:
        print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)


class _NotebookLine:
    """Plain HTML, since a widget would be saved with the notebook as "model not found"."""

    def __init__(self) -> None:
        display = sys.modules["IPython.display"].display
        # It starts and ends empty, so a notebook's outputs do not depend on the computer's speed.
        self._handle: Any = display({}, raw=True, display_id=True)

    def draw(self, done: int, total: int, seconds: float) -> None:
        bar = (
            f'<progress aria-label="Deals played" value="{done}" max="{total}" '
            'style="width: 16em; margin-right: 0.5em; vertical-align: middle"></progress>'
        )
        text = _meter(done, total, seconds)
        self._handle.update({"text/html": f"{bar} {text}"}, raw=True)

    def clear(self) -> None:
        self._handle.update({}, raw=True)


def _meter(done: int, total: int, seconds: float) -> str:
    left = f", {timedelta(seconds=round(seconds * (total - done) / done))} to go" if done else ""
    return f"{done:,} of {total:,} deals{left}"


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
