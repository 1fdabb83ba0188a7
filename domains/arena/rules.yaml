# Alexa Arena (manual, build v1_14_1), as rules. docs/rules.md explains the format.
# A rule is one interaction. The rules track which rooms can be walked to, and the translator adds the walking.
version: 1
world: arena

constants: [water, coffee]

relaxations:
  may_improvise: use any receptacle or vessel, give any item to a machine, and go on after shutting a door
  may_chance_a_disk: rely on a broken disk, or on a monitor without power

predicates:
  # The manual's properties, from objects.csv
  pickupable(x): can be picked up
  openable(x): can be opened and closed
  breakable(x): the hammer breaks it
  receptacle(x): things can be placed in or on it
  toggleable(x): can be toggled, directly or through its control
  powerable(x): needs power
  dirtyable(x): can be cleaned in a sink
  fillable(x): holds a liquid
  heatable(x): can be heated
  chillable(x): can be chilled
  cookable(x): the toaster cooks it
  eatable(x): may have been eaten
  infectable(x): a disk infects or cures it
  decor(x): scenery

  # Roles, from roles.csv
  surface(x): furniture that a person would set things down on
  momentary(x): is on for an instant only
  remote(x): is worked by a monitor, button or lever, never directly
  heater(x): what is placed here can be heated
  chiller(x): what is placed here can be chilled
  needs_load(x): does not run empty
  ray(x): fires at a shelf
  pad(x): holds on to its load while it is on
  fuse_box(x): takes a lever
  disk(x): a floppy disk that works
  cartridge(x): makes the printer print
  laser_part(x): the laser needs one of these
  vessel(x): what a person carries a liquid in
  tool(x): is needed to do something else

  # Anchor points, from anchors.csv
  accepts(y, x): some anchor of y takes x
  one_anchor(y): y holds one item
  two_anchors(y): y holds two
  three_anchors(y): y holds three
  four_anchors(y): y holds four
  crammed_with(y, x): y holds more than four, starts full, and x is one of them
  roomy(y): y starts with room for two more
  bulky(x, y): only some anchors of y take x
  made_for(x, y): x is a cartridge, part or disk for the device y
  same_anchor(x, z): x and z fit the same keyed anchor of the laser

  # The building and the mission
  room(x): a room
  door(x): a door between two rooms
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

  # A mission's condition for using x, as far as these say it
  guarded(x): x has a condition
  loosely_guarded(x): the condition can also be met in ways that these do not say
  excused(x): it is met in such a way. No rule brings this about, so nothing is proved without it
  needs_more(x, y): it asks something else of y
  needs_switched_on(x, y): y must be on
  needs_not_switched_on(x, y): y must be off
  needs_open(x, y): y must be open
  needs_not_open(x, y): y must not be open
  needs_powered(x, y): y must have power
  needs_not_powered(x, y): y must have no power
  needs_broken(x, y): y must be broken
  needs_not_broken(x, y): y must be whole
  needs_not_infected(x, y): y must be free of the virus
  needs_not_dirty(x, y): y must be clean
  needs_hot(x, y): y must be hot
  needs_cold(x, y): y must be cold
  needs_scanned(x, y): y must have been scanned
  needs_examined(x, y): y must have been examined
  needs_holding(x, y): y must be in the hand
  needs_inside(x, y, z): y must be in z
  needs_colored(x, y, k): y must have the colour k
  needs_filled_with(x, y, l): y must hold the liquid l

  # The robot
  holding(x): x is in the hand
  hand_free: nothing is
  reached(r): the robot can walk to the room r
  shut_a_door: it has closed a door, and may have cut itself off
  here(r): it is in the room r
  beside(x): it has gone to x

  # Objects
  present(x): x exists
  consumed(x): a machine has replaced x
  on(x, y): x is directly in or on y
  loose(x): x lies in no receptacle
  lies_in(x, r): x is in the room r, unless it is being carried
  open(x): isOpen
  closed(x): not isOpen
  locked(x): isLocked
  switched_on(x): isToggledOn
  switched_off(x): not isToggledOn
  activated(x): x has been on for an instant
  powered(x): isPowered
  overloaded(x): isOverloaded
  sparking(x): isSparking
  infected(x): Infected
  broken(x): isBroken
  hot(x): isHot
  cold(x): isCold
  cooked(x): isCooked
  sliced(x): isCut
  eaten(x): isEaten
  dirty(x): isDirty
  clean(x): not isDirty
  enlarged(x): isEmbiggenated
  scanned(x): isScanned
  examined(x): isExamined
  filled(x): x holds a liquid
  filled_with(x, l): x holds the liquid l
  has_cereal(x): ContainsCereal
  has_beans(x): the coffee maker x has beans
  colored(x, k): x has the colour k
  awaiting_dispense(x): x is still for sale
  happy(x): isHappy
  neutral(x): isNeutral
  sad(x): isSad
  angry(x): isAngry
  scared(x): isScared
  dino_fed(x): DinoFed
  used(x): isUsed
  on_bullseye(x, y): the dart x is on the bull's eye of y
  unknown_condition(x, text): a condition that the mission does not define

