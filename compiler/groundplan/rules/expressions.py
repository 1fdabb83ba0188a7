"""Turns a rule file's expressions into formulas and effects, inlining definitions and transitions."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from msgspec import Struct, field
from msgspec.structs import replace

from groundplan.errors import suggest
from groundplan.goals.syntax import Expression
from groundplan.io.yaml import Expansion
from groundplan.model.facts import Fact
from groundplan.model.formula import (
    EQUALS,
    FALSE,
    TRUE,
    Exists,
    Formula,
    Literal,
    all_of,
    any_of,
    fresh_variable,
    negate,
)
from groundplan.model.rule import ASKED, BANNED, NAMED, UNWANTED, WANTED, Effect
from groundplan.model.scene import AGENT, IS
from groundplan.model.vocabulary import Vocabulary

RESERVED = ("asked", "count", "exists", "false", "forall", "is", NAMED, "true", "wanted", "when")
WILDCARD = "_"
MAX_INLINING = 30


class Macro(Struct, frozen=True):
    """A definition or a transition, as written."""

    parameters: tuple[str, ...]
    body: tuple[Expression, ...]
    description: str = ""


class Scope(Struct, frozen=True):
    terms: Mapping[str, str]
    taken: frozenset[str]
    """Variables of every enclosing macro too, so that an inlined quantifier captures none of them."""
    inlining: tuple[str, ...] = ()

    @classmethod
    def of(cls, names: tuple[str, ...]) -> "Scope":
        terms = {name: f"?{name}" for name in names}
        return cls(terms, frozenset(terms.values()))

    def declare(self, name: str) -> tuple[str, "Scope"]:
        variable = fresh_variable(f"?{name}", self.taken)
        return variable, Scope({**self.terms, name: variable}, self.taken | {variable}, self.inlining)


class Language(Struct):
    vocabulary: Vocabulary
    expansion: Expansion
    predicates: dict[str, tuple[str, ...]] = field(default_factory=dict)
    functions: dict[str, tuple[str, ...]] = field(default_factory=dict)
    definitions: dict[str, Macro] = field(default_factory=dict)
    transitions: dict[str, Macro] = field(default_factory=dict)
    relaxations: list[str] = field(default_factory=list)
    constants: list[str] = field(default_factory=lambda: [AGENT])
    kept: frozenset[str] = frozenset()
    """The definitions that are named as if they were predicates, and not inlined."""
    _inlined: dict[object, tuple[Formula, int]] = field(default_factory=dict)
    """Each use of a definition so far, with its formula and the number of words that it stands for."""

    def keeping_definitions(self) -> "Language":
        """The same language, in which no definition is inlined."""
        return replace(self, kept=frozenset(self.definitions), expansion=Expansion(self.expansion.place), _inlined={})

    def condition(self, expression: Expression, scope: Scope) -> Formula:
        parts = expression.parts
        self.expansion.add(1 + len(parts))
        match expression.head:
            case "and":
                return all_of([self.condition(part, scope) for part in parts])
            case "or":
                return any_of([self.condition(part, scope) for part in parts])
            case "not" if expression.is_operator:
                return negate(self.condition(parts[0], scope))
            case "=" | "!=" as sign:
                return Literal((EQUALS, *self.terms(parts, scope)), sign == "=")
            case "true" | "false" as constant:
                return TRUE if constant == "true" else FALSE
            case "exists" | "forall" | "count":
                return self._quantified(expression, scope)
            case "is" | "asked" | "wanted" | "named":
                return self._about_task(expression, scope)
            case name if name in self.relaxations:
                expression.exactly(0, f"{name} with no arguments")
                return Literal((name,))
            case name if name in self.kept:
                return Literal((name, *self.terms(parts, scope)))
            case name if name in self.definitions:
                return self._inline(expression, scope)
        return Literal(self.fact(expression, scope, (self.definitions, self.relaxations, RESERVED)))

    def _inline(self, call: Expression, scope: Scope) -> Formula:
        """The body of a definition. Rules use the same ones on the same variables, so each such use is read once."""
        macro = self.definitions[call.head]
        inner = self._enter(macro, call, scope)
        use = call.head, tuple(inner.terms.values()), inner.taken, len(inner.inlining)
        if use in self._inlined:
            body, words = self._inlined[use]
            self.expansion.add(words)
            return body
        words_before = self.expansion.words
        body = all_of([self.condition(part, inner) for part in macro.body])
        self._inlined[use] = body, self.expansion.words - words_before
        return body

    def _quantified(self, expression: Expression, scope: Scope) -> Formula:
        if expression.head == "count":
            number, name, body = expression.exactly(3, "count(n, variable, condition)")
            least = number.number()
        else:
            name, body = expression.exactly(2, f"{expression.head}(variable, condition)")
            least = 1
        variable, inner = scope.declare(name.name())
        condition = self.condition(body, inner)
        if expression.head == "forall":
            return Exists(variable, negate(condition), positive=False)
        return Exists(variable, condition, least) if least else TRUE

    def _about_task(self, expression: Expression, scope: Scope) -> Formula:
        if expression.head == "is":
            if len(expression.parts) < 2:
                expression.fail("expected is(object, class...)")
            subject, *classes = expression.parts
            return any_of(Literal((IS + kind.name(), *self.terms([subject], scope))) for kind in classes)
        (argument,) = expression.exactly(1, f"one argument for {expression.head}")
        if expression.head == "named":
            return Literal((NAMED, *self.terms([argument], scope)))
        is_negated = argument.head == "not" and argument.is_operator
        subject = argument.parts[0] if is_negated else argument
        if expression.head == "asked":
            return Literal(((BANNED if is_negated else ASKED) + self.verb(subject),))
        predicate, *objects = self.fact(subject, scope)
        return Literal(((UNWANTED if is_negated else WANTED) + predicate, *objects))

    def effects(
        self, expression: Expression, scope: Scope, variables: tuple[str, ...] = (), condition: Formula = TRUE
    ) -> Iterator[Effect]:
        self.expansion.add(1 + len(expression.parts))
        match expression.head:
            case "and":
                for part in expression.parts:
                    yield from self.effects(part, scope, variables, condition)
            case "forall":
                name, body = expression.exactly(2, "forall(variable, effect)")
                variable, inner = scope.declare(name.name())
                yield from self.effects(body, inner, (*variables, variable), condition)
            case "when":
                test, body = expression.exactly(2, "when(condition, effect)")
                yield from self.effects(body, scope, variables, all_of([condition, self.condition(test, scope)]))
            case name if name in self.transitions:
                inner = self._enter(self.transitions[name], expression, scope)
                for part in self.transitions[name].body:
                    yield from self.effects(part, inner, variables, condition)
            case _:
                positive = expression.head != "not"
                fact = self.fact(expression if positive else expression.parts[0], scope, [self.transitions])
                # A variable that only the condition uses becomes an `exists` in it.
                for variable in reversed(variables):
                    if variable not in fact:
                        condition = Exists(variable, condition)
                yield Effect(fact, positive, tuple(name for name in variables if name in fact), condition)

    def fact(self, expression: Expression, scope: Scope, also_known: Iterable[Iterable[str]] = ()) -> Fact:
        name = expression.head
        if expression.is_operator:
            expression.fail(f"{name!r} cannot be used here: expected a predicate")
        if name in self.definitions:
            expression.fail(f"{name} is a definition: here use the predicates that it is made of")
        if name not in self.predicates:
            expression.fail(f"unknown predicate {name!r}{suggest(name, chain(self.predicates, *also_known))}")
        return (name, *self.arguments(expression, self.predicates[name], scope))

    def cost(self, expression: Expression, scope: Scope) -> int | Fact:
        name = expression.head
        if name.isdigit():
            return expression.number()
        if name not in self.functions:
            expression.fail(f"expected a whole number, or one of `functions`{suggest(name, self.functions)}")
        return (name, *self.arguments(expression, self.functions[name], scope))

    def event(self, expression: Expression, scope: Scope) -> Fact:
        verb = self.verb(expression)
        arity = self.vocabulary.verbs[verb]
        return (verb, *self.terms(expression.exactly(arity, f"{arity} object(s) for {verb}"), scope))

    def verb(self, expression: Expression) -> str:
        verb = self.vocabulary.verb(expression.head)
        if verb is None:
            expression.fail(f"unknown verb {expression.head!r}{suggest(expression.head, self.vocabulary.verbs)}")
        return verb

    def arguments(self, call: Expression, parameters: tuple[str, ...], scope: Scope) -> list[str]:
        """The terms that a call gives for these parameters."""
        if len(call.parts) != len(parameters):
            call.fail(f"expected {call.head}({', '.join(parameters)})")
        return self.terms(call.parts, scope)

    def terms(self, expressions: Iterable[Expression], scope: Scope) -> list[str]:
        terms = []
        for expression in expressions:
            name = expression.name()
            if name not in scope.terms and name not in self.constants:
                known = ", ".join([*scope.terms, *self.constants])
                expression.fail(f"{name!r} is no variable or constant here ({known}); test a class with is(x, ...)")
            terms.append(scope.terms.get(name, name))
        return terms

    def _enter(self, macro: Macro, call: Expression, scope: Scope) -> Scope:
        if call.head in scope.inlining:
            call.fail(f"{call.head} is defined in terms of itself")
        if len(scope.inlining) > MAX_INLINING:
            call.fail(f"definitions are nested deeper than the limit of {MAX_INLINING}")
        terms = dict(zip(macro.parameters, self.arguments(call, macro.parameters, scope), strict=True))
        return Scope(terms, scope.taken, (*scope.inlining, call.head))
