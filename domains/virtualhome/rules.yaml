# VirtualHome's graph simulator (2.3.0), as rules. docs/rules.md explains the format.
# `requires` and `effects` say what the simulator does, loopholes included. `preferences` say what a person would do.
version: 1
world: virtualhome

relaxations:
  may_park: set things down on furniture that the goal does not name, and make do with any tool
  may_improvise: carry furniture, drop things, and handle what is shut away
  may_cut_corners: reach through a neighbour, and follow an object's stale room

types:
  # a room of the home
  room: room(x)
  # can be picked up
  item: grabbable(x)
  # can be worn
  garment - item: clothes(x)
  # can be read
  text - item: readable(x)
  # can be eaten
  food - item: eatable(x)

predicates:
  # Properties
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
  home(x, room): a walk to x enters the room, until x is moved
  housed_by(x, container): x is in a room only through the container
  between(door, side): the door leads to the room on that side
  has_neighbour(room): the room has an ON or CLOSE edge, or is inside something
  held_at_start(item): the item began in a hand

  # States of objects, and the graph's edges between them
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
  in_room(x, room): x is INSIDE the room, which lags one room behind while x is carried
  next_to(x, y): x is CLOSE to y
  faces(x, y): x is FACING y
  walkable(x): x is in some room

  # The history of things that have been picked up
  moved(item): the item has been picked up
  dropped(item): the item was dropped, and may be INSIDE two rooms
  remembered(item): Grab remembers where it took the item from, and will not take it again
  taken_from_top(item, place): PutObjBack would put the item on the place
  taken_from_inside(item, place): PutObjBack would put the item in the place

  # The agent
  here(room): the agent is in the room
  at(x): the last walk led to x
  went(x): the agent is CLOSE to x, having gone to it or handled it
  brushed(x): the agent is CLOSE to x as a side effect
  in_touch(item): the agent is CLOSE to the item by holding it
  touching: the agent is CLOSE to something, and so counts as close to itself
  facing(x): the agent is FACING x
  holding_right(item): the item is in the right hand
  holding_left(item): the item is in the left hand
  resting_on(seat): it is the last seat that the agent took
  seated: the agent is sitting
  lying_down: the agent is lying down

  # Choices that the simulator makes by the order of a hash set. No action sets them, so no plan relies on one.
  picks_room(item, room): of the rooms that the item is inside, a walk to it enters this one
  picks_origin(item, place): of the places that the item could be said to come from, Grab takes this one
  taken_from_beside(item, place): PutObjBack would put the item next to this one of its former neighbours

