from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import clocklab as cl
from clocklab.arrows import roles
from clocklab.drawing.captions import ending
from clocklab.game import loops_to_blame
from tests.strategies import deals


@given(deals)
def test_play_is_a_chain_from_the_centre_to_the_last_king(deal):
    moves, centre = cl.play(deal).moves, deal.deck.centre
    assert moves[0].source == moves[-1].target == centre
    assert all(move.target == after.source for move, after in pairwise(moves))
    assert sum(move.card.rank == centre for move in moves) == deal.deck.suits
    for number, pile in deal.piles.items():
        taken = tuple(move.card for move in moves if move.source == number)
        assert taken == pile[: len(taken)]


@given(deals)
def test_loops_are_the_cycles_that_networkx_finds(deal):
    graph, found = cl.arrow_graph(deal), cl.loops(deal)
    assert sorted(map(sorted, found)) == sorted(map(sorted, nx.simple_cycles(graph)))
    assert found == sorted(found)
    for loop in found:
        assert loop[0] == min(loop)
        assert all(graph.has_edge(*step) for step in pairwise((*loop, loop[0])))
    assert graph.out_degree(deal.deck.centre) == 0


@given(deals)
def test_the_arrow_rule(deal):
    game = cl.play(deal)
    assert game.won == nx.is_arborescence(cl.arrow_graph(deal).reverse()) == (not cl.loops(deal))
    assert game.won == cl.play(deal.reshuffled(0)).won
    for pile, role in roles(deal).items():
        if role != "feeder":
            assert (pile in game.face_down) == (role == "loop")


@pytest.mark.parametrize(
    ("name", "turned", "lengths"),
    [
        ("win", 52, []),
        ("one-card-left", 51, [1]),
        ("quickest-loss", 4, [1, 1, 2]),
        ("seven-under-seven", 47, [1]),
        ("long-loop", 36, [7]),
        ("several-loops", 38, [1, 2, 3]),
        ("twelve-self-loops", 39, [1] * 12),
        ("six-two-loops", 23, [2] * 6),
        ("one-twelve-loop", 23, [12]),
    ],
)
def test_the_examples_are_what_their_names_say(name, turned, lengths):
    deal = cl.example(name)
    assert cl.play(deal).turned == turned
    assert sorted(map(len, cl.loops(deal))) == lengths


def test_the_ending_names_the_cause():
    assert "fourth king came last" in ending(cl.play(cl.example("win")))[1]
    assert ending(cl.play(cl.example("several-loops"))) == (
        "Lost, with 14 cards face down.",
        "The fourth king came too soon. "
        "The bottom cards make 3 loops: 1 → 8 → 9 → 1, 2 → 7 → 2 and 3 → 3.",
    )


@given(deals)
def test_watch_only_adds_to_a_lost_game(deal):
    plain, watch = cl.play(deal), cl.play(deal, watch=True, rng=0)
    if plain.won:
        assert watch == plain
    else:
        assert watch.moves[: watch.swap.after] == plain.moves[:-1]
        assert watch.swap.king == watch.moves[-1].card == plain.moves[-1].card
        assert len({move.card for move in watch.moves}) == watch.turned > plain.turned


@given(deals)
def test_some_swap_rescues_a_deal_exactly_when_it_has_one_loop(deal):
    left = cl.play(deal).face_down
    places = [(pile, depth) for pile, cards in left.items() for depth in range(len(cards))]
    rescues = [at for at in places if cl.play(deal, watch=lambda table, at=at: at).won]
    found = cl.loops(deal)
    bottoms = [(hour, len(left[hour]) - 1) for hour in found[0]] if len(found) == 1 else []
    assert rescues == sorted(bottoms)


@pytest.mark.parametrize(
    ("watch", "cause"),
    [
        ("best", "no Watch strategy called 'best'"),
        (lambda table: 7, r"must return \(pile, depth\)"),
        (lambda table: (13, 0), "no face-down card"),
        (lambda table: (5, 1), "depth in pile 5 must be from -1 to 0"),
    ],
)
def test_a_bad_strategy_is_explained(watch, cause):
    with pytest.raises(ValueError, match=cause):
        cl.play(cl.example("one-card-left"), watch=watch)


def test_a_strategy_may_answer_with_an_array():
    assert cl.play(cl.example("seven-under-seven"), watch=lambda _: np.array([7, -1])).won


def test_each_arrow_carries_its_card_and_each_pile_has_one_role():
    deal = cl.Deal.from_ranks([5, 2, 2, 1], cl.Deck(5, 2))
    cards = {hour: str(card) for hour, _, card in cl.arrow_graph(deal).edges(data="card")}
    assert cards == {1: "5S", 2: "2S", 3: "2H", 4: "AS"}
    assert roles(deal) == {1: "tree", 2: "loop", 3: "feeder", 4: "tree", 5: "tree"}


def test_a_game_says_how_it_ended_and_which_loops_are_to_blame():
    won, lost = cl.play(cl.example("win")), cl.play(cl.example("one-card-left"))
    assert repr(won) == "<Game: won, 52 of 52 cards turned>"
    assert repr(lost) == "<Game: lost, 51 of 52 cards turned>"
    assert loops_to_blame(lost) == [(5,)]
    broken = cl.play(cl.example("several-loops"), watch=lambda _: (3, -1))
    assert loops_to_blame(broken) == [(1, 8, 9), (2, 7)]


def test_the_swap_and_the_moves_after_it_are_recorded():
    deal = cl.Deal.from_ranks([2, 1, 3, 2, 1, 3], cl.Deck(3, 2))
    game = cl.play(deal, watch=lambda _: (2, -1))
    assert str(tuple(game.swap)) == "(1, 3S, 2, 1)"
    moves = [f"{move.card} {move.source}>{move.target}" for move in game.moves]
    assert moves == ["3H 3>3", "AS 2>1", "2H 1>2", "AH 2>1", "2S 1>2", "3S 2>3"]


def test_true_stands_for_a_random_card_and_false_for_the_plain_game():
    deal = cl.example("several-loops")
    assert cl.play(deal, watch=False) == cl.play(deal)
    assert cl.play(deal, watch=True, rng=1) == cl.play(deal, watch="random-card", rng=1)
