"""Shapes: arrow graphs with the hours' names rubbed out, and every one that a deck can make.

A shape is a tree into the centre and a collection of loops, each a necklace of trees. A tree is
written as brackets round its branches in sorted order, so that alike trees are equal strings:
"()" is a lone pile, and "(()())" is a pile with two others pointing at it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain
from math import factorial, perm, prod
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from clocklab._arguments import Seed, generator
from clocklab.arrows import arrow_graph, arrows_of, loops_among
from clocklab.cards import STANDARD, Deck, checked_deck, with_suits
from clocklab.deal import Deal, unchecked_deal
from clocklab.deals.to_order import deal_with_arrows
from clocklab.phrases import count_of, listing

if TYPE_CHECKING:
    import networkx as nx

Tree: TypeAlias = str
Necklace: TypeAlias = tuple[Tree, ...]
Part = TypeVar("Part", Tree, Necklace)

# For 1, 2 and more suits. Each limit keeps the list under about half a million shapes.
MOST_RANKS = (40, 16, 14)


@dataclass(frozen=True, repr=False, slots=True)
class Shape:
    """What is left of an arrow graph when the hours' names are rubbed out. Get one from `shape`.

    Two shapes are equal when they have the same `deck`, and differ only in the hours' names.

    >>> from clocklab import example
    >>> ring = shape(example("one-twelve-loop"))
    >>> ring
    <Shape: 1 loop of length 12, 1 deal in 147,614>
    >>> shape(ring.deal(rng=1)) == ring
    True
    """

    deck: Deck
    _home: Tree
    _loops: tuple[Necklace, ...]

    @property
    def loop_lengths(self) -> tuple[int, ...]:
        """The number of hours on each loop, shortest first."""
        return tuple(sorted(map(len, self._loops)))

    @property
    def symmetries(self) -> int:
        """The number of ways to exchange the hours' names that leave every arrow as it is."""
        return _tree_facts(self._home)[0] * _facts_of_loops(self._loops)[0]

    @property
    def chance(self) -> Fraction:
        """The chance that a fair shuffle makes this shape."""
        hours = len(self.deck.hours)
        arrows_in = _tree_facts(self._home)[1] + _facts_of_loops(self._loops)[1]
        namings = factorial(hours) // self.symmetries
        return Fraction(namings * _ways(arrows_in, self.deck.suits), perm(self.deck.size, hours))

    @property
    def graph(self) -> nx.DiGraph[int]:
        """The shape as a networkx graph. The centre keeps its number; the others mean nothing."""
        return arrow_graph(numbered_deal(self))

    def deal(self, rng: Seed = None) -> Deal:
        """A deal of this shape, each such deal as likely as the next."""
        random = generator(rng)
        # Every way of naming the hours belongs to the same number of deals.
        name = [0, *random.permutation(self.deck.hours).tolist(), self.deck.centre]
        arrows = {name[hour]: name[to] for hour, to in arrows_of(numbered_deal(self)).items()}
        return deal_with_arrows(arrows, self.deck, random)

    def __repr__(self) -> str:
        lengths = self.loop_lengths
        found = "a tree"
        if lengths:
            found = f"{count_of(len(lengths), 'loop')} of length {listing(lengths)}"
        return f"<Shape: {found}, 1 deal in {round(1 / self.chance):,}>"

    def _repr_svg_(self) -> str | None:
        from clocklab.drawing import dial, shape_tiles

        return shape_tiles.shape_picture(self) if dial.drawable(self.deck) else None


def shape(deal: Deal) -> Shape:
    """The shape of a deal's arrows. Two are equal when they differ only in the hours' names.

    >>> from clocklab import example
    >>> ring = shape(example("one-twelve-loop"))
    >>> ring.loop_lengths, ring.symmetries
    ((12,), 12)
    """
    arrows = arrows_of(deal)
    waiting = Counter(arrows.values())
    branches: dict[int, list[Tree]] = {pile: [] for pile in (*arrows, deal.deck.centre)}
    # Work inwards from the tips. An hour on a loop never stops waiting.
    ready = [hour for hour in arrows if not waiting[hour]]
    for hour in ready:
        target = arrows[hour]
        branches[target].append(_tree_of(branches[hour]))
        waiting[target] -= 1
        if target in arrows and not waiting[target]:
            ready.append(target)
    rings = (tuple(_tree_of(branches[hour]) for hour in loop) for loop in loops_among(arrows))
    necklaces = (
        min(_rotations(ring), key=lambda rotation: [(len(t), t) for t in rotation])
        for ring in rings
    )
    return Shape(deal.deck, _tree_of(branches[deal.deck.centre]), tuple(sorted(necklaces)))


