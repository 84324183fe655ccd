"""Whole pictures: a deal, a position in a game, and a deal's arrows."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from textwrap import wrap

from clocklab.arrows import arrows_of, roles, roles_among
from clocklab.cards import Card
from clocklab.deal import Deal
from clocklab.drawing import arrow_curves, card_faces, dial, svg, untangling
from clocklab.drawing.arrow_curves import PLAIN, STYLES, Style
from clocklab.drawing.captions import arrows_described, ending
from clocklab.drawing.dial import Dial
from clocklab.game import Game, loops_to_blame
from clocklab.phrases import pile_name


def deal_picture(deal: Deal) -> str:
    """Every pile spread face up, its bottom card undermost."""
    if not deal.complete:
        return arrows_picture(deal)
    layout, gaps = Dial(deal.deck), deal.deck.suits - 1
    scale = min(1.15 if deal.deck.ranks < 8 else 0.9, 168 / (card_faces.SIZE.imag + 51 * gaps))
    parts = [layout.face()]
    for number, pile in deal.piles.items():
        for level, card in enumerate(reversed(pile)):
            down = 51j * (level - gaps / 2) * scale * layout.scale
            parts.append(layout.card(card, layout.place(number) + down, scale))
    piles = (f"{pile_name(n, deal.deck)}: {' '.join(map(str, p))}" for n, p in deal.piles.items())
    description = f"A deal spread face up on a dial. Top card first, {'; '.join(piles)}."
    return svg.document(parts, dial.SIZE, description=description, width=520)


def game_picture(game: Game) -> str:
    """The end of a game, with the loops that lost it."""
    blamed = [] if game.swap else [hour for loop in loops_to_blame(game) for hour in loop]
    return position_picture(game, game.turned, " ".join(ending(game)), blamed)


def position_picture(
    game: Game, placed: int, caption: str, hours: Collection[int], with_arrows: bool = True
) -> str:
    """The piles once `placed` cards have been played, each tucked face up under its pile.

    The bottom cards of `hours` are shown over them.
    """
    layout, moves = Dial(game.deal.deck), game.moves[:placed]
    gone = {move.card for move in moves}
    parts = [layout.face()]
    for number, pile in game.deal.piles.items():
        stack: list[Card | None] = [move.card for move in reversed(moves) if move.target == number]
        stack += [None for card in pile if card not in gone]
        parts += map(layout.card, stack, layout.slots(number))
    return captioned(parts + bottom_card_layer(game, hours, with_arrows), caption)


def bottom_cards_left(game: Game) -> dict[int, Card]:
    """The hours' bottom cards, with the king in the place of one that Watch's swap took."""
    bottom, swap = dict(game.deal.bottom_cards), game.swap
    if swap and bottom.get(swap.pile) == game.moves[swap.after].card:
        bottom[swap.pile] = swap.king
    return bottom


def bottom_card_layer(
    game: Game, hours: Collection[int], with_arrows: bool = True
) -> list[svg.Element]:
    """For these hours of a stacked dial: the arrow, the bottom card, and a frame if on a loop."""
    layout, bottom = Dial(game.deal.deck), bottom_cards_left(game)
    targets = {hour: card.rank for hour, card in bottom.items()}
    role = roles_among(targets, layout.deck.centre)
    looped = [hour for hour in hours if role[hour] == "loop"]
    frames = [layout.outline(h, svg.CORAL, 8, class_="cl-blame", data_pile=h) for h in looped]
    arrows = _arrows(layout, targets, {hour: STYLES[role[hour]] for hour in hours})
    tags = [layout.bottom_tag(hour, bottom[hour]) for hour in hours]
    return [*frames, *arrows, *tags] if with_arrows else tags


def arrow_dial(deal: Deal, shown: Collection[int] | None = None) -> svg.Element:
    """The bottom cards and their arrows. With `shown`, only those arrows, and no verdict."""
    layout, role = Dial(deal.deck, stacked=False), roles(deal)
    styles = dict.fromkeys(shown or (), PLAIN)
    parts = [layout.face()]
    for hour, card in deal.bottom_cards.items():
        pile = [layout.card(card, layout.place(hour))]
        if shown is None:
            style = styles[hour] = STYLES[role[hour]]
            pile.append(
                layout.outline(
                    hour, style.colour, style.width - 1.5, stroke_dasharray=style.dashes()
                )
            )
        parts.append(svg.group(pile, class_="cl-node", data_pile=hour))
    return svg.group([*parts, *_arrows(layout, arrows_of(deal), styles)])


def _arrows(
    layout: Dial, targets: Mapping[int, int], styles: Mapping[int, Style]
) -> Iterator[svg.Element]:
    """The arrows of the hours in `styles`. Those of loops come last, to lie over the others."""
    curves, scale = arrow_curves.routes(layout, targets), max(0.6, layout.scale)
    for hour in sorted(styles, key=lambda hour: styles[hour] == STYLES["loop"]):
        yield arrow_curves.arrow(
            curves[hour],
            styles[hour],
            scale,
            class_="cl-arrow",
            data_pile=hour,
            data_target=targets[hour],
        )


def arrows_picture(deal: Deal) -> str:
    """The arrows on the dial, and beside it the same graph untangled."""
    graph = untangling.untangled(arrows_of(deal))
    halves = [svg.group([arrow_dial(deal)], -520), svg.group([graph], 520)]
    return svg.document(halves, 2040 + 1000j, description=arrows_described(deal), width=860)


def captioned(parts: Iterable[svg.Element], caption: str) -> str:
    """A dial with words under it."""
    lines = wrap(caption.replace(" → ", "\xa0→\xa0"), 50)
    height = 46 * len(lines) + 40
    plate = [svg.box(0, complex(1000, height), 26, svg.NIGHT)]
    for row, words in enumerate(lines):
        plate.append(svg.text(words, (46 * row + 54 - height / 2) * 1j, 33, svg.IVORY))
    drawn = [svg.group(parts, (height + 20) * -0.5j), svg.group(plate, 510j)]
    return svg.document(drawn, dial.SIZE + (height + 20) * 1j, description=caption, width=460)
