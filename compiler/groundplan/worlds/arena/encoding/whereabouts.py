"""The facts that say where one object is, and how much it bears.

They depend only on the object, on what it is in, and on what is directly in it. So from one state to another, they need
be worked out again only for the few objects that a move has touched.
"""

from collections.abc import Iterable, Iterator

from groundplan.model.facts import Fact
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.encoding.fixed import CAPACITIES
from groundplan.worlds.arena.sim.state import WorkingState
from groundplan.worlds.arena.sim.tables import SPAWNED, anchors, has, type_of


def whereabouts(state: WorkingState, name: str) -> set[Fact]:
    if name in state.layout.exits:
        return {("home", name, name)}
    if name == AGENT:
        return {("home", name, state.room[name])}
    if name not in state.layout.objects:  # a machine has made more products than the scene has names for
        return set(_place(state, name))
    return {*_place(state, name), *_homes(state, name), *_spot(state, name), *_load(state, name)}


def touched_by(changes: Iterable[Fact], state: WorkingState) -> set[str]:
    """All the objects whose whereabouts may differ in a state that differs from this one in these of its facts."""
    placements = [fact for fact in changes if fact[0] in ("on", "inside", "holding")]
    # A thing that was in a moved one, and is no longer, has moved too. So one state's contents are enough.
    moved = {name for fact in placements for name in state.with_contents(fact[1])}
    machines = [name for name in moved if name != AGENT and not has(name, "pickupable")]
    products = [name for machine in machines for name in state.layout.objects if name.startswith(machine + SPAWNED)]
    return moved.union(products, [fact[2] for fact in placements if fact[0] == "on"])


def _homes(state: WorkingState, name: str) -> Iterator[Fact]:
    """The rooms from which it is approached. A door has two, and a product yet to be made has its machine's."""
    if room := state.room.get(name) or state.room.get(name.partition(SPAWNED)[0]):
        yield from (("home", name, each) for each in state.layout.doors.get(name, (room,)))


def _place(state: WorkingState, name: str) -> Iterator[Fact]:
    if name in state.holder:
        yield "starts_on", name, state.holder[name]
    if name in state.room:
        yield "starts_present", name
        yield "lies_in", name, state.room[name]


def _spot(state: WorkingState, name: str) -> Iterator[Fact]:
    """Whether the robot can stand at it, where it is reached from, and whether it may be elsewhere later."""
    if not type_of(name):
        return
    # A mission may put a thing on something that is no receptacle.
    is_set_down = name in state.room and name != state.held
    if is_set_down and has(name, "pickupable") and not has(state.holder.get(name, ""), "receptacle"):
        yield "loose", name
    if name not in state.room or (spot := state.base(name)) == state.held:
        yield "movable", name
        return
    is_movable = any(has(each, "pickupable") for each in (name, *state.holders(name)))
    if is_movable:
        yield "movable", name
    if name == spot:
        yield "spot", name
    if name == spot or not is_movable:
        yield "fixed_at", name, spot


def _load(state: WorkingState, name: str) -> Iterator[Fact]:
    contents = state.contents(name)
    if contents and name in state.room:
        yield "starts_laden", name
    if has(name, "receptacle"):
        points = anchors().get(type_of(name), ())
        if points and len(points) not in CAPACITIES and len(contents) >= len(points):
            yield from (("crammed_with", name, item) for item in contents)
        if not points or len(points) - len(contents) >= 2:
            yield "roomy", name
