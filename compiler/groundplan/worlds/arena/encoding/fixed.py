"""What holds in every state of a mission: what the tables say of each type, how the building and its machines are
connected, and the ids that their products will have.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain, pairwise, product

from groundplan.io.resources import read_table
from groundplan.model.facts import Fact
from groundplan.worlds.arena.sim.layout import Layout
from groundplan.worlds.arena.sim.tables import SPAWNED, accepts, anchors, controls, object_types, products, type_of

PROPERTIES = (
    *("pickupable", "openable", "breakable", "receptacle", "toggleable", "powerable", "dirtyable"),
    *("fillable", "heatable", "chillable", "cookable", "eatable", "infectable", "decor"),
)

CAPACITIES = {1: "one_anchor", 2: "two_anchors", 3: "three_anchors", 4: "four_anchors"}


def fixed_facts(layout: Layout) -> Iterator[Fact]:
    return chain(_types(layout), _building(layout), _anchors(layout), _machines(layout), _products(layout))


@cache
def _roles() -> Mapping[str, frozenset[str]]:
    return {row["role"]: frozenset(row["types"].split()) for row in read_table("arena", "roles")}


def _playing(role: str, layout: Layout) -> list[str]:
    return [name for kind in _roles()[role] for name in layout.of_type(kind)]


def _types(layout: Layout) -> Iterator[Fact]:
    for prop in PROPERTIES:
        yield from ((prop, name) for name in layout.having(prop))
    for role in _roles():
        yield from ((role, name) for name in _playing(role, layout))
    items = layout.having("pickupable")
    yield from (("fixture", name) for name in filter(type_of, layout.objects.keys() - items))
    yield from (("usual_color", name, color) for name in items for color in object_types()[type_of(name)].colors)
    for role, devices in (
        ("cartridge", layout.of_type("Printer_3D")),
        ("laser_part", layout.of_type("Laser")),
        ("disk", layout.having("infectable")),
    ):
        yield from (("made_for", *pair) for pair in product(_playing(role, layout), devices))
    yield from ((f"guessed_{aspect}", name) for aspect, name in layout.guessed_aspects)


def _building(layout: Layout) -> Iterator[Fact]:
    yield from (("room", room) for room in layout.exits)
    yield from (("door", door) for door in layout.doors)
    yield from (("security_door", door) for door in layout.security_doors)
    for name, puddle in layout.puddles.items():
        yield from (("wets", name, cord) for cord in puddle.cords)
        yield from (("past_puddle", other, name) for other in (name, puddle.door))


def _anchors(layout: Layout) -> Iterator[Fact]:
    items = layout.having("pickupable")
    for holder in layout.having("receptacle"):
        points = anchors().get(type_of(holder), ())
        fitting = [item for item in items if item != holder and accepts(holder, item)]
        yield from (("accepts", holder, item) for item in fitting)
        if len(points) in CAPACITIES:
            yield CAPACITIES[len(points)], holder
        if points:
            fits_everywhere = frozenset.intersection(*set(points))
            yield from (("bulky", item, holder) for item in fitting if type_of(item) not in fits_everywhere)
    for point in anchors()["Laser"]:
        parts = [item for item in items if type_of(item) in point]
        yield from (("same_anchor", *pair) for pair in product(parts, parts))


def _machines(layout: Layout) -> Iterator[Fact]:
    for name in layout.having("toggleable"):
        if type_of(name) not in controls() and type_of(name) not in _roles()["remote"]:
            yield "works", name, name
    for name, machine in layout.machines.items():
        control = controls()[type_of(name)]
        yield "works", name, machine
        if control.color:
            yield "tints", name, control.color
        if not control.mounted:
            yield "shows", name, machine
    for whole in set(layout.mounts.values()):
        yield from (("mounted", *pair) for pair in product(layout.with_parts(whole), repeat=2))
    yield from (("aims", *pair) for pair in layout.shelves.items())
    yield from (("blocked_by", *pair) for pair in layout.obstacles.items())
    yield from (("stocked", machine) for machine in layout.stocked)


def _products(layout: Layout) -> Iterator[Fact]:
    """A machine numbers its products of each type in a series. `follows` makes a plan use the ids in order."""
    series: dict[tuple[str, str], list[str]] = {}
    for name, kind in layout.objects.items():
        if SPAWNED in name and type_of(name):
            series.setdefault((name.partition(SPAWNED)[0], kind), []).append(name)
    sources = {name: made for kind, made in products().items() for name in layout.of_type(kind)}
    sources.update(layout.yesterday)
    yield from (("has_past", carrot) for carrot in layout.yesterday)
    for (machine, kind), names in series.items():
        names.sort(key=lambda name: int(name.rpartition("_")[2]))
        yield from (("makes", machine, name) for name in names)
        yield from (("follows", later, earlier) for earlier, later in pairwise(names))
        own_sources = [source for source, made in sources.items() if made == kind]
        yield from (("yields", *pair) for pair in product(own_sources, names))
