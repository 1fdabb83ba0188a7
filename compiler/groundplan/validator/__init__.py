"""A PDDL plan validator, for tasks that come as text. It shares no code with any planner, or with the compiler.

    expressions   reads the brackets, keeping each word's line
    tasks         checks a domain and a problem, and makes a `PddlTask` of them
    circles       finds the derived predicates that depend on each other
    replay        applies a plan to that task, step by step

It reads PDDL 2.2 without time: ADL, derived predicates, action costs and numeric fluents. No library serves here.
unified-planning has no derived predicates, which the published domains use. Fast Downward's parser names no lines, and
would be judging its own planner. VAL has no wheel.
"""
