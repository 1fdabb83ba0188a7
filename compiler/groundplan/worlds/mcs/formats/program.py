"""Reads action files."""

from collections.abc import Sequence

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.mcs.sim.actions import parse_action
from groundplan.worlds.mcs.sim.state import State


def read_program(source: Document | Sequence[object], state: State) -> list[str]:
    """The action strings of a list, of a JSON list or result, or of an action file with one to a line.

    At a step that allows only one action, a file's line stands for that action, as in MCS's own runner.
    """
    if not isinstance(source, Document):
        return _listed(source, "the program", state)
    if source.text.lstrip().startswith(("[", "{")):
        value = source.json
        actions = value.get("actions") if isinstance(value, dict) else value
        if not isinstance(actions, list):
            raise InputError(f'{source.place}: expected a list of action strings, or one under "actions"')
        return _listed(actions, source.place, state)
    program: list[str] = []
    for number, line in enumerate(source.text.splitlines(), 1):
        line = line.strip(" \t\ufeff\x1a\xa0")
        if not line or line.startswith(("#", "```")):
            continue
        text = _checked(line, f"{source.place}, line {number}", state)
        allowed = state.allowed(state.step + len(program))
        is_filler = len(allowed) == 1 and not allowed[0].allows(parse_action(text, state.action_set))
        program.append(str(allowed[0]) if is_filler else text)
    return program


def _listed(actions: Sequence[object], place: str, state: State) -> list[str]:
    return [_checked(action, f"{place}, step {number}", state) for number, action in enumerate(actions, 1)]


def _checked(action: object, place: str, state: State) -> str:
    if not isinstance(action, str):
        raise InputError(f"{place}: expected an action string, found {str(action)[:40]}")
    try:
        return str(parse_action(action, state.action_set))
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
