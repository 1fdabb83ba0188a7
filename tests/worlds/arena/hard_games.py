"""Seeded game missions in which a machine undoes a fact that the goal wants, or several things must be made."""

from tests.worlds.arena.games import KNOWN, SURFACES, Game, contains, told

COLORS = ("Red", "Green", "Blue")
FOOD = ("Pear_01", "Banana_01", "Donut_01", "Toast_01")
PRINTED = {"Figure": "ActionFigure", "Mug": "CoffeeMug_Yellow", "Hammer": "Hammer"}


def state(key, target, value=True):
    return {key: {"target": target, "value": value}}


def tint(target, color):
    return {"ColorMetaDataChange": {"target": target, "colorvalue": color}}


def full_of(target, fluid):
    return {"isFilledWith": {"target": target, "fluid": fluid}}


def want_together(game, *tests):
    """One goal for tests that must hold at one moment, in any order. Some must hold at the end."""
    game.want(game.named("Shelf_01_1", {"AND": {"expressions": game.rng.sample(tests, len(tests))}}))
    game.goals[-1]["canReset"] = game.rng.random() < 0.2


def delivered(game, item):
    return contains(game.spot(SURFACES), item)


def on_several_surfaces(game, items):
    """Each on a surface of its own, so that a repeated wildcard needs as many instances."""
    free = [surface for surface in SURFACES if game.load.get(surface, 0) < 3]
    surfaces = game.rng.sample(free if len(free) >= len(items) else ["Shelf_01_1", "Shelf_01_2"], len(items))
    return [contains(game.spot([surface]), item) for surface, item in zip(surfaces, items, strict=True)]


def repair_resets_color(game):
    game.occupy("YesterdayMachine_01_1")
    tests = []
    for kind in game.rng.sample(["FoodPlate_01", "Record_01", "Bowl_01", "CoffeeMug_Boss"], game.rng.randint(1, 2)):
        color = game.rng.choice(COLORS)
        item = game.item(kind, {"colors": [color] if game.rng.random() < 0.8 else []}, isBroken=True)
        tests += [tint(item, color), state("isBroken", item, False), delivered(game, item)]
    want_together(game, *tests)


def restoring_food_resets_color(game):
    color = game.rng.choice(COLORS[1:])
    apple = game.item("Apple", {"colors": [color]}, isEaten=True)
    served = {"AND": {"expressions": [tint(apple, color), delivered(game, apple)]}}
    game.want(f"{apple} isEaten=false", game.named(apple, served))


def heat_breaks_the_disk(game):
    game.occupy("Microwave_01_1")
    color = game.rng.choice([None, *COLORS])
    disk = game.item("Floppy_Virus", {"colors": [color] if color else []})
    tests = [state("isHot", disk), state("isBroken", disk, False), delivered(game, disk)]
    want_together(game, *tests, *([tint(disk, color)] if color else []))


def pouring_empties_the_pot(game):
    game.item("CoffeeBeans_01"), game.add("CoffeeUnMaker_01_1")
    pot = game.item("CoffeePot_01", isFilled="Coffee")
    want_together(game, full_of(pot, "Coffee"), delivered(game, "CoffeeUnMaker_01_1_Spawned_CoffeeBeans_01*"))


def heat_ends_the_cold(game):
    can = game.item("CanSodaNew_01", isCold=True)
    game.want(
        f"{can} isHot=true", game.named(can, {"AND": {"expressions": [state("isCold", can), delivered(game, can)]}})
    )
    game.goals[-1]["object_states"].reverse()


def a_reset_cuts_the_power(game):
    monitor = game.add("V_Monitor_FreezeRay_1", room="Lab1", isOverloaded=True)
    want_together(game, state("isOverloaded", monitor, False), state("isPowered", monitor))


def a_machine_takes_it_off_the_desk(game):
    color = game.rng.choice(COLORS)
    mug = game.add(game.fresh("CoffeeMug_Boss"), desk := game.spot(SURFACES), None, {"colors": [color]}, isBroken=True)
    last = game.rng.choice([state("isHot", mug), state("isCold", mug), full_of(mug, "Water")])
    want_together(game, contains(desk, mug), tint(mug, color), state("isBroken", mug, False), last)


def repair_strips_a_color_for_good(game):
    """No machine paints yellow, so this is met only if its atoms latch one by one."""
    plate = game.item("FoodPlate_01", {"colors": ["Yellow"]}, isBroken=True)
    shown = {"AND": {"expressions": [tint(plate, "Yellow"), delivered(game, plate)]}}
    game.want(game.named(plate, shown), f"{plate} isBroken=false")


def the_time_machine_takes_the_carrot(game):
    """The carrot and what it turns into never exist together."""
    carrot = game.item("Carrot_01", {"yesterdayState": "BreadLoaf"})
    game.want(game.named(carrot, delivered(game, carrot)), f"{game.spot(SURFACES)} Contains=BreadLoaf_*")


