"""Exact probabilities for any deck, as Fractions.

Nothing here plays a card, so when a simulation agrees with it, that is evidence. The lessons prove
each formula. R is the number of ranks, S of suits, N of cards, and "king" means the top rank.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import comb, factorial, perm

from clocklab._arguments import mapping, whole_number
from clocklab.arrows import loops_among
from clocklab.cards import STANDARD, Card, DealError, Deck, checked_deck, with_suits
from clocklab.distribution import Distribution

__all__ = [
    "cards_turned",
    "expected_loops",
    "loop_count",
    "no_bottom_king",
    "self_loop_count",
    "watch_rescue",
    "win_chance",
    "win_chance_given",
    "win_probability",
]

SOLVED_STRATEGIES = ("random-card", "fullest-bottom", "peek")


def cards_turned(deck: Deck = STANDARD) -> Distribution:
    """The number of cards turned, which is the place of the last king in a uniform order.

    >>> cards_turned()[51], cards_turned().mean()
    (Fraction(16, 221), Fraction(212, 5))
    """
    places = range(1, checked_deck(deck).size + 1)
    return Distribution({place: comb(place - 1, deck.suits - 1) for place in places})


def win_probability(deck: Deck = STANDARD) -> Fraction:
    """The chance that every card is turned.

    >>> win_probability()
    Fraction(1, 13)
    """
    return cards_turned(deck)[deck.size]


def win_chance(turned: int, kings: int, deck: Deck = STANDARD) -> Fraction:
    """The chance of a win once `turned` cards have been seen, `kings` of them kings.

    >>> win_chance(turned=40, kings=3)
    Fraction(1, 12)
    """
    turned = whole_number(turned, "The number of cards turned", 0, checked_deck(deck).size)
    unseen = deck.size - turned
    kings = whole_number(
        kings, f"The number of kings in {turned} cards", max(0, deck.suits - unseen),
        min(turned, deck.suits),
    )  # fmt: skip
    return Fraction(deck.suits - kings, unseen) if unseen else Fraction(1)


def win_chance_given(seen: Mapping[int, int | Card], deck: Deck = STANDARD) -> Fraction:
    """The chance of a win once some bottom cards are known: hour -> the rank, or card, under it.

    It is 0 if they close a loop, and otherwise the share of the unseen cards that lead home.

    >>> win_chance_given({1: 13}), win_chance_given({2: 9, 9: 2})
    (Fraction(7, 51), Fraction(0, 1))
    """
    hours = len(checked_deck(deck).hours)
    arrows = {}
    for hour, card in mapping(seen, "The cards seen", "{1: 13} for a king under 1 o’clock").items():
        hour = whole_number(hour, "An hour (the centre has no arrow)", 1, hours)
        rank = card.rank if isinstance(card, Card) else card
        arrows[hour] = whole_number(rank, f"The rank under {hour} o’clock", 1, deck.ranks)
    with_suits(arrows.values(), deck)  # This refuses a fifth card of one rank.
    for card, times in Counter(seen.values()).items():
        if isinstance(card, Card) and times > 1:
            raise DealError(
                f"The {card.name} cannot be under {times} hours. Give it once, or give ranks."
            )
    if loops_among(arrows):
        return Fraction(0)
    home = [deck.centre]
    for pile in home:
        home += [hour for hour, rank in arrows.items() if rank == pile]
    # Each pile that leads home, but for the centre, has shown one card of those ranks.
    return Fraction(deck.suits * len(home) - (len(home) - 1), deck.size - len(arrows))


def no_bottom_king(deck: Deck = STANDARD) -> Fraction:
    """The chance that no hour has a king for its bottom card.

    >>> no_bottom_king()
    Fraction(1406, 4165)
    """
    elsewhere = checked_deck(deck).size - len(deck.hours)
    return Fraction(comb(elsewhere, deck.suits), comb(deck.size, deck.suits))


def self_loop_count(deck: Deck = STANDARD) -> Distribution:
    """The number of hours that point at themselves, by inclusion and exclusion.

    >>> f"{float(self_loop_count().at_least(1)):.2%}"
    '61.39%'
    """
    # E[x^count] is the sum over k of ways[k] (x − 1)^k.
    return _expanded(deck, lambda k: -1)


def expected_loops(length: int, deck: Deck = STANDARD) -> Fraction:
    """The expected number of loops through exactly `length` hours.

    >>> expected_loops(1)
    Fraction(12, 13)
    """
    length = whole_number(length, "The length of a loop", 1)
    hours = len(checked_deck(deck).hours)
    if length > hours:
        return Fraction(0)
    possible_loops = comb(hours, length) * factorial(length - 1)
    return Fraction(possible_loops * deck.suits**length, perm(deck.size, length))


def loop_count(deck: Deck = STANDARD) -> Distribution:
    """The number of loops.

    >>> loop_count()[0], f"{float(loop_count()[1]):.2%}"
    (Fraction(1, 13), '35.45%')
    """
    # E[x^count] is the sum over k of ways[k] (x − 1) x (x + 1) … (x + k − 2).
    return _expanded(deck, lambda k: k - 1)


def watch_rescue(strategy: str = "random-card", deck: Deck = STANDARD) -> Fraction:
    """The share of all deals that the plain game loses and Watch wins.

    >>> [f"{float(watch_rescue(s)):.2%}" for s in ("random-card", "fullest-bottom", "peek")]
    ['20.66%', '29.69%', '35.45%']
    """
    if strategy == "peek":
        return loop_count(deck)[1]
    if strategy not in SOLVED_STRATEGIES:
        raise ValueError(
            f"There is no exact value for the strategy {strategy!r}. Use 'random-card', "
            "'fullest-bottom' or 'peek', or estimate another with simulate(watch=...)."
        )
    # With m cards face down, a random card wins with chance 1/m, and the bottom of a pile of r
    # cards with chance r/m.
    losses = {deck.size - t: p for t, p in cards_turned(deck).items() if t < deck.size}
    pile = dict.fromkeys(losses, Fraction(1))
    if strategy == "fullest-bottom":
        pile = _expected_fullest_pile(deck)
    return sum((chance * pile[m] / m for m, chance in losses.items()), Fraction(0))


def long_run_rate(deck: Deck, strategy: str | None) -> Fraction:
    """The chance of a win in the plain game, or in Watch with a solved strategy.

    >>> long_run_rate(STANDARD, None), f"{float(long_run_rate(STANDARD, 'peek')):.2%}"
    (Fraction(1, 13), '43.15%')
    """
    return win_probability(deck) + (watch_rescue(strategy, deck) if strategy else 0)


def _expanded(deck: Deck, c: Callable[[int], int]) -> Distribution:
    """The law whose weights are the coefficients of Σ ways[k] (x + c(0)) … (x + c(k − 1)).

    ways[k] counts the ways to choose k hours, and deal bottom cards that give them k set ranks. The
    sum is expanded by Horner's rule.
    """
    hours = len(checked_deck(deck).hours)
    weights: list[int] = []
    for k in reversed(range(hours + 1)):
        ways = comb(hours, k) * deck.suits**k * perm(deck.size - k, hours - k)
        pairs = zip([ways, *weights], [*weights, 0], strict=True)
        weights = [shifted + c(k) * same for shifted, same in pairs]
    return Distribution(dict(enumerate(weights)))


def _expected_fullest_pile(deck: Deck) -> dict[int, Fraction]:
    """For each m: the mean size of the fullest pile when play stops with m cards face down.

    A pile has as many cards left as there are unseen cards of its rank, and the unseen cards are
    a uniform choice of m from those that are not kings.
    """
    hours, others = len(deck.hours), deck.size - deck.suits
    # A polynomial is held as one integer with a coefficient to each `width` bits, so that Python's
    # own multiplication raises it to a power.
    width = others + 1
    mask = (1 << width) - 1
    one_rank = 0
    total: Counter[int] = Counter()
    for cap in range(deck.suits):
        one_rank += comb(deck.suits, cap) << (width * cap)
        capped = one_rank**hours
        for m in range(cap * hours + 1):
            total[m] += capped & mask
            capped >>= width
    return {m: deck.suits - Fraction(total[m], comb(others, m)) for m in range(others + 1)}
