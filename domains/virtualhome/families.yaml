# Task families for `groundplan demos generate`. docs/demos.md explains the format.
# The kinds cover the class names of both the 1.0 and the 2.x releases, and are model-labelled.
version: 2
world: virtualhome

kinds:
  crockery: plate bowl dishbowl
  cups: cup mug waterglass water_glass drinking_glass wineglass
  dishes: crockery cups
  cutlery: fork knife spoon cutleryfork cutleryknife
  cookware: fryingpan cookingpot pot oventray
  fruit: apple bananas peach plum pear food_apple food_banana food_orange food_kiwi
  vegetables: carrot cucumber tomato bellpepper food_carrot food_onion food_potato
  chilled: >
    milk juice salmon chicken cutlets mincedmeat pudding pie poundcake carrot cucumber tomato bellpepper apple peach
    plum lime pear food_cheese food_butter food_egg food_fish food_chicken food_steak food_bacon food_carrot
    food_apple food_turkey
  dry_food: cereal crackers chips candybar dry_pasta food_cereal food_rice food_oatmeal food_sugar food_salt tea_bag
  snack_food: >
    fruit cupcake pancake pie poundcake creamybuns chips crackers breadslice candybar pudding food_cake food_donut
    food_bread
  warmable: salmon chicken cutlets pancake pie food_pizza food_chicken food_hamburger food_potato food_steak
  beverages: juice milk tea
  seasonings: condimentbottle condimentshaker food_salt food_sugar sauce
  garments: clothesshirt clothespants clothesjacket clothes_*
  outerwear: clothesshirt clothespants clothesjacket clothes_jacket clothes_hat clothes_scarf clothes_gloves clothes_shirt
  reading_matter: book novel magazine notes diary
  toiletries: toothbrush toothpaste tooth_paste barsoap soap deodorant facecream hairproduct shampoo after_shave
  belongings: remotecontrol remote_control cellphone keys glasses spectacles headset toy boardgame pen pencil folder
  stationery: pen pencil folder notes paper envelope
  dining_tables: kitchentable table
  low_tables: coffeetable nightstand desk table
  counters: kitchencounter kitchen_counter
  washstands: bathroomcounter bathroom_counter
  cupboards: kitchencabinet kitchencabinets cupboard
  medicine_cabinets: bathroomcabinet bathroom_cabinet
  fridges: fridge freezer
  wardrobes: closet dresser
  bins: garbagecan trashcan
  sofas: sofa couch
  televisions: tv television
  lamps: tablelamp floor_lamp
  room_lights: light lightswitch
  lights: lamps room_lights
  radios: radio stereo cd_player
  washers: washingmachine washing_machine
  kitchens: kitchen dining_room
  lounges: livingroom home_office

landmarks: >
  dining_tables low_tables counters washstands cupboards medicine_cabinets fridges wardrobes sofas bench bookshelf
  wallshelf tvstand cabinet filing_cabinet stove sink towelrack towel_rack

mass_nouns:
  [
    milk, juice, tea, wine, water, salmon, chicken, minced meat, pudding, cheese, butter, fish, bacon, turkey, food,
    cereal, dry pasta, rice, oatmeal, sugar, salt, sauce, bread, toothpaste, soap, deodorant, face cream,
    hair product, shampoo, aftershave, underwear, paper, toilet paper,
  ]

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
    food_salt: salt, food_pizza: pizza, food_hamburger: hamburger, food_potato: potato, food_onion: onion,
    cellphone: cell phone, cd_player: CD player, tooth_paste: toothpaste, after_shave: aftershave,
    condimentbottle: sauce bottle, condimentshaker: spice shaker, wallphone: wall phone,
  }

restore: closed switched_on switched_off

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

