"""Finds what a task's conditions depend on: which objects, and which changing predicates.

A condition such as "x is in nothing closed" depends on a cupboard that no action is given. A lifted problem has to
declare that cupboard, or the condition would come out differently. Such objects are the task's context objects.

Each condition is followed down as far as its value is decided. A quantifier brings in the objects that may satisfy it.
The condition of an effect is followed too if the effect's predicate is watched, for every object found so far. That may
find more objects and predicates, hence the fixpoint. At the end, every followed condition has the same value among
these objects as in the whole scene, in every reachable state.
"""

from collections.abc import Collection, Iterable, Sequence

from groundplan.model.formula import TRUE, And, AtLeast, Binding, Exists, Formula, Literal, Or, bind, terms
from groundplan.model.rule import Effect, Rule
from groundplan.passes.lifted.constants import Constants, Instances, arguments_of, distinct
from groundplan.passes.lifted.task import LiftedDomain


class Context:
    def __init__(
        self, domain: LiftedDomain, constants: Constants, objects: Iterable[str], watched: Iterable[str] = ()
    ) -> None:
        self._domain, self._constants = domain, constants
        self.objects = set(objects)
        self.watched = set(watched)
        """The predicates whose changes some condition sees."""
        self._followed: set[object] = set()

    def close(self, conditions: Collection[tuple[Formula, Binding]], instances: Instances) -> Instances:
        """Follows these conditions, and the actions that can change a watched predicate. Returns those actions."""
        while True:
            size, self._followed = len(self.objects) + len(self.watched), set()
            for condition, binding in conditions:
                self._follow(condition, binding)
            kept = {action.name: self._follow_action(action, instances[action.name]) for action in self._domain.actions}
            if size == len(self.objects) + len(self.watched):
                return kept

    def _follow_action(self, action: Rule, bindings: Sequence[Binding]) -> list[Binding]:
        """Those of its instances that may change a watched predicate. Only they are followed."""
        constants = self._constants
        effects = [effect for effect in action.effects if effect.fact[0] in self.watched]
        applicable = (binding for binding in bindings if constants.value(action.requires, binding) is not False)
        kept = [binding for binding in applicable if any(self._may_change(effect, binding) for effect in effects)]
        for binding in kept:
            self.objects.update(binding.values())
            self._follow(action.requires, binding)
        for effect in (each for each in effects if each.condition != TRUE):
            for case in distinct(effect.condition, constants.cases(effect, kept, frozenset(self.objects))):
                self._follow(effect.condition, case)
        return kept

    def _may_change(self, effect: Effect, binding: Binding) -> bool:
        changes = And((Literal(effect.fact, not effect.positive), effect.condition))
        cases = self._constants.solutions(changes, effect.variables, binding, self.objects.union(binding.values()))
        return next(cases, None) is not None

    def _follow(self, formula: Formula, binding: Binding) -> None:
        if not self._is_new((formula, *arguments_of(formula, binding))):
            return
        match formula:
            case Literal(fact):
                self._follow_fact(Literal(bind(fact, binding)))
            case And(parts) | Or(parts):
                # One false part decides an `and`, and one true part an `or`.
                decisive = (part for part in parts if self._constants.value(part, binding) is isinstance(formula, Or))
                first = next(decisive, None)
                for part in parts if first is None else [first]:
                    self._follow(part, binding)
            case AtLeast(_, parts):
                for part in parts:
                    self._follow(part, binding)
            case Exists(variable, body):
                for name in self._deciding_objects(formula, binding):
                    self._follow(body, {**binding, variable: name})

    def _follow_fact(self, atom: Literal) -> None:
        name, *arguments = atom.fact
        self.objects.update(terms(atom))
        if definition := self._domain.derived.get(name):
            if self._is_new(atom):
                self._follow(definition.body, dict(zip(definition.parameters, arguments, strict=True)))
        elif self._constants.value(atom, {}) is None:
            self.watched.add(name)

    def _deciding_objects(self, formula: Exists, binding: Binding) -> list[str]:
        """Enough that always satisfy the quantifier. Failing that, all that may, and those already found."""
        constants, variable = self._constants, formula.variable
        possible = list(constants.solutions(formula.body, [variable], binding))
        certain = [each[variable] for each in possible if constants.value(formula.body, each)]
        if len(certain) >= formula.count:
            deciding = sorted(certain, key=lambda name: name not in self.objects)[: formula.count]
        else:
            deciding = sorted(self.objects.union(each[variable] for each in possible))
        self.objects.update(deciding)
        return deciding

    def _is_new(self, key: object) -> bool:
        is_new = key not in self._followed
        self._followed.add(key)
        return is_new
