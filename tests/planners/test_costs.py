"""Action costs, from a rule file to each planner and to the exported strips."""

import shlex
import shutil
import subprocess
import sys

import pytest

import groundplan
from groundplan.options import Settings
from groundplan.passes.slicing import whole
from groundplan.pddl.problem import Problem
from groundplan.planners import auto
from groundplan.planners.fast_downward import find_binary
from groundplan.planners.registry import make_planner
from tests.support import ROOT, bare_pyperplan, instance_of, needs_fast_downward

RELEASE = ROOT / "tests" / "release" / "0.1.0"
HOME = RELEASE / "home.json"
LMCUT = ["domain.pddl", "problem.pddl", "--search", "astar(lmcut())"]

# To the planner this is one action, and to the user it is three steps where two would do.
DETOUR = """
version: 1
rules:
  detour(x):
    emits: [walk(x), turn_to(x), grab(x)]
    requires: grabbable(x) and walkable(x) and standing and right_free and not shut_in(x)
    effects: [arrive_at(x), pick_up(x), holding_right(x)]
"""
# The first way takes two steps and two goal monitors, and the second takes three steps.
STAGES = "(near(sofa) then near(sofa) then sitting(sofa)) or (holding(cup) and near(sofa))"


@pytest.fixture
def detour(tmp_path):
    (tmp_path / "detour.yaml").write_text(DETOUR)
    return tmp_path / "detour.yaml"


def problem_of(goal, **options):
    instance = instance_of(goal, HOME)
    rules = instance.rules(Settings.of(**options))
    return Problem(whole(instance.scene, rules, instance.goal, ()).task(instance.scene, rules))


def written(problem, folder, templates=None):
    pddl = Problem(problem.task, templates).pddl("strips", costs=True)
    (folder / "domain.pddl").write_text(pddl.domain)
    (folder / "problem.pddl").write_text(pddl.problem)
    return pddl


def stock_fast_downward(folder, arguments):
    driver = find_binary().parents[3] / "fast-downward.py"
    subprocess.run([sys.executable, driver, *arguments], cwd=folder, check=True, capture_output=True)
    return folder / "sas_plan"


def advised(domain):
    """The arguments that the domain's opening comment gives for Fast Downward."""
    return shlex.split(domain.partition("fast-downward.py")[2].splitlines()[0])


def steps(plan):
    return [action[0] for action in plan if not action[0].startswith("note:")]


@pytest.mark.parametrize(
    "planner", ["auto", "pyperplan", "pyperplan:bfs", "pyperplan:astar+hmax", "pyperplan:astar+blind"]
)
def test_an_optimal_plan_is_shortest_in_the_users_steps(planner, detour):
    assert len(groundplan.plan(HOME, "holding(cup)", rules=detour, planner=planner, optimal=True).actions) == 2
    assert steps(make_planner(planner, optimal=True).solve(problem_of(STAGES)).plan) == ["walk", "sit"]


def test_counting_actions_would_give_the_longer_programs(detour):
    counting = make_planner("pyperplan:bfs")
    assert steps(counting.solve(problem_of("holding(cup)", rules=detour)).plan) == ["detour"]
    assert len(steps(counting.solve(problem_of(STAGES)).plan)) == 3


@pytest.mark.parametrize(("cost", "length"), [(0, 3), (1, 3), (3, 2)])
def test_a_stated_cost_takes_the_place_of_the_count(detour, cost, length):
    detour.write_text(f"{DETOUR}    cost: {cost}\n")
    assert len(groundplan.plan(HOME, "holding(cup)", rules=detour, optimal=True).actions) == length


@pytest.mark.parametrize(("cost", "is_irreducible"), [(0, False), (1, True), (3, True)])
def test_a_cheapest_plan_is_spared_action_elimination_unless_an_action_is_free(detour, cost, is_irreducible):
    detour.write_text(f"{DETOUR}    cost: {cost}\n")
    search = make_planner("auto", optimal=True).solve(problem_of("holding(cup)", rules=detour))
    assert (search.status, search.is_irreducible) == ("solved", is_irreducible)


@pytest.mark.parametrize(("work", "planner"), [(10_000, "auto:uniform-cost"), (0, "auto:wastar+hff")])
def test_the_default_searches_heed_costs(detour, monkeypatch, work, planner):
    monkeypatch.setattr(auto, "_BREADTH_FIRST", work)
    detour.write_text(f"{DETOUR}    cost: 50\n")
    result = groundplan.plan(HOME, "holding(cup) and sitting(sofa)", rules=detour)
    assert (result.planner, len(result.actions)) == (planner, 4)


@pytest.mark.parametrize("goal", ["holding(cup)", "holding(cup) or sitting(sofa)", "near(sofa) then holding(cup)"])
def test_strips_has_no_costs_where_they_would_change_nothing(goal, tmp_path):
    pddl = written(problem_of(goal), tmp_path)
    assert "cost" not in pddl.domain + pddl.problem


@needs_fast_downward
def test_stock_fast_downward_finds_the_cheapest_plan_of_strips_with_costs(detour, tmp_path):
    for problem in problem_of("holding(cup)", rules=detour), problem_of(STAGES):
        pddl = written(problem, tmp_path)
        assert ":action-costs" in pddl.domain
        plan = stock_fast_downward(tmp_path, advised(pddl.domain)).read_text()
        assert len(steps(pddl.legend.read_plan(plan, "plan"))) == 2


@pytest.mark.parametrize("parts", [["domain"], ["problem"], ["domain", "problem"]])
def test_a_template_that_knows_no_costs_gives_a_task_without_them(parts, detour, tmp_path):
    for part in parts:
        shutil.copy(RELEASE / "templates" / f"strips-{part}.pddl.j2", tmp_path)
    written(problem_of("holding(cup)", rules=detour), tmp_path, templates=tmp_path)
    assert "detour" in bare_pyperplan(tmp_path).read_text()


EXPORTS = [
    ("virtualhome/apartment", "on(apple.74, bed) and on(peach, bed)"),
    ("virtualhome/apartment", "closed(fridge) or open(fridge)"),
    ("thor/kitchen", "inside(apple, fridge)"),
    ("arena/pickup_and_deliver", None),
    ("mcs/door", None),
]


@pytest.mark.parametrize(("scene", "goal"), EXPORTS)
def test_stock_pyperplan_solves_exported_strips(scene, goal, tmp_path):
    groundplan.compile(scene, goal, out=tmp_path, dialect="strips")
    assert groundplan.translate(tmp_path, bare_pyperplan(tmp_path)).status == "solved"


@needs_fast_downward
@pytest.mark.parametrize(("scene", "goal"), EXPORTS)
def test_stock_lmcut_solves_exported_strips(scene, goal, tmp_path):
    groundplan.compile(scene, goal, out=tmp_path, dialect="strips", optimal=True)
    assert groundplan.translate(tmp_path, stock_fast_downward(tmp_path, LMCUT)).status == "solved"


@needs_fast_downward
def test_the_export_says_what_to_pass_where_the_translator_makes_conditional_effects(tmp_path):
    goal = "inside(water, cup.35) then did(drink, cup.35) then sitting(sofa)"
    domain = groundplan.compile("virtualhome/apartment", goal, out=tmp_path, dialect="strips").domain.read_text()
    assert groundplan.translate(tmp_path, stock_fast_downward(tmp_path, advised(domain))).status == "solved"
