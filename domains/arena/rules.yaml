# Alexa Arena (manual, build v1_14_1), as rules. docs/rules.md explains the format.
# A rule costs the number of Arena's actions that it stands for, so a plan costs the length of its program.
# `requires` and `effects` say what the simulator does, for every goal. Only `preferences` look at the goal.
version: 1
world: arena

types:
  # A room of the office building
  room: room(x)
  # Water, milk or coffee
  liquid: is(x, liquid)
  # What an item may be painted
  color: is(x, color)
  # What the robot can pick up
  item: pickupable(x)
  # Breaks things
  hammer - item: is(x, Hammer)
  # Carries the virus or its cure
  disk - item: disk(x)
  # Tells the printer what to make
  cartridge - item: cartridge(x)
  # Works the fuse box that it is fitted in
  lever - item: is(x, FuseBox_01_Lever)
  # The first of the three parts that the laser needs
  laser_tip - item: is(x, Laser_Tip)
  # The laser's second part
  circuit_board - item: is(x, Laser_CircuitBoard)
  # The laser's third part
  control_panel - item: is(x, Laser_ControlPanel)
  # Takes cereal as well as a liquid
  bowl - item: is(x, Bowl_01)
  # Never runs out
  cereal_box - item: is(x, Cereal_Box_01)
  # For the coffee maker
  coffee_beans - item: is(x, CoffeeBeans_01)
  # Plays music while it is on
  radio - item: is(x, Radio_01)
  # Furniture, a machine, or anything else that the robot cannot pick up
  fixture: fixture(x)
  # Joins two rooms
  door - fixture: door(x)
  # Lies in front of a door
  puddle - fixture: is(x, WaterPuddle_01)
  # Feeds the devices on its circuit
  fuse_box - fixture: fuse_box(x)
  # Lights its room
  light_switch - fixture: is(x, LightSwitch_01)
  # Takes a disk
  monitor - fixture: infectable(x)
  # Fills and cleans while its tap runs
  sink - fixture: is(x, KitchenCounterSink_01)
  # Heats its load
  microwave - fixture: is(x, Microwave_01)
  # Heats and cooks its load
  toaster - fixture: is(x, Toaster_02)
  # Heats what is on the red shelf
  laser - fixture: is(x, Laser)
  # Chills what is on the blue shelf
  freeze_ray - fixture: is(x, FreezeRay)
  # Restores its load
  time_machine - fixture: is(x, YesterdayMachine_01)
  # Turns its load into a carrot
  carrot_machine - fixture: is(x, EAC_Machine)
  # Paints its load
  color_changer - fixture: is(x, ColorChangerStation)
  # Makes an item
  printer - fixture: is(x, Printer_3D)
  # Releases its stock
  vending_machine - fixture: is(x, VendingMachine_01)
  # Turns water and beans into coffee
  coffee_maker - fixture: is(x, CoffeeMaker_01)
  # Turns coffee into beans
  coffee_unmaker - fixture: is(x, CoffeeUnMaker_01)
  # Flips the security doors
  security_button - fixture: is(x, Security_Button)
  # The fire alarm
  alarm - fixture: is(x, FireAlarm_01)
  # The emotion tester, a robot's head that has moods
  tester - fixture: is(x, TAMPrototypeHead_01)

constants: [water - liquid, coffee - liquid]

relaxations:
  may_improvise: use any receptacle or vessel, and give any item to a machine
  may_chance_a_disk: rely on a broken disk, or on a monitor without power

predicates:
  # The manual's properties
  pickupable(x): x can be picked up
  fixture(x): x is an object that cannot be picked up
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

  # What objects are for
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

  # A receptacle has anchor points, each of which holds one item
  accepts(holder, item): some anchor of the holder takes the item
  one_anchor(holder): the holder takes one item
  two_anchors(holder): the holder takes two items
  three_anchors(holder): the holder takes three items
  four_anchors(holder): the holder takes four items
  crammed_with(holder, x): the holder takes more than four, starts full, and x is one of them
  roomy(holder): the holder starts with room for two more
  bulky(item, holder): only some anchors of the holder take the item
  made_for(item, device): the item is a cartridge, part or disk for the device
  same_anchor(item, other): the two fit the same keyed anchor of the laser

  # The building
  room(x): x is a room
  door(x): x is a door between two rooms
  spot(x): the robot can stand at x, which is furniture, a door, or a thing that starts on the floor
  home(x, room): x is approached from the room at the start; a door has two
  fixed_at(x, spot): x is the spot, or a fixture on it
  movable(x): x can be carried, by itself or on a plate, or is yet to be made
  reached(room): doors and passages join the room to the one where the robot starts
  opens_onto(door, room): no other door lies between the door and the room
  on_route(door, from_room, to_room): the usual route between the rooms leads through the door
  security_door(door): the security button flips the door
  past_puddle(x, puddle): x is the puddle, or the door behind it
  wets(puddle, cord): the cord lies in the puddle
  blocked_by(x, machine): x cannot be approached until the machine is on

  # The machines
  works(control, machine): toggling the control works the machine, which may be the control itself
  shows(control, machine): the control is on when the machine is
  aims(ray, shelf): the ray points at the shelf
  feeds(fuse_box, device): the device has power while the fuse box is on
  starves(fuse_box, device): the device has power while the fuse box is off
  tints(button, color): the button gives the colour
  usual_color(item, color): things of the item's type have the colour
  stocked(machine): the machine is taken to run with nothing declared in it
  sells(machine, x): x starts in the vending machine
  makes(machine, product): the product has an id that the machine gives
  follows(product, earlier): the earlier id is given just before the product's
  yields(source, product): the cartridge or carrot gives a product of this type
  has_past(x): the time machine replaces x

  # The mission
  in_mission(x): the mission's own goal names x
  starts_present(x): the object or liquid x exists at the start
  starts_on(x, holder): x is in or on the holder at the start
  starts_laden(x): something lies on x at the start

  # What is guessed about the building
  guessed_room(x): the room of x is a guess
  guessed_open(x): whether x starts open is a guess
  guessed_switched_on(x): whether x starts switched on is a guess

  # What Arena may allow though it is not published. No action makes these true
  wrongly_placed(x, room): the guess whether x is in the room is wrong
  found_way: the robot has found a way that the floor plan does not show
  found_hammer: the robot has found a hammer that the mission does not declare
  found_load: the robot has found a load or a part that the mission does not declare
  found_vessel: the robot has found a vessel that the mission does not declare
  found_dirty_dish: the robot has found a dirty dish that the mission does not declare

  # A mission's condition for using x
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
  needs_inside(x, y, holder): x can be used only if y is in the holder
  needs_colored(x, y, color): x can be used only if y has the colour
  needs_filled_with(x, y, liquid): x can be used only if y holds the liquid

  # The robot
  here(room): the robot is in the room
  beside(x): the robot stands at x
  holding(x): x is in the hand
  hand_free: the robot's hand is free
  shut_a_door: the robot has closed a door

  # Where things are
  present(x): x exists
  consumed(x): a machine has replaced x
  on(x, holder): x is directly in or on the holder
  loose(item): the item lies in no receptacle
  lies_in(x, room): x is in the room, unless it is being carried

  # The states of things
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
  filled_with(x, liquid): x holds the liquid
  has_cereal(x): x has cereal in it
  has_beans(x): the coffee maker x has beans
  colored(x, color): x has the colour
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

  # For users' rule files. No rule below reads these
  mounted(x, y): x and y are parts of one piece of furniture
  way_in(door, room): the usual route from the start to the room leads through the door
  past_security(button, room): never true, since `passable` tests each door as it is

