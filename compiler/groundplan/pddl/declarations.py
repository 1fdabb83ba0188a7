"""The declarations of a derived domain: its types, predicates and functions, each with what the rules say of it."""

from collections.abc import Iterator

from groundplan.model.rule import ROOT_TYPE, Declaration, show_condition
from groundplan.model.scene import IS
from groundplan.passes.lifted.object_types import Typed, name_and_type, typed_variable
from groundplan.passes.monitors import MONITOR
from groundplan.pddl.lifted import LiftedViews, comment, comment_line, declared, meaning_of
from groundplan.pddl.views import View


class Declarations:
    def __init__(self, typed: Typed, views: LiftedViews) -> None:
        self._typed, self._views, self._written = typed, views, typed.domain.rules.as_written()

    def types(self) -> list[View]:
        return [
            {
                "name": self._views.type_name(name),
                "parent": self._views.type_name(kind.parent),
                "comment": comment_line(kind.description or show_condition(kind.condition)),
            }
            for name, kind in self._typed.types.items()
        ]

    def functions(self) -> list[View]:
        """Those that have been named."""
        named = self._views.names.functions
        return [self._view(name, named[name], self._written.functions[name]) for name in named]

    def predicates(self) -> Iterator[View]:
        """Those that have been named: the rules' own in their order, and then the rest by kind."""
        named = self._views.names.predicates
        last_heading = ""
        for heading, name, declaration in [*self._declared(), *sorted(self._undeclared(), key=lambda each: each[0])]:
            if name in named:
                lines = comment(heading) if heading != last_heading else []
                yield self._view(name, named[name][0], declaration) | {"heading": lines}
                last_heading = heading

    def _declared(self) -> Iterator[tuple[str, str, Declaration]]:
        """Each with the heading that it stands under."""
        heading = ""
        for name, declaration in self._written.predicates.items():
            heading = declaration.heading or heading
            yield heading, name, declaration

    def _undeclared(self) -> Iterator[tuple[str, str, Declaration]]:
        domain = self._typed.domain
        for name, definition in domain.derived.items():
            yield "Derived", name, Declaration(tuple(name_and_type(each)[0] for each in definition.parameters), "")
        for name in self._views.names.predicates:
            if name in domain.listed:
                listed = domain.listed[name]
                yield "Listed in the problem", name, Declaration(listed.parameters, meaning_of(listed))
            elif name.startswith(IS):
                yield "Classes", name, Declaration(("x",), f"x is of the class {name.removeprefix(IS)}")
            elif name.startswith(MONITOR):
                yield "Goal monitors", name, Declaration((), "this part of the goal has happened")
            elif name not in self._written.predicates and name not in domain.derived:
                _, arity = self._views.names.predicates[name]
                yield "Listed in the problem", name, Declaration(tuple(f"x{number + 1}" for number in range(arity)), "")

    def _view(self, name: str, pddl_name: str, declaration: Declaration) -> View:
        kinds = self._typed.signatures.get(name) or [ROOT_TYPE] * len(declaration.parameters)
        variables = list(map(typed_variable, declaration.parameters, kinds))
        about = {"name": pddl_name, "comment": comment_line(declaration.description)}
        return about | self._views.declaration(variables, declared({}, variables))
