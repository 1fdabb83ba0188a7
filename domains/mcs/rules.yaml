# MCS's actions on objects, as rules. docs/rules.md explains the format.
#
# MCS has no action that goes anywhere, so the rules also emit directions, such as `approach` and `aim_next_to`.
# The path finder turns those into moves, turns and looks. Costs estimate the steps that this takes.
# `requires` and `effects` say what the simulator allows, whatever the goal. What they take from geometry is an
# estimate, which `unknown` declares, so no proof rests on it.
version: 1
world: mcs

relaxations:
  may_reorder: lift a thing that others rest on
  may_aim_twice: set one thing down next to several, or next to one and away from another

types:
  # A connected piece of floor or platform
  place: place(x)
  # An object that can be picked up
  item: pickupable(x)
  # A simulated agent
  person: simulated_agent(x)

predicates:
  # Traits, which no action changes
  early: the scene has MCS's early action set, with one hand and a throw
  has_ramp: the room has a ramp
  has_tool: the room has a tool for pushing or pulling things
  moveable(x): x can be pushed
  pickupable(x): x can be picked up
  receptacle(x): things can be put on x, or in it
  openable(x): x opens and closes
  hollow(x): what x takes is inside it
  unfixed(x): something can move x, or what it rests on
  simulated_agent(x): x is one of the scene's people
  tool(x): x is made for pushing and pulling other things
  adrift(x): the scene sets x in motion, by physics that is not simulated
  rationed(x): once one such object is opened, the others lock
  scripted(x): the scene's script or its forced steps change x
  borne(x): a simulated agent holds x at the start
  bears(person, x): the person holds x at the start
  part_of(part, whole): the part is a drawer, door or shelf of the whole
  gate(lid, box): nothing goes into the box or comes out unless the lid is open

  # The floor plan
  place(x): x is a connected piece of floor or platform
  doorway(door, from_place, to_place): the door leads from one place to the other
  above(upper_place, lower_place): one can step down, and not back
  ramp(from_place, to_place): a ramp leads up or down from one place to the other
  in_reach(x, place): the place comes within reach of x
  in_range(tool, x, place): x is out of the place's reach by less than the tool's length
  neighbours(x, y): at the start, one can stand near both
  bridgeable(x, y): at the start, the largest item could lie next to both
  sooner(x, y): a tour that always takes the nearest object next comes to x before y

  # The state of objects
  present(x): x is shown, and in no simulated agent's hand
  open(x): x is open
  closed(x): x is closed
  locked(x): x cannot be opened
  rests_on(x, base): x lies directly on the base
  rests_in(x, box): x lies directly in the box
  next_to(x, y): their outlines are close
  on_top_of(x, y): their outlines overlap, and x is higher

  # The performer
  here(place): stands in the place
  at(x): last walked up to x. At the start, x is the agent itself
  holding(item): has the item in the hand
  stands_near(x): stands within 1 m of x
  maybe_near(x): may have come near x by chance
  posed: has chosen a spot only for what it is near, and not to handle anything

  # Where a held item is to land. An aim lasts until the item is picked up again
  aimed(item, x): next to x
  aimed_over(item, x): on top of x, as seen from above
  aimed_on(item, base): resting on the base
  aimed_in(item, box): inside the box
  averted(item, x): away from x
  destined(item): what the item is to rest on has been chosen

  # What is left to chance
  strewn(x): x has landed, and its neighbours are not known
  fallen(x): what x has landed on is not known

functions:
  distance(from, to): the steps of the shortest walk between where they are at the start

