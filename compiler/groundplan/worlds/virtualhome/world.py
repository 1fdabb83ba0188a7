"""VirtualHome behind the world protocol."""

import dataclasses
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula, show
from groundplan.model.program import NativeAction, ProgramItem
from groundplan.model.scene import Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.capabilities import (
    Connection,
    DrivesSimulator,
    FloorPlan,
    HasFloorPlan,
    HasLaxerTarget,
    MultiAgent,
    ReadsGoals,
)
from groundplan.worlds.kit import SYNONYMS
from groundplan.worlds.virtualhome import SPEC
from groundplan.worlds.virtualhome.characters import Characters
from groundplan.worlds.virtualhome.encoding.facts import scene_of
from groundplan.worlds.virtualhome.encoding.goal_variants import goal_variants
from groundplan.worlds.virtualhome.floor_plan import floor_plan_marks, floor_plan_of
from groundplan.worlds.virtualhome.formats.goals import read_goal
from groundplan.worlds.virtualhome.formats.reader import GraphEntry, read_graphs
from groundplan.worlds.virtualhome.refinement.translator import format_step
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.simulator import GraphSimulator, Judge
from groundplan.worlds.virtualhome.sim.steps import MOST_AGENTS
from groundplan.worlds.virtualhome.sim.target import GRAPH_SIMULATOR, Target
from groundplan.worlds.virtualhome.sim.words import AGENT_EDGE_WORDS, CHARACTER_WORDS, VERBS, WORDS
from groundplan.worlds.world import Entry, World

