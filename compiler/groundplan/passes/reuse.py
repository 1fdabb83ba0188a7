"""Reuse: do a piece of work once for all tasks of the same shape.

To carry a plate from a desk to a table is the same task as to carry a book from a shelf to a sofa, as far as the rules
can tell. But which facts they can tell it by is known only once the work is done. So the work is done on a view of the
scene that notes every question (see `tracing`), and its result is kept with those questions and their answers. A later
task is asked the same questions. If it answers them all alike, the result is its own too. Build systems call this a
constructive trace (Mokhov, Mitchell and Peyton Jones, 2018).

The result is exactly what doing the work again would give. So it does not matter what has been kept or forgotten, nor
which worker has the task.

Work that gets the same answers asks the same next question, so the traces of one piece of work form a decision tree. A
task goes down one path of it, and answers each question once.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from msgspec import Struct

from groundplan.model.scene import Scene
from groundplan.passes.tracing import Aliases, NotLocalError, Step, Trace, first_departure

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_MOST_KEPT = 3000
"""Then all are forgotten. Each takes a few kilobytes."""
_NOT_LOCAL: Any = object()


class _Path(Struct):
    """The rest of one trace, from where it parts from the earlier ones."""

    steps: list[Step]
    result: Any
    branches: dict[tuple[int, Hashable], "_Path"] = {}
    """By the number of one of its questions, and another answer to that."""


class _Forest:
    def __init__(self) -> None:
        self.trees: dict[Hashable, _Path] = {}
        self.size = 0
        self._steps: dict[Step, Step] = {}

    def path(self, steps: Iterable[Step], result: object) -> _Path:
        """Traces have most of their steps in common, so equal ones are stored once."""
        self.size += 1
        return _Path([self._steps.setdefault(step, step) for step in steps], result)


_forest = _Forest()


def forget() -> None:
    global _forest
    _forest = _Forest()


def reused(
    work: Callable[Concatenate[Scene[Any], Arguments], Result],
    aliases: Aliases,
    *arguments: Arguments.args,
    **keywords: Arguments.kwargs,
) -> Result:
    """What the work gives on the scene as seen through the aliases. Its arguments and its result are in aliases.

    The work may depend on nothing else, and its result must not be changed. Raises NotLocalError if it looks at too
    much of the scene. It is then for the caller to do it on the scene itself.
    """
    if _forest.size >= _MOST_KEPT:
        forget()
    forest, key = _forest, (work, *arguments, *keywords.items())

    # 1. Follow the tree for as long as some earlier trace has the answers that this scene gives.
    departures: list[tuple[_Path, int, Hashable]] = []
    siblings: dict[Any, _Path] = forest.trees
    while (path := siblings.get(key)) is not None:
        if (departure := first_departure(path.steps, aliases)) is None:
            return _returned(cast(Result, path.result))
        siblings, key = path.branches, departure
        departures.append((path, *departure))

    # 2. Do the work. Its trace begins with the questions that have just been answered, and the rest is a new path.
    answered: list[Step] = []
    for path, index, answer in departures:
        answered += *path.steps[:index], (path.steps[index][0], answer)
    aliases.start_over()
    trace = Trace(aliases)
    try:
        result = work(trace.view(), *arguments, **keywords)
    except NotLocalError:
        result = _NOT_LOCAL
    steps = list(trace.answers.items())
    if steps[: len(answered)] == answered:
        siblings[key] = forest.path(steps[len(answered) :], result)
    return _returned(result)


def _returned(result: Result) -> Result:
    if result is _NOT_LOCAL:
        raise NotLocalError
    return result
