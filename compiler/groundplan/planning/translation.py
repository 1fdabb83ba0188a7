"""From a plan, in the rules' actions, to a program in the simulator's own."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from groundplan.instances.instance import Instance
from groundplan.model.program import Program, Step
from groundplan.model.rule import Action, RuleSet
from groundplan.worlds.capabilities import RoutesPlans, can


def steps_of(plan: Iterable[Action], rules: RuleSet) -> list[Step]:
    """The plan in the simulator's verbs, without the actions of its goal monitors."""
    return [_step(rules, action) for action in plan if action[0] in rules.rules]


@lru_cache(maxsize=4096)
def _step(rules: RuleSet, action: Action) -> Step:
    rule = rules.rules[action[0]]
    return Step(rule.name, tuple(rule.events(action)), rule.assumptions, rule.user_file)


def program_of(instance: Instance, steps: Sequence[Step], may_change: bool = False) -> Program:
    """Raises InfeasibleError if the world cannot carry out a step, as when no path leads to its object.

    Without `may_change`, the program has the plan's own steps, in their order.
    """
    if can(world := instance.world, RoutesPlans) and instance.goal is not None:
        steps = world.routed(steps, instance.scene, instance.goal, may_change)
    groups = instance.world.translate([step.events for step in steps], instance.scene)
    handled = [name for step in steps for event in step.events for name in event[1:]]
    guesses = [guess for name in dict.fromkeys(handled) for guess in instance.scene.guesses.get(name, ())]
    return Program(
        actions=[action for group in groups for action in group],
        assumptions=[*(text for step in steps for text in step.assumptions), *guesses],
        origins=[step for step, group in zip(steps, groups, strict=True) for _ in group],
    )
