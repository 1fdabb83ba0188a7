"""VirtualHome behind the world protocol."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from groundplan.files import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula
from groundplan.model.program import NativeAction
from groundplan.model.scene import Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.simulator import Simulator
from groundplan.worlds.virtualhome import reader
from groundplan.worlds.virtualhome.goals import read_goal
from groundplan.worlds.virtualhome.graph import Graph
from groundplan.worlds.virtualhome.preconditions import prepared, read_preconditions
from groundplan.worlds.virtualhome.program import format_step, read_program
from groundplan.worlds.virtualhome.scene import scene_of
from groundplan.worlds.virtualhome.simulator import GraphSimulator
from groundplan.worlds.virtualhome.words import AGENT_EDGE_WORDS, VERBS, WORDS
from groundplan.worlds.world import Entry, World

_SYNONYMS = {
    ("sitting", 0): "seated",
    ("lying", 0): "lying_down",
    ("unplugged", 1): "plugged_out",
    ("close_to", 1): "near",
    ("next_to", 1): "near",
    ("faces", 1): "facing",
    ("holds", 1): "holding",
    ("holds_rh", 1): "holding_right",
    ("holds_lh", 1): "holding_left",
    ("in", 2): "inside",
    ("near", 2): "next_to",
    ("facing", 2): "faces",
}
_PROPERTIES = (
    *("grabbable", "surface", "container", "openable", "has_switch", "has_plug", "sittable", "lieable"),
    *("clothes", "drinkable", "pourable", "recipient", "eatable", "cuttable", "readable", "lookable"),
)


def _official(graph: Graph) -> Simulator[Graph]:
    from groundplan.worlds.virtualhome.official import OfficialSimulator

    return OfficialSimulator(graph)


class VirtualHome(World[Graph]):
    name = "virtualhome"
    vocabulary = Vocabulary(WORDS, VERBS, _SYNONYMS, tuple(AGENT_EDGE_WORDS), _PROPERTIES)
    simulators = {"builtin": GraphSimulator, "official": _official}

    def entries(self, document: Document) -> list[Entry[Graph]]:
        return [self._entry(entry) for entry in reader.read_graphs(document)]

    def _entry(self, entry: reader.Entry) -> Entry[Graph]:
        return Entry(
            lambda: self._set_up(entry.graph()), goal=lambda _: entry.final() if entry.goal is None else entry.goal
        )

    def _set_up(self, graph: Graph) -> Graph:
        if (source := self.options.get("preconditions")) is not None:
            is_path = isinstance(source, str | os.PathLike)
            document = Document.read(source) if is_path else Document.of(source, "preconditions")
            graph = prepared(graph, read_preconditions(document), self.options.get("numbers"))
        return graph

    def scene(self, state: Graph) -> Scene[Graph]:
        return scene_of(state)

    def edited(self, state: Graph, added: Iterable[Fact], removed: Iterable[Fact]) -> Graph:
        return state.edited(added, removed)

    def to_document(self, state: Graph) -> Any:
        return state.to_document()

    def read_goal(self, goal: Any, scene: Scene[Graph], place: str) -> tuple[Scene[Graph], Formula]:
        return read_goal(goal, scene, self.vocabulary, place)

    def read_program(self, program: Document | list[Any], scene: Scene[Graph]) -> list[str]:
        return self.read_attempt(program, scene, None)

    def read_attempt(self, program: Document | list[Any], scene: Scene[Graph], goal: Formula | None) -> list[str]:
        return read_program(program, scene.state, self.options.get("numbers"), goal)

    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[Graph]) -> list[list[str]]:
        return [[format_step(event, scene.state) for event in events] for events in steps]

    def format_program(self, actions: Sequence[NativeAction], scene: Scene[Graph]) -> str:
        return "".join(f"{line}\n" for line in actions)
