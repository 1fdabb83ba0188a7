# Task families for `groundplan demos generate`. docs/demos.md explains the format.
# The first seven are ALFRED's task types (Shridhar et al., 2020), under its names. Kinds and nouns are model-labelled.
version: 2
world: thor

kinds:
  worktops: CounterTop DiningTable
  tables: DiningTable CoffeeTable SideTable Desk
  tops: CounterTop tables Dresser Shelf TVStand
  seats: Sofa ArmChair Bed Ottoman
  storage: Cabinet Drawer
  places: tops seats storage Fridge Safe Toilet Cart
  crockery: Bowl Cup Mug Plate
  dishes: crockery Pan Pot
  cutlery: Fork Spoon Knife ButterKnife Spatula Ladle
  produce: Apple Tomato Lettuce Potato
  food: produce Bread Egg
  knives: Knife ButterKnife
  valuables: CellPhone CreditCard KeyChain Watch
  small_things: valuables CD Pen Pencil RemoteControl
  ornaments: Statue Vase Candle
  soft_things: Pillow TeddyBear
  belongings: small_things AlarmClock Book Laptop Newspaper Statue TissueBox Vase soft_things BaseballBat BasketBall TennisRacket
  toiletries: Cloth HandTowel SoapBar SoapBottle SprayBottle ToiletPaper
  pantry: SaltShaker PepperShaker WineBottle Bottle Kettle PaperTowelRoll DishSponge
  supplies: Candle toiletries pantry
  portables: dishes cutlery food belongings supplies
  # What looks in place on a table, a shelf or a dresser.
  tabletop_things: small_things ornaments AlarmClock Book Laptop Newspaper TissueBox
  lamps: DeskLamp FloorLamp

landmarks: tops seats storage Fridge Safe Toilet Cart Microwave SinkBasin BathtubBasin Box Bowl Plate CoffeeMachine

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
    Box: cardboard box,
  }

restore: closed switched_off
controls: controls

steps:
  pick_up(x): Pick up {x}
  put(x, y): Put {x} on/in {y}
  switch_on(x): Turn on {x}
  switch_off(x): Turn off {x}
  fill(x, y): Fill {x} with {y}
  dirty(x): Make {x} dirty

special_steps:
  - {step: "break(x)", kind: Egg, say: "Crack {x}"}
  - {step: "fill(x, y)", kind: HousePlant, say: "Pour {y} on {x}"}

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

