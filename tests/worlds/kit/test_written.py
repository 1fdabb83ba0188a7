"""Programs as people and language models write them."""

import json
import re
import time
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import groundplan
from groundplan import InputError
from groundplan.harness.demos.families import load_families
from groundplan.harness.demos.wording import Wording
from groundplan.model.program import BadStep, Mistake, steps_in
from groundplan.options import Settings
from groundplan.validation.replay import Run
from groundplan.worlds.kit.written.loose_json import LooseJson, plain
from groundplan_warehouse import Warehouse
from tests.shared_data import shared_path
from tests.support import APARTMENT, WAREHOUSE, instance_of
from tests.worlds.virtualhome.homes import node, small_home

CASES = Path(__file__).parents[2] / "cases"
PEACH = ["[Walk] <peach> (75)", "[Grab] <peach> (75)"]

instance = cache(instance_of)
examples = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def judged(program, goal=None, scene=APARTMENT):
    task = instance(goal, scene)
    return Run(task, "builtin").play(task.read_actions(program)).verdict()


def read_as(program, goal=None, scene=APARTMENT):
    return [step.read_as for step in judged(program, goal, scene).steps]


@pytest.mark.parametrize(
    "name", ["names_only.json", "single_quotes.txt", "english_steps.txt", "call_steps.json", "nested_steps.json"]
)
def test_the_cases_are_walk_and_grab(name):
    verdict = groundplan.validate(APARTMENT, CASES / name, "holding(peach)")
    assert (verdict.passed, [step.read_as for step in verdict.steps]) == (True, PEACH)


@pytest.mark.parametrize(
    "program",
    [
        '```json\n{"WALK": ["peach"], "GRAB": ["peach"]}',
        '```json{"WALK": ["peach"], "GRAB": ["peach", "75"],}```',
        'Here is the plan:\n\n{\n"WALK": ["peach"], // first\n"GRAB": "peach"\n}\n\nI walk there first.',
        'Output: {"WALK": ["peach"]}, {"GRAB": [["peach"]]}',
        '[\n {"WALK": ["peach"]},\n {"GRAB": ["peach"]}',
        "{WALK: [peach]\nGRAB: [\u201cpeach\u201d]}",
        '"WALK": ["peach"], "GRAB": ["peach"]',
        "[walk] <peach>\n<char0> [GRAB] <Peach> (75)",
        "[walk] <peach>, [grab] <peach>",
        "walk('peach')  # why\nrobot.grab(obj=\"peach\");",
        "GoToObject(peach); pick_up(peach, 75)",
        "controller.step(\n    action='Walk',\n    objectId='peach',\n)\ne = c.step('Grab', objectId='peach')",
        "Robot: 1. go to a peach, 2. pick up the peach, 3. done.",
        "Go to the peach, then pick the peach up.",
        "Watch TV\n1. **Walk to the peach (peach.75)**\n2. Grab peach 1",
        "(walk peach-75)\n(grab-right peach-75)\n; cost = 2 (unit cost)",
        "0.000: (WALK peach) [1.000]\n0.001: (grab peach) [1.000]",
        "(walk peach) (grab-left peach)",
        '{{"WALK": ["peach"], "GRAB": ["peach"]}}',
        'def fetch():\n    """Watch TV."""\n    walk("peach")\n    grab("peach")\n    return',
        "(walk peach)\n(note-stage-1 )\n(grab-right peach)",
        "[walk, peach]\n[grab, peach]",
        "[('walk', 'peach'), ('pick up', 'peach')]",
        [["walk", "peach"], ["grab", "peach", 75]],
        [{"action": "walk", "object": "peach"}, {"action": "grab", "args": ["peach"]}],
        {"go": ["walk to the peach"], "take": {"Step 2": "grab('peach')"}},
        {"plan": [["walk", "peach"], ["grab", "peach"]]},
        "## Go\n- Walk to the peach\n\n## Take\nGet it in hand:\n   - Grab the peach",
    ],
)
def test_every_form_reads_as_the_same_steps(program):
    assert read_as(program) == PEACH


