# Alexa Arena (manual, build v1_14_1), as rules. docs/rules.md explains the format.
# A rule is one interaction. The rules track which rooms can be walked to, and the translator adds the walking.
# `requires` and `effects` say what the simulator does, for every goal. Only `preferences` look at the goal.
version: 1
world: arena

constants: [water, coffee]

relaxations:
  may_improvise: use any receptacle or vessel, give any item to a machine, and go on after shutting a door
  may_chance_a_disk: rely on a broken disk, or on a monitor without power

predicates:
  # The manual's properties, from objects.csv
  pickupable(x): x can be picked up
  openable(x): x can be opened and closed
  breakable(x): the hammer breaks x
  receptacle(x): things can be placed in or on x
  toggleable(x): x can be toggled, directly or through its control
  powerable(x): x needs power
  dirtyable(x): x can be cleaned in a sink
  fillable(x): x can hold a liquid
  heatable(x): x can be heated
  chillable(x): x can be chilled
  cookable(x): the toaster cooks x
  eatable(x): x can be eaten
  infectable(x): a disk can infect or cure x
  decor(x): x is scenery

  # Roles, from roles.csv
  surface(x): x is furniture that a person would set things down on
  momentary(x): x is on for an instant only
  remote(x): x is worked by a monitor, button or lever, never directly
  heater(x): what is placed in x can be heated
  chiller(x): what is placed in x can be chilled
  needs_load(x): x does not run empty
  ray(x): x fires at a shelf
  pad(x): x holds on to its load while it is on
  fuse_box(x): x is a fuse box
  disk(x): x is a floppy disk that works
  cartridge(x): x is a printer cartridge
  laser_part(x): x is a part that the laser needs
  vessel(x): x is a bowl, mug or pot
  tool(x): x is needed to do something else

  # Anchor points, from anchors.csv
  accepts(y, x): some anchor of y takes x
  one_anchor(y): y holds one item
  two_anchors(y): y holds two items
  three_anchors(y): y holds three items
  four_anchors(y): y holds four items
  crammed_with(y, x): y holds more than four, starts full, and x is one of them
  roomy(y): y starts with room for two more
  bulky(x, y): only some anchors of y take x
  made_for(x, y): x is a cartridge, part or disk for the device y
  same_anchor(x, z): x and z fit the same keyed anchor of the laser

  # The building and the mission
  room(x): x is a room
  door(x): x is a door between two rooms
  home(x, r): x is approached from the room r at the start; a door has two
  opens_onto(d, r): once through the door d, nothing bars the way to r
  way_in(d, r): of the doors that open onto r, d ends the easiest way there
  security_door(d): the security button flips d
  past_security(b, r): from the button b, the way to r may lead through a security door
  past_puddle(x, p): x cannot be approached without crossing the puddle p
  wets(p, c): the cord c lies in the puddle p
  blocked_by(x, m): x cannot be approached until m is on
  mounted(x, y): x and y are parts of one piece of furniture
  works(c, m): toggling c works the machine m, which may be c itself
  shows(c, m): the monitor c is on when m is
  aims(m, s): the ray m points at the shelf s
  feeds(b, x): x has power while the fuse box b is on
  starves(b, x): x has power while the fuse box b is off
  tints(c, k): the button c gives the colour k
  usual_color(x, k): things of the type of x have the colour k
  stocked(m): m is taken to run with nothing declared in it
  sells(m, x): x starts in the vending machine m
  makes(m, p): p is an id that the machine m gives to a product
  follows(p, q): q is the id that is given just before p
  yields(x, p): the cartridge or carrot x gives a product of the type of p
  has_past(x): the time machine replaces x
  in_mission(x): the mission's own goal names x
  starts_present(x): the object or liquid x exists at the start
  starts_laden(x): something lies on x at the start

  # What the reader had to guess
  guessed_room(x): the room of x is a guess
  wrongly_placed(x, r): the guess whether x is in the room r is wrong. No rule makes this true
  guessed_open(x): whether x starts open is a guess
  guessed_switched_on(x): whether x starts switched on is a guess

  # What the building may hold though the mission does not declare it. No rule makes these true
  found_hammer: the robot has found a hammer that the mission does not declare
  found_load: the robot has found a load or a part that the mission does not declare
  found_vessel: the robot has found a vessel that the mission does not declare
  found_dirty_dish: the robot has found a dirty dish that the mission does not declare

  # A mission's condition for using x, as far as these say it
  guarded(x): the mission has a condition for using x
  loosely_guarded(x): the condition for using x can also be met in ways that the rules do not say
  excused(x): the condition for using x is met in a way that the rules do not say
  needs_more(x, y): the condition for using x asks something of y that the rules do not say
  needs_switched_on(x, y): x can be used only if y is on
  needs_not_switched_on(x, y): x can be used only if y is off
  needs_open(x, y): x can be used only if y is open
  needs_not_open(x, y): x can be used only if y is not open
  needs_powered(x, y): x can be used only if y has power
  needs_not_powered(x, y): x can be used only if y has no power
  needs_broken(x, y): x can be used only if y is broken
  needs_not_broken(x, y): x can be used only if y is whole
  needs_not_infected(x, y): x can be used only if y is free of the virus
  needs_not_dirty(x, y): x can be used only if y is clean
  needs_hot(x, y): x can be used only if y is hot
  needs_cold(x, y): x can be used only if y is cold
  needs_scanned(x, y): x can be used only if y has been scanned
  needs_examined(x, y): x can be used only if y has been examined
  needs_holding(x, y): x can be used only if y is in the hand
  needs_inside(x, y, z): x can be used only if y is in z
  needs_colored(x, y, k): x can be used only if y has the colour k
  needs_filled_with(x, y, l): x can be used only if y holds the liquid l

  # The robot
  holding(x): x is in the hand
  hand_free: the robot's hand is free
  reached(r): the robot can walk to the room r
  shut_a_door: the robot has closed a door, and may have cut itself off
  here(r): the robot is in the room r
  beside(x): the robot has gone to x
  stands_at(f): the robot stands at the furniture f

  # Objects
  present(x): x exists
  consumed(x): a machine has replaced x
  on(x, y): x is directly in or on y
  loose(x): x lies in no receptacle
  lies_in(x, r): x is in the room r, unless it is being carried
  lies_at(x, f): the robot reaches x from the furniture f, unless x is being carried
  open(x): x is open
  closed(x): x is closed
  locked(x): x is locked
  switched_on(x): x is switched on
  switched_off(x): x is switched off
  activated(x): x has been on for an instant
  powered(x): x has power
  overloaded(x): x is overloaded
  sparking(x): x is sparking
  infected(x): x has the virus
  broken(x): x is broken
  hot(x): x is hot
  cold(x): x is cold
  cooked(x): x is cooked
  sliced(x): x is cut
  eaten(x): x is eaten
  dirty(x): x is dirty
  clean(x): x is clean
  enlarged(x): x is giant
  scanned(x): x has been scanned
  examined(x): x has been examined
  filled(x): x holds a liquid
  filled_with(x, l): x holds the liquid l
  has_cereal(x): x has cereal in it
  has_beans(x): the coffee maker x has beans
  colored(x, k): x has the colour k
  awaiting_dispense(x): x is still for sale
  happy(x): x is happy
  neutral(x): x is in a neutral mood
  sad(x): x is sad
  angry(x): x is angry
  scared(x): x is scared
  dino_fed(x): x has fed the dinosaur
  used(x): x has been used
  on_bullseye(x, y): the dart x is on the bull's eye of y
  unknown_condition(x, text): x meets a condition that the mission does not define

