"""Variants of scenes, and goals that random play reaches. Run as a module, it measures both at length."""

import copy
import random
import statistics
import sys
from collections import Counter

import groundplan
from groundplan.io.documents import Document
from groundplan.io.resources import SCENES
from groundplan.model.facts import show_fact
from groundplan.worlds.mcs.encoding.free_space import FreeSpace
from groundplan.worlds.mcs.encoding.rollout import Rollout
from groundplan.worlds.mcs.refinement.steering import Motion, facing
from groundplan.worlds.mcs.sim.body import NOMINAL_RADIUS, Pose
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from groundplan.worlds.mcs.sim.solids import bearing
from tests.shared_data import shared_path
from tests.worlds.mcs.builders import load

BUNDLED = sorted((SCENES / "mcs").glob("*.json"))
KINDS = ("containers", "obstacles", "occluders", "holes", "lava", "spatial_elimination", "number_comparison")


def real_scenes():
    """Those of the seven kinds."""
    paths = (path for kind in KINDS for path in sorted(shared_path("mcs", "scenes/latest").glob(f"eval*_{kind}_*")))
    return {path.stem: Document.read(path).json for path in paths}


def _mapped(config, point, heading):
    config = copy.deepcopy(config)
    poses = [config["performerStart"]]
    vectors = [*config.get("holes", ()), *config.get("lava", ())]
    for item in config["objects"]:
        poses += [] if item.get("locationParent") else item["shows"]
        vectors += [move["vector"] for move in item.get("moves") or ()]
    for pose in poses:
        pose.setdefault("rotation", {})["y"] = heading(pose.get("rotation", {}).get("y", 0))
        vectors.append(pose.setdefault("position", {}))
    for vector in vectors:
        vector["x"], vector["z"] = point(vector.get("x", 0), vector.get("z", 0))
    return config


def mirrored(config):
    return _mapped(config, lambda x, z: (-x, z), lambda heading: -heading)


def rotated(config):
    config = _mapped(config, lambda x, z: (z, -x), lambda heading: heading + 90)
    if size := config.get("roomDimensions"):
        size["x"], size["z"] = size["z"], size["x"]
    return config


def restarted(config, rng):
    """With any heading, and any start on the same piece of floor or platform, however near to a wall."""
    import shapely

    state = load(config)
    space = FreeSpace(state.layout, state.pose.feet, NOMINAL_RADIUS + 0.02, rounded=True)
    spot = space.spot_of(state.pose)
    area = min(shapely.get_parts(space.layers[spot.level].area), key=shapely.Point(spot.point).distance)
    left, near, right, far = area.bounds
    while not shapely.contains_xy(area, x := rng.uniform(left, right), z := rng.uniform(near, far)):
        pass
    start = {"position": {"x": x, "y": state.pose.feet, "z": z}, "rotation": {"y": rng.randrange(360)}}
    return {**config, "performerStart": start}


def variants(config, rng):
    return [mirrored(config), rotated(config), restarted(config, rng), restarted(rotated(mirrored(config)), rng)]


def played_goal(config, rng, visits=8):
    """Some of what changes when the performer heads for objects at random and tries actions on them."""
    start = load(config)
    opening = Rollout(start)
    opening.wait()
    simulator, events = McsSimulator(opening.state), []
    things = start.layout.things
    names = [name for name, it in things.items() if it.moveable or it.openable or it.receptacle] or list(things)
    for _ in range(visits):
        state, name = simulator.snapshot(), rng.choice(names)
        if name not in state.layout.figures:
            continue
        box, stop = state.layout.figures[name].box, rng.uniform(0.3, 0.9)
        for _ in range(100):
            pose: Pose = simulator.snapshot().pose
            turn = facing(Motion(pose), bearing(pose.point, (box.x, box.z)), 40, start.action_set.is_early)
            before = simulator.copy()
            is_moving = all(simulator.step(action).ok for action in (*turn.actions, "MoveAhead"))
            if simulator.snapshot().history.over or simulator.snapshot().pose.feet < 0:
                simulator, is_moving = before, False
            if not is_moving or box.distance(simulator.snapshot().pose.x, simulator.snapshot().pose.z) < stop:
                break
        actions = [f"{verb}Object,objectId={name}" for verb in ("Open", "Close", "Pickup", "Pickup")]
        for action in rng.sample([*actions, f"PutObject,receptacleObjectId={name}", "DropObject"], 4):
            events += simulator.step(action).events
    before, after = McsSimulator(start).facts(), simulator.facts()
    parts = [show_fact(fact) for fact in after if fact not in before]
    parts += [f"not {show_fact(fact)}" for fact in before if fact not in after]
    parts += [show_fact(("did", *event)) for event in events[:2]]
    return " and ".join(rng.sample(parts, min(len(parts), rng.randint(1, 3)))) or None


def _report(title, results):
    seconds = [result.seconds for result in results]
    counts = dict(Counter(result.status for result in results))
    print(f"{title}: {counts}, median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    generator = random.Random(0)
    if sys.argv[1] == "real":
        configs = real_scenes().values()
        _report("real scenes", [groundplan.plan(config) for config in configs])
        _report("variants", [groundplan.plan(it) for config in configs for it in variants(config, generator)])
    else:
        configs = [Document.read(generator.choice(BUNDLED)).json for _ in range(int(sys.argv[1]))]
        tasks = [(config, goal) for config in configs if (goal := played_goal(config, generator))]
        _report("played goals", [groundplan.plan(config, goal) for config, goal in tasks])
