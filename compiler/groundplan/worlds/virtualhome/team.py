"""Plans for several characters: each one's share in turn, by the planner for one, and then a schedule."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from groundplan.model.formula import Did, Formula, Then, all_of, conjuncts, has_history, is_ban, literals, once
from groundplan.model.results import Result
from groundplan.worlds.virtualhome.draft import Draft
from groundplan.worlds.virtualhome.errands import Shares, as_achieved, divisions
from groundplan.worlds.virtualhome.graph import Graph
from groundplan.worlds.virtualhome.judge import Act, Judge, acts_of, event_of
from groundplan.worlds.virtualhome.program import format_acts
from groundplan.worlds.virtualhome.roles import choices, owners, seen_by
from groundplan.worlds.virtualhome.scheduling import Rehearsal, schedule

_ALWAYS_TRIED = 4
_SLACK = 1.2
"""More divisions of the work are tried while the best takes more than this times a perfectly even share."""


class Team:
    """The first `size` characters of a scene."""

    def __init__(self, size: int, judge: Callable[[Graph], Judge], plan: Callable[[Graph, Formula], Result]) -> None:
        self._size, self._judge, self._plan_for_agent = size, judge, plan
        self._solved = Result(status="solved")
        self._failure = Result(status="gave_up", reason="the characters' shares of the goal undo each other")

    def plan(self, graph: Graph, goal: Formula) -> Result:
        acts = self._reach(graph, goal)
        if acts is None:
            return self._proof(graph, goal) or self._failure
        steps = schedule(acts, Rehearsal(self._judge(graph), goal))
        return replace(self._solved, actions=[format_acts(step, graph) for step in steps])

    def lead_up(self, graph: Graph, step: Sequence[Act]) -> list[str]:
        """Lines after which each character can do its part of the step."""
        judge, lines = self._judge(graph), []
        for act in step:
            if judge.copy().perform([act]).ok:
                continue
            shares: Shares = [[] for _ in range(self._size)]
            shares[act.character].append(Did(event_of(act, graph)))
            for earlier in self._in_turn(judge.snapshot(), shares, []) or ():
                judge.perform([earlier])
                lines.append(format_acts([earlier], graph))
                if judge.copy().perform([act]).ok:
                    break
        return lines

    def _reach(self, graph: Graph, goal: Formula) -> list[Act] | None:
        """Acts that reach the goal when they are done one at a time."""
        for parts in choices(goal, graph):
            acts = self._in_stages(graph, parts)
            if acts is None and all(len(owners(part, graph)) <= 1 for part in parts):
                acts = self._shared(graph, parts)
            if acts is not None and self._after(graph, acts, goal):
                return acts
        return None

    def _in_stages(self, graph: Graph, parts: Sequence[Formula]) -> list[Act] | None:
        stages = next((part for part in parts if _is_staged(part, graph)), None)
        if not isinstance(stages, Then):
            return None
        first = self._reach(graph, all_of([stages.first, *filter(is_ban, parts)]))
        if first is None or (midway := self._after(graph, first, once(stages.first))) is None:
            return None
        rest = self._reach(midway, all_of([stages.rest if part is stages else part for part in parts]))
        return None if rest is None else first + rest

    def _shared(self, graph: Graph, parts: Sequence[Formula]) -> list[Act] | None:
        """The first character does all the chores, which settles on their objects. Then they are shared out."""
        goal, bans = all_of(parts), list(filter(is_ban, parts))
        own, chores = self._sorted_out(graph, [part for part in parts if not is_ban(part)])
        start = self._with_helpers_empty_handed(graph)
        unshared = self._in_turn(start, [own[0] + chores, *own[1:]], bans)
        if unshared is None or (final := self._after(start, unshared, goal)) is None:
            return None
        rehearsal = Rehearsal(self._judge(graph), goal)
        candidates = [(len(schedule(unshared, rehearsal)), len(unshared), unshared)] if start is graph else []
        good_enough = _SLACK * len(unshared) / self._size
        for tried, shares in enumerate(divisions(as_achieved(all_of(chores), graph, final), own, graph)):
            if tried >= _ALWAYS_TRIED and any(steps <= good_enough for steps, _, _ in candidates):
                break
            if shares[1:] != own[1:] or not candidates:
                acts = self._in_turn(graph, shares, bans)
                if acts is not None and self._after(graph, acts, goal):
                    candidates.append((len(schedule(acts, rehearsal)), len(acts), acts))
        return min(candidates)[-1] if candidates else None

    def _sorted_out(self, graph: Graph, parts: Sequence[Formula]) -> tuple[Shares, list[Formula]]:
        """Each character's own parts, and the chores, which anyone may do."""
        own: Shares = [[] for _ in range(self._size)]
        chores = []
        for part in parts:
            concerned = [character for character in owners(part, graph) if character < self._size]
            if concerned or has_history(part):
                own[min(concerned, default=0)].append(part)
            else:
                chores.append(part)
        return own, chores

    def _with_helpers_empty_handed(self, graph: Graph) -> Graph:
        held = [
            (helper, thing) for helper in graph.roster.characters[1 : self._size] for thing in graph.held_by(helper)
        ]
        draft = Draft(graph)
        for helper, thing in held:
            draft.let_go(helper, thing)
            draft.forget(thing)
        return graph.after(draft) if held else graph

    def _in_turn(self, graph: Graph, shares: Shares, bans: Sequence[Formula]) -> list[Act] | None:
        """Each character's plan from where the last left off. The first character comes last."""
        judge, acts = self._judge(graph), []
        for character in filter(shares.__getitem__, reversed(range(self._size))):
            here = judge.snapshot()
            others = [node for at, node in enumerate(here.roster.characters) if at != character]
            no_snatching = [Did(("grab", here.names[thing]), False) for node in others for thing in here.held_by(node)]
            result = self._plan_for(character, here, all_of([*shares[character], *bans, *no_snatching]))
            if result.actions is None:
                self._failure = result if result.status == "error" else replace(result, status="gave_up")
                return None
            assumptions = list(dict.fromkeys([*self._solved.assumptions, *result.assumptions]))
            self._solved = Result(status="solved", planner=result.planner, assumptions=assumptions)
            for line in result.actions:
                acts += [act._replace(character=character) for act in acts_of(line, here)]
                if not judge.perform(acts[-1:]).ok:
                    return None
        return acts

    def _plan_for(self, character: int, graph: Graph, goal: Formula) -> Result:
        result = self._plan_for_agent(*seen_by(character, graph, goal))
        name = graph.names[graph.roster.characters[character]]
        return replace(result, reason=f"for {name}, {result.reason}") if character and result.reason else result

    def _after(self, graph: Graph, acts: Sequence[Act], goal: Formula) -> Graph | None:
        """The graph that the acts lead to, if they reach the goal."""
        rehearsal = Rehearsal(self._judge(graph), goal)
        return rehearsal.graph if rehearsal.is_completed_by(acts) else None

    def _proof(self, graph: Graph, goal: Formula) -> Result | None:
        """A part that its own character cannot reach, or that none of them can."""
        parts, start = conjuncts(goal), self._with_helpers_empty_handed(graph)
        for character in range(self._size):
            own = all_of(part for part in parts if owners(part, graph) == {character} and not has_history(part))
            if (result := self._plan_for(character, start, own)).status == "unsolvable":
                return result
        common = all_of(part for part in parts if not owners(part, graph))
        results = [self._plan_for(character, start, common) for character in range(self._size)]
        return results[0] if all(result.status == "unsolvable" for result in results) else None


def _is_staged(part: Formula, graph: Graph) -> bool:
    """A bare sequence of verbs is better left whole, to one character."""
    return isinstance(part, Then) and (any(literals(part.first)) or len(owners(part, graph)) > 1)
