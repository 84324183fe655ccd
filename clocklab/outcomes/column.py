"""A table's column: a NumPy array that remembers its table, and speaks up when it is misread.

A column carries marks, and whatever NumPy computes from it row by row inherits them. So any array
can tell whose rows it holds, and whether they are equally likely. NumPy's answer stands, as it may
be what was meant, but it comes with a warning if it may well not be.
"""

from __future__ import annotations

import sys
import traceback
import warnings
from collections.abc import Callable, Hashable, Iterator
from itertools import takewhile
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Marks: TypeAlias = frozenset[Hashable]

# Any mark but these three stands for a table's rows.
WEIGHTED, HOLDS_WEIGHTS, UNBRACKETED = FLAGS = ("weighted", "holds weights", "unbracketed")

# What NumPy calls the operations whose answer would change if a row came twice.
COUNTING = {
    "add.reduce", "add.accumulate", "add.reduceat", "add.at", "multiply.reduce", "sum", "cumsum",
    "cumulative_sum", "prod", "mean", "average", "std", "var", "median", "percentile", "quantile",
    "count_nonzero", "bincount", "unique_counts", "unique_all", "histogram", "histogram2d",
    "histogramdd", "cov", "corrcoef", "correlate", "polyfit", "lstsq", "norm", "dot", "vdot",
    "vecdot", "inner", "matmul", "tensordot", "einsum",
}  # fmt: skip
# These keep some of the rows, and those put rows side by side without pairing them.
SELECTING = {"take", "compress", "extract", "delete", "repeat", "tile"}
GATHERING = {"concatenate", "append", "stack", "hstack", "vstack", "isin", "searchsorted"}
JOINING = {"bitwise_and", "bitwise_or", "bitwise_xor", "invert"}
COMPARING = {"equal", "not_equal", "less", "less_equal", "greater", "greater_equal"}
TALLYING_MODULES = ("collections", "statistics")
LIBRARIES = ("clocklab.outcomes", "numpy", "pandas", "scipy", "matplotlib", *TALLYING_MODULES)

BRACKETS = (
    "Join conditions with &, | and ~, and put each comparison in brackets, as in "
    "t.won & (t.bottom_kings == 2)."
)
OTHER_ROWS = (
    "A row of one table is not the same deal as that row of another. Take every column from one "
    "table. If you do mean to pair their rows, use np.asarray(column)."
)


class Column(np.ndarray[Any, Any]):
    """An array with marks. It prints and pickles as a plain one, and `np.asarray` makes it one."""

    def __array_finalize__(self, parent: object) -> None:
        self._marks = marks_of(parent)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *args: Any, **kwargs: Any) -> Any:
        name = f"{ufunc.__name__}.{method}".removesuffix(".__call__")
        if name in COMPARING and self._holds_tuples():
            args = tuple(map(self._compared, args))
        return _watched(getattr(ufunc, method), name, args, kwargs)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        name = "unique_counts" if kwargs.get("return_counts") else function.__name__
        if name == "isin" and args[1:] and (self._holds_tuples() or isinstance(args[1], set)):
            args = (args[0], np.fromiter(map(hashable, args[1]), object), *args[2:])
        run = super().__array_function__
        return _watched(lambda *a, **k: run(function, types, a, k), name, args, kwargs)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, int | np.integer) and len(self) == max(self.shape):
            return np.asarray(self)[key]  # One row needs no marks, and loops are quicker without.
        found = super().__getitem__(key)
        if isinstance(found, Column):
            found._marks = _paired(self, *key) if isinstance(key, tuple) else _paired(self, key)
        return found

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(key, value)
        self._marks = _paired(self, key, value)

    def __iter__(self) -> Iterator[Any]:
        # Python's own sum, Counter and statistics count by looping. Other loops are harmless.
        caller = sys._getframe(1)
        if "sum" in caller.f_code.co_names or caller.f_globals.get("__name__") in TALLYING_MODULES:
            _warn_if_weighted(self._marks)
        return iter(np.asarray(self))

    def __bool__(self) -> bool:
        if self.size > 1:
            raise ValueError(
                "A column has a truth value in each row, so `and`, `or`, `not` and a < b < c do "
                f"not work on it. {BRACKETS} For one truth value, use .any() or .all()."
            )
        return super().__bool__()

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return np.asarray(self).__reduce_ex__(protocol)

    def dot(self, other: Any, out: Any = None) -> Any:
        """As `np.dot`. NumPy's own method would not say that it had been called."""
        return np.dot(self, other, out)

    def _holds_tuples(self) -> bool:
        """Whether these are values from `each` that were lists, tuples, dicts or sets."""
        return self.dtype == object and any(isinstance(v, tuple | frozenset) for v in self.flat)

    def _compared(self, other: Any) -> Any:
        """A tuple or list as one value, where NumPy would spread its items over the rows."""
        if not isinstance(other, tuple | list | set | dict):
            return other
        by_row = isinstance(other, list) and len(other) == self.size and np.iterable(other[0])
        return np.fromiter(map(hashable, other if by_row else [other]), object)


