# Ways of saying a step that are read, besides the sentences of families.yaml. docs/scoring.md has the format.
version: 1

recall:
  there: find
  held: pick_up

acts_on_held: put drop throw

verbs:
  put(y): put(held, y)
  drop_hand: drop(held)
  toggle_on(x): switch_on(x)
  toggle_off(x): switch_off(x)

sentences:
  Find {x}: find(x)
  Go/Walk/Navigate to {x}: find(x)
  Grab/Take {x}: pick_up(x)
  Pick {x} up: pick_up(x)
  Put/Place {x} on/onto/in/into/inside {y}: put(x, y)
  Put down {x}: &put_down
    - put(x, there) and receptacle(there)
    - drop(x)
  Put {x} down: *put_down
  Turn/Switch {x} on: switch_on(x)
  Turn/Switch {x} off: switch_off(x)
  Cut {x}: slice(x)
  Crack {x}: break(x)
  Pour {y} on {x}: fill(x, y)

assertions:
  "{x} in hands/hand": holding(x)
  "{x} in/on {y}": inside(x, y)
  "{x} is opened": open(x)
