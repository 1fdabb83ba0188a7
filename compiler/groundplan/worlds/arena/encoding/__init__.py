"""A state of Arena as the planner sees it: facts in the predicates of the rules."""
