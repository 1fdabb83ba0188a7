"""Rewrites that change nothing in a task's meaning, and that certain engines need."""

import math
from dataclasses import replace

from msgspec.structs import replace as amend

from groundplan.model.facts import Fact
from groundplan.model.formula import (
    EQUALS,
    And,
    Exists,
    Formula,
    Literal,
    Or,
    all_of,
    conjuncts,
    free_variables,
    negate,
    nodes,
    rejoin,
    substitute,
    terms,
)
from groundplan.model.rule import Definition, Effect, Rule
from groundplan.model.scene import AGENT
from groundplan.passes.lifted.task import LiftedDomain, LiftedTask, basic_predicates

_IS_AGENT = "is_agent:"
_MAX_CLAUSES = 16
_MANY_OBJECTS = 40


def with_universals_named(domain: LiftedDomain) -> LiftedDomain:
    """pymimir fails on a universal condition inside a quantified effect, so each becomes a derived predicate."""
    derived = dict(domain.derived)
    heads: dict[Formula, Fact] = {}

    def named(part: Formula) -> Formula:
        match part:
            case And(parts) | Or(parts):
                return rejoin(part, map(named, parts))
            case Exists(body=body, positive=True):
                return amend(part, body=named(body))
            case Exists():
                head = heads.setdefault(part, (f"exception:{len(heads) + 1}", *free_variables(part)))
                derived[head[0]] = Definition(head[1:], negate(part))
                return Literal(head, positive=False)
        return part

    def with_effects_named(action: Rule) -> Rule:
        effects = (amend(each, condition=named(each.condition)) if each.variables else each for each in action.effects)
        return amend(action, effects=tuple(effects))

    return replace(domain, actions=tuple(map(with_effects_named, domain.actions)), derived=derived)


def with_universals_on_copies(lifted: LiftedTask) -> LiftedTask:
    """The same cure without derived predicates: such a condition speaks of a copy of the effect's variable.

    Fast Downward tries every object for the copy, so a large task goes without.
    """

    def copied(effect: Effect) -> Effect:
        condition = effect.condition
        universals = [node for node in nodes(condition) if isinstance(node, Exists) and not node.positive]
        for variable in (each for each in effect.variables if any(each in terms(node) for node in universals)):
            copy = f"?same_{variable[1:]}"
            is_copy = Literal((EQUALS, copy, variable))
            condition = Exists(copy, all_of([is_copy, substitute(condition, {variable: copy})]))
        return amend(effect, condition=condition)

    actions = tuple(amend(action, effects=tuple(map(copied, action.effects))) for action in lifted.domain.actions)
    return lifted if _is_large(lifted) else replace(lifted, domain=replace(lifted.domain, actions=actions))


def _is_large(lifted: LiftedTask) -> bool:
    """An unpruned domain serves every scene, so it does not depend on this one's size."""
    return lifted.domain.is_for_one_task and len(lifted.objects) > _MANY_OBJECTS


def with_large_conditions_shielded(lifted: LiftedTask) -> LiftedTask:
    """Each condition C that Fast Downward would multiply out becomes "there is no agent for which C is false".

    Its translator copies an action for each clause of its precondition, and for each tuple of objects that the
    existential variables can take. Of a universal condition it makes an axiom instead. The agent is picked out by a
    predicate, because unified-planning would simplify an equality away.
    """

    def shielded(action: Rule) -> Rule:
        effects = (amend(each, condition=_shielded(each.condition, most_variables=1)) for each in action.effects)
        precondition = _shielded(action.requires, most_variables=0 if _is_large(lifted) else math.inf)
        return amend(action, requires=precondition, effects=tuple(effects))

    listed = {**lifted.domain.listed, _IS_AGENT: Definition(("?x",), Literal((EQUALS, "?x", AGENT)))}
    domain = replace(lifted.domain, actions=tuple(map(shielded, lifted.domain.actions)), listed=listed)
    if _IS_AGENT not in basic_predicates(domain, lifted.goal):
        return lifted
    return replace(lifted, domain=domain, init=lifted.init | {(_IS_AGENT, AGENT)})


def _shielded(condition: Formula, most_variables: float) -> Formula:
    """The largest conjuncts are shielded, until what is left is within the limits."""
    parts = list(conjuncts(condition))
    for size, limit in (_variables, most_variables), (_clauses, _MAX_CLAUSES):
        while size(And(tuple(parts))) > limit:
            largest = max(parts, key=size)
            denial = And((Literal((_IS_AGENT, "?the_agent")), negate(largest)))
            parts[parts.index(largest)] = Exists("?the_agent", denial, positive=False)
    return all_of(parts)


def _clauses(condition: Formula) -> int:
    """Of its disjunctive normal form."""
    match condition:
        case And(parts):
            return math.prod(map(_clauses, parts))
        case Or(parts):
            return sum(map(_clauses, parts))
        case Exists(body=body, positive=True):
            return _clauses(body)
    return 1


def _variables(condition: Formula) -> int:
    """The most existential variables that one of those clauses has."""
    match condition:
        case And(parts):
            return sum(map(_variables, parts))
        case Or(parts):
            return max(map(_variables, parts), default=0)
        case Exists(body=body, count=count, positive=True):
            return count + _variables(body)
    return 0
