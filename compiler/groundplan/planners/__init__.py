"""One small adapter for each planner, behind `protocol.Planner`. `registry` picks one by its name."""
