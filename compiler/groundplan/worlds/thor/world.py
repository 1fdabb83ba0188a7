"""AI2-THOR behind the world protocol."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula, Then, conjuncts, literals, nodes
from groundplan.model.program import NativeAction, ProgramItem, Step
from groundplan.model.scene import Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.capabilities import FloorPlan, HasGeometry, ReadsGoals, RoutesPlans
from groundplan.worlds.kit import SYNONYMS, json_program
from groundplan.worlds.thor import SPEC
from groundplan.worlds.thor.encoding.facts import PROPERTIES, scene_of
from groundplan.worlds.thor.encoding.goal_variants import goal_variants
from groundplan.worlds.thor.floor_plan import floor_plan_of, positions_of
from groundplan.worlds.thor.formats.alfred_task import TaskGoal, read_task
from groundplan.worlds.thor.formats.layouts import with_layout
from groundplan.worlds.thor.formats.metadata import write_metadata
from groundplan.worlds.thor.formats.program import checked_step, written_steps
from groundplan.worlds.thor.formats.scene import read_scenes
from groundplan.worlds.thor.formats.subgoals import has_subgoals, read_subgoal
from groundplan.worlds.thor.refinement.macros import expand
from groundplan.worlds.thor.refinement.route_optimisation import routed
from groundplan.worlds.thor.refinement.travel import Guide
from groundplan.worlds.thor.sim.edits import edit
from groundplan.worlds.thor.sim.mode import LAX, Mode
from groundplan.worlds.thor.sim.moves import ALFRED_MOVES, teleport_step
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.thor.sim.steps import format_step
from groundplan.worlds.thor.sim.words import VERBS, WORDS
from groundplan.worlds.world import Entry, World

_SYNONYMS = SYNONYMS | {("toggled", 1): "switched_on", ("toggled_off", 1): "switched_off"}


class Thor(World[State], ReadsGoals[State], HasGeometry, RoutesPlans):
    spec = SPEC
    vocabulary = Vocabulary(WORDS, VERBS, _SYNONYMS, about_agent=("holding",), properties=tuple(PROPERTIES))

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        navigation = options.get("navigation") or LAX.navigation
        self._mode = Mode(bool(options.get("strict")), bool(options.get("direct")), navigation)
        self._layouts = Path(options["layouts"]) if options.get("layouts") else None
        self.simulators = {"builtin": partial(ThorSimulator, mode=self._mode)}
        if self._mode.strict:
            self.rule_files.append(self.spec.folder / "strict.yaml")

    def entries(self, document: Document) -> list[Entry[State]]:
        entries = read_scenes(document)
        if self._mode.navigation != "steps" and self._layouts is None:
            return entries

        def read_with_layout(entry: Entry[State]) -> State:
            return with_layout(entry.read(), self._layouts, document.path)

        return [Entry(partial(read_with_layout, entry), entry.key, entry.goal) for entry in entries]

    def scene(self, state: State) -> Scene[State]:
        if state.pose is None and self.options.get("navigation") in ("teleport", "steps"):
            raise InputError(
                f"{state.name or 'the scene'} lists no poses, so --navigation {self._mode.navigation} cannot be used: "
                "it needs an ALFRED trial with an init_action, and with locations in its initial_state.pddl"
            )
        return scene_of(state, self._mode)

    def edited(self, state: State, added: Iterable[Fact], removed: Iterable[Fact]) -> State:
        return edit(state, added, removed)

    def to_document(self, state: State) -> Any:
        return write_metadata(state)

    def read_goal(self, goal: Any, scene: Scene[State], place: str) -> tuple[Scene[State], Formula]:
        """An ALFRED task, which brings ALFRED's rules to any scene."""
        task = read_task(goal, place)
        return self.scene(replace(scene.state, task=task)), TaskGoal(task, scene.state).success_rule()

    def goal_variants(self, scene: Scene[State], goal: Formula) -> list[Formula]:
        return goal_variants(scene.state, goal)

    def goal_conditions(self, scene: Scene[State], goal: Formula) -> Sequence[Formula]:
        """Where the goal has the success rule of the scene's ALFRED task, ALFRED's own conditions stand for that."""
        task_goal = TaskGoal(scene.state.task, scene.state) if scene.state.task else None
        if task_goal is None or (others := task_goal.beside(goal)) is None:
            return conjuncts(goal)
        return [*task_goal.conditions(), *others]

    def unsupported(self, scene: Scene[State], goal: Formula) -> str | None:
        """The rules know no poses, and translation sees to the view only at the end of a plan."""
        earlier = [leaf for node in nodes(goal) if isinstance(node, Then) for leaf in literals(node.first)]
        denied = [leaf for leaf in literals(goal) if not leaf.positive]
        if self._mode.travels_in(scene.state) and any(leaf.fact[0] == "visible" for leaf in earlier + denied):
            return "where the agent travels, plans can only make an object visible, and only at their end"
        return None

    def read_program(
        self, program: Document | list[Any], scene: Scene[State], goal: Formula | None
    ) -> Sequence[ProgramItem]:
        state, steps = scene.state, written_steps(program, scene.state)
        if has_subgoals(steps):
            return expand([read_subgoal(step, state) for step in steps], state, self._mode, goal)
        return [checked_step(step, state) for step in steps]

    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[State]) -> list[list[dict[str, Any]]]:
        if self._mode.travels_in(scene.state):
            return Guide(scene.state, self._mode).translate(steps)
        return [[format_step(event, scene.state.api) for event in events] for events in steps]

    def routed(self, plan: Sequence[Step], scene: Scene[State], goal: Formula, may_change: bool) -> Sequence[Step]:
        if not self._mode.travels_in(scene.state):
            return plan
        return routed(plan, scene.state, self._mode, goal, may_change)

    def actions_for(self, event: Fact, scene: Scene[State]) -> list[dict[str, Any]]:
        """Going to an object is a teleport to where it starts. Where the pose is not judged, it changes nothing."""
        state = scene.state
        if event[0] != "find":
            return [format_step(event, state.api)]
        site = state.status[event[1]].site if event[1] in state.status else None
        if self._mode.strict and self._mode.travels_in(state) and site and site.best_pose and state.ground:
            return [teleport_step(site.best_pose, state.ground.height)]
        return [{"action": "Pass"}]

    def form_of(self, event: Fact, scene: Scene[State]) -> list[dict[str, Any]]:
        return [format_step(event, scene.state.api, self._mode.forces(event[0], scene.state))]

    def other_actions(self, scene: Scene[State]) -> list[dict[str, Any]]:
        """ALFRED's five moves, or a teleport to where the agent is."""
        state = scene.state
        if not (self._mode.travels_in(state) and state.pose and state.ground):
            return []
        if self._mode.navigation == "steps":
            return list(ALFRED_MOVES.values())
        return [teleport_step(state.pose, state.ground.height)]

    def absent(self, scene: Scene[State]) -> Iterable[str]:
        return [name for name in scene.state.things if not scene.state.is_present(name)]

    def positions(self, state: State) -> Iterable[Fact]:
        return positions_of(state) if self._mode.travels_in(state) else ()

    def floor_plan(self, state: State) -> FloorPlan | None:
        return floor_plan_of(state, self._mode.travels_in(state))

    def floor_plan_marks(self, state: State) -> list[str]:
        """An iTHOR floor plan has one name in metadata and in ALFRED's trials, though its objects' ids differ."""
        return [state.name] if state.name.startswith("FloorPlan") else []

    def format_program(self, actions: Sequence[NativeAction], scene: Scene[State]) -> str:
        return json_program(actions)
