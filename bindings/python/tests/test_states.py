"""Generations, tubes, and B0 on the plane."""

import pickle
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import lifebits
from lifebits import World
from solution import advance_states

STAR_WARS = "345/2/4"
TORUS = ("wrap", "wrap")


def random_states(shape: tuple[int, ...], rule: str = STAR_WARS) -> NDArray[np.uint8]:
    random = np.random.default_rng(0)
    states = random.integers(int(rule.split("/")[2]), size=shape)
    return np.where(random.random(shape) < 0.7, random.random(shape) < 0.4, states).astype("u1")


@pytest.mark.parametrize("rule", ["/2/3", STAR_WARS, "23/3/24", "1/02/256"])
@pytest.mark.parametrize("shape", [(1, 1), (30, 131), (2, 3, 7, 66)])
@pytest.mark.parametrize("dtype", ["u1", "i2", "f4"])
def test_arrays_match_numpy(rule: str, shape: tuple[int, ...], dtype: str) -> None:
    start = random_states(shape, rule).astype(dtype)
    frames = np.stack([advance_states(start, it, rule, TORUS) for it in (0, 3, 6)])
    options: dict[str, Any] = {"rule": rule, "edges": "torus"}

    result = lifebits.trajectory(start, 7, every=3, **options)
    assert result.dtype == dtype and np.array_equal(result, frames)
    counts = lifebits.populations(start, 7, every=3, **options)
    assert np.array_equal(counts, np.count_nonzero(frames, axis=(-2, -1)))
    result = lifebits.step(start[..., ::-1], 5, rule=rule, threads=2)
    assert result.dtype == dtype
    assert np.array_equal(result, advance_states(start, 5, rule)[..., ::-1])
    for out in np.empty_like(start), start:
        assert lifebits.step(start, 6, out=out, **options) is out
        assert np.array_equal(out, frames[2])


def test_a_long_step_is_as_many_short_ones() -> None:
    ship = np.zeros((4, 11), np.uint8)
    ship[1:3, :2] = 2, 1
    result = lifebits.step(ship, 10_001, rule="Brian's Brain", edges="torus")
    assert np.array_equal(result, np.roll(ship, 10_001, axis=1))


@pytest.mark.parametrize("shape", [(0, 4, 4), (3, 0, 4), (4, 0)])
def test_no_cells_are_no_error(shape: tuple[int, ...]) -> None:
    cells = np.zeros(shape, np.uint8)
    assert lifebits.step(cells, rule=STAR_WARS).shape == shape
    counts = lifebits.populations(cells, 1, rule=STAR_WARS)
    assert np.array_equal(counts, np.zeros((2, *shape[:-2])))
    if len(shape) == 2:
        world = World.from_numpy(cells, rule=STAR_WARS)
        assert pickle.loads(pickle.dumps(world)) == world


@pytest.mark.parametrize(
    ("dtype", "value"), [("u1", 200), ("i1", -128), ("i4", 256), ("f8", 1.5), ("f8", np.nan)]
)
def test_a_state_that_the_rule_lacks_is_named(dtype: str, value: float) -> None:
    cells = np.ones((3, 2, 4), dtype)
    cells[2, 1, 3] = value
    message = f"row 1, column 3 of board 2 is {value}, but the rule's states are 0 to 199"
    with pytest.raises(ValueError, match=message):
        lifebits.step(cells, rule="/2/200", out=cells)
    assert (cells[:2] == 1).all()


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("where and alpha", lambda it: lifebits.step(it, rule=STAR_WARS, where=True)),
        ("where and alpha", lambda it: lifebits.step(it, rule=STAR_WARS, alpha=0.5)),
        ("Generations", lambda it: lifebits.count_wrong(it, it, rule=STAR_WARS)),
        ("bool cannot hold", lambda it: lifebits.step(it == 1, rule=STAR_WARS)),
        ("int8 cannot hold", lambda it: lifebits.trajectory(it.view("i1"), 1, rule="/2/129")),
        ("states are 0 to 2", lambda it: World.from_numpy(it, rule="/2/3")),
        ("not 0 or 1", lambda it: World().paste(it, 0, 0)),
        ("only 4 states", lambda it: World(rule=STAR_WARS).set(0, 0, 4)),
        ("states, not -1", lambda it: World(rule=STAR_WARS).set(0, 0, -1)),
        ("only 2 states", lambda it: setattr(World.from_numpy(it, rule="/2/4"), "rule", "Life")),
        ("HashLife", lambda it: World(rule=STAR_WARS, engine="hash")),
        ("only two states", lambda it: World(rule=STAR_WARS).to_bytes("mc")),
        ("Generations", lambda it: lifebits.census(1, rule=STAR_WARS)),
    ],
)
def test_what_does_not_fit_is_refused(message: str, call: Callable[[Any], object]) -> None:
    with pytest.raises((ValueError, TypeError), match=message):
        call(random_states((9, 9)))


def test_a_world_has_states() -> None:
    cells, world = random_states((20, 70)), World(size=(70, 20), edges="torus")
    world.rule = "Star Wars"
    world.paste(cells, 3, 0)
    world.set(5, 6, 3)
    cells = np.roll(cells, 3, axis=1)
    cells[6, 5] = 3
    assert (world.rule, world.states, world.get(5, 6)) == (STAR_WARS, 4, 3)
    assert world == World.from_numpy(cells, rule=STAR_WARS, edges="torus")
    world.step(9)
    cells = advance_states(cells, 9, STAR_WARS, TORUS)
    assert np.array_equal(world.to_numpy(), cells)
    count = np.count_nonzero(cells)
    assert repr(world) == f"<World 345/2/4, 70x20 torus, generation 9, population {count}>"
    assert world.losses("pbm") == ["the format holds only two states, so it is refused"]
    assert pickle.loads(pickle.dumps(world)) == world
    world.paste(np.ones((20, 70), bool), 0, 0, "difference")
    assert world.population == 0


@pytest.mark.parametrize(
    ("rule", "edges"),
    [
        (STAR_WARS, "unbounded"),
        (STAR_WARS, "tube-0x10"),
        ("23/3/2", "strip-0x10"),
        ("23/3/2", "unbounded"),
        ("23/03/2", "unbounded"),
    ],
)
def test_a_growing_world_matches_numpy_across_a_pickle(rule: str, edges: str) -> None:
    start, world = random_states((10, 12), rule), World(rule=rule, edges=edges, engine="growing")
    world.paste(start, 0, -5)
    world.step(21)
    world = pickle.loads(pickle.dumps(world))
    assert (world.engine, world.edges, world.size) == ("growing", edges, None)
    world.step(20)

    above, rows = (50 if edges == "unbounded" else 0), "constant" if "strip" in edges else "wrap"
    cells = advance_states(np.pad(start, [(above,) * 2, (50,) * 2]), 41, rule, (rows, "wrap"))
    # Under B0, a cell counts if it differs from the background.
    cells ^= cells[0, 0]
    assert np.array_equal(world.to_numpy((-50, -5 - above, *cells.shape[::-1])), cells)
    assert world.to_numpy().sum() == cells.sum() > 0
