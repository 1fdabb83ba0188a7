"""Measures the figures of docs/alfworld.md against the official environment. Exits 1 if a target is missed.

    python -m benchmarks.alfworld GAMES [PART...] --alfworld-python PYTHON

GAMES is a folder of ALFWorld's games, such as json_2.1.1/valid_seen. Only those that count are taken. The parts:

    oracle, searcher   the expert's program for each game is played in the official environment, which says who won
    random             both simulators play the same random commands, and must show the same at every step
    speed              processor time to load a game, and to take a step and list the admissible commands
    lengths            the experts' steps, in the built-in simulator alone

The official environment takes seconds for each game. `--every 10` takes a tenth of the games.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

import groundplan
from benchmarks.run import AT_LEAST, AT_MOST, Figure, report
from groundplan.goals.progress import is_met
from groundplan.instances.instance import Instance
from groundplan.instances.reading import read_instance
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from groundplan.worlds.alfworld.sim.official import PYTHON_VARIABLE
from tests.worlds.alfworld.walks import random_command, random_play

PARTS = ("oracle", "searcher", "random", "speed", "lengths")
EXPERTS = {"oracle": Settings(), "searcher": Settings(searcher=True)}
STEP_LIMIT = 50
STEPS_OF_A_PLAY = 30
TIMED_GAMES = 10

# The environment as its users run it, without the facts that groundplan's judge asks of it.
_TIME_OFFICIAL = """
import json, sys, time
from alfworld.agents.environment.alfred_tw_env import AlfredDemangler
from textworld import EnvInfos
from textworld.envs import PddlEnv

def seconds(function, *arguments):
    started = time.process_time()
    function(*arguments)
    return time.process_time() - started

environment = AlfredDemangler(PddlEnv(EnvInfos(won=True, admissible_commands=True)))
times = {"load": [], "reset": [], "step": []}
for game, commands in json.load(sys.stdin).items():
    times["load"].append(seconds(environment.load, game))
    times["reset"].append(seconds(environment.reset))
    times["step"] += [seconds(environment.step, command) for command in commands]
print(json.dumps(times))
"""


def wins(instance: Instance, expert: str) -> bool:
    actions, official = plan_instance(instance, EXPERTS[expert]).actions or [], instance.simulator("official")
    return all(official.step(action).ok for action in actions[:STEP_LIMIT]) and official.won


def plays_alike(instance: Instance, rng: Random) -> bool:
    """Half of the plays go by way of a win, so that `won` is compared where it is true too."""
    ours, official = instance.simulator("builtin"), instance.simulator("official")
    planned = iter(plan_instance(instance, Settings()).actions if rng.random() < 0.5 else ())

    def agree() -> bool:
        shown = [(each.observation(), each.legal_actions(), each.snapshot()) for each in (ours, official)]
        return shown[0] == shown[1] and is_met(instance.goal, ours.holds) == official.won

    for _ in range(STEPS_OF_A_PLAY):
        command = next(planned, None) or random_command(ours, rng)
        if not agree() or ours.step(command) != official.step(command):
            return False
    return agree()


def against_official(games: list[str], parts: list[str], options: argparse.Namespace) -> Iterator[Figure]:
    """A game at a time, so that the environment loads each only once."""
    settings, passed = Settings.of(alfworld_python=options.alfworld_python), defaultdict(list)
    played = set(Random(options.seed).sample(games, min(options.plays, len(games))))
    for number, game in enumerate(games, 1):
        instance = read_instance(game, None, settings)
        checks = {expert: wins(instance, expert) for expert in EXPERTS if expert in parts}
        if "random" in parts and game in played:
            checks["random"] = plays_alike(instance, Random(f"{options.seed} {Path(game).parent.name}"))
        for part, has_passed in checks.items():
            passed[part].append(has_passed)
            if not has_passed:
                print(f"{part} fails on game {number}, {game}", flush=True)
    for part, label, target in [
        ("oracle", "Games that the oracle wins, %", 100),
        ("searcher", f"Games that the searcher wins within {STEP_LIMIT} steps, %", 95),
        ("random", f"Random plays of {STEPS_OF_A_PLAY} steps that match throughout, %", 100),
    ]:
        if passed[part]:
            yield label, 100 * mean(passed[part]), AT_LEAST, target, f"{sum(passed[part])} of {len(passed[part])}"


def speed(games: list[str], options: argparse.Namespace) -> Iterator[Figure]:
    """Through `Episode`, which also judges the goal. Neither side's imports are counted."""
    rng, plays = Random(options.seed), {}
    for game in games[:: max(1, len(games) // TIMED_GAMES)]:
        plays[game] = random_play(read_instance(game, None, Settings()).simulator("builtin"), rng, STEPS_OF_A_PLAY)
    groundplan.Episode("alfworld/kitchen")
    loads, steps = [], []
    for game, commands in plays.items():
        started = time.process_time()
        episode = groundplan.Episode(game)
        episode.observe(), episode.legal_actions()
        loaded = time.process_time()
        for command in commands:
            episode.step(command), episode.legal_actions()
        loads.append(loaded - started)
        steps.append((time.process_time() - loaded) / len(commands))

    command = [options.alfworld_python, "-I", "-c", _TIME_OFFICIAL]
    times = json.loads(subprocess.check_output(command, input=json.dumps(plays), text=True).splitlines()[-1])
    load, reset, step = (mean(times[name]) for name in ("load", "reset", "step"))
    raw = f"{1000 * mean(loads):.1f} ms against {load:.2f} s, and {reset:.2f} s more to reset"
    yield "Loading, times as fast", load / mean(loads), AT_LEAST, 100, raw
    raw = f"{1000 * mean(steps):.3f} ms against {1000 * step:.0f} ms"
    yield "A step with its admissible commands, times as fast", step / mean(steps), AT_LEAST, 300, raw


def lengths(games: list[str]) -> Iterator[Figure]:
    instances = [read_instance(game, None, Settings()) for game in games]
    for (expert, settings), target in zip(EXPERTS.items(), (6.5, 21.8), strict=True):
        started = time.process_time()
        steps = [len(plan_instance(instance, settings).actions) for instance in instances]
        raw = f"at most {max(steps)}; {1000 * (time.process_time() - started) / len(steps):.0f} ms a game"
        yield f"Mean steps of the {expert}", mean(steps), AT_MOST, target, raw


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--alfworld-python", default=os.environ.get(PYTHON_VARIABLE))
    parser.add_argument("--every", type=int, default=1, help="take every Nth game only")
    parser.add_argument("--plays", type=int, default=100, help="how many of the games get a random play")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    parts = options.parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"unknown part {min(unknown)}")
    if parts != ["lengths"] and not options.alfworld_python:
        parser.error("name the Python that `make alfworld` builds, with --alfworld-python")
    with TemporaryDirectory() as folder:
        tasks = groundplan.fetch("alfworld", folder, source=options.games).read_text().splitlines()
    games = [json.loads(task)["scene"] for task in tasks][:: options.every]
    alone = {"lengths": lengths(games), "speed": speed(games, options)}
    return report([*(alone[part] for part in alone if part in parts), against_official(games, parts, options)])


if __name__ == "__main__":
    sys.exit(main())
