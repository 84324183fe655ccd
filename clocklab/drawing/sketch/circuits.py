"""Small graphs for the proofs that count loops and circuits."""

from cmath import phase, pi, rect
from collections import Counter
from itertools import combinations, permutations

from clocklab._arguments import whole_number
from clocklab.arrows import Role, loops_among
from clocklab.deal import Deal
from clocklab.drawing import svg
from clocklab.drawing.arrow_curves import STYLES, Curve, Style, arrow
from clocklab.drawing.panes import Picture, pane
from clocklab.drawing.untangling import node
from clocklab.game import play

MOST_CARDS = 20


def loop_sets() -> Picture:
    """Every set of loops that three hours can hold, in rows by how many hours it covers.

    Each of the sixteen sets counts y for each of its loops, and the rows are added up.

    >>> "2y + 3y² + y³" in loop_sets()
    True
    """
    places = {hour: rect(39, 2 * pi * hour / 3 - 7 * pi / 6) + 6j for hour in (1, 2, 3)}
    parts, totals = [], []
    for covered in range(4):
        middle, powers = (228 * covered - 346) * 1j, Counter[int]()
        chosen = combinations(places, covered)
        sets = [dict(zip(some, to, strict=True)) for some in chosen for to in permutations(some)]
        for index, targets in enumerate(sorted(sets, key=lambda t: (list(t), len(loops_among(t))))):
            tile = [svg.box(4j, 170 + 214j, 14, svg.DUSK, opacity=0.6)]
            for hour, to in targets.items():
                tile.append(arrow(_edge(places[hour], places[to], 19, 9), STYLES["loop"], 0.3))
            for hour, at in places.items():
                role: Role = "loop" if hour in targets else "feeder"
                tile.append(svg.group(node(hour, role), at, 0.38))
            count = len(loops_among(targets))
            powers[count] += 1
            tile.append(svg.text(_term(1, count), 90j, 28, svg.BRASS))
            parts.append(svg.group(tile, middle + 178 * index - 530))
        totals.append(" + ".join(_term(powers[power], power) for power in sorted(powers)))
        parts.append(svg.text(f"k = {covered}", middle - 712 + 16j, 30, svg.IVORY, "start"))
        parts.append(svg.text(totals[-1], middle + 712 + 16j, 31, svg.BRASS, "end"))
    said = f"The sets of loops on three hours. From k = 0 to 3 they add to {'; '.join(totals)}."
    return pane(parts, 1480 + 960j, said, 820)


def _term(factor: int, power: int) -> str:
    """'1', 'y' or '3y²'."""
    letters = ("", "y", "y²", "y³")[power]
    return letters if factor == 1 and letters else f"{factor}{letters}"


def circuit(deal: Deal, moves: int) -> Picture:
    """An arrow for every card of a deal, with the first `moves` of its game numbered.

    The deal may have up to 20 cards. The bottom cards' arrows are thick.

    >>> from clocklab import Deck
    >>> deal = Deal.from_ranks([2, 3, 1, 1, 2, 3], Deck(ranks=3, suits=2))
    >>> "So far: 3 → 3 → 1 → 1 → 2." in circuit(deal, 4)
    True
    """
    game, deck = play(deal), deal.deck
    if deck.size > MOST_CARDS:
        raise ValueError(f"A circuit is drawn for up to {MOST_CARDS} cards. Take a smaller deck.")
    walked = game.moves[: whole_number(moves, "The number of moves")]
    turn = {move.card: number for number, move in enumerate(walked, 1)}
    places = {pile: rect(340, 2 * pi * pile / deck.ranks - 3 * pi / 4) for pile in deal.piles}
    drawn, numbers, alike = [], [], Counter[tuple[int, int]]()
    for pile, held in deal.piles.items():
        for card in held:
            alike[pile, card.rank] += 1
            curve = _edge(places[pile], places[card.rank], 66, 74 * alike[pile, card.rank] - 36)
            last = deal.bottom_cards.get(pile) == card
            colour = svg.BRASS if last else svg.SKY
            style = Style(colour if card in turn else "#53668a", 13 if last else 5)
            drawn.append(arrow(curve, style))
            if card in turn:
                at = curve.until(0.5 if pile == card.rank else 0.33).end
                numbers.append(svg.circle(at, 25, colour, stroke=svg.NIGHT, stroke_width=3))
                numbers.append(svg.text(str(turn[card]), at + 11j, 31, svg.NIGHT))
    here = walked[-1].target if walked else deck.centre
    nodes = [svg.group(node(p, "tree", p == deck.centre), at, 1.25) for p, at in places.items()]
    ring = svg.circle(places[here], 62, "none", stroke=svg.IVORY, stroke_width=6)
    route = " → ".join(map(str, [deck.centre, *(move.target for move in walked)]))
    said = f"An arrow for each of {deck.size} cards, the bottom cards thick. So far: {route}."
    return pane([*drawn, *numbers, *nodes, ring], 1000 + 900j, said, 460)


def _edge(start: complex, end: complex, clear: float, bow: float) -> Curve:
    """An arrow that keeps `clear` of both nodes. A self-loop points away from the middle."""
    if start == end:
        return Curve.returning(start, phase(start), clear, 2.6 * clear + bow)
    return Curve.joining(start, end, clear, bow)
