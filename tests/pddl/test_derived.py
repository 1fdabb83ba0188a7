"""The derived dialect, and what rule files can say for its sake."""

import re

import pddl
import pytest

import groundplan
from benchmarks.pddl import MOST_KILOBYTES, ONE_MOVE, bare_size
from groundplan.io.resources import DOMAINS
from tests.support import APARTMENT, ROOT, WAREHOUSE, bare_fast_downward, needs_fast_downward, run_command


def derived(goal, scene=APARTMENT, **options):
    return groundplan.compile(scene, goal, dialect="derived", **options)


@pytest.fixture
def rules(tmp_path):
    def write(text):
        (tmp_path / "mine.yaml").write_text(text)
        return tmp_path / "mine.yaml"

    return write


@pytest.mark.parametrize(("world", "most"), MOST_KILOBYTES.items())
def test_a_published_domain_is_small_typed_and_blind_to_the_goal(world, most):
    text = (DOMAINS / world / "domain.pddl").read_text()
    assert bare_size(text) <= 1000 * most
    assert "(:types" in text and "(:derived" in text
    assert re.findall(r"\((?:wanted|unwanted|asked|banned|named|may)\b", text) == []


@needs_fast_downward
@pytest.mark.parametrize(("scene", "goal"), ONE_MOVE.items())
def test_stock_engines_take_the_published_domain_with_a_compiled_problem(scene, goal, tmp_path):
    compiled = derived(goal, scene, out=tmp_path)
    assert compiled.domain.read_text() == (DOMAINS / scene.partition("/")[0] / "domain.pddl").read_text()
    assert groundplan.translate(tmp_path, bare_fast_downward(tmp_path)).status == "solved"
    pymimir = pytest.importorskip("pymimir")
    assert pymimir.Problem(pymimir.Domain(compiled.domain), compiled.problem, mode="lifted").get_objects()


@pytest.mark.parametrize("world", ["virtualhome", "thor", "arena"])
def test_the_pddl_package_parses_a_published_domain(world):
    assert pddl.parse_domain(DOMAINS / world / "domain.pddl").derived_predicates


def test_a_bundled_type_is_dropped_if_a_users_rule_changes_what_it_depends_on(rules):
    mine = rules("rules:\n  slice(x): {like: slice(x), effects: not sliceable(x)}")
    assert groundplan.plan("thor/kitchen", "sliced(Bread)", rules=mine).status == "solved"
    assert "food - item" not in derived("sliced(Bread)", "thor/kitchen", rules=mine).domain


def test_the_released_templates_leave_this_dialect_working():
    templates = ROOT / "tests" / "release" / "0.1.0" / "templates"
    assert derived("open(closet)", templates=templates).domain == derived("open(closet)").domain


def test_a_dialect_in_the_planners_name_is_the_one_that_is_written():
    assert "(:derived" in groundplan.compile(APARTMENT, "open(closet)", planner="auto@derived").domain


@pytest.mark.parametrize("dialect", ["derived", "adl"])
def test_a_universal_condition_in_a_quantified_effect_loads_in_pymimir(rules, tmp_path, dialect):
    pymimir = pytest.importorskip("pymimir")
    effect = "forall(y, when(on(y, x) and not exists(z, on(z, y)), clean(y)))"
    mine = rules(f"rules:\n  sweep(x):\n    emits: wipe(x)\n    effects: {effect}")
    compiled = groundplan.compile(APARTMENT, "open(closet)", dialect=dialect, rules=mine, out=tmp_path / "out")
    domain = pymimir.Domain(compiled.domain)
    assert "sweep" in [action.get_name() for action in domain.get_actions()]


def test_a_type_replaces_its_test(rules):
    mine = "types:\n  # Has a switch\n  device: has_switch(x) and not grabbable(x)\n"
    mine += "rules:\n  poke(x): {emits: touch(x), requires: has_switch(x) and not grabbable(x), effects: dirty(x)}"
    compiled = derived("switched_on(tv)", rules=rules(mine))
    assert re.search(r"device - object +; Has a switch", compiled.domain)
    assert "(:action poke\n    :parameters (?x - device)\n    :precondition (usable ?x)" in compiled.domain
    assert "tv-98 - device" in compiled.problem


