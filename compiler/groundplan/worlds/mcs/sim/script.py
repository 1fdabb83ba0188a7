"""The changes that a scene config schedules: shows, hides, moves, teleports, turntables, lids and the like."""

from collections.abc import Iterable
from math import inf

from msgspec.structs import replace

from groundplan.worlds.mcs.sim.body import STEP_UP, Pose
from groundplan.worlds.mcs.sim.config import LARGEST, ObjectConfig, Transform
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.placing import revolved, settled, shifted, with_opened
from groundplan.worlds.mcs.sim.solids import minus, plus, swung, times, turned
from groundplan.worlds.mcs.sim.things import Placement

TURNTABLE_GRIP = 0.33
"""A turntable carries the performer from this far beyond its rim, where the body touches its teeth."""


def last_change(config: ObjectConfig) -> float:
    """The last step at which the script changes the object; infinite if it repeats."""
    moments = (*config.shows, *config.hides, *config.teleports, *config.toggle_physics)
    spans = (*config.moves, *config.rotates, *config.resizes)
    steps: list[float] = [moment.step_begin for moment in moments]
    steps += [inf if span.repeat else max(span.step_begin, span.step_end) for span in spans]
    steps += [change.step for change in config.open_close]
    return max([config.lid_attachment.step_begin if config.lid_attachment else 0, *steps])


def scripted(layout: Layout, due: Iterable[tuple[ObjectConfig, int]]) -> Layout:
    """The layout after each object's script has run for the step given with it. Parents come first."""
    disturbed: dict[str, None] = {}
    for config, step in due:
        name, before = config.id, layout.placements[config.id]
        after = before if before.carried else _changed(layout, config, step)
        if after != before:
            load = layout.load(name)
            layout = layout.changed({name: after})
            if before.shown and after.shown:
                riders = [other for other in load if not layout.placements[other].kinematic]
                layout = shifted(layout, riders, minus(after.position, before.position))
                if layout.things[name].is_turntable and (angle := after.rotation[1] - before.rotation[1]):
                    layout = revolved(layout, riders_of(layout, name), after.position, angle)
            disturbed |= dict.fromkeys([name, *load])
        for change in config.open_close:
            if change.step == step and layout.things[name].openable:
                layout = with_opened(layout, name, change.open)
        lid = config.lid_attachment
        if lid and lid.step_begin == step and lid.lid_attachment_obj_id in layout.placements:
            # From here on the lid is part of its container.
            layout = layout.changed({name: replace(after, shown=False)})
            layout = with_opened(layout, lid.lid_attachment_obj_id, False)
    return settled(layout, disturbed)


def riders_of(layout: Layout, turntable: str) -> list[str]:
    """The objects that stand on the turntable, with their loads."""
    disc, riders = layout.figures[turntable].box, []
    for name, figure in layout.figures.items():
        thing, box = layout.things[name], figure.box
        is_on_disc = disc.distance(box.x, box.z) == 0 and abs(box.bottom - disc.top) < STEP_UP
        if is_on_disc and name != turntable and not thing.config.structure and not thing.child:
            riders += [name, *layout.load(name)]
    return list(dict.fromkeys(riders))


def turntables_under(layout: Layout, pose: Pose, names: Iterable[str]) -> list[str]:
    """Those of the objects that are turntables with the performer on them."""
    discs = (layout.figures[name].box for name in names if layout.things[name].is_turntable and name in layout.figures)
    level = (disc for disc in discs if abs(pose.feet - disc.top) <= STEP_UP)
    return [disc.owner for disc in level if disc.distance(pose.x, pose.z) < TURNTABLE_GRIP]


def ridden(before: Layout, after: Layout, pose: Pose, turntables: Iterable[str]) -> Pose:
    """The pose after turning as far as these turntables have from one layout to the next."""
    for name in turntables:
        disc = after.placements[name]
        if angle := disc.rotation[1] - before.placements[name].rotation[1]:
            x, _, z = swung((pose.x, 0, pose.z), disc.position, angle)
            pose = replace(pose, x=x, z=z, heading=(pose.heading + angle) % 360)
    return pose


def _changed(layout: Layout, config: ObjectConfig, step: int) -> Placement:
    placement = layout.placements[config.id]
    for show in config.shows:
        if max(show.step_begin, 0) == step:
            placement = _shown(layout, config, placement, show)
    for span in config.moves:
        if span.covers(step):
            axes = config.null_parent.rotation.vector if config.null_parent else placement.rotation
            shift = span.vector.vector if span.global_space else turned(span.vector.vector, axes)
            placement = replace(placement, position=plus(placement.position, shift))
    for span in config.rotates:
        if span.covers(step):
            placement = replace(placement, rotation=plus(placement.rotation, span.vector.vector))
    for span in config.resizes:
        if span.covers(step):
            x, y, z = (min(max(size, 1 / LARGEST), LARGEST) for size in times(placement.scale, span.size.factors))
            placement = replace(placement, scale=(x, y, z))
    for teleport in config.teleports:
        if teleport.step_begin == step:
            placement = replace(placement, position=teleport.position.vector)
    if any(toggle.step_begin == step for toggle in config.toggle_physics):
        placement = replace(placement, kinematic=not placement.kinematic)
    if any(hide.step_begin == step for hide in config.hides):
        placement = replace(placement, shown=False, relation="", support="")
    return placement


def _shown(layout: Layout, config: ObjectConfig, placement: Placement, show: Transform) -> Placement:
    """A show's pose is relative to the `nullParent` and then to the `locationParent`, if the object has them."""
    frames = []
    if config.null_parent:
        frames.append((config.null_parent.position.vector, config.null_parent.rotation.vector))
    if parent := layout.placements.get(config.location_parent):
        frames.append((parent.position, parent.rotation))
    position, rotation = show.position.vector, show.rotation.vector
    for origin, turn in frames:
        position, rotation = plus(origin, turned(position, turn)), plus(turn, rotation)
    return replace(placement, position=position, rotation=rotation, scale=show.scale.factors, shown=True)
