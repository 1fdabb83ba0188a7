# What VirtualHome's Unity simulator asks beyond rules.yaml, for `--target unity`.
# docs/virtualhome.md says which part of Unity's source each rule rests on.
version: 1
world: virtualhome

predicates:
  marked_grabbable(x): x has the property GRABBABLE, which water and a child lack
  mentioned(x): a step of the agent has named x
  familiar(x): the agent has opened x or turned to it, or named it before this plan
  in_sight(x): x is near enough to look at, and at the right angle, though no edge says so

definitions:
  # Standing, the agent can turn to what is close and not shut away.
  sees_standing(x): standing and ((close_to(x) and not shut_in(x)) or in_sight(x))
  # Seated, it cannot turn, and Unity does not search the scene for x.
  sees_seated(x): not standing and mentioned(x) and (exists(seat, rests_on(seat) and faces(seat, x)) or in_sight(x))

rules:
  # Unity places by geometry. SURFACES and CONTAINERS only say where that is likely to work.

  # Puts an item on a surface.
  put_back(item, place): {like: "put_back(item, place)", requires: surface(place), effects: mentioned(place)}
  # Puts an item on what the graph does not call a surface, such as a wall shelf.
  put_on_other(item, place):
    emits: put_back(item, place)
    requires: item != agent and approachable(place) and not surface(place) and holding(item) and close_to(place)
    preferences:
      - may_park and reach(place)
      - may_improvise or has_arrived(item)
      - >
        wanted(on(item, place)) or wanted(next_to(item, place)) or wanted(next_to(place, item))
        or (asked(put_back) and named(item) and named(place) and item != place)
    effects: set_down(item, place) and on(item, place) and mentioned(place)
    assumes: Unity finds a flat, free spot on a place that lacks the property SURFACES; it decides by geometry
  # Puts an item in a container.
  put_in(item, place): {like: "put_in(item, place)", requires: container(place), effects: mentioned(place)}
  # Puts an item in what the graph does not call a container.
  put_in_other(item, place):
    emits: put_in(item, place)
    requires: approachable(place) and not container(place) and holding(item) and close_to(place) and lets_in(place)
    preferences:
      - may_park and reach(place) and not room(place)
      - wanted(contained(item, place)) or (asked(put_in) and named(item) and named(place) and item != place)
    effects:
      - set_down(item, place) and when(not room(place), contained(item, place)) and mentioned(place)
      - when(room(place), in_room(item, place) and walkable(item) and dropped(item))
    assumes: Unity finds a flat spot inside a place that lacks the property CONTAINERS; it decides by geometry

  # PutObjBack returns an item to what Grab took it off.
  return_to_top(item, place):
    like: return_to_top(item, place)
    assumes: &hand_stays_full no later step needs the hand that PutObjBack empties, which Unity still counts as full
  # PutObjBack returns an item to what Grab took it out of.
  return_to_inside(item, place): {like: "return_to_inside(item, place)", assumes: *hand_stays_full}

  # To Unity, TurnTo, LookAt, PointAt and Watch are one action.

  # Turns to what is close.
  turn_to(x): {like: turn_to(x), requires: standing, effects: mentioned(x) and familiar(x)}
  # Looks at what is close. Pointing is the same.
  look_at(x): {like: look_at(x), requires: standing, effects: mentioned(x)}
  # Watches what is close.
  watch(x): {like: watch(x), requires: standing, effects: mentioned(x)}
  # Turns to what the seat faces.
  turn_to_seated(x):
    emits: turn_to(x)
    requires: not standing
    effects: forall(y, not facing(y)) and facing(x)
    assumes: &straight_ahead what the seat faces is within the 20 degrees and 6 m that Unity allows a seated character
  # Looks at what the seat faces.
  look_at_seated(x):
    emits: look_at(x)
    requires: not standing and in_view(x)
    assumes: *straight_ahead
  # The same as looking.
  point_at_seated(x): {like: look_at_seated(x), emits: point_at(x)}
  # Watches what the seat faces.
  watch_seated(x):
    like: look_at_seated(x)
    emits: watch(x)
    requires: lookable(x) and exists(room, here(room) and found_in(x, room)) and (facing(x) or is(x, computer))

  # In one script, a first walk to an open cupboard fails if the very next step closes it. A TurnTo parts the two.
  close(x): {like: close(x), preferences: "familiar(x) or is(x, door)", effects: mentioned(x)}
  # What is held cannot be opened.
  open(x): {like: open(x), effects: mentioned(x) and familiar(x)}
  # Finds what is within reach.
  find(x):
    like: find(x)
    effects: mentioned(x)
    assumes: what Find brings within reach is within 1.5 m, or else Unity walks there

  # The other steps that may be the first to name an object

  # The agent leaves all that it was CLOSE to or facing.
  walk(x): {like: walk(x), effects: mentioned(x)}
  # The agent comes to face what the seat faces.
  sit(seat): {like: sit(seat), effects: mentioned(seat)}
  # Grab takes the right hand first.
  grab_right(item): {like: grab_right(item), effects: mentioned(item)}
  # The same with the left hand, when the right one is full.
  grab_left(item): {like: grab_left(item), effects: mentioned(item)}
  # A switch needs a free hand, and must not be held.
  switch_on(x): {like: switch_on(x), effects: mentioned(x)}
  # The same holds for switching off.
  switch_off(x): {like: switch_off(x), effects: mentioned(x)}

restrictions:
  walk(x): x != agent and not holding(x)
  run(x): x != agent and not holding(x)
  find(x): x != agent and not holding(x)
  grab(x): marked_grabbable(x)
  put_back(x, y): y != agent
  put_in(x, y): y != agent
  put_obj_back(x): holding(x)
  open(x): not holding(x)
  close(x): hand_free and not holding(x)
  switch_on(x): hand_free and not holding(x)
  switch_off(x): hand_free and not holding(x)
  touch(x): hand_free and mentioned(x)
  turn_to(x): sees_standing(x) or sees_seated(x)
  look_at(x): sees_standing(x) or sees_seated(x)
  point_at(x): sees_standing(x) or sees_seated(x)
  watch(x): sees_standing(x) or sees_seated(x)
  read(x): is(x, book, notebook, notes, novel, textbook)

  # Verbs of the graph simulator alone
  cut: false
  drop: false
  eat: false
  greet: false
  lie: false
  move: false
  plug_in: false
  plug_out: false
  pour: false
  pull: false
  push: false
  put_off: false
  put_on: false
  release: false
  rinse: false
  scrub: false
  sleep: false
  squeeze: false
  type: false
  wake_up: false
  wash: false
  wipe: false

unknown:
  - facts: in_sight(_)
    because: >
      Unity lets a character look at what is within 3 m, or straight ahead of its seat, and plans rely only on
      CLOSE and FACING edges for that
  - facts: lookable(x)
    if: not lookable(x)
    because: Unity watches any object, but the graph simulator, which also judges the plan, needs LOOKABLE
  - facts: drinkable(x)
    if: not drinkable(x)
    because: Unity drinks from anything, but the graph simulator, which also judges the plan, needs a drink or a vessel
