import json
import re

import pddl
import pytest

import groundplan
from groundplan.io.resources import DOMAINS
from groundplan.worlds.registry import installed_worlds
from tests.pddl.published_domains import current_domain
from tests.support import APARTMENT, bare_fast_downward, bare_pyperplan, needs_fast_downward

GOALS = [
    "on(keys, bed) and closed(cabinet)",
    "holding(apple.74) and not switched_on(fridge) and sitting(chair.146)",
    "did(drink, cup) then (switched_on(tv) then sitting(sofa)) and not did(grab, cup.95)",
    "near(plate.69) and inside(agent, kitchen) and inside(water, cup.95)",
]


def compiled(tmp_path, goal, dialect, scene=APARTMENT, **options):
    groundplan.compile(scene, goal, out=tmp_path, dialect=dialect, **options)
    return tmp_path


@pytest.mark.parametrize("world", installed_worlds())
def test_the_published_domain_is_current(world):
    assert (DOMAINS / world / "domain.pddl").read_text() == current_domain(world), "run `make domains`"


@pytest.mark.parametrize("goal", [*GOALS, "closed(fridge)"])
def test_bare_pyperplan_solves_strips_and_its_plan_translates(tmp_path, goal):
    result = groundplan.translate(compiled(tmp_path, goal, "strips"), bare_pyperplan(tmp_path))
    assert result.status == "solved"
    assert groundplan.validate(APARTMENT, result.actions, goal).goal_met


@needs_fast_downward
@pytest.mark.parametrize("goal", GOALS)
def test_bare_fast_downward_solves_adl_and_its_plan_translates(tmp_path, goal):
    result = groundplan.translate(compiled(tmp_path, goal, "adl"), bare_fast_downward(tmp_path))
    assert result.status == "solved"
    assert groundplan.validate(APARTMENT, result.actions, goal).goal_met


@pytest.mark.parametrize("dialect", ["adl", "strips"])
@pytest.mark.parametrize("goal", [*GOALS[1:3], "closed(fridge)"])
def test_the_pddl_package_parses_both_dialects(tmp_path, dialect, goal):
    compiled(tmp_path, goal, dialect)
    domain = pddl.parse_domain(tmp_path / "domain.pddl")
    assert pddl.parse_problem(tmp_path / "problem.pddl").domain_name == domain.name == "virtualhome"


@pytest.mark.parametrize("dialect", ["adl", "strips"])
def test_unified_planning_parses_both_dialects(tmp_path, dialect):
    from unified_planning.io import PDDLReader

    compiled(tmp_path, GOALS[2], dialect)
    problem = PDDLReader().parse_problem(str(tmp_path / "domain.pddl"), str(tmp_path / "problem.pddl"))
    assert problem.kind.has_conditional_effects() == problem.kind.has_negative_conditions() == (dialect == "adl")


def test_each_dialect_declares_exactly_what_it_uses(tmp_path):
    signs = {
        ":typing": "(:types",
        ":conditional-effects": "(when",
        ":disjunctive-preconditions": "(or",
        ":equality": "(= ",
        ":existential-preconditions": "(exists",
    }
    for dialect, others in ("adl", {":strips", ":negative-preconditions"}), ("strips", {":strips"}):
        text = (compiled(tmp_path, GOALS[1], dialect) / "domain.pddl").read_text()
        declared = set(re.search(r"\(:requirements (.*)\)", text)[1].split())
        assert declared == others | {name for name, sign in signs.items() if sign in text}


def test_the_lifted_domain_is_the_same_for_every_goal_without_history(tmp_path):
    assert (compiled(tmp_path, GOALS[0], "derived") / "domain.pddl").read_text() == current_domain("virtualhome")
    assert "bookkeeping" in (compiled(tmp_path, GOALS[2], "adl") / "domain.pddl").read_text()


def test_a_slice_is_small_and_the_whole_scene_is_whole(tmp_path):
    def action_objects(**options):
        return (compiled(tmp_path, "on(apple.74, bed)", "adl", **options) / "problem.pddl").read_text().count("- thing")

    assert action_objects() == 2
    assert action_objects(whole_scene=True) == len(json.loads(APARTMENT.read_text())["nodes"]) - 1


