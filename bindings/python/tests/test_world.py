import copy
import pickle
import struct

import numpy as np
import pytest

import lifebits
from lifebits import World
from solution import advance

GLIDER = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!"


@pytest.mark.parametrize("seed", range(40))
def test_random_worlds_match_numpy(seed):
    random = np.random.default_rng(seed)
    cells, generations = random.integers(2, size=random.integers(1, 70, 2)), random.integers(30)
    edges = str(random.choice(["dead", "torus", "unbounded"]))
    engine = str(random.choice(["auto", "tiles", "hash" if edges == "unbounded" else "dense"]))
    world = World.from_numpy(cells, edges=edges, engine=engine)
    world.step(generations)
    margin = 30 if edges == "unbounded" else 0
    expected = advance(np.pad(cells, margin), generations, edges=edges)
    assert np.array_equal(world.to_numpy((-margin, -margin, *expected.shape[::-1])), expected)
    assert (world.generation, world.population) == (generations, expected.sum())


def test_a_glider_goes_far():
    world = World.parse(GLIDER)
    world.step(4 * 10**15)
    assert (world.bounds, world.size, world.edges) == ((10**15, 10**15, 3, 3), None, "unbounded")
    assert world.to_numpy().tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert (world.engine, world.comments) == ("hash", ["Glider"])
    assert repr(world) == f"<World B3/S23, unbounded, generation {4 * 10**15}, population 5>"


def test_edits():
    world = World(size=(8, 6), edges="torus", rule="HighLife")
    world.set(1, 2)
    world.paste([[1, 1]], 7, 0)
    assert [world.get(1, 2), world.get(0, 0), world.get(7, 0), world.get(9, 9)] == [1, 1, 1, 0]
    world.set(1, 2, 0)
    world.generation, world.rule = 9, "23/3"
    assert (world.population, world.generation, world.rule) == (2, 9, "B3/S23")
    world.clear()
    assert world.bounds is None and World().to_numpy().shape == (0, 0)


def test_until_stable():
    world = World.parse("b2o$2o$bo!")
    assert world.step_until_stable(500) is None and world.generation == 500
    assert world.step_until_stable() == (1103, 1) and world.population == 116


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.pbm", "a.rle.gz"])
def test_files(tmp_path, name):
    world = World.soup(70, 9, edges="klein", rule="B2-a/S12")
    world.step(3)
    world.save(tmp_path / name)
    for again in World.load(str(tmp_path / name)), World.parse((tmp_path / name).read_bytes()):
        assert again == world and again.generation == 3
    assert World.parse(world.to_bytes()) == world


def worlds():
    yield World()
    yield World(size=(0, 3), edges="torus")
    yield World.soup(33, 20, edges="torus", engine="dense", threads=2, memory_limit=1 << 20)
    yield World.soup(8, 6, rule="B3/S23:T8+1,6")
    yield World.parse(GLIDER, rule="B36/S23")
    vast = World.parse("o!", rule="B12345678/S012345678")
    vast.step(2**40)
    assert vast.population == (2**41 + 1) ** 2
    yield vast


@pytest.mark.parametrize("world", list(worlds()), ids=repr)
def test_copies_are_equal_and_independent(world):
    world.step(5)
    pickled = pickle.dumps(world)
    for twin in world.copy(), copy.copy(world), copy.deepcopy(world), pickle.loads(pickled):
        assert twin == world and (twin.generation, twin.comments) == (
            world.generation,
            world.comments,
        )
        twin.rule = "B2/S"
        assert twin != world
    assert world != "a world"
    with pytest.raises(TypeError):
        hash(world)


def test_a_notebook_gets_a_picture():
    for world in World.soup(10, 5), *worlds():
        png = world._repr_png_()
        assert png.startswith(b"\x89PNG") and max(struct.unpack(">II", png[16:24])) <= 800
    assert struct.unpack(">II", World.soup(10, 5)._repr_png_()[16:24]) == (160, 80)


def test_errors(tmp_path):
    world = World.soup(4, 4)
    before = world.copy()
    (tmp_path / "bad.rle").write_text("x = 1, y = 1\no?!")
    for kind, cause, call in [
        (FileNotFoundError, "missing.rle", lambda: World.load(tmp_path / "missing.rle")),
        (IsADirectoryError, tmp_path.name, lambda: World.load(tmp_path)),
        (ValueError, "bad.rle: line 2", lambda: World.load(tmp_path / "bad.rle")),
        (FileNotFoundError, "missing", lambda: world.save(tmp_path / "missing" / "a.rle")),
        (ValueError, "bmp", lambda: world.save(tmp_path / "a.bmp")),
        (MemoryError, "limit of 8 GiB", lambda: World.soup(10**7, 10**7)),
        (MemoryError, "limit", lambda: world.to_numpy((0, 0, 10**9, 10**9))),
        (TypeError, "rulle", lambda: World(rulle="Life")),
        (ValueError, "needs a size", lambda: World(edges="torus")),
        (ValueError, "one board", lambda: World.from_numpy(np.zeros((2, 2, 2), bool))),
        (ValueError, "0 or more", lambda: world.step(-1)),
        (ValueError, "0 or 1, not 2", lambda: world.set(0, 0, 2)),
        (IndexError, "outside the 4x4", lambda: world.set(4, 0)),
    ]:
        with pytest.raises(kind, match=cause):
            call()
    assert world == before and [path.name for path in tmp_path.iterdir()] == ["bad.rle"]
    with pytest.warns(UserWarning, match="cut short"):
        World.parse("x = 3, y = 1\n3o")


def test_a_lossy_save_says_so_and_never_replaces_its_source(tmp_path):
    path, text = tmp_path / "w.lif", "#Life 1.06\n#R 23/36\n0 0\n"
    path.write_text(text)
    world = World.load(path)
    assert (world.losses(), world.losses("cells")) == (
        [],
        ["the file leaves out the rule (B36/S23)"],
    )
    with pytest.warns(UserWarning, match="w.cells: .* the rule"):
        world.save(tmp_path / "w.cells")
    for same in [world, world.copy()]:
        with pytest.raises(ValueError, match=r"it is the input, and .* the rule"):
            same.save(path)
    assert path.read_text() == text


def test_a_memory_limit_leaves_a_whole_generation():
    cells = lifebits.soup(9, 9)
    world = World.from_numpy(cells, rule="B2/S", edges="unbounded", memory_limit=100_000)
    with pytest.raises(MemoryError, match="100000 bytes"):
        world.step(10**6)
    expected = World.from_numpy(cells, rule="B2/S", edges="unbounded")
    expected.step(world.generation)
    assert world == expected and world.generation > 20
