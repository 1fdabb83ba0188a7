"""Reads a program for a scene: in the world's own format, or else as people and language models write programs.

The world's own reader goes first. Only if it cannot make out some step does the shared one, `worlds.kit.written`, try
the whole program, and its answer is taken only if it makes out more. So a native program always means what its
simulator takes it to mean.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeAlias

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.facts import Fact, show_fact
from groundplan.model.formula import Formula
from groundplan.model.program import BadStep, Mistake, NativeAction, Outcome, ProgramItem, Reading, Remark, steps_in
from groundplan.model.scene import Scene
from groundplan.worlds.capabilities import NumbersActions
from groundplan.worlds.kit.written import notations
from groundplan.worlds.kit.written.binding import Binding, Label, OpenStep, bind_labels
from groundplan.worlds.kit.written.lines import Line, program_lines
from groundplan.worlds.kit.written.meanings import Event, Interpreter, Settled
from groundplan.worlds.kit.written.notations import Misreading, Rules
from groundplan.worlds.kit.written.phrasebook import folded
from groundplan.worlds.simulator import Simulator
from groundplan.worlds.world import World

_Source: TypeAlias = Document | list[Any]
_MISTAKES_OF_FORM = Mistake.MALFORMED, Mistake.UNKNOWN_VERB
_LAST_WORDS = ("done", "end", "return", "pass")


def read_items(
    source: _Source, world: World[Any], scene: Scene[Any], goal: Formula | None, rules: Rules
) -> Sequence[ProgramItem]:
    """Raises InputError if nothing in the source even has the form of a step: it is then no program."""
    shared = _SharedReader(world, scene, goal, rules)
    try:
        items = world.read_program(source, scene, goal)
    except InputError:
        # Native steps may stand in a chat reply. But where the world refuses plain JSON, it has its reasons.
        other = shared.try_to_read(source)
        if other is None or not (shared.has_read_a_step or (steps_in(other) and not _is_json(source))):
            raise
        items = other
    else:
        other = shared.try_to_read(source) if any(_mistakes_of_form(items)) else None
        if other is not None and shared.has_read_a_step and _mistakes_of_form(other) < _mistakes_of_form(items):
            items = other
    steps = steps_in(items)
    bad = [step for step in steps if isinstance(step, BadStep)]
    causes = [step.explanation() for step in bad if step.mistake is Mistake.MALFORMED and step.reason]
    if steps and len(causes) == len(steps):
        place = source.place if isinstance(source, Document) else "the program"
        raise InputError(f"{place}: no step can be read; step 1: {causes[0]}")
    return items


def _mistakes_of_form(items: Sequence[ProgramItem]) -> tuple[int, int]:
    """How many steps could not be made out, and how many of those are malformed."""
    mistakes = [item.mistake for item in items if isinstance(item, BadStep) and item.mistake in _MISTAKES_OF_FORM]
    return len(mistakes), mistakes.count(Mistake.MALFORMED)


def _is_json(source: _Source) -> bool:
    try:
        return not isinstance(source, Document) or source.json is not None
    except InputError:
        return False


@dataclass(frozen=True)
class _Step:
    line: Line
    settled: Settled


@dataclass(frozen=True)
class _Assertion:
    """ProgPrompt's `assert`. It is tested once, and its recovery runs only if it is false."""

    line: Line
    fact: Event
    is_positive: bool
    recovery: list["_Item"] = field(default_factory=list)


_Item: TypeAlias = _Step | _Assertion | Reading | BadStep | Remark


