"""What the user's options ask of the simulator."""

from typing import Literal

from msgspec import Struct

from groundplan.worlds.thor.sim.state import State


class Mode(Struct, frozen=True):
    strict: bool = False
    """Refuse what THOR permits and no agent with a body could do."""
    direct: bool = False
    """Even so, permit the direct state changes."""
    navigation: Literal["teleport", "steps", "none"] = "teleport"
    """How the agent gets about, in a scene that has poses."""

    @property
    def needs_means(self) -> bool:
        """Whether cooking needs heat, cleaning water, filling a source, and slicing a knife."""
        return self.strict and not self.direct

    def travels_in(self, state: State) -> bool:
        """Whether the agent is meant to go to what it handles."""
        return state.pose is not None and self.navigation != "none"

    def forces(self, verb: str, state: State) -> bool:
        """An agent that stays put forces every step. One that travels forces only its puts, as ALFRED's experts do."""
        return verb == "put" or not self.travels_in(state)


LAX = Mode()
