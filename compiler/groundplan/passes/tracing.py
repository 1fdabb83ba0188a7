"""A view of a scene that hides its objects' names, and notes each question that a pass asks of it.

Objects get *aliases*, numbered in the order in which they come up: first those of the goal, then those in the answers.
A pass that sees only this view can depend on nothing but the answers. So it would do just the same in any other scene
that gave the same answers, which is what `reuse` relies on.

That holds under every hash seed only if the aliases do not depend on the order of a set. So where a pass goes through a
set of objects and asks about each, it sorts them first.

A question whose answer has many objects, such as what can be picked up, raises `NotLocalError`. Hardly another task
would get the same answer. Most such sets are wanted only to test a few objects against, so they are not listed until
that cannot be avoided.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from functools import cached_property
from typing import Any, NoReturn, TypeAlias

from msgspec import Struct

from groundplan.model.facts import NO_OBJECTS, Fact, Facts, Relation
from groundplan.model.rule import RuleSet
from groundplan.model.scene import IS, Scene

_MOST_AT_FIRST = 8
"""A task on more objects seldom has the shape of an earlier one."""
_MOST_LISTED = 8
"""The most objects that one answer may have."""
_MOST_INTERSECTIONS = 200
"""In one query. To intersect unions is to multiply them out, so a condition could ask for millions."""
_ALIASES = tuple(f"#{number:02}" for number in range(40))
_FIRST_ALIASES = _ALIASES[:_MOST_AT_FIRST]
_VERY_MANY = 100_000


class NotLocalError(Exception):
    """The work looks at more than the surroundings of a few objects."""


class Aliases:
    """The aliases given so far in one scene. The rules' constants are their own."""

    __slots__ = ("_first", "constants", "meaning", "of", "predicates", "relations", "scene")

    def __init__(self, scene: Scene[Any], rules: RuleSet, names: Iterable[str]) -> None:
        """`names` get the first aliases. Raises NotLocalError if they are too many."""
        constants, self.predicates = rules.constants, rules.predicates
        self.scene, self.relations, self.constants = scene, scene.facts_and_classes.relations, constants
        self._first = tuple(dict.fromkeys((*constants, *names)))
        if len(self._first) > len(constants) + _MOST_AT_FIRST:
            raise NotLocalError
        self.start_over()

    def start_over(self) -> None:
        """Forgets all but the first aliases."""
        aliases = self.constants + _FIRST_ALIASES
        self.of = dict(zip(self._first, aliases))  # noqa: B905 (there are aliases to spare)
        """By object."""
        self.meaning = dict(zip(aliases, self._first))  # noqa: B905
        """By alias."""

    def listed(self, names: AbstractSet[str]) -> frozenset[str] | None:
        """The aliases of these objects. None if they are too many."""
        if len(names) > _MOST_LISTED or len(self.of) + len(names) > len(_ALIASES):
            return None
        return frozenset([self.of.get(name) or self._add(name) for name in sorted(names)])

    def revealed(self, fact: Fact) -> Fact:
        return tuple(map(self.meaning.get, fact, fact))

    def holds(self, fact: Fact) -> bool:
        return self.revealed(fact) in self.relations[fact[0]].facts

    def _add(self, name: str) -> str:
        alias = _ALIASES[len(self.of) - len(self.constants)]
        self.of[name], self.meaning[alias] = alias, name
        return alias


class _Inquiry(Struct, frozen=True):
    """A question other than whether a fact holds. An answer of None says that the objects are too many to list."""

    def answer(self, aliases: Aliases) -> Hashable:
        raise NotImplementedError


Question: TypeAlias = Fact | _Inquiry
"""About objects that have aliases. Most are facts, and ask whether they hold."""

_Lookup: TypeAlias = tuple[str, int, int, str]
"""A predicate and a position in its facts. Then 0 for all of them, or another position and the alias that is there."""
_Query: TypeAlias = tuple[tuple[_Lookup, ...], ...]
"""A union of intersections."""


def _objects_of(query: _Query, aliases: Aliases) -> AbstractSet[str]:
    found: AbstractSet[str] = NO_OBJECTS
    for lookups in query:
        common: AbstractSet[str] | None = None
        for predicate, position, known, alias in lookups:
            relation = aliases.relations[predicate]
            if not relation.facts:
                common = None
                break
            names = relation.partners(known, aliases.meaning[alias], position) if known else relation.column(position)
            if not (common := names if common is None else common & names):
                break
        if common:
            found = found | common if found else common
    return found


class _IsIn(_Inquiry, frozen=True):
    query: _Query
    alias: str

    def answer(self, aliases: Aliases) -> bool:
        return aliases.meaning[self.alias] in _objects_of(self.query, aliases)


class _AllIn(_Inquiry, frozen=True):
    query: _Query

    def answer(self, aliases: Aliases) -> frozenset[str] | None:
        names = _objects_of(self.query, aliases)
        return aliases.listed(names) if names else NO_OBJECTS


class _Exists(_Inquiry, frozen=True):
    constant: str

    def answer(self, aliases: Aliases) -> bool:
        return self.constant in aliases.scene.objects


class _Value(_Inquiry, frozen=True):
    term: Fact

    def answer(self, aliases: Aliases) -> int:
        return aliases.scene.facts.value_of(aliases.revealed(self.term))


Step: TypeAlias = tuple[Question, Hashable]
"""A question with its answer."""


