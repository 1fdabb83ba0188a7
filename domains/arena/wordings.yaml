# Ways of saying a step that are read, besides the sentences of families.yaml. docs/scoring.md has the format.
version: 1

recall:
  there: goto

verbs:
  goto(x): &go_to
    - goto_room(x) and room(x)
    - goto(x)

sentences:
  Go/Walk/Navigate to {x}: *go_to
  Find {x}: *go_to
  Grab/Take {x}: pickup(x)
  Pick {x} up: pickup(x)
  Put/Place {x} on/onto/in/into/inside {y}: place(y)
  Put down {x}: place(there)
  Put {x} down: place(there)
  Pour from {x} into {y}: pour(y)
  Fill {x} at {y}: fill(y)
  Wash {x} in {y}: clean(y)
  Press/Pull/Run {x}: toggle(x)
  Work the controls on {x}: toggle(x)
  Turn on/off {x}: toggle(x)
  Turn on/off the water at {x}: toggle(x)

assertions:
  close to {x}: near(x)
  "{x} in hands/hand": holding(x)
  "{x} in/on {y}": inside(x, y)
  "{x} is opened": open(x)
