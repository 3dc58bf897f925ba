"""The plain NumPy solution that results are compared with."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def advance(cells, generations=1, birth=(3,), survival=(2, 3), edges="dead"):
    cells = np.asarray(cells).astype(np.int32)
    height, width = cells.shape[-2:]
    margins = [(0, 0)] * (cells.ndim - 2) + [(1, 1)] * 2
    for _ in range(generations):
        padded = np.pad(cells, margins, "wrap" if edges == "torus" else "constant")
        shifted = [padded[..., y : y + height, x : x + width] for y in range(3) for x in range(3)]
        counts = sum(shifted) - cells
        cells = np.where(cells, np.isin(counts, survival), np.isin(counts, birth)).astype(np.int32)
    return cells


def advance_states(
    cells: NDArray[Any],
    generations: int,
    rule: str,
    modes: tuple[str, str] = ("constant", "constant"),
) -> NDArray[np.int32]:
    """`rule` is as in "345/2/4", and `modes` are `np.pad`'s for the rows and the columns."""
    survival, birth, states = rule.split("/")
    cells = cells.astype(np.int32)
    height, width = cells.shape[-2:]
    for _ in range(generations):
        padded = (cells == 1).astype(np.int32)
        for axis, mode in zip((cells.ndim - 2, cells.ndim - 1), modes, strict=True):
            padded = np.pad(padded, [(int(it == axis),) * 2 for it in range(cells.ndim)], mode)
        shifted = [padded[..., y : y + height, x : x + width] for y in range(3) for x in range(3)]
        counts = sum(shifted) - (cells == 1)
        is_born = (cells == 0) & np.isin(counts, [int(it) for it in birth])
        survives = (cells == 1) & np.isin(counts, [int(it) for it in survival])
        cells = np.where(is_born | survives, 1, (cells + (cells > 0)) % int(states))
    return cells
