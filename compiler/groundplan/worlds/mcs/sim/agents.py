"""Simulated agents: how they walk, play gestures and answer the performer, one step at a time.

An agent is in one of these phases, which follow MCS's `MCSSimulationAgent` and its recordings:

    idle        It stands, or plays a gesture. Otherwise it sets out for the next point of its path.
    turning     It turns to that point,
    walking     and goes there in a straight line. It waits for as long as anything is in its way.

    facing      The performer has spoken to it, and it turns to the performer. Then it either
    shrugging   has nothing to give, and goes back to what it was doing, or
    fetching    takes out what it carries, and is
    offering    holding that out, until the performer picks it up.

    returning   An agent that was pointing turns back after it has been spoken to,
    pointing    and raises its arm again. It cannot be spoken to meanwhile.
"""

from collections.abc import Iterable
from math import dist, remainder

from msgspec.structs import replace

from groundplan.worlds.kit import Refusal
from groundplan.worlds.mcs.sim.body import NOMINAL_RADIUS, STEP_UP, Pose
from groundplan.worlds.mcs.sim.config import Gesture, ObjectConfig
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.placing import settled
from groundplan.worlds.mcs.sim.solids import Point2, Vector, bearing, plus, turned
from groundplan.worlds.mcs.sim.things import Conduct, Placement, Turn

PACE = 0.04
"""How far an agent goes in a step, whether it is shown walking or running."""
GESTURE_STEPS = {"TPM_wave": 17, "TPF_wave": 11, "TPM_jump": 11}
"""How long a gesture lasts, where recordings show that."""
_USUAL_GESTURE_STEPS = 15
_HAND = (0.0, 0.671, 0.114)
"""Where it holds an object out, in its own frame."""
_FRAME_RATE = 25
_SLIGHT_TURN = 15.0
"""To face the performer, or to face back, a turn of no more degrees than this takes no time."""
_PHASE_STEPS = {"fetching": 4, "shrugging": 5, "pointing": 8}
_ANSWERING = ("facing", "fetching", "offering", "shrugging")
_RAISE_ARM, _HOLD_ARM = "Point_start", "Point_hold"


def spoken_to(layout: Layout, name: str, pose: Pose, step: int) -> Layout:
    """With the agent beginning to answer the performer. Raises a Refusal if it cannot be spoken to now."""
    agent = layout.placements[name]
    if agent.conduct.phase in _ANSWERING:
        raise Refusal(f"{name} is still answering", status="AGENT_CURRENTLY_INTERACTING_WITH_PERFORMER")
    gesture = _gesture(layout.things[name].config, agent.conduct, step)
    if agent.conduct.phase in ("returning", "pointing") or (gesture and gesture.id.startswith(_RAISE_ARM)):
        raise Refusal(f"{name} is beginning to point", status="AGENT_IS_BUSY")
    heading, towards = _heading(agent), bearing(_point(agent), pose.point)
    agent = _doing(agent, former_heading=heading)
    if abs(remainder(towards - heading, 360)) > _SLIGHT_TURN:
        return layout.changed({name: _entering(agent, "facing", Turn(heading, towards % 360))})
    return layout.changed({name: _entering(agent, _answer(layout, name))})


def is_getting_ready(agent: Placement) -> bool:
    """Whether it has been spoken to, and has yet to hold something out or to finish with its answer."""
    return agent.conduct.phase not in ("idle", "turning", "walking", "offering")


def is_on_its_way(config: ObjectConfig, agent: Placement) -> bool:
    """Whether some of its path is still ahead of it."""
    return agent.conduct.leg < len(config.agent_movement.sequence)


def advanced(layout: Layout, names: Iterable[str], pose: Pose, step: int) -> Layout:
    """The layout after these agents' part of this step."""
    for name in names:
        if name in layout.figures:
            layout = _advanced(layout, name, pose, step)
    return layout


