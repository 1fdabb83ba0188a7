"""Reads the `goal` of a scene config as a formula."""

from collections.abc import Collection

from groundplan.errors import InputError
from groundplan.model.formula import Did, Formula, Literal, at_least, in_order, once
from groundplan.worlds.mcs.sim.config import GoalConfig, Target, parse_config
from groundplan.worlds.mcs.sim.state import OwnGoal, State

WATCH_ONLY = ("intphys", "intuitive physics", "agents", "passive")
_RELATIONS = {"next to": "next_to", "on top of": "on_top_of"}


def category_of(goal: GoalConfig) -> str:
    return (goal.category or goal.metadata.category).strip().lower().replace("_", " ")


def own_goal(goal: GoalConfig, names: Collection[str], early: bool) -> OwnGoal:
    """The goal over these objects. One that cannot be used is no error: it has a reason in place of a formula."""
    category, metadata = category_of(goal), goal.metadata
    if category in WATCH_ONLY:
        return OwnGoal(reason=f"the scene is watch-only ({category}): it asks for no actions", watch_only=True)
    if not category:
        return OwnGoal(reason="the scene has no goal of its own")
    if category not in ("retrieval", "multi retrieval", "imitation", "traversal", "transferral"):
        return OwnGoal(reason=f"MCS never scores the goal category {category!r}")
    if category == "transferral":
        targets = (*_ids(metadata.target_1), *_ids(metadata.target_2))
    else:
        targets = tuple(dict.fromkeys(name for it in (metadata.target, *metadata.targets) for name in _ids(it)))
    if not targets or (category == "transferral" and len(targets) != 2):
        return OwnGoal(reason=f"the {category} goal lacks the id of a target in goal.metadata")
    if missing := [name for name in (*targets, *goal.open_order) if name not in names]:
        return OwnGoal(reason=f"the goal names {missing[0]!r}, which is not in the scene")
    if category == "transferral":
        return _transferral(targets, metadata.relationship)
    if category == "traversal":
        return OwnGoal(Literal(("near", targets[0])), targets=targets)
    if early and category == "retrieval":
        return OwnGoal(Literal(("holding", targets[0])), targets=targets)
    # A pickup counts from then on, even if the object is let go again.
    count = min(metadata.pickup_number, len(targets)) if metadata.pickup_number > 0 else len(targets)
    pickups = at_least(count, (once(Literal(("holding", name))) for name in targets))
    stages = [*(Did(("open", name)) for name in goal.open_order), pickups]
    return OwnGoal(in_order(stages), targets=targets, pickups=count)


def read_goal(raw: object, state: State, place: str) -> Formula:
    """A scene config's `goal`, given apart from its scene."""
    if isinstance(raw, dict) and isinstance(raw.get("goal"), dict):
        raw = raw["goal"]
    goal = own_goal(parse_config({"goal": raw}, place).goal, state.layout.things, state.action_set.is_early)
    if goal.formula is None:
        raise InputError(f"{place}: not a goal that can be reached: {goal.reason}")
    return goal.formula


def _ids(target: Target) -> tuple[str, ...]:
    return (target.id,) if isinstance(target.id, str) else target.id


def _transferral(targets: tuple[str, ...], relationship: tuple[str, ...]) -> OwnGoal:
    words = relationship[1].replace("_", " ") if len(relationship) == 3 else ""
    if words not in _RELATIONS:
        return OwnGoal(reason='the relationship must be ["target_1", "next to" or "on top of", "target_2"]')
    return OwnGoal(Literal((_RELATIONS[words], *targets)), targets=targets)
