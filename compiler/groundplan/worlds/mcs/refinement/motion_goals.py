"""What one step of a plan asks of the performer: where it might stand, and what it does there."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from math import atan2, cos, degrees, dist, radians, sin

import shapely
from msgspec import Struct
from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.worlds.mcs.encoding.terrain import outline
from groundplan.worlds.mcs.refinement.steering import Motion, bearing, facing
from groundplan.worlds.mcs.sim import placing, relations, sight
from groundplan.worlds.mcs.sim.body import NOMINAL_RADIUS, STEP_UP, Pose, blocks
from groundplan.worlds.mcs.sim.room import cell_of
from groundplan.worlds.mcs.sim.simulator import performed
from groundplan.worlds.mcs.sim.solids import Point2, Solid
from groundplan.worlds.mcs.sim.state import State

_SPACING = 0.15
_MOST_ON_RING = 80
_AROUND = (0.3, 0.6, 1.0, 1.5, 2.0, 3.0, 4.5)


class Margins(Struct, frozen=True):
    """What a plan leaves to spare, because MCS's meshes and physics are not the boxes that it is made on."""

    route: float
    """The clearance of the line that is followed."""
    clearance: float
    """The least clearance of a pose."""
    reach: float
    degrees: float
    is_tight: bool = False


MARGINS = (
    Margins(route=0.4, clearance=0.3, reach=0.15, degrees=8),
    Margins(route=0.32, clearance=NOMINAL_RADIUS, reach=0.06, degrees=3, is_tight=True),
    Margins(route=0.265, clearance=NOMINAL_RADIUS, reach=0.02, degrees=1, is_tight=True),
)
"""Tried in turn."""


class Errand(ABC):
    subject: str | None = None
    """The object to go to."""
    hindrance: str
    """What is wrong if the subject can be walked to and still the errand fails."""
    most_tries = 400
    """How many spots are tried, nearest first, with each set of margins."""
    cost = 1
    """Of one try, against that of looking at an object."""

    @abstractmethod
    def stands(self, state: State, margins: Margins) -> Iterator[Point2]:
        """Points from which it may be possible."""

    @abstractmethod
    def finish(self, state: State, motion: Motion, margins: Margins) -> Motion | None:
        """The motion with the actions that do the errand from where it ends, if that is possible."""


class Stand(Errand):
    """Be near some objects and not near others."""

    hindrance = "no free spot is near enough, and as near to or far from other things as the goal asks"

    def __init__(self, wishes: Sequence[tuple[str, bool]]) -> None:
        self._wishes = wishes
        self.subject = next((name for name, is_near in reversed(wishes) if is_near), None)

    def stands(self, state: State, margins: Margins) -> Iterator[Point2]:
        if self.subject:
            box = placing.box_of(state.layout, self.subject)
            return _around(box, (margins.route + 0.02, 0.5, 0.65, 0.8, 0.92))
        return _around(_underfoot(state.pose), _AROUND)

    def finish(self, state: State, motion: Motion, margins: Margins) -> Motion | None:
        pose = motion.pose
        for angle in range(0, 360, 45):
            shaken = _stepped(replace(pose, heading=angle), margins.reach)
            if any(relations.is_near(state.layout, shaken, it, state.action_set) != wish for it, wish in self._wishes):
                return None
        return motion


class Use(Errand):
    """An action on an object that must be in view and in reach, after which `results` must hold."""

    hindrance = "from no free spot is it in view and in reach, with room for the action"

    def __init__(self, subject: str, action: str, results: Sequence[Fact] = ()) -> None:
        self.subject = self._name = subject
        self._action, self._results = action, results

    def stands(self, state: State, margins: Margins) -> Iterator[Point2]:
        farthest = sight.REACH - margins.reach - (0.02 if margins.is_tight else 0.1)
        distances = (margins.route + 0.02, 0.55, 0.65, farthest - 0.07, farthest)
        return _around(placing.box_of(state.layout, self._name), distances)

    def finish(self, state: State, motion: Motion, margins: Margins) -> Motion | None:
        box = placing.box_of(state.layout, self._name)
        if box.distance(motion.pose.x, motion.pose.z) > sight.REACH - margins.reach:
            return None
        if not margins.is_tight and self._is_behind_lid(state, box, motion.pose):
            return None
        for point, height in _aims(box, motion.pose, state.action_set.eye_height):
            drop = motion.pose.feet + state.action_set.eye_height - height
            tilt = degrees(atan2(drop, dist((motion.pose.x, motion.pose.z), point)))
            aimed = facing(motion, bearing(motion.pose, point), tilt, state.action_set.is_early)
            if self._is_in_view(state, aimed.pose, margins):
                after = performed(replace(state, pose=aimed.pose), self._action)
                if after and all(map(after.holds, self._results)) and self._leaves_room(state, after, margins):
                    return aimed.then(aimed.pose, self._action)
                return None
        return None

    def _is_behind_lid(self, state: State, box: Solid, pose: Pose) -> bool:
        thing = state.layout.things[self._name]
        return thing.openable and not thing.is_door and box.local(pose.x, pose.z)[1] < box.half_z

    def _is_in_view(self, state: State, pose: Pose, margins: Margins) -> bool:
        """From the pose, and from others that are off by the margins."""
        angle, aside = margins.degrees, margins.reach / 2
        poses = (
            pose,
            _stepped(pose, -margins.reach),
            replace(_stepped(pose, aside, 90), heading=pose.heading + angle, tilt=pose.tilt + angle),
            replace(_stepped(pose, aside, -90), heading=pose.heading - angle, tilt=pose.tilt - angle),
        )
        return all(sight.can_reach(state.layout, it, state.action_set.eye_height, self._name) for it in poses)

    def _leaves_room(self, before: State, after: State, margins: Margins) -> bool:
        """A lid, drawer or door must not swing up to the performer."""
        figure, pose = after.layout.figures.get(self._name), after.pose
        if figure is None or figure == before.layout.figures[self._name]:
            return True
        return not any(
            solid.distance(pose.x, pose.z) < margins.clearance
            and blocks(solid, *solid.nearest(pose.x, pose.z), pose.feet)
            for solid in figure.colliders
        )


