# Task families for `groundplan demos generate`. docs/demos.md explains the format.
# The first 12 are the mission types of the Alexa Arena data set (Gao et al., 2023), and the others use the remaining
# machines. Every goal is one that a CDF can state, so none has stages. Kinds and nouns are model-labelled.
version: 2
world: arena

kinds:
  furniture: >
    AP_Prop_Desk_Blue AP_Prop_Desk_Green AP_Prop_Desk_Red AP_Prop_Desk_Yellow Desk_01 ManagerDesk ReceptionDesk
    TableRound_02 TableRoundSmall_02 Table_Metal_01 SM_Prop_Table_02 KitchenCounterTop_02 Shelf_01
  # These have room for several things more. The others hold three or four in all.
  large_furniture: >
    AP_Prop_Desk_Blue AP_Prop_Desk_Green AP_Prop_Desk_Red AP_Prop_Desk_Yellow Table_Metal_01 SM_Prop_Table_02
    KitchenCounterTop_02 Shelf_01
  cupboards: KitchenCabinet_01 KitchenCabinet_02 KitchenCounterDrawer_*
  vessels: Bowl_01 CoffeeMug_* CoffeePot_01
  food: Apple Banana* Burger_04 Cake* CandyBar_01 CanSodaNew_01 Carrot_01 Donut_01 Pear_01 Pie* MilkCarton_01 Sandwich*
  fragile: Bowl_01 CoffeeMug_* FoodPlate_01 Record_01 Trophy01
  paintable: Apple Bowl_01 CoffeeMug_* FoodPlate_01 ActionFigure Trophy01 Record_01 Pear_01 Dart
  inserts: Printer_Cartridge_* Laser_Tip Laser_CircuitBoard Laser_ControlPanel Floppy_AntiVirus Floppy_Virus
  switches: Radio_01 ForkLift RoboticArm_01 TeslaCoil
  mugs: CoffeeMug_*
  best_cold: CanSodaNew_01 MilkCarton_01 Apple Pear_01 Cake* Pie* Carrot_01
  trinkets: Apple Pear_01 Donut_01 ActionFigure Trophy01 Record_01 Dart mugs Bowl_01
  goods: >
    food vessels FoodPlate_01 Record_01 Trophy01 ActionFigure Dart Hammer Handsaw Screwdriver Fork_01 Knife_01 Spoon_01
    Cereal_Box_01 Jar_* Bread* Floppy_AntiVirus Printer_Cartridge_*

landmarks: furniture cupboards Fridge* Shelves_Tall_01 Bookshelf_Wooden_01 KitchenCounter01 CounterBase_03

mass_nouns: [water, milk, coffee]

containers: >
  cupboards Fridge* Microwave_01 YesterdayMachine_01 KitchenCounterBase_* KitchenCounterSink_01 Coffee* Toaster_02
  Printer_3D Laser FuseBox_* V_Monitor_* Computer_Monitor_01 VendingMachine_01 TrashCan_01 PackingBox CandyJar_01
  *PaperTray* EAC_Machine

say_ids: false

