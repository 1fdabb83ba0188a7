# Task families for `groundplan demos generate`. docs/demos.md explains the format.
# The kinds cover the class names of both the 1.0 and the 2.x releases, and are model-labelled.
version: 1
world: virtualhome

kinds:
  dishes: plate bowl dishbowl cup mug waterglass water_glass drinking_glass wineglass
  cutlery: fork knife spoon cutleryfork cutleryknife
  drinks: cup mug waterglass water_glass drinking_glass wineglass juice milk tea
  chilled: >
    milk juice salmon chicken cutlets mincedmeat pudding pie poundcake carrot cucumber tomato bellpepper apple peach
    plum lime pear food_cheese food_butter food_egg food_fish food_chicken food_steak food_bacon food_carrot
    food_apple food_vegetable food_turkey food_food
  dry_food: cereal crackers chips candybar dry_pasta food_cereal food_rice food_oatmeal food_sugar food_salt tea_bag
  snack_food: >
    apple bananas peach plum pear cupcake pancake pie poundcake creamybuns chips crackers breadslice food_apple
    food_banana food_orange food_kiwi food_cake food_donut food_snack food_bread food_food
  warmable: salmon chicken cutlets pancake pie food_pizza food_chicken food_hamburger food_potato food_steak food_food
  garments: clothesshirt clothespants clothesjacket clothes_*
  reading_matter: book novel magazine notes diary
  toiletries: toothbrush toothpaste tooth_paste barsoap soap deodorant facecream hairproduct shampoo after_shave
  belongings: remotecontrol remote_control cellphone keys glasses spectacles headset toy boardgame pen pencil folder
  dining_tables: kitchentable table
  low_tables: coffeetable nightstand desk table
  counters: kitchencounter kitchen_counter
  cupboards: kitchencabinet kitchencabinets cupboard
  fridges: fridge freezer
  wardrobes: closet dresser
  sofas: sofa couch
  televisions: tv television
  lights: tablelamp floor_lamp light lightswitch
  washers: washingmachine washing_machine

nouns:
  {
    livingroom: living room, kitchentable: kitchen table, coffeetable: coffee table, tvstand: TV stand, tv: TV,
    kitchencounter: kitchen counter, kitchencounterdrawer: kitchen drawer, kitchencabinet: kitchen cabinet,
    kitchencabinets: kitchen cabinet, bathroomcabinet: bathroom cabinet, bathroomcounter: bathroom counter,
    coffeemaker: coffee maker, coffe_maker: coffee maker, coffeepot: coffee pot, cookingpot: cooking pot,
    fryingpan: frying pan, oventray: oven tray, cuttingboard: cutting board, chefknife: chef's knife,
    cutleryfork: fork, cutleryknife: table knife, dishbowl: bowl, waterglass: water glass, wineglass: wine glass,
    breadslice: slice of bread, bellpepper: bell pepper, mincedmeat: minced meat, creamybuns: cream buns,
    poundcake: pound cake, candybar: candy bar, dishwashingliquid: washing-up liquid, washingsponge: sponge,
    washingmachine: washing machine, basketforclothes: laundry basket, basket_for_clothes: laundry basket,
    clothesshirt: shirt, clothespants: pants, clothesjacket: jacket, clothespile: pile of clothes,
    clothes_shirt: shirt, clothes_pants: pants, clothes_jacket: jacket, clothes_dress: dress, clothes_hat: hat,
    clothes_gloves: gloves, clothes_scarf: scarf, clothes_skirt: skirt, clothes_socks: socks,
    clothes_underwear: underwear, remotecontrol: remote control, boardgame: board game, tablelamp: table lamp,
    lightswitch: light switch, garbagecan: garbage can, trashcan: trash can, barsoap: bar of soap,
    facecream: face cream, hairproduct: hair product, toiletpaper: toilet paper, towelrack: towel rack,
    wallshelf: wall shelf, closetdrawer: closet drawer, hands_both: hands, food_food: food, food_apple: apple,
    food_banana: banana, food_orange: orange, food_kiwi: kiwi, food_cake: cake, food_donut: donut,
    food_snack: snack, food_bread: bread, food_cheese: cheese, food_butter: butter, food_egg: egg, food_fish: fish,
    food_chicken: chicken, food_steak: steak, food_bacon: bacon, food_carrot: carrot, food_vegetable: vegetable,
    food_turkey: turkey, food_cereal: cereal, food_rice: rice, food_oatmeal: oatmeal, food_sugar: sugar,
    food_salt: salt, food_pizza: pizza, food_hamburger: hamburger, food_potato: potato,
  }

