"""A THOR state as facts in the predicates of the rules. Each predicate is computed only if it is read.

domains/thor/rules.yaml says what each predicate means.
"""

from collections.abc import Iterable, Iterator

from groundplan.model.facts import Fact, Facts
from groundplan.model.scene import AGENT, Scene
from groundplan.worlds.kit import transitive
from groundplan.worlds.thor.sim.mode import Mode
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


def scene_of(state: State, mode: Mode) -> Scene[State]:
    nullary = {"direct": mode.direct, "alfred": state.task is not None, "hand_empty": state.held is None}

    def facts_of(predicate: str) -> list[Fact]:
        if predicate in nullary:
            return [(predicate,)] if nullary[predicate] else []
        if (pairs := _binary(state, predicate)) is not None:
            return [(predicate, *pair) for pair in pairs]
        return [(predicate, name) for name in _unary(state, predicate)]

    types = {name: thing.type for name, thing in state.things.items()}
    objects = {AGENT: "Agent", **types, **dict.fromkeys(LIQUIDS, "Liquid")}
    notes = tuple(dict.fromkeys([*state.notes, *_notes_on_travel(state, mode)]))
    return Scene(state, objects, Facts(facts_of), guesses=state.guesses, notes=notes, api=f"AI2-THOR {state.api}")


def _notes_on_travel(state: State, mode: Mode) -> Iterator[str]:
    if state.task and state.task.toggle_target and not mode.travels_in(state):
        yield "ALFRED also wants the lamp to be visible, which cannot be judged offline"
    if mode.navigation == "steps" and state.ground and not state.ground.reachable:
        yield (
            f"ALFRED's layout of {state.name} was not found, so routes keep to the cells that the trial itself lists; "
            "--layouts says where it is"
        )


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
            return _straddlings(state)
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


def _straddlings(state: State) -> list[tuple[str, str]]:
    """Each object with each receptacle that it is in, or may come to be in, together with another receptacle.

    The rules need these to know when "an object is in one place at a time" is an invariant. A put gives an object one
    parent, so it has several only if it starts so or inherits them. A piece takes the parents of its whole. The
    contents of a bowl take the bowl's parents when it shatters, and anything can be put into the bowl before that.
    """
    things = state.things
    own = {name: _straddled(state, name) for name in _having(state, "pickupable")}
    bowls = [name for name in _unary(state, "carrier") if own[name] and things[name].has("shatters")]
    pairs: list[tuple[str, str]] = []
    for name, places in own.items():
        inherited = [place for bowl in bowls if bowl != name for place in own[bowl]]
        if (whole := things[name].source) and not state.is_present(name):
            inherited += own.get(whole, ())
        pairs += [(name, place) for place in (*places, *inherited) if place != name]
    return pairs


def _straddled(state: State, name: str) -> list[str]:
    """If it starts in several receptacles: those, and any that it gets in place of one that shatters."""
    parents = state.status[name].parents
    if len(parents) < 2:
        return []

    def heirs(place: str) -> tuple[str, ...]:
        return state.status[place].parents if state.things[place].has("shatters") else ()

    places = [*parents, *(heir for parent in parents for heir in transitive(parent, heirs))]
    carriers = [parent for parent in parents if "pickupable" in state.things[parent].properties]
    if len(carriers) > 1 and any(state.things[carrier].has("shatters") for carrier in carriers):
        return _having(state, "receptacle")  # they may be carried anywhere together before one shatters
    return places
