"""What a family file can say, tried on one small home."""

import json
from collections import Counter
from random import Random

import pytest

from groundplan import InputError
from groundplan.harness.demos.families import load_families
from groundplan.harness.demos.instructions import held_out_wordings
from groundplan.harness.demos.sampling import Difficulty, SceneSampler
from groundplan.harness.demos.variety import shape
from groundplan.instances.reading import read_scene
from groundplan.io.documents import Document
from groundplan.options import Settings
from groundplan.worlds.registry import spec_of

THINGS = {
    **{1: ("character", 2), 2: ("kitchen", 0), 3: ("bedroom", 0), 4: ("bathroom", 0)},
    **{11: ("gong", 2), 12: ("gong", 3), 13: ("gong", 4), 14: ("bell", 2), 15: ("chimes", 2)},
    **{16: ("drum", 2), 17: ("bass_drum", 2)},
}
UNVARIED = Difficulty(2, 2, 0)


@pytest.fixture(scope="module")
def home():
    nodes = [{"id": key, "class_name": kind} for key, (kind, _) in THINGS.items()]
    edges = [{"from_id": key, "relation_type": "INSIDE", "to_id": room} for key, (_, room) in THINGS.items() if room]
    return read_scene({"nodes": nodes, "edges": edges}, Settings())


def file_of(families, **sections):
    return Document("mine.yaml", json.dumps({"version": 2, "families": families, **sections}).encode())


def drawn(home, name="it", **families):
    """The instructions and goals of some draws."""
    sampler, found = SceneSampler(home, (file_of(families, frames={"command": ["{order}."]}),), Settings()), set()
    for seed in range(30):
        rng = Random(seed)
        sample = sampler.sample(name, UNVARIED, rng)
        if sample and (said := sample.instructor.instruction(lambda family: family.wordings, rng)):
            found.add((said.text, sample.goal))
    return found


def touching(pick, text, goal="did(touch, {x})", style="command"):
    return {"pick": pick, "goal": goal, "instruction": {style: text}, "tags": "noise"}


def test_a_class_does_not_stand_for_an_object_if_another_of_it_is_there_already(home):
    family = touching({"x": "gong", "y": "kitchen"}, "bring {x} to {y}.", goal="inside({x}, {y})")
    goals = {goal for _, goal in drawn(home, it=family)}
    assert "inside(gong.12, kitchen.2)" in goals and "inside(gong, kitchen.2)" not in goals


def test_one_of_several_is_described_or_stands_for_its_class(home):
    assert drawn(home, it=touching({"x": "gong"}, "hit {x}.")) == {
        ("Hit a gong.", "did(touch, gong)"),
        ("Hit the gong in the kitchen.", "did(touch, gong.11)"),
        ("Hit the gong in the bedroom.", "did(touch, gong.12)"),
        ("Hit the gong in the bathroom.", "did(touch, gong.13)"),
    }


def test_a_need_is_never_of_an_indefinite_object(home):
    said = drawn(home, it=touching({"x": "gong"}, "{x} is silent.", style="need"))
    assert len(said) == 3
    assert all(text.startswith("The gong in") for text, _ in said)


def test_a_noun_that_also_fits_a_narrower_class_singles_out_nothing(home):
    assert drawn(home, it=touching({"x": "drum"}, "hit {x}.")) == set()
    assert drawn(home, it=touching({"x": "bass_drum"}, "hit {x}.")) == {
        ("Hit the bass drum.", "did(touch, bass_drum.17)")
    }


def test_pronouns_agree_and_choices_nest(home):
    said = {text for text, _ in drawn(home, it=touching({"x": "bell chimes"}, "find {x} and <hit|<tap|ring>> {x.it}."))}
    assert said == {
        f"Find the {noun} and {verb} {pronoun}."
        for noun, pronoun in (("bell", "it"), ("chimes", "them"))
        for verb in ("hit", "tap", "ring")
    }


def test_counts_and_all(home):
    some = touching({"x": {"kind": "gong", "take": "some"}}, "hit {x}.", "count({x.count}, did(touch, {x}))")
    assert drawn(home, it=some) == {
        ("Hit two gongs.", "count(2, did(touch, gong))"),
        ("Hit three gongs.", "count(3, did(touch, gong))"),
    }
    every = touching({"x": {"kind": "gong", "take": "all"}}, "hit {x}.", "all(did(touch, {x}))")
    assert drawn(home, it=every) == {("Hit all the gongs.", "all(did(touch, gong))")}


def test_exceptions_and_alternatives(home):
    pick = {"kept": {"kind": "gong", "room": "bedroom"}, "x": {"take": "each", "like": "kept", "except": "kept"}}
    assert drawn(home, it=touching(pick, "hit every {x.noun} but {kept.one}.")) == {
        ("Hit every gong but the one in the bedroom.", "did(touch, gong.11) and did(touch, gong.13)")
    }
    assert drawn(home, it=touching({"x": {"kind": "gong bell", "take": "any"}}, "It is too quiet.", style="need")) == {
        ("It is too quiet.", "did(touch, gong) or did(touch, bell)")
    }


