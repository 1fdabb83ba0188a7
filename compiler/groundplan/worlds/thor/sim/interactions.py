"""What appliances, fridges and running water do to the objects in them, unasked."""

from groundplan.worlds.thor.sim.stage import Stage


def settle(stage: Stage, name: str) -> None:
    """Let its surroundings act on an object that has just moved or changed, and on its contents."""
    if stage.status[name].parents:
        for item in (name, *stage.contents(name)):
            for receptacle in stage.surroundings(item):
                _act_on(stage, receptacle, item)


def start(stage: Stage, device: str) -> None:
    """Run a device that has just been switched on."""
    thing = stage.things[device]
    for receptacle in (thing.basin or device, *thing.controls):
        for item in stage.contents(receptacle):
            _act_on(stage, receptacle, item)
            if thing.type == "Microwave":
                stage.mark(item, ["heated"])
            elif thing.basin and stage.things[receptacle].type == "SinkBasin":
                stage.mark(item, ["rinsed"])


def shut(stage: Stage, container: str) -> None:
    if stage.things[container].type == "Fridge":
        for item in stage.contents(container):
            _act_on(stage, container, item)
            stage.mark(item, ["cooled"])


def is_under_water(stage: Stage, name: str) -> bool:
    return any(_has_running_water(stage, receptacle) for receptacle in stage.surroundings(name))


def _has_running_water(stage: Stage, receptacle: str) -> bool:
    return stage.things[receptacle].has("basin") and any(
        thing.basin == receptacle and stage.has(faucet, "switched_on") for faucet, thing in stage.things.items()
    )


def _act_on(stage: Stage, receptacle: str, item: str) -> None:
    if stage.can(receptacle, "isColdSource"):
        stage.switch(item, "cold", True)
    elif stage.has(receptacle, "switched_on"):
        _run_appliance(stage, receptacle, item)
    elif _has_running_water(stage, receptacle):
        stage.mark(item, remove=["dirty", "switched_on"] if stage.things[item].type == "Candle" else ["dirty"])
        _fill_if_empty(stage, item, "water")


def _run_appliance(stage: Stage, appliance: str, item: str) -> None:
    kind, item_kind = stage.things[appliance].type, stage.things[item].type
    if kind == "CoffeeMachine":
        if item_kind == "Mug":
            _fill_if_empty(stage, item, "coffee")
            stage.switch(item, "hot", True)
    elif stage.can(appliance, "isHeatSource"):
        stage.switch(item, "hot", True)
        if stage.can(item, "cookable") and (kind, item_kind) != ("Microwave", "BreadSliced"):
            stage.mark(item, ["cooked"])


def _fill_if_empty(stage: Stage, item: str, liquid: str) -> None:
    if stage.can(item, "canFillWithLiquid") and not stage.has(item, "filled"):
        stage.fill(item, liquid)
