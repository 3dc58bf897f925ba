"""`World.analyse` and `census`."""

from collections import Counter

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
        ({"rule": "B03/S23"}, ValueError, "B0"),
        ({"first": -1}, ValueError, "0 or more"),
        ({"first": 2**64 - 1}, OverflowError, "64 bits"),
    ],
)
def test_bad_arguments_are_named(keywords, error, words):
    with pytest.raises(error, match=words):
        lifebits.census(2, **keywords)
