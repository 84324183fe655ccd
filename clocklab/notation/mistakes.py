"""From words to the cards of one deck, naming each mistake and its place."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from clocklab.cards import SUIT_NAMES, Card, DealError, Deck, rank_name
from clocklab.notation.lines import Row, place, words_of
from clocklab.notation.spelling import Word, quoted
from clocklab.phrases import capitalised, count_of, listing

OTHER_DECK = {"deck": "For another deck"}


def checked_cards(rows: Sequence[Row], deck: Deck, wanted: int) -> list[Card]:
    """The cards of these rows, as written: `wanted` of them, and all from one deck.

    Ranks alone are given suits in order. A card written again is taken from the next pack, if any.
    """
    words, ranks = words_of(rows), deck.ranks
    suited = 2 * sum(word.suit is not None for word in words) > len(words)
    following: dict[int, int] = {}  # the first of a card's copies in the box -> the next to take
    taken, step = [], ranks * (4 if suited else 1)
    for row in rows:
        for word in row.words:
            _, rank, suit = word
            if not rank or rank > ranks or (suit is None) == suited or (suit or 0) >= deck.suits:
                raise _misfit(word, f"Line {row.line}", words, deck)
            first = (suit or 0) * ranks + rank - 1
            taken.append(following.get(first, first))
            following[first] = taken[-1] + step
    if len(taken) == len(set(taken)) == wanted and max(taken, default=0) < deck.size:
        return [deck.cards[index] for index in taken]
    raise _wrong_cards(rows, deck, wanted, suited)


def some(items: Sequence[object], most: int = 5) -> str:
    """'a and b'; or, of a long list, 'a, b, c, d and 9 more'."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return listing(items)


def _misfit(word: Word, where: str, words: list[Word], deck: Deck) -> DealError:
    """Why one word is no card of this deck, or is unlike the other `words` of its deal."""
    shown = quoted(word.text)
    too_high = {w.rank for w in words if w.suit is None and deck.ranks < (w.rank or 0) <= deck.size}
    if len(too_high) > 2:
        return DealError(
            f"{shown} is not a rank. Numbers up to {deck.size} are ambiguous, as they could count "
            f"suit by suit or rank by rank. Write cards like 7H, or ranks from 1 to {deck.ranks}.",
            where,
        )
    if not word.rank or word.rank > deck.ranks:
        reason = f"{shown} is not a card, as ranks run from 1 (the ace) to {deck.ranks}."
        return DealError(reason, where, OTHER_DECK)
    if (word.suit or 0) >= deck.suits:
        suits = listing(SUIT_NAMES[: deck.suits]) if deck.suits < 4 else f"{deck.suits} suits"
        return DealError(f"{shown} is not in {deck}, which has only {suits}.", where, OTHER_DECK)
    has = "no" if word.suit is None else "a"
    return DealError(
        f"{shown} has {has} suit, unlike the other cards. Give every card a suit, or none.", where
    )


def _wrong_cards(rows: Sequence[Row], deck: Deck, wanted: int, suited: bool) -> DealError:
    """Which cards are too many or too few, and where they were written."""

    def name(rank: int, suit: int | None) -> str:
        return f"the {rank_name(rank)}" if suit is None else str(Card(rank, suit % 4))

    count = len(words_of(rows))
    there = f"there {'is' if count == 1 else 'are'} {count_of(count, 'card')}"
    widths = {len(row.words) for row in rows}
    if len(rows) == len(deck.hours) > 4 and len(widths) == 1 and deck.suits not in widths:
        cure = "If each column is a deal’s bottom cards, give each deal a row instead."
        return DealError(f"{there}. {cure}", place(rows))
    if count > 2 * deck.size or count < wanted / 2:
        return DealError(
            f"{there}, not {wanted} or {len(deck.hours)}. Give a whole deck, or only the hours’ "
            "bottom cards, without the centre’s.",
            place(rows),
            OTHER_DECK,
        )
    supply = Counter(name(card.rank, card.suit if suited else None) for card in deck.cards)
    seen: defaultdict[str, list[str]] = defaultdict(list)
    for row in rows:
        for position, word in enumerate(row.words, 1):
            where = f"card {position}" if len(rows) == 1 else f"line {row.line}"
            seen[name(word.rank or 0, word.suit)].append(where)
    faults = [] if count == wanted else [f"{there}, not {wanted}."]
    for card, at in [(card, at) for card, at in seen.items() if len(at) > supply[card]][:4]:
        times = "twice" if len(at) == 2 else f"{len(at)} times"
        faults.append(f"{card} is there {times} ({some(at)}).")
    missing = list((supply - Counter({card: len(at) for card, at in seen.items()})).elements())
    if missing and wanted == deck.size:
        named = some([card.replace("the", "one", 1) for card in missing])
        faults.append(f"{named} {'is' if len(missing) == 1 else 'are'} missing.")
    first, *others = faults or ["a card from one of the packs is there twice."]
    sentences = [first, *map(capitalised, others), "Check the list against the cards."]
    return DealError(" ".join(sentences), place(rows))