nouns:
  {
    Lab1: the robotics lab, Lab2: the quantum lab, BreakRoom: the break room, MainOffice: the main office,
    SmallOffice: the small office, Reception: the reception area, Warehouse: the warehouse, Hallway: the hallway,
    water: water, milk: milk, coffee: coffee, red: red, green: green, blue: blue,
    AP_Prop_Desk_Blue: blue desk, AP_Prop_Desk_Green: green desk, AP_Prop_Desk_Red: red desk,
    AP_Prop_Desk_Yellow: yellow desk, Desk_01: lab desk, ManagerDesk: manager's desk, TableRound_02: round table,
    TableRoundSmall_02: small round table, Table_Metal_01: metal table, SM_Prop_Table_02: work table,
    KitchenCounterTop_02: countertop, KitchenCounter01: kitchen counter, CounterBase_03: counter,
    KitchenCounterBase_02: counter cupboard, KitchenCounterBase_03: counter cupboard, KitchenCabinet_01: cabinet,
    KitchenCabinet_02: cabinet, KitchenCounterDrawer_02: drawer, KitchenCounterDrawer_03: drawer,
    KitchenCounterSink_01: sink, Shelves_Tall_01: tall shelf, Bookshelf_Wooden_01: bookshelf,
    AP_Prop_Shelf_Wall_04: freeze ray's shelf, AP_Prop_Shelf_Wall_FreezeRay: blue wall shelf,
    AP_Prop_Shelf_Wall_Laser: laser's shelf, FridgeLower_02: fridge, FridgeUpper_02: freezer,
    YesterdayMachine_01: time machine, EAC_Machine: carrot machine, CoffeeUnMaker_01: coffee unmaker,
    ColorChangerStation: color changer, ColorChanger_Button_Red: red button, ColorChanger_Button_Green: green button,
    ColorChanger_Button_Blue: blue button, Printer_3D: 3D printer, TAMPrototypeHead_01: emotion tester,
    ForkLift: forklift, DartBoard: dartboard, TeslaCoil: Tesla coil, Computer_Monitor_01: computer,
    Computer_Monitor_Broken: broken monitor, Computer_Monitor_New: new monitor, V_Monitor_Laser: laser's monitor,
    V_Monitor_FreezeRay: freeze ray's monitor, V_Monitor_Gravity: gravity pad's monitor,
    V_Monitor_Portal: portal generator's monitor, V_Monitor_Embiggenator: embiggenator's monitor,
    VendingMachine_01_B4_Button: B4 button, VendingMachine_01_E5_Button: E5 button,
    VendingMachine_01_E7_Button: E7 button, VendingMachine_01_M8_Button: M8 button, FuseBox_01_Lever: lever,
    FulllPaperTray_01: full paper tray, SafetyBarrier_02: wet floor sign, CableFrayed_01: frayed cable,
    CoffeeMug_Boss: boss's mug, CoffeeMug_Yellow: yellow mug, CoffeeCup_Lid_01: cup lid,
    CoffeeCup_Open_Empty_01: coffee cup, CoffeeCup_Open_Empty_02: coffee cup, PaperCup_Crushed_01: crushed paper cup,
    CanSoda_01: can of soda, CanSodaNew_01: can of soda, CanSodaNew_Open_01: open can,
    CanSodaNew_Crushed_01: crushed can, FoodPlate_01: plate, Trophy01: trophy, BreadLoaf: loaf of bread,
    BreadSlice_01: slice of bread, CakeSlice_02: slice of cake, PieFruit_01: pie, PieFruitSlice_01: slice of pie,
    BananaBunch_01: bunch of bananas, Jar_Jam_01: jar of jam, Jar_PeanutButter_01: jar of peanut butter,
    PBJ_Sandwich: peanut butter sandwich, SandwichHalf_01: sandwich, Toast_01: piece of toast,
    Toast_02: piece of toast, Toast_03: piece of toast, Toast_04: piece of toast, Toast_04_Jam: toast with jam,
    Toast_04_PBJ: toast with peanut butter, DeskFan_New_01: fan, DeskFan_Broken_01: broken fan,
    Radio_01_Broken: broken radio, Floppy_AntiVirus: antivirus disk, Floppy_Virus: virus disk,
    Floppy_AntiVirus_Broken: broken antivirus disk, Floppy_Virus_Broken: broken virus disk,
    Laser_CircuitBoard: circuit board, Laser_ControlPanel: control panel, Laser_Tip_Broken: broken laser tip,
    Printer_Cartridge_Figure: figure cartridge, Printer_Cartridge_Hammer: hammer cartridge,
    Printer_Cartridge_Lever: lever cartridge, Printer_Cartridge_Mug: mug cartridge,
    Cereal_Box_01: box of cereal, MilkCarton_01: carton of milk,
  }

restore: closed switched_off
# A monitor shows whether its machine is on, and so does the lever on a fuse box.
controls: shows on

steps:
  goto_room(x): Go to {x}
  goto(x): Go to {x}
  look_around: Look around
  pickup(x): Pick up {x}
  place(x): Put what you are holding on/in {x}
  break(x): Break {x} with the hammer
  pour(x): Pour what you are holding into {x}
  fill(x): Fill what you are holding at {x}
  clean(x): Clean what you are holding in {x}

