"""How the game is put into words, so that pictures, widgets and messages all speak alike."""

from collections.abc import Iterable, Sequence

from clocklab.cards import Deck, rank_name

ORDINALS = ("only", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def count_of(number: int, noun: str) -> str:
    """'1 card', '2 cards'."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listing(items: Iterable[object]) -> str:
    """'a', 'a and b', 'a, b and c'."""
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def rank_plural(rank: int) -> str:
    """'fives', 'sixes'."""
    name = rank_name(rank)
    return name + ("es" if name.endswith("x") else "s")


def pile_name(pile: int, deck: Deck) -> str:
    """'7 o’clock', or 'the centre'."""
    return "the centre" if pile == deck.centre else f"{pile} o’clock"


def last_king(deck: Deck) -> str:
    """'the fourth king', or whatever stops play in this deck."""
    ordinal = ORDINALS[deck.suits - 1] if deck.suits <= len(ORDINALS) else "last"
    return f"the {ordinal} {rank_name(deck.centre)}"


def loop_name(loop: Sequence[int]) -> str:
    """'2 → 9 → 5 → 2'."""
    return " → ".join(map(str, (*loop, loop[0])))


def loops_named(found: Sequence[Sequence[int]]) -> str:
    """'no loop', or '2 loops: 2 → 9 → 2 and 7 → 7'."""
    if not found:
        return "no loop"
    return f"{count_of(len(found), 'loop')}: {listing(map(loop_name, found))}"


def capitalised(text: str) -> str:
    """`text` with a capital first letter, and the rest left alone."""
    return text[:1].upper() + text[1:]


def html_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Cells that are HTML already. Each row's first heads it, and the last heading may span."""

    def cell(tag: str, text: str, more: str = "") -> str:
        return f'<{tag} {more} style="text-align: left">{text}</{tag}>'

    head = "".join(cell("th", text) for text in headings[:-1])
    head += cell("th", headings[-1], f'colspan="{len(rows[0]) - len(headings) + 1}"')
    body = "".join(
        "<tr>" + cell("th", first, 'scope="row"') + "".join(cell("td", c) for c in rest) + "</tr>"
        for first, *rest in rows
    )
    return f'<table style="font-size: inherit"><thead><tr>{head}</tr></thead>{body}</table>'
