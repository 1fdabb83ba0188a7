# MCS's actions on objects, as rules. docs/rules.md explains the format.
#
# MCS has no action that goes anywhere, so each rule also emits directions, which the path finder turns into
# moves, turns and looks. `requires` and `effects` allow at least what the simulator allows, whatever the goal.
# What geometry suggests is a preference, never a requirement: it proves nothing.
version: 1
world: mcs

relaxations:
  may_reorder: fetch things in any order, and lift one that others rest on
  may_aim_twice: set one thing down next to several, or next to one and away from another

predicates:
  # Traits, from the scene config and objects.csv
  early: the early action set, with one hand
  moveable(x): can be pushed
  pickupable(x): can be picked up
  receptacle(x): takes objects
  openable(x): opens and closes
  hollow(x): what it takes is inside it
  unfixed(x): something can move it, or what it rests on
  simulated_agent(x): is one of the scene's people
  rationed(x): once one such thing is opened, the others lock
  scripted(x): the scene's script or its forced steps change it
  borne(x): a simulated agent holds it
  present(x): is shown, and in no simulated agent's hand
  part_of(x, y): x is a drawer, door or shelf of y
  gate(g, x): nothing goes into x or comes out unless g is open

  # Geometry
  place(p): a connected piece of floor or platform
  doorway(d, p, q): the door d leads from p to q
  above(p, q): one can step down from p to q, and not back
  in_reach(x, p): p comes within reach of x
  sooner(x, y): a short tour comes to x before y

  # Objects
  open(x): is open
  closed(x): is closed
  locked(x): cannot be opened
  rests_on(x, y): x lies directly on y
  rests_in(x, y): x lies directly in y
  next_to(x, y): their outlines are close
  on_top_of(x, y): their outlines overlap, and x is higher

  # Where a walk ends, or an object lands, is not known here. These say what may have come about unplanned.
  # A goal that denies `near(x)` is planned as denying `maybe_near(x)` too, and so on.
  maybe_near(x): the performer may have ended up near x
  maybe_next_to(x, y): they may have ended up next to, or on top of, each other
  maybe_on(x, y): x may have landed on y
  maybe_inside(x, y): x may have landed in y

  # The performer
  here(p): stands in p
  holding(x): has x in the hand
  stands_near(x): stands within 1 of x
  aimed(x, y): wherever x is set down, it is to be next to y as well
  averted(x, y): wherever x is set down, it is to be away from y
  posed: stands where the last steps chose for nearness alone

definitions:
  on(x, y): rests_on(x, y) or exists(c, part_of(c, y) and rests_on(x, c))
  inside(x, y): rests_in(x, y) or exists(c, part_of(c, y) and rests_in(x, c))
  near(x): stands_near(x) or holding(x) or carried(x)

  rests(x, y): rests_on(x, y) or rests_in(x, y)
  carried(x): exists(c, pickupable(c) and rests(x, c) and holding(c))
  shut(c): exists(g, gate(g, c) and closed(g))
  shut_in(x): exists(c, rests_in(x, c) and shut(c))
  buried(x): shut_in(x) or exists(c, pickupable(c) and rests(x, c) and shut_in(c))
  in_room(x): present(x) and not holding(x) and not carried(x)
  exposed(x): in_room(x) and not buried(x)
  hand_free: not early or not exists(y, holding(y))

  # For preferences only, since these look at the goal
  in_turn(x): not exists(y, wanted(holding(y)) and wanted(holding(x)) and sooner(y, x) and not holding(y))
  asked_for_force: asked(push) or asked(pull) or asked(torque) or asked(rotate) or asked(move)
  is_to_adjoin(x, y): (wanted(next_to(x, y)) or wanted(next_to(y, x))) and x != y and in_room(y)
  must_stay_off(x): exists(y, wanted(not rests_on(x, y)))
  may_throw: asked(throw) or asked(not drop)

