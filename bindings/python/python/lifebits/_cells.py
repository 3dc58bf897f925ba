"""Stepping the caller's own arrays and lists."""

from collections.abc import Callable, MutableSequence, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import (
    BYTE,
    as_array,
    as_bytes,
    as_mask,
    bytes_of,
    check_dtype,
    check_out,
    empty,
    holds_bytes,
)

# Parsing a rule takes longer than a short call's work.
_count_states = lru_cache(_native.count_states)


def step(
    cells: ArrayLike,
    generations: int = 1,
    *,
    rule: str = "B3/S23",
    edges: str = "dead",
    out: NDArray[Any] | None = None,
    threads: int = 1,
    where: ArrayLike | None = None,
    alpha: float = 1.0,
    seed: "int | np.random.Generator | None" = None,
) -> NDArray[Any]:
    """Advance one board or many, and return an array of the same shape and dtype.

    `cells` has the shape `(..., height, width)`, and holds 0 and 1 as bool, integers or
    floats. Leading axes are a batch of boards. Contiguous bool and uint8 are the fastest.

    Under a Generations rule, such as "345/2/4", the cells are its states: 0 is dead, 1 is alive,
    and the others are dying. It takes neither `where` nor `alpha`.

    `edges` is "dead", "torus", "klein", "cross-surface" or "sphere". `out` takes the result, and
    `out=cells` steps in place. `threads=0` uses every core.

    A cell keeps its state where the mask `where` is 0, and still counts as a neighbour. The mask
    broadcasts to the shape of the cells.

    `alpha` is the probability that a cell is updated in a generation. Without a `seed`, each call
    draws afresh. An integer gives the same draws in each call, so in a loop that must be
    repeatable, pass one NumPy `Generator`.

    After any exception, Ctrl-C included, `cells` is as it was.

    >>> step([[0, 0, 0], [1, 1, 1], [0, 0, 0]]).tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    given = np.asarray(cells)
    cells = as_array(given)
    states = _count_states(rule)
    source = bytes_of(cells, "cells", states)
    is_in_place = out is not None and check_out(out, given)
    advance: Callable[..., None] = _native.step
    if states > 2:
        if where is not None or alpha != 1:
            raise ValueError(f"where and alpha need two states, but {rule} is a Generations rule")
        check_dtype(cells.dtype, states)
        advance = _step_states
        if is_in_place and holds_bytes(cells):
            source = source.copy()
    elif where is not None or alpha != 1:
        mask = None if where is None else as_mask(where, cells.shape)
        if seed is None or isinstance(seed, np.random.Generator):
            seed = int(np.random.default_rng(seed).integers(2**63)) if alpha != 1 else 0
        advance = partial(_native.step_partly, mask=mask, alpha=alpha, seed=seed)
    if out is not None and holds_bytes(out) and cells is given and states == 2:
        before = None if is_in_place else source
        advance(before, bytes_of(out), generations, rule, edges, threads)
        return out
    result = np.empty(cells.shape, BYTE)
    advance(source, result, generations, rule, edges, threads)
    if out is not None:
        try:
            out[...] = result
            _native.check_signals()
        except BaseException:
            if is_in_place:
                out[...] = source
            raise
        return out
    if cells.dtype is BYTE:
        return result
    return result.view(cells.dtype) if cells.itemsize == 1 else result.astype(cells.dtype)


def _step_states(
    before: NDArray[np.uint8],
    after: NDArray[np.uint8],
    generations: int,
    rule: str,
    edges: str,
    threads: int,
) -> None:
    _native.record_states(before, generations, 0, rule, edges, threads, frames=after)


def trajectory(
    cells: ArrayLike,
    generations: int,
    *,
    every: int = 1,
    rule: str = "B3/S23",
    edges: str = "dead",
) -> NDArray[Any]:
    """Return the cells as they are, and at each multiple of `every` up to `generations`.

    The result has the shape `(frames, ..., height, width)` and the dtype of `cells`. The other
    arguments are those of `step`.

    >>> trajectory([[1, 1], [1, 0]], 1).tolist()
    [[[1, 1], [1, 0]], [[1, 1], [1, 1]]]
    """
    cells, states = as_array(cells), _count_states(rule)
    source = bytes_of(cells, "cells", states)
    result = empty((_count_frames(generations, every), *cells.shape), cells.dtype)
    frames = result.view(BYTE) if cells.itemsize == 1 else empty(result.shape)
    if states == 2:
        _native.fill_trajectory(source, frames, every, rule, edges)
    else:
        check_dtype(cells.dtype, states)
        _native.record_states(source, 0, every, rule, edges, 1, frames=frames)
    if cells.itemsize != 1:
        result[...] = frames
    return result


def populations(
    cells: ArrayLike,
    generations: int,
    *,
    every: int = 1,
    rule: str = "B3/S23",
    edges: str = "dead",
) -> NDArray[np.int64]:
    """Count the live cells of each board in each frame of the `trajectory`, without unpacking any.

    The result has the shape `(frames, ...)`. Under Generations, the dying are counted too.

    >>> populations([[1, 1], [1, 0]], 2).tolist()
    [3, 4, 4]
    """
    states = _count_states(rule)
    source = as_bytes(cells, "cells", states)
    counts = empty((_count_frames(generations, every), *source.shape[:-2]), np.int64)
    if states == 2:
        _native.fill_populations(source, counts.view(np.uint64), every, rule, edges)
    else:
        _native.record_states(source, 0, every, rule, edges, 1, counts=counts.view(np.uint64))
    return counts


def _count_frames(generations: int, every: int) -> int:
    if _native.natural(every) == 0:
        raise ValueError("every must be 1 or more")
    return _native.natural(generations) // _native.natural(every) + 1


def soup(
    width: int,
    height: int,
    seed: int = 0,
    density: float | ArrayLike = 0.5,
    count: int | None = None,
) -> NDArray[np.uint8]:
    """Return random cells, as a uint8 array of the shape `(height, width)`.

    With a `count` the shape is `(count, height, width)`, and board `i` has the seed `seed + i`. An
    array of densities gives a board for each of them, and its axes lead.

    A seed gives the same cells on every machine, and those of `lifebits run --soup`.

    >>> soup(4, 3, density=[0, 1]).sum(axis=(1, 2)).tolist()
    [0, 12]
    """
    densities = np.asarray(density, float)
    boards = densities.shape if count is None else (_native.natural(count),)
    if densities.shape not in ((), boards):
        raise ValueError(f"the densities' shape is {densities.shape}, but the count is {count}")
    cells = empty((*boards, _native.natural(height), _native.natural(width)))
    _native.fill_soups(cells, seed, densities.ravel())
    return cells


def count_wrong(
    candidates: ArrayLike,
    target: ArrayLike,
    generations: int = 1,
    *,
    rule: str = "B3/S23",
    edges: str = "dead",
    threads: int = 1,
) -> NDArray[np.int64]:
    """Advance each candidate, and count the cells in which it then differs from `target`.

    `target` is one board, or has the shape of `candidates`. The result has the shape of their
    leading axes. The stepped boards are never unpacked, so this is faster than `step` and a
    comparison. The other arguments are those of `step`.

    >>> count_wrong([[[1, 1], [1, 0]], [[1, 0], [0, 0]]], [[1, 1], [1, 1]]).tolist()
    [0, 4]
    """
    if _count_states(rule) > 2:
        raise ValueError(f"count_wrong needs two states, but {rule} is a Generations rule")
    boards, goal = as_bytes(candidates, "candidates"), as_bytes(target, "target")
    if goal.shape not in (boards.shape, boards.shape[-2:]):
        raise ValueError(
            f"the target's shape is {goal.shape}, which fits neither one candidate nor all of "
            f"them, {boards.shape}"
        )
    counts = _native.count_wrong(boards, goal, generations, rule, edges, threads)
    # Boards without cells are no boards to the native module.
    shape = boards.shape[:-2]
    return counts.view(np.int64).reshape(shape) if boards.size else np.zeros(shape, np.int64)


def game_of_life(grid: Sequence[MutableSequence[int]]) -> None:
    """Advance nested lists of 0 and 1 by one generation, in place, as LeetCode's problem asks.

    >>> grid = [[1, 1], [1, 0]]
    >>> game_of_life(grid)
    >>> grid
    [[1, 1], [1, 1]]
    """
    for y, row in enumerate(grid):
        if not isinstance(row, MutableSequence | np.ndarray):
            raise TypeError(f"row {y} is a {type(row).__name__}, which cannot be changed in place")
        if len(row) != len(grid[0]):
            raise ValueError(f"row {y} has length {len(row)}, but the width is {len(grid[0])}")
    rows = list(zip(grid, step(grid).tolist(), strict=True)) if len(grid) else []
    # `[[0] * 3] * 3` is one list three times over.
    results: dict[int, list[int]] = {}
    for y, (row, result) in enumerate(rows):
        if results.setdefault(id(row), result) != result:
            raise ValueError(f"row {y} is the same list as an earlier row, but must come to differ")
    for row, result in rows:
        row[:] = result
