"""A written solution for each bundled and official mission, as a script for `missions.program`."""

TABLE, MANAGER, GREEN = "TableRound_02_10000", "ManagerDesk_10000", "AP_Prop_Desk_Green_10000"
SINK, FRIDGE, FREEZER = "KitchenCounterSink_01_10000", "FridgeLower_02_10000", "FridgeUpper_02_10000"
BOWL = "YesterdayMachine_01_1_Spawned_Bowl_01_1"


def cycle(machine):
    return "; ".join(f"{verb} {machine}" for verb in ("open", "place", "close", "toggle", "open"))


SOLUTIONS = {
    "pickup_and_deliver": f"open {FRIDGE}; pickup Apple_1; place {MANAGER}",
    "heat_and_deliver": f"pickup Bowl_01_1; {cycle('Microwave_01_10000')}; pickup Bowl_01_1; place {GREEN}",
    "freeze_and_deliver": f"""pickup CanSodaNew_01_1; open {FREEZER}; place {FREEZER}; close {FREEZER};
        open {FREEZER}; pickup CanSodaNew_01_1; place {MANAGER}""",
    "repair_and_deliver": f"""pickup Record_01_1; {cycle("YesterdayMachine_01_10000")}; pickup Record_01_1;
        place {GREEN}""",
    "fill_and_deliver": f"pickup CoffeeMug_Yellow_1; toggle {SINK}; fill {SINK}; place Desk_01_10000",
    "color_and_deliver": f"""pickup Pear_01_1; place ColorChangerStation_10000;
        toggle ColorChanger_Button_Blue_10000!; pickup Pear_01_1!; place {TABLE}""",
    "clean_and_deliver": f"pickup FoodPlate_01_1; toggle {SINK}; clean {SINK}; place {TABLE}",
    "pour_into_container": "pickup CoffeePot_01_1; pour Bowl_01_1",
    "break_object": "pickup Hammer_1; break Trophy01_1",
    "insert_in_device": "pickup Printer_Cartridge_Figure_1; place Printer_3D_10000",
    "toggle": "toggle ForkLift_10000",
    "scan_object": "scan Donut_01_1",
    "print_hammer_and_break": """pickup Printer_Cartridge_Hammer_1; toggle RoboticArm_01_1;
        place Printer_3D_1; toggle Printer_3D_1; pickup Printer_3D_1_Spawned_Hammer_1; break Record_01_1""",
    "restore_power_and_fire_laser": """pickup FuseBox_01_Lever_1; open FuseBox_01_2; place FuseBox_01_2;
        toggle FuseBox_01_Lever_1; pickup Laser_Tip_Broken_1; place Desk_01_10000; pickup Laser_Tip_1;
        place Laser_1; toggle V_Monitor_Laser_10000""",
    "brew_and_unmake_coffee": f"""open KitchenCabinet_01_10000; pickup CoffeeBeans_01_1;
        pour CoffeeMaker_01_1; place {TABLE}; pickup CoffeePot_01_1; toggle {SINK}; fill {SINK};
        pour CoffeeMaker_01_1; place CoffeeMaker_01_1; toggle CoffeeMaker_01_1; pickup CoffeePot_01_1;
        pour CoffeeUnMaker_01_1; toggle CoffeeUnMaker_01_1; place {TABLE};
        pickup CoffeeUnMaker_01_1_Spawned_CoffeeBeans_01_1""",
    "carrot_back_to_bowl": f"""pickup Carrot_01_1; {cycle("YesterdayMachine_01_1")}; pickup Cereal_Box_01_1;
        pour {BOWL}; place {TABLE}; open {FRIDGE}; pickup MilkCarton_01_1; pour {BOWL}""",
    "cut_power_and_cure_virus": """open FuseBox_01_1; toggle FuseBox_01_Lever_10000;
        pickup Floppy_AntiVirus_1; open Door_01_5; place Computer_Monitor_01_4""",
    "buy_snack_and_unlock_reception": f"""toggle VendingMachine_01_E5_Button_10001; open VendingMachine_01_1;
        pickup CandyBar_01_1; toggle Security_Button_10000; place {MANAGER}""",
}

OFFICIAL_SOLUTIONS = {
    "mission_01": f"""pickup Bowl_01_1; {cycle("YesterdayMachine_01_1")}; pickup Cereal_Box_01_1;
        pour Bowl_01_1; place TableRound_02_1; open FridgeLower_02_1; pickup MilkCarton_01_1;
        pour Bowl_01_1""",
    "mission_07": "pickup Laser_ControlPanel_1; place Laser_1; toggle V_Monitor_Laser_10000",
    "mission_08": "pickup CanSodaNew_01_1; place AP_Prop_Shelf_Wall_04_1; toggle V_Monitor_FreezeRay_10000",
    "mission_40": "pickup Bowl_01_2; place ColorChangerStation_10000; toggle ColorChanger_Button_Red_10000",
    "demo_cdf1": """pickup Floppy_AntiVirus_1; open Door_01_5; place Computer_Monitor_01_1;
        pickup Floppy_AntiVirus_1; place Computer_Monitor_01_2; pickup Floppy_AntiVirus_1;
        place Computer_Monitor_01_3""",
}