definitions:
  inside(x, y): >
    (not room(y) and on(x, y))
    or (room(y) and located(x, y) and not misjudged(x, y)) or (room(y) and misjudged(x, y) and not located(x, y))
  near(x): present(x) and (beside(x) or in_hand(x) or exists(f, lies_at(x, f) and stands_at(f)))

  tray(x): pickupable(x) and (receptacle(x) or starts_laden(x))
  in_hand(x): holding(x) or exists(c, tray(c) and on(x, c) and holding(c))
  located(x, r): ((x = agent or in_hand(x)) and here(r)) or (not in_hand(x) and lies_in(x, r))
  misjudged(x, r): guessed_room(x) and wrongly_placed(x, r)
  in_room_of(x): exists(r, home(x, r) and here(r))
  # The side from which the door d is met: the robot's own, else the first if that is reached, else the second.
  met_from(d, r):
    - door(d) and home(d, r)
    - here(r) or (not in_room_of(d) and reached(r) and not exists(q, q != r and lies_in(d, q) and reached(q)))
  stacked(x): exists(c, tray(c) and on(x, c) and exists(d, tray(d) and on(c, d)))
  together(x, y): >
    mounted(x, y) or on(x, y) or on(y, x) or exists(c, on(y, c) and (mounted(x, c) or on(x, c)))
  standing(x): not pickupable(x) and not exists(c, on(x, c))
  apart(x, y): standing(x) and standing(y) and not mounted(x, y)
  loaded(m): exists(z, on(z, m))

  # Hazards and reach
  live(x): powered(x) and (sparking(x) or (is(x, Broken_Cord_01) and switched_on(x)))
  blocked(x): exists(m, blocked_by(x, m) and not switched_on(m))
  sealed(x): closed(x) or blocked(x)
  shut_in(x): >
    exists(c, (on(x, c) and sealed(c)) or (tray(c) and on(x, c) and exists(d, on(c, d) and sealed(d))))
  walkable(x):
    - exists(r, home(x, r) and reached(r))
    - not exists(c, exists(p, past_puddle(x, p) and wets(p, c)) and live(c))
    - not blocked(x)
  in_reach(x): present(x) and walkable(x) and not shut_in(x) and not in_hand(x)
  # Here and in can_work, `exists` makes the alternatives one condition. Fast Downward would multiply them out.
  safe(x): not exists(z, z = x and live(z))
  touchable(x): in_reach(x) and safe(x)
  in_reach_in_hand(x): in_hand(x) and not exists(c, tray(c) and on(x, c) and closed(c))
  barred(x): >
    exists(y, guarded(x) and not excused(x) and (needs_more(x, y)
    or (needs_switched_on(x, y) and not switched_on(y)) or (needs_not_switched_on(x, y) and switched_on(y))
    or (needs_open(x, y) and not open(y)) or (needs_not_open(x, y) and open(y))
    or (needs_powered(x, y) and not powered(y)) or (needs_not_powered(x, y) and powered(y))
    or (needs_broken(x, y) and not broken(y)) or (needs_not_broken(x, y) and broken(y))
    or (needs_not_infected(x, y) and infected(y)) or (needs_not_dirty(x, y) and dirty(y))
    or (needs_hot(x, y) and not hot(y)) or (needs_cold(x, y) and not cold(y))
    or (needs_scanned(x, y) and not scanned(y)) or (needs_examined(x, y) and not examined(y))
    or (needs_holding(x, y) and not holding(y)) or exists(z, needs_inside(x, y, z) and not on(y, z))
    or exists(k, needs_colored(x, y, k) and not colored(y, k))
    or exists(l, needs_filled_with(x, y, l) and not filled_with(y, l))))

  # Placing. A larger receptacle that a plan fills up is found out by the translator.
  has_room(y, x):
    - not exists(z, on(z, y) and (one_anchor(y) or (is(y, Laser) and same_anchor(x, z))))
    - not count(2, z, two_anchors(y) and on(z, y))
    - not count(3, z, three_anchors(y) and on(z, y))
    - not count(4, z, four_anchors(y) and on(z, y))
    - not exists(z, two_anchors(y) and bulky(x, y) and bulky(z, y) and on(z, y))
    - not count(2, z, four_anchors(y) and bulky(x, y) and bulky(z, y) and on(z, y))
    - not exists(z, crammed_with(y, z)) or exists(z, crammed_with(y, z) and not on(z, y))
  can_place(x, y): >
    accepts(y, x) and holding(x) and touchable(y) and not closed(y) and has_room(y, x) and not barred(y)
  pinned(y): exists(c, pad(c) and (c = y or on(y, c)) and switched_on(c))
  can_take(x, y):
    - pickupable(x) and receptacle(y) and hand_free and present(x) and on(x, y) and not awaiting_dispense(x)
    - in_reach(y) and not closed(y) and not pinned(y) and safe(x)

  # Machines
  can_work(c, m):
    - not overloaded(c)
    - not exists(z, (z = c or z = m) and ((powerable(z) and not powered(z)) or barred(z)))
  can_toggle(c, m): works(c, m) and touchable(c) and can_work(c, m)
  can_toggle_in_hand(x): pickupable(x) and works(x, x) and in_reach_in_hand(x) and safe(x) and can_work(x, x)
  can_run(m): can_toggle(m, m)
  holds_only(m, x): on(x, m) and not exists(z, z != x and on(z, m))
  made(p): present(p) or consumed(p)
  is_next(m, p): makes(m, p) and not made(p) and not exists(q, follows(p, q) and not made(q))
  out_of_ids(m): not exists(p, makes(m, p) and not made(p))
  overfull(m): one_anchor(m) and count(2, z, on(z, m))
  fitted(x): exists(b, fuse_box(b) and on(x, b))
  in_the_dark(t): exists(s, is(s, LightSwitch_01) and exists(r, home(t, r) and home(s, r)) and not switched_on(s))
  hears(t, x): is(x, Radio_01) and switched_on(x) and (in_hand(x) or exists(r, home(t, r) and lies_in(x, r)))
  can_pour(x, y): pickupable(x) and fillable(y) and x != y and holding(x) and touchable(y)

  # What the mission does not declare, though the building may hold it
  no_hammer: not exists(z, is(z, Hammer) and starts_present(z))
  no_vessel: not exists(z, vessel(z) and starts_present(z))
  no_source(l):
    - not starts_present(l)
    - not exists(z, (l = water and is(z, KitchenCounterSink_01)) or (l = coffee and is(z, CoffeeMaker_01)))
  nothing_fits(y): not exists(z, accepts(y, z) and starts_present(z))
  no_laser_part: >
    not exists(z, is(z, Laser_Tip)) or not exists(z, is(z, Laser_CircuitBoard)) or not exists(z, is(z, Laser_ControlPanel))
  no_load(m): >
    ((needs_load(m) or is(m, CoffeeMaker_01)) and nothing_fits(m))
    or (is(m, Printer_3D) and not exists(z, cartridge(z)))
    or (is(m, VendingMachine_01) and not exists(z, sells(m, z)))

  # Disks
  can_insert(x, y): disk(x) and infectable(y) and not (is(x, Floppy_Virus) and is(y, V_Monitor_Laser)) and can_place(x, y)
  can_infect_laser(x, y): is(x, Floppy_Virus) and is(y, V_Monitor_Laser) and can_place(x, y)
  in_doubt(x, y): broken(x) or not powered(y)

  # For preferences only, since these look at the goal or at a relaxation
  doors_shut_last: may_improvise or not shut_a_door
  # A goal about rooms must not rest on the side of a door that `approach` only supposes.
  side_is_settled(x): >
    not door(x) or not exists(r, room(r) and (wanted(here(r)) or wanted(not here(r))))
    or in_room_of(x) or exists(r, home(x, r) and not reached(r))
  to_be_scanned(x): wanted(scanned(x)) or asked(scan) or exists(g, needs_scanned(g, x))
  to_be_examined(x): wanted(examined(x)) or asked(examine) or exists(g, needs_examined(g, x))
  to_be_run(m): >
    wanted(activated(m)) or wanted(switched_on(m)) or wanted(not switched_on(m)) or wanted(switched_off(m))
    or (asked(toggle) and named(m)) or exists(c, named(c) and c != m and (works(c, m) or makes(m, c)))
  expendable(x): not (in_mission(x) or tool(x) or disk(x) or cartridge(x) or laser_part(x) or receptacle(x))
  has_a_purpose(x, y): >
    wanted(on(x, y)) or exists(g, needs_inside(g, x, y)) or (asked(place) and named(y))
    or (heater(y) and heatable(x) and (wanted(hot(x)) or wanted(not cold(x)) or exists(g, needs_hot(g, x))))
    or (heater(y) and is(x, Floppy_Virus) and wanted(broken(x)))
    or (is(y, Toaster_02) and wanted(cooked(x)))
    or (chiller(y) and chillable(x) and (wanted(cold(x)) or wanted(not hot(x)) or exists(g, needs_cold(g, x))))
    or (is(y, YesterdayMachine_01) and (has_past(x) or ((fillable(x) or disk(x)) and broken(x))
    or wanted(not broken(x)) or wanted(not eaten(x))
    or exists(g, needs_not_broken(g, x)) or exists(k, usual_color(x, k) and wanted(colored(x, k)))))
    or (is(y, ColorChangerStation)
    and exists(k, wanted(colored(x, k)) or wanted(not colored(x, k)) or exists(g, needs_colored(g, x, k))))
    or (is(y, EAC_Machine) and (wanted(consumed(x)) or wanted(not present(x))))
    or (is(y, Embiggenator) and wanted(enlarged(x)))
    or (needs_load(y) and expendable(x) and to_be_run(y))
    or (is(y, Laser) and laser_part(x)) or (is(y, Printer_3D) and cartridge(x)) or is(y, CoffeeMaker_01)
  fit_to_fill(x): may_improvise or not broken(x) or wanted(broken(x))
  to_be_given_a_disk(y): may_improvise or named(y) or exists(g, needs_not_infected(g, y))
  to_be_stopped(y): may_improvise or named(y) or exists(m, works(y, m) and named(m))
  only_to_be_put(x, y): wanted(on(x, y)) and not wanted(infected(y)) and not wanted(not infected(y))

