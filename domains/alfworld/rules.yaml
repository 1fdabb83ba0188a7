# ALFWorld's commands, as rules. docs/rules.md explains the format.
# Every command costs one step, as it does against ALFWorld's limit of 50.
version: 1
world: alfworld

types:
  # where the agent can stand
  location: location(x)
  # fixed furniture that holds items
  receptacle: receptacle(x)
  # anything else, even a bowl or a lamp
  item: item(x)

predicates:
  # The game
  has_help: the game is in the new dialect, which has the command `help`
  location(x): the agent can stand at x
  receptacle(x): x is fixed furniture that holds items
  item(x): x is an object
  stands_at(receptacle, location): the receptacle is at the location, which it may share with others
  fits(item, receptacle): the item may be put in the receptacle
  in_two_places(item): the item starts in several places at once, and stays in the others when taken from one

  # Properties
  openable(receptacle): it has a door
  sink(receptacle): items can be cleaned at it
  microwave(receptacle): items can be heated at it
  fridge(receptacle): items can be cooled at it
  pickupable(item): it can be taken
  cleanable(item): it can be cleaned
  heatable(item): it can be heated
  coolable(item): it can be cooled
  sliceable(item): it can be sliced
  toggleable(item): it can be switched on
  knife(item): it is a knife or a butter knife

  # The agent
  at(location): the agent is at the location
  holding(item): the item is in the hand
  hand_empty: nothing is in the hand
  just_reached(receptacle): the last `go to` named it, and nothing has been done there since

  # States of things
  open(receptacle): its door is open
  inside(item, receptacle): the item is in or on the receptacle
  lies_at(item, location): the item can be sliced from the location
  clean(item): it has been cleaned
  hot(item): it has been heated, and not cooled since
  cold(item): it has been cooled, and not heated since
  sliced(item): it has been sliced
  switched_on(item): it has been used. Nothing switches it off

definitions:
  # r has a door, which is not open.
  closed(r): openable(r) and not open(r)
  # The agent is at the receptacle r.
  facing(r): receptacle(r) and exists(l, stands_at(r, l) and at(l))
  # The agent is at x, or at a receptacle that x is in.
  near(x): exists(r, receptacle(r) and facing(r) and (r = x or inside(x, r)))
  # Of the receptacles at a location, a person goes to the one that they mean to use first.
  came_for(r): not exists(other, receptacle(other) and other != r and just_reached(other))

rules:
  # Going to a receptacle puts the agent at all that share its location.
  go(from, to, r):
    emits: go(r)
    requires: location(from) and at(from) and stands_at(r, to) and from != to
    effects: at(to) and not at(from) and just_reached(r) and forall(s, when(stands_at(s, from), not just_reached(s)))

  open(r, l):
    emits: open(r)
    requires: stands_at(r, l) and at(l) and closed(r)
    preferences: came_for(r)
    effects: open(r) and not just_reached(r)

  close(r, l):
    emits: close(r)
    requires: stands_at(r, l) and at(l) and openable(r) and open(r)
    preferences: came_for(r)
    effects: not open(r) and not just_reached(r)

  take(x, r, l):
    emits: take(x, r)
    requires: pickupable(x) and stands_at(r, l) and at(l) and inside(x, r) and not closed(r) and hand_empty
    preferences: came_for(r)
    effects: holding(x) and not hand_empty and not inside(x, r) and not lies_at(x, l) and not just_reached(r)

  # No receptacle ever fills up.
  put(x, r, l):
    emits: put(x, r)
    requires: fits(x, r) and stands_at(r, l) and at(l) and holding(x) and not closed(r)
    preferences: came_for(r)
    effects: inside(x, r) and lies_at(x, l) and hand_empty and not holding(x) and not just_reached(r)

  clean(x, r, l):
    emits: clean(x, r)
    requires: cleanable(x) and sink(r) and stands_at(r, l) and at(l) and holding(x)
    preferences: came_for(r)
    effects: clean(x) and not just_reached(r)

  # The item stays in the hand, and the door may stay closed.
  heat(x, r, l):
    emits: heat(x, r)
    requires: heatable(x) and microwave(r) and stands_at(r, l) and at(l) and holding(x)
    preferences: came_for(r)
    effects: hot(x) and not cold(x) and not just_reached(r)

  # The item stays in the hand, and the door may stay closed.
  cool(x, r, l):
    emits: cool(x, r)
    requires: coolable(x) and fridge(r) and stands_at(r, l) and at(l) and holding(x)
    preferences: came_for(r)
    effects: cold(x) and not hot(x) and not just_reached(r)

  use(x, r, l):
    emits: use(x)
    requires: toggleable(x) and stands_at(r, l) and at(l) and inside(x, r)
    preferences: came_for(r) and not closed(r)
    effects: switched_on(x) and not just_reached(r)

  # The item keeps its name. It may even be behind a closed door.
  slice(x, k, l):
    emits: slice(x, k)
    requires: sliceable(x) and knife(k) and location(l) and at(l) and lies_at(x, l) and holding(k)
    preferences: not exists(r, openable(r) and inside(x, r) and not open(r))
    effects: sliced(x)

  # Lists what is in the receptacle.
  examine_receptacle(r, l):
    emits: examine(r)
    requires: stands_at(r, l) and at(l)

  # Tells the state of the item.
  examine_item(x):
    emits: examine(x)
    requires: item(x) and holding(x)

  look:
    emits: look

  inventory:
    emits: inventory

  help:
    emits: help
    requires: has_help

mutex_groups:
  - at_most_one: at(_)
    because: the agent is at one location
  - at_most_one: holding(_) or hand_empty
    because: the hand holds one thing
  - at_most_one: holding(x) or inside(x, _)
    if: not in_two_places(x)
    because: a thing is in one place at a time
  - at_most_one: hot(x) or cold(x)
    because: a thing has one temperature

# Somewhere to put down what is in the hand.
always_include:
  - exists(held, holding(held) and fits(held, x))

widen_with:
  - exists(y, named(y) and fits(y, x))
  - exists(k, knife(k) and fits(k, x))
