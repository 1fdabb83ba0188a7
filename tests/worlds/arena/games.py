"""Seeded missions in the game dialect: many objects, several goals, and troubles that all have a way out."""

import random

from tests.worlds.arena.missions import DOORS, cdf, condition, goal, thing

SURFACES = {
    "TableRound_02_1": "BreakRoom",
    "KitchenCounterTop_02_1": "BreakRoom",
    "Shelf_01_1": "Lab1",
    "Shelf_01_2": "Lab2",
    "AP_Prop_Desk_Red_1": "MainOffice",
    "AP_Prop_Desk_Blue_1": "MainOffice",
    "Shelves_Tall_01_1": "SmallOffice",
    "ReceptionDesk_1": "Reception",
    "Table_Metal_01_1": "Warehouse",
}
CUPBOARDS = {"FridgeLower_02_1": "BreakRoom", "KitchenCabinet_02_1": "Warehouse"}
CLUTTER = ("Fork_01", "Spoon_01", "Banana_01", "Donut_01", "Screwdriver", "PaperCup_01", "Toast_01", "Handsaw")


def contains(holder, item):
    return {"Contains": {"target": holder, "contains": item, "anchorPoint": ""}}


class Game:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.things, self.goals, self.conditions, self.load = {}, [], [], {}
        for name, room in {**SURFACES, **CUPBOARDS}.items():
            self.add(name, room=room)

    def add(self, name, at=None, room=None, fields=None, **states):
        """Declares an object, or adds states to one that is declared."""
        entry = thing(name, at, room, fields, **states)
        if name in self.things:
            self.things[name]["state"] += entry["state"]
            self.things[name].update(fields or {})
        else:
            self.things[name] = entry
        return name

    def fresh(self, kind):
        return next(name for number in range(1, 99) if (name := f"{kind}_{number}") not in self.things)

    def spot(self, places):
        """Counts starting items and deliveries alike, so that no goal asks for more room than there is."""
        place = self.rng.choice([place for place in places if self.load.get(place, 0) < 3] or ["Shelf_01_1"])
        self.load[place] = self.load.get(place, 0) + 1
        return place

    def item(self, kind, fields=None, **states):
        return self.add(self.fresh(kind), self.spot([*SURFACES, *CUPBOARDS]), None, fields, **states)

    def want(self, *atoms, relation="and"):
        self.goals.append(goal(*atoms, relation=relation, goal_id=len(self.goals), canReset=False))

    def named(self, context, expression):
        self.conditions.append(condition(context, name := f"Condition{len(self.conditions)}", expression))
        return f"{context} {name}=true"

    def deliver(self, item, *atoms):
        self.want(*atoms, self.named(item, contains(self.spot(SURFACES), item)))

    def occupy(self, machine):
        if machine not in self.things:
            self.add(machine)
            if self.rng.random() < 0.5:
                self.add(self.fresh("Pear_01"), machine)
        return machine

    def printed(self, product, kind):
        self.add("Printer_3D_1", isEmpty=True)
        self.item(f"Printer_Cartridge_{product}")
        return f"Printer_3D_1_Spawned_{kind}_*"


def heat(game):
    game.occupy("Microwave_01_1")
    item = game.item(game.rng.choice(["Bowl_01", "CanSodaNew_01", "CoffeeMug_Boss"]), isCold=True)
    game.deliver(item, f"{item} isHot=true")


def hot_and_cold(game):
    game.occupy("FridgeUpper_02_1")
    item = game.item("CanSodaNew_01")
    game.want(f"{item} isHot=true", f"{item} isCold=true")


def repair(game):
    game.occupy("YesterdayMachine_01_1")
    kind, key = game.rng.choice([("Record_01", "isBroken"), ("Apple", "isEaten"), ("FoodPlate_01", "isBroken")])
    item = game.item(kind, **{key: True})
    game.deliver(item, f"{item} {key}=false")


