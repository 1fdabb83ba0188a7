"""Reorders a tidy plan, so that each thing is carried, each door open and each tap on for as few steps as it can be.

To a planner it is all one whether a cup is set down on the first visit to the table or on the second, and whether the
tap is turned off after the rinsing or after the delivery. To a person it is not. Every order that is tried is run on
the ground task, so the result is a plan.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate

from groundplan.model.formula import Literal, literals
from groundplan.model.rule import Action, RuleSet
from groundplan.model.scene import AGENT
from groundplan.model.task import Task
from groundplan.passes.action_elimination import eliminate_actions
from groundplan.passes.ground_task import GroundAction, GroundTask
from groundplan.passes.literals import Literals, literal_of, only


def with_prompt_tidying(task: Task, ground: GroundTask, plan: Sequence[Action], words: Sequence[str]) -> list[Action]:
    """`words` are the goal words, such as `closed`, that the plan restores."""
    order = _Order(task, ground, plan)
    if not order.is_plan:
        return list(plan)  # it is for the replay to say what is wrong
    before = order.steps

    # 1. Make each delivery as early as it can be made.
    placements = [leaf for leaf in literals(task.worded_goal) if _is_placement(leaf)]
    for literal in _ground_literals(task, ground, placements):
        for missing_since, delivery in order.spans(literal)[-1:]:
            order.move(delivery, range(missing_since + 1, delivery))

    # 2. Where a fact is lost and later restored, restore it early and lose it late.
    to_restore = [Literal((word, name)) for name in task.action_objects for word in words]
    for literal in _ground_literals(task, ground, to_restore):
        number = 0
        while number < len(spans := order.spans(literal)):
            lost, restored = spans[number]
            restored = order.move(restored, range(lost + 1, restored))
            if lost >= 0:
                order.move(lost, range(restored - 1, lost, -1))
            number += 1

    # 3. Drop any walk that has become needless.
    return list(plan) if order.steps == before else eliminate_actions(ground, [step.action for step in order.steps])


def _is_placement(leaf: Literal) -> bool:
    return leaf.positive and len(leaf.fact) > 2 and AGENT not in leaf.fact


def _ground_literals(task: Task, ground: GroundTask, worded: Sequence[Literal]) -> Iterator[Literals]:
    """What these mean, in the ground task's literals. In one world `closed` means `not open`."""
    atoms = {fact: number for number, fact in enumerate(ground.atoms.facts)}
    for literal in worded:
        for leaf in literals(task.rules.meaning(literal)):
            if leaf.fact in atoms:
                yield only(literal_of(atoms[leaf.fact], leaf.positive))


class _Order:
    """The steps of a plan, which stay a plan as they are moved."""

    def __init__(self, task: Task, ground: GroundTask, plan: Sequence[Action]) -> None:
        self._rules, self._ground = task.rules, ground
        by_name = {action.action: action for action in ground.actions}
        self.steps = [by_name[action] for action in plan if action in by_name]
        self._states = list(accumulate(self.steps, ground.successor, initial=ground.init))
        """The one before each step, and the last."""
        applies = all(map(GroundAction.is_applicable, self.steps, self._states))
        self.is_plan = applies and ground.is_goal(self._states[-1])

    def spans(self, literal: Literals) -> list[tuple[int, int]]:
        """For each time that the literal is lost and then restored, the positions of those two steps.

        One that is false at the start was lost at position -1.
        """
        holds = [bool(state & literal) for state in self._states]
        flips = [index for index in range(len(self.steps)) if holds[index] != holds[index + 1]]
        from_first_loss = flips if holds[0] else [-1, *flips]
        return list(zip(from_first_loss[::2], from_first_loss[1::2], strict=False))

    def move(self, index: int, places: range) -> int:
        """Moves one step to the first of these places at which the whole is still a plan. Returns where it is then."""
        step, others = self.steps[index], self.steps[:index] + self.steps[index + 1 :]
        for place in places:
            first = min(place, index)
            if self._replace_from(first, [*others[first:place], step, *others[place:]]):
                return place
        return index

    def _replace_from(self, first: int, steps: Sequence[GroundAction]) -> bool:
        """Ends the plan with these steps instead, if it is then still a plan.

        A step may be exchanged for another way to do the same, as with the other hand.
        """
        state, taken, states = self._states[first], [], []
        for step in steps:
            if not step.is_applicable(state):
                if not (ways := [way for way in self._ways_of(step) if way.is_applicable(state)]):
                    return False
                step = ways[0]
            state = self._ground.successor(state, step)
            taken.append(step)
            states.append(state)
        if not self._ground.is_goal(state):
            return False
        self.steps, self._states = self.steps[:first] + taken, self._states[: first + 1] + states
        return True

    def _ways_of(self, step: GroundAction) -> list[GroundAction]:
        """The steps that become the same native action, and rest on the same assumptions."""
        return self._by_deed[_deed(self._rules, step.action)]

    @cached_property
    def _by_deed(self) -> dict[object, list[GroundAction]]:
        grouped: dict[object, list[GroundAction]] = {}
        for action in self._ground.actions:
            grouped.setdefault(_deed(self._rules, action.action), []).append(action)
        return grouped


@lru_cache(maxsize=8192)
def _deed(rules: RuleSet, action: Action) -> object:
    rule = rules.rules.get(action[0])
    if rule is None or not rule.emits:  # a goal monitor
        return action
    return rule.assumptions, *rule.events(action)
