"""The pickles in `release/` are as a release wrote them, and may never change."""

import pickle
from pathlib import Path

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def load(name):
    return pickle.loads((Path(__file__).parent / f"release/749a239/{name}.pickle").read_bytes())


def test_a_pickled_plane_keeps_its_place_and_its_comments():
    world = load("plane")
    assert (world.rule, world.edges, world.generation) == ("B36/S23", "unbounded", 5000000012)
    assert (world.bounds, world.to_numpy().tolist()) == ((-5000000071, 41, 3, 3), GLIDER)
    assert (world.comments, world.engine) == (["Glider", "Größe"], "tiles")


def test_a_pickled_board_keeps_its_size_and_its_edges():
    world = load("board")
    assert (world.size, world.edges, world.generation) == ((6, 4), "klein", 7)
    assert (world.bounds, world.to_numpy(world.bounds).tolist()) == ((1, 0, 3, 3), GLIDER)


def test_a_pickled_tree_keeps_more_cells_than_memory_could_hold():
    world, side = load("vast"), 2**41 + 1
    assert (world.rule, world.generation) == ("B12345678/S012345678", 2**40)
    assert (world.bounds, world.population) == ((-(2**40), -(2**40), side, side), side**2)
