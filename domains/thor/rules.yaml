# AI2-THOR's object actions and contextual interactions, as rules. docs/rules.md explains the format.
# `requires` and `effects` say what the simulator does with a step that has forceAction, as every step of a plan has.
# Closed doors, the placement table and the choice of an appliance over a direct state change are `preferences`.
version: 1
world: thor

types:
  # water, coffee or wine
  liquid: liquid(x)
  # can be picked up
  item: pickupable(x)
  # a receptacle that can be picked up, such as a bowl
  carrier - item: carrier(x)
  # a knife or a butter knife
  knife - item: knife(x)
  # can be sliced
  food - item: sliceable(x)
  # heats what is in it while it is on
  appliance: heat_source(x)
  # chills what is in it
  fridge: cold_source(x)
  # water can run into it
  basin: basin(x)

constants: [water - liquid, coffee - liquid, wine - liquid]

relaxations:
  may_improvise: set things down wherever they fit, and use an appliance for what it is not made for
  may_act_directly: use a direct state change that the user has not allowed

predicates:
  # The run
  direct: the user allows THOR's direct state changes
  alfred: the scene is an ALFRED trial, where slicing needs a knife

  # Properties, from THOR's metadata
  pickupable(x): x can be picked up
  moveable(x): x can be pushed, though not picked up
  receptacle(x): things can be put on x or in it
  openable(x): x opens and closes
  toggleable(x): x has a switch of its own
  sliceable(x): x can be sliced
  breakable(x): x can be broken
  cookable(x): x can be cooked
  dirtyable(x): x is either dirty or clean
  fillable(x): x can hold a liquid
  consumable(x): x can be used up
  heat_source(x): x heats its contents while it is on
  cold_source(x): x chills its contents

  # Properties of object types
  liquid(x): x is water, coffee or wine
  knife(x): x is a knife
  basin(x): water can run into x
  shatters(x): x is gone once it is broken
  hides(x): what is in x is out of sight while it is closed
  open_to_put(x): x takes nothing while it is closed
  single_slot(x): x takes one object, which must fit
  carrier(x): x is a receptacle that can be picked up
  fits(item, place): THOR's placement table lets the item go to the place

  # The layout at the start
  controls(knob, burner): the knob lights the burner
  pours_into(faucet, basin): the faucet's water runs into the basin
  piece_of(piece, whole): slicing or cracking the whole makes the piece
  ground(x): x is where a dropped object lands
  began_in(x, place): x began on or in the place
  began_on(x): x began switched on
  straddles(item, place): the item may be in the place and in another receptacle at once, because they overlap

  # States of objects
  placed(x, place): x is on or in the place
  present(x): x exists. It is no piece that is yet to be cut, and is neither sliced nor shattered
  open(x): x is open
  switched_on(x): x is switched on
  dirty(x): x is dirty
  broken(x): x is broken
  cooked(x): x is cooked
  sliced(x): x has been sliced
  used_up(x): x is used up
  filled(x): x holds a liquid
  filled_with(x, liquid): x holds this liquid
  hot(x): x is hot
  cold(x): x is cold

  # ALFRED's history flags
  heated(item): the item was in a microwave that was being switched on
  cooled(item): the item was in a fridge that was being closed
  rinsed(item): the item was in a sink whose faucet was being switched on

  # The agent
  holding(item): the item is in the hand
  hand_empty: nothing is in the hand