def test_parts_are_composed_in_order_and_share_no_noun(home):
    both = {
        "parts": {"a": "noise", "b": "noise"},
        "stages": ["{a}", "{b}"],
        "instruction": {"command": "{a}. then {b}."},
    }
    ring, hit = touching({"x": "bell"}, "ring {x}."), touching({"x": "bell chimes"}, "hit {x}.")
    assert drawn(home, it=both, ring=ring, hit=hit) == {
        ("Ring the bell. Then hit the chimes.", "did(touch, bell.14) then did(touch, chimes.15)"),
        ("Hit the chimes. Then ring the bell.", "did(touch, chimes.15) then did(touch, bell.14)"),
    }


@pytest.mark.parametrize(
    ("pick", "suits"),
    [
        ({"a": "gong", "x": {"kind": "bell", "same_room_as": "a"}}, True),
        ({"a": {"kind": "gong", "room": "bedroom"}, "x": {"kind": "bell", "same_room_as": "a"}}, False),
        ({"x": {"kind": "gong", "take": "only"}}, False),
        ({"a": "bell chimes", "x": {"kind": "bell chimes", "take": "each", "except": "a"}}, False),
    ],
)
def test_a_family_is_not_tried_on_a_scene_where_its_slots_cannot_be_filled_together(home, pick, suits):
    sampler = SceneSampler(home, (file_of({"it": touching(pick, "hit {x}.")}),), Settings())
    assert sampler.suits(sampler.family_file.families["it"]) == suits


def test_nobody_asks_for_all_where_one_is_done_already(home):
    moving = touching({"x": {"kind": "gong", "take": "all"}, "to": "kitchen"}, "move {x}.", "all(inside({x}, {to}))")
    assert drawn(home, it=moving) == set()
    assert drawn(home, it=moving | {"goal": "all(inside({x}, {to}) and did(touch, {x}))"})


def test_only_a_wording_without_a_style_gives_an_id(home):
    plain = {"pick": {"x": "drum"}, "goal": "did(touch, {x})", "instruction": "hit {x}."}
    assert {text for text, _ in drawn(home, it=plain)} == {"Hit the drum."}
    twins = home.changed(["inside(gong.12, kitchen)", "inside(gong.13, kitchen)"])
    plain |= {"pick": {"x": "gong"}, "start": "closed({x})"}
    assert "Hit the gong (gong.11)." in {text for text, _ in drawn(twins, it=plain)}
    assert drawn(twins, it=plain | {"instruction": {"command": "hit {x}."}}) == set()


def test_a_wording_without_a_style_is_taken_as_it_is(home):
    plain = {"pick": {"x": "bell"}, "goal": "did(touch, {x})", "instruction": "ring {x} <twice|thrice"}
    assert {text for text, _ in drawn(home, it=plain)} == {"Ring the bell <twice|thrice"}


@pytest.mark.parametrize(
    ("family", "cause"),
    [
        (touching({"x": "bell"}, "<hitt> {x}."), "unknown phrase 'hitt'"),
        (touching({"x": "bell"}, "<hit|tap {x}."), "do not pair up"),
        (touching({"x": "bell"}, "hit {x.plurl}."), "no form 'plurl' here; nearest: plural"),
        (touching({"x": "bell"}, "hit {x}.", style="poem"), "unknown key 'poem'"),
        (touching({"x": {"take": "most"}}, "hit {x}."), "take is one of"),
        (touching({"x": {"load": "-1"}}, "hit {x}."), "load is a whole number"),
        (touching({"x": {"like": "y"}}, "hit {x}."), "'y' is not picked before this"),
        ({"parts": {"a": "chores"}, "goal": "{a}", "instruction": "{a}"}, "no simple family has the name or tag"),
        ({"parts": {"a": "it"}, "pick": {"x": "bell"}, "goal": "{a}", "instruction": "{a}"}, "does not go with"),
    ],
)
def test_a_mistake_is_named_with_its_line(family, cause):
    with pytest.raises(InputError, match=f"mine.yaml, line 1: .*{cause}"):
        load_families(spec_of("virtualhome"), (file_of({"it": family}),))


@pytest.mark.parametrize("world", ["virtualhome", "thor", "arena", "mcs", "alfworld"])
def test_every_bundled_family_has_wordings_on_both_sides_of_a_hold_out(world):
    for name, family in load_families(spec_of(world)).families.items():
        held_out = held_out_wordings(family, seed=0)
        assert 0 < len(held_out) < len(family.wordings), name
        assert Counter(wording.style for wording in family.wordings).keys() <= {"command", "steps", "outcome", "need"}


def test_a_shape_ignores_objects_and_how_many_there_are(home):
    def of(text):
        return shape(home.read_text(text, "goal"))

    assert of("open(gong) and open(bell) and near(drum)") == of("near(bell) and open(gong.11)") == "and(near,open)"
    assert of("open(bell) then near(drum)") != of("near(drum) then open(bell)")