definitions:
  # Goal words

  # x is in either hand.
  holding(x): holding_right(x) or holding_left(x)
  # x is worn.
  wearing(x): on(x, agent)
  # The agent sits on x.
  sitting(x): seated and rests_on(x)
  # The agent lies on x.
  lying(x): lying_down and rests_on(x)
  # x is INSIDE the room or container y.
  inside(x, y): (x = agent and here(y)) or (room(y) and in_room(x, y)) or within(x, y)
  # The agent is CLOSE to x.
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

  # Hands and posture

  # The right hand is empty.
  right_free: not exists(x, holding_right(x))
  # The left hand is empty.
  left_free: not exists(x, holding_left(x))
  # At least one hand is empty.
  hand_free: right_free or left_free
  # The right hand holds something other than x, or has held x from the start.
  right_is_busy(x): exists(y, (y != x or held_at_start(x)) and holding_right(y))
  # x is in a hand, and goes wherever the agent walks.
  carried(x): portable(x) and holding(x)
  # x can come to be in a hand.
  portable(x): grabbable(x) or held_at_start(x)
  # The agent is CLOSE to x, which it holds. A graph may lack that edge at the start.
  grasped(x): in_touch(x) or not held_at_start(x)
  # The agent neither sits nor lies.
  standing: not seated and not lying_down
  # The agent is ON x. It keeps an ON edge to every seat that it has used, so only the last seat counts.
  rests_on(x): on(agent, x) and (resting_on(x) or not (sittable(x) or lieable(x)))
  # At least two things are on the seat.
  bears_two(seat): count(2, x, on(x, seat))
  # The seat bears few enough things, the agent included, to be sat on.
  has_room_to_sit(seat): >
    not exists(x, on(x, seat)) or (seats_two(seat) and not bears_two(seat))
    or (seats_four(seat) and not count(4, x, on(x, seat)))
  # The seat bears few enough things, the agent included, to be lain on.
  has_room_to_lie(seat): >
    not exists(x, on(x, seat)) or (lies_two(seat) and not bears_two(seat))
    or (lies_three(seat) and not count(3, x, on(x, seat)))

  # Containers

  # x is INSIDE y, which is no room.
  within(x, y): contained(x, y) or poured(x, y)
  # x is inside a closed container.
  shut_in(x): exists(c, closed(c) and within(x, c))
  # x is open, or has nothing to open.
  lets_in(x): not openable(x) or open(x)
  # A liquid can be poured into x.
  takes_liquid(x): recipient(x) or is(x, hands_both, sponge, face)

  # Reach and sight

  # x can be handled. This is the simulator's test of closeness.
  close_to(x): at_hand(x) or (x = agent and touching) or by_a_neighbour(x)
  # The agent has gone to x, holds it, or has walked to the cupboard that it is in.
  at_hand(x): went(x) or in_touch(x) or exists(c, contained(x, c) and openable(c) and at(c))
  # The agent is CLOSE to x in passing, or to something that x is ON or is CLOSE to.
  by_a_neighbour(x): >
    brushed(x) or exists(y, ((x != agent and y != agent and next_to(y, x)) or on(x, y)) and near(y))
  # A walk to x brings the agent CLOSE to y too: x is on it or in it, or it is in the cupboard x.
  reached_with(y, x): >
    on(x, y) or (within(x, y) and x != agent and y != agent) or (openable(x) and within(y, x) and not holding(x))
  # The agent can get close to x. A room is out of reach unless an edge joins it to an object.
  approachable(x): not room(x) or has_neighbour(x)
  # The agent faces x, or something that faces x.
  in_view(x): facing(x) or exists(y, y != agent and faces(y, x) and facing(y))

  # Rooms

  # The simulator finds x in the room, so a walk to x enters it.
  found_in(x, room): >
    (x = agent and here(room)) or (x != agent and home(x, room) and not moved(x))
    or (room(room) and portable(x) and moved(x) and in_room(x, room) and (not astray(x) or picks_room(x, room)))
  # x is INSIDE several rooms.
  astray(x): portable(x) and dropped(x) and count(2, r, room(r) and in_room(x, r))
  # The agent stands, and it is known which room a walk to x enters.
  can_walk_to(x): standing and walkable(x) and (not astray(x) or exists(r, room(r) and picks_room(x, r)))

  # Where Grab takes x from: what it is on, or else what it is in, or else what it is next to

  # x is ON the object y.
  lies_upon(x, y): on(x, y) and not room(y)
  # Grab takes x off y.
  comes_off(x, y): lies_upon(x, y) and (not exists(z, z != y and lies_upon(x, z)) or picks_origin(x, y))
  # Grab takes x out of y.
  comes_out_of(x, y): >
    within(x, y) and not exists(z, lies_upon(x, z)) and (not exists(z, z != y and within(x, z)) or picks_origin(x, y))
  # Grab takes x from y, which may be a mere neighbour.
  comes_from(x, y): comes_off(x, y) or comes_out_of(x, y) or (picks_origin(x, y) and (y = agent or next_to(x, y)))
  # x is within reach, is not shut in, and has been put down since it was last grabbed.
  can_grab(x): not remembered(x) and close_to(x) and not shut_in(x)

  # The definitions from here on serve the preferences and the mutex groups. Those of preferences may look at the goal.

  # A graph may have a thing both in a hand and on something. It keeps that edge when it is put down.
  in_one_place(x): x != agent and not (held_at_start(x) and exists(y, on(x, y)))
  # x is shut away, or lies on something that is.
  buried(x): >
    not may_improvise and (shut_in(x) or exists(c, (within(x, c) or on(x, c)) and grabbable(c) and shut_in(c)))
  furniture(x): surface(x) and not (grabbable(x) or sittable(x) or lieable(x) or structure(x) or has_switch(x))
  liquid(x): (pourable(x) or drinkable(x)) and not recipient(x)
  fit_to_carry(x): >
    may_improvise or wanted(holding_right(x)) or wanted(holding_left(x))
    or exists(y, wanted(on(x, y)) or wanted(contained(x, y))) or not (sittable(x) or lieable(x) or container(x))
    or (may_park and not wanted(on(agent, x)) and not container(x))
  has_arrived(x): >
    not exists(r, wanted(in_room(x, r)) and room(r)) or exists(r, wanted(in_room(x, r)) and room(r) and in_room(x, r))
  wanted_elsewhere(x): exists(y, (wanted(went(y)) or wanted(resting_on(y))) and y != x and not grabbable(y))
  goal_names_the_last_room: exists(r, wanted(here(r)) and room(r))
  no_other_way_to_walk: asked(not walk) and asked(not run)
  goal_names_a_room: exists(r, named(r) and room(r))
  goal_shuns_a_room: exists(r, named(r) and room(r) and (wanted(not here(r)) or exists(y, wanted(not in_room(y, r)))))
  # A person could handle x from here.
  reach(x): >
    (at_hand(x) or (x = agent and touching) or (may_cut_corners and by_a_neighbour(x)))
    and not buried(x)
  room_of(x, r): >
    room(r) and ((home(x, r) and not moved(x))
    or (may_cut_corners and moved(x) and in_room(x, r) and not dropped(x)))
  in_same_room(x): exists(r, here(r) and room_of(x, r))

