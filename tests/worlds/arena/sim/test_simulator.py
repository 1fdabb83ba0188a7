"""The manual's property table, its toggle table and its error codes."""

import pytest

from groundplan.worlds.arena.sim.actions import format_step
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from tests.worlds.arena.missions import mission, play, program, thing

TABLE, SINK, FRIDGE = "TableRound_02_10000", "KitchenCounterSink_01_10000", "FridgeLower_02_10000"
FREEZER, MICROWAVE, TOASTER = "FridgeUpper_02_10000", "Microwave_01_10000", "Toaster_02_10000"
TIME, CARROTS, PRINTER = "YesterdayMachine_01_10000", "EAC_Machine_10000", "Printer_3D_10000"
MAKER, UNMAKER, TESTER = "CoffeeMaker_01_10000", "CoffeeUnMaker_01_10000", "TAMPrototypeHead_01_1"
LASER_PC, RAY_PC, PC = "V_Monitor_Laser_10000", "V_Monitor_FreezeRay_10000", "Computer_Monitor_01_1"
GROW_PC, GRAVITY_PC = "V_Monitor_Embiggenator_10000", "V_Monitor_Gravity_10000"
BOWL, MUG, PLATE, VIRUS = "Bowl_01_1", "CoffeeMug_Boss_1", "FoodPlate_01_1", "Floppy_Virus_1"
VENDING = "VendingMachine_01_10000"
LAB_LEVER = "toggle FuseBox_01_Lever_10001"
CUT_LABS = f"open FuseBox_01_2; {LAB_LEVER}"
CUT_OFFICES = "open FuseBox_01_1; toggle FuseBox_01_Lever_10000"
LASER = [thing(f"Laser_{part}_1", "Laser_1") for part in ("Tip", "CircuitBoard", "ControlPanel")]
LOCKED = [thing("Door_01_2", isLocked=True), thing("Door_01_3", isLocked=True)]
CORD = thing("Broken_Cord_01_2", isToggledOn=True)
SHUT_OFFICE = thing("Door_01_5", isOpen=False)
RADIO = thing("Radio_01_1", "Desk_01_10000", isToggledOn=True)
CARTRIDGE = thing("Printer_Cartridge_Mug_1", PRINTER)
GUARD = {"condition": {"USE": {"isToggledOn": {"target": "ForkLift_10000", "value": True}}}}


def held(name, **states):
    return thing(name, isPickedUp=True, **states)


