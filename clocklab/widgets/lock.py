"""JupyterLab 4.4 to 4.6 answer the browser on a second thread, while a cell may be running."""

from collections.abc import Callable
from functools import wraps
from threading import RLock
from typing import ParamSpec, TypeVar

Given = ParamSpec("Given")
Result = TypeVar("Result")

# One lock for all: with one each, two widgets that observe each other could wait for ever.
_LOCK = RLock()


def locked(function: Callable[Given, Result]) -> Callable[Given, Result]:
    """`function`, made to wait while another thread is using a widget."""

    @wraps(function)
    def in_turn(*args: Given.args, **kwargs: Given.kwargs) -> Result:
        with _LOCK:
            return function(*args, **kwargs)

    return in_turn
