"""Missions in, validated plans out."""

import json
import random

import pytest

import groundplan
from groundplan.io.resources import SCENES
from groundplan.model.facts import show_fact
from groundplan.worlds.arena.refinement.translator import translate
from tests.shared_data import shared_path
from tests.worlds.arena.exploration import instance_of, missions_in
from tests.worlds.arena.missions import achieves, cdf, condition, goal, interactions, load, program, thing
from tests.worlds.arena.planning import BOWL, KITCHEN, MICROWAVE, SHELF, solved
from tests.worlds.arena.solutions import OFFICIAL_SOLUTIONS, SOLUTIONS, TABLE
from tests.worlds.arena.walks import reached_facts


def steps_beyond(script, path):
    """How many more actions the plan has than the written solution, once that is walked as plans are."""
    events = [tuple(step.split()) for step in interactions(program(script))]
    (written,) = translate([events], instance_of(*missions_in([path])).scene)
    result = groundplan.plan(path)
    assert result.status == "solved", result.reason
    return len(result.actions) - len(written)


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_bundled_mission_is_planned_in_no_more_actions_than_its_written_solution(name):
    allowed = {
        "cut_power_and_cure_virus": 5,  # the written solution leaves the monitor without power
        "restore_power_and_fire_laser": 1,  # the default search is not optimal
    }
    assert steps_beyond(SOLUTIONS[name], SCENES / "arena" / f"{name}.json") <= allowed.get(name, 0)


@pytest.mark.parametrize("name", OFFICIAL_SOLUTIONS)
def test_so_is_an_official_mission(name):
    assert steps_beyond(OFFICIAL_SOLUTIONS[name], shared_path("arena", f"cdf/official/{name}.json")) <= 0


def test_recorded_missions_keep_their_ids_and_need_no_more_actions_than_the_expert():
    path = shared_path("arena", "trajectories/ground_truth_5.json")
    for result, (key, run) in zip(groundplan.solve(path), json.loads(path.read_text()).items(), strict=True):
        assert (result.id, result.status) == (key, "solved")
        assert len(interactions(result.actions)) <= len(interactions(run["actions"]))
        assert len(result.actions) <= len(run["actions"])


def test_the_evalai_samples_are_solved():
    results = groundplan.solve(shared_path("arena", "trajectories/evalai_sample_no_actions.json"))
    assert [result.status for result in results] == ["solved", "solved"]


@pytest.mark.parametrize("name", SOLUTIONS)
def test_what_a_random_walk_reaches_is_planned(name):
    mission = json.loads((SCENES / "arena" / f"{name}.json").read_text())
    facts = reached_facts(load(mission), seed=name)
    text = " and ".join(map(show_fact, random.Random(name).sample(facts, 2)))
    assert groundplan.plan(mission, text).status == "solved"


def test_a_goal_about_the_robot_needs_no_interaction():
    assert solved(KITCHEN, "near(forklift) and not near(microwave)") == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [("hot(bowl) and cold(bowl)", "end each other"), ("dirty(bowl)", "no action")],
)
def test_an_impossible_goal_is_unsolvable_with_its_cause(text, cause):
    result = groundplan.plan(KITCHEN, text)
    assert result.status == "unsolvable"
    assert cause in result.reason


def test_the_virus_stops_a_laser_whose_monitor_is_locked_out():
    monitor = thing("V_Monitor_Laser_1", isToggledOn=True, isOverloaded=True, circuitId=-1)
    scene = cdf(monitor, thing("Floppy_Virus_1", TABLE), goals=[goal("Laser_1 isToggledOn=false")])
    assert solved(scene) == ["pickup Floppy_Virus_1", "place V_Monitor_Laser_1"]


def test_a_goal_that_destroys_an_item_waits_for_the_others():
    rare = [thing("Carrot_01_1", TABLE, fields={"yesterdayState": "Trophy01"}), thing("Hammer_1", SHELF)]
    goals = [goal("Trophy01_* isBroken=true"), goal("Desk_01_10008 Contains=Carrot_01_1")]
    assert solved(cdf(*rare, goals=goals))[:2] == ["pickup Carrot_01_1", "place Desk_01_10008"]


