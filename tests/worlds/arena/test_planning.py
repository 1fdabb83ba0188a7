"""Missions in, validated plans out."""

import json
import random

import pytest

import groundplan
from groundplan.io.resources import SCENES
from groundplan.model.facts import show_fact
from tests.shared_data import shared_path
from tests.worlds.arena.games import contains, game_mission
from tests.worlds.arena.missions import DOORS, achieves, cdf, condition, goal, interactions, load, program, thing
from tests.worlds.arena.test_scenes import OFFICIAL_SOLUTIONS, SOLUTIONS, TABLE
from tests.worlds.arena.walks import reached_facts

BOWL, MICROWAVE, SHELF = "Bowl_01_1", "Microwave_01_1", "Shelf_01_10000"
KITCHEN = cdf(thing(BOWL, TABLE), thing(MICROWAVE))


def solved(scene, text=None, **options):
    result = groundplan.plan(scene, text, **options)
    assert result.status == "solved", result.reason
    return interactions(result.actions)


def guarded(name, expression):
    return thing(name, fields={"condition": {"USE": expression}})


def is_(key, target, value=True):
    return {key: {"target": target, "value": value}}


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_bundled_mission_is_planned_in_no_more_interactions_than_its_written_solution(name):
    restoring_power = name == "cut_power_and_cure_virus"  # the written solution leaves the monitor without
    written = interactions(program(SOLUTIONS[name]))
    assert len(solved(SCENES / "arena" / f"{name}.json")) <= len(written) + restoring_power


@pytest.mark.parametrize("name", OFFICIAL_SOLUTIONS)
def test_so_is_an_official_mission(name):
    plan = solved(shared_path("arena", f"cdf/official/{name}.json"))
    assert len(plan) <= len(interactions(program(OFFICIAL_SOLUTIONS[name])))


def test_recorded_missions_keep_their_ids_and_need_no_more_actions_than_the_expert():
    path = shared_path("arena", "trajectories/ground_truth_5.json")
    for result, (key, run) in zip(groundplan.solve(path), json.loads(path.read_text()).items(), strict=True):
        assert (result.id, result.status) == (key, "solved")
        assert len(interactions(result.actions)) <= len(interactions(run["actions"]))
        assert len(result.actions) <= len(run["actions"])


def test_the_evalai_samples_are_solved():
    results = groundplan.solve(shared_path("arena", "trajectories/evalai_sample_no_actions.json"))
    assert [result.status for result in results] == ["solved", "solved"]


@pytest.mark.parametrize("seed", [1, 2, 3, 5, 17])
def test_a_game_mission_of_five_goals_is_solved_under_both_readings(seed):
    mission = game_mission(seed)
    result, state = groundplan.plan(mission), load(mission)
    assert len(mission["scene"]["required_objects"]) >= 35
    assert result.status == "solved", result.reason
    assert achieves(state, result.actions, state.cautious_goal)


@pytest.mark.parametrize("seed", range(6))
def test_a_game_mission_with_an_unknown_mechanism_is_given_up_by_name(seed):
    result = groundplan.plan(game_mission(seed, unknown=True))
    assert (result.status, result.actions) == ("gave_up", None)
    assert any(word in result.reason for word in ("dino_fed(Portal", "sad(TAM", "on_bullseye(Dart"))


@pytest.mark.parametrize("name", SOLUTIONS)
def test_what_a_random_walk_reaches_is_planned(name):
    mission = json.loads((SCENES / "arena" / f"{name}.json").read_text())
    facts = reached_facts(load(mission), seed=name)
    text = " and ".join(map(show_fact, random.Random(name).sample(facts, 2)))
    assert solved(mission, text)


def test_the_walk_follows_the_experts_pattern():
    actions = groundplan.plan(KITCHEN, f"on({BOWL}, {SHELF})").actions
    bodies = [action[action["type"].lower()] for action in actions]
    assert [action["id"] for action in actions] == list("0123456")
    assert [body.get("object") or body["direction"] for body in bodies] == [
        *("Around", {"name": TABLE}, {"name": BOWL}),
        *({"officeRoom": "Lab1"}, "Around", {"name": SHELF}, {"name": SHELF}),
    ]


def test_things_are_opened_when_needed_and_set_down_nearby():
    plan = solved(SCENES / "arena" / "carrot_back_to_bowl.json")
    assert plan[-4:-1] == ["place KitchenCounterTop_02_10000", "open FridgeLower_02_10000", "pickup MilkCarton_01_1"]


def test_text_goals_take_readable_names_and_stages():
    plan = solved(KITCHEN, "hot(bowl) then cold(bowl) and inside(robot, quantum_lab)")
    assert plan.index(f"toggle {MICROWAVE}") < plan.index("toggle V_Monitor_FreezeRay_10000")


def test_a_goal_about_the_robot_needs_no_interaction():
    assert solved(KITCHEN, "near(forklift) and not near(microwave)") == []


def test_a_door_is_shut_from_the_side_that_the_goal_needs():
    assert solved(KITCHEN, "closed(Door_01_5) and inside(agent, SmallOffice)") == ["close Door_01_5"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("hot(bowl) and cold(bowl)", "end each other"), ("dirty(bowl)", "no action")],
)
def test_an_impossible_goal_is_unsolvable_with_its_cause(text, cause):
    result = groundplan.plan(KITCHEN, text)
    assert result.status == "unsolvable"
    assert cause in result.reason


