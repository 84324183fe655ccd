"""Running a student's code, so that it cannot hang, flood, prompt or end the kernel by mistake.

The clock is read by a trace function, which needs no thread, signal or process, and so works in a
browser. It runs between lines of Python, so it cannot stop a loop inside C, such as
`sum(itertools.count())`.
"""

import builtins
import io
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dis import opmap
from time import perf_counter
from traceback import walk_stack
from types import FrameType
from typing import Any, NoReturn, TypeVar

from clocklab.exercises.verdict import Rejected, error_report, is_students, tidied, untried

T = TypeVar("T")

PATIENCE = 2.0  # Seconds for a call that should take a millisecond.
TICK, LONGEST_TICK = 0.05, 0.5  # The second forgives a machine that stalls or sleeps.
PRINTED_LINES = 6
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])  # In 3.11, `while True: pass` starts no line.


class Stop(BaseException):
    """Raised by a Supervisor inside code that must end. `except Exception` does not catch it."""

    def __del__(self) -> None:
        # A bare `except:` does, and drops it. So raise another on the line after.
        (supervisor,), frame = self.args, sys._getframe().f_back
        if supervisor._ending and frame and _supervised_frames(frame):
            frame.f_trace = supervisor._stop
            sys.settrace(lambda *_: None)


class Printed(io.StringIO):
    """Keeps the start of what is written, and drops the rest."""

    def write(self, text: str) -> int:
        if self.tell() < 1000:
            super().write(text[:1000])
        return len(text)

    def close(self) -> None:
        """Stay open for the next call."""


class Supervisor:
    """Makes calls, and turns whatever goes wrong into a verdict. Get one from `supervised`."""

    def __init__(self) -> None:
        self._printed = Printed()
        self._ending: BaseException | None = None

    def call(
        self, work: Callable[[], T], given: str, *, seconds: float = PATIENCE, none_ok: bool = False
    ) -> T:
        """The result of `work`, unless it fails. `given` opens the message, as in "For n = 5".

        To return None is a failure too, unless `none_ok`.
        """
        self._printed.seek(0)
        self._printed.truncate()
        self._given, self._allowed = given, seconds
        self._spent, self._ticked = 0.0, perf_counter()
        try:
            sys.settrace(self._trace)
            value = work()
            if is_blank(value):
                raise untried()
            if value is None and not none_ok:
                raise self.rejection(
                    f"{given}, your function returned `None`. Did you forget to `return` the "
                    "answer? Every way through the function needs a `return`; printing is not "
                    "enough."
                )
            return value
        except (KeyboardInterrupt, Rejected):
            raise
        except BaseException as error:
            sys.settrace(None)
            report = error_report(error)
            if isinstance(error, TypeError | AttributeError) and "ellipsis" in report:
                raise untried() from None
            raise self.rejection(f"{given}, your code raised an error.", report) from None
        finally:
            sys.settrace(None)
            ending, self._ending = self._ending, None
            if ending:  # It stands, whatever the code made of being stopped.
                raise ending from None

    def rejection(self, message: str, listing: str = "") -> Rejected:
        """A wrong verdict, with the start of whatever the last call printed."""
        lines = tidied(self._printed.getvalue()).splitlines()
        if lines:
            more = ["…"] if len(lines) > PRINTED_LINES else []
            printed = "\n".join(["Your code printed:", *lines[:PRINTED_LINES], *more])
            listing = f"{listing}\n\n{printed}".lstrip()
        return Rejected(message, listing)

    def _trace(self, frame: FrameType, event: str, argument: object) -> Any:
        """Read the clock, at every call and at every line of the student's own."""
        gap = perf_counter() - self._ticked
        if gap > TICK:
            self._ticked += gap
            # An import may be slow, and must not be cut short.
            if not any("<frozen import" in f.f_code.co_filename for f in _supervised_frames(frame)):
                self._spent += min(gap, LONGEST_TICK)
                if self._spent > self._allowed:
                    self._refuse(
                        f"was still running after {self._allowed:.0f} seconds, so it was stopped. "
                        "Is there a loop that never ends?"
                    )
        if not is_students(frame):
            return None  # To follow a library line by line would slow a simulation too much.
        if event == "call" and JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return self._trace

    def _refuse(self, what: str) -> NoReturn:
        """Stop the code, with a verdict that says `what` it did."""
        self._ending = self._ending or self.rejection(f"{self._given}, your code {what}")
        self._stop()

    def _interrupt(self, number: int, frame: FrameType | None) -> NoReturn:
        """Answer the stop button, in a way that a bare `except:` cannot swallow."""
        if not frame or not _supervised_frames(frame):
            raise KeyboardInterrupt
        self._ending = KeyboardInterrupt()
        self._stop()

    def _stop(self, *_: object) -> NoReturn:
        sys.settrace(None)
        raise Stop(self)


@contextmanager
def supervised() -> Iterator[Supervisor]:
    """A Supervisor, with no printing, display, `input` or `exit` meanwhile."""
    supervisor = Supervisor()
    asks = "called `input()`, but nobody is there to type. Use the function’s arguments."
    exits = "called `exit()`, which would end Python. To leave a function, use `return`."
    stand_ins: list[tuple[object, str, object]] = [
        (sys, "stdout", supervisor._printed),
        (sys, "stderr", supervisor._printed),
        (sys, "stdin", io.StringIO()),  # Outside IPython, exit() closes it.
        (builtins, "input", lambda *_: supervisor._refuse(asks)),
    ]
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell:
        stand_ins.append((shell, "ask_exit", lambda: supervisor._refuse(exits)))
        stand_ins.append((shell.display_pub, "publish", lambda *_, **__: None))
    with ExitStack() as stack:
        stack.callback(sys.settrace, sys.gettrace())
        for owner, name, stand_in in stand_ins:
            stack.callback(setattr, owner, name, getattr(owner, name, None))
            setattr(owner, name, stand_in)
        with suppress(ValueError, OSError):  # Only a main thread hears the stop button, if any.
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                signal.signal(signal.SIGINT, supervisor._interrupt)
                stack.callback(signal.signal, signal.SIGINT, signal.default_int_handler)
        yield supervisor


def is_blank(value: object) -> bool:
    """Whether `value` is still the starter's `...`: bare, in quotes, or in a tuple or list."""
    parts = value if isinstance(value, tuple | list) else [value]
    return any(p is ... or (type(p) is str and p.strip() in ("...", "…")) for p in parts)


def _supervised_frames(frame: FrameType) -> list[FrameType]:
    """`frame` and its callers, back to `Supervisor.call`; none if it was not called from there."""
    frames = [caller for caller, _ in walk_stack(frame)]
    codes = [caller.f_code for caller in frames]
    call = Supervisor.call.__code__
    return frames[: codes.index(call)] if call in codes else []
