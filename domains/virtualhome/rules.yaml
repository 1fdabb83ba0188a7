# VirtualHome's graph simulator (2.3.0), as rules. docs/rules.md explains the format.
version: 1
world: virtualhome

relaxations:
  may_park: set things down on furniture that the goal does not name, and make do with any tool
  may_improvise: carry furniture, drop things, and handle what is shut away
  may_cut_corners: reach through a neighbour, and follow an object's stale room

predicates:
  # Properties, from the graph and classes.csv
  room(x): a room
  surface(x): has SURFACES
  container(x): has CONTAINERS
  grabbable(x): can be picked up
  openable(x): has CAN_OPEN
  has_switch(x): has HAS_SWITCH
  has_plug(x): has HAS_PLUG
  sittable(x): can be sat on
  lieable(x): can be lain on
  drinkable(x): has DRINKABLE
  pourable(x): has POURABLE
  recipient(x): has RECIPIENT
  eatable(x): has EATABLE
  cuttable(x): has CUTTABLE
  readable(x): has READABLE
  lookable(x): has LOOKABLE
  clothes(x): has CLOTHES
  person(x): has PERSON
  body_part(x): has BODY_PART
  movable(x): can be pulled or moved
  squeezable(x): can be squeezed although it is not clothes
  knife(x): cuts
  cloth(x): what a person wipes with
  typewriter(x): what a person types on
  structure(x): part of the building
  seats_two(x): can be sat on while one thing is on it
  seats_four(x): can be sat on while three things are on it
  lies_two(x): can be lain on while one thing is on it
  lies_three(x): can be lain on while two things are on it

  # The layout at the start
  home(x, r): walking to x, before it is moved, enters the room r and no other
  housed_by(x, c): x is in a room only through its container c
  between(x, r): the door x leads to the room r
  held_at_start(x): x began in a hand

  # Objects
  open(x): the state OPEN
  closed(x): the state CLOSED
  switched_on(x): the state ON
  switched_off(x): the state OFF
  plugged_in(x): the state PLUGGED_IN
  plugged_out(x): the state PLUGGED_OUT
  clean(x): the state CLEAN
  dirty(x): the state DIRTY
  on(x, y): x is ON y
  contained(x, y): x was put in y, or began there
  poured(x, y): x is INSIDE y, and may be in a hand as well
  in_room(x, r): x is INSIDE the room r, which lags behind where it is carried
  next_to(x, y): x is CLOSE to y
  faces(x, y): x is FACING y
  walkable(x): x is in some room
  moved(x): x has been picked up
  dropped(x): x was dropped, and may be INSIDE two rooms
  remembered(x): Grab still remembers x, and will not take it again
  taken_from_top(x, y): PutObjBack would put x on y
  taken_from_inside(x, y): PutObjBack would put x in y

  # The agent
  here(r): the agent is in the room r
  at(x): the last walk led to x
  went(x): the agent is CLOSE to x, having gone to it or handled it
  brushed(x): the agent is CLOSE to x as a side effect
  touching: the agent is CLOSE to something, and so counts as close to itself
  facing(x): the agent is FACING x
  holding_right(x): x is in the right hand
  holding_left(x): x is in the left hand
  in_touch(x): the agent is CLOSE to x by holding it, which a graph may fail to say at the start
  resting_on(x): x is the last seat that the agent took
  seated: the state SITTING
  lying_down: the state LYING

