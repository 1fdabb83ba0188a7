"""pyperplan, in this process.

It reads no action costs, so it is given PDDL without them. Where an optimal plan is asked for and costs differ, its
reading of the task and its heuristic are used in `cost_search`.
"""

import logging
import math
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

import pyperplan.search
from msgspec.structs import replace
from pyperplan.task import Operator as PyperplanOperator
from pyperplan.task import Task as PyperplanTask

from groundplan.errors import InputError, suggest
from groundplan.model.rule import Action
from groundplan.pddl.problem import LIFTED, Problem
from groundplan.planners.cost_search import cost_search
from groundplan.planners.protocol import Search, UnsupportedError
from groundplan.runtime.budget import Budget, BudgetExceededError, Stop, current_budget

if TYPE_CHECKING:
    from groundplan.pddl.names import Legend
    from groundplan.pddl.views import Pddl

SEARCHES = {
    "bfs": pyperplan.search.breadth_first_search,
    "ids": pyperplan.search.iterative_deepening_search,
    "astar": pyperplan.search.astar_search,
    "wastar": pyperplan.search.weighted_astar_search,
    "gbf": pyperplan.search.greedy_best_first_search,
    "ehs": pyperplan.search.enforced_hillclimbing_search,
}
HEURISTICS = {
    "hff": ("relaxation", "hFFHeuristic"),
    "hadd": ("relaxation", "hAddHeuristic"),
    "hmax": ("relaxation", "hMaxHeuristic"),
    "hsa": ("relaxation", "hSAHeuristic"),
    "lmcut": ("lm_cut", "LmCutHeuristic"),
    "landmark": ("landmarks", "LandmarkHeuristic"),
    "blind": ("blind", "BlindHeuristic"),
}
_BLIND_SEARCHES = ("bfs", "ids")
_INCOMPLETE_SEARCHES = ("ehs", "ids")
_OPTIMAL = ("bfs", "astar+lmcut", "astar+hmax", "astar+blind")
_ON_COSTS = "groundplan's A* on action costs, with pyperplan's heuristic {}"


def _keep_off_the_root_logger(module: Any) -> None:
    """pyperplan calls `logging.info`, which would configure logging for the user's whole program."""
    if hasattr(module, "logging"):
        module.logging = logging.getLogger("pyperplan")


for _search in SEARCHES.values():
    _keep_off_the_root_logger(sys.modules[_search.__module__])


def run_search(name: str, budget: Budget, search: Callable[[], list[Any] | None]) -> Search:
    """`search` counts its expansions in `budget`."""
    try:
        operators = search()
    except BudgetExceededError as exceeded:
        return Search("gave_up", name, reason=exceeded.stop, expansions=budget.expansions)
    except MemoryError:
        return Search("gave_up", name, reason=Stop.MEMORY, expansions=budget.expansions)
    if operators is None:
        return Search("unsolvable", name, expansions=budget.expansions)
    return Search("solved", name, tuple(operator.action for operator in operators), expansions=budget.expansions)


