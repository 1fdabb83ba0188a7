"""The other commands on one scene."""

import sys
from typing import Any

from groundplan import api
from groundplan.cli import arguments as flags
from groundplan.cli.arguments import Commands, Parsed, command, goal_of, options_of, settings_of
from groundplan.cli.printing import (
    EXIT_OF_STATUS,
    Exit,
    error_result,
    note,
    noting_earlier_page,
    print_json,
    print_result,
)
from groundplan.model.facts import show_name
from groundplan.model.program import action_text
from groundplan.model.results import Verdict

_SIGNS = {"keep": " ", "insert": "+", "drop": "-"}


def register(commands: Commands) -> None:
    parser = command(
        commands,
        "validate",
        validate,
        flags.scene,
        flags.goal,
        flags.as_json,
        flags.keep_going,
        flags.force,
        flags.world,
    )
    parser.add_argument("program", metavar="PROGRAM", help="a program in the world's own format")
    parser.add_argument("--final-scene", metavar="FILE", help="write the scene as the program leaves it")
    parser.add_argument("--changes", metavar="FILE", help="write what each step changed, as JSON Lines")
    parser.add_argument("--html", metavar="FILE", help="also write a page that shows the failing step and its cause")
    parser.set_defaults(failure_record=lambda reason: Verdict(executable=None, reason=reason))

    parser = command(
        commands, "repair", repair, flags.scene, flags.goal, flags.as_json, flags.force, flags.planning, flags.world
    )
    parser.add_argument("program", metavar="PROGRAM", help="a program in the world's own format")
    parser.add_argument("--html", metavar="FILE", help="also write a page that shows what was inserted and dropped")
    parser.set_defaults(failure_record=error_result)

    command(commands, "inspect", inspect, flags.scene, flags.as_json, flags.world)
    command(commands, "check-world", check_world, flags.scene, flags.goal, flags.planning, flags.world)


def validate(parsed: Parsed) -> int:
    """Replay a program, and say which step fails and why."""
    with noting_earlier_page(parsed.html):
        verdict = api.validate(
            parsed.scene,
            parsed.program,
            goal_of(parsed),
            keep_going=parsed.keep_going,
            final_scene=parsed.final_scene,
            changes=parsed.changes,
            html=parsed.html,
            force=parsed.force,
            **options_of(parsed),
        )
    for number, step in enumerate(() if parsed.json else verdict.steps, 1):
        if step.written is not None and step.read_as not in (None, step.written):
            note(f"step {number}: {step.written!r} is read as {action_text(step.read_as)}")
    if parsed.json:
        print_json(verdict)
    elif verdict.passed:
        met = " and the goal is met" if verdict.goal_met else ""
        passed_over = f"; {len(verdict.passed_over)} other line(s) were passed over" if verdict.passed_over else ""
        print(f"all {len(verdict.statuses)} step(s) run{met}, in the {verdict.validated_by} simulator{passed_over}")
    else:
        print(f"{'the program runs, but' if verdict.executable else 'the program fails at'} {verdict.reason}")
    return Exit.YES if verdict.passed else Exit.NO


def repair(parsed: Parsed) -> int:
    """Print a program made executable with few changes, and show the difference."""
    with noting_earlier_page(parsed.html):
        instance, result = api.repair_with_instance(
            parsed.scene, parsed.program, goal_of(parsed), settings_of(parsed), html=parsed.html, force=parsed.force
        )
    for edit in result.edits:
        reason = f"    # {edit.reason}" if edit.reason else ""
        print(_SIGNS[edit.edit], action_text(edit.action) + reason, file=sys.stderr)
    print_result(result, instance, parsed.json)
    return EXIT_OF_STATUS[result.status]


def inspect(parsed: Parsed) -> int:
    """List a scene's rooms, objects and states, and what a goal can say about them."""
    report = api.inspect(parsed.scene, **options_of(parsed))
    if parsed.json:
        print_json(report)
        return Exit.YES
    print(f"{report['world']}: {len(report['rooms'])} room(s), {len(report['objects'])} object(s)")
    agent = report["agent"]
    where = [f"in {agent['room']}"] if agent["room"] else []
    print("agent:", ", ".join(where + agent["facts"]))
    for room in dict.fromkeys([*report["rooms"], *(item["room"] for item in report["objects"])]):
        print(f"\n{room or 'in no room'}")
        for item in report["objects"]:
            if item["room"] == room:
                print(_object_line(item))
    print("\nA goal can say:", _signatures(report["words"]))
    print("\nand did(verb, ...) of:", _signatures(report["verbs"]))
    if report["goal"]:
        print("\nThe scene's own goal:", report["goal"])
    return Exit.YES


def check_world(parsed: Parsed) -> int:
    """Check that a world's rules, simulator and readers agree with each other, on one of its scenes."""
    problems = api.check_world(parsed.scene, goal_of(parsed), **options_of(parsed))
    print("\n".join(problems) or "the world conforms on this scene")
    return Exit.NO if problems else Exit.YES


def _object_line(item: dict[str, Any]) -> str:
    properties = f"[{', '.join(item['properties'])}]" if item["properties"] else ""
    return f"  {show_name(item['name']):26} {'  '.join(filter(None, [', '.join(item['facts']), properties]))}".rstrip()


def _signatures(arities: dict[str, int]) -> str:
    return ", ".join(f"{name}({', '.join('xyzw'[:arity])})" for name, arity in arities.items())
