"""Where the rows of an `Outcomes` table come from, and what each source can know."""

import math
import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, islice
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from clocklab import atlas
from clocklab._arguments import Seed, whole_number
from clocklab.cards import DealError, Deck, checked_deck
from clocklab.deal import Deal, checked_deal, unchecked_deal
from clocklab.deals.enumeration import all_deals, rank_patterns
from clocklab.outcomes.column import WEIGHTED, Marks
from clocklab.outcomes.measures import FROM_BOTTOM_CARDS, FROM_WHOLE_DEALS, OF_ARROWS, Columns
from clocklab.phrases import count_of
from clocklab.shuffles import Shuffle
from clocklab.simulation.kernel import Integers, batch_size
from clocklab.simulation.progress import with_progress
from clocklab.simulation.results import Setup
from clocklab.simulation.stream import Stream

MOST_DEALS, MOST_CARDS = 10_000_000, 520_000_000
MOST_SETS_OF_TURNS = 1_000_000
ROWS_VETTED = 400
ENDING_COLUMNS = ("won", "turned", "unfinished", "loop_count", "longest_loop", "on_loops")


class Source:
    """`title` says what the rows are. With no `weights`, each is as likely as the next."""

    deck: Deck
    rows: int
    title: str
    names: Sequence[str]
    exact = False
    weights: NDArray[Any] | None = None
    _columns: Columns

    @cached_property
    def marks(self) -> Marks:
        """What its columns carry. Two tables with the same rows have the same marks."""
        return frozenset([self.title] if self.weights is None else [self.title, WEIGHTED])

    def measure(self, name: str, rows: int | None = None) -> Columns:
        """This column, and any that come with it, for all of the rows or for the first few."""
        return {name: self._columns[name][:rows]}

    def deals(self) -> Iterable[Deal]:
        """A deal for each row."""
        raise ValueError(
            "This table has no deal to give your function: an ending does not fix a deal, and the "
            "kings’ turns do not fix a deal either. Work from its columns, or use "
            "Outcomes.simulated or Outcomes.enumerated."
        )

    def vet(self, function: Callable[[Deal], object]) -> None:
        """Refuse a function that plainly tells apart the deals that one row stands for."""

    def _make_exact(self, what: str) -> None:
        """Declare that the rows are all that can happen, and say what they are."""
        self.exact = True
        self.title = f"all {self.rows:,} {what} of the {self.deck.ranks} × {self.deck.suits} deck"


class _Dealt(Source):
    """Rows that are deals, whose ranks go through the kernel."""

    measures = FROM_WHOLE_DEALS
    names: Sequence[str] = tuple(FROM_WHOLE_DEALS)
    _ranks: Integers

    @cached_property
    def marks(self) -> Marks:
        """The first batch is enough to tell one lot of deals from another."""
        return frozenset([(self.deck, self.rows, crc32(next(self._batches()).tobytes()))])

    def _batches(self) -> Iterator[Integers]:
        """The ranks, a batch at a time, with a deal to each column."""
        step = batch_size(self.deck)
        return (self._ranks[:, first : first + step] for first in range(0, self.rows, step))

    def _keep_ranks(self, ranks: Iterable[Sequence[int]]) -> None:
        """Store the ranks of each deal, in as few bytes as will hold them."""
        self._ranks = np.array(list(ranks), np.min_scalar_type(self.deck.ranks)).T.copy()
        self.rows = self._ranks.shape[1]

    def measure(self, name: str, rows: int | None = None) -> Columns:
        batches = islice(self._batches(), 1 if rows else None)
        measured = (self.measures[name](cards[:, :rows], self.deck) for cards in batches)
        parts = with_progress(measured, self.rows, lambda part: len(part[name]))
        return {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}


