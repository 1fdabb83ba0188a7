"""Turns a plan's events into action strings, finding the way to each object."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from groundplan.model.facts import Fact, show_fact
from groundplan.runtime.budget import check_time
from groundplan.worlds.mcs.encoding.facts import Survey, relation_of
from groundplan.worlds.mcs.encoding.places import Place
from groundplan.worlds.mcs.encoding.rollout import Rehearsal
from groundplan.worlds.mcs.encoding.terrain import Spot, Terrain
from groundplan.worlds.mcs.refinement.motion_goals import MARGINS, Errand, Margins, Release, Stand, Use
from groundplan.worlds.mcs.refinement.routes import routes
from groundplan.worlds.mcs.refinement.steering import Motion, Steering, bearing
from groundplan.worlds.mcs.sim.body import STEP_UP, Pose
from groundplan.worlds.mcs.sim.sight import REACH
from groundplan.worlds.mcs.sim.state import State
from groundplan.worlds.mcs.sim.words import VERBS
from groundplan.worlds.world import InfeasibleError

_MOST_WALKS = 25
"""How many promising spots are walked to, for each set of margins."""
_MOST_SETBACKS = 12
_MOST_WORK = 500_000
"""For one step of a plan, and for all the failed translations of one goal. A unit takes a few microseconds."""
_LEAST_CLUTTER = 30
_PAUSE = 5
_STANDS = {"go_to": True, "stay_near": True, "leave": False, "stay_clear": False}


def translate(steps: Sequence[Sequence[Fact]], survey: Survey) -> list[list[str]]:
    """For each step's events, the actions. The first step's begin with the scene's opening."""
    translator = _Translator(survey)
    try:
        return [translator.actions_for(events) for events in steps]
    except InfeasibleError as objection:
        objection.effort = translator.work.done / _MOST_WORK
        raise


class _Work:
    """A count, not a clock, so that the same scene gives the same answer on any machine."""

    def __init__(self, state: State) -> None:
        self._clutter = max(len(state.layout.figures), _LEAST_CLUTTER)
        self.done, self._limit = 0, _MOST_WORK

    def begin_step(self) -> None:
        self._limit = self.done + _MOST_WORK

    @property
    def is_spent(self) -> bool:
        return self.done >= self._limit

    def count_try(self, errand: Errand) -> None:
        check_time()
        self.done += self._clutter * errand.cost

    def count_map(self) -> None:
        """Sight lines join every pair of corners."""
        self.done += self._clutter**2


class _Translator:
    def __init__(self, survey: Survey) -> None:
        self._places = survey.places.by_name
        self._rehearsal = Rehearsal(survey.opening.state)
        self._rehearsal.actions += survey.opening.actions
        self._given = 0
        self.work = _Work(survey.opening.state)
        self._wishes: list[tuple[str, bool]] = []
        self._aims: list[Fact] = []
        self._place = next(iter(self._places.values()))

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
            elif verb in VERBS or verb in _STANDS:
                self._carry_out(event, approach)
                approach = None
        actions, self._given = self._rehearsal.actions[self._given :], len(self._rehearsal.actions)
        return actions

    def _carry_out(self, event: Fact, approach: Fact | None) -> None:
        rehearsal = self._rehearsal
        errand, culprit = self._errand(event, approach)
        if rehearsal.state.progress.triggered_at is not None:
            rehearsal.wait()
        self.work.begin_step()
        for _ in range(_MOST_SETBACKS):
            rehearsal.perform(rehearsal.state.forced_actions())
            state = rehearsal.state
            motion = _find_motion(state, errand, self._place, self.work)
            if motion is None and self.work.is_spent:
                raise InfeasibleError(culprit, f"{_shown(event)} was given up: the room is too cluttered to search")
            if motion is None:
                self.work.count_map()
                raise InfeasibleError(
                    culprit, f"{_shown(event)} cannot be done: {_why_not(state, errand, self._place)}"
                )
            if rehearsal.perform(motion.actions):
                # A script may have moved what was to be stood near.
                if not isinstance(errand, Stand) or errand.finish(rehearsal.state, Motion(motion.pose), MARGINS[-1]):
                    return
                continue
            trouble = rehearsal.trouble
            if not self._let_time_pass():
                raise InfeasibleError(culprit, f"{_shown(event)} cannot be done: {trouble}")
        raise InfeasibleError(culprit, f"{_shown(event)} cannot be done: the scene keeps changing on the way")

    def _let_time_pass(self) -> bool:
        """After a setback that the scene's timetable caused. False if waiting cannot help."""
        rehearsal = self._rehearsal
        before = rehearsal.state
        if before.allowed(before.step):
            rehearsal.sit_out_restrictions()
        elif before.setting.scripts:
            rehearsal.perform(["Pass"] * _PAUSE)
        return rehearsal.state.step > before.step

    def _errand(self, event: Fact, approach: Fact | None) -> tuple[Errand, Fact]:
        """With the event to rule out if it proves impossible: the most particular one."""
        verb, name, state = event[0], event[1], self._rehearsal.state
        if verb in _STANDS:
            kept = self._wishes if verb.startswith("stay") else []
            self._wishes = [*kept, (name, _STANDS[verb])]
            return Stand(self._wishes), event
        self._wishes = []
        ids = [state.native_id(each) for each in event[1:]]
        if unfit := [each for each in ids if "," in each or "=" in each or each != each.strip()]:
            raise InfeasibleError(event, f"no action string can hold the id {unfit[0]!r}")
        native = "InteractWithAgent" if verb == "interact" else f"{verb.capitalize()}Object"
        action = f"{native},objectId={ids[0]}"
        if verb not in ("put", "drop", "throw"):
            return Use(name, action), approach or event
        aims = [aim for aim in self._aims if aim[1] == name]
        self._aims = [aim for aim in self._aims if aim not in aims]
        results = [(aim[0].removeprefix("aim_"), *aim[1:]) for aim in aims if len(aim) == 3]
        if verb != "put":
            return Release(name, action, results, ("aim_alone", name) in aims), aims[0] if aims else event
        results.append((relation_of(state, event[2]), name, event[2]))
        errand = Use(event[2], f"{action},receptacleObjectId={ids[1]}", results)
        return errand, approach if approach and len(self._places) > 1 and not aims else event


