# VirtualHome's graph simulator (2.3.0), as rules. docs/rules.md explains the format.
# `requires` and `effects` say what the simulator does, loopholes included. `preferences` say what a person would do.
version: 1
world: virtualhome

relaxations:
  may_park: set things down on furniture that the goal does not name, and make do with any tool
  may_improvise: carry furniture, drop things, and handle what is shut away
  may_cut_corners: reach through a neighbour, and follow an object's stale room

predicates:
  # Properties, from the graph and classes.csv
  room(x): x is a room
  surface(x): x has a surface to put things on
  container(x): x is a container
  grabbable(x): x can be picked up
  openable(x): x can be opened
  has_switch(x): x has a switch
  has_plug(x): x has a plug
  sittable(x): x can be sat on
  lieable(x): x can be lain on
  drinkable(x): x can be drunk
  pourable(x): x can be poured
  recipient(x): x can hold a liquid
  eatable(x): x can be eaten
  cuttable(x): x can be cut
  readable(x): x can be read
  lookable(x): x can be watched
  clothes(x): x can be worn
  person(x): x is a person
  body_part(x): x is a part of the body
  movable(x): x can be pulled or moved
  squeezable(x): x can be squeezed although it is not clothes
  knife(x): x is a knife
  cloth(x): x is something that a person wipes with
  typewriter(x): x is something that a person types on
  structure(x): x is part of the building
  seats_two(x): x can be sat on while one thing is on it
  seats_four(x): x can be sat on while three things are on it
  lies_two(x): x can be lain on while one thing is on it
  lies_three(x): x can be lain on while two things are on it

  # The layout at the start
  home(x, r): walking to x, before it is moved, enters the room r
  housed_by(x, c): x is in a room only through its container c
  between(x, r): the door x leads to the room r
  has_neighbour(r): the room r has an ON or CLOSE edge, or is inside something
  held_at_start(x): x began in a hand

  # Objects
  open(x): x is open
  closed(x): x is closed
  switched_on(x): x is switched on
  switched_off(x): x is switched off
  plugged_in(x): x is plugged in
  plugged_out(x): x is unplugged
  clean(x): x is clean
  dirty(x): x is dirty
  on(x, y): x is ON y
  contained(x, y): x was put in y, or began there
  poured(x, y): x is INSIDE y, and may be in a hand as well
  in_room(x, r): x is INSIDE the room r, which lags behind where it is carried
  next_to(x, y): x is CLOSE to y
  faces(x, y): x is FACING y
  walkable(x): x is in some room
  moved(x): x has been picked up
  dropped(x): x was dropped, and may be INSIDE two rooms
  astray(x): x has been left INSIDE several rooms
  remembered(x): Grab still remembers x, and will not take it again
  taken_from_top(x, y): PutObjBack would put x on y
  taken_from_inside(x, y): PutObjBack would put x in y
  taken_from_beside(x, y): PutObjBack would put x next to y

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
  taken_after(x, y): the agent took the seat x after the seat y
  seated: the agent is sitting
  lying_down: the agent is lying down

  # The simulator's arbitrary choices. No rule sets them, and they are `unknown`, so no plan relies on one.
  picks_room(x, r): of the rooms that x is inside, the simulator takes r
  picks_origin(x, y): of the places that x could be said to come from, Grab takes y
  picks_no_origin(x): Grab finds no place that x comes from

