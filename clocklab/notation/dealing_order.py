"""From the rows of one deal to the deal itself, as `listed` and `dealt` direct."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from clocklab.cards import Card, DealError, Deck, Order, checked_deck, in_rounds, with_suits
from clocklab.notation.lines import Row, Title, place, words_of
from clocklab.notation.mistakes import checked_cards, some
from clocklab.notation.titles import BOTTOM_FIRST
from clocklab.phrases import count_of, pile_name

CHOICES = {"listed": ("top-first", "bottom-first"), "dealt": ("rounds", "piles", None)}


@dataclass(frozen=True)
class Dealer:
    """The options of `Deal.parse`."""

    deck: Deck
    listed: str
    dealt: str | None

    def __post_init__(self) -> None:
        checked_deck(self.deck)
        for name, choices in CHOICES.items():
            if not isinstance(value := getattr(self, name), str | None) or value not in choices:
                wanted = f'"{choices[0]}" or "{choices[1]}"'
                raise DealError(f"{name} must be {wanted}, not {reprlib.repr(value)}.")

    def deal(self, form: str, rows: Sequence[Row], header: Title) -> Order:
        """The deal that a group of rows describes, under this header."""
        if form == "layout":
            cards = self._layout(rows)
        else:
            _check_numbering(rows)
            cards = self._bottoms(rows) if form == "bottoms" else self._deck(rows, header)
        whole = len(cards) == self.deck.size
        if whole and self.listed == "top-first" and BOTTOM_FIRST.search(header.text):
            raise DealError(
                "the header puts the bottom card first. Write the top card first, and put # before "
                "the header.",
                place(rows),
                {"bottom-first": "To read the cards as they stand"},
            )
        if any(word.suit is None for word in words_of(rows)[:1]):
            # The same ranks make the same deal, whichever way they were written.
            cards = with_suits((card.rank for card in cards), self.deck)
        return Order(tuple(cards), self.deck)

    def _layout(self, rows: Sequence[Row]) -> Sequence[Card]:
        """The cards of rows that are each a labelled pile."""
        deck = self.deck
        piles = {row.label.number: row for row in rows if row.label}
        one_suit = deck.suits == 1 and deck.centre in piles and piles[deck.centre].words
        bottoms = all(len(row.words) <= 1 for row in rows) and not one_suit
        for number, row in piles.items():
            if not 1 <= number <= deck.ranks:
                raise DealError(
                    f"there is no pile {number}. Number the hours 1 to "
                    f"{len(deck.hours)}, and call the last pile centre.",
                    f"Line {row.line}",
                )
            allowed = (deck.suits,) if not bottoms else (0, 1) if number == deck.centre else (1,)
            if len(row.words) not in allowed:
                raise DealError(
                    f"{pile_name(number, deck)} has "
                    f"{count_of(len(row.words), 'card')}. Give every pile {deck.suits} cards, or "
                    "every hour just its bottom card.",
                    f"Line {row.line}",
                )
        needed = deck.hours if bottoms else range(1, deck.ranks + 1)
        if missing := [pile_name(number, deck) for number in needed if number not in piles]:
            raise DealError(
                f"the layout lacks {some(missing)}. "
                "Start a line for each pile, like '7:' or 'centre:'.",
                place(rows),
            )
        dealt = iter(checked_cards(rows, deck, len(words_of(rows))))
        held = {number: [next(dealt) for _ in row.words] for number, row in piles.items()}
        return in_rounds([self._top_first(held[number]) for number in needed] or [[]])

    def _bottoms(self, rows: Sequence[Row]) -> Sequence[Card]:
        """The hours' bottom cards, from 1 o'clock onwards."""
        cards = checked_cards(rows, self.deck, len(self.deck.hours))
        if self.listed == "bottom-first" and len(cards) > 1:
            raise DealError(
                "these are only bottom cards, so to list them bottom-first is ambiguous. Write "
                "them from 1 o’clock onwards and leave that option out, or label each hour.",
                place(rows),
            )
        return cards

    def _deck(self, rows: Sequence[Row], header: Title) -> Sequence[Card]:
        """The cards of a whole deck, in the order that deals them in rounds."""
        deck = self.deck
        ranks, suits = deck.ranks, deck.suits
        cards = checked_cards(rows, deck, deck.size)
        in_columns = header.over_piles and len(rows) == suits
        blocks = 1 + sum(row.after_gap for row in rows[1:])
        like_piles = ranks > 1 and ranks in (len(rows), blocks)
        if self.dealt is None and suits > 1 and (in_columns or like_piles):
            shape, pile = ("columns", "column") if in_columns else ("rows", "row")
            raise DealError(
                f"{ranks} {shape} of {suits} cards are ambiguous. Write each pile like "
                "'7: 3H KS 2D 7C', or if this is a deck in order, write it on one line.",
                place(rows),
                {
                    "piles": f"To read each {pile} as a pile, top card first",
                    "rounds": "To read a deck in order",
                },
            )
        if self.dealt != "piles":
            return self._top_first(cards)
        if in_columns:
            return in_rounds([self._top_first(cards[n::ranks]) for n in range(ranks)])
        if len(rows) == ranks and (odd := [row for row in rows if len(row.words) != suits]):
            has = count_of(len(odd[0].words), "card")
            raise DealError(f"this pile has {has}. Give every pile {suits}.", f"Line {odd[0].line}")
        cards = self._top_first(cards)
        return in_rounds([cards[start : start + suits] for start in range(0, deck.size, suits)])

    def _top_first(self, cards: list[Card]) -> list[Card]:
        return cards if self.listed == "top-first" else cards[::-1]


def _check_numbering(rows: Sequence[Row]) -> None:
    """Refuse numbered rows that do not count up by one."""
    numbered = [(row.label.number, row.line) for row in rows if row.label]
    if len({number for number, _ in numbered}) > 1:
        for (before, _), (number, line) in pairwise(numbered):
            if number != before + 1:
                raise DealError(
                    f"number {number} follows number {before}. "
                    "Put the rows in order, with none left out.",
                    f"Line {line}",
                )
