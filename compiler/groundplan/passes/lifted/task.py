"""A task with its variables still open, which is what a lifted dialect writes down."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.model.formula import EQUALS, TRUE, Formula, Literal, all_of, conjuncts, literals, rewrite, terms
from groundplan.model.rule import NO_PREFERENCES, Definition, Rule, RuleSet
from groundplan.model.task import Task
from groundplan.passes.lifted.inlining import definitions_used, inlined
from groundplan.passes.monitors import GoalMonitors
from groundplan.passes.schemas import decided, without_implied


@dataclass(frozen=True, eq=False)
class LiftedDomain:
    rules: RuleSet
    actions: tuple[Rule, ...]
    """In these, `requires` is the whole precondition."""
    derived: Mapping[str, Definition]
    """The derived predicates."""
    listed: Mapping[str, Definition] = field(default_factory=dict)
    """Static predicates that the rules do not declare. The problem lists where each holds."""
    goal_words: tuple[Formula, ...] = ()
    """What goals may ask, which a domain for many tasks must be able to say."""
    is_for_one_task: bool = False

    @cached_property
    def fluents(self) -> frozenset[str]:
        """The predicates that some effect changes."""
        return frozenset(effect.fact[0] for action in self.actions for effect in action.effects)

    def conditions(self) -> Iterator[Formula]:
        """Those of the actions and of their effects."""
        for action in self.actions:
            yield action.requires
            yield from (effect.condition for effect in action.effects)

    def terms(self) -> set[str]:
        """The variables and constants of the actions."""
        of_effects = (term for action in self.actions for effect in action.effects for term in effect.fact[1:])
        return {*of_effects, *(term for condition in self.conditions() for term in terms(condition))}

    def is_static(self, condition: Formula) -> bool:
        """Whether no action can change it."""
        bodies = [self.derived[name].body for name in definitions_used([condition], self.derived)]
        return all(leaf.fact[0] not in self.fluents for each in (condition, *bodies) for leaf in literals(each))


@dataclass(frozen=True)
class LiftedTask:
    domain: LiftedDomain
    objects: tuple[str, ...]
    init: frozenset[Fact]
    goal: Formula


def basic_predicates(domain: LiftedDomain, goal: Formula) -> set[str]:
    """Those that are not derived, and that the domain or the goal uses."""
    conditions = [goal, *domain.goal_words, *domain.conditions(), *(each.body for each in domain.derived.values())]
    used = {leaf.fact[0] for condition in conditions for leaf in literals(condition)}
    return (used | domain.fluents) - {EQUALS, *domain.derived}


def simulator_layer(rules: RuleSet) -> LiftedDomain:
    """What the simulator allows, for any scene and goal."""
    written = rules.as_written()
    actions = tuple(replace(written.rules[name], preferences=TRUE) for name in rules.rules)
    return LiftedDomain(rules, actions, written.definitions)


def domain_and_goal(task: Task, with_preferences: bool) -> tuple[LiftedDomain, Formula]:
    """The rules at the task's relaxation level, with its goal monitors, and the goal that those leave."""
    rules, written = task.rules, task.rules.as_written()
    flags = {name: name in task.relaxations for name in rules.relaxations}
    derived = {name: replace(each, body=decided(each.body, flags)) for name, each in written.definitions.items()}
    monitors = GoalMonitors(rules)
    goal = monitors.compile(task.worded_goal)
    actions = []
    for rule in (written.rules[name] for name in rules.rules):
        preferences = rule.preferences if with_preferences and not flags[NO_PREFERENCES] else TRUE
        precondition = decided(all_of([rule.requires, preferences]), flags)
        if preferences != TRUE:
            precondition = _without_narrowed(precondition, derived, rule.parameters)
        effects = [replace(effect, condition=decided(effect.condition, flags)) for effect in rule.effects]
        effects += monitors.effects.get(rule.name, ())
        actions.append(replace(rule, requires=precondition, preferences=TRUE, effects=tuple(effects)))
    actions += [replace(rule, requires=with_plain_words_written_out(rule.requires, derived)) for rule in monitors.rules]
    return LiftedDomain(rules, tuple(actions), derived), with_plain_words_written_out(goal, derived)


def _without_narrowed(condition: Formula, derived: Mapping[str, Definition], scope: Collection[str]) -> Formula:
    """Without the requirements that a preference narrows, which shows only once both are inlined."""
    needed = set(conjuncts(without_implied(inlined(condition, derived, scope))))

    def kept(part: Formula) -> Formula:
        is_needed = [each in needed for each in conjuncts(inlined(part, derived, scope))]
        if all(is_needed) or not any(is_needed):
            return part if all(is_needed) else TRUE
        # The requirement is one conjunct of a definition, so that is opened.
        if not isinstance(part, Literal):
            return part
        return all_of(map(kept, conjuncts(inlined(part, {part.fact[0]: derived[part.fact[0]]}, scope))))

    return all_of(map(kept, conjuncts(condition)))


def with_plain_words_written_out(goal: Formula, derived: Mapping[str, Definition]) -> Formula:
    """A goal word that only joins literals with `and` needs no derived predicate."""
    plain = {
        name: definition
        for name, definition in derived.items()
        if all(isinstance(part, Literal) for part in conjuncts(definition.body))
    }
    return rewrite(goal, lambda leaf: inlined(leaf, plain, ()))


def constants_of(task: Task, domain: LiftedDomain) -> set[str]:
    """The objects that the domain may name. Every problem has them."""
    return domain.terms().intersection(task.objects).union(task.rules.as_written().constants)


def may(action: Rule) -> str:
    """The name of a listed predicate that says which arguments the action may be given."""
    return f"may:{action.name}"