def paint(game):
    game.occupy("ColorChangerStation_1")
    game.item("Burger_04"), game.item("Burger_04")
    tint = {"ColorMetaDataChange": {"target": "Burger_04_*", "colorvalue": game.rng.choice(["Red", "Green", "Blue"])}}
    both = {"AND": {"expressions": [tint, contains(game.spot(SURFACES), "Burger_04_*")]}}
    game.want(game.named("Burger_04_*", both))


def laser(game):
    game.add("Laser_1", room="Lab1")
    game.add("Laser_Tip_Broken_1", "Laser_1"), game.add("Laser_CircuitBoard_01", "Laser_1")
    game.item("Laser_Tip")
    game.item("Laser_ControlPanel") if game.rng.random() < 0.5 else game.add("Laser_ControlPanel_1", "Laser_1")
    game.add("V_Monitor_Laser_1", room="Lab1", isOverloaded=game.rng.random() < 0.5)
    game.want("Laser_1 isToggledOn=true")


def smash(game):
    game.printed("Hammer", "Hammer") if game.rng.random() < 0.6 else game.item("Hammer")
    game.want(f"{game.item('Trophy01')} isBroken=true")


def print_figure(game):
    game.want(f"{game.spot(SURFACES)} Contains={game.printed('Figure', 'ActionFigure')}")


def cut_power(game):
    game.add("FuseBox_01_1", room="BreakRoom", isEmpty=True)
    game.printed("Lever", "FuseBox_01_Lever")
    game.want("Computer_Monitor_01_5 isPowered=false")


def cure(game):
    game.item("Floppy_AntiVirus")
    monitors = [game.add(f"Computer_Monitor_01_{number}", Infected=True) for number in game.rng.sample(range(1, 5), 3)]
    game.want(*(f"{monitor} Infected=false" for monitor in monitors))


def breakfast(game):
    bowl = game.item("Bowl_01", isBroken=game.rng.random() < 0.5)
    game.item("Cereal_Box_01"), game.item("MilkCarton_01")
    game.want(f"{bowl} ContainsCereal=true", f"{bowl} isFilled=Milk")


def coffee(game):
    game.item("CoffeeBeans_01"), game.item("CoffeePot_01")
    mug = game.item("CoffeeMug_Yellow")
    game.deliver(mug, f"{mug} isFilled=Coffee")


def unmake(game):
    game.item("CoffeePot_01", isFilled="Coffee"), game.add("CoffeeUnMaker_01_1")
    game.want("CoffeeUnMaker_01_1_Spawned_CoffeeBeans_01* isPickedUp=true")


def carrot(game):
    game.occupy("EAC_Machine_1")
    game.want(f"{game.spot(SURFACES)} Contains=EAC_Machine_1_Spawned_Carrot_01__*")


def uncarrot(game):
    game.occupy("YesterdayMachine_01_1")
    game.item("Carrot_01", {"yesterdayState": "DeskFan_New_01"})
    game.want("DeskFan_New_01_* isPickedUp=true")


def nested_food(game):
    plate = game.item("FoodPlate_01", isDirty=True)
    game.add(game.fresh("SandwichHalf_01"), plate)
    slice_ = game.item("CakeSlice_02")
    served = [contains(plate, slice_), contains(game.spot(SURFACES), plate)]
    game.want(f"{plate} isDirty=false", game.named(plate, {"AND": {"expressions": served}}))


def snack(game):
    game.add("VendingMachine_01_1", room="BreakRoom")
    game.deliver(game.add("CandyBar_01_1", "VendingMachine_01_1"))


def guarded_darts(game):
    switches = [game.add("ForkLift_1", isToggledOn=False), game.add("LightSwitch_01_7", isToggledOn=False)]
    tests = [{"isToggledOn": {"target": name, "value": True}} for name in switches]
    game.add("DartBoard_1", fields={"condition": {"USE": {"AND": {"expressions": tests}}}})
    game.want(f"DartBoard_1 Contains={game.item('Dart')}")


