"""The path finder: from a plan's events to moves, turns and looks.

`translator` turns each event into a motion goal, which proposes spots to stand on (`motion_goals`).
`encoding.routes` finds the shortest way to each spot, and `steering` turns a route into actions.
"""
