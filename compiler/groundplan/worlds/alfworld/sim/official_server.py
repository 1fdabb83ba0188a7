"""Serves the official environment. It runs in the Python that has ALFWorld, so it imports nothing of groundplan.

A request is `{"game": FILE}`, which loads and starts a game, or `{"command": TEXT}`. The answer to either is what the
environment then shows.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any


def with_installed_logic(game: Any) -> Any:
    """A game that has no domain and grammar takes those of the installed package, as ALFWorld's generator does."""
    from alfworld.info import ALFRED_PDDL_PATH, ALFRED_TWL2_PATH

    sentence = json.dumps(game["groundplan"]["task"])[1:-1]
    grammar = Path(ALFRED_TWL2_PATH).read_text().replace("UNKNOWN GOAL.", sentence)
    return {**game, "pddl_domain": Path(ALFRED_PDDL_PATH).read_text(), "grammar": grammar}


def serve() -> None:
    # The libraries print, even from C++. So the answers get a descriptor of their own.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    from alfworld.agents.environment.alfred_tw_env import AlfredDemangler
    from textworld import EnvInfos
    from textworld.envs import PddlEnv

    # One environment plays all games, because each new one loads another copy of a native library.
    environment = AlfredDemangler(PddlEnv(EnvInfos(won=True, admissible_commands=True, facts=True)))
    loaded = None
    for request in map(json.loads, sys.stdin.buffer):
        if (game := request.get("game")) is not None:
            if game != loaded:
                environment.load(game if game.get("pddl_domain") else with_installed_logic(game))
                loaded = game
            state = environment.reset()
        else:
            state, _, _ = environment.step(request["command"])
        view = {
            "observation": state.feedback,
            "admissible": state["admissible_commands"],
            "won": bool(state["won"]),
            "facts": [[fact.name, *fact.names] for fact in state["facts"]],
        }
        print(json.dumps(view), file=answers, flush=True)


if __name__ == "__main__":
    del sys.path[0]  # this folder, whose modules would hide others of the same names
    serve()