def _find_motion(state: State, errand: Errand, place: Place, work: _Work) -> Motion | None:
    """The shortest walk that is found to a pose from which the errand works, with the widest margins possible."""
    if errand.subject and errand.subject not in state.layout.figures:
        return None
    pose = state.pose
    for margins in MARGINS:
        is_there = place.holds(Spot(pose.feet, pose.x, pose.z))
        if is_there and (motion := errand.finish(state, Motion(pose), margins)):
            return motion
        if work.is_spent:
            break
        work.count_map()
        terrain = Terrain(state.layout, pose.feet, margins.route, rounded=margins.is_tight)
        steering = Steering(state, terrain, margins.clearance)
        for route in islice(_promising_routes(state, terrain, errand, place, margins, work), _MOST_WALKS):
            work.count_try(errand)
            walked = steering.follow(route)
            if walked and (motion := errand.finish(state, walked, margins)):
                return motion
    return None


def _promising_routes(
    state: State, terrain: Terrain, errand: Errand, place: Place, margins: Margins, work: _Work
) -> Iterator[list[Spot]]:
    start = terrain.spot_of(state.pose)
    deck = next((deck for deck in terrain.decks.values() if abs(deck.level - place.level) <= STEP_UP), None)
    if start is None or deck is None:
        return
    points = list(errand.stands(state, margins))
    if isinstance(errand, Use) and errand.subject:
        points += deck.edge_near(state.layout.figures[errand.subject].box, REACH - margins.reach)
    spots = [Spot(deck.level, *point) for point in points if deck.holds(point)]
    for route in islice(routes(terrain, start, [spot for spot in spots if place.holds(spot)]), errand.most_tries):
        if work.is_spent:
            return
        work.count_try(errand)
        before, end = route[-2:]
        heading = bearing(Pose(before.x, before.z), end.point)
        if errand.finish(
            state, Motion(replace(state.pose, x=end.x, z=end.z, feet=end.level, heading=heading)), margins
        ):
            yield route


def _shown(event: Fact) -> str:
    if event[0] in _STANDS:
        return ("" if _STANDS[event[0]] else "not ") + show_fact(("near", event[1]))
    return show_fact(event)


def _why_not(state: State, errand: Errand, place: Place) -> str:
    layout, name = state.layout, errand.subject
    if name is None:
        return "no free spot for it can be walked to"
    if name not in layout.figures:
        return f"{name} is not in the room by then"
    if state.pose.feet < -STEP_UP:
        return "the performer is in a hole"
    box, margins = layout.figures[name].box, MARGINS[-1]
    terrain = Terrain(layout, state.pose.feet, margins.route, rounded=True)
    start = terrain.spot_of(state.pose)
    spots = [
        Spot(deck.level, *point)
        for point in Stand([(name, True)]).stands(state, margins)
        for deck in terrain.decks.values()
        if deck.holds(point) and abs(box.bottom - deck.level) < REACH
    ]
    if start and any(routes(terrain, start, spots)):
        if not any(map(place.holds, spots)):
            return f"the way to {name} cannot be walked back, and the goal also needs what lies elsewhere"
        return f"{name} can be walked to, but {errand.hindrance}"
    if any(solid.slope for solid in layout.obstacles):
        return f"no level or downward way leads to {name}; it needs a ramp, and ramps are not planned"
    if any(thing.is_tool for thing in layout.things.values()):
        return f"no way leads to within reach of {name}; it needs a tool, and the use of tools is not planned"
    return f"no way leads to within reach of {name}"