definitions:
  inside(x, y): (not room(y) and on(x, y)) or (room(y) and located(x, y))
  near(x): beside(x) or in_hand(x)

  tray(x): pickupable(x) and receptacle(x)
  in_hand(x): holding(x) or exists(c, tray(c) and on(x, c) and holding(c))
  located(x, r): ((x = agent or in_hand(x)) and here(r)) or (not in_hand(x) and lies_in(x, r))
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
  # Here and in can_toggle, `exists` makes the alternatives one condition. Fast Downward would multiply them out.
  safe(x): not exists(z, z = x and (live(z) or (shut_a_door and not door(z) and not may_improvise)))
  touchable(x): in_reach(x) and safe(x)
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

  # Machines
  can_toggle(c, m):
    - works(c, m) and touchable(c) and not overloaded(c)
    - not exists(z, (z = c or z = m) and ((powerable(z) and not powered(z)) or barred(z)))
  can_run(m): can_toggle(m, m)
  holds_only(m, x): on(x, m) and not exists(z, z != x and on(z, m))
  made(p): present(p) or consumed(p)
  is_next(m, p): makes(m, p) and not made(p) and not exists(q, follows(p, q) and not made(q))
  fitted(x): exists(b, fuse_box(b) and on(x, b))
  in_the_dark(t): exists(s, is(s, LightSwitch_01) and exists(r, home(t, r) and home(s, r)) and not switched_on(s))
  hears(t, x): is(x, Radio_01) and switched_on(x) and (in_hand(x) or exists(r, home(t, r) and lies_in(x, r)))
  fit_to_fill(x): may_improvise or not broken(x) or wanted(broken(x))
  can_pour(x, y): pickupable(x) and fillable(y) and x != y and holding(x) and touchable(y)

  # What the mission does not declare, though the building may hold it
  no_laser_part: >
    not exists(z, is(z, Laser_Tip)) or not exists(z, is(z, Laser_CircuitBoard)) or not exists(z, is(z, Laser_ControlPanel))
  no_load(m): >
    (needs_load(m) and not exists(z, accepts(m, z) and present(z)))
    or (is(m, CoffeeMaker_01) and not exists(z, accepts(m, z)))
    or (is(m, Printer_3D) and not exists(z, cartridge(z)))
    or (is(m, VendingMachine_01) and not exists(z, sells(m, z)))

  # Disks
  can_insert(x, y): disk(x) and infectable(y) and not (is(x, Floppy_Virus) and is(y, V_Monitor_Laser)) and can_place(x, y)
  can_infect_laser(x, y): is(x, Floppy_Virus) and is(y, V_Monitor_Laser) and can_place(x, y)
  in_doubt(x, y): broken(x) or not powered(y)
  to_be_given_a_disk(y): may_improvise or named(y) or exists(g, needs_not_infected(g, y))
  to_be_stopped(y): may_improvise or named(y) or exists(m, works(y, m) and named(m))
  only_to_be_put(x, y): wanted(on(x, y)) and not wanted(infected(y)) and not wanted(not infected(y))