transitions:
  wander: not posed and forall(y, not stands_near(y) and maybe_near(y))
  land_anywhere(x): forall(y, when(not averted(x, y), maybe_next_to(x, y) and maybe_next_to(y, x)))
  fall(x): land_anywhere(x) and forall(y, maybe_on(x, y) and maybe_inside(x, y))
  part_from_all(x):
    - forall(y, not next_to(x, y) and not next_to(y, x) and not on_top_of(x, y) and not on_top_of(y, x))
    - forall(y, not maybe_next_to(x, y) and not maybe_next_to(y, x))
  let_go(x, p):
    - wander and not holding(x) and in_reach(x, p)
    - forall(y, when(rests(y, x), land_anywhere(y)))
    - forall(y, when(aimed(x, y), adjoin(x, y) and not aimed(x, y)))
    - forall(y, not averted(x, y))
  adjoin(x, y): next_to(x, y) and next_to(y, x)

rules:
  # Getting about
  step_down(p, q):
    emits: enter(q)
    requires: above(p, q) and here(p)
    effects: wander and not here(p) and here(q)
  go_through(d, p, q):
    emits: enter(q)
    requires: doorway(d, p, q) and here(p) and open(d)
    effects: wander and not here(p) and here(q)
  go_to(x, p):
    emits: go_to(x, p)
    requires: place(p) and in_room(x) and here(p)
    preferences: wanted(stands_near(x)) and in_reach(x, p)
    effects: wander and stands_near(x) and posed
  stay_near(x):
    emits: stay_near(x)
    requires: in_room(x) and posed
    preferences: wanted(stands_near(x)) and exists(p, here(p) and in_reach(x, p))
    effects: stands_near(x)
  leave(x, p):
    emits: leave(x, p)
    requires: place(p) and here(p)
    preferences: wanted(not stands_near(x))
    effects:
      - posed and not maybe_near(x)
      - forall(y, not stands_near(y) and when(y != x, maybe_near(y)))
  stay_clear(x):
    emits: stay_clear(x)
    requires: posed
    preferences: wanted(not stands_near(x))
    effects: not stands_near(x) and not maybe_near(x)
  wait:
    emits: wait
    preferences: asked(wait)

  # Lids, drawers and doors. No action unlocks.
  open(x, p):
    emits:
      - approach(x, p)
      - open(x)
    requires: openable(x) and place(p) and closed(x) and not locked(x) and exposed(x) and here(p)
    preferences: in_reach(x, p)
    effects:
      - wander and open(x) and not closed(x)
      - forall(y, when(rationed(x) and rationed(y) and y != x, locked(y)))
  close(x, p):
    emits:
      - approach(x, p)
      - close(x)
    requires: openable(x) and place(p) and open(x) and exposed(x) and here(p)
    preferences: in_reach(x, p)
    effects: wander and closed(x) and not open(x)

  # The hand. A receptacle brings its load along; from anything else the load falls.
  pickup(x, p):
    emits:
      - approach(x, p)
      - pickup(x)
    requires: pickupable(x) and place(p) and exposed(x) and hand_free and here(p)
    preferences:
      - in_reach(x, p)
      - may_reorder or (in_turn(x) and (receptacle(x) or not exists(y, rests_on(y, x))))
    effects:
      - wander and holding(x) and part_from_all(x)
      - forall(y, not rests_on(x, y) and not rests_in(x, y) and not in_reach(x, y))
      - forall(y, not maybe_on(x, y) and not maybe_inside(x, y))
      - forall(y, when(rests(y, x), part_from_all(y)))
      - forall(y, when(not receptacle(x) and rests(y, x), not rests_on(y, x) and not rests_in(y, x) and fall(y)))
  put(x, y, p):
    emits:
      - approach(y, p)
      - put(x, y)
    requires:
      - pickupable(x) and receptacle(y) and place(p) and x != y
      - holding(x) and exposed(y) and not shut(y) and here(p)
    preferences: in_reach(y, p) and (named(y) or exists(z, part_of(y, z) and named(z)) or asked(put) or asked(not drop))
    effects:
      - let_go(x, p) and land_anywhere(x) and adjoin(x, y)
      - when(hollow(y), rests_in(x, y)) and when(not hollow(y), rests_on(x, y))
      - forall(z, when(part_of(z, y), maybe_on(x, z)))
  put_on_top(x, y, p):
    like: put(x, y, p)
    emits:
      - approach(y, p)
      - aim_on_top_of(x, y)
      - put(x, y)
    preferences: wanted(on_top_of(x, y))
    effects: on_top_of(x, y)

  # The floor is no receptacle, so things are dropped there. The path finder keeps them out of containers.
  drop_alone(x, p):
    emits:
      - aim_alone(x)
      - drop(x)
    requires: pickupable(x) and place(p) and holding(x) and here(p)
    preferences: >
      must_stay_off(x) or exists(y, wanted(not next_to(x, y)) or wanted(not next_to(y, x))
      or wanted(not on_top_of(x, y)) or wanted(not on_top_of(y, x)))
    effects: let_go(x, p)
  drop(x, p):
    emits: drop(x)
    requires: pickupable(x) and place(p) and holding(x) and here(p)
    effects: let_go(x, p) and land_anywhere(x) and forall(y, when(not moveable(y), maybe_on(x, y)))
  drop_beside(x, y, p):
    like: drop(x, p)
    emits:
      - aim_next_to(x, y)
      - drop(x)
    requires: x != y and in_room(y)
    preferences: is_to_adjoin(x, y) and in_reach(y, p)
    effects: adjoin(x, y)
  drop_alone_beside(x, y, p):
    like: drop_alone(x, p)
    emits:
      - aim_next_to(x, y)
      - aim_alone(x)
      - drop(x)
    requires: x != y and in_room(y)
    preferences: is_to_adjoin(x, y) and in_reach(y, p)
    effects: adjoin(x, y)
  drop_onto(x, y, p):
    emits:
      - aim_on(x, y)
      - drop(x)
    requires:
      - pickupable(x) and place(p) and x != y
      - holding(x) and exposed(y) and here(p)
    preferences:
      - wanted(rests_on(x, y)) and in_reach(y, p)
      - asked(not put) or ((hollow(y) or not receptacle(y)) and not exists(z, part_of(y, z)))
    effects:
      - let_go(x, p) and land_anywhere(x) and rests_on(x, y) and adjoin(x, y)
      - forall(z, when(part_of(z, y), maybe_on(x, z)))
    assumes: a dropped object stays where it lands
  drop_on_top(x, y, p):
    like: drop_onto(x, y, p)
    emits:
      - aim_on_top_of(x, y)
      - aim_on(x, y)
      - drop(x)
    preferences: wanted(on_top_of(x, y))
    effects: on_top_of(x, y)
  drop_into(x, y, p):
    emits:
      - aim_inside(x, y)
      - drop(x)
    requires:
      - pickupable(x) and hollow(y) and place(p) and x != y
      - holding(x) and exposed(y) and not shut(y) and here(p)
    preferences:
      - wanted(rests_in(x, y)) or (asked(not put) and exists(z, part_of(y, z) and named(z)))
      - in_reach(y, p) and (not receptacle(y) or asked(not put))
    effects: let_go(x, p) and land_anywhere(x) and rests_in(x, y) and adjoin(x, y)
    assumes: a dropped object stays where it lands
  drop_over(x, y, p):
    like: drop(x, p)
    emits:
      - aim_on_top_of(x, y)
      - drop(x)
    requires: x != y and in_room(y)
    preferences: wanted(on_top_of(x, y)) and in_reach(y, p) and (not receptacle(y) or asked(not put))
    effects: fall(x) and on_top_of(x, y) and adjoin(x, y)
    assumes: a dropped object stays where it lands
  aim_also(x, y):
    emits: aim_next_to(x, y)
    requires: pickupable(x) and x != y and in_room(y) and holding(x)
    preferences: may_aim_twice and is_to_adjoin(x, y)
    effects: aimed(x, y)
  aim_away(x, y):
    emits: aim_away_from(x, y)
    requires: pickupable(x) and x != y and holding(x)
    preferences: may_aim_twice and (wanted(not maybe_next_to(x, y)) or wanted(not maybe_next_to(y, x)))
    effects: averted(x, y)

  # The early set can throw wherever it can drop.
  throw(x, p):
    like: drop(x, p)
    emits: throw(x)
    requires: early
    preferences: may_throw
    assumes: a thrown object falls like a dropped one
  throw_alone(x, p):
    like: drop_alone(x, p)
    emits:
      - aim_alone(x)
      - throw(x)
    requires: early
    preferences: may_throw
    assumes: a thrown object falls like a dropped one
  throw_beside(x, y, p):
    like: drop_beside(x, y, p)
    emits:
      - aim_next_to(x, y)
      - throw(x)
    requires: early
    preferences: may_throw
    assumes: a thrown object falls like a dropped one
  throw_alone_beside(x, y, p):
    like: drop_alone_beside(x, y, p)
    emits:
      - aim_next_to(x, y)
      - aim_alone(x)
      - throw(x)
    requires: early
    preferences: may_throw
    assumes: a thrown object falls like a dropped one
  throw_onto(x, y, p):
    like: drop_onto(x, y, p)
    emits:
      - aim_on(x, y)
      - throw(x)
    requires: early
    preferences: may_throw
    assumes: a thrown object falls like a dropped one
  throw_on_top(x, y, p):
    like: drop_on_top(x, y, p)
    emits:
      - aim_on_top_of(x, y)
      - aim_on(x, y)
      - throw(x)
    requires: early
    preferences: may_throw
    assumes: a thrown object falls like a dropped one
  throw_into(x, y, p):
    like: drop_into(x, y, p)
    emits:
      - aim_inside(x, y)
      - throw(x)
    requires: early
    preferences: may_throw
    assumes: a thrown object falls like a dropped one
  throw_over(x, y, p):
    like: drop_over(x, y, p)
    emits:
      - aim_on_top_of(x, y)
      - throw(x)
    requires: early
    preferences: may_throw
    assumes: a thrown object falls like a dropped one

  # Forces and people. These are planned only for goals that ask for the action itself.
  push(x, p):
    emits:
      - approach(x, p)
      - push(x)
    requires: moveable(x) and place(p) and exposed(x) and here(p)
    preferences: asked_for_force and in_reach(x, p)
    effects: wander
    assumes: a force leaves its object about where it was
  pull(x, p):
    like: push(x, p)
    emits:
      - approach(x, p)
      - pull(x)
    preferences: asked(pull)
  torque(x, p):
    like: push(x, p)
    emits:
      - approach(x, p)
      - torque(x)
    requires: not early
    preferences: asked(torque)
  rotate(x, p):
    like: push(x, p)
    emits:
      - approach(x, p)
      - rotate(x)
    requires: not early
    preferences: asked(rotate)
  move(x, p):
    like: push(x, p)
    emits:
      - approach(x, p)
      - move(x)
    requires: not early
    preferences: asked(move)
  interact(x, p):
    emits:
      - approach(x, p)
      - interact(x)
    requires: simulated_agent(x) and place(p) and not early and present(x) and here(p)
    preferences: asked(interact) and in_reach(x, p)
    effects: wander and forall(y, when(borne(y), land_anywhere(y)))