restore: closed switched_on

steps:
  walk(x): Walk to {x}
  run(x): Run to {x}
  grab(x): Pick up {x}
  put_back(x, y): Put {x} on {y}
  put_in(x, y): Put {x} in {y}
  put_obj_back(x): Put {x} back
  pour(x, y): Pour {x} into {y}
  put_off(x): Take off {x}
  plug_out(x): Unplug {x}
  sit(x): Sit on {x}
  lie(x): Lie down on {x}
  drink(x): Drink from {x}
  type(x): Type on {x}
  sleep: Go to sleep

facts:
  on(x, y): "{x} is on {y}"
  inside(x, y): "{x} is in {y}"
  next_to(x, y): "{x} is next to {y}"
  faces(x, y): "{x} faces {y}"
  between(x, y): "{x} leads to {y}"
  open(x): "{x} is open"
  closed(x): "{x} is closed"
  switched_on(x): "{x} is on"
  switched_off(x): "{x} is off"
  plugged_in(x): "{x} is plugged in"
  plugged_out(x): "{x} is unplugged"
  clean(x): "{x} is clean"
  dirty(x): "{x} is dirty"
  holding(x): you are holding {x}
  holding_right(x): "{x} is in your right hand"
  holding_left(x): "{x} is in your left hand"
  wearing(x): you are wearing {x}
  near(x): you are near {x}
  facing(x): you are facing {x}
  sitting(x): you are sitting on {x}
  lying(x): you are lying on {x}
  seated: you are sitting
  lying_down: you are lying down

families:
  set_the_table:
    pick: {table: dining_tables, things: {kind: dishes cutlery, has: grabbable, many: true}}
    goal: on({things}, {table})
    instruction: ["Set {table} with {things}.", "Put {things} on {table}."]
  put_away_groceries:
    pick: {fridge: {kind: fridges, has: openable}, food: {kind: chilled, has: grabbable, many: true}}
    goal: ["inside({food}, {fridge})", "closed({fridge})"]
    instruction: ["Put {food} away in {fridge} and close it.", "Store {food} in {fridge}, and leave it shut."]
  stock_the_cupboard:
    pick: {cupboard: {kind: cupboards, has: openable}, things: {kind: dry_food dishes, has: grabbable, many: true}}
    goal: ["inside({things}, {cupboard})", "closed({cupboard})"]
    instruction: Put {things} away in {cupboard} and close it.
  load_the_dishwasher:
    pick: {machine: {kind: dishwasher, has: has_switch}, things: {kind: dishes cutlery, has: grabbable, many: true}}
    start: switched_off({machine})
    goal: ["inside({things}, {machine})", "closed({machine})", "switched_on({machine})"]
    instruction: Load {things} into {machine}, close it and start it.
  do_laundry:
    pick: {machine: {kind: washers, has: has_switch}, things: {kind: garments towel, has: grabbable, many: true}}
    start: switched_off({machine})
    goal: ["inside({things}, {machine})", "closed({machine})", "switched_on({machine})"]
    instruction: Put {things} in {machine}, close it and start it.
  warm_up_food:
    pick: {machine: {kind: microwave oven, has: [has_switch, openable]}, food: {kind: warmable, has: grabbable}}
    start: switched_off({machine})
    goal: ["inside({food}, {machine})", "closed({machine})", "switched_on({machine})"]
    instruction: Put {food} in {machine}, close it and switch it on.
  watch_tv:
    pick: {tv: {kind: televisions, has: [has_switch, lookable]}, seat: {kind: sofas, has: sittable, same_room_as: tv}}
    start: switched_off({tv})
    goal: (switched_on({tv}) and sitting({seat})) then did(watch, {tv})
    instruction: ["Switch on {tv}, sit down on {seat} and watch it."]
  read:
    pick: {book: {kind: reading_matter, has: [grabbable, readable]}, seat: {kind: sofas bed, has: sittable}}
    goal: (sitting({seat}) and holding({book})) then did(read, {book})
    instruction: Take {book}, sit down on {seat} and read it.
  get_dressed:
    pick: {garment: {kind: garments, has: [grabbable, clothes], many: true}}
    goal: wearing({garment})
    instruction: ["Put on {garment}.", "Get dressed in {garment}."]
  wash_up:
    pick: {things: {kind: dishes cutlery, many: true}}
    start: dirty({things})
    goal: clean({things})
    instruction: ["Wash {things}.", "Clean {things}."]
  wipe_down:
    pick: {cloth: {has: [cloth, grabbable]}, top: dining_tables counters low_tables}
    start: dirty({top})
    goal: ["did(wipe, {top})", "holding({cloth})"]
    instruction: Take {cloth} and wipe {top} with it.
  go_to_bed:
    pick: {bed: {kind: bed, has: lieable}, light: {kind: lights, has: has_switch, same_room_as: bed}}
    start: switched_on({light})
    goal: (switched_off({light}) and lying({bed})) then did(sleep)
    instruction: Switch off {light}, lie down on {bed} and go to sleep.
  have_a_drink:
    pick: {drink: {kind: drinks, has: [grabbable, recipient]}, top: dining_tables low_tables}
    goal: did(drink, {drink}) then on({drink}, {top})
    instruction: Drink from {drink}, then leave it on {top}.
  bring_a_snack:
    pick: {top: low_tables, food: {kind: snack_food, has: grabbable, many: true}}
    goal: on({food}, {top})
    instruction: Bring {food} to {top}.
  eat:
    pick: {food: {kind: snack_food, has: [grabbable, eatable]}}
    goal: holding({food}) then did(eat, {food})
    instruction: Pick up {food} and eat it.
  turn_on_the_lights:
    pick: {lights: {kind: lights, has: has_switch, many: true}}
    start: switched_off({lights})
    goal: switched_on({lights})
    instruction: Turn on {lights}.
  work:
    pick: {computer: {kind: computer laptop, has: has_switch}, keyboard: {kind: keyboard, same_room_as: computer}}
    start: switched_off({computer})
    goal: switched_on({computer}) then did(type, {keyboard})
    instruction: Switch on {computer}, then type on {keyboard}.
  plug_in:
    pick: {device: {kind: televisions lights radio stereo toaster coffeemaker coffe_maker, has: [has_plug, has_switch]}}
    start: ["switched_off({device})", "plugged_out({device})"]
    goal: switched_on({device})
    instruction: Get {device} running.
  tidy_up:
    pick: {shelf: bookshelf wallshelf tvstand desk, things: {kind: belongings reading_matter, has: grabbable, many: true}}
    goal: on({things}, {shelf})
    instruction: Tidy {things} away onto {shelf}.
  tidy_the_bathroom:
    pick:
      cabinet: {kind: bathroomcabinet bathroom_cabinet, has: openable}
      things: {kind: toiletries, has: grabbable, many: true}
    goal: ["inside({things}, {cabinet})", "closed({cabinet})"]
    instruction: Put {things} away in {cabinet} and close it.

