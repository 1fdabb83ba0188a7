# Task families for `groundplan demos generate`. docs/demos.md explains the format.
# The families are the 12 mission types of the Alexa Arena data set (Gao et al., 2023). Kinds and nouns are model-labelled.
version: 1
world: arena

kinds:
  furniture: >
    AP_Prop_Desk_Blue AP_Prop_Desk_Green AP_Prop_Desk_Red AP_Prop_Desk_Yellow Desk_01 ManagerDesk ReceptionDesk
    TableRound_02 TableRoundSmall_02 Table_Metal_01 SM_Prop_Table_02 KitchenCounterTop_02 Shelf_01
  cupboards: KitchenCabinet_01 KitchenCabinet_02 KitchenCounterDrawer_*
  vessels: Bowl_01 CoffeeMug_* CoffeePot_01
  food: Apple Banana* Burger_04 Cake* CandyBar_01 CanSodaNew_01 Carrot_01 Donut_01 Pear_01 Pie* MilkCarton_01 Sandwich*
  fragile: Bowl_01 CoffeeMug_* FoodPlate_01 Record_01 Trophy01
  paintable: Apple Bowl_01 CoffeeMug_* FoodPlate_01 ActionFigure Trophy01 Record_01 Pear_01 Dart
  inserts: Printer_Cartridge_* Laser_Tip Laser_CircuitBoard Laser_ControlPanel Floppy_AntiVirus Floppy_Virus
  switches: Printer_3D Radio_01 Toaster_02 KitchenCounterSink_01 ForkLift RoboticArm_01 LightSwitch_01 TeslaCoil

containers: >
  cupboards Fridge* Microwave_01 YesterdayMachine_01 KitchenCounterBase_* KitchenCounterSink_01 Coffee* Toaster_02
  Printer_3D Laser FuseBox_* V_Monitor_* Computer_Monitor_01 VendingMachine_01 TrashCan_01 PackingBox CandyJar_01
  *PaperTray* EAC_Machine

say_ids: false

nouns:
  {
    Lab1: the robotics lab, Lab2: the quantum lab, BreakRoom: the break room, MainOffice: the main office,
    SmallOffice: the small office, Reception: the reception, Warehouse: the warehouse, Hallway: the hallway,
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
  }

restore: closed switched_off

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

families:
  pickup_and_deliver:
    pick: {things: {has: [pickupable, not toggleable], many: true}, top: furniture}
    goal: inside({things}, {top})
    instruction: ["Deliver {things} to {top}.", "Put {things} on {top}."]
  heat_and_deliver:
    pick: {it: {has: [pickupable, heatable, not hot, not disk]}, top: furniture}
    goal: ["hot({it})", "inside({it}, {top})"]
    instruction: ["Heat {it} and deliver it to {top}.", "Warm up {it}, and leave it on {top}."]
  freeze_and_deliver:
    pick: {it: {has: [pickupable, chillable, not cold]}, top: furniture}
    goal: ["cold({it})", "inside({it}, {top})"]
    instruction: ["Freeze {it} and deliver it to {top}.", "Chill {it}, and leave it on {top}."]
  repair_and_deliver:
    pick: {it: fragile, top: furniture}
    start: broken({it})
    goal: ["not broken({it})", "inside({it}, {top})"]
    instruction: ["Repair {it} and deliver it to {top}.", "Mend {it}, and leave it on {top}."]
  fill_and_deliver:
    pick: {it: {kind: vessels, has: [not filled, not broken]}, top: furniture}
    goal: ["filled_with({it}, water)", "inside({it}, {top})"]
    instruction: Run water into {it} and deliver it to {top}.
  color_and_deliver:
    pick: {it: paintable, top: furniture, button: ColorChanger_Button_*, color: {kind: color, where: "tints({button}, {color})"}}
    goal: ["colored({it}, {color})", "inside({it}, {top})"]
    instruction: ["Color {it} {color} and deliver it to {top}.", "Turn {it} {color}, and leave it on {top}."]
  clean_and_deliver:
    pick: {it: {has: [pickupable, dirtyable]}, top: furniture}
    start: dirty({it})
    goal: ["clean({it})", "inside({it}, {top})"]
    instruction: ["Clean {it} and deliver it to {top}.", "Wash {it}, and leave it on {top}."]
  pour_into_container:
    pick: {source: {kind: vessels, has: not broken}, target: {kind: vessels, has: [not broken, not filled]}, drink: liquid}
    start: filled_with({source}, {drink})
    goal: ["filled_with({target}, {drink})", "not filled({source})"]
    instruction: Pour the {drink} from {source} into {target}.
  break_object:
    pick: {it: {kind: fragile, has: not broken}, hammer: Hammer Printer_Cartridge_Hammer}
    goal: broken({it})
    instruction: ["Break {it}.", "Smash {it} with a hammer."]
  insert_in_device:
    pick: {it: inserts, device: {where: "made_for({it}, {device})"}}
    goal: inside({it}, {device})
    instruction: Insert {it} into {device}.
  toggle:
    pick: {device: switches}
    start: switched_off({device})
    goal: once(switched_on({device}) or activated({device}))
    instruction: ["Turn on {device}.", "Find {device} and switch it on."]
  scan_object:
    pick: {it: {kind: food fragile inserts Hammer ActionFigure Radio_01 SafetyBarrier_02 ForkLift DartBoard, has: not scanned}}
    goal: scanned({it})
    instruction: ["Scan {it}.", "Find {it} and scan it."]

# Where things may start. The first slot is the object that is varied.
variations:
  - {pick: {it: {has: [pickupable, not toggleable, not awaiting_dispense]}, top: furniture}, start: "inside({it}, {top})", weight: 4}
  - {pick: {it: {kind: food, has: not awaiting_dispense}, box: FridgeLower_02}, start: "inside({it}, {box})", weight: 2}
  - {pick: {it: vessels FoodPlate_01, box: cupboards}, start: "inside({it}, {box})"}
  - {pick: {it: cupboards Microwave_01 YesterdayMachine_01}, start: "open({it})", weight: 0.5}

starts:
  - {pick: {room: {has: room}}, start: "inside(agent, {room})"}
