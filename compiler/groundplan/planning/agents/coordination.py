"""Plans for several agents with the planner for one.

A joint search grows too fast with the number of agents, so the work is taken apart:

1. `allocation` gives each agent a share of the goal.
2. Each share is planned in turn, with that agent as the only one, from where the last left off.
3. `scheduling` lets the agents' acts overlap wherever the simulator allows.

This is incomplete, since it never has two agents cooperate on one fact. So it answers `unsolvable` only when the
pipeline proves a part of the goal out of reach for every agent that might bring it about.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.instances.instance import Instance
from groundplan.model.formula import Did, Formula, Then, all_of, conjuncts, has_history, is_ban, literals, once
from groundplan.model.program import NativeAction, Program
from groundplan.model.results import Result
from groundplan.planning.agents.allocation import Shares, allocations, as_achieved, choices, owners, partition
from groundplan.planning.agents.scheduling import Rollout, schedule
from groundplan.validation.gate import validated
from groundplan.worlds.capabilities import MultiAgent
from groundplan.worlds.team import Act, Team

PlanAlone: TypeAlias = Callable[[Instance], Result]
"""The pipeline for one agent."""

_ALWAYS_TRIED = 4
_SLACK = 1.2
"""More allocations are tried while the best takes more than this times a perfectly even share."""


def plan_for_team(instance: Instance, simulator: str, plan_alone: PlanAlone) -> Result:
    planner, goal = _TeamPlanner(instance, plan_alone), instance.required_goal()
    team = planner.team_at(instance.scene.state)
    within_reach = team.with_bystanders_still(goal)
    if team.size == 1:
        result = plan_alone(Instance(instance.world, instance.scene, within_reach))
    else:
        result = planner.plan(team, within_reach)
    if result.actions is not None:
        return validated(instance, Program(result.actions, result.assumptions), simulator, result.planner).result
    if result.status == "unsolvable" and within_reach != goal:  # the proof was for fewer agents than the scene has
        last = max(owners(goal, team))
        reason = f"the goal is about {team.agents[last]}, who does not act without --agents {last + 1}"
        return replace(result, status="gave_up", reason=reason)
    return result


def lead_up_for_team(instance: Instance, action: NativeAction, plan_alone: PlanAlone) -> list[NativeAction]:
    """For `repair`: actions after which each agent can do its part of this step."""
    if not isinstance(instance.world, MultiAgent):
        return []
    planner = _TeamPlanner(instance, plan_alone)
    team = planner.team_at(instance.scene.state)
    try:
        step = team.acts_of(action)
    except InputError:
        return []
    simulator, actions = team.simulator(), []
    for act in step:
        if simulator.copy().perform([act]).ok:
            continue
        shares: Shares = [[] for _ in team.agents]
        shares[act.agent].append(Did(team.event_of(act)))
        for earlier in planner.in_turn(planner.team_at(simulator.snapshot()), shares, []) or ():
            simulator.perform([earlier])
            actions.append(team.action_of([earlier]))
            if simulator.copy().perform([act]).ok:
                break
    return actions


class _TeamPlanner:
    def __init__(self, instance: Instance, plan_alone: PlanAlone) -> None:
        assert isinstance(instance.world, MultiAgent)
        self._world, self._plan_alone = instance.world, plan_alone
        self.team_at: Callable[[Any], Team[Any]] = instance.world.team
        self._solved = Result(status="solved")
        self._failure = Result(status="gave_up", reason="the agents' shares of the goal undo each other")

    def plan(self, team: Team[Any], goal: Formula) -> Result:
        acts = self._reach(team, goal)
        if acts is None:
            return self._proof(team, goal) or self._failure
        return replace(self._solved, actions=[team.action_of(step) for step in schedule(acts, Rollout(team, goal))])

    def _reach(self, team: Team[Any], goal: Formula) -> list[Act] | None:
        """Acts that reach the goal when they are done one at a time."""
        for parts in choices(goal, team):
            acts = self._in_stages(team, parts)
            if acts is None and all(len(owners(part, team)) <= 1 for part in parts):
                acts = self._shared(team, parts)
            if acts is not None and self._after(team, acts, goal):
                return acts
        return None

    def _in_stages(self, team: Team[Any], parts: Sequence[Formula]) -> list[Act] | None:
        """The whole team reaches the first stage, and then the rest. None if the goal has no stages."""
        stages = next((part for part in parts if _is_staged(part, team)), None)
        if not isinstance(stages, Then):
            return None
        first = self._reach(team, all_of([stages.first, *filter(is_ban, parts)]))
        if first is None or (midway := self._after(team, first, once(stages.first))) is None:
            return None
        rest = self._reach(midway, all_of([stages.rest if part is stages else part for part in parts]))
        return None if rest is None else first + rest

    def _shared(self, team: Team[Any], parts: Sequence[Formula]) -> list[Act] | None:
        """Tries several allocations, and returns the acts of the one with the shortest schedule."""
        goal, bans = all_of(parts), list(filter(is_ban, parts))
        own, common = partition([part for part in parts if not is_ban(part)], team)

        # The first agent does all the common parts. That settles which objects they are about.
        start = team.with_helpers_empty_handed()
        unshared = self.in_turn(start, [own[0] + common, *own[1:]], bans)
        if unshared is None or (final := self._after(start, unshared, goal)) is None:
            return None
        facts = as_achieved(all_of(common), team.simulator().holds, final.simulator().holds)

        def rated(acts: list[Act]) -> tuple[int, int, list[Act]]:
            return len(schedule(acts, Rollout(team, goal))), len(acts), acts

        candidates = [rated(unshared)] if start is team else []
        good_enough = _SLACK * len(unshared) / team.size
        for tried, shares in enumerate(allocations(facts, own, team)):
            if tried >= _ALWAYS_TRIED and any(steps <= good_enough for steps, _, _ in candidates):
                break
            if shares[1:] != own[1:] or not candidates:
                acts = self.in_turn(team, shares, bans)
                if acts is not None and self._after(team, acts, goal):
                    candidates.append(rated(acts))
        return min(candidates)[-1] if candidates else None

    def in_turn(self, team: Team[Any], shares: Shares, bans: Sequence[Formula]) -> list[Act] | None:
        """Each agent's plan from where the last left off. The first agent comes last, to finish off."""
        simulator, acts = team.simulator(), []
        for agent in reversed([agent for agent, share in enumerate(shares) if share]):
            here = self.team_at(simulator.snapshot())
            result = self._plan_for(agent, here, all_of([*shares[agent], *bans, *here.off_limits(agent)]))
            if result.actions is None:  # another allocation may work, so this is no proof
                self._failure = result if result.status == "error" else replace(result, status="gave_up")
                return None
            assumptions = [*self._solved.assumptions, *result.assumptions]
            self._solved = Result(status="solved", planner=result.planner, assumptions=assumptions)
            for action in result.actions:
                acts += [act._replace(agent=agent) for act in here.acts_of(action)]
                if not simulator.perform(acts[-1:]).ok:
                    return None
        return acts

    def _plan_for(self, agent: int, team: Team[Any], goal: Formula) -> Result:
        result = self._plan_alone(Instance(self._world, *team.seen_by(agent, goal)))
        if agent and result.reason:
            return replace(result, reason=f"for {team.agents[agent]}, {result.reason}")
        return result

    def _after(self, team: Team[Any], acts: Sequence[Act], goal: Formula) -> Team[Any] | None:
        """The team after the acts, if they reach the goal."""
        rollout = Rollout(team, goal)
        return self.team_at(rollout.simulator.snapshot()) if rollout.is_completed_by(acts) else None

    def _proof(self, team: Team[Any], goal: Formula) -> Result | None:
        """A part that its own agent cannot reach, or that none of them can."""
        parts, start = conjuncts(goal), team.with_helpers_empty_handed()
        for agent in range(team.size):
            own = all_of(part for part in parts if owners(part, team) == {agent} and not has_history(part))
            if (result := self._plan_for(agent, start, own)).status == "unsolvable":
                return result
        common = all_of(part for part in parts if not owners(part, team))
        results = [self._plan_for(agent, start, common) for agent in range(team.size)]
        return results[0] if all(result.status == "unsolvable" for result in results) else None


def _is_staged(part: Formula, team: Team[Any]) -> bool:
    """A bare sequence of verbs is better left whole, to one agent."""
    return isinstance(part, Then) and (bool(literals(part.first)) or len(owners(part, team)) > 1)