definitions:
  # Goal words

  on(x, y): placed(x, y)
  inside(x, y): placed(x, y)
  # x can be opened, and is not open.
  closed(x): openable(x) and not open(x) and present(x)
  # x has a switch or a knob, and is not on.
  switched_off(x): (toggleable(x) or exists(knob, controls(knob, x))) and not switched_on(x) and present(x)
  # x can be dirty, and is not.
  clean(x): dirtyable(x) and not dirty(x) and present(x)
  # x can hold a liquid, and holds none.
  empty(x): fillable(x) and not filled(x) and present(x)

  # x is not shut away. Translation takes the agent to where it is also in view.
  visible(x): present(x) and in_sight(x)

  # Containment

  # x is in y, directly or through one carrier.
  within_one(x, y): placed(x, y) or exists(c, carrier(c) and placed(x, c) and placed(c, y))
  # x is in y, through at most two carriers: an egg in a mug on a plate in the microwave.
  within(x, y): pickupable(x) and (placed(x, y) or exists(c, carrier(c) and placed(x, c) and within_one(c, y)))
  # i is x, or is carried along with x.
  goes_with(i, x): i = x or (carrier(x) and within(i, x))
  # i is in the carrier x.
  content_of(i, x): carrier(x) and pickupable(i) and i != x and within_one(i, x)
  # Breaking x lays i bare: i is in x, or is what is left of it.
  bared_by(i, x): content_of(i, x) or (shatters(x) and piece_of(i, x)) or (i = x and not shatters(x))
  # i stays behind when x is gone: it is a piece of x, or lies directly in it.
  left_by(i, x): piece_of(i, x) or (carrier(x) and pickupable(i) and placed(i, x))
  # x lies on or in the place. THOR also lets a few things that are no receptacles bear an object.
  bears(place, x): >
    (receptacle(place) or exists(i, pickupable(i) and began_in(i, place))) and place != x
    and present(place) and placed(x, place)

  # x lies directly in a closed container, and overlaps no open one.
  shut_in(x): >
    pickupable(x) and exists(c, hides(c) and not open(c) and placed(x, c))
    and not exists(c, straddles(x, c) and hides(c) and placed(x, c) and open(c))
  # Neither x nor a carrier of x is shut in.
  in_sight(x): not shut_in(x) and not exists(c, carrier(c) and within(x, c) and shut_in(c))

  # What can be put where

  # The place must be opened before anything is put in it.
  has_a_door(place): open_to_put(place) and openable(place)
  # The place can take the item. A place with a single slot takes only what it is made for.
  takes(place, item): receptacle(place) and pickupable(item) and (not single_slot(place) or fits(item, place))
  # The single slot of the place is occupied.
  slot_taken(place): exists(i, single_slot(place) and fits(i, place) and placed(i, place))

  # What a receptacle r does to its contents

  # r heats anything in it. A coffee machine heats only a mug.
  heater(r): heat_source(r) and not is(r, CoffeeMachine)
  # r cooks i while it is on. A microwave makes no toast.
  cooks(r, i): heater(r) and cookable(i) and not (is(r, Microwave) and is(i, BreadSliced))
  # A faucet runs into r.
  water_runs(r): basin(r) and exists(faucet, pours_into(faucet, r) and switched_on(faucet))
  # r is a coffee machine that is on.
  coffee_at(r): is(r, CoffeeMachine) and switched_on(r)

  # What acts on x where it lies

  # x is in a fridge.
  in_cold(x): exists(r, cold_source(r) and within(x, r))
  # x is in a heater that is on.
  in_heat(x): exists(r, heater(r) and switched_on(r) and within(x, r))
  # x is in a heater that is on, and that cooks i.
  in_oven(x, i): cookable(i) and exists(r, cooks(r, i) and switched_on(r) and within(x, r))
  # x is in a coffee machine that is on.
  in_coffee(x): exists(r, coffee_at(r) and within(x, r))
  # x is under running water.
  in_water(x): exists(r, water_runs(r) and within(x, r))

  # What acts on a thing that is put at y

  # What is put at y gets cold.
  cold_at(y): cold_source(y) or (carrier(y) and in_cold(y))
  # What is put at y gets hot.
  heat_at(y): (heater(y) and switched_on(y)) or (carrier(y) and in_heat(y))
  # If i is put at y, it is cooked.
  cooking_at(y, i): (cooks(y, i) and switched_on(y)) or (carrier(y) and in_oven(y, i))
  # What is put at y gets wet.
  water_at(y): water_runs(y) or (carrier(y) and in_water(y))
  # A mug that is put at y gets coffee.
  coffee_reaches(y): coffee_at(y) or (carrier(y) and in_coffee(y))

  # What a switch acts on

  # i is on a burner that the knob lights.
  on_burner_of(i, knob): is(knob, StoveKnob) and exists(r, controls(knob, r) and heater(r) and within(i, r))
  # i is in the basin under the faucet.
  in_basin_of(i, faucet): is(faucet, Faucet) and exists(r, pours_into(faucet, r) and within(i, r))
  # i is in the basin under the faucet, and that is a sink and not a bathtub.
  in_sink_of(i, faucet): is(faucet, Faucet) and exists(r, pours_into(faucet, r) and is(r, SinkBasin) and within(i, r))

  # Other checks

  # x has room for a liquid.
  unfilled(x): fillable(x) and not filled(x)
  # x is raw.
  can_cook(x): cookable(x) and present(x) and not cooked(x)
  # x is dirty. Under running water, it may be cleaned again.
  can_clean(x): dirtyable(x) and present(x) and (dirty(x) or in_water(x))
  # x is empty. Under running water, it may be filled with water again.
  can_fill(x, liquid): >
    fillable(x) and present(x) and (not filled(x) or (liquid = water and filled_with(x, water) and in_water(x)))
  # x is whole.
  can_break(x): breakable(x) and present(x) and not broken(x)
  # The agent holds a knife.
  knife_in_hand: exists(k, knife(k) and holding(k))
  # x may be sliced with an empty hand.
  needs_no_knife(x): not alfred and (direct or is(x, Egg))

  # The definitions from here on are not the simulator's. Most serve the preferences, and may look at the goal.

  # What is being acted on.
  acts(r): cold_source(r) or (heat_source(r) and switched_on(r)) or water_runs(r)
  # No bundled rule uses these. They are for other rule files to build on.
  seen_otherwise(x): exists(c, straddles(x, c) and hides(c) and placed(x, c) and open(c))
  at_rest(x): not exists(r, acts(r) and within(x, r))
  brewing_in(y): is(y, Mug) and in_coffee(y)
  reaches(r, y): r = y or within(y, r)
  keeps_cold(y): cold_source(y) or carrier(y)
  keeps_heat(y): heater(y) or carrier(y)
  keeps_water(y): basin(y) or carrier(y)
  # Where the rules lose track of a thing, for `unknown`.
  two_deep(x): pickupable(x) and exists(c, carrier(c) and placed(x, c) and exists(d, carrier(d) and placed(c, d)))
  may_lie_deeper(x): count(3, c, carrier(c)) and (two_deep(x) or exists(w, piece_of(x, w) and two_deep(w)))

  # Where a person would put a thing.
  worktop(y): is(y, CounterTop, DiningTable, CoffeeTable, SideTable, Desk, Dresser) and receptacle(y)
  cookware(y): is(y, Pan, Pot)
  to_cook(x): wanted(cooked(x)) or exists(p, piece_of(p, x) and wanted(cooked(p)))
  to_warm(x): wanted(hot(x)) or wanted(not cold(x))
  to_chill(x): wanted(cold(x)) or wanted(not hot(x))
  to_fill_with(x, l): >
    wanted(filled_with(x, l))
    or (wanted(filled(x)) and wanted(not filled_with(x, water)) and not wanted(not filled_with(x, l)))
  to_heat(x): to_cook(x) or to_warm(x) or (is(x, Egg) and exists(p, piece_of(p, x) and wanted(hot(p))))
  to_wash(x): wanted(not dirty(x)) or wanted(filled(x)) or wanted(filled_with(x, water)) or to_water_with(x)
  to_water_with(x): >
    fillable(x) and exists(p, (wanted(filled(p)) or wanted(filled_with(p, water))) and not pickupable(p))
  treats(y, x): >
    (heater(y) and to_heat(x) and not (is(y, Microwave) and is(x, Egg, EggCracked) and to_cook(x) and not may_improvise))
    or (is(y, StoveBurner) and cookware(x) and exists(i, to_heat(i)))
    or (cookware(y) and to_heat(x) and not receptacle(x))
    or (is(y, CoffeeMachine) and (to_fill_with(x, coffee) or to_warm(x)))
    or (cold_source(y) and to_chill(x))
    or (basin(y) and to_wash(x))
  marks(y, x): >
    (is(y, Microwave) and wanted(heated(x))) or (is(y, Fridge) and wanted(cooled(x)))
    or (is(y, SinkBasin) and wanted(rinsed(x)))
  parks(y, x): >
    (fits(x, y) and (worktop(y) or (may_improvise and not carrier(y) and not heat_source(y))))
    or (began_in(x, y) and not heat_source(y) and not carrier(y))
  belongs(x, y): >
    wanted(placed(x, y)) or marks(y, x) or parks(y, x)
    or (treats(y, x) and (fits(x, y) or (may_improvise and not carrier(y))))
    or (carrier(y) and fits(x, y) and exists(p, piece_of(p, x) and wanted(placed(p, y))))
    or (asked(put) and named(x) and named(y))
  to_serve(i, c): wanted(placed(i, c)) or exists(p, piece_of(p, i) and wanted(placed(p, c)))
  just_to_wash(x, y): basin(y) and carrier(x) and not wanted(placed(x, y)) and not may_improvise
  soaks_food(x, y): >
    exists(i, just_to_wash(x, y) and to_serve(i, x) and placed(i, x))
    or exists(b, just_to_wash(y, b) and placed(y, b))
  # An appliance is loaded first and started afterwards.
  started(r): >
    (heat_source(r) and not began_on(r) and switched_on(r))
    or (basin(r) and exists(f, pours_into(f, r) and not began_on(f) and switched_on(f)))
  started_at(y): exists(r, not may_improvise and (r = y or (cookware(y) and placed(y, r))) and started(r))
  no_place_to_work(c): (hides(c) or basin(c) or is(c, GarbageCan)) and not may_improvise and not direct
  in_the_open(x): not exists(c, no_place_to_work(c) and within_one(x, c))
  # Smashing a plate is a poor way to make it `not clean`.
  to_destroy(x): exists(p, piece_of(p, x) and named(p)) or (wanted(not present(x)) and (may_improvise or not to_alter(x)))
  to_break(x): wanted(broken(x)) or (asked(break) and named(x)) or (shatters(x) and to_destroy(x))
  to_slice(x): wanted(sliced(x)) or (asked(slice) and named(x)) or to_destroy(x)
  to_dirty(x): wanted(dirty(x)) or ((asked(dirty) or asked(clean)) and named(x))
  to_empty(x): >
    asked(empty) or may_improvise or wanted(not filled(x))
    or exists(l, wanted(filled_with(x, l)) or wanted(not filled_with(x, l)))
  to_alter(x): wanted(dirty(x)) or wanted(filled(x)) or wanted(open(x)) or wanted(switched_on(x))
  usual_liquid(x, l): l = water or named(l) or to_fill_with(x, l)
  # A thing is taken out of a fridge, off a flame or from under water before it is changed, unless a ban is in the way.
  cannot_put: may_improvise and asked(not put)
  cannot_move: may_improvise and (asked(not put) or asked(not pick_up))
  taken_out(x): not exists(r, not cannot_move and acts(r) and within(x, r))

