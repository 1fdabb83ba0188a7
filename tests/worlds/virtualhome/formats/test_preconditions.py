import json

import pytest

import groundplan
from groundplan import InputError
from tests.worlds.virtualhome.homes import APARTMENT, needs_official, small_home

ME, TV, SOFA, CUP = ["character", "1"], ["television", "1"], ["couch", "1"], ["cup", "1"]
LAUNDRY = [{"inside": [["soap", "2"], ["washing_machine", "1"]]}, {"is_off": ["washing_machine", "1"]}]
FETCH_SOAP = ["[Walk] <washing_machine> (1)", "[Open] <washing_machine> (1)", "[Grab] <soap> (2)"]


@pytest.mark.parametrize(
    ("preconditions", "goal"),
    [
        ([{"is_on": TV}], "switched_on(tv) and not switched_off(tv)"),
        ([{"plugged": ["lamp", 1]}, {"unplugged": ["microwave", 1]}], "plugged_in(lamp) and plugged_out(microwave)"),
        ([{"open": ["freezer", "1"]}, {"clean": CUP}], "open(fridge) and clean(cup)"),
        ([{"free": SOFA}], "not on(book, sofa)"),
        ([{"occupied": SOFA}], "count(3, on(pillow, sofa))"),
        ([{"sitting": ME}], "sitting(chair)"),
        ([{"lying": ME}, {"location": [ME, ["bedroom", "1"]]}], "lying(sofa)"),
        ([{"in": [["shirt", "1"], ME]}], "wearing(shirt)"),
        ([{"in": [CUP, SOFA]}], "on(cup, sofa) and inside(cup, bedroom) and not on(cup, table)"),
        ([{"location": [CUP, ["dining_room", "1"]]}], "on(cup, table)"),
        ([{"atreach": [ME, CUP]}, {"facing": [["chair", "1"], TV]}], "near(cup) and faces(chair, tv)"),
        ([{"IS_ON": ["tv", "1.21"]}, {"inside": [["soap", 900], ["fridge", 6]]}], "inside(soap.900, fridge)"),
    ],
)
def test_each_kind_of_precondition_holds_at_the_start(preconditions, goal):
    assert groundplan.validate(small_home(), [], goal, preconditions=preconditions).passed


@pytest.mark.parametrize("simulator", ["builtin", pytest.param("official", marks=needs_official)])
def test_missing_objects_are_added_and_the_user_is_told(simulator):
    options = {"preconditions": LAUNDRY, "simulator": simulator}
    assert groundplan.validate(small_home(), FETCH_SOAP, "holding(soap)", **options).passed
    result = groundplan.plan(small_home(), "holding(soap)", **options)
    assert "[Open] <washing_machine> (29)" in result.actions
    assert "soap.28 was added to the scene, for the preconditions" in result.assumptions


def test_the_program_shares_the_labels(cli, tmp_path):
    (tmp_path / "before.json").write_text(json.dumps([{"inside": [["book", "2"], ["fridge", "1"]]}]), "utf-16")
    for label, code in (1, 0), (2, 1):
        (tmp_path / "program.txt").write_text(f"[Walk] <book> ({label})\n[Grab] <book> ({label})")
        assert (
            cli("validate", APARTMENT, tmp_path / "program.txt", "--preconditions", tmp_path / "before.json")[0] == code
        )


def test_a_label_takes_the_instance_that_already_fits():
    preconditions = [{"location": [CUP, ["bathroom", "1"]]}]
    assert groundplan.validate(APARTMENT, ["[Walk] <cup> (1)"], "near(cup.165)", preconditions=preconditions).passed


@pytest.mark.parametrize(
    ("preconditions", "message"),
    [
        ([{"is_onn": TV}], "precondition 1: unknown precondition 'is_onn'; nearest: is_on"),
        ([{"open": CUP}, {"inside": CUP}], "precondition 2: inside takes 2 object"),
        ([{"open": ["cup"]}], "expected a name and a number"),
        ([{"open": ["frige", "1"]}], "neither the scene nor the object table has a frige; nearest: fridge"),
        ([{"is_on": TV}, {"is_off": TV}], "another of the changes contradicts it"),
        ([{"sitting": CUP}], "only the first character can be sitting"),
        (["is_on"], "expected an object such as"),
    ],
)
def test_a_bad_precondition_is_named(preconditions, message):
    with pytest.raises(InputError, match=message):
        groundplan.validate(small_home(), [], preconditions=preconditions)
