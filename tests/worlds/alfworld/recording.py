"""Transcripts of the official environment, which stand in for it where it is not built.

`python -m tests.worlds.alfworld.recording` records transcripts.jsonl again, on the bundled games.
"""

import json
from pathlib import Path
from random import Random

from groundplan.goals.progress import is_met
from groundplan.io.outputs import write_file
from tests.worlds.alfworld.games import BEDROOM, KITCHEN, instance_of
from tests.worlds.alfworld.walks import random_play

TRANSCRIPTS = Path(__file__).with_name("transcripts.jsonl")

_QUIRKS = {
    KITCHEN: """look; help; inventory; go to cabinet 2; go to countertop 1; open cabinet 2; examine countertop 1;
        examine apple 1; take mug 2 from countertop 1; take apple 1 from countertop 1; examine mug 2;
        put mug 2 in/on cabinet 2; move mug 2 to cabinet 2; look; take knife 1 from countertop 1; inventory;
        slice apple 1 with knife 1; go to fridge 1; slice apple 2 with knife 1; open fridge 1; move knife 1 to fridge 1;
        go to sinkbasin 1; clean knife 1 with sinkbasin 1; examine knife 1; move knife 1 to sinkbasin 1; go to fridge 1;
        take apple 2 from fridge 1; examine apple 2; close fridge 1; go to microwave 1; heat apple 2 with microwave 1;
        examine apple 2; go to sinkbasin 1; clean apple 2 with sinkbasin 1; examine apple 2; go to fridge 1;
        cool apple 2 with fridge 1; examine apple 2; move apple 2 to fridge 1; go to countertop 1;
        move apple 2 to countertop 1; take apple 1 from countertop 1; examine apple 1; go to diningtable 1;
        move apple 1 to diningtable 1; take bowl 1 from diningtable 1; examine bowl 1; move bowl 1 to diningtable 1;
        Go to garbagecan 1; go to  garbagecan 1; go to garbagecan 1; take egg 2 from garbagecan 1; examine egg 2;
        go to fridge 1; cool egg 2 with fridge 1; examine egg 2; go to microwave 1; heat egg 2 with microwave 1;
        go to diningtable 1; move egg 2 to diningtable 1; take egg 2 from diningtable 1""",
    BEDROOM: """use desklamp 1; go to sidetable 1; take desklamp 1 from sidetable 1; use desklamp 1; use desklamp 1;
        go to drawer 1; look; take cd 1 from drawer 2; open drawer 2; open drawer 2; take cd 1 from drawer 2;
        go to sidetable 1; go to bed 1""",
}


def shown(simulator, won):
    return {"observation": simulator.observation(), "admissible": simulator.legal_actions(), "won": won}


def replayed(instance, transcript):
    """The transcript that the built-in simulator gives for the same commands."""
    simulator = instance.simulator("builtin")
    commands = [step["command"] for step in transcript["steps"]]
    return {"game": transcript["game"], **_played(simulator, commands, lambda: is_met(instance.goal, simulator.holds))}


def _played(simulator, commands, won):
    transcript = {"intro": simulator.observation(), "admissible": simulator.legal_actions(), "steps": []}
    for command in commands:
        simulator.step(command)
        transcript["steps"].append({"command": command, **shown(simulator, won())})
    return transcript


def _recorded(game, commands):
    official = instance_of(game).simulator("official")
    return {"game": game, **_played(official, commands, lambda: official.won)}


if __name__ == "__main__":
    plays = [(game, [command.strip() for command in script.split(";")]) for game, script in _QUIRKS.items()]
    plays += [(game, random_play(instance_of(game).simulator("builtin"), Random(0), 30)) for game in _QUIRKS]
    write_file(TRANSCRIPTS, "".join(json.dumps(_recorded(*play)) + "\n" for play in plays))
