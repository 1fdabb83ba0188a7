"""Drives Arena through its own `ArenaOrchestrator`, one action a call. This has never met the executable.

The form in which Arena reports the states of objects is not published. So the scene is kept by the built-in simulator,
which follows each step that Arena accepts. Arena supplies the rooms of the objects and of the robot, the error codes,
and the status of the goals. Where a refusal shows that the model is wrong, the model is corrected.
"""

import copy
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from groundplan.errors import InputError
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula, Then, all_of, conjuncts
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.formats.goals import GoalReader
from groundplan.worlds.arena.formats.missions import read_mission
from groundplan.worlds.arena.masks import OutOfViewError, needs_mask, with_mask
from groundplan.worlds.arena.sim.actions import Action, format_step, parse_action
from groundplan.worlds.arena.sim.editing import edited
from groundplan.worlds.arena.sim.navigation import doors_on_way
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.words import ROBOT
from groundplan.worlds.capabilities import Report

_MODE, _MASKS = "object_output_type", "OBJECT_MASK"
_STAND_STILL = {"id": "0", "type": "Rotate", "rotation": {"direction": "Right", "magnitude": 0}}
_LOADING_TRIES = 30
_SECONDS_BETWEEN_TRIES = 1.0
_DONE = ("ActionSuccessful", "PostProcessError")
"""The second is a fault in making the images, after the action is complete."""
_DETOUR = "AlternateNavigationUsed"
_NOT_IN_VIEW = "its target is in none of Arena's frames"
_SHOWN_BY = {
    "ReceptacleIsClosed": ("open", False),
    "ObjectUnpowered": ("powered", False),
    "ObjectOverloaded": ("overloaded", True),
}
"""For an error code, what it shows of the action's target."""


