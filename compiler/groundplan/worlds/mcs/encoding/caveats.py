"""What a scene config asks for and the simulator does not do, as far as a plan could be wrong for it.

The simulator has no dynamics. An object that the scene throws, or may hit with another, is *adrift*: nobody knows
where it comes to rest, so no plan uses it. Every other effect that is left out is an assumption. One that could get in
the performer's way is listed for every plan of the scene, and one that concerns a single object for the plans that
use it. docs/mcs.md goes through the keys of the schema.
"""

from collections.abc import Iterable, Iterator
from math import hypot

from groundplan.worlds.mcs.sim.agents import GESTURE_STEPS
from groundplan.worlds.mcs.sim.config import Span
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from groundplan.worlds.mcs.sim.solids import Solid, distance_to_segment, penetration, turned
from groundplan.worlds.mcs.sim.state import State
from groundplan.worlds.mcs.sim.tables import UNKNOWN
from groundplan.worlds.mcs.sim.things import Thing

_NEAR_MISS = 0.25
"""A thrown object may hit what its straight path passes by less than this."""
_SLIGHT = 0.05
"""An overlap or overhang of no more than this is put down to the boxes that stand for the objects."""


def adrift(layout: Layout) -> dict[str, str]:
    """The objects that forces or a seesaw set in motion, each with why."""
    causes: dict[str, str] = {}
    thrown = {name: key for name in layout.figures if (key := _dynamics(layout.things[name]))}
    for name, key in thrown.items():
        for moved in name, *layout.load(name):
            causes.setdefault(moved, f"the scene's `{key}` move {name}")
    for name in thrown:
        for other, figure in layout.figures.items():
            is_loose = layout.things[other].moveable or layout.things[other].config.physics
            if is_loose and any(_may_hit(layout, name, it, figure.box) for it in layout.things[name].config.forces):
                for moved in other, *layout.load(other):
                    causes.setdefault(moved, f"the scene's `forces` throw {name} at {other}")
    for name in layout.figures:
        for support in layout.supports(name):
            if layout.things[support].config.seesaw:
                causes.setdefault(name, f"{name} rests on {support}, which the scene makes a `seesaw`")
    return causes


def knocked(start: State, opening: Iterable[str]) -> dict[str, str]:
    """The loose objects that a script moves another one into from the side during the opening, each with why."""
    movers = [name for name in start.setup.scripts if _moves_sideways(start.layout, name)]
    causes: dict[str, str] = {}
    if not movers:
        return causes
    simulator = McsSimulator(start)
    for action in opening:
        before = simulator.snapshot().layout
        simulator.step(action)
        after = simulator.snapshot().layout
        for mover in movers:
            if before.placements[mover].position[::2] != after.placements[mover].position[::2]:
                for name in _run_into(after, mover):
                    causes.setdefault(name, f"the scene's `moves` drive {mover} into {name}")
    return causes


def scene_assumptions(state: State) -> Iterator[str]:
    """What every plan in the scene has to assume."""
    config = state.setup.config
    for key, is_set in ("intuitivePhysics", config.intuitive_physics), ("isometric", config.isometric):
        if is_set:
            yield f"the room and camera of `{key}` are not simulated: they are taken to be the usual ones"
    for thing in state.layout.things.values():
        item = thing.config
        if thing.child:
            continue
        if push := _dynamics(thing):
            yield f"the `{push}` on {thing.id} are not simulated: a plan takes it to keep out of the way"
        if item.seesaw:
            yield f"the `seesaw` of {thing.id} is not simulated: it is taken to stay level"
        if item.null_parent and item.rotates:
            yield f"{thing.id} is taken to rotate about itself, and not about its `nullParent`"
        swings = item.rotates and not thing.is_turntable
        shuttles = any(span.repeat for span in item.moves) and _moves_sideways(state.layout, item.id)
        if item.resizes or swings or shuttles:
            yield f"{thing.id} is taken to knock nothing aside as its `moves`, `rotates` or `resizes` change it"


