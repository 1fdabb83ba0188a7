"""Parts that most worlds need. They know nothing of rules, PDDL or planners, so a simulator may use them."""

from groundplan.worlds.kit.changes import Delta, Journal, difference
from groundplan.worlds.kit.containment import transitive
from groundplan.worlds.kit.programs import json_program, listed_steps
from groundplan.worlds.kit.refusals import Refusal
from groundplan.worlds.kit.synonyms import SYNONYMS

__all__ = ["SYNONYMS", "Delta", "Journal", "Refusal", "difference", "json_program", "listed_steps", "transitive"]
