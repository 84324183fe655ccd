"""A notebook's cell as HTML, without what only makes sense beside a kernel."""

from html import escape

from nbformat import NotebookNode

from clocklab.course.cells import tags_of
from clocklab.course.site import figures, prose


def cell_html(cell: NotebookNode, *, projected: bool = False) -> str:
    """The cell and its saved outputs, for a lesson's page or, if `projected`, for a slide."""
    tags = tags_of(cell)
    if cell.cell_type == "markdown":
        if "exercise" in tags:  # A space to write a proof in.
            return ""
        markup = prose.html(cell.source)
        return f'<div class="{escape(" ".join(tags))}">{markup}</div>' if tags else markup
    if cell.cell_type != "code":
        return ""
    hidden = cell.metadata.get("jupyter", {}).get("source_hidden") or not cell.source.strip()
    outputs = "".join(_output(cell, output, projected) for output in cell.outputs)
    if outputs and "reveal" in tags and not projected:  # It answers a guess.
        outputs = f"<details><summary>Show the result</summary>{outputs}</details>"
    return f'<div class="cell">{"" if hidden else prose.python(cell.source)}{outputs}</div>'


def _output(cell: NotebookNode, output: NotebookNode, projected: bool) -> str:
    data = output.get("data", {})
    if "image/svg+xml" in data or "image/png" in data:
        return figures.figure(cell, output, projected=projected)
    if "<table" in (markup := data.get("text/html", "")):
        return f'<div class="scrolls" tabindex="0">{markup}</div>'
    text = output.get("text") or data.get("text/plain", "")
    if not text.strip() or text.startswith("Not tried yet"):
        return ""
    return f'<pre class="output" tabindex="0"><samp>{escape(text.rstrip())}</samp></pre>'
