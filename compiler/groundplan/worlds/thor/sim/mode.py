"""What the user's options ask of the simulator."""

from msgspec import Struct


class Mode(Struct, frozen=True):
    strict: bool = False
    """Refuse what THOR permits and no agent with a body could do."""
    direct: bool = False
    """Even so, permit the direct state changes."""

    @property
    def needs_means(self) -> bool:
        """Whether cooking needs heat, cleaning water, filling a source, and slicing a knife."""
        return self.strict and not self.direct


LAX = Mode()
