"""The answer key: a table of results, and each sheet's arrows."""

from collections.abc import Iterator, Sequence

from clocklab.arrows import arrows_of, loops
from clocklab.course.worksheet.page_parts import MARGIN, WIDTH, page, rule, words_at
from clocklab.deal import Deal
from clocklab.drawing import card_faces, printed_deals, svg
from clocklab.exact import win_probability
from clocklab.game import Game
from clocklab.phrases import count_of


def key_pages(games: dict[int, Game], seed: int, size: complex) -> Iterator[str]:
    """The table of answers, and then the dials, as an SVG for each page."""
    height, numbered = size.imag - 2 * MARGIN, list(games.items())
    wins, chance = sum(game.won for game in games.values()), win_probability()
    summary = (
        f"{wins} of {count_of(len(games), 'deal')} won. Each is a fair shuffle, which wins with "
        f"chance {chance}, so {float(len(games) * chance):.1f} would win on average.",
        "A deal is won exactly when its arrows make no loop. (2 9 5) is the loop 2 → 9 → 5 → 2, "
        "and (7) is 7 → 7.",
    )
    rows = int((height - 90) / 15)
    bodies = [_table(numbered[i : i + rows], summary) for i in range(0, len(games), rows)]
    bodies += [_dials(numbered[i : i + 12], height) for i in range(0, len(games), 12)]
    for number, body in enumerate(bodies, 1):
        heading = [
            words_at("Clock Patience: answer key", 17j, 19),
            words_at(f"Seed {seed}, page {number} of {len(bodies)}", WIDTH + 17j, 10, "end"),
            rule(28j, WIDTH + 28j, 1.2),
        ]
        yield page([*heading, *body], size)


def _table(games: Sequence[tuple[int, Game]], summary: Sequence[str]) -> Iterator[svg.Element]:
    def row(y: complex, cells: Sequence[object], last_size: float) -> Iterator[svg.Element]:
        columns = ((24, "end"), (38, "start"), (104, "end"), (118, "start"), (276, "start"))
        for cell, (x, anchor) in zip(cells, columns, strict=True):
            yield words_at(str(cell), x + y, last_size if x == 276 else 9, anchor)

    yield from (words_at(line, (44 + 13.5 * n) * 1j, 10) for n, line in enumerate(summary))
    yield from row(84j, ("Sheet", "Result", "Turned", "Loops", "Deal code"), 9)
    yield rule(89j, WIDTH + 89j, 0.8)
    for index, (number, game) in enumerate(games):
        y, result = (100 + 15 * index) * 1j, "WIN" if game.won else "loss"
        yield from row(y, (number, result, game.turned, _loops(game), game.deal.code), 8.4)
        if index % 5 == 4 or index == len(games) - 1:
            yield rule(y + 4.5j, y + WIDTH + 4.5j)


def _loops(game: Game) -> str:
    """A game's loops, written short, as in (2 9 5) (7)."""
    named = [f"({' '.join(map(str, loop))})" for loop in loops(game.deal)]
    return (" " if len(named) <= 6 else "").join(named) or "none"


def _dials(games: Sequence[tuple[int, Game]], height: float) -> Iterator[svg.Element]:
    """Up to twelve sheets' arrows, three to a row."""
    yield words_at(printed_deals.KEY, 44j, 10)
    cell = complex(WIDTH / 3, (height - 52) / 4)
    scale = (cell.imag - 36) / 690
    for index, (number, game) in enumerate(games):
        top = complex((index % 3 + 0.5) * cell.real, 58 + index // 3 * cell.imag)
        result = "WIN" if game.won else f"loss, {game.turned} turned"
        yield svg.group(_answer(game.deal), top + 345j * scale, scale)
        yield words_at(f"Sheet {number}: {result}", top + (690 * scale + 12) * 1j, 9.5, "middle")
        yield words_at(f"Loops: {_loops(game)}", top + (690 * scale + 22) * 1j, 8, "middle")


def _answer(deal: Deal) -> Iterator[svg.Element]:
    """A deal's arrows, on a dial with a small ring in place of each pile."""
    dial = printed_deals.Ring(deal.deck)
    yield from printed_deals.arrow_layer(arrows_of(deal), dial, True, 1.25)
    for pile in deal.piles:
        label = card_faces.label(pile) if pile == deal.deck.centre else str(pile)
        yield printed_deals.node(label, dial.place(pile), 42, 35)