def shapes(deck: Deck = STANDARD) -> list[Shape]:
    """Every shape that the deck can make, likeliest first.

    >>> [str(each.chance) for each in shapes(Deck(ranks=3, suits=2))]
    ['4/15', '4/15', '2/15', '2/15', '2/15', '1/15']
    """
    found = census(deck)
    rows = np.argsort(-found.weights(deck.suits), kind="stable")
    return [found.shape(row, deck) for row in rows.tolist()]


def numbered_deal(of: Shape) -> Deal:
    """Bottom cards of this shape, with the hours numbered in the order that they are written."""
    arrows: dict[int, int] = {}

    def add(tree: str, root: int) -> None:
        path = [root]
        for bracket in tree[1:-1]:
            if bracket == "(":
                arrows[len(arrows) + 1] = path[-1]
                path.append(len(arrows))
            else:
                path.pop()

    add(of._home, of.deck.centre)
    for necklace in of._loops:
        hours = range(len(arrows) + 1, len(arrows) + 1 + len(necklace))
        arrows.update(zip(hours, [*hours[1:], hours[0]], strict=True))
        for hour, tree in zip(hours, necklace, strict=True):
            add(tree, hour)
    return unchecked_deal(with_suits(arrows.values(), of.deck), of.deck)


class Census:
    """Every shape with at most `most` arrows into a pile, as rows: a home tree and its loops."""

    def __init__(self, ranks: int, most: int) -> None:
        self.hours = hours = ranks - 1
        trees: list[Tree] = []
        branches: list[list[tuple[Tree, ...]]] = [[()], *([] for _ in range(hours))]
        for size in range(ranks):
            for tree in sorted(map(_tree_of, branches[size])):
                trees.append(tree)
                _add_to_bags(branches, tree, size + 1, most)
        # A pile on a loop has one arrow in already.
        beads = [tree for tree in trees if _tree_facts(tree)[1][-1] < most]
        loops: list[list[tuple[Necklace, ...]]] = [[()], *([] for _ in range(hours))]
        for necklace in _necklaces(beads, hours):
            _add_to_bags(loops, necklace, len("".join(necklace)) // 2, hours)

        self._homes, self._loops = trees, [tuple(sorted(bag)) for bag in chain(*loops)]
        starts = np.cumsum([0, *map(len, loops)])
        left_over = [ranks - len(tree) // 2 for tree in trees]
        self._home_of = np.repeat(np.arange(len(trees)), [len(loops[n]) for n in left_over])
        self._loops_of = np.concatenate([np.arange(starts[n], starts[n + 1]) for n in left_over])
        self._facts = [*map(_tree_facts, trees)], [*map(_facts_of_loops, self._loops)]

    def __len__(self) -> int:
        return len(self._home_of)

    def shape(self, row: int, deck: Deck) -> Shape:
        """The shape in a row."""
        return Shape(deck, self._homes[self._home_of[row]], self._loops[self._loops_of[row]])

    def weights(self, suits: int | None) -> NDArray[Any]:
        """Whole numbers in proportion to the rows' chances. None stands for endless suits."""
        if suits is None:
            return self._namings
        return np.asarray(self._namings * self._product(lambda facts: _ways(facts[1], suits)))

    @cached_property
    def loop_lengths(self) -> tuple[list[tuple[int, ...]], NDArray[np.int64]]:
        """The different lists of loop lengths, and the place among them of each row's list."""
        places: dict[tuple[int, ...], int] = {}
        found = [places.setdefault(tuple(sorted(map(len, b))), len(places)) for b in self._loops]
        return list(places), np.array(found, np.int64)[self._loops_of]

    @cached_property
    def columns(self) -> dict[str, NDArray[np.int64]]:
        """What can be asked of a shape, named as in `Outcomes`."""
        lists, place = self.loop_lengths
        of_lists = np.array([(len(x), max(x, default=0), sum(x)) for x in lists], np.int64)
        of_homes = np.array(
            [(len(t) // 2 - 1, _tree_facts(t)[1][-1]) for t in self._homes], np.int64
        )
        names = ("loop_count", "longest_loop", "on_loops", "lead_home", "bottom_kings")
        return dict(zip(names, [*of_lists.T[:, place], *of_homes.T[:, self._home_of]], strict=True))

    @cached_property
    def _namings(self) -> NDArray[Any]:
        """For each row, the number of different arrow graphs that naming its hours can give."""
        return np.asarray(factorial(self.hours) // self._product(lambda facts: facts[0]))

    def _product(self, factor: Callable[[Facts], int]) -> NDArray[Any]:
        """For each row, a factor for its home tree times one for its loops, as Python integers."""
        homes, loops = (np.array([*map(factor, facts)], object) for facts in self._facts)
        return np.asarray(homes[self._home_of] * loops[self._loops_of])


def census(deck: Deck) -> Census:
    """The census of a deck's shapes. The last two are kept."""
    limit = MOST_RANKS[min(checked_deck(deck).suits, 3) - 1]
    if deck.ranks > limit:
        raise ValueError(
            f"{deck} has too many shapes to list: with {count_of(deck.suits, 'suit')} the limit is "
            f"{limit} ranks. Take a smaller deck, or use Outcomes.simulated."
        )
    return _census(deck.ranks, min(deck.suits, deck.ranks))


_census = lru_cache(maxsize=2)(Census)


def _tree_of(branches: Sequence[Tree]) -> Tree:
    """The tree whose root has these branches."""
    return f"({''.join(sorted(branches))})"


def _rotations(necklace: Necklace) -> Iterator[Necklace]:
    """The same ring, read from each of its trees in turn."""
    return (necklace[start:] + necklace[:start] for start in range(len(necklace)))


def _add_to_bags(bags: list[list[tuple[Part, ...]]], part: Part, size: int, most: int) -> None:
    """`bags[n]` lists the collections of up to `most` parts with n piles in all. Allow one more."""
    for piles in range(size, len(bags)):
        bags[piles].extend(bag + (part,) for bag in bags[piles - size] if len(bag) < most)  # noqa: RUF005


def _necklaces(
    beads: list[Tree], room: int, start: tuple[int, ...] = (), period: int = 1
) -> Iterator[Necklace]:
    """Each ring of `beads`, which come smallest first, in the rotation that comes first.

    A row can begin such a rotation only if no bead comes before the one a period back, and it is
    one when it holds a whole number of periods.
    """
    least = start[-period] if start else 0
    for index in range(least, len(beads)):
        if (left := room - len(beads[index]) // 2) < 0:
            return
        longer = (*start, index)
        repeat = period if index == least else len(longer)
        if len(longer) % repeat == 0:
            yield tuple(beads[bead] for bead in longer)
        yield from _necklaces(beads, left, longer, repeat)


# A part's facts are its number of symmetries, and the number of arrows into each of its piles.
Facts: TypeAlias = tuple[int, tuple[int, ...]]


@lru_cache(maxsize=2**16)
def _tree_facts(tree: Tree) -> Facts:
    """The root's arrows come last."""
    symmetries, arrows_in = 1, []
    open_piles: list[tuple[int, list[Tree]]] = [(0, [])]
    for place, bracket in enumerate(tree):
        if bracket == "(":
            open_piles.append((place, []))
        else:
            start, branches = open_piles.pop()
            symmetries *= _exchanges(branches)
            arrows_in.append(len(branches))
            open_piles[-1][1].append(tree[start : place + 1])
    return symmetries, tuple(arrows_in)


@lru_cache(maxsize=2**17)
def _loop_facts(necklace: Necklace) -> Facts:
    """The arrows into a pile on the loop include the loop's own."""
    symmetries = [*_rotations(necklace)].count(necklace)
    arrows_in = []
    for own, (*others, root) in map(_tree_facts, necklace):
        symmetries *= own
        arrows_in += [*others, root + 1]
    return symmetries, tuple(arrows_in)


def _facts_of_loops(loops: tuple[Necklace, ...]) -> Facts:
    """Alike loops can change places, which adds to their own symmetries."""
    facts = [*map(_loop_facts, loops)]
    arrows_in = sorted([count for _, counts in facts for count in counts])
    return _exchanges(loops) * prod([own for own, _ in facts]), tuple(arrows_in)


def _exchanges(parts: Sequence[object]) -> int:
    """The number of ways to exchange alike parts among themselves."""
    return prod([factorial(parts.count(part)) for part in set(parts)])


@lru_cache(maxsize=2**14)
def _ways(arrows_in: tuple[int, ...], suits: int) -> int:
    """The number of ways to choose suits for the cards that draw these arrows."""
    return prod([perm(suits, count) for count in arrows_in])