transitions:
  arrive_at(x):
    - forall(y, not at(y) and not went(y) and not brushed(y) and not facing(y) and not faces(y, agent))
    - forall(y, not contained(y, agent) and not poured(y, agent) and not contained(agent, y))
    - forall(y, when(reached_with(y, x), brushed(y)))
    - when(not room(x), forall(y, when(body_part(y), went(y))) and at(x) and went(x) and touching)
    - not touching and when(exists(y, holding(y)), touching)
    - forall(r, not here(r) and when(found_in(x, r), here(r)))
    - forall(z, when(carried(z), carry(z)))
  # What is carried is INSIDE the room that the agent has just left.
  carry(x):
    - when(held_at_start(x), in_touch(x) and walkable(x))
    - forall(y, not poured(x, y) and not poured(y, x) and not contained(y, x))
    - forall(y, not next_to(x, y) and not next_to(y, x) and not faces(x, y) and not faces(y, x))
    - forall(r, not in_room(x, r) and when(here(r), in_room(x, r)))
  pick_up(x):
    - forall(y, not on(x, y) and not contained(x, y) and not poured(x, y) and not next_to(x, y))
    - forall(y, not on(y, x) and not contained(y, x) and not poured(y, x) and not next_to(y, x))
    - forall(y, when(housed_by(y, x) and not moved(y), not walkable(y)) and when(comes_from(x, y), brushed(y)))
    - remember_place(x)
    - forall(r, not in_room(x, r) and when(here(r), in_room(x, r)))
    - went(x) and touching and in_touch(x) and not holding_right(x) and not holding_left(x)
    - moved(x) and walkable(x) and remembered(x) and not dropped(x)
  remember_place(x):
    - forall(y, not taken_from_top(x, y) and when(comes_off(x, y), taken_from_top(x, y)))
    - forall(y, not taken_from_inside(x, y) and when(comes_out_of(x, y), taken_from_inside(x, y)))
  rest_on(x): on(agent, x) and resting_on(x) and forall(y, not resting_on(y))
  let_go(x): not holding_right(x) and not holding_left(x) and not in_touch(x) and when(grasped(x), went(x))
  set_down(x, y):
    - let_go(x) and not remembered(x) and went(y) and touching and next_to(x, y) and next_to(y, x)
    - when(y = agent, went(x))

