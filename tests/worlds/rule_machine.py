"""Runs the simulator layer of a world's rules on a whole scene, to be compared with the simulator step by step.

It reads only `requires` and `effects`, and knows no goal and no relaxation level.
"""

from groundplan.model.facts import Facts
from groundplan.model.formula import TRUE, Literal, bind, literals
from groundplan.model.rule import is_about_goal
from groundplan.options import Settings
from groundplan.passes.initial_state import NOW, InitialStateIndex, task_facts
from groundplan.passes.schemas import match_pattern, unify


def leaks(rules):
    """Where the simulator layer looks at the goal or at a relaxation. Only preferences may."""
    conditions = {
        name: [rule.requires, *(each.condition for each in rule.effects)] for name, rule in rules.rules.items()
    }
    conditions |= {word: [definition.body] for word, definition in rules.words.items()}
    conditions |= {each.because: [each.condition] for each in (*rules.mutex_groups, *rules.unknowns)}
    predicates = {(name, leaf.fact[0]) for name, own in conditions.items() for each in own for leaf in literals(each)}
    return sorted(pair for pair in predicates if is_about_goal(pair[1]) or pair[1] in rules.relaxations)


class RuleMachine:
    def __init__(self, instance, settings=None):
        self.rules, self._objects = instance.rules(settings or Settings()), instance.scene.objects
        self._start = task_facts(instance.scene, self.rules, TRUE, ())
        self._changed = {}
        self._enter()

    def _enter(self):
        self.facts: Facts = self._start.overlaid(dict(self._changed).get)
        self._state = InitialStateIndex(self.rules, (), self.facts, self._objects)

    def holds(self, goal_fact):
        """A fact in goal words, by its definition in the rules."""
        return self._state.holds(self.rules.meaning(Literal(goal_fact)))

    def is_unknown(self, fact):
        """Whether the rules declare that they do not know how this fact, in their own predicates, changes."""
        bindings = ((unknown, match_pattern(unknown.pattern, fact)) for unknown in self.rules.unknowns)
        return any(each is not None and self._state.holds(unknown.condition, each) for unknown, each in bindings)

    def actions_for(self, event):
        """Each rule and binding that is applicable now and emits just this event. Macros are left out."""
        for rule in self.rules.rules.values():
            if len(rule.emits) == 1 and (fixed := unify(rule.emits[0], event)) is not None:
                free = [name for name in rule.parameters if name not in fixed]
                yield from ((rule, binding) for binding in self._solutions(rule.requires, free, fixed))

    def apply(self, rule, binding):
        fired = [
            (bind(effect.fact, each), effect.positive)
            for effect in rule.effects
            for each in self._solutions(effect.condition, effect.variables, binding)
        ]
        for predicate in {fact[0] for fact, _ in fired}:
            deletes, adds = (
                {fact for fact, sign in fired if sign is it and fact[0] == predicate} for it in (False, True)
            )
            self._changed[predicate] = (self.facts.all(predicate) - deletes) | adds
        self._enter()

    def _solutions(self, condition, variables, binding):
        if not variables:
            return [binding] if self._state.holds(condition, binding) else []
        first, *rest = variables
        outer = {name: value for name, value in binding.items() if name not in variables}
        names = sorted(self._state.candidates(condition, first, outer, NOW))
        return [each for name in names for each in self._solutions(condition, rest, {**outer, first: name})]
