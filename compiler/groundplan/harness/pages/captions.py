"""The English of a page. It is that of demonstrations, except that several agents are told apart by number."""

from collections.abc import Mapping

from groundplan.harness.demos.families import load_families
from groundplan.harness.demos.wording import Wording, as_sentence
from groundplan.harness.pages.history import Moment
from groundplan.instances.instance import Instance
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula
from groundplan.model.program import NativeAction, Outcome
from groundplan.model.scene import AGENT
from groundplan.worlds.capabilities import DescribesGoals


class Captions(Wording):
    def __init__(self, instance: Instance, agents: Mapping[str, int]) -> None:
        super().__init__(instance, load_families(instance.world.spec))
        self._instance = instance
        self._numbered: dict[str, str] = {}
        """Such as "character 1", for each of several agents."""
        if len(agents) > 1:
            self._numbered = {name: f"{self.noun(name)} {number}" for name, number in agents.items()}

    def label(self, name: str) -> str:
        """What a picture calls the object. Sentences use the same noun."""
        if name == AGENT and not self._numbered:
            return AGENT
        return self._numbered.get(name) or self.noun(name).removeprefix("the ")

    def by_id(self, name: str) -> str:
        return self._numbered.get(name) or super().by_id(name)

    def heading(self) -> str:
        """The scene's own text for its own goal, and otherwise the goal in words."""
        instance, world = self._instance, self._instance.world
        if instance.goal is None:
            return "A program with no goal"
        text = world.goal_text(instance.scene.state) if isinstance(world, DescribesGoals) else None
        if text and instance.with_goal(None).goal == instance.goal:
            return text
        return self.goal(instance.goal)

    def statement(self, formula: Formula) -> str:
        """Such as "The plate (plate.12) is on the desk"."""
        return self._stated(self._clause(formula, frozenset()))

    def change(self, fact: Fact) -> str:
        """A statement without ids, for a fact that is shown beside it."""
        return self._stated(self._filled(self._family_file.facts.get(fact[0]), fact, self._mention))

    def carrying(self, agent: str, name: str) -> str:
        return self._stated(f"{self.label(agent)} is holding {self.by_id(name)}")

    def sentence(self, action: NativeAction, moment: Moment) -> str:
        """What the step does, or for a failed one what it tries to do."""
        if not moment.deeds:
            return self.step(action, moment.outcome) if moment.outcome.ok else "This step is refused."
        sentences = []
        for agent, event in moment.deeds:
            if self._numbered:
                sentences.append(f"{as_sentence(self.label(agent))}:")
            sentences.append(self.step(action, Outcome(ok=True, status="", events=(event,))))
        return " ".join(sentences)

    def _mention(self, name: str) -> str:
        return self._numbered.get(name) or self.the(name)

    def _stated(self, clause: str) -> str:
        """A world's sentences call the first agent "you", which among several agents would not say who is meant."""
        if first := self._numbered.get(AGENT):
            clause = clause.replace("you are ", f"{first} is ").replace(" your ", f" {first}'s ")
        return as_sentence(clause)