class Pyperplan:
    dialect = "strips"
    is_in_process = True

    def __init__(
        self, name: str, configuration: str, optimal: bool, dialect: str | None = None, nodes: float = math.inf
    ) -> None:
        if dialect in LIFTED:
            raise InputError(
                f"pyperplan cannot read the {dialect} dialect: it lacks negative preconditions, quantifiers and "
                "conditional effects. Use the strips dialect, or fast-downward, which has them"
            )
        self._optimal = optimal or configuration == "optimal"
        if configuration in ("", "optimal"):
            configuration = "astar+lmcut" if self._optimal else "gbf+hff"
        self.name, self._nodes = name, nodes
        self._search, _, heuristic = configuration.partition("+")
        self._heuristic = None if self._search in _BLIND_SEARCHES and not heuristic else heuristic or "hff"
        self.configuration = f"--search {self._search}" + (f" --heuristic {self._heuristic}" if self._heuristic else "")
        if self._search not in SEARCHES:
            raise InputError(f"pyperplan has no search {self._search!r}{suggest(self._search, SEARCHES)}")
        if self._heuristic and self._search in _BLIND_SEARCHES:
            raise InputError(f"pyperplan's {self._search} takes no heuristic")
        if self._heuristic and self._heuristic not in HEURISTICS:
            raise InputError(f"pyperplan has no heuristic {heuristic!r}{suggest(heuristic, HEURISTICS)}")
        if optimal and configuration not in _OPTIMAL:
            raise InputError(f"{name} does not find shortest plans; these do: {', '.join(_OPTIMAL)}")

    def text_of(self, problem: Problem) -> "Pddl | None":
        return problem.pddl("strips", costs=False) if problem.strips else None

    def time_alone(self, seconds: float) -> float:
        self._heuristic_class()  # imported now, and not on the planner's time
        import_module("pyperplan.grounding")
        import_module("pyperplan.pddl.parser")
        return seconds

    def solve(self, problem: Problem) -> Search:
        pddl, strips = self.text_of(problem), problem.strips
        if pddl is None or strips is None:
            return Search("gave_up", self.name, reason=Stop.SIZE)
        by_cost = self._optimal and not strips.shortest_is_cheapest
        return self._solve(pddl, {operator.action: operator.cost for operator in strips.operators} if by_cost else None)

    def solve_text(self, pddl: "Pddl") -> Search:
        if pddl.dialect != "strips" or "(total-cost)" in pddl.domain.lower():
            raise UnsupportedError("pyperplan reads only STRIPS, with no negative preconditions and no action costs")
        return self._solve(pddl, None)

    def _solve(self, pddl: "Pddl", costs: Mapping[Action, int] | None) -> Search:
        """Parsing, grounding and search are pyperplan's time. Putting its task in a fixed order is not."""
        budget, started = current_budget().for_search(self._nodes), time.perf_counter()
        try:
            parsed = _read(pddl)
            reading_time = time.perf_counter() - started
            task = _OrderedTask(parsed, pddl.legend, budget, _Fact if self._heuristic == "lmcut" else int)
        except Exception as error:  # its parser raises all sorts
            return Search("error", self.name, reason=f"pyperplan cannot read the PDDL: {error!r}")
        started = time.perf_counter()
        search = run_search(self.name, budget, self._algorithm(task, costs))
        if search.status == "unsolvable" and self._search in _INCOMPLETE_SEARCHES:
            search = replace(search, status="gave_up", reason="the search is incomplete")
        configuration = _ON_COSTS.format(self._heuristic or "blind") if costs else self.configuration
        return replace(search, seconds=reading_time + time.perf_counter() - started, configuration=configuration)

    def _algorithm(self, task: "_OrderedTask", costs: Mapping[Action, int] | None) -> Callable[[], list[Any] | None]:
        if costs:
            for operator in task.operators:
                operator.cost = costs[operator.action]
            return partial(cost_search, task, _in_cost(self._evaluator(task), task))
        if self._heuristic:
            return partial(SEARCHES[self._search], task, self._evaluator(task))
        return partial(SEARCHES[self._search], task)

    def _heuristic_class(self) -> Any:
        module_name, class_name = HEURISTICS[self._heuristic or "blind"]
        module = import_module(f"pyperplan.heuristics.{module_name}")
        _keep_off_the_root_logger(module)
        return getattr(module, class_name)

    def _evaluator(self, task: "_OrderedTask") -> Callable[[Any], Any]:
        heuristic, clock = self._heuristic_class()(task), current_budget().for_search()

        def evaluate(node: Any) -> Any:
            clock.count_expansion()  # on a large task one expansion takes many slow evaluations
            return heuristic(node)

        return evaluate


def _in_cost(heuristic: Callable[[Any], float], task: "_OrderedTask") -> Callable[[Any], float]:
    """A lower bound on a plan's cost, from one on the number of operators in a relaxed plan.

    A relaxed plan has each free operator at most once. Each of its other operators costs at least the least price.
    """
    prices = [operator.cost for operator in task.operators if operator.cost]
    free, least_price = len(task.operators) - len(prices), min(prices, default=1)
    return lambda node: max(heuristic(node) - free, 0) * least_price


class _Fact(str):
    """LM-cut insists on strings. These hash as their numbers, so sets of them keep one order."""

    def __hash__(self) -> int:
        return int(self)


def _read(pddl: "Pddl") -> Any:
    from pyperplan import grounding
    from pyperplan.pddl.parser import Parser

    _keep_off_the_root_logger(grounding)
    parser = Parser(None)
    parser.domInput, parser.probInput = pddl.domain, pddl.problem
    problem = parser.parse_problem(parser.parse_domain(read_from_file=False), read_from_file=False)
    return grounding.ground(problem)


class _OrderedTask(PyperplanTask):  # type: ignore[misc]
    """pyperplan's own reading of the task, with numbers for facts so that no hash seed can change the plan."""

    def __init__(self, task: Any, legend: "Legend", budget: Budget, fact: Callable[[int], object]) -> None:
        numbers = {name: number for number, name in enumerate(sorted({*task.facts, *task.initial_state}))}
        order = {f"({name})": position for position, name in enumerate(legend.actions)}

        def facts(names: Iterable[str]) -> frozenset[object]:
            return frozenset(map(fact, sorted(numbers[name] for name in names)))

        operators = []
        for number, parsed in enumerate(sorted(task.operators, key=lambda each: (order.get(each.name, -1), each.name))):
            parts = parsed.preconditions, parsed.add_effects, parsed.del_effects
            operators.append(PyperplanOperator(_Fact(number), *map(facts, parts)))
            operators[-1].action = legend.read_plan(parsed.name, "pyperplan's task")[0]
        super().__init__("task", facts(numbers), facts(task.initial_state), facts(task.goals), operators)
        self._budget = budget

    def get_successor_states(self, state: frozenset[object]) -> Any:
        self._budget.count_expansion()
        return super().get_successor_states(state)
