"""Web pages that show plans, judged programs, repairs and data sets.

Programs are replayed here, and a page only draws what it is given.

    history      replays a program, and keeps every moment of the run
    captions     English for steps, facts and names
    goal_parts   splits the goal into parts, and finds the step that meets each
    objects      chooses the objects to draw, and says where each one is
    maps         the view from above
    stories      puts those together for a result, a verdict or a repair
    dataset      a data set's totals, and a fair sample of its records
    writing      renders the page
"""
