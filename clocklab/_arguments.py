"""Checks on arguments, so that the same mistake always gets the same message."""

import numbers
import os
import reprlib
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from typing import Any, TypeAlias, TypeVar

import numpy as np

Seed: TypeAlias = float | np.random.Generator | np.random.SeedSequence | None
T = TypeVar("T")


def whole_number(value: object, name: str, least: int = 0, most: int | None = None) -> int:
    """Return `value` as an int. Floats such as 1e6 pass; True, 2.5 and "3" do not."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise ValueError(f"{name} must be a whole number, not {reprlib.repr(value)}.")
    number = int(value)
    if number < least or (most is not None and number > most):
        allowed = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise ValueError(f"{name} must be {allowed}, not {number:,}.")
    return number


def switch(value: object, name: str) -> bool:
    """Return `value` if it is True or False."""
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, not {reprlib.repr(value)}.")
    return bool(value)


def real(value: T, name: str) -> T:
    """Return `value` if it is a number that can be compared."""
    if not isinstance(value, numbers.Real | Decimal) or value != value:
        raise ValueError(f"{name} must be a number, not {reprlib.repr(value)}.")
    return value


def instance(value: object, kind: type[T], name: str, cure: str) -> T:
    """Return `value` if it is a `kind`; otherwise say how to make one."""
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be a {kind.__name__}, not {reprlib.repr(value)}. {cure}")
    return value


def listed(value: object, name: str) -> list[Any]:
    """The items of a list, or of anything like one but text."""
    if isinstance(value, str | bytes) or not np.iterable(value):
        raise ValueError(f"{name} must be a list, not {reprlib.repr(value)}.")
    return list(value)


def mapping(value: object, name: str, example: str) -> Mapping[Any, Any]:
    """Return `value` if it is a dict, or like one."""
    if not isinstance(value, Mapping):
        raise ValueError(f"{name} must be a dict, such as {example}, not {reprlib.repr(value)}.")
    return value


def generator(rng: Seed) -> np.random.Generator:
    """Turn a seed, a Generator or None into a Generator."""
    if rng is None:
        return _unseeded(os.getpid())
    if isinstance(rng, float):
        rng = whole_number(rng, "The seed rng")
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(
            "rng must be None, a whole number of at least 0 or a NumPy Generator, "
            f"not {reprlib.repr(rng)}."
        ) from None


@cache
def _unseeded(_process: int) -> np.random.Generator:
    """Making one takes as long as two games, so each process keeps its own."""
    return np.random.default_rng()
