"""Random walks in MCS. Blind moves would seldom meet an object, so the path finder leads to one before each action."""

from contextlib import suppress

from groundplan.instances.reading import read_scene
from groundplan.options import Settings
from groundplan.worlds.mcs.encoding.facts import encoding_of
from groundplan.worlds.mcs.sim.actions import MOVES
from groundplan.worlds.mcs.sim.agents import is_getting_ready
from groundplan.worlds.world import InfeasibleError

_FORCES = ("Push", "Pull", "Torque", "Rotate", "Move")


def instance_of(scene, **options):
    return read_scene(scene, Settings.of(**options))


def random_walk(instance, chance, length):
    """Yields each action that is tried, refused ones included, with its outcome and the simulator after it.

    It ends after `length` successful steps, where the whole way to an object counts as one.
    """
    simulator, successes = instance.simulator("builtin"), 0
    for action in encoding_of(instance.scene).opening.actions:
        yield action, simulator.step(action), simulator
    things = instance.scene.state.layout.things
    usable = [name for name, it in things.items() if it.moveable or it.openable or it.receptacle or it.is_agent]
    hopeless = set()  # a search that fails is slow, so it is not repeated
    for _ in range(length):
        name = chance.choice(usable if usable and chance.random() < 0.9 else list(things))
        way = None if name in hopeless else _way_to(instance, simulator.snapshot(), name)
        if way is None:
            hopeless.add(name)
        for action in way or ():
            yield action, simulator.step(action), simulator
        successes += bool(way)
        for action in chance.sample(_actions_at(simulator.snapshot(), name, chance), 5):
            if successes >= length or simulator.snapshot().history.over:
                return
            outcome = simulator.step(action)
            successes += outcome.ok
            yield action, outcome, simulator
            while is_answering(simulator.snapshot()) and (waited := simulator.step("Pass")).ok:
                yield "Pass", waited, simulator


def is_answering(state):
    return any(is_getting_ready(state.layout.placements[name]) for name in state.setup.agents)


def _way_to(instance, state, name):
    """The translator's way to where the object can be handled, or else to near it. None if it finds none."""
    thing, placement = state.layout.things[name], state.layout.placements[name]
    if not placement.in_room or state.layout.shut_in_by(name):
        return []
    scene = instance.world.scene(state)
    here = next(iter(encoding_of(scene).places.by_name))
    verbs = {
        "close": thing.openable and placement.opened,
        "open": thing.openable and not placement.locked,
        "push": thing.moveable,
        "interact": thing.is_agent,
    }
    events = [(verb, name) for verb, applies in verbs.items() if applies][:1] or [("go_to", name, here)]
    with suppress(InfeasibleError):
        (actions,) = instance.world.translate([events], scene)
        return [action for action in actions if "objectId" not in action]
    return None


def _actions_at(state, name, chance):
    """Actions to draw from, whether or not they suit the object. The likelier ones come twice."""
    native = state.setup.ids
    held = native[chance.choice(state.history.held or [name])]
    actions = [f"{verb}Object,objectId={native[name]}" for verb in ("Pickup", "Pickup", "Open", "Close")]
    actions += [f"PutObject,objectId={held},receptacleObjectId={native[name]}"] * 2
    actions += [f"{chance.choice(('Drop', 'Drop', 'Throw'))}Object,objectId={held}"]
    actions += [f"{chance.choice(_FORCES)}Object,objectId={native[name]}", f"InteractWithAgent,objectId={native[name]}"]
    return [*actions, chance.choice(list(MOVES))]
