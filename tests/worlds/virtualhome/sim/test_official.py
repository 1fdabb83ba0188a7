import importlib.util
import random
import sys
from collections import Counter

import pytest

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.virtualhome.sim import official
from groundplan.worlds.virtualhome.sim.words import RELATIONS, VERBS
from tests.shared_data import shared_path
from tests.worlds.virtualhome.homes import APARTMENT, edges, needs_official, read_file, read_value, small_home
from tests.worlds.virtualhome.sim.agreement import compare_on_walk


@needs_official
def test_the_judges_agree_in_the_apartment_where_every_verb_succeeds():
    apartment = read_file(APARTMENT)
    tally = sum((compare_on_walk(apartment, seed, 50) for seed in range(20)), Counter())
    assert [verb for verb in VERBS if not tally[verb, True]] == []
    assert sum(tally[verb, False] for verb in VERBS) > 150
    assert tally["set order"] < 5


def jumbled_home(seed):
    """The small home with edges that make no sense: cycles, several rooms, full hands, held furniture."""
    rng, home = random.Random(seed), small_home()
    ids = [node["id"] for node in home["nodes"]]
    home["edges"] = rng.sample(home["edges"], len(home["edges"]) - 4)
    for _ in range(40):
        home["edges"] += edges(f"{rng.choice(ids)} {rng.choice(RELATIONS)} {rng.choice(ids)}")
    return read_value(home)


@needs_official
def test_the_judges_agree_in_jumbled_homes():
    tally = sum((compare_on_walk(jumbled_home(seed), seed, 50) for seed in range(30)), Counter())
    assert sum(tally[verb, True] for verb in VERBS) > 500
    assert tally["set order"] < 15


@needs_official
@pytest.mark.parametrize(
    "scene",
    ["lid/example_graph.json", "vh_hg/Scene_1.json", "wah/init_graph.json", "online_wah/tests_graph.json"],
)
def test_the_judges_agree_in_real_scenes(scene):
    tally = compare_on_walk(read_file(shared_path("virtualhome", scene)), seed=0, steps=80)
    assert sum(tally[verb, True] for verb in VERBS) > 30
    assert tally["set order"] < 3


@needs_official
def test_the_simulator_loads_the_apartment_as_it_is_written():
    document = Document.read(APARTMENT).json
    loaded = official._load().environment.EnvironmentGraph(document)
    assert len(loaded.get_nodes()) == len(document["nodes"]) > 170


@needs_official
def test_the_virtualhome_package_itself_is_never_imported():
    assert official.OfficialSimulator(read_value(small_home())).step("[Find] <tv> (21)").ok
    assert not [name for name in sys.modules if name.partition(".")[0] in ("virtualhome", "evolving_graph")]


def test_a_missing_simulator_gives_the_install_command(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    official._load.cache_clear()
    with pytest.raises(InputError, match=r"pip install --no-deps virtualhome==2\.3\.0"):
        official.OfficialSimulator(read_value(small_home()))