transitions:
  chill(i): cold(i) and not hot(i)
  warm(i): hot(i) and not cold(i)
  top_up(i, l): when(unfilled(i), filled(i) and filled_with(i, l))
  drain(i): not filled(i) and forall(l, not filled_with(i, l))
  brew(i): when(is(i, Mug), warm(i) and top_up(i, coffee))
  wet(i): not dirty(i) and top_up(i, water) and when(is(i, Candle), not switched_on(i))
  undergo(i, y):
    - when(cold_at(y), chill(i))
    - when(heat_at(y), warm(i))
    - when(cooking_at(y, i), cooked(i))
    - when(coffee_reaches(y), brew(i))
    - when(water_at(y), wet(i))
  # When an action changes x, what surrounds x acts afresh on it, and on each piece or content i.
  temper(i, x): when(in_cold(x), chill(i)) and when(in_heat(x), warm(i))
  roast(i, x): temper(i, x) and when(in_oven(x, i), cooked(i))
  expose(i, x): roast(i, x) and when(in_coffee(x), brew(i)) and when(in_water(x), wet(i))
  react(x): forall(i, when(goes_with(i, x), expose(i, x)))
  let_go(x): not holding(x) and hand_empty
  fall(x): forall(y, when(ground(y), placed(x, y)))
  go_to_pieces(x):
    - not present(x) and drain(x)
    - forall(i, when(piece_of(i, x), present(i) and when(cookable(i) and cooked(x), cooked(i))))
  spill(x): forall(i, when(carrier(x) and pickupable(i), not placed(i, x)))
  # Its pieces and its contents end up where it was.
  vanish(x):
    - go_to_pieces(x) and spill(x) and forall(y, not placed(x, y))
    - forall(i, forall(y, when(left_by(i, x) and bears(y, x), placed(i, y))))
  cut_up(x): sliced(x) and forall(i, when(piece_of(i, x), roast(i, x))) and vanish(x)

