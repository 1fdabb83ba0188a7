"""Variants of scenes, and goals that random play reaches. Run as a module, it plans COUNT such goals."""

import copy
import random
import re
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
from groundplan.worlds.mcs.sim.actions import split_action
from groundplan.worlds.mcs.sim.body import NOMINAL_RADIUS, Pose
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from groundplan.worlds.mcs.sim.solids import bearing, penetration
from tests.shared_data import shared_path
from tests.worlds.mcs.builders import load

BUNDLED = sorted((SCENES / "mcs").glob("*.json"))
KINDS = ("containers", "obstacles", "occluders", "holes", "lava", "spatial_elimination", "number_comparison")
_SIDES = {"Left": "Right", "Right": "Left", "left": "right", "right": "left"}


def real_scenes():
    """Those of the seven kinds that take no more than walking and opening."""
    paths = (path for kind in KINDS for path in sorted(shared_path("mcs", "scenes/latest").glob(f"eval*_{kind}_*")))
    return {path.stem: Document.read(path).json for path in paths}


def _mapped(config, point, heading):
    """With every point and heading that is given in the room's own frame mapped."""
    config = copy.deepcopy(config)
    poses = [config["performerStart"]]
    points = [*config.get("holes", ()), *config.get("lava", ())]
    for item in config["objects"]:
        poses += [] if item.get("locationParent") else item["shows"]
        points += [teleport["position"] for teleport in item.get("teleports") or ()]
        points += [leg["endPoint"] for leg in (item.get("agentMovement") or {}).get("sequence", ())]
    for pose in poses:
        pose.setdefault("rotation", {})["y"] = heading(pose.get("rotation", {}).get("y", 0))
        points.append(pose.setdefault("position", {}))
    for each in points:
        each["x"], each["z"] = point(each.get("x", 0), each.get("z", 0))
    for allowed in (config.get("goal") or {}).get("action_list") or ():
        for index, action in enumerate(map(split_action, allowed)):
            if {"xPosition", "zPosition", "yRotation"} <= (given := action.numbers).keys():
                x, z = point(given["xPosition"], given["zPosition"])
                allowed[index] = f"{action.name},xPosition={x},zPosition={z},yRotation={heading(given['yRotation'])}"
    return config


def mirrored(config):
    """Left and right change places in the objects' own frames too. A hooked tool keeps its hand."""
    config = _mapped(config, lambda x, z: (-x, z), lambda heading: -heading)
    for item in config["objects"]:
        for span in *(item.get("moves") or ()), *(item.get("forces") or ()):
            span["vector"]["x"] = -span["vector"].get("x", 0)
        for rotation in (show["rotation"] for show in item["shows"] if "rotation" in show):
            rotation["z"] = -rotation.get("z", 0)
        if lips := item.get("lips"):
            gaps = lips.pop("gaps", None) or {}
            for side in {"front", "back"} & gaps.keys():
                gaps[side] = [{"low": 1 - gap["high"], "high": 1 - gap["low"]} for gap in gaps[side]]
            item["lips"] = {_SIDES.get(side, side): has for side, has in lips.items()}
            item["lips"]["gaps"] = {_SIDES.get(side, side): each for side, each in gaps.items()}
    for allowed in (config.get("goal") or {}).get("action_list") or ():
        allowed[:] = [re.sub("Left|Right", lambda side: _SIDES[side[0]], action) for action in allowed]
    return config


def rotated(config):
    config = _mapped(config, lambda x, z: (z, -x), lambda heading: heading + 90)
    if size := config.get("roomDimensions"):
        size["x"], size["z"] = size["z"], size["x"]
    return config


def retooled(config, rng):
    """With tools of other widths, each turned and shifted a little where it has room for that."""
    config = copy.deepcopy(config)
    for item in (item for item in config["objects"] if item["type"].startswith("tool_")):
        show, (_, family, _, _, *length) = item["shows"][0], item["type"].split("_")
        was = item["type"], copy.deepcopy(show)
        item["type"] = "_".join(["tool", family, rng.choice(("0_50", "0_75", "1_00")), *length])
        show["rotation"]["y"] += rng.choice((-45, -30, -15, 15, 30, 45, 90))
        for axis in "xz":
            show["position"][axis] += rng.uniform(-0.5, 0.5)
        layout = load(config).layout
        others = [solid for solid in (*layout.obstacles, *layout.light) if solid.owner != item["id"]]
        if any(penetration(bar, solid) > -0.1 for bar in layout.figures[item["id"]].parts for solid in others):
            item["type"], item["shows"][0] = was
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
    """A scene that forces the performer to walk keeps its start."""
    is_led = any("Move" in action for allowed in config["goal"].get("action_list") or () for action in allowed)
    turned = rotated(mirrored(config))
    others = [turned] if is_led else [restarted(config, rng), restarted(turned, rng)]
    if any(item["type"].startswith("tool_") for item in config["objects"]):
        others += [retooled(config, rng), restarted(retooled(turned, rng), rng)]
    return [mirrored(config), rotated(config), *others]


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
    configs = [Document.read(generator.choice(BUNDLED)).json for _ in range(int(sys.argv[1]))]
    tasks = [(config, goal) for config in configs if (goal := played_goal(config, generator))]
    _report("played goals", [groundplan.plan(config, goal) for config, goal in tasks])
