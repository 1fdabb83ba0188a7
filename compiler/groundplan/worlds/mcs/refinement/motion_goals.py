"""Motion goals: what one step of a plan asks of the performer.

The poses from which an action works have no simple shape, so they are found by sampling and testing. A motion goal
proposes points on rings around its object (`candidates`). Given a pose, it aims the camera and tries the action in the
simulator (`finish`).

Real MCS has meshes and physics where the simulator has boxes. A pose is therefore accepted only if the test also passes
from poses that are slightly off, by the `Margins`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import atan2, cos, degrees, dist, radians, sin

import shapely
from msgspec import Struct
from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.worlds.mcs.encoding.free_space import outline, same_level
from groundplan.worlds.mcs.refinement.steering import Motion, facing
from groundplan.worlds.mcs.sim import placing, relations, sight
from groundplan.worlds.mcs.sim.body import NOMINAL_RADIUS, Pose, blocks
from groundplan.worlds.mcs.sim.layout import cell_of
from groundplan.worlds.mcs.sim.simulator import performed
from groundplan.worlds.mcs.sim.solids import Point2, Solid, bearing
from groundplan.worlds.mcs.sim.state import State

_RING_SPACING = 0.15
_MOST_ON_RING = 80
_RINGS = (0.3, 0.6, 1.0, 1.5, 2.0, 3.0, 4.5)
"""The distances from the performer at which spots are sought, if there is no object to go to."""


class Margins(Struct, frozen=True):
    """What a motion leaves to spare."""

    route: float
    """The clearance of the line that is followed."""
    clearance: float
    """The least clearance of a pose."""
    reach: float
    """The object must also be in reach, or near, from this much further away. A drop allows for a fifth of it."""
    degrees: float
    """The object must also be in view with the heading and tilt off by this much."""
    is_tight: bool = False
    """Whether routes may round corners closely, and a lid or drawer may be worked from any side."""


MARGINS = (
    Margins(route=0.4, clearance=0.3, reach=0.15, degrees=8),
    Margins(route=0.32, clearance=NOMINAL_RADIUS, reach=0.06, degrees=3, is_tight=True),
    Margins(route=0.265, clearance=NOMINAL_RADIUS, reach=0.02, degrees=1, is_tight=True),
)
"""Tried in turn, widest first."""


class MotionGoal(ABC):
    subject: str | None = None
    """The object to go to."""
    failure_reason: str
    """What is wrong if the subject can be walked to and still the goal is not reached."""
    most_tries = 400
    """How many spots are tried, nearest first, with each set of margins."""
    cost = 1
    """The work of one try, where looking at an object is 1."""
    last_actions = 1
    """How many actions at the end of its motion act on an object."""

    @abstractmethod
    def candidates(self, state: State, margins: Margins) -> Iterator[Point2]:
        """Points worth trying. They need not be free."""

    @abstractmethod
    def finish(self, state: State, motion: Motion, margins: Margins) -> Motion | None:
        """The motion with the actions that reach the goal from where it ends, if that is possible."""


class Stand(MotionGoal):
    """Be near some objects and not near others."""

    failure_reason = "no free spot is near enough, and as near to or far from other things as the goal asks"
    last_actions = 0

    def __init__(self, nearness: Sequence[tuple[str, bool]]) -> None:
        """`nearness` has each object with whether to be near it. The last one to be near is walked to."""
        self._nearness = nearness
        self.subject = next((name for name, is_near in reversed(nearness) if is_near), None)

    def candidates(self, state: State, margins: Margins) -> Iterator[Point2]:
        if self.subject:
            box = placing.box_of(state.layout, self.subject)
            return _around(box, (margins.route + 0.02, 0.5, 0.65, 0.8, 0.92))
        return _around(_underfoot(state.pose), _RINGS)

    def finish(self, state: State, motion: Motion, margins: Margins) -> Motion | None:
        for heading in range(0, 360, 45):
            pose = _stepped(replace(motion.pose, heading=heading), margins.reach)
            if any(relations.is_near(state.layout, pose, it, state.action_set) != near for it, near in self._nearness):
                return None
        return motion


class Use(MotionGoal):
    """An action on an object that must be in view and in reach, after which `results` must hold and `avoided` not."""

    subject: str
    failure_reason = "from no free spot is it in view and in reach, with room for the action"

    def __init__(self, subject: str, action: str, results: Sequence[Fact] = (), avoided: Sequence[Fact] = ()) -> None:
        self.subject, self._action, self._results, self._avoided = subject, action, results, avoided

    def candidates(self, state: State, margins: Margins) -> Iterator[Point2]:
        farthest = sight.REACH - margins.reach - (0.02 if margins.is_tight else 0.1)
        distances = (margins.route + 0.02, 0.55, 0.65, farthest - 0.07, farthest)
        for part in state.layout.figures[self.subject].parts:
            yield from _around(part, distances)

    def finish(self, state: State, motion: Motion, margins: Margins) -> Motion | None:
        pose = motion.pose
        box = min(state.layout.figures[self.subject].parts, key=lambda part: part.distance(pose.x, pose.z))
        if box.distance(pose.x, pose.z) > sight.REACH - margins.reach:
            return None
        thing = state.layout.things[self.subject]
        is_in_front = box.local(pose.x, pose.z)[1] >= box.half_z
        if thing.openable and not (is_in_front or thing.is_door or margins.is_tight):
            return None
        eye_level = pose.feet + state.action_set.eye_height
        for point, height in _aim_points(box, pose, eye_level):
            tilt = degrees(atan2(eye_level - height, dist(pose.point, point)))
            aimed = facing(motion, bearing(pose.point, point), tilt, state.action_set.is_early)
            if self._is_in_view(state, aimed.pose, margins):
                return self._acted(state, aimed, margins)  # if that fails, looking elsewhere is no help
        return None

    def finish_as_facing(self, state: State, motion: Motion, margins: Margins) -> Motion | None:
        """Like `finish`, but with no turn or look."""
        return self._acted(state, motion, margins) if self._is_in_view(state, motion.pose, margins) else None

    def action_at(self, pose: Pose) -> str:
        return self._action

    def _acted(self, state: State, motion: Motion, margins: Margins) -> Motion | None:
        action = self.action_at(motion.pose)
        after = performed(replace(state, pose=motion.pose), action)
        if after and _meets(after, self._results, self._avoided) and self._leaves_room(state, after, margins):
            return motion.then(motion.pose, action)
        return None

    def _is_in_view(self, state: State, pose: Pose, margins: Margins) -> bool:
        """Whether it is in view and in reach from the pose, from further back, and from a little to either side."""
        angle, aside = margins.degrees, margins.reach / 2
        poses = (
            pose,
            _stepped(pose, -margins.reach),
            replace(_stepped(pose, aside, 90), heading=pose.heading + angle, tilt=pose.tilt + angle),
            replace(_stepped(pose, aside, -90), heading=pose.heading - angle, tilt=pose.tilt - angle),
        )
        return all(sight.can_reach(state.layout, it, state.action_set.eye_height, self.subject) for it in poses)

    def _leaves_room(self, before: State, after: State, margins: Margins) -> bool:
        """A lid, drawer, door or tool must not come up to the performer."""
        figure, pose = after.layout.figures.get(self.subject), after.pose
        if figure is None or figure == before.layout.figures[self.subject]:
            return True
        close = (solid for solid in figure.colliders if solid.distance(pose.x, pose.z) < margins.clearance)
        # Standing at the solid's own edge tells whether it is at the height of the body.
        return not any(blocks(solid, *solid.nearest(pose.x, pose.z), pose.feet) for solid in close)


class Nudge(Use):
    """`MoveObject` or `RotateObject` for its own sake. The rules give it no effect, so it must change no fact."""

    def _acted(self, state: State, motion: Motion, margins: Margins) -> Motion | None:
        before = replace(state, pose=motion.pose)
        after, names = performed(before, self._action), state.layout.things
        if after is None or after.facts_about(names).keys() != before.facts_about(names).keys():
            return None
        return super()._acted(state, motion, margins)


class Release(MotionGoal):
    """Drop or throw an object so that `results` hold, and `avoided` do not.

    Each result is a fact such as `next_to(object, other)`. The first one's other object is the one to go to.
    If `alone`, the object must land on nothing, and next to nothing else.
    """

    failure_reason = "from no free spot does the object land as the goal asks"
    most_tries = 50
    cost = 8  # each try is several drops

    def __init__(self, name: str, action: str, results: Sequence[Fact], avoided: Sequence[Fact], alone: bool) -> None:
        self._name, self._action, self._results, self._avoided, self._alone = name, action, results, avoided, alone
        self.subject = results[0][2] if results else None

    def candidates(self, state: State, margins: Margins) -> Iterator[Point2]:
        if not self.subject:
            return _around(_underfoot(state.pose), _RINGS, most=self.most_tries // len(_RINGS) + 1)
        # The rings reach from as near as a route goes to as far ahead as the object is let go.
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
            headings = [bearing(pose.point, box.nearest(pose.x, pose.z)) + turn for turn in (0, 40, -40)]
        for heading in headings:
            aimed = facing(motion, heading, pose.tilt, state.action_set.is_early)
            poses = aimed.pose, _stepped(aimed.pose, -margins.reach / 5)
            if all(self._lands_well(performed(replace(state, pose=it), self._action)) for it in poses):
                return aimed.then(aimed.pose, self._action)
        return None

    def _lands_well(self, after: State | None) -> bool:
        if after is None or not _meets(after, self._results, self._avoided):
            return False
        layout = after.layout
        box, placement = layout.figures[self._name].box, layout.placements[self._name]
        if self._results and self._results[0][0] != "next_to":
            return True
        # It is meant for the floor: not for a hole, lava, another level, a container or something that may be moved.
        is_on_lava = any(lava.distance(box.x, box.z) == 0 for lava in layout.room.lava)
        if is_on_lava or cell_of(box.x, box.z) in layout.room.holes or not same_level(box.bottom, after.pose.feet):
            return False
        if placement.relation == "inside" or (placement.support and layout.things[placement.support].moveable):
            return False
        facts = relations.facts_about(layout, [self._name], after.action_set) if self._alone else ()
        own = {self._name, *layout.load(self._name)}
        neighbours = own.union(result[2] for result in self._results)
        return all((neighbours if fact[0] == "next_to" else own).issuperset(fact[1:]) for fact in facts)


def _meets(state: State, results: Sequence[Fact], avoided: Sequence[Fact]) -> bool:
    return all(map(state.holds, results)) and not any(map(state.holds, avoided))


def _underfoot(pose: Pose) -> Solid:
    return Solid("", pose.x, pose.z, 0.01, 0.01, pose.feet, pose.feet)


def _stepped(pose: Pose, distance: float, angle: float = 0) -> Pose:
    """The pose moved at `angle` degrees right of its heading, whatever is in the way."""
    direction = radians(pose.heading + angle)
    return replace(pose, x=pose.x + distance * sin(direction), z=pose.z + distance * cos(direction))


def _around(box: Solid, distances: Sequence[float], most: int = _MOST_ON_RING) -> Iterator[Point2]:
    """Evenly spaced points on a ring around the box, for each of the distances from it."""
    for distance in distances:
        yield from _ring(box, distance, most)


@lru_cache(maxsize=512)
def _ring(box: Solid, distance: float, most: int) -> list[Point2]:
    ring = outline(box).buffer(distance).exterior
    count = min(int(ring.length / _RING_SPACING) + 1, most)
    points = shapely.line_interpolate_point(ring, [index / count for index in range(count)], normalized=True)
    return [(x, z) for x, z in shapely.get_coordinates(points).tolist()]


def _aim_points(box: Solid, pose: Pose, eye_level: float) -> Iterator[tuple[Point2, float]]:
    """Points to look at, each with its height: the middle of a small object, the near side of a large one."""
    near, middle = box.nearest(pose.x, pose.z), box.centre[1]
    is_narrow = box.radius < 0.5
    if is_narrow:
        yield (box.x, box.z), middle
    if max(box.radius, box.top - middle) < 0.2:  # all of it is in view at once
        return
    highest = middle if is_narrow else box.top
    yield near, min(max(eye_level, box.bottom), highest)
    yield near, box.top
    yield near, box.bottom
