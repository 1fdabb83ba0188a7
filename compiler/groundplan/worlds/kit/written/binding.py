"""Chooses an object for each label of a program, so that the program runs, and meets the goal if it can.

This is a constraint problem: the labels are its variables, and the simulator checks the constraints. The search runs
the program, and binds each label at the step that first uses it. When a step fails, it backjumps: it returns to the
latest label that is blamed for the failure and tries that label's next object.

The simulator cannot say exactly which labels are to blame. The first pass guesses, which is fast and may miss a
binding. If it finds none that runs, a second pass blames every label, which is plain backtracking. Each pass is cut off
after a fixed number of steps. The best binding is the one that runs the most steps and then misses the fewest parts of
the goal.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from groundplan.errors import logger
from groundplan.goals.progress import Progress
from groundplan.model.formula import TRUE, Formula, terms
from groundplan.model.program import Outcome
from groundplan.worlds.simulator import Simulator

STEPS_TRIED_PER_PASS = 10_000

Label: TypeAlias = tuple[str, int]
"""A name and its number. It stands for one object throughout a program."""
Binding: TypeAlias = Mapping[Label, str]
_Candidates: TypeAlias = Mapping[Label, Sequence[str]]
_Object = TypeVar("_Object")


@dataclass(frozen=True)
class OpenStep:
    """A step whose objects are yet to be chosen."""

    labels: Sequence[Label]
    perform: Callable[[Any, Binding], Iterable[Outcome]]
    """Runs the step in a simulator. It gives each outcome as it comes, and is not asked for more after a failure."""
    is_walk: bool = False
    """Whether it takes the agent to a new place, so that earlier steps matter less to later ones."""


def free_objects(label: Label, objects: Iterable[_Object], binding: Mapping[Label, _Object]) -> list[_Object]:
    """Those of the objects that no label of the same name is bound to. Two such labels mean two objects."""
    taken = {name for other, name in binding.items() if other[0] == label[0]}
    return [name for name in objects if name not in taken]


@dataclass
class _Choice:
    """A choice point: a label, and the state of the run just before the step that first uses it."""

    label: Label
    untried: Iterator[str]
    position: int
    judge: Simulator[Any]
    progress: Progress
    blamed: set[Label]
    """The conflict set: the labels to go back to once every object has been tried for this one."""


def bind_labels(
    steps: Sequence[OpenStep], candidates: _Candidates, judge: Simulator[Any], goal: Formula | None
) -> dict[Label, str]:
    """The binding that gets furthest. Labels of one name get different objects, which `candidates` must allow."""
    search = _Search(steps, candidates, judge, TRUE if goal is None else goal)
    search.explore(search.likely_culprits)
    if not search.found_one_that_runs:
        is_complete = search.explore(lambda *_: set(candidates))
        if not is_complete and not search.found_one_that_runs:
            logger.warning("the program's labels have too many bindings to try them all; none that was tried runs")
    binding = search.best
    for label in candidates:  # those beyond the step that fails
        if label not in binding:
            binding[label] = free_objects(label, search.candidates[label], binding)[0]
    return binding


class _Search:
    def __init__(
        self, steps: Sequence[OpenStep], candidates: _Candidates, judge: Simulator[Any], goal: Formula
    ) -> None:
        self._steps, self._judge, self._goal = steps, judge, goal
        self._labels = [step.labels for step in steps]
        # Objects that the goal names are tried first.
        named = set(terms(goal))
        self.candidates = {
            label: sorted(names, key=lambda name: name not in named) for label, names in candidates.items()
        }
        self._score = -1, 0
        """Of the best binding: the steps that ran, and the negated number of unmet parts of the goal."""
        self.best: dict[Label, str] = {}

    @property
    def found_one_that_runs(self) -> bool:
        return self._score[0] == len(self._steps)

    def explore(self, culprits: Callable[[int, Outcome], set[Label]]) -> bool:
        """One pass, in which `culprits` blames labels for a failed step. False if it was cut off."""
        binding: dict[Label, str] = {}
        choices: list[_Choice] = []
        position, judge = 0, self._judge.copy()
        progress = Progress(self._goal, judge.holds)
        # Beyond the limit, allow for one run of the program: each label is bound and each step is performed.
        for _ in range(STEPS_TRIED_PER_PASS + len(self.candidates) + len(self._steps) + 1):
            if position == len(self._steps):
                # The program ran. If the goal is met, nothing is blamed and the search ends.
                unmet = [part for part, is_met in progress.parts() if not is_met]
                self._record(binding, position, len(unmet))
                blamed = self._labels_that_could_mean([name for part in unmet for name in terms(part)])
            elif label := next((label for label in self._labels[position] if label not in binding), None):
                # A new label. Earlier ones of its name have taken objects from it, so they are in its conflict set.
                rivals = {other for other in binding if other[0] == label[0]}
                untried = iter(free_objects(label, self.candidates[label], binding))
                choices.append(_Choice(label, untried, position, judge, progress, rivals))
                blamed = {label}  # so that it gets its first object
            elif (outcome := self._failure(self._steps[position], binding, judge, progress)) is None:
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
        walks = (at for at in range(position, -1, -1) if self._steps[at].is_walk)
        # With no fact at fault, as for a missing property, only the step's own labels are blamed.
        first = next(walks, 0) if outcome.unmet else position
        recent = self._labels[first : position + 1]
        at_fault = [name for fact, _ in outcome.unmet for name in fact[1:]]
        return {label for labels in recent for label in labels} | self._labels_that_could_mean(at_fault)

    def _labels_that_could_mean(self, names: Sequence[str]) -> set[Label]:
        objects = set(names)
        return {label for label, candidates in self.candidates.items() if not objects.isdisjoint(candidates)}

    def _failure(self, step: OpenStep, binding: Binding, judge: Simulator[Any], progress: Progress) -> Outcome | None:
        """Runs the step. None if it succeeds."""
        for outcome in step.perform(judge, binding):
            if not outcome.ok:
                return outcome
            progress.record(outcome.events)
        return None

    def _record(self, binding: Binding, steps_run: int, unmet: int) -> None:
        if (steps_run, -unmet) > self._score:
            self._score, self.best = (steps_run, -unmet), dict(binding)


def _backjump(choices: list[_Choice], binding: dict[Label, str], blamed: set[Label]) -> _Choice | None:
    """Gives the latest blamed label its next object, and unbinds the later ones. None if there is no next."""
    while choices:
        choice = choices[-1]
        if choice.label in blamed:
            choice.blamed |= blamed
            if (name := next(choice.untried, None)) is not None:
                binding[choice.label] = name
                return choice
            blamed = choice.blamed
        binding.pop(choices.pop().label, None)
    return None
