"""A scene as the core sees it, whatever its world."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from groundplan.model.facts import Facts

AGENT = "agent"
"""The name of whoever acts, in every world."""

IS = "is:"
"""With a class after it, the predicate that holds of that class's objects."""

State = TypeVar("State")


class Objects(dict[str, str]):
    """Each object's class. States of a scene that share one of these also share its indexes."""

    @cached_property
    def by_class(self) -> Mapping[str, list[str]]:
        by_class: dict[str, list[str]] = {}
        for name, kind in self.items():
            by_class.setdefault(kind, []).append(name)
        return by_class

    @cached_property
    def class_facts(self) -> Facts:
        by_class = self.by_class
        return Facts(lambda predicate: [(predicate, name) for name in by_class.get(predicate.removeprefix(IS), ())])


@dataclass(frozen=True, eq=False, repr=False)
class Scene(Generic[State]):
    """A state with its objects and facts."""

    state: State
    """The world's own immutable form of the whole scene, which is all that a simulator reads."""
    objects: Mapping[str, str]
    """Each object's class, by the name that goals use. Includes `AGENT` and objects yet to be made."""
    facts: Facts
    """The start state, in the predicates of the world's rules."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other names that a goal may use for an object or a class."""
    guesses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For an object, what the reader had to assume. A plan that uses the object rests on it."""
    notes: tuple[str, ...] = ()
    """What the reader mended, for the user to be told."""
    no_goal_reason: str | None = None
    """Why the scene gives no goal, where there is more to say than that it has none."""
    api: str | None = None
    """The version of the simulator that programs for this scene are written for, where versions differ."""

    @property
    def by_class(self) -> Mapping[str, list[str]]:
        """The objects of each class."""
        return self._indexed_objects.by_class

    @cached_property
    def facts_and_classes(self) -> Facts:
        """With the facts that say which class each object is of."""
        classes = self._indexed_objects.class_facts.relations
        facts = self.facts.overlaid(lambda name: classes[name] if name.startswith(IS) else None)
        # What has been built already is taken over, which is quicker than asking each layer for it.
        facts.relations.update({name: own for name, own in self.facts.relations.items() if IS not in name})
        facts.relations.update(classes)
        return facts

    @cached_property
    def _indexed_objects(self) -> Objects:
        return self.objects if isinstance(self.objects, Objects) else Objects(self.objects)
