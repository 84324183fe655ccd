"""Fitting jupyterlab-deck to a projector."""

from IPython.display import HTML

from clocklab.widgets import assets


def slide_style() -> HTML:
    """Large type and working keys for jupyterlab-deck. Let it be the value of any cell.

    It changes nothing until the deck is started. Then a clicker's keys turn the slides, whatever
    was clicked last, and nothing can be edited.

    >>> "PageDown" in slide_style().data
    True
    """
    css, script = assets.style("projector"), assets.javascript("projector.js")
    return HTML(f"<style>{css}</style><script>{{{script}}}</script>")  # type: ignore[no-untyped-call]
