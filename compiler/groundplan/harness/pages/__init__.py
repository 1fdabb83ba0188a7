"""Web pages that show plans and demonstrations.

`steps` replays each program into frames, one for each step, and renders the page that steps through them.
"""
