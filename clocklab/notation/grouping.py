"""Which rows make one deal, and in what form."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from statistics import median_low
from typing import Literal

from clocklab.cards import DealError, Deck
from clocklab.notation.lines import Row, place, words_of
from clocklab.notation.spelling import Label, Word

# A "layout" has a row for each pile, and "bottoms" are in the order of the hours.
Group = tuple[Literal["deck", "bottoms", "layout"], list[Row]]


def groups(rows: list[Row], deck: Deck) -> Iterator[Group]:
    """The deals in the rows between one title and the next."""

    def like_a_pile(row: Row) -> bool:
        kind = row.label and row.label.kind
        return kind == "pile" or (kind == "bare" and len(row.words) <= deck.suits + 2)

    for piles, alike in groupby(_labelled(rows, deck), like_a_pile):
        run = list(alike)
        labels = {row.label for row in run if row.label}
        too_many = Label(0) in labels or len(labels) > deck.ranks + 1
        if piles and not (too_many and all(label.kind == "bare" for label in labels)):
            yield from _layouts(run, deck)
        else:
            yield from _columns(run, deck) or _bottoms(run, deck) or _decks(run, deck)


def _labelled(rows: list[Row], deck: Deck) -> list[Row]:
    """Find labels that have no colon, as in `7,3H,KS,2D,7C`, and join each to the cards below."""
    bare, hours = [row.words for row in rows if not row.label], len(deck.hours)
    firsts = [words[0].rank for words in bare if len(words) > 1 and words[0].suit is None]
    counting = firsts[: deck.ranks + 1] in ([*range(deck.ranks + 1)], [*range(1, deck.ranks + 2)])
    # Among ranks alone, only a run of a dozen or so different numbers is past coincidence.
    unlikely = len(set(firsts[:hours])) == hours > 8 and len(bare[0]) in (2, deck.suits + 1)
    numbered = len(firsts) == len(bare) > 1 and (
        counting
        or all(words[-1].suit is not None for words in bare)
        or (unlikely and len(words_of(rows)) != deck.size)
    )
    joined: list[Row] = []
    for row in rows:
        above = joined[-1] if joined and not row.label and joined[-1].label else None
        if numbered and not row.label:
            joined.append(row._replace(words=row.words[1:], label=Label(row.words[0].rank or 0)))
        elif above and (not above.words or len(above.words + row.words) <= deck.suits):
            joined[-1] = above._replace(words=above.words + row.words)
        else:
            joined.append(row)
    return joined


def _layouts(rows: list[Row], deck: Deck) -> Iterator[Group]:
    """Rows that are piles, parted into deals wherever a pile comes round again."""
    piles: dict[int, Row] = {}
    for row in rows:
        number = row.label.number if row.label else 0
        if number in piles:
            if not all(hour in piles for hour in deck.hours):
                raise DealError(
                    f"pile {number} was already given on line "
                    f"{piles[number].line}. Give each pile once, with all its cards.",
                    f"Line {row.line}",
                )
            yield "layout", list(piles.values())
            piles = {}
        piles[number] = row
    yield "layout", list(piles.values())


def run_down(rows: Sequence[Sequence[Word]], deck: Deck) -> int:
    """How many decks stand side by side in these rows, give or take a slip: usually none."""
    if abs(len(rows) - deck.size) > deck.size // 26:
        return 0
    width = median_low(map(len, rows))
    columns = ([word for row in rows for word in row[n : n + 1]] for n in range(width or 1))
    down = median_low(_surplus(column, deck) for column in columns)
    across = _surplus(islice(chain(*rows), deck.size), deck)
    return width if 1 < width != deck.size and down <= min(across, deck.size // 13) else 0


def _columns(rows: list[Row], deck: Deck) -> list[Group]:
    """The rows as decks that stand side by side, if that is what they are."""
    width = run_down([row.words for row in rows], deck)
    if width and not _surplus(words_of(rows)[: deck.size], deck):
        raise DealError(
            "these make a deck both down the columns and along the rows. "
            "Write each deck on one line.",
            place(rows),
        )
    if width and (odd := [row for row in rows if len(row.words) != width]):
        raise DealError(
            f"the decks stand in {width} columns, but this line fills "
            f"{len(odd[0].words)}. Give it one card of each deck.",
            f"Line {odd[0].line}",
        )
    return [("deck", [Row(r.line, (r.words[n],), r.label) for r in rows]) for n in range(width)]


def _bottoms(rows: list[Row], deck: Deck) -> list[Group]:
    """The rows as sets of bottom cards, if every one of them is that and none is part of a deck."""
    hours, words = len(deck.hours), words_of(rows)
    if len(words) == hours:
        return [("bottoms", rows)]
    found = _parts(rows, hours)
    if {len(words_of(part)) for part in found} != {hours}:
        return []
    if len(words) == deck.size and not _surplus(words, deck):
        return []
    # Separate deals share many cards; rows of one deck share none, but for a slip or two.
    slips = deck.size // 26 if words[0].suit is not None else 0
    if len(found) >= deck.suits > 1 and _surplus(words[: deck.suits * hours], deck) <= slips:
        raise DealError(
            f"with {hours} cards to a row, this may be a deck that has lost a card "
            f"from each row, or several deals’ bottom cards. Write {deck.ranks} cards to a row, or "
            "put a name and a colon before each deal, as in 'Deal 1:'.",
            place(rows),
        )
    if [word.text for word in words[:hours]] == [str(hour) for hour in deck.hours] and hours > 3:
        raise DealError(
            f"1 to {hours} could be a header, or bottom cards. If it is a "
            "header, put # before it; if cards, write the ace as A.",
            f"Line {rows[0].line}",
        )
    return [("bottoms", part) for part in found]


def _parts(rows: list[Row], most: int) -> list[list[Row]]:
    """The blocks between blank lines. One of more than `most` cards is parted into its rows."""
    blocks: list[list[Row]] = []
    for row in rows:
        if row.after_gap or not blocks:
            blocks.append([])
        blocks[-1].append(row)
    parted = ([block] if len(words_of(block)) <= most else [[r] for r in block] for block in blocks)
    return [*chain.from_iterable(parted)]


def _decks(rows: list[Row], deck: Deck) -> Iterator[Group]:
    """Join rows for as long as that brings them nearer to a deck."""
    lots: list[list[Row]] = [[]]
    count, size = 0, deck.size
    for part in _parts(rows, size + size // 13):
        more = len(words_of(part))
        if count and abs(count + more - size) > abs(count - size):
            lots.append([])
            count = 0
        lots[-1] += part
        count += more
    for lot in lots:
        line, words, *_ = lot[0]
        if len(lot) == 1 and words and len(words) % size == 0:
            for start in range(0, len(words), size):
                yield "deck", [Row(line, words[start : start + size])]
        else:
            yield "deck", lot


def _surplus(words: Iterable[Word], deck: Deck) -> int:
    """How many of these cards one deck could not supply."""
    packs = -(-deck.suits // 4)
    counts = Counter((word.rank, word.suit) for word in words)
    return sum(max(0, n - (deck.suits if s is None else packs)) for (_, s), n in counts.items())
