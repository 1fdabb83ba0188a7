"""What a precondition of a verb is, and the two uses of a list of them.

Each is about a single argument of an act: its character, its first object or its second. `check` tests a given act.
A `Sieve` finds every act that would pass. Since no condition joins two arguments, it can sift the nodes for each
argument apart, and the acts are all the combinations of what is left.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from groundplan.worlds.kit import Refusal
from groundplan.worlds.virtualhome.sim.actor import Actor
from groundplan.worlds.virtualhome.sim.view import View

Someone: TypeAlias = Actor[View]
Selection: TypeAlias = Callable[[Someone], Collection[int]]

# The positions of an act's arguments.
CHARACTER, FIRST_OBJECT, SECOND_OBJECT = range(3)


class Condition(Struct, frozen=True):
    is_met: Callable[[Someone, int], bool]
    """Of the node that is the argument."""
    refusal: Callable[[Someone, int], Refusal]
    """For a node that does not meet it."""
    about: int = FIRST_OBJECT
    all_meeting: Selection | None = None
    """Exactly the nodes that meet it, where there is a quicker way to them than to test each node."""

    def of_second_object(self) -> "Condition":
        return replace(self, about=SECOND_OBJECT)


def check(conditions: Iterable[Condition], actor: Someone, objects: Sequence[int]) -> None:
    """Raises the Refusal of the first condition that is not met."""
    arguments = (actor.id, *objects)
    for condition in conditions:
        if not condition.is_met(actor, arguments[condition.about]):
            raise condition.refusal(actor, arguments[condition.about])


class Sieve:
    """Finds the objects that meet conditions, in one state. A selection that several verbs share is made once."""

    def __init__(self, actor: Someone) -> None:
        self._actor = actor
        self._selected: dict[Selection, Collection[int]] = {}

    def legal_objects(self, conditions: Sequence[Condition], count: int) -> list[list[int]] | None:
        """For each of a verb's `count` objects, the nodes that will do, by id. None if the character is unfit."""
        actor = self._actor
        if not all(each.is_met(actor, actor.id) for each in conditions if each.about == CHARACTER):
            return None
        positions = (FIRST_OBJECT, SECOND_OBJECT)[:count]
        return [self._meeting([each for each in conditions if each.about == position]) for position in positions]

    def _meeting(self, conditions: Sequence[Condition]) -> list[int]:
        """Selections come first, since they leave few nodes for the other conditions to test."""
        actor = self._actor
        selections = [self._select(each.all_meeting) for each in conditions if each.all_meeting]
        nodes = sorted(set(selections[0]).intersection(*selections[1:]) if selections else actor.graph.nodes)
        for is_met in [each.is_met for each in conditions if not each.all_meeting]:
            nodes = [node for node in nodes if is_met(actor, node)]
        return nodes

    def _select(self, selection: Selection) -> Collection[int]:
        if selection not in self._selected:
            self._selected[selection] = selection(self._actor)
        return self._selected[selection]


def one_of(selection: Selection, refusal: Callable[[Someone, int], Refusal]) -> Condition:
    """The object is among a few nodes that are quickly listed."""
    return Condition(lambda actor, node: node in selection(actor), refusal, all_meeting=selection)


def never(reason: str, status: str = "failed") -> Condition:
    """For a verb that is not run at all."""
    return Condition(lambda *_: False, lambda *_: Refusal(reason, status=status), CHARACTER)