definitions:
  # It rests on the base, or on one of its shelves
  on(x, base): rests_on(x, base) or exists(part, part_of(part, base) and rests_on(x, part))
  # It rests in the base, or in one of its drawers
  inside(x, base): rests_in(x, base) or exists(part, part_of(part, base) and rests_in(x, part))
  # The performer stands near it, or has it along
  near(x): stands_near(x) or holding(x) or carried(x)

  # They may have landed side by side. A goal that denies next-to is planned as denying this too, and so on
  maybe_next_to(x, y):
    - not holding(x) and not holding(y)
    - (strewn(x) and not averted(x, y)) or (strewn(y) and not averted(y, x))
  # It may have landed on the base: on a mat or platform, or on a shelf of the furniture that it was put on
  maybe_on(x, base): >
    fallen(x) or (strewn(x) and not destined(x) and not moveable(base))
    or (strewn(x) and exists(whole, part_of(base, whole) and rests(x, whole)))
  # It may have landed in the box
  maybe_inside(x, box): fallen(x)

  # It lies directly on or in the base
  rests(x, base): rests_on(x, base) or rests_in(x, base)
  # It lies on or in something that is in the hand
  carried(x): exists(tray, pickupable(tray) and rests(x, tray) and holding(tray))
  # Its lid, door or drawer is closed
  shut(box): exists(lid, gate(lid, box) and closed(lid))
  # It lies in something that is shut
  shut_in(x): exists(box, rests_in(x, box) and shut(box))
  # It is shut in, or lies on or in something that is
  buried(x): shut_in(x) or exists(tray, pickupable(tray) and rests(x, tray) and shut_in(tray))
  # It is shown, and nobody has it
  in_room(x): present(x) and not holding(x) and not carried(x)
  # It is in the room, and no lid hides it
  exposed(x): in_room(x) and not buried(x)
  # The hand can take one more item. Only the early hand is ever full
  hand_free: not early or not exists(item, holding(item))
  # An item has been aimed at something, and must be let go before the performer moves on
  aiming: exists(item, holding(item) and (destined(item) or exists(obj, aimed(item, obj))))
  # Either has been moved, so how far apart they were at the start says nothing
  displaced(x, y): strewn(x) or strewn(y)
  # The performer has walked up to it, in this place
  beside(x, place): at(x) and here(place) and in_reach(x, place) and not posed
  # It is in reach and in view, and the performer is not busy aiming
  can_handle(x, place): beside(x, place) and exposed(x) and not aiming

  # The rest look at the goal, so they are for preferences only.

  # No wanted thing that comes sooner is left to fetch. A restriction may ask for this order
  in_turn(x): not exists(y, wanted(holding(y)) and wanted(holding(x)) and sooner(y, x) and not holding(y))
  asked_for_force: asked(push) or asked(pull) or asked(torque) or asked(rotate) or asked(move)
  is_to_adjoin(x, y): (wanted(next_to(x, y)) or wanted(next_to(y, x))) and x != y and in_room(y)
  must_stay_put(x): exists(y, next_to(x, y) and is_to_adjoin(x, y))
  must_stay_off(x): exists(y, wanted(not rests_on(x, y)))

transitions:
  wander: not posed and forall(y, not stands_near(y) and maybe_near(y))
  adjoin(x, y): next_to(x, y) and next_to(y, x)
  part_from_all(x):
    - forall(y, not next_to(x, y) and not next_to(y, x) and not on_top_of(x, y) and not on_top_of(y, x))
    - not strewn(x) and forall(y, not averted(x, y) and not aimed(x, y))
  land_anywhere(x): strewn(x)
  fall(x): strewn(x) and fallen(x)
  let_go(x, place):
    - wander and not holding(x) and in_reach(x, place)
    - forall(y, when(aimed(x, y), adjoin(x, y)))
    - forall(load, when(rests(load, x), in_reach(load, place) and land_anywhere(load)))
  hold_over(x, obj): aimed_over(x, obj) and destined(x)

