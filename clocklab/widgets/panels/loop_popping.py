"""Wilson's algorithm by hand: pop loops off stacks of arrows until a tree is left."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import numpy as np

from clocklab._arguments import Seed, generator
from clocklab.arrows import Loop, loops_among, roles_among
from clocklab.cards import Deck
from clocklab.deal import Deal
from clocklab.drawing import deal_pictures, dial, svg, untangling
from clocklab.drawing.panes import pane
from clocklab.phrases import count_of, listing, loop_name
from clocklab.widgets.panels.parts import Frame, box, button, shown, usable
from clocklab.widgets.still_pictures import Still

DECK = Deck(ranks=7, suits=6)  # With a suit for each hour, any arrows can be drawn as cards.
ROWS = 6


class LoopPopping(Frame):
    """Six hours, each with an endless stack of random arrows, and a button for each loop.

    This is Wilson's algorithm. Pop loops until a tree is left, then take the same stacks in another
    order: the same loops go, and the same tree is left.

    >>> untouched, tree = LoopPopping(rng=1).stills()
    >>> tree.caption
    'After 2 pops.'
    """

    def __init__(self, *, rng: Seed = None) -> None:
        self._rng = generator(rng)
        self._seed = rng if isinstance(rng, int) else None
        super().__init__()
        pops = (self._once(self._pop, index) for index in range(len(DECK.hours)))
        self._buttons = [button("", pop, "button main") for pop in pops]
        again = button("Same stacks again", self._restart), button("New stacks", self._new_stacks)
        controls = box("top", box("row", *self._buttons), box("row", *again))
        self._arrange(box("panes", *self._panes), controls, self._words)
        self._new_stacks()

    def _new_stacks(self) -> None:
        self._stacks_seed = int(self._rng.integers(2**31))
        self._restart()

    def _restart(self) -> None:
        self._depths, self._popped = dict.fromkeys(DECK.hours, 0), list[Loop]()
        self._draw()

    def _arrow(self, hour: int, depth: int) -> int:
        """Each place has a seed of its own, so a stack does not depend on the order of popping."""
        return int(np.random.default_rng([self._stacks_seed, hour, depth]).integers(DECK.ranks)) + 1

    def _on_show(self) -> dict[int, int]:
        return {hour: self._arrow(hour, depth) for hour, depth in self._depths.items()}

    def _pop(self, index: int) -> None:
        for loop in loops_among(self._on_show())[index : index + 1]:
            self._popped.append(loop)
            self._depths |= {hour: self._depths[hour] + 1 for hour in loop}
            self._draw()
            self._buttons[0].focus()  # The one that was pressed may have gone.

    def _draw(self) -> None:
        arrows = self._on_show()
        found = loops_among(arrows)
        said = "Arrows on show: " + listing(f"{hour} to {to}" for hour, to in arrows.items()) + "."
        face = deal_pictures.arrow_dial(Deal.from_ranks(arrows.values(), DECK))
        self._show(svg.document([face], dial.SIZE, description=said), self._stacks(arrows))
        labels = [f"Pop {loop_name(loop)}" for loop in found] or ["No loop left"]
        for control, label in zip_longest(self._buttons, labels):
            usable(shown(control, bool(label)), bool(found))
            control.description = label or ""
        popped = f"Popped so far: {listing(map(loop_name, self._popped))}." if self._popped else ""
        if found:
            self._say(f"{count_of(len(found), 'loop')} on show", popped or "Pop any one of them.")
        else:
            self._say(f"A tree, after {count_of(len(self._popped), 'pop')}", popped, "won")

    def _stacks(self, arrows: dict[int, int]) -> str:
        role = roles_among(arrows, DECK.centre)
        parts = [svg.text("Each hour’s stack, from the top", -425j, 42, svg.IVORY)]
        for hour, depth in self._depths.items():
            x, first = 150 * (hour - 3.5), max(0, depth + 2 - ROWS)
            parts.append(svg.text(str(hour), x - 340j, 46, svg.BRASS))
            for level in range(first, first + ROWS):
                at, to = complex(x, 132 * (level - first) - 256), self._arrow(hour, level)
                kind = role[hour] if level == depth else "feeder"
                parts.append(svg.group(untangling.node(to, kind, to == DECK.centre), at, 1.3))
                if level != depth:
                    parts.append(svg.circle(at, 62, svg.NIGHT, opacity=0.55))
                if level < depth:
                    parts.append(svg.group([svg.line("M-44 44L44 -44", svg.CORAL, 6)], at))
        thrown = count_of(sum(self._depths.values()), "arrow")
        return pane(parts, dial.SIZE, f"Each hour’s stack, with {thrown} thrown away.")

    def _arguments(self) -> dict[str, Any]:
        return {"rng": self._seed}

    def stills(self) -> Iterator[Still]:
        """The stacks untouched, and then the tree that is left."""
        yield self._still()
        while loops_among(self._on_show()):
            self._pop(0)
        yield self._still("Pop every loop", f"After {count_of(len(self._popped), 'pop')}.")
