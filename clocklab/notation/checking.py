"""From words to the cards of one deck, naming each mistake and its place."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from clocklab.cards import SUIT_NAMES, Card, DealError, Deck, rank_name
from clocklab.notation.rows import Row, place, words_of
from clocklab.notation.words import Word, quoted
from clocklab.phrases import capitalised, count_of, listing

OTHER_DECK = "For another deck, pass deck=Deck(ranks, suits)."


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
                why = _misfit(word, words, deck)
                raise DealError(f"Line {row.line}: {quoted(word.text)} {why}")
            first = (suit or 0) * ranks + rank - 1
            taken.append(following.get(first, first))
            following[first] = taken[-1] + step
    if len(taken) == len(set(taken)) == wanted and max(taken, default=0) < deck.size:
        return [deck.cards[index] for index in taken]
    raise DealError(f"{place(rows)}: {_wrong_cards(rows, deck, wanted, suited)}")


def some(items: Sequence[object]) -> str:
    """'a and b'; or, of a long list, 'a, b, c, d and 9 more'."""
    return listing([*items[:4], f"{len(items) - 4:,} more"] if len(items) > 5 else items)


def _misfit(word: Word, words: list[Word], deck: Deck) -> str:
    too_high = {w.rank for w in words if w.suit is None and deck.ranks < (w.rank or 0) <= deck.size}
    if len(too_high) > 2:
        return (
            f"is not a rank. Numbers up to {deck.size} are ambiguous, as they could count suit by "
            f"suit or rank by rank. Write cards like 7H, or ranks from 1 to {deck.ranks}."
        )
    if not word.rank or word.rank > deck.ranks:
        return f"is not a card, as ranks run from 1 (the ace) to {deck.ranks}. {OTHER_DECK}"
    if (word.suit or 0) >= deck.suits:
        suits = listing(SUIT_NAMES[: deck.suits]) if deck.suits < 4 else f"{deck.suits} suits"
        return f"is not in {deck}, which has only {suits}. {OTHER_DECK}"
    has = "no" if word.suit is None else "a"
    return f"has {has} suit, unlike the other cards. Give every card a suit, or none."


def _wrong_cards(rows: Sequence[Row], deck: Deck, wanted: int, suited: bool) -> str:
    def name(rank: int, suit: int | None) -> str:
        return f"the {rank_name(rank)}" if suit is None else str(Card(rank, suit % 4))

    count = len(words_of(rows))
    there = f"there {'is' if count == 1 else 'are'} {count_of(count, 'card')}"
    widths = {len(row.words) for row in rows}
    if len(rows) == len(deck.hours) > 4 and len(widths) == 1 and deck.suits not in widths:
        return f"{there}. If each column is a deal’s bottom cards, give each deal a row instead."
    if count > 2 * deck.size or count < wanted / 2:
        return (
            f"{there}, not {wanted} or {len(deck.hours)}. Give a whole deck, or only the hours’ "
            f"bottom cards, without the centre’s. {OTHER_DECK}"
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
    return " ".join([first, *map(capitalised, others), "Check the list against the cards."])