def test_a_goal_that_can_reset_holds_at_the_end():
    goals = [goal(f"{BOWL} isPickedUp=true", canReset=True), goal(f"{SHELF} Contains={BOWL}")]
    assert solved(cdf(thing(BOWL, TABLE), goals=goals)) == [f"pickup {BOWL}", f"place {SHELF}", f"pickup {BOWL}"]


def test_a_goal_file_in_cdf_form_may_name_new_values():
    mauve = condition(BOWL, "Tint", {"ColorMetaDataChange": {"target": BOWL, "colorvalue": "Mauve"}})
    either = goal(f"{BOWL} Tint=true", f"{BOWL} Undefined=true", f"{BOWL} isPickedUp=true", relation="or")
    assert solved(KITCHEN, {"task_goals": [either], "stateconditions": [mauve]}) == [f"pickup {BOWL}"]
    assert "Undefined=true" in groundplan.plan(KITCHEN, [goal(f"{BOWL} Undefined=true")]).reason


def test_assumptions_are_listed_and_can_be_refused():
    listed = "\n".join(groundplan.plan(KITCHEN, "colored(bowl, red)").assumptions)
    assert all(text in listed for text in ("colour changer gives", f"{TABLE} is not declared", "taken to be in Lab2"))
    assert groundplan.plan(KITCHEN, "colored(bowl, red)", no_assumptions=True).status == "gave_up"
    declared = cdf(thing("TableRound_02_1", room="BreakRoom"), thing(BOWL, "TableRound_02_1"))
    assert solved(declared, "holding(bowl)", no_assumptions=True) == [f"pickup {BOWL}"]


def test_a_cartridge_that_the_mission_supplies_goes_in_before_the_printer_runs():
    printer, cartridge = "Printer_3D_1", "Printer_Cartridge_Hammer_1"
    goals = [goal(f"{printer} isToggledOn=true")]
    scene = cdf(thing(printer), thing(cartridge, TABLE), goals=goals)
    assert solved(scene) == [f"pickup {cartridge}", f"place {printer}", f"toggle {printer}"]
    assert not achieves(load(scene), program(f"toggle {printer}"))
    assert solved(cdf(thing(printer), goals=goals)) == [f"toggle {printer}"]


DISK, MONITOR = "Floppy_AntiVirus_1", "Computer_Monitor_01_1"


@pytest.mark.parametrize(
    ("is_broken", "remedy", "obstacle"),
    [
        (True, ["toggle YesterdayMachine_01_10000"], thing("YesterdayMachine_01_1", Removed=True)),
        (False, ["toggle FuseBox_01_Lever_10000"] * 2, thing(MONITOR, isPowered=False, circuitId=-1)),
    ],
)
def test_a_disk_is_repaired_and_its_monitor_powered_or_else_the_doubt_is_listed(is_broken, remedy, obstacle):
    things = thing(DISK, TABLE, isBroken=is_broken), thing(MONITOR, Infected=True, isSparking=not is_broken)
    sure, unsure = (groundplan.plan(cdf(*things, *more), f"not infected({MONITOR})") for more in ([], [obstacle]))
    plan = interactions(sure.actions)
    assert ([step for step in plan if step.startswith("toggle")], plan[-1]) == (remedy, f"place {MONITOR}")
    assert ["a disk works even if" in str(result.assumptions) for result in (sure, unsure)] == [False, True]


@pytest.mark.parametrize(
    ("things", "text", "cause"),
    [
        ([], "activated(Laser_1)", "assembled"),
        ([thing(BOWL, TABLE), thing(MICROWAVE, Removed=True)], "hot(bowl)", "assembled"),
        ([thing(BOWL, TABLE)], "broken(bowl)", "no Hammer"),
        ([thing(BOWL, TABLE)], "has_cereal(bowl)", "no cereal"),
        ([thing(BOWL, TABLE)], "filled_with(bowl, milk)", "no source"),
        ([thing(MONITOR, Infected=True)], f"not infected({MONITOR})", "disk"),
        ([], "activated(VendingMachine_01_10000)", "nothing to load"),
        ([], "filled(CoffeeMaker_01_10000)", "no vessel"),
    ],
)
def test_what_the_mission_leaves_undeclared_proves_nothing(things, text, cause):
    result = groundplan.plan(cdf(*things), text)
    assert result.status == "gave_up"
    assert cause in result.reason
