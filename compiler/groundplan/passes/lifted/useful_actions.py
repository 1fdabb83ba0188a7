"""Finds the actions that can matter to a goal, backward from it and without grounding the task.

A condition is *needed* if it is a part of the goal, or of a kept action's precondition. An action is *kept* if it can
make a needed literal true. The condition of that effect is then needed too, and so is the negation of the condition of
any kept effect that undoes the literal. A condition that the kept actions leave true for good needs nothing. Keeping
more actions may end that, so the analysis is repeated until it keeps no more.

No plan is lost. Take any plan and drop the actions that were not kept. By induction over its steps, a needed condition
that held at a step still holds there. The plan gets no dearer, so the cheapest plans stay too.

One kind of achiever is not kept: see `_gives_back_what_was_never_taken`, which has its own argument.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from groundplan.model.facts import Fact
from groundplan.model.formula import (
    TRUE,
    And,
    AtLeast,
    Binding,
    Exists,
    Formula,
    Literal,
    Or,
    bind,
    conjuncts,
    negate,
    terms,
)
from groundplan.model.rule import Effect, Rule
from groundplan.model.task import Task
from groundplan.passes.initial_state import NOW, InitialStateIndex
from groundplan.passes.lifted.constants import Constants, Instances, arguments_of, restricted
from groundplan.passes.lifted.inlining import inlined
from groundplan.passes.lifted.task import LiftedDomain
from groundplan.passes.schemas import static_part, unify


def useful_actions(task: Task, domain: LiftedDomain, goal: Formula) -> tuple[Instances, Constants]:
    """The kept actions, and what they leave constant."""
    analysis = _Analysis(task, domain)
    while analysis.keeps_more(goal):
        analysis.constants = analysis.constants.under(analysis.instances())
    return analysis.instances(), analysis.constants


class _Analysis:
    def __init__(self, task: Task, domain: LiftedDomain) -> None:
        self._domain, self._action_objects = domain, frozenset(task.action_objects)
        self._initial = InitialStateIndex.of(task)
        self._inlined = cache(lambda formula: inlined(formula, domain.derived, terms(formula)))
        self._static = cache(lambda formula: static_part(self._inlined(formula), domain.fluents))
        """What a condition asks of facts that no action at all can change."""
        self.constants = Constants(task, domain, changing=())
        """What the kept actions cannot change."""
        self._kept: dict[str, dict[Fact, Binding]] = {action.name: {} for action in domain.actions}
        self._effects: dict[tuple[str, bool], list[tuple[Rule, Effect]]] = defaultdict(list)
        for action in domain.actions:
            for effect in action.effects:
                self._effects[effect.fact[0], effect.positive].append((action, effect))
        self._required = {action.name: conjuncts(self._inlined(action.requires)) for action in domain.actions}
        self._achievers = cache(lambda literal: list(self._find_achievers(literal)))

    def instances(self) -> Instances:
        return {name: [kept[arguments] for arguments in sorted(kept)] for name, kept in self._kept.items()}

    def keeps_more(self, goal: Formula) -> bool:
        """One pass backward from the goal."""
        before = sum(map(len, self._kept.values()))
        agenda: list[tuple[Formula, Binding]] = [(goal, {})]
        seen = set()
        while agenda:
            condition, binding = agenda.pop()
            key = condition, *arguments_of(condition, binding)
            if key not in seen:
                seen.add(key)
                if self._may_hold(condition, binding) and not self.constants.value(condition, binding):
                    agenda += self._needed_for(condition, binding)
        return sum(map(len, self._kept.values())) > before

    def _may_hold(self, condition: Formula, binding: Binding) -> bool:
        return self._initial.holds(self._static(condition), restricted(binding, condition))

    def _needed_for(self, condition: Formula, binding: Binding) -> Iterator[tuple[Formula, Binding]]:
        match condition:
            case And(parts) if any(self._is_out_of_reach(part, binding) for part in parts):
                return
            case And(parts) | Or(parts) | AtLeast(_, parts):
                yield from ((part, binding) for part in parts)
            case Exists(variable, body, positive=True):
                known = restricted(binding, body)
                names = self._initial.candidates(self._inlined(body), variable, known, self._action_objects)
                yield from ((body, {**known, variable: name}) for name in sorted(names))
            case Exists(variable, body):
                yield from ((negate(body), each) for each in self.constants.solutions(body, [variable], binding))
            case Literal(fact, positive) if bind(fact, binding) != fact:
                yield Literal(bind(fact, binding), positive), {}
            case Literal((name, *arguments), positive) if name in self._domain.derived:
                definition = self._domain.derived[name]
                body = definition.body if positive else negate(definition.body)
                yield body, dict(zip(definition.parameters, arguments, strict=True))
            case Literal():
                yield from self._needed_to_achieve(condition)
                if self.constants.value(condition, binding) is None:  # what is never true needs no protection
                    yield from self._needed_to_protect(condition)

    def _is_out_of_reach(self, part: Formula, binding: Binding) -> bool:
        """Whether it is a literal that is false, and that no action at all makes true."""
        if not isinstance(part, Literal) or part.fact[0] in self._domain.derived:
            return False
        literal = Literal(bind(part.fact, binding), part.positive)
        return self.constants.value(literal, {}) is False and not self._achievers(literal)

    def _needed_to_achieve(self, literal: Literal) -> Iterator[tuple[Formula, Binding]]:
        for action, effect, binding in self._achievers(literal):
            own = {parameter: binding[parameter] for parameter in action.parameters}
            if not self._gives_back_what_was_never_taken(action, own, literal):
                self._kept[action.name][tuple(own.values())] = own
                yield from ((action.requires, own), (effect.condition, binding))

    def _find_achievers(self, literal: Literal) -> Iterator[tuple[Rule, Effect, Binding]]:
        for action, effect, fixed in self._effects_on(literal):
            given = {parameter: fixed[parameter] for parameter in action.parameters if parameter in fixed}
            if not self._action_objects.issuperset(given.values()):
                continue
            for binding in self._completed(action, given):
                if self._may_hold(effect.condition, {**fixed, **binding}):
                    yield action, effect, {**fixed, **binding}

    def _completed(self, action: Rule, given: Binding) -> Iterator[Binding]:
        """Each way to fill the action's other parameters that its static preconditions allow."""
        static = self._static(action.requires)
        free = next((parameter for parameter in action.parameters if parameter not in given), None)
        if free is None:
            if self._may_hold(action.requires, given):
                yield given
            return
        fitting = self._initial.candidates(static, free, restricted(given, action.requires), NOW)
        for name in sorted(self._action_objects.intersection(fitting)):
            yield from self._completed(action, {**given, free: name})

    def _needed_to_protect(self, literal: Literal) -> Iterator[tuple[Formula, Binding]]:
        for action, effect, fixed in self._effects_on(Literal(literal.fact, not literal.positive)):
            if effect.condition != TRUE:
                for binding in list(self._kept[action.name].values()):
                    if all(fixed.get(parameter, name) == name for parameter, name in binding.items()):
                        yield negate(effect.condition), {**fixed, **binding}

    def _effects_on(self, literal: Literal) -> Iterator[tuple[Rule, Effect, Binding]]:
        """Those that can make it true, with the variables that this fixes."""
        for action, effect in self._effects.get((literal.fact[0], literal.positive), ()):
            if (fixed := unify(effect.fact, literal.fact)) is not None:
                yield action, effect, fixed

    def _gives_back_what_was_never_taken(self, action: Rule, binding: Binding, token: Literal) -> bool:
        """Putting down a cup frees the hand, but is of no use unless some kept action picks the cup up.

        Here `hand_free` is the token, and the action requires `holding(cup)`, which is mutex with it. If whatever adds
        that fact or deletes the token requires the token, then the token was there before the cup was picked up, and
        nothing else has touched it since. With both actions dropped it is simply still there.
        """
        if not token.positive or len(token.fact) > 1:
            return False
        for part in self._required[action.name]:
            if isinstance(part, Literal) and part.positive and self.constants.value(part, binding) is False:
                takers = [*self._effects[part.fact[0], True], *self._effects[token.fact[0], False]]
                is_mutex = self._initial.share_mutex_group(token.fact, bind(part.fact, binding))
                if is_mutex and all(token in self._required[taker.name] for taker, _ in takers):
                    return True
        return False
