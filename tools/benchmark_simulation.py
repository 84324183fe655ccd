"""Time the simulator against a plain Python loop, and print the tables in docs/performance.md.

Each case uses one thread unless it names more. Without --long, only the first table is printed.
"""

import argparse
import platform
import random
import subprocess
import sys
import time
from functools import partial

import numpy as np

import clocklab as cl

ROUNDS = 5
BASELINE = "Plain Python loop"
PLAIN = "`simulate`"


def python_loop(deals):
    deck = list(range(13)) * 4
    wins = 0
    for _ in range(deals):
        random.shuffle(deck)
        piles = [deck[pile::13] for pile in range(13)]
        pile, turned = 12, 0
        while piles[pile]:
            pile = piles[pile].pop()
            turned += 1
        wins += turned == 52
    return wins


def own_strategy(table):
    return min(table.face_down), -1


def own_loop(deals):
    rng = np.random.default_rng(1)
    return sum(cl.play(cl.Deal.shuffled(rng)).won for _ in range(deals))


def ask_a_table(deals):
    t = cl.Outcomes.simulated(deals, rng=1)
    return t.law(t.longest_loop), t.mean(t.unfinished, given=~t.won)


simulate = partial(cl.simulate, rng=1, progress=False)
CASES = {
    BASELINE: (python_loop, 50_000),
    PLAIN: (simulate, 3_000_000),
    "`workers=2`": (partial(simulate, workers=2), 3_000_000),
    "`loops=True`": (partial(simulate, loops=True), 3_000_000),
    '`watch="random-card"`': (partial(simulate, watch="random-card"), 1_000_000),
    "`shuffle=riffle(7)`": (partial(simulate, shuffle=cl.shuffles.riffle(7)), 200_000),
    "`watch=` a function": (partial(simulate, watch=own_strategy), 10_000),
    "`play(Deal.shuffled(rng))`": (own_loop, 20_000),
    "`Outcomes`: a law and a mean": (ask_a_table, 1_000_000),
}

# Run in a process of its own, so that the peak belongs to this one run.
LONG_RUN = """
import resource, sys, time
import clocklab as cl
started = time.perf_counter()
{code}
seconds = time.perf_counter() - started
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(seconds, peak * (1 if sys.platform == "darwin" else 1024))
"""
ASKED = "t.law(t.longest_loop), t.mean(t.unfinished, given=~t.won)"
LONG_CASES = {
    "`simulate(1e7)`": "cl.simulate(1e7)",
    "`simulate(1e7, workers=2)`": "cl.simulate(1e7, workers=2)",
    "`simulate(1e8)`": "cl.simulate(1e8, progress=False)",
    "`Outcomes.simulated(1e6)`": f"t = cl.Outcomes.simulated(1e6); {ASKED}",
    "`Outcomes.simulated(1e7)`": f"t = cl.Outcomes.simulated(1e7); {ASKED}",
    "`Outcomes.by_shape()`": "t = cl.Outcomes.by_shape(); t.law(t.longest_loop)",
    "`Outcomes.by_kings()`": "t = cl.Outcomes.by_kings(); t.law(t.turned)",
    "`Atlas()`, at every number of suits": (
        "a = cl.Atlas(); [setattr(a._suits, 'index', n) for n in range(9)]"
    ),
}


def speed_table():
    speeds = dict.fromkeys(CASES, 0.0)
    for _ in range(ROUNDS):  # The cases take turns, so a busy spell cannot fall on just one.
        for name, (function, deals) in CASES.items():
            started = time.perf_counter()
            function(deals)
            speeds[name] = max(speeds[name], deals / (time.perf_counter() - started))
    lines = ["| Case | Deals a second | Speed, loop = 1 | Time, `simulate` = 1 |"]
    lines.append("|---|--:|--:|--:|")
    for name, speed in speeds.items():
        figures = speed, speed / speeds[BASELINE], speeds[PLAIN] / speed
        lines.append(f"| {name} | {' | '.join(map(three_digits, figures))} |")
    return "\n".join(lines)


def memory_table():
    lines = ["| Case | Seconds | Peak memory, MB |", "|---|--:|--:|"]
    for name, code in LONG_CASES.items():
        printed = subprocess.check_output([sys.executable, "-c", LONG_RUN.format(code=code)])
        seconds, peak = map(float, printed.split())
        lines.append(f"| {name} | {seconds:.1f} | {peak / 1e6:.0f} |")
    return "\n".join(lines)


def three_digits(number):
    return f"{float(f'{number:.3g}'):,.10g}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--long",
        action="store_true",
        help="also measure time and memory for large runs and tables (Linux and macOS)",
    )
    long = parser.parse_args().long
    # First, because on Linux a child's peak memory starts from its parent's.
    memory = memory_table() if long else None
    print(f"Python {platform.python_version()}, NumPy {np.__version__}.\n\n{speed_table()}")
    if memory:
        print(f"\n{memory}")


if __name__ == "__main__":
    main()
