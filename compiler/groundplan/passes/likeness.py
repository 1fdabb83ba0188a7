"""Which objects look interchangeable at the start, so that a search can try one of them for all.

Two objects are alike if they have the same class and the same unary facts, bear about as many things, and stand in the
same relations to objects that are alike in turn. That is colour refinement, cut off after two rounds: enough to tell a
slice of the loaf in the closed fridge from one of the loaf on the table.

It is a guess and not a symmetry of the task. So it only ever decides what is tried first, and no proof rests on it.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache

from groundplan.model.facts import Fact, Relation
from groundplan.model.rule import NAMED, RuleSet
from groundplan.passes.conditions import State
from groundplan.passes.schemas import Schemas

_ROUNDS = 2
_HEAVY_LOAD = 4
_MOST_PARTNERS = 3
"""A relation that links an object to more others, such as what it fits into, seldom tells two of a class apart."""


class Likeness:
    def __init__(self, state: State, rules: RuleSet, schemas: Schemas) -> None:
        self._relations, self._classes = state.relations, state.objects
        self._unary, self._binary, self._places = _predicates_of(rules, schemas)
        self._colours: dict[tuple[str, int], int] = {}
        self._links: dict[str, Sequence[Fact]] = {}
        self._numbers: dict[Hashable, int] = {}

    def colour(self, name: str, rounds: int = _ROUNDS) -> int:
        """A number that objects share if they are alike. Only its equality with others means anything."""
        if (name, rounds) not in self._colours:
            looks = self._surroundings(name, rounds) if rounds else self._own_looks(name)
            self._colours[name, rounds] = self._numbers.setdefault(looks, len(self._numbers))
        return self._colours[name, rounds]

    def links(self, name: str) -> Sequence[Fact]:
        """The binary facts, with this object first, that go into its colour."""
        if name not in self._links:
            groups = [relation.about(1, name) for relation in self._binary_relations]
            self._links[name] = [fact for facts in groups if len(facts) <= _MOST_PARTNERS for fact in facts]
        return self._links[name]

    def is_like_any(self, name: str, others: Iterable[str]) -> bool:
        kind = self._classes.get(name)
        return any(self._classes.get(other) == kind and self.colour(other) == self.colour(name) for other in others)

    @cached_property
    def _properties(self) -> list[Collection[str]]:
        """For each unary predicate that has facts, its objects."""
        return [names for predicate in self._unary if (names := self._relations[predicate].column(1))]

    @cached_property
    def _binary_relations(self) -> list[Relation]:
        return [relation for predicate in self._binary if (relation := self._relations[predicate]).facts]

    def _own_looks(self, name: str) -> Hashable:
        return self._classes.get(name), *[name in names for names in self._properties]

    def _surroundings(self, name: str, rounds: int) -> Hashable:
        links = frozenset([(predicate, self.colour(other, rounds - 1)) for predicate, _, other in self.links(name)])
        loads = [min(len(self._relations[predicate].about(2, name)), _HEAVY_LOAD) for predicate in self._places]
        return self.colour(name, 0), links, *loads


@lru_cache(maxsize=32)
def _predicates_of(rules: RuleSet, schemas: Schemas) -> tuple[list[str], list[str], list[str]]:
    """Those that go into a colour: the unary ones, the binary ones, and those of the latter that change."""
    arities = {predicate: len(parameters) for predicate, parameters in rules.predicates.items()}
    unary = [NAMED, *(predicate for predicate, arity in arities.items() if arity == 1)]
    # Of the changing relations, those in mutex groups are the ones that say where a thing is.
    binary = [
        predicate
        for predicate, arity in arities.items()
        if arity == 2 and (predicate in schemas.mutex_patterns or predicate not in schemas.fluents)
    ]
    return unary, binary, [predicate for predicate in binary if predicate in schemas.fluents]
