"""A symbolic AI2-THOR: object states and containment, without geometry or time."""

import copy
from collections.abc import Iterator
from typing import Any, Self

from groundplan.errors import suggest
from groundplan.model.facts import Fact
from groundplan.model.program import ANYTHING, NativeAction, Outcome
from groundplan.worlds.thor.sim.actions import MalformedError, RefusalError, perform
from groundplan.worlds.thor.sim.stage import Stage
from groundplan.worlds.thor.sim.state import State, facts_of, holds
from groundplan.worlds.thor.sim.words import VERB_OF

UNMODELLED = frozenset(
    {
        *("MoveAhead", "MoveBack", "MoveLeft", "MoveRight", "RotateLeft", "RotateRight", "Rotate"),
        *("LookUp", "LookDown", "Crouch", "Stand", "Teleport", "TeleportFull", "Pass", "Done"),
        *("MoveHeldObjectAhead", "MoveHeldObjectBack", "MoveHeldObjectLeft", "MoveHeldObjectRight"),
        *("MoveHeldObjectUp", "MoveHeldObjectDown", "MoveHeldObject"),
        *("GetInteractablePoses", "GetReachablePositions", "Initialize"),
        *("DisableTemperatureDecay", "SetTemperatureDecayTime"),
    }
)
"""Actions that are accepted and change nothing that a goal can name."""

_ACCEPTED = Outcome(True, "success")


class ThorSimulator:
    name = "builtin"

    def __init__(self, state: State) -> None:
        self._stage = Stage(state)

    def step(self, action: NativeAction) -> Outcome:
        step = {"action": action} if isinstance(action, str) else action
        name = step.get("action") if isinstance(step, dict) else None
        if not isinstance(name, str):
            return Outcome(False, "invalid", 'a step is a dict with the name of an action under "action"')
        if name in UNMODELLED:
            return _ACCEPTED
        if name not in VERB_OF:
            known = [*VERB_OF, *UNMODELLED]
            return Outcome(False, "invalid", f"{name!r} is not a modelled action{suggest(name, known)}")
        stage = self._stage
        stage.before.clear()
        try:
            event = perform(stage, VERB_OF[name], step)
        except RefusalError as refusal:
            status = "invalid" if isinstance(refusal, MalformedError) else "failed"
            return Outcome(False, status, str(refusal), unmet=refusal.unmet, intent=self._intent(VERB_OF[name], step))
        added: list[Fact] = []
        removed: list[Fact] = []
        for changed, before in stage.before.items():
            if before != stage.status[changed]:
                old = list(facts_of(stage.things, changed, before))
                new = list(facts_of(stage.things, changed, stage.status[changed]))
                added += [fact for fact in new if fact not in old]
                removed += [fact for fact in old if fact not in new]
        return Outcome(True, "success", None, (event,), tuple(added), tuple(removed))

    def _intent(self, verb: str, step: dict[str, Any]) -> Fact | None:
        names = [step[key] for key in ("objectId", "receptacleObjectId") if key in step]
        if not all(isinstance(name, str) and name in self._stage.things for name in names):
            return None
        if verb == "put" and len(names) == 1:  # 5.0 names only the receptacle
            return verb, self._stage.held or ANYTHING, names[0]
        return verb, *names

    def holds(self, fact: Fact) -> bool:
        return holds(self._stage.things, self._stage.status, fact)

    def facts(self) -> Iterator[Fact]:
        for name, status in self._stage.status.items():
            yield from facts_of(self._stage.things, name, status)

    def snapshot(self) -> State:
        return self._stage.snapshot()

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._stage = self._stage.copy()
        return twin
