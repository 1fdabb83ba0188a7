"""An ALFRED trial: traj_data.json gives the task, and the initial_state.pddl beside it gives the objects.

The PDDL file is ALFWorld's. It is searched with patterns and not parsed, as only its object ids and a few of its
predicates are needed. An id spells its object's position, and the PDDL comes from a second run of the scene, in which
an object can settle a little differently. So its ids are matched to those of the expert's plan, which ran in THOR.
"""

import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.thor.formats.alfred_poses import pose_at, with_poses
from groundplan.worlds.thor.formats.alfred_task import read_task
from groundplan.worlds.thor.formats.builder import SceneBuilder, checked, position_in_id
from groundplan.worlds.thor.sim.geometry import Pose
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.thor.sim.tables import object_type

PROBLEM_FILE = "initial_state.pddl"

_ESCAPES = {"_bar_": "|", "_minus_": "-", "_plus_": "+", "_dot_": ".", "_comma_": ","}
_SECTIONS = re.compile(r"\(\s*:(objects|init|goal)\b", re.IGNORECASE)
_OBJECT_ID = re.compile(r"(?<!\S)(?!loc\|)\w+\|\S+")  # `loc|...` is a place for the agent to stand
_PREDICATES = "inReceptacle|inReceptacleObject|opened|isOn|isCool|objectAtLocation|receptacleAtLocation"
_FACT = re.compile(rf"\(\s*({_PREDICATES})\s+([^()]+)\)", re.IGNORECASE)

_SAME_OBJECT_METRES = 0.05


class _Toggle(Struct, rename="camel"):
    object_type: str
    is_on: bool


class _Setup(Struct):
    floor_plan: str = ""
    dirty_and_empty: bool = False
    object_toggles: list[_Toggle] | None = None
    init_action: dict[str, Any] | None = None


class _LowAction(Struct):
    api_action: dict[str, Any]


class _Plan(Struct):
    low_actions: list[_LowAction] = []


class _Trial(Struct):
    task_type: str
    pddl_params: dict[str, Any]
    scene: _Setup
    plan: _Plan | None = None


def read_trial(value: object, place: str, path: Path | None) -> State:
    trial = checked(value, _Trial, place)
    task = read_task(value, place)
    problem = _problem_beside(path, place)
    declared, facts = _read_problem(problem)
    scene = SceneBuilder(problem.place)
    real_id = _match_ids(scene, declared, _ids_in_plan(trial))

    toggles = {toggle.object_type: toggle.is_on for toggle in trial.scene.object_toggles or ()}
    if task.toggle_target:
        toggles.setdefault(task.toggle_target, False)
    for listed, name in real_id.items():
        kind = _type_of(name)
        # The PDDL lists only true facts. For the others, None leaves the object as its type usually starts.
        scene.add_typical(
            name,
            kind,
            position_in_id(name),
            open=("opened", listed) in facts or None,
            switched_on=toggles.get(kind, ("ison", listed) in facts or None),
            cold=("iscool", listed) in facts,
            dirty=trial.scene.dirty_and_empty,
            filled=False if trial.scene.dirty_and_empty else None,
        )
    for word, *names in facts:
        if word.startswith("inreceptacle"):
            if len(names) != 2:
                raise InputError(f"{problem.place}: inReceptacle takes two objects, not {' '.join(names)}")
            child, parent = (real_id.get(name, name) for name in names)
            scene.put(child, parent)
    state = scene.build(trial.scene.floor_plan, "2.1", task)
    poses = [(real_id.get(name, name), pose) for name, pose in _listed_poses(facts, problem.place)]
    if not (poses and trial.scene.init_action):
        return state
    return with_poses(state, poses, trial.scene.init_action, _expert_steps(trial), place)


