"""Small MCS scenes for tests. The performer starts at the origin and faces +z."""

from groundplan.io.documents import Document
from groundplan.worlds.mcs.formats.scene import read_scenes
from groundplan.worlds.mcs.sim.simulator import McsSimulator


def xyz(values):
    return dict(zip("xyz", values, strict=True))


def item(name, kind, at, turn=0, scale=(1, 1, 1), **fields):
    show = {"stepBegin": 0, "position": xyz(at), "rotation": {"y": turn}, "scale": xyz(scale)}
    return {"id": name, "type": kind, "shows": [show], **fields}


def wall(name, at, scale, **fields):
    return item(name, "cube", at, scale=scale, structure=True, kinematic=True, **fields)


def ball(name="ball", at=(0, 0.11, 0.7), **fields):
    return item(name, "soccer_ball", at, **fields)


def chest(name="chest", at=(0, 0, 0.7), turn=180, **fields):
    return item(name, "chest_1", at, turn, **fields)


def load(config, action_set=None):
    (entry,) = read_scenes(Document.of(config, "the scene"), action_set)
    return entry.read()


def scene(*objects, action_set="latest", tilt=40, height=0, **fields):
    start = {"position": {"y": height}, "rotation": {"x": tilt}}
    return load({"performerStart": start, "objects": list(objects), **fields}, action_set)


def start(*objects, **fields):
    return McsSimulator(scene(*objects, **fields))


def statuses(simulator, *actions):
    return [simulator.step(action).status for action in actions]


def room(*objects, height=0, **fields):
    return {"version": 2, "performerStart": {"position": {"y": height}}, "objects": list(objects), **fields}


def span(begin, end, vector, **fields):
    return {"stepBegin": begin, "stepEnd": end, "vector": xyz(vector), **fields}


def turntable(at, width, *rotates):
    return item("disc", "rotating_cog", (at[0], 0.05, at[1]), scale=(width, 5, width), structure=True, rotates=rotates)


def adult(at, turn=180, path=(), repeat=False, **fields):
    walk = {"repeat": repeat, "sequence": [{"endPoint": {"x": x, "z": z}} for x, z in path]}
    return item("adult", "agent_male_02", at, turn, agentMovement=walk, **fields)


def tool(kind, at, turn=0, name="tool"):
    return item(name, f"tool_{kind}_00", (at[0], 0.15, at[1]), turn)
