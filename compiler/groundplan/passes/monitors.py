"""Compiles a goal's history away: each `did` and each finished stage becomes a fact that is set once."""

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
        self._marks: dict[tuple[Formula, Formula], Literal] = {}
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
        if (did, gate) not in self._marks:
            mark = self._new(did, gate, f"did_{did.event[0]}")
            for rule in self._rules.rules.values():
                for event in rule.emits:
                    if event[0] == did.event[0]:
                        same = [Literal((EQUALS, *pair)) for pair in zip(event[1:], did.event[1:], strict=False)]
                        effect = Effect(mark.fact, condition=all_of([*same, gate]))
                        self.effects[rule.name] = (*self.effects.get(rule.name, ()), effect)
        return self._marks[did, gate]

    def _stage(self, stage: Formula, gate: Formula) -> Literal:
        if (stage, gate) not in self._marks:
            reached = all_of([gate, self.compile(stage, gate)])
            mark = self._new(stage, gate, "stage")
            self.rules.append(Rule(f"note:{mark.fact[0].removeprefix(MONITOR)}", (), (), reached, (Effect(mark.fact),)))
        return self._marks[stage, gate]

    def _new(self, goal: Formula, gate: Formula, label: str) -> Literal:
        mark = self._marks[goal, gate] = Literal((f"{MONITOR}{label}_{len(self._marks) + 1}",))
        return mark
