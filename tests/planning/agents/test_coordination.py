import json
import random
import re

import pytest

import groundplan
from groundplan import InputError
from tests.shared_data import shared_path
from tests.support import run_command
from tests.worlds.virtualhome.homes import APARTMENT, edges, needs_official, node, read_file, small_home

JUDGES = ["builtin", pytest.param("official", marks=needs_official)]
TIDY = " and ".join(
    [f"on({name}, kitchentable)" for name in ("pen.117", "mug.118", "toy.105", "magazine.94")]
    + [f"on({name}, desk)" for name in ("barsoap.162", "cup.165", "clock.134", "slippers.149")]
)
DISHES = "count(4, inside(plate, fridge)) and closed(fridge)"


def home_for_two():
    home = small_home()
    return {"nodes": [*home["nodes"], node(66, "character")], "edges": home["edges"] + edges("66 INSIDE 3")}


def assert_valid_for_a_team(scene, goal, actions, **options):
    for line in actions:
        touched = [number for part in line.split("|") for number in set(re.findall(r"\((\d+)\)", part))]
        assert len(touched) == len(set(touched))
    for order in list, reversed:
        one_at_a_time = [part for line in actions for part in order(line.split("|"))]
        assert groundplan.validate(scene, one_at_a_time, goal, **options).passed


@pytest.mark.parametrize(("agents", "share"), [(2, 0.65), (4, 0.45)])
def test_work_is_shared(agents, share):
    together = groundplan.plan(APARTMENT, TIDY, agents=agents)
    assert len(together.actions) <= share * len(groundplan.plan(APARTMENT, TIDY).actions)
    assert "<char1> was added to the scene, as character.185" in together.assumptions
    assert_valid_for_a_team(APARTMENT, TIDY, together.actions, agents=agents)


@pytest.mark.parametrize("simulator", JUDGES)
def test_a_container_is_opened_once_and_closed_when_all_are_done(simulator):
    options = {"agents": 2, "target": "unity", "simulator": simulator}
    result = groundplan.plan(APARTMENT, DISHES, **options)
    text = "\n".join(result.actions)
    assert (text.count("[Open] <fridge>"), text.count("[Close] <fridge>"), result.validated_by) == (1, 1, simulator)
    assert "<char0> [PutIn]" in text and "<char1> [PutIn]" in text
    assert_valid_for_a_team(APARTMENT, DISHES, result.actions, **options)


@pytest.mark.parametrize(
    ("goal", "part"),
    [
        ("holding(character.66, book)", "<char1> [Grab] <book> (24)"),
        ("wearing(character.66, shirt) and holding(cup)", "<char1> [PutOn] <shirt> (23)"),
        ("inside(character.66, kitchen) and inside(agent, bedroom)", "<char1> [Walk] <kitchen> (2)"),
        ("near(character.66, tv) and facing(character.66, tv)", "<char1> [TurnTo] <tv> (21)"),
        ("holding(character.66, apple) and closed(fridge)", "<char0> [Close] <fridge> (6)"),
        ("holding(character.66, cup) then on(cup, sofa) then holding(cup)", "<char1> [Grab] <cup> (5)"),
        ("holding(sofa) or lying(character.66, sofa)", "<char1> [Lie] <sofa> (20)"),
        ([{"from_id": 66, "relation_type": "HOLDS_LH", "to_id": 24}], "<char1> [Grab] <book> (24)"),
        ([{"id": 66, "state": "LYING"}], "<char1> [Lie] <sofa> (20)"),
        ({"holds_book_66": 1, "sit_66_11": 1, "close_tv_1": 1}, "<char1> [Sit] <chair> (11)"),
        ({"sit_sofa": 2}, "<char1> [Sit] <sofa> (20)"),
    ],
    ids=str,
)
def test_a_goal_can_name_another_character(goal, part):
    actions = groundplan.plan(home_for_two(), goal, agents=2).actions
    assert part in "|".join(actions)
    assert_valid_for_a_team(home_for_two(), goal, actions)


