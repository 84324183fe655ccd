from collections import Counter
from itertools import pairwise, permutations, product
from math import comb

import numpy as np
import pytest
from scipy import stats

import clocklab as cl
from clocklab import shuffles
from clocklab.simulation.quick_shuffle import (
    drawn_cards,
    even_draws,
    even_numbers,
    shuffled_columns,
)

ALL = [
    shuffles.fair,
    shuffles.faulty_swap,
    shuffles.riffle(3),
    shuffles.riffle(1, start="gathered"),
]


def fit(rows, weights):
    """The p-value of these rows under a law given as order -> weight."""
    seen = Counter(map(tuple, rows.tolist()))
    weights = {order: weight for order, weight in weights.items() if weight}
    assert set(seen) <= set(weights)
    expected = np.array(list(weights.values())) * len(rows) / sum(weights.values())
    return stats.chisquare([seen[order] for order in weights], expected).pvalue


def shuffled(shuffle, size, count=60_000):
    return shuffle(np.tile(np.arange(size), (count, 1)), np.random.default_rng(1))


@pytest.mark.parametrize("deck", [cl.Deck(3, 2), cl.Deck(5, 1), cl.Deck(2, 4)], ids=str)
def test_every_sequence_of_draws_gives_every_order_equally_often(deck):
    draws = np.array(list(product(*map(range, range(deck.size, 0, -1)))), np.uint8)
    orders = Counter(map(tuple, drawn_cards(draws.T, deck).T.tolist()))
    assert orders == Counter(permutations(card.rank for card in deck.cards))


@pytest.mark.parametrize("deck", [cl.Deck(3, 2), cl.Deck(5, 1), cl.Deck(3, 3)], ids=str)
def test_the_simulators_shuffle_is_uniform_over_a_small_decks_orders(deck):
    rows = shuffled_columns(100_000, deck, np.random.default_rng(1)).T
    assert fit(rows, {deal.ranks: 1 for deal in cl.all_deals(deck)}) > 0.001


@pytest.mark.parametrize("shape", [(13, 4), (127, 2), (23, 11), (51, 5), (129, 1)])
def test_the_simulators_shuffle_puts_any_rank_anywhere(shape):
    deck = cl.Deck(*shape)
    cards = shuffled_columns(10_001, deck, np.random.default_rng(1))
    assert (sorted(card.rank for card in deck.cards) == np.sort(cards, axis=0).T).all()
    table = [np.bincount(place, minlength=deck.ranks + 1)[1:] for place in cards]
    # Whole decks fix the table's margins, and stretch the statistic by N / (N − 1).
    statistic = stats.chisquare(table, axis=None).statistic * (deck.size - 1) / deck.size
    assert stats.chi2.sf(statistic, (deck.size - 1) * (deck.ranks - 1)) > 0.001


class EveryValueOnce:
    """Stands in for a Generator: gives all 16-bit values, then answers each redraw with 0."""

    def integers(self, limit, size=None, dtype=None):
        if size is None:
            self.redrawn = len(limit)
            return np.zeros_like(limit)
        return np.arange(2**16, dtype=np.uint16).view(dtype)


@pytest.mark.parametrize("limit", [1, 2, 52, 256, 26 * 27, 127 * 128])
def test_sixteen_bits_are_shared_out_exactly_evenly(limit):
    rng = EveryValueOnce()
    counts = np.bincount(even_numbers(np.array([[limit]], np.uint16), 2**16, rng)[0])
    counts[0] -= rng.redrawn
    assert len(counts) == limit
    assert counts.min() == counts.max() > 0


def test_draws_that_share_their_bits_are_independent():
    draws = even_draws(100_000, 52, np.random.default_rng(1))
    for place in (1, 12, 25):
        pairs = dict.fromkeys(product(range(52 - place), range(place + 1)), 1)
        assert fit(draws[[place, 51 - place]].T, pairs) > 0.001


def test_fair_is_uniform():
    assert fit(shuffled(shuffles.fair, 4), dict.fromkeys(permutations(range(4)), 1)) > 0.001


def test_faulty_swap_has_the_law_of_the_bug():
    law = Counter()
    for others in product(range(4), repeat=4):
        order = list(range(4))
        for position, other in enumerate(others):
            order[position], order[other] = order[other], order[position]
        law[tuple(order)] += 1
    rows = shuffled(shuffles.faulty_swap, 4)
    assert fit(rows, law) > 0.001
    assert fit(rows, dict.fromkeys(law, 1)) < 1e-100


@pytest.mark.parametrize("times", [1, 2, 3])
def test_riffles_follow_the_bayer_diaconis_formula(times):
    def rising_sequences(order):
        return 1 + sum(a > b for a, b in pairwise(map(order.index, range(5))))

    law = {
        order: comb(2**times + 5 - rising_sequences(order), 5) for order in permutations(range(5))
    }
    assert sum(law.values()) == 2 ** (times * 5)
    assert fit(shuffled(shuffles.riffle(times), 5), law) > 0.001


@pytest.mark.parametrize("shuffle", ALL)
@pytest.mark.parametrize("shape", [(7, 52), (1, 1), (0, 52), (2, 1000)])
def test_a_shuffle_keeps_each_decks_cards_and_follows_its_seed(shuffle, shape):
    decks = np.asfortranarray(np.arange(np.prod(shape)).reshape(shape))
    result = shuffle(decks, np.random.default_rng(1))
    assert np.array_equal(np.sort(result, axis=1), decks)
    assert np.array_equal(shuffle(decks, np.random.default_rng(1)), result)


@pytest.mark.parametrize("shuffle", ALL)
def test_a_single_deck_needs_a_row_of_its_own(shuffle):
    with pytest.raises(ValueError, match="one deck in each row"):
        shuffle([1, 2, 3], np.random.default_rng(1))


@pytest.mark.parametrize("times", [-1, 2.5, "7", 10**6])
def test_a_bad_number_of_riffles_is_refused(times):
    with pytest.raises(ValueError, match="number of riffles"):
        shuffles.riffle(times)


def test_a_bad_start_is_refused():
    with pytest.raises(ValueError, match="one of new, gathered"):
        shuffles.riffle(1, start="sorted")


@pytest.mark.parametrize(
    ("start", "suits", "order"),
    [
        ("new", 4, "123123123123"),
        ("gathered", 4, "111122223333"),
        ("kings-first", 4, "333322221111"),
        ("factory", 4, "123123321321"),
        ("factory", 1, "123"),
        ("factory", 3, "123123321"),
        ("factory", 6, "123123123321321321"),
    ],
)
def test_no_riffles_leave_the_deck_as_it_starts(start, suits, order):
    (deck,) = shuffles.riffle(0, start=start)([[1, 2, 3] * suits], np.random.default_rng(1))
    assert "".join(map(str, deck)) == order


def test_a_riffle_is_named_as_it_was_asked_for():
    assert repr(shuffles.riffle(7)) == "riffle(7)"
    assert repr(shuffles.riffle(2, start="factory")) == "riffle(2, start='factory')"