def object_assumptions(layout: Layout, thing: Thing) -> Iterator[str]:
    """What a plan that uses the object has to assume."""
    item = thing.config
    if thing.form is UNKNOWN:
        yield f"the type {thing.type} is unknown: {thing.id} is taken to be a 0.5 box at scale 1"
    elif thing.form.estimated:
        yield f"the size of a {thing.type} is an estimate"
    if thing.type.startswith("tool_isosceles"):
        yield f"{thing.id} is taken to be an L like a hooked tool; no recording shows its shape"
    if thing.id.isdigit():
        yield f"MCS's action-file runner reads the id {thing.id} as a number: pass it to step() as text"
    for key, spans in ("shrouds", item.shrouds), ("ghosts", item.ghosts):
        if spans:
            yield f"the `{key}` of {thing.id} are not simulated: it is taken to be visible and solid when it is used"
    if item.agent_movement.sequence:
        for gesture in item.actions:
            if not (gesture.is_loop_animation or gesture.step_end > 0 or gesture.id in GESTURE_STEPS):
                yield f"how long {thing.id} stops for {gesture.id} is an estimate"
    if thing.id in layout.figures:
        for name in thing.id, *layout.supports(thing.id):
            if _may_tip(layout, name):
                yield f"{name} is taken to stay where it comes down: tipping, sliding and rolling are not simulated"


def _dynamics(thing: Thing) -> str | None:
    """The key by which the scene sets the object in motion, if it does."""
    item = thing.config
    if thing.child or (item.kinematic and not item.toggle_physics):
        return None
    keys = {"forces": item.forces, "torques": item.torques}
    return next((key for key, spans in keys.items() if any(any(span.vector.vector) for span in spans)), None)


def _moves_sideways(layout: Layout, name: str) -> bool:
    rotation = layout.placements[name].rotation
    shifts = (
        span.vector.vector if span.global_space else turned(span.vector.vector, rotation)
        for span in layout.things[name].config.moves
    )
    return any(hypot(x, z) > 1e-6 for x, _, z in shifts)


def _run_into(layout: Layout, name: str) -> Iterator[str]:
    """The loose objects that this one overlaps, apart from what it bears and what lies in a container."""
    for other in layout.neighbours(name, 0):
        placement = layout.placements[other]
        is_loose = layout.things[other].moveable and not placement.kinematic and placement.relation != "inside"
        if is_loose and name not in (other, *layout.supports(other)) and _overlap(layout, name, other):
            yield other


def _overlap(layout: Layout, first: str, second: str) -> bool:
    a, b = layout.figures[first].box, layout.figures[second].box
    return min(a.top - b.bottom, b.top - a.bottom, penetration(a, b)) > _SLIGHT


def _may_hit(layout: Layout, name: str, force: Span, target: Solid) -> bool:
    """Whether the object would meet the target if it went straight on in the force's direction."""
    box, room = layout.figures[name].box, layout.room
    dx, _, dz = turned(force.vector.vector, layout.placements[name].rotation if force.relative else (0, 0, 0))
    if target.owner == name or not hypot(dx, dz):
        return False
    stretch = 2 * hypot(room.half_x, room.half_z) / hypot(dx, dz)
    passes_by = distance_to_segment((target.x, target.z), (box.x, box.z), (box.x + dx * stretch, box.z + dz * stretch))
    return passes_by < box.radius + target.radius + _NEAR_MISS


def _may_tip(layout: Layout, name: str) -> bool:
    """Whether physics has the object on a slope, over the edge of a structure, or weighted to one side."""
    thing, placement = layout.things[name], layout.placements[name]
    if placement.kinematic or not (thing.moveable or thing.config.physics):
        return False
    if thing.config.center_of_mass and (thing.config.center_of_mass.x or thing.config.center_of_mass.z):
        return True
    structures = (other for other in layout.figures if layout.things[other].config.structure)
    if thing.config.toggle_physics and any(_overlap(layout, name, other) for other in structures):
        return True  # it has fallen past an edge that would have tipped it
    if placement.relation != "on" or placement.support not in layout.figures:
        return False
    box, base = layout.figures[name].box, layout.figures[placement.support].box
    overhangs = box.shape == "box" and any(base.distance(*corner) > _SLIGHT for corner in box.corners())
    return bool(base.slope) or (overhangs and layout.things[placement.support].config.structure)