transitions:
  visit(x):
    - beside(x) and forall(y, not beside(y))
    - forall(f, not stands_at(f) and when(lies_at(x, f), stands_at(f)))
    - forall(r, not here(r) and when(not door(x) and lies_in(x, r), here(r)))
  # For what may be a door. If the robot is far off and could come to either side, the translator takes the nearer.
  approach(x): visit(x) and forall(r, when(met_from(x, r), here(r)))
  set_down(x, y):
    - forall(r, not lies_in(x, r) and when(lies_in(y, r), lies_in(x, r)))
    - forall(f, not lies_at(x, f) and when(lies_at(y, f), lies_at(x, f)))
  take(x, y): visit(y) and holding(x) and not hand_free and not on(x, y)
  put(x, y):
    - visit(y) and beside(x) and on(x, y) and not holding(x) and hand_free
    - set_down(x, y) and forall(z, when(tray(x) and on(z, x), set_down(z, y)))
  set_open(x): open(x) and not closed(x)
  set_closed(x): closed(x) and not open(x)
  set_on(x): switched_on(x) and not switched_off(x)
  set_off(x): switched_off(x) and not switched_on(x)
  start(m): set_on(m) and forall(c, when(shows(c, m), set_on(c)))
  stop(m): set_off(m) and forall(c, when(shows(c, m), set_off(c)))
  pulse(c, m): visit(c) and not excused(m) and activated(c) and activated(m)
  heat(x): when(heatable(x), hot(x) and not cold(x) and when(is(x, Floppy_Virus), broken(x)))
  chill(x): when(chillable(x), cold(x) and not hot(x))
  load_disk(x, y): put(x, y) and not infected(y) and when(is(x, Floppy_Virus), infected(y))
  halt(y): >
    forall(m, when(works(y, m), set_off(m))) and forall(c, when(exists(m, works(y, m) and shows(c, m)), set_off(c)))
  empty(x): not filled(x) and forall(l, not filled_with(x, l))
  lose_power(x): not powered(x) and not overloaded(x) and not sparking(x)
  lose_mood(t): not happy(t) and not neutral(t) and not sad(t) and not angry(t) and not scared(t)
  spawn(m, p):
    - present(p) and on(p, m) and forall(r, when(home(m, r), lies_in(p, r)))
    - forall(f, when(lies_at(m, f), lies_at(p, f)))
    - forall(k, when(usual_color(p, k), colored(p, k)))
    - when(toggleable(p), switched_off(p)) and when(openable(p), closed(p)) and when(dirtyable(p), clean(p))
  vanish(x): >
    consumed(x) and not present(x) and forall(y, not on(x, y)) and forall(r, not lies_in(x, r))
  consume(x): vanish(x) and forall(z, when(tray(x) and on(z, x), vanish(z)))