special_steps:
  - {step: "place(x)", say: "Put {held} on/in {x}"}
  - {step: "pour(x)", say: "Pour from {held} into {x}"}
  - {step: "fill(x)", say: "Fill {held} at {x}"}
  - {step: "clean(x)", say: "Wash {held} in {x}"}
  - {step: "toggle(x)", kind: "*Button*", say: "Press {x}"}
  - {step: "toggle(x)", kind: FuseBox_01_Lever FireAlarm_01, say: "Pull {x}"}
  - {step: "toggle(x)", kind: V_Monitor_*, say: "Work the controls on {x}"}
  - {step: "toggle(x)", kind: KitchenCounterSink_01, makes: switched_on, say: "Turn on the water at {x}"}
  - {step: "toggle(x)", kind: KitchenCounterSink_01, makes: switched_off, say: "Turn off the water at {x}"}
  - {step: "toggle(x)", makes: switched_on, say: "Turn on {x}"}
  - {step: "toggle(x)", makes: switched_off, say: "Turn off {x}"}
  - {step: "toggle(x)", makes: activated, say: "Run {x}"}

facts:
  on(x, y): "{x} is on/in {y}"
  inside(x, y): "{x} is on/in {y}"
  holding(x): you are holding {x}
  near(x): you are near {x}
  open(x): "{x} is open"
  closed(x): "{x} is closed"
  locked(x): "{x} is locked"
  switched_on(x): "{x} is on"
  switched_off(x): "{x} is off"
  activated(x): "{x} has been run"
  powered(x): "{x} has power"
  overloaded(x): "{x} is overloaded"
  sparking(x): "{x} is sparking"
  infected(x): "{x} has the virus"
  hot(x): "{x} is hot"
  cold(x): "{x} is cold"
  cooked(x): "{x} is cooked"
  sliced(x): "{x} is cut"
  eaten(x): "{x} has been eaten"
  broken(x): "{x} is broken"
  dirty(x): "{x} is dirty"
  clean(x): "{x} is clean"
  enlarged(x): "{x} is enlarged"
  filled(x): "{x} is full"
  filled_with(x, y): "{x} is filled with {y}"
  has_cereal(x): "{x} has cereal in it"
  has_beans(x): "{x} has beans in it"
  colored(x, y): "{x} is {y}"
  scanned(x): "{x} has been scanned"
  examined(x): "{x} has been examined"
  present(x): "{x} exists"
  consumed(x): "{x} is gone"
  awaiting_dispense(x): "{x} is still for sale"
  happy(x): "{x} is happy"

# Choices that wordings share. `<put>` stands for one of `put`'s options.
phrases:
  put: put|put|place|set|leave
  stow: put|place|store|stow
  bring: bring|take|carry|move
  fetch: fetch|get|grab|pick up|take
  switch_on: turn on|switch on
  switch_off: turn off|switch off
  shut: close|shut
  make_sure: make sure|make sure that|see to it that|ensure that
  i_want: I want|I need|I'd like|I would like|we need
  then: then|after that,|next,|following that,|once that is done,|when you have finished,
  also: also,|in addition,|besides that,|while you're at it,|as well as that,

frames:
  command:
    - "<|||please|now|kindly> {order}."
    - "<||please> {order}."
    - "{order}<|, please|, would you?|, thanks>."
    - "<could|can|would|will> you <|please> {order}?"
    - "<I need you to|I'd like you to|your job is to> {order}."
    - "<when you get a chance|if you have a moment|when you are ready>, {order}."

