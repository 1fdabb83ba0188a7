"""Turns a plan's events into action strings, finding the way to each object.

The events are taken in order, and nothing is taken back. Directions such as `approach` and `aim_next_to` are only
noted. An event that needs the performer somewhere becomes a motion goal, and a motion is sought for it:

1. Take the widest margins that have not been tried, and see whether the goal can be reached without walking.
2. Build the free space with those margins, and find routes to the goal's candidate spots, shortest first.
3. Test each spot as if the performer stood exactly on it, which is cheap.
4. Steer along the route to one that passes, and test again from the pose where the steering really ends.

The search takes the scene to stand still. So the motion is then run in a rollout, where scripts and restrictions
apply, and is sought again if they get in the way. If there is no motion, `InfeasibleError` names an event for the core
to ban.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from msgspec.structs import replace

from groundplan.model.facts import Fact, show_fact
from groundplan.runtime.budget import check_time
from groundplan.worlds.mcs.encoding.facts import SceneEncoding
from groundplan.worlds.mcs.encoding.free_space import FreeSpace, Spot
from groundplan.worlds.mcs.encoding.places import Place
from groundplan.worlds.mcs.encoding.rollout import Rollout
from groundplan.worlds.mcs.encoding.routes import routes
from groundplan.worlds.mcs.refinement.motion_goals import MARGINS, Margins, MotionGoal, Release, Stand, Use
from groundplan.worlds.mcs.refinement.steering import Motion, Steering
from groundplan.worlds.mcs.sim.body import STEP_UP
from groundplan.worlds.mcs.sim.sight import REACH
from groundplan.worlds.mcs.sim.solids import bearing
from groundplan.worlds.mcs.sim.state import State
from groundplan.worlds.mcs.sim.words import VERBS, WORDS
from groundplan.worlds.world import InfeasibleError

_MOST_WALKS = 25
"""How many promising spots are walked to, for each set of margins."""
_MOST_SETBACKS = 12
"""How often a motion is sought for one event, while the scene's scripts or restrictions spoil it."""
_MOST_WORK = 500_000
"""For one step of a plan, and for all the failed translations of one goal. A unit takes a few microseconds."""
_LEAST_OBJECTS = 30
_PAUSE = 5
"""The steps to wait for a script to get out of the way."""
_RELEASES = ("put", "drop", "throw")
_WANTS_NEAR = {"go_to": True, "stay_near": True, "leave": False, "stay_clear": False}
"""The directions that say where to stand. Those that begin with `stay` add to the one before."""


def translate(steps: Sequence[Sequence[Fact]], encoding: SceneEncoding) -> list[list[str]]:
    """For each step's events, the actions. The first step's begin with the scene's opening."""
    translator = _Translator(encoding)
    try:
        return [translator.actions_for(events) for events in steps]
    except InfeasibleError as error:
        error.effort = translator.work.done / _MOST_WORK
        raise


class _Work:
    """The effort spent on searching. It is counted and not timed, so that a scene gives one answer on any machine.

    Trying a spot takes time in proportion to the number of objects, and building a visibility graph to its square.
    """

    def __init__(self, state: State) -> None:
        self._objects = max(len(state.layout.figures), _LEAST_OBJECTS)
        self.done, self._limit = 0, _MOST_WORK

    def begin_step(self) -> None:
        self._limit = self.done + _MOST_WORK

    @property
    def is_spent(self) -> bool:
        return self.done >= self._limit

    def count_try(self, goal: MotionGoal) -> None:
        check_time()
        self.done += self._objects * goal.cost

    def count_graph(self) -> None:
        self.done += self._objects**2


