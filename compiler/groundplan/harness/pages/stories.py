"""A *story* is all that a page shows of one program: its outcome, the parts of its goal, and a frame for each moment.

Stories are JSON. The template's variable `stories` is released, so a key may be added but none may change its meaning.
"""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from groundplan.harness.demos.dataset import DemoRecord
from groundplan.harness.demos.wording import as_sentence
from groundplan.harness.pages.captions import Captions
from groundplan.harness.pages.goal_parts import Part, goal_parts
from groundplan.harness.pages.history import History, Moment
from groundplan.harness.pages.maps import views_from_above
from groundplan.harness.pages.objects import ShownObjects
from groundplan.instances.instance import Instance
from groundplan.model.facts import show_fact
from groundplan.model.formula import AtLeast, Or, show, terms
from groundplan.model.program import BadStep, NativeAction, ProgramItem, action_text, steps_in
from groundplan.model.results import Result, Verdict
from groundplan.model.scene import AGENT
from groundplan.planning.repair import Repair

Story: TypeAlias = dict[str, Any]


def story_of_plan(instance: Instance, result: Result, goal: object) -> Story:
    """`goal` is what the user gave. A result without a plan shows the start, and says why there is none."""
    story = _story(History(instance, result.actions or [], "builtin"), goal, result.assumptions)
    if result.actions is None:
        summary = f"{as_sentence(result.status.replace('_', ' '))}: {result.reason}"
        return story | {"title": f"No plan: {story['title']}", "summary": summary, "passed": False}
    planner = f", planned by {result.planner}" if result.planner and result.actions else ""
    return story | {"summary": f"{_steps(len(result.actions))}{planner}, {_validated(result.validated_by)}."}


def story_of_repair(instance: Instance, repair: Repair, goal: object) -> Story:
    story = story_of_plan(instance, repair, goal)
    if repair.actions is None:
        return story
    step = 0
    for edit in repair.edits:
        if edit.edit == "drop":
            story["omitted"].append(_omitted(step, edit.action, "dropped", edit.reason))
            continue
        step += 1
        if edit.edit == "insert":
            story["frames"][step]["notes"].append(["inserted", None])
    kept, inserted, dropped = (sum(edit.edit == kind for edit in repair.edits) for kind in ("keep", "insert", "drop"))
    return story | {"summary": f"Repaired: {kept} kept, {inserted} inserted, {dropped} dropped. {story['summary']}"}


def story_of_verdict(
    instance: Instance, program: Sequence[ProgramItem], verdict: Verdict, goal: object, simulator: str
) -> Story:
    steps, tried = steps_in(program), len(verdict.statuses)
    history = History(instance, steps[:tried], simulator)
    story = _story(history, goal, None)
    for number, outcome in enumerate(history.run.outcomes, 1):
        if not outcome.ok:
            _mark_failure(story["frames"], number, history)
    for step in steps[tried:]:
        story["omitted"].append(_omitted(tried, step.written if isinstance(step, BadStep) else step, "not run", None))
    return story | {
        "summary": f"{_outcome(verdict)}. Judged by the {verdict.validated_by} simulator.",
        "passed": verdict.passed,
        "opens_at": verdict.failed_step or (0 if verdict.passed else tried),
        "passed_over": verdict.passed_over,
    }


def story_of_record(instance: Instance, record: DemoRecord) -> Story:
    story = _story(History(instance, record.actions, "builtin"), record.goal, record.assumptions)
    near_misses = [
        {
            "mutation": miss.mutation,
            "actions": list(map(action_text, miss.actions)),
            "failed_step": miss.failed_step,
            "reason": miss.reason,
        }
        for miss in record.near_misses or ()
    ]
    about = f"{record.id}: family {record.family}, split {record.split}."
    summary = f"{about} {_steps(len(record.actions))}, {_validated(record.validated_by)}."
    return story | {"name": record.id, "title": record.instruction, "summary": summary, "near_misses": near_misses}


