"""VirtualHome behind the world protocol."""

import dataclasses
import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.files import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula, show
from groundplan.model.program import NativeAction
from groundplan.model.results import Result
from groundplan.model.scene import Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.resources import DOMAINS
from groundplan.worlds.connection import Connection
from groundplan.worlds.simulator import Simulator
from groundplan.worlds.virtualhome import reader
from groundplan.worlds.virtualhome.goals import read_goal
from groundplan.worlds.virtualhome.graph import Graph
from groundplan.worlds.virtualhome.judge import StepCheck, acts_of
from groundplan.worlds.virtualhome.listing import step_lines
from groundplan.worlds.virtualhome.program import format_step, read_program
from groundplan.worlds.virtualhome.roles import owners, with_bystanders_still
from groundplan.worlds.virtualhome.rooms import with_real_arrivals
from groundplan.worlds.virtualhome.scene import scene_of
from groundplan.worlds.virtualhome.simulator import GraphSimulator
from groundplan.worlds.virtualhome.steps import MOST_AGENTS
from groundplan.worlds.virtualhome.team import Team
from groundplan.worlds.virtualhome.unity import check_for_unity, graph_only_verbs
from groundplan.worlds.virtualhome.words import AGENT_EDGE_WORDS, CHARACTER_WORDS, VERBS, WORDS
from groundplan.worlds.world import Entry, SubPlanner, World

logger = logging.getLogger("groundplan")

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
    ("close_to", 2): "next_to",
    ("holds_rh", 2): "holds_right",
    ("holds_lh", 2): "holds_left",
    **{(of_agent, WORDS[word]): word for word, of_agent in CHARACTER_WORDS.items()},
}
_PROPERTIES = (
    *("grabbable", "surface", "container", "openable", "has_switch", "has_plug", "sittable", "lieable"),
    *("clothes", "drinkable", "pourable", "recipient", "eatable", "cuttable", "readable", "lookable"),
)


def _official(graph: Graph, check: StepCheck | None) -> Simulator[Graph]:
    from groundplan.worlds.virtualhome.official import OfficialSimulator

    return OfficialSimulator(graph, check)