# What is in the scene, what is done, and the facts that this adds (+) and removes (-).
EFFECTS = {
    "pickup takes an item": ([thing(BOWL, TABLE)], f"pickup {BOWL}", f"+holding {BOWL}, -on {BOWL} {TABLE}"),
    "place frees the hand": ([held(BOWL)], f"place {TABLE}", f"-holding {BOWL}, +inside {BOWL} {TABLE}"),
    "a keyed anchor takes its type": ([held("Laser_Tip_1")], "place Laser_1", "+on Laser_Tip_1 Laser_1"),
    "a plate carries its food": (
        [held(PLATE), thing("Apple_1", PLATE)],
        "goto_room Lab1",
        "+inside Apple_1 Lab1, -inside agent BreakRoom",
    ),
    "open opens": ([], f"open {FRIDGE}", f"+open {FRIDGE}, -closed {FRIDGE}"),
    "close closes": ([], "close Door_01_1", "-open Door_01_1, +closed Door_01_1"),
    "the security button flips locked doors": (
        [LOCKED[0]],
        "toggle Security_Button_10000",
        "+open Door_01_2, -open Door_01_3",
    ),
    "a hammer breaks": ([held("Hammer_1"), thing(MUG, TABLE)], f"break {MUG}", f"+broken {MUG}"),
    "an unpowerable thing flips": ([], "toggle ForkLift_10000", "+switched_on ForkLift_10000"),
    "a powered thing flips": ([], "toggle LightSwitch_01_5", "+switched_off LightSwitch_01_5"),
    "a momentary toggle is recorded": ([], f"toggle {TOASTER}", f"+activated {TOASTER}"),
    "a lever cuts its circuit": ([], CUT_LABS, "-powered Laser_1, -powered GravityPad_1"),
    "a power cut clears faults": (
        [thing(LASER_PC, isOverloaded=True), thing(RAY_PC, isSparking=True)],
        f"{CUT_LABS}; {LAB_LEVER}; toggle {RAY_PC}",
        f"-overloaded {LASER_PC}, -sparking {RAY_PC}",
    ),
    "the tap cleans": ([held(PLATE, isDirty=True)], f"toggle {SINK}; clean {SINK}", f"+clean {PLATE}"),
    "the microwave heats": (
        [thing(BOWL, MICROWAVE, isCold=True)],
        f"toggle {MICROWAVE}",
        f"+hot {BOWL}, -cold {BOWL}",
    ),
    "heat breaks the virus": ([thing(VIRUS, TOASTER)], f"toggle {TOASTER}", f"+hot {VIRUS}, +broken {VIRUS}"),
    "the toaster cooks": (
        [thing("BreadSlice_01_1", TOASTER)],
        f"toggle {TOASTER}",
        "+cooked BreadSlice_01_1",
    ),
    "the laser heats": (
        [*LASER, thing(MUG, "AP_Prop_Shelf_Wall_Laser_10000")],
        f"toggle {LASER_PC}",
        f"+hot {MUG}, +activated Laser_1",
    ),
    "a running laser stops": (
        [thing("Laser_1", isToggledOn=True)],
        f"toggle {LASER_PC}",
        "-switched_on Laser_1",
    ),
    "the virus stops the laser": (
        [thing("Laser_1", isToggledOn=True), held(VIRUS)],
        f"place {LASER_PC}",
        "-switched_on Laser_1",
    ),
    "the time machine restores": (
        [thing("Apple_1", TIME, isEaten=True, fields={"colors": ["Blue"]})],
        f"toggle {TIME}",
        "-eaten Apple_1, +colored Apple_1 red, -colored Apple_1 blue",
    ),
    "the freeze ray chills": (
        [thing(MUG, "AP_Prop_Shelf_Wall_04_10000", isHot=True)],
        f"toggle {RAY_PC}",
        f"+cold {MUG}, -hot {MUG}",
    ),
    "closing the freezer chills": (
        [held(MUG)],
        f"open {FREEZER}; place {FREEZER}; close {FREEZER}",
        f"+cold {MUG}",
    ),
    "pouring moves a liquid": (
        [held(MUG, isFilled="Coffee"), thing(BOWL, TABLE)],
        f"pour {BOWL}",
        f"-filled {MUG}, +filled_with {BOWL} coffee",
    ),
    "the sink drains": ([held(MUG, isFilled="Milk")], f"pour {SINK}", f"-filled_with {MUG} milk"),
    "the tap fills": ([held(MUG)], f"toggle {SINK}; fill {SINK}", f"+filled_with {MUG} water"),
    "the antivirus cures": (
        [held("Floppy_AntiVirus_1"), thing(PC, Infected=True)],
        f"place {PC}",
        f"-infected {PC}",
    ),
    "the virus infects": ([held(VIRUS)], f"place {PC}", f"+infected {PC}"),
    "decor can be examined": ([thing("Keyboard_1", TABLE)], "examine Keyboard_1", "+examined Keyboard_1"),
    "the carrot machine replaces": (
        [thing(MUG, CARROTS)],
        f"toggle {CARROTS}; toggle {CARROTS}",
        f"-present {MUG}, +consumed {MUG}, +inside {CARROTS}_Spawned_Carrot_01_2 {CARROTS}",
    ),
    "the embiggenator enlarges": (
        [thing(MUG, "Embiggenator_10000")],
        f"toggle {GROW_PC}",
        f"+enlarged {MUG}",
    ),
    "the portal stays on": ([], "toggle V_Monitor_Portal_10000", "+switched_on PortalGenerator_10000"),
    "music cheers the tester": (
        [held("Radio_01_1", isToggledOn=True), thing(TESTER, isSad=True)],
        "goto_room Lab1",
        f"+happy {TESTER}, -sad {TESTER}",
    ),
    "a met guard lets a thing be used": (
        [thing(TOASTER, fields=GUARD)],
        f"toggle ForkLift_10000; toggle {TOASTER}",
        f"+activated {TOASTER}",
    ),
    "a power cut makes the puddle safe": (
        [CORD],
        f"{CUT_OFFICES}; goto_room Warehouse",
        "+inside agent Warehouse",
    ),
    "a route goes round a shut door": ([thing("Door_01_6")], "goto_room Lab2", "+inside agent Lab2"),
}

