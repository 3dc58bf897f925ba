"""Times lifebits beside NumPy, SciPy and Numba, on tori of uint8 and one thread.

They take turns for ten rounds, and the best round of each counts. `--check` only compares the
answers of NumPy and lifebits, and needs neither SciPy nor Numba.
"""

import sys
import timeit
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from numpy.typing import NDArray

import lifebits

Cells = NDArray[np.uint8]
Stepper = Callable[[Cells, int], Cells]

WORK = [((1080, 1920), 1), ((4096, 4096), 20), ((100_000, 25, 25), 5), ((64, 64), 1)]
ROUNDS = 10


def next_cells(cells: Cells, sums: Cells) -> Cells:
    """`sums` counts each cell with its eight neighbours."""
    alive: NDArray[np.bool_] = (sums == 3) | ((sums == 4) & (cells == 1))
    return alive.view(np.uint8)


def with_roll(cells: Cells, generations: int) -> Cells:
    for _ in range(generations):
        rows = cells + np.roll(cells, 1, -1) + np.roll(cells, -1, -1)
        cells = next_cells(cells, rows + np.roll(rows, 1, -2) + np.roll(rows, -1, -2))
    return cells


def with_scipy(cells: Cells, generations: int) -> Cells:
    from scipy.ndimage import convolve

    ones = np.ones((1,) * (cells.ndim - 2) + (3, 3), np.uint8)
    for _ in range(generations):
        cells = next_cells(cells, convolve(cells, ones, mode="wrap"))
    return cells


def loops(boards: Cells, generations: int) -> None:
    """For Numba. The inner loops have no wrapping, so that they are vectorised."""
    _, height, width = boards.shape
    sums, old = np.empty(width + 2, np.uint8), np.empty((height, width), np.uint8)
    for board in boards:
        for _ in range(generations):
            for y in range(height):
                for x in range(width):
                    old[y, x] = board[y, x]
            for y in range(height):
                above, row, below = old[y - 1], old[y], old[(y + 1) % height]
                for x in range(width):
                    sums[x + 1] = above[x] + row[x] + below[x]
                sums[0], sums[-1] = sums[width], sums[1]
                for x in range(width):
                    count = np.uint8(sums[x] + sums[x + 1] + sums[x + 2] - row[x])
                    board[y, x] = np.uint8(count | row[x]) == 3


def numba_stepper() -> Stepper:
    from numba import njit

    compiled = njit(loops)

    def with_numba(cells: Cells, generations: int) -> Cells:
        result = cells.copy()
        compiled(result.reshape(-1, *cells.shape[-2:]), generations)
        return result

    return with_numba


def with_lifebits(cells: Cells, generations: int) -> Cells:
    return lifebits.step(cells, generations, edges="torus")


def race(title: str, calls: Mapping[str, Callable[[], object]], number: int = 1) -> None:
    """Prints each call's best time, and how many times as fast as the first it is."""
    rounds = [[timeit.timeit(it, number=number) for it in calls.values()] for _ in range(ROUNDS)]
    best = np.min(rounds, axis=0) / number
    print(title)
    for name, seconds in zip(calls, best, strict=True):
        print(f"  {name:<12}{seconds * 1e3:10.4f} ms {best[0] / seconds:8.2f}x")


def race_frames() -> None:
    tori = lifebits.soup(32, 32, count=20_000)
    counting = partial(lifebits.populations, tori, 300, edges="torus")
    race(
        f"{tori.shape}, 300 generations",
        {"populations": counting, "step": partial(with_lifebits, tori, 300)},
    )
    for cells, generations in [(tori[:2000], 100), (lifebits.soup(640, 480), 500)]:
        recording = partial(lifebits.trajectory, cells, generations, edges="torus")
        filling = partial(np.ones, (generations + 1, *cells.shape), np.uint8)
        race(
            f"{cells.shape}, {generations} generations",
            {"trajectory": recording, "numpy.ones": filling},
        )


def by_chance_with_numpy(cells: Cells, generations: int, alpha: float) -> Cells:
    """The fastest loop found: raw random bytes, which round alpha to 256ths, and no new arrays."""
    cells, picked = cells.copy(), np.empty(cells.shape, bool)
    changes, generator = np.empty_like(cells), np.random.SFC64(0)
    for _ in range(generations):
        draws = generator.random_raw(cells.size // 8).view(np.uint8).reshape(cells.shape)
        np.less(draws, round(alpha * 256), out=picked)
        lifebits.step(cells, edges="torus", out=changes)
        changes ^= cells
        changes &= picked.view(np.uint8)
        cells ^= changes
    return cells


def race_chance() -> None:
    for cells in (
        lifebits.soup(256, 256),
        lifebits.soup(1920, 1080),
        lifebits.soup(32, 32, count=999),
    ):
        looping = partial(by_chance_with_numpy, cells, 100, 0.9)
        native = partial(lifebits.step, cells, 100, edges="torus", alpha=0.9, seed=0)
        race(f"{cells.shape}, 100 generations", {"NumPy's loop": looping, "alpha": native})


def main() -> None:
    is_timed = sys.argv[1:] != ["--check"]
    steppers: dict[str, Stepper] = {"numpy.roll": with_roll, "lifebits": with_lifebits}
    if is_timed:
        steppers |= {"SciPy": with_scipy, "Numba": numba_stepper()}
    for shape, generations in WORK:
        cells = np.random.default_rng(0).integers(2, size=shape, dtype=np.uint8)
        calls = {name: partial(step, cells, generations) for name, step in steppers.items()}
        expected = with_roll(cells, generations)
        for name, call in calls.items():
            if not np.array_equal(call(), expected):
                sys.exit(f"{name} differs on {shape}")
        if not is_timed:
            continue
        race(f"{shape}, {generations} generations", calls, max(1, 10_000_000 // cells.size))
    if is_timed:
        race_frames()
        race_chance()


if __name__ == "__main__":
    main()
