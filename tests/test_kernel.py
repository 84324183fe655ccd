from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clocklab as cl
from clocklab.simulation.kernel import Batch, as_columns, batch_size, loop_starts
from clocklab.watch import STRATEGIES
from tests.strategies import decks

# Each side of every change in the size of a pile's integer, and the extremes.
ODD_DECKS = [
    cl.Deck(*shape)
    for shape in [
        *[(1, 1), (1, 4), (2, 1), (13, 1), (3, 4), (3, 5), (15, 4), (16, 4), (13, 8), (13, 9)],
        *[(15, 16), (15, 17), (52, 8), (255, 1), (256, 1), (2, 500), (1, 1000), (1000, 1)],
    ]
]
NEW = list(range(1, 14)) * 4


def some_deals(deck, count, seed=0):
    rng = np.random.default_rng(seed)
    return [cl.Deal.shuffled(rng, deck) for _ in range(count)]


def check_against_the_engine(deals):
    deck, rows = deals[0].deck, np.array([deal.ranks for deal in deals])
    assert cl.play_many(rows, deck).tolist() == [cl.play(deal).turned for deal in deals]

    cards = as_columns(rows, deck)
    lowest_hours = [(np.flatnonzero(column) + 1).tolist() for column in loop_starts(cards, deck).T]
    assert lowest_hours == [[loop[0] for loop in cl.loops(deal)] for deal in deals]

    for name in STRATEGIES:
        batch, rng = Batch(cards, deck), np.random.default_rng(5)
        batch.play()
        turned = batch.play_watch(STRATEGIES[name], np.random.default_rng(5))
        assert turned.tolist() == [cl.play(deal, watch=name, rng=rng).turned for deal in deals]


def test_the_kernel_plays_standard_deals_as_the_engine_does():
    check_against_the_engine(some_deals(cl.Deck(), 1000))


@pytest.mark.parametrize("deck", ODD_DECKS, ids=str)
def test_the_kernel_plays_odd_decks_as_the_engine_does(deck):
    check_against_the_engine(some_deals(deck, 8 if deck.size > 200 else 40))


@given(decks, st.integers(1, 6), st.integers(0, 2**32))
def test_the_kernel_plays_any_deck_as_the_engine_does(deck, count, seed):
    check_against_the_engine(some_deals(deck, count, seed))


@pytest.mark.parametrize("deck", [cl.Deck(3, 2), cl.Deck(4, 2), cl.Deck(3, 3)], ids=str)
def test_every_deal_of_a_small_deck_gives_the_exact_law(deck):
    turned = cl.play_many([deal.ranks for deal in cl.all_deals(deck)], deck)
    law = cl.exact.cards_turned(deck)
    assert Counter(turned.tolist()) == {t: p * len(turned) for t, p in law.items()}


def test_rows_keep_their_numbers_from_batch_to_batch():
    deck = cl.Deck(3, 2)
    pairs = batch_size(deck) // 2 + 2
    rows = np.tile([[2, 3, 1, 1, 2, 3], [1, 2, 3, 1, 2, 3]], (pairs, 1))
    assert cl.play_many(rows, deck).tolist() == [6, 2] * pairs
    rows[-1, 0] = 2
    with pytest.raises(cl.DealError, match=f"Row {len(rows) - 1:,} "):
        cl.play_many(rows, deck)


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, ">i4", np.uint64, float])
@pytest.mark.parametrize("order", "CF")
def test_any_array_of_numbers_will_do_and_is_left_alone(dtype, order):
    deals = some_deals(cl.Deck(), 5)
    rows = np.array([deal.ranks for deal in deals], dtype, order=order)
    rows.flags.writeable = False
    turned = cl.play_many(rows)
    assert turned.dtype == np.int64
    assert turned.tolist() == [cl.play(deal).turned for deal in deals]


@pytest.mark.parametrize("nothing", [[], np.empty((0, 52), int)])
def test_no_rows_give_no_counts(nothing):
    assert cl.play_many(nothing).shape == (0,)


@pytest.mark.parametrize(
    ("ranks", "message"),
    [
        ([NEW, [2, *NEW[1:]]], "Row 1 .* 5 cards of rank 2, and there must be 4"),
        ([NEW, NEW, [rank - 1 for rank in NEW]], "Row 2 .* holds 0, .* from 1 to 13"),
        ([[14, *NEW[1:]]], "Row 0 .* holds 14"),
        ([[257, *NEW[1:]]], "Row 0 .* holds 257"),
        ([[1.5, *NEW[1:]]], "Row 0 .* holds 1.5"),
        ([[np.nan, *NEW[1:]]], "Row 0 .* holds nan"),
        ([NEW, NEW[1:]], "Row 1 must list 52 ranks"),
        ([NEW, [[1, 2], *NEW[1:]]], "must be numbers"),
        (NEW, r"shape \(52,\).*\[deal.ranks\]"),
        ([[1, 2, 1, 2]], "pass deck="),
        ([["A"] * 52], "must be numbers"),
        ([cl.Deal.shuffled(1)], "deal.ranks"),
        (None, "not None"),
    ],
)
def test_what_is_not_a_deck_is_refused(ranks, message):
    with pytest.raises(cl.DealError, match=message):
        cl.play_many(ranks)


def test_a_strategy_added_to_the_table_is_played_as_it_is_written(monkeypatch):
    def highest_top(table):
        return max(table.face_down), 0

    monkeypatch.setitem(STRATEGIES, "highest-top", highest_top)
    added, own, peeking = (
        cl.simulate(500, rng=1, watch=watch)
        for watch in ("highest-top", lambda table: highest_top(table), "peek")
    )
    assert added.cards_turned == own.cards_turned != peeking.cards_turned
    assert added.exact is None and "Watch (highest-top)" in repr(added)
    batch = Batch(as_columns(np.array([NEW]), cl.Deck()), cl.Deck())
    with pytest.raises(ValueError, match="no quick form"):
        batch.play_watch(highest_top, np.random.default_rng(1))
