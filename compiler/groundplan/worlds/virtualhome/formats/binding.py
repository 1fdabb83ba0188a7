"""Chooses a node for each label of a program, so that the program runs, and meets the goal if it can.

This is a constraint problem: the labels are its variables, and the simulator checks the constraints. The search runs
the program, and binds each label at the step that first uses it. When a step fails, it backjumps: it returns to the
latest label that is blamed for the failure and tries that label's next node.

The simulator cannot say exactly which labels are to blame. The first pass guesses, which is fast and may miss a
binding. If it finds none that runs, a second pass blames every label, which is plain backtracking. Each pass is cut off
after a fixed number of steps. The best binding is the one that runs the most steps and then misses the fewest parts of
the goal.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from groundplan.errors import logger
from groundplan.goals.progress import Progress
from groundplan.model.formula import TRUE, Formula, terms
from groundplan.model.program import Outcome
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.formats.labels import Label, free_nodes, label_of
from groundplan.worlds.virtualhome.sim.simulator import Judge
from groundplan.worlds.virtualhome.sim.steps import Command

STEPS_TRIED_PER_PASS = 10_000

_Steps = Sequence[Sequence[Command]]
_Candidates = Mapping[Label, Sequence[int]]


@dataclass
class _Choice:
    """A choice point: a label, and the state of the run just before the step that first uses it."""

    label: Label
    untried: Iterator[int]
    position: int
    judge: Judge
    progress: Progress
    blamed: set[Label]
    """The conflict set: the labels to go back to once every node has been tried for this one."""


def bind_labels(steps: _Steps, candidates: _Candidates, judge: Judge, goal: Formula | None) -> dict[Label, int]:
    """The binding that gets furthest. Labels of one name get different nodes, which `candidates` must allow."""
    search = _Search(steps, candidates, judge, TRUE if goal is None else goal)
    search.explore(search.likely_culprits)
    if not search.found_one_that_runs:
        is_complete = search.explore(lambda *_: set(candidates))
        if not is_complete and not search.found_one_that_runs:
            logger.warning("the program's labels have too many bindings to try them all; none that was tried runs")
    binding = search.best
    for label in candidates:  # those beyond the step that fails
        if label not in binding:
            binding[label] = free_nodes(label, search.candidates[label], binding)[0]
    return binding


class _Search:
    def __init__(self, steps: _Steps, candidates: _Candidates, judge: Judge, goal: Formula) -> None:
        self._steps, self._judge, self._goal = steps, judge, goal
        self._labels = [[label_of(mention) for part in step for mention in part.mentions] for step in steps]
        self._ids = judge.snapshot().ids
        # Nodes that the goal names are tried first.
        named = {self._ids.get(name) for name in terms(goal)}
        self.candidates = {
            label: sorted(nodes, key=lambda node: node not in named) for label, nodes in candidates.items()
        }
        self._score = -1, 0
        """Of the best binding: the steps that ran, and the negated number of unmet parts of the goal."""
        self.best: dict[Label, int] = {}

    @property
    def found_one_that_runs(self) -> bool:
        return self._score[0] == len(self._steps)

    def explore(self, culprits: Callable[[int, Outcome], set[Label]]) -> bool:
        """One pass, in which `culprits` blames labels for a failed step. False if it was cut off."""
        binding: dict[Label, int] = {}
        choices: list[_Choice] = []
        position, judge = 0, self._judge.copy()
        progress = Progress(self._goal, judge.holds)
        # Beyond the limit, allow for one run of the program: each step binds up to two labels and is then performed.
        for _ in range(STEPS_TRIED_PER_PASS + 3 * len(self._steps)):
            if position == len(self._steps):
                # The program ran. If the goal is met, nothing is blamed and the search ends.
                unmet = [part for part, is_met in progress.parts() if not is_met]
                self._record(binding, position, len(unmet))
                blamed = self._labels_that_could_mean([name for part in unmet for name in terms(part)])
            elif label := next((label for label in self._labels[position] if label not in binding), None):
                # A new label. Earlier ones of the same name have taken nodes from it, so they are in its conflict set.
                rivals = {other for other in binding if other[0] == label[0]}
                untried = iter(free_nodes(label, self.candidates[label], binding))
                choices.append(_Choice(label, untried, position, judge, progress, rivals))
                blamed = {label}  # so that it gets its first node
            elif (outcome := judge.perform(self._acts(position, binding))).ok:
                progress.record(outcome.events)
                position += 1
                continue
            else:
                self._record(binding, position, 0)
                blamed = culprits(position, outcome)
            if (choice := _backjump(choices, binding, blamed)) is None:
                return True
            position, judge = choice.position, choice.judge.copy()
            progress = choice.progress.fork(judge.holds)
        return False

    def likely_culprits(self, position: int, outcome: Outcome) -> set[Label]:
        """The labels used since the last walk, and those that could stand for an object at fault."""
        walks = (at for at in range(position, -1, -1) if all(part.verb in ("walk", "run") for part in self._steps[at]))
        # With no fact at fault, as for a missing property, only the step's own labels are blamed.
        first = next(walks, 0) if outcome.unmet else position
        recent = self._labels[first : position + 1]
        at_fault = [name for fact, _ in outcome.unmet for name in fact[1:]]
        return {label for labels in recent for label in labels} | self._labels_that_could_mean(at_fault)

    def _labels_that_could_mean(self, names: Sequence[str]) -> set[Label]:
        nodes = {self._ids.get(name) for name in names}
        return {label for label, candidates in self.candidates.items() if not nodes.isdisjoint(candidates)}

    def _acts(self, position: int, binding: Mapping[Label, int]) -> list[Act]:
        return [
            Act(part.character, part.verb, [binding[label_of(mention)] for mention in part.mentions])
            for part in self._steps[position]
        ]

    def _record(self, binding: Mapping[Label, int], steps_run: int, unmet: int) -> None:
        if (steps_run, -unmet) > self._score:
            self._score, self.best = (steps_run, -unmet), dict(binding)


def _backjump(choices: list[_Choice], binding: dict[Label, int], blamed: set[Label]) -> _Choice | None:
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