class _Translator:
    def __init__(self, encoding: SceneEncoding) -> None:
        self._places = encoding.places.by_name
        self._rollout = Rollout(encoding.opening.state)
        self._rollout.actions += encoding.opening.actions
        self._native_ids = encoding.start.setup.ids
        self.work = _Work(encoding.opening.state)
        self._nearness: list[tuple[str, bool]] = []
        """What the performer is to be near and not near, since its last action on an object."""
        self._aims: list[Fact] = []
        """The `aim_` directions that no drop or put has used yet, latest first."""
        self._place = next(iter(self._places.values()))
        """Where the plan has the performer."""
        self._set_down_early: dict[str, Fact] = {}
        """Objects that were set down while their script still waits for its trigger, each with that event."""

    def actions_for(self, events: Sequence[Fact]) -> list[str]:
        approach = None
        for event in events:
            verb = event[0]
            if verb in ("enter", "approach", "go_to", "leave"):
                # The way into a place is found along with the way to whatever is done there.
                self._place = self._places.get(event[-1], self._place)
            if verb == "approach":
                approach = event
            elif verb.startswith("aim_"):
                self._aims.insert(0, event)
            elif verb in VERBS or verb in _WANTS_NEAR:
                self._carry_out(event, approach)
                self._check_trigger(event)
                approach = None
        actions, self._rollout.actions = self._rollout.actions, []
        return actions

    def _carry_out(self, event: Fact, approach: Fact | None) -> None:
        rollout = self._rollout
        goal, culprit = self._motion_goal(event, approach)
        impossible = f"{_shown(event)} cannot be done"
        if rollout.state.history.triggered_at is not None:  # the trigger has started more scripts
            rollout.wait()
            if event[0] in _RELEASES:  # a script leaves its object alone only while it is held
                rollout.sit_out_script(event[1])
        self.work.begin_step()
        for _ in range(_MOST_SETBACKS):
            rollout.perform(rollout.state.forced_actions())
            state = rollout.state
            motion = _find_motion(state, goal, self._place, self.work)
            if motion is None and self.work.is_spent:
                raise InfeasibleError(culprit, f"{_shown(event)} was given up: the room is too cluttered to search")
            if motion is None:
                self.work.count_graph()  # `_why_not` builds one
                raise InfeasibleError(culprit, f"{impossible}: {_why_not(state, goal, self._place)}")
            if rollout.perform(motion.actions):
                # A script may have moved what was to be stood near.
                if not isinstance(goal, Stand) or goal.finish(rollout.state, Motion(motion.pose), MARGINS[-1]):
                    return
                continue
            failure = rollout.failure
            if not self._let_time_pass():
                raise InfeasibleError(culprit, f"{impossible}: {failure}")
        raise InfeasibleError(culprit, f"{impossible}: the scene keeps changing on the way")

    def _check_trigger(self, event: Fact) -> None:
        """Raises InfeasibleError if this event has started a script that will move what the plan has set down."""
        verb, name, state = event[0], event[1], self._rollout.state
        if state.history.triggered_at is None:
            if verb in _RELEASES and state.layout.things[name].config.triggered_by:
                self._set_down_early[name] = event
            elif verb == "pickup":
                self._set_down_early.pop(name, None)
        elif early := next(iter(self._set_down_early.values()), None):
            raise InfeasibleError(early, f"{_shown(early)} would be undone by the script that {_shown(event)} starts")

    def _let_time_pass(self) -> bool:
        """Waits for a restriction or a script that has spoilt a motion. False if waiting cannot help."""
        rollout = self._rollout
        before = rollout.state
        if before.allowed(before.step):
            rollout.sit_out_restrictions()
        elif before.setup.scripts:
            rollout.perform(["Pass"] * _PAUSE)
        return rollout.state.step > before.step

    def _motion_goal(self, event: Fact, approach: Fact | None) -> tuple[MotionGoal, Fact]:
        """The event's motion goal, and the event to ban if that is not reached.

        The ban should rule out as little as it can. Banning `approach(ball, place.1)` leaves the planner free to pick
        the ball up from another place, and banning an aim leaves it free to drop the ball elsewhere.
        """
        verb, name, state = event[0], event[1], self._rollout.state
        if verb in _WANTS_NEAR:
            kept = self._nearness if verb.startswith("stay") else []
            self._nearness = [*kept, (name, _WANTS_NEAR[verb])]
            return Stand(self._nearness), event
        self._nearness = []
        ids = [self._native_ids[each] for each in event[1:]]
        if unfit := [each for each in ids if "," in each or "=" in each or each != each.strip()]:
            raise InfeasibleError(event, f"no action string can hold the id {unfit[0]!r}")
        native = "InteractWithAgent" if verb == "interact" else f"{verb.capitalize()}Object"
        action = f"{native},objectId={ids[0]}"
        if verb not in _RELEASES:
            return Use(name, action), approach or event
        aims = [aim for aim in self._aims if aim[1] == name]
        self._aims = [aim for aim in self._aims if aim not in aims]
        # `aim_on(x, y)` asks for `on(x, y)`, and so on. `aim_alone` and `aim_away_from` say what must not come about.
        results = [(word, *aim[1:]) for aim in aims if (word := aim[0].removeprefix("aim_")) in WORDS]
        avoided = [("next_to", *aim[1:]) for aim in aims if aim[0] == "aim_away_from"]
        if verb != "put":
            release = Release(name, action, results, avoided, alone=("aim_alone", name) in aims)
            return release, aims[0] if aims else event
        results.append((state.layout.things[event[2]].relation, name, event[2]))
        goal = Use(event[2], f"{action},receptacleObjectId={ids[1]}", results, avoided)
        may_work_elsewhere = len(self._places) > 1 and not aims
        return goal, approach if approach and may_work_elsewhere else event


def _find_motion(state: State, goal: MotionGoal, place: Place, work: _Work) -> Motion | None:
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


def _promising_routes(
    state: State, space: FreeSpace, goal: MotionGoal, place: Place, margins: Margins, work: _Work
) -> Iterator[list[Spot]]:
    """Routes to the candidate spots in the place that pass the goal's test, shortest first."""
    start, layer = space.spot_of(state.pose), space.layer_at(place.level)
    if start is None or layer is None:
        return
    points = list(goal.candidates(state, margins))
    if isinstance(goal, Use):
        points += layer.edge_near(state.layout.figures[goal.subject].box, REACH - margins.reach)
    spots = [Spot(layer.level, *point) for point in points if layer.holds(point)]
    for route in islice(routes(space, start, [spot for spot in spots if place.holds(spot)]), goal.most_tries):
        if work.is_spent:
            return
        work.count_try(goal)
        before, end = route[-2:]
        arrival = replace(state.pose, x=end.x, z=end.z, feet=end.level, heading=bearing(before.point, end.point))
        if goal.finish(state, Motion(arrival), margins):
            yield route


def _shown(event: Fact) -> str:
    if event[0] in _WANTS_NEAR:
        near = show_fact(("near", event[1]))
        return near if _WANTS_NEAR[event[0]] else f"not {near}"
    return show_fact(event)


def _why_not(state: State, goal: MotionGoal, place: Place) -> str:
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
    if any(solid.slope for solid in layout.obstacles):
        return f"no level or downward way leads to {name}; it needs a ramp, and ramps are not planned"
    if any(thing.is_tool for thing in layout.things.values()):
        return f"no way leads to within reach of {name}; it needs a tool, and the use of tools is not planned"
    return f"no way leads to within reach of {name}"
