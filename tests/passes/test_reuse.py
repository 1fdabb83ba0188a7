"""Reusing work gives just what doing it again would."""

import json
import os
import subprocess
import sys
from functools import reduce
from operator import and_
from random import Random
from types import SimpleNamespace

import pytest

import groundplan
from groundplan.instances.reading import read_scene
from groundplan.model.facts import Facts, Relation
from groundplan.model.scene import Scene
from groundplan.options import Settings
from groundplan.passes import reuse
from groundplan.passes.tracing import Aliases, NotLocalError
from groundplan.planning import shortcuts
from tests.support import APARTMENT
from tests.worlds.mcs.builders import ball, room

RULES = SimpleNamespace(constants=(), predicates={"closed": ("?x",), "open": ("?x",), "inside": ("?x", "?y")})


def scene_with(*facts):
    names = {name for fact in facts for name in fact[1:]}
    return Scene(None, dict.fromkeys(names, "thing"), Facts.of(facts))


class Lids:
    """Work that finds the closed things which an object is in, and counts how often it is done."""

    runs = 0

    def __call__(self, scene, name):
        self.runs += 1
        relations = scene.facts.relations
        return sorted(relations["inside"].partners(1, name, 2) & relations["closed"].column(1))

    def of(self, name, *facts):
        aliases = Aliases(scene_with(*facts), RULES, [name])
        return [aliases.meaning[alias] for alias in reuse.reused(self, aliases, aliases.of[name])]


def test_work_is_done_once_for_scenes_that_give_the_same_answers():
    lids = Lids()
    assert lids.of("egg", ("inside", "egg", "fridge"), ("closed", "fridge")) == ["fridge"]
    assert lids.of("sock", ("inside", "sock", "box"), ("inside", "sock", "hall"), ("closed", "box")) == ["box"]
    assert lids.runs == 1


def test_another_answer_has_the_work_done_again_and_both_are_kept():
    lids = Lids()
    for _ in range(2):
        assert lids.of("egg", ("inside", "egg", "fridge"), ("closed", "fridge")) == ["fridge"]
        assert lids.of("egg", ("inside", "egg", "fridge"), ("closed", "oven")) == []
    assert lids.runs == 2


def test_work_that_lists_much_of_the_scene_is_refused_and_not_tried_again():
    lids, boxes = Lids(), [f"box{number}" for number in range(30)]
    for _ in range(2):
        with pytest.raises(NotLocalError):
            lids.of("egg", *[("inside", "egg", box) for box in boxes], *[("closed", box) for box in boxes])
    assert lids.runs == 1


def test_work_that_intersects_many_unions_is_refused_before_they_are_multiplied_out():
    def work(scene):
        relations = scene.facts.relations
        either = relations["open"].column(1) | relations["closed"].column(1)
        return sorted(reduce(and_, [either] * 12))

    with pytest.raises(NotLocalError):
        reuse.reused(work, Aliases(scene_with(("closed", "box")), RULES, []))


def test_only_so_many_traces_are_kept(monkeypatch):
    monkeypatch.setattr(reuse, "_MOST_KEPT", 2)
    lids = Lids()
    for count in 1, 2, 3, 1:
        boxes = [f"box{number}" for number in range(count)]
        assert lids.of("egg", *[("inside", "egg", box) for box in boxes], *[("closed", box) for box in boxes]) == boxes
    assert lids.runs == 4


def test_a_plan_is_reused_for_other_objects(monkeypatch):
    searches, search = [], shortcuts.polished_search
    monkeypatch.setattr(shortcuts, "polished_search", lambda *given: searches.append(given) or search(*given))
    first, second = (groundplan.plan(APARTMENT, f"on(plate.{number}, bed)").actions for number in (30, 31))
    assert [line.replace("(30)", "(31)") for line in first] == second
    assert len(searches) == 1


def test_an_object_may_be_named_like_a_goal_word():
    assert groundplan.plan(room(ball("holding")), "holding(holding)").actions[-1] == "PickupObject,objectId=holding"


def tasks_on(scene, count):
    """Some things start elsewhere, so that tasks of one shape differ in what the rules can tell."""
    rng, facts = Random(0), read_scene(scene, Settings()).scene.facts
    things, places = (sorted(fact[1] for fact in facts.all(word)) for word in KINDS[scene])
    places = [name for name in places if name not in things]
    for number in range(count):
        one, other, *rest = rng.sample(things, 4)
        goal = " and ".join(f'inside("{name}", "{rng.choice(places)}")' for name in (one, other)[: 1 + number % 2])
        changes = [f'inside("{name}", "{rng.choice(places)}")' for name in rng.sample([one, other, *rest], 2)]
        yield {"id": number, "scene": scene, "goal": goal, "changes": changes}


KINDS = {"virtualhome/apartment": ("grabbable", "openable"), "thor/kitchen": ("breakable", "hides")}


@pytest.mark.parametrize("scene", KINDS)
def test_a_program_depends_neither_on_the_tasks_before_it_nor_on_the_hash_seed(scene, tmp_path):
    tasks = list(tasks_on(scene, 60))
    alone = {}
    for task in tasks:
        reuse.forget()
        (result,) = groundplan.solve([task])
        alone[task["id"]] = result.actions
    assert sum(map(bool, alone.values())) > 15

    (tmp_path / "tasks.jsonl").write_text("".join(json.dumps(task) + "\n" for task in reversed(tasks)))
    command = [sys.executable, "-m", "groundplan", "solve", "tasks.jsonl", "--jobs", "1", "--out", "results.jsonl"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": "7"}, capture_output=True, check=False)
    results = map(json.loads, (tmp_path / "results.jsonl").read_text().splitlines())
    assert {result["id"]: result["actions"] for result in results} == alone


def test_a_flipped_relation_answers_as_one_that_is_built_afresh():
    rng, names = Random(0), "abcd"
    pairs = [("on", first, second) for first in names for second in names]
    for _ in range(50):
        facts, changes = set(rng.sample(pairs, 6)), rng.sample(pairs, 2)
        flipped, afresh = Relation(facts).flipping(changes), Relation(facts ^ set(changes))
        assert (flipped.facts, flipped.column(2)) == (afresh.facts, afresh.column(2))
        assert [flipped.partners(2, name, 1) for name in names] == [afresh.partners(2, name, 1) for name in names]


def test_a_scene_that_was_asked_for_class_facts_keeps_them():
    scene = scene_with(("closed", "box"))
    assert not scene.facts.all("is:thing")
    assert scene.facts_and_classes.all("is:thing") == {("is:thing", "box")}