class Release(Errand):
    """Let go of an object so that `results` hold. If `alone`, it must end up by nothing else."""

    hindrance = "from no free spot does the object land as the goal asks"
    most_tries = 50
    cost = 8  # each try is several drops

    def __init__(self, name: str, action: str, results: Sequence[Fact], alone: bool) -> None:
        self._name, self._action, self._results, self._alone = name, action, results, alone
        self.subject = results[0][2] if results else None

    def stands(self, state: State, margins: Margins) -> Iterator[Point2]:
        if not self.subject:
            return _around(_underfoot(state.pose), _AROUND, most=self.most_tries // len(_AROUND) + 1)
        nearest = margins.route + 0.01
        farthest = placing.HAND_AHEAD + 2 * placing.box_of(state.layout, self._name).half_z
        if self._results[0][0] == "next_to":
            farthest += state.action_set.next_to_gap / 2
        distances = [nearest + (farthest - nearest) * share / 3 for share in range(4)]
        return _around(placing.box_of(state.layout, self.subject), distances if farthest > nearest else [nearest])

    def finish(self, state: State, motion: Motion, margins: Margins) -> Motion | None:
        pose = motion.pose
        headings = [pose.heading + turn for turn in (0, 90, -90, 180)]
        if self.subject:
            box, held = placing.box_of(state.layout, self.subject), placing.box_of(state.layout, self._name)
            if box.distance(pose.x, pose.z) > placing.HAND_AHEAD + 3 * held.radius + state.action_set.next_to_gap:
                return None
            headings = [bearing(pose, box.nearest(pose.x, pose.z)) + turn for turn in (0, 40, -40)]
        for heading in headings:
            aimed = facing(motion, heading, pose.tilt, state.action_set.is_early)
            poses = aimed.pose, _stepped(aimed.pose, -margins.reach / 5)
            if all(self._lands_well(performed(replace(state, pose=it), self._action)) for it in poses):
                return aimed.then(aimed.pose, self._action)
        return None

    def _lands_well(self, after: State | None) -> bool:
        if after is None or not all(map(after.holds, self._results)):
            return False
        layout = after.layout
        box, support = layout.figures[self._name].box, layout.places[self._name].support
        if self._results and self._results[0][0] != "next_to":
            return True
        is_lost = cell_of(box.x, box.z) in layout.room.holes or any(
            not it.distance(box.x, box.z) for it in layout.room.lava
        )
        if is_lost or abs(box.bottom - after.pose.feet) > STEP_UP or (support and layout.things[support].moveable):
            return False
        if layout.places[self._name].relation == "inside":
            return False
        facts = relations.facts_about(layout, [self._name], after.action_set) if self._alone else ()
        own = {self._name, *(result[2] for result in self._results), *layout.load(self._name)}
        return all(own.issuperset(fact[1:]) for fact in facts)


def _underfoot(pose: Pose) -> Solid:
    return Solid("", pose.x, pose.z, 0.01, 0.01, pose.feet, pose.feet)


def _stepped(pose: Pose, distance: float, angle: float = 0) -> Pose:
    direction = radians(pose.heading + angle)
    return replace(pose, x=pose.x + distance * sin(direction), z=pose.z + distance * cos(direction))


def _around(box: Solid, distances: Sequence[float], most: int = _MOST_ON_RING) -> Iterator[Point2]:
    for distance in distances:
        ring = outline(box).buffer(distance).exterior
        count = min(int(ring.length / _SPACING) + 1, most)
        points = shapely.line_interpolate_point(ring, [index / count for index in range(count)], normalized=True)
        yield from ((x, z) for x, z in shapely.get_coordinates(points).tolist())


def _aims(box: Solid, pose: Pose, eye_height: float) -> Iterator[tuple[Point2, float]]:
    """Points to look at, each with its height: the middle of a small object, the near side of a large one."""
    near, middle = box.nearest(pose.x, pose.z), box.centre[1]
    if box.radius < 0.5:
        yield (box.x, box.z), middle
    if max(box.radius, box.top - middle) < 0.2:  # all of it is in view at once
        return
    yield near, min(max(pose.feet + eye_height, box.bottom), box.top if box.radius >= 0.5 else middle)
    yield near, box.top
    yield near, box.bottom
