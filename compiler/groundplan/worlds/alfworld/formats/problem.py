"""The PDDL problem of a game file: its syntax, and the names that ALFWorld's texts give to its ids."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from groundplan.errors import InputError, suggest
from groundplan.model.facts import Fact

Form: TypeAlias = "str | list[Form]"

_COMMENT = re.compile(r";[^\r\n]*")
_MAX_DEPTH = 50
_NAMED_TYPES = ("object", "receptacle", "location")

_PROPERTIES_OF_OBJECTS = """
    isreceptacleobject isreceptacleobjectfull isclean cleanable ishot heatable iscool coolable pickupable moveable
    toggleable ison istoggled sliceable issliced"""
SIGNATURES: Mapping[str, tuple[str, ...]] = {
    "atlocation": ("agent", "location"),
    "receptacleatlocation": ("receptacle", "location"),
    "objectatlocation": ("object", "location"),
    "inreceptacle": ("object", "receptacle"),
    "wasinreceptacle": ("object", "receptacle"),
    "inreceptacleobject": ("object", "object"),
    "receptacletype": ("receptacle", "rtype"),
    "objecttype": ("object", "otype"),
    "cancontain": ("rtype", "otype"),
    "holds": ("agent", "object"),
    "examined": ("location",),
    **dict.fromkeys(("holdsany", "holdsanyreceptacleobject"), ("agent",)),
    **dict.fromkeys(("openable", "opened", "checked", "full"), ("receptacle",)),
    **dict.fromkeys(_PROPERTIES_OF_OBJECTS.split(), ("object",)),
}
"""The predicates of ALFWorld's domain, with the types of their arguments."""


@dataclass(frozen=True)
class Problem:
    """All in lower case, as the environment reads it."""

    name: str
    types: Mapping[str, str]
    """By the id of each declared object."""
    init: Sequence[Fact]
    goal: Form

    @cached_property
    def names(self) -> dict[str, str]:
        """By id, in the order of ALFWorld's lists. Only an id that occurs in an initial fact has a name.

        Ids are sorted as they are spelled, and within a class they are numbered from the last to the first.
        """
        ids = sorted({each for fact in self.init for each in fact[1:] if self.types[each] in _NAMED_TYPES})
        classes = [_class_in_name(each) for each in ids]
        left, names = Counter(classes), {}
        for each, kind in zip(ids, classes, strict=True):
            names[each] = f"{kind} {left[kind]}"
            left[kind] -= 1
        return names

    def text(self) -> str:
        objects = "".join(f"\n    {name} - {kind}" for name, kind in self.types.items())
        init = "".join(f"\n    ({' '.join(fact)})" for fact in self.init)
        sections = ["(:domain alfred)", f"(:objects{objects})", f"(:init{init})", f"(:goal {show_form(self.goal)})"]
        return "\n  ".join([f"(define (problem {self.name})", *sections]) + ")\n"


def _class_in_name(id_: str) -> str:
    kind, bar, _ = id_.partition("_bar_")
    if not (kind and bar):
        raise InputError(f"the id {id_} is not of the form Class_bar_..., from which ALFWorld makes a name")
    return f"{kind}basin" if "basin" in id_ else kind


def class_of_type(type_id: str) -> str:
    """The class that goals use: `apple` for `AppleType`."""
    return type_id.removesuffix("type")


def tokens(text: str) -> list[str]:
    return _COMMENT.sub("", text).lower().replace("(", " ( ").replace(")", " ) ").split()


def show_form(form: Form) -> str:
    return form if isinstance(form, str) else f"({' '.join(map(show_form, form))})"


def read_problem(text: str) -> Problem:
    match _forms(tokens(text)):
        case [["define", ["problem", str(name)], *parts]]:
            pass
        case _:
            raise InputError("expected (define (problem NAME) ...)")
    sections: dict[str, list[Form]] = {}
    for part in parts:
        match part:
            case [":domain" | ":requirements" | ":objects" | ":init" | ":goal" | ":metric" as key, *body]:
                if sections.setdefault(key, body) is not body:
                    raise InputError(f"has two ({key} ...)")
            case _:
                raise InputError(f"{show_form(part)[:60]} is no section of a problem")
    if sections.get(":domain") != ["alfred"]:
        raise InputError("expected (:domain alfred), the only one that groundplan models")
    if len(sections.get(":goal", ())) != 1:
        raise InputError("expected a (:goal ...) with one condition")
    types = typed_list(sections.get(":objects", ()))
    # The values of functions are costs, which have no part in play.
    init = [_fact(form, types) for form in sections.get(":init", ()) if form[:1] != ["="]]
    return Problem(name, types, init, sections[":goal"][0])


def _forms(words: Iterable[str]) -> list[Form]:
    current: list[Form] = []
    enclosing: list[list[Form]] = []
    for word in words:
        if word == "(":
            if len(enclosing) == _MAX_DEPTH:
                raise InputError(f"nested deeper than the limit of {_MAX_DEPTH}")
            enclosing.append(current)
            current = []
        elif word != ")":
            current.append(word)
        elif enclosing:
            enclosing[-1].append(current)
            current = enclosing.pop()
        else:
            raise InputError("has a ')' that closes nothing")
    if enclosing:
        raise InputError(f"is cut off, or has a '(' that is never closed: {show_form(current)[:60].rstrip(')')}")
    return current


def typed_list(forms: Iterable[Form]) -> dict[str, str]:
    """The type of each name in a list such as `a b - object c - location`."""
    types: dict[str, str] = {}
    pending: list[str] = []
    words = iter(forms)
    for word in words:
        kind = next(words, None) if word == "-" else ""
        if not (isinstance(word, str) and isinstance(kind, str)):
            raise InputError(f"expected names with their types, found {show_form(word)[:60]}")
        if not kind:
            pending.append(word)
            continue
        for name in pending:
            if types.setdefault(name, kind) != kind:
                raise InputError(f"{name} is declared as {types[name]} and as {kind}")
        pending = []
    return dict.fromkeys(pending, "object") | types


def _fact(form: Form, types: Mapping[str, str]) -> Fact:
    fact = tuple([word for word in form if isinstance(word, str)])
    if isinstance(form, str) or not fact or len(fact) < len(form):
        raise InputError(f"expected a fact, found {show_form(form)[:60]}")
    if SIGNATURES.get(fact[0]) != tuple(map(types.get, fact[1:])):
        raise InputError(f"{show_form(form)[:200]}: {misuse(fact, types)}")
    return fact


def misuse(fact: Fact, types: Mapping[str, str]) -> str:
    """What is wrong with a fact that does not fit its predicate."""
    predicate, *arguments = fact
    if predicate not in SIGNATURES:
        return f"ALFWorld's domain has no predicate {predicate}{suggest(predicate, SIGNATURES)}"
    if undeclared := [argument for argument in arguments if argument not in types]:
        return f"{undeclared[0]} is not declared"
    return f"{predicate} takes: {', '.join(SIGNATURES[predicate])}"
