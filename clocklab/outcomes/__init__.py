"""A table of outcomes, and the three questions to ask of it: a chance, a mean and a law.

Where the rows come from decides whether an answer is estimated or exact. The question is the same.
"""

from __future__ import annotations

import html
import math
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from clocklab._arguments import Seed, instance, listed
from clocklab.cards import STANDARD, Deck
from clocklab.deal import Deal
from clocklab.distribution import Distribution, Exact
from clocklab.outcomes.column import (
    BRACKETS,
    FLAGS,
    HOLDS_WEIGHTS,
    OTHER_ROWS,
    UNBRACKETED,
    Array,
    as_array,
    hashable,
    marked,
    marks_of,
)
from clocklab.outcomes.endings import ByEnding
from clocklab.outcomes.sources import (
    ByKings,
    ByShape,
    Enumerated,
    Observed,
    Simulated,
    Source,
    knowing,
)
from clocklab.phrases import count_of, html_table, listing
from clocklab.shuffles import Shuffle
from clocklab.simulation.estimates import Estimate, EstimatedLaw
from clocklab.simulation.progress import with_progress

ROWS_SHOWN = 5


class UnknownColumn(ValueError, AttributeError):
    """The table's source cannot know this column."""


def _column(name: str, meaning: str) -> property:
    return property(lambda table: table._column(name), doc=meaning)


