from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from math import factorial, perm, prod

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy import stats

import clocklab as cl
from clocklab import atlas
from clocklab.drawing.captions import one_in
from tests.strategies import deals

SMALL = [cl.Deck(*size) for size in [(1, 1), (1, 3), (2, 2), (3, 2), (5, 1), (5, 2), (4, 3)]]


def every_bottom(deck):
    return [cl.Deal(cards, deck) for cards in permutations(deck.cards, deck.ranks - 1)]


@pytest.mark.parametrize("deck", SMALL, ids=str)
def test_the_chances_are_those_of_every_choice_of_bottom_cards(deck):
    counts = Counter(map(cl.shape, every_bottom(deck)))
    listed = cl.shapes(deck)
    assert len(listed) == len(counts)
    assert {s: s.chance for s in listed} == {
        s: Fraction(n, counts.total()) for s, n in counts.items()
    }
    assert [s.chance for s in listed] == sorted((s.chance for s in listed), reverse=True)


def test_networkx_agrees_on_which_shapes_differ_and_on_their_symmetries():
    listed = cl.shapes(cl.Deck(6, 4))
    graphs = [each.graph for each in listed]
    assert not any(nx.is_isomorphic(a, b) for a, b in combinations(graphs, 2))
    for each, graph in zip(listed, graphs, strict=True):
        assert each.symmetries == len(list(nx.vf2pp_all_isomorphisms(graph, graph)))
        assert each.loop_lengths == tuple(sorted(map(len, nx.simple_cycles(graph))))


@given(deals)
def test_a_shape_keeps_the_graph_and_forgets_the_names(deal):
    shape = cl.shape(deal)
    assert nx.is_isomorphic(shape.graph, cl.arrow_graph(deal))
    assert cl.shape(shape.deal(1)) == shape and hash(cl.shape(shape.deal(2))) == hash(shape)


def test_every_listed_shape_is_the_shape_of_its_own_deals():
    rng = np.random.default_rng(0)
    assert all(cl.shape(each.deal(rng)) == each for each in cl.shapes(cl.Deck(9, 3)))


def test_a_seed_gives_the_same_deal_of_a_shape_again():
    shape = cl.shape(cl.example("win"))
    assert shape.deal(1) == shape.deal(1) != shape.deal(2)


def test_a_shapes_deal_is_uniform_among_the_deals_of_that_shape():
    deck, rng = cl.Deck(3, 2), np.random.default_rng(1)
    shape = cl.shape(cl.Deal.from_ranks([1, 1], deck))
    alike = [d for o in permutations(deck.cards) if cl.shape(d := cl.Deal(o, deck)) == shape]
    counts = Counter(shape.deal(rng) for _ in range(30 * len(alike)))
    assert set(counts) == set(alike) and stats.chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize(
    ("ranks", "suits", "count"),
    [(4, 2, 14), (6, 4, 119), (13, 1, 272), (13, 2, 37_838), (13, 12, 163_799), (13, 4, 146_437)],
)
def test_the_weights_of_a_decks_shapes_add_up_to_all_its_bottom_cards(ranks, suits, count):
    census = atlas.census(cl.Deck(ranks, suits))
    assert len(census) == count
    assert census.weights(suits).sum() == perm(ranks * suits, ranks - 1)


def test_endless_suits_give_random_mappings_and_cayleys_formula():
    census = atlas.census(cl.Deck(9, 9))
    weights = census.weights(None)
    assert (weights.sum(), weights[census.columns["loop_count"] == 0].sum()) == (9**8, 9**7)


def test_each_list_of_loop_lengths_has_the_chance_that_its_formula_gives():
    census = atlas.census(cl.Deck())
    lists, place = census.loop_lengths
    weights = census.weights(4)
    assert len(lists) == 272
    for index, lengths in enumerate(lists):
        k, z = sum(lengths), prod(n**c * factorial(c) for n, c in Counter(lengths).items())
        chance = Fraction(perm(12, k) * 4**k, z * perm(52, k)) * (
            1 - Fraction(4 * (12 - k), 52 - k)
        )
        assert Fraction(weights[place == index].sum(), perm(52, 12)) == chance


def test_the_largest_deck_has_a_shape_but_no_list_of_them():
    path = cl.Deal.from_ranks(range(2, 1001), cl.Deck(1000, 1))
    assert cl.shape(path).chance == Fraction(1, 1000)
    for deck in (path.deck, cl.Deck(15, 4), cl.Deck(17, 2)):
        with pytest.raises(ValueError, match="too many shapes"):
            cl.shapes(deck)


def test_a_shape_shows_its_chance():
    shape = cl.shape(cl.Deal.from_ranks([1, 2], cl.Deck(3, 2)))
    assert repr(shape) == "<Shape: 2 loops of length 1 and 1, 1 deal in 8>"
    assert (
        "Loops of 1 and 1; 0 hours leading home; 2 symmetries. 1 deal in 7.5." in shape._repr_svg_()
    )
    assert [one_in(Fraction(1, n)) for n in (1, 13, 12_301, 5_891_000_000_000, 2 * 10**18)] == [
        f"1 deal in {n}" for n in ("1", "13", "12,301", "5.89 trillion", "2.0 × 10¹⁸")
    ]


def test_a_deck_at_the_limit_is_listed(monkeypatch):
    monkeypatch.setattr(atlas, "MOST_RANKS", (4, 4, 4))
    assert len(cl.shapes(cl.Deck(4, 2))) == 14
