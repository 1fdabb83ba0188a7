import random
import re
from itertools import product

import pytest

import groundplan
from groundplan.worlds.kit.written import binding
from groundplan.worlds.virtualhome.formats.labels import nodes_named
from tests.worlds.virtualhome.homes import APARTMENT, read_file

FROM_A_CABINET = ["[Walk] <kitchencabinet> (1)", "[Open] <kitchencabinet> (1)", "[Grab] <cereal> (1)"]


def test_a_name_in_another_spelling_is_bound_through_the_class_equivalences():
    program = ["[Find] <WASHING MACHINE> (1)", "[Walk] <dining_room> (1)", "[Walk] <freezer> (1)"]
    goal = "did(find, washingmachine) and inside(agent, kitchen) and near(fridge)"
    assert groundplan.validate(APARTMENT, program, goal).passed


def test_an_early_label_is_bound_as_a_later_step_needs():
    assert groundplan.validate(APARTMENT, FROM_A_CABINET).executable


def test_one_label_is_one_object_and_two_labels_are_two():
    first = ["[Find] <book> (1)", "[Grab] <book> (1)"]
    assert groundplan.validate(APARTMENT, first * 2).failed_step == 4
    both = [*first, "[Find] <book> (2)", "[Grab] <book> (2)"]
    assert groundplan.validate(APARTMENT, both, "count(2, holding(book))").passed


def test_among_bindings_that_run_one_that_meets_the_goal_is_taken():
    program = ["[Walk] <lightswitch> (1)", "[SwitchOn] <lightswitch> (1)"]
    for switch in 123, 153, 181:
        assert groundplan.validate(APARTMENT, program, f"switched_on(lightswitch.{switch})").passed


def test_the_verdict_is_that_of_the_binding_that_gets_furthest():
    verdict = groundplan.validate(APARTMENT, [*FROM_A_CABINET, "[Read] <cereal> (1)", "[Walk] <cup> (1)"])
    assert verdict.failed_step == 4
    assert "READABLE" in verdict.reason


def test_labels_that_are_not_to_blame_are_not_searched():
    detours = [f"[Walk] <{name}> ({number})" for name in ("plate", "cup", "chair") for number in (1, 2, 3, 4)]
    program = [*FROM_A_CABINET[:2], *detours, "[Walk] <cereal> (1)", "[Grab] <cereal> (1)"]
    assert groundplan.validate(APARTMENT, program).executable


def test_a_search_that_is_cut_short_says_so(caplog, monkeypatch):
    monkeypatch.setattr(binding, "STEPS_TRIED_PER_PASS", 200)
    program = [*(f"[Walk] <plate> ({number})" for number in range(1, 7)), "[Sleep]"]
    assert groundplan.validate(APARTMENT, program).failed_step == 7
    assert "too many bindings" in caplog.text


@pytest.mark.parametrize("seed", range(12))
def test_the_search_gets_as_far_as_trying_every_binding(seed):
    rng, graph = random.Random(seed), read_file(APARTMENT)
    uses = {"nightstand": "Open", "towel": "Grab", "tablelamp": "SwitchOn"}
    names = rng.choices(list(uses), k=4)
    steps = [(verb, name) for name in names for verb in ("Walk", uses[name]) if verb != "Walk" or rng.random() < 0.8]

    def steps_run(numbers):
        verdict = groundplan.validate(APARTMENT, [f"[{verb}] <{name}> ({numbers[name]})" for verb, name in steps])
        return verdict.statuses.count("ok")

    bindings = product(*(nodes_named(name, graph) for name in uses))
    assert steps_run(dict.fromkeys(uses, 1)) == max(steps_run(dict(zip(uses, ids, strict=True))) for ids in bindings)


def test_a_wrong_id_among_right_ones_is_a_mistake_unless_labels_are_forced():
    program = ["[Walk] <sofa> (89)", "[Walk] <cup> (17)"]
    reason = groundplan.validate(APARTMENT, program).reason
    assert "node 17 is a kitchencounter; the scene has <cup> (35), <cup> (36)" in reason
    assert groundplan.validate(APARTMENT, program, numbers="labels").executable


def test_ids_can_be_forced(cli, tmp_path):
    (tmp_path / "program.txt").write_text("[Walk] <sofa> (1)")
    assert cli("validate", APARTMENT, tmp_path / "program.txt")[0] == 0
    code, out, _ = cli("validate", APARTMENT, tmp_path / "program.txt", "--numbers", "ids")
    assert code == 1
    assert "node 1 is a character" in out


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (["[Walk] <frige> (1)"], "step 1: .*nothing in the scene is a frige; nearest: fridge"),
        (["[Walk] <sofa> (1)", "[Walk] <sofa> (2)"], r"step 2: .*2 different ones are needed; .* has <sofa> \(89\)"),
    ],
)
def test_a_label_with_no_object_left_for_it_is_an_absent_object(program, message):
    verdict = groundplan.validate(APARTMENT, program)
    assert verdict.failure == "absent object"
    assert re.match(message, verdict.reason)


def test_labels_are_bound_on_both_sides_of_a_bad_step():
    program = [*FROM_A_CABINET[:2], "[PutBack] <sofa> (2) <trombone> (1)", FROM_A_CABINET[2], "[Walk] <sofa> (1)"]
    assert groundplan.validate(APARTMENT, program, keep_going=True).statuses == ["ok", "ok", "unreadable", "ok", "ok"]