@needs_fast_downward
def test_a_type_that_the_scene_does_not_fit_is_left_out(rules, tmp_path):
    """The apple can be eaten and picked up, so it would be in two sibling types."""
    mine = rules("types:\n  meal: eatable(x)")
    compiled = derived("holding(apple.74) and did(eat, apple.74)", rules=mine, out=tmp_path / "out")
    assert "meal" not in compiled.domain.read_text()
    assert groundplan.translate(compiled, bare_fast_downward(tmp_path / "out")).status == "solved"


def test_a_predicates_declared_type_counts_only_if_every_effect_keeps_to_it(rules):
    def declaration(requires):
        rule = f"rules:\n  mark(x): {{emits: touch(x), requires: {requires}, effects: marked(x)}}"
        domain = derived("open(closet)", rules=rules(f"predicates:\n  marked(item): is marked\n{rule}")).domain
        return re.search(r"\(marked \?item.*?\)", domain)[0]

    assert declaration("grabbable(x)") == "(marked ?item - item)"
    assert declaration("near(x)") == "(marked ?item)"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("types:\n  ajar: open(x)", "line 2: a type is fixed by the scene, so it cannot depend on open"),
        ("types:\n  mug - itme: grabbable(x)", "line 2: 'itme' is no type declared above.*item"),
        ("types:\n  item: grabbable(x)", "line 2: expected a new name"),
        ("rules:\n  nod: {emits: sleep, cost: -1}", "line 2"),
        ("rules:\n  nod: {emits: sleep, cost: effort}", "line 2.*a whole number, or one of `functions`"),
    ],
)
def test_a_wrong_type_or_cost_is_refused_at_its_line(rules, text, cause):
    with pytest.raises(groundplan.InputError, match=cause):
        derived("open(closet)", rules=rules(text))


@needs_fast_downward
@pytest.mark.parametrize("dialect", ["derived", "adl"])
def test_a_users_descriptions_stay_comments(rules, tmp_path, dialect):
    mine = 'predicates:\n  marked(x): "café\\r(:action evil)\\n)))"\n'
    mine += 'rules:\n  # One )\n  # two ; 茶\n  mark(x): {emits: touch(x), effects: marked(x), assumes: "a\\n(b"}'
    compiled = groundplan.compile(APARTMENT, "open(closet)", dialect=dialect, rules=rules(mine), out=tmp_path / "out")
    text = compiled.domain.read_text()
    assert text.isascii() and "  ; One )\n  ; two ; \n" in text
    assert "evil" not in re.sub(";.*", "", text)
    assert groundplan.translate(compiled, bare_fast_downward(tmp_path / "out")).status == "solved"


def test_a_dominated_verb_is_an_action_only_for_a_goal_that_tells_it_apart():
    assert "(:action run" not in (plain := derived("open(closet)").domain)
    assert "The verb run does the same." in plain
    assert "(:action run" in derived("did(run, closet)").domain


@pytest.mark.parametrize("dialect", ["derived", "adl"])
def test_costs_are_written_only_where_they_differ(rules, dialect):
    def compiled(**options):
        return groundplan.compile(APARTMENT, "open(closet)", dialect=dialect, prune=True, **options)

    dear = compiled(rules=rules("rules:\n  open(x): {like: open(x), cost: 7}"))
    assert ":action-costs" in dear.domain and "(increase (total-cost) 7)" in dear.domain
    assert "(:metric minimize (total-cost))" in dear.problem
    assert "total-cost" not in compiled().domain


@needs_fast_downward
@pytest.mark.parametrize("prune", [False, True])
def test_a_world_from_another_package_has_the_dialect_too(tmp_path, prune):
    from groundplan_warehouse.world import Warehouse

    groundplan.compile(WAREHOUSE, world=Warehouse, dialect="derived", prune=prune, out=tmp_path)
    assert groundplan.translate(tmp_path, bare_fast_downward(tmp_path), world=Warehouse).status == "solved"


def test_the_text_does_not_depend_on_the_hash_seed(tmp_path):
    def text(seed):
        flags = "--dialect", "derived", "--prune", "--out", tmp_path / seed
        run_command(
            "compile", "thor/kitchen", "--goal", "cooked(Potato) and on(Potato, Plate)", *flags, PYTHONHASHSEED=seed
        )
        return [(tmp_path / seed / name).read_text() for name in ("domain.pddl", "problem.pddl")]

    assert text("1") == text("2")
