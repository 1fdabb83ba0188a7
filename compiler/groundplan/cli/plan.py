"""The command `plan`. It is run often and is soon done, so it is declared apart from the others."""

from groundplan import api
from groundplan.cli import arguments as flags
from groundplan.cli.arguments import Commands, Parsed, command, goal_of, settings_of
from groundplan.cli.printing import (
    EXIT_OF_STATUS,
    error_result,
    note,
    noting_earlier_page,
    print_result,
)


def register(commands: Commands) -> None:
    parser = command(
        commands, "plan", plan, flags.scene, flags.goal, flags.as_json, flags.force, flags.planning, flags.world
    )
    parser.add_argument(
        "--plans", metavar="K", type=int, default=1, help="up to K programs that a person would tell apart, best first"
    )
    parser.add_argument("--after", metavar="PROGRAM", help="plan from the state that this program leads to")
    parser.add_argument("--html", metavar="FILE", help="also write a page that steps through the plan")
    parser.add_argument("--keep-pddl", metavar="DIR", help="also write the PDDL of what was solved, for `translate`")
    parser.set_defaults(failure_record=error_result)


def plan(parsed: Parsed) -> int:
    """Print a validated program that reaches a goal."""
    with noting_earlier_page(parsed.html):
        settings = settings_of(parsed)
        instance, results = api.plan_programs(
            parsed.scene,
            goal_of(parsed),
            settings,
            plans=parsed.plans,
            after=parsed.after,
            html=parsed.html,
            keep_pddl=parsed.keep_pddl,
            force=parsed.force,
        )
    for number, result in enumerate(results):
        if number and not parsed.json:
            print()
        print_result(result, instance, parsed.json)
    if len(results) < parsed.plans and results[0].status == "solved":
        note(f"found {len(results)} program(s) that differ, of the {parsed.plans} asked for")
    return EXIT_OF_STATUS[results[0].status]