def _story(history: History, goal: object, assumptions: Sequence[str] | None) -> Story:
    """A verdict lists no assumptions. With None, they are those about the scene and the objects that are drawn."""
    instance = history.instance
    captions, parts = Captions(instance, history.agents), goal_parts(history)
    shown = ShownObjects(history, parts, captions)
    guesses = shown.guesses()
    if assumptions is None:
        assumptions = [*instance.scene.notes, *(text for texts in guesses.values() for text in texts)]
    frames = list(_frames(history, parts, shown, captions))
    on_map = [name for _, name, _ in frames[0].get("shapes", ()) if name]
    return {
        "name": "",
        "title": captions.heading(),
        "goal": show(history.run.progress.goal, most=3),
        "goal_as_typed": goal if isinstance(goal, str) else "",
        "passed": True,
        "opens_at": 0,
        "assumptions": list(dict.fromkeys(assumptions)),
        "guesses": guesses,
        "agents": list(history.agents),
        "targets": shown.of_goal,
        "labels": {name: captions.label(name) for name in (*history.agents, *shown.rooms, *shown.names, *on_map)},
        "parts": [_part(part, captions) for part in parts],
        "frames": frames,
        "omitted": [],
        "passed_over": [],
        "near_misses": [],
    }


def _frames(history: History, parts: Sequence[Part], shown: ShownObjects, captions: Captions) -> Iterator[Story]:
    statements = [captions.statement(part.formula) for part in parts]
    for number, (moment, view) in enumerate(zip(history.moments, views_from_above(history, shown), strict=True)):
        frame = {
            "rooms": shown.rooms,
            "objects": shown.at(moment),
            "added": list(map(show_fact, moment.outcome.added)),
            "removed": list(map(show_fact, moment.outcome.removed)),
            "changes": list(_changes(moment, history.moments[max(0, number - 1)], shown, captions)),
            "goal": [[text, part.timeline[number]] for text, part in zip(statements, parts, strict=True)],
            "notes": [],
        }
        if number:
            action = history.run.actions[number - 1]
            frame |= {"action": action_text(action), "sentence": captions.sentence(action, moment)}
        yield frame | view


def _changes(moment: Moment, before: Moment, shown: ShownObjects, captions: Captions) -> Iterator[list[Any]]:
    """The changes to what is drawn, each as a kind, a statement, and the simulator's facts that it stands for."""
    for kind, facts, now, then in (
        ("added", moment.outcome.added, moment, before),
        ("removed", moment.outcome.removed, before, moment),
    ):
        for name, agent in now.carriers.items():
            if agent != AGENT and then.carriers.get(name) != agent:  # the simulator has no fact for this
                yield [kind, captions.carrying(agent, name), []]
        alike: dict[str, list[str]] = {}
        for fact in facts:
            if len(fact) == 1 or shown.has(fact[1]):
                alike.setdefault(captions.change(fact), []).append(show_fact(fact))
        yield from ([kind, statement, texts] for statement, texts in alike.items())


def _part(part: Part, captions: Captions) -> dict[str, Any]:
    """Each witness goes by the objects that tell it from the other alternatives, such as one plate's id."""
    alternatives = part.formula.parts if isinstance(part.formula, Or | AtLeast) else ()
    witnesses = []
    for witness in part.witnesses:
        own = [name for name in terms(witness.formula) if not all(name in terms(other) for other in alternatives)]
        witnesses.append([", ".join(dict.fromkeys(own)) or captions.statement(witness.formula), witness.step])
    return {"stage": part.stage, "step": part.step, "witnesses": witnesses}


def _mark_failure(frames: list[Story], number: int, history: History) -> None:
    """Notes why the step fails, on it and on the earlier step that the verdict's explanation blames."""
    explanation = history.run.explain(number).removeprefix(f"step {number}: ")
    frames[number]["notes"].append(["fails", explanation])
    if cause := history.run.cause(number):
        earlier, deed = cause
        frames[earlier]["notes"].append(["cause", f"{deed}, so step {number} fails"])


def _omitted(after: int, action: NativeAction, kind: str, reason: str | None) -> dict[str, Any]:
    """A step of the user's that has no frame. It is listed after the step with this number."""
    return {"after": after, "action": action_text(action), "note": [kind, reason]}


def _outcome(verdict: Verdict) -> str:
    if not verdict.executable:
        return f"The program fails at {verdict.reason}"
    if not verdict.passed:
        return f"The program runs, but {verdict.reason}"
    return "Every step runs, and the goal is met" if verdict.goal_met else "Every step runs"


def _validated(simulator: str | None) -> str:
    return f"validated by the {simulator} simulator"


def _steps(count: int) -> str:
    return "1 step" if count == 1 else f"{count} steps"