class Simulated(_Dealt):
    """The deals that `simulate` would play from the same seed."""

    def __init__(self, deals: int, deck: Deck, shuffle: Shuffle | None, rng: Seed) -> None:
        most = min(MOST_DEALS, MOST_CARDS // checked_deck(deck).size)
        self.deck, self.rows = deck, whole_number(deals, "The number of deals in a table", 1, most)
        self._stream = Stream.of(self.rows, deck, shuffle, rng)
        shuffled = Setup.of(deck, None, self._stream.shuffle).shuffle
        self.title = count_of(self.rows, "simulated deal")
        self.title += f", shuffled by {shuffled}" if shuffled else ""
        # A fair shuffle is quick to repeat from its seed. Another may be slow, or not repeat.
        batches = (self._stream.batch(first)[0] for first in self._stream.firsts if shuffled)
        self._kept = with_progress(batches, self.rows, lambda cards: cards.shape[1])

    def _batches(self) -> Iterator[Integers]:
        return iter(self._kept or (self._stream.batch(first)[0] for first in self._stream.firsts))

    def deals(self) -> Iterator[Deal]:
        rng = np.random.default_rng(self._stream.seed)
        for cards in self._batches():
            yield from _with_random_suits(cards.T, self.deck, rng)


class Observed(_Dealt):
    """Deals that were given. If any is only its bottom cards, no more is used of the others."""

    def __init__(self, deals: list[Deal]) -> None:
        decks = list(dict.fromkeys(checked_deal(deal).deck for deal in deals))
        if len(decks) != 1:
            found = f"these come from {decks[0]} and {decks[1]}" if decks else "there are none"
            raise ValueError(f"A table needs deals from one deck, but {found}.")
        self.deck, self._deals = decks[0], deals
        self.title = count_of(len(deals), "observed deal")
        if partial := sum(not deal.complete for deal in deals):
            self.measures, self.names = FROM_BOTTOM_CARDS, tuple(FROM_BOTTOM_CARDS)
            self.title += f", {partial:,} of them as bottom cards alone"
        known = len(self.deck.hours) if partial else self.deck.size
        self._keep_ranks(deal.ranks[:known] for deal in deals)

    def deals(self) -> list[Deal]:
        return self._deals


class Enumerated(_Dealt):
    """Every pattern of ranks. Each stands for the same number of deals."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self._keep_ranks(rank_patterns(deck))
        self._make_exact("patterns of ranks")

    def deals(self) -> Iterator[Deal]:
        return all_deals(self.deck)

    def vet(self, function: Callable[[Deal], object]) -> None:
        rng = np.random.default_rng(0)
        ranks = self._ranks.T[rng.integers(self.rows, size=ROWS_VETTED)].repeat(2, axis=0)
        deals = _with_random_suits(ranks, self.deck, rng)
        _refuse_if_told_apart(function, zip(deals, deals, strict=True), "suits")


class ByShape(Source):
    """A row for each shape of arrow graph, weighted by its number of deals."""

    names = ("won", *OF_ARROWS)

    def __init__(self, deck: Deck) -> None:
        self.deck, self._census = deck, atlas.census(deck)
        self.rows, self.weights = len(self._census), self._census.weights(deck.suits)
        self._make_exact("shapes")

    @cached_property
    def _columns(self) -> Columns:  # type: ignore[override]
        return self._census.columns | {"won": self._census.columns["loop_count"] == 0}

    def deals(self) -> Iterator[Deal]:
        return (atlas.numbered_deal(self._census.shape(row, self.deck)) for row in range(self.rows))

    def vet(self, function: Callable[[Deal], object]) -> None:
        rng = np.random.default_rng(0)
        hours = len(self.deck.hours)
        rows = rng.integers(self.rows, size=ROWS_VETTED)
        shapes = (self._census.shape(row, self.deck) for row in rows)
        pairs = ([Deal(s.deal(rng).cards[:hours], self.deck) for _ in range(2)] for s in shapes)
        try:
            _refuse_if_told_apart(function, pairs, "the hours’ names or on suits")
        except DealError:
            raise ValueError(
                "A shape fixes only the arrows, so its deals are bottom cards that cannot be "
                "played. Use Outcomes.simulated or Outcomes.enumerated."
            ) from None


class ByKings(Source):
    """A row for each set of turns that the kings can come on. All are equally likely."""

    names = ("won", "turned", "king_turns")

    def __init__(self, deck: Deck) -> None:
        self.deck, self.rows = deck, math.comb(checked_deck(deck).size, deck.suits)
        if self.rows > MOST_SETS_OF_TURNS:
            raise ValueError(
                f"The kings of {deck} can come on more than {MOST_SETS_OF_TURNS:,} sets of turns, "
                "which is the limit. Take a smaller deck, or use Outcomes.simulated."
            )
        self._make_exact("sets of turns for the kings")

    @cached_property
    def _columns(self) -> Columns:  # type: ignore[override]
        sets = combinations(range(1, self.deck.size + 1), self.deck.suits)
        turns = np.fromiter(chain.from_iterable(sets), np.uint16).reshape(-1, self.deck.suits)
        return {"won": turns[:, -1] == self.deck.size, "turned": turns[:, -1], "king_turns": turns}


def sources_that_know(name: str) -> str:
    """The sources that have this column, for a message."""
    tables = {"by_ending": ENDING_COLUMNS, "by_kings": ByKings.names, "by_shape": ByShape.names}
    exact = " or ".join(f"Outcomes.{table}" for table, names in tables.items() if name in names)
    exactly = exact or "Outcomes.enumerated on a small deck"
    return f"Outcomes.simulated for an estimate, or {exactly} for the exact answer"


def _with_random_suits(ranks: Integers, deck: Deck, rng: np.random.Generator) -> Iterator[Deal]:
    """A deal for each row. The simulator shuffles only ranks, as suits never affect play."""
    cards = np.empty(ranks.shape, object)
    by_rank = np.argsort(ranks + rng.random(ranks.shape), axis=1)
    np.put_along_axis(cards, by_rank, np.array([sorted(deck.cards)], object), axis=1)
    return (unchecked_deal(tuple(row), deck) for row in cards)


def _refuse_if_told_apart(
    function: Callable[[Deal], object], pairs: Iterable[Sequence[Deal]], what: str
) -> None:
    """Each pair is two deals of one row, which differ in `what`. The function must not."""
    for pair in pairs:
        one, two = map(function, pair)
        rounded = isinstance(one, float) and isinstance(two, float) and math.isclose(one, two)
        if one != two and not rounded:
            raise ValueError(
                f"A row of this table stands for many deals, so the function must not depend on "
                f"{what}, or on chance. It gave {reprlib.repr(one)} for {pair[0]!r} but "
                f"{reprlib.repr(two)} for {pair[1]!r}. Use Outcomes.simulated."
            )
