# Task families for `groundplan demos generate`. docs/demos.md explains the format.
# Retrieval, multi retrieval, traversal and transferral are MCS's goal categories. Kinds and nouns are model-labelled.
version: 2
world: mcs

kinds:
  boxes: >
    chest_* case_* crate_* barrel_* box_* gift_box_1 suitcase_1 toolbox_* military_case_* bin_* hamper
    separate_container circular_container container_*
  tables: table_? table_?? desk_? desk_?? antique_table_1
  furniture: >
    tables sofa_* antique_* chair_* bed_* crib changing_table wardrobe shelf_? bookcase_*_shelf plant_* high_chair
  seats: sofa_* chair_* antique_armchair_* antique_chair_* antique_sofa_* bed_*
  # What is light enough to carry, and has a name that a person would use.
  toys: >
    ball soccer_ball trophy crayon_* block_* pacifier *_on_wheels* car_* racecar_* truck_* bus_* train_*
    firetruck jeep taxi tank_* trolley_* skateboard bobcat
  # Food is not left on the floor, or shut in a toy chest.
  portables: toys apple_* cake

landmarks: boxes furniture

containers: boxes bowl_* cup_* *_drawer crib wardrobe

say_ids: false

nouns:
  {
    door_4b: door, tv_2: TV, duck_on_wheels: toy duck, duck_on_wheels_2: toy duck, dog_on_wheels: toy dog,
    dog_on_wheels_2: toy dog, turtle_on_wheels: toy turtle, racecar_red: race car, racecar_2: race car,
    racecar_3: race car, firetruck: fire truck, bobcat: toy loader, separate_container: lidded box,
    crate_open_topped_1: open crate, crate_open_topped_2: open crate, crayon_black: black crayon,
    crayon_blue: blue crayon, crayon_green: green crayon, crayon_pink: pink crayon, crayon_red: red crayon,
    crayon_yellow: yellow crayon, block_blank_blue_cube: blue cube, block_blank_red_cube: red cube,
    block_blank_wood_cube: wooden cube, block_blank_yellow_cube: yellow cube, block_blank_blue_cylinder: blue cylinder,
    block_blank_red_cylinder: red cylinder, block_blank_wood_cylinder: wooden cylinder,
    block_blank_yellow_cylinder: yellow cylinder, block_blue_letter_a: block with an A,
    block_blue_letter_b: block with a B, block_blue_letter_c: block with a C, block_blue_letter_d: block with a D,
    block_blue_letter_m: block with an M, block_blue_letter_s: block with an S, block_yellow_number_1: block with a 1,
    block_yellow_number_2: block with a 2, block_yellow_number_3: block with a 3, block_yellow_number_4: block with a 4,
    block_yellow_number_5: block with a 5, block_yellow_number_6: block with a 6, bookcase_1_shelf: bookcase,
    bookcase_2_shelf: bookcase, bookcase_3_shelf: bookcase, bookcase_4_shelf: bookcase, bowl_3_static: bowl,
    bowl_4_static: bowl, bowl_6_static: bowl, cup_2_static: cup, cup_3_static: cup, cup_6_static: cup,
    sofa_chair_1: armchair, sofa_chair_2: armchair, sofa_chair_3: armchair, sofa_chair_4: armchair,
    sofa_chair_5: armchair, sofa_chair_6: armchair, sofa_chair_7: armchair, sofa_chair_8: armchair,
    sofa_chair_9: armchair, sofa_chair_10: armchair,
    bus_1: toy bus, car_1: toy car, car_2: toy car, car_3: toy car, car_4: toy car, car_5: toy car, car_6: toy car,
    jeep: toy jeep, tank_1: toy tank, tank_2: toy tank, tank_3: toy tank, taxi: toy taxi, train_1: toy train,
    train_2: toy train, train_3: toy train, train_4: toy train, train_5: toy train, train_6: toy train,
    trolley_1: toy trolley, truck_1: toy truck, truck_2: toy truck, truck_3: toy truck, truck_4: toy truck,
    truck_5: toy truck,
  }

restore: closed

steps:
  pickup(x): Pick up {x}
  put(x, y): Put {x} on/in {y}
  drop(x): Put {x} down
  torque(x): Twist {x}
  interact(x): Ask {x} for what it holds

