"""Reads a CDF's goals and named conditions as ground formulas.

A goal is a list of atoms such as `{"Bowl_01_*": "isHot=true"}`. An atom's key is either built in, or the name of an
expression in `stateconditions`. A wildcard means some instance, so it becomes a disjunction. A test whose meaning is
not known becomes an `unknown_condition` literal, which nothing makes true.

Arena does not publish whether the atoms of a goal latch one by one, nor whether a repeated wildcard means one instance.
So a mission has two goal variants. The plain one is lenient on both points, and judges programs. The cautious one asks
for the atoms together and for one instance, unless that is plainly impossible. A plan for it is right either way.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any

from msgspec import Struct, field

from groundplan.errors import InputError, suggest
from groundplan.model.formula import FALSE, TRUE, Formula, Literal, all_of, any_of, at_least, negate, once
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.formats.cdf import FLAG_WORDS, boolean, convert, known_id, liquid
from groundplan.worlds.arena.formats.contradictions import is_contradictory
from groundplan.worlds.arena.formats.wildcards import stem, type_named
from groundplan.worlds.arena.sim.machines import is_momentary
from groundplan.worlds.arena.sim.tables import SPAWNED, accepts, anchors, has, object_types, type_of
from groundplan.worlds.arena.sim.words import MOODS, ROBOT

_MAX_DEPTH = 50
_MAX_BINDINGS = 256
_WORDS = FLAG_WORDS | {"isused": "used", "dinofed": "dino_fed"}
_ARGUMENTS = {
    "contains": "contains",
    "colormetadatachange": "colorvalue",
    "isfilledwith": "fluid",
    "dinofed": "isFed",
}
"""The field that holds a test's value, where it is not `value`."""


class _Goal(Struct):
    object_states: list[dict[str, str]]
    object_states_relation: str = "and"
    can_reset: bool | str | None = field(default=None, name="canReset")


class _Condition(Struct, rename="camel"):
    context: str
    state_name: str
    expression: Any


class _Goals(Struct):
    task_goals: list[_Goal] | None = None
    stateconditions: list[_Condition] | None = None


def mentioned_ids(value: object) -> Iterator[str]:
    """The object ids anywhere in a JSON value, including the machine in the id of a product."""
    pending = [value]
    while pending:
        match pending.pop():
            case dict() as mapping:
                pending += reversed([part for pair in mapping.items() for part in pair])
            case list() as items:
                pending += reversed(items)
            case str() as text:
                name = text.rpartition("=")[2].strip()
                yield from filter(type_of, (name.partition(SPAWNED)[0], name))


