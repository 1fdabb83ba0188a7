"""Reads and writes game files. docs/alfworld.md describes the keys that groundplan adds to ALFWorld's."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula
from groundplan.worlds.alfworld.formats.goal import read_goal
from groundplan.worlds.alfworld.formats.logic import plain_task, read_logic
from groundplan.worlds.alfworld.formats.problem import Problem, class_of_type, read_problem
from groundplan.worlds.alfworld.sim.commands import DIALECTS, Dialect
from groundplan.worlds.alfworld.sim.state import Game, State
from groundplan.worlds.alfworld.sim.words import AGENT_WORDS, FLUENTS, PROPERTIES, fluents_among
from groundplan.worlds.world import Entry

VERSION = 1
_OWN_KEY = "groundplan"
_UNTYPED = "unknown"
_PREDICATE_OF = {word: predicate for predicate, word in FLUENTS.items()}


class _Additions(Struct, frozen=True, forbid_unknown_fields=True):
    version: int
    dialect: str | None = None
    task: str | None = None
    """These two stand for the domain and the grammar in a game that has neither."""
    searched: list[str] = []
    touched: list[tuple[str, ...]] = []


class _File(Struct, frozen=True):
    pddl_problem: str | list[str]
    pddl_domain: str | None = None
    grammar: str | None = None
    solvable: bool | None = None
    groundplan: _Additions = _Additions(VERSION)

    @property
    def problem_text(self) -> str:
        return self.pddl_problem if isinstance(self.pddl_problem, str) else "\n".join(self.pddl_problem)


def read_game(document: Document) -> Entry[State]:
    try:
        file = msgspec.convert(document.json, _File)
    except msgspec.ValidationError as error:
        raise InputError(f"{document.place}: not an ALFWorld game: {error}") from None
    with _placed(document.place):
        dialect, task = _logic(file)
    in_problem = f"{document.place}, pddl_problem"

    @cache
    def problem() -> Problem:
        return read_problem(file.problem_text)

    def state() -> State:
        with _placed(in_problem):
            game = _game(problem(), dialect, task, _why_not_counted(file, document.path), document.json)
            start = _start(problem(), game)
        with _placed(f"{document.place}, {_OWN_KEY}"):
            return _remembering(start, file.groundplan)

    def goal(state: State) -> Formula:
        with _placed(f"{in_problem}, goal"):
            return read_goal(problem(), state.game)

    return Entry(read=state, goal=goal)


@contextmanager
def _placed(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _logic(file: _File) -> tuple[Dialect, str]:
    own = file.groundplan
    if own.version != VERSION:
        raise InputError(f"this groundplan reads version {VERSION} of what is under `{_OWN_KEY}`")
    match file.pddl_domain, file.grammar, own.dialect, own.task:
        case str(domain), str(grammar), None, None:
            return read_logic(domain, grammar)
        case None, None, str(dialect), str(task) if dialect in DIALECTS:
            return DIALECTS[dialect], plain_task(task)
    raise InputError(
        f"a game needs a pddl_domain and a grammar, or else a dialect (old or new) and a task under `{_OWN_KEY}`"
    )


def _why_not_counted(file: _File, path: Path | None) -> str | None:
    """ALFWorld's own test. It goes by the name of the task's folder, which is above that of the trial."""
    folders = "/".join(path.absolute().parts[-3:-1]) if path else ""
    if file.pddl_domain is None:  # it is no game of ALFWorld's, so the question does not arise
        return None
    if "movable" in folders:
        return "its task has a movable receptacle"
    if "Sliced" in folders:
        return "its task has a sliced object"
    return None if file.solvable else "its file does not mark it as solvable"


def _game(problem: Problem, dialect: Dialect, task: str, why_not_counted: str | None, file: Any) -> Game:
    names = problem.names

    def with_classes(sort: str) -> dict[str, str]:
        types = _values(problem, f"{sort}type")
        return {
            name: class_of_type(types.get(id_, _UNTYPED)) for id_, name in names.items() if problem.types[id_] == sort
        }

    locations = _values(problem, "receptacleatlocation")
    properties = [
        (PROPERTIES[fact[0]], *map(names.__getitem__, fact[1:])) for fact in problem.init if fact[0] in PROPERTIES
    ]
    pairs = {fact[1:] for fact in problem.init if fact[0] == "cancontain"}
    return Game(
        dialect,
        task,
        objects=with_classes("object"),
        receptacles=with_classes("receptacle"),
        locations={name: names[locations[id_]] for id_, name in names.items() if id_ in locations},
        properties=frozenset(properties),
        can_contain=frozenset((class_of_type(outer), class_of_type(inner)) for outer, inner in pairs),
        why_not_counted=why_not_counted,
        file=file,
    )


def _values(problem: Problem, predicate: str) -> dict[str, str]:
    """For a predicate that gives each of its first arguments one value."""
    values: dict[str, str] = {}
    for _, subject, value in [fact for fact in problem.init if fact[0] == predicate]:
        if values.setdefault(subject, value) != value:
            raise InputError(f"{subject} has two facts with {predicate}, which groundplan does not model")
    return values


def _fluents(problem: Problem) -> set[Fact]:
    names = problem.names
    return fluents_among(tuple(map(names.get, fact, fact)) for fact in problem.init if fact[0] in FLUENTS)


def _start(problem: Problem, game: Game) -> State:
    fluents = _fluents(problem)
    if list(problem.types.values()).count("agent") != 1 or len(_values(problem, "atlocation")) != 1:
        raise InputError("expected one agent, with an atLocation")
    if bool(_values(problem, "holds")) != any(fact[0] == "holdsany" for fact in problem.init):
        raise InputError("holds and holdsAny must both be given, or neither")
    for word, name, *_ in sorted(fact for fact in fluents if fact[0] in ("hot", "open")):
        if word == "hot" and ("cold", name) in fluents:
            raise InputError(f"{name} is both hot and cool, which groundplan does not model")
        if word == "open" and ("openable", name) not in game.properties:
            raise InputError(f"{name} is opened and not openable, which groundplan does not model")
    return State.of(game, fluents)


def _remembering(state: State, own: _Additions) -> State:
    for name in own.searched:
        if name not in state.game.receptacles:
            raise InputError(f"searched: the game has no receptacle {name!r}")
    for fact in own.touched:
        if len(fact) < 2 or fact[0] not in _PREDICATE_OF:
            raise InputError(f"touched: {list(fact)} is no fact of a game")
    return msgspec.structs.replace(state, searched=frozenset(own.searched), touched=frozenset(own.touched))


def write_game(state: State) -> dict[str, Any]:
    """The file that the state was read from, with the state as its start. An unchanged problem keeps its text."""
    written = dict(state.game.file)
    file = msgspec.convert(written, _File)
    problem = read_problem(file.problem_text)
    is_unchanged = _fluents(problem) == state.fluents()
    written["pddl_problem"] = file.problem_text if is_unchanged else _starting_from(problem, state).text()
    if not is_unchanged:
        written.pop("walkthrough", None)
    if _OWN_KEY in written or state.searched or state.touched:
        memory: Mapping[str, Any] = {"searched": sorted(state.searched), "touched": sorted(state.touched)}
        written[_OWN_KEY] = {"version": VERSION, **written.get(_OWN_KEY, {}), **memory}
    return written


def _starting_from(problem: Problem, state: State) -> Problem:
    ids = {name: id_ for id_, name in problem.names.items()}
    (agent,) = _values(problem, "atlocation")
    init = [fact for fact in problem.init if fact[0] not in (*FLUENTS, "holdsany")]
    for word, *names in sorted(state.fluents()):
        subject = [agent] if word in AGENT_WORDS else []
        init.append((_PREDICATE_OF[word], *subject, *(ids[name] for name in names)))
    if state.held:
        init.append(("holdsany", agent))
    # An id that is in no fact would lose its number, and shift those of others. These predicates have no effect.
    idle = {"location": "examined", "object": "moveable", "receptacle": "full"}
    mentioned = {each for fact in init for each in fact[1:]}
    init += [(idle[problem.types[id_]], id_) for id_ in problem.names if id_ not in mentioned]
    return replace(problem, init=init)
