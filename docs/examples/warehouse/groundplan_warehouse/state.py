"""One moment of a warehouse. It is also the format of a scene file."""

from typing import Literal

from msgspec import Struct

from groundplan.worlds import AGENT, Fact


class State(Struct, frozen=True):
    corridors: list[tuple[str, str]]
    robot: str
    """The room that the robot is in."""
    crates: dict[str, str | None]
    """The room that each crate is in. None for the one on the robot's fork."""
    shutters: dict[str, Literal["open", "closed"]] = {}
    """The rooms that have a shutter, which keeps the robot out while it is closed."""
    goal: str | None = None

    @property
    def rooms(self) -> list[str]:
        return sorted({room for corridor in self.corridors for room in corridor})

    @property
    def load(self) -> str | None:
        return next((crate for crate, room in self.crates.items() if room is None), None)

    def is_next_door(self, room: str) -> bool:
        return (self.robot, room) in self.corridors or (room, self.robot) in self.corridors

    def facts(self) -> list[Fact]:
        """All that a goal can say and that is true."""
        crates = [("inside", crate, room) if room else ("holding", crate) for crate, room in self.crates.items()]
        shutters = [(position, room) for room, position in self.shutters.items()]
        return [("inside", AGENT, self.robot), *crates, *shutters]
