"""What a record may have besides its program: near misses, recoveries from slips, and other right programs."""

from collections.abc import Callable, Iterator
from random import Random

from groundplan.harness.demos.dataset import Alternative, NearMiss, Recovery
from groundplan.instances.instance import Instance
from groundplan.model.formula import TRUE, Did, Formula, Literal, Then, all_of, conjuncts
from groundplan.model.program import NativeAction
from groundplan.validation.replay import Run

Expert = Callable[[Instance], list[NativeAction] | None]
"""The tidy plan for an instance, if a quick search finds one."""

_MUTATIONS_TRIED = 60
_SLIPS_TRIED = 20
_OTHER_WAYS_TRIED = 8
_LONGEST_ALTERNATIVE = 1.25
"""As a multiple of the length of the record's own program."""


def near_misses(run: Run, most: int, simulator: str, rng: Random) -> list[NearMiss]:
    """Programs with one step dropped, repeated or swapped, in which the simulator refuses a step."""
    found: list[NearMiss] = []
    for mutation, program in _mutations(run.actions, rng):
        if len(found) == most:
            break
        verdict = Run(run.instance, simulator).play(program).verdict()
        if verdict.failed_step and all(program != other.actions for other in found):
            found.append(NearMiss(mutation, program, verdict.failed_step, verdict.reason or ""))
    return found


def _mutations(actions: list[NativeAction], rng: Random) -> Iterator[tuple[str, list[NativeAction]]]:
    choices = [(kind, index) for kind in ("drop", "swap", "repeat") for index in range(len(actions))]
    for kind, index in rng.sample(choices, min(len(choices), _MUTATIONS_TRIED)):
        before, step, after = actions[:index], actions[index], actions[index + 1 :]
        if kind == "drop":
            yield f"step {index + 1} dropped", [*before, *after]
        elif kind == "repeat":
            yield f"step {index + 1} repeated", [*before, step, step, *after]
        elif after:
            yield f"steps {index + 1} and {index + 2} swapped", [*before, after[0], step, *after[1:]]


def recoveries(run: Run, most: int, simulator: str, expert: Expert, rng: Random) -> list[Recovery]:
    """Slips, each with the expert's way on. A slip is one of the program's own steps, taken out of its turn.

    A step that the simulator refuses changes nothing, as in an `Episode`, so the way on is the rest of the program. One
    that it accepts is a slip only if the goal is then no nearer, and the way on is another.
    """
    actions, found = run.actions, list[Recovery]()
    choices = [(done, other) for done in range(len(actions)) for other in range(len(actions))]
    choices = [(done, other) for done, other in choices if actions[done] != actions[other]]
    for done, other in rng.sample(choices, min(len(choices), _SLIPS_TRIED * most)):
        if len(found) == most:
            break
        if any((each.after, each.slip) == (done, actions[other]) for each in found):
            continue
        slipped = Run(run.instance, simulator).play(actions[:done])
        if not (outcome := slipped.step(actions[other])).ok:
            found.append(Recovery(done, actions[other], outcome.reason or outcome.status, actions[done:]))
            continue
        way_on = expert(slipped.from_here())
        if way_on and len(way_on) >= len(actions) - done and way_on != actions[done:]:
            found.append(Recovery(done, actions[other], None, way_on))
    return found


def alternatives(run: Run, most: int, expert: Expert, rng: Random) -> list[Alternative]:
    """Other programs for the task, which take its parts in another order or make a free choice differently.

    Each is the expert's plan for a narrower goal. A ban can drive the planner to contortions, so a plan is kept only if
    it is not much longer, and has no verb that the record's own lacks.
    """
    goals, found = list(_narrower_goals(run)), list[list[NativeAction]]()
    for goal in rng.sample(goals, min(len(goals), _OTHER_WAYS_TRIED * most)):
        if len(found) == most:
            break
        actions = expert(run.instance.with_goal(goal))
        if not actions or actions in (run.actions, *found) or len(actions) > _LONGEST_ALTERNATIVE * len(run.actions):
            continue
        other = Run(run.instance, "builtin").play(actions)
        if other.verdict().passed and _verbs(other) <= _verbs(run):
            found.append(actions)
    return list(map(Alternative, found))


def _narrower_goals(run: Run) -> Iterator[Formula]:
    """The goal with one of its parts to be reached first, and with one of the run's deeds banned."""
    goal = run.instance.goal or TRUE
    parts, holds = conjuncts(goal), run.instance.simulator("builtin").holds
    if len(parts) > 1:
        undone = [part for part in parts if not (isinstance(part, Literal) and holds(part.fact) == part.positive)]
        yield from (Then(part, goal) for part in undone)
    events = dict.fromkeys(event for outcome in run.outcomes for event in outcome.events if len(event) > 1)
    certain = {name for part in parts if isinstance(part, Literal) for name in part.fact[1:]}
    for event in events:
        if not certain.issuperset(event[1:]):
            yield all_of([goal, Did(event, positive=False)])


def _verbs(run: Run) -> set[str]:
    return {event[0] for outcome in run.outcomes for event in outcome.events}