mutex_groups:
  - at_most_one: here(_)
    because: the performer is in one place at a time
  - at_most_one: holding(_)
    if: early
    because: the early hand holds one thing
  - at_most_one: holding(x) or rests_on(x, _) or rests_in(x, _)
    because: a thing is in one place at a time
  - at_most_one: open(x) or closed(x)
    because: each state ends the other

unknown:
  - facts: stands_near(x)
    if: present(x)
    because: it turns on where exactly the performer stands
  - facts: maybe_near(x) or maybe_next_to(x, _) or maybe_on(x, _) or maybe_inside(x, _)
    because: it turns on where exactly a walk ends or an object lands
  - facts: present(x) or holding(x) or stands_near(x)
    if: borne(x)
    because: a simulated agent holds the object, and asking an agent for it is not planned
  - facts: next_to(x, y) or on_top_of(x, y) or rests_on(x, y) or rests_in(x, y)
    if: x != y and (borne(x) or borne(y))
    because: a simulated agent holds the object, and asking an agent for it is not planned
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
  - here(x) or exists(p, here(p) and in_reach(x, p) and not buried(x))
  - place(x) or exists(p, in_reach(x, p))

widen_with:
  - place(x)
  - exists(p, exists(q, doorway(x, p, q)))
  - receptacle(x) and asked(not drop)