definitions:
  holding(x): holding_right(x) or holding_left(x)
  wearing(x): on(x, agent)
  sitting(x): seated and on(agent, x) and resting_on(x)
  lying(x): lying_down and on(agent, x) and resting_on(x)
  inside(x, y): (x = agent and here(y)) or (room(y) and in_room(x, y)) or within(x, y)
  near(x): went(x) or in_touch(x) or brushed(x)

  # These name a character. Each character's share of a goal is planned with that character as the agent.
  holds(c, x): c = agent and holding(x)
  holds_right(c, x): c = agent and holding_right(x)
  holds_left(c, x): c = agent and holding_left(x)
  wears(c, x): c = agent and wearing(x)
  sits_on(c, x): c = agent and sitting(x)
  lies_on(c, x): c = agent and lying(x)
  is_seated(c): c = agent and seated
  is_lying_down(c): c = agent and lying_down

  within(x, y): contained(x, y) or poured(x, y)
  right_free: not exists(y, holding_right(y))
  left_free: not exists(y, holding_left(y))
  hand_free: right_free or left_free
  standing: not seated and not lying_down
  shut_in(x): exists(c, closed(c) and within(x, c))
  buried(x): >
    exists(c, not may_improvise and (within(x, c) or on(x, c))
    and ((closed(c) and within(x, c)) or (grabbable(c) and shut_in(c))))
  furniture(x): surface(x) and not (grabbable(x) or sittable(x) or lieable(x) or structure(x) or has_switch(x))
  liquid(x): (pourable(x) or drinkable(x)) and not recipient(x)
  takes_liquid(x): recipient(x) or is(x, hands_both, sponge, face)
  fit_to_carry(x): >
    not (sittable(x) or lieable(x) or container(x)) or may_improvise or wanted(holding_right(x))
    or wanted(holding_left(x)) or exists(y, wanted(on(x, y)) or wanted(contained(x, y)))
    or (may_park and not wanted(on(agent, x)) and not container(x))
  goal_names_a_room: exists(r, named(r) and room(r))
  goal_shuns_a_room: exists(r, named(r) and room(r) and (wanted(not here(r)) or exists(y, wanted(not in_room(y, r)))))

  # What a person would reach, and what the simulator lets one reach.
  at_hand(x): went(x) or in_touch(x) or exists(c, contained(x, c) and openable(c) and at(c))
  by_a_neighbour(x): brushed(x) or exists(y, (next_to(y, x) or on(x, y)) and near(y))
  reach(x): >
    (at_hand(x) or (x = agent and touching) or (may_cut_corners and by_a_neighbour(x)))
    and not buried(x)

  # The room that Walk enters. Where the simulator would pick among several, there is none.
  room_of(x, r): >
    room(r) and ((home(x, r) and not moved(x))
    or (may_cut_corners and moved(x) and in_room(x, r) and not dropped(x)))
  in_same_room(x): exists(r, here(r) and room_of(x, r))

transitions:
  arrive_at(x):
    - forall(y, not at(y) and not went(y) and not brushed(y) and not here(y))
    - forall(y, not facing(y) and not faces(y, agent) and not contained(y, agent) and not poured(y, agent))
    - forall(r, when(room_of(x, r), here(r)))
    - not touching and when(exists(h, holding(h)) and may_improvise, touching)
    - when(not room(x), at(x) and went(x) and touching and forall(y, when(body_part(y), went(y))))
    - forall(y, when(on(x, y) or within(x, y) or (openable(x) and within(y, x) and not holding(x)), brushed(y)))
    - forall(h, when(holding(h), carry(h)))
  carry(x):
    - when(held_at_start(x), in_touch(x))
    - forall(y, not poured(x, y) and not poured(y, x) and not contained(y, x) and not in_room(x, y))
    - forall(y, not next_to(x, y) and not next_to(y, x) and not faces(x, y) and not faces(y, x))
    - forall(r, when(here(r), in_room(x, r)))
  pick_up(x):
    - forall(y, not on(x, y) and not contained(x, y) and not poured(x, y) and not next_to(x, y))
    - forall(y, not on(y, x) and not contained(y, x) and not poured(y, x) and not next_to(y, x))
    - forall(r, not in_room(x, r) and when(here(r), in_room(x, r)))
    - forall(y, when(housed_by(y, x), not walkable(y)))
    - went(x) and touching and moved(x) and remembered(x) and walkable(x) and not dropped(x) and in_touch(x)
    - not holding_right(x) and not holding_left(x)
    - when(asked(put_obj_back), remember_place(x))
  remember_place(x):
    - forall(y, not taken_from_top(x, y) and not taken_from_inside(x, y))
    - forall(y, when(on(x, y) and not count(2, z, on(x, z)), taken_from_top(x, y)))
    - forall(y, when(within(x, y) and not count(2, z, within(x, z)) and not exists(z, on(x, z)), taken_from_inside(x, y)))
  rest_on(x): on(agent, x) and resting_on(x) and forall(y, not resting_on(y))
  let_go(x):
    - not holding_right(x) and not holding_left(x) and not in_touch(x)
    - when(not held_at_start(x) or in_touch(x), went(x))
  set_down(x, y):
    - let_go(x) and not remembered(x) and went(y)
    - when(y != agent, next_to(x, y) and next_to(y, x))

