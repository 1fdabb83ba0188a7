"""One page that steps through programs: the rooms, the objects that matter, and what each step changes."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from groundplan.errors import InputError
from groundplan.harness.demos.recipes import load_recipes
from groundplan.harness.demos.wording import Wording
from groundplan.instances.instance import Instance
from groundplan.instances.overview import Overview
from groundplan.io.outputs import write_file
from groundplan.io.templates import render_template
from groundplan.model.facts import show_fact
from groundplan.model.formula import TRUE, show, terms
from groundplan.model.program import NativeAction, Outcome, action_text
from groundplan.model.scene import AGENT
from groundplan.validation.replay import Run
from groundplan.worlds.capabilities import FloorPlan, HasGeometry

_PLACEMENTS = ("on", "inside")
_HOLDS = ("holding", "holding_left", "holding_right")
_MOST_FROM_GOAL = 24

Story = dict[str, Any]


def write_page(path: Path, stories: Iterable[Story], templates: Path | None) -> None:
    if path.is_file() and path.stat().st_size and path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: exists and is not a web page, so it is not replaced")
    write_file(path, render_template("steps.html.j2", {"stories": list(stories)}, templates))


def story_of(instance: Instance, actions: Sequence[NativeAction], title: str | None = None, name: str = "") -> Story:
    wording, goal = (
        Wording(instance, load_recipes(instance.world.spec.folder, instance.world.name)),
        instance.goal or TRUE,
    )
    outcomes = Run(instance, "builtin").play(actions).outcomes
    run = Run(instance, "builtin")
    shown = _relevant(run, outcomes)
    frames = [_frame(run, shown, None)]
    for action in actions:
        frames.append(
            _frame(run, shown, run.step(action))
            | {"action": action_text(action), "sentence": wording.step(action, run.outcomes[-1])}
        )
    _share_repeated_shapes(frames)
    return {"name": name, "title": title or wording.goal(goal), "goal": show(goal, most=3), "frames": frames}


def _relevant(run: Run, outcomes: Sequence[Outcome]) -> list[str]:
    """What the steps handle, what a small goal names, and whatever those start on or in."""
    handled = [name for outcome in outcomes for event in outcome.events for name in event[1:]]
    named = list(dict.fromkeys(terms(run.progress.goal)))
    names = dict.fromkeys([*handled, *(named if len(named) <= _MOST_FROM_GOAL else ())])
    overview = Overview(run.instance, run.simulator)
    pending = list(names)
    while pending:
        for fact in overview.about.get(pending.pop(), ()):
            if fact[0] in _PLACEMENTS and fact[2] not in names:
                names[fact[2]] = None
                pending.append(fact[2])
    return [name for name in names if name != AGENT and name not in overview.rooms]


def _frame(run: Run, shown: Sequence[str], outcome: Outcome | None) -> dict[str, Any]:
    overview = Overview(run.instance, run.simulator)
    held = {fact[1] for fact in overview.about.get(AGENT, ()) if fact[0] in _HOLDS}
    added, removed = (outcome.added, outcome.removed) if outcome else ((), ())
    changed = {name for event in (outcome.events if outcome else ()) for name in event[1:]}
    objects = []
    for name in AGENT, *shown:
        facts = overview.about.get(name, ())
        places = [fact[2] for fact in facts if fact[0] in _PLACEMENTS and fact[2] in (AGENT, *shown)]
        tags = [
            phrase
            for fact, phrase in zip(facts, overview.phrases(name), strict=True)
            if _is_worth_a_tag(fact, name, shown)
        ]
        holder = AGENT if name in held else places[0] if places and name != AGENT else None
        room = overview.room_of.get(AGENT) if name == AGENT else overview.room(name)
        objects.append({"name": name, "holder": holder, "room": room, "tags": tags, "changed": name in changed})
    world = run.instance.world
    return {
        "rooms": overview.rooms,
        "objects": objects,
        "added": list(map(show_fact, added)),
        "removed": list(map(show_fact, removed)),
        "goal": [[show(part, most=2), is_met] for part, is_met in run.progress.parts()],
        **(_drawing(world.floor_plan(run.simulator.snapshot())) if isinstance(world, HasGeometry) else {}),
    }


def _is_worth_a_tag(fact: tuple[str, ...], name: str, shown: Sequence[str]) -> bool:
    if name == AGENT:
        return fact[0] not in _HOLDS and (len(fact) == 1 or fact[-1] in shown)
    return fact[0] not in _PLACEMENTS


def _drawing(plan: FloorPlan) -> dict[str, Any]:
    shapes = [[shape.kind, shape.name, [[round(x, 2), round(y, 2)] for x, y in shape.points]] for shape in plan.shapes]
    return {"shapes": shapes, "pose": [round(value, 2) for value in plan.agent]}


def _share_repeated_shapes(frames: list[dict[str, Any]]) -> None:
    """A walk of hundreds of steps moves nothing else, so a frame lists shapes only when they change."""
    previous = None
    for frame in frames:
        if "shapes" in frame:
            if frame["shapes"] == previous:
                del frame["shapes"]
            else:
                previous = frame["shapes"]
