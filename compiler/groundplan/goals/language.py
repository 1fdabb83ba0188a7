"""Reads a goal's text against a scene, into a ground formula.

A class stands for some instance, the same one throughout the goal. So each class is expanded into an `or` over its
instances, around the smallest part of the goal that holds all its mentions. Expanding at the top would be right too,
but would multiply the numbers of instances of all classes together.

The objects of one fact all differ. So in `on(plate, plate)` the second plate is another one, and in
`on(plate, plate.69)` the class stands for the other plates.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any

from groundplan.errors import suggest
from groundplan.goals.pddl_syntax import is_pddl, parse_pddl
from groundplan.goals.syntax import Expression, parse
from groundplan.model.facts import Fact, show_fact
from groundplan.model.formula import (
    FALSE,
    TRUE,
    Did,
    Formula,
    Literal,
    all_of,
    any_of,
    at_least,
    in_order,
    negate,
    once,
)
from groundplan.model.scene import AGENT, Scene
from groundplan.model.vocabulary import Vocabulary, fold

MAX_FACTS = 200_000
MAX_STAGES = 100
MAX_CLASSES = 100

_FORMS = ("all", "at_least", "count", "did", "none", "once")
_SPECIAL_WORDS = frozenset({*_FORMS, "=", "!=", "true", "false"})

Words = Callable[[], Collection[str]]
Chosen = dict[str, str]
"""The instance that each class stands for."""


def read_goal_text(
    text: str, scene: Scene[Any], vocabulary: Vocabulary, place: str = "goal", rule_words: Words = tuple
) -> Formula:
    """`rule_words` gives the names that the rules declare. It is called only to explain a word that is unknown."""
    if fact := _plain_fact(text, scene, vocabulary):
        return Literal(fact)
    reader = _Reader(scene, vocabulary, rule_words)
    return reader.read(parse_pddl(text, place, reader.instances) if is_pddl(text) else parse(text, place), {})


def _plain_fact(text: str, scene: Scene[Any], vocabulary: Vocabulary) -> Fact | None:
    """A short cut for the commonest text: one fact, spelled as groundplan prints it. None for any other."""
    word, _, rest = text.partition("(")
    objects = rest.removesuffix(")").split(", ")
    fact = word, *objects
    return fact if _is_plain(word, objects, scene, vocabulary) and show_fact(fact) == text else None


def _is_plain(word: str, objects: Sequence[str], scene: Scene[Any], vocabulary: Vocabulary) -> bool:
    """Whether these are a goal word and its objects, which mean just what they say."""
    if vocabulary.words.get(word) != len(objects) or word.lower() in _SPECIAL_WORDS or objects[0] == AGENT:
        return False
    return all(map(scene.objects.__contains__, objects)) and len(set(objects)) == len(objects)


class _Reader:
    def __init__(self, scene: Scene[Any], vocabulary: Vocabulary, rule_words: Words) -> None:
        self._scene, self._vocabulary, self._rule_words = scene, vocabulary, rule_words
        self._classes_by_expression: dict[int, list[str]] = {}
        self._facts_made = self._stages_open = 0

    def read(self, goal: Expression, chosen: Chosen, positive: bool = True) -> Formula:
        if fact := self._about_instances(goal, chosen):
            return Literal(fact, positive)
        form = self._form(goal)
        if form == "not":
            return self.read(goal.parts[0], chosen, not positive)
        if form in ("and", "or"):
            if (form == "and") == positive:
                return self._together(goal.parts, chosen, positive)
            return any_of([self.read(part, chosen, positive) for part in goal.parts])
        if form in ("then", "once") and not positive:
            goal.fail(f"'not' cannot be put before '{form}'")
        # A class within one stage only is that stage's to choose.
        if open_class := self._commonest(goal.parts if form in ("then", "once") else [goal, goal], chosen):
            return any_of(self.read(goal, each, positive) for each in self._each(open_class, chosen, [goal]))
        formula = self._closed(goal, form, chosen)
        return formula if positive else self._negated(formula, goal)

    def _about_instances(self, goal: Expression, chosen: Chosen) -> Fact | None:
        """A short cut for the commonest part: a word as groundplan spells it, with nothing left to choose or mend."""
        if goal.is_operator or not goal.arguments:
            return None
        objects = [chosen.get(term.head, term.head) for term in goal.arguments if term.arguments is None]
        is_plain = len(objects) == len(goal.arguments) and _is_plain(goal.head, objects, self._scene, self._vocabulary)
        if not is_plain or self._facts_made >= MAX_FACTS:
            return None
        self._facts_made += 1
        return goal.head, *objects

    def instances(self, kind: Expression) -> Sequence[str]:
        name, is_class = self._meaning(kind)
        return self._scene.by_class[name] if is_class else [name]

    @staticmethod
    def _negated(formula: Formula, goal: Expression) -> Formula:
        try:
            return negate(formula)
        except ValueError as error:
            goal.fail(str(error))

    def _together(self, parts: Sequence[Expression], chosen: Chosen, positive: bool) -> Formula:
        shared = self._commonest(parts, chosen)
        if shared is None:
            return all_of([self.read(part, chosen, positive) for part in parts])
        linked = self._linked(shared, parts, chosen)
        others = [part for part in parts if not any(part is member for member in linked)]
        choices = (self._together(linked, each, positive) for each in self._each(shared, chosen, linked))
        return all_of([any_of(choices), self._together(others, chosen, positive)])

    def _linked(self, start: str, parts: Sequence[Expression], chosen: Chosen) -> list[Expression]:
        """The parts that a chain of unchosen classes connects to `start`."""
        classes = {start}
        while True:
            linked = [part for part in parts if not classes.isdisjoint(self._classes(part))]
            reached = {kind for part in linked for kind in self._classes(part) if kind not in chosen}
            if reached == classes:
                return linked
            classes = reached

    def _commonest(self, parts: Iterable[Expression], chosen: Chosen) -> str | None:
        """The unchosen class that most parts mention, if two do."""
        uses = [kind for part in parts for kind in self._classes(part) if kind not in chosen]
        return Counter(uses).most_common(1)[0][0] if len(set(uses)) < len(uses) else None

    def _each(self, kind: str, chosen: Chosen, scope: Sequence[Expression]) -> Iterable[Chosen]:
        """With each instance that the class can stand for in these parts of the goal."""
        if len(chosen) >= MAX_CLASSES:
            scope[0].fail(f"more classes depend on each other than the limit of {MAX_CLASSES}")
        beside = {name for part in scope for name in self._named_beside(kind, part)}
        instances = [name for name in self._scene.by_class[kind] if name not in beside]
        if not instances:
            scope[0].fail(f"this needs another {kind}, and the scene has no more")
        return ({**chosen, kind: instance} for instance in instances)

    def _named_beside(self, kind: str, goal: Expression) -> list[str]:
        """The objects that stand in one fact with the class."""
        if kind not in self._classes(goal):
            return []
        if self._form(goal) in ("did", "fact"):
            return [name for name, is_class in map(self._meaning, self._operands(goal)) if not is_class]
        return [name for part in self._operands(goal) for name in self._named_beside(kind, part)]

    def _closed(self, goal: Expression, form: str, chosen: Chosen) -> Formula:
        match form:
            case "then":
                return self._stages(goal, chosen)
            case "once":
                return once(self.read(goal.exactly(1, "once(goal)")[0], chosen))
            case "none":  # its classes are its own, whatever the rest of the goal has chosen
                return self._negated(self.read(goal.exactly(1, "none(goal)")[0], {}), goal)
            case "count" | "all":
                body = goal.parts[-1]
                cases = [self.read(body, each) for each in self._each(self._counted(goal), chosen, [body])]
                return all_of(cases) if form == "all" else at_least(goal.parts[0].number(), cases)
            case "at_least":
                return at_least(goal.parts[0].number(), [self.read(part, chosen) for part in goal.parts[1:]])
            case "true" | "false":
                return TRUE if form == "true" else FALSE
        make = self._did if form == "did" else self._fact
        return any_of(make(goal, objects) for objects in self._object_lists(goal, chosen))

    def _object_lists(self, goal: Expression, chosen: Chosen) -> Iterator[Sequence[str]]:
        """The objects of a fact or event. A class that it mentions again stands there for each other instance."""
        choices: list[Sequence[str]] = []
        mentioned: list[str] = []
        for term in self._operands(goal):
            name, is_class = self._meaning(term)
            if is_class and name in mentioned:
                choices.append([other for other in self._scene.by_class[name] if [other] not in choices])
                if not choices[-1]:
                    term.fail(f"this needs another {name}, and the scene has no more")
            else:
                choices.append([chosen[name] if is_class else name])
            mentioned.append(name)
        for objects in product(*choices):
            self._facts_made += 1
            if self._facts_made > MAX_FACTS:
                goal.fail(f"the goal's classes expand to more than {MAX_FACTS:,} facts; name some instances")
            yield objects

    def _stages(self, goal: Expression, chosen: Chosen) -> Formula:
        self._stages_open += len(goal.parts)
        if self._stages_open > MAX_STAGES:
            goal.fail(f"more stages than the limit of {MAX_STAGES}")
        stages = [self.read(part, chosen) for part in goal.parts]
        self._stages_open -= len(goal.parts)
        return in_order(stages)

    def _did(self, goal: Expression, objects: Sequence[str]) -> Formula:
        spelling = goal.parts[0]
        verb = self._vocabulary.verb(spelling.name())
        if verb is None:
            spelling.fail(f"unknown verb {spelling.head!r}{suggest(spelling.head, self._vocabulary.verbs)}")
        if len(objects) > (most := self._vocabulary.verbs[verb]):
            goal.fail(f"{verb} takes {_objects(most)}, found {len(objects)}")
        return Did((verb, *objects))

    def _fact(self, goal: Expression, objects: Sequence[str]) -> Formula:
        if AGENT in objects[:1] and (word := self._vocabulary.word(goal.head, len(objects) - 1)):
            return Literal((word, *objects[1:]))
        if word := self._vocabulary.word(goal.head, len(objects)):
            return Literal((word, *objects))
        words = self._vocabulary.words
        for word, arity in words.items():
            if fold(word) == fold(goal.head):
                others = [other for other, count in words.items() if count == len(objects)]
                goal.fail(f"{word} takes {_objects(arity)}, found {len(objects)}{suggest(word, others)}")
        if verb := self._vocabulary.verb(goal.head):
            goal.fail(f"{goal.head!r} is an action: write did({verb}, ...){suggest(goal.head, words)}")
        if goal.head in self._rule_words():
            goal.fail(
                f"{goal.head!r} is known to the rules alone: the simulator cannot judge it, so no goal can use it"
            )
        goal.fail(f"unknown word {goal.head!r}{suggest(goal.head, [*words, *_FORMS])}")

    def _form(self, goal: Expression) -> str:
        form = goal.head.lower()
        if not goal.is_operator and form not in _SPECIAL_WORDS:
            return "fact"
        if form in ("=", "!="):
            goal.fail(f"a goal cannot use {form}")
        if form in ("did", "at_least") and not goal.parts:
            goal.fail("expected did(verb, object...)" if form == "did" else "expected at_least(n, goal...)")
        if form in ("count", "all"):
            goal.exactly(*((2, "count(n, goal)") if form == "count" else (1, "all(goal)")))
        is_constant = form in ("true", "false") and not goal.parts
        return form if goal.is_operator or form in _FORMS or is_constant else "fact"

    def _operands(self, goal: Expression) -> Sequence[Expression]:
        """Its parts, without a leading verb or number."""
        return goal.parts[1:] if self._form(goal) in ("did", "count", "at_least") else goal.parts

    def _classes(self, goal: Expression) -> list[str]:
        """The classes that the goal leaves to be chosen, in order of mention."""
        classes = self._classes_by_expression.get(id(goal))
        if classes is None:
            form = self._form(goal)
            parts = () if form == "none" else self._operands(goal)
            if form in ("did", "fact"):
                meanings = [self._meaning(part) for part in parts]
                mentions = [name for name, is_class in meanings if is_class]
            else:
                mentions = [kind for part in parts for kind in self._classes(part)]
            classes = list(dict.fromkeys(mentions))[1 if form in ("count", "all") else 0 :]
            self._classes_by_expression[id(goal)] = classes
        return classes

    def _counted(self, goal: Expression) -> str:
        classes = self._classes(goal.parts[-1])
        if not classes:
            goal.fail(f"{goal.head} needs a class to range over, and this names only instances")
        return classes[0]

    def _meaning(self, term: Expression) -> tuple[str, bool]:
        """The object or class that a term names, and whether it is a class."""
        scene, name = self._scene, term.name()
        if name in scene.objects:
            return name, False
        if name not in scene.aliases and name not in scene.by_class:
            matches = self._by_folded_name.get(fold(name)) or self._by_pddl_name.get(name.lower(), [])
            if len({scene.aliases.get(match, match) for match in matches}) > 1:
                term.fail(f"{name!r} could be any of {', '.join(matches)}")
            name = matches[0] if matches else self._unknown(term)
        if name not in scene.objects:
            name = scene.aliases.get(name, name)
        return name, name not in scene.objects

    @cached_property
    def _by_folded_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in dict.fromkeys([*self._scene.objects, *self._scene.aliases, *self._scene.by_class]):
            found.setdefault(fold(name), []).append(name)
        return found

    @cached_property
    def _by_pddl_name(self) -> dict[str, list[str]]:
        """The objects by the names that they have in a PDDL problem: `plate.60` is `plate-60`."""
        found: dict[str, list[str]] = {}
        for name in self._scene.objects:
            found.setdefault("-".join(re.findall("[a-z0-9]+", name.lower())), []).append(name)
        return found

    def _unknown(self, term: Expression) -> str:
        kind, dot, number = term.head.rpartition(".")
        owners = [name for name in self._scene.objects if name.endswith(f".{number}")]
        if owners and not dot:
            term.fail(f"write the class with the id: {owners[0]}")
        if owners and fold(self._scene.aliases.get(kind, "")) == fold(self._scene.objects[owners[0]]):
            return owners[0]
        cause = f"the scene has no {term.head!r}" + (f" ({number} is {owners[0]})" if owners else "")
        if instances := self._scene.by_class.get(kind):
            term.fail(f"{cause}; it has {', '.join(instances[:8])}{' and more' if len(instances) > 8 else ''}")
        term.fail(cause + suggest(term.head, [*self._scene.by_class, *self._scene.objects][:5000]))


def _objects(count: int) -> str:
    return {0: "no object", 1: "1 object"}.get(count, f"{count} objects")
