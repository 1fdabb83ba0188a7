"""ALFRED's seven tasks: reading one, and judging it, after env/tasks.py of askforalfred/alfred."""

from groundplan.errors import InputError, suggest
from groundplan.model.formula import Formula, Literal, all_of, any_of, at_least, conjuncts
from groundplan.worlds.thor.formats.builder import checked
from groundplan.worlds.thor.sim.state import AlfredTask, State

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


class TaskGoal:
    """The goal of a state's ALFRED task.

    ALFRED looks for a target's name anywhere in an objectId, so a Potato passes for a Pot.
    With `exact_types` it does not: that goal is what a person means, and it implies the other.
    """

    def __init__(self, task: AlfredTask, state: State, *, exact_types: bool = False) -> None:
        self._task, self._state, self._exact_types = task, state, exact_types
        item_type = f"{task.object_target}Sliced" if task.object_sliced else task.object_target
        self._items = self._named(item_type, "pickupable")
        self._receptacles = self._named(task.parent_target, "receptacle")

    def success_rule(self) -> Formula:
        conditions = self._conditions()
        return all_of(conditions) if self._task.task_type == _LOOK else conditions[-1]

    def conditions(self) -> list[Formula]:
        """What ALFRED's goal-condition score counts. They all hold just when the success rule does."""
        slices = [Literal(("present", item)) for item in self._items]
        counts = (1, 2) if self._task.task_type == _TWO else (1,)
        cut = [at_least(count, slices) for count in counts] if self._task.object_sliced else []
        return cut + self._conditions()

    def beside(self, goal: Formula) -> list[Formula] | None:
        """The goal's other conjuncts, or None if it does not include the success rule."""
        parts, rule = conjuncts(goal), conjuncts(self.success_rule())
        return [part for part in parts if part not in rule] if all(part in parts for part in rule) else None

    def _conditions(self) -> list[Formula]:
        """Without those on slicing. Except in a task with a lamp, the last implies the others."""
        task, items = self._task, self._items
        if task.task_type == _LOOK:
            held = any_of(Literal(("holding", item)) for item in items)
            return [held, any_of(map(self._shining, self._named(task.toggle_target, "toggleable")))]
        delivered = [self._delivered(item) for item in items]
        if task.task_type == _SIMPLE:
            return [any_of(delivered)]
        if task.task_type == _TWO:
            pairs = (at_least(2, (self._placed(item, place) for item in items)) for place in self._receptacles)
            return [any_of(delivered), any_of(pairs)]
        if task.task_type == _MOVABLE:
            carriers = self._named(task.mrecep_target, "pickupable", "receptacle")
            prepared = [any_of(self._placed(item, each) for item in items if item != each) for each in carriers]
            delivered = [self._delivered(carrier) for carrier in carriers]
        else:
            prepared = [Literal((_FLAG_FOR[task.task_type], item)) for item in items]
        return [any_of(prepared), any_of(delivered), any_of(map(all_of, zip(prepared, delivered, strict=True)))]

    def _named(self, target: str, *properties: str) -> list[str]:
        """The objects with these properties that pass for the target. Those of its very type come first."""
        things = self._state.things
        found = [name for name, thing in things.items() if target in name and thing.properties.issuperset(properties)]
        exact = [name for name in found if things[name].type == target]
        return exact if self._exact_types else exact + [name for name in found if name not in exact]

    def _placed(self, name: str, receptacle: str) -> Formula:
        return Literal((self._state.things[receptacle].place_word, name, receptacle))

    def _delivered(self, name: str) -> Formula:
        return any_of(self._placed(name, receptacle) for receptacle in self._receptacles if receptacle != name)

    def _shining(self, lamp: str) -> Formula:
        """The lamp must also be visible, which only a scene with poses can tell."""
        is_on = Literal(("switched_on", lamp))
        return all_of([is_on, Literal(("visible", lamp))]) if self._state.pose else is_on


def task_goal(state: State, *, exact_types: bool = False) -> Formula | None:
    return TaskGoal(state.task, state, exact_types=exact_types).success_rule() if state.task else None
