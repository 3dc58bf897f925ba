import numpy as np
import pytest

import lifebits
from solution import advance

DTYPES = ["?", "u1", "i1", "u2", "i2", ">i4", "i4", "u4", "i8", "u8"]


def laid_out(random, cells):
    """The same cells in other memory."""
    match random.integers(5):
        case 0:
            return cells.copy(order="F")
        case 1:
            return cells[..., ::-1, ::-1].copy()[..., ::-1, ::-1]
        case 2:
            return np.repeat(cells, 3, axis=-1)[..., ::3]
    return cells.copy()


@pytest.mark.parametrize("seed", range(300))
def test_random_cases_match_numpy(seed):
    random = np.random.default_rng(seed)
    leading, side = [((), 150), ((3,), 70), ((2, 1, 3), 20), ((530,), 9)][seed % 4]
    shape = (*leading, *random.integers(1, side, 2))
    start = random.integers(2, size=shape).astype(random.choice(DTYPES))
    birth, survival = (np.flatnonzero(random.integers(2, size=9)) for _ in range(2))
    if seed % 3:
        birth, survival = [3], [2, 3]
    rule = f"B{''.join(map(str, birth))}/S{''.join(map(str, survival))}"
    generations, edges = random.integers(9), str(random.choice(["dead", "torus"]))
    options = {"rule": rule, "edges": edges, "threads": random.integers(3)}
    expected = advance(start, generations, birth, survival, edges)

    cells, out = laid_out(random, start), laid_out(random, start)
    result = lifebits.step(cells, generations, **options)
    assert result.dtype == start.dtype and np.array_equal(result, expected)
    assert lifebits.step(cells, generations, out=out, **options) is out
    assert np.array_equal(out, expected) and not np.shares_memory(result, cells)
    for target in start, start.reshape(-1, *shape[-2:])[0]:
        wrong = lifebits.count_wrong(cells, target, generations, **options)
        assert np.array_equal(wrong, (expected != target).sum(axis=(-2, -1)))
    assert np.array_equal(cells, start)
    lifebits.step(cells, generations, out=cells[...] if seed % 2 else cells, **options)
    assert np.array_equal(cells, expected)


@pytest.mark.parametrize("edges", ["klein", "cross-surface", "sphere"])
def test_other_rules_and_edges_match_a_world(edges):
    cells, options = lifebits.soup(20, 20), {"rule": "B2-a3/S12", "edges": edges}
    world = lifebits.World.from_numpy(cells, **options)
    world.step(5)
    assert (lifebits.step([cells] * 600, 5, **options) == world.to_numpy()).all()
    assert (lifebits.step(cells, 5, out=cells, **options) == world.to_numpy()).all()


@pytest.mark.parametrize("shape", [(0, 0), (0, 5), (5, 0), (0, 4, 4), (3, 0, 2)])
def test_arrays_without_cells(shape):
    cells = np.zeros(shape, bool)
    assert lifebits.step(cells).shape == lifebits.step(cells, out=cells).shape == shape
    assert np.array_equal(lifebits.count_wrong(cells, cells), np.zeros(shape[:-2]))


def test_read_only_and_broadcast_input():
    row = np.broadcast_to(np.uint8([0, 1, 1, 0, 1]), (4, 5))
    assert np.array_equal(lifebits.step(row), advance(row))
    frozen = np.frombuffer(row.tobytes(), np.uint8).reshape(4, 5)
    assert np.array_equal(lifebits.step(frozen), advance(row))


@pytest.mark.parametrize(("dtype", "value"), [("u1", 2), ("i1", -1), ("i4", 256), (">u8", 2**63)])
def test_a_bad_cell_is_named_and_nothing_changes(dtype, value):
    cells = np.ones((700, 4, 5), dtype)
    cells[650, 3, 2] = value
    before, out = cells.copy(), np.zeros_like(cells)
    for target in None, out, cells:
        with pytest.raises(ValueError, match=f"row 3, column 2 of board 650 is {value}, not 0"):
            lifebits.step(cells, out=target)
    assert np.array_equal(cells, before) and not out.any()


def test_bad_arguments():
    memory = lifebits.soup(4, 5)
    cells, before = memory[:4], memory.copy()
    repeated = np.lib.stride_tricks.as_strided(np.zeros(4, "u1"), (4, 4), (0, 1))
    for kind, cause, arguments in [
        (ValueError, "height and a width", {"cells": [0, 1]}),
        (TypeError, "dtype is complex128", {"cells": np.zeros((2, 2), complex)}),
        (ValueError, "0 or more, but got -1", {"generations": -1}),
        (OverflowError, "64 bits", {"generations": 2**64}),
        (TypeError, "float", {"generations": 1.5}),
        (ValueError, "B9", {"rule": "B9/S"}),
        (ValueError, "round", {"edges": "round"}),
        (ValueError, "square", {"cells": memory, "edges": "sphere", "out": memory}),
        (TypeError, "not list", {"out": cells.tolist()}),
        (ValueError, "shape", {"out": np.zeros((4, 5), "u1")}),
        (TypeError, "dtype", {"out": np.zeros((4, 4), "i4")}),
        (ValueError, "read-only", {"out": np.broadcast_to(cells, (4, 4))}),
        (ValueError, "overlaps the cells", {"out": memory[1:]}),
        (ValueError, "overlaps the cells", {"out": cells.T}),
        (ValueError, "overlaps itself", {"out": repeated}),
    ]:
        with pytest.raises(kind, match=cause):
            lifebits.step(**{"cells": cells, **arguments})
    with pytest.raises(ValueError, match="target's shape"):
        lifebits.count_wrong(cells, memory)
    assert np.array_equal(memory, before)


def test_soups():
    cells = lifebits.soup(30, 20, seed=7, density=0.3)
    assert cells.shape == (20, 30) and 140 < cells.sum() < 220
    assert np.array_equal(cells, lifebits.World.soup(30, 20, 7, 0.3).to_numpy())
    with pytest.raises(ValueError, match="density"):
        lifebits.soup(3, 3, density=float("nan"))
    with pytest.raises(MemoryError):
        lifebits.soup(10**9, 10**9)


def test_game_of_life():
    grid = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
    first = grid[0]
    assert lifebits.game_of_life(grid) is None
    assert grid == [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]] and grid[0] is first
    for empty in [], [[]], [[0] * 3] * 3:
        before = repr(empty)
        lifebits.game_of_life(empty)
        assert repr(empty) == before
    for kind, cause, bad in [
        (ValueError, "row 1 has length 1", [[1, 1], [1]]),
        (ValueError, "row 1, column 0 is 5", [[1, 1], [5, 0]]),
        (TypeError, "tuple", [[1, 0], (0, 0)]),
        (ValueError, "same list", [[0, 1, 0]] * 3),
    ]:
        before = repr(bad)
        with pytest.raises(kind, match=cause):
            lifebits.game_of_life(bad)
        assert repr(bad) == before