transitions:
  # What else is in reach, and from which side a door is met, is left to the translator. So assume the worst.
  visit(x):
    - forall(y, not beside(y) and when(wanted(not beside(y)) and not apart(x, y), beside(y)))
    - forall(r, not here(r) and when((door(x) and wanted(not here(r))) or (not door(x) and lies_in(x, r)), here(r)))
    - beside(x)
  take(x, y): visit(y) and holding(x) and not hand_free and not on(x, y)
  put(x, y):
    - visit(y) and beside(x) and on(x, y) and not holding(x) and hand_free
    - forall(r, not lies_in(x, r) and when(lies_in(y, r), lies_in(x, r)))
    - forall(z, forall(r, when(tray(x) and on(z, x), not lies_in(z, r) and when(lies_in(y, r), lies_in(z, r)))))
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
    effects: visit(x) and forall(y, when(wanted(beside(y)) and together(x, y), beside(y)))
  go_to_room(r):
    emits: goto_room(r)
    requires: room(r) and walkable(r)
    effects: forall(y, not beside(y) and not here(y)) and here(r)
  look_around:
    emits: look_around
  highlight(x):
    emits: highlight(x)
    requires: present(x)

  # The hand
  collect(x, m):
    emits: pickup(x)
    requires: makes(m, x) and can_take(x, m)
    effects: take(x, m)
  pick_up(x, y):
    emits: pickup(x)
    requires: not makes(y, x) and can_take(x, y)
    effects: take(x, y)
  pick_up_loose(x):
    emits: pickup(x)
    requires: pickupable(x) and loose(x) and hand_free and not awaiting_dispense(x) and touchable(x)
    effects: visit(x) and holding(x) and not hand_free and not loose(x) and forall(y, not on(x, y))
  place(x, y):
    emits: place(y)
    requires: can_place(x, y) and not (disk(x) and infectable(y)) and not fuse_box(y)
    preferences: may_improvise or surface(y) or has_a_purpose(x, y)
    effects:
      - put(x, y)
      - when(is(y, Embiggenator), not enlarged(x) and when(switched_on(y), enlarged(x)))
  open(x):
    emits: open(x)
    requires: openable(x) and not door(x) and not locked(x) and closed(x) and touchable(x)
    effects: visit(x) and set_open(x)
  close(x):
    emits: close(x)
    requires: openable(x) and not door(x) and not locked(x) and open(x) and touchable(x)
    effects:
      - visit(x) and set_closed(x)
      - forall(z, when(is(x, FridgeUpper_02) and powered(x) and on(z, x), chill(z)))
  break(x, h):
    emits: break(x)
    requires: breakable(x) and is(h, Hammer) and holding(h) and touchable(x)
    effects: visit(x) and broken(x)
  scan(x):
    emits: scan(x)
    requires: in_reach(x)
    preferences: wanted(scanned(x)) or asked(scan) or exists(g, needs_scanned(g, x))
    effects: visit(x) and scanned(x)
  examine(x):
    emits: examine(x)
    requires: in_reach(x)
    preferences: wanted(examined(x)) or asked(examine) or exists(g, needs_examined(g, x))
    effects: visit(x) and examined(x)

  # Doors
  walk_through(d):
    emits: goto(d)
    requires: door(d) and open(d) and walkable(d)
    effects:
      - visit(d) and forall(r, when(way_in(d, r), reached(r)))  # implied by the next, but slicing tries it first
      - forall(r, when(opens_onto(d, r), reached(r)))
    assumes: the doors join the rooms that the building file says
  open_door(d):
    emits: open(d)
    requires: door(d) and not locked(d) and closed(d) and touchable(d)
    effects: visit(d) and set_open(d) and forall(r, when(opens_onto(d, r), reached(r)))
    assumes: the doors join the rooms that the building file says
  close_door(d):
    emits: close(d)
    requires: door(d) and not locked(d) and open(d) and touchable(d)
    preferences: named(d) or asked(close) or exists(g, needs_not_open(g, d))
    effects: visit(d) and set_closed(d) and shut_a_door
  press_security_button(b):
    emits: toggle(b)
    requires: is(b, Security_Button) and can_run(b)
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
    effects: visit(c) and start(m) and forall(z, when(is(m, Embiggenator) and on(z, m), enlarged(z)))
  switch_off(c, m):
    emits: toggle(c)
    requires:
      - (ray(m) or not momentary(m)) and can_toggle(c, m) and switched_on(m) and not fitted(m)
      - not needs_load(m) or loaded(m)
    effects:
      - visit(c) and stop(m) and forall(z, when(is(m, Embiggenator) and on(z, m), not enlarged(z)))
      - forall(t, when(is(m, LightSwitch_01) and exists(r, home(m, r) and home(t, r)) and powered(t), lose_mood(t)))
  sound_alarm(m):
    emits: toggle(m)
    requires: is(m, FireAlarm_01) and can_run(m)
    effects: pulse(m, m)

  # Power
  fit_lever(x, b):
    emits: place(b)
    requires: fuse_box(b) and can_place(x, b)
    effects: put(x, b) and when(switched_on(b), set_on(x)) and when(not switched_on(b), set_off(x))
  cut_power(b, x):
    emits: toggle(x)
    requires: fuse_box(b) and is(x, FuseBox_01_Lever) and on(x, b) and switched_on(b) and touchable(x) and not barred(x)
    effects:
      - visit(b) and beside(x) and set_off(b) and set_off(x)
      - forall(z, when(feeds(b, z), lose_power(z)) and when(starves(b, z), powered(z)))
    assumes: each fuse box feeds the rooms that the building file says
  restore_power(b, x):
    emits: toggle(x)
    requires: fuse_box(b) and is(x, FuseBox_01_Lever) and on(x, b) and not switched_on(b) and touchable(x) and not barred(x)
    effects:
      - visit(b) and beside(x) and set_on(b) and set_on(x)
      - forall(z, when(feeds(b, z), powered(z)) and when(starves(b, z), lose_power(z)))
    assumes: each fuse box feeds the rooms that the building file says

  # Heat and cold
  run_microwave(m):
    emits: toggle(m)
    requires: is(m, Microwave_01) and can_run(m) and closed(m)
    effects: pulse(m, m) and forall(z, when(on(z, m), heat(z)))
  run_toaster(m):
    emits: toggle(m)
    requires: is(m, Toaster_02) and can_run(m)
    effects: pulse(m, m) and forall(z, when(on(z, m), heat(z) and when(cookable(z), cooked(z))))
  fire_freeze_ray(m, c):
    emits: toggle(c)
    requires: is(m, FreezeRay) and can_toggle(c, m) and not switched_on(m)
    effects: pulse(c, m) and forall(z, when(exists(s, aims(m, s) and on(z, s)), chill(z)))
  fire_laser(m, c):
    emits: toggle(c)
    requires:
      - is(m, Laser) and can_toggle(c, m) and not switched_on(m)
      - exists(z, is(z, Laser_Tip) and on(z, m))
      - exists(z, is(z, Laser_CircuitBoard) and on(z, m))
      - exists(z, is(z, Laser_ControlPanel) and on(z, m))
    effects: pulse(c, m) and forall(z, when(exists(s, aims(m, s) and on(z, s)), heat(z)))

  # Disks. No source says whether a broken one works, or one in a monitor without power.
  insert_disk(x, y):
    emits: place(y)
    requires: can_insert(x, y) and not broken(x) and powered(y)
    preferences: to_be_given_a_disk(y)
    effects: load_disk(x, y)
  infect_laser(x, y):
    emits: place(y)
    requires: can_infect_laser(x, y) and not broken(x) and powered(y)
    preferences: to_be_stopped(y)
    effects: load_disk(x, y) and halt(y)
    assumes: the virus stops a running laser
  chance_disk(x, y):
    emits: place(y)
    requires: can_insert(x, y) and in_doubt(x, y)
    preferences: to_be_given_a_disk(y) and (may_chance_a_disk or only_to_be_put(x, y))
    effects: load_disk(x, y)
    assumes: a disk works even if it is broken or the monitor has no power
  chance_virus_on_laser(x, y):
    emits: place(y)
    requires: can_infect_laser(x, y) and in_doubt(x, y)
    preferences: may_chance_a_disk
    effects: load_disk(x, y) and halt(y)
    assumes:
      - the virus stops a running laser
      - a disk works even if it is broken or the monitor has no power

  # Machines that change or make things
  repair(m):
    emits: toggle(m)
    requires:
      - is(m, YesterdayMachine_01) and can_run(m) and closed(m) and loaded(m)
      - not exists(z, has_past(z) and on(z, m))
    effects:
      - pulse(m, m) and forall(z, when(on(z, m), not broken(z) and not eaten(z)))
      - forall(z, forall(k, when(on(z, m), not colored(z, k) and when(usual_color(z, k), colored(z, k)))))
    assumes: the time machine repairs and restores its load, and resets its colour
  turn_back(m, p, x):
    emits: toggle(m)
    requires: is(m, YesterdayMachine_01) and has_past(x) and yields(x, p) and is_next(m, p) and holds_only(m, x)
      and can_run(m) and closed(m)
    effects: pulse(m, m) and consume(x) and spawn(m, p)
    assumes: the time machine turns a carrot into its yesterdayState
  make_carrot(m, p, x):
    emits: toggle(m)
    requires: is(m, EAC_Machine) and pickupable(x) and x != p and is_next(m, p) and holds_only(m, x) and can_run(m)
    effects: pulse(m, m) and consume(x) and spawn(m, p)
    assumes: the carrot machine replaces its load with a new carrot
  change_color(m, c):
    emits: toggle(c)
    requires: is(m, ColorChangerStation) and can_toggle(c, m) and (stocked(m) or loaded(m))
    effects: pulse(c, m) and forall(z, forall(k, when(on(z, m), not colored(z, k) and when(tints(c, k), colored(z, k)))))
    assumes: the colour changer gives its load the colour of the button
  run_empty_printer(m):
    emits: toggle(m)
    requires: is(m, Printer_3D) and stocked(m) and not loaded(m) and can_run(m)
    effects: pulse(m, m)
    assumes: the printer runs with no cartridge declared, as it does in a recorded run
  print(m, p, x):
    emits: toggle(m)
    requires: is(m, Printer_3D) and cartridge(x) and yields(x, p) and is_next(m, p) and holds_only(m, x) and can_run(m)
    effects: pulse(m, m) and spawn(m, p)
    assumes: each cartridge prints the product that cartridges.csv says
  dispense(m, c):
    emits: toggle(c)
    requires: is(m, VendingMachine_01) and can_toggle(c, m) and exists(z, sells(m, z) and awaiting_dispense(z))
    effects: pulse(c, m) and forall(z, when(sells(m, z), not awaiting_dispense(z)))
    assumes: any button of a vending machine releases all its stock

  # Liquids, cereal and coffee
  fill(x, s):
    emits: fill(s)
    requires: >
      is(s, KitchenCounterSink_01) and pickupable(x) and fillable(x) and holding(x) and not filled(x)
      and touchable(s) and switched_on(s)
    preferences:
      - may_improvise or vessel(x) or wanted(filled(x)) or wanted(filled_with(x, water))
      - fit_to_fill(x)
    effects: visit(s) and filled(x) and filled_with(x, water)
  clean(x, s):
    emits: clean(s)
    requires: is(s, KitchenCounterSink_01) and dirtyable(x) and holding(x) and dirty(x) and touchable(s) and switched_on(s)
    effects: visit(s) and clean(x) and not dirty(x)
  pour_away(x, s):
    emits: pour(s)
    requires: is(s, KitchenCounterSink_01) and fillable(x) and can_pour(x, s) and filled(x)
    effects: visit(s) and empty(x)
    assumes: what is poured into a sink drains away
  pour(l, y, x):
    emits: pour(y)
    requires:
      - is(l, liquid) and fillable(x) and filled_with(x, l) and can_pour(x, y) and not filled(y)
      - not is(y, KitchenCounterSink_01) and not (is(x, CoffeeBeans_01) and is(y, CoffeeMaker_01))
    preferences:
      - >
        may_improvise or wanted(filled_with(y, l)) or wanted(filled(y)) or exists(g, needs_filled_with(g, y, l))
        or (is(y, CoffeeMaker_01) and l = water) or (is(y, CoffeeUnMaker_01) and l = coffee) or asked(pour)
      - fit_to_fill(y)
    effects: visit(y) and empty(x) and filled(y) and filled_with(y, l)
  pour_cereal(x, y):
    emits: pour(y)
    requires: is(x, Cereal_Box_01) and is(y, Bowl_01) and can_pour(x, y)
    preferences: fit_to_fill(y)
    effects: visit(y) and has_cereal(y)
    assumes: cereal pours into a bowl, before or after the milk
  pour_beans(x, y):
    emits: pour(y)
    requires: is(x, CoffeeBeans_01) and is(y, CoffeeMaker_01) and can_pour(x, y)
    effects: visit(y) and has_beans(y)
    assumes: beans are poured into the coffee maker
  brew(m, x):
    emits: toggle(m)
    requires: is(m, CoffeeMaker_01) and fillable(x) and pickupable(x) and holds_only(m, x) and filled(m) and can_run(m)
    effects:
      - pulse(m, m)
      - when(filled_with(m, water) and has_beans(m) and not filled(x), empty(m) and filled(x) and filled_with(x, coffee))
    assumes: the coffee maker brews from water and beans
  run_idle_unmaker(m):
    emits: toggle(m)
    requires: is(m, CoffeeUnMaker_01) and can_run(m) and (not filled_with(m, coffee) or loaded(m))
    effects: pulse(m, m)
  unmake_coffee(m, p):
    emits: toggle(m)
    requires: is(m, CoffeeUnMaker_01) and is_next(m, p) and filled_with(m, coffee) and not loaded(m) and can_run(m)
    effects: pulse(m, m) and empty(m) and spawn(m, p)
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
    effects: pulse(t, t) and lose_mood(t)

