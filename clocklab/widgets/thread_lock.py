"""JupyterLab 4.4 to 4.6 answer the browser on a second thread, while a cell may be running."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

# One lock for all: with one each, two widgets that observe each other could wait for ever.
_LOCK = RLock()


@contextmanager
def _in_turn() -> Iterator[None]:
    with _LOCK:
        yield


locked = _in_turn()  # A decorator: the function waits while another thread is using a widget.