def test_a_locked_room_proves_nothing_since_the_floor_plan_is_inferred():
    result = groundplan.plan(cdf(thing("Door_01_5", isLocked=True)), "scanned(Computer_Monitor_01_4)")
    assert result.status == "gave_up"
    assert "locked" in result.reason


def test_a_disabled_machine_is_passed_over():
    scene = cdf(thing("Floppy_Virus_1", TABLE), guarded("Toaster_02_1", is_("isBroken", "Laser_1")), thing(MICROWAVE))
    assert f"toggle {MICROWAVE}" in solved(scene, "hot(Floppy_Virus_1)")


def test_a_guard_is_met_first():
    both = {"AND": {"expressions": [is_("isToggledOn", "ForkLift_10000"), contains(SHELF, BOWL)]}}
    plan = solved(cdf(thing(BOWL, TABLE), guarded("Toaster_02_1", both)), "activated(Toaster_02_1)")
    assert plan[-1] == "toggle Toaster_02_1"
    assert {"toggle ForkLift_10000", f"place {SHELF}"} < set(plan)


def test_a_guard_that_the_rules_cannot_say_proves_nothing():
    scene = cdf(thing("BreadSlice_01_1", TABLE), guarded(MICROWAVE, is_("isCooked", "BreadSlice_01_1")))
    assert groundplan.plan(scene, f"activated({MICROWAVE})").status == "gave_up"


def test_the_virus_stops_a_laser_whose_monitor_is_locked_out():
    monitor = thing("V_Monitor_Laser_1", isToggledOn=True, isOverloaded=True, circuitId=-1)
    scene = cdf(monitor, thing("Floppy_Virus_1", TABLE), goals=[goal("Laser_1 isToggledOn=false")])
    assert solved(scene) == ["pickup Floppy_Virus_1", "place V_Monitor_Laser_1"]


def test_a_full_desk_is_cleared():
    clutter = [thing(f"Fork_01_{number}", "Desk_01_10000") for number in (1, 2, 3)]
    assert len(solved(cdf(thing(BOWL, TABLE), *clutter), f"on({BOWL}, Desk_01_10000)")) == 4


def test_a_desk_with_room_for_one_is_cleared_for_two():
    clutter = [thing(f"Fork_01_{number}", "Desk_01_10000") for number in (1, 2)]
    scene = cdf(thing(BOWL, TABLE), thing("Apple_1", TABLE), *clutter)
    assert len(solved(scene, "on(bowl, Desk_01_10000) and on(apple, Desk_01_10000)")) == 6


def test_a_goal_that_destroys_an_item_waits_for_the_others():
    rare = [thing("Carrot_01_1", TABLE, fields={"yesterdayState": "Trophy01"}), thing("Hammer_1", SHELF)]
    goals = [goal("Trophy01_* isBroken=true"), goal("Desk_01_10008 Contains=Carrot_01_1")]
    assert solved(cdf(*rare, goals=goals))[:2] == ["pickup Carrot_01_1", "place Desk_01_10008"]


def test_a_goal_that_can_reset_holds_at_the_end():
    goals = [goal(f"{BOWL} isPickedUp=true", canReset=True), goal(f"{SHELF} Contains={BOWL}")]
    assert solved(cdf(thing(BOWL, TABLE), goals=goals)) == [f"pickup {BOWL}", f"place {SHELF}", f"pickup {BOWL}"]


def test_atoms_that_cannot_hold_together_latch_one_by_one():
    things = thing(BOWL, TABLE), thing("Bowl_01_2", TABLE), thing("MilkCarton_01_1", TABLE)
    plan = solved(cdf(*things, goals=[goal(f"{BOWL} isFilled=Milk", "Bowl_01_2 isFilled=Milk")]), timeout=8)
    assert sum(step.startswith("pour") for step in plan) == 2


def test_a_goal_file_in_cdf_form_may_name_new_values():
    mauve = condition(BOWL, "Tint", {"ColorMetaDataChange": {"target": BOWL, "colorvalue": "Mauve"}})
    either = goal(f"{BOWL} Tint=true", f"{BOWL} Undefined=true", f"{BOWL} isPickedUp=true", relation="or")
    assert solved(KITCHEN, {"task_goals": [either], "stateconditions": [mauve]}) == [f"pickup {BOWL}"]
    assert "Undefined=true" in groundplan.plan(KITCHEN, [goal(f"{BOWL} Undefined=true")]).reason


def test_an_interaction_can_be_avoided_and_a_walk_cannot():
    assert "close FridgeUpper_02_10000" in solved(KITCHEN, "cold(bowl)", avoid="toggle(V_Monitor_FreezeRay)")
    assert groundplan.plan(KITCHEN, "cold(bowl)", avoid="goto_room(Lab1)").status == "gave_up"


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


@pytest.mark.parametrize(
    ("start", "room", "count"),
    [("BreakRoom", "Lab2", 1), ("BreakRoom", "Lab1", 1), ("Lab2", "Hallway", 1), ("Warehouse", "Lab2", 2)],
)
def test_the_fewest_doors_are_opened(start, room, count):
    scene = cdf(*(thing(door, isOpen=False) for door in DOORS), start=start)
    assert len(solved(scene, f"inside(agent, {room})")) == count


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


def test_the_sink_that_lies_on_the_way_is_used():
    plan = solved(cdf(thing(BOWL, room="Warehouse", isBroken=True)), "filled_with(bowl, water)")
    assert plan[-1] == "fill KitchenCounterSink_01_10000"