mutex_groups:
  - at_most_one: holding(_) or hand_free
    because: the robot has one hand
  - at_most_one: holding(x) or on(x, _)
    because: a thing is in one place at a time
  - at_most_one: on(_, y)
    if: one_anchor(y)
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
    if: not exists(r, wanted(not here(r)))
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
  # A mission is only a patch on a furnished building, so what it leaves out proves nothing.
  - facts: activated(x)
    if: no_laser_part and is(x, Laser, V_Monitor_Laser)
    because: the mission does not declare every part of the laser, and whether it starts assembled is not published
  - facts: hot(x) or cold(x)
    if: no_laser_part and heatable(x) and not hot(x) and (wanted(hot(x)) or wanted(not cold(x)) or exists(g, needs_hot(g, x)))
    because: only the laser is left to heat with, the mission does not declare all its parts, and it may start assembled
  - facts: activated(x) or switched_on(x) or switched_off(x)
    if: exists(m, (m = x or works(x, m)) and no_load(m))
    because: the mission declares nothing to load the machine with, and what else the building holds is not published
  - facts: broken(x)
    if: breakable(x) and not broken(x) and not exists(z, is(z, Hammer) and present(z))
    because: the mission declares no Hammer, and what else the building holds is not published
  - facts: infected(x)
    if: >
      infectable(x) and ((infected(x) and not exists(z, is(z, Floppy_AntiVirus)))
      or (not infected(x) and not exists(z, is(z, Floppy_Virus))))
    because: the mission does not declare the disk for this, and what else the building holds is not published
  - facts: has_cereal(x)
    if: is(x, Bowl_01) and not has_cereal(x) and not exists(z, is(z, Cereal_Box_01))
    because: the mission declares no cereal box, and what else the building holds is not published
  - facts: filled_with(x, l)
    if: >
      fillable(x) and not filled_with(x, l) and (wanted(filled_with(x, l)) or exists(g, needs_filled_with(g, x, l)))
      and not is(x, KitchenCounterSink_01) and (not exists(z, filled_with(z, l)) or not exists(z, vessel(z)))
    because: the mission declares no source of the liquid or no vessel for it, and what else the building holds is not published
  - facts: filled(x) or has_beans(x) or present(x)
    if: >
      named(x) and not exists(z, vessel(z))
      and (is(x, CoffeeMaker_01, CoffeeUnMaker_01) or (is(x, CoffeeBeans_01) and not present(x)))
    because: the mission declares no vessel, and what else the building holds is not published
  - facts: present(x)
    if: named(x) and not present(x) and exists(m, makes(m, x) and no_load(m))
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