# A `chore` asks for a state, and leaves the agent free. A `routine` leaves it free too, but has stages. After a
# `pastime` the agent is seated or has its hands full, so that comes last.
families:
  # The kitchen
  set_the_table:
    tags: chore
    pick: {table: {kind: dining_tables, room: kitchens}, things: {kind: dishes cutlery, has: grabbable, take: several}}
    goal: on({things}, {table})
    instruction:
      command: ["<put> {things} on {table}.", "<lay|set> out {things} on {table}.", "<bring> {things} over to {table}."]
      steps: ["<fetch> {things}, <walk|go> to {table} and put {things.it} down there."]
      outcome: ["<i_want> {things} on {table}.", "{things} should <end up|be laid out> on {table}."]
      need:
        - <Dinner|Lunch|Breakfast|Supper> is <nearly|almost> ready, and {table} still needs {things}.
        - We are about to eat, so {things} should be on {table}.
  lay_places:
    tags: chore
    pick: {table: {kind: dining_tables, room: kitchens}, things: {kind: dishes cutlery, has: grabbable, take: some}}
    goal: count({things.count}, on({things}, {table}))
    instruction:
      command: ["<put> {things} on {table}.", "<lay|set> out {things} on {table}."]
      outcome: ["<i_want> {things} on {table}.", "There should be at least {things} on {table}."]
      need: ["{things.count} <guests|friends|neighbors> are coming, and each needs one {things.noun} on {table}."]
  season_the_table:
    tags: chore
    pick: {table: {kind: dining_tables, room: kitchens}, things: {kind: seasonings beverages, has: grabbable, take: several}}
    goal: on({things}, {table})
    instruction:
      command: ["<bring> {things} to {table}.", "<put> {things} on {table} for the meal."]
      outcome: ["<i_want> {things} on {table}.", "<make_sure> {things} {things.is} on {table}."]
  put_away_groceries:  # one thing, or the fridge would stand open while the next is fetched
    tags: chore
    pick: {fridge: {kind: fridges, has: openable}, food: {kind: chilled, has: grabbable}}
    goal: ["inside({food}, {fridge})", "closed({fridge})"]
    instruction:
      command: ["<stow> {food} in {fridge} and <shut> the door.", "<stow> {food} in {fridge}, and <shut> {fridge.the} afterwards."]
      steps: ["<fetch> {food}, open {fridge}, put {food.it} inside and <shut> the door."]
      outcome: ["<i_want> {food} in {fridge}, with the door <closed|shut>.", "{food} should be shut away in {fridge}."]
      need:
        - "{food} will <spoil|go off|go bad> if not shut away in {fridge}."
        - It's a <hot|warm> day, so {food} should be in {fridge} with the door closed.
  restock_the_fridge:
    tags: routine
    pick: {fridge: {kind: fridges, has: openable}, food: {kind: chilled, has: grabbable}, drink: {kind: beverages, has: grabbable, except: food}}
    stages: [["inside({food}, {fridge})", "closed({fridge})"], ["inside({drink}, {fridge})", "closed({fridge})"]]
    instruction:
      command: ["<stow> {food} in {fridge}, and then {drink}, closing the door each time."]
      steps: ["Shut {food} in {fridge}. Then <fetch> {drink} and do the same."]
  stock_the_cupboard:
    tags: chore
    pick: {cupboard: {kind: cupboards, has: openable}, things: {kind: dry_food dishes, has: grabbable, take: several}}
    goal: ["inside({things}, {cupboard})", "closed({cupboard})"]
    instruction:
      command: ["put {things} away in {cupboard} and <shut> it.", "<stow> {things} in {cupboard}, and <shut> {cupboard.the} afterwards."]
      steps: ["<fetch> {things}, put {things.it} in {cupboard} and <shut> its door."]
      outcome: ["{things} should be in {cupboard}, with its door shut.", "<i_want> {things} shut away in {cupboard}."]
      need: ["I can't stand clutter, so {things} should be behind the closed door of {cupboard}."]
  load_the_dishwasher:
    tags: chore
    pick: {machine: {kind: dishwasher, has: has_switch}, things: {kind: dishes cutlery cookware, has: grabbable, take: several}}
    start: ["switched_off({machine})", "dirty({things})"]
    goal: ["inside({things}, {machine})", "closed({machine})", "switched_on({machine})"]
    instruction:
      command: ["load {things} into {machine} and <start|run> it.", "run {things} through {machine}."]
      steps: ["put {things} in {machine}, <shut> the door and <switch it on|start it|press start>."]
      outcome: ["<i_want> {machine} running with {things} inside.", "{things} should be in {machine}, with the machine running."]
      need: ["{things} {things.is} <greasy|filthy|sticky>, and that is a job for {machine}."]
  clear_the_table:
    pick:
      machine: {kind: dishwasher, has: [openable, not switched_on]}
      table: dining_tables coffeetable
      things: {kind: dishes cutlery, has: grabbable, take: all}
    start: ["on({things}, {table})", "dirty({things})", "open({machine})"]
    goal: ["all(inside({things}, {machine}))", "none(on({things}, {table}))", "closed({machine})"]
    instruction:
      command:
        - <move|clear> {things} from {table} into {machine}, and <shut> its door.
        - take {things} off {table} and shut them in {machine}.
      outcome:
        - No {things.noun} should be left on {table}. They should all be shut in {machine}.
        - None of the {things.plural} on {table} should stay there. They belong in {machine}, with the door closed.
  warm_up_food:
    tags: chore
    pick: {machine: {kind: microwave oven, has: [has_switch, openable]}, food: {kind: warmable, has: grabbable}}
    start: switched_off({machine})
    goal: ["inside({food}, {machine})", "closed({machine})", "switched_on({machine})"]
    instruction:
      command: ["<heat|warm> up {food} in {machine}.", "start <heating|warming> {food} in {machine}."]
      steps: ["put {food} in {machine}, <shut> the door and switch it on."]
      outcome: ["<i_want> {food} heating in {machine}.", "{food} should be in {machine}, with the door shut and the power on."]
      need: ["I'm <starving|hungry>, but {food} {food.is} cold. <Use|Try> {machine}."]
  pan_on_the_stove:
    tags: chore
    pick: {stove: stove, pan: {kind: fryingpan cookingpot pot, has: grabbable}}
    goal: on({pan}, {stove})
    instruction:
      command: ["<put> {pan} on {stove}.", "<bring> {pan} over to {stove} and leave it on top."]
      outcome: ["<i_want> {pan} on {stove}.", "{pan} should be waiting on {stove}."]
      need: ["I'm about to cook, so {pan} should be on {stove}."]
  chop:
    tags: pastime
    pick:
      food: {kind: vegetables apple peach pear food_apple food_cheese, has: [cuttable, eatable]}
      top: counters
      knife: {has: [knife, grabbable]}
    stages: ["on({food}, {top})", ["holding({knife})", "did(cut, {food})"]]
    instruction:
      command: ["put {food} on {top} and <cut|chop|slice> {food.it} with {knife}."]
      steps:
        - <put> {food} on {top}. Then <fetch> {knife} and <cut|chop> {food.the}.
        - First <bring> {food} to {top}, then take {knife} and cut {food.the} up.
  wash_up:
    tags: routine
    pick:
      sink: {kind: sink, room: kitchens, take: only}
      tap: {kind: faucet, has: has_switch, same_room_as: sink, take: only}
      things: {kind: dishes cutlery cookware, has: grabbable, take: several}
    start: ["dirty({things})", "switched_off({tap})"]
    stages: ["inside({things}, {sink})", "switched_on({tap})", "clean({things})", "switched_off({tap})"]
    instruction:
      command: ["<wash|clean|wash up> {things} in the kitchen sink.", "give {things} a <good|proper|quick> wash in the kitchen sink."]
      steps:
        - Put {things} in the kitchen sink, turn on the faucet, wash {things.it} and turn the faucet off.
        - <bring> {things} to the kitchen sink. Run the water, <wash|clean> {things.it}, and then shut the water off.
      need: ["{things} {things.is} <dirty|grubby|greasy> and could do with a wash in the kitchen sink."]
  wipe_down:
    tags: pastime
    pick: {cloth: {kind: rag sponge washingsponge towel napkin, has: [cloth, grabbable]}, top: dining_tables counters low_tables washstands}
    start: dirty({top})
    stages: ["holding({cloth})", "did(wipe, {top})"]
    instruction:
      command: ["<wipe|wipe down> {top}, using {cloth}.", "use {cloth} to wipe {top} clean."]
      steps: ["<fetch> {cloth}, <walk|go> over to {top} and wipe it."]
      need: ["Someone has spilled <coffee|juice|soup|ink> on {top}. <fetch> {cloth} and deal with it."]
  throw_away:
    tags: chore
    pick: {bin: {kind: bins, has: openable}, food: {kind: fruit vegetables breadslice cupcake food_bread, has: grabbable, take: several}}
    goal: ["inside({food}, {bin})", "closed({bin})"]
    instruction:
      command: ["throw {food} into {bin} and <shut> the lid.", "dispose of {food} in {bin}, and put the lid back down."]
      outcome: ["{food} should end up in {bin}, with the lid closed.", "<i_want> {food} in {bin}, with the lid shut."]
      need: ["{food} {food.is} <moldy|rotten|past saving>, and can go in {bin}. Shut the lid afterwards."]

  # Food and drink
  bring_a_snack:
    tags: chore
    pick: {top: coffeetable desk table, food: {kind: snack_food beverages, has: grabbable, take: several}}
    goal: on({food}, {top})
    instruction:
      command: ["<bring> {food} to {top}.", "<serve|put|leave> {food} on {top}."]
      steps: ["<fetch> {food}, carry {food.it} to {top} and set {food.it} down."]
      outcome: ["<i_want> {food} on {top}.", "{food} should be <waiting|ready> for me on {top}."]
      need: ["I'm <peckish|a little hungry>. It would be <nice|lovely> to find {food} on {top}."]
  serve_several:
    tags: chore
    pick: {top: coffeetable dining_tables, food: {kind: snack_food, has: grabbable, take: some}}
    goal: count({food.count}, on({food}, {top}))
    instruction:
      command: ["<bring> {food} to {top}.", "<serve|put> {food} on {top}."]
      outcome: ["<i_want> {food} on {top}.", "There should be {food} on {top}."]
      need: ["There are {food.count} of us, and we would like one {food.noun} each on {top}."]
  some_fruit:
    tags: chore
    pick: {top: coffeetable desk, fruit: {kind: fruit lime food_lemon food_fruit, has: grabbable, take: any}}
    goal: on({fruit}, {top})
    instruction:
      command: ["<put> some fruit on {top}.", "<bring> any piece of fruit to {top}."]
      outcome: ["There should be some fruit on {top}.", "<i_want> fruit of some kind on {top}."]
      need: ["I <fancy|feel like|could do with> some fruit. It would be nice to have some waiting on {top}."]
  eat:
    tags: pastime
    pick: {food: {kind: snack_food, has: [grabbable, eatable]}}
    stages: ["holding({food})", "did(eat, {food})"]
    instruction:
      command: ["<fetch> {food} and eat {food.it}.", "help yourself to {food}."]
      steps: ["<find|locate> {food}, pick {food.it} up and eat {food.it}."]
      need: ["You look <hungry|famished>. Why not have {food}?"]
  have_a_drink:
    tags: routine
    pick: {drink: {kind: cups, has: [grabbable, recipient]}, top: dining_tables low_tables counters}
    stages: ["did(drink, {drink})", "on({drink}, {top})"]
    instruction:
      command: ["<take a sip|have a drink> from {drink} and leave it on {top}."]
      steps: ["<fetch> {drink}, drink from it, and then <put> it on {top}.", "<fetch> {drink}. Have a sip. Then <put> it on {top}."]
      need: ["You must be thirsty. <fetch> {drink}, have a drink, and leave it on {top}."]
  pour_a_drink:
    tags: routine
    pick: {drink: {kind: beverages, has: [grabbable, pourable]}, glass: {kind: cup mug waterglass water_glass drinking_glass, has: [grabbable, recipient]}, top: counters dining_tables}
    stages: ["on({glass}, {top})", "did(pour, {drink}, {glass})", ["on({drink}, {top})", "on({glass}, {top})"]]
    instruction:
      command: ["put {glass} on {top}, pour {drink} into it, and leave the rest beside it."]
      steps: ["<put> {glass} on {top}. <fetch> {drink} and pour a little in. Then leave the rest next to {glass.the}."]

  # Clothes
  do_laundry:
    tags: chore
    pick: {machine: {kind: washers, has: has_switch}, things: {kind: garments towel clothespile, has: grabbable, take: several}}
    start: switched_off({machine})
    goal: ["inside({things}, {machine})", "closed({machine})", "switched_on({machine})"]
    instruction:
      command: ["load {things} into {machine} and start <it|the wash>.", "run {things} through {machine}."]
      steps: ["put {things} in {machine}, <shut> the door and <start it|switch it on>."]
      outcome: ["<i_want> {machine} running with {things} inside.", "{things} should be in {machine}, with the wash started."]
      need: ["It's laundry day, and {things} {things.is} overdue for {machine}."]
  put_clothes_away:
    tags: chore
    pick: {wardrobe: {kind: wardrobes, has: openable}, things: {kind: garments towel, has: grabbable, take: several}}
    goal: ["inside({things}, {wardrobe})", "closed({wardrobe})"]
    instruction:
      command: ["put {things} away in {wardrobe} and <shut> it.", "<stow> {things} in {wardrobe}, and <shut> {wardrobe.the} afterwards."]
      outcome: ["{things} should be shut away in {wardrobe}.", "<i_want> {things} in {wardrobe}, with the door closed."]
  get_dressed:
    tags: chore
    pick: {garment: {kind: outerwear slippers shoes, has: [grabbable, clothes], take: several}}
    goal: wearing({garment})
    instruction:
      command: ["put on {garment}.", "slip on {garment}."]
      steps: ["<find|fetch> {garment} and put {garment.it} on."]
      outcome: ["You should be wearing {garment}.", "I'd like you to be wearing {garment}."]
      need: ["It's <chilly|cold> today, and you'd be warmer in {garment}."]

  # Tidying
  tidy_up:
    tags: chore
    pick: {shelf: bookshelf tvstand desk, things: {kind: belongings reading_matter, has: grabbable, take: several}}
    goal: on({things}, {shelf})
    instruction:
      command: ["<put> {things} on {shelf}.", "tidy up by moving {things} to {shelf}."]
      steps: ["<collect|gather|pick up> {things}, <walk|head> to {shelf} and leave {things.it} there."]
      outcome: ["{things} should be tidied away on {shelf}.", "<i_want> {things} on {shelf}."]
      need: ["<Visitors are|My parents are|The landlord is> coming, so {things} had better be on {shelf}."]
  gather_all:
    tags: chore
    pick: {shelf: bookshelf desk coffeetable, things: {kind: belongings book novel magazine candle, has: grabbable, take: all}}
    goal: all(on({things}, {shelf}))
    instruction:
      command: ["<put|place> {things} together on {shelf}.", "<bring> every {things.noun} in the <house|apartment> to {shelf}."]
      outcome: ["<i_want> {things} together on {shelf}.", "Every {things.noun} should be on {shelf}."]
      need: ["I keep losing the {things.plural}. They would all be easier to find on {shelf}."]
  gather_all_but_one:
    pick:
      top: dining_tables counters
      kept: {kind: dishes cutlery fruit, has: grabbable}
      things: {take: each, like: kept, except: kept}
    goal: ["on({things}, {top})", "not did(grab, {kept})"]
    instruction:
      command:
        - <put> all the {kept.plural} on {top}, <except|apart from|but not> {kept.one}.
        - leave {kept} where it is, and <bring> all the other {kept.plural} to {top}.
      outcome: ["Every {kept.noun} should be on {top}, except {kept.one}, which must stay where it is."]
      need: ["I'm still using {kept}, but the other {kept.plural} can all go on {top}."]
  tidy_the_bathroom:
    tags: chore
    pick: {cabinet: {kind: medicine_cabinets, has: openable}, things: {kind: toiletries painkillers, has: grabbable, take: several}}
    goal: ["inside({things}, {cabinet})", "closed({cabinet})"]
    instruction:
      command: ["put {things} away in {cabinet} and <shut> it.", "<stow> {things} in {cabinet}, and <shut> {cabinet.the} afterwards."]
      steps: ["<fetch> {things}, put {things.it} inside {cabinet} and <shut> the door."]
      outcome: ["{things} should be in {cabinet}, with the door closed.", "<i_want> {things} shut away in {cabinet}."]
      need: ["A toddler is visiting, so {things} must be shut safely in {cabinet}."]
  lay_out_toiletries:
    tags: chore
    pick: {top: washstands, things: {kind: toiletries towel, has: grabbable, take: several}}
    goal: on({things}, {top})
    instruction:
      command: ["<lay|set> out {things} on {top}.", "<bring> {things} to {top}."]
      outcome: ["<i_want> {things} on {top}.", "{things} should be within reach on {top}."]
      need: ["I'm going to <freshen up|take a shower>, and I'll need {things} on {top}."]
  bedside:
    tags: chore
    pick: {top: nightstand, things: {kind: book novel cellphone glasses spectacles waterglass painkillers, has: grabbable, take: several}}
    goal: on({things}, {top})
    instruction:
      command: ["<put> {things} on {top}.", "<bring> {things} to {top} for the night."]
      outcome: ["<i_want> {things} on {top}.", "By bedtime, {things} should be on {top}."]
      need: ["I'm having an early night, and I'll want {things} on {top}."]
  close_up:
    tags: chore
    pick: {things: {kind: cupboards wardrobes medicine_cabinets microwave dishwasher, has: [openable, not switched_on], take: several}}
    start: open({things})
    goal: closed({things})
    instruction:
      command: ["<shut> {things}.", "<find|go to> {things} and <shut> {things.it}."]
      outcome: ["{things} should be <closed|shut>.", "<make_sure> {things} {things.is} not left open."]
      need: ["<Someone|Somebody> left {things} open, and I keep bumping into {things.it}."]

  # Lights and devices
  turn_on_the_lights:
    tags: chore
    pick: {lamps: {kind: lamps, has: has_switch, take: all}}
    start: switched_off({lamps})
    goal: all(switched_on({lamps}))
    instruction:
      command: ["<switch_on> {lamps}.", "go round and <switch_on> every {lamps.noun}."]
      outcome: ["Every {lamps.noun} should be <on|lit>.", "<i_want> {lamps} switched on."]
  brighten_a_room:
    tags: chore
    pick: {room: {has: room}, light: {kind: lights, has: has_switch, same_room_as: room, take: any}}
    start: switched_off({light})
    goal: switched_on({light})
    instruction:
      command: ["<switch_on> a light in {room}.", "get some light into {room}."]
      outcome: ["At least one light should be on in {room}.", "<i_want> a light on in {room}."]
      need: ["It's <too dark|pitch black|gloomy> in {room}.", "I can't see a thing in {room}."]
  darken_a_room:
    tags: chore
    pick: {room: {has: room}, lights: {kind: lights, has: has_switch, same_room_as: room, take: each}}
    start: switched_on({lights})
    goal: switched_off({lights})
    instruction:
      command: ["<switch_off> all the lights in {room}.", "put out every light in {room}, lamps included."]
      outcome: ["No light should be left on in {room}.", "<i_want> {room} completely dark."]
      need: ["Nobody is using {room}, so its lights are wasting electricity."]
  all_off:
    tags: chore
    pick: {devices: {kind: lamps televisions computer faucet, has: has_switch, take: all}}
    start: switched_on({devices})
    goal: none(switched_on({devices}))
    instruction:
      command: ["<switch_off> {devices}.", "go round and <switch_off> every {devices.noun}."]
      outcome: ["No {devices.noun} should be left on.", "<make_sure> none of the {devices.plural} is on."]
      need: ["The {devices.plural} are still on, and that is a waste of money."]
  all_off_but_one:
    tags: chore
    pick: {kept: {kind: lamps light, has: has_switch}, lamps: {has: has_switch, take: each, like: kept, except: kept}}
    start: ["switched_on({kept})", "switched_on({lamps})"]
    goal: ["switched_off({lamps})", "switched_on({kept})"]
    instruction:
      command: ["<switch_off> all the {kept.plural} <except|but|apart from> {kept.one}.", "keep {kept} on, and <switch_off> the other {kept.plural}."]
      outcome: ["Of all the {kept.plural}, only {kept.one} should stay on.", "<i_want> every {kept.noun} off except {kept.one}."]
  switch_off:
    tags: chore
    pick: {device: {kind: televisions radios computer toaster, has: has_switch}}
    start: switched_on({device})
    goal: switched_off({device})
    instruction:
      command: ["<switch_off> {device}.", "<find|go to> {device} and turn it off."]
      outcome: ["{device} should be off.", "<make_sure> {device} is not left on."]
      need: ["<Someone|Somebody> forgot to switch off {device}.", "{device} is on, and it's wasting power."]
  play_music:
    tags: chore
    pick: {radio: {kind: radios, has: has_switch, take: any}}
    start: switched_off({radio})
    goal: switched_on({radio})
    instruction:
      command: ["put some music on.", "<switch_on> {radio}."]
      outcome: ["<i_want> some music playing.", "There should be music playing."]
      need: ["It's too quiet. I <would love|feel like|could do with> some music."]
  plug_in:
    tags: chore
    pick: {device: {kind: televisions lamps radios toaster coffeemaker coffe_maker, has: [has_plug, has_switch]}}
    start: ["switched_off({device})", "plugged_out({device})"]
    goal: switched_on({device})
    instruction:
      command: ["plug in {device} and switch it on.", "connect {device} to the power and turn it on."]
      steps: ["<walk|go> to {device}, plug it in, and then press its switch."]
      outcome: ["{device} should be plugged in and switched on.", "<i_want> {device} on. It needs plugging in first."]
      need: ["I want to use {device}, but it's off, and it isn't even plugged in."]
  unplug:
    tags: chore
    pick: {device: {kind: televisions lamps radios toaster coffeemaker coffe_maker, has: [has_plug, has_switch]}}
    start: ["switched_off({device})", "plugged_in({device})"]
    goal: plugged_out({device})
    instruction:
      command: ["<unplug|disconnect> {device}.", "pull out the plug of {device}."]
      outcome: ["{device} should be unplugged.", "<make_sure> {device} is not plugged in."]
      need: ["A thunderstorm is coming, and {device} is still plugged in."]
  work:
    tags: pastime
    pick: {computer: {kind: computer laptop, has: has_switch}, keyboard: {kind: keyboard, same_room_as: computer, take: only}}
    start: switched_off({computer})
    stages: ["switched_on({computer})", "did(type, {keyboard})"]
    instruction:
      command: ["<start up|switch on|boot> {computer} and type on its keyboard.", "turn on {computer} and do some typing."]
      steps: ["<walk|go> to {computer} and switch it on. Then type on the keyboard."]
      need: ["You have <an email|a report|a letter> to type, and {computer} is still off."]

  # Rest
  watch_tv:
    tags: pastime
    pick:
      tv: {kind: televisions, has: [has_switch, lookable]}
      seat: {kind: sofas, has: sittable, load: 3, same_room_as: tv, take: any}
    start: switched_off({tv})
    stages: ["switched_on({tv})", "sitting({seat})", ["did(watch, {tv})", "sitting({seat})"]]
    instruction:
      command: ["<switch_on> {tv} and watch it from {seat}.", "settle down on {seat} to watch {tv}."]
      steps: ["<switch_on> {tv}, sit down on {seat} and watch <the news|a film|a show>."]
      need: ["Your favorite <show|series|quiz> is about to start on {tv}. Watch it from {seat}."]
  read:
    tags: pastime
    pick: {book: {kind: reading_matter, has: [grabbable, readable]}, seat: {kind: sofas bed, has: sittable, load: 3}}
    stages: [["holding({book})", "sitting({seat})"], "did(read, {book})"]
    instruction:
      command: ["sit on {seat} and read {book}.", "take {book} to {seat}, and sit and read {book.it}."]
      steps: ["<fetch> {book}, sit down on {seat} and read {book.it}."]
      need: ["You have earned a <break|rest>. How about sitting on {seat} and reading {book}?"]
  go_to_bed:
    tags: pastime
    pick: {bed: {kind: bed, has: lieable, load: 2, room: bedroom}, lights: {kind: lights, has: has_switch, same_room_as: bed, take: each}}
    start: switched_on({lights})
    stages: ["switched_off({lights})", "lying({bed})", "did(sleep)"]
    instruction:
      command: ["<switch_off> all the lights in {bed.room} and go to sleep in the bed there."]
      steps:
        - <switch_off> every light in {bed.room}, lie down on the bed and go to sleep.
        - Put out all the lights in {bed.room}. Then get into bed and sleep.
      need: ["It's past midnight. You should be asleep in {bed.room}, with all its lights off."]
  take_a_nap:
    tags: pastime
    pick: {couch: {kind: sofas bed, has: lieable, load: 1}}
    stages: ["lying({couch})", "did(sleep)"]
    instruction:
      command: ["<take|have> a nap on {couch}.", "lie down on {couch} and <doze off|get some sleep>."]
      need: ["You look <exhausted|tired|sleepy>. {couch} is a good place for a nap."]

  # Composed of the families above
  two_chores:
    parts: {first: chore, second: chore}
    goal: ["{first}", "{second}"]
    weight: 6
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
  one_chore_then_another:
    parts: {first: chore routine, second: chore routine}
    stages: ["{first}", "{second}"]
    weight: 5
    instruction: &in_order
      command:
        - "{first}. <then> {second}."
        - "first {first}. <Then|Only then|Second,> {second}."
        - "<start with this|begin with this|your first job>: {first}. <then> {second}."
        - "<do these in order|two jobs, one after the other>: {first}; then {second}."
      steps:
        - "{first}. <After that|Next|Following that|Once that is done>, {second.command}."
        - "{first}. <Once that is finished|To finish|With that out of the way>, {second.command}."
      need:
        - "{first}. <See to|Deal with|Take care of> that first, and then {second.command}."
        - "{first}. <Once you have seen to that|When that is sorted out>, {second.command}."
  work_then_rest:
    parts: {first: chore routine, second: pastime}
    stages: ["{first}", "{second}"]
    weight: 4
    instruction: *in_order

