from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clocklab as cl
from tests.strategies import deals


@given(deals.filter(lambda deal: deal.deck.ranks > 1), st.data())
def test_every_edit_moves_one_arrow_and_leaves_a_deal_whose_verdict_matches_play(deal, data):
    deck = deal.deck
    edits = st.tuples(st.sampled_from(deck.hours), st.integers(1, deck.ranks))
    for hour, target in data.draw(st.lists(edits, min_size=1, max_size=12)):
        arrows = dict(list(cl.arrow_graph(deal).edges))
        if arrows[hour] != target and Counter(arrows.values())[target] == deck.suits:
            with pytest.raises(ValueError, match="would move a second arrow"):
                cl.redirect(deal, hour, target)
            continue
        edited = cl.redirect(deal, hour, target)
        assert sorted(edited.cards) == sorted(deck.cards)
        assert dict(list(cl.arrow_graph(edited).edges)) == arrows | {hour: target}
        moved = sum(a != b for a, b in zip(deal.cards, edited.cards, strict=True))
        assert moved == (0 if arrows[hour] == target else 2)
        assert cl.play(edited).won == (not cl.loops(edited))
        deal = edited


def test_bottom_cards_alone_can_be_redirected():
    bottoms = cl.Deal.from_ranks([2, 3, 4], cl.Deck(4, 2))
    assert cl.redirect(bottoms, 3, 1) == cl.Deal.from_ranks([2, 3, 1], cl.Deck(4, 2))


@pytest.mark.parametrize("deck", [cl.Deck(), cl.Deck(7, 1), cl.Deck(2, 3), cl.Deck(1, 1)], ids=str)
def test_every_possible_request_is_built_and_the_rest_refused(deck):
    hours = len(deck.hours)
    for count in range(hours + 1):
        deal = cl.find_deal(loops=count, deck=deck, rng=count)
        assert len(cl.loops(deal)) == count
        assert cl.play(deal).won == (count == 0)
        for length in range(1, hours + 2):
            if count and length + count - 1 <= hours:
                found = cl.loops(cl.find_deal(loops=count, loop_length=length, deck=deck, rng=0))
                assert len(found) == count
                assert length in map(len, found)
            else:
                with pytest.raises(ValueError, match=r"No deal has|cannot have"):
                    cl.find_deal(loops=count, loop_length=length, deck=deck)


def test_an_impossible_request_gets_its_reason():
    with pytest.raises(ValueError, match="13 loops: that takes 13 hours, and the dial has 12"):
        cl.find_deal(loops=13)
    with pytest.raises(ValueError, match="Say what to find"):
        cl.find_deal()
    with pytest.raises(ValueError, match="at least 1"):
        cl.find_deal(loop_length=0)


def test_a_length_alone_asks_for_one_loop():
    assert [len(loop) for loop in cl.loops(cl.find_deal(loop_length=5, rng=0))] == [5]


def test_a_seed_builds_the_same_deal_again():
    first, again, other = (cl.find_deal(loops=2, rng=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(("hour", "target"), [(0, 1), (13, 1), (1, 0), (1, 14)])
def test_an_arrow_runs_from_an_hour_to_a_pile(hour, target):
    with pytest.raises(ValueError, match=r"must be from 1 to 1[23],"):
        cl.redirect(cl.example("win"), hour, target)


def test_a_rank_with_none_to_spare_is_traced_to_the_hours_that_hold_it():
    with pytest.raises(ValueError, match="bottom of 1 and 3 o’clock"):
        cl.redirect(cl.Deal.from_ranks([4, 1, 4], cl.Deck(4, 2)), 2, 4)
