"""What text each planner in another process is given, and what it makes of action costs."""

import shlex
import sys
from importlib.util import find_spec

import pytest

import groundplan
from groundplan.pddl.problem import Problem
from groundplan.planners.registry import make_planner
from groundplan.planners.unified_worker import read_problem
from tests.planners.test_costs import DETOUR, HOME, problem_of
from tests.planners.test_planners import needs, needs_java
from tests.support import APARTMENT, bare_fast_downward, needs_fast_downward, read_rows

needs_pymimir = needs("pymimir")


@pytest.fixture
def detour(tmp_path):
    (tmp_path / "detour.yaml").write_text(DETOUR)
    return tmp_path / "detour.yaml"


@pytest.mark.parametrize(
    "planner",
    [
        pytest.param("fast-downward", marks=needs_fast_downward),
        pytest.param("fast-downward@derived", marks=needs_fast_downward),
        pytest.param("symk", marks=needs("up_symk")),
        pytest.param("enhsp", marks=[needs("up_enhsp"), needs_java]),
        pytest.param("pymimir", marks=needs_pymimir),
    ],
)
def test_an_optimal_plan_is_the_cheapest_and_not_the_one_with_fewest_actions(planner, detour):
    assert len(groundplan.plan(HOME, "holding(cup)", rules=detour, planner=planner, optimal=True).actions) == 2


@needs_fast_downward
def test_lama_first_is_the_stock_alias_on_a_task_with_costs(detour, tmp_path):
    """The alias takes every cost for 1, so it takes the detour however dear that is."""
    detour.write_text(f"{DETOUR}    cost: 50\n")
    options = {"rules": detour, "planner": "fast-downward@derived", "prune": True, "keep_pddl": tmp_path / "kept"}
    ours = groundplan.plan(HOME, "holding(cup)", **options).actions
    assert ":action-costs" in (tmp_path / "kept" / "domain.pddl").read_text()
    assert ours == groundplan.translate(tmp_path / "kept", bare_fast_downward(tmp_path / "kept")).actions
    assert len(ours) == 3


def test_a_command_gets_strips_without_costs(detour):
    stock_pyperplan = f"cmd:{shlex.quote(sys.executable)} -m pyperplan {{domain}} {{problem}}"
    assert groundplan.plan(HOME, "holding(cup)", rules=detour, planner=stock_pyperplan).status == "solved"
    assert ":action-costs" not in make_planner("cmd:ff@adl").text_of(problem_of("holding(cup)", rules=detour)).domain


def test_a_cost_function_is_one_that_unified_plannings_fast_downward_takes():
    domain = """(define (domain roads) (:requirements :typing :action-costs) (:types town)
      (:predicates (in ?t - town)) (:functions (total-cost) - number (toll ?t - town) - number)
      (:action go :parameters (?t - town) :precondition (and) :effect (and (in ?t) (increase (total-cost) (toll ?t)))))
    """
    problem = """(define (problem trip) (:domain roads) (:objects a b - town)
      (:init (= (total-cost) 0) (= (toll a) 7)) (:goal (in a)) (:metric minimize (total-cost)))
    """
    read = read_problem(domain, problem)
    assert read.kind <= pytest.importorskip("up_fast_downward").FastDownwardPDDLPlanner.supported_kind()
    assert [read.initial_value(read.fluent("toll")(town)).constant_value() for town in read.all_objects] == [7, 0]
    assert str(read.quality_metrics[0].get_action_cost(read.action("go"))) == "toll(t)"


ENGINE_WITHOUT_COSTS = """
from up_fast_downward import FastDownwardPDDLPlanner

class Engine(FastDownwardPDDLPlanner):
    @staticmethod
    def supported_kind():
        kind = FastDownwardPDDLPlanner.supported_kind()
        kind.unset_quality_metrics("ACTIONS_COST")
        return kind

    @staticmethod
    def satisfies(guarantee):
        return True
"""


@needs_fast_downward
def test_an_engine_without_costs_gets_a_task_but_cannot_be_optimal(detour, tmp_path, monkeypatch):
    (tmp_path / "costless.py").write_text(ENGINE_WITHOUT_COSTS)
    (tmp_path / "up.ini").write_text("[engine costless]\nmodule_name: costless\nclass_name: Engine\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    options = {"rules": detour, "planner": "up:costless", "prune": True}
    assert groundplan.plan(HOME, "holding(cup)", keep_pddl=tmp_path / "kept", **options).status == "solved"
    assert ":action-costs" not in (tmp_path / "kept" / "domain.pddl").read_text()
    with pytest.raises(groundplan.InputError, match="reads no action costs"):
        groundplan.plan(HOME, "holding(cup)", optimal=True, **options)


@pytest.mark.parametrize(
    ("planner", "dialect"),
    [
        pytest.param("fast-downward", "derived", marks=needs_fast_downward),
        pytest.param("up:fast-downward", "adl", marks=needs_fast_downward),
    ],
)
def test_where_strips_is_too_large_a_planner_gets_the_pruned_lifted_form(planner, dialect, tmp_path, monkeypatch):
    expected = groundplan.compile(HOME, "holding(cup)", dialect=dialect, prune=True)
    monkeypatch.setattr(Problem, "strips", None)
    assert groundplan.plan(HOME, "holding(cup)", planner=planner, keep_pddl=tmp_path).status == "solved"
    assert (tmp_path / "domain.pddl").read_text() == expected.domain


@needs_pymimir
@pytest.mark.parametrize(
    ("scene", "goal"),
    [
        (APARTMENT, "did(drink, cup) then inside(peach, closet) and closed(closet)"),
        ("thor/kitchen", "inside(apple, fridge)"),
        ("arena/pickup_and_deliver", None),
        ("mcs/door", None),
    ],
    ids=["virtualhome", "thor", "arena", "mcs"],
)
def test_pymimir_solves_pruned_derived_in_every_world(scene, goal, tmp_path):
    result = groundplan.plan(scene, goal, planner="pymimir", keep_pddl=tmp_path)
    assert (result.status, result.planner) == ("solved", "pymimir")
    expected = groundplan.compile(scene, goal, planner="pymimir", dialect="derived", prune=True)
    assert (tmp_path / "domain.pddl").read_text() == expected.domain


@needs_pymimir
def test_pymimir_is_held_to_the_limits():
    result = groundplan.plan(HOME, "holding(cup)", planner="pymimir", memory=1)
    assert (result.status, result.reason) == ("gave_up", "the memory limit was reached")


@needs_fast_downward
def test_a_comparison_records_the_text_that_each_planner_read(tmp_path):
    planners = ["fast-downward", "fast-downward@derived", "pyperplan@strips"]
    planners += ["pymimir"] if find_spec("pymimir") else []
    groundplan.compare([{"scene": str(HOME), "goal": "holding(cup)"}], planners, tmp_path, prune=True)
    runs = read_rows(tmp_path / "runs.jsonl")
    assert [run["dialect"] for run in runs] == ["adl", "derived", "strips", "derived"][: len(planners)]
    assert {run["status"] for run in runs} == {"solved"}
    assert len({run["slice"]["sha256"] for run in runs}) == 3
