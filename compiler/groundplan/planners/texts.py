"""Which PDDL text a planner is given for a task."""

from groundplan.options import Settings
from groundplan.pddl.problem import LIFTED
from groundplan.planners.protocol import Planner


def is_pruned(planner: Planner, settings: Settings) -> bool:
    """Lifted PDDL is left whole only for a user who names its dialect and does not ask for pruning."""
    return settings.prune or planner.dialect not in LIFTED


def has_costs(dialect: str, optimal: bool) -> bool:
    """Many strips planners read no costs, stock pyperplan among them. So strips has them only for a cheapest plan."""
    return dialect in LIFTED or optimal
