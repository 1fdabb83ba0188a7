"""A game's PDDL goal as a ground formula in goal words.

Every goal of ALFWorld is a conjunctive query: atoms under `and` and `exists`. It is ground by trying the objects for
one variable at a time. Three things keep the formula small, since it is judged after every step of an episode:

- atoms that share no variable are ground apart;
- variables that differ only in having to differ become a count;
- a location, or a receptacle, that serves only to say where the agent is becomes `near`.

The last also keeps out of the goal where anything is, which an agent that has to search must not learn from it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from groundplan.errors import InputError
from groundplan.model.facts import Fact
from groundplan.model.formula import EQUALS, FALSE, TRUE, Formula, Literal, all_of, any_of, at_least, bind
from groundplan.worlds.alfworld.formats.problem import (
    SIGNATURES,
    Form,
    Problem,
    class_of_type,
    misuse,
    show_form,
    typed_list,
)
from groundplan.worlds.alfworld.sim.state import Game
from groundplan.worlds.alfworld.sim.words import AGENT_WORDS, FLUENTS, PROPERTIES, WORDS

_MAX_VARIABLES = 8
_MAX_ASSIGNMENTS = 50_000
_STATIC_WORDS = {**PROPERTIES, "objecttype": "class", "receptacletype": "class"}
_WORD_OF = {**FLUENTS, **_STATIC_WORDS, "receptacleatlocation": "stands_at"}


def read_goal(problem: Problem, game: Game) -> Formula:
    query = _Query(problem)
    atoms = list(dict.fromkeys(query.atoms(problem.goal, {})))
    atoms = _with_near(_with_near(atoms, "at", "stands_at"), "near", "inside")
    for atom in atoms:
        if atom.fact[0] not in (*WORDS, *_STATIC_WORDS.values(), EQUALS):
            raise InputError("speaks of locations in a way that groundplan does not model")
    return _Grounder(game, query.types).ground(atoms)


class _Query:
    """Takes the atoms out of a goal. Each variable gets a name of its own, so that the quantifiers can be dropped."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self.types: dict[str, str] = {}

    def atoms(self, form: Form, scope: Mapping[str, str]) -> Iterator[Literal]:
        match form:
            case ["and", *parts]:
                for part in parts:
                    yield from self.atoms(part, scope)
            case ["exists", list(variables), body]:
                yield from self.atoms(body, {**scope, **self._declared(variables)})
            case ["not", atom]:
                yield Literal(self._fact(atom, scope), positive=False)
            case _:
                yield Literal(self._fact(form, scope))

    def _declared(self, variables: list[Form]) -> dict[str, str]:
        renamed = {}
        for variable, sort in typed_list(variables).items():
            renamed[variable] = f"?{len(self.types)}"
            self.types[renamed[variable]] = sort
        if len(self.types) > _MAX_VARIABLES:
            raise InputError(f"has more variables than the limit of {_MAX_VARIABLES}")
        return renamed

    def _fact(self, form: Form, scope: Mapping[str, str]) -> Fact:
        words = [word for word in form if isinstance(word, str)]
        if words != form or not words or words[0] not in (*_WORD_OF, EQUALS):
            raise InputError(f"groundplan does not model {show_form(form)[:80]} in a game's goal")
        predicate, *terms = bind(tuple(words), scope)
        types = {**self._problem.types, **self.types}
        sorts = tuple(map(types.get, terms))
        if predicate == EQUALS:
            if sorts not in (("object", "object"), ("receptacle", "receptacle")):
                raise InputError(f"{show_form(form)[:200]}: expected two objects, or two receptacles")
        elif sorts != SIGNATURES[predicate]:
            raise InputError(f"{show_form(form)[:200]}: {misuse((predicate, *terms), types)}")
        word = _WORD_OF.get(predicate, EQUALS)
        return (word, *map(self._name, terms[1:] if word in AGENT_WORDS else terms))

    def _name(self, term: str) -> str:
        if self.types.get(term) in ("object", "receptacle", "location"):
            return term
        if self._problem.types.get(term) in ("otype", "rtype"):
            return class_of_type(term)
        if term not in self._problem.names:
            raise InputError(f"{'a type must be named' if term in self.types else f'{term} is in no initial fact'}")
        return self._problem.names[term]