rules:
  # For goals about the robot itself
  go_to(x):
    emits: goto(x)
    requires: present(x) and walkable(x) and not in_hand(x) and not exists(c, on(x, c) and blocked(c))
    preferences: side_is_settled(x)
    effects: approach(x)
  go_to_room(r):
    emits: goto_room(r)
    requires: room(r) and walkable(r)
    effects: forall(y, not beside(y) and not stands_at(y) and not here(y)) and here(r)
  look_around:
    emits: look_around
  highlight(x):
    emits: highlight(x)
    requires: present(x)

  # The hand
  collect(x, m):
    emits: pickup(x)
    requires: makes(m, x) and can_take(x, m)
    preferences: doors_shut_last
    effects: take(x, m)
  pick_up(x, y):
    emits: pickup(x)
    requires: not makes(y, x) and can_take(x, y)
    preferences: doors_shut_last
    effects: take(x, y)
  pick_up_loose(x):
    emits: pickup(x)
    requires: pickupable(x) and loose(x) and hand_free and not awaiting_dispense(x) and touchable(x)
    preferences: doors_shut_last
    effects: visit(x) and holding(x) and not hand_free and not loose(x) and forall(y, not on(x, y))
  place(x, y):
    emits: place(y)
    requires: can_place(x, y) and not (disk(x) and infectable(y)) and not fuse_box(y)
    preferences: doors_shut_last and (may_improvise or surface(y) or has_a_purpose(x, y))
    effects:
      - put(x, y)
      - when(is(y, Embiggenator), not enlarged(x) and when(switched_on(y), enlarged(x)))
  open(x):
    emits: open(x)
    requires: openable(x) and not door(x) and not locked(x) and closed(x) and touchable(x)
    preferences: doors_shut_last
    effects: visit(x) and set_open(x)
  close(x):
    emits: close(x)
    requires: openable(x) and not door(x) and not locked(x) and open(x) and touchable(x)
    preferences: doors_shut_last
    effects:
      - visit(x) and set_closed(x)
      - forall(z, when(is(x, FridgeUpper_02) and powered(x) and on(z, x), chill(z)))
  break(x, h):
    emits: break(x)
    requires: breakable(x) and is(h, Hammer) and holding(h) and touchable(x)
    preferences: doors_shut_last
    effects: visit(x) and broken(x)
  scan(x):
    emits: scan(x)
    requires: in_reach(x)
    preferences: to_be_scanned(x) and side_is_settled(x)
    effects: approach(x) and scanned(x)
  examine(x):
    emits: examine(x)
    requires: in_reach(x)
    preferences: to_be_examined(x) and side_is_settled(x)
    effects: approach(x) and examined(x)

  # Doors
  walk_through(d):
    emits: goto(d)
    requires: door(d) and open(d) and walkable(d)
    preferences: side_is_settled(d)
    effects:
      - approach(d) and forall(r, when(way_in(d, r), reached(r)))  # implied by the next, but slicing tries it first
      - forall(r, when(opens_onto(d, r), reached(r)))
    assumes: the doors join the rooms that the building file says
  open_door(d):
    emits: open(d)
    requires: door(d) and not locked(d) and closed(d) and touchable(d)
    preferences: side_is_settled(d)
    effects: approach(d) and set_open(d) and forall(r, when(opens_onto(d, r), reached(r)))
    assumes: the doors join the rooms that the building file says
  close_door(d):
    emits: close(d)
    requires: door(d) and not locked(d) and open(d) and touchable(d)
    preferences: (named(d) or asked(close) or exists(g, needs_not_open(g, d))) and side_is_settled(d)
    effects: approach(d) and set_closed(d) and shut_a_door
  press_security_button(b):
    emits: toggle(b)
    requires: is(b, Security_Button) and can_run(b)
    preferences: doors_shut_last
    effects:
      - pulse(b, b)
      - forall(d, when(security_door(d), when(open(d), set_closed(d)) and when(not open(d), set_open(d))))
      - forall(r, when(past_security(b, r) and exists(d, security_door(d) and open(d)), not reached(r)))
      - forall(r, when(exists(d, security_door(d) and opens_onto(d, r) and not open(d)), reached(r)))
    assumes: the security button works the doors that the building file says

  # Switches that stay: taps, lights, radios, the robotic arm, the forklift, the pads and the portal
  switch_on(c, m):
    emits: toggle(c)
    requires:
      - not momentary(m) and can_toggle(c, m) and not switched_on(m) and not fitted(m)
      - not needs_load(m) or loaded(m)
    preferences: doors_shut_last
    effects: visit(c) and start(m) and forall(z, when(is(m, Embiggenator) and on(z, m), enlarged(z)))
  switch_off(c, m):
    emits: toggle(c)
    requires:
      - (ray(m) or not momentary(m)) and can_toggle(c, m) and switched_on(m) and not fitted(m)
      - not needs_load(m) or loaded(m)
    preferences: doors_shut_last
    effects:
      - visit(c) and stop(m) and forall(z, when(is(m, Embiggenator) and on(z, m), not enlarged(z)))
      - forall(t, when(is(m, LightSwitch_01) and exists(r, home(m, r) and home(t, r)) and powered(t), lose_mood(t)))
  sound_alarm(m):
    emits: toggle(m)
    requires: is(m, FireAlarm_01) and can_run(m)
    preferences: doors_shut_last
    effects: pulse(m, m)

  # Power
  fit_lever(x, b):
    emits: place(b)
    requires: fuse_box(b) and can_place(x, b)
    preferences: doors_shut_last
    effects: put(x, b) and when(switched_on(b), set_on(x)) and when(not switched_on(b), set_off(x))
  cut_power(b, x):
    emits: toggle(x)
    requires: fuse_box(b) and is(x, FuseBox_01_Lever) and on(x, b) and switched_on(b) and touchable(x) and not barred(x)
    preferences: doors_shut_last
    effects:
      - visit(b) and beside(x) and set_off(b) and set_off(x)
      - forall(z, when(feeds(b, z), lose_power(z)) and when(starves(b, z), powered(z)))
    assumes: each fuse box feeds the rooms that the building file says
  restore_power(b, x):
    emits: toggle(x)
    requires: fuse_box(b) and is(x, FuseBox_01_Lever) and on(x, b) and not switched_on(b) and touchable(x) and not barred(x)
    preferences: doors_shut_last
    effects:
      - visit(b) and beside(x) and set_on(b) and set_on(x)
      - forall(z, when(feeds(b, z), powered(z)) and when(starves(b, z), lose_power(z)))
    assumes: each fuse box feeds the rooms that the building file says

  # Heat and cold
  run_microwave(m):
    emits: toggle(m)
    requires: is(m, Microwave_01) and can_run(m) and closed(m)
    preferences: doors_shut_last
    effects: pulse(m, m) and forall(z, when(on(z, m), heat(z)))
  run_toaster(m):
    emits: toggle(m)
    requires: is(m, Toaster_02) and can_run(m)
    preferences: doors_shut_last
    effects: pulse(m, m) and forall(z, when(on(z, m), heat(z) and when(cookable(z), cooked(z))))
  fire_freeze_ray(m, c):
    emits: toggle(c)
    requires: is(m, FreezeRay) and can_toggle(c, m) and not switched_on(m)
    preferences: doors_shut_last
    effects: pulse(c, m) and forall(z, when(exists(s, aims(m, s) and on(z, s)), chill(z)))
  fire_laser(m, c):
    emits: toggle(c)
    requires:
      - is(m, Laser) and can_toggle(c, m) and not switched_on(m)
      - exists(z, is(z, Laser_Tip) and on(z, m))
      - exists(z, is(z, Laser_CircuitBoard) and on(z, m))
      - exists(z, is(z, Laser_ControlPanel) and on(z, m))
    preferences: doors_shut_last
    effects: pulse(c, m) and forall(z, when(exists(s, aims(m, s) and on(z, s)), heat(z)))

  # Disks. No source says whether a broken one works, or one in a monitor without power.
  insert_disk(x, y):
    emits: place(y)
    requires: can_insert(x, y) and not broken(x) and powered(y)
    preferences: doors_shut_last and to_be_given_a_disk(y)
    effects: load_disk(x, y)
  infect_laser(x, y):
    emits: place(y)
    requires: can_infect_laser(x, y) and not broken(x) and powered(y)
    preferences: doors_shut_last and to_be_stopped(y)
    effects: load_disk(x, y) and halt(y)
    assumes: the virus stops a running laser
  chance_disk(x, y):
    emits: place(y)
    requires: can_insert(x, y) and in_doubt(x, y)
    preferences: doors_shut_last and to_be_given_a_disk(y) and (may_chance_a_disk or only_to_be_put(x, y))
    effects: load_disk(x, y)
    assumes: a disk works even if it is broken or the monitor has no power
  chance_virus_on_laser(x, y):
    emits: place(y)
    requires: can_infect_laser(x, y) and in_doubt(x, y)
    preferences: doors_shut_last and may_chance_a_disk
    effects: load_disk(x, y) and halt(y)
    assumes:
      - the virus stops a running laser
      - a disk works even if it is broken or the monitor has no power

  # Machines that change or make things. A scene names only the first few products, and the rules lose sight of the rest.
  # A mission may start a machine with more than it holds. It then runs, but these rules follow one item only.
  repair(m):
    emits: toggle(m)
    requires:
      - is(m, YesterdayMachine_01) and can_run(m) and closed(m) and loaded(m)
      - not exists(z, has_past(z) and on(z, m))
    preferences: doors_shut_last
    effects:
      - pulse(m, m) and forall(z, when(on(z, m), not broken(z) and not eaten(z)))
      - forall(z, forall(k, when(on(z, m), not colored(z, k) and when(usual_color(z, k), colored(z, k)))))
    assumes: the time machine repairs and restores its load, and resets its colour
  turn_back(m, p, x):
    emits: toggle(m)
    requires: is(m, YesterdayMachine_01) and has_past(x) and yields(x, p) and is_next(m, p) and on(x, m)
      and can_run(m) and closed(m)
    preferences: doors_shut_last and holds_only(m, x)
    effects: pulse(m, m) and consume(x) and spawn(m, p)
    assumes: the time machine turns a carrot into its yesterdayState
  make_carrot(m, p, x):
    emits: toggle(m)
    requires: is(m, EAC_Machine) and pickupable(x) and x != p and is_next(m, p) and on(x, m) and can_run(m)
    preferences: doors_shut_last and holds_only(m, x)
    effects: pulse(m, m) and consume(x) and spawn(m, p)
    assumes: the carrot machine replaces its load with a new carrot
  make_unnamed_carrot(m, x):
    emits: toggle(m)
    requires: is(m, EAC_Machine) and pickupable(x) and out_of_ids(m) and on(x, m) and can_run(m)
    preferences: may_improvise and holds_only(m, x)
    effects: pulse(m, m) and consume(x)
    assumes: the carrot machine replaces its load with a new carrot
  change_color(m, c):
    emits: toggle(c)
    requires: is(m, ColorChangerStation) and can_toggle(c, m) and (stocked(m) or loaded(m))
    preferences: doors_shut_last
    effects: pulse(c, m) and forall(z, forall(k, when(on(z, m), not colored(z, k) and when(tints(c, k), colored(z, k)))))
    assumes: the colour changer gives its load the colour of the button
  run_empty_printer(m):
    emits: toggle(m)
    requires: is(m, Printer_3D) and stocked(m) and not loaded(m) and can_run(m)
    preferences: doors_shut_last
    effects: pulse(m, m)
    assumes: the printer runs with no cartridge declared, as it does in a recorded run
  print(m, p, x):
    emits: toggle(m)
    requires: is(m, Printer_3D) and cartridge(x) and yields(x, p) and is_next(m, p) and holds_only(m, x) and can_run(m)
    preferences: doors_shut_last
    effects: pulse(m, m) and spawn(m, p)
    assumes: each cartridge prints the product that cartridges.csv says
  print_unnamed(m, x):
    emits: toggle(m)
    requires:
      - is(m, Printer_3D) and cartridge(x) and holds_only(m, x) and can_run(m)
      - not exists(p, makes(m, p) and yields(x, p) and not made(p))
    preferences: may_improvise
    effects: pulse(m, m)
    assumes: each cartridge prints the product that cartridges.csv says
  dispense(m, c):
    emits: toggle(c)
    requires: is(m, VendingMachine_01) and can_toggle(c, m) and exists(z, sells(m, z) and awaiting_dispense(z))
    preferences: doors_shut_last
    effects: pulse(c, m) and forall(z, when(sells(m, z), not awaiting_dispense(z)))
    assumes: any button of a vending machine releases all its stock

  # Liquids, cereal and coffee
  fill(x, s):
    emits: fill(s)
    requires: >
      is(s, KitchenCounterSink_01) and pickupable(x) and fillable(x) and holding(x) and not filled(x)
      and touchable(s) and switched_on(s)
    preferences:
      - doors_shut_last
      - may_improvise or vessel(x) or wanted(filled(x)) or wanted(filled_with(x, water))
      - fit_to_fill(x)
    effects: visit(s) and filled(x) and filled_with(x, water)
  clean(x, s):
    emits: clean(s)
    requires: is(s, KitchenCounterSink_01) and dirtyable(x) and holding(x) and dirty(x) and touchable(s) and switched_on(s)
    preferences: doors_shut_last
    effects: visit(s) and clean(x) and not dirty(x)
  pour_away(x, s):
    emits: pour(s)
    requires: is(s, KitchenCounterSink_01) and can_pour(x, s) and filled(x)
    preferences: doors_shut_last and fillable(x)
    effects: visit(s) and empty(x)
    assumes: what is poured into a sink drains away
  pour(l, y, x):
    emits: pour(y)
    requires:
      - is(l, liquid) and not no_source(l) and filled_with(x, l) and can_pour(x, y) and not filled(y)
      - not is(y, KitchenCounterSink_01) and not (is(x, CoffeeBeans_01) and is(y, CoffeeMaker_01))
      - not (is(x, Cereal_Box_01) and is(y, Bowl_01))
    preferences:
      - doors_shut_last
      - fillable(x)
      - >
        may_improvise or wanted(filled_with(y, l)) or wanted(filled(y)) or exists(g, needs_filled_with(g, y, l))
        or (is(y, CoffeeMaker_01) and l = water) or (is(y, CoffeeUnMaker_01) and l = coffee) or asked(pour)
      - fit_to_fill(y)
    effects: visit(y) and empty(x) and filled(y) and filled_with(y, l)
  pour_cereal(x, y):
    emits: pour(y)
    requires: is(x, Cereal_Box_01) and is(y, Bowl_01) and can_pour(x, y)
    preferences: doors_shut_last and fit_to_fill(y)
    effects: visit(y) and has_cereal(y)
    assumes: cereal pours into a bowl, before or after the milk
  pour_beans(x, y):
    emits: pour(y)
    requires: is(x, CoffeeBeans_01) and is(y, CoffeeMaker_01) and can_pour(x, y)
    preferences: doors_shut_last
    effects: visit(y) and has_beans(y)
    assumes: beans are poured into the coffee maker
  brew(m, x):
    emits: toggle(m)
    requires: is(m, CoffeeMaker_01) and fillable(x) and pickupable(x) and on(x, m) and filled(m) and can_run(m)
    preferences: doors_shut_last and holds_only(m, x)
    effects:
      - pulse(m, m)
      - when(filled_with(m, water) and has_beans(m) and not filled(x), empty(m) and filled(x) and filled_with(x, coffee))
    assumes: the coffee maker brews from water and beans
  run_idle_unmaker(m):
    emits: toggle(m)
    requires: is(m, CoffeeUnMaker_01) and can_run(m) and (not filled_with(m, coffee) or loaded(m))
    preferences: doors_shut_last
    effects: pulse(m, m)
  unmake_coffee(m, p):
    emits: toggle(m)
    requires: is(m, CoffeeUnMaker_01) and is_next(m, p) and filled_with(m, coffee) and not loaded(m) and can_run(m)
    preferences: doors_shut_last
    effects: pulse(m, m) and empty(m) and spawn(m, p)
    assumes: the coffee unmaker turns coffee into beans
  unmake_unnamed_coffee(m):
    emits: toggle(m)
    requires: is(m, CoffeeUnMaker_01) and out_of_ids(m) and filled_with(m, coffee) and not loaded(m) and can_run(m)
    preferences: may_improvise
    effects: pulse(m, m) and empty(m)
    assumes: the coffee unmaker turns coffee into beans

  # The emotion tester
  play_music_to(t, x):
    emits: goto(t)
    requires: is(t, TAMPrototypeHead_01) and hears(t, x) and powered(t) and not in_the_dark(t) and walkable(t)
    effects: visit(t) and lose_mood(t) and happy(t)
    assumes: music makes the emotion tester happy
  change_mood(t):
    emits: toggle(t)
    requires: is(t, TAMPrototypeHead_01) and can_run(t) and not in_the_dark(t) and not exists(x, hears(t, x))
    preferences: doors_shut_last
    effects: pulse(t, t) and lose_mood(t)

  # What is in the hand is within reach wherever the robot stands
  go_to_held(x):
    emits: goto(x)
    requires: in_hand(x)
  scan_held(x):
    emits: scan(x)
    requires: in_reach_in_hand(x)
    preferences: to_be_scanned(x)
    effects: scanned(x)
  examine_held(x):
    emits: examine(x)
    requires: in_reach_in_hand(x)
    preferences: to_be_examined(x)
    effects: examined(x)
  open_held(x):
    emits: open(x)
    requires: pickupable(x) and openable(x) and not locked(x) and closed(x) and in_reach_in_hand(x) and safe(x)
    effects: set_open(x)
  close_held(x):
    emits: close(x)
    requires: pickupable(x) and openable(x) and not locked(x) and open(x) and in_reach_in_hand(x) and safe(x)
    effects: set_closed(x)
  switch_on_held(x):
    emits: toggle(x)
    requires: can_toggle_in_hand(x) and not switched_on(x)
    effects: set_on(x)
  switch_off_held(x):
    emits: toggle(x)
    requires: can_toggle_in_hand(x) and switched_on(x)
    effects: set_off(x)

  # Interactions that need something which the mission does not declare. No plan has one. Each asks for a fact that
  # is `unknown`, so that a goal with `did` is given up and not called unsolvable. `unknown` lists their effects too.
  break_with_undeclared(x):
    emits: break(x)
    requires: breakable(x) and no_hammer and found_hammer
  place_undeclared(y):
    emits: place(y)
    requires: receptacle(y) and nothing_fits(y) and found_load
  run_with_undeclared(c, m):
    emits: toggle(c)
    requires: works(c, m) and (no_load(m) or (is(m, Laser) and no_laser_part)) and found_load
  fill_undeclared(s):
    emits: fill(s)
    requires: is(s, KitchenCounterSink_01) and no_vessel and found_vessel
  pour_from_undeclared(y):
    emits: pour(y)
    requires: fillable(y) and not exists(z, z != y and vessel(z) and starts_present(z)) and found_vessel
  clean_undeclared(s):
    emits: clean(s)
    requires: is(s, KitchenCounterSink_01) and not exists(z, dirtyable(z)) and found_dirty_dish

