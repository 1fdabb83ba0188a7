"""MCS behind the world protocol."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula
from groundplan.model.program import NativeAction, ProgramItem
from groundplan.model.scene import Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.capabilities import DescribesGoals, FloorPlan, HasGeometry, ReadsGoals
from groundplan.worlds.kit import SYNONYMS
from groundplan.worlds.mcs import SPEC
from groundplan.worlds.mcs.encoding.facts import encoding_of, scene_of
from groundplan.worlds.mcs.encoding.goals import DIRECTIONS, MAYBE_WORDS, goal_variants, unsupported
from groundplan.worlds.mcs.formats.floor_plan import floor_plan_of, positions_of
from groundplan.worlds.mcs.formats.goals import read_goal
from groundplan.worlds.mcs.formats.program import action_for, motion_examples, read_program
from groundplan.worlds.mcs.formats.scene import read_scenes, to_document
from groundplan.worlds.mcs.sim.edits import edited
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from groundplan.worlds.mcs.sim.state import State
from groundplan.worlds.mcs.sim.tables import FLAGS
from groundplan.worlds.mcs.sim.words import VERBS, WORDS
from groundplan.worlds.world import Entry, World

_SYNONYMS = SYNONYMS | {("opened", 1): "open", ("near", 2): "next_to"}


class Mcs(World[State], ReadsGoals[State], DescribesGoals, HasGeometry):
    spec = SPEC
    vocabulary = Vocabulary(WORDS | MAYBE_WORDS, VERBS | DIRECTIONS, _SYNONYMS, properties=FLAGS)
    simulators = {"builtin": McsSimulator}

    def entries(self, document: Document) -> list[Entry[State]]:
        return read_scenes(document, self.options.get("action_set"), self.options.get("steps_allowed_in_lava", 0))

    def scene(self, state: State) -> Scene[State]:
        return scene_of(state)

    def edited(self, state: State, added: Iterable[Fact], removed: Iterable[Fact]) -> State:
        return edited(state, added, removed)

    def to_document(self, state: State) -> Any:
        return to_document(state)

    def read_goal(self, goal: Any, scene: Scene[State], place: str) -> tuple[Scene[State], Formula]:
        return scene, read_goal(goal, scene.state, place)

    def goal_text(self, state: State) -> str | None:
        goal = json.loads(state.setup.source).get("goal")
        text = goal.get("description") if isinstance(goal, dict) else None
        return text if isinstance(text, str) else None

    def read_program(
        self, program: Document | list[Any], scene: Scene[State], goal: Formula | None
    ) -> Sequence[ProgramItem]:
        return read_program(program, scene.state)

    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[State]) -> list[list[str]]:
        if not steps:
            return []
        from groundplan.worlds.mcs.refinement.translator import translate

        return translate(steps, scene)

    def actions_for(self, event: Fact, scene: Scene[State]) -> list[str]:
        return [action_for(event, scene.state)]

    def other_actions(self, scene: Scene[State]) -> list[str]:
        return motion_examples(scene.state)

    def format_program(self, actions: Sequence[NativeAction], scene: Scene[State]) -> str:
        return "".join(f"{action}\n" for action in actions)

    def positions(self, state: State) -> Iterable[Fact]:
        return positions_of(state)

    def absent(self, scene: Scene[State]) -> Iterable[str]:
        return encoding_of(scene).hidden

    def floor_plan(self, state: State) -> FloorPlan:
        return floor_plan_of(state)

    def unsupported(self, scene: Scene[State], goal: Formula) -> str | None:
        return unsupported(encoding_of(scene), goal)

    def goal_variants(self, scene: Scene[State], goal: Formula) -> Sequence[Formula]:
        return goal_variants(encoding_of(scene), goal)
