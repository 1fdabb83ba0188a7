"""A task as PDDL text, and a planner's plan file back as actions. Start at `problem`.

`adl`, `derived` and `strips` are the dialects. Each builds the `views` that its templates render. The first two share
`lifted`, and write down a task from `passes.lifted`. `names` makes every name safe and reversible.
"""