# Where things may start. The first slot is the object that is varied.
variations:
  - {pick: {it: {kind: dishes cutlery, has: grabbable}, top: dining_tables counters low_tables}, start: "on({it}, {top})", weight: 2}
  - {pick: {it: {kind: dishes dry_food, has: grabbable}, box: {kind: cupboards, has: openable}}, start: "inside({it}, {box})"}
  - {pick: {it: {kind: chilled dry_food snack_food warmable, has: grabbable}, top: dining_tables counters}, start: "on({it}, {top})", weight: 2}
  - {pick: {it: {kind: chilled warmable, has: grabbable}, box: {kind: fridges, has: openable}}, start: "inside({it}, {box})"}
  - {pick: {it: {kind: garments towel, has: grabbable}, box: {kind: wardrobes, has: openable}}, start: "inside({it}, {box})"}
  - {pick: {it: {kind: garments, has: grabbable}, top: bed bench}, start: "on({it}, {top})"}
  - {pick: {it: {kind: reading_matter belongings, has: grabbable}, top: low_tables dining_tables}, start: "on({it}, {top})"}
  - {pick: {it: {kind: toiletries, has: grabbable}, top: bathroomcounter bathroom_counter nightstand}, start: "on({it}, {top})"}
  - {pick: {it: {kind: cupboards wardrobes dishwasher microwave, has: [openable, not switched_on]}}, start: "open({it})", weight: 0.5}
  - {pick: {it: {kind: cupboards wardrobes fridges dishwasher microwave washers, has: openable}}, start: "closed({it})"}
  - {pick: {it: {kind: televisions tablelamp, has: [has_plug, switched_off]}}, start: "plugged_out({it})"}

starts:
  - {pick: {room: {has: room}}, start: "inside(agent, {room})", weight: 9}
  - {pick: {seat: {kind: bed, has: sittable}}, start: "sitting({seat})"}
