"""Small missions and short programs, for tests."""

from groundplan.instances.instance import Instance
from groundplan.io.documents import Document
from groundplan.validation.replay import Run
from groundplan.worlds.arena.formats.missions import read_missions
from groundplan.worlds.arena.sim.actions import format_step, parse_action
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from groundplan.worlds.arena.sim.words import INTERACTIONS
from groundplan.worlds.arena.world import Arena

DOORS = [f"Door_01_{number}" for number in range(1, 8)]


def thing(name, at=None, room=None, fields=None, **states):
    """A CDF object entry."""
    spelt = {key: str(value).lower() if isinstance(value, bool) else value for key, value in states.items()}
    return {
        "name": name,
        "state": [{key: value} for key, value in spelt.items()],
        "location": [{at: "in"}] if at else [],
        "roomLocation": [room] if room else [],
        **(fields or {}),
    }


def goal(*atoms, relation="and", **fields):
    """A CDF goal, from atoms such as `"Bowl_01_1 isHot=true"`."""
    states = [dict([atom.split(" ", 1)]) for atom in atoms]
    return {"object_states": states, "object_states_relation": relation, **fields}


def condition(context, name, expression):
    return {"context": context, "stateName": name, "expression": expression}


def cdf(*things, goals=(), conditions=(), start="BreakRoom"):
    """A CDF in which every door that `things` leaves out is open."""
    named = [entry["name"] for entry in things]
    doors = [thing(door, isOpen=True) for door in DOORS if door not in named]
    return {
        "scene": {"roomLocation": [start], "required_objects": [*things, *doors]},
        "task_goals": list(goals),
        "stateconditions": list(conditions),
    }


def load(value, building=None):
    (entry,) = read_missions(Document.of(value, "mission"), building)
    return entry.read()


def mission(*things, **parts):
    return load(cdf(*things, **parts))


def program(script):
    """Actions from `"pickup X; place Y"`, with a Goto before each interaction unless it ends in `!`."""
    events = []
    for step in filter(str.strip, script.split(";")):
        verb, target = step.split()
        if not verb.startswith("goto") and not target.endswith("!"):
            events.append(("goto", target))
        events.append((verb, target.rstrip("!")))
    return [format_step(event, number) for number, event in enumerate(events)]


def play(state, script):
    """The simulator after a script that must succeed."""
    simulator = ArenaSimulator(state)
    for action in program(script):
        outcome = simulator.step(action)
        assert outcome.ok, (action, outcome.reason)
    return simulator


def achieves(state, actions, formula=None):
    """Whether every action succeeds and the goal is then met."""
    world = Arena({})
    return Run(Instance(world, world.scene(state), formula or state.goal), "builtin").play(actions).verdict().passed


def interactions(actions):
    """A program without its walking, as `program` reads it."""
    parsed = map(parse_action, actions)
    return [f"{action.verb} {action.target}" for action in parsed if action.verb in INTERACTIONS]
