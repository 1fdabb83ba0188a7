"""What the dialects share. The templates hold all PDDL syntax, and are handed views: named, sorted parts."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from groundplan.io.templates import template_named
from groundplan.model.facts import Fact
from groundplan.model.formula import (
    EQUALS,
)
from groundplan.model.rule import RuleSet
from groundplan.pddl.names import Legend, Namer
from groundplan.runtime.budget import check_time

View = dict[str, Any]
"""A node of what a template is given. docs/rules.md lists the keys."""


class Pddl(Struct, frozen=True):
    dialect: str
    domain: str
    problem: str
    legend: Legend


class Names:
    """Names on first use. Whatever all tasks share is named first, so that no scene can change it."""

    def __init__(self, rules: RuleSet) -> None:
        self._namer = Namer()
        self.domain = self._namer.claim(rules.world, "world")
        self.objects: dict[str, str] = {}
        self.predicates: dict[str, tuple[str, int]] = {}
        self.functions: dict[str, str] = {}

    def type(self, name: str) -> str:
        return self._namer.claim(name, "a")

    def action(self, label: str) -> str:
        return self._namer.claim(label, "do")

    def predicate(self, name: str, arity: int) -> str:
        if name not in self.predicates:
            self.predicates[name] = self._namer.claim(name, "is"), arity
        return self.predicates[name][0]

    def term(self, name: str) -> str:
        if name not in self.objects:
            self.objects[name] = self._namer.claim(name, "the")
        return self.objects[name]

    def atom(self, fact: Fact, variables: dict[str, str] | None = None) -> View:
        arguments = [(variables or {}).get(term) or self.term(term) for term in fact[1:]]
        if fact[0] == EQUALS:
            return {"kind": "equals", "arguments": arguments}
        return {"kind": "atom", "predicate": self.predicate(fact[0], len(arguments)), "arguments": arguments}

    def function(self, term: Fact, variables: dict[str, str] | None = None) -> View:
        """A function's term has the shape of an atom."""
        if term[0] not in self.functions:
            self.functions[term[0]] = self._namer.claim(term[0], "the")
        arguments = [(variables or {}).get(each) or self.term(each) for each in term[1:]]
        return {"kind": "atom", "predicate": self.functions[term[0]], "arguments": arguments}

    def declarations(self) -> list[View]:
        return [
            {"name": name, "parameters": [f"x{number + 1}" for number in range(arity)]}
            for name, arity in sorted(self.predicates.values())
        ]


def rendered(dialect: str, view: View, legend: Legend, templates: Path | None) -> Pddl:
    def text(part: str) -> str:
        pieces = []
        for piece in template_named(f"{dialect}-{part}.pddl.j2", templates)(view):
            check_time()  # a large ground task takes seconds
            pieces.append(piece)
        return "".join(pieces)

    return Pddl(dialect, text("domain"), text("problem"), legend)
