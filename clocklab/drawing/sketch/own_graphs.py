"""A reader's own graph, untangled as the explorer untangles a deal."""

from collections.abc import Hashable
from typing import Any

from clocklab.arrows import Role, arrows_in, loops_among
from clocklab.drawing import svg, untangling
from clocklab.drawing.arrow_curves import STYLES
from clocklab.drawing.panes import Picture
from clocklab.phrases import count_of

MOST_NODES = 1000
LONGEST_LABEL = 12
MOST_DESCRIBED = 40


def untangled(graph: Any) -> Picture:
    """Up to 1,000 nodes, with each loop as a ring, and trees hanging off the rings and the ends.

    `graph` is anything that `loops` takes. A label of over twelve characters is cut short, and a
    node with no arrow out is brass. A big piece is bent into a wheel, and a long tail into a
    spiral. Past about 150 nodes the labels need zooming.

    >>> "1 loop" in untangled({"rock": "paper", "paper": "scissors", "scissors": "rock"})
    True
    """
    named = arrows_in(graph)
    # A DiGraph may have nodes with no arrow in or out.
    labels = list(dict.fromkeys([*getattr(graph, "nodes", ()), *named, *named.values()]))
    if not 1 <= len(labels) <= MOST_NODES:
        raise ValueError(
            f"A picture holds from 1 to {MOST_NODES:,} nodes, and this graph has {len(labels):,}. "
            "Draw a part of it, or list its loops with loops(graph)."
        )
    number = {label: index for index, label in enumerate(labels)}
    arrows = {number[start]: number[end] for start, end in named.items()}
    ends = [node for node in number.values() if node not in arrows]

    def node(index: int, role: Role) -> list[svg.Element]:
        return _node(_written(labels[index]), role, index in arrows)

    drawn = untangling.panel(arrows, ends, node, untangling.LONGEST_ARROW)
    listed = "; ".join(f"{_written(a)} → {_written(named[a])}" for a in [*named][:MOST_DESCRIBED])
    said = (
        f"A graph with {count_of(len(labels), 'node')} and "
        f"{count_of(len(loops_among(arrows)), 'loop')}. Among its arrows: {listed or 'none'}."
    )
    width = 460 if len(labels) <= MOST_DESCRIBED else 860
    return Picture(svg.document([drawn], untangling.SIZE, description=said, width=width))


def _written(label: Hashable) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in str(label))
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"


def _node(text: str, role: Role, has_arrow: bool) -> list[svg.Element]:
    """The explorer's shape for this role, or brass for an end, with the text fitted to it."""
    body = untangling.node("", role)[0] if has_arrow else svg.circle(0, 43, svg.BRASS)
    if role == "feeder":  # A dashed ring would be lost at this size. Its arrow is still dashed.
        body = svg.circle(0, 40, STYLES[role].colour)
    size = min(46, 118 / max(1, len(text)))
    return [body, svg.text(text, 0.35j * size, size, svg.NIGHT)]
