"""A planning task: the rules, a slice of the scene, and a goal on the last state."""

from collections.abc import Mapping

from msgspec import Struct

from groundplan.model.facts import Facts
from groundplan.model.formula import Formula
from groundplan.model.rule import Effect, Rule, RuleSet


class Task(Struct, frozen=True):
    rules: RuleSet
    objects: Mapping[str, str]
    facts: Facts
    """The whole scene's start state, and what the goal wants, names and asks for."""
    action_objects: tuple[str, ...]
    """The slice: the objects that actions may be given. Conditions still see the others, the context objects."""
    relaxations: tuple[str, ...]
    worded_goal: Formula
    """In the goal language's words, and with its history."""
    goal: Formula
    """In the rules' predicates, with history replaced by goal monitors."""
    monitor_effects: Mapping[str, tuple[Effect, ...]]
    """By rule, the extra effects that set the monitors of `did`."""
    monitor_rules: tuple[Rule, ...]
    """The extra rules that set the monitors of `then`."""