@pytest.mark.parametrize(
    ("step", "mistake", "reason"),
    [
        ("Summon the peach", "malformed step", "expected a step"),
        ("stir('peach')", "unknown verb", "unknown verb 'stir'"),
        ("[PickUp] <peach>", "unknown verb", "unknown verb"),
        ("[PutOn] <peach> <bed>", "wrong number of arguments", "PutOn takes 1 object(s), and this step gives 2"),
        ("(grab-right peach bed)", "wrong number of arguments", "grab-right takes 1"),
        ("Grab the paech", "absent object", "nothing in the scene is a paech; nearest: peach"),
        ("Grab(<peach_76>)", "absent object", "the scene has no peach_76; it has peach.75"),
        ("controller.step(action=open('x', 'w'))", "malformed step", "no code is run"),
        ("for fruit in bowl:", "malformed step", "expected a step"),
        ("def other():", "malformed step", "expected a step"),
        ("else: grab('peach')", "malformed step", "follows no assertion"),
        ("assert(happy)", "malformed step", "expected an assertion"),
        ("done", "malformed step", "expected a step"),
    ],
)
def test_a_line_with_no_reading_fails_at_its_step_and_says_why(step, mistake, reason):
    verdict = judged(f"walk('peach')\n{step}\ngrab('peach')")
    assert (verdict.failed_step, verdict.failure, len(verdict.steps)) == (2, mistake, 3)
    assert reason in verdict.reason
    assert verdict.reason.endswith("(line 2)")
    assert verdict.to_dict()["steps"][1]["read_as"] is None


def test_a_sentence_with_two_readings_fails_and_gives_both():
    home = small_home()
    home["nodes"] += [node(40, "cup_on_table"), node(41, "table_on_sofa")]
    verdict = groundplan.validate(home, ["Walk to the cup", "Put the cup on table on sofa"])
    assert verdict.failed_step == 2
    assert "put_back(cup.5, table_on_sofa.41) or put_back(cup_on_table.40, sofa.20)" in verdict.reason


def test_a_name_is_bound_in_the_goals_favour_and_numbers_tell_objects_apart():
    plates = instance(None).scene.by_class["plate"]
    for plate in plates[0], plates[-1]:
        assert read_as(["walk('plate')"], f"near({plate})") == [f"[Walk] <plate> ({plate.partition('.')[2]})"]
    first, second, again = read_as(["Walk to plate 1", "Walk to plate 2", "Walk to plate 1"])
    assert first == again != second


@pytest.mark.parametrize(
    ("before", "verb"),
    [(["find the bed"], "PutBack"), (["find the sink"], "PutIn"), (["walk to the bedroom"], "Drop"), ([], "Drop")],
)
def test_putting_down_is_where_the_agent_last_went(before, verb):
    verdict = judged(["find a peach", "pick up the peach", *before, "put down the peach"])
    assert verdict.passed
    assert verdict.steps[-1].read_as.startswith(f"[{verb}] <peach>")


FUNCTION = """from actions import walk, grab
def store_peach():
    # 0: get it
    assert('close' to 'peach')
        else: walk('peach')
    assert('peach' in 'hands') else: grab('peach')
    assert('peach' in 'hands')
        else: find('unicorn')
        else: grab('peach')
    assert('closet' is not 'closed')
    else:
        walk('closet')
        open('closet')
    putin('peach', 'closet')
"""


def test_a_recovery_runs_only_if_its_assertion_is_false():
    verdict = judged(FUNCTION, "inside(peach, closet)")
    assert verdict.passed
    assert [step.read_as.split()[0] for step in verdict.steps] == ["[Walk]", "[Grab]", "[Walk]", "[Open]", "[PutIn]"]
    assert "line 7: assert('peach' in 'hands') is true, so 2 step(s) of recovery are skipped" in verdict.passed_over


TASKS = [
    (APARTMENT, "inside(bananas, fridge) and closed(fridge) and switched_on(tv) and sitting(sofa)"),
    ("thor/kitchen", "inside(Apple, Fridge) and sliced(Tomato) and filled_with(Mug, water)"),
    ("arena/heat_and_deliver", None),
    ("mcs/ball_in_chest", None),
]


@pytest.mark.parametrize(("scene", "goal"), TASKS)
def test_the_sentences_of_a_demonstration_read_back(scene, goal):
    task = instance(goal, scene)
    run = Run(task, "builtin").play(groundplan.plan(scene, goal).actions)
    wording = Wording(task, load_families(task.world.spec))
    sentences = wording.steps(run)
    again = Run(task, "builtin").play(task.read_actions("\n".join(sentences)))
    assert again.verdict().passed, again.verdict().reason
    assert wording.steps(again) == sentences