rules:
  # Getting about
  walk(x):
    emits: walk(x)
    requires:
      - x != agent and walkable(x) and standing
      - not goal_shuns_a_room or exists(r, room_of(x, r))
    preferences:
      - not buried(x)
      # Walking on the spot would bring a carried thing's room edge up to date.
      - not goal_names_a_room or may_improvise or asked(walk) or asked(run) or not at(x)
    effects: arrive_at(x)
  run(x): {like: walk(x), emits: run(x), requires: asked(run)}
  find(x):
    emits: find(x)
    requires: reach(x)
    preferences: (asked(find) and x != agent) or (may_cut_corners and wanted(went(x)))
    effects: went(x) and forall(y, not facing(y))
  find_room(x):
    like: walk(x)
    emits: find(x)
    requires: asked(find) and room(x) and not went(x) and not exists(y, next_to(y, x))
  turn_to(x):
    emits: turn_to(x)
    preferences:
      - x != agent or wanted(facing(x))
      - (may_improvise or at_hand(x) or in_same_room(x)) and not buried(x)
    effects: forall(y, not facing(y)) and facing(x)

  # Posture. A seat keeps the agent's ON edge after StandUp, and it counts toward the limit.
  stand_up:
    emits: stand_up
    requires: not standing
    effects: not seated and not lying_down
  sit(x):
    emits: sit(x)
    requires:
      - sittable(x) and not seated and reach(x)
      - >
        not exists(y, on(y, x)) or (seats_two(x) and not count(2, y, on(y, x)))
        or (seats_four(x) and not count(4, y, on(y, x)))
    effects:
      - seated and not lying_down and rest_on(x)
      - forall(y, when(faces(x, y), facing(y)))
  lie(x):
    emits: lie(x)
    requires:
      - lieable(x) and not lying_down and reach(x)
      - >
        not exists(y, on(y, x)) or (lies_two(x) and not count(2, y, on(y, x)))
        or (lies_three(x) and not count(3, y, on(y, x)))
    effects: lying_down and not seated and rest_on(x)
  sleep:
    emits: sleep
    requires: lying_down or seated
  wake_up: {like: sleep, emits: wake_up}

  # Hands. Grab takes the right hand first.
  grab_right(x):
    emits: grab(x)
    requires: grabbable(x) and not remembered(x) and reach(x) and not shut_in(x) and right_free
    preferences: fit_to_carry(x)
    effects: pick_up(x) and holding_right(x)
  grab_left(x):
    emits: grab(x)
    requires:
      - grabbable(x) and not remembered(x) and reach(x) and not shut_in(x) and left_free
      - exists(y, (y != x or held_at_start(x)) and holding_right(y))
    preferences: fit_to_carry(x)
    effects: pick_up(x) and holding_left(x)
  put_on(x):
    emits: put_on(x)
    requires: clothes(x) and holding(x)
    preferences: wanted(on(x, agent)) or asked(put_on) or asked(put_off)
    effects: let_go(x) and on(x, agent)
  put_off(x):
    emits: put_off(x)
    requires: clothes(x) and on(x, agent)
    effects: not on(x, agent)
  put_back(x, y):
    emits: put_back(x, y)
    requires: x != agent and holding(x) and reach(y)
    preferences: >
      (wanted(on(x, y)) and (y != agent or not clothes(x) or may_park)) or wanted(next_to(x, y)) or wanted(next_to(y, x))
      or (furniture(y) and (may_park or asked(put_back))) or (asked(put_back) and named(x) and named(y) and x != y)
    effects: set_down(x, y) and on(x, y)
  pour(x, y):
    emits: pour(x, y)
    requires: (pourable(x) or drinkable(x)) and takes_liquid(y) and holding(x) and reach(y)
    preferences:
      - (asked(pour) and x != y) or (wanted(poured(x, y)) and (may_park or (liquid(x) and not container(y))))
      - may_improvise or not closed(y)
    effects: poured(x, y) and when(is(x, water), let_go(x))
  put_in(x, y):
    emits: put_in(x, y)
    requires:
      - not room(y) and holding(x) and reach(y)
      - not openable(y) or open(y)
    preferences: >
      (wanted(contained(x, y)) and (may_park or container(y) or not liquid(x) or not takes_liquid(y)))
      or (asked(put_in) and x != y and (container(y) or (named(x) and named(y))))
    effects: set_down(x, y) and contained(x, y)
  return_to_top(x, y):
    emits: put_obj_back(x)
    requires: asked(put_obj_back) and taken_from_top(x, y) and remembered(x) and holding(x) and reach(y)
    effects: set_down(x, y) and on(x, y)
  return_to_inside(x, y):
    emits: put_obj_back(x)
    requires:
      - asked(put_obj_back) and taken_from_inside(x, y) and remembered(x) and holding(x) and reach(y)
      - not openable(y) or open(y)
    effects: set_down(x, y) and contained(x, y)
  drop(x):
    emits: drop(x)
    requires: holding(x)
    preferences: asked(drop) or asked(release) or may_improvise or exists(r, wanted(in_room(x, r)) and room(r))
    effects:
      - let_go(x) and not remembered(x) and dropped(x)
      - forall(r, when(here(r), in_room(x, r)))
  release(x): {like: drop(x), emits: release(x), requires: asked(release)}

  # Doors, switches and plugs
  open(x):
    emits: open(x)
    requires: (openable(x) or is(x, desk, window)) and closed(x) and not switched_on(x) and reach(x) and hand_free
    effects: open(x) and not closed(x)
  close(x):
    emits: close(x)
    requires: (openable(x) or is(x, desk, window)) and open(x) and reach(x)
    effects: closed(x) and not open(x)
  switch_on(x):
    emits: switch_on(x)
    requires: has_switch(x) and switched_off(x) and not plugged_out(x) and reach(x)
    preferences: may_improvise or not (openable(x) and container(x)) or wanted(open(x)) or not open(x)
    effects: switched_on(x) and not switched_off(x)
  switch_off(x):
    emits: switch_off(x)
    requires: has_switch(x) and switched_on(x) and reach(x)
    effects: switched_off(x) and not switched_on(x)
  plug_in(x):
    emits: plug_in(x)
    requires: has_plug(x) and plugged_out(x) and reach(x) and hand_free
    effects: plugged_in(x) and not plugged_out(x)
  plug_out(x):
    emits: plug_out(x)
    requires: has_plug(x) and plugged_in(x) and reach(x) and hand_free
    effects: plugged_out(x) and not plugged_in(x)

  # Cleaning
  wash(x):
    emits: wash(x)
    requires: reach(x)
    preferences: (named(x) and x != agent) or wanted(clean(x)) or body_part(x) or (grabbable(x) and recipient(x) and not container(x))
    effects: clean(x) and not dirty(x)
  rinse(x): {like: wash(x), emits: rinse(x), requires: asked(rinse)}
  scrub(x): {like: wash(x), emits: scrub(x), requires: asked(scrub)}
  wipe(x):
    emits: wipe(x)
    requires: reach(x) and exists(y, holding(y))
    preferences:
      - asked(wipe)
      - named(x) or furniture(x)
      - may_park or exists(y, cloth(y) and y != x and holding(y))
    effects: clean(x) and not dirty(x)

  # Verbs that change nothing, for did(...)
  drink(x):
    emits: drink(x)
    requires: (drinkable(x) or recipient(x)) and holding(x)
  read(x):
    emits: read(x)
    requires: readable(x) and holding(x)
  eat(x):
    emits: eat(x)
    requires: (eatable(x) or exists(y, eatable(y) and on(y, x))) and reach(x)
    preferences: eatable(x) or named(x)
  cut(x):
    emits: cut(x)
    requires: eatable(x) and cuttable(x) and reach(x) and hand_free and exists(y, knife(y) and holding(y))
  squeeze(x):
    emits: squeeze(x)
    requires: (clothes(x) or squeezable(x)) and reach(x) and hand_free
  touch(x):
    emits: touch(x)
    requires: reach(x) and not shut_in(x)
    preferences: x != agent
  push(x):
    like: touch(x)
    emits: push(x)
    requires: hand_free
    preferences: movable(x) or named(x)
  pull(x): {like: push(x), emits: pull(x), requires: movable(x)}
  move(x): {like: pull(x), emits: move(x)}
  type(x):
    emits: type(x)
    requires: (has_switch(x) or is(x, keyboard)) and reach(x)
    preferences: typewriter(x) or named(x)
  greet(x):
    emits: greet(x)
    requires: person(x)
    preferences: x != agent and (may_improvise or at_hand(x) or in_same_room(x))
  look_at(x):
    emits: look_at(x)
    requires: facing(x)
  point_at(x): {like: look_at(x), emits: point_at(x)}
  watch(x):
    emits: watch(x)
    requires: lookable(x) and facing(x) and in_same_room(x)