rules:
  # Walk up to an object. Every action on it starts from there
  walk(from, to, place):
    emits: approach(to, place)
    requires: place(place) and at(from) and here(place) and in_reach(to, place) and not aiming
    effects: wander and not at(from) and at(to)
    cost: distance(from, to)
  # Walk up or down a ramp, or step off a platform, from which there may be no way back
  change_level(from, to):
    emits: enter(to)
    requires: (ramp(from, to) or above(from, to)) and here(from) and not aiming
    effects: wander and not here(from) and here(to)
  # Go through an open door
  go_through(door, from, to):
    emits: enter(to)
    requires: doorway(door, from, to) and here(from) and at(door) and open(door) and not aiming
    effects: wander and not here(from) and here(to)

  # Stand near an object
  go_to(obj, place):
    emits: go_to(obj, place)
    requires: place(place) and in_room(obj) and beside(obj, place)
    preferences: wanted(stands_near(obj))
    effects: stands_near(obj) and posed
  # Choose the spot so that it is near one more object
  stay_near(obj):
    emits: stay_near(obj)
    requires:
      - in_room(obj) and posed
      - exists(first, stands_near(first) and (neighbours(first, obj) or displaced(first, obj)))
      - exists(place, here(place) and in_reach(obj, place))
    preferences: wanted(stands_near(obj))
    effects: stands_near(obj)
  # Stand clear of an object
  leave(obj, place):
    emits: leave(obj, place)
    requires: place(place) and here(place)
    preferences: wanted(not stands_near(obj))
    effects:
      - posed and not maybe_near(obj)
      - forall(y, not stands_near(y) and when(y != obj, maybe_near(y)))
  # Choose the spot so that it is clear of one more object
  stay_clear(obj):
    emits: stay_clear(obj)
    requires: posed
    preferences: wanted(not stands_near(obj))
    effects: not stands_near(obj) and not maybe_near(obj)
  # Pass, while the scene's script runs
  wait:
    emits: wait
    preferences: asked(wait)

  # OpenObject, on a lid, drawer or door. No action unlocks one
  open(obj, place):
    emits:
      - approach(obj, place)
      - open(obj)
    requires: openable(obj) and place(place) and closed(obj) and not locked(obj) and can_handle(obj, place)
    effects:
      - open(obj) and not closed(obj)
      - forall(y, when(rationed(obj) and rationed(y) and y != obj, locked(y)))
  # CloseObject
  close(obj, place):
    emits:
      - approach(obj, place)
      - close(obj)
    requires: openable(obj) and place(place) and open(obj) and can_handle(obj, place)
    effects: closed(obj) and not open(obj)

  # PickupObject. A receptacle brings its load along; from anything else the load falls
  pickup(item, place):
    emits:
      - approach(item, place)
      - pickup(item)
    requires: pickupable(item) and place(place) and hand_free and can_handle(item, place)
    preferences: may_reorder or receptacle(item) or not exists(load, rests_on(load, item))
    effects:
      - holding(item) and part_from_all(item) and not destined(item) and not fallen(item)
      - forall(y, not rests_on(item, y) and not rests_in(item, y))
      - forall(y, not aimed_over(item, y) and not aimed_on(item, y) and not aimed_in(item, y))
      - forall(where, not in_reach(item, where))
      - forall(load, when(rests(load, item), part_from_all(load)))
      - >
        forall(load, when(not receptacle(item) and rests(load, item),
        not rests_on(load, item) and not rests_in(load, item) and fall(load)))
  # PutObject, on or in a receptacle
  put(item, base, place):
    emits:
      - approach(base, place)
      - put(item, base)
    requires:
      - pickupable(item) and receptacle(base) and place(place) and item != base
      - holding(item) and not destined(item) and not averted(item, base)
      - exposed(base) and not shut(base) and beside(base, place)
    preferences: named(base) or exists(whole, part_of(base, whole) and named(whole)) or asked(put) or asked(not drop)
    effects:
      - let_go(item, place) and land_anywhere(item) and destined(item) and adjoin(item, base)
      - when(hollow(base), rests_in(item, base)) and when(not hollow(base), rests_on(item, base))
  # PutObject, at a spot that is higher than the receptacle's origin
  put_on_top(item, base, place):
    like: put(item, base, place)
    emits:
      - approach(base, place)
      - aim_on_top_of(item, base)
      - put(item, base)
    preferences: wanted(on_top_of(item, base))
    effects: on_top_of(item, base)
  # DropObject. The item lands where it was aimed, or else on the floor
  drop(item, place):
    emits: drop(item)
    requires: pickupable(item) and place(place) and holding(item) and here(place)
    effects:
      - let_go(item, place) and land_anywhere(item)
      - forall(y, when(aimed_over(item, y), on_top_of(item, y)))
      - forall(y, when(aimed_on(item, y), rests_on(item, y)) and when(aimed_in(item, y), rests_in(item, y)))
  # ThrowObject, of the early action set
  throw(item, place):
    like: drop(item, place)
    emits: throw(item)
    requires: early
    preferences: asked(throw) or asked(not drop)
    assumes: a thrown object falls like a dropped one

  # Aim a held item next to an object
  aim_next_to(item, obj, place):
    emits: aim_next_to(item, obj)
    requires:
      - pickupable(item) and place(place) and item != obj
      - holding(item) and in_room(obj) and beside(obj, place)
    preferences: is_to_adjoin(item, obj)
    effects: aimed(item, obj)
  # Aim it next to one more object
  aim_also(item, obj):
    emits: aim_next_to(item, obj)
    requires:
      - pickupable(item) and item != obj
      - holding(item) and in_room(obj)
      - exists(first, aimed(item, first) and (bridgeable(first, obj) or displaced(first, obj)))
    preferences: may_aim_twice and is_to_adjoin(item, obj)
    effects: aimed(item, obj)
  # Aim it away from an object. If it is also aimed next to that, their outlines are only kept apart
  aim_away(item, obj):
    emits: aim_away_from(item, obj)
    requires: pickupable(item) and item != obj and holding(item)
    preferences: may_aim_twice and wanted(averted(item, obj))
    effects: averted(item, obj)
  # Aim it at bare floor, away from all that it is not aimed next to
  aim_alone(item):
    emits: aim_alone(item)
    requires: pickupable(item) and holding(item) and not destined(item)
    preferences: must_stay_off(item) or exists(y, wanted(averted(item, y)))
    effects: destined(item) and forall(y, averted(item, y))
  # Aim it to rest on an object, which need not be a receptacle
  aim_on(item, base, place):
    emits:
      - aim_on_top_of(item, base)
      - aim_on(item, base)
    requires:
      - pickupable(item) and place(place) and item != base
      - holding(item) and not destined(item) and exposed(base) and beside(base, place)
    preferences:
      - wanted(rests_on(item, base))
      - asked(not put) or ((hollow(base) or not receptacle(base)) and not exists(part, part_of(part, base)))
    effects: hold_over(item, base) and aimed_on(item, base)
    assumes: a dropped object stays where it lands
  # Aim it into an open container
  aim_inside(item, box, place):
    emits:
      - aim_on_top_of(item, box)
      - aim_inside(item, box)
    requires:
      - pickupable(item) and hollow(box) and place(place) and item != box
      - holding(item) and not destined(item) and exposed(box) and not shut(box) and beside(box, place)
    preferences:
      - wanted(rests_in(item, box)) or (asked(not put) and exists(whole, part_of(box, whole) and named(whole)))
      - not receptacle(box) or asked(not put)
    effects: hold_over(item, box) and aimed_in(item, box)
    assumes: a dropped object stays where it lands
  # Aim it over an object, to rest on whatever is there
  aim_over(item, obj, place):
    emits: aim_on_top_of(item, obj)
    requires:
      - pickupable(item) and place(place) and item != obj
      - holding(item) and not destined(item) and in_room(obj) and beside(obj, place)
    preferences: wanted(on_top_of(item, obj)) and (not receptacle(obj) or asked(not put))
    effects: hold_over(item, obj) and fallen(item)
    assumes: a dropped object stays where it lands

  # InteractWithAgent. The person holds out what they carry
  interact(person, place):
    emits:
      - approach(person, place)
      - interact(person)
    requires: simulated_agent(person) and place(place) and not early and can_handle(person, place)
    preferences: asked(interact) or exists(gift, bears(person, gift))
    effects: >
      forall(gift, when(bears(person, gift) and not present(gift),
      present(gift) and in_reach(gift, place) and land_anywhere(gift)))

  # RotateObject and MoveObject, until the tool has pushed or pulled the object into reach
  fetch_with(tool, obj, place):
    emits:
      - approach(tool, place)
      - fetch_with(tool, obj, place)
      - rotate(tool)
      - move(tool)
    requires: in_range(tool, obj, place) and not early and in_room(obj) and can_handle(tool, place)
    preferences: not asked(rotate) and not must_stay_put(tool) and not must_stay_put(obj)
    effects: wander and in_reach(obj, place) and land_anywhere(obj) and land_anywhere(tool)
    cost: 100

  # PushObject. This and the next four serve only goals that ask for the action
  push(obj, place):
    emits:
      - approach(obj, place)
      - push(obj)
    requires: moveable(obj) and place(place) and can_handle(obj, place)
    preferences: asked_for_force
    assumes: a force leaves its object about where it was
  # PullObject
  pull(obj, place):
    like: push(obj, place)
    emits:
      - approach(obj, place)
      - pull(obj)
    preferences: asked(pull)
  # TorqueObject
  torque(obj, place):
    like: push(obj, place)
    emits:
      - approach(obj, place)
      - torque(obj)
    requires: not early
    preferences: asked(torque)
  # RotateObject
  rotate(obj, place):
    like: push(obj, place)
    emits:
      - approach(obj, place)
      - rotate(obj)
    requires: not early
    preferences: asked(rotate)
  # MoveObject
  move(obj, place):
    like: push(obj, place)
    emits:
      - approach(obj, place)
      - move(obj)
    requires: not early
    preferences: asked(move)

