"""Replays MCS's integration tests, and finds the first step at which the simulator differs from the recording."""

from groundplan.io.documents import Document
from groundplan.worlds.mcs.formats.program import read_program
from groundplan.worlds.mcs.formats.scene import read_scenes
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from tests.shared_data import shared_path

TOLERANCE = 0.01  # that of the runner that checks these recordings in MCS
OBJECT_TOLERANCE = 0.05


def cases_in(folder):
    return sorted(path.name.removesuffix(".scene.json") for path in shared_path("mcs", folder).glob("*.scene.json"))


def replay(folder, case):
    """Each step's status and the state after it, with what MCS recorded there."""
    scene, actions, outputs = (
        Document.read(shared_path("mcs", f"{folder}/{case}.{suffix}"))
        for suffix in ("scene.json", "actions.txt", "oracle.outputs.json")
    )
    state = read_scenes(scene, "latest", lava_allowance=1000)[0].read()  # as the recordings were made
    simulator = McsSimulator(state)
    for action, recorded in zip(read_program(actions, state), outputs.json[1:], strict=False):
        status = simulator.step(getattr(action, "written", action)).status
        yield status, simulator.snapshot(), recorded


def status_differences(status, _state, recorded):
    if status != recorded.get("return_status", status):
        yield f"{status}, not {recorded['return_status']}"


def pose_differences(_status, state, recorded):
    """In the performer's pose, and in the reward."""
    pose = state.pose
    ours = {"position_x": pose.x, "position_z": pose.z, "rotation_y": pose.heading, "head_tilt": pose.tilt}
    yield from _differences({**ours, "reward": state.reward}, recorded, TOLERANCE)


def object_differences(_status, state, recorded):
    """In where the objects stand that are in nobody's hand."""
    for item in recorded.get("objects", ()):
        if (name := state.name_of(item["id"])) in state.layout.figures:
            x, _, z = state.layout.placements[name].position
            for difference in _differences({"position_x": x, "position_z": z}, item, OBJECT_TOLERANCE):
                yield f"{name}: {difference}"


def _differences(ours, recorded, tolerance):
    for key, value in ours.items():
        expected = recorded.get(key)
        span = expected if isinstance(expected, list) else [value if expected is None else expected]
        if not min(span) - tolerance <= value <= max(span) + tolerance:
            yield f"{key} is {value:.2f}, not {expected}"


def first_difference(folder, case, *checks):
    for number, step in enumerate(replay(folder, case), 1):
        for check in checks:
            for difference in check(*step):
                return f"step {number}: {difference}"
    return None