def marked(values: Array, marks: Marks) -> Array:
    """The same values, not copied, as a Column with these marks."""
    column = values.view(Column)
    column._marks = marks
    return column


def marks_of(*values: object) -> Marks:
    """All the marks on these. Only a Column has any, or a masked array that is made from one."""
    return frozenset().union(*(getattr(value, "_marks", ()) for value in values))


def hashable(value: object) -> object:
    """A list as a tuple, and NumPy's numbers as Python's, so that alike values count together."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return tuple(map(hashable, value))
    if isinstance(value, dict):
        return tuple(sorted((key, hashable(item)) for key, item in value.items()))
    return frozenset(value) if isinstance(value, set) else value


def as_array(values: list[object]) -> Array:
    """One value for each row, in the plainest kind of array that holds them all exactly."""
    kinds = set(map(type, values))
    if kinds == {type(None)}:
        raise ValueError("Every value is None. Did the function forget to return its answer?")
    if kinds == {bool} or kinds <= {str}:
        return np.array(values)
    if kinds <= {bool, int} and max(map(abs, values)) < 2**31:  # type: ignore[arg-type]
        return np.array(values, np.int64)
    if float in kinds and kinds <= {bool, int, float}:
        return np.array(values, float)
    return np.fromiter(values, object, len(values))


def _watched(function: Callable[..., Any], name: str, args: Any, kwargs: Any) -> Any:
    """Call NumPy on plain arrays. Warn if it counted weighted rows, and mark a result by rows."""
    columns: list[Column] = []
    doubts = _doubts(name, args)
    options = {key: _plain(value, columns) for key, value in kwargs.items()}
    result = function(*_plain(args, columns), **options)
    # A column's rows lie along its longest axis, however it has been stacked.
    by_rows = type(result) is np.ndarray and any(
        name in SELECTING | GATHERING
        or result.size == column.size
        or max(column.shape, default=1) in result.shape
        for column in columns
    )
    within_rows = by_rows and any(column.ndim > 1 for column in columns)
    if name.removeprefix("nan") in COUNTING and not within_rows:
        weighed = any(kwargs.get(key) is not None for key in ("weights", "aweights", "w"))
        _warn_if_weighted(_paired(*columns) | ({HOLDS_WEIGHTS} if weighed else set()))
    elif by_rows:
        marks = marks_of(*columns) if name in GATHERING else _paired(*columns)
        return marked(result, marks | doubts)
    return result


def _plain(value: Any, columns: list[Column]) -> Any:
    """An argument with its Columns made plain. They are added to `columns`."""
    if isinstance(value, Column):
        columns.append(value)
        return np.asarray(value)
    if type(value) in (list, tuple):
        return type(value)(_plain(item, columns) for item in value)
    return value


def _paired(*arrays: object) -> Marks:
    """The marks of arrays that are matched row by row, with a warning if their tables differ."""
    marks = marks_of(*arrays)
    if marks and not any(marks <= marks_of(array).union(FLAGS) for array in arrays):
        _warn(f"These columns come from different tables. {OTHER_ROWS}")
    return marks


def _doubts(name: str, operands: tuple[Any, ...]) -> Marks:
    """Warn of an operator that does not do what it seems to, and give any mark that it earns."""
    arrays = [*map(np.asarray, operands)] if name in {"add", "power", *JOINING} else []
    kinds = {array.dtype.kind for array in arrays}
    if name == "add" and kinds == {"b"}:
        _warn("In NumPy, True + True is True. To count, write a.astype(int) + b; or else a | b.")
    if name == "power" and kinds == {"i"} and (abs(np.float_power(*arrays)) >= 2.0**63).any():
        _warn("This power does not fit in 64 bits. Take column.astype(object) first.")
    # Numbers with one lone number, as in t.turned & 1, are meant bit by bit.
    on_purpose = "b" not in kinds and any(array.ndim == 0 for array in arrays)
    if name in JOINING and kinds != {"b"} and not on_purpose:
        _warn(f"This works on the bits of a number, before any comparison is made. {BRACKETS}")
        return frozenset([UNBRACKETED])
    return frozenset()


def _warn_if_weighted(marks: Marks) -> None:
    """Rows have been counted: warn unless they are equally likely, or their weights went in too."""
    if WEIGHTED in marks and HOLDS_WEIGHTS not in marks:
        _warn(
            "This takes each row once, but the table's rows are not equally likely. Use t.chance, "
            "t.mean or t.law, with given= to select: they apply the weights. If you do mean the "
            "rows themselves, use np.asarray(column)."
        )


def _warn(message: str) -> None:
    """Warn, and point at the reader's own line."""
    stack = traceback.walk_stack(sys._getframe())
    modules = (frame.f_globals.get("__name__", "") for frame, _ in stack)
    inside = list(takewhile(lambda module: module.startswith(LIBRARIES), modules))
    warnings.warn(message, stacklevel=len(inside) + 1)