# A `job` leaves the robot's hand free and the building as it was, so two can be asked for at once.
families:
  # The data set's mission types
  pickup_and_deliver:
    tags: job
    pick: {things: {kind: goods, has: [pickupable, not awaiting_dispense], take: several}, top: large_furniture}
    goal: inside({things}, {top})
    instruction:
      command: ["<deliver|bring|take|carry> {things} to {top}.", "<put> {things} on {top}."]
      steps: ["<Find|Locate> {things}, pick {things.it} up and leave {things.it} on {top}."]
      outcome: ["<i_want> {things} on {top}.", "{things} should end up on {top}."]
      need: ["<A colleague|My supervisor|The intern> needs {things}, and is waiting for a delivery to {top}."]
  heat_and_deliver:
    tags: job
    pick: {it: {kind: Bowl_01 mugs, has: [heatable, not hot, not broken]}, top: furniture}
    start: filled_with({it}, milk)
    goal: ["hot({it})", "inside({it}, {top})"]
    instruction:
      command: ["heat the milk in {it} and deliver it to {top}.", "warm up the milk in {it}, and leave it on {top}."]
      steps: ["<fetch> {it} and heat the milk in it. Then carry it to {top} and put it down."]
      outcome: ["<i_want> {it} on {top}, with the milk in it heated.", "{it} should be on {top}, with its milk <piping hot|nicely warmed>."]
  freeze_and_deliver:
    tags: job
    pick: {it: {kind: best_cold, has: [chillable, not cold, not awaiting_dispense]}, top: furniture}
    goal: ["cold({it})", "inside({it}, {top})"]
    instruction:
      command: ["<chill|cool> {it} and deliver it to {top}.", "get {it} ice cold, and leave it on {top}."]
      steps: ["<fetch> {it} and chill it. Then carry it to {top} and put it down."]
      outcome: ["<i_want> {it} cold and on {top}.", "{it} should be on {top}, well chilled."]
      need: ["It's a <scorching|sweltering> day, and I'd like to find {it} ice cold on {top}."]
  repair_and_deliver:
    tags: job
    pick: {it: fragile, top: furniture, machine: YesterdayMachine_01}
    start: broken({it})
    goal: ["not broken({it})", "inside({it}, {top})"]
    instruction:
      command: ["<repair|fix> {it} and deliver it to {top}.", "mend {it}, and leave it on {top}."]
      steps: ["Put {it} in the time machine and run it. Then take {it.the} to {top}."]
      outcome: ["<i_want> {it} whole again and on {top}.", "{it} should be mended and left on {top}."]
      need: ["I <dropped|cracked|smashed> {it}. Nobody will know if it turns up intact on {top}."]
  fill_and_deliver:
    tags: job
    pick: {it: {kind: vessels, has: [not filled, not broken]}, top: furniture}
    goal: ["filled_with({it}, water)", "inside({it}, {top})"]
    instruction:
      command: ["fill {it} with water and deliver it to {top}.", "run some water into {it}, and leave it on {top}."]
      steps: ["Take {it} to a sink and fill it with water. Then <put> it on {top}."]
      outcome: ["<i_want> {it} on {top}, full of water.", "{it} should be on {top} with water in it."]
      need: ["I need water for <an experiment|the plants>. I'd like to find {it} filled up and waiting on {top}."]
  color_and_deliver:
    tags: job
    pick: {it: paintable, top: furniture, button: ColorChanger_Button_*, color: {kind: color, where: "tints({button}, {color})"}}
    goal: ["colored({it}, {color})", "inside({it}, {top})"]
    instruction:
      command: ["<make|turn> {it} {color} and deliver it to {top}.", "change the color of {it} to {color}, and leave it on {top}."]
      steps: ["Put {it} on the color changer and press the {color} button. Then take {it.the} to {top}."]
      outcome: ["<i_want> {it} colored {color} and left on {top}.", "{it} should be recolored {color} and end up on {top}."]
      need: ["My favorite color is {color}. I'd love to find {it} in that color on {top}."]
  clean_and_deliver:
    tags: job
    pick: {it: {has: [pickupable, dirtyable, not broken]}, top: furniture}
    start: dirty({it})
    goal: ["clean({it})", "inside({it}, {top})"]
    instruction:
      command: ["clean {it} and deliver it to {top}.", "wash {it}, and leave it on {top}."]
      steps: ["Take {it} to a sink and wash it. Then <put> it on {top}."]
      outcome: ["<i_want> {it} clean and on {top}.", "{it} should be on {top}, spotless."]
      need: ["I'm having lunch at {top}, and {it} is too dirty to eat from."]
  pour_into_container:
    pick: {source: {kind: CoffeePot_01 mugs, has: not broken}, target: {kind: Bowl_01, has: [not broken, not filled]}, top: furniture}
    start: ["filled_with({source}, water)", "inside({target}, {top})"]
    goal: ["filled_with({target}, water)", "not filled({source})"]
    instruction:
      command: ["pour the water out of {source} into {target}.", "empty the water in {source} into {target}."]
      steps: ["<fetch> {source}, carry it to {target} and pour the water in."]
      outcome: ["The water in {source} should be in {target} instead.", "<i_want> the water moved from {source} to {target}."]
  break_object:
    pick: {it: {kind: fragile, has: not broken}, hammer: Hammer Printer_Cartridge_Hammer}
    goal: broken({it})
    instruction:
      command: ["<break|smash> {it} with a hammer.", "take a hammer to {it}."]
      steps: ["Get hold of a hammer, go to {it} and smash it."]
      outcome: ["{it} should be in pieces.", "<i_want> {it} broken."]
      need: ["We are testing the time machine, and for that we need {it} broken."]
  insert_in_device:
    tags: job
    pick: {it: {kind: Printer_Cartridge_* Laser_Tip Laser_CircuitBoard Laser_ControlPanel}, device: {where: "made_for({it}, {device})"}}
    goal: inside({it}, {device})
    instruction:
      command: ["<insert|fit|load> {it} into {device}.", "install {it} in {device}."]
      steps: ["<fetch> {it}, go to {device} and slot it in."]
      outcome: ["{it} should be installed in {device}.", "<i_want> {it} fitted into {device}."]
  toggle:
    tags: job
    weight: 0.3
    pick: {device: switches}
    start: switched_off({device})
    goal: switched_on({device})
    instruction:
      command: ["<switch_on> {device}.", "<find|locate> {device} and switch it on."]
      outcome: ["{device} should be on.", "<i_want> {device} switched on."]
  scan_object:
    tags: job
    weight: 0.6
    pick: {it: {kind: food fragile inserts Hammer ActionFigure Radio_01 SafetyBarrier_02 ForkLift, has: [not scanned, not awaiting_dispense]}}
    goal: scanned({it})
    instruction:
      command: ["scan {it}.", "<find|locate> {it} and scan it."]
      outcome: ["{it} should be scanned.", "<i_want> a scan of {it}."]
      need: ["We are taking inventory, and {it} has yet to be scanned."]

  # The other machines
  microwave:
    pick: {it: {kind: mugs, has: [heatable, not hot, not broken]}, oven: Microwave_01}
    start: filled_with({it}, coffee)
    goal: ["hot({it})", "inside({it}, {oven})"]
    instruction:
      command: ["heat {it} in {oven}, and leave it inside.", "warm up {it} in {oven} and let it stay there."]
      outcome: ["{it} should be heated in {oven}, and left there.", "<i_want> {it} waiting hot in {oven}."]
  freeze:
    pick: {it: {kind: mugs Bowl_01, has: [chillable, not cold, not broken]}, freezer: FridgeUpper_02}
    start: filled_with({it}, water)
    goal: ["cold({it})", "inside({it}, {freezer})"]
    instruction:
      command: ["shut {it} in {freezer}, so that the water in it freezes.", "freeze the water in {it}, and leave it in {freezer}."]
      need: ["We are out of ice. There is water in {it}, which could be shut in {freezer}."]
  refrigerate:  # one thing, or the fridge would stand open while the next is fetched
    tags: job
    pick: {things: {kind: food, has: [pickupable, not awaiting_dispense]}, fridge: FridgeLower_02}
    goal: ["inside({things}, {fridge})", "closed({fridge})"]
    instruction:
      command: ["<stow> {things} in {fridge} and <shut> the door.", "shut {things} in {fridge}."]
      outcome: ["{things} should be shut away in {fridge}.", "<i_want> {things} in {fridge}, with the door closed."]
      need: ["I'm saving {things} for tomorrow, so it had better be shut in the fridge."]
  make_toast:
    tags: job
    pick: {bread: {kind: BreadSlice_01, has: not cooked}, toaster: Toaster_02, top: furniture}
    goal: ["cooked({bread})", "inside({bread}, {top})"]
    instruction:
      command: ["toast {bread} and <bring> it to {top}.", "make toast of {bread}, and leave it on {top}."]
      steps: ["Put {bread} in the toaster and run it. Then take the toast to {top}."]
      outcome: ["<i_want> {bread} toasted and on {top}.", "{bread} should be on {top}, toasted."]
      need: ["I skipped breakfast. I'd love to find {bread} toasted on {top}."]
  freeze_ray:
    pick: {it: {has: [pickupable, chillable, not cold, not broken, not awaiting_dispense]}, shelf: AP_Prop_Shelf_Wall_04, ray: FreezeRay}
    goal: ["cold({it})", "inside({it}, {shelf})", "activated({ray})"]
    instruction:
      command: ["<zap|chill|freeze> {it} with {ray}.", "try out {ray} on {it}."]
      steps: ["Put {it} on {shelf}, then fire the ray from its monitor."]
      outcome: ["<i_want> {it} frozen with {ray}."]
  laser:
    pick: {it: {kind: mugs CoffeePot_01, has: [heatable, not hot, not broken]}, shelf: AP_Prop_Shelf_Wall_Laser, laser: Laser}
    start: filled_with({it}, coffee)
    goal: ["hot({it})", "inside({it}, {shelf})", "activated({laser})"]
    instruction:
      command: ["heat {it} with {laser}.", "put {it} on {shelf} and fire {laser} at it."]
      outcome: ["<i_want> {it} heated with {laser}."]
  brew_coffee:
    pick: {pot: {kind: CoffeePot_01, has: [not filled, not broken]}, maker: CoffeeMaker_01}
    goal: filled_with({pot}, coffee)
    instruction:
      command: ["<brew|make> some coffee in {pot}.", "fill {pot} with fresh coffee."]
      outcome: ["{pot} should be full of coffee.", "<i_want> coffee in {pot}."]
      need: ["The whole team is half asleep, and there is no coffee in {pot}."]
  pour_coffee:
    pick: {pot: {kind: CoffeePot_01, has: not broken}, mug: {kind: mugs, has: [not broken, not filled]}, top: furniture}
    start: ["filled_with({pot}, coffee)", "inside({mug}, {top})"]
    goal: ["filled_with({mug}, coffee)", "not filled({pot})"]
    instruction:
      command: ["pour the coffee from {pot} into {mug}.", "fill {mug} with what is left in {pot}."]
      need: ["I'm <sleepy|worn out>, and {mug} is empty. There is still coffee in {pot}."]
  unmake_coffee:
    pick: {source: {kind: mugs CoffeePot_01, has: not broken}, unmaker: CoffeeUnMaker_01}
    start: filled_with({source}, coffee)
    goal: ["activated({unmaker})", "not filled({source})", "inside(CoffeeBeans_01, {unmaker})"]
    instruction:
      command: ["use {unmaker} to turn the coffee in {source} back into beans.", "make beans out of the coffee in {source}, with {unmaker}."]
      steps: ["<fetch> {source}, pour its coffee into {unmaker} and run the machine."]
  make_a_carrot:
    pick: {it: {kind: Apple Pear_01 Donut_01 Banana_01 Dart Record_01 Bowl_01, has: not awaiting_dispense}, machine: EAC_Machine}
    goal: ["once(inside({it}, {machine}))", "activated({machine})", "inside(Carrot_01, {machine})"]
    instruction:
      command: ["turn {it} into a carrot.", "use {machine} on {it}."]
      steps: ["Put {it} in {machine} and switch the machine on."]
      need: ["The lab rabbit is hungry, and we can spare {it} to make a carrot."]
  print_a_figure:
    pick: {cartridge: Printer_Cartridge_Figure, printer: Printer_3D, top: furniture}
    goal: ["activated({printer})", "inside(ActionFigure, {top})"]
    instruction:
      command: ["print an action figure and <bring> it to {top}.", "make an action figure with {printer}, and leave it on {top}."]
      steps: ["Load {cartridge} into {printer} and run it. Then take the figure to {top}."]
      outcome: ["<i_want> a freshly printed action figure on {top}."]
  enlarge:
    pick: {it: {kind: trinkets, has: [not enlarged, not awaiting_dispense]}, machine: Embiggenator}
    start: switched_off({machine})
    goal: ["enlarged({it})", "inside({it}, {machine})", "switched_on({machine})"]
    instruction:
      command: ["enlarge {it} with {machine}.", "use {machine} to make {it} giant."]
      steps: ["Put {it} on {machine}, and switch the machine on from its monitor."]
      outcome: ["<i_want> {it} made <giant|enormous|gigantic> by {machine}."]
      need: ["{it} is far too small for our exhibition. Try {machine}."]
  gravity_pad:
    pick: {it: {kind: trinkets, has: not awaiting_dispense}, pad: GravityPad}
    start: switched_off({pad})
    goal: ["inside({it}, {pad})", "switched_on({pad})"]
    instruction:
      command: ["put {it} on {pad} and switch the pad on.", "test {pad} with {it}, and leave the pad running."]
      outcome: ["{pad} should be on, with {it} on it."]
  open_a_portal:
    tags: job
    weight: 0.2
    pick: {portal: PortalGenerator}
    start: switched_off({portal})
    goal: switched_on({portal})
    instruction:
      command: ["<start up|activate|switch on> {portal}.", "open a portal with the generator."]
      outcome: ["{portal} should be running.", "<i_want> {portal} on."]
  buy_a_snack:
    pick: {machine: VendingMachine_01, snack: {has: awaiting_dispense, where: "sells({machine}, {snack})"}, top: furniture}
    goal: inside({snack}, {top})
    instruction:
      command: ["get {snack} out of the vending machine and <bring> it to {top}.", "buy {snack}, and leave it on {top}."]
      need: ["I'm peckish, and {snack} is still in the vending machine. I'd love to have it brought to {top}."]
  cure_a_virus:
    tags: job
    pick: {computer: {kind: Computer_Monitor_01 V_Monitor_*, has: infectable}, disk: {kind: Floppy_AntiVirus, has: not broken}}
    start: infected({computer})
    goal: not infected({computer})
    instruction:
      command: ["remove the virus from {computer}.", "<disinfect|cure> {computer} with {disk}."]
      steps: ["<fetch> {disk} and insert it into {computer}."]
      outcome: ["{computer} should be free of viruses.", "<make_sure> {computer} is no longer infected."]
      need: ["{computer} has caught a virus, and nobody can use it."]
  cut_the_power:
    weight: 0.5
    pick: {box: {kind: "FuseBox_0?", has: switched_on}}
    goal: switched_off({box})
    instruction:
      command: ["cut the power at {box}.", "<switch_off> {box}."]
      outcome: ["{box} should be switched off."]
      need: ["An electrician is coming to work on {box}, and it is still live."]
  restore_the_power:
    weight: 0.5
    pick: {box: {kind: "FuseBox_0?", has: switched_on}}
    start: switched_off({box})
    goal: switched_on({box})
    instruction:
      command: ["restore the power at {box}.", "switch {box} back on."]
      outcome: ["{box} should be switched on again."]
      need: ["We have a blackout, because {box} has tripped."]
  cheer_up:
    pick: {tester: TAMPrototypeHead_01, radio: Radio_01}
    goal: ["happy({tester})", "switched_on({radio})"]
    instruction:
      command: ["cheer up {tester} with some music.", "play {radio} to {tester}, to make it happy."]
      outcome: ["{tester} should be happy. It likes music."]
      need: ["{tester} looks glum. Music usually helps."]
  security_button:
    weight: 0.5
    pick: {button: Security_Button}
    goal: activated({button})
    instruction:
      command: ["<press|push> {button}.", "<find|locate> {button} and press it."]
  fire_drill:
    weight: 0.5
    pick: {alarm: FireAlarm_01}
    goal: once(activated({alarm}) or switched_on({alarm}))
    instruction:
      command: ["<sound|set off> {alarm}, for a drill.", "test {alarm}."]
      need: ["It's time for the fire drill, and {alarm} has not gone off."]
  serve_cereal:
    pick: {bowl: {kind: Bowl_01, has: [not filled, not broken, not has_cereal]}, cereal: Cereal_Box_01, milk: MilkCarton_01, top: KitchenCounterTop_02 TableRound_02}
    start: inside({bowl}, {top})
    goal: ["has_cereal({bowl})", "filled_with({bowl}, milk)"]
    instruction:
      command: ["pour cereal and milk into {bowl}.", "fill {bowl} with cereal and milk."]
      outcome: ["{bowl} should have cereal and milk in it."]
      need: ["I skipped breakfast, and I feel like cereal with milk. Use {bowl}."]

  # Counts, all, none and exceptions
  lights_on:
    tags: job
    weight: 0.5
    pick: {room: {has: room}, switch: {kind: LightSwitch_01, same_room_as: room, take: only}}
    start: switched_off({switch})
    goal: switched_on({switch})
    instruction:
      command: ["<switch_on> the lights in {room}.", "get the lights on in {room}."]
      outcome: ["The lights should be on in {room}.", "<i_want> {room} lit."]
      need: ["It's <too dark|pitch black> in {room}.", "I can't see a thing in {room}."]
  lights_off:
    tags: job
    weight: 0.5
    pick: {room: {has: room}, switch: {kind: LightSwitch_01, same_room_as: room, take: only}}
    start: switched_on({switch})
    goal: switched_off({switch})
    instruction:
      command: ["<switch_off> the lights in {room}.", "put out the lights in {room}."]
      outcome: ["The lights should be off in {room}.", "No light should be on in {room}."]
      need: ["Nobody is using {room}, so its lights are wasting electricity."]
  collect_the_mugs:
    tags: job
    pick: {mugs: {kind: mugs, take: each}, top: {kind: KitchenCounterTop_02 TableRound_02, has: roomy}}
    goal: inside({mugs}, {top})
    instruction:
      command: ["<collect|gather> all the mugs on {top}.", "<bring> every mug in the building to {top}."]
      outcome: ["Every mug should be on {top}.", "<i_want> all the mugs on {top}."]
  collect_all_but_one:
    pick: {kept: mugs, others: {kind: vessels, take: each, except: kept}, top: {kind: KitchenCounterTop_02 TableRound_02, has: roomy}}
    goal: inside({others}, {top})
    instruction:
      command: ["<bring> every mug, bowl and coffee pot to {top}, except {kept}."]
      need: ["I'm still using {kept}, but all the other mugs, bowls and coffee pots can go on {top}."]
  deliver_several:
    tags: job
    pick: {things: {kind: goods, has: [pickupable, not awaiting_dispense], take: some}, top: large_furniture}
    goal: count({things.count}, inside({things}, {top}))
    instruction:
      command: ["<deliver|bring> {things} to {top}.", "<put> {things} together on {top}."]
      outcome: ["<i_want> {things} on {top}.", "There should be {things} on {top}."]
  close_the_cabinets:
    tags: job
    weight: 0.2
    pick: {things: {kind: "KitchenCabinet_0?", has: openable, take: each}}
    start: open({things})
    goal: not open({things})
    instruction:
      command: ["<shut> {things}.", "go round and <shut> every cabinet."]
      outcome: ["No cabinet should be left open.", "<make_sure> none of the cabinets is open."]

  # Composed of the families above
  two_jobs:
    parts: {first: job, second: job}
    goal: ["{first}", "{second}"]
    weight: 9
    instruction:
      command:
        - "{first}. <also> {second}."
        - "{first}. <You should also|I also need you to|Don't forget to> {second}."
        - "<two things|two jobs|a couple of things>, in <any|either> order: {first}; and {second}."
        - "{first}. <also> {second}. <The order doesn't matter|Start with whichever you like>."
      outcome:
        - "{first}. <Also|In addition|Besides that>, {second}."
        - "{first}. <On top of that|Apart from that|What's more>, {second}."
      need:
        - "{first}. <See to that|Take care of that|Please deal with that>, and also {second.command}."
        - "{first}. <Sort that out|Please see to it>. <Oh, and|One more thing:> {second.command}."

# Where things may start. The first slot is the object that is varied.
variations:
  - {pick: {it: {kind: goods, has: [pickupable, not awaiting_dispense]}, top: furniture}, start: "inside({it}, {top})", weight: 4}
  - {pick: {it: {kind: food, has: not awaiting_dispense}, box: FridgeLower_02}, start: "inside({it}, {box})", weight: 2}
  - {pick: {it: vessels FoodPlate_01, box: cupboards}, start: "inside({it}, {box})"}
  - {pick: {it: cupboards}, start: "open({it})", weight: 0.5}

starts:
  - {pick: {room: {has: room}}, start: "inside(agent, {room})"}

# A machine that began open would be left open.
always:
  - {pick: {machine: {kind: Microwave_01 YesterdayMachine_01, has: open, take: any}}, start: "closed({machine})"}
