"""`World.analyse` and `census`."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import lifebits
from lifebits import World


def test_analyse_has_the_commands_keys_and_leaves_the_world_alone():
    world = World.parse("bo$2bo$3o!")
    found = world.analyse()
    assert (found.kind, found.start, found.period, found.heat) == ("spaceship", 0, 4, 4.0)
    assert (found.displacement, found.apgcode) == ((1, 1), "xq4_153")
    assert found.objects == {"xq4_153": 1}
    assert world.generation == 0
    assert repr(found).startswith("Analysis(kind='spaceship', start=0,")
    unknown = World.parse("b2o$2o$bo!").analyse(limit=100)
    assert (unknown.kind, unknown.start, unknown.objects) == ("unknown", None, None)


def test_a_census_is_the_sum_of_its_soups():
    found = lifebits.census(5, prefix="é", first=3, symmetry="D2_x", rule="B36/S125", threads=0)
    total = Counter()
    for index in range(3, 8):
        cells = lifebits.census_soup(f"é{index}", "D2_x")
        total.update(World.from_numpy(cells, rule="B36/S125", edges="unbounded").analyse().objects)
    assert (found.soups, found.objects, found.unresolved) == (5, total, [])
    assert found.samples.keys() == total.keys()
    assert lifebits.census(1, rule="B2/S").unresolved == ["k_lifebits0"]


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"symmetry": "C3"}, ValueError, "D8_4"),
        ({"rule": "B03/S23"}, ValueError, "cannot run a B0 rule"),
        ({"output": "census.json.gz"}, ValueError, "plain JSON"),
        ({"first": -1}, ValueError, "0 or more"),
        ({"first": 2**64 - 1}, OverflowError, "64 bits"),
    ],
)
def test_bad_arguments_are_named(keywords, error, words):
    with pytest.raises(error, match=words):
        lifebits.census(2, **keywords)


def test_analyse_says_what_people_look_for() -> None:
    found = World.parse("bo2bo$o$o3bo$4o!").analyse()
    assert (found.population, found.mod, found.volatility) == ((9, 12), 2, 1.0)
    assert (found.speed, found.growth, found.reason) == ("c/2 orthogonal", None, None)
    assert "generations" in str(World.parse("b2o$2o$bo!").analyse(limit=100).reason)


def test_patterns_have_records_and_a_limit() -> None:
    patterns: list[World | str] = ["6bo$2o$bo3b3o!", World.parse("b2o$2o$bo!")]
    found = lifebits.census(patterns=patterns)
    assert found.longest == [{"seed": "1", "lifespan": 1103}, {"seed": "0", "lifespan": 130}]
    assert found.diehards == found.longest[1:]
    assert found.largest[0] == {"seed": "1", "population": 116}
    assert lifebits.census(patterns=patterns, generations=1102).unresolved == ["1"]
    assert lifebits.census(patterns=patterns, rule="B36/S23").rule == "B36/S23"
    with pytest.raises(ValueError, match=r"pattern 1: .* board"):
        lifebits.census(patterns=["3o!", World(size=(9, 9))])
    with pytest.raises(TypeError, match="not one text"):
        lifebits.census(patterns="3o!")


def test_a_file_is_carried_on_by_its_own_search_alone(tmp_path: Path) -> None:
    path = tmp_path / "census.json"
    lifebits.census(10, output=path)
    found, whole = lifebits.census(30, output=path), lifebits.census(30)
    kept = json.loads(path.read_text())
    for key in ("rule", "symmetry", "prefix", "first", "soups", "objects", "longest", "largest"):
        assert kept[key] == getattr(found, key) == getattr(whole, key)
    with pytest.raises(ValueError, match="another search"):
        lifebits.census(30, prefix="other", output=path)
    assert json.loads(path.read_text()) == kept


SHORT_OF_ADDRESSES = """
import resource, lifebits
blocks = lifebits.World.parse(("2o3b" * 300 + "$" + "2o3b" * 300 + "4$") * 300 + "!")
with open("/proc/self/statm") as sizes:
    used = int(sizes.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (4 << 20),) * 2)
for call in blocks.analyse, lambda: lifebits.census(5000):
    try:
        print(type(call()).__name__)
    except MemoryError:
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads its size from /proc")
def test_a_lack_of_addresses_is_an_exception() -> None:
    printed = subprocess.check_output([sys.executable, "-c", SHORT_OF_ADDRESSES], text=True)
    # The census's thread may be given a heap that the C library already has.
    assert printed.split() in (["refused", "refused"], ["refused", "Census"])
