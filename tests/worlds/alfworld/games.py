"""The bundled games, and variants of them."""

import json

from groundplan.instances.reading import read_instance
from groundplan.io.resources import SCENES
from groundplan.options import Settings
from tests.shared_data import shared_path

KITCHEN, BEDROOM = "alfworld/kitchen", "alfworld/bedroom"


def game_file(name=KITCHEN, *replacements, dialect="new", goal=None):
    """A bundled game as JSON, with each (old, new) pair replaced in its problem."""
    game = json.loads((SCENES / f"{name}.json").read_text())
    problem = "\n".join(game["pddl_problem"])
    for old, new in replacements:
        assert old in problem
        problem = problem.replace(old, new, 1)
    if goal:
        problem = f"{problem[: problem.index('(:goal')]}(:goal {goal}))"
    return {"groundplan": game["groundplan"] | {"dialect": dialect}, "pddl_problem": problem}


def instance_of(game=KITCHEN, goal=None, changes=None, **options):
    return read_instance(game, goal, Settings.of(**options), changes)


def real_games(folder="valid_seen"):
    return sorted(shared_path("alfworld", folder).glob("*/*/game.tw-pddl"))
