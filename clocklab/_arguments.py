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


def must_be(name: str, wanted: str, value: object, cure: str = "") -> ValueError:
    """The error for an argument that is not what was wanted."""
    return ValueError(f"{name} must be {wanted}, not {reprlib.repr(value)}. {cure}".rstrip())


def whole_number(value: object, name: str, least: int = 0, most: int | None = None) -> int:
    """Return `value` as an int. Floats such as 1e6 pass; True, 2.5 and "3" do not."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise must_be(name, "a whole number", value)
    number = int(value)
    if number < least or (most is not None and number > most):
        allowed = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise ValueError(f"{name} must be {allowed}, not {number:,}.")
    return number


def switch(value: object, name: str) -> bool:
    """Return `value` if it is True or False."""
    if not isinstance(value, bool | np.bool_):
        raise must_be(name, "True or False", value)
    return bool(value)


def real(value: T, name: str) -> T:
    """Return `value` if it is a real number. NaN, which differs from itself, is not."""
    if not isinstance(value, numbers.Real | Decimal) or value != value:
        raise must_be(name, "a number", value)
    return value


def instance(value: object, kind: type[T], name: str, cure: str) -> T:
    """Return `value` if it is a `kind`; otherwise say how to make one."""
    if not isinstance(value, kind):
        raise must_be(name, f"a {kind.__name__}", value, cure)
    return value


def listed(value: object, name: str) -> list[Any]:
    """The items of `value`, which may be any iterable but text."""
    if isinstance(value, str | bytes) or not np.iterable(value):
        raise must_be(name, "a list", value)
    return list(value)


def mapping(value: object, name: str, example: str) -> Mapping[Any, Any]:
    """Return `value` if it is a mapping; otherwise show an `example` of one."""
    if not isinstance(value, Mapping):
        raise must_be(name, f"a dict, such as {example}", value)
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
        raise must_be("rng", "None, a whole number of at least 0 or a Generator", rng) from None


@cache
def _unseeded(_process: int) -> np.random.Generator:
    """Making one takes as long as two games, so each process keeps its own."""
    return np.random.default_rng()