REFUSALS = [
    ("AlreadyHoldingObject", [held(MUG), thing(BOWL, TABLE)], f"pickup {BOWL}"),
    ("ReceptacleIsFull", [held(MUG), *(thing(f"Apple_{n}", TABLE) for n in (1, 2, 3))], f"place {TABLE}"),
    ("ReceptacleIsFull", [held("Laser_Tip_1"), thing("Laser_Tip_Broken_1", "Laser_1")], "place Laser_1"),
    (
        "ReceptacleIsFull",
        [held("Cake_02_1"), *(thing(f"Trophy01_{n}", FRIDGE) for n in (1, 2))],
        f"open {FRIDGE}; place {FRIDGE}",
    ),
    ("ReceptacleIsClosed", [held(MUG)], f"place {FRIDGE}"),
    ("UnsupportedAction", [held(MUG)], f"place {TOASTER}"),
    ("UnsupportedAction", [held("Trophy01_1")], f"open {TIME}; place {TIME}"),
    ("UnsupportedAction", [held(PLATE)], f"place {PLATE}"),
    ("UnsupportedAction", [held(MUG), thing(BOWL, TABLE)], f"place {BOWL}"),
    ("UnsupportedAction", [], "open LightSwitch_01_1"),
    ("UnsupportedAction", [], f"pickup {TABLE}"),
    ("UnsupportedAction", [], f"toggle {TABLE}"),
    ("UnsupportedAction", [], f"close {FRIDGE}"),
    ("UnsupportedAction", LOCKED, "open Door_01_2"),
    ("UnsupportedAction", [thing("Door_01_2", isOpen=True, isLocked=True)], "close Door_01_2"),
    ("UnsupportedAction", [held("Hammer_1")], f"break {TABLE}"),
    ("UnsupportedAction", [held(MUG), thing(BOWL, TABLE)], f"pour {BOWL}"),
    ("UnsupportedAction", [held(MUG, isFilled="Milk"), thing(BOWL, TABLE, isFilled="Milk")], f"pour {BOWL}"),
    ("UnsupportedAction", [held(MUG)], f"fill {SINK}"),
    ("UnsupportedAction", [held(MUG, isFilled="Milk")], f"toggle {SINK}; fill {SINK}"),
    ("UnsupportedAction", [held(PLATE, isDirty=True)], f"clean {SINK}"),
    ("UnsupportedAction", [held(PLATE, isDirty=True)], f"clean {PLATE}"),
    *(
        ("UnsupportedAction", [], f"toggle {name}")
        for name in (
            *("GravityPad_1", "Laser_1", "FreezeRay_1", "ColorChangerStation_10000", "PortalGenerator_10000"),
            *("FuseBox_01_1", "FuseBox_02_1", "Embiggenator_10000", "ColorChanger_Button_Red_10000"),
            *("VendingMachine_01_E7_Button_10000", TIME, CARROTS, GROW_PC, LASER_PC),
        )
    ),
    ("UnsupportedAction", [thing(MAKER, isFilled="Water")], f"toggle {MAKER}"),
    ("UnsupportedAction", [thing(MUG, MAKER)], f"toggle {MAKER}"),
    ("UnsupportedAction", [], f"open {MICROWAVE}; toggle {MICROWAVE}"),
    ("UnsupportedAction", [thing(PRINTER, isEmpty=True)], f"toggle {PRINTER}"),
    ("UnsupportedAction", [CARTRIDGE], f"toggle {PRINTER}; toggle {PRINTER}"),
    ("UnsupportedAction", [RADIO], f"toggle {TESTER}"),
    ("UnsupportedAction", [], f"toggle LightSwitch_01_5; toggle {TESTER}"),
    ("TargetOutOfRange", [thing(MUG, "GravityPad_1")], f"toggle {GRAVITY_PC}; pickup {MUG}"),
    ("UnsupportedAction", [thing(MUG, "Embiggenator_10000")], f"toggle {GROW_PC}; pickup {MUG}"),
    ("UnsupportedAction", [thing(TOASTER, fields=GUARD)], f"toggle {TOASTER}"),
    ("UnsupportedNavigation", [SHUT_OFFICE], "goto ManagerDesk_10000"),
    ("UnsupportedNavigation", [], "goto DartBoard_10000"),
    ("UnsupportedNavigation", [], "goto_room Attic"),
    ("TargetInaccessible", [thing(MUG, FRIDGE)], f"pickup {MUG}"),
    ("TargetInaccessible", LOCKED, "goto Door_01_2; toggle Security_Button_10000!"),
    ("TargetInaccessible", [thing(MUG, VENDING)], f"open {VENDING}; pickup {MUG}"),
    ("TargetOutOfRange", [], f"goto_room MainOffice; open {FRIDGE}!"),
    ("KilledByHazard", [CORD], "goto_room Warehouse"),
    ("KilledByHazard", [CORD], "goto Door_01_7"),
    ("KilledByHazard", [thing(TOASTER, isSparking=True)], f"toggle {TOASTER}"),
    ("ObjectUnpowered", LASER, f"{CUT_LABS}; toggle {LASER_PC}"),
    ("ObjectOverloaded", [*LASER, thing(LASER_PC, isOverloaded=True)], f"toggle {LASER_PC}"),
    ("ObjectNotPickedUp", [], f"pour {SINK}"),
    ("ObjectNotPickedUp", [], f"place {TABLE}"),
    ("ObjectNotPickedUp", [held(BOWL), thing(MUG, TABLE)], f"break {MUG}"),
    ("InvalidObjectClass", [], "goto Unicorn_1"),
    ("InvalidObjectClass", [thing(MUG, CARROTS)], f"toggle {CARROTS}; pickup {MUG}!"),
]


