# Task families for `groundplan demos generate`. docs/demos.md explains the format.
# Retrieval, multi retrieval, traversal and transferral are MCS's goal categories. Kinds and nouns are model-labelled.
version: 1
world: mcs

kinds:
  boxes: >
    chest_* case_* crate_* barrel_* box_* gift_box_1 suitcase_1 toolbox_* military_case_* bin_* hamper
    separate_container circular_container container_*
  tables: table_? table_?? desk_? desk_?? antique_table_1
  furniture: >
    tables sofa_* antique_* chair_* bed_* crib changing_table wardrobe shelf_? bookcase_*_shelf plant_* high_chair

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
  }

restore: closed

steps:
  pickup(x): Pick up {x}
  put(x, y): Put {x} on/in {y}
  torque(x): Twist {x}
  interact(x): Ask {x} for what it holds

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

families:
  retrieval:
    pick: {it: {has: [pickupable, present]}}
    goal: holding({it})
    instruction: ["Find {it} and pick it up.", "Retrieve {it}."]
  multi_retrieval:
    pick: {both: {has: [pickupable, present], pair: true}}
    goal: count(2, holding({both}))
    instruction: ["Find {both} and pick them up.", "Collect {both}."]
  traversal:
    pick: {it: furniture boxes soccer_ball trophy}
    goal: near({it})
    instruction: ["Go to {it}.", "Find {it} and stand near it."]
  transferral_next_to:
    pick: {it: {has: [pickupable, present]}, other: furniture boxes}
    goal: next_to({it}, {other})
    instruction: ["Move {it} next to {other}.", "Leave {it} right beside {other}."]
  transferral_on_top:
    pick: {it: {has: [pickupable, present]}, top: {kind: tables sofa_* chair_*, has: receptacle}}
    goal: on({it}, {top})
    instruction: Put {it} on {top}.
  put_in_container:
    pick: {it: {has: [pickupable, present, not receptacle]}, box: {kind: boxes, has: [hollow, receptacle, not locked]}}
    goal: inside({it}, {box})
    instruction: Put {it} in {box}.
  put_away:
    pick: {it: {has: [pickupable, present, not receptacle]}, box: {kind: boxes, has: [hollow, openable, not locked]}}
    goal: ["inside({it}, {box})", "closed({box})"]
    instruction: Put {it} away in {box} and close it.

# Where things may start. The first slot is the object that is varied.
variations:
  - pick: {it: {has: [pickupable, present, not receptacle, not scripted]}, box: {kind: boxes, has: [hollow, not locked, not scripted]}}
    start: inside({it}, {box})
  - {pick: {it: {has: [pickupable, present, not scripted]}, top: {kind: tables, has: receptacle}}, start: "on({it}, {top})"}
  - {pick: {it: {kind: boxes, has: [openable, not locked, not scripted]}}, start: "open({it})", weight: 0.5}
  - {pick: {it: {kind: boxes, has: [openable, not scripted]}}, start: "closed({it})", weight: 0.5}

starts:
  - {pick: {it: {kind: furniture boxes, has: not scripted}}, start: "near({it})"}
