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
  # An object of the scene, a drawer or shelf of one, or the spot where the performer starts
  thing: not place(x)
  # What can be picked up
  item - thing: pickupable(x)
  # A simulated agent
  person - thing: simulated_agent(x)

predicates:
  # Traits, which no action changes
  early: the scene has MCS's early action set, with one hand and a throw
  has_ramp: the room has a ramp
  has_tool: the room has a tool for pushing or pulling things
  moveable(thing): can be pushed
  pickupable(thing): can be picked up
  receptacle(thing): things can be put on it, or in it
  openable(thing): opens and closes
  hollow(thing): what it takes is inside it
  unfixed(thing): something can move it, or what it rests on
  simulated_agent(thing): is one of the scene's people
  rationed(thing): once one such thing is opened, the others lock
  scripted(thing): the scene's script or its forced steps change it
  borne(thing): a simulated agent holds it at the start
  bears(person, thing): the person holds it at the start
  part_of(part_thing, whole_thing): the part is a drawer, door or shelf of the whole
  gate(lid_thing, thing): nothing goes into the thing or comes out unless the lid is open

  # The floor plan
  place(x): is a connected piece of floor or platform
  doorway(door_thing, from_place, to_place): the door leads from one place to the other
  above(upper_place, lower_place): one can step down, and not back
  in_reach(thing, place): the place comes within reach of the thing
  sooner(thing, later_thing): a tour that always takes the nearest thing next has them in this order

  # The state of things
  present(thing): is shown, and in no simulated agent's hand
  open(thing): is open
  closed(thing): is closed
  locked(thing): cannot be opened
  rests_on(thing, base_thing): lies directly on the base
  rests_in(thing, base_thing): lies directly in the base
  next_to(thing, other_thing): their outlines are close
  on_top_of(thing, other_thing): their outlines overlap, and the first is higher

  # The performer
  here(place): stands in the place
  at(thing): last walked up to the thing
  holding(item): has the item in the hand
  stands_near(thing): stands within 1 m of the thing
  posed: has left the spot for handling things, to stand near some and clear of others

  # Where a held item is to land when it is let go
  aimed(item, thing): next to the thing
  aimed_over(item, thing): on top of the thing, as seen from above
  aimed_on(item, thing): resting on the thing
  aimed_in(item, thing): inside the thing
  averted(item, thing): away from the thing
  destined(item): what it is to rest on has been chosen

  # What may have come about by chance. A goal that denies `near` also denies `maybe_near`, and so on.
  maybe_near(thing): a walk may have ended near it
  maybe_next_to(thing, other_thing): one may have landed next to the other, or on top of it
  maybe_on(thing, base_thing): it may have landed on the base
  maybe_inside(thing, base_thing): it may have landed in the base

functions:
  distance(from_thing, to_thing): the steps of the shortest walk between where they are at the start

definitions:
  # It rests on the base, or on one of its shelves
  on(x, base): rests_on(x, base) or exists(part, part_of(part, base) and rests_on(x, part))
  # It rests in the base, or in one of its drawers
  inside(x, base): rests_in(x, base) or exists(part, part_of(part, base) and rests_in(x, part))
  # The performer stands near it, or has it along
  near(x): stands_near(x) or holding(x) or carried(x)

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
  aiming: exists(item, holding(item) and exists(target, aimed(item, target)))
  # The performer has walked up to it, in this place
  beside(x, place): at(x) and here(place) and in_reach(x, place) and not posed
  # It is in reach and in view, and the performer is not busy aiming
  can_handle(x, place): beside(x, place) and exposed(x) and not aiming

  # The rest look at the goal, so they are for preferences only.

  # No wanted thing that comes sooner is left to fetch. A restriction may ask for this order
  in_turn(x): not exists(y, wanted(holding(y)) and wanted(holding(x)) and sooner(y, x) and not holding(y))
  asked_for_force: asked(push) or asked(pull) or asked(torque) or asked(rotate) or asked(move)
  is_to_adjoin(x, y): (wanted(next_to(x, y)) or wanted(next_to(y, x))) and x != y and in_room(y)
  must_stay_off(x): exists(y, wanted(not rests_on(x, y)))

