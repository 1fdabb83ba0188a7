# Ways of saying a step that are read, besides the sentences of families.yaml. docs/scoring.md has the format.
version: 1

recall:
  there: go examine open

verbs:
  go_to(x): go(x)
  goto_location(x): go(x)
  take(x): take(x, there)
  pickup_object(x): take(x, there)
  move(x, y): put(x, y)
  put_object(x, y): put(x, y)
  toggle(x): use(x)

sentences:
  Walk/Navigate to {x}: go(x)
  Take/Grab {x}: take(x, there)
  Pick up {x}: take(x, there)
  Pick up {x} from {y}: take(x, y)
  Put/Place {x} on/onto/in/into/inside {y}: put(x, y)
  Move {x} to {y}: put(x, y)
  Put down {x}: put(x, there)
  Clean/Wash/Rinse {x} in/at/using {y}: clean(x, y)
  Heat/Warm {x} in/using {y}: heat(x, y)
  Cool/Chill {x} in/using {y}: cool(x, y)
  Cut {x} with {y}: slice(x, y)
  Switch on {x}: use(x)
  Turn/Switch {x} on: use(x)

assertions:
  "{x} in hands/hand": holding(x)
  "{x} in/on {y}": inside(x, y)
  close to {x}: near(x)
  "{x} is opened": open(x)
