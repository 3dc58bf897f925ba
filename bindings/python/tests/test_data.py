"""Trajectories, populations, batches of soups, and arrays as people have them."""

import numpy as np
import pytest

import lifebits

RULES = ["B3/S23", "B36/S23", "B2-a/S12", "B2/S34H", "B0123/S01"]
EDGES = ["dead", "torus", "klein", "cross-surface"]
DTYPES = [bool, np.uint8, np.int8, np.int64, np.float32, np.float64]


def random_cells(rng):
    batch = [(), (3,), (2, 2), (0,), (600,)][rng.integers(5)]
    shape = (*batch, *rng.integers(0, 12 if batch == (600,) else 80, 2))
    cells = (rng.random(shape) < 0.4).astype(DTYPES[rng.integers(len(DTYPES))])
    views = [cells, cells[..., ::-1, ::2], cells.swapaxes(-1, -2)]
    return views[rng.integers(len(views))]


@pytest.mark.parametrize("seed", range(150))
def test_frames_and_their_populations_are_those_of_a_loop(seed):
    rng = np.random.default_rng(seed)
    cells, generations, every = random_cells(rng), rng.integers(12), rng.integers(1, 5)
    options = {"rule": rng.choice(RULES), "edges": rng.choice(EDGES)}
    before = cells.copy()
    expected = np.stack(
        [lifebits.step(cells, n, **options) for n in range(0, generations + 1, every)]
    )
    frames = lifebits.trajectory(cells, generations, every=every, **options)
    np.testing.assert_array_equal(frames, expected, strict=True)
    counts = lifebits.populations(cells, generations, every=every, **options)
    np.testing.assert_array_equal(counts, (expected != 0).sum(axis=(-1, -2)), strict=True)
    np.testing.assert_array_equal(cells, before)


def test_each_soup_of_a_batch_has_its_own_seed_and_density():
    densities = np.linspace(0, 1, 7)
    expected = [lifebits.soup(70, 9, 5 + i, density) for i, density in enumerate(densities)]
    np.testing.assert_array_equal(lifebits.soup(70, 9, 5, densities), expected)
    np.testing.assert_array_equal(lifebits.soup(70, 9, 5, list(densities), count=7), expected)
    np.testing.assert_array_equal(lifebits.soup(70, 9, 5, count=7)[3], expected[3])
    assert lifebits.soup(70, 9, count=0).shape == (0, 9, 70)
    with pytest.raises(ValueError, match="count is 6"):
        lifebits.soup(70, 9, 5, densities, count=6)
    with pytest.raises(ValueError, match="between 0 and 1"):
        lifebits.soup(70, 9, density=[0.5, 1.5])


def test_any_true_byte_is_alive():
    cells = lifebits.soup(40, 30).astype(bool)
    loose, expected = (cells * np.uint8(255)).view(bool), lifebits.step(cells)
    np.testing.assert_array_equal(lifebits.step(loose), expected, strict=True)
    np.testing.assert_array_equal(lifebits.step(loose.T), expected.T, strict=True)
    assert lifebits.World.from_numpy(loose).population == cells.sum()
    assert lifebits.populations(loose, 0) == cells.sum()
    assert lifebits.step(loose, out=loose) is loose
    np.testing.assert_array_equal(loose, expected)


@pytest.mark.parametrize(
    ("dtype", "value"), [(float, np.nan), (np.float32, 0.5), (np.uint8, 2), (int, -1)]
)
@pytest.mark.parametrize("call", [lifebits.step, lifebits.trajectory, lifebits.populations])
def test_a_wrong_cell_is_named(call, dtype, value):
    cells = np.zeros((3, 4, 5), dtype)
    cells[2, 1, 3] = value
    with pytest.raises(ValueError, match=f"row 1, column 3 of board 2 is {value}, not 0 or 1"):
        call(cells, 1)
    with pytest.raises(ValueError, match=f"row 1, column 3 is {value}, not 0 or 1"):
        call(cells[2], 1)


@pytest.mark.parametrize("call", [lifebits.trajectory, lifebits.populations])
def test_a_result_that_is_too_large_is_refused_before_the_work(call):
    for generations in [2**50, 2**64 - 1]:
        with pytest.raises(MemoryError):
            call(np.zeros((8, 8)), generations)
    with pytest.raises(MemoryError):
        lifebits.soup(2**20, 2**20, count=2**20)
    with pytest.raises(ValueError, match="every"):
        call(np.zeros((8, 8)), 5, every=0)