def enlarge(game):
    item = game.item("Jar_Jam_01")
    game.want(game.named(item, {"isEmbiggenated": {"target": item, "value": True}}))


def ground_the_load(game):
    game.add("GravityPad_1", room="Lab2", isToggledOn=True)
    game.want(f"{game.add(game.fresh('Keyboard'), room='Lab2')} isScanned=true")
    game.goals[-1]["object_states"].append({game.add(game.fresh("Knife_01"), "GravityPad_1"): "isPickedUp=true"})


def cheer(game):
    game.item("Radio_01", isToggledOn=False)
    game.want("TAMPrototypeHead_01_1 isHappy=true")


def collect(game):
    game.want(*(f"{game.item(kind)} isPickedUp=true" for kind in game.rng.sample(CLUTTER, 3)))


def read_note(game):
    note = game.add("StickyNote_1", room=game.rng.choice(list(SURFACES.values())), text="Read me")
    game.want(f"{note} isExamined=true", "V_Monitor_Portal_1 isToggledOn=true", relation="or")


def feed_dinosaur(game):
    fed = {"DinoFed": {"target": game.add("PortalGenerator_1"), "isFed": "true"}}
    game.want(game.named("PortalGenerator_1", fed))


def sadden(game):
    game.want("TAMPrototypeHead_01_1 isSad=true")


def hit_bullseye(game):
    hit = {"Contains": {"target": "DartBoard_1", "contains": game.item("Dart"), "anchorPoint": "BullsEye"}}
    game.want(game.named(game.add("DartBoard_1"), hit))


KNOWN = (
    *(heat, hot_and_cold, repair, paint, laser, smash, print_figure, cut_power, cure, breakfast, coffee),
    *(unmake, carrot, uncarrot, nested_food, snack, guarded_darts, enlarge, ground_the_load, cheer, collect, read_note),
)
UNKNOWN = (feed_dinosaur, sadden, hit_bullseye)


def _add_troubles(game, stories):
    rng = game.rng
    for door in DOORS:
        game.add(door, isOpen=rng.random() < 0.6)
    if rng.random() < 0.3:
        game.things.update({door: thing(door, isOpen=False, isLocked=True) for door in ("Door_01_1", "Door_01_3")})
    if rng.random() < 0.3:
        game.add("FuseBox_01_2", room="Lab1", isToggledOn=False)
    if rng.random() < 0.3:
        game.add("RoboticArm_01_1", isToggledOn=False)
    if rng.random() < 0.3 and cut_power not in stories:  # the lever's cartridge might lie beyond the puddle
        game.add("Broken_Cord_01_1", isSparking=True)
    if rng.random() < 0.2 and laser in stories and cut_power not in stories:
        game.add("Microwave_01_1", fields={"condition": {"USE": {"isBroken": {"target": "Laser_1", "value": True}}}})


def game_mission(seed, goals=5, unknown=False):
    """A CDF of at least 35 objects. With `unknown`, its last goal is one whose mechanism is not published."""
    game = Game(seed)
    return told(game, game.rng.sample(KNOWN, goals - unknown) + game.rng.sample(UNKNOWN, unknown))


def told(game, stories):
    """The CDF with a goal from each story, and with troubles and clutter."""
    for story in stories:
        story(game)
        if story in (repair, laser, paint, carrot, snack) and game.rng.random() < 0.2:
            game.goals[-1]["canReset"] = True
    _add_troubles(game, stories)
    for kind in game.rng.choices(CLUTTER, k=max(4, 35 - len(game.things))):
        game.item(kind)
    start = game.rng.choice([*SURFACES.values()][:-1])
    mission = cdf(*game.things.values(), goals=game.goals, conditions=game.conditions, start=start)
    return {**mission, "task_description": ", ".join(story.__name__ for story in stories)}
