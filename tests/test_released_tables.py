"""Commit 9b7abe0 wrote released/tables.pickle, with what it then said of each thing in it.

It ran on NumPy 1.24, whose arrays every later NumPy can load.
"""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import clocklab as cl

DATA = (Path(__file__).parent / "released" / "tables.pickle").read_bytes()
SOURCES = ["simulated", "riffled", "observed", "bottoms", "enumerated", "by_shape", "by_kings"]


@pytest.mark.parametrize("source", SOURCES)
def test_a_pickled_table_gives_the_answers_that_it_did(source):
    fresh, used, answers = pickle.loads(DATA)["tables"][source]
    for t in (fresh, used, pickle.loads(pickle.dumps(used))):
        columns = {name: column.tolist() for name, column in t.columns().items()}
        assert (repr(t), t._repr_html_(), columns, repr(t.chance(t.won))) == answers
        if source != "by_kings":
            assert t.law(t.each(lambda deal: len(cl.loops(deal)))) == t.law(t.loop_count)


def test_pickled_estimates_laws_shapes_and_runs_are_what_they_were():
    values, shown = zip(*pickle.loads(DATA)["values"], strict=True)
    assert tuple(map(repr, values)) == shown
    assert cl.shape(cl.example("long-loop")) in values[6:]
    assert cl.simulate(100, rng=1, loops=True) in values[6:]


def test_a_table_loads_before_clocklab_is_imported():
    code = "import pickle, sys; print(len(pickle.load(sys.stdin.buffer)['tables']['bottoms'][0]))"
    assert subprocess.check_output([sys.executable, "-c", code], input=DATA).strip() == b"3"