transitions:
  wander: not posed and forall(other, not stands_near(other) and maybe_near(other))
  adjoin(x, y): next_to(x, y) and next_to(y, x)
  part_from_all(x):
    - forall(other, not next_to(x, other) and not next_to(other, x) and not on_top_of(x, other))
    - forall(other, not on_top_of(other, x) and not maybe_next_to(x, other) and not maybe_next_to(other, x))
  land_anywhere(x): forall(other, when(not averted(x, other), maybe_next_to(x, other) and maybe_next_to(other, x)))
  fall(x): land_anywhere(x) and forall(other, maybe_on(x, other) and maybe_inside(x, other))
  let_go(x, place):
    - wander and not holding(x) and in_reach(x, place)
    - forall(load, when(rests(load, x), in_reach(load, place) and land_anywhere(load)))
    - forall(other, when(aimed(x, other), adjoin(x, other)))
    - forall(other, not aimed(x, other) and not averted(x, other))
  hold_over(x, target): aimed(x, target) and aimed_over(x, target) and destined(x)

rules:
  # Walk up to a thing. Every action on it starts from there
  walk(from, to, place):
    emits: approach(to, place)
    requires: not place(from) and not place(to) and place(place) and at(from) and here(place) and in_reach(to, place) and not aiming
    effects: wander and not at(from) and at(to)
    cost: distance(from, to)
  # Step off a platform. There is no way back
  step_down(from, to):
    emits: enter(to)
    requires: above(from, to) and here(from) and not aiming
    effects: wander and not here(from) and here(to)
  # Go through an open door
  go_through(door, from, to):
    emits: enter(to)
    requires: doorway(door, from, to) and here(from) and at(door) and open(door) and not aiming
    effects: wander and not here(from) and here(to)

  # Stand near a thing
  go_to(target, place):
    emits: go_to(target, place)
    requires: place(place) and in_room(target) and beside(target, place)
    preferences: wanted(stands_near(target))
    effects: stands_near(target) and posed
  # Choose the spot so that it is near one more thing
  stay_near(target):
    emits: stay_near(target)
    requires:
      - in_room(target) and posed and exists(first, stands_near(first))
      - exists(place, here(place) and in_reach(target, place))
    preferences: wanted(stands_near(target))
    effects: stands_near(target)
  # Stand clear of a thing
  leave(avoided, place):
    emits: leave(avoided, place)
    requires: place(place) and here(place)
    preferences: wanted(not stands_near(avoided))
    effects:
      - posed and not maybe_near(avoided)
      - forall(other, not stands_near(other) and when(other != avoided, maybe_near(other)))
  # Choose the spot so that it is clear of one more thing
  stay_clear(avoided):
    emits: stay_clear(avoided)
    requires: posed
    preferences: wanted(not stands_near(avoided))
    effects: not stands_near(avoided) and not maybe_near(avoided)
  # Pass, while the scene's script runs
  wait:
    emits: wait
    preferences: asked(wait)

  # OpenObject, on a lid, drawer or door. No action unlocks one
  open(target, place):
    emits:
      - approach(target, place)
      - open(target)
    requires: openable(target) and place(place) and closed(target) and not locked(target) and can_handle(target, place)
    effects:
      - open(target) and not closed(target)
      - forall(other, when(rationed(target) and rationed(other) and other != target, locked(other)))
  # CloseObject
  close(target, place):
    emits:
      - approach(target, place)
      - close(target)
    requires: openable(target) and place(place) and open(target) and can_handle(target, place)
    effects: closed(target) and not open(target)

  # PickupObject. A receptacle brings its load along; from anything else the load falls
  pickup(item, place):
    emits:
      - approach(item, place)
      - pickup(item)
    requires: pickupable(item) and place(place) and hand_free and can_handle(item, place)
    preferences: may_reorder or receptacle(item) or not exists(load, rests_on(load, item))
    effects:
      - holding(item) and part_from_all(item)
      - forall(other, not rests_on(item, other) and not rests_in(item, other))
      - forall(other, not maybe_on(item, other) and not maybe_inside(item, other))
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
      - holding(item) and not destined(item) and exposed(base) and not shut(base) and beside(base, place)
    preferences: named(base) or exists(whole, part_of(base, whole) and named(whole)) or asked(put) or asked(not drop)
    effects:
      - let_go(item, place) and land_anywhere(item) and adjoin(item, base)
      - when(hollow(base), rests_in(item, base)) and when(not hollow(base), rests_on(item, base))
      - forall(part, when(part_of(part, base), maybe_on(item, part)))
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
      - let_go(item, place) and land_anywhere(item) and not destined(item)
      - forall(other, when(aimed_over(item, other), on_top_of(item, other)))
      - forall(other, when(aimed_on(item, other), rests_on(item, other)))
      - forall(other, when(aimed_in(item, other), rests_in(item, other)))
      - forall(other, when(not destined(item) and not moveable(other), maybe_on(item, other)))
      - forall(other, not aimed_over(item, other) and not aimed_on(item, other) and not aimed_in(item, other))
  # ThrowObject, of the early action set
  throw(item, place):
    like: drop(item, place)
    emits: throw(item)
    requires: early
    preferences: asked(throw) or asked(not drop)
    assumes: a thrown object falls like a dropped one

  # Aim a held item next to a thing
  aim_next_to(item, target, place):
    emits: aim_next_to(item, target)
    requires:
      - pickupable(item) and place(place) and item != target
      - holding(item) and in_room(target) and beside(target, place)
    preferences: is_to_adjoin(item, target)
    effects: aimed(item, target)
  # Aim it next to one more thing
  aim_also(item, target):
    emits: aim_next_to(item, target)
    requires: pickupable(item) and item != target and holding(item) and in_room(target) and exists(first, aimed(item, first))
    preferences: may_aim_twice and is_to_adjoin(item, target)
    effects: aimed(item, target)
  # Aim it away from a thing
  aim_away(item, avoided):
    emits: aim_away_from(item, avoided)
    requires: pickupable(item) and item != avoided and holding(item)
    preferences: may_aim_twice and (wanted(not maybe_next_to(item, avoided)) or wanted(not maybe_next_to(avoided, item)))
    effects: averted(item, avoided)
  # Aim it at bare floor, away from all that it is not aimed next to
  aim_alone(item):
    emits: aim_alone(item)
    requires: pickupable(item) and holding(item) and not destined(item)
    preferences: >
      must_stay_off(item) or exists(other, wanted(not maybe_next_to(item, other)) or wanted(not maybe_next_to(other, item)))
    effects: destined(item) and forall(other, averted(item, other))
  # Aim it to rest on a thing, which need not be a receptacle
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
    effects:
      - hold_over(item, base) and aimed_on(item, base)
      - forall(part, when(part_of(part, base), maybe_on(item, part)))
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
  # Aim it over a thing, to rest on whatever is there
  aim_over(item, target, place):
    emits: aim_on_top_of(item, target)
    requires:
      - pickupable(item) and place(place) and item != target
      - holding(item) and not destined(item) and in_room(target) and beside(target, place)
    preferences: wanted(on_top_of(item, target)) and (not receptacle(target) or asked(not put))
    effects: hold_over(item, target) and forall(other, maybe_on(item, other) and maybe_inside(item, other))
    assumes: a dropped object stays where it lands

  # InteractWithAgent. The person holds out what they carry
  interact(person, place):
    emits:
      - approach(person, place)
      - interact(person)
    requires: simulated_agent(person) and place(place) and not early and can_handle(person, place)
    preferences: asked(interact) or exists(gift, bears(person, gift))
    effects: forall(gift, when(bears(person, gift) and not present(gift), present(gift) and in_reach(gift, place) and land_anywhere(gift)))
    assumes: a simulated agent holds out its object as soon as it is asked

  # PushObject. Forces have no dynamics here, so this and the next four serve only goals that ask for the action
  push(target, place):
    emits:
      - approach(target, place)
      - push(target)
    requires: moveable(target) and place(place) and can_handle(target, place)
    preferences: asked_for_force
    assumes: a force leaves its object about where it was
  # PullObject
  pull(target, place):
    like: push(target, place)
    emits:
      - approach(target, place)
      - pull(target)
    preferences: asked(pull)
  # TorqueObject
  torque(target, place):
    like: push(target, place)
    emits:
      - approach(target, place)
      - torque(target)
    requires: not early
    preferences: asked(torque)
  # RotateObject
  rotate(target, place):
    like: push(target, place)
    emits:
      - approach(target, place)
      - rotate(target)
    requires: not early
    preferences: asked(rotate)
  # MoveObject
  move(target, place):
    like: push(target, place)
    emits:
      - approach(target, place)
      - move(target)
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
    because: a thing is aimed to rest on one other
  - at_most_one: open(x) or closed(x)
    because: each state ends the other

unknown:
  - facts: in_reach(x, _)
    if: has_ramp
    because: no level or downward way leads to the object; it needs a ramp, and ramps are not planned
  - facts: in_reach(x, _)
    if: has_tool
    because: no way leads to within reach of the object; it needs a tool, and the use of tools is not planned
  - facts: in_reach(x, _)
    because: no way leads to within reach of the object
  - facts: stands_near(x)
    if: present(x) or borne(x)
    because: it turns on where exactly the performer stands
  - facts: maybe_near(x) or maybe_next_to(x, _) or maybe_on(x, _) or maybe_inside(x, _)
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
