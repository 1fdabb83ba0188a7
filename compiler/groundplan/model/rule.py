"""A world's rules, once loaded: definitions are inlined and every effect is one literal."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec import Struct

from groundplan.model.facts import Fact, Facts
from groundplan.model.formula import (
    TRUE,
    Did,
    Formula,
    Literal,
    bind,
    free_variables,
    literals,
    negate,
    rewrite,
    show,
    substitute,
)
from groundplan.model.scene import IS

# Predicates that describe the task and not the scene. Rule files cannot declare a name with a colon.
WANTED = "wanted:"
UNWANTED = "unwanted:"
ASKED = "asked:"
BANNED = "banned:"
NAMED = "named"
STATED = "stated:"
"""Its facts name those of the predicates above that have facts in this task."""

NO_PREFERENCES = "unmannered"
"""The last relaxation level of every world: all preferences are waived."""

SUBJECT = "?x"
"""The variable of a condition that picks objects."""

ROOT_TYPE = "object"

COUNTED = "?_"
"""In the condition of a mutex group, the object that stands for the `_` of its patterns."""

Action = Fact
"""A rule's name and the objects that fill its parameters."""


def is_about_goal(predicate: str) -> bool:
    return predicate == NAMED or predicate.startswith((WANTED, UNWANTED, ASKED, BANNED, STATED))


def show_condition(condition: Formula) -> str:
    """A condition much as a rule file spells it, on one line."""
    return re.sub(r'"\?(\w+)"|\?(\w+)', r"\1\2", show(condition)).replace(IS, "is_").replace("()", "")


class Effect(Struct, frozen=True):
    """For all values of `variables` that met `condition` before the action, `fact` becomes true or false.

    When two effects disagree, the fact ends up true, as in PDDL.
    """

    fact: Fact
    positive: bool = True
    variables: tuple[str, ...] = ()
    condition: Formula = TRUE


class Rule(Struct, frozen=True):
    name: str
    parameters: tuple[str, ...]
    emits: tuple[Fact, ...]
    """The simulator's verbs that the rule stands for. A goal monitor's rule emits none."""
    requires: Formula
    effects: tuple[Effect, ...]
    preferences: Formula = TRUE
    """What a person would also want before this action. Proofs never use it."""
    assumptions: tuple[str, ...] = ()
    user_file: str | None = None
    stated_cost: int | Fact | None = None
    description: str = ""

    @property
    def cost(self) -> int | Fact:
        """A number, or a function of the parameters. Unless the rule states it, it is the number of verbs emitted."""
        return len(self.emits) if self.stated_cost is None else self.stated_cost

    def cost_of(self, action: Action, facts: Facts) -> int:
        if isinstance(cost := self.cost, int):
            return cost
        return facts.value_of(bind(cost, dict(zip(self.parameters, action[1:], strict=True))))

    def events(self, action: Action) -> list[Fact]:
        binding = dict(zip(self.parameters, action[1:], strict=True))
        return [bind(event, binding) for event in self.emits]


class Definition(Struct, frozen=True):
    parameters: tuple[str, ...]
    body: Formula
    description: str = ""


class Declaration(Struct, frozen=True):
    """A predicate or a function, as a rule file declares it."""

    parameters: tuple[str, ...]
    description: str
    heading: str = ""
    """The comment above it, which speaks of those that follow too."""


class ObjectType(Struct, frozen=True):
    """The objects that meet a static condition on `SUBJECT`."""

    condition: Formula
    parent: str = ROOT_TYPE
    description: str = ""


class MutexGroup(Struct, frozen=True):
    """An invariant: two facts that match these patterns with the same variables hold together only if they start so."""

    patterns: tuple[Fact, ...]
    condition: Formula
    because: str


class Unknown(Struct, frozen=True):
    """Facts that the simulator may change in ways the rules do not know. Nothing is proved of them."""

    pattern: Fact
    condition: Formula
    because: str


class AsWritten(Struct, frozen=True):
    """The rules as their files have them: a condition names a definition as if it were a predicate."""

    predicates: Mapping[str, Declaration]
    functions: Mapping[str, Declaration]
    types: Mapping[str, ObjectType]
    constants: Mapping[str, str]
    """With the type of each."""
    definitions: Mapping[str, Definition]
    rules: Mapping[str, Rule]


@dataclass(frozen=True, eq=False)
class RuleSet:
    world: str
    constants: tuple[str, ...]
    """The objects that rules may name."""
    predicates: Mapping[str, tuple[str, ...]]
    words: Mapping[str, Definition]
    """Each goal word, in terms of the predicates."""
    rules: Mapping[str, Rule]
    relaxations: tuple[str, ...]
    """Flags that loosen the preferences. Level n grants the first n."""
    mutex_groups: tuple[MutexGroup, ...]
    unknowns: tuple[Unknown, ...]
    object_order: tuple[Formula, ...]
    """Where any object would do, those that meet an earlier condition are taken first."""
    always_include: tuple[Formula, ...]
    """Kinds of object of which every slice gets one, such as a place to free the hand. A relaxed plan never
    asks for them."""
    widen_with: tuple[Formula, ...]
    """Kinds of object of which a wider slice gets more."""
    user_files: tuple[str, ...]
    as_written: Callable[[], AsWritten]
    """Computed on first use, since only lifted PDDL needs it."""

    @cached_property
    def classes(self) -> frozenset[str]:
        """Those that conditions test for."""
        conditions = [part for rule in self.rules.values() for part in (rule.requires, rule.preferences)]
        predicates = {leaf.fact[0] for condition in conditions for leaf in literals(condition)}
        return frozenset(name.removeprefix(IS) for name in predicates if name.startswith(IS))

    @property
    def has_local_slices(self) -> bool:
        """Whether a narrow slice can be cut without a look through the whole scene. Only then do tasks recur."""
        return not self.always_include

    def word(self, name: str, positive: bool) -> Definition:
        """The definition of a goal word, or of its negation."""
        return self.words[name] if positive else _negated(self.words[name])

    def meaning(self, goal: Formula) -> Formula:
        """A goal with its words replaced by their definitions."""
        if type(goal) is Literal:
            return _meaning(self, goal)
        return rewrite(goal, lambda leaf: leaf if isinstance(leaf, Did) else _meaning(self, leaf))

    def wishes(self, leaf: Literal) -> Sequence[Fact]:
        """The `wanted` and `unwanted` facts for one fact of a goal: the literals without variables in its meaning."""
        return _wishes(self, leaf)


@lru_cache(maxsize=1024)
def _negated(word: Definition) -> Definition:
    return Definition(word.parameters, negate(word.body))


@lru_cache(maxsize=4096)
def _meaning(rules: RuleSet, leaf: Literal) -> Formula:
    word = rules.word(leaf.fact[0], leaf.positive)
    return substitute(word.body, dict(zip(word.parameters, leaf.fact[1:], strict=True)))


@lru_cache(maxsize=4096)
def _wishes(rules: RuleSet, leaf: Literal) -> Sequence[Fact]:
    word = rules.word(leaf.fact[0], leaf.positive)
    binding = dict(zip(word.parameters, leaf.fact[1:], strict=True))
    return [bind(wish, binding) for wish in _wishes_of_word(word)]


@lru_cache(maxsize=1024)
def _wishes_of_word(word: Definition) -> Sequence[Fact]:
    parts = [part for part in literals(word.body) if set(free_variables(part)) <= set(word.parameters)]
    return [((WANTED if part.positive else UNWANTED) + part.fact[0], *part.fact[1:]) for part in parts]