definitions:
  # x is in the receptacle or room
  inside(x, place): >
    (not room(place) and on(x, place))
    or (room(place) and located(x, place) and not misjudged(x, place))
    or (room(place) and misjudged(x, place) and not located(x, place))
  # x is within the robot's reach, though it may be shut in
  near(x): present(x) and (beside(x) or (movable(x) and (lies_beside(x) or in_hand(x))))
  # x lies in or on what the robot stands at, by itself or on a tray.
  # The second case covers the first, which is there so that a relaxed plan goes to x and does not move it
  lies_beside(x): >
    exists(holder, starts_on(x, holder) and on(x, holder) and beside(holder))
    or exists(holder, on(x, holder) and beside(holder))
    or exists(plate, tray(plate) and on(x, plate) and exists(holder, on(plate, holder) and beside(holder)))
  # x is an item that carries others
  tray(x): pickupable(x) and (receptacle(x) or starts_laden(x))
  # The robot carries x, by itself or on a tray
  in_hand(x): holding(x) or exists(plate, tray(plate) and on(x, plate) and holding(plate))
  # x, which may be the robot, is in the room
  located(x, room): ((x = agent or in_hand(x)) and here(room)) or (not in_hand(x) and lies_in(x, room))
  # The guess whether x is in the room is wrong
  misjudged(x, room): guessed_room(x) and wrongly_placed(x, room)
  # x lies on a tray that lies on another
  stacked(x): exists(top, tray(top) and on(x, top) and exists(bottom, tray(bottom) and on(top, bottom)))

  # Touching x kills the robot
  live(x): powered(x) and (sparking(x) or (is(x, Broken_Cord_01) and switched_on(x)))
  # The robot survives touching x
  safe(x): not live(x)
  # x is a puddle in which a live cord lies, or the door behind one
  electrified(x): exists(puddle, past_puddle(x, puddle) and exists(cord, wets(puddle, cord) and live(cord)))
  # The robotic arm or the forklift is in the way of x
  blocked(x): exists(machine, blocked_by(x, machine) and not switched_on(machine))

  # The robot can walk through the door
  passable(door): open(door) and not electrified(door)
  # Every door on the usual route between the rooms is passable
  route_is_clear(from_room, to_room): forall(door, not on_route(door, from_room, to_room) or passable(door))
  # One Goto leads from room to room: by the usual route, or through another door and by the usual route from there
  can_walk(from_room, to_room): >
    route_is_clear(from_room, to_room) or exists(door, opens_onto(door, from_room) and passable(door)
    and exists(next_room, opens_onto(door, next_room) and route_is_clear(next_room, to_room)))
  # One Goto leads from the robot's room to this one
  has_way_to(room): (reached(room) and exists(from_room, here(from_room) and can_walk(from_room, room))) or found_way
  # The robot can walk to x, which is a room or stands in one
  walkable(x):
    - in_room_of(x) or exists(room, home(x, room) and has_way_to(room))
    - not electrified(x) and not blocked(x)
  # The robot is in the room from which x is approached
  in_room_of(x): exists(room, home(x, room) and here(room))
  # x is in the robot's room, and the robot can walk up to it
  can_approach(x): in_room_of(x) and walkable(x)
  # x is a spot, and has not been picked up from the floor
  in_place(x): spot(x) and (not pickupable(x) or loose(x))

  # x is in a closed receptacle, by itself or on a tray
  shut_in(x): >
    exists(holder, (on(x, holder) and closed(holder))
    or (tray(holder) and on(x, holder) and exists(outer, on(holder, outer) and closed(outer))))
  # x is on the ceiling over a running gravity pad, by itself or on a tray
  afloat(x): >
    exists(pad, is(pad, GravityPad) and switched_on(pad)
    and (on(x, pad) or exists(plate, tray(plate) and on(x, plate) and on(plate, pad))))
  # The robot can interact with x
  in_reach(x): near(x) and not shut_in(x) and not (movable(x) and afloat(x))
  # The robot can handle x and survive
  touchable(x): in_reach(x) and safe(x)
  # The mission's condition for using x is not met
  barred(x): >
    exists(y, guarded(x) and not excused(x) and (needs_more(x, y)
    or (needs_switched_on(x, y) and not switched_on(y)) or (needs_not_switched_on(x, y) and switched_on(y))
    or (needs_open(x, y) and not open(y)) or (needs_not_open(x, y) and open(y))
    or (needs_powered(x, y) and not powered(y)) or (needs_not_powered(x, y) and powered(y))
    or (needs_broken(x, y) and not broken(y)) or (needs_not_broken(x, y) and broken(y))
    or (needs_not_infected(x, y) and infected(y)) or (needs_not_dirty(x, y) and dirty(y))
    or (needs_hot(x, y) and not hot(y)) or (needs_cold(x, y) and not cold(y))
    or (needs_scanned(x, y) and not scanned(y)) or (needs_examined(x, y) and not examined(y))
    or (needs_holding(x, y) and not holding(y)) or exists(holder, needs_inside(x, y, holder) and not on(y, holder))
    or exists(color, needs_colored(x, y, color) and not colored(y, color))
    or exists(liquid, needs_filled_with(x, y, liquid) and not filled_with(y, liquid))))

  # The holder has a free anchor for the item. Beyond four anchors, only a holder that starts full is counted
  has_room(holder, item):
    - not exists(x, on(x, holder) and (one_anchor(holder) or (is(holder, Laser) and same_anchor(item, x))))
    - not count(2, x, two_anchors(holder) and on(x, holder))
    - not count(3, x, three_anchors(holder) and on(x, holder))
    - not count(4, x, four_anchors(holder) and on(x, holder))
    - not exists(x, two_anchors(holder) and bulky(item, holder) and bulky(x, holder) and on(x, holder))
    - not count(2, x, four_anchors(holder) and bulky(item, holder) and bulky(x, holder) and on(x, holder))
    - not exists(x, crammed_with(holder, x)) or exists(x, crammed_with(holder, x) and not on(x, holder))
  # The robot holds the item, and can place it in the holder
  can_place(item, holder):
    - accepts(holder, item) and holding(item) and touchable(holder) and not on(holder, item)
    - not closed(holder) and has_room(holder, item) and not barred(holder)
  # The holder is a running gravity pad or embiggenator, or lies on one
  pinned(holder): exists(pad, pad(pad) and (pad = holder or on(holder, pad)) and switched_on(pad))
  # The robot can take the item out of the holder
  can_take(item, holder):
    - pickupable(item) and receptacle(holder) and hand_free and present(item) and on(item, holder)
    - in_reach(holder) and not closed(holder) and not pinned(holder) and not awaiting_dispense(item) and safe(item)
  # The robot holds the source, and can pour from it into the target
  can_pour(source, target):
    - pickupable(source) and fillable(target) and source != target and holding(source) and touchable(target)

  # The device has what power it needs, and the mission allows its use
  ready(device): (not powerable(device) or powered(device)) and not barred(device)
  # The robot can work the machine through the control
  can_toggle(control, machine):
    - works(control, machine) and touchable(control) and not overloaded(control)
    - ready(control) and ready(machine)
  # The robot can work the machine directly
  can_run(machine): works(machine, machine) and touchable(machine) and not overloaded(machine) and ready(machine)
  # Something is in the machine
  loaded(machine): exists(x, on(x, machine))
  # x is in the machine, and nothing else is
  holds_only(machine, x): on(x, machine) and not exists(other, other != x and on(other, machine))
  # The machine has more in it than it takes, as a mission may start it
  overfull(machine): one_anchor(machine) and count(2, x, on(x, machine))
  # The product has been made
  made(product): present(product) or consumed(product)
  # The product has the next id that the machine will give
  is_next(machine, product):
    - makes(machine, product) and not made(product)
    - not exists(earlier, follows(product, earlier) and not made(earlier))
  # The machine has made every product that the problem names
  out_of_ids(machine): not exists(product, makes(machine, product) and not made(product))
  # x is a lever in a fuse box
  fitted(x): exists(box, fuse_box(box) and on(x, box))
  # The light is off in the room of the emotion tester
  in_the_dark(tester): >
    exists(light, is(light, LightSwitch_01) and exists(room, home(tester, room) and home(light, room))
    and not switched_on(light))
  # A radio plays in the room of the emotion tester
  hears(tester, radio):
    - is(radio, Radio_01) and switched_on(radio) and exists(room, home(tester, room) and located(radio, room))

  # The disk can go into the monitor, and is not the virus for the laser's
  can_insert(disk, monitor): not (is(disk, Floppy_Virus) and is(monitor, V_Monitor_Laser)) and can_place(disk, monitor)
  # The disk is the virus, and can go into the laser's monitor
  can_infect_laser(disk, monitor): is(disk, Floppy_Virus) and is(monitor, V_Monitor_Laser) and can_place(disk, monitor)
  # The disk is broken or the monitor has no power, and no source says whether it then works
  in_doubt(disk, monitor): broken(disk) or not powered(monitor)

  # The mission declares no hammer
  no_hammer: not exists(x, is(x, Hammer) and starts_present(x))
  # The mission declares no bowl, mug or pot
  no_vessel: not exists(x, vessel(x) and starts_present(x))
  # Nothing holds the liquid at the start, and nothing makes it
  no_source(liquid):
    - not starts_present(liquid)
    - not exists(x, (liquid = water and is(x, KitchenCounterSink_01)) or (liquid = coffee and is(x, CoffeeMaker_01)))
  # The mission declares nothing that the holder takes
  nothing_fits(holder): not exists(x, accepts(holder, x) and starts_present(x))
  # The mission lacks one of the laser's three parts
  no_laser_part: >
    not exists(x, is(x, Laser_Tip)) or not exists(x, is(x, Laser_CircuitBoard))
    or not exists(x, is(x, Laser_ControlPanel))
  # The mission declares nothing to load the machine with
  no_load(machine): >
    ((needs_load(machine) or is(machine, CoffeeMaker_01)) and nothing_fits(machine))
    or (is(machine, Printer_3D) and not exists(x, cartridge(x)))
    or (is(machine, VendingMachine_01) and not exists(x, sells(machine, x)))

  # For preferences only, since these look at the goal or at a relaxation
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
    or (needs_load(y) and expendable(x) and to_be_run(y) and not (is(y, EAC_Machine) and (vessel(x) or has_past(x))))
    or (is(y, Laser) and laser_part(x)) or (is(y, Printer_3D) and cartridge(x)) or is(y, CoffeeMaker_01)
  fit_to_fill(x): may_improvise or not broken(x) or wanted(broken(x))
  to_be_given_a_disk(y): may_improvise or named(y) or exists(g, needs_not_infected(g, y))
  to_be_stopped(y): may_improvise or named(y) or exists(m, works(y, m) and named(m))
  only_to_be_put(x, y): wanted(on(x, y)) and not wanted(infected(y)) and not wanted(not infected(y))

  # For users' rule files. No rule below uses those that follow
  together(x, y): >
    exists(spot, fixed_at(x, spot) and fixed_at(y, spot)) or on(x, y) or on(y, x)
    or exists(holder, on(y, holder) and (mounted(x, holder) or on(x, holder)))
  standing(x): not pickupable(x) and not exists(holder, on(x, holder))
  apart(x, y): standing(x) and standing(y) and not mounted(x, y)
  # Where a walk to x ends. A door is met from its first side if there is a way to that
  met_in(x, room): >
    (lies_in(x, room) and (not door(x) or has_way_to(room)))
    or (door(x) and home(x, room) and not lies_in(x, room) and not exists(q, lies_in(x, q) and has_way_to(q)))
  sealed(x): closed(x) or blocked(x)

