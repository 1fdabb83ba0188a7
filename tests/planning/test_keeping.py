"""`plan --keep-pddl` writes what was solved, and another planner and `translate` can take it from there."""

import shlex
import sys

import pytest

import groundplan
from groundplan import InputError
from groundplan.planning.way_back import FILES
from tests.planners.test_costs import DETOUR, HOME
from tests.support import APARTMENT, bare_fast_downward, bare_pyperplan, needs_fast_downward

GOAL = "inside(peach, closet) and closed(closet)"
STAGES = "open(closet) then switched_on(tv) then sitting(sofa)"


def plan(folder, goal=GOAL, scene=APARTMENT, **options):
    return groundplan.plan(scene, goal, keep_pddl=folder, **options)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def solved_again(folder, planner=bare_pyperplan):
    result = groundplan.translate(folder, planner(folder))
    assert result.status == "solved", result.reason
    return result.actions


@pytest.mark.parametrize(
    ("scene", "goal"),
    [(APARTMENT, GOAL), ("thor/kitchen", "open(Fridge)"), ("arena/toggle", None), ("mcs/door", None)],
    ids=["virtualhome", "thor", "arena", "mcs"],
)
def test_keeping_leaves_the_plan_as_it_is_and_another_planner_solves_what_is_kept(tmp_path, scene, goal):
    assert plan(tmp_path, goal, scene).actions == groundplan.plan(scene, goal).actions
    assert names_in(tmp_path) == sorted(FILES)
    assert solved_again(tmp_path)


def test_the_kept_text_is_the_very_text_that_the_planner_read(tmp_path):
    code = "import shutil, sys; [shutil.copy(file, sys.argv[1]) for file in sys.argv[2:]]; sys.exit(1)"
    spy = f"cmd:{shlex.join([sys.executable, '-c', code, str(tmp_path)])} {{domain}} {{problem}}"
    # The spy then fails, so this also shows that a task with no plan is kept.
    for options in {}, {"dialect": "derived"}, {"prune": True}:
        result = plan(tmp_path / "kept", "open(closet)", planner=spy, **options)
        assert result.status == "error"
        for name in "domain.pddl", "problem.pddl":
            assert (tmp_path / "kept" / name).read_text() == (tmp_path / name).read_text()


@needs_fast_downward
@pytest.mark.parametrize("dialect", ["adl", "derived"])
def test_stock_fast_downward_solves_a_kept_lifted_task(tmp_path, dialect):
    plan(tmp_path, dialect=dialect, prune=True)
    assert (tmp_path / "domain.pddl").read_text() == groundplan.compile(
        APARTMENT, GOAL, dialect=dialect, prune=True
    ).domain
    assert solved_again(tmp_path, bare_fast_downward)


@pytest.mark.parametrize(("planner", "has_costs"), [("auto", True), ("pyperplan", False)])
def test_an_optimal_search_in_this_process_keeps_the_costs_unless_it_read_text(tmp_path, planner, has_costs):
    (tmp_path / "detour.yaml").write_text(DETOUR)
    plan(tmp_path / "kept", "holding(cup)", HOME, rules=tmp_path / "detour.yaml", planner=planner, optimal=True)
    assert (":action-costs" in (tmp_path / "kept" / "domain.pddl").read_text()) == has_costs


def test_each_part_of_a_goal_is_kept_and_their_plans_add_up(tmp_path, caplog):
    assert "in 3 parts" in plan(tmp_path, STAGES).planner
    assert names_in(tmp_path) == ["task-1", "task-2", "task-3"]
    assert "took 3 tasks" in caplog.text
    program = [action for part in sorted(tmp_path.iterdir()) for action in solved_again(part)]
    assert groundplan.validate(APARTMENT, program, STAGES).passed


def test_the_shares_of_several_agents_are_kept(tmp_path):
    assert plan(tmp_path, "on(apple.74, bed) and on(peach, sofa)", agents=2).status == "solved"
    shares = sorted(tmp_path.iterdir())
    assert len(shares) > 1 and all(map(solved_again, shares))


def test_the_task_starts_after_the_given_program(tmp_path):
    plan(tmp_path, "open(closet)", after=["[Walk] <closet> (140)"])
    assert solved_again(tmp_path) == ["[Open] <closet> (140)"]


@pytest.mark.parametrize(("goal", "status"), [("closed(closet)", "solved"), ("dirty(bed)", "unsolvable")])
def test_an_answer_that_took_no_search_keeps_nothing(tmp_path, caplog, goal, status):
    plan(tmp_path)
    assert plan(tmp_path, goal).status == status
    assert names_in(tmp_path) == []
    assert "took no search" in caplog.text


def test_earlier_tasks_go_and_the_users_files_stay(tmp_path):
    plan(tmp_path, STAGES)
    (tmp_path / "task-2" / "notes.txt").write_text("mine")
    plan(tmp_path)
    assert names_in(tmp_path) == sorted([*FILES, "task-2"])
    assert names_in(tmp_path / "task-2") == ["notes.txt"]


@pytest.mark.parametrize(("name", "goal"), [("domain.pddl", GOAL), ("task-2/problem.pddl", STAGES)])
def test_a_users_file_is_replaced_only_by_force(tmp_path, name, goal):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match="--force replaces it"):
        plan(tmp_path, goal)
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]
    plan(tmp_path, goal, force=True)
    assert "(define" in (tmp_path / name).read_text()


@pytest.mark.parametrize("scene", ["scene.json", "task-1/scene.json"])
def test_a_kept_scene_that_is_the_input_is_neither_replaced_nor_deleted(tmp_path, scene):
    plan(tmp_path, STAGES if "/" in scene else GOAL)
    with pytest.raises(InputError, match="is an input"):
        plan(tmp_path, scene=tmp_path / scene, force=True)


def test_the_command_takes_the_flag(cli, tmp_path):
    assert cli("plan", APARTMENT, "--goal", GOAL, "--keep-pddl", tmp_path / "kept")[0] == 0
    assert names_in(tmp_path / "kept") == sorted(FILES)
