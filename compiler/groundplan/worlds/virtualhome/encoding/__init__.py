"""A state of VirtualHome as the planner sees it: facts in the predicates of the rules."""
