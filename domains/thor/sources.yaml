# Credits for the card of a data set. docs/demos.md explains the format.
version: 1

judge: >
  For AI2-THOR, `builtin` is groundplan's own symbolic simulator. No program was run in a Unity build. Fit, collisions
  and physics are not modelled, so a real `PutObject` can find no room. `PutObject` has two forms, and the scene decides
  which applies. On a scene from AI2-THOR 2.1, such as an ALFRED trial, `objectId` is the held object and
  `receptacleObjectId` the place. On any other, `objectId` is the place, as in 5.0. Each prompt of the chat export shows
  the form for its scene.

facts:
  - {what: Object types and the placement table, by: allenai/ai2thor, licence: Apache-2.0}
  - {what: Properties observed in the iTHOR scenes, by: Kajiih/rl_ai2thor, licence: "MIT, (c) 2024 Julian Paquerot"}
  - what: Seven task types, and the numbers of slices
    by: Shridhar et al., 2020 (askforalfred/alfred)
    licence: MIT, (c) 2019 ALFRED
  - {what: The types of ProcTHOR's assets, by: allenai/procthor, licence: Apache-2.0}

scenes:
  - {what: iTHOR floor plans, by: allenai/ai2thor, licence: Apache-2.0}
  - {what: Dumps of their metadata, by: Kajiih/rl_ai2thor, licence: "MIT, (c) 2024 Julian Paquerot"}
  - {what: ALFRED trials, by: askforalfred/alfred, licence: "MIT, (c) 2019 ALFRED"}
  - {what: The trials' initial states, by: ALFWorld, licence: "MIT, (c) 2020 Mohit Shridhar and others"}
  - {what: ProcTHOR houses, by: allenai/procthor, licence: Apache-2.0}
