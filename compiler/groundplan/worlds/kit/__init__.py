"""Parts that most worlds need. They know nothing of rules, PDDL or planners, so a simulator may use them."""

from groundplan.model.program import BadStep, Mistake, ProgramItem, Remark
from groundplan.worlds.kit.changes import Delta, Journal, difference
from groundplan.worlds.kit.containment import transitive
from groundplan.worlds.kit.programs import checked_step, json_program, listed_steps
from groundplan.worlds.kit.refusals import Refusal
from groundplan.worlds.kit.synonyms import SYNONYMS

__all__ = [
    "SYNONYMS",
    "BadStep",
    "Delta",
    "Journal",
    "Mistake",
    "ProgramItem",
    "Refusal",
    "Remark",
    "checked_step",
    "difference",
    "json_program",
    "listed_steps",
    "transitive",
]