rules:
  # THOR's direct state changes. The simulator always allows them. Without --direct, a plan has one only if the goal
  # asks for the very action or nothing else will do. Each has a second rule for that, so that the result says so.

  # CookObject cooks x where it lies.
  cook(x):
    emits: cook(x)
    requires: direct and can_cook(x)
    preferences: in_sight(x) and taken_out(x)
    effects: cooked(x) and temper(x, x)
  # The same, where the user has not allowed it.
  cook_without_heat(x):
    emits: cook(x)
    requires: not direct and can_cook(x)
    preferences: (asked(cook) or may_act_directly) and named(x) and in_sight(x) and taken_out(x)
    effects: cooked(x) and temper(x, x)
    assumes: CookObject may stand in for an appliance, although --direct was not given
  # CleanObject. It is the only way to clean what cannot be carried to a sink.
  clean(x):
    emits: clean(x)
    requires: (direct or not pickupable(x)) and can_clean(x)
    preferences: (direct or named(x)) and dirty(x) and in_sight(x)
    effects: not dirty(x)
  # The same, where the user has not allowed it.
  clean_without_water(x):
    emits: clean(x)
    requires: not direct and pickupable(x) and can_clean(x)
    preferences: (asked(clean) or may_act_directly) and named(x) and dirty(x) and in_sight(x)
    effects: not dirty(x)
    assumes: CleanObject may stand in for running water, although --direct was not given
  # FillObjectWithLiquid needs no source of the liquid.
  fill(x, liquid):
    emits: fill(x, liquid)
    requires: direct and liquid(liquid) and can_fill(x, liquid)
    preferences: not filled(x) and in_sight(x) and usual_liquid(x, liquid)
    effects: filled(x) and filled_with(x, liquid)
  # The same, where the user has not allowed it.
  fill_without_source(x, liquid):
    emits: fill(x, liquid)
    requires: not direct and liquid(liquid) and can_fill(x, liquid)
    preferences:
      - (asked(fill) or may_act_directly) and named(x)
      - not filled(x) and in_sight(x) and usual_liquid(x, liquid)
    effects: filled(x) and filled_with(x, liquid)
    assumes: FillObjectWithLiquid may stand in for a source of the liquid, although --direct was not given

  # The hand

  # A carrier keeps its contents, which leave any other receptacle that they overlap.
  pick_up(item):
    emits: pick_up(item)
    requires: pickupable(item) and present(item) and hand_empty
    preferences: in_sight(item)
    effects:
      - holding(item) and not hand_empty and forall(y, not placed(item, y))
      - >
        forall(i, forall(y, when(carrier(item) and straddles(i, y) and within(i, item) and not goes_with(y, item),
        not placed(i, y))))
  # Cold, heat, coffee and water at the place act at once on the item and its contents.
  put(item, place):
    emits: put(item, place)
    requires:
      - takes(place, item) and holding(item) and present(place) and not slot_taken(place)
      - not goes_with(place, item)
      - not has_a_door(place) or open(place)
    preferences:
      - belongs(item, place) and in_sight(place) and (not hides(place) or open(place))
      - not started_at(place) and not soaks_food(item, place)
    effects: let_go(item) and placed(item, place) and forall(i, when(goes_with(i, item), undergo(i, place)))
  # DropHandObject.
  drop(item):
    emits: drop(item)
    requires: pickupable(item) and holding(item)
    preferences: asked(drop) or cannot_put
    effects: let_go(item) and fall(item)
    assumes: a dropped object lands on the floor, whole and unspilled
  # ThrowObject.
  throw(item):
    emits: throw(item)
    requires: pickupable(item) and holding(item)
    preferences: asked(throw) or (cannot_put and asked(not drop))
    effects: let_go(item) and fall(item)
    assumes: a thrown object lands on the floor, whole and unspilled
  # Changes nothing. A goal can still ask that it be done.
  push(x):
    emits: push(x)
    requires: (pickupable(x) or moveable(x)) and present(x) and not holding(x)
    preferences: in_sight(x)
    assumes: a pushed or pulled object stays on its receptacle
  # The same as pushing.
  pull(x): {like: push(x), emits: pull(x)}

  # Doors and switches

  # A microwave does not open while it runs.
  open(x):
    emits: open(x)
    requires: openable(x) and present(x) and not (is(x, Microwave) and switched_on(x))
    preferences: in_sight(x) and not open(x)
    effects: open(x)
  # Closing a fridge chills what is in it.
  close(x):
    emits: close(x)
    requires: openable(x) and present(x)
    preferences: in_sight(x) and open(x)
    effects:
      - not open(x)
      - forall(i, when(is(x, Fridge) and within(i, x), cooled(i) and when(cold_source(x), chill(i))))
  # An appliance acts on its own contents, a knob on those of its burner, and a faucet on those of its basin.
  switch_on(x):
    emits: switch_on(x)
    requires:
      - toggleable(x) and present(x) and not switched_on(x) and not broken(x)
      - not (is(x, Microwave) and open(x))
    preferences: in_sight(x) and taken_out(x)
    effects:
      - when(not (is(x, Candle) and in_water(x)), switched_on(x)) and temper(x, x)
      - forall(burner, when(controls(x, burner), switched_on(burner)))
      - forall(i, when(heater(x) and within(i, x), warm(i)) and when(cooks(x, i) and within(i, x), cooked(i)))
      - forall(i, when(is(x, Microwave) and within(i, x), heated(i)))
      - forall(i, when(is(x, CoffeeMachine) and within(i, x), brew(i)))
      - forall(i, when(on_burner_of(i, x), warm(i) and when(cookable(i), cooked(i))))
      - forall(i, when(in_basin_of(i, x), wet(i)))
      - forall(i, when(in_sink_of(i, x), rinsed(i)))
  # A knob puts its burner out. What is hot stays hot.
  switch_off(x):
    emits: switch_off(x)
    requires: toggleable(x) and present(x) and switched_on(x)
    preferences: in_sight(x)
    effects: not switched_on(x) and forall(burner, when(controls(x, burner), not switched_on(burner)))

  # Slicing and breaking

  # What shatters leaves its pieces and contents where it lay. What surrounds x then acts on them afresh.
  break(x):
    emits: break(x)
    requires: can_break(x) and not holding(x)
    preferences: to_break(x) and in_sight(x) and (not sliceable(x) or in_the_open(x)) and taken_out(x)
    effects:
      - broken(x) and not switched_on(x) and forall(i, when(bared_by(i, x), expose(i, x)))
      - when(shatters(x), vanish(x))
  # The same for what is held.
  break_in_hand(item):
    emits: break(item)
    requires: pickupable(item) and can_break(item) and holding(item)
    preferences: cannot_put and to_break(item)
    effects:
      - broken(item) and not switched_on(item) and let_go(item) and spill(item)
      - when(shatters(item), go_to_pieces(item)) and when(not shatters(item), fall(item))
      - forall(i, when(left_by(i, item) and (shatters(item) or not piece_of(i, item)), fall(i)))
    assumes: what is left of an object that is broken in the hand lands on the floor
  # The pieces take the place of x. What surrounds it acts on them.
  slice(x):
    emits: slice(x)
    requires: sliceable(x) and present(x) and not holding(x) and (needs_no_knife(x) or knife_in_hand)
    preferences: to_slice(x) and in_sight(x) and in_the_open(x) and taken_out(x)
    effects: cut_up(x)
  # The same without a knife, where the user has not allowed that.
  slice_without_knife(x):
    emits: slice(x)
    requires: sliceable(x) and present(x) and not holding(x) and not alfred and not needs_no_knife(x) and not knife_in_hand
    preferences: may_act_directly and to_slice(x) and in_sight(x) and taken_out(x)
    effects: cut_up(x)
    assumes: SliceObject may be used with no knife in hand, although --direct was not given

  # Liquids

  # What surrounds x acts on it afresh, so under running water or coffee it fills again.
  empty(x):
    emits: empty(x)
    requires: fillable(x) and present(x) and filled(x)
    preferences:
      - to_empty(x) and taken_out(x)
      - ((direct or not pickupable(x)) and in_sight(x)) or holding(x)
    effects:
      - drain(x) and react(x)
      - when(in_water(x), filled(x) and filled_with(x, water))
      - when(is(x, Mug) and in_coffee(x), filled(x) and filled_with(x, coffee))
  # THOR cannot pour, so x is filled directly while the bottle is in the hand.
  pour_wine(bottle, x):
    emits: fill(x, wine)
    requires:
      - is(bottle, WineBottle) and holding(bottle) and filled_with(bottle, wine)
      - unfilled(x) and present(x)
    preferences: to_fill_with(x, wine) and in_sight(x) and in_the_open(x)
    effects: filled(x) and filled_with(x, wine)
  # Two steps: x, which cannot be carried, is filled directly, and the vessel in the hand is emptied.
  pour_water(vessel, x):
    emits:
      - fill(x, water)
      - empty(vessel)
    requires:
      - pickupable(vessel) and fillable(vessel) and holding(vessel) and filled_with(vessel, water)
      - unfilled(x) and not pickupable(x) and present(x)
    effects: filled(x) and filled_with(x, water) and drain(vessel)

  # THOR has no other way to these.

  # What surrounds x acts on it afresh, so under running water it stays clean.
  dirty(x):
    emits: dirty(x)
    requires: dirtyable(x) and present(x) and not dirty(x)
    preferences: to_dirty(x) and in_sight(x) and taken_out(x)
    effects: when(not in_water(x), dirty(x)) and react(x)
  # UseUpObject, as for a roll of paper.
  use_up(x):
    emits: use_up(x)
    requires: consumable(x) and present(x) and not used_up(x)
    preferences: in_sight(x) and taken_out(x)
    effects: used_up(x) and temper(x, x)