def first_departure(steps: Sequence[Step], aliases: Aliases) -> tuple[int, Hashable] | None:
    """The first of these questions that the scene answers otherwise, by number, with that answer."""
    relations, meaning = aliases.relations, aliases.meaning
    for index, (question, expected) in enumerate(steps):
        if not isinstance(question, tuple):
            answer = question.answer(aliases)
        elif len(question) == 2:  # this is hot, so the commonest is answered in place
            predicate, alias = question
            answer = (predicate, meaning.get(alias)) in relations[predicate].facts
        else:
            answer = aliases.holds(question)
        if answer != expected:
            return index, answer
    return None


class Trace:
    """The questions that have been asked, in order, each with its answer."""

    def __init__(self, aliases: Aliases) -> None:
        self.answers: dict[Question, Any] = {}
        self._aliases = aliases

    def view(self) -> Scene[None]:
        """The scene, such that reading it adds to this trace."""
        facts = Facts(lambda predicate: _TracedRelation(self, predicate), lambda term: self.ask(_Value(term)))
        return _TracedScene(None, _TracedObjects(self, self._aliases), facts)

    def is_in(self, query: _Query, alias: str) -> bool:
        """To be in the column of a unary predicate is to have its fact, so that the two are one question."""
        if len(query) == len(query[0]) == 1:
            predicate = query[0][0][0]
            if predicate.startswith(IS) or len(self._aliases.predicates.get(predicate, ())) == 1:
                return bool(self.ask((predicate, alias)))
        return bool(self.ask(_IsIn(query, alias)))

    def ask(self, question: Question) -> Any:
        if (answer := self.answers.get(question)) is None:
            answer = self._aliases.holds(question) if isinstance(question, tuple) else question.answer(self._aliases)
            self.answers[question] = answer
        return answer


class _TracedScene(Scene[None]):
    @cached_property
    def facts_and_classes(self) -> Facts:
        return self.facts


def _not_local(*_: object) -> NoReturn:
    raise NotLocalError


class _TracedObjects(Mapping[str, str]):
    """It says only whether a name is an object's. Classes are asked about as facts."""

    def __init__(self, trace: Trace, aliases: Aliases) -> None:
        self._trace, self._known, self._constants = trace, aliases.meaning, aliases.constants

    def __contains__(self, name: Any) -> bool:
        return bool(self._trace.ask(_Exists(name))) if name in self._constants else name in self._known

    __getitem__ = __iter__ = __len__ = _not_local


class _TracedFacts(AbstractSet[Fact]):
    def __init__(self, trace: Trace, flipped: frozenset[Fact]) -> None:
        self._trace, self._flipped = trace, flipped
        self._truths: dict[Fact, bool] = {}

    def __contains__(self, fact: Any) -> bool:
        truth = self._truths.get(fact)
        if truth is None:
            in_scene = self._trace.ask(fact)
            truth = self._truths[fact] = in_scene != (fact in self._flipped)
        return truth

    __iter__ = __len__ = _not_local


class _TracedRelation(Relation):
    def __init__(self, trace: Trace, predicate: str, flipped: frozenset[Fact] = frozenset()) -> None:
        self._trace, self._predicate, self._flipped = trace, predicate, flipped
        self.facts = _TracedFacts(trace, flipped)  # type: ignore[assignment]

    def flipping(self, changes: Collection[Fact]) -> Relation:
        return _TracedRelation(self._trace, self._predicate, self._flipped.symmetric_difference(changes))

    def column(self, position: int) -> AbstractSet[str]:
        return self._looked_up((self._predicate, position, 0, ""))

    def partners(self, known: int, name: str, position: int) -> AbstractSet[str]:
        return self._looked_up((self._predicate, position, known, name))

    def _looked_up(self, lookup: _Lookup) -> AbstractSet[str]:
        """With the objects of all flipped facts, true or false. A few too many do no harm among candidates."""
        others = frozenset([fact[lookup[1]] for fact in self._flipped]) if self._flipped else NO_OBJECTS
        return _UnlistedObjects(self._trace, ((lookup,),), others)

    def about(self, position: int, name: str) -> Collection[Fact]:
        raise NotLocalError


class _UnlistedObjects(AbstractSet[str]):
    """Those that a query gives, and a few `others`.

    Its size and its truth value may err on the side of more objects, as any set of candidates may.
    """

    def __init__(self, trace: Trace, query: _Query, others: frozenset[str]) -> None:
        self._trace, self._query, self._others = trace, query, others

    def __contains__(self, name: Any) -> bool:
        return name in self._others or self._trace.is_in(self._query, name)

    def __iter__(self) -> Iterator[str]:
        if (names := self._listed()) is None:
            raise NotLocalError
        return iter(names)

    def __len__(self) -> int:
        return _VERY_MANY if (names := self._listed()) is None else len(names)

    def __bool__(self) -> bool:
        return True

    def __and__(self, other: AbstractSet[Any]) -> AbstractSet[str]:
        if not isinstance(other, _UnlistedObjects):
            return frozenset(filter(self.__contains__, sorted(other)))
        if len(self._query) * len(other._query) > _MOST_INTERSECTIONS:
            raise NotLocalError
        query = tuple([first + second for first in self._query for second in other._query])
        if others := self._others | other._others:
            others = frozenset([name for name in sorted(others) if name in self and name in other])
        return _UnlistedObjects(self._trace, query, others)

    def __or__(self, other: AbstractSet[Any]) -> AbstractSet[Any]:
        if not isinstance(other, _UnlistedObjects):
            return _UnlistedObjects(self._trace, self._query, self._others.union(other))
        return _UnlistedObjects(self._trace, self._query + other._query, self._others | other._others)

    __rand__, __ror__ = __and__, __or__

    def _listed(self) -> frozenset[str] | None:
        names: frozenset[str] | None = self._trace.ask(_AllIn(self._query))
        return None if names is None else names | self._others
