"""AI2-THOR behind the world protocol."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import FALSE, Did, Formula, Literal, all_of, conjuncts, rewrite
from groundplan.model.program import NativeAction
from groundplan.model.scene import Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.capabilities import (
    ReadsGoals,
)
from groundplan.worlds.thor import SPEC
from groundplan.worlds.thor.encoding.facts import PROPERTIES, scene_of
from groundplan.worlds.thor.formats.alfred import read_task
from groundplan.worlds.thor.formats.metadata import write_metadata
from groundplan.worlds.thor.formats.program import format_step, read_program
from groundplan.worlds.thor.formats.scene import read_scenes
from groundplan.worlds.thor.sim.edits import edit
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.thor.sim.words import VERBS, WORDS
from groundplan.worlds.world import Entry, World

_SYNONYMS = {
    ("in", 2): "inside",
    ("holds", 1): "holding",
    ("picked_up", 1): "holding",
    ("toggled", 1): "switched_on",
    ("toggled_on", 1): "switched_on",
    ("toggled_off", 1): "switched_off",
}


class Thor(World[State], ReadsGoals[State]):
    spec = SPEC
    vocabulary = Vocabulary(WORDS, VERBS, _SYNONYMS, ("holding",), tuple(PROPERTIES))
    simulators = {"builtin": ThorSimulator}

    def entries(self, document: Document) -> list[Entry[State]]:
        return read_scenes(document)

    def scene(self, state: State) -> Scene[State]:
        return scene_of(state, direct=bool(self.options.get("direct")))

    def edited(self, state: State, added: Iterable[Fact], removed: Iterable[Fact]) -> State:
        return edit(state, added, removed)

    def to_document(self, state: State) -> Any:
        return write_metadata(state)

    def read_goal(self, goal: Any, scene: Scene[State], place: str) -> tuple[Scene[State], Formula]:
        """An ALFRED task, which brings ALFRED's rules to any scene."""
        parameters = goal.get("pddl_params", goal) if isinstance(goal, dict) and "task_type" in goal else None
        if not isinstance(parameters, dict):
            raise InputError(f"{place}: expected text, or an ALFRED task with task_type and pddl_params")
        task = read_task(goal["task_type"], parameters, place)
        return self.scene(replace(scene.state, task=task)), task.goal(scene.state.things)

    def goal_variants(self, scene: Scene[State], goal: Formula) -> list[Formula]:
        strict = _with_sure_pieces(scene.state, _with_exact_types(scene.state, goal))
        return [goal] if strict in (goal, FALSE) else [strict, goal]

    def read_program(
        self, program: Document | list[Any], scene: Scene[State], goal: Formula | None
    ) -> list[dict[str, Any]]:
        return read_program(program, scene.state)

    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[State]) -> list[list[dict[str, Any]]]:
        return [[format_step(event, scene.state.api) for event in events] for events in steps]

    def absent(self, scene: Scene[State]) -> Iterable[str]:
        return [name for name, status in scene.state.status.items() if "present" not in status.flags]

    def format_program(self, actions: Sequence[NativeAction], scene: Scene[State]) -> str:
        """A JSON list with one step on each line."""
        return "[" + ",".join(f"\n  {json.dumps(action)}" for action in actions) + "\n]\n"


def _with_exact_types(state: State, goal: Formula) -> Formula:
    """ALFRED lets a potato pass for a pot, which is not what a person means."""
    parts = conjuncts(goal)
    if state.task is None or state.goal is None or any(part not in parts for part in conjuncts(state.goal)):
        return goal
    others = [part for part in parts if part not in conjuncts(state.goal)]
    return all_of([state.task.goal(state.things, exact_types=True), *others])


def _with_sure_pieces(state: State, goal: Formula) -> Formula:
    """Without the slices that some assets lack."""
    unsure = {name for name in state.guesses if state.things[name].source and not state.holds(("present", name))}

    def restrict(leaf: Literal | Did) -> Formula:
        names = leaf.fact[1:] if isinstance(leaf, Literal) else leaf.event[1:]
        return leaf if not leaf.positive or unsure.isdisjoint(names) else FALSE

    return rewrite(goal, restrict)
