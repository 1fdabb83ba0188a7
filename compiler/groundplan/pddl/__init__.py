"""A task as PDDL text, and a planner's plan file back as actions. Start at `problem`.

`adl` and `strips` are the dialects. Each builds the `views` that its templates render. `lifting` and `context` prepare
the lifted one, and `names` makes every name safe and reversible.
"""
