"""The changes that a scene config schedules: shows, hides, moves, teleports, lids and the like."""

from collections.abc import Iterable
from math import inf

from msgspec.structs import replace

from groundplan.worlds.mcs.sim.config import LARGEST, ObjectConfig, Transform
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.placing import settled, shifted, with_opened
from groundplan.worlds.mcs.sim.solids import minus, plus, times, turned
from groundplan.worlds.mcs.sim.things import Placement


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


def _changed(layout: Layout, config: ObjectConfig, step: int) -> Placement:
    placement = layout.placements[config.id]
    for show in config.shows:
        if max(show.step_begin, 0) == step:
            placement = _shown(layout, config, placement, show)
    for span in config.moves:
        if span.covers(step):
            placement = replace(placement, position=plus(placement.position, span.vector.vector))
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
