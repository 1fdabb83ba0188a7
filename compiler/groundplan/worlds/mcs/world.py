"""MCS behind the world protocol."""

from collections.abc import Iterable, Sequence
from typing import Any

from groundplan.goals.progress import Progress
from groundplan.io.documents import Document
from groundplan.model.facts import Fact, show_fact
from groundplan.model.formula import Did, Formula, all_of, literals, nodes
from groundplan.model.program import NativeAction
from groundplan.model.scene import AGENT, Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.capabilities import (
    FloorPlan,
    HasGeometry,
    ReadsGoals,
)
from groundplan.worlds.mcs import SPEC
from groundplan.worlds.mcs.encoding.facts import scene_of, survey_of
from groundplan.worlds.mcs.formats.floor_plan import floor_plan_of
from groundplan.worlds.mcs.formats.program import read_program
from groundplan.worlds.mcs.formats.scene import read_scenes
from groundplan.worlds.mcs.sim.goals import read_goal
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from groundplan.worlds.mcs.sim.state import State
from groundplan.worlds.mcs.sim.tables import FLAGS
from groundplan.worlds.mcs.sim.words import DIRECTIONS, VERBS, WORDS
from groundplan.worlds.world import Entry, World

_SYNONYMS = {("in", 2): "inside", ("opened", 1): "open", ("holds", 1): "holding", ("near", 2): "next_to"}
_BY_DISTANCE = ("near", "next_to", "on_top_of")


class Mcs(World[State], ReadsGoals[State], HasGeometry):
    spec = SPEC
    vocabulary = Vocabulary(WORDS, VERBS | DIRECTIONS, _SYNONYMS, properties=FLAGS)
    simulators = {"builtin": McsSimulator}

    def entries(self, document: Document) -> list[Entry[State]]:
        return read_scenes(document, self.options.get("action_set"), self.options.get("steps_allowed_in_lava", 0))

    def scene(self, state: State) -> Scene[State]:
        return scene_of(state)

    def edited(self, state: State, added: Iterable[Fact], removed: Iterable[Fact]) -> State:
        return state.edited(added, removed)

    def to_document(self, state: State) -> Any:
        return state.to_document()

    def read_goal(self, goal: Any, scene: Scene[State], place: str) -> tuple[Scene[State], Formula]:
        state = scene.state
        return scene, read_goal(goal, state.layout.things, state.action_set.is_early, place)

    def read_program(self, program: Document | list[Any], scene: Scene[State], goal: Formula | None) -> list[str]:
        return read_program(program, scene.state)

    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[State]) -> list[list[str]]:
        if not steps:
            return []
        from groundplan.worlds.mcs.refinement.translator import translate

        return translate(steps, survey_of(scene))

    def format_program(self, actions: Sequence[NativeAction], scene: Scene[State]) -> str:
        return "".join(f"{action}\n" for action in actions)

    def positions(self, state: State) -> Iterable[Fact]:
        pose = state.pose
        yield (
            "at",
            AGENT,
            f"x={pose.x:.2f} y={pose.feet:.2f} z={pose.z:.2f} heading={pose.heading:g} tilt={pose.tilt:g}",
        )
        for name, place in state.layout.places.items():
            if figure := state.layout.figures.get(name):
                yield "at", name, f"x={figure.box.x:z.2f} y={figure.box.bottom:z.2f} z={figure.box.z:z.2f}"
            elif place.bearer:
                yield "held_by", name, place.bearer

    def absent(self, scene: Scene[State]) -> Iterable[str]:
        """What is hidden once the opening has played out."""
        return [name for name, place in survey_of(scene).opening.state.layout.places.items() if not place.shown]

    def floor_plan(self, state: State) -> FloorPlan:
        return floor_plan_of(state)

    def unsupported(self, scene: Scene[State], goal: Formula) -> str | None:
        state = scene.state
        if state.setting.goal.watch_only:
            return state.no_goal_reason
        if state.progress.over:
            return f"the scene is over: {state.progress.over}"
        for node in nodes(goal):
            if isinstance(node, Did) and node.positive and node.event[0] in DIRECTIONS:
                return f"{node.event[0]} only directs the path finder: no MCS action does it"
        wishes = {(leaf.fact, leaf.positive): None for leaf in literals(goal)}
        for fact, positive in wishes:
            if fact[0] in _BY_DISTANCE and (fact, not positive) in wishes:
                return f"the goal asks for {show_fact(fact)} and for its opposite: plan one stage at a time"
            if fact[0] not in ("holding", "near") and (moving := sorted(survey_of(scene).restless.intersection(fact))):
                return f"the scene's script does not let {moving[0]} come to rest, so {show_fact(fact)} is not planned"
        return None

    def goal_variants(self, scene: Scene[State], goal: Formula) -> Sequence[Formula]:
        """The rules start where the opening ends. If that meets the goal, the plan must still have a step."""
        opening = survey_of(scene).opening
        is_met = opening.actions and Progress(goal, opening.state.holds).is_met()
        return [all_of([goal, Did(("wait",))]), goal] if is_met else [goal]
