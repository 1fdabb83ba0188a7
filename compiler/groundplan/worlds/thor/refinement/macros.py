"""Expands ALFRED's subgoals into the low-level actions that its experts take for them (gen/game_states).

A subgoal opens the door that it needs and closes it again. Only a GotoLocation moves the agent, so a plan that lacks
one is judged as it stands. Where a subgoal names a class, the instance is chosen in the goal's favour.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.model.formula import Formula
from groundplan.model.program import BadStep, Mistake, NativeAction, Outcome, ProgramItem, Reading
from groundplan.worlds.kit.written.binding import Binding, Label, OpenStep, bind_labels
from groundplan.worlds.thor.formats.subgoals import APPLIANCE_FOR, ENDINGS, GOTO, Subgoal
from groundplan.worlds.thor.refinement.routes import Teleports
from groundplan.worlds.thor.refinement.travel import LOOK_AT, Guide
from groundplan.worlds.thor.sim.geometry import Pose
from groundplan.worlds.thor.sim.mode import Mode
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.world import InfeasibleError

_VERBS = {"PickupObject": "pick_up", "SliceObject": "slice", "OpenObject": "open", "CloseObject": "close"}


def expand(plan: Sequence[Subgoal | BadStep], state: State, mode: Mode, goal: Formula | None) -> list[ProgramItem]:
    subgoals = [subgoal for subgoal in plan if isinstance(subgoal, Subgoal)]
    labels, candidates = _labels(subgoals, state)

    # 1. Choose the instances. How the agent gets to a pose makes no difference to that, and teleports are quickest.
    steps = [
        OpenStep([label] if label else [], partial(_outcomes, subgoal, label), is_walk=subgoal.name == GOTO)
        for subgoal, label in zip(subgoals, labels, strict=True)
    ]
    navigation = "teleport" if mode.strict and mode.travels_in(state) else "none"
    binding = bind_labels(steps, candidates, ThorSimulator(state, replace(mode, navigation=navigation)), goal)

    # 2. Run the plan with them, since what a subgoal comes to depends on the state.
    simulator, unused = ThorSimulator(state, mode), iter(labels)
    program: list[ProgramItem] = []
    for subgoal in plan:
        if isinstance(subgoal, BadStep):
            program.append(subgoal)
            continue
        label = next(unused)
        if reason := _hand_is_wrong(simulator, subgoal):
            program.append(BadStep(subgoal.written, Mistake.NOT_HELD, reason))
            continue
        for action in _actions(simulator, subgoal, binding[label] if label else None):
            simulator.step(action)
            program.append(Reading(subgoal.written, action))
    return program


def _labels(subgoals: Sequence[Subgoal], state: State) -> tuple[list[Label | None], dict[Label, list[str]]]:
    """Each subgoal's label, and the objects that each label may stand for.

    A goto with only a class to go by shares the label of the next subgoal: it leads to where that can be done. Its own
    class says which instances to try first.
    """
    labels: list[Label | None] = []
    candidates: dict[Label, list[str]] = {}
    there: set[str] = set()
    for index, subgoal in enumerate(subgoals):
        following = subgoals[index + 1 : index + 2]
        if subgoal.name == GOTO:
            there = set(subgoal.targets)
        if not subgoal.targets:
            labels.append(None)
        elif subgoal.name == GOTO and following and following[0].name not in (GOTO, *ENDINGS):
            labels.append((f"subgoal {index + 1}", 1))
        else:
            labels.append(label := (f"subgoal {index}", 1))
            candidates[label] = sorted(subgoal.targets, key=lambda name: there.isdisjoint(state.status[name].parents))
    return labels, candidates


def _outcomes(subgoal: Subgoal, label: Label | None, simulator: ThorSimulator, binding: Binding) -> Iterator[Outcome]:
    if reason := _hand_is_wrong(simulator, subgoal):
        yield Outcome(False, "failed", reason)
    else:
        yield from map(simulator.step, _actions(simulator, subgoal, binding[label] if label else None))


def _actions(simulator: ThorSimulator, subgoal: Subgoal, target: str | None) -> list[NativeAction]:
    """At least one, so that every subgoal has its place in the verdict."""
    actions: list[NativeAction] = []
    if subgoal.name == GOTO:
        actions += _way(simulator, subgoal.pose, target)
    elif target is not None:
        actions += map(simulator.step_for, _events(simulator, subgoal, target))
    return actions or [{"action": "Pass"}]


def _hand_is_wrong(simulator: ThorSimulator, subgoal: Subgoal) -> str | None:
    if subgoal.name != "PutObject" and subgoal.name not in APPLIANCE_FOR:
        return None
    if simulator.held is None:
        return "the agent is holding nothing"
    if subgoal.items is not None and simulator.held not in subgoal.items:
        return f"the agent is holding something else: {simulator.held}"
    return None


def _events(simulator: ThorSimulator, subgoal: Subgoal, target: str) -> list[Fact]:
    """What the subgoal comes to in the simulator's present state."""
    held = simulator.held or ""
    put, take_back = ("put", held, target), ("pick_up", held)
    open_it, close_it = ("open", target), ("close", target)
    match subgoal.name:
        case "CoolObject":
            return [open_it, put, close_it, open_it, take_back, close_it]
        case "HeatObject":
            return [open_it, put, close_it, ("switch_on", target), ("switch_off", target), open_it, take_back, close_it]
        case "CleanObject":
            # A basin without a faucet is switched on itself, which the simulator refuses in its own words.
            faucet = next((name for name, thing in simulator.things.items() if thing.basin == target), target)
            return [put, ("switch_on", faucet), ("switch_off", faucet), take_back]
        case "ToggleObject":
            return [("switch_off" if simulator.has(target, "switched_on") else "switch_on", target)]

    door = simulator.hidden_by(target)
    if subgoal.name == "PutObject" and simulator.things[target].has("hides") and simulator.is_closed(target):
        door = target
    event = put if subgoal.name == "PutObject" else (_VERBS[subgoal.name], target)
    return [("open", door), event, ("close", door)] if door else [event]


def _way(simulator: ThorSimulator, pose: Pose | None, target: str | None) -> list[NativeAction]:
    """To the pose, or else to where the target is in view. Where no walk is known, it is a teleport."""
    now = simulator.snapshot()
    if not (simulator.travels and now.pose and now.ground):
        return []
    guide = Guide(now, simulator.mode)
    if pose is None and target is not None:
        with suppress(InfeasibleError):
            pose = guide.stop_for(simulator, (LOOK_AT, target)).pose
    if pose is None:
        return []
    routes = guide.routes if guide.routes.length(now.pose, pose) < math.inf else Teleports(now.ground)
    return list(routes.steps(now.pose, pose))
