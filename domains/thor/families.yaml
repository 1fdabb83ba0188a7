# Task families for `groundplan demos generate`. docs/demos.md explains the format.
# The first seven are ALFRED's task types (Shridhar et al., 2020), under its names. Kinds and nouns are model-labelled.
version: 1
world: thor

kinds:
  tops: CounterTop DiningTable CoffeeTable SideTable Desk Dresser Shelf TVStand
  seats: Sofa ArmChair Bed Ottoman
  storage: Cabinet Drawer
  places: tops seats storage Fridge Safe Toilet Cart
  dishes: Bowl Cup Mug Plate Pan Pot
  cutlery: Fork Spoon Knife ButterKnife Spatula Ladle
  produce: Apple Tomato Lettuce Potato
  food: produce Bread Egg
  knives: Knife ButterKnife
  belongings: >
    AlarmClock Book CD CellPhone CreditCard KeyChain Laptop Newspaper Pen Pencil Pillow RemoteControl Statue
    TeddyBear TissueBox Vase Watch BaseballBat BasketBall TennisRacket
  supplies: >
    Candle Cloth DishSponge HandTowel SoapBar SoapBottle SprayBottle ToiletPaper SaltShaker PepperShaker WineBottle
    Bottle Kettle PaperTowelRoll
  portables: dishes cutlery food belongings supplies
  lamps: DeskLamp FloorLamp

containers: >
  storage Fridge Microwave Safe Sink SinkBasin Bathtub BathtubBasin GarbageCan LaundryHamper Box Bowl Cup Mug Pan Pot
  Toaster CoffeeMachine

say_ids: false

nouns:
  {
    water: water, coffee: coffee, wine: wine, ArmChair: armchair, BasketBall: basketball, CD: CD, TVStand: TV stand,
    CounterTop: countertop, KeyChain: keychain, HousePlant: houseplant, Glassbottle: glass bottle,
    SoapBar: bar of soap, Bread: loaf of bread, Lettuce: head of lettuce, ToiletPaper: roll of toilet paper,
    AppleSliced: slice of apple, BreadSliced: slice of bread, LettuceSliced: slice of lettuce,
    PotatoSliced: slice of potato, TomatoSliced: slice of tomato, EggCracked: cracked egg, Television: TV,
  }

restore: closed switched_off

steps:
  pick_up(x): Pick up {x}
  put(x, y): Put {x} on/in {y}
  switch_on(x): Turn on {x}
  switch_off(x): Turn off {x}
  fill(x, y): Fill {x} with {y}
  dirty(x): Make {x} dirty

moves:
  "*'MoveAhead*": Step forward
  "*'RotateLeft*": Turn left
  "*'RotateRight*": Turn right
  "*'LookUp*": Look up
  "*'LookDown*": Look down
  "*'Teleport*": Go to the next spot

facts:
  visible(x): you can see {x}
  on(x, y): "{x} is on/in {y}"
  inside(x, y): "{x} is on/in {y}"
  holding(x): you are holding {x}
  present(x): "{x} is there"
  open(x): "{x} is open"
  closed(x): "{x} is closed"
  switched_on(x): "{x} is on"
  switched_off(x): "{x} is off"
  dirty(x): "{x} is dirty"
  clean(x): "{x} is clean"
  filled(x): "{x} is full"
  empty(x): "{x} is empty"
  filled_with(x, y): "{x} is filled with {y}"
  hot(x): "{x} is hot"
  cold(x): "{x} is cold"
  cooked(x): "{x} is cooked"
  broken(x): "{x} is broken"
  sliced(x): "{x} is sliced"
  used_up(x): "{x} is used up"
  heated(x): "{x} has been heated in a microwave"
  cooled(x): "{x} has been cooled in a fridge"
  rinsed(x): "{x} has been rinsed in a sink"