mutex_groups:
  - at_most_one: holding_right(_)
    because: a hand holds one thing
  - at_most_one: holding_left(_)
    because: a hand holds one thing
  - at_most_one: holding_right(x) or holding_left(x) or on(x, _) or contained(x, _)
    if: x != agent
    because: a thing is in one place at a time
  - at_most_one: in_touch(x) or on(x, _) or contained(x, _)
    if: x != agent
    because: a thing is in one place at a time
  - at_most_one: here(_)
    because: the agent is in one room at a time
  - at_most_one: at(_)
    because: a walk leads to one place
  - at_most_one: resting_on(_)
    because: the agent rests on one seat at a time
  - at_most_one: seated or lying_down
    because: sitting and lying end each other
  - at_most_one: open(x) or closed(x)
    because: each state ends the other
  - at_most_one: switched_on(x) or switched_off(x)
    because: each state ends the other
  - at_most_one: plugged_in(x) or plugged_out(x)
    because: each state ends the other
  - at_most_one: clean(x) or dirty(x)
    because: each state ends the other

unknown:
  - facts: taken_from_top(_, _)
    because: PutObjBack chooses among several places by chance, and plans do not rely on that

object_order:
  - went(x) and not structure(x)
  - exists(y, named(y) and exists(r, home(y, r) and home(x, r))) and not (structure(x) or room(x))
  - in_same_room(x) and not (structure(x) or room(x))
  - not structure(x)

widen_with:
  - exists(y, named(y) and (contained(y, x) or on(y, x)))
  - exists(y, named(y) and on(x, y)) and grabbable(x)
  - exists(y, named(y) and faces(x, y)) and sittable(x) and exists(y, wanted(facing(y)))
  - room(x) and goal_shuns_a_room
  - furniture(x)
  - grabbable(x) and not shut_in(x)
