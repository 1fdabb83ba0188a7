"""Goal monitors: compile a goal's history away, so that it is a condition on the last state alone.

A monitor is a fact that starts false and, once set, stays true.

- For `did(verb, ...)`, every rule that emits the verb gets a conditional effect that sets the monitor.
- For the first stage of `A then B`, an extra action sets the monitor, and needs `A`. It is no step of the program.

Within `B`, a monitor can be set only after that of `A`, its gate. That is what puts the stages in order. A ban
(`not did`) covers the whole program, so it has no gate.
"""

from groundplan.model.formula import (
    EQUALS,
    TRUE,
    And,
    AtLeast,
    Did,
    Formula,
    Literal,
    Or,
    Then,
    all_of,
    any_of,
    at_least,
)
from groundplan.model.rule import Effect, Rule, RuleSet

MONITOR = "mark:"


class GoalMonitors:
    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._monitors: dict[tuple[Formula, Formula], Literal] = {}
        self.effects: dict[str, tuple[Effect, ...]] = {}
        self.rules: list[Rule] = []

    def compile(self, goal: Formula, gate: Formula = TRUE) -> Formula:
        """The goal as a condition on the last state. History counts only once `gate` is set."""
        match goal:
            case And(parts):
                return all_of([self.compile(part, gate) for part in parts])
            case Or(parts):
                return any_of([self.compile(part, gate) for part in parts])
            case AtLeast(count, parts):
                return at_least(count, [self.compile(part, gate) for part in parts])
            case Did(event, positive):
                return Literal(self._did(Did(event), gate if positive else TRUE).fact, positive)
            case Then(Did(_, True) as first, rest):
                passed = self._did(first, gate)
                return all_of([passed, self.compile(rest, passed)])
            case Then(first, rest):
                passed = self._stage(first, gate)
                return all_of([passed, self.compile(rest, passed)])
        return goal

    def _did(self, did: Did, gate: Formula) -> Literal:
        if (did, gate) not in self._monitors:
            monitor = self._new(did, gate, f"did_{did.event[0]}")
            for rule in self._rules.rules.values():
                for event in rule.emits:
                    if event[0] == did.event[0]:
                        same = [Literal((EQUALS, *pair)) for pair in zip(event[1:], did.event[1:], strict=False)]
                        effect = Effect(monitor.fact, condition=all_of([*same, gate]))
                        self.effects[rule.name] = (*self.effects.get(rule.name, ()), effect)
        return self._monitors[did, gate]

    def _stage(self, stage: Formula, gate: Formula) -> Literal:
        if (stage, gate) not in self._monitors:
            reached = all_of([gate, self.compile(stage, gate)])
            monitor = self._new(stage, gate, "stage")
            self.rules.append(
                Rule(f"note:{monitor.fact[0].removeprefix(MONITOR)}", (), (), reached, (Effect(monitor.fact),))
            )
        return self._monitors[stage, gate]

    def _new(self, goal: Formula, gate: Formula, label: str) -> Literal:
        monitor = self._monitors[goal, gate] = Literal((f"{MONITOR}{label}_{len(self._monitors) + 1}",))
        return monitor