mutex_groups:
  - at_most_one: here(_)
    because: the performer is in one place at a time
  - at_most_one: at(_)
    because: the performer walks up to one thing at a time
  - at_most_one: holding(_)
    if: early
    because: the early hand holds one thing
  - at_most_one: holding(x) or rests_on(x, _) or rests_in(x, _)
    because: a thing is in one place at a time
  - at_most_one: aimed_on(x, _) or aimed_in(x, _)
    because: a thing is aimed to rest in one place
  - at_most_one: open(x) or closed(x)
    because: each state ends the other

unknown:
  - facts: in_reach(x, _)
    if: adrift(x)
    because: the scene sets the object in motion, and where it comes to rest is not simulated
  - facts: in_reach(x, _)
    if: has_ramp
    because: no way leads to within reach of the object, even by the ramps of 45 degrees or less
  - facts: in_reach(x, _)
    if: has_tool
    because: no way leads to within reach of the object, and no tool that can be reached is long enough
  - facts: in_reach(x, _)
    because: no way leads to within reach of the object
  - facts: stands_near(x)
    if: present(x) or borne(x)
    because: it turns on where exactly the performer stands
  - facts: maybe_near(x) or strewn(x) or fallen(x)
    because: it turns on where exactly a walk ends or an object lands
  - facts: next_to(x, y) or on_top_of(x, y) or rests_on(x, y) or rests_in(x, y)
    if: x != y and (borne(x) or borne(y))
    because: it turns on where exactly a simulated agent holds the object out
  - facts: present(x) or holding(x) or stands_near(x) or open(x) or closed(x)
    if: scripted(x)
    because: the scene's script changes the object, and plans begin when the script is done
  - facts: rests_in(x, y)
    if: x != y and (scripted(x) or scripted(y))
    because: the scene's script changes the object, and plans begin when the script is done
  - facts: next_to(x, y) or on_top_of(x, y)
    if: x != y and (moveable(x) or moveable(y))
    because: only shoving, or a fall, could bring it about, and neither is planned
  - facts: rests_on(x, y)
    if: x != y and (unfixed(x) or unfixed(y))
    because: only shoving, or a fall, could bring it about, and neither is planned
  - facts: rests_in(x, y)
    if: x != y and unfixed(x) and hollow(y) and not (rests_in(x, y) and shut(y))
    because: only shoving, or a fall, could bring it about, and neither is planned

