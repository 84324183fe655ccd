"""What every kind of exercise has in common."""

import dis
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from fractions import Fraction
from types import FunctionType
from typing import Any

from clocklab._arguments import mapping
from clocklab.exercises.number_reading import exact_value
from clocklab.exercises.supervisor import Supervisor, is_blank, supervised
from clocklab.exercises.verdict import Rejected, Verdict, quoted, untried

Slips = Mapping[Any, str] | None

# All that `...`, `pass` and a docstring compile to.
IDLE = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


class Exercise(ABC):
    """Something that can mark an answer."""

    def check(self, answer: object) -> Verdict:
        """The verdict on `answer`, whatever it may be."""
        if is_blank(answer) or _does_nothing(answer):
            return untried().verdict
        try:
            with supervised() as supervisor:
                return self._mark(answer, supervisor)
        except Rejected as rejected:
            return rejected.verdict

    @abstractmethod
    def _mark(self, answer: object, supervisor: Supervisor) -> Verdict:
        """The verdict on an attempt, returned or raised as `Rejected`."""


def explained(slips: object, value: Fraction) -> dict[Fraction, str]:
    """An author's wrong values, each with its reply."""
    given = mapping(slips or {}, "slips", '{0.5: "That is for a fair coin."}')
    replies = {exact_value(slip): str(why) for slip, why in given.items()}
    if value in replies:
        raise ValueError(f"{value} cannot be both the answer and a slip.")
    return replies


def as_function(answer: object) -> Callable[..., object]:
    """Return `answer`, or reject it if it cannot be called."""
    if not callable(answer):
        cure = "Pass the function’s name, with no brackets after it."
        raise Rejected(f"This check needs a function, but it was given {quoted(answer)}. {cure}")
    return answer


def _does_nothing(answer: object) -> bool:
    """Whether `answer` is a function whose body is still to be written."""
    return isinstance(answer, FunctionType) and all(
        step.opname in IDLE and (step.argval is None or not step.opname.endswith("CONST"))
        for step in dis.get_instructions(answer)
    )