def test_the_whole_scene_in_strips_is_solved_too(tmp_path):
    compiled(tmp_path, "switched_on(tablelamp.111)", "strips", whole_scene=True)
    assert len(groundplan.translate(tmp_path, bare_pyperplan(tmp_path)).actions) == 3


@pytest.mark.parametrize("dialect", ["adl", "strips"])
def test_awkward_names_stay_text(tmp_path, dialect):
    if dialect == "adl" and needs_fast_downward.args[0]:
        pytest.skip("Fast Downward is not installed")
    names = ["and", "Cup", "cup", "a|b) (:goal <b>", "café crème", "茶", "?x"]
    nodes = [{"id": 1, "class_name": "character"}, {"id": 2, "class_name": "room", "category": "Rooms"}]
    nodes += [{"id": 3 + n, "class_name": name, "properties": [], "states": ["DIRTY"]} for n, name in enumerate(names)]
    edges = [{"from_id": node["id"], "relation_type": "INSIDE", "to_id": 2} for node in nodes if node["id"] != 2]
    scene, goal = {"nodes": nodes, "edges": edges}, " and ".join(f"clean({json.dumps(name)})" for name in names)
    compiled(tmp_path, goal, dialect, scene)
    assert (tmp_path / "problem.pddl").read_text().isascii()
    result = groundplan.translate(tmp_path, (bare_fast_downward if dialect == "adl" else bare_pyperplan)(tmp_path))
    assert groundplan.validate(scene, result.actions, goal).goal_met


@pytest.mark.parametrize(
    "text",
    [
        "(walk tv-98)\n(switch-on tv-98)\n; cost = 2 (unit cost)\n",
        "0.000: (WALK TV-98) [1.000]\r\n1.000: (SWITCH-ON TV-98) [1.000]\r\n",
        "step    0: WALK TV-98\n        1: SWITCH-ON TV-98\n",
        "SequentialPlan:\n    walk(tv-98)\n    switch-on(tv-98)\n",
    ],
)
def test_plan_files_are_read_as_planners_write_them(tmp_path, text):
    (compiled(tmp_path, "switched_on(tv)", "adl") / "plan").write_text(text)
    assert groundplan.translate(tmp_path, tmp_path / "plan").actions == ["[Walk] <tv> (98)", "[SwitchOn] <tv> (98)"]


def test_a_wrong_plan_file_is_refused(tmp_path, cli):
    (compiled(tmp_path, "switched_on(tv)", "adl") / "plan").write_text("(switch-on tv-98)")
    code, out, err = cli("translate", tmp_path, tmp_path / "plan")
    assert (code, out) == (1, "")
    assert "step 1" in err
    (tmp_path / "plan").write_text("(walk tv-98)\n(swich-on tv-98)")
    code, _, err = cli("translate", tmp_path, tmp_path / "plan")
    assert code == 2
    assert "line 2" in err and "switch-on" in err


def test_compile_does_not_replace_a_domain_that_it_did_not_write(tmp_path):
    (tmp_path / "domain.pddl").write_text("mine")
    with pytest.raises(groundplan.InputError, match="--force"):
        compiled(tmp_path, "open(closet)", "adl")
    assert (tmp_path / "domain.pddl").read_text() == "mine"


def test_templates_can_be_overridden_and_their_errors_name_the_line(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "adl-problem.pddl.j2").write_text("; {{ things | join(' ') }}\n")
    compiled(tmp_path / "out", "open(closet)", "adl", templates=folder)
    assert (tmp_path / "out" / "problem.pddl").read_text() == "; closet-140\n"
    (folder / "adl-domain.pddl.j2").write_text("\n{{ nonsense.key }}")
    with pytest.raises(groundplan.InputError, match=r"adl-domain.pddl.j2, line 2: 'nonsense'"):
        compiled(tmp_path / "out", "open(closet)", "adl", templates=folder)
