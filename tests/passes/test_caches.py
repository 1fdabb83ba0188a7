"""The passes share work between tasks, and no answer may show it."""

import functools
from importlib import import_module

import groundplan
from tests.support import APARTMENT

MODULES = ["model.rule", "passes.conditions", "passes.schemas", "passes.relevance", "passes.initial_state"]
TASKS = [
    *(
        {"scene": APARTMENT, "goal": goal}
        for goal in (
            "on(plate, coffeetable) and clean(plate)",
            "inside(mug, microwave) and switched_on(microwave)",
            "did(grab, mug) then sitting(sofa)",
            "on(peach, bed) and not did(walk)",
            "holding(sofa)",
        )
    ),
    {"scene": "thor/kitchen", "goal": "cooked(Potato) and on(Potato, Plate)"},
    {"scene": "thor/kitchen", "goal": "on(Potato, Plate)"},
]


def answers(tasks):
    return [(result.status, result.actions, result.reason) for result in groundplan.solve(tasks, jobs=1)]


def test_answers_depend_neither_on_the_order_of_tasks_nor_on_what_the_caches_keep(monkeypatch):
    expected = answers(TASKS)
    assert {status for status, _, _ in expected} == {"solved", "unsolvable"}
    assert answers(TASKS[::-1])[::-1] == expected

    caches = [
        (module, name, value)
        for module in (import_module(f"groundplan.{name}") for name in MODULES)
        for name, value in vars(module).items()
        if hasattr(value, "cache_info")
    ]
    assert len(caches) > 8
    for module, name, cached in caches:
        assert cached.cache_info().maxsize is not None, name
        monkeypatch.setattr(module, name, functools.lru_cache(maxsize=1)(cached.__wrapped__))
    assert answers(TASKS) == expected
