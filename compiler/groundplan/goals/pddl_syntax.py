"""Reads a goal in PDDL into the expressions of the goal language, so that its words and names mean the same in both.

A quantifier is written out over the instances of its variables' classes.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product

from msgspec import Struct

from groundplan.errors import InputError
from groundplan.goals.syntax import MAX_DEPTH, MAX_LENGTH, Expression, Source, parse

MAX_ATOMS = 200_000

_TOKEN = re.compile(r";[^\n]*|```\w*|(?P<token>[()]|[^\s();]+)")
# A bracket and a word, and then an argument or another bracket. Comments and a Markdown fence may come first.
_PDDL_START = re.compile(
    r"(?:\s|;[^\n]*+|```\w*+)*+\(\s*+(?:[\w-]++\s++[\w?]|(?:and|or|not|imply|exists|forall|define|:goal)\s*[()])",
    re.IGNORECASE,
)

Instances = Callable[[Expression], Sequence[str]]
"""Gives the objects of the class that an expression names."""


class _List(Struct):
    items: list["_List | Expression"]
    offset: int

    @property
    def head(self) -> str:
        return self.items[0].head.lower() if self.items and isinstance(self.items[0], Expression) else ""


def is_pddl(text: str) -> bool:
    """A few texts, such as `(not (seated))`, are good in both syntaxes. They are left to the goal language."""
    if not _PDDL_START.match(text):
        return False
    try:
        parse(text, "goal")
    except InputError:
        return True
    return False


def parse_pddl(text: str, place: str, instances: Instances) -> Expression:
    """The text is a condition, several that must all hold, a `(:goal ...)`, or a whole problem."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"{place}: longer than the limit of {MAX_LENGTH:,} characters")
    source = Source(place, text)
    forms = _forms(source)
    if len(forms) == 1 and isinstance(problem := forms[0], _List) and problem.head == "define":
        forms = [form for form in problem.items if isinstance(form, _List) and form.head == ":goal"]
        if not forms:
            source.fail(problem.offset, "the problem has no (:goal ...)")
    return _Conditions(source, instances).read(_List([Expression("and", None, source, 0), *forms], 0), {})


def _forms(source: Source) -> list[_List | Expression]:
    unclosed = [_List([], 0)]
    for found in _TOKEN.finditer(source.text):
        token, offset = found["token"], found.start()
        if token == "(":
            unclosed.append(_List([], offset))
            if len(unclosed) > MAX_DEPTH:
                source.fail(offset, f"nested deeper than the limit of {MAX_DEPTH}")
        elif token == ")":
            if len(unclosed) == 1:
                source.fail(offset, "this ')' closes nothing")
            closed = unclosed.pop()
            unclosed[-1].items.append(closed)
        elif token:
            unclosed[-1].items.append(Expression(token, None, source, offset))
    if len(unclosed) > 1:
        source.fail(unclosed[-1].offset, "this '(' is never closed")
    return unclosed[0].items


class _Conditions:
    def __init__(self, source: Source, instances: Instances) -> None:
        self._source, self._instances = source, instances
        self._atoms = 0

    def read(self, form: _List | Expression, bound: Mapping[str, str]) -> Expression:
        """`bound` has the object of each variable."""
        if not isinstance(form, _List) or not form.head:
            self._source.fail(form.offset, "expected a condition, such as (inside apple fridge)")
        self._atoms += 1
        if self._atoms > MAX_ATOMS:
            self._source.fail(form.offset, f"the quantifiers expand to more than {MAX_ATOMS:,} conditions")
        match form.head, form.items[1:]:
            case (("and" | "or" | ":goal"), parts):
                return self._joined(form.head == "or", [self.read(part, bound) for part in parts], form)
            case "not", [part]:
                return self._negated(self.read(part, bound))
            case "imply", [condition, consequence]:
                return self._joined(
                    True, [self._negated(self.read(condition, bound)), self.read(consequence, bound)], form
                )
            case (("exists" | "forall"), [_List() as variables, body]):
                cases = [self.read(body, {**bound, **each}) for each in self._assignments(variables)]
                return self._joined(form.head == "exists", cases, form)
            case (("not" | "imply" | "exists" | "forall"), _):
                usage = {"not": "A", "imply": "A B"}.get(form.head, "(?x - class) A")
                self._source.fail(form.offset, f"expected ({form.head} {usage})")
            case "=", [first, second] if all(isinstance(it, Expression) and it.head in bound for it in (first, second)):
                return self._constant(self._term(first, bound).head == self._term(second, bound).head, form)
        # The published domains put `is-` before a word that is also the name of an action, such as `open`.
        terms = tuple(self._term(term, bound) for term in form.items[1:])
        return Expression(form.head.removeprefix("is-"), terms, self._source, form.offset)

    def _term(self, term: _List | Expression, bound: Mapping[str, str]) -> Expression:
        if isinstance(term, _List):
            self._source.fail(term.offset, "expected the name of an object or a class")
        if term.head.startswith("?") and term.head not in bound:
            term.fail(f"no quantifier declares {term.head}")
        return Expression(bound.get(term.head, term.head), None, self._source, term.offset)

    def _assignments(self, variables: _List) -> Iterator[dict[str, str]]:
        """Each way to give objects to a typed list, such as `(?a ?b - plate ?t - table)`."""
        ranges: dict[str, Sequence[str]] = {}
        untyped: list[str] = []
        items = iter(variables.items)
        for item in items:
            if isinstance(item, Expression) and item.head.startswith("?"):
                untyped.append(item.head)
            elif (
                isinstance(item, Expression) and item.head == "-" and isinstance(kind := next(items, None), Expression)
            ):
                ranges |= dict.fromkeys(untyped, self._instances(kind))
                untyped = []
            else:
                self._source.fail(item.offset, "expected variables with their classes, such as (?x - plate)")
        if untyped:
            self._source.fail(variables.offset, f"{untyped[0]} needs a class, as in ({untyped[0]} - plate)")
        return (dict(zip(ranges, objects, strict=True)) for objects in product(*ranges.values()))

    def _joined(self, is_disjunction: bool, parts: Sequence[Expression], form: _List) -> Expression:
        if len(parts) < 2:
            return parts[0] if parts else self._constant(not is_disjunction, form)
        return Expression("or" if is_disjunction else "and", tuple(parts), self._source, form.offset, is_operator=True)

    def _negated(self, part: Expression) -> Expression:
        return Expression("not", (part,), self._source, part.offset, is_operator=True)

    def _constant(self, value: bool, form: _List) -> Expression:
        return Expression("true" if value else "false", None, self._source, form.offset)
