"""Quick pictures for the lessons and for `Panel`. Each is an SVG string that shows itself."""

from clocklab.drawing.shape_tiles import gallery
from clocklab.drawing.sketch.circuits import circuit, loop_sets
from clocklab.drawing.sketch.own_charts import curves, heat_map
from clocklab.drawing.sketch.own_graphs import untangled
from clocklab.drawing.sketch.piles import small_game
from clocklab.drawing.sketch.sample_space import outcome_grid

__all__ = [
    "circuit",
    "curves",
    "gallery",
    "heat_map",
    "loop_sets",
    "outcome_grid",
    "small_game",
    "untangled",
]
