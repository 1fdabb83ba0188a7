"""Alexa Arena behind the world protocol."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import FALSE, Formula, Then, all_of, conjuncts, is_ban, literals, nodes, rewrite, show
from groundplan.model.program import NativeAction, Step
from groundplan.model.scene import Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.arena import SPEC
from groundplan.worlds.arena.commands import raw_commands
from groundplan.worlds.arena.encoding.facts import PROPERTIES, scene_of
from groundplan.worlds.arena.formats.missions import read_missions, with_goal
from groundplan.worlds.arena.formats.program import read_program, with_unused_ids
from groundplan.worlds.arena.refinement.routes import with_shorter_walks
from groundplan.worlds.arena.refinement.translator import translate
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.tables import type_of
from groundplan.worlds.arena.sim.words import INTERACTIONS, UNKNOWN_MECHANISMS, VERBS, WORDS
from groundplan.worlds.capabilities import (
    NumbersActions,
    OptimisesRoutes,
    ReadsGoals,
)
from groundplan.worlds.world import Entry, World

_SYNONYMS = {
    ("in", 2): "inside",
    ("holds", 1): "holding",
    ("picked_up", 1): "holding",
    ("toggled_on", 1): "switched_on",
    ("cut", 1): "sliced",
    ("coloured", 2): "colored",
    ("color", 2): "colored",
}


class Arena(World[Mission], ReadsGoals[Mission], NumbersActions, OptimisesRoutes):
    spec = SPEC
    vocabulary = Vocabulary(WORDS, VERBS, _SYNONYMS, properties=PROPERTIES)
    simulators = {"builtin": ArenaSimulator}

    def __init__(self, options: Mapping[str, Any]) -> None:
        # `compile` records the options, and `translate` may be run from another folder.
        building = {"building": str(Path(options["building"]).absolute())} if "building" in options else {}
        super().__init__({**options, **building})

    def entries(self, document: Document) -> list[Entry[Mission]]:
        return read_missions(document, self.options.get("building"))

    def scene(self, state: Mission) -> Scene[Mission]:
        return scene_of(state)

    def edited(self, state: Mission, added: Iterable[Fact], removed: Iterable[Fact]) -> Mission:
        return state.edited(added, removed)

    def to_document(self, state: Mission) -> Any:
        return state.to_document()

    def read_goal(self, goal: Any, scene: Scene[Mission], place: str) -> tuple[Scene[Mission], Formula]:
        mission = with_goal(goal, scene.state, place)
        assert mission.goal is not None
        return scene_of(mission), mission.goal

    def read_program(
        self, program: Document | list[Any], scene: Scene[Mission], goal: Formula | None
    ) -> list[dict[str, Any]]:
        return read_program(program, scene.state)

    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[Mission]) -> list[list[dict[str, Any]]]:
        return translate(steps, scene.state)

    def format_program(self, actions: Sequence[NativeAction], scene: Scene[Mission]) -> str:
        items = raw_commands(actions, scene.state) if self.options.get("format") == "commands" else actions
        return "[" + ",".join(f"\n  {json.dumps(item)}" for item in items) + "\n" * bool(items) + "]\n"

    def with_unused_ids(self, new: Sequence[NativeAction], given: Sequence[NativeAction]) -> Sequence[NativeAction]:
        return with_unused_ids(new, given)

    def absent(self, scene: Scene[Mission]) -> Iterable[str]:
        return [name for name in scene.objects if type_of(name) and ("present", name) not in scene.state.facts]

    def with_shorter_routes(
        self, steps: Sequence[Step], scene: Scene[Mission], works: Callable[[Sequence[Step]], bool]
    ) -> Sequence[Step]:
        return with_shorter_walks(steps, scene, works)

    def unsupported(self, scene: Scene[Mission], goal: Formula) -> str | None:
        for node in nodes(goal):
            if is_ban(node) and node.event[0] not in INTERACTIONS:
                return f"{show(node)} cannot be planned for: only interactions can be avoided, not the walks between"
        reasons = [reason for part in conjuncts(goal) if (reason := _unknown_mechanism(part, scene.state))]
        return "; ".join(reasons) or None

    def goal_variants(self, scene: Scene[Mission], goal: Formula) -> Sequence[Formula]:
        plain, cautious, asked = scene.state.goal, scene.state.cautious_goal, conjuncts(goal)
        if plain is None or cautious is None or cautious == plain or not set(conjuncts(plain)) <= set(asked):
            return [goal]
        return [all_of([cautious, *(part for part in asked if part not in conjuncts(plain))]), goal]


def _unknown_mechanism(goal: Formula, mission: Mission) -> str | None:
    """Why the goal is given up, if every way to it needs something whose cause is not published."""
    unknown = [
        leaf
        for leaf in literals(goal)
        if leaf.positive and leaf.fact[0] in UNKNOWN_MECHANISMS and leaf.fact not in mission.facts
    ]
    core = goal.first if isinstance(goal, Then) else goal
    if not unknown or rewrite(core, lambda leaf: FALSE if leaf in unknown else leaf) != FALSE:
        return None
    causes = dict.fromkeys(UNKNOWN_MECHANISMS[leaf.fact[0]] for leaf in unknown)
    return f"no way to reach {show(core, most=3)} is known: {', and '.join(causes)}"