def _variables(atom: Literal) -> list[str]:
    return [term for term in atom.fact[1:] if term.startswith("?")]


def _with_near(atoms: list[Literal], of_agent: str, of_thing: str) -> list[Literal]:
    """With `near(x)` for each `of_agent(v) and of_thing(x, v)` whose variable v is in no other atom."""
    for variable in dict.fromkeys(each for atom in atoms for each in _variables(atom)):
        uses = [atom for atom in atoms if variable in atom.fact]
        others = [atom for atom in uses if atom != Literal((of_agent, variable))]
        if len(uses) == 2 and len(others) == 1 and others[0] == Literal((of_thing, others[0].fact[1], variable)):
            atoms = [*(atom for atom in atoms if atom not in uses), Literal(("near", others[0].fact[1]))]
    return atoms


def _bound(atoms: Sequence[Literal], variable: str, name: str) -> list[Literal]:
    return [Literal(bind(atom.fact, {variable: name}), atom.positive) for atom in atoms]


def _connected(atoms: Sequence[Literal]) -> list[list[Literal]]:
    """The atoms in groups, such that no two groups share a variable."""
    groups: list[list[Literal]] = []
    for atom in atoms:
        own = set(_variables(atom))
        joined = [group for group in groups if own and any(own.intersection(other.fact) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(other for group in joined for other in group), atom])
    return groups


class _Grounder:
    def __init__(self, game: Game, types: Mapping[str, str]) -> None:
        self._game, self._types = game, types
        self._classes = {**game.objects, **game.receptacles}
        self._assignments = 0

    def ground(self, atoms: Sequence[Literal]) -> Formula:
        """Says that some objects for the variables make all the atoms true."""
        return all_of(map(self._ground_connected, _connected(atoms)))

    def _ground_connected(self, atoms: Sequence[Literal]) -> Formula:
        variables = list(dict.fromkeys(each for atom in atoms for each in _variables(atom)))
        if not variables:
            return self._value(atoms[0])
        if (of_one := self._alike(atoms, variables)) is not None:
            cases = [case for case in self._cases(of_one, variables[0]) if case != FALSE]
            return at_least(len(variables), cases) if len(cases) >= len(variables) else FALSE
        uses = Counter(each for atom in atoms if atom.fact[0] in WORDS for each in _variables(atom))
        return any_of(self._cases(atoms, max(variables, key=uses.__getitem__)))

    def _alike(self, atoms: Sequence[Literal], variables: Sequence[str]) -> list[Literal] | None:
        """What is asked of the first variable, if the same is asked of each and otherwise only that they all differ."""
        shared = [atom for atom in atoms if len(_variables(atom)) > 1]
        differing = {frozenset(atom.fact[1:]) for atom in shared if atom.fact[0] == EQUALS and not atom.positive}
        if not shared or len(shared) != len(differing) or differing != set(map(frozenset, combinations(variables, 2))):
            return None
        own = {each: [atom for atom in atoms if _variables(atom) == [each]] for each in variables}
        asked = {frozenset(_bound(own[each], each, variables[0])) for each in variables}
        return own[variables[0]] if len(asked) == 1 else None

    def _cases(self, atoms: Sequence[Literal], variable: str) -> Iterator[Formula]:
        """The atoms, ground with each object that is of the variable's type and class."""
        classes = {atom.fact[2] for atom in atoms if atom.positive and atom.fact[:2] == ("class", variable)}
        rest = [atom for atom in atoms if not (atom.positive and atom.fact[:2] == ("class", variable))]
        things = self._game.objects if self._types[variable] == "object" else self._game.receptacles
        for name in reversed(list(things)):  # from number 1 up
            if classes <= {things[name]}:
                self._assignments += 1
                if self._assignments > _MAX_ASSIGNMENTS:
                    raise InputError(f"has more cases than the limit of {_MAX_ASSIGNMENTS:,}")
                yield self.ground(_bound(rest, variable, name))

    def _value(self, atom: Literal) -> Formula:
        """A ground atom itself, or its truth value if no command changes that."""
        match atom.fact:
            case word, *_ if word in WORDS:
                return atom
            case "class", name, kind:
                is_true = self._classes[name] == kind
            case "=", one, other:
                is_true = one == other
            case fact:
                is_true = fact in self._game.properties
        return TRUE if is_true == atom.positive else FALSE
