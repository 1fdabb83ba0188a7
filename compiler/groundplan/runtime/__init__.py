"""What work runs on: the budget, child processes, and the local and Ray executors."""
