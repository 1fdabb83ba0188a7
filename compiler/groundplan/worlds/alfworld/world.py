"""ALFWorld behind the world protocol."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs

from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula
from groundplan.model.program import NativeAction, ProgramItem, action_text
from groundplan.model.scene import Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.alfworld import SPEC
from groundplan.worlds.alfworld.encoding.belief import belief_of, step_to_search
from groundplan.worlds.alfworld.encoding.facts import scene_of
from groundplan.worlds.alfworld.formats.game import read_game, write_game
from groundplan.worlds.alfworld.formats.program import read_program
from groundplan.worlds.alfworld.sim.edits import edit
from groundplan.worlds.alfworld.sim.simulator import AlfworldSimulator
from groundplan.worlds.alfworld.sim.state import State
from groundplan.worlds.alfworld.sim.words import FLAGS, VERBS, WORDS
from groundplan.worlds.beliefs import Belief, TracksBeliefs
from groundplan.worlds.capabilities import DescribesGoals
from groundplan.worlds.kit import SYNONYMS
from groundplan.worlds.simulator import Simulator
from groundplan.worlds.world import Entry, World

_SYNONYMS = SYNONYMS | {
    ("on", 2): "inside",
    ("in_receptacle", 2): "inside",
    ("at", 1): "near",
    ("opened", 1): "open",
    ("cool", 1): "cold",
    ("toggled", 1): "switched_on",
}


class Alfworld(World[State], DescribesGoals, TracksBeliefs[State]):
    spec = SPEC
    vocabulary = Vocabulary(
        WORDS, VERBS, _SYNONYMS, properties=("receptacle", "openable", "pickupable", *FLAGS.values())
    )

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.simulators = {"builtin": AlfworldSimulator, "official": self._official}

    def _official(self, state: State) -> Simulator[State]:
        from groundplan.worlds.alfworld.sim.official import OfficialSimulator

        return OfficialSimulator(state, write_game(state), self.options.get("alfworld_python"))

    def entries(self, document: Document) -> list[Entry[State]]:
        return [read_game(document)]

    def to_document(self, state: State) -> Any:
        return write_game(state)

    def edited(self, state: State, added: Iterable[Fact], removed: Iterable[Fact]) -> State:
        return edit(state, added, removed)

    def scene(self, state: State) -> Scene[State]:
        return scene_of(state)

    def goal_text(self, state: State) -> str:
        return state.game.task

    def with_task(self, state: State, sentence: str) -> State:
        return structs.replace(state, game=replace(state.game, task=sentence))

    def belief(self, state: State) -> Belief[State]:
        return belief_of(state)

    def step_to_search(self, known: State, place: str) -> str:
        return step_to_search(known, place)

    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[State]) -> list[list[str]]:
        return [list(map(scene.state.game.dialect.command, events)) for events in steps]

    def read_program(
        self, program: Document | list[Any], scene: Scene[State], goal: Formula | None
    ) -> Sequence[ProgramItem]:
        return read_program(program, scene.state.game)

    def format_program(self, actions: Sequence[NativeAction], scene: Scene[State]) -> str:
        return "".join(f"{action_text(action)}\n" for action in actions)