_SYNONYMS = SYNONYMS | {
    ("sitting", 0): "seated",
    ("lying", 0): "lying_down",
    ("unplugged", 1): "plugged_out",
    ("close_to", 1): "near",
    ("next_to", 1): "near",
    ("faces", 1): "facing",
    ("holds_rh", 1): "holding_right",
    ("holds_lh", 1): "holding_left",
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


def _target_named(name: str, graph: Graph) -> Target:
    if name == "eai":
        from groundplan.worlds.virtualhome.sim.eai import EaiEvaluator

        return EaiEvaluator(graph.provenance.listed)
    if name == "unity":
        from groundplan.worlds.virtualhome.sim.unity import UNITY

        return UNITY
    return GRAPH_SIMULATOR


def _builtin(target: str, graph: Graph) -> Judge:
    return GraphSimulator(graph, _target_named(target, graph))


def _official(target: str, graph: Graph) -> Judge:
    from groundplan.worlds.virtualhome.sim.official import OfficialSimulator

    return OfficialSimulator(graph, _target_named(target, graph))


class VirtualHome(World[Graph], ReadsGoals[Graph], MultiAgent[Graph], HasLaxerTarget, HasFloorPlan, DrivesSimulator):
    spec = SPEC
    vocabulary = Vocabulary(WORDS, VERBS, _SYNONYMS, tuple(AGENT_EDGE_WORDS), _PROPERTIES)

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self._agents, self._target = options.get("agents", 1), options.get("target", "graph")
        if not isinstance(self._agents, int) or not 1 <= self._agents <= MOST_AGENTS:
            raise InputError(f"agents must be a number from 1 to {MOST_AGENTS}, found {self._agents!r}")
        if self._target == "eai" and self._agents > 1:
            raise InputError("EAI's evaluator has one character, so the target eai takes no more agents")
        self._judge = partial(_builtin, self._target)
        self.simulators = {"builtin": self._judge, "official": partial(_official, self._target)}
        if self._target != "graph":
            self.rule_files.append(SPEC.folder / f"{self._target}.yaml")

    def entries(self, document: Document) -> list[Entry[Graph]]:
        return [Entry(partial(self._set_up, entry), goal=entry.own_goal) for entry in read_graphs(document)]

    def _set_up(self, entry: GraphEntry) -> Graph:
        """The graph as the options want it: with the preconditions true, and with enough characters."""
        graph = entry.graph()
        if (source := self.options.get("preconditions")) is not None:
            from groundplan.worlds.virtualhome.formats.preconditions import read_preconditions, with_preconditions

            is_path = isinstance(source, str | os.PathLike)
            document = Document.read(source) if is_path else Document.of(source, "preconditions")
            graph = with_preconditions(graph, read_preconditions(document), self.options.get("numbers"))
        return graph.with_characters(self._agents)

    def scene(self, state: Graph) -> Scene[Graph]:
        scene = scene_of(state)
        if self._agents == 1:
            return scene
        # With several acting, `character` is a class like any other.
        aliases = {alias: name for alias, name in scene.aliases.items() if alias != "character"}
        return dataclasses.replace(scene, aliases=aliases)

    def edited(self, state: Graph, added: Iterable[Fact], removed: Iterable[Fact]) -> Graph:
        return state.edited(added, removed)

    def to_document(self, state: Graph) -> Any:
        return state.to_document()

    def read_goal(self, goal: Any, scene: Scene[Graph], place: str) -> tuple[Scene[Graph], Formula]:
        if self._target == "eai" and isinstance(goal, dict) and "goal" in goal and "objects" not in goal:
            raise InputError(
                f'{place}: the target eai needs the task\'s "objects", which `groundplan fetch eai` writes'
            )
        return read_goal(goal, scene, self.vocabulary, place)

    def read_program(
        self, program: Document | list[Any], scene: Scene[Graph], goal: Formula | None
    ) -> Sequence[ProgramItem]:
        from groundplan.worlds.kit.written.lines import program_lines
        from groundplan.worlds.virtualhome.formats.program import read_program
        from groundplan.worlds.virtualhome.formats.unity_lines import read_as_unity_does

        found, judge = program_lines(program, self.phrasebook()), self._judge(scene.state)
        if self._target == "unity":
            found = read_as_unity_does(found)
        items = read_program(found, judge, self.options.get("numbers"), goal)
        return [judge.target.spelled(item) if isinstance(item, str) else item for item in items]

    def objects_named(self, name: str, scene: Scene[Graph]) -> list[str]:
        from groundplan.worlds.virtualhome.formats.labels import nodes_named

        return [scene.state.names[node] for node in nodes_named(name, scene.state)]

    def mention(self, name: str, scene: Scene[Graph]) -> str:
        return format_step(("walk", name), scene.state).partition(" ")[2]

    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[Graph]) -> list[list[str]]:
        target = _target_named(self._target, scene.state)
        return [[target.spelled(format_step(event, scene.state)) for event in events] for events in steps]

    def form_of(self, event: Fact, scene: Scene[Graph]) -> Sequence[NativeAction]:
        return self.actions_for(event, scene) if _target_named(self._target, scene.state).knows(event[0]) else []

    def other_actions(self, scene: Scene[Graph]) -> list[str]:
        """A step in which two characters act at once."""
        return ["<char0> [Walk] X|<char1> [Grab] Y"] if self._agents > 1 else []

    def team(self, state: Graph) -> Characters:
        return Characters(state, self._agents, self._judge)

    def floor_plan(self, state: Graph) -> FloorPlan | None:
        return floor_plan_of(state)

    def floor_plan_marks(self, state: Graph) -> list[str]:
        return floor_plan_marks(state)

    def laxer(self) -> "VirtualHome | None":
        return VirtualHome({**self.options, "target": "graph"}) if self._target != "graph" else None

    def only_in_laxer(self, scene: Scene[Graph], goal: Formula, actions: Sequence[NativeAction], proof: str) -> str:
        from groundplan.worlds.virtualhome.sim.unity import graph_only_steps

        if self._target == "eai":
            simulator = self._judge(scene.state)
            refusal = next((outcome.reason for outcome in map(simulator.step, actions) if not outcome.ok), proof)
            return f"{show(goal, most=3)} can be reached only in the graph simulator: {refusal}"
        if steps := graph_only_steps(actions, scene.state):
            cause = f"the graph simulator does it with {' and '.join(steps)}, which Unity does not run"
            return f"{show(goal, most=3)} cannot be reached in Unity: {cause}"
        return f"{proof}; only Unity is so strict"

    def goal_variants(self, scene: Scene[Graph], goal: Formula) -> list[Formula]:
        return goal_variants(scene, goal)

    def unsupported(self, scene: Scene[Graph], goal: Formula) -> str | None:
        if Characters(scene.state, 1, self._judge).with_bystanders_still(goal) != goal:
            return "the goal is about a second character, and a PDDL task has one; `plan --agents` takes such goals"
        return None

    def connect(self, client: object, arguments: Mapping[str, Any]) -> tuple[World[Graph], Connection] | None:
        if not (hasattr(client, "environment_graph") and hasattr(client, "render_script")):
            return None
        from groundplan.worlds.virtualhome.live import UnityConnection

        if "preconditions" in self.options:
            raise InputError("preconditions cannot be set up in a running Unity")
        return VirtualHome({**self.options, "target": "unity"}), UnityConnection(client, self._agents, arguments)

    def format_program(self, actions: Sequence[NativeAction], scene: Scene[Graph]) -> str:
        return "".join(f"{line}\n" for line in actions)