def one_carton_for_two_bowls(game):
    """The milk is in one bowl at a time."""
    game.item("MilkCarton_01")
    game.want(*(f"{game.item('Bowl_01')} isFilled=Milk" for _ in range(2)))


def a_blow_undoes_the_repair(game):
    game.item("Hammer")
    color = game.rng.choice(COLORS)
    bowl = game.item("Bowl_01", {"colors": [color]})
    whole = [tint(bowl, color), state("isBroken", bowl, False), delivered(game, bowl)]
    game.want(f"{bowl} isBroken=true", game.named(bowl, {"AND": {"expressions": whole}}))


def several_repairs(game):
    game.occupy("YesterdayMachine_01_1")
    food = [
        game.item(kind, isEaten=True) for kind in game.rng.choices(["Apple", "Burger_04"], k=game.rng.randint(2, 4))
    ]
    game.want(*(f"{each} isEaten=false" for each in food))


def several_carrots(game):
    game.occupy("EAC_Machine_1")
    count = game.rng.randint(2, 4)
    for kind in game.rng.choices(FOOD, k=count):
        game.item(kind)
    name = game.rng.choice(["Carrot_01_*", "EAC_Machine_1_Spawned_Carrot_01__*"])
    want_together(game, *on_several_surfaces(game, [name] * count))


def several_prints(game):
    products = game.rng.choices(list(PRINTED), k=game.rng.randint(2, 3))
    names = {product: game.printed(product, PRINTED[product]) for product in dict.fromkeys(products)}
    want_together(game, *on_several_surfaces(game, [names[product] for product in products]))


def several_coffees(game):
    game.item("CoffeeBeans_01"), game.item("CoffeePot_01")
    mugs = [game.item(game.rng.choice(["CoffeeMug_Boss", "CoffeeMug_Yellow"])) for _ in range(game.rng.randint(2, 3))]
    deliveries = [delivered(game, mug) for mug in mugs] if game.rng.random() < 0.5 else []
    want_together(game, *(full_of(mug, "Coffee") for mug in mugs), *deliveries)


def several_beans(game):
    game.item("CoffeeBeans_01"), game.item("CoffeePot_01"), game.add("CoffeeUnMaker_01_1")
    want_together(game, *on_several_surfaces(game, ["CoffeeUnMaker_01_1_Spawned_CoffeeBeans_01*"] * 2))


def several_from_carrots(game):
    kinds = game.rng.sample(["Jar_PeanutButter_01", "BananaBunch_01", "Cake_02", "PieFruit_01"], game.rng.randint(2, 3))
    for kind in kinds:
        game.item("Carrot_01", {"yesterdayState": kind})
    want_together(game, *(delivered(game, f"{kind}_*") for kind in kinds))


def several_colors(game):
    game.occupy("ColorChangerStation_1")
    darts = {color: game.item("Dart") for color in game.rng.sample(COLORS, game.rng.randint(2, 3))}
    want_together(
        game, *(tint(dart, color) for color, dart in darts.items()), *(delivered(game, d) for d in darts.values())
    )


def several_cans(game):
    cans = {game.item("CanSodaNew_01"): game.rng.choice(["isHot", "isCold"]) for _ in range(game.rng.randint(2, 3))}
    want_together(game, *(state(key, can) for can, key in cans.items()), *(delivered(game, can) for can in cans))


def a_printed_mug_of_coffee(game):
    game.item("CoffeeBeans_01"), game.item("CoffeePot_01")
    mug = game.printed("Mug", "CoffeeMug_Yellow")
    want_together(game, tint(mug, game.rng.choice(COLORS)), full_of(mug, "Coffee"), delivered(game, mug))


HARD = (
    *(repair_resets_color, restoring_food_resets_color, heat_breaks_the_disk, pouring_empties_the_pot),
    *(heat_ends_the_cold, a_reset_cuts_the_power, a_machine_takes_it_off_the_desk),
    *(repair_strips_a_color_for_good, the_time_machine_takes_the_carrot, a_blow_undoes_the_repair),
    *(one_carton_for_two_bowls, several_repairs),
    *(several_carrots, several_prints, several_coffees, several_beans, several_from_carrots, several_colors),
    *(several_cans, a_printed_mug_of_coffee),
)


def hard_mission(seed):
    """A CDF of at least 35 objects, with three to five goals of which one or two are hard."""
    game = Game(seed)
    hard = game.rng.sample(HARD, game.rng.randint(1, 2))
    stories = hard + game.rng.sample(KNOWN, game.rng.randint(3, 5) - len(hard))
    return told(game, game.rng.sample(stories, len(stories)))
