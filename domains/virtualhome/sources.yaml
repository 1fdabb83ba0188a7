# Credits for the card of a data set. docs/demos.md explains the format.
version: 1

judge: >
  For VirtualHome, `builtin` is groundplan's own implementation of the VirtualHome 2.3.0 graph simulator. It has no
  physics, and nothing was run in Unity. `groundplan demos verify --simulator official` replays the records in the
  official graph simulator.

facts:
  - what: The graph simulator's rules, and the properties of object classes
    by: Puig et al., CVPR 2018 (xavierpuigf/virtualhome)
    licence: MIT since June 2022; CC BY-NC-SA 4.0 in earlier versions
  - what: The copy of those properties in eai-eval 1.0.5
    by: embodied-agent-interface/embodied-agent-interface
    licence: MIT

scenes:
  - what: TestScene and TrimmedTestScene graphs
    by: xavierpuigf/virtualhome
    licence: Unclear, since they were removed before the MIT licence. Treat as CC BY-NC-SA 4.0 (non-commercial)
  - what: Watch-And-Help scenes
    by: xavierpuigf/watch_and_help, xavierpuigf/online_watch_and_help, UMass-Embodied-AGI/CoELA
    licence: CC BY-NC-SA 4.0 (non-commercial)
  - what: ProgPrompt's states
    by: NVlabs/progprompt-vh
    licence: NVIDIA License (non-commercial; a copy of it must travel with the data)
  - what: The example graph of LLM-MCTS
    by: 1989Ryan/llm-mcts
    licence: Apache-2.0 for the repository; the content derives from VirtualHome
  - what: VirtualHome-HG scenes
    by: George121380/LEAP
    licence: MIT for the repository; the content derives from VirtualHome
  - what: Embodied Agent Interface tasks
    by: embodied-agent-interface/embodied-agent-interface
    licence: MIT for the repository; the content derives from VirtualHome