@pytest.mark.parametrize("scene", [scene for scene, _ in TASKS[:3]])
def test_every_action_of_the_published_domain_is_read(scene):
    task = instance(None, scene)
    rules, name = task.rules(Settings()).rules, max(task.scene.objects)
    actions = re.findall(
        r"\(:action (\S+)\s+:parameters \((.*?)\)", (task.world.spec.folder / "domain.pddl").read_text()
    )
    steps = task.read_actions([f"({action}{f' {name}' * parameters.count('?')})" for action, parameters in actions])
    assert 20 < len(actions) <= len(rules)
    assert {step.mistake for step in steps if isinstance(step, BadStep)} <= {Mistake.NOT_HELD}


@pytest.mark.parametrize(
    "program",
    [
        "1. find an apple\n2. pick up the apple\n3. find a fridge\n4. open the fridge\n5. put down the apple",
        "PickupObject(Apple)\nOpenObject(Fridge)\nPutObject(Apple, Fridge)",
        "controller.step('MoveAhead')\ncontroller.step(dict(action='PickupObject', objectId='Apple'))\n"
        "controller.step({'action': 'OpenObject', 'objectId': 'Fridge'})\nc.step('PutObject', objectId='Fridge')",
    ],
)
def test_thor_programs_by_class(program):
    assert judged(program, "inside(Apple, Fridge)", "thor/kitchen").passed


def test_a_step_does_not_pass_by_using_another_object_than_it_names():
    verdict = judged(["Pick up the apple", "Open the fridge", "Put the tomato in the fridge"], None, "thor/kitchen")
    assert (verdict.failed_step, verdict.failure) == (3, "object not held")


@pytest.mark.parametrize(("scene", "goal"), TASKS[1:])
def test_native_json_may_stand_in_a_chat_reply(scene, goal):
    actions = groundplan.plan(scene, goal).actions
    verdict = judged(f"Sure:\n```json\n{json.dumps(actions)}\n```", goal, scene)
    assert (verdict.passed, verdict.passed_over) == (True, ["line 1: Sure:"])


@pytest.mark.parametrize("start", ["[x]", "walk(x)", "(walk x)", "[x", "x: [x]"])
def test_a_long_run_of_spaces_is_read_quickly(start):
    started = time.process_time()
    assert judged(["walk('tv')", start + " " * 1900 + "["]).failed_step == 2
    assert time.process_time() - started < 5


def test_a_world_with_no_wordings_of_its_own_reads_its_verbs():
    verdict = groundplan.validate(WAREHOUSE, ["lift('peas')"], world=Warehouse)
    assert (verdict.executable, verdict.steps[0].read_as) == (True, "lift peas")


def test_repair_and_episodes_take_these_forms():
    assert groundplan.repair(APARTMENT, ["Pick up the peach"]).actions == PEACH
    assert groundplan.Episode(APARTMENT, "near(peach)").step("walk('peach')").goal_met


@examples
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(-99, 99) | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=6,
    )
)
def test_valid_json_reads_as_itself(value):
    assert plain(LooseJson(json.dumps(value, indent=1), 0).value) == value


PIECES = [
    "walk",
    "Put",
    "peach",
    " the ",
    " on ",
    '"GRAB"',
    "'action'",
    "assert",
    "else",
    "c.step(",
    "```",
    "1. ",
    "75",
]


@examples
@given(st.lists(st.sampled_from([*PIECES, *"[]{}<>(),:'\"#= \n"]), max_size=10).map("".join), st.sampled_from(TASKS))
def test_any_text_is_a_verdict_or_bad_input(text, task):
    try:
        verdict = judged(text, None, task[0])
    except InputError as error:
        assert str(error).startswith("actions")
    else:
        assert len(verdict.to_dict()["steps"]) >= len(verdict.statuses)


def test_published_english_plans_are_read():
    for plan in json.loads(shared_path("virtualhome", "model_outputs/english_plans.json").read_text())[::25]:
        steps = steps_in(instance(None).read_actions(plan))
        assert len(steps) == plan.count("\nStep ")
        assert {step.mistake for step in steps if isinstance(step, BadStep)} <= {Mistake.ABSENT_OBJECT}
