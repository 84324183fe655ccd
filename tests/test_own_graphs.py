"""Loops in a graph of one's own, its picture, and the exact table of endings."""

import random
import xml.etree.ElementTree as ET
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist

import clocklab as cl
from clocklab.drawing import untangling

SQUARING = {x: (x * x + 1) % 323 for x in range(323)}
COLUMNS = ("won", "turned", "unfinished", "loop_count", "longest_loop", "on_loops")


def random_graph(seed, most=60):
    """Some arrows lead out of the graph's keys, to nodes that have none."""
    rng = random.Random(seed)
    size = rng.randint(1, most)
    return {node: rng.randrange(size + seed % 3) for node in rng.sample(range(size), size)}


def edges(loops):
    return {frozenset(zip(loop, [*loop[1:], loop[0]], strict=True)) for loop in loops}


@pytest.mark.parametrize("seed", range(40))
def test_the_loops_are_those_that_networkx_finds_under_any_labels(seed):
    arrows = random_graph(seed)
    labels = [(n, "x") if n % 3 else str(n) if n % 2 else n or frozenset() for n in range(70)]
    for graph in (arrows, {labels[a]: labels[b] for a, b in arrows.items()}):
        directed = nx.DiGraph(graph.items())
        assert edges(cl.loops(graph)) == edges(cl.loops(directed))
        assert edges(cl.loops(graph)) == edges(nx.simple_cycles(directed))
    found = cl.loops(arrows)
    assert found == sorted(found) and all(loop[0] == min(loop) for loop in found)


def test_a_deals_graph_has_the_deals_loops_and_a_long_chain_needs_no_recursion():
    deal = cl.example("several-loops")
    assert cl.loops(cl.arrow_graph(deal)) == cl.loops(deal)
    assert cl.loops({n: min(n + 1, 100_000) for n in range(100_001)}) == [(100_000,)]
    assert cl.loops({}) == [] and cl.loops({None: 0, 0: None}) == [(None, 0)]


@pytest.mark.parametrize("call", [cl.loops, cl.sketch.untangled])
@pytest.mark.parametrize(
    ("graph", "why"),
    [
        (nx.DiGraph([("fork", 1), ("fork", 2)]), "'fork' has 2 arrows out"),
        (nx.MultiDiGraph([("twice", 1), ("twice", 1)]), "'twice' has 2 arrows out"),
        ({"fork": [1, 2]}, r"'fork' points at \[1, 2\]"),
        (nx.Graph([(1, 2)]), "no direction"),
        (cl.example("win").bottom_cards, "hours and cards"),
        ([1, 2, 0], "a mapping"),
    ],
)
def test_what_is_no_such_graph_is_refused(call, graph, why):
    with pytest.raises(ValueError, match=why):
        call(graph)


@pytest.mark.parametrize("size", [0, 1001])
def test_a_picture_has_its_limits(size):
    with pytest.raises(ValueError, match="from 1 to 1,000 nodes"):
        cl.sketch.untangled({n: n for n in range(size)})


def test_labels_stay_text_and_a_lone_node_is_drawn():
    graph = nx.DiGraph([("<script>", "a&b\x00"), ("a&b\x00", "a very long label indeed")])
    graph.add_node((1, 2))
    drawn = ET.fromstring(cl.sketch.untangled(graph))
    texts = {text.text for text in drawn.iterfind(".//{*}text")}
    assert texts == {"<script>", "a&b ", "a very long…", "(1, 2)"}
    assert len([g for g in drawn.iter() if g.get("class") == "cl-arrow"]) == 2


SHOWPIECES = [
    SQUARING,
    dict.fromkeys(range(1, 41), 0),
    {n: n + 1 for n in range(999)},
    {n: (n + 1) % 90 for n in range(90)},
    {n: n + 1 if n < 150 else 140 for n in range(151)},
]


@pytest.mark.parametrize("arrows", [*SHOWPIECES, *(random_graph(seed, 400) for seed in range(25))])
def test_every_node_is_in_the_panel_and_clear_of_the_others(arrows):
    ends = sorted(set(arrows.values()) - set(arrows))
    places, unit = untangling.layout(arrows, ends=ends)
    points = np.array([(at.real, at.imag) for at in places.values()])
    assert set(places) == {*arrows, *ends} and abs(points).max() < 500
    assert pdist(points).min() > 2.3 * untangling.RADIUS * unit


@pytest.mark.parametrize("shape", [(2, 1), (2, 4), (3, 2), (3, 3), (4, 2), (6, 1), (5, 2)])
def test_the_endings_are_those_of_every_deal(shape):
    def joint_law(table):
        return dict(table.law(tuple(getattr(table, name) for name in COLUMNS)))

    deck = cl.Deck(*shape)
    assert joint_law(cl.Outcomes.by_ending(deck)) == joint_law(cl.Outcomes.enumerated(deck))


def test_the_real_decks_endings_agree_with_its_shapes_and_its_kings():
    endings, shapes, kings = cl.Outcomes.by_ending(), cl.Outcomes.by_shape(), cl.Outcomes.by_kings()
    ours, theirs = (t.law((t.loop_count, t.longest_loop, t.on_loops)) for t in (endings, shapes))
    assert ours == theirs and endings.law(endings.turned) == kings.law(kings.turned)
    assert set(endings.law(endings.unfinished).values()) == {Fraction(1, 13)}
    assert endings.chance(endings.loop_count == 1, given=endings.turned == 50) == Fraction(25, 47)


def test_a_joint_law_works_on_a_sample_and_with_a_condition():
    t = cl.Outcomes.simulated(2000, rng=1)
    both = t.law((t.won, t.bottom_kings), given=t.bottom_kings > 0)[True, 2]
    assert both == pytest.approx((t.won & (t.bottom_kings == 2)).sum() / (t.bottom_kings > 0).sum())


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: cl.Outcomes.by_shape(cl.Deck(4, 2)).turned, "by_ending"),
        (lambda: cl.Outcomes.by_kings(cl.Deck(4, 2)).on_loops, "by_ending"),
        (lambda: cl.Outcomes.by_ending(cl.Deck(4, 2)).bottom_kings, "by_shape"),
        (lambda: cl.Outcomes.by_ending(cl.Deck(4, 2)).each(len), "does not fix a deal"),
        (lambda: cl.Outcomes.by_ending(cl.Deck(21, 1)), "up to 20 ranks"),
        (lambda: (t := cl.Outcomes.simulated(9)).law((t.won, t.won[:3])), "each of 9 rows"),
    ],
)
def test_a_table_says_what_it_cannot_do(call, why):
    with pytest.raises(ValueError, match=why):
        call()