definitions:
  # Goal words
  holding(x): holding_right(x) or holding_left(x)
  wearing(x): on(x, agent)
  sitting(x): seated and rests_on(x)
  lying(x): lying_down and rests_on(x)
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

  # The simulator's conditions
  within(x, y): contained(x, y) or poured(x, y)
  right_free: not exists(y, holding_right(y))
  left_free: not exists(y, holding_left(y))
  hand_free: right_free or left_free
  standing: not seated and not lying_down
  shut_in(x): exists(c, closed(c) and within(x, c))
  takes_liquid(x): recipient(x) or is(x, hands_both, sponge, face)
  # A graph may have a thing both in a hand and on something. It keeps that edge when it is put down.
  in_one_place(x): x != agent and not (held_at_start(x) and exists(y, on(x, y)))
  portable(x): grabbable(x) or held_at_start(x)
  seat(x): sittable(x) or lieable(x)
  rests_on(x): on(agent, x) and (resting_on(x) or not seat(x))
  lets_in(x): not openable(x) or open(x)
  right_is_busy(x): exists(y, (y != x or held_at_start(x)) and holding_right(y))
  in_view(x): facing(x) or exists(y, y != agent and faces(y, x) and facing(y))

  # The agent is close to what it is CLOSE to, and to whatever is CLOSE to that or ON it.
  close_to(x): at_hand(x) or (x = agent and touching) or by_a_neighbour(x)
  at_hand(x): went(x) or in_touch(x) or exists(c, contained(x, c) and openable(c) and at(c))
  by_a_neighbour(x): >
    brushed(x) or exists(y, ((x != agent and y != agent and next_to(y, x)) or on(x, y)) and near(y))

  # Walking into a room does not bring the agent close to it. This follows from close_to, and shortens proofs.
  approachable(x): not room(x) or has_neighbour(x)

  # The room that the simulator finds x in, and that a walk to x enters.
  found_in(x, r): still_in(x, r) or last_seen_in(x, r) or (x = agent and here(r))
  still_in(x, r): x != agent and home(x, r) and not moved(x)
  last_seen_in(x, r): >
    room(r) and portable(x) and moved(x) and in_room(x, r) and (not astray(x) or picks_room(x, r))

  # Where Grab takes x from: what it is on, or else what it is in, or else what it is next to. A room does not count.
  on_something(x): exists(z, on(x, z) and not room(z))
  loose(x): not on_something(x) and not exists(z, within(x, z))
  comes_off(x, y): >
    on(x, y) and not room(y) and (not exists(z, z != y and on(x, z) and not room(z)) or picks_origin(x, y))
  comes_out_of(x, y): >
    within(x, y) and not on_something(x) and (not exists(z, z != y and within(x, z)) or picks_origin(x, y))
  comes_from_beside(x, y): >
    not room(y) and (y = agent or next_to(x, y)) and loose(x) and not picks_no_origin(x)
    and (is_only_neighbour(y, x) or picks_origin(x, y))
  is_only_neighbour(y, x): >
    (y = agent or not near(x)) and not exists(z, z != y and z != agent and next_to(x, z) and not room(z))

  # What a person would do. These look at the goal and the relaxations, so they are for preferences only.
  buried(x): >
    exists(c, not may_improvise and (within(x, c) or on(x, c))
    and ((closed(c) and within(x, c)) or (grabbable(c) and shut_in(c))))
  furniture(x): surface(x) and not (grabbable(x) or sittable(x) or lieable(x) or structure(x) or has_switch(x))
  liquid(x): (pourable(x) or drinkable(x)) and not recipient(x)
  fit_to_carry(x): >
    not (sittable(x) or lieable(x) or container(x)) or may_improvise or wanted(holding_right(x))
    or wanted(holding_left(x)) or exists(y, wanted(on(x, y)) or wanted(contained(x, y)))
    or (may_park and not wanted(on(agent, x)) and not container(x))
  has_arrived(x): >
    not exists(r, wanted(in_room(x, r)) and room(r)) or exists(r, wanted(in_room(x, r)) and room(r) and in_room(x, r))
  goal_names_a_room: exists(r, named(r) and room(r))
  goal_shuns_a_room: exists(r, named(r) and room(r) and (wanted(not here(r)) or exists(y, wanted(not in_room(y, r)))))
  reach(x): >
    (at_hand(x) or (x = agent and touching) or (may_cut_corners and by_a_neighbour(x)))
    and not buried(x)
  room_of(x, r): >
    room(r) and ((home(x, r) and not moved(x))
    or (may_cut_corners and moved(x) and in_room(x, r) and not dropped(x)))
  in_same_room(x): exists(r, here(r) and room_of(x, r))

