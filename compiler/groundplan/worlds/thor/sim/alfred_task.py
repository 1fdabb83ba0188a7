"""ALFRED's seven tasks as goals, after env/tasks.py of askforalfred/alfred."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from groundplan.errors import InputError, suggest
from groundplan.model.formula import Formula, Literal, all_of, any_of, at_least

if TYPE_CHECKING:
    from groundplan.worlds.thor.sim.state import Thing

_SIMPLE = "pick_and_place_simple"
_TWO = "pick_two_obj_and_place"
_LOOK = "look_at_obj_in_light"
_MOVABLE = "pick_and_place_with_movable_recep"
_MARK_FOR = {
    "pick_clean_then_place_in_recep": "rinsed",
    "pick_heat_then_place_in_recep": "heated",
    "pick_cool_then_place_in_recep": "cooled",
}
TASK_TYPES = (_SIMPLE, _TWO, _LOOK, _MOVABLE, *_MARK_FOR)


class Task(Struct, frozen=True):
    """A trial's `task_type` and `pddl_params`."""

    task_type: str
    object_target: str
    parent_target: str = ""
    mrecep_target: str = ""
    toggle_target: str = ""
    object_sliced: bool = False

    def check(self, place: str) -> None:
        if self.task_type not in TASK_TYPES:
            raise InputError(f"{place}: unknown task_type {self.task_type!r}{suggest(self.task_type, TASK_TYPES)}")
        needed = ["object_target", "toggle_target" if self.task_type == _LOOK else "parent_target"]
        if self.task_type == _MOVABLE:
            needed.append("mrecep_target")
        for target in needed:
            if not getattr(self, target):
                raise InputError(f"{place}: a {self.task_type} task needs pddl_params.{target}")

    def goal(self, things: Mapping[str, "Thing"], *, exact_types: bool = False) -> Formula:
        """The success rule, but for a lamp's being visible.

        ALFRED looks for a target's name anywhere in an objectId, so a Potato passes for a Pot.
        With `exact_types` it does not: that goal is what a person means, and it implies the other.
        """

        def named(target: str, *properties: str) -> list[str]:
            found = [
                name
                for name, thing in things.items()
                if target in name
                and thing.properties.issuperset(properties)
                and (thing.type == target or not exact_types)
            ]
            return sorted(found, key=lambda name: things[name].type != target)

        def placed(name: str, receptacle: str) -> Formula:
            return Literal((things[receptacle].place_word, name, receptacle))

        items = named(self.object_target + ("Sliced" if self.object_sliced else ""), "pickupable")
        if self.task_type == _LOOK:
            held = any_of(Literal(("holding", item)) for item in items)
            lit = any_of(Literal(("switched_on", lamp)) for lamp in named(self.toggle_target, "toggleable"))
            return all_of((held, lit))

        receptacles = named(self.parent_target, "receptacle")

        def delivered(name: str) -> Formula:
            return any_of(placed(name, receptacle) for receptacle in receptacles if receptacle != name)

        def loaded(carrier: str) -> Formula:
            return any_of(placed(item, carrier) for item in items if item != carrier)

        if self.task_type == _SIMPLE:
            return any_of(map(delivered, items))
        if self.task_type == _TWO:
            return any_of(at_least(2, (placed(item, each) for item in items)) for each in receptacles)
        if self.task_type == _MOVABLE:
            carriers = named(self.mrecep_target, "pickupable", "receptacle")
            return any_of(all_of((loaded(carrier), delivered(carrier))) for carrier in carriers)
        mark = _MARK_FOR[self.task_type]
        return any_of(all_of((Literal((mark, item)), delivered(item))) for item in items)
