# The furnished office that every mission patches. Arena publishes no floor plan: this one is inferred from
# the manual's viewpoints, from missions and recorded runs (amazon-science/alexa-arena,
# emma-heriot-watt/datasets) and from the room priors in emma-heriot-watt/experience-hub.
version: 1

# Each room with its fixtures. A mission's `<type>_1` takes the place of the `<type>_10000` in its room.
rooms:
  BreakRoom: [
    FridgeLower_02_10000, FridgeUpper_02_10000, Microwave_01_10000, YesterdayMachine_01_10000,
    CoffeeMaker_01_10000, CoffeeUnMaker_01_10000, Toaster_02_10000, TableRound_02_10000,
    KitchenCounterBase_02_10001, KitchenCounterTop_02_10000, KitchenCabinet_01_10000,
    KitchenCounterSink_01_10000, VendingMachine_01_10000, VendingMachine_01_B4_Button_10000,
    VendingMachine_01_E5_Button_10000, VendingMachine_01_E7_Button_10000, VendingMachine_01_M8_Button_10000,
    FuseBox_01_1, LightSwitch_01_1]
  Lab1: [
    Laser_1, V_Monitor_Laser_10000, AP_Prop_Shelf_Wall_Laser_10000, FreezeRay_1, V_Monitor_FreezeRay_10000,
    AP_Prop_Shelf_Wall_04_10000, Printer_3D_10000, RoboticArm_01_1, TAMPrototypeHead_01_1, Shelf_01_10000,
    Desk_01_10000, Desk_01_10001, Desk_01_10004, Desk_01_10006, Desk_01_10007, FuseBox_01_2, LightSwitch_01_5]
  Lab2: [
    ColorChangerStation_10000, ColorChanger_Button_Red_10000, ColorChanger_Button_Green_10000,
    ColorChanger_Button_Blue_10000, EAC_Machine_10000, GravityPad_1, V_Monitor_Gravity_10000,
    PortalGenerator_10000, V_Monitor_Portal_10000, Embiggenator_10000, V_Monitor_Embiggenator_10000,
    Shelf_01_10001, Desk_01_10008, LightSwitch_01_6]
  MainOffice: [
    AP_Prop_Desk_Red_10000, AP_Prop_Desk_Green_10000, AP_Prop_Desk_Blue_10000, Computer_Monitor_01_1,
    Computer_Monitor_01_2, Computer_Monitor_01_3, Broken_Cord_01_1, Broken_Cord_01_2, Broken_Cord_01_3,
    WaterPuddle_01_10000, LightSwitch_01_2]
  SmallOffice: [
    ManagerDesk_10000, ManagerDesk_10001, Shelves_Tall_01_10000, Shelves_Tall_01_10001, Computer_Monitor_01_4,
    LightSwitch_01_3]
  Reception: [
    ReceptionDesk_10000, ReceptionDesk_10001, Security_Button_10000, EmptyPaperTray_10000,
    FulllPaperTray_01_10000, CoffeeMaker_01_10001, VendingMachine_01_10001, VendingMachine_01_B4_Button_10001,
    VendingMachine_01_E5_Button_10001, VendingMachine_01_E7_Button_10001, VendingMachine_01_M8_Button_10001,
    Computer_Monitor_01_5, LightSwitch_01_4]
  Warehouse: [
    ForkLift_10000, DartBoard_10000, KitchenCounterSink_01_10001, KitchenCabinet_02_10000,
    SM_Prop_Table_02_10000, Table_Metal_01_10000, PackingBox_10000, Embiggenator_10001,
    V_Monitor_Embiggenator_10001, FuseBox_02_1, LightSwitch_01_7]
  Hallway: [LightSwitch_01_8]

doors:
  Door_01_1: [Lab1, Lab2]
  Door_01_2: [Reception, MainOffice]
  Door_01_3: [Reception, Lab1]
  Door_01_4: [Hallway, Lab1]  # Lab1 has a third exit, and no source places this door
  Door_01_5: [SmallOffice, MainOffice]
  Door_01_6: [BreakRoom, Lab2]
  Door_01_7: [MainOffice, Warehouse]

# Rooms that meet with no door between them.
passages:
  - [BreakRoom, MainOffice]
  - [Hallway, MainOffice]

security_doors: [Door_01_2, Door_01_3]

# The rooms that each fuse box feeds.
circuits:
  FuseBox_01_1: [BreakRoom, MainOffice, SmallOffice, Reception, Hallway]
  FuseBox_01_2: [Lab1, Lab2]
  FuseBox_02_1: [Warehouse]

# A puddle lies in front of a door, and any of its cords can electrify it.
puddles:
  WaterPuddle_01_10000: {door: Door_01_7, cords: [Broken_Cord_01_1, Broken_Cord_01_2, Broken_Cord_01_3]}

# A fixture that cannot be approached until another is switched on.
obstacles:
  Printer_3D_10000: RoboticArm_01_1
  DartBoard_10000: ForkLift_10000

# Taken to be on in a mission that never names them.
running: [RoboticArm_01_1]