@pytest.mark.parametrize("name", EFFECTS)
def test_an_interaction_has_its_effect(name):
    things, script, changes = EFFECTS[name]
    state = mission(*things)
    simulator = play(state, script)
    for change in changes.split(", "):
        fact, is_added = tuple(change[1:].split()), change[0] == "+"
        assert (fact in state.facts, simulator.holds(fact)) == (not is_added, is_added), change


@pytest.mark.parametrize(("status", "things", "script"), REFUSALS)
def test_a_refused_step_gives_the_manuals_code_and_changes_nothing(status, things, script):
    *earlier, last = program(script)
    simulator = ArenaSimulator(mission(*things))
    assert all(simulator.step(action).ok for action in earlier)
    before, outcome = simulator.snapshot(), simulator.step(last)
    assert (outcome.ok, outcome.status) == (False, status), outcome.reason
    assert simulator.snapshot() == before
    assert all(simulator.holds(fact) != wanted for fact, wanted in outcome.unmet)


def test_a_blocked_walk_to_a_room_fails_and_stops_at_the_door():
    simulator = ArenaSimulator(mission(SHUT_OFFICE))
    outcome = simulator.step(format_step(("goto_room", "SmallOffice")))
    assert (outcome.ok, outcome.status) == (False, "AlternateNavigationUsed")
    assert ("inside", "agent", "MainOffice") in outcome.added
    assert simulator.step(format_step(("open", "Door_01_5"))).ok


@pytest.mark.parametrize(
    ("things", "script", "fact"),
    [
        ([held(MUG)], f"open {FRIDGE}; place {FRIDGE}; close {FRIDGE}", ("cold", MUG)),
        ([thing(MUG, FREEZER)], f"{CUT_OFFICES}; open {FREEZER}; close {FREEZER}", ("cold", MUG)),
        ([thing("Apple_1", MICROWAVE)], f"toggle {MICROWAVE}", ("hot", "Apple_1")),
        ([], f"toggle {MICROWAVE}", ("switched_on", MICROWAVE)),
        ([], f"toggle {UNMAKER}", ("present", f"{UNMAKER}_Spawned_CoffeeBeans_01_1")),
        ([thing(TESTER, isNeutral=True)], f"toggle {TESTER}", ("neutral", TESTER)),
    ],
)
def test_a_step_has_no_effect_that_the_sources_do_not_give(things, script, fact):
    assert not play(mission(*things), script).holds(fact)


@pytest.mark.parametrize(
    ("status", "action"),
    [
        ("ActionSuccessful", {"type": "Dialog", "dialog": {"value": "Where is it?"}}),
        ("ActionSuccessful", {"type": "Rotate", "rotation": {"direction": "Left", "magnitude": 0}}),
        ("ActionSuccessful", {"type": "Move", "move": {"direction": "Forward"}}),
        ("ActionSuccessful", {"type": "Goto", "goto": {"object": {"goToPoint": "Lab1_8"}}}),
        ("ActionSuccessful", {"type": "Goto", "goto": {"object": {"id": TABLE, "name": "Table"}}}),
        ("ActionSuccessful", {"type": "Goto", "goto": {"object": {"name": "stickynote"}}}),
        ("ActionSuccessful", {"type": "Highlight", "highlight": {"object": {"name": TABLE}}}),
        ("UnsupportedNavigation", {"type": "Goto", "goto": {"object": {"goToPoint": "Lab1_9"}}}),
        ("UnsupportedAction", {"type": "Throw", "throw": {"object": {"name": TABLE}}}),
        ("InvalidCommand", {"type": "Dance"}),
        ("InvalidCommand", {"type": "GoTo", "goto": {"object": {"name": TABLE}}}),
        ("InvalidCommand", {"type": "Look", "look": {"direction": "Up", "magnitude": 61}}),
        ("InvalidCommand", {"type": "Move", "move": {"direction": "Up"}}),
        ("IncorrectActionFormat", "Pickup"),
        ("IncorrectActionFormat", {"type": "Pickup"}),
        ("IncorrectActionFormat", {"type": "Pickup", "pickup": {"object": {"mask": [[0, 1]]}}}),
    ],
)
def test_each_form_of_action_gets_its_status(status, action):
    assert ArenaSimulator(mission(thing("StickyNote_1"))).step(action).status == status


def test_a_copy_goes_its_own_way():
    original = play(mission(thing(MUG, TABLE)), f"goto {TABLE}")
    pickup = format_step(("pickup", MUG))
    outcome = original.copy().step(pickup)
    assert outcome.events == (("pickup", MUG),)
    assert not original.holds(("holding", MUG))
    assert original.step(pickup) == outcome
