"""Relevance analysis against relaxed reachability by brute force, and its work in a large scene."""

import json
import random

import pytest

import groundplan
from benchmarks import large_scenes
from benchmarks.scaling import BREAKFAST
from groundplan.io.documents import Document
from groundplan.io.resources import SCENES
from groundplan.model.facts import Facts
from groundplan.model.formula import Literal
from groundplan.model.vocabulary import Vocabulary
from groundplan.options import Settings
from groundplan.passes import relevance, selection
from groundplan.passes.initial_state import InitialStateIndex
from groundplan.passes.relevance import RelevanceAnalysis
from groundplan.rules.loading import load_rules
from tests.support import instance_of

KITCHEN = json.loads((SCENES / "thor" / "kitchen.json").read_text())

CIRCUIT = """
predicates:
  live(x): x has power
  feeds(x, y): x alone can power y
  helps(x, y): x can power y together with another
rules:
  feed(x, y):
    emits: act(y)
    requires: feeds(x, y) and live(x)
    effects: live(y)
  join(y):
    emits: act(y)
    requires: count(2, x, helps(x, y) and live(x))
    effects: live(y)
"""


def powered(facts, names):
    live = {name for name in names if ("live", name) in facts}
    for _ in names:
        live |= {y for y in names if any(("feeds", x, y) in facts for x in live)}
        live |= {y for y in names if sum(("helps", x, y) in facts for x in live) >= 2}
    return live


@pytest.mark.parametrize("few_objects", [0, 100], ids=["hasty", "thorough"])
def test_a_fact_has_a_relaxed_plan_just_if_it_can_be_reached(monkeypatch, few_objects):
    """The circuits are full of cycles, and of objects that look alike and are not."""
    monkeypatch.setattr(relevance, "_FEW_OBJECTS", few_objects)
    rules = load_rules("circuit", Vocabulary({}, {"act": 1}), [Document("rules", CIRCUIT.encode())])
    names = [f"node{number}" for number in range(12)]
    objects, verdicts = {"agent": "robot", **dict.fromkeys(names, "node")}, []
    for seed in range(150):
        chance = random.Random(seed)
        facts = {("live", name) for name in chance.sample(names, 2)}
        for predicate, count in ("feeds", 10), ("helps", 30):
            facts |= {(predicate, *chance.sample(names, 2)) for _ in range(count)}
        analysis, live = (
            RelevanceAnalysis(InitialStateIndex(rules, (), Facts.of(facts), objects)),
            powered(facts, names),
        )
        for name in chance.sample(names, len(names)):
            verdicts.append(name in live)
            assert (analysis.relaxed_plan(Literal(("live", name))) is not None) == (name in live), (seed, name)
        assert analysis.doubt is None
    assert 0.2 < sum(verdicts) / len(verdicts) < 0.8


def test_ten_kitchens_take_few_more_attempts_than_one_and_give_as_short_a_plan(monkeypatch):
    apply, attempts, lengths = RelevanceAnalysis._apply, [], []

    def counted(*arguments):
        attempts[-1] += 1
        return apply(*arguments)

    monkeypatch.setattr(RelevanceAnalysis, "_apply", counted)
    for times in 1, 10:
        attempts.append(0)
        lengths.append(len(groundplan.plan(large_scenes.thor(KITCHEN, times), BREAKFAST).actions))
    assert lengths[0] == lengths[1]
    assert attempts[1] < 3 * attempts[0]


def test_of_many_alternatives_the_one_that_is_nearly_met_is_taken(monkeypatch):
    monkeypatch.setattr(selection, "_FEW_FACTS", 0)
    scene = large_scenes.thor(KITCHEN, 4)
    plates = [item for item in scene["objects"] if item["objectType"] == "Plate"]
    plates[2]["isDirty"] = False
    actions = groundplan.plan(scene, "on(Apple, Plate) and clean(Plate)").actions
    assert actions[-1]["objectId"] == plates[2]["objectId"]
    assert "Faucet" not in json.dumps(actions)


def test_an_occupied_place_does_not_look_like_a_free_one():
    instance = instance_of("true", large_scenes.thor(KITCHEN, 3))
    first, second, third = sorted(instance.scene.by_class["Toaster"])
    facts = instance.scene.facts
    placed = {*facts.all("placed"), ("placed", instance.scene.by_class["Fork"][0], third)}
    facts = facts.overlaid(lambda predicate: placed if predicate == "placed" else None)
    likeness = InitialStateIndex(instance.rules(Settings()), (), facts, instance.scene.objects).likeness
    assert likeness.colour(first) == likeness.colour(second) != likeness.colour(third)