class _SharedReader:
    def __init__(self, world: World[Any], scene: Scene[Any], goal: Formula | None, rules: Rules) -> None:
        self._world, self._scene, self._goal, self._rules = world, scene, goal, rules
        self._book = world.phrasebook()
        self._interpreter = Interpreter(scene, self._book, lambda name: world.objects_named(name, scene))
        self.has_read_a_step = False
        """Whether some line was in one of the shared notations."""

    def try_to_read(self, source: _Source) -> list[ProgramItem] | None:
        # 1. Find the lines, and what each means.
        try:
            found = program_lines(source, self._book, lambda text: self._native(text) is not None)
        except InputError:
            return None
        last = next((each for each in reversed(found) if not isinstance(each, Remark)), None)
        items = _with_recoveries([(each, self._item(each, each is last)) for each in found])

        # 2. Choose an object for each name.
        simulator = self._world.simulators["builtin"](self._scene.state)
        steps = [self._open(item) for item in items if not isinstance(item, BadStep | Remark)]
        binding = bind_labels(steps, self._interpreter.candidates, simulator, self._goal)

        # 3. Run the program once more, since which steps it has depends on its assertions.
        program = [step for item in items for step, _ in self._run(item, simulator, binding)]
        return self._numbered(program)

    def _item(self, found: Line | BadStep | Remark, is_last: bool) -> _Item:
        if not isinstance(found, Line):
            return found
        try:
            return self._meaning(found)
        except Misreading as misreading:
            if (action := self._native(self._book.moves.get(folded(found.text), found.text))) is not None:
                self.has_read_a_step |= folded(found.text) in self._book.moves
                return Reading(found.text, action)
            if is_last and folded(found.text) in _LAST_WORDS:
                return Remark(found.text, found.number)
            self.has_read_a_step |= misreading.mistake is not Mistake.MALFORMED and found.fields is None
            return BadStep(found.text, misreading.mistake, str(misreading), found.number)

    def _meaning(self, line: Line) -> _Step | _Assertion | Reading:
        if folded(line.text) in self._book.moves:
            raise Misreading(f"{line.text[:60]!r} is no action of this scene's action set")
        if assertion := notations.parse_assertion(line.text, self._book):
            return _Assertion(line, self._interpreter.settle(assertion[0]).events[0], assertion[1])
        fields = line.fields or notations.controller_fields(line.text)
        if fields and (action := self._native(fields)) is not None:
            self.has_read_a_step |= line.fields is None
            return Reading(line.text, action)
        if fields:
            parses = [notations.parse_fields(fields, self._book, self._rules)]
        else:
            parses = notations.parse_step(line.text, self._book, self._rules)
        self.has_read_a_step = True
        return _Step(line, self._interpreter.settle(parses))

    def _native(self, step: NativeAction) -> NativeAction | None:
        """The step as the world's own reader has it, if that finds no mistake."""
        try:
            steps = steps_in(self._world.read_program([step], self._scene, None))
        except InputError:
            return None
        return steps[0] if len(steps) == 1 and not isinstance(steps[0], BadStep) else None

    def _open(self, item: _Item) -> OpenStep:
        def perform(simulator: Simulator[Any], binding: Binding) -> Iterator[Outcome]:
            return (outcome for _, outcome in self._run(item, simulator, binding) if outcome is not None)

        verbs = {event.word for event in item.settled.events} if isinstance(item, _Step) else set()
        return OpenStep(_labels(item), perform, is_walk=not verbs.isdisjoint(self._book.recall.get("there", ())))

    def _run(
        self, item: _Item, simulator: Simulator[Any], binding: Binding
    ) -> Iterator[tuple[ProgramItem, Outcome | None]]:
        """What the item comes to under this binding, in the simulator's present state. Each action is run."""
        if isinstance(item, _Assertion):
            holds = simulator.holds(_ground(item.fact, binding)) == item.is_positive
            answer = "true" if holds else "false"
            skipped = f", so {len(item.recovery)} step(s) of recovery are skipped" if holds and item.recovery else ""
            yield Remark(f"{item.line.text} is {answer}{skipped}", item.line.number), None
            for step in () if holds else item.recovery:
                yield from self._run(step, simulator, binding)
        elif isinstance(item, _Step):
            yield from self._run_step(item, simulator, binding)
        else:
            yield item, simulator.step(item.action) if isinstance(item, Reading) else None

    def _run_step(
        self, step: _Step, simulator: Simulator[Any], binding: Binding
    ) -> Iterator[tuple[ProgramItem, Outcome | None]]:
        line, held = step.line, step.settled.held
        bad_step = partial(BadStep, line.text, line=line.number)
        events = [_ground(event, binding) for event in step.settled.events]
        try:
            actions = [action for event in events for action in self._world.actions_for(event, self._scene)]
        except InputError as error:
            yield bad_step(Mistake.UNKNOWN_VERB, str(error)), None
            return
        if not actions:
            yield Remark(f"{line.text} stands for no action of the simulator", line.number), None
        # With an empty hand the simulator refuses the action itself. With something else in it, it would not.
        elif (
            held and not simulator.holds(needed := ("holding", binding[held])) and simulator.copy().step(actions[0]).ok
        ):
            reason = f"the step needs {show_fact(needed)}, and the agent holds something else"
            yield bad_step(Mistake.NOT_HELD, reason), Outcome(False, "failed", reason, unmet=((needed, True),))
        else:
            for action in actions:
                yield Reading(line.text, action), simulator.step(action)

    def _numbered(self, program: list[ProgramItem]) -> list[ProgramItem]:
        if not isinstance(self._world, NumbersActions):
            return program
        actions = iter(self._world.with_unused_ids([item.action for item in program if isinstance(item, Reading)], []))
        return [Reading(item.written, next(actions)) if isinstance(item, Reading) else item for item in program]


def _with_recoveries(read: Sequence[tuple[Line | BadStep | Remark, _Item]]) -> list[_Item]:
    """The items, with each step that stands under `else` moved into the assertion before it."""
    items: list[_Item] = []
    previous: _Item | None = None
    for found, item in read:
        if not (isinstance(found, Line) and found.is_recovery):
            items.append(item)
            previous = previous if isinstance(item, Remark) else item
        elif isinstance(previous, _Assertion):
            previous.recovery.append(item)
        else:
            items.append(BadStep(found.text, Mistake.MALFORMED, "this `else` follows no assertion", found.number))
    return items


def _labels(item: _Item) -> list[Label]:
    if isinstance(item, _Assertion):
        return [*item.fact.labels, *(label for step in item.recovery for label in _labels(step))]
    return item.settled.labels if isinstance(item, _Step) else []


def _ground(event: Event, binding: Binding) -> Fact:
    return (event.word, *(binding[label] for label in event.labels))