# Where things may start. The first slot is the object that is varied.
variations:
  - {pick: {it: {kind: dishes cutlery, has: grabbable}, top: dining_tables counters coffeetable desk}, start: "on({it}, {top})", weight: 2}
  - {pick: {it: {kind: cookware seasonings, has: grabbable}, top: kitchentable counters}, start: "on({it}, {top})"}
  - {pick: {it: {kind: dishes dry_food, has: grabbable}, box: {kind: cupboards, has: openable}}, start: "inside({it}, {box})"}
  - pick: {it: {kind: chilled dry_food snack_food warmable, has: grabbable}, top: {kind: dining_tables counters, room: kitchens}}
    start: on({it}, {top})
    weight: 2
  - {pick: {it: {kind: chilled warmable, has: grabbable}, box: {kind: fridges, has: openable}}, start: "inside({it}, {box})"}
  - {pick: {it: {kind: garments towel, has: grabbable}, box: {kind: wardrobes, has: openable}}, start: "inside({it}, {box})"}
  - {pick: {it: {kind: garments, has: grabbable}, top: bed bench}, start: "on({it}, {top})"}
  - {pick: {it: {kind: reading_matter belongings, has: grabbable}, top: low_tables dining_tables}, start: "on({it}, {top})"}
  - {pick: {it: {kind: rag sponge washingsponge napkin, has: grabbable}, top: counters washstands}, start: "on({it}, {top})"}
  - {pick: {it: {kind: toiletries, has: grabbable}, top: washstands nightstand}, start: "on({it}, {top})"}
  - {pick: {it: {kind: cupboards wardrobes dishwasher, has: [openable, not switched_on]}}, start: "open({it})", weight: 0.5}
  - {pick: {it: {kind: cupboards wardrobes fridges dishwasher microwave washers, has: openable}}, start: "closed({it})"}

starts:
  - {pick: {room: {has: room}}, start: "inside(agent, {room})", weight: 9}
  - {pick: {seat: {kind: bed, has: sittable}}, start: "sitting({seat})"}

always:
  # What is switched on cannot be opened, and nobody switches off a fridge to take out the milk.
  - {pick: {fridge: {kind: fridges, has: switched_on, take: any}}, start: "switched_off({fridge})"}
  # Some graphs have the sink inside a counter that is marked closed, though it has nothing to open.
  - {pick: {counter: {kind: counters, has: [closed, not openable], take: any}}, start: "open({counter})"}
  # Others have that counter inside the dishwasher, which would have to be opened to put a plate on it.
  - pick: {machine: dishwasher, counter: {kind: counters, where: "contained({counter}, {machine})", take: any}}
    start: not inside({counter}, {machine})
  # Nobody expects a bookshelf to have a door.
  - {pick: {shelf: {kind: bookshelf, has: [closed, openable], take: any}}, start: "open({shelf})"}
