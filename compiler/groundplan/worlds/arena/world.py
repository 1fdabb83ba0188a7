"""Alexa Arena behind the world protocol. The work is done in `formats`, `encoding`, `refinement` and `sim`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula
from groundplan.model.program import NativeAction
from groundplan.model.scene import Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.arena import SPEC
from groundplan.worlds.arena.commands import raw_commands
from groundplan.worlds.arena.encoding import facts, fixed, goal_variants
from groundplan.worlds.arena.formats import missions, program, saved_state
from groundplan.worlds.arena.refinement import translator
from groundplan.worlds.arena.sim import editing
from groundplan.worlds.arena.sim.actions import format_step
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.words import INTERACTIONS, VERBS, WORDS
from groundplan.worlds.capabilities import (
    DescribesGoals,
    DoubtsProofs,
    DrivesTasks,
    NumbersActions,
    ReadsGoals,
    TaskConnection,
)
from groundplan.worlds.kit import SYNONYMS, json_program
from groundplan.worlds.world import Entry, World

_SYNONYMS = SYNONYMS | {("cut", 1): "sliced", ("coloured", 2): "colored", ("color", 2): "colored"}


class Arena(World[Mission], ReadsGoals[Mission], DescribesGoals, DoubtsProofs, DrivesTasks, NumbersActions):
    spec = SPEC
    vocabulary = Vocabulary(WORDS, VERBS, _SYNONYMS, properties=fixed.PROPERTIES)
    simulators = {"builtin": ArenaSimulator}

    to_document = staticmethod(saved_state.to_document)
    read_program = staticmethod(program.read_program)
    with_unused_ids = staticmethod(program.with_unused_ids)
    with_next_id = staticmethod(program.with_next_id)
    edited = staticmethod(editing.edited)
    scene = staticmethod(facts.scene_of)
    absent = staticmethod(facts.absent_objects)
    goal_variants = staticmethod(goal_variants.goal_variants)
    translate = staticmethod(translator.translate)

    def __init__(self, options: Mapping[str, Any]) -> None:
        if "building" in options:
            # `compile` records the options, and `translate` may be run from another folder.
            options = {**options, "building": str(Path(options["building"]).absolute())}
        super().__init__(options)

    def entries(self, document: Document) -> list[Entry[Mission]]:
        return missions.read_missions(document, self.options.get("building"))

    def read_goal(self, goal: Any, scene: Scene[Mission], place: str) -> tuple[Scene[Mission], Formula]:
        mission = missions.with_goal(goal, scene.state, place)
        assert mission.goal is not None
        return facts.scene_of(mission), mission.goal

    def goal_text(self, state: Mission) -> str | None:
        texts = map(state.layout.source.get, ("goal_text", "task_description"))
        return next((text for text in texts if isinstance(text, str) and text.strip()), None)

    def unsupported(self, scene: Scene[Mission], goal: Formula) -> str | None:
        return goal_variants.banned_walk(goal) or goal_variants.unknown_mechanisms(scene, goal)

    def doubt_of_proof(self, scene: Scene[Mission], goal: Formula) -> str | None:
        if goal != scene.state.goal or not missions.is_game_mission(scene.state):
            return None
        return "Arena's game missions can all be solved from their start, so the model may lack something"

    def actions_for(self, event: Fact, scene: Scene[Mission]) -> list[dict[str, Any]]:
        return [format_step(event)]

    def form_of(self, event: Fact, scene: Scene[Mission]) -> list[dict[str, Any]]:
        return [format_step(event, held="THE_HELD_OBJECT")]

    def format_program(self, actions: Sequence[NativeAction], scene: Scene[Mission]) -> str:
        if self.options.get("format") == "commands":
            return json_program(raw_commands(actions, scene.state))
        return json_program(program.with_ends(actions, scene.state.working_state().held))

    def is_client(self, client: object) -> bool:
        return hasattr(client, "execute_action") and hasattr(client, "get_goals_status")

    def connect_to_task(
        self, client: Any, start: Mission, arguments: Mapping[str, Any]
    ) -> tuple[World[Mission], TaskConnection]:
        from groundplan.worlds.arena.live import ArenaConnection

        return _LiveArena(self.options), ArenaConnection(client, start, arguments)


class _LiveArena(Arena):
    """A running Arena may refuse a Goto, so a plan must be able to go round one. And it may differ from the model."""

    def unsupported(self, scene: Scene[Mission], goal: Formula) -> str | None:
        bannable = ("goto", "goto_room", *INTERACTIONS)
        return goal_variants.banned_walk(goal, bannable) or goal_variants.unknown_mechanisms(scene, goal)

    def doubt_of_proof(self, scene: Scene[Mission], goal: Formula) -> str | None:
        return "that is so in the model, and Arena may have more than the mission declares"
