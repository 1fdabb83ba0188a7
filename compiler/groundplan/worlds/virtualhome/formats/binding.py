"""Chooses a node for each label of a program, so that the program runs, and meets the goal if it can.

The search binds a label where the program first uses it. Its first pass jumps back from a failed step to the
labels that are likely to blame. If no binding ran, a second pass leaves none out.
"""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from groundplan.goals.progress import Progress
from groundplan.model.formula import TRUE, Formula, terms
from groundplan.model.program import Outcome
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.formats.labels import Label, label_of
from groundplan.worlds.virtualhome.sim.judge import Judge
from groundplan.worlds.virtualhome.sim.steps import Command

STEPS_TRIED_PER_PASS = 10_000

logger = logging.getLogger("groundplan")


@dataclass
class _Choice:
    """A label's place in the search, and the run up to the step that first uses it."""

    label: Label
    untried: Iterator[int]
    position: int
    judge: Judge
    progress: Progress
    blamed: set[Label] = field(default_factory=set)


def bind_labels(
    steps: Sequence[Sequence[Command]], candidates: Mapping[Label, Sequence[int]], judge: Judge, goal: Formula | None
) -> dict[Label, int]:
    """The binding that gets furthest. Labels of one name get different nodes, which `candidates` must allow."""
    search = _Search(steps, candidates, judge, TRUE if goal is None else goal)
    search.explore(search.likely_culprits)
    if not search.has_run and not search.explore(lambda *_: set(candidates)) and not search.has_run:
        logger.warning("the program's labels have too many bindings to try them all; none that was tried runs")
    binding = search.best
    for label in candidates:  # those beyond the step that fails
        if label not in binding:
            binding[label] = search.free_nodes(label, binding)[0]
    return binding


class _Search:
    def __init__(
        self, steps: Sequence[Sequence[Command]], candidates: Mapping[Label, Sequence[int]], judge: Judge, goal: Formula
    ) -> None:
        self._steps, self._judge, self._goal = steps, judge, goal
        self._labels = [[label_of(mention) for part in step for mention in part.mentions] for step in steps]
        self._ids = judge.snapshot().ids
        named = {self._ids.get(name) for name in terms(goal)}
        self._candidates = {
            label: sorted(nodes, key=lambda node: node not in named) for label, nodes in candidates.items()
        }
        self._score = -1, 0
        self.best: dict[Label, int] = {}

    @property
    def has_run(self) -> bool:
        return self._score[0] == len(self._steps)

    def free_nodes(self, label: Label, binding: Mapping[Label, int]) -> list[int]:
        taken = {node for other, node in binding.items() if other[0] == label[0]}
        return [node for node in self._candidates[label] if node not in taken]

    def explore(self, culprits: Callable[[int, Outcome], set[Label]]) -> bool:
        """Backjumping search. False if it ran out of steps."""
        binding: dict[Label, int] = {}
        choices: list[_Choice] = []
        position, judge = 0, self._judge.copy()
        progress = Progress(self._goal, judge.holds)
        for _ in range(STEPS_TRIED_PER_PASS + 3 * len(self._steps)):
            blamed: set[Label] = set()
            if position == len(self._steps):
                unmet = [part for part, is_met in progress.parts() if not is_met]
                self._record(binding, position, len(unmet))
                blamed = self._that_could_be([name for part in unmet for name in terms(part)])
            elif label := next((label for label in self._labels[position] if label not in binding), None):
                rivals = {other for other in binding if other[0] == label[0]}
                choices.append(_Choice(label, iter(self.free_nodes(label, binding)), position, judge, progress, rivals))
                blamed = {label}
            elif (outcome := judge.perform(self._acts(position, binding))).ok:
                progress.record(outcome.events)
                position += 1
                continue
            else:
                self._record(binding, position, 0)
                blamed = culprits(position, outcome)
            if (choice := _advance(choices, binding, blamed)) is None:
                return True
            position, judge = choice.position, choice.judge.copy()
            progress = choice.progress.fork(judge.holds)
        return False

    def likely_culprits(self, position: int, outcome: Outcome) -> set[Label]:
        """The labels used since the last walk, and those that could stand for an object at fault."""
        walks = (at for at in range(position, -1, -1) if all(part.verb in ("walk", "run") for part in self._steps[at]))
        recent = self._labels[next(walks, 0) if outcome.unmet else position : position + 1]
        at_fault = [name for fact, _ in outcome.unmet for name in fact[1:]]
        return {label for labels in recent for label in labels} | self._that_could_be(at_fault)

    def _that_could_be(self, names: Sequence[str]) -> set[Label]:
        nodes = {self._ids.get(name) for name in names}
        return {label for label, candidates in self._candidates.items() if not nodes.isdisjoint(candidates)}

    def _acts(self, position: int, binding: Mapping[Label, int]) -> list[Act]:
        return [
            Act(part.character, part.verb, [binding[label_of(mention)] for mention in part.mentions])
            for part in self._steps[position]
        ]

    def _record(self, binding: Mapping[Label, int], steps_run: int, unmet: int) -> None:
        if (steps_run, -unmet) > self._score:
            self._score, self.best = (steps_run, -unmet), dict(binding)


def _advance(choices: list[_Choice], binding: dict[Label, int], blamed: set[Label]) -> _Choice | None:
    """Gives the latest blamed label its next node, and unbinds the later ones. None if there is no next."""
    while choices:
        choice = choices[-1]
        if choice.label in blamed:
            choice.blamed |= blamed
            if (node := next(choice.untried, None)) is not None:
                binding[choice.label] = node
                return choice
            blamed = choice.blamed
        binding.pop(choices.pop().label, None)
    return None
