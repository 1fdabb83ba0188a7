"""A program written against a release keeps working: its names, parameters, options and flags are all still there."""

import json
from pathlib import Path

import pytest

import groundplan
from tests.release.interface import commands, parameters_of

RELEASES = [json.loads(path.read_text()) for path in sorted(Path(__file__).parent.glob("*/interface.json"))]
HOME = Path(__file__).parent / "0.1.0" / "home.json"


def released(section):
    return [pytest.param(key, value, id=key) for release in RELEASES for key, value in release[section].items()]


@pytest.mark.parametrize(("name", "before"), released("names"))
def test_every_released_call_is_still_accepted(name, before):
    now = parameters_of(name)
    # A parameter that was required may have become optional.
    required = {parameter for parameter, _, default in before if default is None}
    now = [[parameter, kind, None if parameter in required else default] for parameter, kind, default in now]
    assert [parameter for parameter in before if parameter not in now] == []
    positional = [parameter for parameter in before if parameter[1] == "POSITIONAL_OR_KEYWORD"]
    assert now[: len(positional)] == positional
    added = [parameter for parameter in now if parameter not in before]
    assert [name for name, kind, default in added if default is None and not kind.startswith("VAR_")] == []


@pytest.mark.parametrize(("command", "before"), released("commands"))
def test_every_released_command_line_is_still_accepted(command, before):
    now = commands()[command]
    for flag, shape in before.items():
        assert now[flag]["nargs"] == shape["nargs"], flag
        assert now[flag]["choices"] is None or set(shape["choices"]) <= set(now[flag]["choices"]), flag
    required = {flag for flag, shape in now.items() if shape["required"]}
    assert required <= {flag for flag, shape in before.items() if shape["required"]}


def test_the_released_options_are_still_keywords():
    shared = {
        "world": "virtualhome",
        "planner": "pyperplan",
        "dialect": "strips",
        "optimal": True,
        "timeout": 20,
        "memory": 20_000,
        "simulator": "builtin",
        "rules": [],
        "templates": None,
        "whole_scene": False,
        "no_assumptions": True,
        "avoid": "grab(cup)",
    }
    assert groundplan.plan(HOME, "open(fridge)", **shared).status == "solved"


@pytest.mark.parametrize(
    ("scene", "options"),
    [
        (HOME, {"target": "unity", "agents": 2, "numbers": "ids", "preconditions": []}),
        ("arena/toggle", {"format": "commands", "building": None}),
        ("thor/bedroom", {"direct": True}),
        ("mcs/door", {"action_set": "latest", "steps_allowed_in_lava": 3}),
    ],
)
def test_the_released_options_of_each_world_are_still_keywords(scene, options):
    assert groundplan.inspect(scene, **options)["objects"]


def test_what_the_functions_return_keeps_its_attributes(tmp_path):
    feedback = groundplan.Episode(HOME, "open(fridge)").step("[Walk] <fridge> (6)")
    repair = groundplan.repair(HOME, ["[Open] <fridge> (6)"])
    attributes = [
        (feedback, "ok status reason changes goal_met progress unmet"),
        (feedback.changes, "added removed"),
        (repair, "status actions edits to_dict"),
        (repair.edits[0], "edit action reason"),
        (groundplan.validate(HOME, []), "passed to_dict"),
        (groundplan.compile(HOME, "open(fridge)", out=tmp_path), "domain problem status reason"),
        (groundplan.demos.verify(HOME.with_name("demos-mcs")), "passed records problems validated_by"),
    ]
    assert [name for value, names in attributes for name in names.split() if not hasattr(value, name)] == []
    assert issubclass(groundplan.InputError, groundplan.GroundplanError)
    assert issubclass(groundplan.FaultError, groundplan.GroundplanError)
