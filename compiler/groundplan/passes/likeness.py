"""Which objects look interchangeable at the start, so that a search can try one of them for all.

Two objects are alike if they have the same class and the same unary facts, and stand in the same relations to objects
that are alike in turn. That is colour refinement, cut off after two rounds: enough to tell a slice of the loaf in the
closed fridge from one of the loaf on the table.

It is a guess and not a symmetry of the task. So it only ever decides what is tried first, and no proof rests on it.
"""

from collections.abc import Hashable

from groundplan.model.rule import NAMED
from groundplan.passes.initial_state import InitialStateIndex

_ROUNDS = 2
_MOST_PARTNERS = 3
"""A relation that links an object to more others, such as what it fits into, seldom tells two of a class apart."""


class Likeness:
    def __init__(self, initial: InitialStateIndex) -> None:
        self._initial, schemas = initial, initial.schemas
        arities = {predicate: len(parameters) for predicate, parameters in initial.rules.predicates.items()}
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

    def _own_looks(self, name: str) -> Hashable:
        relations = self._initial.relations
        return self._initial.objects.get(name), *[each for each in self._unary if (each, name) in relations[each].facts]

    def _surroundings(self, name: str, rounds: int) -> Hashable:
        links = set()
        for predicate in self._binary:
            if len(facts := self._initial.relations[predicate].about(1, name)) <= _MOST_PARTNERS:
                links.update([(predicate, self.colour(fact[2], rounds - 1)) for fact in facts])
        return self.colour(name, 0), frozenset(links)
