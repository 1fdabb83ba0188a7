"""Stages for a goal that wants the agent in two places at once, such as on the sofa and near the fridge.

No person could meet such a goal, but the simulator has loopholes that do. So there is no proof against it, and search
alone would hardly find the plan: it is long, and handles objects that no relaxed plan asks for. The stages say which
loophole to use, and each of them is an easy goal. There are three loopholes:

- A *chain*. Find brings the agent near a neighbour of anything that it is near, without leaving. So places that are
  joined by CLOSE edges can be gathered one link at a time.
- A *courier*. A thing keeps the room that it was carried from. A walk to it enters that room, and brings the agent
  near what the thing now lies on.
- *Chairs*. The agent keeps an ON edge to every seat that it has used, and a walk to itself brings it near them all. So
  it leaves a chair at each place, and sits on it once.

Whatever can be picked up is no place: it is brought along.

The last stage is the goal itself, so the stages are a stricter variant of it. If they fail, nothing is lost but time.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product

from groundplan.model.facts import Fact
from groundplan.model.formula import TRUE, Did, Formula, Literal, Or, all_of, conjuncts, has_history, in_order, terms
from groundplan.model.scene import AGENT, Scene
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.words import HANDS

_MAX_CHOICES = 50

_Chain = list[str]
"""Objects of which each is within reach from the one before."""


def with_loophole(goal: Formula, scene: Scene[Graph]) -> Formula:
    """The goal after stages that lead to it. It is unchanged if it needs no loophole, or the scene lacks the means."""
    wishes = {part: _options(part) for part in conjuncts(goal) if _is_wish(part, scene.state)}
    is_met = all(any(map(scene.state.holds, options)) for options in wishes.values())
    if len(wishes) < 2 or is_met or has_history(goal):
        return goal
    # The agent's facing would not outlast the last walk, so it is left to the last stage.
    facing = [part for part in conjuncts(goal) if any(fact[0] == "facing" for fact in _options(part))]
    rest = [part for part in conjuncts(goal) if part not in wishes and part not in facing]
    spare = set(scene.objects).difference(terms(goal))
    choices = islice(product(*wishes.values()), _MAX_CHOICES)
    ways = (_Places(choice, rest, spare, scene).stages() for choice in choices)
    fewest = min((stages for stages in ways if stages is not None), key=len, default=[])
    return in_order([*(stage for stage in fewest if stage != TRUE), goal])


def _options(part: Formula) -> list[Fact]:
    """The facts of which any one meets the part. There are none if it is more than a choice among facts."""
    options = part.parts if isinstance(part, Or) else [part]
    facts = [option.fact for option in options if isinstance(option, Literal) and option.positive]
    return facts if len(facts) == len(options) else []


def _is_wish(part: Formula, graph: Graph) -> bool:
    """Whether the part says where the agent is to be."""

    def places_the_agent(fact: Fact) -> bool:
        is_about_a_room = fact[:2] == ("inside", AGENT) and graph.ids[fact[2]] in graph.rooms
        return is_about_a_room or fact[0] in ("near", "sitting", "lying")

    return bool(_options(part)) and all(map(places_the_agent, _options(part)))


class _Places:
    """Where one choice of the goal's facts wants the agent."""

    def __init__(self, wishes: Sequence[Fact], rest: Sequence[Formula], spare: set[str], scene: Scene[Graph]) -> None:
        """`rest` is what to do before the last walk, and `spare` has the objects that the goal does not name."""
        self._scene, self._spare, self._rest = scene, spare, list(rest)
        self._room = next((fact[2] for fact in wishes if fact[0] == "inside"), None)
        self._seats = [fact[1] for fact in wishes if fact[0] in ("sitting", "lying")]
        self._chains: list[_Chain] = []
        """One for each place. It ends in what the agent is to be near, and starts at something that stays put."""
        self._movable: list[str] = []
        """What the agent is to be near, and can bring along."""
        for thing in dict.fromkeys(fact[1] for fact in wishes if fact[0] != "inside"):
            placement = self._placement(thing)
            if placement and self._has("grabbable", placement[2]):
                self._rest = [part for part in self._rest if placement not in _options(part)]
                self._movable += [thing, placement[2]]
            elif placement:
                self._rest.append(Literal(placement))
                self._chains.append([placement[2], thing])
            elif self._has("grabbable", thing):
                self._movable.append(thing)
            elif thing != AGENT and not self._has("body_part", thing) and not self._has("room", thing):
                self._chains.append([thing])

    def stages(self) -> list[Formula] | None:
        """No stage if the goal is an ordinary one, and None if the scene lacks the means."""
        clusters = self._clusters()
        if not clusters:
            return []
        links, seats = clusters[0], [seat for seat in self._seats if seat in self._movable]
        # What the hands cannot take is left at the first place.
        held = {fact[1] for part in self._rest for fact in _options(part)[:1] if fact[0] == "holding"}
        luggage = [thing for thing in dict.fromkeys([*seats, *self._movable]) if thing not in held]
        free_hands = max(0, len(HANDS) - len(held))
        carried, left = luggage[:free_hands], luggage[free_hands:]
        errands = [*self._rest, *(Literal(("on", thing, links[0])) for thing in left)]
        ready = [all_of(errands), all_of(Literal(("holding", thing)) for thing in [*sorted(held), *carried])]
        is_ordinary = not left and set(links) == {link for chain in self._chains for link in chain}
        links += left

        if len(clusters) > 1:
            stages = self._by_chairs(clusters, ready)
        elif self._room and ("home", links[0], self._room) not in self._scene.facts:
            stages = self._by_courier(links, self._room, ready)
        elif is_ordinary and all(self._path(links, seat) for seat in seats):
            return []
        else:
            stages = [*ready, all_of([Did(("walk", links[0])), *_gathered(links)])]
        return stages and [*stages, *(Did(("drop", seat)) for seat in seats if seat in carried)]

    def _by_courier(self, links: _Chain, room: str, ready: Sequence[Formula]) -> list[Formula] | None:
        at_home = (thing for thing in self._loose() if ("home", thing, room) in self._scene.facts)
        courier = next((thing for thing in at_home if not self._has("sittable", thing)), None)
        if courier is None:
            return None
        delivered = all_of([Literal(("on", courier, links[0])), Literal(("inside", courier, room))])
        return [delivered, *ready, all_of([Did(("walk", courier)), *_gathered(links)])]

    def _by_chairs(self, clusters: Sequence[_Chain], ready: Sequence[Formula]) -> list[Formula] | None:
        chairs = [thing for thing in self._loose() if self._has("sittable", thing)][: len(clusters)]
        if len(chairs) < len(clusters):
            return None
        stages: list[Formula] = []
        gathered: list[Formula] = []
        for chair, links in zip(chairs, clusters, strict=True):
            stages += [Literal(("on", chair, links[0])), Literal(("on", AGENT, chair))]
            gathered += _gathered([chair, *links])
        in_room = [Literal(("inside", AGENT, self._room))] if self._room else []
        return [*stages, *ready, *in_room, Did(("walk", AGENT)), all_of(gathered)]

    def _clusters(self) -> list[_Chain]:
        """The places, with those that CLOSE edges join made one. Each object is within reach from an earlier one."""
        clusters: list[_Chain] = []
        for chain in self._chains:
            for cluster in clusters:
                if (path := self._path(cluster, chain[0])) is not None:
                    cluster += [link for link in dict.fromkeys([*path, *chain]) if link not in cluster]
                    break
            else:
                clusters.append(list(chain))
        return clusters

    def _path(self, sources: Iterable[str], target: str) -> _Chain | None:
        """A shortest chain from any of the sources to the target, by breadth-first search."""
        paths = {source: [source] for source in sources}
        queue = deque(paths)
        while queue and target not in paths:
            link = queue.popleft()
            for neighbour in self._within_reach(link):
                if neighbour not in paths:
                    paths[neighbour] = [*paths[link], neighbour]
                    queue.append(neighbour)
        return paths.get(target)

    def _within_reach(self, thing: str) -> list[str]:
        graph = self._scene.state
        node = graph.ids[thing]
        nodes = {*graph.targets(node, "CLOSE"), *graph.sources(node, "ON")}.difference(graph.characters)
        return [graph.names[other] for other in sorted(nodes)]

    def _placement(self, thing: str) -> Fact | None:
        """What the goal wants the thing on or in, other than a room. Of several choices, it is the first."""
        placements = (fact for part in self._rest for fact in _options(part) if fact[0] in ("on", "inside"))
        return next((fact for fact in placements if fact[1] == thing and not self._has("room", fact[2])), None)

    def _loose(self) -> Iterator[str]:
        """Spare things that can be picked up as they are: not in a container or a hand, and bearing nothing."""
        facts = self._scene.facts
        for _, thing in sorted(facts.all("grabbable")):
            is_encumbered = facts.about("contained", 1, thing) or facts.about("on", 2, thing)
            if thing in self._spare and not is_encumbered and not self._has("remembered", thing):
                yield thing

    def _has(self, predicate: str, thing: str) -> bool:
        return (predicate, thing) in self._scene.facts


def _gathered(links: _Chain) -> list[Formula]:
    """Near every link, having found all but the first."""
    return [*(Literal(("near", link)) for link in links), *(Did(("find", link)) for link in links[1:])]
