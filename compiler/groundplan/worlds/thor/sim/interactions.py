"""THOR's contextual interactions: what appliances, fridges and running water do to the objects in them.

There is no clock. An interaction takes effect at once, in the step that brings the object and its cause together.
ALFRED's history flags are stricter: they are set only at the moment of switching on or closing.
"""

from groundplan.worlds.thor.sim.mutable_state import MutableState


def after_change(state: MutableState, name: str) -> None:
    """Lets its surroundings act on an object that has just moved or changed, and on its contents."""
    if state.status[name].parents:
        for item in (name, *state.contents(name)):
            for receptacle in state.surroundings(item):
                _act_on(state, receptacle, item)


def after_switching_on(state: MutableState, device: str) -> None:
    """An appliance acts on its own contents, a faucet on those of its basin, and a knob on those of its burners."""
    thing = state.things[device]
    for receptacle in (thing.basin or device, *thing.controls):
        for item in state.contents(receptacle):
            _act_on(state, receptacle, item)
            if thing.type == "Microwave":
                state.set_flag(item, "heated", True)
            elif thing.basin and state.things[receptacle].type == "SinkBasin":
                state.set_flag(item, "rinsed", True)


def after_closing(state: MutableState, container: str) -> None:
    if state.things[container].type == "Fridge":
        for item in state.contents(container):
            _act_on(state, container, item)
            state.set_flag(item, "cooled", True)


def is_under_water(state: MutableState, name: str) -> bool:
    return any(_has_running_water(state, receptacle) for receptacle in state.surroundings(name))


def is_cooking(state: MutableState, name: str) -> bool:
    return any(state.has(place, "switched_on") and _cooks(state, place, name) for place in state.surroundings(name))


def _cooks(state: MutableState, appliance: str, item: str) -> bool:
    kind, item_kind = state.things[appliance].type, state.things[item].type
    is_heater = state.can(appliance, "isHeatSource") and kind != "CoffeeMachine"
    return is_heater and state.can(item, "cookable") and (kind, item_kind) != ("Microwave", "BreadSliced")  # no toast


def _has_running_water(state: MutableState, receptacle: str) -> bool:
    return state.things[receptacle].has("basin") and any(
        thing.basin == receptacle and state.has(faucet, "switched_on") for faucet, thing in state.things.items()
    )


def _act_on(state: MutableState, receptacle: str, item: str) -> None:
    if state.can(receptacle, "isColdSource"):
        state.set_flag(item, "cold", True)
    elif state.has(receptacle, "switched_on"):
        _run_appliance(state, receptacle, item)
    elif _has_running_water(state, receptacle):
        state.set_flag(item, "dirty", False)
        if state.things[item].type == "Candle":
            state.change_flags(item, remove=["switched_on"])
        _fill_if_empty(state, item, "water")


def _run_appliance(state: MutableState, appliance: str, item: str) -> None:
    kind, item_kind = state.things[appliance].type, state.things[item].type
    if kind == "CoffeeMachine":
        if item_kind == "Mug":
            _fill_if_empty(state, item, "coffee")
            state.set_flag(item, "hot", True)
    elif state.can(appliance, "isHeatSource"):
        state.set_flag(item, "hot", True)
        if _cooks(state, appliance, item):
            state.set_flag(item, "cooked", True)


def _fill_if_empty(state: MutableState, item: str, liquid: str) -> None:
    if state.can(item, "canFillWithLiquid") and not state.has(item, "filled"):
        state.fill(item, liquid)