class Outcomes:
    """A row for each outcome, and a NumPy column for each thing that one might ask about it.

    Make one with `simulated`, `observed`, `enumerated`, `by_shape`, `by_kings` or `by_ending`. A
    column is found when it is first asked for.

    >>> t = Outcomes.enumerated(Deck(ranks=4, suits=2))
    >>> t.chance(t.won, given=t.bottom_kings == 2), t.mean(t.unfinished), t.law(t.loop_count)[3]
    (Fraction(2, 3), Fraction(3, 2), Fraction(1, 42))
    """

    won = _column("won", "Whether the deal is won.")
    turned = _column("turned", "The number of cards turned.")
    unfinished = _column("unfinished", "The number of piles with a card face down at the end.")
    king_turns = _column("king_turns", "The turn, from 1, of each king: [:, 0] is the first's.")
    bottom = _column("bottom", "The rank under each hour: [:, 0] is for 1 o'clock.")
    bottom_kings = _column("bottom_kings", "The number of hours whose bottom card is a king.")
    loop_count = _column("loop_count", "The number of loops.")
    longest_loop = _column("longest_loop", "The number of hours on the longest loop; 0 in a win.")
    on_loops = _column("on_loops", "The number of hours that lie on a loop.")
    lead_home = _column("lead_home", "The number of hours whose arrows reach the centre.")

    def __init__(self, source: Source) -> None:
        cure = "Make a table with Outcomes.simulated(1000), or another of its six sources."
        self._source = instance(source, Source, "The argument", cure)
        self._found: dict[str, Array] = {}

    @classmethod
    def simulated(
        cls, deals: int, *, deck: Deck = STANDARD, rng: Seed = None, shuffle: Shuffle | None = None
    ) -> Outcomes:
        """Up to ten million deals, really shuffled and played: those that `simulate` would play."""
        return cls(Simulated(deals, deck, shuffle, rng))

    @classmethod
    def observed(cls, deals: Iterable[Deal]) -> Outcomes:
        """Real deals, such as a class's. Bottom cards alone give the columns about arrows."""
        return cls(Observed(listed(deals, "The deals")))

    @classmethod
    def enumerated(cls, deck: Deck) -> Outcomes:
        """Exact: every pattern of ranks of a small deck, as `all_deals` lists them."""
        return cls(Enumerated(deck))

    @classmethod
    def by_shape(cls, deck: Deck = STANDARD) -> Outcomes:
        """Exact: a weighted row for each shape of arrow graph, for questions that name no hour."""
        return cls(ByShape(deck))

    @classmethod
    def by_kings(cls, deck: Deck = STANDARD) -> Outcomes:
        """Exact: a row for each set of turns that the kings can come on."""
        return cls(ByKings(deck))

    @classmethod
    def by_ending(cls, deck: Deck = STANDARD) -> Outcomes:
        """Exact: the length of the game together with the number and sizes of its loops.

        >>> t = Outcomes.by_ending()
        >>> t.mean(t.turned, given=t.on_loops == 1)
        Fraction(1632, 35)
        """
        return cls(ByEnding(deck))

    @property
    def deck(self) -> Deck:
        """The deck that the rows come from."""
        return self._source.deck

    def __len__(self) -> int:
        return self._source.rows

    def chance(self, event: ArrayLike, *, given: ArrayLike | None = None) -> Fraction | Estimate:
        """The chance of `event`, a column of True and False, among the rows where `given` holds."""
        chance = self.law(self._event(event, "The event"), given=given)[True]
        return chance if isinstance(chance, Estimate) else Exact(chance)

    def mean(self, column: ArrayLike, *, given: ArrayLike | None = None) -> Fraction | float:
        """The mean of a column. From an exact table it is a Fraction, unless these are floats."""
        values = self._checked(column, "The column")
        if values.dtype == bool:
            return self.chance(values, given=given)
        if values.dtype.kind == "f" and not self._source.exact:  # They may all differ.
            values = self._kept(values, given)[0]
            spread = float(values.std(ddof=1)) if len(values) > 1 else math.inf
            return Estimate(float(values.mean()), len(values), spread)
        mean = self.law(values, given=given).mean()
        return Exact(mean) if isinstance(mean, Fraction) else mean

    def law(self, column: ArrayLike, *, given: ArrayLike | None = None) -> Distribution:
        """Each value of a column, and its chance. A tuple of columns gives their joint law."""
        if isinstance(column, tuple) and column and all(np.ndim(each) for each in column):
            parts = (self._checked(each, "Each column").tolist() for each in column)
            column = np.fromiter(zip(*parts, strict=True), object)
        values, weights = self._kept(self._checked(column, "The column"), given)
        tally: Counter[Any] = Counter()
        if weights is None and values.dtype != object:
            values, weights = np.unique(values, return_counts=True)
        weighed = [1] * len(values) if weights is None else weights.tolist()
        for value, weight in zip(values.tolist(), weighed, strict=True):
            tally[value] += weight
        return Distribution(tally) if self._source.exact else EstimatedLaw(tally)

    def each(self, function: Callable[[Deal], object]) -> Array:
        """A column of your own: what `function` gives for each row's Deal.

        A row of an exact table stands for many deals, and the function must give the same for all
        of them. So it must not depend on suits, nor in `by_shape` on the hours' names. A few
        hundred rows are tried twice, which catches a function that plainly does.
        """
        if not callable(function):
            raise ValueError("each takes a function of a deal, like lambda deal: len(loops(deal)).")
        self._source.vet(lambda deal: hashable(function(deal)))
        answers = (hashable(function(deal)) for deal in self._source.deals())
        return marked(as_array(with_progress(answers, len(self))), self._source.marks)

    def columns(self) -> dict[str, Array]:
        """Every column by name, ready for `pandas.DataFrame`. Weighted rows have a `weight`."""
        found = {}
        for name in self._source.names:
            column = self._column(name)
            if column.ndim == 1:
                found[name] = column
            else:
                found |= {f"{name}_{n}": part for n, part in enumerate(column.T, 1)}
        if (weights := self._source.weights) is not None:
            chances = (weights / weights.sum()).astype(float)
            found["weight"] = marked(chances, self._source.marks | {HOLDS_WEIGHTS})
        return found

    def _column(self, name: str) -> Array:
        if name not in self._source.names:
            raise UnknownColumn(
                f"This table holds {self._source.title}, so it cannot know {name}. "
                f"Use {knowing(name)}."
            )
        if name not in self._found:
            self._found |= self._source.measure(name) | self._found
        # Columns are found in bytes, which would wrap round in a reader's arithmetic.
        if self._found[name].dtype not in (bool, np.int64):
            self._found[name] = self._found[name].astype(np.int64)
        self._found[name].flags.writeable = False
        return marked(self._found[name], self._source.marks)

    def _checked(self, column: ArrayLike, what: str) -> Array:
        if callable(column):
            raise ValueError(f"{what} is a function. Make it a column with each(function).")
        if np.ma.is_masked(column):
            raise ValueError(f"{what} is a masked array. Leave rows out with given=, not a mask.")
        if not marks_of(column).difference(FLAGS) <= self._source.marks:
            raise ValueError(f"{what} comes from another table. {OTHER_ROWS}")
        if isinstance(column, list):
            column = as_array([*map(hashable, column)])
        values = np.asarray(column)
        if values.dtype == bool and UNBRACKETED in marks_of(column):
            raise ValueError(f"{what} applies &, | or ~ to a number, not a condition. {BRACKETS}")
        if values.shape == (len(self),):
            return values
        cure = "Build it from the table's columns, as in t.turned > 40."
        if values.ndim == 2 and len(values) == len(self):
            cure = "Choose one of its columns, as in bottom[:, 0], or use .any(axis=1)."
        elif values.ndim == 1:
            cure = "Take it from this table, and pass a condition as given=, not in brackets."
        found = f"has shape {values.shape}" if values.ndim else f"is {values.item()!r:.40}"
        raise ValueError(
            f"{what} needs one value for each of {len(self):,} rows, but {found}. {cure}"
        )

    def _event(self, event: ArrayLike, what: str) -> Array:
        values = self._checked(event, what)
        if values.dtype != bool:
            raise ValueError(
                f"{what} must be True or False in each row. Compare the column with something, as "
                f"in t.loop_count > 0. {BRACKETS}"
            )
        return values

    def _kept(self, values: Array, given: ArrayLike | None) -> tuple[Array, Array | None]:
        """The values and weights of the rows where `given` holds."""
        weights = self._source.weights
        if given is not None:
            kept = self._event(given, "The condition")
            if not kept.any():
                why = "It is impossible." if self._source.exact else "It may need more deals."
                raise ValueError(f"The condition holds in none of the {len(self):,} rows. {why}")
            values, weights = values[kept], None if weights is None else weights[kept]
        if values.dtype.kind == "f" and not np.isfinite(values).all():
            raise ValueError("The column holds nan or inf. Leave those rows out with given=.")
        return values, weights

    def __repr__(self) -> str:
        return f"<Outcomes: {self._source.title}; columns {listing(self._source.names)}>"

    def _repr_html_(self) -> str:
        source = self._source
        head = {"row": [*range(min(ROWS_SHOWN, len(self)))]}
        head |= {name: source.measure(name, ROWS_SHOWN)[name].tolist() for name in source.names}
        cells = {k: [str(v).strip("[]").replace(", ", "\xa0") for v in head[k]] for k in head}
        if (weights := source.weights) is not None:
            cells["weight"] = [f"{w / weights.sum():.2g}" for w in weights[:ROWS_SHOWN]]
        answers, more = "exact" if source.exact else "estimates", len(self) - ROWS_SHOWN
        return (
            f"<p><b>A table of {html.escape(source.title)}.</b> Its answers are {answers}.</p>"
            + html_table(list(cells), list(zip(*cells.values(), strict=True)))
            + (f"<p>… and {count_of(more, 'more row')}.</p>" if more > 0 else "")
        )
