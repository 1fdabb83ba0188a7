"""Planning for several agents: task allocation, a plan for each, and a schedule. Start at `coordination`."""
