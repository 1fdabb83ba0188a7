"""The official judge: ALFWorld's own environment, in a Python of its own.

It cannot share groundplan's, because its planner and Fast Downward's translator are both the module `fast_downward`.

The environment cannot copy a state, and takes seconds to load a game. So one process serves all simulators, and a
simulator is only a game with the commands accepted so far. A copy then costs nothing. The process loads and replays
only when it is asked to go on from somewhere other than where it is.
"""

import atexit
import os
import threading
import time
from collections.abc import Mapping
from copy import copy
from functools import cache
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.model.program import NativeAction, Outcome, action_text
from groundplan.runtime.budget import Budget
from groundplan.runtime.processes import StartError
from groundplan.runtime.servers import Server, ServerError
from groundplan.worlds.alfworld.sim import actions, texts
from groundplan.worlds.alfworld.sim.commands import NEW
from groundplan.worlds.alfworld.sim.simulator import StateReader, accepted, refused
from groundplan.worlds.alfworld.sim.state import State
from groundplan.worlds.alfworld.sim.words import fluents_among

PYTHON_VARIABLE = "GROUNDPLAN_ALFWORLD_PYTHON"

_HOW_TO_NAME_IT = f"`make alfworld` builds one, and --alfworld-python or {PYTHON_VARIABLE} names it"
_SECONDS_TO_ANSWER = 300
"""Judging is no part of a task's time limit, so this only ends an environment that hangs."""


class _View(Struct, frozen=True):
    observation: str
    admissible: list[str]
    won: bool
    facts: list[tuple[str, ...]]


class OfficialSimulator(StateReader):
    """Every text, verdict and fact is the environment's. Only the reason for a refusal is groundplan's."""

    name = "official"

    def __init__(self, state: State, game_file: Mapping[str, Any], python: str | os.PathLike[str] | None) -> None:
        """`game_file` starts from this state."""
        if not (python := python or os.environ.get(PYTHON_VARIABLE)):
            raise InputError(f"the official ALFWorld simulator needs a Python that has ALFWorld: {_HOW_TO_NAME_IT}")
        if not game_file.get("pddl_domain") and state.game.dialect != NEW:
            raise InputError(
                "the official simulator plays the old dialect only from a file with its domain and grammar"
            )
        self._python, self._file = os.path.expanduser(python), game_file  # noqa: PTH111 (a Path would drop `./`)
        self._commands: tuple[str, ...] = ()
        self._view = _environment(self._python).start(game_file)
        self._state = _mirrored(state, self._view)
        self._answer = texts.with_task(self._view.observation, state.game.task)

    @property
    def won(self) -> bool:
        """The environment's own verdict on the game's own goal."""
        return self._view.won

    def step(self, action: NativeAction) -> Outcome:
        command, before = action_text(action).strip(), self._state
        is_admissible = command in self._view.admissible
        self._view = _environment(self._python).step(self._file, self._commands, command)
        self._answer = self._view.observation
        if not is_admissible or (event := before.game.dialect.event(command)) is None:
            return refused(before, command)
        self._commands += (command,)
        # The environment keeps no record of what the agent has seen. The built-in model supplies that, and only that.
        self._state = _mirrored(actions.after(before, event), self._view)
        return accepted(before, event, self._state)

    def observation(self) -> str:
        return self._answer

    def legal_actions(self) -> list[str]:
        return list(self._view.admissible)

    def copy(self) -> Self:
        return copy(self)


def _mirrored(state: State, view: _View) -> State:
    """The environment's facts, with the state's game and memory."""
    return replace(State.of(state.game, fluents_among(view.facts)), searched=state.searched, touched=state.touched)


class _Environment:
    """The process, and where in which game it is."""

    def __init__(self, python: str) -> None:
        self._python = python
        self._lock = threading.Lock()
        self._server: Server | None = None
        self._position: tuple[Mapping[str, Any], tuple[str, ...]] | None = None
        self._view: _View

    def start(self, game: Mapping[str, Any]) -> _View:
        with self._lock:
            self._go_to(game, ())
            return self._view

    def step(self, game: Mapping[str, Any], commands: tuple[str, ...], command: str) -> _View:
        """What the environment shows if the command follows those."""
        with self._lock:
            self._go_to(game, commands)
            view = self._ask({"command": command})
            if command in self._view.admissible:
                self._position, self._view = (game, (*commands, command)), view
            return view

    def _go_to(self, game: Mapping[str, Any], commands: tuple[str, ...]) -> None:
        if self._position != (game, commands) or not (self._server and self._server.is_usable):
            self._position = None
            self._view = self._ask({"game": game})
            for command in commands:
                self._view = self._ask({"command": command})
            self._position = game, commands

    def _ask(self, request: Mapping[str, Any]) -> _View:
        try:
            if not (self._server and self._server.is_usable):
                self._server = Server([self._python, os.fspath(Path(__file__).with_name("official_server.py"))])
                atexit.register(self._server.close)
            with Budget(time.monotonic() + _SECONDS_TO_ANSWER).in_force():
                return msgspec.convert(self._server.ask(request), _View)
        except StartError as error:
            raise InputError(f"{self._python}: cannot be run: {error}; {_HOW_TO_NAME_IT}") from None
        except (ServerError, msgspec.ValidationError) as error:
            if "ModuleNotFoundError" in str(error):
                missing = str(error).rpartition("ModuleNotFoundError: ")[2]
                raise InputError(f"{self._python}: is no Python with ALFWorld ({missing}); {_HOW_TO_NAME_IT}") from None
            if "KeyError: 'val1'" in str(error):  # its translator has replaced the game with a trivial task
                raise InputError("the official ALFWorld environment cannot load a game that cannot be won") from None
            raise InputError(f"{self._python}: the official ALFWorld environment failed: {error}") from None


_environment = cache(_Environment)
