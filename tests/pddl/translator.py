"""A lifted task as Fast Downward's translator reads and grounds it, to be run step by step."""

import io
from collections import defaultdict
from contextlib import redirect_stdout
from functools import cache

import pytest


class TranslatedTask:
    def __init__(self, pddl, folder):
        pytest.importorskip("fast_downward.translate")
        from fast_downward.translate import instantiate, normalize, options, pddl_parser

        paths = [str(folder / "domain.pddl"), str(folder / "problem.pddl")]
        (folder / "domain.pddl").write_text(pddl.domain)
        (folder / "problem.pddl").write_text(pddl.problem)
        with redirect_stdout(io.StringIO()):
            options.set_options(paths)
            task = pddl_parser.open(*paths)
            normalize.normalize(task)
            _, _, actions, self._goal, axioms, _ = instantiate.explore(task)
        self.init = frozenset(fact for fact in task.init if hasattr(fact, "predicate"))
        self._actions = [(pddl.legend.read_plan(each.name, "action")[0], each) for each in actions]
        self.actions = {name for name, _ in self._actions}
        self.rules = {start[0] for start, _ in pddl.legend.actions.values()}
        self._axioms = defaultdict(list)
        for axiom in axioms:
            self._axioms[axiom.effect].append(axiom.condition)

    def _holds_in(self, state):
        @cache
        def is_true(atom):
            return atom in state or any(map(holds, self._axioms.get(atom, ())))

        def holds(literals):
            return all(is_true(literal.positive()) != literal.negated for literal in literals)

        return holds

    def is_goal(self, state):
        return self._goal is not None and self._holds_in(state)(self._goal)

    def successors(self, state):
        """For each applicable action, the next state and the cost."""
        holds, found = self._holds_in(state), {}
        for name, action in self._actions:
            if name not in found and holds(action.precondition):
                adds, deletes = (
                    {atom for condition, atom in effects if holds(condition)}
                    for effects in (action.add_effects, action.del_effects)
                )
                found[name] = (state - deletes) | adds, action.cost
        return found
