"""A student's sheet: the deal, a dial to draw on, and the questions."""

from clocklab.course.worksheet.page_parts import MARGIN, WIDTH, page, rule, words_at
from clocklab.deal import Deal
from clocklab.drawing import lettering, svg
from clocklab.drawing.printed_deals import BLACK, layout, legend

RULES = (
    "Each pile is spread downwards: its bottom card has a heavy frame, and its top "
    "card lies over the rest.",
    "Turn the centre’s top card. Its rank sends you to a pile: A to 1, J to 11, Q to 12, "
    "K to the centre.",
    "Turn the top card still left in that pile, and go where that card sends you. Keep going.",
    "Stop when you are sent to a pile with no card left. You win if all 52 cards have been turned.",
)
ARROWS = "Inside the ring, draw an arrow from each hour to wherever its bottom card sends you."


def sheet(number: int, deal: Deal, seed: int, size: complex) -> str:
    """One student's page, as SVG."""
    height = size.imag - 2 * MARGIN
    spare = height - 716  # What A4 has over Letter.
    name, label = 206 + 17j, f"Sheet {number}"
    dial = layout(deal.piles, deal.deck, 145 + 0.3 * spare)
    parts = [
        words_at("Clock Patience", 17j, 24),
        words_at("Name", name),
        rule(name + 33 + 2j, 432 + 19j),
        words_at(label, WIDTH + 17j, 15, "end"),
        rule(28j, WIDTH + 28j, 1.2),
        *(words_at(line, (42 + 12.8 * row) * 1j, 10.2) for row, line in enumerate(RULES)),
        svg.group(dial, complex(WIDTH / 2, 333 + 0.35 * spare)),
        svg.group(legend(4), 11 + 120j),
        svg.group(_questions(28.5 + 0.06 * spare), (595 + 0.75 * spare) * 1j),
        words_at("Deal", height * 1j, 8),
        words_at(deal.code, 21 + height * 1j, 8),
        words_at(f"Seed {seed}", WIDTH + height * 1j, 8, "end"),
    ]
    return page(parts, size)


def _questions(step: float) -> list[svg.Element]:
    """The four numbered questions, about `step` apart, with room for their answers."""
    first, second, third, fourth = (row * step * 1j for row in (0, 1.2, 2.2, 3.2))
    numbers = [
        lettering.write(str(number), at + 4 - 3.7j, 9.5, BLACK, 6)
        for number, at in enumerate((first, second, third, fourth), 1)
    ]
    return [
        *numbers,
        words_at(ARROWS, first + 18),
        words_at("An hour may point at itself. The centre draws no arrow.", first + 18 + 13j),
        words_at("Name every loop of arrows, or write “none”.", second + 18),
        rule(second + 236 + 2j, second + WIDTH + 2j),
        words_at("Predict the result.", third + 18),
        *_win_or_loss(third + 122),
        words_at("Why?", third + 212),
        rule(third + 243 + 2j, third + WIDTH + 2j),
        words_at("Now play, crossing off each card as you turn it.", fourth + 18),
        words_at("Cards turned:", fourth + 276),
        rule(fourth + 346 + 2j, fourth + 386 + 2j),
        words_at("of 52", fourth + 390),
        *_win_or_loss(fourth + WIDTH - 74),
    ]


def _win_or_loss(at: complex) -> list[svg.Element]:
    """Two boxes to tick."""
    frame = {"stroke": BLACK, "stroke_width": 0.7}
    boxes = [svg.box(at + x - 3.5j, 9 + 9j, 1.5, "none", **frame) for x in (0, 46)]
    return [*boxes, words_at("win", at + 9), words_at("loss", at + 55)]
