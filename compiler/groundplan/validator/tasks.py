"""Reads a domain and a problem. Whatever is wrong with either is an InputError that names its line.

Conditions and effects stay as the expressions that they are. They are checked here, so that `replay` can trust them.
The `:requirements` are not enforced, since few planners do that, and published files often understate them.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import NamedTuple, TypeAlias

from groundplan.errors import suggest
from groundplan.io.documents import Document
from groundplan.validator.circles import circles_of
from groundplan.validator.expressions import Expression, read_expression

Atom: TypeAlias = tuple[str, ...]
Typed: TypeAlias = list[tuple[str, tuple[str, ...]]]
"""Names, each with the types of which it has one."""

OBJECT, TOTAL_COST = "object", "total-cost"
COMPARISONS = ("<", "<=", ">", ">=", "=")
ASSIGNMENTS = ("assign", "increase", "decrease", "scale-up", "scale-down")
_NUMBER = re.compile(r"-?(\d{1,100}\.?\d{0,100}|\.\d{1,100})")


class Schema(NamedTuple):
    parameters: Typed
    precondition: Expression | None
    effect: Expression | None


class Axiom(NamedTuple):
    parameters: Typed
    body: Expression


@dataclass
class PddlTask:
    domain_name: str = ""
    supertypes: dict[str, set[str]] = field(default_factory=lambda: {OBJECT: set()})
    objects: dict[str, set[str]] = field(default_factory=dict)
    """With the types that each is declared to have."""
    predicates: dict[str, int] = field(default_factory=dict)
    functions: dict[str, int] = field(default_factory=dict)
    axioms: dict[str, list[Axiom]] = field(default_factory=dict)
    circles: dict[str, set[str]] = field(default_factory=dict)
    """For each derived predicate that depends on itself, all those in its circle."""
    actions: dict[str, Schema] = field(default_factory=dict)
    init: set[Atom] = field(default_factory=set)
    values: dict[Atom, Fraction] = field(default_factory=dict)
    goal: Expression | None = None
    metric: Expression | None = None
    """What is to be minimised."""
    is_strips: bool = True
    """Whether conditions and effects are mere conjunctions, and conditions have no negation."""


def number_in(expression: Expression) -> Fraction | None:
    return Fraction(expression.word) if _NUMBER.fullmatch(expression.word) else None


def typed_list(members: Sequence[Expression]) -> Iterator[tuple[Expression, list[Expression]]]:
    """From `a b - t c`, each name with its types. There are several for `(either t u)`, and none for `c`."""
    names: list[Expression] = []
    words = iter(members)
    for member in words:
        if member.word != "-":
            names.append(member)
            continue
        kind = next(words, None) or member.fail("a type is missing after -")
        yield from ((name, kind.rest if kind.head == "either" else [kind]) for name in names)
        names = []
    yield from ((name, []) for name in names)


def variables_in(members: Sequence[Expression]) -> Typed:
    return [(name.word, tuple(kind.word for kind in kinds) or (OBJECT,)) for name, kinds in typed_list(members)]


def _names(variables: Typed) -> set[str]:
    return {name for name, _ in variables}


def read_task(domain: Document, problem: Document) -> PddlTask:
    reader = _Reader()
    reader.read_domain(read_expression(domain))
    reader.read_problem(read_expression(problem))
    return reader.task


class _Reader:
    def __init__(self) -> None:
        self.task = PddlTask()

    def read_domain(self, definition: Expression) -> None:
        task = self.task
        known = (":requirements", ":types", ":constants", ":predicates", ":functions", ":derived", ":action")
        task.domain_name, sections = _sections(definition, "domain", known)
        for section in sections[":types"]:
            for name, parents in typed_list(section.rest):
                for each in name, *parents:
                    task.supertypes.setdefault(each.name(), {OBJECT})
                task.supertypes[name.word].update(parent.word for parent in parents)
        self._declare_objects(sections[":constants"])
        for signature in _members(sections[":predicates"]):
            self._declare(signature, task.predicates)
        for signature, _ in typed_list(_members(sections[":functions"])):
            self._declare(signature, task.functions)
        for section in sections[":derived"]:
            self._declare_axiom(section)
        for axiom in chain(*task.axioms.values()):
            self._condition(axiom.body, _names(axiom.parameters))
        task.circles = circles_of({name: [axiom.body for axiom in each] for name, each in task.axioms.items()})
        for section in sections[":action"]:
            self._action(section)

    def read_problem(self, definition: Expression) -> None:
        task = self.task
        known = (":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length")
        _, sections = _sections(definition, "problem", known)
        for section in sections[":domain"]:
            if (name := section.arguments(1)[0].name()) != task.domain_name:
                section.fail(f"this is a problem of the domain {name!r}, and the domain is {task.domain_name!r}")
        self._declare_objects(sections[":objects"])
        for fact in _members(sections[":init"]):
            self._initial_fact(fact)
        if len(sections[":goal"]) != 1:
            definition.fail(f"a problem has one (:goal ...), and this has {len(sections[':goal'])}")
        (task.goal,) = sections[":goal"][0].arguments(1)
        self._condition(task.goal, set())
        for section in sections[":metric"]:
            direction, task.metric = section.arguments(2)
            if direction.word != "minimize":
                direction.fail("only a metric that is to be minimized is supported")
            if task.metric.head == "total-time" or task.metric.word == "total-time":
                task.metric = None  # with no durations, that is the plan's length
            else:
                self._quantity(task.metric, set())

    # Declarations.

    def _declare(self, signature: Expression, arities: dict[str, int]) -> None:
        name = signature.head or signature.expected("a name and its parameters, in brackets")
        arities[name] = len(self._variables(signature.rest))

    def _declare_axiom(self, section: Expression) -> None:
        signature, body = section.arguments(2)
        name = signature.head or signature.expected("a predicate and its parameters, in brackets")
        parameters = self._variables(signature.rest)
        arity = self.task.predicates.setdefault(name, len(parameters))
        if arity != len(parameters):
            signature.fail(f"{name} is declared with {arity} argument(s)")
        self.task.axioms.setdefault(name, []).append(Axiom(parameters, body))

    def _declare_objects(self, sections: Sequence[Expression]) -> None:
        for name, kinds in (pair for section in sections for pair in typed_list(section.rest)):
            self.task.objects.setdefault(name.name(), {OBJECT}).update(map(self._type, kinds))

    def _type(self, kind: Expression) -> str:
        if kind.name() not in self.task.supertypes:
            kind.fail(f"unknown type {kind.word!r}{suggest(kind.word, self.task.supertypes)}")
        return kind.word

    def _variables(self, members: Sequence[Expression]) -> Typed:
        for name, kinds in typed_list(members):
            if not name.word.startswith("?"):
                name.expected("a variable, such as ?x")
            for kind in kinds:
                self._type(kind)
        return variables_in(members)

    def _action(self, section: Expression) -> None:
        name, *rest = section.rest or section.expected("an action's name")
        parts: dict[str, Expression] = {}
        for place in range(0, len(rest), 2):
            key = rest[place]
            if key.word not in (":parameters", ":precondition", ":effect") or key.word in parts:
                key.expected(":parameters, :precondition or :effect, each once")
            parts[key.word] = rest[place + 1] if place + 1 < len(rest) else key.fail(f"nothing follows {key.word}")
        parameters = self._variables(parts[":parameters"].as_list()) if ":parameters" in parts else []
        if ":precondition" in parts:
            self._condition(parts[":precondition"], _names(parameters))
        if ":effect" in parts:
            self._effect(parts[":effect"], _names(parameters))
        if name.name() in self.task.actions:
            name.fail(f"the action {name.word!r} is defined twice")
        self.task.actions[name.word] = Schema(parameters, parts.get(":precondition"), parts.get(":effect"))

    def _initial_fact(self, fact: Expression) -> None:
        if fact.head == "=":
            term, value = fact.arguments(2)
            number = number_in(value)
            if number is None:
                value.expected("a number")
            self.task.values[self._atom(term, set(), "function")] = number
        elif fact.head == "not":
            self._atom(fact.arguments(1)[0], set())
        else:
            self.task.init.add(self._basic_atom(fact, set()))

    # Conditions and effects. `scope` has the variables that may be used.

    def _condition(self, condition: Expression, scope: set[str]) -> None:
        head = condition.head
        if head in ("and", "or", "not", "imply"):
            for part in condition.arguments({"not": 1, "imply": 2}.get(head, len(condition.rest))):
                self._condition(part, scope)
        elif head in ("forall", "exists"):
            variables, body = condition.arguments(2)
            self._condition(body, scope | _names(self._variables(variables.as_list())))
        elif is_equality(condition):
            self._terms(condition.rest, scope)
        elif head in COMPARISONS:
            for side in condition.arguments(2):
                self._quantity(side, scope)
        elif condition.as_list():
            self._atom(condition, scope)
        self.task.is_strips &= head in ("and", "") or head in self.task.predicates

    def _effect(self, effect: Expression, scope: set[str]) -> None:
        head = effect.head
        if head == "and":
            for part in effect.rest:
                self._effect(part, scope)
        elif head == "forall":
            variables, body = effect.arguments(2)
            self._effect(body, scope | _names(self._variables(variables.as_list())))
        elif head == "when":
            condition, body = effect.arguments(2)
            self._condition(condition, scope)
            self._effect(body, scope)
        elif head in ASSIGNMENTS and head not in self.task.predicates:
            term, amount = effect.arguments(2)
            self._atom(term, scope, "function")
            self._quantity(amount, scope)
        elif effect.as_list():
            self._basic_atom(effect.arguments(1)[0] if head == "not" else effect, scope)
        self.task.is_strips &= head not in ("forall", "when")

    def _quantity(self, quantity: Expression, scope: set[str]) -> None:
        if quantity.head in ("+", "-", "*", "/"):
            for part in quantity.rest or quantity.expected("something to compute with"):
                self._quantity(part, scope)
        elif number_in(quantity) is None:
            self._atom(quantity, scope, "function")

    def _basic_atom(self, atom: Expression, scope: set[str]) -> Atom:
        if atom.head in self.task.axioms:
            atom.fail(f"{atom.head} is a derived predicate, which only its rules can make true")
        return self._atom(atom, scope)

    def _atom(self, atom: Expression, scope: set[str], kind: str = "predicate") -> Atom:
        arities = self.task.predicates if kind == "predicate" else self.task.functions
        if not atom.head:
            atom.expected(f"a {kind} and its arguments, in brackets")
        if atom.head not in arities:
            atom.fail(f"unknown {kind} {atom.head!r}{suggest(atom.head, arities)}")
        return atom.head, *self._terms(atom.arguments(arities[atom.head]), scope)

    def _terms(self, terms: Sequence[Expression], scope: set[str]) -> list[str]:
        for term in terms:
            kind, known = ("variable", scope) if term.name().startswith("?") else ("object", self.task.objects)
            if term.word not in known:
                term.fail(f"unknown {kind} {term.word!r}{suggest(term.word, sorted(known))}")
        return [term.word for term in terms]


def is_equality(condition: Expression) -> bool:
    """Of two objects, as against two numbers."""
    sides = condition.rest
    return condition.head == "=" and len(sides) == 2 and all(side.word and number_in(side) is None for side in sides)


def _members(sections: Sequence[Expression]) -> list[Expression]:
    return [member for section in sections for member in section.rest]


def _sections(definition: Expression, kind: str, known: Sequence[str]) -> tuple[str, Mapping[str, list[Expression]]]:
    """The name of a domain or problem, and its sections by their keyword."""
    title, *members = definition.rest or definition.expected(f"(define ({kind} NAME) ...)")
    if title.head != kind:
        title.expected(f"({kind} NAME)")
    sections: dict[str, list[Expression]] = {keyword: [] for keyword in known}
    for member in members:
        if member.head in (":durative-action", ":process", ":event", ":constraints"):
            member.fail(f"{member.head} is not supported: only classical and numeric tasks can be validated")
        if member.head not in known:
            member.fail(f"{member.shortened(30)} is no section of a {kind}{suggest(member.head, known)}")
        sections[member.head].append(member)
    return title.arguments(1)[0].name(), sections
