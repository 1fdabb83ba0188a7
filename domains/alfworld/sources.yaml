# Credits for the card of a data set. docs/demos.md explains the format.
version: 1

judge: >
  For ALFWorld, `builtin` is groundplan's own implementation of the text game. `groundplan demos verify --simulator
  official` replays the records in ALFWorld itself, where that is installed.

facts:
  - what: The game's commands, replies and classes of object
    by: Shridhar et al., 2021 (alfworld/alfworld)
    licence: "MIT, (c) 2020 Mohit Shridhar and others"
  - {what: Six task types, by: "Shridhar et al., 2020 (askforalfred/alfred)", licence: "MIT, (c) 2019 ALFRED"}

scenes:
  - {what: ALFWorld's games, by: alfworld/alfworld, licence: "MIT, (c) 2020 Mohit Shridhar and others"}
  - {what: The ALFRED trials that they were made from, by: askforalfred/alfred, licence: "MIT, (c) 2019 ALFRED"}
  - {what: The iTHOR floor plans of those trials, by: allenai/ai2thor, licence: Apache-2.0}
