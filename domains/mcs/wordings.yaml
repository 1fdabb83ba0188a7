# Ways of saying a step that are read, besides the sentences of families.yaml. docs/scoring.md has the format.
version: 1

sentences:
  Grab/Take {x}: pickup(x)
  Pick {x} up: pickup(x)
  Put/Place {x} on/onto/in/into/inside {y}: put(x, y)
  Put down {x}: drop(x)
  Put {x} down: drop(x)
  Drop {x} into {y}: drop(x)

assertions:
  close to {x}: near(x)
  "{x} in hands/hand": holding(x)
  "{x} is opened": open(x)
