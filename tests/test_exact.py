import re
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from IPython.lib.pretty import pretty
from scipy import stats

import clocklab as cl
from clocklab import exact
from clocklab.distribution import Distribution, Exact
from tests.strategies import decks

SMALL = [(1, 3), (2, 1), (2, 5), (3, 2), (4, 2), (3, 3), (6, 1)]


@pytest.fixture(scope="module", params=SMALL, ids=str)
def games(request):
    return [cl.play(deal) for deal in cl.all_deals(cl.Deck(*request.param))]


def shares(values):
    counts = Counter(values)
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}


def mean(values):
    return sum(value * share for value, share in shares(values).items())


def test_enumeration_lists_each_pattern_once():
    patterns = [deal.ranks for deal in cl.all_deals(cl.Deck(3, 2))]
    assert patterns == sorted(set(permutations([1, 1, 2, 2, 3, 3])))


def test_play_against_brute_force(games):
    deck = games[0].deal.deck
    assert dict(exact.cards_turned(deck)) == shares(game.turned for game in games)
    assert exact.win_probability(deck) == mean(game.won for game in games)


def test_loops_against_brute_force(games):
    deck = games[0].deal.deck
    lengths = [Counter(map(len, cl.loops(game.deal))) for game in games]
    assert dict(exact.loop_count(deck)) == shares(found.total() for found in lengths)
    assert dict(exact.self_loop_count(deck)) == shares(found[1] for found in lengths)
    for length in range(1, deck.ranks + 2):
        assert exact.expected_loops(length, deck) == mean(found[length] for found in lengths)
    assert exact.no_bottom_king(deck) == mean(
        all(card.rank != deck.centre for card in game.deal.bottom_cards.values()) for game in games
    )


def test_the_mid_game_chance_against_brute_force(games):
    deck = games[0].deal.deck
    outcomes = {}
    for game in games:
        for turned in range(game.turned + 1):
            seen = tuple(move.card.rank for move in game.moves[:turned])
            outcomes.setdefault(seen, []).append(game.won)
    for seen, wins in outcomes.items():
        assert exact.win_chance(len(seen), seen.count(deck.centre), deck) == mean(wins)


def test_watch_against_brute_force(games):
    deck = games[0].deal.deck
    lost = [game for game in games if not game.won]
    for strategy in ("fullest-bottom", "peek"):
        rescued = sum(cl.play(game.deal, watch=strategy).won for game in lost)
        assert exact.watch_rescue(strategy, deck) == Fraction(rescued, len(games))
    rescued = sum(
        mean(
            cl.play(game.deal, watch=lambda table, at=(pile, depth): at).won
            for pile, cards in game.face_down.items()
            for depth in range(len(cards))
        )
        for game in lost
    )
    assert exact.watch_rescue("random-card", deck) == Fraction(rescued, len(games))


@given(decks)
def test_both_derivations_give_one_over_the_ranks(deck):
    assert exact.win_probability(deck) == exact.loop_count(deck)[0] == Fraction(1, deck.ranks)
    assert exact.loop_count(deck).mean() == sum(exact.expected_loops(k, deck) for k in deck.hours)


def test_cards_turned_is_negative_hypergeometric():
    others_before_last_king = stats.nhypergeom(52, 48, 4)
    for turned in range(54):
        expected = others_before_last_king.pmf(turned - 4)
        assert float(exact.cards_turned()[turned]) == pytest.approx(expected)


def test_the_standard_deck():
    turned, loops = exact.cards_turned(), exact.loop_count()
    assert turned.variance() == Fraction(1696, 25)
    assert turned.at_most(12) == Fraction(99, 54145)
    assert max(turned, key=turned.get) == 52
    assert (turned[3], turned[53], 3 in turned) == (0, 0, False)
    assert [f"{float(loops[k]):.2%}" for k in (2, 3, 4)] == ["35.44%", "16.31%", "4.30%"]
    assert f"{float(loops.mean()):.5f}" == "1.76555"
    assert f"{float(exact.watch_rescue('fullest-bottom')):.4%}" == "29.6896%"
    assert f"{float(exact.watch_rescue()):.4%}" == "20.6575%"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: exact.win_probability(13), "must be a Deck"),
        (lambda: exact.watch_rescue("best"), "no exact value"),
        (lambda: exact.expected_loops(0), "at least 1"),
        (lambda: exact.win_chance(2, 3), "from 0 to 2"),
        (lambda: exact.win_chance(51, 1), "from 3 to 4"),
        (lambda: exact.win_chance_given({13: 1}), "from 1 to 12"),
        (lambda: exact.win_chance_given({1: 14}), "from 1 to 13"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_tails_of_a_distribution_hold_their_ends():
    deck = cl.Deck(3, 2)
    turned = [cl.play(deal).turned for deal in cl.all_deals(deck)]
    law = exact.cards_turned(deck)
    for value in (0, 2, 3, 3.5, 6, 7):
        assert law.at_least(value) == Fraction(sum(t >= value for t in turned), len(turned))
        assert law.at_most(value) == Fraction(sum(t <= value for t in turned), len(turned))


def test_the_long_run_rate_is_the_share_of_deals_won_with_or_without_watch(games):
    deck = games[0].deal.deck
    for strategy in (None, "fullest-bottom"):
        won = [cl.play(game.deal, watch=strategy).won for game in games]
        assert exact.long_run_rate(deck, strategy) == mean(won)


def test_a_deck_that_cannot_lose_has_a_fraction_for_its_rescues_too():
    assert repr(exact.watch_rescue(deck=cl.Deck(1, 3))) == "Fraction(0, 1)"


def test_a_distribution_shows_its_own_numbers():
    law = Distribution({7: 1, 2: 4, 3: 2, 5: 1})
    assert repr(law) == "<Distribution on 2 to 7, mean 3.25>"
    rows = BeautifulSoup(law._repr_html_(), "html.parser").select("tr:has(td)")
    assert [list(row.stripped_strings) for row in rows] == [
        ["2", "50% (1/2)"],
        ["3", "25% (1/4)"],
        ["5", "12.5% (1/8)"],
        ["7", "12.5% (1/8)"],
    ]
    bars = re.findall(r"width: ([\d.]+)em; background", law._repr_html_())
    assert [float(width) for width in bars] == [12, 6, 3, 3]


def test_an_exact_whole_number_is_shown_with_no_decimal():
    assert [pretty(Exact(top, 2)) for top in (3, 4)] == ["3/2 ≈ 1.5", "2"]


@pytest.mark.parametrize("weights", [{}, {1: 0}, {1: 2, 2: -1}], ids=str)
def test_a_distribution_needs_some_weight_and_none_below_zero(weights):
    with pytest.raises(ValueError, match="weights of at least 0"):
        Distribution(weights)
