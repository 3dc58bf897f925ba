"""Conway's Game of Life and every other two-state rule of the 3x3 neighbourhood.

`step` advances NumPy arrays, one board or many at once, and `trajectory` and `populations`
record such a run. A `World` holds a pattern between calls, on a board or on the unbounded plane,
and reads and writes pattern files. `census` counts the objects that random soups leave.
"""

from ._cells import count_wrong, game_of_life, populations, soup, step, trajectory
from ._native import Analysis, Census, World, __version__, census, census_soup

__all__ = [
    "Analysis",
    "Census",
    "World",
    "__version__",
    "census",
    "census_soup",
    "count_wrong",
    "game_of_life",
    "populations",
    "soup",
    "step",
    "trajectory",
]
