# AI2-THOR's object actions and contextual interactions, as rules. docs/rules.md explains the format.
# `requires` and `effects` say what the simulator does with a step that has forceAction, as every step of a plan has.
# Closed doors, the placement table and the choice of an appliance over a direct state change are `preferences`.
version: 1
world: thor

constants: [water, coffee, wine]

relaxations:
  may_improvise: set things down wherever they fit, and use an appliance for what it is not made for
  may_act_directly: use a direct state change that the user has not allowed

predicates:
  # The run
  direct: the user allows THOR's direct state changes
  alfred: the scene is an ALFRED trial, where slicing needs a knife

  # Properties, from the metadata
  pickupable(x): can be picked up
  moveable(x): can be pushed, though not picked up
  receptacle(x): things can be put on it or in it
  openable(x): opens and closes
  toggleable(x): has a switch of its own
  sliceable(x): can be sliced
  breakable(x): can be broken
  cookable(x): can be cooked
  dirtyable(x): is either dirty or clean
  fillable(x): can hold a liquid
  consumable(x): can be used up
  heat_source(x): heats its contents while it is on
  cold_source(x): chills its contents

  # Properties, from objects.csv and placements.csv
  liquid(x): is water, coffee or wine
  knife(x): is a knife
  basin(x): is a basin that water can run into
  shatters(x): is gone once broken
  hides(x): its contents are out of sight while it is closed
  open_to_put(x): takes nothing while it is closed
  single_slot(x): takes one object, which must fit
  carrier(x): is a receptacle that can be picked up
  fits(x, y): the placement table lets x go to y

  # The layout at the start
  controls(k, b): the knob k lights the burner b
  pours_into(f, b): the water of the faucet f runs into the basin b
  piece_of(p, x): slicing or cracking x makes p
  ground(x): is where a dropped object lands
  began_in(x, y): x began on or in y
  began_on(x): x began switched on
  straddles(x, y): x may be in y and in another receptacle at once, because they overlap

  # Objects
  placed(x, y): y is a receptacle of x
  present(x): exists, being neither a piece yet to be cut, nor sliced or shattered
  open(x): is open
  switched_on(x): is switched on
  dirty(x): is dirty
  broken(x): is broken
  cooked(x): is cooked
  sliced(x): has been sliced
  used_up(x): is used up
  filled(x): holds a liquid
  filled_with(x, l): x holds the liquid l
  hot(x): is hot
  cold(x): is cold
  heated(x): was in a microwave that was being switched on
  cooled(x): was in a fridge that was being closed
  rinsed(x): was in a sink whose faucet was being switched on

  # The agent
  holding(x): x is in the hand
  hand_empty: nothing is in the hand

