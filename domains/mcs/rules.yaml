# MCS's actions on objects, as rules. docs/rules.md explains the format.
#
# MCS has no action that goes anywhere, so each rule also emits directions, which the path finder turns into
# moves, turns and looks. What geometry suggests is a preference, never a requirement: it proves nothing.
version: 1
world: mcs

relaxations:
  may_reorder: fetch things in any order, and lift one that others rest on
  may_aim_twice: set one thing down next to several

predicates:
  # Traits, from the scene config and objects.csv
  early: the early action set, with one hand
  moveable(x): can be pushed
  pickupable(x): can be picked up
  receptacle(x): takes objects
  openable(x): opens and closes
  hollow(x): what it takes is inside it
  unfixed(x): something can move it
  simulated_agent(x): is one of the scene's people
  rationed(x): once one such thing is opened, the others lock
  scripted(x): the scene's script changes it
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

  # The performer
  here(p): stands in p
  holding(x): has x in the hand
  stands_near(x): stands within 1 of x
  aimed(x, y): wherever x is set down, it is to be next to y as well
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
  exposed(x): present(x) and not holding(x) and not carried(x) and not buried(x)
  hand_free: not early or not exists(y, holding(y))
  in_turn(x): not exists(y, wanted(holding(y)) and wanted(holding(x)) and sooner(y, x) and not holding(y))
  asked_for_force: asked(push) or asked(pull) or asked(torque) or asked(rotate) or asked(move)
  is_to_adjoin(x, y): >
    (wanted(next_to(x, y)) or wanted(next_to(y, x))) and x != y and present(y) and not holding(y) and not carried(y)
  must_stay_off(x): exists(y, wanted(not rests_on(x, y)))

