"""From a plan, in the rules' actions, to a program in the simulator's own."""

from collections.abc import Iterable, Sequence

from groundplan.instances.instance import Instance
from groundplan.model.program import Program, Step
from groundplan.model.rule import Action, RuleSet
from groundplan.options import Settings
from groundplan.validation.replay import Run
from groundplan.worlds.capabilities import OptimisesRoutes
from groundplan.worlds.world import InfeasibleError


def steps_of(plan: Iterable[Action], rules: RuleSet) -> list[Step]:
    """The plan in the simulator's verbs, without the actions of its goal monitors."""
    used = [(rules.rules[action[0]], action) for action in plan if action[0] in rules.rules]
    return [Step(rule.name, tuple(rule.events(action)), rule.assumptions, rule.user_file) for rule, action in used]


def program_of(instance: Instance, steps: Sequence[Step]) -> Program:
    """Raises InfeasibleError if the world cannot carry out a step, as when no path leads to its object."""
    groups = instance.world.translate([step.events for step in steps], instance.scene)
    handled = [name for step in steps for event in step.events for name in event[1:]]
    guesses = [guess for name in handled for guess in instance.scene.guesses.get(name, ())]
    return Program(
        actions=[action for group in groups for action in group],
        assumptions=[*(text for step in steps for text in step.assumptions), *guesses],
        origins=[step for step, group in zip(steps, groups, strict=True) for _ in group],
    )


def with_shorter_routes(instance: Instance, steps: Sequence[Step], rules: RuleSet) -> Sequence[Step]:
    """The plan with less travel, in a world whose translation adds travel that the rules do not count."""

    def works(changed: Sequence[Step]) -> bool:
        try:
            return Run(instance, "builtin").play(program_of(instance, changed).actions).verdict().passed
        except InfeasibleError:
            return False

    if not isinstance(instance.world, OptimisesRoutes) or _meets_users_rules(instance, steps, rules):
        return steps
    return instance.world.with_shorter_routes(steps, instance.scene, works)


def _meets_users_rules(instance: Instance, steps: Sequence[Step], rules: RuleSet) -> bool:
    """Whether the plan has a verb whose rules the user's files added or changed.

    Such a plan is left as it is: only the simulator checks a changed plan, and it knows nothing of those files.
    """
    if not rules.user_files:
        return False
    bundled = instance.rules(Settings()).rules
    verbs = {event[0] for name, rule in rules.rules.items() if rule != bundled.get(name) for event in rule.emits}
    return any(event[0] in verbs for step in steps for event in step.events)
