"""The keys that every CDF of Arena's has, each with the value that it has where a mission makes no use of it."""

from collections.abc import Mapping
from typing import Any

Json = dict[str, Any]


def completed(cdf: Mapping[str, Any]) -> Json:
    """The CDF with every key that it lacks."""
    whole: Json = {**_blank_cdf(), **cdf}
    scene = whole["scene"] = {**_blank_scene(), **cdf["scene"]}
    scene["required_objects"] = [{**_blank_object(), **entry} for entry in scene["required_objects"]]
    whole["task_goals"] = [{**_blank_goal(number), **goal} for number, goal in enumerate(whole["task_goals"] or ())]
    whole["stateconditions"] = whole["stateconditions"] or []
    return whole


def _blank_cdf() -> Json:
    moments = ("task_beginning", "task_procedure", "task_ending", "object_conditions")
    return {
        "task_description": "",
        "goal_text": "",
        "scene": {},
        "task_goals": [],
        "stateconditions": [],
        "game_interactions": {
            kind: {moment: [] for moment in moments} for kind in ("camera_movements", "game_messages")
        },
        "pastPortals": [{"PortalName": "past", "PortalStatus": False}],
        "futurePortals": [{"PortalName": "future", "PortalStatus": False}],
    }


def _blank_scene() -> Json:
    """`floor_plan` is the seed of Arena's random choices. With no `layoutOverride`, the layout is one of those."""
    return {
        "floor_plan": "1",
        "scene_id": "",
        "simbot_init": [],
        "roomLocation": [],
        "blacklisted_layouts": None,
        "layoutOverride": None,
        "required_objects": [],
    }


def _blank_object() -> Json:
    return {
        "name": "",
        "state": [],
        "location": [],
        "roomLocation": [],
        "condition": {},
        "colors": [],
        "printingObject": "",
        "associatedPastPortals": [],
        "associatedFuturePortals": [],
        "currentPortal": "",
        "yesterdayState": "",
        "dinoFood": "",
    }


def _blank_goal(number: int) -> Json:
    return {
        "goal_id": number,
        "object_states": [],
        "object_states_relation": "and",
        "preconditions": [],
        "description": None,
    }
