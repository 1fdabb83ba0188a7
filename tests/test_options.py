"""Every option takes effect or is refused, and every wrong type or value is an InputError."""

import inspect
import math
import shutil
from random import Random

import numpy
import pytest

import groundplan
from groundplan import InputError, demos
from groundplan.harness.demos.sampling import SceneSampler
from groundplan.harness.fingerprints import settings_fingerprint
from groundplan.io.documents import Document
from groundplan.io.resources import TEMPLATES
from groundplan.options import Settings
from groundplan.pddl.problem import Problem
from groundplan.planners.registry import make_planner
from tests.support import APARTMENT, ROOT, instance_of, needs_fast_downward, needs_official

RELEASE = ROOT / "tests" / "release" / "0.1.0"
HOME, DATA, GOAL = RELEASE / "home.json", RELEASE / "demos-virtualhome", "open(fridge)"
AT_HOME, IN_THOR = {"scene": str(HOME), "goal": GOAL}, {"scene": "thor/kitchen", "goal": "open(Fridge)"}

# A right call of each function.
CALLS = {
    groundplan.plan: {"scene": HOME, "goal": GOAL},
    groundplan.validate: {"scene": HOME, "program": []},
    groundplan.repair: {"scene": HOME, "program": []},
    groundplan.inspect: {"scene": HOME},
    groundplan.check_world: {"scene": HOME, "goal": GOAL},
    groundplan.Episode: {"scene": HOME},
    groundplan.execute: {"client": None, "goal": GOAL},
    groundplan.solve: {"tasks": [AT_HOME]},
    groundplan.score: {"tasks": [AT_HOME], "programs": [{"actions": []}]},
    groundplan.summarize: {"verdicts": []},
    groundplan.compile: {"scene": HOME, "goal": GOAL, "out": "o"},
    groundplan.to_unified_planning: {"scene": HOME, "goal": GOAL},
    groundplan.suite: {"scenes": HOME, "out": "o", "sizes": 1},
    groundplan.compile_suite: {"tasks": [AT_HOME], "out": "o"},
    groundplan.compare: {"tasks": [AT_HOME], "planners": "pyperplan", "out": "o"},
    groundplan.translate: {"folder": RELEASE / "compiled-adl", "plan_file": RELEASE / "compiled-adl" / "plan"},
    groundplan.fetch: {"benchmark": "eai", "out": "o", "source": HOME},
    groundplan.export: {"programs": [{"id": 1, "actions": []}], "to": "eai", "out": "o"},
    demos.generate: {"scenes": HOME, "out": "o", "count": 1},
    demos.verify: {"folder": DATA},
    demos.export: {"folder": DATA, "to": "chat", "out": "o"},
    demos.view: {"folder": DATA, "out": "o"},
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def call(function, **keywords):
    return function(**CALLS[function] | keywords)


@pytest.mark.parametrize("function", CALLS)
def test_every_parameter_refuses_a_wrong_type(function, here):
    for name in inspect.signature(function).parameters.keys() - {"options"}:
        for value in object(), math.nan, [object()]:
            if not (isinstance(value, list) and name in ("program", "after")):  # a step that fails is a verdict
                with pytest.raises(InputError):
                    call(function, **{name: value})
    assert list(here.iterdir()) == []


@pytest.mark.parametrize("name", groundplan.Options.__annotations__)
def test_every_option_refuses_a_wrong_type(name):
    for value in object(), math.nan, b"bytes", [object()]:
        with pytest.raises(InputError):
            call(groundplan.plan, **{name: value})


@pytest.mark.parametrize(
    ("function", "keywords"),
    [
        *((groundplan.plan, {"timeout": value}) for value in ("5", True, 0, 10**400)),
        (groundplan.plan, {"planner": 3}),
        (groundplan.plan, {"optimal": "no"}),
        (groundplan.plan, {"agents": True}),
        (groundplan.plan, {"html": "a\0"}),
        (groundplan.plan, {"steps_allowed_in_lava": -1, "scene": "mcs/door", "goal": None}),
        (groundplan.solve, {"jobs": None}),
        (groundplan.compare, {"repeats": 0}),
        (demos.view, {"limit": -1}),
        *((demos.generate, {"splits": value}) for value in ("0,0,0", (0, 0, 0), (1, 1), (math.inf, 1, 1))),
        *((demos.generate, {"weights": value}) for value in ("read=nan", {"read": math.nan})),
    ],
)
def test_a_wrong_value_is_refused_by_name(function, keywords):
    with pytest.raises(InputError, match=next(iter(keywords))):
        call(function, **keywords)


@pytest.mark.parametrize("function", CALLS)
def test_an_unknown_keyword_is_both_kinds_of_error(function):
    with pytest.raises(InputError, match="timout") as raised:
        call(function, timout=3)
    assert isinstance(raised.value, TypeError)


def test_numpy_numbers_are_numbers():
    assert call(demos.generate, count=numpy.int64(1), splits=numpy.ones(3), timeout=numpy.float32(9))["count"] == 1


@pytest.mark.parametrize(
    ("function", "keywords"),
    [
        *((function, {"direct": True}) for function in list(CALLS)[:6]),
        *((function, {"direct": True}) for function in (groundplan.solve, groundplan.score, groundplan.compare)),
        *((function, {"direct": True}) for function in (groundplan.translate, *list(CALLS)[-4:])),
        (groundplan.plan, {**IN_THOR, "agents": 3}),
        (groundplan.plan, {"force": True}),
        (groundplan.solve, {"tasks": "arena/toggle", "format": "commands"}),
        (groundplan.validate, {"timeout": 5}),
        (groundplan.inspect, {"simulator": "official"}),
        (groundplan.score, {"planner": "pyperplan"}),
        (groundplan.solve, {"jobs": 2, "ray": "unused"}),
        (groundplan.compile, {"no_assumptions": True}),
        (groundplan.compare, {"planner": "pyperplan"}),
        (groundplan.compare, {"no_assumptions": True}),
        (groundplan.translate, {"optimal": True}),
        (groundplan.compile, {"prune": True, "dialect": "strips"}),
        (groundplan.plan, {"prune": True, "planner": "fast-downward@strips"}),
        (groundplan.compare, {"prune": True, "planners": "pyperplan@strips"}),
        (groundplan.compile, {"out": None, "force": True}),
        (groundplan.to_unified_planning, {"no_assumptions": True}),
        (groundplan.score, {"prune": True}),
        (demos.verify, {"avoid": "grab"}),
        (demos.export, {"to": "parquet", "simulator": "official"}),
        (demos.generate, {"scenes": DATA, "own_goals": True, "difficulty": "hard"}),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(function, keywords):
    with pytest.raises(InputError, match="no effect"):
        call(function, **keywords)


@pytest.mark.parametrize(
    ("function", "keywords", "message"),
    [
        (groundplan.plan, {"planner": "auto@adl", "dialect": "strips"}, "contradict"),
        (groundplan.plan, {"planner": "symk:fastest"}, "unknown planner"),
        (groundplan.solve, {"avoid": "garb(cup)"}, "nearest: grab"),
        (groundplan.translate, {"world": "thor"}, "compiled for virtualhome"),
        (demos.generate, {"resume": True, "force": True}, "give one of them"),
        (demos.generate, {"weights": {"*": 0}}, "the weight 0"),
        (demos.generate, {"scenes": RELEASE / "tasks.jsonl", "hold_out_families": "gven"}, "nearest: given"),
        (demos.generate, {"scenes": RELEASE / "tasks.jsonl", "hold_out_classes": "frige"}, "nearest: fridge"),
    ],
)
def test_options_that_cannot_be_obeyed_are_refused(function, keywords, message, here):
    with pytest.raises(InputError, match=message):
        call(function, **keywords)
    assert list(here.iterdir()) == []


def test_a_dialect_after_auto_is_the_same_as_the_option():
    assert make_planner("auto@adl").dialect == make_planner("auto", dialect="adl").dialect == "adl"


def test_pruning_alone_means_adl():
    assert make_planner("fast-downward", prune=True).dialect == "adl"
    assert make_planner("fast-downward@derived", prune=True).dialect == "derived"


def test_a_data_set_records_pruning_only_where_it_is_asked_for():
    assert "prune" not in settings_fingerprint(Settings())
    assert settings_fingerprint(Settings(prune=True))["prune"] is True


def test_a_default_is_never_refused():
    assert call(groundplan.validate, timeout=30, planner="auto", optimal=False, rules=[], direct=False).passed
    defaults = {"agents": 1, "target": "graph", "format": "actions", "steps_allowed_in_lava": 0}
    assert groundplan.plan(**IN_THOR, **defaults).status == "solved"


def test_in_a_mixed_list_an_option_goes_to_the_tasks_that_it_fits(here):
    (here / "rules.yaml").write_text("world: thor\nrestrictions:\n  open(x): false")
    options = {"target": "unity", "avoid": "put_in", "rules": "rules.yaml"}
    in_thor, at_home = groundplan.solve([IN_THOR, AT_HOME], **options)
    assert in_thor.status in ("unsolvable", "gave_up")
    assert at_home.actions == ["<char0> [Walk] <fridge> (6)", "<char0> [Open] <fridge> (6)"]


@needs_official
def test_in_a_mixed_list_each_result_names_its_judge():
    results = groundplan.solve([IN_THOR, AT_HOME], simulator="official")
    assert [result.validated_by for result in results] == ["builtin", "official"]


def templates_with(folder, name, text):
    (folder / "mine").mkdir()
    (folder / "mine" / name).write_text(text)
    return folder / "mine"


@needs_fast_downward
@pytest.mark.parametrize(
    ("options", "dialect"),
    [({"dialect": "adl"}, "adl"), ({"planner": "auto@strips"}, "strips"), ({"planner": "auto:quick@strips"}, "strips")],
)
def test_auto_solves_the_text_of_the_dialect_that_is_named(monkeypatch, options, dialect):

    render, rendered = Problem.pddl, []
    monkeypatch.setattr(Problem, "pddl", lambda self, name, **how: rendered.append(name) or render(self, name, **how))
    result = call(groundplan.plan, **options)
    assert (len(result.actions), set(rendered)) == (2, {dialect})


@needs_fast_downward
@pytest.mark.parametrize("name", ["adl-problem.pddl.j2", "strips-problem.pddl.j2"])
def test_a_template_of_either_dialect_takes_effect(here, name):
    with pytest.raises(InputError, match="nonsense"):
        call(groundplan.plan, templates=templates_with(here, name, "{{ nonsense }}"))


@pytest.mark.parametrize("name", ["steps.html.j2", "strips-domain.pddl.j2"])
def test_templates_do_not_stop_demonstrations(here, name):
    (here / "mine").mkdir()
    shutil.copy(TEMPLATES / name, here / "mine")
    assert demos.generate(APARTMENT, "o", count=3, templates="mine")["count"] == 3


@pytest.mark.parametrize("text", ["version: 1", "restrictions:\n  break(x): false"])
def test_rules_that_do_not_concern_a_plan_leave_it_as_it_is(here, text):
    (here / "rules.yaml").write_text(text)
    plain = groundplan.plan("arena/carrot_back_to_bowl")
    assert groundplan.plan("arena/carrot_back_to_bowl", rules="rules.yaml").actions == plain.actions


def test_a_variation_needs_a_slot(here):
    (here / "mine.yaml").write_text("variations:\n  - start: open(fridge.6)")
    with pytest.raises(InputError, match="line 2: the key 'pick' is missing"):
        call(demos.generate, families="mine.yaml")


def test_starts_and_variations_with_no_weight_are_never_drawn():
    def drawn_starts(weight):
        text = f"starts:\n  - {{start: open(fridge.6), weight: {weight}}}".encode()
        sampler = SceneSampler(instance_of(GOAL, HOME), (Document("mine.yaml", text),), Settings())
        return {fact for seed in range(20) for fact in sampler._starts.random_facts([], ["fridge.6"], Random(seed))}

    assert "open(fridge.6)" in drawn_starts(100)
    assert "open(fridge.6)" not in drawn_starts(0)
