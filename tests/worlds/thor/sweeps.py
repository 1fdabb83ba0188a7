"""Goals in bulk, for the tests and for longer runs: `python -m tests.worlds.thor.sweeps NAME DATA [COUNT]`.

DATA is a folder of ALFRED trials for `variants`, and of iTHOR metadata for `recipes` and `walks`.
"""

import random
import statistics
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from groundplan.instances.reading import read_scene
from groundplan.model.formula import Literal, all_of, show
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from groundplan.worlds.thor.formats.alfred_task import TASK_TYPES, task_goal
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.state import AlfredTask
from groundplan.worlds.thor.sim.tables import may_place, object_type
from tests.worlds.thor.walks import random_program

SETTINGS = Settings.of(timeout=10)
DIRECT = Settings.of(timeout=10, direct=True)

RECIPES = {
    "coffee": "filled_with(Mug, coffee)",
    "toast": "cooked(BreadSliced)",
    "egg": "cooked(EggCracked) and inside(EggCracked, Pan)",
    "potato": "cooked(PotatoSliced) and on(PotatoSliced, Plate) and clean(Plate)",
}
_MEANS = {
    "pick_clean_then_place_in_recep": {"SinkBasin", "Faucet"},
    "pick_heat_then_place_in_recep": {"Microwave"},
    "pick_cool_then_place_in_recep": {"Fridge"},
}


def alfred_variants(instance, rng):
    """One task of each type that the scene has the means for, with targets drawn at random."""
    things = instance.scene.state.things.values()
    counts = Counter(thing.type for thing in things if not thing.source)

    def kinds(*properties):
        return sorted({thing.type for thing in things if not thing.source and thing.properties >= set(properties)})

    has_knife = any(thing.has("knife") for thing in things)
    items = [(kind, False) for kind in kinds("pickupable")]
    items += [(kind, True) for kind in kinds("sliceable") if has_knife and kind != "Egg"] * 2
    places = [kind for kind in kinds("receptacle") if kind not in kinds("pickupable")]
    for task_type in TASK_TYPES:
        tasks = []
        for kind, is_sliced in items if _MEANS.get(task_type, set()) <= counts.keys() else ():
            task = AlfredTask(task_type, kind, object_sliced=is_sliced)
            moved = f"{kind}Sliced" if is_sliced else kind
            if task_type == "look_at_obj_in_light":
                tasks += [_with(task, toggle_target=lamp) for lamp in ("DeskLamp", "FloorLamp") if counts[lamp]]
            elif task_type == "pick_and_place_with_movable_recep":
                tasks += [
                    _with(task, mrecep_target=carrier, parent_target=place)
                    for carrier in kinds("pickupable", "receptacle")
                    for place in places
                    if carrier != kind and may_place(carrier, place)
                ]
            elif task_type != "pick_two_obj_and_place":
                tasks += [_with(task, parent_target=place) for place in places if _takes(place, moved)]
            elif is_sliced or counts[kind] > 1:
                tasks += [_with(task, parent_target=place) for place in places if not object_type(place).only_takes]
        if tasks:
            state = replace(instance.scene.state, task=rng.choice(tasks))
            yield replace(instance.at(state), goal=task_goal(state))


def _with(task, **targets):
    return AlfredTask(task.task_type, task.object_target, object_sliced=task.object_sliced, **targets)


def _takes(place, kind):
    """ALFRED forces its puts, so only a single slot refuses."""
    return not object_type(place).only_takes or may_place(kind, place)


def walk_goal(instance, seed, size=3):
    """From where one walk ends, some of the changes that a second walk makes."""
    simulator = ThorSimulator(instance.scene.state)
    for step in random_program(instance.scene.state, f"start {seed}", seed % 3 * 40):
        simulator.step(step)
    start = simulator.snapshot()
    for step in random_program(start, seed, 60):
        simulator.step(step)
    before, after = list(ThorSimulator(start).facts()), list(simulator.facts())
    changes = [Literal(fact) for fact in after if fact not in before]
    changes += [Literal(fact, False) for fact in before if fact not in after]
    return replace(instance.at(start), goal=all_of(random.Random(seed).sample(changes, min(size, len(changes)))))


def _variants(folder, count):
    for trial in sorted(folder.iterdir()):
        for seed in range(count):
            for instance in alfred_variants(read_scene(trial, SETTINGS), random.Random(f"{trial.name} {seed}")):
                task = instance.scene.state.task
                yield task.task_type, f"{trial.name} {task}", instance


def _recipes(folder, _):
    for number in range(1, 31):
        instance = read_scene(folder / f"FloorPlan{number}.json", SETTINGS)
        for name, goal in RECIPES.items():
            yield name, f"FloorPlan{number}", instance.with_goal(goal)
        soiled = instance.changed("all(dirty(Plate))")
        yield "potato, dirty plate", f"FloorPlan{number}", soiled.with_goal(RECIPES["potato"])


def _walks(folder, count):
    paths = sorted(folder.glob("*.json"))
    for seed in range(count):
        path = paths[seed % len(paths)]
        instance = walk_goal(read_scene(path, DIRECT), seed)
        yield "walks", f"{path.name} {seed} {show(instance.goal)}", instance


def main(name, folder, count="1"):
    sweep = {"variants": _variants, "recipes": _recipes, "walks": _walks}[name]
    groups = {}
    for group, label, instance in sweep(Path(folder), int(count)):
        result = plan_instance(instance, SETTINGS)
        groups.setdefault(group, []).append(result)
        if result.status != "solved" or result.seconds > 2:
            print(label, result.status, result.seconds, result.reason, flush=True)
    for group, results in groups.items():
        lengths = [len(result.actions) for result in results if result.status == "solved"]
        seconds = [result.seconds for result in results]
        print(
            f"{group}: {len(lengths)} of {len(results)} solved, {statistics.mean(lengths):.2f} actions, "
            f"median {statistics.median(seconds):.3f} s, most {max(seconds):.2f} s"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
