"""Finds a motion that reaches a motion goal.

1. Take the widest margins that have not been tried, and see whether the goal can be reached without walking.
2. Build the free space with those margins, and find routes to the goal's candidate spots, shortest first.
3. Test each spot as if the performer stood exactly on it, which is cheap.
4. Steer along the route to one that passes, and test again from the pose where the steering really ends.

That takes the scene to stand still. An object that is on the move is met instead: see `find_meeting`.
"""

from collections.abc import Iterator
from itertools import islice, product

from msgspec.structs import replace

from groundplan.runtime.budget import check_time
from groundplan.worlds.mcs.encoding.free_space import FreeSpace, Spot, edge_near
from groundplan.worlds.mcs.encoding.places import Place
from groundplan.worlds.mcs.encoding.rollout import Rollout
from groundplan.worlds.mcs.encoding.routes import routes
from groundplan.worlds.mcs.refinement.motion_goals import MARGINS, Margins, MotionGoal, Stand, Use
from groundplan.worlds.mcs.refinement.steering import Motion, Steering
from groundplan.worlds.mcs.sim.body import STEP_UP
from groundplan.worlds.mcs.sim.sight import REACH
from groundplan.worlds.mcs.sim.solids import bearing
from groundplan.worlds.mcs.sim.state import State

MOST_WORK = 500_000
"""For one step of a plan, and for all the failed translations of one goal. A unit takes a few microseconds."""
_LEAST_OBJECTS = 30
_MOST_WALKS = 25
"""How many promising spots are walked to, for each set of margins."""
_MOST_MEETINGS = 30
"""How many times of meeting are tried."""
_LATER = 12
"""The steps from one such time to the next."""


class Work:
    """The effort spent on searching. It is counted and not timed, so that a scene gives one answer on any machine.

    Trying a spot takes time in proportion to the number of objects, and building a visibility graph to its square.
    """

    def __init__(self, state: State) -> None:
        self._objects = max(len(state.layout.figures), _LEAST_OBJECTS)
        self.done, self._limit = 0, MOST_WORK

    def begin_step(self) -> None:
        self._limit = self.done + MOST_WORK

    @property
    def is_spent(self) -> bool:
        return self.done >= self._limit

    def count_try(self, goal: MotionGoal) -> None:
        check_time()
        self.done += self._objects * goal.cost

    def count_graph(self) -> None:
        self.done += self._objects**2


def find_motion(state: State, goal: MotionGoal, place: Place, work: Work) -> Motion | None:
    """The shortest walk that is found to a pose that reaches the goal, with the widest margins possible."""
    if goal.subject and goal.subject not in state.layout.figures:
        return None
    pose = state.pose
    is_there = place.holds(Spot(pose.feet, pose.x, pose.z))
    for margins in MARGINS:
        if is_there and (motion := goal.finish(state, Motion(pose), margins)):
            return motion
        if work.is_spent:
            break
        work.count_graph()
        space = FreeSpace(state.layout, pose.feet, margins.route, rounded=margins.is_tight)
        steering = Steering(state, space, margins.clearance)
        for route in islice(_promising_routes(state, space, goal, place, margins, work), _MOST_WALKS):
            work.count_try(goal)
            walked = steering.follow(route)
            if walked and (motion := goal.finish(state, walked, margins)):
                return motion
    return None


def find_meeting(state: State, goal: MotionGoal, place: Place, work: Work) -> Motion | None:
    """A motion to where the goal's subject will be, with as much waiting before it as makes the two arrive together.

    The scene is run ahead by some steps, and a motion is sought as if it stood still there. If the motion takes no more
    steps than that, it is tried in a rollout. Otherwise, or if something crosses its way, a later time is taken.
    """
    ahead, lead = Rollout(state), 0
    for _ in range(_MOST_MEETINGS):
        if work.is_spent or not all(ahead.idle() for _ in range(lead - len(ahead.actions))):
            break
        motion = find_motion(replace(ahead.state, pose=state.pose), goal, place, work)
        needed = len(motion.actions) - goal.last_actions if motion else 0
        if motion and needed <= lead:
            trial = Rollout(state)
            if trial.perform([*["Pass"] * (lead - needed), *motion.actions]):
                return Motion(trial.state.pose, tuple(trial.actions))
        lead = max(lead + _LATER // 4, (lead + needed + 1) // 2) if needed > lead else lead + _LATER
    return None


def _promising_routes(
    state: State, space: FreeSpace, goal: MotionGoal, place: Place, margins: Margins, work: Work
) -> Iterator[list[Spot]]:
    """Routes to the candidate spots in the place that pass the goal's test, shortest first."""
    start, layer = space.spot_of(state.pose), space.layer_at(place.level)
    if start is None or layer is None:
        return
    points = list(goal.candidates(state, margins))
    if isinstance(goal, Use):
        points += edge_near(layer, state.layout.figures[goal.subject].box, REACH - margins.reach)
    spots = [Spot(layer.level, *point) for point in place.held(layer.held(points))]
    for route in islice(routes(space, start, spots), goal.most_tries):
        if work.is_spent:
            return
        work.count_try(goal)
        before, end = route[-2:]
        arrival = replace(state.pose, x=end.x, z=end.z, feet=end.level, heading=bearing(before.point, end.point))
        if goal.finish(state, Motion(arrival), margins):
            yield route


def why_not(state: State, goal: MotionGoal, place: Place) -> str:
    """Why no motion was found, for the user. It turns on whether any route leads near the object at all."""
    layout, name = state.layout, goal.subject
    if name is None:
        return "no free spot for it can be walked to"
    if name not in layout.figures:
        return f"{name} is not in the room by then"
    if state.pose.feet < -STEP_UP:
        return "the performer is in a hole"
    box, margins = layout.figures[name].box, MARGINS[-1]
    space = FreeSpace(layout, state.pose.feet, margins.route, rounded=True)
    start = space.spot_of(state.pose)
    points = list(Stand([(name, True)]).candidates(state, margins))
    layers = [layer for layer in space.layers.values() if abs(box.bottom - layer.level) < REACH]
    spots = [Spot(layer.level, *point) for point, layer in product(points, layers) if layer.holds(point)]
    if start and any(routes(space, start, spots)):
        if not any(map(place.holds, spots)):
            return f"the way to {name} cannot be walked back, and the goal also needs what lies elsewhere"
        return f"{name} can be walked to, but {goal.failure_reason}"
    return f"no way leads to within reach of {name}"
