# Tasks for demonstrations, and their English. docs/demos.md explains the format.
version: 1
world: warehouse

nouns: {apples: the apples, bolts: the bolts, fish: the fish, paper: the paper, peas: the peas,
        aisle: the aisle, dock: the dock, freezer: the freezer, office: the office, store: the store}
steps:
  go(r): Drive to {r}
  lift(x): Lift {x}
  drop(x): Set {x} down
  open(r): Raise the shutter of {r}
  close(r): Lower the shutter of {r}
facts:
  inside(x, r): "{x} is in {r}"
  holding(x): "{x} is on the fork"
  open(r): the shutter of {r} is up
  closed(r): the shutter of {r} is down
restore: closed

families:
  deliver:
    pick:
      load: {kind: crate, many: true}
      place: room
    goal: inside({load}, {place})
    instruction: Take {load} to {place}.

variations:
  - pick: {load: crate, place: room}
    start: inside({load}, {place})
starts:
  - pick: {place: room}
    start: inside(agent, {place})
