"""The arrows drawn by the bottom cards, and the loops they make."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from clocklab._arguments import must_be
from clocklab.cards import Card
from clocklab.deal import Deal, checked_deal

if TYPE_CHECKING:
    import networkx as nx

Loop: TypeAlias = tuple[int, ...]
Role: TypeAlias = Literal["tree", "loop", "feeder"]

ONE_ARROW = "Each node may point at one other at most."


def arrows_of(deal: Deal) -> dict[int, int]:
    """Where each hour points: to the pile of its bottom card's rank."""
    return {hour: card.rank for hour, card in checked_deal(deal).bottom_cards.items()}


def arrow_graph(deal: Deal) -> nx.DiGraph[int]:
    """The piles as nodes, with an edge from each hour to the pile of its bottom card's rank.

    The deal is won exactly when this graph has no cycle (Knuth, The Art of Computer Programming,
    volume 1, section 2.3.4.2, exercises 16 and 17). Each edge carries its `card`.

    >>> from clocklab import Deck
    >>> list(arrow_graph(Deal.from_ranks([2, 3], Deck(ranks=3, suits=2))).edges)
    [(1, 2), (2, 3)]
    """
    import networkx as nx

    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(range(1, checked_deal(deal).deck.ranks + 1))
    for hour, card in deal.bottom_cards.items():
        graph.add_edge(hour, card.rank, card=card)
    return graph


def loops(deal: Deal | Mapping[Any, Any] | nx.DiGraph[Any]) -> list[tuple[Any, ...]]:
    """The deal's loops: each in arrow order from its lowest hour, and listed by that hour.

    In place of a deal, give any graph with at most one arrow out of each node, as a mapping or a
    networkx DiGraph. Labels are any hashable values, and an arrow may lead to a node that has none.
    If the labels cannot be sorted, the loops come in the order that they are met.

    >>> loops(Deal.from_ranks([13, 9, 1, 1, 2, 3, 7, 7, 5, 4, 4, 13]))
    [(2, 9, 5), (7,)]
    >>> loops({"c": "b", "b": "a", "a": "b", "d": "e"})
    [('a', 'b')]
    """
    return loops_among(arrows_in(deal))


def arrows_in(graph: Any) -> Mapping[Any, Any]:
    """Where each node points, in a deal, a mapping or a DiGraph."""
    if hasattr(graph, "is_directed"):  # Asking networkx would mean loading it.
        if not graph.is_directed():
            raise ValueError("This graph's edges have no direction. Use a networkx DiGraph.")
        for node, arrows_out in graph.out_degree:
            if arrows_out > 1:
                raise ValueError(f"The node {node!r} has {arrows_out} arrows out. {ONE_ARROW}")
        return dict(iter(graph.edges()))  # The view itself would pass for a mapping of edges.
    if not isinstance(graph, Mapping):
        if not isinstance(graph, Deal | str):
            raise must_be(
                "The graph", "a Deal, a mapping such as {1: 2, 2: 1}, or a DiGraph", graph
            )
        return arrows_of(graph)  # type: ignore[arg-type]
    for node, target in graph.items():
        try:
            hash(target)
        except TypeError:
            raise ValueError(f"The node {node!r} points at {target!r:.60}. {ONE_ARROW}") from None
        if isinstance(target, Card) and isinstance(node, int):
            raise ValueError("These are hours and cards. Give the deal, or each card's rank.")
    return graph


def loops_among(arrows: Mapping[Any, Any]) -> list[tuple[Any, ...]]:
    """The loops of any map from nodes to nodes, ordered as in `loops`."""
    found, unvisited = [], dict(arrows)
    for node in arrows:
        trail = []
        while node in unvisited:
            trail.append(node)
            node = unvisited.pop(node)
        if node in trail:
            found.append(tuple(trail[trail.index(node) :]))
    with suppress(TypeError):  # The labels cannot be sorted.
        lowest = [loop.index(min(loop)) for loop in found]
        return sorted(loop[at:] + loop[:at] for loop, at in zip(found, lowest, strict=True))
    return found


def path_from(pile: int, arrows: Mapping[int, int]) -> list[int]:
    """The piles met by following arrows from `pile`, up to the centre or once round a loop."""
    path = [pile]
    while path[-1] in arrows and arrows[path[-1]] not in path:
        path.append(arrows[path[-1]])
    return path


def roles(deal: Deal) -> dict[int, Role]:
    """For each pile: whether it reaches the centre ("tree"), is on a loop, or feeds one."""
    return roles_among(arrows_of(deal), deal.deck.centre)


def roles_among(arrows: Mapping[int, int], centre: int) -> dict[int, Role]:
    """As `roles`, for some or all of the arrows. A path that stops short counts as a feeder."""
    looped = {hour for loop in loops_among(arrows) for hour in loop}

    def role(pile: int) -> Role:
        if pile in looped:
            return "loop"
        return "tree" if path_from(pile, arrows)[-1] == centre else "feeder"

    return {pile: role(pile) for pile in range(1, centre + 1)}
