import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import groundplan
from groundplan.io.documents import Document
from groundplan.options import Settings
from tests.support import APARTMENT, instance_of

FETCH = """
rules:
  fetch(x):
    emits: [walk(x), grab(x)]
    requires: grabbable(x) and walkable(x) and standing and right_free and not remembered(x) and not shut_in(x)
    effects: [arrive_at(x), pick_up(x), holding_right(x)]
"""


@pytest.fixture
def plan_with(tmp_path):
    def plan(text, goal="holding(apple.74)", **options):
        (tmp_path / "mine.yaml").write_text(text)
        return groundplan.plan(APARTMENT, goal, rules=tmp_path / "mine.yaml", **options)

    return plan


def test_a_macro_emits_several_native_actions(plan_with, tmp_path):
    assert plan_with(FETCH).actions == ["[Walk] <apple> (74)", "[Grab] <apple> (74)"]
    groundplan.compile(APARTMENT, "holding(apple.74)", out=tmp_path / "out", rules=tmp_path / "mine.yaml")
    (tmp_path / "plan").write_text("(fetch apple-74)")
    assert len(groundplan.translate(tmp_path / "out", tmp_path / "plan").actions) == 2


def test_a_restriction_brings_in_the_tool_that_it_needs(plan_with):
    rules = "restrictions:\n  wash(x): exists(y, is(y, sponge) and holding(y))"
    assert "[Grab] <sponge> (56)" in plan_with(rules, "clean(plate.60)").actions


def test_a_restriction_sees_objects_outside_the_slice(plan_with):
    rules = "restrictions:\n  sit(x): not exists(y, on(y, x))"
    assert "[Grab] <pillow> (90)" in plan_with(rules, "sitting(sofa)").actions


def test_a_restriction_can_make_a_goal_unsolvable(plan_with):
    assert plan_with("restrictions:\n  grab(x): not is(x, apple)").status == "unsolvable"


def test_a_misspelt_class_draws_a_warning(plan_with, caplog):
    plan_with("restrictions:\n  grab(x): not is(x, aple)")
    assert "'aple', which the scene lacks; nearest: apple" in caplog.text


def test_a_rule_can_extend_the_one_that_it_replaces(plan_with):
    rules = "rules:\n  walk(x):\n    like: walk(x)\n    emits: [walk(x), turn_to(x)]\n    effects: facing(x)"
    assert plan_with(rules).actions[1] == "[TurnTo] <apple> (74)"


def test_a_redefinition_reaches_the_bundled_rules(plan_with):
    assert plan_with("definitions:\n  hand_free: false", "open(closet)").status == "unsolvable"


def test_a_rejected_step_names_the_users_rule(plan_with):
    with pytest.raises(groundplan.InputError, match=r"step 1: .*not close.*the rule snatch in .*mine\.yaml"):
        plan_with("rules:\n  snatch(x): {emits: grab(x), effects: holding_right(x)}")


def test_assumptions_are_listed_and_can_be_refused(plan_with):
    rules = FETCH + "    assumes: the path is clear\n"
    assert plan_with(rules).assumptions == ["the path is clear"]
    result = plan_with(rules, no_assumptions=True)
    assert (result.status, result.assumptions) == ("solved", [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rules:\n  a(x):\n    emits: grab(x)\n    requires: grabable(x)", "line 4.*'grabable'; nearest: grabbable"),
        ("rules:\n  a(x):\n    emits: grap(x)", "line 3.*unknown verb 'grap'; nearest: grab"),
        ("rules:\n  a(x):\n    emits: grab(y)", "line 3.*'y' is no variable"),
        ("rules:\n  a(x):\n    emits: put_in(x)", "2 object"),
        ("rules:\n  a(x):\n    emits: grab(x)\n    efects: open(x)", "line 4: unknown key 'efects'; nearest: effects"),
        ("rules:\n  a(x):\n    emits: grab(x)\n    effects: holding(x)", "holding is a definition"),
        ("rules:\n  a(x):\n    emits: grab(x)\n    effects: on(x)", r"expected on\(x, y\)"),
        ("rules:\n  a(x): {requires: open(x)}", "line 2: the rule a emits no action"),
        ("rules:\n  a(x): {like: a(x)}", "like itself"),
        ("rules:\n  a(x): {like: b(x)}\n  b(x): {like: a(x)}", "like itself"),
        ("rules:\n  a(x, x): {emits: sleep}", "named twice"),
        ("rules:\n  a: {emits: sleep}\n  a: {emits: sleep}", "line 3: 'a' is given twice"),
        ("definitions:\n  loop(x): loop(x)", "in terms of itself"),
        ("predicates:\n  open(x): again", "'open' is taken"),
        ("restrictions:\n  grabb(x): false", "nearest: grab"),
        ("rules:\n\t- x", "line 2: has a tab"),
        ("rule: {}", "unknown key 'rule'; nearest: rules"),
        ("version: 2", "up to version 1"),
        ("world: arena", "for arena, not virtualhome"),
        ("- 1", "expected lines of the form"),
        ("[" * 10_000, "nested deeper|nesting depth"),
        ("", "the file is empty"),
    ],
    ids=lambda value: value[:25],
)
def test_a_bad_rule_file_is_refused_with_its_place(plan_with, text, message):
    with pytest.raises(groundplan.InputError, match=message) as caught:
        plan_with(text)
    assert "mine.yaml" in str(caught.value)


KEYS = st.sampled_from(
    ["rules", "definitions", "restrictions", "exclusive", "spares", "a(x)", "emits", "like", "effects"]
)
TEXTS = st.sampled_from(
    ["grab(x)", "when(open(x))", "forall(y, not on(x, y))", "count(0, y, open(y))", "is(x)", "''", "x = "]
)
TREES = st.recursive(
    TEXTS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2), max_leaves=4
)


@settings(derandomize=True, database=None, max_examples=60, deadline=None)
@given(st.dictionaries(KEYS, TREES, min_size=1, max_size=1))
def test_any_rule_file_loads_or_is_refused_clearly(tree):
    rules = None
    with contextlib.suppress(groundplan.InputError):
        rules = instance_of(None).rules(Settings(rules=(Document.of(tree, "mine.yaml"),)))
    assert rules is None or "walk" in rules.rules


def test_a_key_may_have_its_older_name_but_not_both(tmp_path):
    (tmp_path / "mine.yaml").write_text("spares: is(x, cup)\nwiden_with: is(x, mug)\n")
    with pytest.raises(groundplan.InputError, match="line 2: 'widen_with' is given twice"):
        groundplan.plan(APARTMENT, "open(closet)", rules=tmp_path / "mine.yaml")
