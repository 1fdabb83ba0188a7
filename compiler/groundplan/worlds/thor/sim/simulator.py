"""A symbolic AI2-THOR: object states, containment and, where a scene has one, the agent's pose. It has no physics."""

from typing import Any

from groundplan.errors import suggest
from groundplan.model.facts import Fact
from groundplan.model.program import ANYTHING, NativeAction, Outcome
from groundplan.worlds.kit import Delta, Refusal, difference
from groundplan.worlds.thor.sim import effects, preconditions
from groundplan.worlds.thor.sim.moves import ALFRED_MOVES, MOVES, moved, teleport_step
from groundplan.worlds.thor.sim.mutable_state import MutableState
from groundplan.worlds.thor.sim.steps import Step, format_step
from groundplan.worlds.thor.sim.words import VERB_OF

UNMODELLED = frozenset(
    {
        *("Crouch", "Stand", "Pass", "Done"),
        *("MoveHeldObjectAhead", "MoveHeldObjectBack", "MoveHeldObjectLeft", "MoveHeldObjectRight"),
        *("MoveHeldObjectUp", "MoveHeldObjectDown", "MoveHeldObject"),
        *("GetInteractablePoses", "GetReachablePositions", "Initialize"),
        *("DisableTemperatureDecay", "SetTemperatureDecayTime"),
    }
)
"""Actions that are accepted and change nothing."""

KNOWN_ACTIONS = (*VERB_OF, *sorted(MOVES | UNMODELLED))


class ThorSimulator(MutableState):
    """A mutable state that runs `controller.step` dicts."""

    name = "builtin"

    def step(self, action: NativeAction) -> Outcome:
        step = {"action": action} if isinstance(action, str) else action
        name = step.get("action") if isinstance(step, dict) else None
        if not isinstance(name, str):
            return Outcome(False, "invalid", 'a step is a dict with the name of an action under "action"')
        if name in UNMODELLED:
            return Outcome(True, "success")
        if name in MOVES:
            return self._move(step)
        if name not in VERB_OF:
            return Outcome(False, "invalid", f"{name!r} is not a modelled action{suggest(name, KNOWN_ACTIONS)}")
        self.before.clear()
        try:
            event = preconditions.checked_event(self, VERB_OF[name], step)
        except Refusal as refusal:
            return refusal.outcome(self._intent(VERB_OF[name], step))
        effects.apply(self, event, step)
        return Outcome(True, "success", None, (event,), *self._changes())

    def legal_actions(self) -> list[NativeAction]:
        """Every object action that can run, and then the ways to move, as a plan would write them."""
        actions: list[NativeAction] = [self.step_for(event) for event in preconditions.possible_events(self)]
        if self.travels and self.mode.navigation == "steps":
            actions += map(dict, ALFRED_MOVES.values())
        elif self.travels and self.start.ground:
            actions += [teleport_step(pose, self.start.ground.height) for pose in self.start.listed_poses]
        return actions

    def step_for(self, event: Fact) -> dict[str, Any]:
        """In any mode, only force reaches what is shut away."""
        needs_force = self.mode.forces(event[0], self.start) or self.hidden_by(event[1]) is not None
        return format_step(event, self.start.api, needs_force)

    def in_view(self) -> list[str]:
        """A state knows nothing of walls, so this is all that is not shut away."""
        return [name for name in self.things if self.has(name, "present") and not self.hidden_by(name)]

    def _move(self, step: Step) -> Outcome:
        try:
            self.pose = self.pose and moved(self.pose, step)
        except Refusal as refusal:
            return refusal.outcome()
        return Outcome(True, "success")

    def _changes(self) -> Delta:
        """The facts that the step added and removed. Only the objects that it wrote to are compared."""
        changed = [name for name, status in self.before.items() if status != self.status[name]]
        old = [fact for name in changed for fact in self.facts_of(name, self.before[name])]
        new = [fact for name in changed for fact in self.facts_of(name, self.status[name])]
        return difference(old, new)

    def _intent(self, verb: str, step: Step) -> Fact | None:
        """The event that a refused step would have been. None if it names an object that the scene lacks."""
        names = [step[key] for key in ("objectId", "receptacleObjectId") if key in step]
        if not all(isinstance(name, str) and name in self.things for name in names):
            return None
        if verb == "put" and len(names) == 1:  # 5.0 names only the receptacle
            return verb, self.held or ANYTHING, names[0]
        return verb, *names
