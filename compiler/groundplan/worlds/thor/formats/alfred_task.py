"""ALFRED's seven tasks: reading one, and its success rule as a goal, after env/tasks.py of askforalfred/alfred."""

from collections.abc import Mapping

from groundplan.errors import InputError, suggest
from groundplan.model.formula import Formula, Literal, all_of, any_of, at_least
from groundplan.worlds.thor.formats.builder import checked
from groundplan.worlds.thor.sim.state import AlfredTask, Thing

_SIMPLE = "pick_and_place_simple"
_TWO = "pick_two_obj_and_place"
_LOOK = "look_at_obj_in_light"
_MOVABLE = "pick_and_place_with_movable_recep"
_FLAG_FOR = {
    "pick_clean_then_place_in_recep": "rinsed",
    "pick_heat_then_place_in_recep": "heated",
    "pick_cool_then_place_in_recep": "cooled",
}
TASK_TYPES = (_SIMPLE, _TWO, _LOOK, _MOVABLE, *_FLAG_FOR)


def read_task(value: object, place: str) -> AlfredTask:
    """From a `task_type` with its parameters, which are under `pddl_params` or beside it."""
    if not (isinstance(value, dict) and "task_type" in value and isinstance(value.get("pddl_params", value), dict)):
        raise InputError(f"{place}: expected text, or an ALFRED task with task_type and pddl_params")
    given = {key: target for key, target in value.get("pddl_params", value).items() if target is not None}
    task = checked({**given, "task_type": value["task_type"]}, AlfredTask, f"{place}, pddl_params")
    check_task(task, place)
    return task


def check_task(task: AlfredTask, place: str) -> None:
    if task.task_type not in TASK_TYPES:
        raise InputError(f"{place}: unknown task_type {task.task_type!r}{suggest(task.task_type, TASK_TYPES)}")
    needed = ["object_target", "toggle_target" if task.task_type == _LOOK else "parent_target"]
    if task.task_type == _MOVABLE:
        needed.append("mrecep_target")
    for target in needed:
        if not getattr(task, target):
            raise InputError(f"{place}: a {task.task_type} task needs pddl_params.{target}")


def task_goal(task: AlfredTask, things: Mapping[str, Thing], *, exact_types: bool = False) -> Formula:
    """The task's success rule, without the condition that a lamp be visible, which needs geometry.

    ALFRED looks for a target's name anywhere in an objectId, so a Potato passes for a Pot.
    With `exact_types` it does not: that goal is what a person means, and it implies the other.
    """

    def named(target: str, *properties: str) -> list[str]:
        """The objects with these properties that pass for the target. Those of its very type come first."""
        found = [name for name, thing in things.items() if target in name and thing.properties.issuperset(properties)]
        exact = [name for name in found if things[name].type == target]
        return exact if exact_types else exact + [name for name in found if name not in exact]

    def placed(name: str, receptacle: str) -> Formula:
        return Literal((things[receptacle].place_word, name, receptacle))

    item_type = f"{task.object_target}Sliced" if task.object_sliced else task.object_target
    items = named(item_type, "pickupable")
    if task.task_type == _LOOK:
        held = any_of(Literal(("holding", item)) for item in items)
        lit = any_of(Literal(("switched_on", lamp)) for lamp in named(task.toggle_target, "toggleable"))
        return all_of((held, lit))

    receptacles = named(task.parent_target, "receptacle")

    def delivered(name: str) -> Formula:
        return any_of(placed(name, receptacle) for receptacle in receptacles if receptacle != name)

    def loaded(carrier: str) -> Formula:
        return any_of(placed(item, carrier) for item in items if item != carrier)

    if task.task_type == _SIMPLE:
        return any_of(map(delivered, items))
    if task.task_type == _TWO:
        return any_of(at_least(2, (placed(item, receptacle) for item in items)) for receptacle in receptacles)
    if task.task_type == _MOVABLE:
        carriers = named(task.mrecep_target, "pickupable", "receptacle")
        return any_of(all_of((loaded(carrier), delivered(carrier))) for carrier in carriers)
    flag = _FLAG_FOR[task.task_type]
    return any_of(all_of((Literal((flag, item)), delivered(item))) for item in items)
