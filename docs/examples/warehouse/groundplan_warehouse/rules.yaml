# What the warehouse allows. docs/rules.md explains the format.
version: 1
world: warehouse

predicates:
  room(x): a room
  crate(x): a crate
  shutter(r): the room r has a shutter
  joined(a, b): a corridor leads from a to b
  inside(x, r): the robot, or a crate on the floor, is in the room r
  holding(x): x is on the fork
  open(r): the shutter of r is up
  closed(r): the shutter of r is down

rules:
  go(here, there):
    emits: go(there)
    requires: joined(here, there) and inside(agent, here) and not closed(there)
    effects: inside(agent, there) and not inside(agent, here)
  lift(x, r):
    emits: lift(x)
    requires:
      - crate(x) and room(r) and inside(x, r) and inside(agent, r)
      - not exists(y, holding(y))
    effects: holding(x) and not inside(x, r)
  drop(x, r):
    emits: drop(x)
    requires: crate(x) and room(r) and holding(x) and inside(agent, r)
    effects: inside(x, r) and not holding(x)
  open(here, there):
    emits: open(there)
    requires: shutter(there) and joined(here, there) and inside(agent, here)
    effects: open(there) and not closed(there)
  close(here, there):
    emits: close(there)
    requires: shutter(there) and joined(here, there) and inside(agent, here)
    effects: closed(there) and not open(there)

mutex_groups:
  - at_most_one: inside(x, _) or holding(x)
    because: a thing is in one place at a time
  - at_most_one: holding(_)
    because: the fork holds one crate
  - at_most_one: open(r) or closed(r)
    because: a shutter is up or down
