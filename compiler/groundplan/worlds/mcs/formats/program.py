"""Reads action files."""

import re
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.worlds.kit import BadStep, Mistake, Remark, listed_steps
from groundplan.worlds.mcs.sim.actions import MOVES, TURNS, Action, parse_action
from groundplan.worlds.mcs.sim.handling import ROOM_PART
from groundplan.worlds.mcs.sim.state import State

_FENCE = re.compile(r"```[\w ]*")
# The object that an action must be given, where that is not just `object`. It is given by id, pixel or direction.
_OBJECT_NEEDED = {"PutObject": "receptacleObject", "DropObject": None, "ThrowObject": None}
_EARLY_MOTIONS = (*(f"{move},amount=0.5" for move in MOVES), "RotateLook,rotation=-45,horizon=30", "Pass")
_LATEST_MOTIONS = (*MOVES, *TURNS, "Pass")
_TOOL_MOTIONS = ("MoveObject,objectId=X,lateral=-1,straight=1", "RotateObject,objectId=X,clockwise=False")


def read_program(source: Document | list[Any], state: State) -> list[str | BadStep | Remark]:
    """The action strings of a list, of a JSON list or result, or of an action file with one to a line.

    At a step that allows only one action, a file's line stands for that action, as in MCS's own runner.
    """
    if not isinstance(source, Document) or source.text.lstrip().startswith(("[", "{")):
        steps = listed_steps(source, 'a list of action strings, or one under "actions"')
        return [_checked(_parsed(step, state), state) for _, step in steps]
    program: list[str | BadStep | Remark] = []
    clock = state.step
    for number, line in enumerate(source.text.splitlines(), 1):
        line = line.strip(" \t\ufeff\x1a\xa0")
        if not line or _FENCE.fullmatch(line):
            continue
        if line.startswith("#"):
            program.append(Remark(line, number))
            continue
        action = _parsed(line, state, number)
        if isinstance(action, Action):  # what cannot be read takes no time
            action = _as_run(action, clock, state)
            clock += 1
        program.append(_checked(action, state))
    return program


def action_for(event: Fact, state: State) -> str:
    """The action string for an event such as `("put", "ball", "box")`, with no motion added."""
    verb, *names = event
    for name in state.action_set.actions:
        if Action(name).verb == verb:
            return str(Action(name, dict(zip(("objectId", "receptacleObjectId"), names, strict=False))))
    raise InputError(
        f"{verb} is no single action of the {state.action_set.name} action set; "
        "`groundplan translate` works out the motions of a PDDL plan"
    )


def motion_examples(state: State) -> list[str]:
    """An example of each motion that a plan for the scene may have, with its parameters."""
    if state.action_set.is_early:
        return list(_EARLY_MOTIONS)
    examples = list(_LATEST_MOTIONS)
    if any(thing.is_tool for thing in state.layout.things.values()):
        examples += _TOOL_MOTIONS
    if any(action.name == "EndHabituation" for allowed in state.setup.action_list for action in allowed):
        examples.append("EndHabituation")
    return examples


def _parsed(step: object, state: State, line: int | None = None) -> Action | BadStep:
    if isinstance(step, dict) and isinstance(step.get("action"), str):  # the arguments of `controller.step`
        step = ",".join([step["action"], *(f"{key}={value}" for key, value in step.items() if key != "action")])
    if not isinstance(step, str):
        return BadStep(str(step), Mistake.MALFORMED, f"expected an action string, found {str(step)[:40]}")
    try:
        return parse_action(step, state.action_set)
    except InputError as error:
        name, _, parameters = (part.strip() for part in step.partition(","))
        is_action_shaped = name.isidentifier() and (not parameters or "=" in parameters)
        is_unknown = is_action_shaped and name not in state.action_set.actions
        return BadStep(step, Mistake.UNKNOWN_VERB if is_unknown else Mistake.MALFORMED, str(error), line)


def _as_run(action: Action, clock: int, state: State) -> Action:
    """The action itself, or the only one that the scene allows at this time."""
    allowed = state.allowed(clock)
    # The action is judged as it will be written out, with its numbers rounded.
    is_filler = len(allowed) == 1 and not allowed[0].allows(parse_action(str(action), state.action_set))
    return allowed[0] if is_filler else action


def _checked(action: Action | BadStep, state: State) -> str | BadStep:
    """An action with a missing or absent object still goes to the simulator, because it takes a step there."""
    if isinstance(action, BadStep):
        return action
    if not (action.name.endswith("Object") or action.name == "InteractWithAgent"):
        return str(action)
    needed = _OBJECT_NEEDED.get(action.name, "object")
    if needed and not any(key.startswith(needed) for key in (*action.words, *action.numbers)):
        return BadStep(str(action), Mistake.WRONG_ARGUMENTS)
    names = [action.words[key] for key in ("objectId", "receptacleObjectId") if action.words.get(key)]
    if not all(name in state.setup.names or ROOM_PART.fullmatch(name) for name in names):
        return BadStep(str(action), Mistake.ABSENT_OBJECT)
    return str(action)
