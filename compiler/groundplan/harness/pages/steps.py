"""One page that steps through programs: the rooms, the objects that matter, and what each step changes.

Each program is replayed here, and the page only draws. The template's `stories` has a title, a goal and the frames of
each program. There is one frame for the start and one for the state after each step.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from groundplan.harness.demos.families import load_families
from groundplan.harness.demos.wording import Wording, objects_of_steps
from groundplan.instances.instance import Instance
from groundplan.instances.overview import Overview
from groundplan.io.outputs import ends_with, write_file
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

_SIGNATURE = b"\n<!-- A groundplan plan page -->\n"
"""Ends every page, whatever its template, so that it can be told from a page of the user's."""
_IN_PAGES_OF_FIRST_RELEASE = b'<select id="story" aria-label="Demonstration"'

Story = dict[str, Any]


def is_page(path: Path) -> bool:
    return ends_with(path, _SIGNATURE) or _IN_PAGES_OF_FIRST_RELEASE in path.read_bytes()


def write_page(path: Path, stories: Iterable[Story], templates: Path | None) -> None:
    write_file(path, render_template("steps.html.j2", {"stories": list(stories)}, templates).encode() + _SIGNATURE)


def story_of(instance: Instance, actions: Sequence[NativeAction], title: str | None = None, name: str = "") -> Story:
    wording, goal = Wording(instance, load_families(instance.world.spec)), instance.goal or TRUE
    # Every frame shows the same objects, so a first replay finds out which ones the steps handle.
    outcomes = Run(instance, "builtin").play(actions).outcomes
    run = Run(instance, "builtin")
    shown = _relevant(run, outcomes)
    frames = [_frame(run, shown, Outcome(ok=True, status="start"))]
    for action in actions:
        outcome = run.step(action)
        caption = {"action": action_text(action), "sentence": wording.step(action, outcome)}
        frames.append(_frame(run, shown, outcome) | caption)
    _share_repeated_shapes(frames)
    return {"name": name, "title": title or wording.goal(goal), "goal": show(goal, most=3), "frames": frames}


def _relevant(run: Run, outcomes: Sequence[Outcome]) -> list[str]:
    """The objects to show: those that the steps handle or a small goal names, and whatever they start on or in."""
    names = dict.fromkeys(objects_of_steps(outcomes))
    named = dict.fromkeys(terms(run.progress.goal))
    if len(named) <= _MOST_FROM_GOAL:
        names |= named
    overview = Overview(run.instance, run.simulator)
    pending = list(names)
    while pending:
        for fact in overview.about.get(pending.pop(), ()):
            if fact[0] in _PLACEMENTS and fact[2] not in names:
                names[fact[2]] = None
                pending.append(fact[2])
    return [name for name in names if name != AGENT and name not in overview.rooms]


def _frame(run: Run, shown: Sequence[str], outcome: Outcome) -> dict[str, Any]:
    """The run's present state, and what the step with this outcome did to bring it about."""
    overview = Overview(run.instance, run.simulator)
    changed = set(objects_of_steps([outcome]))
    objects = []
    for name in AGENT, *shown:
        phrases = zip(overview.about.get(name, ()), overview.phrases(name), strict=True)
        tags = [phrase for fact, phrase in phrases if _is_worth_a_tag(fact, name, shown)]
        holder = _holder(name, overview, shown)
        room = overview.room_of.get(AGENT) if name == AGENT else overview.room(name)
        objects.append({"name": name, "holder": holder, "room": room, "tags": tags, "changed": name in changed})
    world = run.instance.world
    return {
        "rooms": overview.rooms,
        "objects": objects,
        "added": list(map(show_fact, outcome.added)),
        "removed": list(map(show_fact, outcome.removed)),
        "goal": [[show(part, most=2), is_met] for part, is_met in run.progress.parts()],
        **(_drawing(world.floor_plan(run.simulator.snapshot())) if isinstance(world, HasGeometry) else {}),
    }


def _holder(name: str, overview: Overview, shown: Sequence[str]) -> str | None:
    """What the object is drawn within: the agent if it is held, or else what it is on or in."""
    if any(fact[0] in _HOLDS and fact[1] == name for fact in overview.about.get(AGENT, ())):
        return AGENT
    places = (fact[2] for fact in overview.about.get(name, ()) if fact[0] in _PLACEMENTS and name != AGENT)
    return next((place for place in places if place in (AGENT, *shown)), None)


def _is_worth_a_tag(fact: tuple[str, ...], name: str, shown: Sequence[str]) -> bool:
    """Not if the drawing says it already, or if it relates the agent to an object that is not shown."""
    if name == AGENT:
        return fact[0] not in _HOLDS and (len(fact) == 1 or fact[-1] in shown)
    return fact[0] not in _PLACEMENTS


def _drawing(plan: FloorPlan) -> dict[str, Any]:
    shapes = [[shape.kind, shape.name, [[round(x, 2), round(y, 2)] for x, y in shape.points]] for shape in plan.shapes]
    return {"shapes": shapes, "pose": [round(value, 2) for value in plan.agent]}


def _share_repeated_shapes(frames: list[dict[str, Any]]) -> None:
    """A walk of hundreds of steps moves nothing else, so a frame lists shapes only when they change."""
    for _, alike in groupby(frames, key=lambda frame: frame.get("shapes")):
        for frame in list(alike)[1:]:
            frame.pop("shapes", None)
