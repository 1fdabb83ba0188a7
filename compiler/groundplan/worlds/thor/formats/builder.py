"""What every reader does once it has listed a scene's objects: containment, wiring and pieces."""

import math
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.model.scene import AGENT
from groundplan.worlds.thor.sim.alfred_task import Task
from groundplan.worlds.thor.sim.state import Api, Position, State, Status, Thing
from groundplan.worlds.thor.sim.tables import object_type, object_types
from groundplan.worlds.thor.sim.words import LIQUIDS

Shape = TypeVar("Shape")

# In iTHOR a faucet is at most 1.4 m from its basin's centre, measured along the floor.
_FAUCET_REACH = 1.5


def checked(value: object, shape: type[Shape], place: str) -> Shape:
    """JSON data as the given type, or an error that names the field at fault."""
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: {error}") from None


class Vector(msgspec.Struct, frozen=True):
    x: float
    y: float
    z: float


def position_of(name: str, given: Vector | None = None) -> Position | None:
    """The given position, or else the one that an iTHOR id spells."""
    if given:
        return given.x, given.y, given.z
    try:
        x, y, z = name.split("|")[1:4]
        return (float(x), float(y), float(z)) if "." in x else None
    except ValueError:
        return None


class SceneBuilder:
    def __init__(self, place: str) -> None:
        self.place = place
        self.things: dict[str, Thing] = {}
        self.status: dict[str, Status] = {}
        self.notes: list[str] = []
        self._guesses: dict[str, dict[str, None]] = {}
        self._edges: dict[tuple[str, str], None] = {}

    def add(self, name: str, thing: Thing, flags: frozenset[str], liquid: str | None = None) -> None:
        if not name or name == AGENT or name in LIQUIDS:
            raise InputError(f"{self.place}: {name!r} cannot be an objectId")
        if "filled" in flags and liquid is None and thing.type == "WineBottle":
            liquid = "wine"
            self.guess(name, "the scene does not name its liquid, which is taken to be wine")
        gone = "sliced" in flags or ("broken" in flags and thing.has("shatters"))
        status = Status(flags if gone else flags | {"present"}, (), liquid if "filled" in flags else None)
        if self.things.setdefault(name, thing) != thing or self.status.setdefault(name, status) != status:
            raise InputError(f"{self.place}: two different objects have the id {name}")

    def add_typical(self, name: str, kind: str, position: Position | None, **flags: bool | None) -> None:
        """Add an object whose properties come from the table, as do the flags not given."""
        row = object_type(kind)
        if kind not in object_types():
            self.guess(name, f"the object table lacks the type {kind}, so nothing can be done with it")
        thing = Thing(kind, row.properties, position)
        assumed = sorted(flag for flag in row.starts if flags.get(flag) is None)
        for flag in assumed:
            self.guess(name, f"it is taken to start {flag.replace('_', ' ')}, as a {kind} usually does")
        given = [flag for flag, value in flags.items() if value and thing.can_be(flag)]
        self.add(name, thing, frozenset(assumed + given))

    def guess(self, name: str, assumption: str) -> None:
        self._guesses.setdefault(name, {})[f"{name}: {assumption}"] = None

    def put(self, name: str, parent: str) -> None:
        self._edges[name, parent] = None

    def flag(self, name: str, flag: str) -> None:
        self.status[name] = replace(self.status[name], flags=self.status[name].flags | {flag})

    def require(self, name: str, named_by: str) -> None:
        if name not in self.things:
            raise InputError(f"{self.place}: {named_by} names {name}, which is not among the objects")

    def build(self, name: str, api: Api, task: Task | None = None) -> State:
        self._nest()
        self._wire_knobs()
        self._plumb_faucets()
        self._add_pieces()
        guesses = {key: tuple(assumptions) for key, assumptions in self._guesses.items()}
        return State(name, api, self.things, self.status, guesses, tuple(self.notes), task)

    def _nest(self) -> None:
        """THOR reports overlap, by which a basin can be in its mug. Keep what can be containment."""
        for child, parent in self._edges:
            self.require(child, parent)
            self.require(parent, child)
        # Where two objects hold each other, the higher one is taken to be in the lower.
        for child, parent in sorted(self._edges, key=lambda edge: -self._position(edge[0])[1]):
            status = self.status[child]
            if "present" not in status.flags or "holding" in status.flags:
                continue
            if "present" not in self.status[parent].flags or self.things[child].type == "Floor":
                continue
            if self._is_portable(parent) and not self._is_portable(child):
                continue
            if not self._is_within(parent, child):
                self.status[child] = replace(status, parents=tuple(sorted((*status.parents, parent))))

    def _position(self, name: str) -> Position:
        return self.things[name].position or (0.0, 0.0, 0.0)

    def _is_portable(self, name: str) -> bool:
        return "pickupable" in self.things[name].properties

    def _is_within(self, name: str, outer: str) -> bool:
        pending, seen = [name], {name}
        while pending:
            fresh = set(self.status[pending.pop()].parents) - seen
            seen |= fresh
            pending += fresh
        return outer in seen

    def _wire_knobs(self) -> None:
        for name, thing in list(self.things.items()):
            for burner in thing.controls:
                self.require(burner, name)
                self.things[burner] = replace(self.things[burner], controller=name)

    def _plumb_faucets(self) -> None:
        basins = {
            name: thing.position[::2] for name, thing in self.things.items() if thing.position and thing.has("basin")
        }
        for name, thing in self.things.items():
            if thing.type == "Faucet" and thing.position and basins:
                distance, basin = min((math.dist(thing.position[::2], at), key) for key, at in basins.items())
                if distance <= _FAUCET_REACH:
                    self.things[name] = replace(thing, basin=basin)
                    self.guess(name, f"its water is taken to reach everything in the nearest basin, {basin}")

    def _add_pieces(self) -> None:
        for name, thing in list(self.things.items()):
            whole = name.rpartition("|")[0]
            if whole in self.things and object_type(self.things[whole].type).piece == thing.type:
                self.things[name] = replace(thing, source=whole)
            row = object_type(thing.type)
            if "present" not in self.status[name].flags or not thing.properties & {"sliceable", "breakable"}:
                continue
            for number in row.sure_pieces + row.other_pieces:
                piece = f"{name}|{row.piece}_{number}"
                properties = object_type(row.piece).properties
                self.things.setdefault(piece, Thing(row.piece, properties, thing.position, source=name))
                self.status.setdefault(piece, Status())
                if number in row.other_pieces:
                    self.guess(piece, "the number of pieces depends on the asset, and this one may not appear")
