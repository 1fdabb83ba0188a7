"""Which objects look interchangeable at the start, so that a search can try one of them for all.

Two objects are alike if they have the same class and the same unary facts, and stand in the same relations to objects
that are alike in turn. That is colour refinement, cut off after two rounds: enough to tell a slice of the loaf in the
closed fridge from one of the loaf on the table.

It is a guess and not a symmetry of the task. So it only ever decides what is tried first, and no proof rests on it.
"""

from collections.abc import Hashable, Iterable
from functools import cached_property

from groundplan.model.facts import Relation
from groundplan.model.rule import NAMED, RuleSet
from groundplan.passes.conditions import State
from groundplan.passes.schemas import Schemas

_ROUNDS = 2
_MOST_PARTNERS = 3
"""A relation that links an object to more others, such as what it fits into, seldom tells two of a class apart."""


class Likeness:
    def __init__(self, state: State, rules: RuleSet, schemas: Schemas) -> None:
        self._relations, self._classes = state.relations, state.objects
        arities = {predicate: len(parameters) for predicate, parameters in rules.predicates.items()}
        self._unary = [NAMED, *(predicate for predicate, arity in arities.items() if arity == 1)]
        # Of the changing relations, those in mutex groups are the ones that say where a thing is.
        self._binary = [
            predicate
            for predicate, arity in arities.items()
            if arity == 2 and (predicate in schemas.mutex_patterns or predicate not in schemas.fluents)
        ]
        self._colours: dict[tuple[str, int], int] = {}
        self._numbers: dict[Hashable, int] = {}

    def colour(self, name: str, rounds: int = _ROUNDS) -> int:
        """A number that objects share if they are alike. Only its equality with others means anything."""
        if (name, rounds) not in self._colours:
            looks = self._surroundings(name, rounds) if rounds else self._own_looks(name)
            self._colours[name, rounds] = self._numbers.setdefault(looks, len(self._numbers))
        return self._colours[name, rounds]

    def is_like_any(self, name: str, others: Iterable[str]) -> bool:
        kind = self._classes.get(name)
        return any(self._classes.get(other) == kind and self.colour(other) == self.colour(name) for other in others)

    @cached_property
    def _properties(self) -> list[frozenset[str]]:
        """For each unary predicate that has facts, its objects."""
        return [names for predicate in self._unary if (names := self._relations[predicate].column(1))]

    @cached_property
    def _links(self) -> list[Relation]:
        return [relation for predicate in self._binary if (relation := self._relations[predicate]).facts]

    def _own_looks(self, name: str) -> Hashable:
        return self._classes.get(name), *[name in names for names in self._properties]

    def _surroundings(self, name: str, rounds: int) -> Hashable:
        links = set()
        for relation in self._links:
            if 0 < len(facts := relation.about(1, name)) <= _MOST_PARTNERS:
                links.update([(predicate, self.colour(other, rounds - 1)) for predicate, _, other in facts])
        return self.colour(name, 0), frozenset(links)
