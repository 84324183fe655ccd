"""Plots with matplotlib. Each takes `ax=None`, draws there or on new axes, and returns the axes."""

from cmath import phase
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import cycle
from math import cos, sin
from typing import Any

import matplotlib.pyplot as plt
import networkx as nx
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter
from matplotlib.transforms import Affine2D

from clocklab._arguments import instance, listed, mapping, real
from clocklab.arrows import arrow_graph, arrows_of, loops, roles
from clocklab.cards import STANDARD, Deck, checked_deck
from clocklab.deal import Deal
from clocklab.distribution import Distribution
from clocklab.drawing.dial import Dial
from clocklab.phrases import capitalised, count_of
from clocklab.simulation.estimates import Estimate, EstimatedLaw
from clocklab.simulation.results import Counts, Run

__all__ = ["arrows", "compare", "convergence", "dial_positions", "laws", "rates", "use_style"]

SIMULATED, EXACT, INK = "#2f74b5", "#c2410c", "#1b2030"
BARS = ("#9cc3e6", "#a5dcc5", "#d9c2ff")
MOST_BARS = 1000
ROLE_STYLES: dict[str, dict[str, Any]] = {
    "tree": {"colour": "#0b7a58", "fill": "#bff0de", "shape": "o", "width": 1.6, "line": "solid"},
    "feeder": {"colour": "#6d4bb0", "fill": "white", "shape": "o", "width": 1.6, "line": "dashed"},
    "loop": {"colour": EXACT, "fill": "#ffc4b3", "shape": "H", "width": 3.2, "line": "solid"},
}


def use_style() -> None:
    """Give all later plots the lessons' look: large type, light grid lines, few frills.

    >>> with plt.rc_context():  # This keeps the look to one block.
    ...     use_style()
    ...     plt.rcParams["axes.grid"]
    True
    """
    colours = [SIMULATED, EXACT, "#0b7a58", "#6d4bb0", "#8a6408", INK]
    plt.rcParams.update(
        {
            "figure.figsize": (8, 3.9),
            "figure.constrained_layout.use": True,
            "font.size": 12.5,
            "axes.prop_cycle": plt.cycler(color=colours),  # type: ignore[attr-defined]
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.grid": True,
            "axes.axisbelow": True,
            "grid.color": "#e6e6ea",
            "legend.frameon": False,
        }
    )


def dial_positions(deck: Deck = STANDARD) -> dict[int, tuple[float, float]]:
    """Where each pile lies, for networkx's `pos`: the hours on a unit circle, the centre at 0.

    >>> at = dial_positions()
    >>> [round(x) for x in at[3]], at[13]
    ([1, 0], (0.0, 0.0))
    """
    angles = {hour: Dial(deck).angle(hour) for hour in checked_deck(deck).hours}
    return {hour: (cos(a), -sin(a)) for hour, a in angles.items()} | {deck.centre: (0.0, 0.0)}


def arrows(deal: Deal, *, ax: Axes | None = None) -> Axes:
    """The arrow graph on the dial, drawn by networkx.

    Loops are thick, with hexagons. Piles that only feed a loop are dashed.

    >>> from clocklab import example
    >>> arrows(example("one-twelve-loop")).get_title()
    '1 loop'
    >>> plt.close()
    """
    graph, role, targets = arrow_graph(deal), roles(deal), arrows_of(deal)
    ax = _axes(ax, figsize=(5, 5))
    at, size = dial_positions(deal.deck), 760 * Dial(deal.deck).scale
    ax.add_patch(Circle((0, 0), 1, fill=False, color="#e0dccf", linewidth=7, zorder=0))
    for pile in graph:
        style = ROLE_STYLES[role[pile]]
        node = nx.draw_networkx_nodes(
            graph, at, [pile], size * (1.2 if style["shape"] == "H" else 1), style["fill"],
            style["shape"], edgecolors=style["colour"], linewidths=1.6, ax=ax,
        )  # fmt: skip
        node.set_linestyle(style["line"])
        if pile not in targets:
            continue
        if targets[pile] == pile:
            ax.add_patch(_self_loop(complex(*at[pile]), style))
            continue
        nx.draw_networkx_edges(
            graph, at, [(pile, targets[pile])], style["width"], style["colour"], style["line"],
            arrowsize=17, node_size=1.2 * size, ax=ax,
            connectionstyle=f"arc3,rad={_bend(pile, targets, deal.deck)}",
        )  # fmt: skip
    nx.draw_networkx_labels(graph, at, font_size=12, font_weight="bold", font_color=INK, ax=ax)
    found = loops(deal)
    ax.set(xlim=(-1.4, 1.4), ylim=(-1.4, 1.4), aspect="equal")
    ax.set_title(capitalised(count_of(len(found), "loop") if found else "no loop"))
    ax.set_axis_off()
    return ax