definitions:
  on(x, y): placed(x, y)
  inside(x, y): placed(x, y)
  closed(x): openable(x) and not open(x) and present(x)
  switched_off(x): (toggleable(x) or exists(k, controls(k, x))) and not switched_on(x) and present(x)
  clean(x): dirtyable(x) and not dirty(x) and present(x)
  empty(x): fillable(x) and not filled(x) and present(x)

  # Containment, through at most two carriers: an egg in a mug on a plate in the microwave.
  within_one(x, y): placed(x, y) or exists(c, carrier(c) and placed(x, c) and placed(c, y))
  within(x, y): pickupable(x) and (placed(x, y) or exists(c, carrier(c) and placed(x, c) and within_one(c, y)))
  goes_with(i, x): i = x or (carrier(x) and within(i, x))
  content_of(i, x): carrier(x) and pickupable(i) and within_one(i, x)
  two_deep(x): pickupable(x) and exists(c, carrier(c) and placed(x, c) and exists(d, carrier(d) and placed(c, d)))
  may_lie_deeper(x): count(3, c, carrier(c)) and (two_deep(x) or exists(w, piece_of(x, w) and two_deep(w)))
  seen_otherwise(x): exists(c, straddles(x, c) and hides(c) and placed(x, c) and open(c))
  in_sight(x): not exists(c, hides(c) and not open(c) and within(x, c) and not seen_otherwise(x))
  supports(y): receptacle(y) or exists(o, pickupable(o) and began_in(o, y))
  has_a_door(y): open_to_put(y) and openable(y)
  takes(y, x): receptacle(y) and pickupable(x) and x != y and (not single_slot(y) or fits(x, y))
  slot_taken(y): exists(o, single_slot(y) and fits(o, y) and placed(o, y))
  knife_in_hand: exists(k, knife(k) and holding(k))

  # What a receptacle is doing, and what reaches the things at y.
  heater(r): heat_source(r) and not is(r, CoffeeMachine)
  cooks(r, i): heater(r) and cookable(i) and not (is(r, Microwave) and is(i, BreadSliced))
  water_runs(r): basin(r) and exists(f, pours_into(f, r) and switched_on(f))
  acts(r): cold_source(r) or (heat_source(r) and switched_on(r)) or water_runs(r)
  reaches(r, y): r = y or within(y, r)
  cold_at(y): keeps_cold(y) and exists(r, cold_source(r) and reaches(r, y))
  heat_at(y): keeps_heat(y) and exists(r, heater(r) and switched_on(r) and reaches(r, y))
  cooking_at(y, i): keeps_heat(y) and cookable(i) and exists(r, cooks(r, i) and switched_on(r) and reaches(r, y))
  coffee_at(y): is(y, CoffeeMachine) and switched_on(y)
  brewing_in(y): is(y, Mug) and exists(r, coffee_at(r) and within(y, r))
  water_at(y): keeps_water(y) and exists(r, water_runs(r) and reaches(r, y))
  keeps_cold(y): cold_source(y) or carrier(y)
  keeps_heat(y): heater(y) or carrier(y)
  keeps_water(y): basin(y) or carrier(y)
  coffee_reaches(y): coffee_at(y) or (carrier(y) and in_coffee(y))
  on_burner_of(i, k): is(k, StoveKnob) and exists(b, controls(k, b) and heater(b) and within(i, b))
  in_basin_of(i, f): is(f, Faucet) and exists(b, pours_into(f, b) and within(i, b))
  in_sink_of(i, f): is(f, Faucet) and exists(b, pours_into(f, b) and is(b, SinkBasin) and within(i, b))

  # What is acting on x where it lies.
  in_cold(x): exists(r, cold_source(r) and within(x, r))
  in_heat(x): exists(r, heater(r) and switched_on(r) and within(x, r))
  in_dry_heat(x): exists(r, heater(r) and not is(r, Microwave) and switched_on(r) and within(x, r))
  in_coffee(x): exists(r, coffee_at(r) and within(x, r))
  in_water(x): exists(r, water_runs(r) and within(x, r))
  at_rest(x): not exists(r, acts(r) and within(x, r))

  # The checks of the direct state changes. Under running water, cleaning and filling with water may be repeated.
  can_cook(x): cookable(x) and present(x) and not cooked(x)
  can_clean(x): dirtyable(x) and present(x) and (dirty(x) or in_water(x))
  can_fill(x, l): >
    fillable(x) and liquid(l) and present(x)
    and (not filled(x) or (l = water and filled_with(x, water) and in_water(x)))
  can_slice(x): sliceable(x) and present(x) and not holding(x)
  can_break(x): breakable(x) and present(x) and not broken(x)
  needs_no_knife(x): not alfred and (direct or is(x, Egg))

  # The definitions from here on serve the preferences, and may look at the goal.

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
  top_up(i, l): when(fillable(i) and not filled(i), filled(i) and filled_with(i, l))
  drain(i): not filled(i) and not filled_with(i, water) and not filled_with(i, coffee) and not filled_with(i, wine)
  brew(i): when(is(i, Mug), warm(i) and top_up(i, coffee))
  wet(i): when(dirtyable(i), not dirty(i)) and top_up(i, water) and when(is(i, Candle), not switched_on(i))
  undergo(i, y):
    - when(cold_at(y), chill(i))
    - when(heat_at(y), warm(i))
    - when(cooking_at(y, i), cooked(i))
    - when(coffee_reaches(y), brew(i))
    - when(water_at(y), wet(i))
  # When an action changes x, what surrounds x acts afresh on it, and on each piece or content i.
  temper(i, x): when(in_cold(x), chill(i)) and when(in_heat(x), warm(i))
  roast(i, x):
    - when(cookable(i) and not is(i, BreadSliced) and in_heat(x), cooked(i))
    - when(cookable(i) and is(i, BreadSliced) and in_dry_heat(x), cooked(i))
  expose(i, x): temper(i, x) and roast(i, x) and when(in_coffee(x), brew(i)) and when(in_water(x), wet(i))
  react(x): forall(i, when(i = x or content_of(i, x), expose(i, x)))
  expose_pieces(x): forall(p, when(piece_of(p, x), temper(p, x) and roast(p, x)))
  let_go(x): not holding(x) and hand_empty
  fall(x): forall(y, when(ground(y), placed(x, y)))
  # Its pieces and its contents end up where it was.
  vanish(x):
    - not present(x) and drain(x) and forall(y, not placed(x, y))
    - forall(p, when(piece_of(p, x), present(p) and when(cookable(p) and cooked(x), cooked(p))))
    - forall(p, forall(y, when(piece_of(p, x) and supports(y) and placed(x, y), placed(p, y))))
    - forall(i, when(carrier(x) and pickupable(i), not placed(i, x)))
    - forall(i, forall(y, when(carrier(x) and pickupable(i) and supports(y) and y != x and placed(i, x) and placed(x, y), placed(i, y))))