def _listed_poses(facts: Iterable[tuple[str, ...]], place: str) -> Iterator[tuple[str, Pose]]:
    for word, *names in facts:
        if word.endswith("atlocation"):
            if len(names) != 2 or (pose := pose_at(names[1])) is None:
                raise InputError(
                    f"{place}: expected an object and a location like loc|-4|12|1|45, not {' '.join(names)}"
                )
            yield names[0], pose


def _expert_steps(trial: _Trial) -> list[dict[str, Any]]:
    return [low.api_action for low in trial.plan.low_actions] if trial.plan else []


def _problem_beside(path: Path | None, place: str) -> Document:
    if path is None or not path.with_name(PROBLEM_FILE).exists():
        raise InputError(
            f"{place}: an ALFRED trial does not say what is in what, so it needs {PROBLEM_FILE} in the same "
            "folder; ALFWorld's json_2.1.1 data has one for each trial"
        )
    return Document.read(path.with_name(PROBLEM_FILE))


def _read_problem(problem: Document) -> tuple[list[str], dict[tuple[str, ...], None]]:
    """The object ids, and the facts in sorted order. `openable` is not read: experts open drawers that lack it."""
    text = re.sub(r";.*", "", problem.text)
    for escape, character in _ESCAPES.items():
        text = text.replace(escape, character)
    parts = _SECTIONS.split(text)  # the preamble, then each section's name and its body
    sections = dict(zip(map(str.lower, parts[1::2]), parts[2::2], strict=True))
    for section in ("objects", "init"):
        if section not in sections:
            raise InputError(f"{problem.place}: has no (:{section} ...) section")
    # A complete section has one more `)` than `(`, as the split took its opening bracket.
    if sections["init"].count("(") >= sections["init"].count(")"):
        raise InputError(f"{problem.place}: the (:init ...) section is cut off")
    # A slice that the file declares does not exist at the start.
    declared = {name for name in _OBJECT_ID.findall(sections["objects"]) if _whole(name) == name}
    if not declared:
        raise InputError(f"{problem.place}: declares no object with a THOR id")
    facts = [(word.lower(), *names.split()) for word, names in _FACT.findall(sections["init"])]
    of_wholes = (fact for fact in facts if all(_whole(name) == name for name in fact[1:]))
    return sorted(declared), dict.fromkeys(sorted(of_wholes))


def _type_of(name: str) -> str:
    """`Sink|x|y|z|SinkBasin` is a SinkBasin."""
    parts = name.split("|")
    return parts[4] if len(parts) > 4 else parts[0]


def _whole(name: str) -> str:
    """The id of what a piece is cut from; any other id as it is."""
    parts = name.split("|")
    return "|".join(parts[:4]) if object_type(parts[0]).piece else name


def _ids_in_plan(trial: _Trial) -> list[str]:
    named = (step.get(key) for step in _expert_steps(trial) for key in ("objectId", "receptacleObjectId"))
    return list(dict.fromkeys(_whole(name) for name in named if isinstance(name, str) and position_in_id(name)))


def _match_ids(scene: SceneBuilder, declared: list[str], used: list[str]) -> dict[str, str]:
    """THOR's id for each one that the PDDL declares.

    An id that only the plan uses replaces the nearest unclaimed one of its type. If none is near, it is a new object.
    """
    real_id = {name: name for name in declared}
    for name in used:
        if name in real_id:
            continue
        candidates = [other for other in declared if real_id[other] not in used and _type_of(other) == _type_of(name)]
        distance, nearest = min(((_distance(name, other), other) for other in candidates), default=(math.inf, name))
        if distance <= _SAME_OBJECT_METRES:
            real_id[nearest] = name
            scene.guess(name, f"it is taken to be the {nearest} of {PROBLEM_FILE}")
        else:
            real_id[name] = name
            scene.guess(name, f"only the expert's plan names it, so {PROBLEM_FILE} cannot say what it is in")
    return real_id


def _distance(name: str, other: str) -> float:
    here, there = position_in_id(name), position_in_id(other)
    return math.dist(astuple(here), astuple(there)) if here and there else math.inf