def _self_loop(at: complex, style: Mapping[str, Any]) -> FancyArrowPatch:
    """A round arrow outside the dial. networkx would hide it behind the node."""
    placed = Affine2D().scale(0.135, -0.135).translate(1.23, 0).rotate(phase(at))
    pen = {"color": style["colour"], "linewidth": style["width"], "mutation_scale": 15}
    return FancyArrowPatch(path=Path.arc(-140, 150).transformed(placed), arrowstyle="-|>", **pen)


def _bend(hour: int, targets: Mapping[int, int], deck: Deck) -> float:
    """Bend an arrow enough to miss the centre pile, and to part the two arrows of a two-loop."""
    target, hours = targets[hour], len(deck.hours)
    if target == deck.centre:
        return 0
    ahead = (target - hour) % hours
    inwards = 1 if ahead <= hours / 2 else -1
    bend = -0.22 if abs(ahead / hours - 0.5) < 0.1 else 0.12
    if targets.get(target) == hour and inwards < 0:
        bend += 0.22 * (1 if bend > 0 else -1)
    return inwards * bend


def convergence(runs: Iterable[Run], *, exact: bool = True, ax: Axes | None = None) -> Axes:
    """Each run's win rate and 95% interval against its number of deals, over the exact value.

    >>> from clocklab import simulate
    >>> ax = convergence([simulate(deals, rng=deals) for deals in (100, 1000, 10_000)])
    >>> plt.close()
    """
    checked = _checked_runs(runs)
    ax = _axes(ax)
    deals, won = [run.deals for run in checked], [run.rate for run in checked]
    ax.errorbar(
        deals, won, _reaches(checked, won), fmt="o", capsize=5, color=SIMULATED, clip_on=False,
        label="simulated, with 95% interval",
    )  # fmt: skip
    if exact and (chance := checked[0].exact) is not None:
        label = f"exact: {chance}" if chance.denominator < 1000 else "exact"
        ax.axhline(float(chance), color=EXACT, linestyle="dashed", label=label)
    ax.set(xscale="log", xlabel="Deals played", ylabel="Win rate", ylim=(0, None))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend()
    return ax


def compare(
    exact: Mapping[int, Fraction], counts: Mapping[int, int], label: str, *, ax: Axes | None = None
) -> Axes:
    """Simulated `counts` as bars, under the `exact` chances as dots. `label` names the x axis.

    >>> from clocklab import exact, simulate
    >>> ax = compare(exact.cards_turned(), simulate(1000, rng=1).cards_turned, "Cards turned")
    >>> plt.close()
    """
    exact = _checked_numbers(exact, "exact", "exact.cards_turned()")
    counts = _checked_numbers(counts, "counts", "run.cards_turned")
    total = sum(counts.values())
    if not total:
        raise ValueError("There are no counts to plot. Simulate some deals first.")
    ax = _axes(ax)
    shares = [count / total for count in counts.values()]
    ax.bar(list(counts), shares, color=BARS[0], label=f"simulated: {total:,} deals")
    _plot_marks(ax, exact, list(exact.values()), "exact", "o", color=EXACT)
    return _label_law_axes(ax, label, "Share of deals")


