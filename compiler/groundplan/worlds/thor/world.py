"""AI2-THOR behind the world protocol."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula
from groundplan.model.program import NativeAction, ProgramItem
from groundplan.model.scene import Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.capabilities import FloorPlan, HasFloorPlan, ReadsGoals
from groundplan.worlds.kit import SYNONYMS, json_program
from groundplan.worlds.thor import SPEC
from groundplan.worlds.thor.encoding.facts import PROPERTIES, scene_of
from groundplan.worlds.thor.encoding.goal_variants import goal_variants
from groundplan.worlds.thor.floor_plan import floor_plan_of
from groundplan.worlds.thor.formats.alfred_task import read_task, task_goal
from groundplan.worlds.thor.formats.metadata import write_metadata
from groundplan.worlds.thor.formats.program import read_to_judge
from groundplan.worlds.thor.formats.scene import read_scenes
from groundplan.worlds.thor.refinement.translator import format_step
from groundplan.worlds.thor.sim.edits import edit
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.thor.sim.words import VERBS, WORDS
from groundplan.worlds.world import Entry, World

_SYNONYMS = SYNONYMS | {("toggled", 1): "switched_on", ("toggled_off", 1): "switched_off"}


class Thor(World[State], ReadsGoals[State], HasFloorPlan):
    spec = SPEC
    vocabulary = Vocabulary(WORDS, VERBS, _SYNONYMS, about_agent=("holding",), properties=tuple(PROPERTIES))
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
        task = read_task(goal, place)
        return self.scene(replace(scene.state, task=task)), task_goal(task, scene.state.things)

    def goal_variants(self, scene: Scene[State], goal: Formula) -> list[Formula]:
        return goal_variants(scene.state, goal)

    def read_program(
        self, program: Document | list[Any], scene: Scene[State], goal: Formula | None
    ) -> Sequence[ProgramItem]:
        return read_to_judge(program, scene.state)

    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[State]) -> list[list[dict[str, Any]]]:
        return [[format_step(event, scene.state.api) for event in events] for events in steps]

    def actions_for(self, event: Fact, scene: Scene[State]) -> list[dict[str, Any]]:
        """Where the agent stands is not modelled, so going to an object takes a step and changes nothing."""
        return [{"action": "Pass"} if event[0] == "find" else format_step(event, scene.state.api)]

    def absent(self, scene: Scene[State]) -> Iterable[str]:
        return [name for name in scene.state.things if not scene.state.is_present(name)]

    def floor_plan(self, state: State) -> FloorPlan | None:
        return floor_plan_of(state)

    def floor_plan_marks(self, state: State) -> list[str]:
        """An iTHOR floor plan has one name in metadata and in ALFRED's trials, though its objects' ids differ."""
        return [state.name] if state.name.startswith("FloorPlan") else []

    def format_program(self, actions: Sequence[NativeAction], scene: Scene[State]) -> str:
        return json_program(actions)
