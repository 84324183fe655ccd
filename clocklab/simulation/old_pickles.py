"""The names under which earlier releases pickled runs and tables, so that those pickles load."""

import sys
from collections import namedtuple
from pkgutil import resolve_name
from types import SimpleNamespace

from clocklab.simulation import results

# The first release's Run held a Variant: a deck, and a Label or None for its strategy and for its
# shuffle. The package's own strategies had no fingerprint.
Variant = SimpleNamespace
Label = namedtuple("Label", ["name", "fingerprint"])

_NOW_IN_OUTCOMES = {
    **dict.fromkeys(["Simulated", "Observed", "Enumerated", "ByShape", "ByKings"], "sources"),
    **dict.fromkeys(["_by_arrow_rule", "_by_arrows", "_bottom"], "measures"),
}


def __getattr__(name: str) -> object:
    """The parts of a table are loaded only when a pickle asks for one."""
    if name not in _NOW_IN_OUTCOMES:
        raise AttributeError(name)
    return resolve_name(f"clocklab.outcomes.{_NOW_IN_OUTCOMES[name]}:{name}")


sys.modules["clocklab.run"] = results
sys.modules.update(
    dict.fromkeys(
        ["clocklab.variant", "clocklab.simulation.sources", "clocklab.simulation.columns"],
        sys.modules[__name__],
    )
)
