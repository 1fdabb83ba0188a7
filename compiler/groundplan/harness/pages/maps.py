"""The view from above at each moment: outlines, a mark for each object that is drawn, and each agent's pose.

A simulator with geometry gives all of that. One without knows only where things were when the scene was read, so the
rest is estimated from the facts: an agent stands at the object that it last handled, and an object that has been moved
is at whatever holds it.
"""

from collections.abc import Iterator, Sequence
from math import dist
from statistics import fmean
from typing import Any, TypeAlias

from groundplan.harness.pages.history import History, Moment
from groundplan.harness.pages.objects import ShownObjects
from groundplan.worlds.capabilities import FloorPlan, HasFloorPlan, Shape

Point: TypeAlias = tuple[float, float]

# How far, in metres, an object may be from its holder before its stored position is taken to be out of date.
_BEYOND_AN_OUTLINE = 0.3
_FROM_A_POINT = 1.5


def views_from_above(history: History, shown: ShownObjects) -> list[dict[str, Any]]:
    """One for each moment. They are empty if the scene has no positions."""
    world = history.instance.world
    if not isinstance(world, HasFloorPlan) or (start := world.floor_plan(history.moments[0].state)) is None:
        return [{} for _ in history.moments]
    if start.agent is None:
        return list(_Estimate(start, history, shown).views())
    return [_exact(world.floor_plan(moment.state) or start, shown) for moment in history.moments]


def _exact(plan: FloorPlan, shown: ShownObjects) -> dict[str, Any]:
    pose = _rounded(plan.agent or ())
    marks = {shape.name: _rounded(_centre(shape)) for shape in plan.shapes if shape.name in shown.names}
    background = _outlines([shape for shape in plan.shapes if shape.kind != "portable"])
    return {"shapes": background, "marks": marks, "poses": [pose], "pose": pose}


class _Estimate:
    def __init__(self, plan: FloorPlan, history: History, shown: ShownObjects) -> None:
        self._history, self._shown = history, shown
        self._shapes = {shape.name: shape for shape in plan.shapes if shape.name}
        self._background = _outlines([shape for shape in plan.shapes if shape.kind != "portable"])
        self._spots = {name: _centre(shape) for name, shape in self._shapes.items()}
        """Where each object and agent is, as far as that is known."""
        self._moved: set[str] = set()
        """The objects that are no longer where the scene's file has them."""

    def views(self) -> Iterator[dict[str, Any]]:
        start = self._history.moments[0]
        for name in *self._history.agents, *self._shown.names:
            self._correct(name, start)
        for moment in self._history.moments:
            if moment.outcome.ok:
                self._follow(moment, start)
            present = [name for name in self._shown.names if name in self._spots and name not in moment.absent]
            yield {
                "shapes": self._background,
                "marks": {name: _rounded(self._spots[name]) for name in present},
                "poses": [_rounded(self._spots.get(agent, ())) or None for agent in self._history.agents],
            }

    def _correct(self, name: str, start: Moment) -> None:
        """An edit to the scene, or an earlier program, may have moved an object without changing its position."""
        holder = self._shown.holder(name, start) or self._shown.room(name, start)
        if holder not in self._shapes:
            return
        if name not in self._shapes:
            self._spots[name] = self._spots[holder]
        elif self._shapes[name].kind == "portable" and not _is_at(self._spots[name], self._shapes[holder]):
            self._spots[name] = self._spots[holder]
            self._moved.add(name)

    def _follow(self, moment: Moment, start: Moment) -> None:
        for agent, event in moment.deeds:
            if stops := [name for name in event[1:] if name in self._spots]:
                self._spots[agent] = self._spots[stops[-1]]
        holders = {name: self._shown.holder(name, moment) for name in self._shown.names}
        for name, holder in holders.items():
            if name in moment.carriers or holder != self._shown.holder(name, start):
                self._moved.add(name)
        # Each pass settles one more level, as of food on a plate on a tray.
        for _ in holders:
            for name, holder in holders.items():
                if holder in self._spots and (name in self._moved or holder in self._moved):
                    self._spots[name] = self._spots[holder]


def _is_at(point: Point, shape: Shape) -> bool:
    if len(shape.points) == 1:
        return dist(point, shape.points[0]) <= _FROM_A_POINT
    extents = zip(point, zip(*shape.points, strict=True), strict=True)
    return all(min(axis) - _BEYOND_AN_OUTLINE <= value <= max(axis) + _BEYOND_AN_OUTLINE for value, axis in extents)


def _centre(shape: Shape) -> Point:
    return fmean(x for x, _ in shape.points), fmean(y for _, y in shape.points)


def _outlines(shapes: Sequence[Shape]) -> list[Any]:
    return [[shape.kind, shape.name, list(map(_rounded, shape.points))] for shape in shapes]


def _rounded(values: Sequence[float]) -> list[float]:
    return [round(value, 2) for value in values]