class GoalReader:
    def __init__(self, source: object, objects: Mapping[str, str], place: str, *, strict: bool) -> None:
        """When `strict`, an id that the mission lacks is an error; else it may be clutter that Arena adds."""
        self._source = convert(source, _Goals, place)
        self._objects, self._place, self._strict = objects, place, strict
        self._where, self._is_guard = place, False
        """The goal or guard that is being read."""
        self._bound: dict[str, str] = {}
        """The one instance that each repeated wildcard stands for, while a cautious goal is read."""
        self._wildcards: Counter[str] = Counter()
        self.values: dict[str, str] = {}
        """The colours and unknown conditions that the formulas name, with their types. They join the objects."""
        self.undeclared: dict[Literal, list[str]] = {}
        """For each unknown condition that only lacks objects, the ids and wildcards that have no instance."""

    def goal(self, *, cautious: bool = False) -> Formula | None:
        """The conjunction of every goal of the mission, or None if it has none."""
        goals = self.goals(cautious=cautious)
        return all_of(goals) if goals else None

    def goals(self, *, cautious: bool = False) -> list[Formula]:
        goals = []
        for number, goal in enumerate(self._source.task_goals or (), 1):
            self._where, self._is_guard = f"{self._place}: goal {number}", False
            goals.append(self._goal(goal, cautious))
        return goals

    def guard(self, name: str, expression: object) -> Formula:
        self._where, self._is_guard = f"{self._place}: condition of {name}", True
        return self._expression(expression)

    def _goal(self, goal: _Goal, cautious: bool) -> Formula:
        relation = goal.object_states_relation.lower()
        pairs = [pair for atom in goal.object_states for pair in atom.items()]
        if relation not in ("and", "or"):
            raise InputError(f'{self._where}: the relation is "and" or "or", not {relation!r}')
        if not pairs:
            raise InputError(f"{self._where}: object_states is empty")
        can_reset = boolean(goal.can_reset or False, f"{self._where}: canReset")
        join = all_of if relation == "and" else any_of

        def latch(formula: Formula) -> Formula:
            return formula if can_reset or formula in (TRUE, FALSE) else once(formula)

        if cautious:
            together = self._with_bound_wildcards(lambda: join(self._atom(*pair) for pair in pairs))
            if together != FALSE:
                return latch(together)
        atoms = [self._atom(*pair) for pair in pairs]
        return all_of(map(latch, atoms)) if relation == "and" else latch(any_of(atoms))

    def _with_bound_wildcards(self, build: Callable[[], Formula]) -> Formula:
        """The disjunction over each choice of one instance per repeated wildcard, less the contradictory choices."""
        self._wildcards.clear()
        build()  # only to count the uses of each wildcard
        repeated = [name for name, uses in self._wildcards.items() if uses > 1 and self._matches(name)]
        cases = []
        for choice in islice(product(*map(self._matches, repeated)), _MAX_BINDINGS):
            self._bound = dict(zip(repeated, choice, strict=True))
            cases.append(build())
        self._bound = {}
        return any_of(case for case in cases if not is_contradictory(case))

    def _atom(self, subject: str, test: str) -> Formula:
        key, equals, value = (part.strip() for part in test.partition("="))
        if not equals:
            raise InputError(f"{self._where}: expected <key>=<value> for {subject}, found {test!r}")
        # A named condition hides a built-in key. Its context must be the subject, or else share an instance with it.
        named = [c for c in self._source.stateconditions or () if c.state_name == key]
        own = [c for c in named if c.context == subject]
        if named and not own:
            subjects = set(self._matches(subject))
            own = [c for c in named if subjects.intersection(self._matches(c.context))]
        if own:
            positive = boolean(value, f"{self._where}: {key}")
            return any_of(self._expression(condition.expression, positive) for condition in own)
        return self._test(key, subject, value, positive=True)

    def _expression(self, expression: object, positive: bool = True, depth: int = 0) -> Formula:
        """The expression or, when not `positive`, its negation. NOT is pushed down to the tests."""
        if depth > _MAX_DEPTH:
            raise InputError(f"{self._where}: the condition is nested too deeply")
        if not isinstance(expression, dict) or len(expression) != 1:
            raise InputError(f"{self._where}: a condition is an object with one key, not {expression!r:.80}")
        ((key, body),) = expression.items()

        def part(name: str, shape: type[Any]) -> Any:
            if not isinstance(body, dict) or name not in body:
                raise InputError(f'{self._where}: {key} needs "{name}"')
            return convert(body[name], shape, f"{self._where}: {key}.{name}")

        if key.upper() == "NOT":
            return self._expression(part("expression", object), not positive, depth + 1)
        if key.upper() in ("AND", "OR"):
            join = all_of if (key.upper() == "AND") == positive else any_of  # De Morgan's laws
            return join([self._expression(each, positive, depth + 1) for each in part("expressions", list)])
        target, argument = part("target", str), _ARGUMENTS.get(key.lower())
        value = part(argument, object) if argument else body.get("value", body.get("distance", True))
        if key.lower() == "contains" and body.get("anchorPoint"):
            key = f"Contains@{body['anchorPoint']}"
        return self._test(key, target, str(value), positive)

    def _test(self, key: str, target: str, value: str, positive: bool) -> Formula:
        """Some instance passes the test or, when not `positive`, none does."""
        is_placement = key.lower().partition("@")[0] == "contains"
        targets = self._instances(target)
        values = self._instances(value) if is_placement else [value]
        cases = [self._case(key, name, each, positive) for name in targets for each in values]
        if not cases or None in cases:
            missing = [name for name, found in ((target, targets), (value, values)) if not found and name != ROBOT]
            text = f"{'' if positive else 'not '}{target}: {key}={value}"
            text += f" (the mission declares no {' and no '.join(missing)})" if missing else ""
            self.values[text] = "condition"
            unknown = Literal(("unknown_condition", targets[0] if targets else AGENT, text))
            if missing and positive:
                self.undeclared[unknown] = missing
            return unknown
        some = any_of(case for case in cases if case is not None)
        return some if positive else negate(some)

    def _case(self, key: str, name: str, value: str, positive: bool) -> Formula | None:
        """The test on one instance; None if its meaning is not known."""
        folded, where = key.lower(), f"{self._where}: {key}"
        if folded == "contains":
            return Literal(("inside", value, name))
        if folded == "contains@bullseye":
            return Literal(("on_bullseye", value, name))
        if folded == "colormetadatachange":
            if value.lower() not in self._objects:
                self.values[value.lower()] = "color"
            return Literal(("colored", name, value.lower()))
        if folded in ("isfilled", "isfilledwith", "filled"):
            if value.lower() == "true":
                return Literal(("filled", name))
            fluid = liquid(value, where)
            return Literal(("filled_with", name, fluid)) if fluid else _lacks("filled", name)
        if folded == "isreceptacle":
            return TRUE if has(name, "receptacle") == boolean(value, where) else FALSE
        if folded == "isfullofitems":
            full = self._full(name)
            return full if full is None or boolean(value, where) else negate(full)
        if folded not in _WORDS:
            return None
        word = _WORDS[folded]
        if not boolean(value, where):
            return None if word in MOODS else _lacks(word, name)
        if word in MOODS and not positive:  # a toggled tester has a mood that the model does not know
            return None
        # A momentary machine is off again after its step, so a goal accepts its having run. A guard does not.
        if word == "switched_on" and positive and not self._is_guard and is_momentary(type_of(name)):
            return any_of([Literal(("activated", name)), Literal((word, name))])
        return Literal((word, name))

    def _full(self, name: str) -> Formula | None:
        """That the receptacle has an item for each anchor. None if it has no limit, or there are too few items."""
        capacity = len(anchors().get(type_of(name), ()))
        items = [o for o in self._objects if o != name and has(o, "pickupable") and accepts(name, o)]
        if not 0 < capacity <= len(items):
            return None
        return at_least(capacity, (Literal(("inside", item, name)) for item in items))

    def _instances(self, name: str) -> Sequence[str]:
        """The objects that an id or wildcard stands for here. Unlike `_matches`, it checks and counts the name."""
        if name in self._bound:
            return [self._bound[name]]
        found = self._matches(name)
        if name.endswith("*"):
            self._wildcards[name] += 1
            if not found and (kind := type_named(name)) not in object_types():
                raise InputError(f"{self._where}: {name} names no Arena type{suggest(kind, object_types())}")
        elif name in object_types():
            instance = next(iter(self._matches(f"{name}_*")), f"{name}_1")
            raise InputError(f"{self._where}: {name!r} is a type; write {instance}, or {name}_* for any instance")
        elif not found and self._strict:
            raise InputError(f"{self._where}: the mission has no {name}{suggest(name, self._objects)}")
        elif not found and name != ROBOT:
            known_id(name, self._where)
        return found

    def _matches(self, name: str) -> Sequence[str]:
        if not name.endswith("*"):
            return [name] if name in self._objects and type_of(name) else []
        prefix = stem(name)
        if prefix in object_types():
            return [each for each, kind in self._objects.items() if kind == prefix]
        return [each for each in self._objects if each.startswith(prefix) and type_of(each)]


def _lacks(word: str, name: str) -> Formula:
    """That the flag is false. A product must also be present, since one that is yet to be made has no flags."""
    lacking = Literal((word, name), positive=False)
    return all_of([Literal(("present", name)), lacking]) if SPAWNED in name else lacking