rules:
  # THOR's direct state changes. The simulator always allows them. Without --direct, a plan has one only if the goal
  # asks for the very action or nothing else will do, and then the result says so.
  cook(x):
    emits: cook(x)
    requires: direct and can_cook(x)
    preferences: in_sight(x) and taken_out(x)
    effects: cooked(x) and temper(x, x)
  cook_without_heat(x):
    emits: cook(x)
    requires: not direct and can_cook(x)
    preferences: (asked(cook) or may_act_directly) and named(x) and in_sight(x) and taken_out(x)
    effects: cooked(x) and temper(x, x)
    assumes: CookObject may stand in for an appliance, although --direct was not given
  clean(x):
    emits: clean(x)
    requires: (direct or not pickupable(x)) and can_clean(x)
    preferences: (direct or named(x)) and dirty(x) and in_sight(x)
    effects: not dirty(x)
  clean_without_water(x):
    emits: clean(x)
    requires: not direct and pickupable(x) and can_clean(x)
    preferences: (asked(clean) or may_act_directly) and named(x) and dirty(x) and in_sight(x)
    effects: not dirty(x)
    assumes: CleanObject may stand in for running water, although --direct was not given
  fill(x, l):
    emits: fill(x, l)
    requires: direct and can_fill(x, l)
    preferences: not filled(x) and in_sight(x) and usual_liquid(x, l)
    effects: filled(x) and filled_with(x, l)
  fill_without_source(x, l):
    emits: fill(x, l)
    requires: not direct and can_fill(x, l)
    preferences: (asked(fill) or may_act_directly) and named(x) and not filled(x) and in_sight(x) and usual_liquid(x, l)
    effects: filled(x) and filled_with(x, l)
    assumes: FillObjectWithLiquid may stand in for a source of the liquid, although --direct was not given

  # The hand
  pick_up(x):
    emits: pick_up(x)
    requires: pickupable(x) and present(x) and hand_empty
    preferences: in_sight(x)
    effects:
      - holding(x) and not hand_empty and forall(y, not placed(x, y))
      - >
        forall(i, forall(y, when(carrier(x) and straddles(i, y) and within(i, x) and not goes_with(y, x),
        not placed(i, y))))
  put(x, y):
    emits: put(x, y)
    requires:
      - takes(y, x) and holding(x) and present(y) and not slot_taken(y)
      - not exists(c, c = x and carrier(c) and within(y, c))
      - not has_a_door(y) or open(y)
    preferences: belongs(x, y) and in_sight(y) and (not hides(y) or open(y)) and not started_at(y) and not soaks_food(x, y)
    effects: let_go(x) and placed(x, y) and forall(i, when(goes_with(i, x), undergo(i, y)))
  drop(x):
    emits: drop(x)
    requires: pickupable(x) and holding(x)
    preferences: asked(drop) or cannot_put
    effects: let_go(x) and fall(x)
    assumes: a dropped object lands on the floor, whole and unspilled
  throw(x):
    emits: throw(x)
    requires: pickupable(x) and holding(x)
    preferences: asked(throw) or (cannot_put and asked(not drop))
    effects: let_go(x) and fall(x)
    assumes: a thrown object lands on the floor, whole and unspilled
  push(x):
    emits: push(x)
    requires: (pickupable(x) or moveable(x)) and present(x) and not holding(x)
    preferences: in_sight(x)
    assumes: a pushed or pulled object stays on its receptacle
  pull(x): {like: push(x), emits: pull(x)}

  # Doors and switches
  open(x):
    emits: open(x)
    requires: openable(x) and present(x) and not (is(x, Microwave) and switched_on(x))
    preferences: in_sight(x) and not open(x)
    effects: open(x)
  close(x):
    emits: close(x)
    requires: openable(x) and present(x)
    preferences: in_sight(x) and open(x)
    effects:
      - not open(x)
      - forall(i, when(is(x, Fridge) and within(i, x), cooled(i) and when(cold_source(x), chill(i))))
  switch_on(x):
    emits: switch_on(x)
    requires:
      - toggleable(x) and present(x) and not switched_on(x) and not broken(x)
      - not (is(x, Microwave) and open(x))
    preferences: in_sight(x) and taken_out(x)
    effects:
      - when(not (is(x, Candle) and in_water(x)), switched_on(x)) and temper(x, x)
      - forall(b, when(controls(x, b), switched_on(b)))
      - forall(i, when(heater(x) and within(i, x), warm(i) and when(cooks(x, i), cooked(i))))
      - forall(i, when(is(x, Microwave) and within(i, x), heated(i)))
      - forall(i, when(is(x, CoffeeMachine) and within(i, x), brew(i)))
      - forall(i, when(on_burner_of(i, x), warm(i) and when(cookable(i), cooked(i))))
      - forall(i, when(in_basin_of(i, x), wet(i)))
      - forall(i, when(in_sink_of(i, x), rinsed(i)))
  switch_off(x):
    emits: switch_off(x)
    requires: toggleable(x) and present(x) and switched_on(x)
    preferences: in_sight(x)
    effects: not switched_on(x) and forall(b, when(controls(x, b), not switched_on(b)))

  # Slicing and breaking. A person cracks an egg without a knife.
  break(x):
    emits: break(x)
    requires: can_break(x) and not holding(x)
    preferences: to_break(x) and in_sight(x) and (not sliceable(x) or in_the_open(x)) and taken_out(x)
    effects:
      - broken(x) and not switched_on(x) and forall(i, when(i != x and content_of(i, x), expose(i, x)))
      - when(shatters(x), vanish(x) and expose_pieces(x))
      - when(not shatters(x), temper(x, x))
  break_in_hand(x):
    emits: break(x)
    requires: pickupable(x) and can_break(x) and holding(x)
    preferences: cannot_put and to_break(x)
    effects:
      - broken(x) and not switched_on(x) and let_go(x)
      - when(not shatters(x), fall(x))
      - when(shatters(x), vanish(x) and forall(p, when(piece_of(p, x), fall(p))))
      - forall(i, when(carrier(x) and pickupable(i) and placed(i, x), not placed(i, x) and fall(i)))
    assumes: what is left of an object that is broken in the hand lands on the floor
  slice(x):
    emits: slice(x)
    requires: can_slice(x) and (needs_no_knife(x) or knife_in_hand)
    preferences: to_slice(x) and in_sight(x) and in_the_open(x) and taken_out(x)
    effects: sliced(x) and vanish(x) and expose_pieces(x)
  slice_without_knife(x):
    emits: slice(x)
    requires: not direct and not alfred and not is(x, Egg) and can_slice(x) and not knife_in_hand
    preferences: may_act_directly and to_slice(x) and in_sight(x) and taken_out(x)
    effects: sliced(x) and vanish(x) and expose_pieces(x)
    assumes: SliceObject may be used with no knife in hand, although --direct was not given

  # Liquids. THOR cannot pour, so the target is filled directly while the source is in the hand.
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
  pour_wine(b, x):
    emits: fill(x, wine)
    requires:
      - is(b, WineBottle) and fillable(x) and b != x
      - holding(b) and filled_with(b, wine) and present(x) and not filled(x)
    preferences: to_fill_with(x, wine) and in_sight(x) and in_the_open(x)
    effects: filled(x) and filled_with(x, wine)
  pour_water(b, x):
    emits:
      - fill(x, water)
      - empty(b)
    requires:
      - pickupable(b) and fillable(b) and fillable(x) and not pickupable(x)
      - holding(b) and filled_with(b, water) and present(x) and not filled(x)
    effects: filled(x) and filled_with(x, water) and drain(b)

  # THOR has no other way to these.
  dirty(x):
    emits: dirty(x)
    requires: dirtyable(x) and present(x) and not dirty(x)
    preferences: to_dirty(x) and in_sight(x) and taken_out(x)
    effects: when(not in_water(x), dirty(x)) and react(x)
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