mutex_groups:
  - at_most_one: holding(_) or hand_free
    because: the robot has one hand
  - at_most_one: holding(x) or on(x, _)
    because: a thing is in one place at a time
  - at_most_one: on(_, y)
    if: one_anchor(y) and not (needs_load(y) and overfull(y))
    because: the receptacle holds one item
  - at_most_one: holding(x) or enlarged(x)
    if: not enlarged(x)
    because: an item is giant only while it is on the running embiggenator
  - at_most_one: hot(x) or cold(x)
    because: heating and chilling end each other
  - at_most_one: filled_with(x, _)
    because: a vessel holds one liquid
  - at_most_one: colored(x, _)
    if: not count(2, k, usual_color(x, k))
    because: a new colour replaces the old
  - at_most_one: open(x) or closed(x)
    because: each state ends the other
  - at_most_one: switched_on(x) or switched_off(x)
    because: each state ends the other
  - at_most_one: here(_)
    because: the robot is in one room at a time

unknown:
  - facts: dino_fed(_) or used(_) or on_bullseye(_, _) or overloaded(_) or unknown_condition(_, _)
    because: what brings this about is not published
  - facts: neutral(_) or sad(_) or angry(_) or scared(_) or happy(_)
    because: the order of the emotion tester's moods is not published
  - facts: hot(x) or broken(x)
    if: is(x, Floppy_AntiVirus)
    because: one game mission heats and breaks this disk, though the manual says that neither can be done
  - facts: cold(x)
    if: chillable(x)
    because: the freezer and the freeze ray cannot be used, and whether the fridge chills is not published
  - facts: powered(x)
    if: powerable(x)
    because: no fuse box that can be worked is known to feed the device, and Arena's circuits are not published
  - facts: excused(x)
    if: loosely_guarded(x)
    because: the mission's condition for using a machine says more than the rules can
  - facts: reached(_)
    because: the way to a room is locked or electrified in the building file, and Arena's floor plan is not published
  - facts: lies_in(x, _) or lies_at(x, _)
    if: stacked(x)
    because: the item lies on a plate or cup that lies on another, and the rules follow only one of them
  - facts: hand_free
    if: not hand_free and not exists(z, pickupable(z) and holding(z))
    because: the robot holds something that the rules do not know as an item
  # The building file is inferred, so what it says proves nothing.
  - facts: wrongly_placed(_, _)
    because: the mission does not say which room the object is in, and Arena's floor plan is not published
  - facts: open(x) or closed(x)
    if: guessed_open(x)
    because: the mission does not say whether the door starts open
  - facts: switched_on(x) or switched_off(x)
    if: guessed_switched_on(x)
    because: the mission does not say whether the object starts switched on
  - facts: switched_on(m)
    if: not switched_on(m) and exists(x, blocked_by(x, m))
    because: the machine is in the way in the building file, and Arena's floor plan is not published
  # A mission is only a patch on a furnished building, so what it leaves out proves nothing.
  - facts: activated(x)
    if: no_laser_part and is(x, Laser, V_Monitor_Laser)
    because: the mission does not declare every part of the laser, and whether it starts assembled is not published
  - facts: hot(x)
    if: no_laser_part and heatable(x) and not hot(x)
    because: only the laser is left to heat with, the mission does not declare all its parts, and it may start assembled
  - facts: cold(x)
    if: no_laser_part and heatable(x) and cold(x)
    because: only the laser is left to heat with, the mission does not declare all its parts, and it may start assembled
  - facts: activated(x)
    if: exists(m, (m = x or works(x, m)) and momentary(m) and no_load(m))
    because: the mission declares nothing to load the machine with, and what else the building holds is not published
  - facts: switched_on(x) or switched_off(x)
    if: exists(m, (m = x or works(x, m)) and not momentary(m) and no_load(m))
    because: the mission declares nothing to load the machine with, and what else the building holds is not published
  - facts: broken(x)
    if: breakable(x) and not broken(x) and no_hammer
    because: the mission declares no Hammer, and what else the building holds is not published
  - facts: infected(x)
    if: >
      infectable(x) and ((infected(x) and not exists(z, is(z, Floppy_AntiVirus)))
      or (not infected(x) and not exists(z, is(z, Floppy_Virus))))
    because: the mission does not declare the disk for this, and what else the building holds is not published
  - facts: switched_on(x) or switched_off(x)
    if: is(x, Laser, V_Monitor_Laser) and switched_on(x) and not exists(z, is(z, Floppy_Virus))
    because: the mission declares no virus disk to stop the laser with, and what else the building holds is not published
  - facts: has_cereal(x)
    if: is(x, Bowl_01) and not has_cereal(x) and not exists(z, is(z, Cereal_Box_01))
    because: the mission declares no cereal box, and what else the building holds is not published
  - facts: filled_with(x, l)
    if: >
      fillable(x) and is(l, liquid) and not filled_with(x, l) and not is(x, KitchenCounterSink_01)
      and (no_source(l) or no_vessel)
    because: the mission declares no source of the liquid or no vessel for it, and what else the building holds is not published
  - facts: filled(x) or filled_with(x, _)
    if: no_vessel and fillable(x) and not pickupable(x) and not is(x, KitchenCounterSink_01)
    because: the mission declares no vessel, and what else the building holds is not published
  - facts: has_beans(x)
    if: no_vessel and is(x, CoffeeMaker_01) and not has_beans(x)
    because: the mission declares no vessel, and what else the building holds is not published
  - facts: present(x)
    if: no_vessel and is(x, CoffeeBeans_01) and not made(x)
    because: the mission declares no vessel, and what else the building holds is not published
  - facts: found_hammer
    because: the mission declares no Hammer, and what else the building holds is not published
  - facts: found_load
    because: the mission lacks a load or a part for it, and what else the building holds is not published
  - facts: found_vessel
    because: the mission declares no vessel for it, and what else the building holds is not published
  - facts: found_dirty_dish
    because: the mission declares no dish, and what else the building holds is not published
  - facts: present(x)
    if: not made(x) and exists(m, makes(m, x) and no_load(m))
    because: the mission declares nothing to load the machine with, and what else the building holds is not published

object_order:
  - surface(x) and exists(y, named(y) and not pickupable(y) and exists(r, home(y, r) and home(x, r)))
  - present(x) and exists(y, named(y) and exists(r, home(y, r) and home(x, r))) and walkable(x)
  - present(x) and exists(r, here(r) and home(x, r))
  - present(x) and walkable(x)
  - present(x)

always_include:
  - room(x) and here(x)
  - surface(x) and roomy(x) and walkable(x)

widen_with:
  - pickupable(x) and exists(y, named(y) and on(x, y) and exists(z, wanted(on(z, y))))
  - surface(x) and roomy(x)
  - is(x, KitchenCounterSink_01) and exists(y, named(y) and fillable(y))
  - vessel(x) and exists(y, named(y) and fillable(y))
  - exists(y, wanted(beside(y)) and pickupable(y) and on(y, x))
  # Each item that the carrot machine consumes takes the next id, which a relaxed plan does not see.
  - >
    exists(m, is(m, EAC_Machine) and makes(m, x)) and not made(x)
    and exists(y, wanted(consumed(y)) or wanted(not present(y)))