def test_a_character_that_does_not_act_keeps_its_state():
    result = groundplan.plan(home_for_two(), "holding(character.66, book)")
    assert result.status == "gave_up"
    assert "--agents 2" in result.reason
    assert len(groundplan.plan(home_for_two(), "inside(character.66, bedroom) and holding(cup)").actions) == 2
    with pytest.raises(InputError, match="it seats 2 characters, not 1; --agents adds more"):
        groundplan.plan(small_home(), {"sit_sofa": 2})


def test_what_a_character_holds_is_its_own_to_put_down():
    start = ["<char1> [Walk] <book> (24)", "<char1> [Grab] <book> (24)"]
    actions = groundplan.plan(home_for_two(), "on(book, table)", after=start, agents=2).actions
    assert actions == ["<char1> [Walk] <table> (4)", "<char1> [PutBack] <book> (24) <table> (4)"]


@pytest.mark.parametrize(
    ("goal", "status"),
    [
        ("holding(character.66, sofa)", "unsolvable"),
        ("dirty(sofa) and holding(character.66, cup)", "unsolvable"),
        ("holding(character.66, cup) and holding(cup)", "gave_up"),
    ],
)
def test_a_team_goal_is_called_unsolvable_only_with_a_proof(goal, status):
    assert groundplan.plan(home_for_two(), goal, agents=2).status == status


@pytest.mark.parametrize("simulator", JUDGES)
def test_a_step_that_runs_in_one_order_only_fails(simulator):
    program = ["[Walk] <fridge> (6)|[Walk] <apple> (7)", "[Open] <fridge> (6)|[Grab] <apple> (7)"]
    verdict = groundplan.validate(home_for_two(), program, simulator=simulator)
    assert verdict.reason.startswith("step 2: in the order <char1>, <char0>, ")


@pytest.mark.parametrize("agents", [0, 7, "two"])
def test_the_number_of_agents_is_checked(agents):
    with pytest.raises(InputError, match=r"agents must be a (number from 1 to 6|whole number)"):
        groundplan.plan(small_home(), "holding(cup)", agents=agents)


def test_a_team_plan_does_not_depend_on_the_hash_seed():
    arguments = "plan", APARTMENT, "--goal", DISHES, "--agents", 3
    first, second = (run_command(*arguments, PYTHONHASHSEED=seed).stdout for seed in "12")
    assert first == second
    assert "<char2>" in first


@needs_official
def test_two_agents_move_eight_objects_in_under_two_thirds_of_the_steps():
    scene, rng = shared_path("virtualhome", "lid/example_graph.json"), random.Random(0)
    graph = read_file(scene)
    kinds = {name: graph.nodes[key] for key, name in graph.names.items() if graph.room_of(key)}
    things = [
        name for name, kind in kinds.items() if "GRABBABLE" in kind.properties and "SURFACES" not in kind.properties
    ]
    tables = [name for name, kind in kinds.items() if kind.class_name.endswith("table")]
    goal = " and ".join(f"on({thing}, {rng.choice(tables)})" for thing in rng.sample(things, 8))
    together = groundplan.plan(scene, goal, agents=2, simulator="official")
    assert len(together.actions) <= 0.65 * len(groundplan.plan(scene, goal).actions)


def test_work_is_divided_anew_where_one_agent_would_wait_for_the_other_to_open_a_dresser():
    scene = shared_path("virtualhome", "lid/example_graph.json")
    things = "drawing.238", "band-aids.2001", "pillow.182", *(f"hanger.{node}" for node in (112, 113, 115, 361, 375))
    goal = " and ".join([*(f"inside({thing}, freezer.289)" for thing in things), "closed(freezer.289)"])
    assert len(groundplan.plan(scene, goal, agents=2).actions) <= 0.65 * len(groundplan.plan(scene, goal).actions)


def test_the_watch_and_help_goal_that_seats_two_is_solved():
    goal = json.loads(shared_path("virtualhome", "wah/env_to_pred.json").read_text())["13"]
    actions = groundplan.plan(shared_path("virtualhome", "wah/init_graph.json"), goal, agents=2).actions
    assert "\n".join(actions).count("[Sit] <sofa>") == 2