class ArenaConnection:
    def __init__(self, orchestrator: Any, start: Mission, arguments: Mapping[str, Any]) -> None:
        """The orchestrator has just loaded the mission. `arguments` may choose the mode of `execute_action`."""
        self._orchestrator, self._mode = orchestrator, _mode(arguments)
        if start.goal is None:
            raise InputError('the mission has no "task_goals", so Arena has nothing to judge')
        self._wait_for_mission()
        cdf, place = start.layout.source, "the mission"
        self._model = read_mission(cdf, start.layout.building, place, self._rooms(start))
        reader = GoalReader(cdf, self._model.layout.objects, place, strict=False)
        self._goals, self._cautious_goals = reader.goals(), reader.goals(cautious=True)
        if (count := len(self._status())) != len(self._goals):
            counts = f"Arena reports on {count} goal(s), and the mission has {len(self._goals)}"
            raise InputError(f"{counts}; give the mission that init_game was given")
        self._finished = self._status()

    @property
    def state(self) -> Mission:
        """Its own goal is what is left of the mission's."""
        return replace(self._model, goal=self.remaining(), cautious_goal=self._left(self._cautious_goals))

    def is_met(self) -> bool:
        return all(self._finished)

    def remaining(self) -> Formula:
        return self._left(self._goals)

    def parts(self) -> list[tuple[Formula, bool]]:
        return list(zip(self._goals, self._finished, strict=True))

    def perform(self, action: Any) -> Report:
        parsed, simulator = parse_action(action), ArenaSimulator(self._model)
        events = simulator.step(action).events
        code = self._send_with_mask(action) if self._mode == _MASKS and needs_mask(parsed) else self._send(action)
        if len(status := self._status()) == len(self._goals):  # the response to a fault may have none
            self._finished = status
        room = self._rooms(self._model).get(ROBOT)
        # A Goto may end close to its spot and not on it. That will do if it is in the right room.
        if code in _DONE or (code == _DETOUR and (parsed.verb == "goto" or room == parsed.target)):
            self._model = simulator.snapshot()
            return Report(events)
        if room and ("inside", AGENT, room) not in self._model.facts:
            self._set(("inside", AGENT, room), True)
        self._model = replace(self._model, has_looked=False)
        return Report((), events, code, is_explained=self._correct(parsed, code))

    def _left(self, goals: list[Formula]) -> Formula:
        """A goal that can reset stays, though it is finished, since the next plan must not undo it."""
        pairs = zip(goals, self._finished, strict=True)
        return all_of(goal for goal, is_finished in pairs if not (is_finished and _latches(goal)))

    def _correct(self, action: Action, code: str) -> bool:
        """Changes the model to account for the refusal. Returns whether the step is then worth another try."""
        if code == "ArenaUnavailable":  # the robot is being spawned again
            time.sleep(_SECONDS_BETWEEN_TRIES)
            return True
        if code in _SHOWN_BY:
            word, value = _SHOWN_BY[code]
            return self._set((word, action.target), value)
        if code == _DETOUR and action.verb == "goto_room":
            # The robot has stopped at a closed door, which is taken to be the next one on its way.
            doors = doors_on_way(self._model.working_state(), action.target)
            return bool(doors) and self._set(("open", doors[0]), False)
        if action.verb == "open" and ("open", action.target) in self._model.layout.guessed_aspects:
            self._set(("open", action.target), True)  # it was only guessed to start closed
        return False

    def _set(self, fact: Fact, value: bool) -> bool:
        """Returns whether that changed the model."""
        before = self._model
        with suppress(InputError):  # as for a code that the model's table of properties rules out
            self._model = edited(before, [fact], []) if value else edited(before, [], [fact])
        return self._model.facts != before.facts

    def _send(self, action: Mapping[str, Any]) -> str:
        """Arena's error code. Its request builder writes into the action, so it is given a copy."""
        succeeded, code = self._orchestrator.execute_action([copy.deepcopy(action)], self._mode, None)
        return _DONE[0] if succeeded else str(code)

    def _send_with_mask(self, action: Mapping[str, Any]) -> str:
        """If the target is not in the last frames, the robot looks around for it."""
        if (masked := self._masked(action)) is None and action["type"] == "Goto":
            return self._send(action)  # alone of the actions, it may go by name in this mode
        if masked is None:
            self._send(format_step(("look_around",)))
            masked = self._masked(action)
        return _NOT_IN_VIEW if masked is None else self._send(masked)

    def _masked(self, action: Mapping[str, Any]) -> dict[str, Any] | None:
        try:
            return with_mask(action, self._orchestrator.segmentation_images or [], self._objects())
        except OutOfViewError:
            return None

    def _wait_for_mission(self) -> None:
        """As Arena's own clients do, turns by nothing until that succeeds. It also gives the first frame."""
        controller = getattr(self._orchestrator, "controller", None)
        if controller is not None and not controller.get_connection_status():  # a call would never return
            raise InputError("the orchestrator is not connected to Arena; call its init_game(cdf) first")
        for _ in range(_LOADING_TRIES):
            if (code := self._send(_STAND_STILL)) in _DONE:
                return
            time.sleep(_SECONDS_BETWEEN_TRIES)
        raise InputError(f"Arena has not loaded a mission: after {_LOADING_TRIES} tries it still answers {code}")

    def _objects(self) -> list[Mapping[str, Any]]:
        return list((self._orchestrator.response or {}).get("objects") or ())

    def _rooms(self, mission: Mission) -> dict[str, str]:
        """The room of each object in Arena's last response, if the building has that room."""
        rooms = {entry.get("objectID"): entry.get("currentRoom") for entry in self._objects()}
        return {name: room for name, room in rooms.items() if name and room and room in mission.layout.exits}

    def _status(self) -> list[bool]:
        """Whether each of the mission's goals is finished."""
        _, _, statuses = self._orchestrator.get_goals_status()
        return list(map(bool, statuses))


def _mode(arguments: Mapping[str, Any]) -> Any:
    if unknown := sorted(arguments.keys() - {_MODE}):
        raise InputError(f"client_arguments: Arena takes only {_MODE}, and not {', '.join(unknown)}")
    if (mode := arguments.get(_MODE)) not in (None, _MASKS):
        raise InputError(f"client_arguments: {_MODE} is {_MASKS}, or None to send instance ids, and not {mode!r}")
    return mode


def _latches(goal: Formula) -> bool:
    return all(isinstance(part, Then) for part in conjuncts(goal))