transitions:
  stand_at(spot): forall(x, not beside(x) and when(fixed_at(x, spot), beside(x)))
  # For a user's rule that leaves the walk to x to the translator. That walk has no cost, so it must not serve the plan
  # as travel: afterwards the robot has to walk again, and is near only what the goal would not have it near.
  visit(x):
    - forall(y, when(not near(x), not beside(y) and when(wanted(not beside(y)) and together(x, y), beside(y))))
    - forall(room, when(not near(x) and not (door(x) and in_room_of(x)), not here(room)))
    - forall(room, when(not near(x) and not (door(x) and in_room_of(x)) and met_in(x, room), here(room)))
  set_down(x, holder): forall(room, not lies_in(x, room) and when(lies_in(holder, room), lies_in(x, room)))
  take(item, holder): holding(item) and not hand_free and not on(item, holder)
  put(item, holder):
    - on(item, holder) and not holding(item) and hand_free and set_down(item, holder)
    - forall(load, when(tray(item) and on(load, item), set_down(load, holder)))
  set_open(x): open(x) and not closed(x)
  set_closed(x): closed(x) and not open(x)
  set_on(x): switched_on(x) and not switched_off(x)
  set_off(x): switched_off(x) and not switched_on(x)
  start(machine): set_on(machine) and forall(display, when(shows(display, machine), set_on(display)))
  stop(machine): set_off(machine) and forall(display, when(shows(display, machine), set_off(display)))
  pulse(control, machine): activated(control) and activated(machine)
  heat(x): when(heatable(x), hot(x) and not cold(x) and when(is(x, Floppy_Virus), broken(x)))
  chill(x): when(chillable(x), cold(x) and not hot(x))
  load_disk(disk, monitor):
    - put(disk, monitor)
    - when(is(disk, Floppy_Virus), infected(monitor)) and when(not is(disk, Floppy_Virus), not infected(monitor))
  halt(monitor): forall(laser, when(works(monitor, laser), stop(laser)))
  empty(x): not filled(x) and forall(contents, not filled_with(x, contents))
  lose_power(x): not powered(x) and not overloaded(x) and not sparking(x)
  lose_mood(x): not happy(x) and not neutral(x) and not sad(x) and not angry(x) and not scared(x)
  spawn(machine, product):
    - present(product) and on(product, machine)
    - forall(room, when(home(machine, room), lies_in(product, room)))
    - forall(color, when(usual_color(product, color), colored(product, color)))
    - when(toggleable(product), switched_off(product)) and when(openable(product), closed(product))
    - when(dirtyable(product), clean(product))
  cease(x): consumed(x) and not present(x) and forall(room, not lies_in(x, room))
  vanish(x): cease(x) and forall(holder, not on(x, holder))
  consume(item): vanish(item) and forall(load, when(tray(item) and on(load, item), cease(load) and not on(load, item)))

