"""A planning task, before and after lowering to STRIPS."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from msgspec import Struct

from groundplan.model.facts import Facts
from groundplan.model.formula import Formula, Literal
from groundplan.model.rule import Action, Effect, Rule, RuleSet


@dataclass(frozen=True)
class Task:
    rules: RuleSet
    objects: Mapping[str, str]
    facts: Facts
    """The whole scene's start state, and what the goal wants, names and asks for."""
    action_objects: tuple[str, ...]
    """The slice: the objects that actions may be given. Conditions still see all the others."""
    relaxations: tuple[str, ...]
    goal: Formula
    """In the rules' predicates, with history replaced by marks."""
    monitor_effects: Mapping[str, tuple[Effect, ...]]
    """By rule, the extra effects that set the marks of `did`."""
    monitor_rules: tuple[Rule, ...]
    """The extra rules that set the marks of `then`."""
    is_exhaustive: bool = False
    """Nothing was left out, so a search that finds no plan proves that there is none."""


class Operator(Struct, frozen=True):
    """One case of an action. Sets of facts are bit masks over `Strips.facts`."""

    action: Action
    pre: int
    add: int
    delete: int


@dataclass(frozen=True)
class Strips:
    facts: Mapping[int, Literal]
    """By bit. A negative literal is a fact of its own, true whenever its atom is false."""
    operators: tuple[Operator, ...]
    init: int
    goal: int


def bits(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