special_steps:
  - {step: "drop(x)", makes: inside, say: "Drop {x} into {there}"}

moves:
  MoveAhead*: Step forward
  MoveBack*: Step back
  MoveLeft*: Step to the left
  MoveRight*: Step to the right
  RotateLeft*: Turn left
  RotateRight*: Turn right
  LookUp*: Look up
  LookDown*: Look down
  RotateLook*rotation=-*: Turn left
  RotateLook*rotation=[1-9]*: Turn right
  RotateLook*horizon=-*: Look up
  RotateLook*horizon=[1-9]*: Look down
  RotateLook*: Turn a little

facts:
  holding(x): you are holding {x}
  on(x, y): "{x} is on {y}"
  inside(x, y): "{x} is in {y}"
  open(x): "{x} is open"
  closed(x): "{x} is closed"
  locked(x): "{x} is locked"
  near(x): you are near {x}
  next_to(x, y): "{x} is next to {y}"
  on_top_of(x, y): "{x} is on top of {y}"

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

# A `job` leaves the hands free. An `errand` ends with the performer at some place, or holding something.
families:
  retrieval:
    tags: errand
    pick: {it: {kind: portables, has: [pickupable, present]}}
    goal: holding({it})
    instruction:
      command: ["<find|locate|look for> {it} and pick it up.", "<get hold of|lift|grab> {it}."]
      steps: ["<Search the room|Look around> for {it}, <walk|go> up to it and pick it up."]
      outcome: ["You should end up holding {it}.", "I'd like you to be holding {it}."]
      need: ["My back hurts. Could you pick up {it} for me?", "The children are asking for {it}. Can you get it?"]
  multi_retrieval:
    tags: errand
    pick: {things: {kind: toys, has: [pickupable, present], take: pair}}
    goal: count({things.count}, holding({things}))
    instruction:
      command: ["<find|locate> {things} and pick them up.", "<collect|gather> {things}."]
      outcome: ["You should end up holding {things}.", "I'd like you to be holding {things}."]
      need: ["The twins want to play, so we need {things}. Could you pick them up?"]
  collect_all:
    tags: errand
    pick: {things: {kind: toys, has: [pickupable, present], take: all}}
    goal: all(holding({things}))
    instruction:
      command: ["<pick up|collect|gather> {things}.", "find every {things.noun} and pick it up."]
      outcome: ["I want every {things.noun} in your hands.", "You should end up holding {things}."]
  collect_different_things:
    tags: errand
    pick: {first: {kind: portables, has: [pickupable, present]}, second: {kind: portables, has: [pickupable, present]}}
    goal: ["holding({first})", "holding({second})"]
    instruction:
      command: ["<pick up|collect> {first} and {second}.", "get hold of both {first} and {second}."]
      outcome: ["You should end up holding {first} and {second}.", "I'd like you to be holding {first} and {second}."]
  this_and_not_that:
    pick: {it: {kind: portables, has: [pickupable, present]}, other: {kind: portables, has: [pickupable, present], except: it}}
    goal: ["holding({it})", "none(did(pickup, {other}))"]
    instruction:
      command: ["pick up {it}, but leave {other} alone.", "<grab|get hold of> {it} without picking up {other}."]
  traversal:  # after a job, the performer might be there already
    pick: {it: {kind: furniture boxes soccer_ball trophy, has: present}}
    goal: near({it})
    instruction:
      command: ["<go|walk|head> over to {it}.", "<find|locate> {it} and stand next to it.", "make your way to {it}."]
      outcome: ["You should end up beside {it}.", "I want you standing <near|close to|by> {it}."]
      need: ["I'd like you to have a closer look at {it}. Go and stand by it."]
  transferral_next_to:
    tags: job
    pick: {it: {kind: toys, has: [pickupable, present]}, other: {kind: furniture boxes, has: present}}
    goal: ["next_to({it}, {other})", "not on_top_of({it}, {other})", "none(did(pickup, {other}))"]
    instruction:
      command: ["<move|put|place> {it} next to {other}.", "leave {it} right beside {other}."]
      steps: ["<fetch> {it}, carry it to {other} and set it down alongside."]
      outcome: ["<i_want> {it} next to {other}.", "{it} should be lying beside {other}."]
  transferral_on_top:
    tags: job
    pick: {it: {kind: toys, has: [pickupable, present]}, top: {kind: tables seats, has: [receptacle, present]}}
    goal: on({it}, {top})
    instruction:
      command: ["<put> {it} on {top}.", "<bring> {it} over to {top} and leave it on top."]
      steps: ["<fetch> {it}, walk to {top} and put it down there."]
      outcome: ["<i_want> {it} on {top}.", "{it} should end up on {top}."]
      need: ["Someone might trip over {it}. It would be safer on {top}."]
  put_in_container:
    tags: job
    pick: {it: {kind: toys, has: [pickupable, present]}, box: {kind: boxes, has: [hollow, receptacle, present, not locked]}}
    goal: inside({it}, {box})
    instruction:
      command: ["<stow> {it} in {box}.", "<bring> {it} to {box} and put it inside."]
      steps: ["<fetch> {it}, walk to {box} and put it in."]
      outcome: ["<i_want> {it} in {box}.", "{it} <belongs|should end up> in {box}."]
      need: ["Playtime is over, and {it} is not in {box} yet."]
  put_away:
    tags: job
    pick: {it: {kind: toys, has: [pickupable, present]}, box: {kind: boxes, has: [hollow, openable, present, not locked]}}
    goal: ["inside({it}, {box})", "closed({box})"]
    instruction:
      command: ["put {it} away in {box} and <shut> it.", "<hide|shut> {it} in {box}, with the lid down."]
      steps: ["<fetch> {it}, put it inside {box} and <shut> the lid."]
      outcome: ["{it} should be shut away in {box}.", "<i_want> {it} in {box}, with the lid closed."]
      need: ["I want to hide {it}. Nobody will see it if it's shut in {box}."]
  take_out:
    tags: errand
    pick: {it: {kind: toys, has: [pickupable, present, not scripted]}, box: {kind: boxes, has: [hollow, openable, present, not locked, not scripted]}}
    start: ["open({box})", "inside({it}, {box})"]
    goal: ["holding({it})", "closed({box})"]
    instruction:
      command: ["take {it.the} out of {box} and <shut> the lid.", "get {it.the} out of {box}, and <shut> {box.the} afterwards."]
      need: ["I left {it.the} in {box}. Could you get it out and <shut> the lid again?"]
  open_up:
    tags: job
    pick: {box: {kind: boxes door_4b, has: [openable, present, not locked, not scripted]}}
    start: closed({box})
    goal: open({box})
    instruction:
      command: ["open {box}.", "<walk|go> over to {box} and open it."]
      outcome: ["{box} should be open.", "<i_want> {box} opened."]
  close_up:
    tags: job
    pick: {box: {kind: boxes, has: [openable, present, not locked, not scripted]}}
    start: open({box})
    goal: closed({box})
    instruction:
      command: ["<shut> {box}.", "<walk|go> over to {box} and <shut> it."]
      outcome: ["{box} should be <closed|shut>.", "<make_sure> {box} is not left open."]
      need: ["<Someone|Somebody> forgot to close {box}."]

  # Composed of the families above
  two_jobs:
    parts: {first: job, second: job}
    goal: ["{first}", "{second}"]
    weight: 1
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
  one_job_then_another:
    parts: {first: job, second: job errand}
    stages: ["{first}", "{second}"]
    weight: 2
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
  - pick: {it: {kind: toys, has: [pickupable, present, not scripted]}, box: {kind: boxes, has: [hollow, not locked, not scripted]}}
    start: inside({it}, {box})
  - {pick: {it: {has: [pickupable, present, not scripted]}, top: {kind: tables, has: receptacle}}, start: "on({it}, {top})"}
  - {pick: {it: {kind: boxes, has: [openable, not locked, not scripted]}}, start: "open({it})", weight: 0.5}
  - {pick: {it: {kind: boxes, has: [openable, not scripted]}}, start: "closed({it})", weight: 0.5}

starts:
  - {pick: {it: {kind: furniture boxes, has: not scripted}}, start: "near({it})"}
