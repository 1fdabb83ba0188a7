"""Runs a program on a live `ai2thor.controller.Controller`, finding a pose for each step as it goes.

A written program forces each step, because poses exist only at run time. Here a step is sent unforced, from one pose
after another, until it succeeds. The built-in simulator first predicts the step from the controller's metadata. That
tells which objects running water should clean or fill, so that those which the real stream misses can be made up for.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from msgspec import Struct

from groundplan.model.facts import Fact
from groundplan.worlds.thor.formats.metadata import read_metadata
from groundplan.worlds.thor.formats.program import read_program
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.state import Api, State
from groundplan.worlds.thor.sim.steps import format_step
from groundplan.worlds.thor.sim.tables import may_place
from groundplan.worlds.thor.sim.words import VERB_OF

# ALFRED records these beside a toggle, and 5.0 refuses a step with an argument it does not know.
_ALFRED_KEYS = ("forceVisible", "cleanObjectId", "coordinateObjectId", "coordinateReceptacleObjectId")


class Event(Protocol):
    @property
    def metadata(self) -> Mapping[str, Any]: ...


class Controller(Protocol):
    @property
    def last_event(self) -> Event: ...

    def step(self, action: dict[str, Any]) -> Event: ...


class LiveRun(Struct, frozen=True):
    sent: tuple[dict[str, Any], ...]
    """Every call made, with the navigation and the attempts that failed."""
    failed_step: int | None = None
    """The step of the program at which the run stopped, from 1."""
    reason: str | None = None

    @property
    def ok(self) -> bool:
        return self.failed_step is None


def run_live(
    controller: Controller,
    program: Iterable[dict[str, Any] | str],
    *,
    navigate: bool = True,
    max_poses: int = 30,
    api: Api | None = None,
) -> LiveRun:
    """Run the program from the controller's present state, and stop at the first step that fails.

    To navigate is to teleport to where the target is in sight and to act there without `forceAction`,
    trying up to `max_poses` poses. Version 2.1 cannot list poses, so there the steps run as they are.
    `api` overrides the version that the metadata suggests. A crash of Unity is raised, not reported.
    """
    driver = _Driver(controller, max_poses)
    state = driver.observe()
    api = api or state.api
    for number, step in enumerate(read_program(list(program), state), 1):
        step = _for_version(step, api, state.held)
        expected = ThorSimulator(state).step({**step, "forceAction": True})
        verb = expected.events[0][0] if expected.events else None
        if verb in ("clean", "fill") and not expected.added:
            continue  # running water has done it, and THOR would refuse to do it again
        if navigate and api == "5.0" and step["action"] in VERB_OF and "objectId" in step:
            error = driver.approach_and_send(_unforced(step, state), state)
        else:
            error = driver.send(step)
        if error is None and verb in ("put", "switch_on"):
            error = driver.finish_rinsing(expected.added, api)
        if error is not None:
            return LiveRun(tuple(driver.sent), number, error)
        state = driver.observe()
    return LiveRun(tuple(driver.sent))


def _for_version(step: dict[str, Any], api: Api, held: str | None) -> dict[str, Any]:
    """The step with the arguments that this version of THOR takes, whichever it was written for."""
    if api == "2.1":
        if step["action"] == "PutObject" and "receptacleObjectId" not in step:
            return {**step, "objectId": held, "receptacleObjectId": step.get("objectId")}
        return step
    step = {key: value for key, value in step.items() if key not in _ALFRED_KEYS}
    if "receptacleObjectId" in step:
        step["objectId"] = step.pop("receptacleObjectId")
    if step["action"] == "OpenObject" and "moveMagnitude" in step:
        step["openness"] = step.pop("moveMagnitude") or 1
    return step


def _unforced(step: dict[str, Any], state: State) -> dict[str, Any]:
    """The step without `forceAction`, unless it is a put that the placement table forbids."""
    target = state.things.get(str(step["objectId"]))
    is_put = step["action"] == "PutObject"
    if is_put and state.held and target and not may_place(state.things[state.held].type, target.type):
        return step
    return {key: value for key, value in step.items() if key != "forceAction"}


class _Driver:
    """Sends steps and keeps a list of them. A method that acts returns THOR's error, or None if all went well."""

    def __init__(self, controller: Controller, max_poses: int) -> None:
        self._controller = controller
        self._max_poses = max_poses
        self.sent: list[dict[str, Any]] = []

    @property
    def _metadata(self) -> Mapping[str, Any]:
        return self._controller.last_event.metadata

    def observe(self) -> State:
        return read_metadata(dict(self._metadata), "the controller's metadata", "live")

    def send(self, step: dict[str, Any]) -> str | None:
        self.sent.append(step)
        try:
            metadata = self._controller.step(step).metadata
        except ValueError as error:  # the client's answer to an unknown action or argument
            return f"{step['action']}: {error}"
        if metadata["lastActionSuccess"]:
            return None
        return f"{step['action']}: {metadata.get('errorMessage') or 'failed'}"

    def approach_and_send(self, step: dict[str, Any], state: State) -> str | None:
        """Tries the step from where the agent is if the target is visible, and then from each pose that shows it."""
        target = step["objectId"]
        record = next((item for item in self._metadata["objects"] if item["objectId"] == target), None)
        if record is None or target == state.held:
            return self.send(step)
        error = None
        if record.get("visible") and (error := self.send(step)) is None:
            return None
        if failure := self.send({"action": "GetInteractablePoses", "objectId": target}):
            return failure
        poses = _ranked_poses(self._metadata["actionReturn"] or [], record["position"])[: self._max_poses]
        if not poses:
            return error or f"{step['action']}: there is no pose from which {target} is in sight"
        for pose in poses:
            if blocked := self.send({"action": "TeleportFull", **pose}):
                error = error or blocked
            elif (error := self.send(step)) is None:
                return None
        return f"{error} (tried {len(poses)} poses)"

    def finish_rinsing(self, expected: Iterable[Fact], api: Api) -> str | None:
        """Real water reaches only what touches the stream. Cleans and fills the rest directly, as TEACh does."""
        event_for: dict[Fact, Fact] = {}
        for word, name, *liquid in expected:
            if word == "clean":
                event_for["clean", name] = "clean", name
            elif word == "filled_with" and liquid == ["water"]:
                event_for["filled", name] = "fill", name, "water"
        if not event_for:
            return None
        if error := self.send({"action": "Pass"}):  # triggers fire a frame late
            return error
        observed = ThorSimulator(self.observe())
        for fact, event in event_for.items():
            if not observed.holds(fact) and (error := self.send(format_step(event, api))):
                return error
        return None


def _ranked_poses(poses: list[dict[str, Any]], target: Mapping[str, float]) -> list[dict[str, Any]]:
    """Nearest first, but one pose from every spot before a second from any. At a spot, standing comes first.

    A door that hits the agent does so however the camera is turned, so another spot is the likelier to work.
    """
    visits: Counter[tuple[float, float]] = Counter()
    ranked = []
    for pose in sorted(poses, key=lambda pose: not pose.get("standing", True)):
        spot = pose["x"], pose["z"]
        ranked.append((visits[spot], math.dist(spot, (target["x"], target["z"])), pose))
        visits[spot] += 1
    return [pose for *_, pose in sorted(ranked, key=lambda entry: entry[:2])]