object_order:
  - here(x) or exists(place, here(place) and in_reach(x, place) and not buried(x))
  - place(x) or exists(place, in_reach(x, place))

always_include:
  - at(x)

widen_with:
  - place(x)
  - exists(from, exists(to, doorway(x, from, to)))
  - receptacle(x) and asked(not drop)
  - tool(x)

# Version 0.1 had no ramps, and one rule for an aim together with its drop. Users' files may still name these.
older_rules:
  step_down(from, to):
    now: change_level(from, to)
    like: change_level(from, to)
    requires: above(from, to)
  drop_alone(x, p):
    now: aim_alone(x)
    like: drop(x, p)
    emits: [aim_alone(x), drop(x)]
    requires: not destined(x)
    effects: destined(x) and forall(y, averted(x, y))
  drop_beside(x, y, p):
    now: aim_next_to(x, y, p)
    like: drop(x, p)
    emits: [aim_next_to(x, y), drop(x)]
    requires: x != y and in_room(y) and beside(y, p)
    preferences: is_to_adjoin(x, y)
    effects: adjoin(x, y)
  drop_alone_beside(x, y, p):
    now: aim_next_to(x, y, p)
    like: drop_alone(x, p)
    emits: [aim_next_to(x, y), aim_alone(x), drop(x)]
    requires: x != y and in_room(y) and beside(y, p)
    preferences: is_to_adjoin(x, y)
    effects: adjoin(x, y)
  drop_onto(x, y, p):
    now: aim_on(x, y, p)
    like: aim_on(x, y, p)
    emits: [aim_on(x, y), drop(x)]
    effects: let_go(x, p) and land_anywhere(x) and rests_on(x, y)
  drop_into(x, y, p):
    now: aim_inside(x, y, p)
    like: aim_inside(x, y, p)
    emits: [aim_inside(x, y), drop(x)]
    effects: let_go(x, p) and land_anywhere(x) and rests_in(x, y)
  drop_over(x, y, p):
    now: aim_over(x, y, p)
    like: aim_over(x, y, p)
    emits: [aim_on_top_of(x, y), drop(x)]
    effects: let_go(x, p) and land_anywhere(x) and on_top_of(x, y)