def _advanced(layout: Layout, name: str, pose: Pose, step: int) -> Layout:
    config, before = layout.things[name].config, layout.placements[name]
    agent = before
    if any(gesture.step_begin == step for gesture in config.actions):
        agent = _doing(agent, played=0)
    if agent.conduct.phase in ("idle", "turning", "walking"):
        agent = _left_alone(layout, name, agent, pose, step)
    else:
        agent = _answering(layout, name, agent, pose, step)
    changes = {name: agent}
    for gift in agent.conduct.offered:
        changes[gift] = replace(layout.placements[gift], position=_hand(agent), bearer="", kinematic=True)
    if all(layout.placements[each] == placement for each, placement in changes.items()):
        return layout
    layout = layout.changed(changes)
    return layout if agent.position == before.position else settled(layout, [name])


def _left_alone(layout: Layout, name: str, agent: Placement, pose: Pose, step: int) -> Placement:
    """A step of its own script. A gesture interrupts its walk."""
    config, conduct = layout.things[name].config, agent.conduct
    if gesture := _gesture(config, conduct, step):
        return _doing(_entering(agent, "idle"), played=conduct.played + (not gesture.is_loop_animation))
    if conduct.turn:
        agent, is_done = _turning(agent, conduct.turn, done_at=0.85)
        return _entering(_headed(agent, conduct.turn.end), "walking") if is_done else agent
    if step < config.agent_movement.step_begin or not is_on_its_way(config, agent):
        return agent
    if _is_obstructed(layout, name, pose):
        return agent
    if conduct.phase == "idle":
        agent = _setting_out(config, agent)
        if agent.conduct.turn or not step:
            return agent
    return _walking(config, agent)


def _walking(config: ObjectConfig, agent: Placement) -> Placement:
    """One pace towards the next point of its path. Within a pace of the point, it arrives."""
    walk, leg = config.agent_movement, agent.conduct.leg
    end = walk.sequence[leg].end_point
    if dist(_point(agent), (end.x, end.z)) > 1e-9:
        agent = _headed(agent, bearing(_point(agent), (end.x, end.z)))
        agent = replace(agent, position=plus(agent.position, turned((0, 0, PACE), (0, _heading(agent), 0))))
    x, y, z = agent.position
    if max(abs(x - end.x), abs(z - end.z)) > PACE + 1e-9:
        return agent
    leg = (leg + 1) % len(walk.sequence) if walk.repeat else leg + 1
    agent = _doing(replace(agent, position=(end.x, y, end.z)), leg=leg)
    return _setting_out(config, agent)


def _setting_out(config: ObjectConfig, agent: Placement) -> Placement:
    """About to turn or walk to the next point of its path, if there is one."""
    if not is_on_its_way(config, agent):
        return _entering(agent, "idle")
    end = config.agent_movement.sequence[agent.conduct.leg].end_point
    heading = bearing(_point(agent), (end.x, end.z)) % 360
    if dist(_point(agent), (end.x, end.z)) < 1e-9 or abs(remainder(heading - _heading(agent), 360)) < 1e-3:
        return _entering(agent, "walking")
    return _entering(agent, "turning", Turn(_heading(agent), heading))


def _answering(layout: Layout, name: str, agent: Placement, pose: Pose, step: int) -> Placement:
    """A step of its answer to the performer, or of its return to pointing."""
    conduct = agent.conduct
    if conduct.turn:
        agent, is_done = _turning(agent, conduct.turn, done_at=0.75)
        if is_done and conduct.phase == "returning":
            return _entering(_headed(agent, conduct.turn.end), "pointing")
        return _entering(agent, _answer(layout, name)) if is_done else agent
    if conduct.phase != "pointing":
        agent = _headed(agent, bearing(_point(agent), pose.point))
    if conduct.phase == "offering":
        left = tuple(gift for gift in conduct.offered if layout.placements[gift].kinematic)
        return _doing(agent, offered=left, phase="offering" if left else "idle")
    if conduct.frames + 1 < _PHASE_STEPS.get(conduct.phase, 0):
        return _doing(agent, frames=conduct.frames + 1)
    if conduct.phase == "fetching":
        return _doing(_entering(agent, "offering"), offered=_carried_by(layout, name))
    if conduct.phase == "shrugging":
        return _resuming(layout.things[name].config, agent, step)
    return _entering(agent, "idle")


