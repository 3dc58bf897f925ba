"""The pattern tools against NumPy, and pictures."""

import operator
import struct

import numpy as np
import pytest

import lifebits
from lifebits import World

TURNS = {
    "identity": lambda cells: cells,
    "rotate90": lambda cells: np.rot90(cells, -1),
    "rotate180": lambda cells: np.rot90(cells, 2),
    "rotate270": np.rot90,
    "flip-left-right": np.fliplr,
    "flip-top-bottom": np.flipud,
    "transpose": np.transpose,
    "anti-transpose": lambda cells: np.rot90(cells, 2).T,
}
BLENDS = {
    "or": (operator.or_, np.logical_or),
    "and": (operator.and_, np.logical_and),
    "xor": (operator.xor, np.logical_xor),
    "difference": (operator.sub, np.greater),
}
KINDS = [
    {"edges": "dead"},
    {"edges": "torus"},
    {"edges": "unbounded", "engine": "tiles"},
    {"edges": "unbounded", "engine": "hash"},
]
GLIDER = "x = 3, y = 3\nbo$2bo$3o!"


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("seed", range(10))
def test_each_tool_equals_its_numpy_form(kind, seed):
    rng = np.random.default_rng(seed)
    width, height = rng.integers(1, 200, 2)
    a, b = lifebits.soup(width, height, seed, 0.3, count=2)
    world, other = World.from_numpy(a, **kind), World.from_numpy(b, **kind)
    whole, (x, y) = (0, 0, width, height), rng.integers([width, height])

    np.testing.assert_array_equal(world.live_cells(), np.argwhere(a)[:, ::-1], strict=True)
    part = np.zeros_like(a)
    part[y : y + 20, x : x + 70] = a[y : y + 20, x : x + 70]
    np.testing.assert_array_equal(world.cropped((x, y, 70, 20)).to_numpy(whole), part)
    moved = np.roll(a, (y, x), (0, 1))
    if kind["edges"] != "torus":
        moved[:y] = moved[:, :x] = 0
    np.testing.assert_array_equal(world.shifted(x, y).to_numpy(whole), moved)
    for name, turn in TURNS.items():
        np.testing.assert_array_equal(world.oriented(name).to_numpy(), turn(world.to_numpy()))
    for name, (combine, blend) in BLENDS.items():
        np.testing.assert_array_equal(combine(world, other).to_numpy(whole), blend(a, b))
        for source in [b, World.from_numpy(b)]:
            pasted = world.copy()
            pasted.paste(source, 0, 0, blend=name)
            assert pasted == combine(world, other)
    np.testing.assert_array_equal(world.to_numpy(whole), a)


def test_a_world_is_pasted_without_its_dead_cells_even_into_itself():
    world = World.parse(GLIDER)
    expected = world | world.shifted(1, 0)
    world.paste(world, 1, 0)
    assert world == expected
    assert (world ^ world).population == 0


def test_what_has_no_meaning_is_an_error():
    world = World.parse(GLIDER)
    with pytest.raises(ValueError, match="B36/S23"):
        world | World(rule="B36/S23")
    with pytest.raises(TypeError):
        world | 1
    with pytest.raises(ValueError, match="flip-left-right"):
        world.oriented("upside-down")
    with pytest.raises(ValueError, match="xor"):
        world.paste(world, 0, 0, blend="nor")
    with pytest.raises(OverflowError):
        world.shifted(2**63 - 1, 0)
    vast = World.parse("o!", rule="B1357/S1357", engine="hash")
    vast.step(2**24 - 1)
    with pytest.raises(MemoryError):
        vast.live_cells()


def test_pictures_have_the_size_and_the_frames_asked_for(tmp_path):
    world, png, gif = World.parse(GLIDER), tmp_path / "a.PNG", tmp_path / "a.gif"
    world.save(png, viewport=(0, 0, 10, 6), scale=3)
    assert png.read_bytes()[:4] == b"\x89PNG"
    assert struct.unpack(">II", png.read_bytes()[16:24]) == (30, 18)
    world.animate(gif, 40, every=4, delay=100, scale=2)
    assert struct.unpack("<6sHH", gif.read_bytes()[:10]) == (b"GIF89a", 30, 30)
    # A frame starts with this block, which ends with its delay in hundredths of a second.
    assert gif.read_bytes().count(b"\x21\xf9\x04\x04\x0a\x00") == 11
    assert world.generation == 0

    old = png.read_bytes()
    for error, options in [(MemoryError, {"scale": 60000}), (ValueError, {"scale": 1 / 3})]:
        with pytest.raises(error, match="scale"):
            world.save(png, **options)
    with pytest.raises(ValueError, match="PNG or a GIF"):
        world.save(tmp_path / "a.rle", viewport="core")
    with pytest.raises(ValueError, match=r"\.gif"):
        world.animate(png, 4)
    assert png.read_bytes() == old
    assert len(list(tmp_path.iterdir())) == 2