transitions:
  # Where a walk ends, or an object lands, is not known here. So whatever the goal fears is taken to be so.
  wander: not posed and forall(y, not stands_near(y) and when(wanted(not stands_near(y)), stands_near(y)))
  land_anywhere(x):
    - forall(y, when(wanted(not next_to(x, y)), next_to(x, y)) and when(wanted(not next_to(y, x)), next_to(y, x)))
    - forall(y, when(wanted(not on_top_of(x, y)), on_top_of(x, y)))
    - forall(y, when(wanted(not on_top_of(y, x)), on_top_of(y, x)))
  part_from_all(x): forall(y, not next_to(x, y) and not next_to(y, x) and not on_top_of(x, y) and not on_top_of(y, x))
  let_go(x, p):
    - wander and not holding(x) and in_reach(x, p)
    - forall(y, when(may_aim_twice and aimed(x, y), adjoin(x, y) and not aimed(x, y)))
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
    requires: present(x) and place(p) and here(p) and not holding(x) and not carried(x)
    preferences: wanted(stands_near(x)) and in_reach(x, p)
    effects: wander and stands_near(x) and posed
  stay_near(x):
    emits: stay_near(x)
    requires: present(x) and posed and not holding(x) and not carried(x)
    preferences: wanted(stands_near(x)) and exists(p, here(p) and in_reach(x, p))
    effects: stands_near(x)
  leave(x, p):
    emits: leave(x, p)
    requires: wanted(not stands_near(x)) and place(p) and here(p)
    effects:
      - posed and forall(y, not stands_near(y))
      - forall(y, when(wanted(not stands_near(y)) and y != x, stands_near(y)))
  stay_clear(x):
    emits: stay_clear(x)
    requires: wanted(not stands_near(x)) and posed
    effects: not stands_near(x)
  wait:
    emits: wait
    requires: asked(wait)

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
      - forall(y, when(rests(y, x), part_from_all(y) and land_anywhere(y)))
      - forall(y, when(not receptacle(x), not rests_on(y, x)))
  put(x, y, p):
    emits:
      - approach(y, p)
      - put(x, y)
    requires:
      - pickupable(x) and receptacle(y) and place(p) and x != y
      - holding(x) and exposed(y) and not shut(y) and here(p)
    preferences: in_reach(y, p) and (named(y) or exists(z, part_of(y, z) and named(z)) or asked(put))
    effects:
      - let_go(x, p) and land_anywhere(x) and adjoin(x, y)
      - when(hollow(y), rests_in(x, y)) and when(not hollow(y), rests_on(x, y))
  put_on_top(x, y, p):
    like: put(x, y, p)
    emits:
      - approach(y, p)
      - aim_on_top_of(x, y)
      - put(x, y)
    requires: wanted(on_top_of(x, y))
    effects: on_top_of(x, y)

  # The floor is no receptacle, so things are dropped there.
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
    requires: pickupable(x) and place(p) and not must_stay_off(x) and holding(x) and here(p)
    effects: let_go(x, p) and land_anywhere(x)
  drop_beside(x, y, p):
    like: drop(x, p)
    emits:
      - aim_next_to(x, y)
      - drop(x)
    requires: is_to_adjoin(x, y)
    preferences: in_reach(y, p)
    effects: adjoin(x, y)
  drop_alone_beside(x, y, p):
    like: drop_alone(x, p)
    emits:
      - aim_next_to(x, y)
      - aim_alone(x)
      - drop(x)
    requires:
      - is_to_adjoin(x, y)
      - not (wanted(not rests_on(x, y)) or wanted(not on_top_of(x, y)) or wanted(not on_top_of(y, x)))
    preferences: in_reach(y, p)
    effects: adjoin(x, y)
  drop_onto(x, y, p):
    emits:
      - aim_on(x, y)
      - drop(x)
    requires:
      - pickupable(x) and place(p) and wanted(rests_on(x, y)) and x != y and not exists(z, part_of(y, z))
      - holding(x) and exposed(y) and here(p)
    preferences: in_reach(y, p) and (hollow(y) or not receptacle(y))
    effects: let_go(x, p) and land_anywhere(x) and rests_on(x, y) and adjoin(x, y)
    assumes: a dropped object stays where it lands
  drop_into(x, y, p):
    emits:
      - aim_inside(x, y)
      - drop(x)
    requires:
      - pickupable(x) and hollow(y) and place(p) and wanted(rests_in(x, y)) and x != y
      - holding(x) and exposed(y) and not shut(y) and here(p)
    preferences: in_reach(y, p) and not receptacle(y)
    effects: let_go(x, p) and land_anywhere(x) and rests_in(x, y) and adjoin(x, y)
    assumes: a dropped object stays where it lands
  drop_over(x, y, p):
    like: drop(x, p)
    emits:
      - aim_on_top_of(x, y)
      - drop(x)
    requires:
      - wanted(on_top_of(x, y)) and x != y and not exists(z, wanted(not rests_in(x, z)))
      - present(y) and not holding(y) and not carried(y)
    preferences: in_reach(y, p) and not receptacle(y)
    effects: on_top_of(x, y) and adjoin(x, y)
    assumes: a dropped object stays where it lands
  aim_also(x, y):
    emits: aim_next_to(x, y)
    requires: may_aim_twice and pickupable(x) and is_to_adjoin(x, y) and holding(x)
    effects: aimed(x, y)

  # Only for goals that ask for the action itself.
  throw(x, p):
    like: drop(x, p)
    emits: throw(x)
    requires: early and asked(throw)
    assumes: a thrown object falls like a dropped one
  push(x, p):
    emits:
      - approach(x, p)
      - push(x)
    requires: moveable(x) and place(p) and asked_for_force and exposed(x) and here(p)
    preferences: in_reach(x, p)
    effects: wander
    assumes: a force leaves its object about where it was
  pull(x, p):
    like: push(x, p)
    emits:
      - approach(x, p)
      - pull(x)
    requires: asked(pull)
  torque(x, p):
    like: push(x, p)
    emits:
      - approach(x, p)
      - torque(x)
    requires: asked(torque) and not early
  rotate(x, p):
    like: push(x, p)
    emits:
      - approach(x, p)
      - rotate(x)
    requires: asked(rotate) and not early
  move(x, p):
    like: push(x, p)
    emits:
      - approach(x, p)
      - move(x)
    requires: asked(move) and not early
  interact(x, p):
    emits:
      - approach(x, p)
      - interact(x)
    requires: simulated_agent(x) and place(p) and asked(interact) and not early and present(x) and here(p)
    preferences: in_reach(x, p)
    effects: wander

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
  - facts: holding(x) or stands_near(x) or rests_on(x, _) or rests_in(x, _) or next_to(x, _) or next_to(_, x)
    if: borne(x)
    because: a simulated agent holds the object, and asking an agent for it is not planned
  - facts: holding(x) or stands_near(x) or open(x) or closed(x) or rests_in(x, _)
    if: scripted(x)
    because: the scene's script changes the object, and plans begin when the script is done
  - facts: next_to(x, y) or on_top_of(x, y) or rests_on(x, y)
    if: x != y and not borne(x) and not borne(y) and (unfixed(x) or unfixed(y))
    because: only shoving, or a fall, could bring it about, and neither is planned
  - facts: rests_in(x, y)
    if: x != y and not borne(x) and unfixed(x) and hollow(y) and not rests_in(x, y)
    because: only shoving, or a fall, could bring it about, and neither is planned

object_order:
  - here(x) or exists(p, here(p) and in_reach(x, p) and not buried(x))
  - place(x) or exists(p, in_reach(x, p))

widen_with:
  - place(x)
  - exists(p, exists(q, doorway(x, p, q)))
