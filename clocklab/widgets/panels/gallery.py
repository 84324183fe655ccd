"""The atlas: every shape of a deck, to filter, sort and page through."""

import time
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial
from html import escape
from typing import Any

import ipywidgets  # type: ignore[import-untyped]
import numpy as np
from numpy.typing import NDArray

from clocklab import atlas
from clocklab._arguments import Seed, generator, whole_number
from clocklab.cards import STANDARD, Deck, checked_deck
from clocklab.drawing import shapes
from clocklab.drawing.captions import loops_described, one_in, shape_described
from clocklab.drawing.dial import MAX_SUITS
from clocklab.phrases import count_of
from clocklab.widgets.clock import Clock
from clocklab.widgets.explorer import Explorer
from clocklab.widgets.lock import locked
from clocklab.widgets.panels.frame import Frame, box, button, shown, usable
from clocklab.widgets.stills import Still

FILTERS = {
    "loop_count": "Loops",
    "longest_loop": "Longest loop",
    "lead_home": "Lead home",
    "bottom_kings": "Bottom kings",
}
ENDLESS = "endless"
PAGE = 12
MOST_RANKS = 13
DOUBLE_CLICK = 0.4  # Seconds. Its second half would land on whatever the first had opened.


class Atlas(Frame):
    """Every shape of arrow graph with its exact chance, for decks of up to 13 ranks.

    It opens on the lists of loop lengths. `shape` is the shape that has been chosen, or None.
    """

    def __init__(self, deck: Deck = STANDARD, *, rng: Seed = None) -> None:
        ranks = whole_number(
            checked_deck(deck).ranks, "The number of ranks in an atlas", 1, MOST_RANKS
        )
        whole_number(deck.suits, "The number of suits on the slider", 1, MAX_SUITS)
        super().__init__()
        self._deck, self._rng = deck, generator(rng)
        self._census = census = atlas.census(Deck(ranks, ranks))  # With room for any arrows.
        self._weighed = cache(self._weigh)
        # How deep the reader has gone: to a list of loop lengths, and then to a shape's row.
        self._list: int | None = None
        self._row: int | None = None
        self._pages, self._opened_at = [0], 0.0
        self._items: list[int] = []

        suits = [*range(1, MAX_SUITS + 1), ENDLESS]
        self._suits = ipywidgets.SelectionSlider(
            options=suits, value=deck.suits, description="Suits"
        )
        self._filters = {
            name: ipywidgets.Dropdown(
                options=["any", *np.unique(census.columns[name]).tolist()], description=label
            )
            for name, label in FILTERS.items()
        }
        self._grouped = ipywidgets.Dropdown(
            options=[("by loops", True), ("every shape", False)], description="Show"
        )
        self._order = ipywidgets.Dropdown(
            options=[("likeliest", -1), ("rarest", 1)], description="Sort"
        )
        menus = [*self._filters.values(), self._grouped, self._order]
        for menu in menus:
            menu.observe(locked(self._refilter), "value")
        self._suits.observe(locked(lambda _: self._draw()), "value")
        self._law = ipywidgets.HTML()
        self._tiles = [
            box(
                "cl-layered",
                [ipywidgets.HTML(), button("", partial(self._choose, place), "cl-over")],
            )
            for place in range(PAGE)
        ]
        self._gallery = box("cl-gallery", self._tiles)
        self._back = button("‹ Back", self._go_back)
        self._turners = [
            button(label, partial(self._turn_page, by))
            for label, by in (("Previous", -1), ("Next", 1))
        ]
        self._place = ipywidgets.Label()
        self._paging = box("cl-row", [self._turners[0], self._place, self._turners[1]])
        self._openers = [
            button(
                "Open a deal in the explorer", partial(self._open, Explorer), "cl-button", "cl-main"
            ),
            button("Play a deal", partial(self._open, Clock)),
        ]
        self._facts, self._room = ipywidgets.HTML(), box("cl-stack", [])
        beside = box("cl-stack", [self._facts, box("cl-row", self._openers)])
        self._detail = box("cl-panes", [self._panes[0], beside])
        top = box("cl-panes", [box("cl-stack", [self._suits, box("cl-menus", menus)]), self._law])
        heading = box("cl-top", [self._words, box("cl-row", [self._back, self._paging])])
        self._arrange(top, heading, self._gallery, self._detail, self._room)
        self._draw()

    @property
    def shape(self) -> atlas.Shape | None:
        """The shape that has been chosen, or None if there is none or no real deck makes it."""
        suits = self._suits.value
        if self._row is None or suits == ENDLESS or not self._weighed(suits)[0][self._row]:
            return None
        return self._census.shape(self._row, Deck(self._deck.ranks, suits))

    def _weigh(self, suits: int | str) -> tuple[NDArray[Any], int, NDArray[np.float64]]:
        """The exact weights, their total, and the chances as floats, which are quick to sort."""
        weights = self._census.weights(suits if isinstance(suits, int) else None)
        return weights, (total := weights.sum()), weights.astype(float) / float(total)

    def _listing(self) -> bool:
        return self._grouped.value and self._list is None

    def _refilter(self, _: object) -> None:
        self._list = self._row = None
        self._pages = [0]
        self._draw()

    def _turn_page(self, by: int) -> None:
        self._pages[-1] += by
        self._draw()

    def _choose(self, place: int) -> None:
        if self._second_click() or place >= len(self._items):
            return
        if self._listing():
            self._list = self._items[place]
            self._pages.append(0)
        else:
            self._row = self._items[place]
        self._draw()
        (self._tiles[0].children[1] if self._row is None else self._back).focus()
        self._opened_at = time.monotonic()

    def _go_back(self) -> None:
        if self._second_click():
            return
        if self._row is not None:
            self._row = self._row if self._room.children else None
        elif self._list is not None:
            self._list = None
            self._pages.pop()
        self._draw()
        self._opened_at = time.monotonic()

    def _second_click(self) -> bool:
        return time.monotonic() < self._opened_at + DOUBLE_CLICK

    def _open(self, kind: type[Explorer | Clock]) -> None:
        if not self._second_click() and not self._room.children and (shape := self.shape):
            self._room.children = [kind(shape.deal(self._rng))]
            shown(self._detail, False)
            self._back.focus()

    def _draw(self) -> None:
        census, (weights, total, chances) = self._census, self._weighed(self._suits.value)
        lists, list_of = census.loop_lengths
        self._law.value = shapes.loop_law(
            np.bincount(census.columns["loop_count"], chances).tolist()
        )
        kept = chances > 0
        for name, menu in self._filters.items():
            kept &= menu.value == "any" or census.columns[name] == menu.value
        if self._list is not None:
            kept &= list_of == self._list
        chance = Fraction(int(weights[kept].sum()), total)
        if self._listing():
            chances = np.bincount(list_of[kept], chances[kept], len(lists)).astype(float)
        items = np.flatnonzero(chances if self._listing() else kept)
        items = items[np.argsort(self._order.value * chances[items], kind="stable")]

        pages = max(1, -(-len(items) // PAGE))
        page = self._pages[-1] = min(max(self._pages[-1], 0), pages - 1)
        self._items = items[page * PAGE :][:PAGE].tolist()
        self._place.value = f"{page + 1:,} of {pages:,}"
        usable(self._turners[0], page > 0)
        usable(self._turners[1], page + 1 < pages)
        usable(self._back, self._list is not None or self._row is not None)
        headline = count_of(int(kept.sum()), "shape")
        if self._listing():
            headline += f", with {count_of(len(items), 'list')} of loop lengths"
        elif self._list is not None:
            headline = f"{loops_described(lists[self._list])}: {headline}"
        self._say(headline, f"Their total chance is exactly {_in_full(chance)}.")
        self._draw_tiles([float(chances[item]) for item in self._items])
        self._draw_shape(None if self._row is None else Fraction(weights[self._row], total))

    def _any_deck_shape(self, row: int) -> atlas.Shape:
        return self._census.shape(row, Deck(self._deck.ranks, self._deck.ranks))

    def _draw_tiles(self, chances: list[float]) -> None:
        self._on_page = []
        for tile, item, chance in zip(self._tiles, self._items, chances, strict=False):
            if self._listing():
                lengths = self._census.loop_lengths[0][item]
                picture, name = shapes.loops_tile(lengths), loops_described(lengths)
            else:
                picture, name = shapes.tile(self._any_deck_shape(item)), ""
            caption = (
                f"{chance:.2%}"
                if self._listing() and chance > 0.001
                else one_in(Fraction(chance)).replace(" deal", "")
            )
            tile.children[
                0
            ].value = f'{picture}<p><b>{caption}</b> <span class="cl-small">{name}</span></p>'
            tile.children[
                1
            ].description = f"{name or shape_described(self._any_deck_shape(item))} {caption}"
            self._on_page.append((picture, caption))
        for place, tile in enumerate(self._tiles):
            shown(tile, place < len(chances))

    def _draw_shape(self, chance: Fraction | None) -> None:
        for part, wanted in ((self._gallery, False), (self._paging, False), (self._detail, True)):
            shown(part, wanted == (chance is not None))
        opened, self._room.children = self._room.children, []
        for widget in opened:
            widget.close()
        if self._row is None or chance is None:
            return
        shape = self._any_deck_shape(self._row)
        self._show(shapes.tile(shape))
        lines = [shape_described(shape), f"Its chance is exactly {_in_full(chance)}."]
        if self.shape is None:
            lines.append(
                "Some pile needs more suits."
                if not chance
                else "No real deck has endless suits, so there is no deal to open."
            )
        headline = one_in(chance) if chance else "Impossible"
        self._facts.value = f'<p class="cl-headline">{headline}</p>' + "".join(
            f'<p class="cl-detail">{escape(line)}</p>' for line in lines
        )
        for opener in self._openers:
            usable(opener, self.shape is not None)

    def _picture(self) -> str:
        if self._row is not None:
            return shapes.sheet([(self._pictures[0], "")], 1)
        return shapes.sheet(self._on_page, 6)

    def _arguments(self) -> dict[str, Any]:
        return {"deck": self._deck}

    def stills(self) -> Iterator[Still]:
        """The likeliest lists of loop lengths, then the likeliest shapes, and the rarest."""
        yield Still(self._picture(), "The likeliest lists of loop lengths.")
        self._grouped.value = False
        yield Still(self._picture(), "", "The likeliest shapes")
        self._order.value = 1
        yield Still(self._picture(), "", "The rarest shapes")


def _in_full(chance: Fraction) -> str:
    return (
        str(chance) if chance.denominator == 1 else f"{chance}, or about {100 * float(chance):.3g}%"
    )
