"""A THOR state as facts in the predicates of the rules. Each predicate is computed only if it is read."""

from collections.abc import Iterable, Iterator

from groundplan.model.facts import Fact, Facts
from groundplan.model.scene import Scene
from groundplan.worlds.thor.sim.stage import Stage
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.thor.sim.tables import may_place, object_type
from groundplan.worlds.thor.sim.words import FLAGS, LIQUIDS

PROPERTIES = {
    **{name: name for name in ("pickupable", "moveable", "receptacle", "openable", "toggleable")},
    **{name: name for name in ("sliceable", "breakable", "cookable", "dirtyable")},
    "fillable": "canFillWithLiquid",
    "consumable": "canBeUsedUp",
    "heat_source": "isHeatSource",
    "cold_source": "isColdSource",
}
"""The metadata flag behind each of the rules' properties."""


def scene_of(state: State, direct: bool) -> Scene[State]:
    facts = Facts(_StateFacts(state, direct).of)
    return Scene(state, state.objects, facts, guesses=state.guesses, notes=state.notes, api=f"AI2-THOR {state.api}")


class _StateFacts:
    def __init__(self, state: State, direct: bool) -> None:
        self._state, self._things, self._status = state, state.things, state.status
        self._switches = {"direct": direct, "alfred": state.task is not None, "hand_empty": state.held is None}

    def of(self, predicate: str) -> list[Fact]:
        if predicate in self._switches:
            return [(predicate,)] if self._switches[predicate] else []
        if (pairs := self._pairs(predicate)) is not None:
            return [(predicate, *pair) for pair in pairs]
        return [(predicate, name) for name in self._members(predicate)]

    def _pairs(self, predicate: str) -> Iterable[tuple[str, str]] | None:
        things, statuses = self._things.items(), self._status.items()
        match predicate:
            case "placed" | "began_in":
                return [(name, parent) for name, status in statuses for parent in status.parents]
            case "filled_with":
                return [(name, status.liquid) for name, status in statuses if status.liquid]
            case "controls":
                return [(name, burner) for name, thing in things for burner in thing.controls]
            case "pours_into":
                return [(name, thing.basin) for name, thing in things if thing.basin]
            case "piece_of":
                return [(name, thing.source) for name, thing in things if thing.source and self._is_uncut(name)]
            case "fits":
                return self._fitting()
            case "straddles":
                return [(name, place) for name in self._having("pickupable") for place in self._overlaps(name)]
        return None

    def _members(self, predicate: str) -> Iterable[str]:
        things = self._things
        if predicate in FLAGS:
            return [name for name, status in self._status.items() if predicate in status.flags]
        match predicate:
            case "toggleable":
                return [name for name in self._having("toggleable") if not things[name].controller]
            case "began_on":
                return self._members("switched_on")
            case "liquid":
                return LIQUIDS
            case "ground":
                return Stage(self._state).floor()
            case "carrier":
                return [name for name in self._having("pickupable") if "receptacle" in things[name].properties]
            case "hides":
                return [name for name in self._having("openable") if things[name].has("hides")]
            case "single_slot":
                return [name for name, thing in things.items() if object_type(thing.type).only_takes]
            case _ if predicate in PROPERTIES:
                return self._having(PROPERTIES[predicate])
        return [name for name, thing in things.items() if thing.has(predicate)]

    def _having(self, capability: str) -> list[str]:
        return [name for name, thing in self._things.items() if capability in thing.properties]

    def _is_uncut(self, piece: str) -> bool:
        return "present" not in self._status[piece].flags

    def _fitting(self) -> Iterator[tuple[str, str]]:
        things, receptacles = self._things, self._having("receptacle")
        places: dict[str, list[str]] = {}
        for name in self._having("pickupable"):
            kind = things[name].type
            if kind not in places:
                places[kind] = [place for place in receptacles if may_place(kind, things[place].type)]
            yield from ((name, place) for place in places[kind])

    def _overlaps(self, name: str) -> Iterator[str]:
        """The places that it shares, or will if its whole is cut or its bowl shatters."""
        source, parents = self._things[name].source, self._status[name].parents
        forebears = [source] if source and self._is_uncut(name) else []
        forebears += [parent for parent in parents if self._things[parent].has("shatters")]
        if len(parents) > 1:
            yield from parents
        for forebear in forebears:
            yield from self._overlaps(forebear)
            if len(parents) > 1:
                yield from self._status[forebear].parents
