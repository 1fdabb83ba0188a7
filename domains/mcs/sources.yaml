# Credits for the card of a data set. docs/demos.md explains the format.
version: 1

judge: >
  For MCS, `builtin` is groundplan's own geometric simulator. No program was run in MCS's Unity build.

facts:
  - {what: "The actions, the goal categories and the scene schema", by: NextCenturyCorporation/MCS, licence: Apache-2.0}
  - what: The sizes of objects
    by: NextCenturyCorporation/mcs-scene-generator
    licence: Apache-2.0, as its README and setup.py state

scenes:
  - {what: "Example, test and evaluation scenes", by: NextCenturyCorporation/MCS, licence: Apache-2.0}
  - {what: Example scenes, by: NextCenturyCorporation/mcs-pipeline, licence: Apache-2.0}
