# Credits for the card of a data set. docs/demos.md explains the format.
version: 1

judge: >
  For Alexa Arena, `builtin` is groundplan's own symbolic model. Arena's executable was not run. Most machines, and the
  floor plan, are inferred. Every record also assumes that the robot reaches all that is on the furniture it went to, and
  that there is no random clutter. Actions name instances, and have no masks.

facts:
  - what: Object types, their properties, the actions and the 12 mission types
    by: Gao et al., 2023 (amazon-science/alexa-arena)
    licence: LGPL-2.1 for the repository, CC BY-NC 4.0 for its data. Treat as CC BY-NC 4.0 (non-commercial)
  - what: Anchor points and colours
    by: emma-heriot-watt/datasets
    licence: MIT for the repository; apparently from Amazon's vision data, which is CC BY-NC 4.0 (non-commercial)

scenes:
  - what: Game missions and the trajectory data set's CDFs
    by: amazon-science/alexa-arena
    licence: CC BY-NC 4.0 (non-commercial)
  - what: Excerpts of that data set
    by: emma-heriot-watt/datasets
    licence: MIT for the repository; the content is Amazon's, CC BY-NC 4.0 (non-commercial)
