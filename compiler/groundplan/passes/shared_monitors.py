"""Goal monitors that many tasks can share, so that a suite needs one PDDL domain.

`monitors` gives each task actions and effects of its own. Here the domain has the same ones for all, and the problem
says what they watch.

- A stage is an object. Static facts say what is due in it, and which stage comes before. One action passes a stage, if
  the one before is passed and all that is due holds.
- Each action records its event in a fact, such as `did-drink(cup)`.

That covers stages that are conjunctions of facts, and a `did` with all its objects that is outside any stage.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace as amend

from groundplan.model.facts import Fact, Facts
from groundplan.model.formula import Did, Exists, Formula, Literal, Then, all_of, conjuncts, has_history, negate
from groundplan.model.rule import Declaration, Definition, Effect, Rule, RuleSet
from groundplan.model.task import Task

_STAGE, _AFTER, _PASSED = "stage:", "comes_after:", "passed:"
_PASS = "pass:stage"


class Watched(Struct, frozen=True):
    """What the monitors must be able to watch."""

    words: frozenset[tuple[str, bool]] = frozenset()
    """The goal words of stages, each with the truth value that is asked for."""
    verbs: frozenset[str] = frozenset()

    @classmethod
    def of(cls, goal: Formula, rules: RuleSet) -> "Watched | None":
        """None if the goal needs monitors of its own."""
        words, verbs = set(), set()
        for part in filter(has_history, conjuncts(goal)):
            stages, last = _chain(part)
            leaves = [leaf for stage in stages for leaf in conjuncts(stage)]
            if isinstance(part, Did) and _arities(rules).get(part.event[0]) == len(part.event) - 1:
                verbs.add(part.event[0])
            elif has_history(last) or not all(isinstance(leaf, Literal) for leaf in leaves):
                return None
            words |= {(leaf.fact[0], leaf.positive) for leaf in leaves if isinstance(leaf, Literal)}
        return cls(frozenset(words), frozenset(verbs))

    @classmethod
    def union(cls, several: Iterable["Watched"]) -> "Watched":
        words, verbs = zip(*((each.words, each.verbs) for each in (cls(), *several)), strict=True)
        return cls(frozenset().union(*words), frozenset().union(*verbs))


def with_shared_monitors(task: Task, watched: Watched) -> Task:
    """The same task, with a goal that has no history. `watched` must cover that of the goal."""
    rules = _rules_watching(task.rules, watched)
    parts: list[Formula] = []
    stages: dict[str, str] = {}
    facts: list[Fact] = []
    for part in conjuncts(task.worded_goal):
        conditions, last = _chain(part)
        names = [f"{_STAGE}{len(stages) + number}" for number in range(1, len(conditions) + 1)]
        stages |= dict.fromkeys(names, _STAGE)
        facts += [(_AFTER, later, earlier) for earlier, later in pairwise(names)]
        for name, condition in zip(names, conditions, strict=True):
            facts += _facts_of_stage(name, condition)
        parts += [Literal((_PASSED, name)) for name in names[-1:]]
        parts.append(Literal((_did(last.event[0]), *last.event[1:]), last.positive) if isinstance(last, Did) else last)

    goal, of_stages = all_of(parts), Facts.of(facts)
    return amend(
        task,
        rules=rules,
        objects={**task.objects, **stages},
        facts=task.facts.overlaid(
            lambda name: None if name in task.rules.predicates or name not in rules.predicates else of_stages.all(name)
        ),
        action_objects=(*task.action_objects, *stages),
        worded_goal=goal,
        goal=rules.meaning(goal),
        monitor_effects={},
        monitor_rules=(),
    )


def _chain(goal: Formula) -> tuple[list[Formula], Formula]:
    """The stages of `A then B then C`, which are A and B, and what must hold at the end."""
    stages = []
    while isinstance(goal, Then):
        stages.append(goal.first)
        goal = goal.rest
    return stages, goal


def _facts_of_stage(name: str, condition: Formula) -> Iterator[Fact]:
    yield _STAGE, name
    for leaf in conjuncts(condition):
        if isinstance(leaf, Literal):
            yield _due(leaf.fact[0], leaf.positive), name, *leaf.fact[1:]


def _due(word: str, positive: bool) -> str:
    return f"due:{word}" if positive else f"due_not:{word}"


def _did(verb: str) -> str:
    return f"did:{verb}"


def _arities(rules: RuleSet) -> dict[str, int]:
    return {event[0]: len(event) - 1 for rule in rules.rules.values() for event in rule.emits}


def _variables(count: int) -> tuple[str, ...]:
    return tuple(f"?o{number}" for number in range(1, count + 1))


@lru_cache(maxsize=8)
def _rules_watching(rules: RuleSet, watched: Watched) -> RuleSet:
    declared = _declarations(rules, watched)

    def with_monitors(originals: Iterable[Rule], inlined: bool) -> dict[str, Rule]:
        extended = {}
        for rule in originals:
            records = [Effect((_did(event[0]), *event[1:])) for event in rule.emits if event[0] in watched.verbs]
            extended[rule.name] = amend(rule, effects=(*rule.effects, *records))
        return extended | ({_PASS: _passing(rules, watched, inlined)} if watched.words else {})

    written = rules.as_written()
    written = amend(
        written,
        predicates={**written.predicates, **declared},
        rules=with_monitors(written.rules.values(), inlined=False),
    )
    of_goals = [name for name in declared if name == _PASSED or name.startswith(_did(""))]
    words = {
        name: Definition(declared[name].parameters, Literal((name, *declared[name].parameters))) for name in of_goals
    }
    return replace(
        rules,
        predicates={**rules.predicates, **{name: each.parameters for name, each in declared.items()}},
        words={**rules.words, **words},
        rules=with_monitors(rules.rules.values(), inlined=True),
        as_written=lambda: written,
    )


def _declarations(rules: RuleSet, watched: Watched) -> dict[str, Declaration]:
    declared = {}
    if watched.words:
        declared[_STAGE] = Declaration(("?s",), "s is a stage of the goal", heading="What the goal asks of the past")
        declared[_AFTER] = Declaration(("?s", "?earlier"), "s comes right after the earlier stage")
        declared[_PASSED] = Declaration(("?s",), "all that is due in s has held at one moment")
    for word, positive in sorted(watched.words):
        objects = _variables(len(rules.words[word].parameters))
        description = f"in stage s, {word} must {'' if positive else 'not '}hold of the objects"
        declared[_due(word, positive)] = Declaration(("?s", *objects), description)
    for verb in sorted(watched.verbs):
        declared[_did(verb)] = Declaration(_variables(_arities(rules)[verb]), f"some step was {verb}, on these objects")
    return declared


def _passing(rules: RuleSet, watched: Watched, inlined: bool) -> Rule:
    waits = all_of([Literal((_AFTER, "?s", "?earlier")), Literal((_PASSED, "?earlier"), positive=False)])
    requires: list[Formula] = [Literal((_STAGE, "?s")), Exists("?earlier", waits, positive=False)]
    for word, positive in sorted(watched.words):
        objects = _variables(len(rules.words[word].parameters))
        failing = Literal((word, *objects), not positive)
        overdue = all_of(
            [Literal((_due(word, positive), "?s", *objects)), rules.meaning(failing) if inlined else failing]
        )
        for variable in reversed(objects):
            overdue = Exists(variable, overdue)
        requires.append(negate(overdue))
    return Rule(_PASS, ("?s",), (), all_of(requires), (Effect((_PASSED, "?s")),))
