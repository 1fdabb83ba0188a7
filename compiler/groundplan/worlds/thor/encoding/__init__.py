"""A state of AI2-THOR as the planner sees it: facts in the predicates of the rules."""