transitions:
  arrive_at(x):
    - forall(y, not at(y) and not went(y) and not brushed(y) and not here(y))
    - forall(y, not facing(y) and not faces(y, agent))
    - forall(y, not contained(y, agent) and not poured(y, agent) and not contained(agent, y))
    - forall(r, when(still_in(x, r), here(r)) and when(last_seen_in(x, r), here(r)))
    - forall(r, when(x = agent and here(r), here(r)))
    - not touching and when(exists(h, holding(h)), touching)
    - when(not room(x), at(x) and went(x) and touching and forall(y, when(body_part(y), went(y))))
    - >
      forall(y, when(on(x, y) or (within(x, y) and x != agent and y != agent)
      or (openable(x) and within(y, x) and not holding(x)), brushed(y)))
    - forall(h, when(portable(h) and holding(h), carry(h)))
    - >
      forall(y, when(exists(h, held_at_start(h) and housed_by(y, h)) and exists(h, housed_by(y, h) and holding(h))
      and not moved(y), not walkable(y)))
  # What is carried is INSIDE the room that the agent has just left.
  carry(x):
    - when(held_at_start(x), in_touch(x) and walkable(x) and not astray(x))
    - forall(y, not poured(x, y) and not poured(y, x) and not contained(y, x) and not in_room(x, y))
    - forall(y, not next_to(x, y) and not next_to(y, x) and not faces(x, y) and not faces(y, x))
    - forall(r, when(here(r), in_room(x, r)))
  pick_up(x):
    - forall(y, not on(x, y) and not contained(x, y) and not poured(x, y) and not next_to(x, y))
    - forall(y, not on(y, x) and not contained(y, x) and not poured(y, x) and not next_to(y, x))
    - forall(r, not in_room(x, r) and when(here(r), in_room(x, r)))
    - went(x) and touching and in_touch(x) and not holding_right(x) and not holding_left(x)
    - moved(x) and walkable(x) and not dropped(x) and not astray(x)
    - forall(y, when(housed_by(y, x) and not moved(y), not walkable(y)))
    - when(not picks_no_origin(x), remembered(x))
    - remember_place(x)
    - forall(y, when(comes_off(x, y), brushed(y)) and when(comes_out_of(x, y), brushed(y)))
    - forall(y, when(comes_from_beside(x, y), brushed(y)))
    - when(seat(x) and resting_on(x), fall_back_from(x))
  remember_place(x):
    - forall(y, not taken_from_top(x, y) and when(comes_off(x, y), taken_from_top(x, y)))
    - forall(y, not taken_from_inside(x, y) and when(comes_out_of(x, y), taken_from_inside(x, y)))
    - forall(y, not taken_from_beside(x, y) and when(comes_from_beside(x, y), taken_from_beside(x, y)))
  rest_on(x):
    - on(agent, x) and resting_on(x) and forall(y, not resting_on(y))
    - forall(y, not taken_after(y, x) and when(seat(y) and y != x and on(agent, y), taken_after(x, y)))
  # With its last seat picked up, the agent counts as resting on the one before.
  fall_back_from(x):
    - not resting_on(x)
    - >
      forall(y, when(seat(y) and y != x and on(agent, y)
      and not exists(z, seat(z) and z != x and on(agent, z) and taken_after(z, y)), resting_on(y)))
  let_go(x):
    - not holding_right(x) and not holding_left(x) and not in_touch(x)
    - when(not held_at_start(x) or in_touch(x), went(x))
  set_down(x, y):
    - let_go(x) and not remembered(x) and went(y) and touching
    - when(y != agent, next_to(x, y) and next_to(y, x))
    - when(y = agent, went(x))
  # The edge to the room that x was in stays.
  leave_in(x, r): in_room(x, r) and walkable(x) and when(exists(s, room(s) and s != r and in_room(x, s)), astray(x))

