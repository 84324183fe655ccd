"""Exercises that check themselves, and the means to write more: see docs/exercises.md."""

import difflib
import pkgutil
import re
import reprlib
from dataclasses import replace
from importlib import import_module

from clocklab.exercises import lessons
from clocklab.exercises.construction import Construction
from clocklab.exercises.exercise import Exercise
from clocklab.exercises.experiment import Experiment
from clocklab.exercises.function import Function
from clocklab.exercises.number import Number
from clocklab.exercises.verdict import Verdict

__all__ = ["Construction", "Experiment", "Function", "Number", "add", "check"]

EXERCISES: dict[str, Exercise] = {}
_BUILT_IN: set[str] = set()


def add(name: str, exercise: Exercise) -> None:
    """Make `check(name, answer)` work. To add a name again replaces its exercise."""
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w .-]*", name):
        raise ValueError(f"Name the exercise in words, as in 'ace-king', not {reprlib.repr(name)}.")
    if name in _BUILT_IN:
        raise ValueError(f"The lessons have an exercise called {name!r}. Choose another name.")
    if not isinstance(exercise, Exercise):
        raise ValueError(f"Wrap the answer to {name!r} in a kind of check, such as Number(...).")
    EXERCISES[name] = exercise


def check(name: str, answer: object) -> Verdict:
    """Mark an answer to the exercise called `name`. No answer, however wrong, raises an error.

    The verdict shows itself in a notebook. It has the `name`, a `status` of "untried", "right" or
    "wrong", and a `message` that says why. It counts as true only when the answer is right.
    """
    if not isinstance(name, str) or name not in EXERCISES:
        near = difflib.get_close_matches(name, EXERCISES, 1) if isinstance(name, str) else []
        cure = f"Did you mean {near[0]!r}?" if near else "Use the name that the lesson gives."
        raise ValueError(
            f"There is no exercise called {reprlib.repr(name)}. {cure} "
            "If your lecturer wrote it, first run the cell that imports or adds it."
        )
    return replace(EXERCISES[name].check(answer), name=name)


for _lesson in pkgutil.iter_modules(lessons.__path__, f"{lessons.__name__}."):
    import_module(_lesson.name)
    _BUILT_IN.update(EXERCISES)
