"""A CDF's goals and named conditions, as ground formulas."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import Any

from msgspec import Struct, field

from groundplan.errors import InputError, suggest
from groundplan.model.formula import (
    FALSE,
    TRUE,
    Formula,
    Literal,
    Or,
    all_of,
    any_of,
    at_least,
    conjuncts,
    negate,
    once,
)
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.formats.cdf import FLAG_WORDS, boolean, known_id, liquid, shaped
from groundplan.worlds.arena.sim.machines import is_momentary
from groundplan.worlds.arena.sim.tables import SPAWNED, accepts, anchors, has, has_room, object_types, type_of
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
        self._source = shaped(source, _Goals, place)
        self._objects, self._place, self._strict = objects, place, strict
        self._where = place
        self._bound: dict[str, str] = {}
        self._wildcards: Counter[str] = Counter()
        self._sees_pulses = True
        self.values: dict[str, str] = {}
        """The value objects that the formulas name and the mission lacks, with their types."""

    def goal(self, *, cautious: bool = False) -> Formula | None:
        """Every goal of the mission.

        Whether the atoms of a goal latch one by one, and whether a repeated wildcard means one instance,
        is not published. The plain reading is the lenient one; the `cautious` one asks for both wherever
        that is not plainly impossible, so that a plan for it is right either way.
        """
        goals = []
        for number, goal in enumerate(self._source.task_goals or (), 1):
            self._where = f"{self._place}: goal {number}"
            goals.append(self._goal(goal, cautious))
        return all_of(goals) if goals else None

    def guard(self, name: str, expression: object) -> Formula:
        self._where, self._sees_pulses = f"{self._place}: condition of {name}", False
        try:
            return self._expression(expression, True, 0)
        finally:
            self._sees_pulses = True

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

        if cautious and (together := self._together(lambda: join(self._atom(*p) for p in pairs))) != FALSE:
            return latch(together)
        atoms = [self._atom(*pair) for pair in pairs]
        return all_of(map(latch, atoms)) if relation == "and" else latch(any_of(atoms))

    def _together(self, build: Callable[[], Formula]) -> Formula:
        """The formula with one instance for each repeated wildcard, less the cases that cannot hold."""
        self._wildcards.clear()
        build()
        repeated = [name for name, uses in self._wildcards.items() if uses > 1 and self._matches(name)]
        cases = []
        for choice in islice(product(*map(self._matches, repeated)), _MAX_BINDINGS):
            self._bound = dict(zip(repeated, choice, strict=True))
            cases.append(build())
        self._bound = {}
        return any_of(case for case in cases if not _is_contradictory(case))

    def _atom(self, subject: str, test: str) -> Formula:
        key, equals, value = (part.strip() for part in test.partition("="))
        if not equals:
            raise InputError(f"{self._where}: expected <key>=<value> for {subject}, found {test!r}")
        named = [c for c in self._source.stateconditions or () if c.state_name == key]
        own = [c for c in named if c.context == subject]
        if named and not own:
            subjects = set(self._matches(subject))
            own = [c for c in named if subjects.intersection(self._matches(c.context))]
        if own:
            positive = boolean(value, f"{self._where}: {key}")
            return any_of(self._expression(condition.expression, positive, 0) for condition in own)
        return self._test(key, subject, value, True)

    def _expression(self, expression: object, positive: bool, depth: int) -> Formula:
        if depth > _MAX_DEPTH:
            raise InputError(f"{self._where}: the condition is nested too deeply")
        if not isinstance(expression, dict) or len(expression) != 1:
            raise InputError(f"{self._where}: a condition is an object with one key, not {expression!r:.80}")
        ((key, body),) = expression.items()

        def part(name: str, shape: type[Any]) -> Any:
            if not isinstance(body, dict) or name not in body:
                raise InputError(f'{self._where}: {key} needs "{name}"')
            return shaped(body[name], shape, f"{self._where}: {key}.{name}")

        if key.upper() == "NOT":
            return self._expression(part("expression", object), not positive, depth + 1)
        if key.upper() in ("AND", "OR"):
            join = all_of if (key.upper() == "AND") == positive else any_of
            return join([self._expression(each, positive, depth + 1) for each in part("expressions", list)])
        target, argument = part("target", str), _ARGUMENTS.get(key.lower())
        value = part(argument, object) if argument else body.get("value", body.get("distance", True))
        if key.lower() == "contains" and body.get("anchorPoint"):
            key = f"Contains@{body['anchorPoint']}"
        return self._test(key, target, str(value), positive)

    def _test(self, key: str, target: str, value: str, positive: bool) -> Formula:
        """Some instance passes the test or, when not `positive`, none does."""
        is_placement = key.lower().partition("@")[0] == "contains"
        targets, values = self._instances(target), self._instances(value) if is_placement else [value]
        cases = [self._case(key, name, each, positive) for name in targets for each in values]
        if not cases or None in cases:
            text = f"{'' if positive else 'not '}{target}: {key}={value}"
            self.values[text] = "condition"
            return Literal(("unknown_condition", targets[0] if targets else AGENT, text))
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
        if word == "switched_on" and positive and self._sees_pulses and is_momentary(type_of(name)):
            return any_of([Literal(("activated", name)), Literal((word, name))])
        return Literal((word, name))

    def _full(self, name: str) -> Formula | None:
        capacity = len(anchors().get(type_of(name), ()))
        items = [o for o in self._objects if o != name and has(o, "pickupable") and accepts(name, o)]
        if not 0 < capacity <= len(items):
            return None
        return at_least(capacity, (Literal(("inside", item, name)) for item in items))

    def _instances(self, name: str) -> Sequence[str]:
        if name in self._bound:
            return [self._bound[name]]
        found = self._matches(name)
        if name.endswith("*"):
            self._wildcards[name] += 1
            if not found and (kind := _stem(name).rpartition(SPAWNED)[2]) not in object_types():
                raise InputError(f"{self._where}: {name} names no Arena type{suggest(kind, object_types())}")
        elif not found and self._strict:
            raise InputError(f"{self._where}: the mission has no {name}{suggest(name, self._objects)}")
        elif not found and name != ROBOT:
            known_id(name, self._where)
        return found

    def _matches(self, name: str) -> Sequence[str]:
        if not name.endswith("*"):
            return [name] if name in self._objects and type_of(name) else []
        stem = _stem(name)
        if stem in object_types():
            return [each for each, kind in self._objects.items() if kind == stem]
        return [each for each in self._objects if each.startswith(stem) and type_of(each)]


def _stem(wildcard: str) -> str:
    return wildcard.rstrip("*").rstrip("_")


def _lacks(word: str, name: str) -> Formula:
    """An object that is not made yet lacks every state, and must not pass for that reason."""
    lacking = Literal((word, name), positive=False)
    return all_of([Literal(("present", name)), lacking]) if SPAWNED in name else lacking


def _is_contradictory(formula: Formula) -> bool:
    """Whether the formula plainly cannot hold at one moment. False promises nothing."""
    choices = [part.parts if isinstance(part, Or) else (part,) for part in conjuncts(formula)]
    if len(choices) == 1 and isinstance(formula, Or):
        return all(map(_is_contradictory, formula.parts))
    return all(_has_clash(all_of(choice)) for choice in islice(product(*choices), _MAX_BINDINGS))


def _has_clash(formula: Formula) -> bool:
    leaves = [part for part in conjuncts(formula) if isinstance(part, Literal)]
    facts = [leaf.fact for leaf in leaves if leaf.positive]
    if any(leaf.fact in facts for leaf in leaves if not leaf.positive):
        return True
    for one, other in combinations(facts, 2):
        words = {one[0], other[0]}
        if words == {"holding"} or (one[1] == other[1] and any(words <= group for group in _EXCLUSIVE)):
            return True
    placed = [fact for fact in facts if fact[0] == "inside"]
    return any(
        not has_room(holder, [f[1] for f in placed if f[2] == holder and f[1] != item], item)
        for _, item, holder in placed
        if accepts(holder, item)
    )


_EXCLUSIVE = [{"hot", "cold"}, {"holding", "inside"}, {"colored"}, {"filled_with"}, set(MOODS)]
"""Groups of words of which an object can have only one fact."""