def _resuming(config: ObjectConfig, agent: Placement, step: int) -> Placement:
    """Going back to what it was doing when it was spoken to."""
    gesture, former = _gesture(config, agent.conduct, step), agent.conduct.former_heading
    if gesture and gesture.id.startswith(_HOLD_ARM):
        if abs(remainder(former - _heading(agent), 360)) > _SLIGHT_TURN:
            return _entering(agent, "returning", Turn(_heading(agent), former))
        return _entering(_headed(agent, former), "pointing")
    if gesture or step < config.agent_movement.step_begin:
        return _entering(agent, "idle")
    return _setting_out(config, agent)


def _turning(agent: Placement, turn: Turn, done_at: float) -> tuple[Placement, bool]:
    """One step of a turn, and whether that brings it to the share at which it counts as done.

    A turn goes the shorter way round. Each step makes a fifth of a wide turn, and up to two fifths of a slight one.
    MCS judges the width by the plain difference of the two headings.
    """
    speed = min(max(500 / (abs(turn.end - turn.start) or 1), 5), 10)
    share = min((turn.frames + 1) * speed / _FRAME_RATE, 1)
    agent = _headed(agent, turn.start + share * remainder(turn.end - turn.start, 360))
    return _doing(agent, turn=replace(turn, frames=turn.frames + 1)), share >= done_at


def _gesture(config: ObjectConfig, conduct: Conduct, step: int) -> Gesture | None:
    """The gesture that it plays at this step. A later one takes the place of an earlier one."""
    begun = [gesture for gesture in config.actions if gesture.step_begin <= step]
    latest = max(reversed(begun), key=lambda gesture: gesture.step_begin, default=None)
    if latest is None or 0 < latest.step_end <= step:
        return None
    is_played_out = conduct.played > GESTURE_STEPS.get(latest.id, _USUAL_GESTURE_STEPS)
    return None if is_played_out and not latest.is_loop_animation else latest


def _is_obstructed(layout: Layout, name: str, pose: Pose) -> bool:
    """Whether its body, one pace ahead of where it is, would touch the performer or anything else."""
    agent, body = layout.placements[name], layout.figures[name].box
    x, _, z = plus(agent.position, turned((0, 0, PACE), (0, _heading(agent), 0)))
    if dist((x, z), pose.point) < body.half_x + NOMINAL_RADIUS and body.bottom - 1 < pose.feet < body.top:
        return True
    near = layout.around(x, z)
    others = (solid for solid in (*near.obstacles, *near.light) if solid.owner != name)
    level = (solid for solid in others if solid.top > body.bottom + STEP_UP and solid.bottom < body.top)
    return any(solid.distance(x, z) < body.half_x for solid in level)


def _answer(layout: Layout, name: str) -> str:
    return "fetching" if _carried_by(layout, name) else "shrugging"


def _carried_by(layout: Layout, name: str) -> tuple[str, ...]:
    return tuple(other for other, placement in layout.placements.items() if placement.bearer == name)


def _hand(agent: Placement) -> Vector:
    return plus(agent.position, turned(_HAND, (0, _heading(agent), 0)))


def _point(agent: Placement) -> Point2:
    return agent.position[0], agent.position[2]


def _heading(agent: Placement) -> float:
    return agent.rotation[1] % 360


def _headed(agent: Placement, heading: float) -> Placement:
    return replace(agent, rotation=(0.0, heading % 360, 0.0))


def _doing(agent: Placement, **fields: object) -> Placement:
    return replace(agent, conduct=replace(agent.conduct, **fields))


def _entering(agent: Placement, phase: str, turn: Turn | None = None) -> Placement:
    return _doing(agent, phase=phase, frames=0, turn=turn)
