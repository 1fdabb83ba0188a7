"""The path finder: from a plan's events to moves, turns and looks.

`translator` turns each event into a motion goal, which proposes spots to stand on (`motion_goals`).
`motion_search` tries them: `encoding.routes` finds the shortest way to each, and `steering` turns a route into actions.
To use a tool, `tool_paths` plans the tool's own way, and `hauling` takes it along that.
"""
