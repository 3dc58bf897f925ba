"""Masks and chance."""

from typing import Any

import numpy as np
import pytest

import lifebits
from solution import advance

INVERTING = "B012345678/S"


@pytest.mark.parametrize("leading", [(), (3,), (2, 3), (2, 300)])
@pytest.mark.parametrize("mask_axes", [0, 1, 2, 3, 4])
def test_a_mask_broadcasts_and_matches_numpy(leading: tuple[int, ...], mask_axes: int) -> None:
    random, shape = np.random.default_rng(mask_axes), (*leading, 7, 66)
    start = random.integers(2, size=shape).astype(random.choice(["?", "u1", "i4", "f8"]))
    mask = random.random(shape[::-1][:mask_axes][::-1]) < 0.7
    expected = start
    for _ in range(4):
        expected = np.where(mask, advance(expected, edges="torus"), expected)

    result = lifebits.step(start, 4, edges="torus", where=mask)
    assert result.dtype == start.dtype and np.array_equal(result, expected)
    lifebits.step(start, 4, edges="torus", where=mask.astype(int).tolist(), out=start)
    assert np.array_equal(start, expected)


def test_the_cells_can_be_their_own_mask() -> None:
    cells = lifebits.soup(30, 20)
    expected = cells & advance(cells)
    assert np.array_equal(lifebits.step(cells, where=cells, out=cells), expected)


@pytest.mark.parametrize("shape", [(0, 4, 4), (3, 0, 4), (4, 0)])
def test_no_cells_are_no_error(shape: tuple[int, ...]) -> None:
    assert lifebits.step(np.zeros(shape, bool), where=True, alpha=0.5).shape == shape


@pytest.mark.parametrize("shape", [(300, 400), (1000, 11, 11)])
def test_chance_updates_that_share_of_the_cells_within_the_mask(shape: tuple[int, ...]) -> None:
    cells, mask = np.random.default_rng(0).integers(2, size=(2, *shape), dtype=np.uint8)
    picked = lifebits.step(np.zeros_like(cells), rule=INVERTING, alpha=0.3, seed=5)
    assert abs(picked.mean() - 0.3) < 0.01
    result = lifebits.step(cells, alpha=0.3, seed=5, where=mask)
    assert np.array_equal(result, np.where(picked & mask, advance(cells), cells))
    assert np.array_equal(lifebits.step(cells, 9, alpha=0), cells)
    assert np.array_equal(lifebits.step(cells, 9, alpha=1), advance(cells, 9))


def test_only_a_seed_repeats_the_draws() -> None:
    def picked(seed: int | np.random.Generator | None) -> bytes:
        return lifebits.step(np.zeros((20, 20)), rule=INVERTING, alpha=0.5, seed=seed).tobytes()

    generator = np.random.default_rng(0)
    draws = [picked(seed) for seed in (0, 1, None, None, generator, generator)]
    assert len(set(draws)) == len(draws)
    assert picked(0) == draws[0] and picked(np.random.default_rng(0)) == draws[4]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"alpha": 1.5}, "between 0 and 1"),
        ({"alpha": float("nan")}, "between 0 and 1"),
        ({"alpha": 0.5, "seed": -1}, "0 or more"),
        ({"where": np.ones((4, 3))}, r"where has the shape \(4, 3\).*\(3, 4\)"),
        ({"where": np.ones((2, 3, 4))}, "where has the shape"),
        ({"where": np.full((3, 4), 2, np.uint8)}, "where must hold only 0 and 1"),
        ({"where": np.full((3, 4), 0.5)}, "where must hold only 0 and 1"),
    ],
)
def test_bad_arguments_are_named_and_change_nothing(options: dict[str, Any], message: str) -> None:
    cells = lifebits.soup(4, 3)
    with pytest.raises(ValueError, match=message):
        lifebits.step(cells, out=cells, **options)
    assert np.array_equal(cells, lifebits.soup(4, 3))
