"""The flags that several commands share, and their way into the functions' keywords."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from groundplan.instances.instance import GoalSource
from groundplan.io.arguments import DIALECTS
from groundplan.options import DEFAULT_TIMEOUT, SHARED_OPTIONS, Settings
from groundplan.worlds.registry import installed_worlds, world_options

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = Any

_WORLD = "world:"

Parser = argparse.ArgumentParser
Parsed = argparse.Namespace


def command(commands: Commands, name: str, run: Callable[[Parsed], int], *groups: Callable[[Parser], None]) -> Parser:
    """A command that `run` carries out and, by its docstring, describes."""
    parser = commands.add_parser(
        name, help=run.__doc__, description=run.__doc__, allow_abbrev=False, conflict_handler="resolve"
    )
    parser.set_defaults(run=run)
    for add in groups:
        add(parser)
    return parser


def scene(parser: Parser) -> None:
    parser.add_argument("scene", metavar="SCENE", help="a scene file; FILE#N or FILE#ID picks one of several")


def goal(parser: Parser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--goal", metavar="TEXT", help="such as 'inside(apple, fridge) and closed(fridge)'")
    either.add_argument("--goal-file", metavar="FILE", type=Path, help="goal text, or the world's own goal format")


def world(parser: Parser) -> None:
    group = parser.add_argument_group("world", conflict_handler="error")
    group.add_argument("--world", help=f"{', '.join(installed_worlds())} (default: detected from the scene)")
    group.add_argument(
        "--simulator", metavar="NAME", help="the judge: builtin (the default), or another, such as official"
    )
    for option in world_options().values():
        flag = "--" + option.name.replace("_", "-")
        metavar = None if option.choices else option.name.upper()
        value: dict[str, Any] = {"type": option.kind, "choices": option.choices or None, "metavar": metavar}
        if option.kind is bool:
            value = {"action": "store_true", "default": None}
        # A world's flag yields to one of groundplan's own of the same name, be that added before it or after.
        with suppress(argparse.ArgumentError):
            group.add_argument(flag, dest=_WORLD + option.name, help=option.help, **value)


def rules(parser: Parser) -> None:
    group = parser.add_argument_group("rules and limits")
    group.add_argument("--rules", metavar="FILE", action="append", help="add or override rules; may be repeated")
    group.add_argument("--templates", metavar="DIR", help="override templates")
    group.add_argument("--timeout", metavar="SECONDS", type=float, help=f"per task (default: {DEFAULT_TIMEOUT:g})")
    group.add_argument("--memory", metavar="MIB", type=int, help="for a planner and all its processes")
    group.add_argument("--dialect", choices=DIALECTS, help="the PDDL that is written or given to planners")
    group.add_argument(
        "--prune", action="store_true", help="cut lifted PDDL down to what can matter in this task (adl unless told)"
    )
    group.add_argument("--whole-scene", action="store_true", help="do not slice the scene")
    group.add_argument("--avoid", metavar="ACTION", action="append", help="such as 'grab(lime.31)'; may be repeated")


def planning(parser: Parser) -> None:
    rules(parser)
    group = parser.add_argument_group("planning")
    group.add_argument("--planner", help="`groundplan planners` lists them (default: auto)")
    group.add_argument("--optimal", action="store_true", help="a shortest plan for the compiled slice")
    group.add_argument("--no-assumptions", action="store_true", help="refuse plans that rest on any assumption")
    group.add_argument("--tidy", action="store_true", help="as in a demonstration: close and switch off after use")
    group.add_argument("--searcher", action="store_true", help="act only on what the agent has seen, and search")


def batch(parser: Parser) -> None:
    parser.add_argument("--jobs", metavar="N", type=int, default=1, help="worker processes (default: 1)")
    force(parser)


def ray(parser: Parser) -> None:
    parser.add_argument("--ray", metavar="ADDRESS", help="run on this Ray cluster instead of local processes")


def force(parser: Parser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file that this command did not write")


def as_json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def keep_going(parser: Parser) -> None:
    parser.add_argument("--keep-going", action="store_true", help="go on after a failed step")


def options_of(parsed: Parsed) -> dict[str, Any]:
    given = vars(parsed).items()
    of_worlds = {name.removeprefix(_WORLD): value for name, value in given if name.startswith(_WORLD)}
    return {name: value for name, value in given if name in SHARED_OPTIONS} | {"world_options": of_worlds}


def settings_of(parsed: Parsed) -> Settings:
    """For a command that prints a program, or with `--json` a result."""
    settings = Settings.of(**options_of(parsed))
    return settings.printing_nothing("--json") if parsed.json else settings


def goal_of(parsed: Parsed) -> GoalSource | None:
    source: GoalSource | None = parsed.goal if parsed.goal_file is None else parsed.goal_file
    return source
