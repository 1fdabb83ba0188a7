# Ways of saying a step that are read, besides the sentences of families.yaml. docs/scoring.md has the format.
version: 1

recall:
  there: walk run find

verbs:
  put(x, y): put_back(x, y)

sentences:
  Go/Head/Navigate to {x}: walk(x)
  Walk towards/into {x}: walk(x)
  Enter {x}: walk(x)
  Take/Get {x}: grab(x)
  Pick {x} up: grab(x)
  Put/Place {x} on/onto {y}: put_back(x, y)
  Put/Place {x} in/into/inside {y}: put_in(x, y)
  Put back {x}: put_obj_back(x)
  Put down {x}: &put_down
    - put_in(x, there) and container(there)
    - put_back(x, there) and not room(there)
    - drop(x)
  Put {x} down: *put_down
  Pour {x} in/on/onto {y}: pour(x, y)
  Turn/Toggle on {x}: switch_on(x)
  Turn/Toggle off {x}: switch_off(x)
  Turn/Switch {x} on: switch_on(x)
  Turn/Switch {x} off: switch_off(x)
  Turn towards {x}: turn_to(x)
  Sit in {x}: sit(x)
  Sit down on/in {x}: sit(x)
  Lie on/in {x}: lie(x)

assertions:
  close to {x}: near(x)
  "{x} in hands/hand": holding(x)
  "{x} in/inside {y}": inside(x, y)
  "{x} on {y}": on(x, y)
  "{x} is opened": open(x)
  "{x} is switchon": switched_on(x)
  "{x} is switchoff": switched_off(x)
