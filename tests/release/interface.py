"""The public interface as data: names, parameters, attributes, options and flags.

`python -m tests.release.interface` prints it, for the folder of a new release.
"""

import argparse
import inspect
import json
from pkgutil import resolve_name

import groundplan
from groundplan import cli

WORLD_FUNCTIONS = (
    "groundplan.worlds.arena.masks:with_mask",
    "groundplan.worlds.arena.commands:raw_commands",
    "groundplan.worlds.thor.live:run_live",
)
EPISODE_METHODS = ("step", "observe", "expert", "copy")


def public_names():
    return [
        *(f"groundplan:{name}" for name in groundplan.__all__),
        *(f"groundplan.demos:{name}" for name in groundplan.demos.__all__),
        *(f"groundplan:Episode.{name}" for name in EPISODE_METHODS),
        *WORLD_FUNCTIONS,
    ]


def parameters_of(name):
    """Each parameter as its name, its kind and its default. Modules and exceptions have none."""
    value = resolve_name(name)
    if inspect.ismodule(value) or (inspect.isclass(value) and issubclass(value, Exception)):
        return []
    return [
        [parameter.name, parameter.kind.name, None if parameter.default is parameter.empty else repr(parameter.default)]
        for parameter in inspect.signature(value).parameters.values()
    ]


def commands(parser=None, words=()):
    """For each command, its flags and positional arguments, each with how many values it takes and its choices."""
    found, arguments = {}, {}
    for action in (parser or cli._parser())._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, inner in action.choices.items():
                found |= commands(inner, (*words, word))
            continue
        shape = {"nargs": action.nargs, "required": action.required, "choices": action.choices and [*action.choices]}
        arguments |= dict.fromkeys(action.option_strings or [action.metavar or action.dest], shape)
    return {" ".join(words): arguments, **found}


if __name__ == "__main__":
    rows = {"names": {name: parameters_of(name) for name in public_names()}, "commands": commands()}
    sections = (
        f'"{section}": {{\n' + ",\n".join(f"{json.dumps(key)}: {json.dumps(row)}" for key, row in table.items()) + "\n}"
        for section, table in rows.items()
    )
    print("{" + ",\n".join(sections) + "}")
