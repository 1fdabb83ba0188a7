"""Turns a plan's events into action strings, finding the way to each object.

The events are taken in order, and nothing is taken back. Directions such as `approach` and `aim_next_to` are only
noted. An event that needs the performer somewhere becomes a motion goal, and `motion_search` finds a motion for it. The
use of a tool takes many motions, and is left to `hauling`.

Each motion is run in a rollout, where scripts and restrictions apply, and is sought again if they get in the way.
If there is no motion, `InfeasibleError` names an event for the core to ban.
"""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from groundplan.model.facts import Fact, show_fact
from groundplan.model.scene import Scene
from groundplan.worlds.mcs.encoding.facts import SceneEncoding, encoding_of
from groundplan.worlds.mcs.encoding.rollout import Rollout, is_on_the_move
from groundplan.worlds.mcs.refinement.hauling import fetched
from groundplan.worlds.mcs.refinement.motion_goals import MARGINS, MotionGoal, Nudge, Release, Stand, Use
from groundplan.worlds.mcs.refinement.motion_search import MOST_WORK, Work, find_meeting, find_motion, why_not
from groundplan.worlds.mcs.refinement.steering import Motion
from groundplan.worlds.mcs.sim.placing import is_too_full
from groundplan.worlds.mcs.sim.state import State
from groundplan.worlds.mcs.sim.words import VERBS, WORDS
from groundplan.worlds.world import InfeasibleError

_MOST_SETBACKS = 12
"""How often a motion is sought for one event, while the scene's scripts or restrictions spoil it."""
_PAUSE = 5
"""The steps to wait for a script to get out of the way."""
_RELEASES = ("put", "drop", "throw")
_WANTS_NEAR = {"go_to": True, "stay_near": True, "leave": False, "stay_clear": False}
"""The directions that say where to stand. Those that begin with `stay` add to the one before."""

_latest: WeakKeyDictionary[Scene[State], "_Translator"] = WeakKeyDictionary()
"""Each scene's latest translation that succeeded. It is kept for as long as the scene is."""


def translate(steps: Sequence[Sequence[Fact]], scene: Scene[State]) -> list[list[str]]:
    """For each step's events, the actions. The first step's begin with the scene's opening.

    A goal that is planned in parts has its first part translated, and later all of them. So if these steps begin with
    those of the scene's latest translation, that one is continued.
    """
    translator = _latest.pop(scene, None)
    if translator is None or translator.steps != list(steps[: len(translator.steps)]):
        translator = _Translator(encoding_of(scene))
    try:
        for events in steps[len(translator.steps) :]:
            translator.steps.append(events)
            translator.groups.append(translator.actions_for(events))
    except InfeasibleError as error:
        error.effort = translator.work.done / MOST_WORK
        raise
    _latest[scene] = translator
    return list(map(list, translator.groups))


class _Translator:
    def __init__(self, encoding: SceneEncoding) -> None:
        self.steps: list[Sequence[Fact]] = []
        self.groups: list[list[str]] = []
        """The actions for each of the steps so far."""
        self._places = encoding.places.by_name
        self._rollout = Rollout(encoding.opening.state)
        self._rollout.actions += encoding.opening.actions
        self._native_ids = encoding.start.setup.ids
        self.work = Work(encoding.opening.state)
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
        done: set[Fact] = set()  # the events that an earlier one of the step has seen to
        for event in events:
            verb = event[0]
            if verb in ("enter", "approach", "go_to", "leave"):
                # The way into a place is found along with the way to whatever is done there.
                self._place = self._places.get(event[-1], self._place)
            if verb == "approach":
                approach = event
            elif verb.startswith("aim_"):
                self._aims.insert(0, event)
            elif verb == "fetch_with":
                self._fetch(event)
                done = {("rotate", event[1]), ("move", event[1])}
            elif (verb in VERBS or verb in _WANTS_NEAR) and event not in done:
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
            find = find_meeting if goal.subject and _needs_timing(state, goal.subject) else find_motion
            motion = find(state, goal, self._place, self.work)
            if motion is None and self.work.is_spent:
                raise InfeasibleError(culprit, f"{_shown(event)} was given up: the room is too cluttered to search")
            if motion is None:
                self.work.count_graph()  # `why_not` builds one
                raise InfeasibleError(culprit, f"{impossible}: {why_not(state, goal, self._place)}")
            if rollout.perform(motion.actions):
                if event[0] == "interact":
                    rollout.sit_out_answer(event[1])
                # A script may have moved what was to be stood near.
                if not isinstance(goal, Stand) or goal.finish(rollout.state, Motion(motion.pose), MARGINS[-1]):
                    return
                continue
            failure = rollout.failure
            if not self._let_time_pass():
                raise InfeasibleError(culprit, f"{impossible}: {failure}")
        raise InfeasibleError(culprit, f"{impossible}: the scene keeps changing on the way")

    def _fetch(self, event: Fact) -> None:
        _, tool, name, _ = event
        self._nearness = []
        self.work.begin_step()
        self._rollout.sit_out_restrictions()
        actions = fetched(self._rollout.state, tool, name, self._place, self.work)
        if actions is None:
            raise InfeasibleError(event, f"no way was found to push or pull {name} into reach with {tool}")
        self._rollout.perform(actions)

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
        elif before.setup.scripts or before.setup.agents:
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
        if verb in ("move", "rotate"):
            return Nudge(name, action), approach or event
        if verb not in _RELEASES:
            return Use(name, action), approach or event
        aims = [aim for aim in self._aims if aim[1] == name]
        self._aims = [aim for aim in self._aims if aim not in aims]
        results, avoided = _aimed_at(aims)
        if verb != "put":
            release = Release(name, action, results, avoided, alone=("aim_alone", name) in aims)
            return release, aims[0] if aims else event
        if event[2] in state.layout.figures and is_too_full(state.layout, name, event[2]):
            raise InfeasibleError(event, f"{_shown(event)} cannot be done: {event[2]} has no room for {name}")
        results.append((state.layout.things[event[2]].relation, name, event[2]))
        goal = Use(event[2], f"{action},receptacleObjectId={ids[1]}", results, avoided)
        may_work_elsewhere = len(self._places) > 1 and not aims
        return goal, approach if approach and may_work_elsewhere else event


def _aimed_at(aims: Sequence[Fact]) -> tuple[list[Fact], list[Fact]]:
    """The facts that must hold once the object is let go, and those that must not.

    `aim_on(x, y)` asks for `on(x, y)`, and so on. `aim_away_from` rules out any contact that no other aim asks for.
    """
    results = [(word, *aim[1:]) for aim in aims if (word := aim[0].removeprefix("aim_")) in WORDS]
    contacts: list[Fact] = []
    for _, name, other in (aim for aim in aims if aim[0] == "aim_away_from"):
        contacts += [("next_to", name, other), ("on_top_of", name, other), ("on_top_of", other, name)]
    return results, [fact for fact in contacts if fact not in results]


def _needs_timing(state: State, name: str) -> bool:
    """Whether it matters when the performer gets to the object. An agent cannot be spoken to during some gestures."""
    return is_on_the_move(state, name) or bool(state.layout.things[name].config.actions)


def _shown(event: Fact) -> str:
    if event[0] in _WANTS_NEAR:
        near = show_fact(("near", event[1]))
        return near if _WANTS_NEAR[event[0]] else f"not {near}"
    return show_fact(event)
