"""Reads action files."""

from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.kit import listed_steps
from groundplan.worlds.mcs.sim.actions import Action, parse_action
from groundplan.worlds.mcs.sim.state import State


def read_program(source: Document | list[Any], state: State) -> list[str]:
    """The action strings of a list, of a JSON list or result, or of an action file with one to a line.

    At a step that allows only one action, a file's line stands for that action, as in MCS's own runner.
    """
    if not isinstance(source, Document) or source.text.lstrip().startswith(("[", "{")):
        steps = listed_steps(source, 'a list of action strings, or one under "actions"')
        return [str(_parsed(step, place, state)) for place, step in steps]
    program: list[str] = []
    for number, line in enumerate(source.text.splitlines(), 1):
        line = line.strip(" \t\ufeff\x1a\xa0")
        if not line or line.startswith(("#", "```")):
            continue
        action = _parsed(line, f"{source.place}, line {number}", state)
        allowed = state.allowed(state.step + len(program))
        # The action is judged as it will be written out, with its numbers rounded.
        is_filler = len(allowed) == 1 and not allowed[0].allows(parse_action(str(action), state.action_set))
        program.append(str(allowed[0] if is_filler else action))
    return program


def _parsed(action: object, place: str, state: State) -> Action:
    if not isinstance(action, str):
        raise InputError(f"{place}: expected an action string, found {str(action)[:40]}")
    try:
        return parse_action(action, state.action_set)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