rules:
  # Getting about

  # The agent leaves all that it was CLOSE to or facing. What it carries is left INSIDE the room that it set out from.
  walk(x):
    emits: walk(x)
    requires: can_walk_to(x)
    preferences:
      - (x != agent or may_cut_corners) and not buried(x)
      # A dropped thing may be in two rooms. Unless it is left alone, the search must track every room edge.
      - not dropped(x) or may_cut_corners
      # A thing that has been moved may lead to a room that it is no longer in.
      - not (goal_shuns_a_room or goal_names_the_last_room) or may_cut_corners or not moved(x)
      # Walking on the spot would bring a carried thing's room edge up to date.
      - not goal_names_a_room or may_improvise or asked(walk) or asked(run) or not at(x)
    effects: arrive_at(x)
  # The same as a walk.
  run(x): {like: walk(x), emits: run(x), preferences: asked(run) or asked(not walk)}
  # Finding what is within reach brings the agent CLOSE to it, without a step.
  find(x):
    emits: find(x)
    requires: close_to(x)
    preferences:
      - (asked(find) and x != agent) or (wanted(went(x)) and (may_cut_corners or wanted_elsewhere(x)))
      # A goal that wants the agent at two things can be met only through a neighbour.
      - reach(x) or (wanted(went(x)) and (asked(find) or wanted_elsewhere(x)))
    effects: went(x) and touching and forall(y, not facing(y))
  # Finding a room, or anything else that is out of reach, is a walk. Parts of the body and worn things are excepted.
  find_room(x):
    like: walk(x)
    emits: find(x)
    requires: not close_to(x) and not body_part(x) and not on(x, agent)
    preferences:
      - asked(find) or no_other_way_to_walk
      - room(x) or no_other_way_to_walk
  # Works from any distance.
  turn_to(x):
    emits: turn_to(x)
    preferences:
      - (x != agent or wanted(facing(x))) and not buried(x)
      - >
        at_hand(x) or in_same_room(x) or may_improvise
        or (wanted(facing(x)) and (may_park or goal_names_the_last_room or wanted_elsewhere(x)))
    effects: forall(y, not facing(y)) and facing(x)

  # Posture

  # The agent's ON edge to the seat stays, and goes on counting against the seat's limit.
  stand_up:
    emits: stand_up
    requires: not standing
    effects: not seated and not lying_down
  # The agent comes to face what the seat faces.
  sit(seat):
    emits: sit(seat)
    requires: sittable(seat) and not seated and close_to(seat) and has_room_to_sit(seat)
    preferences: reach(seat)
    effects:
      - seated and not lying_down and rest_on(seat)
      - forall(x, when(faces(seat, x), facing(x)))
  # Can follow sitting without standing up.
  lie(seat):
    emits: lie(seat)
    requires: lieable(seat) and not lying_down and close_to(seat) and has_room_to_lie(seat)
    preferences: reach(seat)
    effects: lying_down and not seated and rest_on(seat)

  # Hands

  # Grab takes the right hand first. The item loses every edge, so what lay on it or in it stays behind.
  grab_right(item):
    emits: grab(item)
    requires: grabbable(item) and can_grab(item) and right_free
    preferences: reach(item) and fit_to_carry(item)
    effects: pick_up(item) and holding_right(item)
  # The same with the left hand, when the right one is full.
  grab_left(item):
    emits: grab(item)
    requires: grabbable(item) and can_grab(item) and left_free and (right_is_busy(item) or holding_right(item))
    preferences: reach(item) and fit_to_carry(item) and right_is_busy(item)
    effects: pick_up(item) and holding_left(item)
  # Grab still remembers a worn garment, so it cannot be picked up again.
  put_on(item):
    emits: put_on(item)
    requires: clothes(item) and holding(item)
    preferences: wanted(on(item, agent)) or asked(put_on) or asked(put_off)
    effects: let_go(item) and on(item, agent)
  # The garment is then on nothing, and in no hand.
  put_off(item):
    emits: put_off(item)
    requires: clothes(item) and on(item, agent)
    effects: not on(item, agent)
  # Puts an item on a place. Any object will do as the place.
  put_back(item, place):
    emits: put_back(item, place)
    requires: item != agent and approachable(place) and holding(item) and close_to(place)
    preferences:
      - reach(place)
      - may_improvise or has_arrived(item)
      - >
        (wanted(on(item, place)) and (place != agent or not clothes(item) or may_park))
        or wanted(next_to(item, place)) or wanted(next_to(place, item))
        or (furniture(place) and (may_park or asked(put_back)))
        or (asked(put_back) and named(item) and named(place) and item != place)
    effects: set_down(item, place) and on(item, place)
  # Only water leaves the hand. Anything else is then both held and inside the vessel.
  pour(item, vessel):
    emits: pour(item, vessel)
    requires: (pourable(item) or drinkable(item)) and takes_liquid(vessel) and holding(item) and close_to(vessel)
    preferences:
      - reach(vessel)
      - >
        (asked(pour) and item != vessel)
        or (wanted(poured(item, vessel)) and (may_park or (liquid(item) and not container(vessel))))
      - may_improvise or not closed(vessel)
    effects: poured(item, vessel) and when(is(item, water), let_go(item))
  # Puts an item in a place. Any object or room that is not closed will do.
  put_in(item, place):
    emits: put_in(item, place)
    requires: approachable(place) and holding(item) and close_to(place) and lets_in(place)
    preferences:
      - reach(place) and not room(place)
      - >
        (wanted(contained(item, place)) and (may_park or container(place) or not liquid(item) or not takes_liquid(place)))
        or (asked(put_in) and item != place and (container(place) or (named(item) and named(place))))
    effects:
      - set_down(item, place) and when(not room(place), contained(item, place))
      - when(room(place), in_room(item, place) and walkable(item) and dropped(item))
  # The item is then on nothing. It is INSIDE the agent's room, as well as the one that it was carried from.
  drop(item):
    emits: drop(item)
    requires: holding(item)
    preferences: >
      asked(drop) or asked(release) or may_improvise
      or (exists(r, wanted(in_room(item, r)) and room(r)) and not exists(y, wanted(on(item, y))))
    effects:
      - let_go(item) and not remembered(item) and dropped(item) and walkable(item)
      - forall(r, when(here(r), in_room(item, r)))
  # The same as dropping.
  release(item): {like: drop(item), emits: release(item), preferences: asked(release) or asked(not drop)}

  # PutObjBack returns an item to what Grab took it off.
  return_to_top(item, place):
    emits: put_obj_back(item)
    requires: taken_from_top(item, place) and holding(item) and close_to(place)
    preferences: asked(put_obj_back) and reach(place)
    effects: set_down(item, place) and on(item, place)
  # PutObjBack returns an item to what Grab took it out of.
  return_to_inside(item, place):
    emits: put_obj_back(item)
    requires: taken_from_inside(item, place) and holding(item) and close_to(place) and lets_in(place)
    preferences: asked(put_obj_back) and reach(place)
    effects: set_down(item, place) and contained(item, place)
  # PutObjBack returns an item to what it lay beside.
  return_to_beside(item, place):
    emits: put_obj_back(item)
    requires: taken_from_beside(item, place) and holding(item)
    preferences: false
    effects: set_down(item, place)
  # PutObjBack of an item that is worn or poured out succeeds, and does nothing.
  fail_to_return(item):
    emits: put_obj_back(item)
    requires: remembered(item) and not holding(item)
    preferences: false

  # Doors, switches and plugs

  # What is switched on cannot be opened.
  open(x):
    emits: open(x)
    requires: (openable(x) or is(x, desk, window)) and closed(x) and not switched_on(x) and close_to(x) and hand_free
    preferences: reach(x)
    effects: open(x) and not closed(x)
  # Closing needs no free hand.
  close(x):
    emits: close(x)
    requires: (openable(x) or is(x, desk, window)) and open(x) and close_to(x)
    preferences: reach(x)
    effects: closed(x) and not open(x)
  # A device that has no plug counts as plugged in.
  switch_on(x):
    emits: switch_on(x)
    requires: has_switch(x) and switched_off(x) and not plugged_out(x) and close_to(x)
    preferences:
      - reach(x)
      - may_improvise or not (openable(x) and container(x)) or wanted(open(x)) or not open(x)
    effects: switched_on(x) and not switched_off(x)
  # A switch needs no free hand.
  switch_off(x):
    emits: switch_off(x)
    requires: has_switch(x) and switched_on(x) and close_to(x)
    preferences: reach(x)
    effects: switched_off(x) and not switched_on(x)
  # A plug needs a free hand.
  plug_in(x):
    emits: plug_in(x)
    requires: has_plug(x) and plugged_out(x) and close_to(x) and hand_free
    preferences: reach(x)
    effects: plugged_in(x) and not plugged_out(x)
  # Unplugging does not switch x off.
  plug_out(x):
    emits: plug_out(x)
    requires: has_plug(x) and plugged_in(x) and close_to(x) and hand_free
    preferences: reach(x)
    effects: plugged_out(x) and not plugged_in(x)

  # Cleaning

  # Washing needs no water.
  wash(x):
    emits: wash(x)
    requires: close_to(x)
    preferences:
      - reach(x)
      - (named(x) and x != agent) or wanted(clean(x)) or body_part(x) or (grabbable(x) and recipient(x) and not container(x))
    effects: clean(x) and not dirty(x)
  # The same as washing.
  scrub(x): {like: wash(x), emits: scrub(x), preferences: asked(scrub) or asked(not wash)}
  # The same as washing.
  rinse(x): {like: wash(x), emits: rinse(x), preferences: asked(rinse) or (asked(not wash) and asked(not scrub))}
  # Anything in the hand will do to wipe with.
  wipe(x):
    emits: wipe(x)
    requires: close_to(x) and exists(tool, holding(tool))
    preferences:
      - reach(x)
      - asked(wipe) or (asked(not wash) and asked(not scrub) and asked(not rinse))
      - named(x) or furniture(x)
      - may_park or exists(y, cloth(y) and holding(y))
      - may_park or not (cloth(x) and holding(x))
    effects: clean(x) and not dirty(x)

  # The verbs from here on change nothing. A goal can still ask that they be done.
  sleep:
    emits: sleep
    requires: not standing
  # The agent need not have slept.
  wake_up: {like: sleep, emits: wake_up}
  # Any vessel will do, full or not.
  drink(x):
    emits: drink(x)
    requires: (drinkable(x) or recipient(x)) and holding(x)
  # A book need not be open.
  read(text):
    emits: read(text)
    requires: readable(text) and holding(text)
  # x is food, or has food on it.
  eat(x):
    emits: eat(x)
    requires: (eatable(x) or exists(food, eatable(food) and on(food, x))) and close_to(x)
    preferences: reach(x) and (eatable(x) or named(x))
  # One hand holds a knife, and the other is free.
  cut(food):
    emits: cut(food)
    requires: eatable(food) and cuttable(food) and close_to(food) and hand_free and exists(x, knife(x) and holding(x))
    preferences: reach(food)
  # x need not be held.
  squeeze(x):
    emits: squeeze(x)
    requires: (clothes(x) or squeezable(x)) and close_to(x) and hand_free
    preferences: reach(x)
  # Touching needs no free hand.
  touch(x):
    emits: touch(x)
    requires: close_to(x) and not shut_in(x)
    preferences: reach(x) and x != agent
  # Anything can be pushed, movable or not.
  push(x):
    like: touch(x)
    emits: push(x)
    requires: hand_free
    preferences: movable(x) or named(x)
  # Only what is movable can be pulled.
  pull(x): {like: push(x), emits: pull(x), requires: movable(x)}
  # The same as pulling.
  move(x): {like: pull(x), emits: move(x)}
  # Anything with a switch can be typed on.
  type(x):
    emits: type(x)
    requires: (has_switch(x) or is(x, keyboard)) and close_to(x)
    preferences: reach(x) and (typewriter(x) or named(x))
  # Works from any distance.
  greet(x):
    emits: greet(x)
    requires: person(x)
    preferences: x != agent and (may_improvise or at_hand(x) or in_same_room(x))
  # Works from any distance.
  look_at(x):
    emits: look_at(x)
    requires: in_view(x)
    preferences: facing(x)
  # The same as looking.
  point_at(x): {like: look_at(x), emits: point_at(x)}
  # x is in the agent's room. From a seat, the agent must face it directly, unless it is a computer.
  watch(x):
    emits: watch(x)
    requires:
      - lookable(x) and in_view(x) and exists(room, here(room) and found_in(x, room))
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
  - facts: picks_origin(_, y) or taken_from_beside(_, y)
    if: not room(y)
    because: Grab and PutObjBack choose among several places by chance, and plans do not rely on that
  - facts: remembered(x)
    if: grabbable(x) and not exists(y, lies_upon(x, y) or within(x, y))
    because: Grab remembers nothing of a loose thing that has no neighbour, and plans do not rely on that
  - facts: walkable(x)
    if: exists(c, housed_by(x, c) and held_at_start(c))
    because: what is inside a thing that begins in a hand is in a room until the first walk, and plans do not rely on that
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
