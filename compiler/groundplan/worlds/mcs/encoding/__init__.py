"""A state of MCS as the planner sees it: facts in the predicates of the rules."""
