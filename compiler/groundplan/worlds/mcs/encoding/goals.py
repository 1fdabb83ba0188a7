"""Which goals are planned for, and what has to be added to one."""

from collections.abc import Iterator
from itertools import combinations

from groundplan.goals.progress import is_met
from groundplan.model.facts import show_fact
from groundplan.model.formula import TRUE, And, Did, Formula, Literal, Then, all_of, conjuncts, literals, nodes, rewrite
from groundplan.worlds.mcs.encoding.facts import SceneEncoding
from groundplan.worlds.mcs.encoding.tours import in_walking_order, with_nearest_only
from groundplan.worlds.mcs.sim.words import WORDS

DIRECTIONS: dict[str, int] = {
    "wait": 0,
    "enter": 1,
    "approach": 2,
    "go_to": 2,
    "leave": 2,
    "stay_near": 1,
    "stay_clear": 1,
    "aim_on": 2,
    "aim_inside": 2,
    "aim_next_to": 2,
    "aim_on_top_of": 2,
    "aim_away_from": 2,
    "aim_alone": 1,
    "fetch_with": 3,
}
"""What rules emit for the path finder, since MCS has no action that goes anywhere. The simulator knows none."""

_MAYBE = {
    "near": "maybe_near",
    "next_to": "maybe_next_to",
    "on_top_of": "maybe_next_to",
    "on": "maybe_on",
    "inside": "maybe_inside",
}
MAYBE_WORDS: dict[str, int] = {maybe: WORDS[word] for word, maybe in _MAYBE.items()}
"""How the rules say that geometry may have made a fact true unplanned. In the simulator these are never true."""


def unsupported(encoding: SceneEncoding, goal: Formula) -> str | None:
    """Why the goal is not planned for, if it is not."""
    state = encoding.start
    if state.setup.goal.watch_only:
        return state.setup.goal.reason
    if state.history.over:
        return f"the scene is over: {state.history.over}"
    for node in nodes(goal):
        if isinstance(node, Did) and node.positive and node.event[0] in DIRECTIONS:
            return f"{node.event[0]} only directs the path finder: no MCS action does it"
    for fact in (leaf.fact for leaf in literals(goal)):
        if fact[0] in MAYBE_WORDS:
            return f"{fact[0]} only serves the planner: it is no state of MCS"
        if fact[0] not in ("holding", "near") and (moving := [it for it in fact[1:] if encoding.is_restless(it)]):
            return f"the scene's script does not let {moving[0]} come to rest, so {show_fact(fact)} is not planned"
    placed = (name for leaf in literals(goal) if leaf.fact[0] != "holding" for name in leaf.fact[1:])
    for name in *_to_fetch(goal), *placed:
        if cause := encoding.adrift.get(name):
            return f"{cause}, and where {name} comes to rest is not simulated"
    for first, second in combinations(_to_fetch(goal), 2):
        if encoding.are_parted(first, second):
            return f"the way to {first} cannot be walked back, and the goal also needs {second}, which lies elsewhere"
    if contradiction := next(_resting_without_contact(goal, encoding), None):
        name, base = contradiction
        return f"whatever is put on or in {base} is next to it and on top of it, and the goal denies that of {name}"
    return None


def _resting_without_contact(goal: Formula, encoding: SceneEncoding) -> Iterator[tuple[str, str]]:
    """Each object that is to rest on another and yet be off it, with that other. No aim can ask for both."""
    wanted = [part for part in conjuncts(goal) if isinstance(part, Literal)]
    for resting in (part for part in wanted if part.positive and part.fact[0] in ("on", "inside")):
        _, name, base = resting.fact
        for off in (Literal((word, name, base), positive=False) for word in ("next_to", "on_top_of")):
            if off in wanted and not is_met(all_of([resting, off]), encoding.opening.state.holds):
                yield name, base


def _to_fetch(goal: Formula) -> Iterator[str]:
    """The objects that every plan must have in the hand at some time."""
    match goal:
        case Literal(("holding", name), positive=True):
            yield name
        case And(parts):
            for part in parts:
                yield from _to_fetch(part)
        case Then(first, rest):
            yield from _to_fetch(And((first, rest)))


def goal_variants(encoding: SceneEncoding, goal: Formula) -> list[Formula]:
    """The goals to plan for. In the simulator the last means just what `goal` does, so a proof against it counts.

    The nearest of the goal's alternatives are tried first.

    A ban on a direction is honoured if it can be. It is then dropped, since no program can break it.

    A goal that the opening meets by itself is first tried with a `wait` step added. The rules start where the opening
    ends, so they would give the empty plan. That has no step to carry the opening's actions into the program.
    """
    ordered = in_walking_order(goal, encoding)
    nearest, certain = (rewrite(each, _made_certain) for each in (with_nearest_only(ordered, encoding), ordered))
    variants = list(dict.fromkeys([nearest, certain, rewrite(certain, _without_ban_on_direction)]))
    if encoding.opening.actions and is_met(goal, encoding.opening.state.holds):
        return [all_of([certain, Did(("wait",))]), *variants]
    return variants


def _made_certain(leaf: Literal | Did) -> Formula:
    """A fact that the goal denies must not come about by accident either, as `near(x)` may on any walk."""
    if isinstance(leaf, Did) or leaf.positive or leaf.fact[0] not in _MAYBE:
        return leaf
    word, *names = leaf.fact
    return all_of([leaf, Literal((_MAYBE[word], *names), positive=False)])


def _without_ban_on_direction(leaf: Literal | Did) -> Formula:
    return TRUE if isinstance(leaf, Did) and not leaf.positive and leaf.event[0] in DIRECTIONS else leaf
