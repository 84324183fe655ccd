from collections import Counter
from dataclasses import FrozenInstanceError

import numpy as np
import pytest
from hypothesis import given
from scipy import stats

import clocklab as cl
from tests.strategies import deals


@pytest.mark.parametrize(
    ("ranks", "suits", "cause"),
    [
        (0, 4, "ranks must be at least 1"),
        (13, -1, "suits must be at least 1"),
        (2.5, 4, "whole number"),
        ("13", 4, "whole number"),
        (True, 4, "whole number"),
        (float("nan"), 4, "whole number"),
        (10**9, 10**9, "limit is 1,000"),
    ],
)
def test_a_deck_that_cannot_exist_is_refused(ranks, suits, cause):
    with pytest.raises(ValueError, match=cause):
        cl.Deck(ranks, suits)


def test_numpy_integers_make_the_same_deck():
    assert repr(cl.Deck(np.int8(100), np.int8(4))) == "Deck(ranks=100, suits=4)"


def test_the_first_round_is_the_bottom_and_the_last_card_tops_the_centre():
    deal = cl.Deal.shuffled(1)
    assert [pile[-1] for pile in deal.piles.values()] == list(deal.cards[:13])
    assert deal.piles[13][0] == deal.cards[-1]
    assert list(deal.bottom_cards) == list(range(1, 13))


def test_a_seed_repeats_and_a_generator_moves_on():
    assert cl.Deal.shuffled(rng=7) == cl.Deal.shuffled(rng=7) != cl.Deal.shuffled(rng=8)
    rng = np.random.default_rng(7)
    assert cl.Deal.shuffled(rng) != cl.Deal.shuffled(rng)


def test_the_shuffle_is_uniform():
    rng = np.random.default_rng(0)
    counts = Counter(cl.Deal.shuffled(rng, cl.Deck(2, 2)) for _ in range(4800))
    assert len(counts) == 24
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_a_deal_cannot_be_changed():
    deal = cl.example("win")
    deal.piles.clear()
    assert len(deal.piles) == 13
    with pytest.raises(FrozenInstanceError):
        deal.cards = ()


@given(deals)
def test_piles_and_ranks_rebuild_the_deal(deal):
    assert cl.Deal.from_piles(deal.piles, deal.deck) == deal
    assert cl.Deal.from_ranks(deal.ranks, deal.deck).ranks == deal.ranks


def test_reshuffling_moves_all_but_the_bottom_cards():
    deal = cl.example("win")
    others = [deal.reshuffled(seed) for seed in range(20)]
    fixed = [i for i in range(52) if all(other.cards[i] == deal.cards[i] for other in others)]
    assert fixed == list(range(12))


def test_bottom_cards_alone_have_loops_but_cannot_be_played():
    bottoms = cl.Deal(cl.example("several-loops").cards[:12])
    assert cl.loops(bottoms) == cl.loops(cl.example("several-loops"))
    with pytest.raises(cl.DealError, match="reshuffled"):
        cl.play(bottoms)
    assert not cl.play(bottoms.reshuffled(1)).won


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cl.Deal(cl.Deck().cards[:51]), "has 51"),
        (lambda: cl.Deal((*cl.Deck().cards[:51], cl.Card(1, 0))), "AS is there more than once"),
        (lambda: cl.Deal(cl.Deck(14, 1).cards), "no 14S"),
        (lambda: cl.Deal(cl.Deck(1, 5).cards), "no AS2"),
        (lambda: cl.Deal("AS 2S"), "Deal.parse"),
        (lambda: cl.Deal(7), "sequence of cards"),
        (lambda: cl.Deal.from_ranks([7] * 52), "too many cards of rank seven"),
        (lambda: cl.Deal.from_ranks([0] * 52), "from 1 to 13"),
        (lambda: cl.Deal.from_piles({1: ()}), "numbered 1 to 13"),
        (lambda: cl.Deal.from_ranks([14] * 52), "from 1 to 13"),
        (lambda: cl.Deal.from_piles({1: ()}, cl.Deck(1, 2)), "Pile 1 has 0 cards"),
        (lambda: cl.Card(0, 0), "rank must be from 1 to 1,000"),
        (lambda: cl.Card(1, -1), "suit must be from 0 to 999"),
        (lambda: cl.Deal.shuffled(rng=-1), "rng must be"),
        (lambda: cl.Deal.shuffled(cl.Deck()), "rng must be"),
        (lambda: cl.Deal.shuffled(deck=(13, 4)), "must be a Deck"),
        (lambda: cl.example("win").swapped("KS", "5"), "not a card of this deal"),
        (lambda: cl.play("AS 2S"), "must be a Deal"),
        (lambda: cl.loops(None), "must be a Deal"),
        (lambda: cl.example("wim"), "Choose from: win"),
        (lambda: cl.all_deals(cl.Deck()), r"about 9.2e\+49 patterns"),
        (lambda: cl.all_deals(cl.Deck(10, 1)), "has 3,628,800 patterns"),
        (lambda: cl.all_deals(cl.Deck(1000, 1)), "limit"),
    ],
)
def test_mistakes_are_named_at_the_call(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_cards_past_the_first_pack_and_past_the_king_are_numbered():
    cards = [cl.Card(7, 3), cl.Card(7, 4), cl.Card(12, 9), cl.Card(14, 2)]
    assert repr(cards) == "[7C, 7S2, QH3, 14D]"
    assert [card.name for card in cards[2:]] == ["queen of hearts (pack 3)", "14 of diamonds"]


@pytest.mark.parametrize("deck", [cl.Deck(), cl.Deck(4, 2), cl.Deck(1, 2)], ids=str)
def test_a_deal_is_read_back_from_what_it_prints(deck):
    whole = cl.Deal.shuffled(1, deck)
    for deal in (whole, cl.Deal(tuple(whole.bottom_cards.values()), deck)):
        assert cl.Deal.parse(str(deal), deck=deck) == deal
        assert eval(repr(deal), vars(cl).copy()) == deal


def test_a_file_of_deals_may_be_dealt_pile_by_pile(tmp_path):
    (tmp_path / "deals.txt").write_text("AS AH 2S 2H 3S 3H")
    (deal,) = cl.read_deals(tmp_path / "deals.txt", deck=cl.Deck(3, 2), dealt="piles")
    assert str(deal.piles) == "{1: (AS, AH), 2: (2S, 2H), 3: (3S, 3H)}"


def test_a_printed_deal_names_the_centre():
    labels = [line.partition(":")[0] for line in str(cl.example("win")).splitlines()]
    assert labels == [*map(str, range(1, 13)), "centre"]
