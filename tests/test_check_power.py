"""How often each simulation check is wrong, worked out exactly from the counts that it passes."""

from fractions import Fraction
from math import ceil, comb, floor

import numpy as np
import pytest
from scipy.stats import binom

import clocklab as cl
from clocklab.exercises import EXERCISES, Experiment, check

SIMULATIONS = {name: kind for name, kind in EXERCISES.items() if isinstance(kind, Experiment)}
SIMULATIONS |= {"rare": Experiment(0.01, slips={0.02: ""}), "even": Experiment(0.5)}
SIMULATIONS |= {"common": Experiment(0.95, slips={0.94: "", 0.96: ""})}


def passing(exercise):
    """The least and greatest counts that the check lets through."""
    n = exercise.trials

    def last(inside, outside):
        while abs(inside - outside) > 1:
            k = (inside + outside) // 2
            passed = exercise.check(lambda m, k=k: Fraction(k, n) if m == n else 0)
            inside, outside = (k, outside) if passed else (inside, k)
        return inside

    return [last(round(n * exercise.probability), end) for end in (-1, n + 1)]


def chance_of_passing(exercise, p):
    least, most = passing(exercise)
    law = binom(exercise.trials, float(p))
    return law.cdf(most) - law.cdf(least - 1)


@pytest.mark.parametrize("name", SIMULATIONS)
def test_a_right_program_passes_999_times_in_1000_and_a_slip_1_in_100(name):
    exercise, sizes = SIMULATIONS[name], []
    p = float(exercise.probability)
    # A cheat shows which runs must all be spot on. With a fixed seed, each extends the one before.
    assert not exercise.check(lambda m: sizes.append(m) or Fraction(round(m * p), m))
    fresh, extended, before = 1, {0: 1}, 0
    for m in sorted(size for size in sizes if size > 100):
        near = {floor(m * p), ceil(m * p)}
        fresh *= sum(binom.pmf(k, m, p) for k in near)
        step = binom(m - before, p)
        extended = {k: sum(q * step.pmf(k - j) for j, q in extended.items()) for k in near}
        before = m
    assert chance_of_passing(exercise, p) - max(fresh, sum(extended.values())) > 0.999
    assert all(chance_of_passing(exercise, slip) < 0.01 for slip in exercise.slips)


@pytest.mark.parametrize(
    ("chance", "slips", "trials"),
    [
        (0.5, {}, 5000),
        (0.04, {}, 6000),  # The count's variance must reach 200: 200 / (0.04 × 0.96) = 5,208.
        (0.99, {}, 21_000),
        (0.5, {0.52: ""}, 22_000),  # ((3.4 × 0.5 + 2.45 × 0.4996) / 0.02)² = 21,375.
    ],
    ids=str,
)
def test_the_trials_are_the_fewest_thousands_that_will_do(chance, slips, trials):
    assert Experiment(chance, slips=slips).trials == trials


def test_a_share_that_fits_two_slips_gets_both_replies_and_a_word_that_it_does():
    exercise = Experiment(0.5, slips={0.2: "First.", 0.21: "Second.", 0.8: "Third."})
    both, one = (exercise.check(lambda n, p=p: round(p * n) / n).message for p in (0.2, 0.8))
    assert both.endswith("More than one mistake gives such a share.\nFirst.\nSecond.")
    assert one.endswith("too high to be put down to chance.\nThird.")


def turning(*counts):
    return Fraction(sum(comb(count - 1, 3) for count in counts), comb(52, 4))


@pytest.mark.parametrize("fewest", range(46, 53))
@pytest.mark.parametrize("most", range(49, 53))
def test_no_other_range_of_cards_passes_for_near_misses(fewest, most):
    chance = chance_of_passing(EXERCISES["near-misses"], turning(*range(fewest, most + 1)))
    assert chance > 0.999 if (fewest, most) == (49, 51) else chance < 0.01


@pytest.fixture(scope="module")
def games():
    rng = np.random.default_rng(0)
    return [cl.play(cl.Deal.shuffled(rng)) for _ in range(12_000)]


def hidden(game, piles=range(1, 13), depth=-1):
    dealt = game.deal.piles
    return not game.won and all(dealt[pile][depth].rank != pile for pile in piles)


@pytest.mark.parametrize(
    ("name", "counts", "words"),
    [
        ("near-misses", lambda game: 49 <= game.turned <= 51, "agrees"),
        ("near-misses", lambda game: 1 <= len(game.face_down) <= 3, "piles for cards"),
        ("near-misses", lambda game: 52 - game.turned < 3, "count the wins, and leave"),
        ("near-misses", lambda game: game.turned >= 49, "wins too"),
        ("hidden-losses", hidden, "agrees"),
        ("hidden-losses", lambda game: hidden(game, range(1, 12)), "miss an hour"),
        ("hidden-losses", lambda game: hidden(game, range(1, 14)), "the centre"),
        ("hidden-losses", lambda game: hidden(game, depth=0), "top cards"),
    ],
)
def test_a_slip_has_the_chance_that_real_play_gives_it(games, name, counts, words):
    exercise = EXERCISES[name]
    replies = exercise.slips | {exercise.probability: "agrees"}
    (chance,) = (float(slip) for slip, reply in replies.items() if words in reply)
    assert np.mean([*map(counts, games)]) == pytest.approx(chance, abs=0.011)
    rng = np.random.default_rng(1)
    assert words in check(name, lambda n: rng.binomial(n, chance) / n).message