rules:
  # Getting about
  walk(x):
    emits: walk(x)
    requires:
      - walkable(x) and standing
      - not portable(x) or not astray(x) or exists(r, room(r) and picks_room(x, r))
    preferences:
      - (x != agent or may_cut_corners) and not buried(x)
      # A thing that has been moved may lead to a room that it is no longer in.
      - not (goal_shuns_a_room or exists(r, wanted(here(r)) and room(r))) or may_cut_corners or not moved(x)
      # Walking on the spot would bring a carried thing's room edge up to date.
      - not goal_names_a_room or may_improvise or asked(walk) or asked(run) or not at(x)
    effects: arrive_at(x)
  run(x): {like: walk(x), emits: run(x), preferences: asked(run) or asked(not walk)}
  # Find walks to what is far away, unless that is a part of the body or is worn.
  find(x):
    emits: find(x)
    requires: close_to(x)
    preferences:
      - reach(x) or (asked(find) and wanted(went(x)))
      - (asked(find) and x != agent) or (may_cut_corners and wanted(went(x)))
    effects: went(x) and touching and forall(y, not facing(y))
  find_far(x):
    like: walk(x)
    emits: find(x)
    requires: not body_part(x) and not on(x, agent) and not close_to(x)
    preferences: asked(not walk) and asked(not run)
  find_room(x):
    like: walk(x)
    emits: find(x)
    requires: room(x) and not close_to(x)
    preferences: asked(find)
  turn_to(x):
    emits: turn_to(x)
    preferences:
      - x != agent or wanted(facing(x))
      - (at_hand(x) or in_same_room(x) or may_improvise or (may_park and wanted(facing(x)))) and not buried(x)
    effects: forall(y, not facing(y)) and facing(x)

  # Posture. A seat keeps the agent's ON edge after StandUp, and it counts toward the limit.
  stand_up:
    emits: stand_up
    requires: not standing
    effects: not seated and not lying_down
  sit(x):
    emits: sit(x)
    requires:
      - sittable(x) and not seated and close_to(x)
      - >
        not exists(y, on(y, x)) or (seats_two(x) and not count(2, y, on(y, x)))
        or (seats_four(x) and not count(4, y, on(y, x)))
    preferences: reach(x)
    effects:
      - seated and not lying_down and rest_on(x)
      - forall(y, when(faces(x, y), facing(y)))
  lie(x):
    emits: lie(x)
    requires:
      - lieable(x) and not lying_down and close_to(x)
      - >
        not exists(y, on(y, x)) or (lies_two(x) and not count(2, y, on(y, x)))
        or (lies_three(x) and not count(3, y, on(y, x)))
    preferences: reach(x)
    effects: lying_down and not seated and rest_on(x)
  sleep:
    emits: sleep
    requires: lying_down or seated
  wake_up: {like: sleep, emits: wake_up}

  # Hands. Grab takes the right hand first.
  grab_right(x):
    emits: grab(x)
    requires: grabbable(x) and not remembered(x) and close_to(x) and not shut_in(x) and right_free
    preferences: reach(x) and fit_to_carry(x)
    effects: pick_up(x) and holding_right(x)
  grab_left(x):
    emits: grab(x)
    requires:
      - grabbable(x) and not remembered(x) and close_to(x) and not shut_in(x) and left_free
      - right_is_busy(x) or holding_right(x)
    preferences:
      - reach(x) and fit_to_carry(x)
      - right_is_busy(x)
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
    requires: x != agent and approachable(y) and holding(x) and close_to(y)
    preferences:
      - reach(y)
      - may_improvise or has_arrived(x)
      - >
        (wanted(on(x, y)) and (y != agent or not clothes(x) or may_park)) or wanted(next_to(x, y)) or wanted(next_to(y, x))
        or (furniture(y) and (may_park or asked(put_back))) or (asked(put_back) and named(x) and named(y) and x != y)
    effects: set_down(x, y) and on(x, y)
  pour(x, y):
    emits: pour(x, y)
    requires: (pourable(x) or drinkable(x)) and takes_liquid(y) and holding(x) and close_to(y)
    preferences:
      - reach(y)
      - (asked(pour) and x != y) or (wanted(poured(x, y)) and (may_park or (liquid(x) and not container(y))))
      - may_improvise or not closed(y)
    effects: poured(x, y) and when(is(x, water), let_go(x))
  put_in(x, y):
    emits: put_in(x, y)
    requires: not room(y) and holding(x) and close_to(y) and lets_in(y)
    preferences:
      - reach(y)
      - >
        (wanted(contained(x, y)) and (may_park or container(y) or not liquid(x) or not takes_liquid(y)))
        or (asked(put_in) and x != y and (container(y) or (named(x) and named(y))))
    effects: set_down(x, y) and contained(x, y)
  put_in_room(x, r):
    emits: put_in(x, r)
    requires: room(r) and approachable(r) and holding(x) and close_to(r) and lets_in(r)
    preferences: false
    effects: set_down(x, r) and leave_in(x, r)
  drop(x):
    emits: drop(x)
    requires: holding(x)
    preferences: >
      asked(drop) or asked(release) or may_improvise
      or (exists(r, wanted(in_room(x, r)) and room(r)) and not exists(y, wanted(on(x, y))))
    effects:
      - let_go(x) and not remembered(x) and dropped(x)
      - forall(r, when(room(r) and here(r), leave_in(x, r)))
  release(x): {like: drop(x), emits: release(x), preferences: asked(release) or asked(not drop)}

  # PutObjBack returns a thing to where Grab took it from. If it cannot, it succeeds and does nothing.
  return_to_top(x, y):
    emits: put_obj_back(x)
    requires: taken_from_top(x, y) and remembered(x) and holding(x) and close_to(y)
    preferences: asked(put_obj_back) and reach(y)
    effects: set_down(x, y) and on(x, y)
  return_to_inside(x, y):
    emits: put_obj_back(x)
    requires: taken_from_inside(x, y) and remembered(x) and holding(x) and close_to(y) and lets_in(y)
    preferences: asked(put_obj_back) and reach(y)
    effects: set_down(x, y) and contained(x, y)
  return_to_beside(x, y):
    emits: put_obj_back(x)
    requires: taken_from_beside(x, y) and remembered(x) and holding(x) and close_to(y)
    preferences: false
    effects: set_down(x, y)
  fail_to_return(x):
    emits: put_obj_back(x)
    requires:
      - remembered(x)
      - >
        not holding(x) or exists(y, taken_from_inside(x, y) and not lets_in(y))
        or exists(y, (taken_from_top(x, y) or taken_from_inside(x, y) or taken_from_beside(x, y)) and not close_to(y))
    preferences: false

  # Doors, switches and plugs
  open(x):
    emits: open(x)
    requires: (openable(x) or is(x, desk, window)) and closed(x) and not switched_on(x) and close_to(x) and hand_free
    preferences: reach(x)
    effects: open(x) and not closed(x)
  close(x):
    emits: close(x)
    requires: (openable(x) or is(x, desk, window)) and open(x) and close_to(x)
    preferences: reach(x)
    effects: closed(x) and not open(x)
  switch_on(x):
    emits: switch_on(x)
    requires: has_switch(x) and switched_off(x) and not plugged_out(x) and close_to(x)
    preferences:
      - reach(x)
      - may_improvise or not (openable(x) and container(x)) or wanted(open(x)) or not open(x)
    effects: switched_on(x) and not switched_off(x)
  switch_off(x):
    emits: switch_off(x)
    requires: has_switch(x) and switched_on(x) and close_to(x)
    preferences: reach(x)
    effects: switched_off(x) and not switched_on(x)
  plug_in(x):
    emits: plug_in(x)
    requires: has_plug(x) and plugged_out(x) and close_to(x) and hand_free
    preferences: reach(x)
    effects: plugged_in(x) and not plugged_out(x)
  plug_out(x):
    emits: plug_out(x)
    requires: has_plug(x) and plugged_in(x) and close_to(x) and hand_free
    preferences: reach(x)
    effects: plugged_out(x) and not plugged_in(x)

  # Cleaning
  wash(x):
    emits: wash(x)
    requires: close_to(x)
    preferences:
      - reach(x)
      - (named(x) and x != agent) or wanted(clean(x)) or body_part(x) or (grabbable(x) and recipient(x) and not container(x))
    effects: clean(x) and not dirty(x)
  scrub(x): {like: wash(x), emits: scrub(x), preferences: asked(scrub) or asked(not wash)}
  rinse(x): {like: wash(x), emits: rinse(x), preferences: asked(rinse) or (asked(not wash) and asked(not scrub))}
  wipe(x):
    emits: wipe(x)
    requires: close_to(x) and exists(y, holding(y))
    preferences:
      - reach(x)
      - asked(wipe) or (asked(not wash) and asked(not scrub) and asked(not rinse))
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
    requires: (eatable(x) or exists(y, eatable(y) and on(y, x))) and close_to(x)
    preferences: reach(x) and (eatable(x) or named(x))
  cut(x):
    emits: cut(x)
    requires: eatable(x) and cuttable(x) and close_to(x) and hand_free and exists(y, knife(y) and holding(y))
    preferences: reach(x)
  squeeze(x):
    emits: squeeze(x)
    requires: (clothes(x) or squeezable(x)) and close_to(x) and hand_free
    preferences: reach(x)
  touch(x):
    emits: touch(x)
    requires: close_to(x) and not shut_in(x)
    preferences: reach(x) and x != agent
  push(x):
    like: touch(x)
    emits: push(x)
    requires: hand_free
    preferences: movable(x) or named(x)
  pull(x): {like: push(x), emits: pull(x), requires: movable(x)}
  move(x): {like: pull(x), emits: move(x)}
  type(x):
    emits: type(x)
    requires: (has_switch(x) or is(x, keyboard)) and close_to(x)
    preferences: reach(x) and (typewriter(x) or named(x))
  greet(x):
    emits: greet(x)
    requires: person(x)
    preferences: x != agent and (may_improvise or at_hand(x) or in_same_room(x))
  look_at(x):
    emits: look_at(x)
    requires: in_view(x)
    preferences: facing(x)
  point_at(x): {like: look_at(x), emits: point_at(x)}
  watch(x):
    emits: watch(x)
    requires:
      - lookable(x) and in_view(x) and exists(r, here(r) and found_in(x, r))
      - facing(x) or standing or is(x, computer)
    preferences: facing(x) and in_same_room(x)

mutex_groups:
  - at_most_one: holding_right(_)
    because: a hand holds one thing
  - at_most_one: holding_left(_)
    because: a hand holds one thing
  - at_most_one: holding_right(x) or holding_left(x) or on(x, _) or contained(x, _)
    if: in_one_place(x)
    because: a thing is in one place at a time
  - at_most_one: in_touch(x) or on(x, _) or contained(x, _)
    if: in_one_place(x)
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
  - facts: picks_room(_, _)
    because: the simulator takes one of a dropped thing's rooms by chance, and plans do not rely on that
  - facts: picks_origin(_, _) or picks_no_origin(_)
    because: Grab and PutObjBack choose among several places by chance, and plans do not rely on that
  - facts: next_to(agent, _) or next_to(_, agent) or faces(agent, _)
    because: the rules follow the agent's own edges only as near(x) and facing(x)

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