families:
  pick_and_place_simple:
    pick: {it: {kind: portables, has: pickupable}, place: {kind: places, where: "fits({it}, {place})"}}
    goal: on({it}, {place})
    instruction: ["Put {it} on/in {place}.", "Pick up {it} and leave it on/in {place}."]
  pick_two_obj_and_place:
    pick: {both: {kind: portables, has: pickupable, pair: true}, place: {kind: places, where: "fits({both}, {place})"}}
    goal: count(2, on({both}, {place}))
    instruction: Put {both} together on/in {place}.
  pick_and_place_with_movable_recep:
    pick:
      it: {kind: cutlery produce belongings DishSponge, has: pickupable}
      carrier: {kind: Bowl Plate Pan Pot Box, has: carrier, where: "fits({it}, {carrier})"}
      place: {kind: tops, where: "fits({carrier}, {place})"}
    goal: ["on({it}, {carrier})", "on({carrier}, {place})"]
    instruction: Put {it} on/in {carrier}, and leave them on {place}.
  pick_clean_then_place_in_recep:
    pick:
      it: {kind: dishes cutlery produce Cloth DishSponge SoapBar, has: pickupable}
      place: {kind: tops storage, where: "fits({it}, {place})"}
      sink: SinkBasin
    goal: ["rinsed({it})", "on({it}, {place})"]
    instruction: Take {it}, rinse it in the sink and put it on/in {place}.
  pick_heat_then_place_in_recep:
    pick: {it: Apple Potato Tomato Egg Mug Cup Plate, place: {kind: tops, where: "fits({it}, {place})"}, oven: Microwave}
    goal: ["heated({it})", "on({it}, {place})"]
    instruction: Take {it}, heat it in the microwave and put it on {place}.
  pick_cool_then_place_in_recep:
    pick: {it: food dishes WineBottle, place: {kind: tops, where: "fits({it}, {place})"}, fridge: Fridge}
    goal: ["cooled({it})", "on({it}, {place})"]
    instruction: Take {it}, cool it in the fridge and put it on {place}.
  look_at_obj_in_light:
    pick: {it: {kind: belongings, has: pickupable}, lamp: {kind: lamps, has: toggleable}}
    start: switched_off({lamp})
    goal: ["holding({it})", "switched_on({lamp})"]
    instruction: ["Pick up {it} and turn on {lamp} to look at it.", "Hold {it} in the light of {lamp}."]
  make_coffee:
    pick: {mug: {kind: Mug, has: [fillable, not filled]}, top: CounterTop DiningTable Desk CoffeeTable, machine: CoffeeMachine}
    goal: ["filled_with({mug}, coffee)", "on({mug}, {top})"]
    instruction: Make coffee in {mug} and serve it on {top}.
  make_toast:
    pick: {plate: Plate, bread: {kind: Bread, has: sliceable}, toaster: Toaster, knife: knives}
    goal: ["cooked(BreadSliced)", "on(BreadSliced, {plate})"]
    instruction: Toast a slice of bread and put it on {plate}.
  slice:
    pick: {food: {kind: produce Bread, has: sliceable}, knife: knives}
    goal: sliced({food})
    instruction: ["Slice {food}.", "Cut {food} into slices."]
  fry_an_egg:
    pick: {pan: Pan, egg: {kind: Egg, has: sliceable}, knob: StoveKnob, burner: {kind: StoveBurner, where: "controls({knob}, {burner})"}}
    goal: ["cooked(EggCracked)", "inside(EggCracked, {pan})"]
    instruction: Cook a cracked egg and leave it in {pan}.
  cook_a_potato:
    pick: {potato: {kind: Potato, has: [cookable, not cooked]}, dish: Plate Bowl, oven: Microwave}
    goal: ["cooked({potato})", "on({potato}, {dish})"]
    instruction: Cook {potato} and serve it on/in {dish}.
  wash_dishes:
    pick: {things: {kind: dishes, has: dirtyable, many: true}, sink: SinkBasin}
    start: dirty({things})
    goal: clean({things})
    instruction: ["Wash {things}.", "Clean {things}."]
  fetch_water:
    pick: {it: {kind: Cup Mug Pot Kettle Bowl, has: [fillable, not filled]}, top: {kind: tops, where: "fits({it}, {top})"}, sink: SinkBasin}
    goal: ["filled_with({it}, water)", "on({it}, {top})"]
    instruction: Run water into {it} and put it on {top}.
  water_the_plant:
    pick: {plant: {kind: HousePlant, has: [fillable, not filled]}, sink: SinkBasin}
    goal: filled_with({plant}, water)
    instruction: Water {plant}.
  put_away_groceries:
    pick: {fridge: Fridge, things: {kind: food, has: pickupable, many: true}}
    goal: ["inside({things}, {fridge})", "closed({fridge})"]
    instruction: Put {things} away in {fridge} and close it.
  turn_on:
    pick: {devices: {kind: lamps Television Laptop LightSwitch, has: [toggleable, not broken], many: true}}
    start: switched_off({devices})
    goal: switched_on({devices})
    instruction: Turn on {devices}.

# Where things may start. The first slot is the object that is varied.
variations:
  - {pick: {it: {kind: portables, has: pickupable}, top: {kind: tops, where: "fits({it}, {top})"}}, start: "on({it}, {top})", weight: 3}
  - {pick: {it: {kind: portables, has: pickupable}, box: {kind: storage, where: "fits({it}, {box})"}}, start: "inside({it}, {box})"}
  - {pick: {it: {kind: food, has: pickupable}, box: Fridge}, start: "inside({it}, {box})"}
  - {pick: {it: {kind: storage Microwave, has: [openable, not switched_on]}}, start: "open({it})", weight: 0.5}
