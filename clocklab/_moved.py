"""Modules of earlier releases that held a public name or a pickled one, and where those are now.

Importing this lets the old modules be imported, so that old programs and pickles still work.
"""

import sys
from collections import namedtuple
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace

MOVED = {
    "batch": "simulation.kernel",
    "construction": "deals.to_order",
    "enumeration": "deals.enumeration",
    "examples": "deals.examples",
    "run": "simulation.results",
    "variant": "_moved",
    "simulation.columns": "outcomes.measures",
    "simulation.sources": "outcomes.sources",
    "classroom.sheet": "classroom.results",
    "drawing.paper": "drawing.printed_deals",
    "drawing.shapes": "drawing.shape_tiles",
    "drawing.sketch.plotted": "drawing.sketch.own_charts",
    "drawing.sketch.walks": "drawing.sketch.circuits",
    "widgets.live": "widgets.live_simulation",
    "widgets.slides": "widgets.projector",
    "widgets.panels.gallery": "widgets.panels.atlas",
    "widgets.panels.own": "widgets.panels.own_panel",
    "widgets.panels.popping": "widgets.panels.loop_popping",
}

# A run from the first release was pickled with these inside it.
Variant = SimpleNamespace
Label = namedtuple("Label", ["name", "fingerprint"])


class OldModules(MetaPathFinder, Loader):
    """Answers an import of an old module with the module that took its place."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        return ModuleSpec(name, self) if package == "clocklab" and module in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        new_name = MOVED[module.__name__.removeprefix("clocklab.")]
        sys.modules[module.__name__] = import_module(f"clocklab.{new_name}")


sys.meta_path.append(OldModules())