rules:
  # A Goto to an object costs 2, since a Look Around comes first: a mask needs the target in the last frames.

  # Walk up to a spot in the robot's room. All that is on it comes within reach. At a door, the robot stays on its side
  walk_to(spot):
    emits: goto(spot)
    cost: 2
    requires: in_place(spot) and can_approach(spot)
    effects: stand_at(spot)
  # Walk into a room. Arena finds the way, through any number of doors
  go_to_room(room):
    emits: goto_room(room)
    requires: room(room) and has_way_to(room) and walkable(room)
    effects: forall(other_room, not here(other_room)) and here(room) and forall(x, not beside(x))
  # Looking around changes nothing
  look_around:
    emits: look_around
  # Nor does a Goto to a thing that is within reach
  go_to(x):
    emits: goto(x)
    cost: 2
    requires: not door(x) and near(x)
  # Nor does a Goto to a door that is. The way through it is a Goto to the room beyond
  walk_through(door):
    emits: goto(door)
    cost: 2
    requires: door(door) and near(door)
  # Point an object out to the user
  highlight(x):
    emits: highlight(x)
    requires: present(x)

  # Take a product out of the machine that made it
  collect(item, machine):
    emits: pickup(item)
    requires: pickupable(item) and makes(machine, item) and can_take(item, machine)
    effects: take(item, machine)
  # Take an item out of any other receptacle
  pick_up(item, holder):
    emits: pickup(item)
    requires: pickupable(item) and not makes(holder, item) and can_take(item, holder)
    effects: take(item, holder)
  # Pick up an item that lies in no receptacle
  pick_up_loose(item):
    emits: pickup(item)
    requires: pickupable(item) and loose(item) and hand_free and not awaiting_dispense(item) and touchable(item)
    effects: holding(item) and not hand_free and not loose(item) and forall(holder, not on(item, holder))
  # Place the held item. On the embiggenator it is giant just if that is on
  place(item, holder):
    emits: place(holder)
    requires:
      - pickupable(item) and can_place(item, holder)
      - not (disk(item) and infectable(holder)) and not fuse_box(holder)
    preferences: may_improvise or surface(holder) or has_a_purpose(item, holder)
    effects:
      - put(item, holder)
      - when(is(holder, Embiggenator), not enlarged(item) and when(switched_on(holder), enlarged(item)))
  # Open a container
  open(x):
    emits: open(x)
    requires: openable(x) and not door(x) and not locked(x) and closed(x) and touchable(x)
    effects: set_open(x)
  # Close a container. A freezer with power then chills what is in it
  close(x):
    emits: close(x)
    requires: openable(x) and not door(x) and not locked(x) and open(x) and touchable(x)
    effects:
      - set_closed(x)
      - forall(load, when(is(x, FridgeUpper_02) and powered(x) and on(load, x), chill(load)))
  # Break something with the hammer
  break(x, hammer):
    emits: break(x)
    requires: breakable(x) and is(hammer, Hammer) and holding(hammer) and touchable(x)
    effects: broken(x)
  # Scan an object, which is safe even if it is live
  scan(x):
    emits: scan(x)
    requires: in_reach(x)
    preferences: to_be_scanned(x)
    effects: scanned(x)
  # Examine an object, such as a sticky note
  examine(x):
    emits: examine(x)
    requires: in_reach(x)
    preferences: to_be_examined(x)
    effects: examined(x)

  # Open a door between two rooms
  open_door(door):
    emits: open(door)
    requires: door(door) and not locked(door) and closed(door) and touchable(door)
    effects: set_open(door)
    assumes: the doors join the rooms that the building file says
  # Close a door between two rooms
  close_door(door):
    emits: close(door)
    requires: door(door) and not locked(door) and open(door) and touchable(door)
    preferences: named(door) or asked(close) or exists(g, needs_not_open(g, door))
    effects: set_closed(door) and shut_a_door
  # The security button opens each security door that is closed, and closes each that is open
  press_security_button(button):
    emits: toggle(button)
    requires: is(button, Security_Button) and can_run(button)
    effects:
      - pulse(button, button)
      - forall(door, when(security_door(door) and open(door), set_closed(door)))
      - forall(door, when(security_door(door) and not open(door), set_open(door)))
    assumes: the security button works the doors that the building file says

  # Switch on what stays on: a tap, a light, a radio, the robotic arm, the forklift, a pad or the portal
  switch_on(control, machine):
    emits: toggle(control)
    requires:
      - not momentary(machine) and can_toggle(control, machine) and not switched_on(machine) and not fitted(machine)
      - not needs_load(machine) or loaded(machine)
    effects: start(machine) and forall(load, when(is(machine, Embiggenator) and on(load, machine), enlarged(load)))
  # Switch off one of those, or a running ray. Darkness ends the mood of an emotion tester
  switch_off(control, machine):
    emits: toggle(control)
    requires:
      - ray(machine) or not momentary(machine)
      - can_toggle(control, machine) and switched_on(machine) and not fitted(machine)
      - not needs_load(machine) or loaded(machine)
    effects:
      - stop(machine) and forall(load, when(is(machine, Embiggenator) and on(load, machine), not enlarged(load)))
      - >
        forall(tester, when(is(machine, LightSwitch_01) and is(tester, TAMPrototypeHead_01) and powered(tester)
        and exists(room, home(machine, room) and home(tester, room)), lose_mood(tester)))
  # Sound the fire alarm
  sound_alarm(alarm):
    emits: toggle(alarm)
    requires: is(alarm, FireAlarm_01) and can_run(alarm)
    effects: pulse(alarm, alarm)

  # Fit a lever in a fuse box. It takes on the state of the box
  fit_lever(lever, box):
    emits: place(box)
    requires: is(lever, FuseBox_01_Lever) and fuse_box(box) and can_place(lever, box)
    effects: put(lever, box) and when(switched_on(box), set_on(lever)) and when(not switched_on(box), set_off(lever))
  # Pull the lever of a fuse box that is on. Losing power ends an overload and sparking
  cut_power(box, lever):
    emits: toggle(lever)
    requires:
      - fuse_box(box) and is(lever, FuseBox_01_Lever) and on(lever, box) and switched_on(box)
      - touchable(lever) and not barred(lever)
    effects:
      - set_off(box) and set_off(lever)
      - forall(device, when(feeds(box, device), lose_power(device)) and when(starves(box, device), powered(device)))
    assumes: each fuse box feeds the rooms that the building file says
  # Pull the lever of a fuse box that is off
  restore_power(box, lever):
    emits: toggle(lever)
    requires:
      - fuse_box(box) and is(lever, FuseBox_01_Lever) and on(lever, box) and not switched_on(box)
      - touchable(lever) and not barred(lever)
    effects:
      - set_on(box) and set_on(lever)
      - forall(device, when(feeds(box, device), powered(device)) and when(starves(box, device), lose_power(device)))
    assumes: each fuse box feeds the rooms that the building file says

  # The closed microwave heats its load. Heat breaks the virus disk
  run_microwave(microwave):
    emits: toggle(microwave)
    requires: is(microwave, Microwave_01) and can_run(microwave) and closed(microwave)
    effects: pulse(microwave, microwave) and forall(load, when(on(load, microwave), heat(load)))
  # The toaster heats its load, and cooks bread
  run_toaster(toaster):
    emits: toggle(toaster)
    requires: is(toaster, Toaster_02) and can_run(toaster)
    effects:
      - pulse(toaster, toaster)
      - forall(load, when(on(load, toaster), heat(load) and when(cookable(load), cooked(load))))
  # The freeze ray chills what is on the blue shelf
  fire_freeze_ray(ray, control):
    emits: toggle(control)
    requires: is(ray, FreezeRay) and can_toggle(control, ray) and not switched_on(ray)
    effects:
      - pulse(control, ray)
      - forall(load, when(exists(shelf, aims(ray, shelf) and on(load, shelf)), chill(load)))
  # Once it has its three parts, the laser heats what is on the red shelf
  fire_laser(laser, control):
    emits: toggle(control)
    requires:
      - is(laser, Laser) and can_toggle(control, laser) and not switched_on(laser)
      - exists(part, is(part, Laser_Tip) and on(part, laser))
      - exists(part, is(part, Laser_CircuitBoard) and on(part, laser))
      - exists(part, is(part, Laser_ControlPanel) and on(part, laser))
    effects:
      - pulse(control, laser)
      - forall(load, when(exists(shelf, aims(laser, shelf) and on(load, shelf)), heat(load)))

  # A whole disk infects or cures a monitor that has power
  insert_disk(disk, monitor):
    emits: place(monitor)
    requires: disk(disk) and infectable(monitor) and can_insert(disk, monitor) and not in_doubt(disk, monitor)
    preferences: to_be_given_a_disk(monitor)
    effects: load_disk(disk, monitor)
  # In the laser's monitor, the virus also stops the beam
  infect_laser(disk, monitor):
    emits: place(monitor)
    requires: disk(disk) and infectable(monitor) and can_infect_laser(disk, monitor) and not in_doubt(disk, monitor)
    preferences: to_be_stopped(monitor)
    effects: load_disk(disk, monitor) and halt(monitor)
    assumes: the virus stops a running laser
  # A broken disk, or one in a monitor without power, is taken to work too
  chance_disk(disk, monitor):
    emits: place(monitor)
    requires: disk(disk) and infectable(monitor) and can_insert(disk, monitor) and in_doubt(disk, monitor)
    preferences: to_be_given_a_disk(monitor) and (may_chance_a_disk or only_to_be_put(disk, monitor))
    effects: load_disk(disk, monitor)
    assumes: a disk works even if it is broken or the monitor has no power
  # Such a virus disk is taken to stop the beam too
  chance_virus_on_laser(disk, monitor):
    emits: place(monitor)
    requires: disk(disk) and infectable(monitor) and can_infect_laser(disk, monitor) and in_doubt(disk, monitor)
    preferences: may_chance_a_disk
    effects: load_disk(disk, monitor) and halt(monitor)
    assumes:
      - the virus stops a running laser
      - a disk works even if it is broken or the monitor has no power

  # The closed time machine mends its load, restores eaten food, and resets colours
  repair(machine):
    emits: toggle(machine)
    requires:
      - is(machine, YesterdayMachine_01) and can_run(machine) and closed(machine) and loaded(machine)
      - not exists(load, has_past(load) and on(load, machine))
    effects:
      - pulse(machine, machine) and forall(load, when(on(load, machine), not broken(load) and not eaten(load)))
      - >
        forall(load, forall(color, when(on(load, machine),
        not colored(load, color) and when(usual_color(load, color), colored(load, color)))))
    assumes: the time machine repairs and restores its load, and resets its colour
  # The closed time machine turns a carrot back into what it was
  turn_back(machine, product, carrot):
    emits: toggle(machine)
    requires:
      - is(machine, YesterdayMachine_01) and has_past(carrot) and yields(carrot, product) and is_next(machine, product)
      - on(carrot, machine) and can_run(machine) and closed(machine)
    preferences: holds_only(machine, carrot)
    effects: pulse(machine, machine) and consume(carrot) and spawn(machine, product)
    assumes: the time machine turns a carrot into its yesterdayState
  # The carrot machine replaces its load with a new carrot
  make_carrot(machine, carrot, item):
    emits: toggle(machine)
    requires:
      - is(machine, EAC_Machine) and pickupable(item) and item != carrot and is_next(machine, carrot)
      - on(item, machine) and can_run(machine)
    preferences: holds_only(machine, item)
    effects: pulse(machine, machine) and consume(item) and spawn(machine, carrot)
    assumes: the carrot machine replaces its load with a new carrot
  # The carrot machine still consumes its load when the problem names no more carrots
  make_unnamed_carrot(machine, item):
    emits: toggle(machine)
    requires:
      - is(machine, EAC_Machine) and pickupable(item) and out_of_ids(machine)
      - on(item, machine) and can_run(machine)
    preferences: may_improvise and holds_only(machine, item)
    effects: pulse(machine, machine) and consume(item)
    assumes: the carrot machine replaces its load with a new carrot
  # The colour changer gives its load the colour of the button
  change_color(changer, button):
    emits: toggle(button)
    requires: is(changer, ColorChangerStation) and can_toggle(button, changer) and (stocked(changer) or loaded(changer))
    effects:
      - pulse(button, changer)
      - >
        forall(load, forall(color, when(on(load, changer),
        not colored(load, color) and when(tints(button, color), colored(load, color)))))
    assumes: the colour changer gives its load the colour of the button
  # A printer with no cartridge declared runs, and makes nothing
  run_empty_printer(printer):
    emits: toggle(printer)
    requires: is(printer, Printer_3D) and stocked(printer) and not loaded(printer) and can_run(printer)
    effects: pulse(printer, printer)
    assumes: the printer runs with no cartridge declared, as it does in a recorded run
  # The printer makes its cartridge's product, if its output is free
  print(printer, product, cartridge):
    emits: toggle(printer)
    requires:
      - is(printer, Printer_3D) and cartridge(cartridge) and yields(cartridge, product) and is_next(printer, product)
      - holds_only(printer, cartridge) and can_run(printer)
    effects: pulse(printer, printer) and spawn(printer, product)
    assumes: each cartridge prints the product that cartridges.csv says
  # The printer still runs when the problem names no more of its cartridge's products
  print_unnamed(printer, cartridge):
    emits: toggle(printer)
    requires:
      - is(printer, Printer_3D) and cartridge(cartridge) and holds_only(printer, cartridge) and can_run(printer)
      - not exists(product, makes(printer, product) and yields(cartridge, product) and not made(product))
    preferences: may_improvise
    effects: pulse(printer, printer)
    assumes: each cartridge prints the product that cartridges.csv says
  # Any button of a vending machine releases all its stock
  dispense(machine, button):
    emits: toggle(button)
    requires:
      - is(machine, VendingMachine_01) and can_toggle(button, machine)
      - exists(x, sells(machine, x) and awaiting_dispense(x))
    effects: pulse(button, machine) and forall(x, when(sells(machine, x), not awaiting_dispense(x)))
    assumes: any button of a vending machine releases all its stock

  # Fill the held item with water from the running tap
  fill(item, sink):
    emits: fill(sink)
    requires:
      - is(sink, KitchenCounterSink_01) and pickupable(item) and fillable(item) and holding(item) and not filled(item)
      - touchable(sink) and switched_on(sink)
    preferences:
      - may_improvise or vessel(item) or wanted(filled(item)) or wanted(filled_with(item, water))
      - fit_to_fill(item)
    effects: filled(item) and filled_with(item, water)
  # Clean the held dish under the running tap
  clean(dish, sink):
    emits: clean(sink)
    requires:
      - is(sink, KitchenCounterSink_01) and pickupable(dish) and dirtyable(dish) and holding(dish) and dirty(dish)
      - touchable(sink) and switched_on(sink)
    effects: clean(dish) and not dirty(dish)
  # Empty the held item into a sink, which drains
  pour_away(source, sink):
    emits: pour(sink)
    requires: pickupable(source) and is(sink, KitchenCounterSink_01) and can_pour(source, sink) and filled(source)
    preferences: fillable(source)
    effects: empty(source)
    assumes: what is poured into a sink drains away
  # Pour the liquid in the held item into something empty
  pour(liquid, target, source):
    emits: pour(target)
    requires:
      - is(liquid, liquid) and pickupable(source) and filled_with(source, liquid)
      - can_pour(source, target) and not filled(target) and not is(target, KitchenCounterSink_01)
      - not (is(source, CoffeeBeans_01) and is(target, CoffeeMaker_01))
      - not (is(source, Cereal_Box_01) and is(target, Bowl_01))
    preferences:
      - fillable(source) and not no_source(liquid)
      - >
        may_improvise or wanted(filled_with(target, liquid)) or wanted(filled(target))
        or exists(g, needs_filled_with(g, target, liquid)) or (is(target, CoffeeMaker_01) and liquid = water)
        or (is(target, CoffeeUnMaker_01) and liquid = coffee) or asked(pour)
      - fit_to_fill(target)
    effects: empty(source) and filled(target) and filled_with(target, liquid)
  # Pour cereal into a bowl, before or after the milk
  pour_cereal(box, bowl):
    emits: pour(bowl)
    requires: is(box, Cereal_Box_01) and is(bowl, Bowl_01) and can_pour(box, bowl)
    preferences: fit_to_fill(bowl)
    effects: has_cereal(bowl)
    assumes: cereal pours into a bowl, before or after the milk
  # Pour beans into the coffee maker
  pour_beans(beans, maker):
    emits: pour(maker)
    requires: is(beans, CoffeeBeans_01) and is(maker, CoffeeMaker_01) and can_pour(beans, maker)
    effects: has_beans(maker)
    assumes: beans are poured into the coffee maker
  # The coffee maker runs with any liquid. From water and beans it fills an empty pot with coffee
  brew(maker, pot):
    emits: toggle(maker)
    requires:
      - is(maker, CoffeeMaker_01) and fillable(pot) and pickupable(pot)
      - on(pot, maker) and filled(maker) and can_run(maker)
    preferences: holds_only(maker, pot)
    effects:
      - pulse(maker, maker)
      - >
        when(filled_with(maker, water) and has_beans(maker) and not filled(pot),
        empty(maker) and filled(pot) and filled_with(pot, coffee))
    assumes: the coffee maker brews from water and beans
  # Without coffee, or with its output taken up, the coffee unmaker makes nothing
  run_idle_unmaker(unmaker):
    emits: toggle(unmaker)
    requires:
      - is(unmaker, CoffeeUnMaker_01) and can_run(unmaker)
      - not filled_with(unmaker, coffee) or loaded(unmaker)
    effects: pulse(unmaker, unmaker)
  # The coffee unmaker turns coffee into beans
  unmake_coffee(unmaker, beans):
    emits: toggle(unmaker)
    requires:
      - is(unmaker, CoffeeUnMaker_01) and is_next(unmaker, beans)
      - filled_with(unmaker, coffee) and not loaded(unmaker) and can_run(unmaker)
    effects: pulse(unmaker, unmaker) and empty(unmaker) and spawn(unmaker, beans)
    assumes: the coffee unmaker turns coffee into beans
  # The coffee unmaker still uses up its coffee when the problem names no more beans
  unmake_unnamed_coffee(unmaker):
    emits: toggle(unmaker)
    requires:
      - is(unmaker, CoffeeUnMaker_01) and out_of_ids(unmaker)
      - filled_with(unmaker, coffee) and not loaded(unmaker) and can_run(unmaker)
    preferences: may_improvise
    effects: pulse(unmaker, unmaker) and empty(unmaker)
    assumes: the coffee unmaker turns coffee into beans

  # Walk up to the emotion tester while music plays in its room, and find it happy
  play_music_to(tester, radio):
    emits: goto(tester)
    cost: 2
    requires:
      - is(tester, TAMPrototypeHead_01) and hears(tester, radio) and powered(tester) and not in_the_dark(tester)
      - can_approach(tester)
    effects:
      - forall(x, not beside(x) and when(exists(spot, fixed_at(tester, spot) and fixed_at(x, spot)), beside(x)))
      - lose_mood(tester) and happy(tester)
    assumes: music makes the emotion tester happy
  # Unless darkness or music decides its mood, toggling the emotion tester gives it one that is not published
  change_mood(tester):
    emits: toggle(tester)
    requires:
      - is(tester, TAMPrototypeHead_01) and can_run(tester)
      - not in_the_dark(tester) and not exists(radio, hears(tester, radio))
    effects: pulse(tester, tester) and lose_mood(tester)

  # No plan has the rules that follow. Each asks for a fact that is `unknown`, so that a goal with `did` is given up and
  # not called unsolvable. `unknown` lists their effects too.

  # Break something with a hammer that the mission does not declare
  break_with_undeclared(x):
    emits: break(x)
    requires: breakable(x) and no_hammer and found_hammer
  # Place an item that the mission does not declare
  place_undeclared(holder):
    emits: place(holder)
    requires: receptacle(holder) and nothing_fits(holder) and found_load
  # Run a machine with a load or a part that the mission does not declare
  run_with_undeclared(control, machine):
    emits: toggle(control)
    requires: works(control, machine) and (no_load(machine) or (is(machine, Laser) and no_laser_part)) and found_load
  # Fill a vessel that the mission does not declare
  fill_undeclared(sink):
    emits: fill(sink)
    requires: is(sink, KitchenCounterSink_01) and no_vessel and found_vessel
  # Pour from a vessel that the mission does not declare
  pour_from_undeclared(target):
    emits: pour(target)
    requires: fillable(target) and not exists(x, x != target and vessel(x) and starts_present(x)) and found_vessel
  # Clean a dish that the mission does not declare
  clean_undeclared(sink):
    emits: clean(sink)
    requires: is(sink, KitchenCounterSink_01) and not exists(x, dirtyable(x)) and found_dirty_dish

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
  - at_most_one: filled_with(_, l)
    if: l != water and l != coffee and starts_present(l) and not count(2, x, filled_with(x, l))
    because: nothing makes milk, and the mission has enough for one vessel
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
  - facts: found_way
    because: the way to a room is locked or electrified in the building file, and Arena's floor plan is not published
  - facts: lies_in(x, _) or beside(x)
    if: stacked(x)
    because: the item lies on a plate or cup that lies on another, and the rules follow only one of them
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
  - facts: switched_on(m)
    if: pad(m) and switched_on(m) and loaded(m)
    because: the pad cannot be switched off, and whether its load is out of reach is not published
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
  # The way back to where the robot starts, and both sides of a door that the goal names
  - room(x) and here(x)
  - spot(x) and beside(x)
  - exists(door, door(door) and named(door) and lies_in(door, x))
  - exists(door, door(door) and named(door) and home(door, x) and not lies_in(door, x))
  # A place to free the hand
  - surface(x) and roomy(x) and walkable(x)
  # The nearest tap
  - >
    is(x, KitchenCounterSink_01) and in_room_of(x)
    and exists(y, wanted(filled(y)) or wanted(filled_with(y, water)) or wanted(clean(y)))

widen_with:
  # What a slice gains is of use only along with its room
  - room(x) and exists(y, named(y) and home(y, x))
  - room(x) and exists(y, named(y) and fillable(y)) and exists(y, is(y, KitchenCounterSink_01) and home(y, x))
  - room(x) and walkable(x)
  - pickupable(x) and exists(y, named(y) and on(x, y) and exists(z, wanted(on(z, y))))
  - surface(x) and roomy(x)
  - holding(x)
  - is(x, KitchenCounterSink_01) and exists(y, named(y) and fillable(y))
  - vessel(x) and exists(y, named(y) and fillable(y))
  - exists(y, wanted(beside(y)) and pickupable(y) and on(y, x))
  # Each item that the carrot machine consumes takes the next id, which a relaxed plan does not see.
  - >
    exists(m, is(m, EAC_Machine) and makes(m, x)) and not made(x)
    and exists(y, wanted(consumed(y)) or wanted(not present(y)))
