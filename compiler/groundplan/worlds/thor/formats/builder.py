"""Turns the objects that a reader has listed into a state.

Every format leaves something out, and `SceneBuilder.build` infers it: which reported overlaps are containment, which
knob a burner has, which basin a faucet runs into, and which pieces slicing can make. Where the builder guesses, it
notes that on the object, so that a plan which uses the object reports the assumption.
"""

import math
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.model.scene import AGENT
from groundplan.worlds.kit import transitive
from groundplan.worlds.thor.sim.geometry import Position
from groundplan.worlds.thor.sim.state import AlfredTask, Api, State, Status, Thing
from groundplan.worlds.thor.sim.tables import object_type, object_types
from groundplan.worlds.thor.sim.words import LIQUIDS

Shape = TypeVar("Shape")

# In iTHOR a faucet is at most 1.4 m from its basin's centre, measured along the floor.
_FAUCET_REACH_METRES = 1.5


def checked(value: object, shape: type[Shape], place: str) -> Shape:
    """JSON data as the given type, or an error that names the field at fault."""
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: {error}") from None


def position_in_id(name: str) -> Position | None:
    """The position that an iTHOR id such as `Apple|-01.35|+00.95|+00.10` spells."""
    try:
        x, y, z = name.split("|")[1:4]
        # ProcTHOR's ids have whole numbers in these places, which are not coordinates.
        return Position(float(x), float(y), float(z)) if "." in x else None
    except ValueError:
        return None


class SceneBuilder:
    def __init__(self, place: str) -> None:
        self.place = place
        self.things: dict[str, Thing] = {}
        self.status: dict[str, Status] = {}
        self.notes: list[str] = []
        self._guesses: dict[str, dict[str, None]] = {}
        self._overlaps: dict[tuple[str, str], None] = {}
        """Each (child, parent) that the file reports, once and in order."""

    def add(self, name: str, thing: Thing, flags: frozenset[str], liquid: str | None = None) -> None:
        if not name or name == AGENT or name in LIQUIDS:
            raise InputError(f"{self.place}: {name!r} cannot be an objectId")
        if "filled" in flags and liquid is None and thing.type == "WineBottle":
            liquid = "wine"
            self.guess(name, "the scene does not name its liquid, which is taken to be wine")
        is_gone = "sliced" in flags or ("broken" in flags and thing.has("shatters"))
        if not is_gone:
            flags |= {"present"}
        status = Status(flags, (), liquid if "filled" in flags else None)
        if self.things.setdefault(name, thing) != thing or self.status.setdefault(name, status) != status:
            raise InputError(f"{self.place}: two different objects have the id {name}")

    def add_typical(self, name: str, kind: str, position: Position | None, **flags: bool | None) -> None:
        """Adds an object with the properties of its type. A flag that is None or left out starts as is usual for it."""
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
        self._overlaps[name, parent] = None

    def add_flag(self, name: str, flag: str) -> None:
        self.status[name] = replace(self.status[name], flags=self.status[name].flags | {flag})

    def require(self, name: str, named_by: str) -> None:
        if name not in self.things:
            raise InputError(f"{self.place}: {named_by} names {name}, which is not among the objects")

    def build(self, name: str, api: Api, task: AlfredTask | None = None) -> State:
        self._infer_containment()
        self._link_knobs()
        self._link_faucets()
        self._add_pieces()
        guesses = {key: tuple(assumptions) for key, assumptions in self._guesses.items()}
        return State(name, api, self.things, self.status, guesses, tuple(self.notes), task)

    def _infer_containment(self) -> None:
        """Keeps those of the reported overlaps that can be containment.

        THOR lists as a receptacle's contents whatever overlaps it, so a basin can be "in" the mug that stands in it.
        """
        for child, parent in self._overlaps:
            self.require(child, parent)
            self.require(parent, child)
        # Highest child first: where two objects hold each other, the higher one is taken to be in the lower.
        for child, parent in sorted(self._overlaps, key=lambda pair: -self._height(pair[0])):
            if self._can_be_in(child, parent):
                status = self.status[child]
                self.status[child] = replace(status, parents=tuple(sorted((*status.parents, parent))))

    def _height(self, name: str) -> float:
        position = self.things[name].position
        return position.y if position else 0.0

    def _can_be_in(self, child: str, parent: str) -> bool:
        if "present" not in self.status[child].flags or "present" not in self.status[parent].flags:
            return False
        if "holding" in self.status[child].flags or self.things[child].type == "Floor":
            return False
        if "pickupable" in self.things[parent].properties and "pickupable" not in self.things[child].properties:
            return False
        # Containment must not run in a circle.
        return child != parent and child not in transitive(parent, lambda name: self.status[name].parents)

    def _link_knobs(self) -> None:
        for name, thing in list(self.things.items()):
            for burner in thing.controls:
                self.require(burner, name)
                self.things[burner] = replace(self.things[burner], controller=name)

    def _link_faucets(self) -> None:
        """No format says where a faucet's water runs, so it is given the nearest basin within reach."""
        spots = {name: (at.x, at.z) for name, thing in self.things.items() if (at := thing.position)}
        basins = [name for name in spots if self.things[name].has("basin")]
        for name, thing in self.things.items():
            if thing.type == "Faucet" and name in spots and basins:
                distance, basin = min((math.dist(spots[name], spots[basin]), basin) for basin in basins)
                if distance <= _FAUCET_REACH_METRES:
                    self.things[name] = replace(thing, basin=basin)
                    self.guess(name, f"its water is taken to reach everything in the nearest basin, {basin}")

    def _add_pieces(self) -> None:
        """Links each listed piece to its whole, and adds the pieces to come, under the ids that THOR will give them.

        The table lists the sure pieces first, and so does the state.
        """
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
