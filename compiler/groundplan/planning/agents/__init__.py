"""Planning for several agents: task allocation, a plan for each agent, and a schedule. Start at `team`."""