# A `chore` asks for a state, and leaves the hand free. An `errand` has stages or fills the hand, so it comes last.
families:
  # ALFRED's task types
  pick_and_place_simple:
    tags: chore
    weight: 2
    pick: {it: {kind: tabletop_things toiletries crockery, has: pickupable, load: 0}, place: {kind: tops, where: "fits({it}, {place})"}}
    goal: on({it}, {place})
    instruction:
      command: ["<put> {it} on {place}.", "<bring> {it} over to {place}.", "find a spot for {it} on {place}."]
      steps: ["<fetch> {it}, carry it to {place} and set it down.", "<Find|Locate> {it} and pick it up. Then <put> it on {place}."]
      outcome: ["<i_want> {it} on {place}.", "{it} <belongs|should end up|ought to be> on {place}."]
      need: ["I'll <need|be wanting> {it} <later|soon|this evening|tomorrow>, and it would be handy to have it on {place}."]
  pick_two_obj_and_place:
    tags: chore
    pick:
      both: {kind: tabletop_things toiletries crockery cutlery, has: pickupable, take: some}
      place: {kind: tops, where: "fits({both}, {place})"}
    goal: count({both.count}, on({both}, {place}))
    instruction:
      command: ["<put> {both} together on {place}.", "<bring> {both} over to {place}, and leave them together."]
      steps: ["<Find|Look for> {both}, and carry them one at a time to {place}."]
      outcome: ["<i_want> {both} side by side on {place}.", "There should be {both} together on {place}."]
  pick_and_place_with_movable_recep:
    tags: chore
    pick:
      it: {kind: Apple Tomato Potato Spoon, has: pickupable}
      carrier: {kind: Bowl Plate, has: carrier, load: 0, where: "fits({it}, {carrier})"}
      place: {kind: tables, where: "fits({carrier}, {place})"}
      top: CounterTop
    start: on({carrier}, {top})
    goal: ["on({it}, {carrier})", "on({carrier}, {place})"]
    instruction:
      command: ["put {carrier} on {place}, with {it} on/in {carrier.it}.", "<bring> {carrier} to {place}, and put {it} on/in {carrier.it}."]
      outcome: ["{it} should be on/in {carrier}, and {carrier.the} on {place}.", "<i_want> {carrier} on {place}, with {it} on/in {carrier.it}."]
  pick_clean_then_place_in_recep:
    tags: chore
    pick:
      it: {kind: dishes cutlery produce, has: pickupable, load: 0}
      place: {kind: worktops, where: "fits({it}, {place})"}
      sink: {kind: SinkBasin, take: only}
    goal: ["rinsed({it})", "on({it}, {place})", "not inside({it}, {sink})"]
    instruction:
      command: ["<rinse|rinse off> {it} and <put> it on {place}.", "give {it} a rinse, and leave it to dry on {place}."]
      steps: ["Put {it} in the sink, run the water, turn it off again, and move {it.the} to {place}."]
      outcome: ["<i_want> {it} rinsed and on {place}.", "{it} should be on {place}, freshly rinsed."]
      need: ["{it} fell on the floor earlier. It needs a rinse before it goes on {place}."]
  pick_heat_then_place_in_recep:
    tags: chore
    pick: {it: Potato, place: {kind: worktops, where: "fits({it}, {place})"}, oven: Microwave}
    goal: ["heated({it})", "on({it}, {place})"]
    instruction:
      command: ["<heat|warm> {it} in the microwave and <put> it on {place}.", "microwave {it}, and leave it on {place}."]
      steps: ["Put {it} in the microwave and run it. Then take {it.the} out and <put> it on {place}."]
      outcome: ["<i_want> {it} on {place}, warm from the microwave.", "{it} should be microwaved and waiting on {place}."]
  pick_cool_then_place_in_recep:
    tags: chore
    pick: {it: Apple Tomato Lettuce WineBottle Bottle, place: {kind: worktops, where: "fits({it}, {place})"}, fridge: Fridge, top: worktops}
    start: on({it}, {top})
    goal: ["cooled({it})", "on({it}, {place})"]
    instruction:
      command: ["<chill|cool> {it} in the fridge, then <put> it on {place}.", "let {it} cool in the fridge, and leave it on {place} afterwards."]
      steps: ["Shut {it} in the fridge for a moment. Then take it out and <put> it on {place}."]
      outcome: ["<i_want> {it} on {place}, cold from the fridge.", "{it} should be chilled in the fridge and end up on {place}."]
      need: ["It's a <scorching|sweltering> day. I'd like {it} cooled in the fridge before it goes on {place}."]
  look_at_obj_in_light:
    tags: errand
    pick:
      it: {kind: small_things Book Newspaper AlarmClock Statue Vase, has: pickupable}
      lamp: {kind: lamps, has: toggleable}
    start: switched_off({lamp})
    goal: ["holding({it})", "switched_on({lamp})"]
    instruction:
      command: ["hold {it} in the light of {lamp}.", "pick up {it} and <examine|inspect> it by the light of {lamp}."]
      steps: ["<fetch> {it} and <switch_on> {lamp} to look at it."]
      outcome: ["You should be holding {it}, with {lamp} lit.", "{lamp} should be lit, and you should have {it} in your hand."]
      need: ["I think {it} is <scratched|stained|damaged>. Hold it in the light of {lamp}, so that we can see."]

  # The kitchen
  make_coffee:
    tags: chore
    pick: {mug: {kind: Mug, has: [fillable, not filled], load: 0}, top: worktops Desk CoffeeTable, machine: CoffeeMachine}
    start: clean({mug})
    goal: ["filled_with({mug}, coffee)", "on({mug}, {top})", "not on({mug}, {machine})"]
    instruction:
      command: ["<make|brew> coffee in {mug} and serve it on {top}.", "fill {mug} with coffee and <put> it on {top}."]
      steps: ["Put {mug} in the coffee machine and run it. Then take the mug out and <put> it on {top}."]
      outcome: ["<i_want> {mug} on {top}, full of coffee.", "{mug} should be on {top} with fresh coffee in it."]
      need: ["I can <barely|hardly> keep my eyes open. Coffee in {mug}, on {top}, would help."]
  make_toast:
    tags: chore
    pick: {plate: {kind: Plate, load: 0}, bread: {kind: Bread, has: sliceable}, toaster: Toaster, knife: Knife, top: worktops}
    start: ["on({knife}, {top})", "clean({plate})", "on({plate}, {top})"]
    goal: ["cooked(BreadSliced)", "on(BreadSliced, {plate})"]
    instruction:
      command: ["toast a slice of bread and <put> it on {plate}.", "make a piece of toast and serve it on {plate}."]
      steps: ["Slice the bread, toast one slice, and <put> it on {plate}."]
      outcome: ["<i_want> a slice of toast on {plate}.", "There should be toast on {plate}."]
      need: ["I haven't had breakfast, and I <fancy|feel like> toast. Use {plate}."]
  slice:
    tags: errand
    pick: {food: {kind: produce Bread, has: sliceable}, knife: Knife, top: worktops}
    start: on({knife}, {top})
    goal: sliced({food})
    instruction:
      command: ["<slice|cut up|chop> {food}.", "cut {food} into slices."]
      steps: ["<fetch> a knife, and slice {food} with it."]
      outcome: ["{food} should be sliced.", "<i_want> {food} in slices."]
      need: ["I'm making <lunch|dinner>, and {food} still needs slicing."]
  serve_a_slice:
    tags: errand
    pick: {food: {kind: Tomato, has: sliceable}, dish: {kind: Plate Bowl, load: 0}, knife: Knife, top: worktops}
    start: ["on({knife}, {top})", "clean({dish})", "on({dish}, {top})"]
    stages: ["sliced({food})", "on(TomatoSliced, {dish})"]
    instruction:
      command: ["<put|serve> some sliced tomato on/in {dish}.", "slice a tomato and serve some on/in {dish}."]
      outcome: ["<i_want> some sliced tomato on/in {dish}.", "There should be sliced tomato on/in {dish}."]
  make_salad:
    pick: {lettuce: {kind: Lettuce, has: sliceable}, tomato: {kind: Tomato, has: sliceable}, dish: {kind: Plate Bowl, load: 0}, knife: Knife, top: worktops}
    start: ["on({knife}, {top})", "clean({dish})", "on({dish}, {top})"]
    stages: [["sliced({lettuce})", "sliced({tomato})"], ["on(LettuceSliced, {dish})", "on(TomatoSliced, {dish})"]]
    instruction:
      command: ["make a salad of sliced lettuce and tomato on/in {dish}.", "<put|serve> some sliced lettuce and sliced tomato on/in {dish}."]
      need: ["I'm on a diet. Some sliced lettuce and tomato on/in {dish} will do."]
  fry_an_egg:
    tags: chore
    pick: {pan: {kind: Pan, load: 0}, egg: {kind: Egg, has: sliceable}, knob: StoveKnob, burner: {kind: StoveBurner, where: "controls({knob}, {burner})"}, top: CounterTop}
    start: ["clean({pan})", "on({pan}, {top})"]
    goal: ["cooked(EggCracked)", "inside(EggCracked, {pan})"]
    instruction:
      command: ["fry an egg in {pan}.", "crack an egg and cook it in {pan}."]
      outcome: ["<i_want> a fried egg in {pan}.", "There should be a fried egg waiting in {pan}."]
      need: ["I need some protein, and a fried egg would be perfect. Leave it in {pan}."]
  cook_a_potato:
    tags: chore
    pick: {potato: {kind: Potato, has: [cookable, not cooked]}, dish: {kind: Plate Bowl, load: 0}, oven: Microwave, top: worktops}
    start: ["clean({dish})", "on({dish}, {top})"]
    goal: ["cooked({potato})", "on({potato}, {dish})", "not inside({dish}, {oven})"]
    instruction:
      command: ["cook {potato} and serve it on/in {dish}.", "get {potato} cooked, and <put> it on/in {dish}."]
      outcome: ["<i_want> {potato} cooked and on/in {dish}.", "{potato} should be served on/in {dish}, fully cooked."]
      need: ["I'm hungry, but {potato} is raw. I'd like to eat it from {dish}."]
  wash_dishes:
    tags: chore
    pick: {things: {kind: dishes, has: dirtyable, load: 0, take: several}, sink: SinkBasin}
    start: dirty({things})
    goal: clean({things})
    instruction:
      command: ["<wash|clean|wash up> {things}.", "give {things} a <good|proper> wash."]
      steps: ["Put {things} in the sink and run the water over {things.it}."]
      outcome: ["{things} should be <clean|spotless>.", "<make_sure> {things} {things.is} clean."]
      need: ["{things} {things.is} too <dirty|greasy|grubby> to use.", "<Someone|Somebody> left {things} unwashed."]
  wash_all:
    tags: chore
    pick: {things: {kind: dishes Cloth, has: dirtyable, take: all}, sink: SinkBasin}
    start: dirty({things})
    goal: none(dirty({things}))
    instruction:
      command: ["<wash|clean> {things}.", "wash every {things.noun} that you can find."]
      outcome: ["No {things.noun} should be left dirty.", "<make_sure> none of the {things.plural} is dirty."]
  wash_and_put_away:
    tags: chore
    pick: {it: {kind: dishes, has: dirtyable, load: 0}, box: {kind: Cabinet, has: openable, where: "fits({it}, {box})"}, sink: SinkBasin}
    start: dirty({it})
    goal: ["clean({it})", "inside({it}, {box})", "closed({box})"]
    instruction:
      command: ["wash {it} and shut it away in {box}.", "clean {it}, <stow> it in {box} and <shut> the door."]
      steps: ["Wash {it} in the sink. Then put it in {box} and <shut> the door."]
      outcome: ["{it} should be clean and shut away in {box}.", "<i_want> {it} washed and in {box}, with the door closed."]
  fetch_water:
    tags: chore
    pick:
      it: {kind: Cup Mug Pot Kettle Bowl Bottle WateringCan, has: [fillable, not filled], load: 0}
      top: {kind: worktops, where: "fits({it}, {top})"}
      sink: {kind: SinkBasin, take: only}
    goal: ["filled_with({it}, water)", "on({it}, {top})", "not inside({it}, {sink})"]
    instruction:
      command: ["fill {it} with water and <put> it on {top}.", "run some water into {it}, and leave it on {top}."]
      steps: ["Put {it} in the sink and fill it from the faucet. Then move it to {top}."]
      outcome: ["<i_want> {it} on {top}, full of water.", "{it} should be on {top} with water in it."]
  quench_thirst:
    tags: errand
    pick: {cup: {kind: Cup Mug, has: fillable, take: any}, sink: SinkBasin}
    start: empty({cup})
    goal: filled_with({cup}, water) and holding({cup})
    instruction:
      command: ["<fetch|get|bring> me a drink of water.", "fill a cup or a mug with water and hold it out for me."]
      need: ["I'm <thirsty|parched>. Water will do.", "My throat is dry. Could I have some water?"]
  water_the_plant:
    tags: errand
    pick: {plant: {kind: HousePlant, has: [fillable, not filled]}, sink: SinkBasin}
    goal: filled_with({plant}, water)
    instruction:
      command: ["water {plant}.", "give {plant} some water."]
      outcome: ["{plant} should be watered.", "<make_sure> {plant} gets some water."]
      need: ["{plant} is <wilting|drooping>, and its soil is dry."]
  put_away_groceries:
    tags: chore
    pick: {fridge: Fridge, things: {kind: Apple Tomato Lettuce Egg, has: pickupable, take: several}}
    goal: ["inside({things}, {fridge})", "closed({fridge})"]
    instruction:
      command: ["<stow> {things} in {fridge} and <shut> the door.", "refrigerate {things}."]
      steps: ["<fetch> {things}, put {things.it} in {fridge} and <shut> the door."]
      outcome: ["<i_want> {things} in {fridge}, with the door shut.", "{things} should be shut away in {fridge}."]
      need: ["{things} will <spoil|go off|go bad> unless kept cold.", "It's too warm out here for {things}, and there is room in {fridge}."]
  set_the_table:
    tags: chore
    pick: {table: DiningTable, things: {kind: crockery Fork Spoon ButterKnife SaltShaker PepperShaker, has: pickupable, take: several}, fridge: Fridge}
    goal: on({things}, {table})
    instruction:
      command: ["<lay|set> out {things} on {table}.", "<bring> {things} to {table}."]
      outcome: ["<i_want> {things} on {table}.", "{things} should be laid out on {table}."]
      need: ["<Dinner|Lunch|Supper> is <nearly|almost> ready, and {table} still needs {things}."]
  put_cutlery_away:
    tags: chore
    pick: {things: {kind: cutlery, has: pickupable, take: several}, box: {kind: Drawer, has: openable, where: "fits({things}, {box})"}}
    goal: ["inside({things}, {box})", "closed({box})"]
    instruction:
      command: ["put {things} away in {box} and <shut> it.", "<stow> {things} in {box}, and <shut> {box.the} afterwards."]
      outcome: ["{things} should be shut away in {box}.", "<i_want> {things} in {box}, and the drawer closed."]
  utensils_except_one:
    pick:
      kept: {kind: cutlery, has: pickupable}
      others: {kind: cutlery, has: pickupable, take: each, except: kept}
      box: {kind: Drawer, has: openable, where: "fits({others}, {box})"}
      top: worktops
    start: ["on({kept}, {top})", "on({others}, {top})"]
    goal: ["inside({others}, {box})", "closed({box})", "not did(pick_up, {kept})"]
    instruction:
      command: ["shut all the cutlery and cooking utensils in {box}, <except|apart from> {kept}."]
      outcome: ["All the cutlery and cooking utensils should be shut in {box}, except {kept}, which stays where it is."]
      need: ["I'm still using {kept}, but the rest of the cutlery and cooking utensils can be shut in {box}."]
  produce_except_one:
    pick: {fridge: Fridge, kept: produce, others: {kind: produce, take: each, except: kept}, top: worktops}
    start: ["on({kept}, {top})", "on({others}, {top})"]
    goal: ["inside({others}, {fridge})", "closed({fridge})", "not inside({kept}, {fridge})"]
    instruction:
      command: ["refrigerate all the fruit and vegetables <except|apart from|but> {kept}.", "leave {kept} out, and shut the other fruit and vegetables in {fridge}."]
      outcome: ["All the fruit and vegetables should be shut in {fridge}, except {kept}."]
      need: ["I need {kept} for lunch, but the rest of the fruit and vegetables should be shut in {fridge}."]
  throw_away:
    tags: chore
    pick:
      things: {kind: produce Egg Newspaper TissueBox SoapBar DishSponge Pen Pencil SprayBottle, has: pickupable}
      bin: {kind: GarbageCan, where: "fits({things}, {bin})"}
    goal: inside({things}, {bin})
    instruction:
      command: ["throw {things} into {bin}.", "<toss|dispose of|discard> {things} in {bin}."]
      outcome: ["I have no more use for {things}, so it should end up in {bin}.", "<i_want> {things} in {bin}."]
      need: ["{things} is <no good any more|ruined|past saving>, and can go in {bin}."]

  # The other rooms
  put_away:
    tags: chore
    weight: 2
    pick:
      things: {kind: small_things Book Newspaper, has: pickupable, take: several}
      box: {kind: Drawer, has: openable, where: "fits({things}, {box})"}
    goal: ["inside({things}, {box})", "closed({box})"]
    instruction:
      command: ["put {things} away in {box} and <shut> it.", "<stow> {things} in {box}, and <shut> {box.the} afterwards."]
      steps: ["<fetch> {things}, put {things.it} in {box} and push {box.the} shut."]
      outcome: ["{things} should be shut away in {box}.", "<i_want> {things} out of sight, shut in {box}."]
      need: ["<Visitors are|My parents are|The landlord is> coming, so {things} had better be shut in {box}."]
  lock_up:
    tags: chore
    pick: {things: {kind: valuables, has: pickupable, take: several}, safe: {kind: Safe, where: "fits({things}, {safe})"}}
    goal: ["inside({things}, {safe})", "closed({safe})"]
    instruction:
      command: ["<stow> {things} in {safe} and <shut> it.", "shut {things} in {safe}."]
      outcome: ["{things} should be shut in {safe}.", "<i_want> {things} in {safe}, with its door closed."]
      need: ["I'm worried about burglars. {things} would be more secure shut in {safe}."]
  pack_a_box:
    tags: chore
    pick: {things: {kind: small_things Book Statue Newspaper, has: pickupable, take: several}, box: {kind: Box, where: "fits({things}, {box})"}}
    goal: inside({things}, {box})
    instruction:
      command: ["<pack|put> {things} into {box}.", "<stow> {things} in {box}."]
      outcome: ["{things} should be packed in {box}.", "<i_want> {things} in {box}."]
      need: ["I'm moving house, and {things} {things.is} not in {box} yet."]
  leave_on_a_seat:
    tags: chore
    weight: 2
    pick:
      things: {kind: soft_things Book Newspaper Laptop RemoteControl CellPhone, has: pickupable, take: several}
      seat: {kind: Sofa ArmChair Bed, where: "fits({things}, {seat})"}
    goal: on({things}, {seat})
    instruction:
      command: ["<put> {things} on {seat}.", "<bring> {things} over to {seat}."]
      steps: ["<fetch> {things} and lay {things.it} on {seat}."]
      outcome: ["<i_want> {things} on {seat}.", "{things} should be waiting on {seat}."]
      need: ["I'm going to <relax|curl up|put my feet up> on {seat}, and I'll want {things} there."]
  gather_all:
    tags: chore
    pick: {things: {kind: tabletop_things toiletries crockery, has: pickupable, take: all}, place: {kind: tops, where: "fits({things}, {place})"}}
    goal: all(on({things}, {place}))
    instruction:
      command: ["<gather|collect|put> {things} together on {place}.", "<bring> every {things.noun} over to {place}."]
      outcome: ["<i_want> {things} together on {place}.", "The {things.plural} should all be together on {place}."]
      need: ["I keep losing the {things.plural}. They would be easier to find all together on {place}."]
  stock_the_bathroom:
    tags: chore
    weight: 2
    pick:
      things: {kind: toiletries, has: pickupable, take: several}
      box: {kind: storage, has: openable, where: "fits({things}, {box})"}
      toilet: Toilet
    goal: ["inside({things}, {box})", "closed({box})"]
    instruction:
      command: ["put {things} away in {box} and <shut> it.", "<stow> {things} in {box}, and <shut> {box.the} afterwards."]
      steps: ["<fetch> {things}, put {things.it} inside {box} and <shut> {box.the}."]
      outcome: ["{things} should be shut away in {box}.", "<i_want> {things} out of sight, shut in {box}."]
      need: ["The bathroom looks cluttered. {things} should be shut in {box}."]
  hang_a_towel:
    tags: chore
    pick: {towel: Towel HandTowel, holder: {kind: TowelHolder HandTowelHolder, where: "fits({towel}, {holder})"}, top: CounterTop}
    start: on({towel}, {top})
    goal: on({towel}, {holder})
    instruction:
      command: ["hang {towel} on {holder}.", "hang up {towel} on {holder} to dry."]
      outcome: ["{towel} should be hanging on {holder}.", "<i_want> {towel} back on {holder}."]
      need: ["{towel} is damp, and would dry faster on {holder}."]
  soap_for_the_bath:
    tags: chore
    pick: {things: {kind: SoapBar Cloth, has: pickupable, take: several}, tub: {kind: BathtubBasin, where: "fits({things}, {tub})"}}
    goal: inside({things}, {tub})
    instruction:
      command: ["<put> {things} in the bathtub.", "<bring> {things} to the bathtub and leave {things.it} inside."]
      outcome: ["<i_want> {things} in the bathtub.", "{things} should be ready in the bathtub."]
      need: ["I'm about to take a bath, and I'll need {things} in the tub."]
  wash_a_cloth:
    tags: chore
    pick: {cloth: {kind: Cloth, has: dirtyable}, sink: SinkBasin, top: tops}
    start: ["dirty({cloth})", "on({cloth}, {top})"]
    goal: clean({cloth})
    instruction:
      command: ["<wash|clean> {cloth}.", "wash the dirt out of {cloth}."]
      outcome: ["{cloth} should be clean.", "<i_want> {cloth} washed."]
      need: ["{cloth} is too <grimy|filthy> to clean anything with."]
  clean_the_mirror:
    tags: errand
    weight: 0.5
    pick: {mirror: {kind: Mirror, has: dirtyable}, cloth: {kind: Cloth, has: pickupable}}
    start: dirty({mirror})
    stages: ["holding({cloth})", ["clean({mirror})", "holding({cloth})"]]
    instruction:
      command: ["<clean|polish|wipe> {mirror} with {cloth}.", "use {cloth} to get the smudges off {mirror}."]
      need: ["{mirror} is so smeared that I can't see my reflection. {cloth} would do for it."]
  hand_over:
    tags: errand
    pick: {it: {kind: belongings toiletries Apple Fork Spoon SaltShaker PepperShaker, has: pickupable}}
    goal: holding({it})
    instruction:
      command: ["<find|locate> {it} and pick it up.", "pick up {it} and <hold on to it|keep it in your hand>."]
      outcome: ["You should be holding {it}.", "I'd like you to have {it} in your hand."]
      need: ["My hands are full. Could you hold {it} for me?"]

  # Switches and doors
  turn_on:
    tags: chore
    pick: {devices: {kind: lamps Television, has: [toggleable, not broken], take: several}}
    start: switched_off({devices})
    goal: switched_on({devices})
    instruction:
      command: ["<switch_on> {devices}.", "find {devices} and switch {devices.it} on."]
      outcome: ["{devices} should be on.", "<i_want> {devices} switched on."]
  turn_off:
    tags: chore
    pick: {devices: {kind: lamps Television Laptop, has: [toggleable, not broken], take: several}}
    start: switched_on({devices})
    goal: switched_off({devices})
    instruction:
      command: ["<switch_off> {devices}.", "find {devices} and turn {devices.it} off."]
      outcome: ["{devices} should be off.", "<make_sure> {devices} {devices.is} not left on."]
      need: ["<Someone|Somebody> forgot to turn off {devices}.", "Our bills are high enough without {devices} being left on."]
  stop_the_water:
    weight: 0.5
    pick: {taps: {kind: Faucet ShowerHead, has: toggleable, take: each}, toilet: Toilet}
    start: switched_on({taps})
    goal: switched_off({taps})
    instruction:
      command: ["<shut|turn> off all the running water.", "stop the water wherever it is running."]
      outcome: ["No water should be left running.", "<make_sure> the water is off everywhere."]
      need: ["I can hear water running all over the bathroom, and it is going to waste."]
  brighten_the_room:
    tags: chore
    weight: 0.5
    pick: {light: {kind: lamps LightSwitch, has: toggleable, take: any}}
    start: switched_off({light})
    goal: switched_on({light})
    instruction:
      command: ["<switch_on> a light.", "get some light into this room."]
      outcome: ["At least one light should be on.", "<i_want> a light on."]
      need: ["It's <too dark|pitch black|gloomy> in here.", "I can't see a thing in here."]
  darken_the_room:
    tags: chore
    weight: 0.5
    pick: {lights: {kind: lamps LightSwitch, has: toggleable, take: each}}
    start: switched_on({lights})
    goal: switched_off({lights})
    instruction:
      command: ["<switch_off> all the lights, lamps included.", "put out every light in the room."]
      outcome: ["No light should be left on.", "<i_want> all the lights off."]
      need: ["I have a <headache|migraine>, and every light in here makes it worse."]
  all_off_but_one:
    pick: {kept: {kind: lamps, has: toggleable}, others: {kind: lamps LightSwitch, has: toggleable, take: each, except: kept}}
    start: ["switched_on({kept})", "switched_on({others})"]
    goal: ["switched_off({others})", "switched_on({kept})"]
    instruction:
      command: ["<switch_off> all the lights <except|apart from> {kept}.", "keep {kept} lit, and put out every other light."]
      outcome: ["Of all the lights, only {kept} should stay on.", "<i_want> every light off except {kept}."]
      need: ["It's too bright in here. {kept} alone would be enough."]
  stove_off:
    pick: {knobs: {kind: StoveKnob, has: toggleable, take: all}}
    start: switched_on({knobs})
    goal: none(switched_on({knobs}))
    instruction:
      command: ["turn off {knobs}.", "turn every knob of the stove off."]
      outcome: ["None of the stove's knobs should be on.", "<make_sure> the stove is completely off."]
      need: ["Nobody is cooking, and all the burners are lit. That's dangerous."]
  close_all:
    tags: chore
    pick: {things: {kind: storage, has: openable, take: all}}
    start: open({things})
    goal: none(open({things}))
    instruction:
      command: ["<shut> {things}.", "go round and <shut> every {things.noun}."]
      outcome: ["No {things.noun} should be left open.", "<make_sure> none of the {things.plural} is open."]
      need: ["I keep bumping into the open {things.plural}."]
  close_up:
    tags: chore
    weight: 0.5
    pick: {it: {kind: Microwave Safe Laptop Book ShowerDoor ShowerCurtain, has: [openable, not switched_on]}}
    start: open({it})
    goal: closed({it})
    instruction:
      command: ["<shut> {it}.", "find {it} and <shut> it."]
      outcome: ["{it} should be <closed|shut>.", "<make_sure> {it} is not left open."]
      need: ["<Someone|Somebody> forgot to close {it}."]
  close_the_fridge:  # too urgent to wait for another chore
    weight: 0.3
    pick: {fridge: Fridge}
    start: open({fridge})
    goal: closed({fridge})
    instruction:
      command: ["<shut> {fridge}."]
      need: ["<Someone|Somebody> left {fridge} open, and the food is getting warm."]
  start_the_laptop:
    tags: chore
    weight: 0.5
    pick: {laptop: {kind: Laptop, has: [openable, toggleable, not broken]}}
    start: ["switched_off({laptop})", "closed({laptop})"]
    goal: ["open({laptop})", "switched_on({laptop})"]
    instruction:
      command: ["open {laptop} and switch it on.", "get {laptop} open and running."]
      outcome: ["{laptop} should be open and on.", "<i_want> {laptop} open and powered up."]
      need: ["I have <emails to answer|a video call|an essay to write>, and {laptop} is still shut and off."]
  light_a_candle:
    tags: chore
    weight: 0.5
    pick: {candle: {kind: Candle, has: toggleable}}
    start: switched_off({candle})
    goal: switched_on({candle})
    instruction:
      command: ["light {candle}.", "get {candle} burning."]
      outcome: ["{candle} should be <lit|burning>.", "<i_want> {candle} lit."]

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
    parts: {first: chore, second: chore errand}
    stages: ["{first}", "{second}"]
    weight: 6
    instruction:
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

# Where things may start. The first slot is the object that is varied.
variations:
  - {pick: {it: {kind: tabletop_things toiletries, has: pickupable}, top: {kind: tops, where: "fits({it}, {top})"}}, start: "on({it}, {top})", weight: 3}
  - {pick: {it: {kind: dishes cutlery food pantry, has: pickupable}, top: {kind: worktops, where: "fits({it}, {top})"}}, start: "on({it}, {top})", weight: 3}
  - {pick: {it: {kind: soft_things Book Laptop Newspaper, has: pickupable}, top: {kind: seats, where: "fits({it}, {top})"}}, start: "on({it}, {top})"}
  - pick: {it: {kind: small_things dishes cutlery supplies, has: pickupable}, box: {kind: storage, where: "fits({it}, {box})"}}
    start: inside({it}, {box})
  - {pick: {it: {kind: food, has: pickupable}, box: Fridge}, start: "inside({it}, {box})"}
  - {pick: {it: {kind: storage, has: openable}}, start: "open({it})", weight: 0.5}

# A microwave that began open would be left open.
always:
  - {pick: {oven: {kind: Microwave, has: open, take: any}}, start: "closed({oven})"}
