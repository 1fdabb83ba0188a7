"""A THOR state as facts in the predicates of the rules. Each predicate is computed only if it is read.

domains/thor/rules.yaml says what each predicate means.
"""

from collections.abc import Iterable, Iterator

from groundplan.model.facts import Fact, Facts
from groundplan.model.scene import AGENT, Scene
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
"""The metadata's name for each of the rules' properties."""


def scene_of(state: State, direct: bool) -> Scene[State]:
    nullary = {"direct": direct, "alfred": state.task is not None, "hand_empty": state.held is None}

    def facts_of(predicate: str) -> list[Fact]:
        if predicate in nullary:
            return [(predicate,)] if nullary[predicate] else []
        if (pairs := _binary(state, predicate)) is not None:
            return [(predicate, *pair) for pair in pairs]
        return [(predicate, name) for name in _unary(state, predicate)]

    types = {name: thing.type for name, thing in state.things.items()}
    objects = {AGENT: "Agent", **types, **dict.fromkeys(LIQUIDS, "Liquid")}
    return Scene(state, objects, Facts(facts_of), guesses=state.guesses, notes=state.notes, api=f"AI2-THOR {state.api}")


def _binary(state: State, predicate: str) -> Iterable[tuple[str, str]] | None:
    """The pairs of which the predicate holds, or None if it does not take two objects."""
    things, statuses = state.things.items(), state.status.items()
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
            return [(name, thing.source) for name, thing in things if thing.source and not state.is_present(name)]
        case "fits":
            return _allowed_placements(state)
        case "straddles":
            return [(name, place) for name in _having(state, "pickupable") for place in _straddled(state, name)]
    return None


def _unary(state: State, predicate: str) -> Iterable[str]:
    """The objects of which the predicate holds. One that is not named here is a trait of objects.csv."""
    things = state.things
    match predicate:
        case "toggleable":
            return [name for name in _having(state, "toggleable") if not things[name].controller]
        case "began_on":
            return _unary(state, "switched_on")
        case "liquid":
            return LIQUIDS
        case "ground":
            return state.floor
        case "carrier":
            return [name for name in _having(state, "pickupable") if "receptacle" in things[name].properties]
        case "hides":
            return [name for name in _having(state, "openable") if things[name].has("hides")]
        case "single_slot":
            return [name for name, thing in things.items() if object_type(thing.type).only_takes]
    if predicate in FLAGS:
        return [name for name, status in state.status.items() if predicate in status.flags]
    if predicate in PROPERTIES:
        return _having(state, PROPERTIES[predicate])
    return [name for name, thing in things.items() if thing.has(predicate)]


def _having(state: State, capability: str) -> list[str]:
    return [name for name, thing in state.things.items() if capability in thing.properties]


def _allowed_placements(state: State) -> Iterator[tuple[str, str]]:
    """Each object with each receptacle that the placement table allows it. The table is read once for a type."""
    things, receptacles = state.things, _having(state, "receptacle")
    places: dict[str, list[str]] = {}
    for name in _having(state, "pickupable"):
        kind = things[name].type
        if kind not in places:
            places[kind] = [place for place in receptacles if may_place(kind, things[place].type)]
        yield from ((name, place) for place in places[kind])


def _straddled(state: State, name: str) -> Iterator[str]:
    """The receptacles that an object is in, or may come to be in, together with another receptacle.

    The rules need these to know when "an object is in one place at a time" is an invariant. A put gives an object one
    parent, so it has several only if it starts so or inherits them: a piece takes the parents of its whole, and the
    contents of a bowl take the bowl's parents when it shatters.
    """
    source, parents = state.things[name].source, state.status[name].parents
    inherits_from = [parent for parent in parents if state.things[parent].has("shatters")]
    if source and not state.is_present(name):
        inherits_from.append(source)
    if len(parents) > 1:
        yield from parents
    for other in inherits_from:
        yield from _straddled(state, other)
        if len(parents) > 1:  # even one inherited parent then stands beside those that it keeps
            yield from state.status[other].parents