class VirtualHome(World[Graph]):
    name = "virtualhome"
    vocabulary = Vocabulary(WORDS, VERBS, _SYNONYMS, tuple(AGENT_EDGE_WORDS), _PROPERTIES)

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self._agents, self._is_for_unity = options.get("agents", 1), options.get("target") == "unity"
        if not isinstance(self._agents, int) or not 1 <= self._agents <= MOST_AGENTS:
            raise InputError(f"agents must be a number from 1 to {MOST_AGENTS}, found {self._agents!r}")
        check = check_for_unity if self._is_for_unity else None
        self._judge = partial(GraphSimulator, check=check)
        self.simulators = {"builtin": self._judge, "official": partial(_official, check=check)}

    def rule_files(self) -> list[Path]:
        return super().rule_files() + [DOMAINS / self.name / "unity.yaml"] * self._is_for_unity

    def entries(self, document: Document) -> list[Entry[Graph]]:
        return [self._entry(entry) for entry in reader.read_graphs(document)]

    def _entry(self, entry: reader.Entry) -> Entry[Graph]:
        return Entry(
            lambda: self._set_up(entry.graph()), goal=lambda _: entry.final() if entry.goal is None else entry.goal
        )

    def _set_up(self, graph: Graph) -> Graph:
        if (source := self.options.get("preconditions")) is not None:
            from groundplan.worlds.virtualhome.preconditions import prepared, read_preconditions

            is_path = isinstance(source, str | os.PathLike)
            document = Document.read(source) if is_path else Document.of(source, "preconditions")
            graph = prepared(graph, read_preconditions(document), self.options.get("numbers"))
        return graph.with_characters(self._agents)

    def scene(self, state: Graph) -> Scene[Graph]:
        scene = scene_of(state)
        if self._agents == 1:
            return scene
        # With several acting, `character` is a class like any other.
        return dataclasses.replace(
            scene, aliases={key: name for key, name in scene.aliases.items() if key != "character"}
        )

    def edited(self, state: Graph, added: Iterable[Fact], removed: Iterable[Fact]) -> Graph:
        return state.edited(added, removed)

    def to_document(self, state: Graph) -> Any:
        return state.to_document()

    def read_goal(self, goal: Any, scene: Scene[Graph], place: str) -> tuple[Scene[Graph], Formula]:
        return read_goal(goal, scene, self.vocabulary, place)

    def read_program(self, program: Document | list[Any], scene: Scene[Graph]) -> list[str]:
        return self.read_attempt(program, scene, None)

    def read_attempt(self, program: Document | list[Any], scene: Scene[Graph], goal: Formula | None) -> list[str]:
        lines = read_program(program, scene.state, self.options.get("numbers"), goal, self._judge)
        if self._is_for_unity and (bare := [place for place, line in step_lines(program) if not line.startswith("<")]):
            logger.warning("%s: Unity silently skips a line without <charN>; it is judged as if it had one", bare[0])
        return [self._for_target(line) for line in lines]

    def _for_target(self, line: str) -> str:
        return f"<char0> {line}" if self._is_for_unity and line.startswith("[") else line

    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[Graph]) -> list[list[str]]:
        return [[self._for_target(format_step(event, scene.state)) for event in events] for events in steps]

    def coordinate(self, scene: Scene[Graph], goal: Formula, plan: SubPlanner) -> Result | None:
        if not (self._is_for_unity or len(scene.state.roster.characters) > 1):
            return None
        result = self._plan(scene, goal, plan)
        if self._is_for_unity and result.status == "unsolvable":
            elsewhere = VirtualHome({**self.options, "target": "graph"})._plan(scene, goal, plan)
            if verbs := graph_only_verbs(elsewhere.actions or (), scene.state):
                cause = f"the graph simulator does it with {' and '.join(verbs)}, which Unity does not run"
                return replace(result, reason=f"{show(goal, most=3)} cannot be reached in Unity: {cause}")
            if elsewhere.actions:
                return replace(result, reason=f"{result.reason}; only Unity is so strict")
        return result

    def _plan(self, scene: Scene[Graph], goal: Formula, plan: SubPlanner) -> Result:
        graph = scene.state
        within_reach = with_bystanders_still(goal, graph, self._agents)
        if self._agents == 1:
            result = plan(self, scene, within_reach)
        else:
            result = self._team(self._agents, plan).plan(graph, within_reach)
        if result.status == "unsolvable" and within_reach != goal:
            needed = max(owners(goal, graph)) + 1
            reason = f"the goal is about <char{needed - 1}>, who does not act without --agents {needed}"
            return replace(result, status="gave_up", reason=reason)
        return result

    def _team(self, size: int, plan: SubPlanner) -> Team:
        return Team(size, self._judge, lambda view, share: plan(self, scene_of(view), share))

    def lead_up(self, scene: Scene[Graph], action: NativeAction, plan: SubPlanner) -> list[NativeAction]:
        graph = scene.state
        try:
            step = acts_of(action, graph)
        except InputError:
            return []
        return [*self._team(len(graph.roster.characters), plan).lead_up(graph, step)]

    def readings(self, scene: Scene[Graph], goal: Formula) -> list[Formula]:
        return list(dict.fromkeys([with_real_arrivals(goal, scene), goal]))

    def refusal(self, scene: Scene[Graph], goal: Formula) -> str | None:
        if with_bystanders_still(goal, scene.state, 1) != goal:
            return "the goal is about a second character, and a PDDL task has one; `plan --agents` takes such goals"
        return None

    def connect(self, client: object, arguments: Mapping[str, Any]) -> tuple[World[Graph], Connection[Graph]] | None:
        if not (hasattr(client, "environment_graph") and hasattr(client, "render_script")):
            return None
        from groundplan.worlds.virtualhome.live import UnityConnection

        if "preconditions" in self.options:
            raise InputError("preconditions cannot be set up in a running Unity")
        return VirtualHome({**self.options, "target": "unity"}), UnityConnection(client, self._agents, arguments)

    def format_program(self, actions: Sequence[NativeAction], scene: Scene[Graph]) -> str:
        return "".join(f"{line}\n" for line in actions)