def laws(named: Mapping[str, Distribution | Counts], label: str, *, ax: Axes | None = None) -> Axes:
    """Named laws together: exact ones as marks, and estimated ones as bars with 95% intervals.

    A run's `cards_turned` or `loop_count` serves as an estimated law.

    >>> from clocklab import exact, simulate
    >>> both = {"exact": exact.cards_turned(), "simulated": simulate(1000, rng=1).cards_turned}
    >>> ax = laws(both, "Cards turned")
    >>> plt.close()
    """
    example = '{"exact": exact.cards_turned(), "simulated": run.cards_turned}'
    cure = f"Give a dict such as {example}. For counts of your own, use plots.compare."
    drawn = {
        name: EstimatedLaw(law) if isinstance(law, Counts) else law
        for name, law in mapping(named, "The laws", example).items()
    }
    for law in drawn.values():
        instance(law, Distribution, "Each law", cure)
    values = list(Distribution({value: 1 for law in drawn.values() for value in law} or {0: 1}))
    if not drawn or len(values) > MOST_BARS:
        raise ValueError(f"Give at least one law, with up to {MOST_BARS:,} values in all.")
    ax = _axes(ax)
    whole = all(type(value) is int for value in values)
    at = {value: value if whole else place for place, value in enumerate(values)}
    estimated = [name for name, law in drawn.items() if isinstance(law, EstimatedLaw)]
    marks = cycle(zip("osD^", [EXACT, INK, "#0b7a58", "#6d4bb0"], strict=True))
    for name, law in drawn.items():
        chances: list[Any] = [law[value] for value in values]
        if name not in estimated:
            marker, colour = next(marks)
            joined = "none" if estimated else ":"
            _plot_marks(ax, at.values(), chances, name, marker, color=colour, linestyle=joined)
            continue
        place, width = estimated.index(name), 0.8 / len(estimated)
        ax.bar(
            [x + (place + 0.5) * width - 0.4 for x in at.values()], chances, width,
            yerr=_reaches(chances, chances), label=name,
            color=BARS[place % len(BARS)], hatch=["", "//", ".."][place % 3], edgecolor="white",
            error_kw={"ecolor": "#555c6e", "linewidth": 1.2},
        )  # fmt: skip
    _label_law_axes(ax, label, "Chance")
    if not whole:
        ax.set_xticks([*at.values()], [*map(str, values)], parse_math=False)
    return ax


def _plot_marks(
    ax: Axes, xs: Iterable[Any], ys: list[Any], name: str, form: str, **style: Any
) -> None:
    """An exact law's chances as marks, which are smaller when there are many."""
    style |= {"markersize": 4.5 if len(ys) > 25 else 8, "clip_on": False, "zorder": 3}
    ax.plot(list(xs), [*map(float, ys)], form, label=name, **style)


def _label_law_axes(ax: Axes, x_label: str, y_label: str) -> Axes:
    """Whole numbers across, percentages up, and a legend."""
    ax.set(xlabel=x_label, ylabel=y_label, ylim=(0, None))
    ax.xaxis.set_major_locator(MaxNLocator(14, integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(False, axis="x")
    ax.legend()
    return ax


def rates(runs: Mapping[str, Run], *, ax: Axes | None = None) -> Axes:
    """A row for each named run: its win rate as a bar, with the 95% interval.

    >>> from clocklab import simulate
    >>> ax = rates({"plain": simulate(1000, rng=1), "peek": simulate(1000, rng=1, watch="peek")})
    >>> plt.close()
    """
    checked = _checked_runs(mapping(runs, "runs", '{"plain": run}').values())
    ax = _axes(ax, figsize=(8, 1.1 + 0.45 * len(checked)))
    won = [run.rate for run in checked]
    bars = ax.barh(
        [*map(str, runs)], won, 0.65, xerr=_reaches(checked, won), color=BARS[0], capsize=4
    )
    ax.bar_label(bars, [f"{rate:.1%}" for rate in won], padding=6)
    ax.set(xlabel="Win rate, with 95% interval")
    ax.margins(x=0.12)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(False, axis="y")
    ax.invert_yaxis()
    return ax


def _axes(ax: Axes | None, **options: Any) -> Axes:
    """The axes given, or those of a new figure with these options."""
    if ax is None:
        return plt.figure(**options).add_subplot()
    return instance(ax, Axes, "ax", "Take one from plt.subplots(), or leave it out.")


def _checked_numbers(table: object, name: str, example: str) -> dict[Any, Any]:
    """A map from numbers to numbers, as a dict."""
    pairs = mapping(table, name, example).items()
    return {real(k, f"A key of {name}"): real(v, f"A value of {name}") for k, v in pairs}


def _checked_runs(runs: Iterable[Run]) -> list[Run]:
    """At least one run, each of at least one deal."""
    cure = "Make one with simulate(1000)."
    checked = [instance(run, Run, "Each run", cure) for run in listed(runs, "runs")]
    if not checked or not all(run.deals for run in checked):
        raise ValueError("There is nothing to plot: give at least one run, each of a deal or more.")
    return checked


def _reaches(estimates: Sequence[Run | Estimate], centres: Sequence[float]) -> list[list[float]]:
    """How far each interval reaches below its centre, and above."""
    pairs = list(zip(estimates, centres, strict=True))
    return [[abs(each.interval()[side] - centre) for each, centre in pairs] for side in (0, 1)]