mutex_groups:
  - at_most_one: holding(_) or hand_empty
    because: the hand holds one thing
  - at_most_one: holding(x) or placed(x, _) or sliced(x)
    if: not straddles(x, _) or began_in(x, _)
    because: a thing is in one place at a time, and nowhere once it is sliced
  - at_most_one: holding(x) or placed(x, _) or sliced(x) or broken(x)
    if: shatters(x) and (not straddles(x, _) or began_in(x, _))
    because: it is gone once it is shattered
  - at_most_one: present(x) or sliced(x)
    because: it is gone once it is sliced
  - at_most_one: placed(_, y)
    if: single_slot(y) and forall(o, not (began_in(o, y) and not fits(o, y)) and not (fits(o, y) and carrier(o) and shatters(o)))
    because: it takes one object
  - at_most_one: present(x) or broken(x)
    if: shatters(x)
    because: it is gone once it is shattered
  - at_most_one: switched_on(x) or broken(x)
    because: a broken device is off
  - at_most_one: switched_on(x) or open(x)
    if: is(x, Microwave)
    because: a microwave runs only while it is closed
  - at_most_one: hot(x) or cold(x)
    because: a thing has one temperature
  - at_most_one: filled_with(x, _)
    because: a thing holds one liquid

unknown:
  - facts: >
      hot(x) or cold(x) or cooked(x) or dirty(x) or filled(x) or filled_with(x, _) or switched_on(x)
      or heated(x) or cooled(x) or rinsed(x)
    if: may_lie_deeper(x)
    because: the rules follow heat, cold and water through two nested carriers, and a third may be needed
  - facts: open(x)
    if: openable(x) and open(x)
    because: OpenObject with an openness of 0 closes it too, and plans do not use that
  - facts: switched_on(x)
    if: is(x, StoveBurner) and not exists(k, controls(k, x))
    because: the scene does not say which knob lights the burner

object_order:
  - is(x, CounterTop, Pan, Knife, Cup, SinkBasin) and in_sight(x)
  - is(x, StoveBurner) and exists(c, cookware(c) and placed(c, x))
  - is(x, StoveBurner) and not slot_taken(x)
  - in_sight(x)

always_include:
  - worktop(x)
  - exists(h, holding(h)) and exists(h, holding(h) and fits(h, x)) and in_sight(x) and not (hides(x) or carrier(x) or heat_source(x))

widen_with:
  - worktop(x)
  - exists(y, named(y) and fits(y, x)) and not carrier(x)
