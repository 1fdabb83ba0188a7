# Families of benchmark tasks for `groundplan suite`. docs/suites.md explains the format.
# The kinds cover the class names of both the 1.0 and the 2.x releases, and are model-labelled.
version: 1
world: virtualhome

kinds:
  dishes: plate bowl dishbowl cup mug waterglass water_glass drinking_glass wineglass fork spoon cutleryfork cutleryknife
  food: >
    apple bananas peach plum pear carrot cucumber tomato bellpepper salmon chicken pie cupcake breadslice cereal
    crackers chips milk juice food_*
  laundry: clothesshirt clothespants clothesjacket clothes_* towel
  belongings: book novel magazine notes pen pencil toy boardgame candle keys barsoap soap toothbrush toothpaste
  things: dishes food laundry belongings
  tops: >
    kitchentable table coffeetable desk nightstand kitchencounter kitchen_counter bathroomcounter bathroom_counter
    tvstand wallshelf bed
  cupboards: kitchencabinet kitchencabinets cupboard cabinet closet dresser bathroomcabinet bathroom_cabinet fridge freezer

families:
  # Trips can be shared, two things at a time, and the order is free.
  deliveries:
    subgoals:
      - {pick: {it: {kind: things, has: grabbable}, top: {kind: tops, has: surface}}, goal: "on({it}, {top})"}

  # Both hands are full at the start and must be so at the end, while opening a cupboard takes a free one.
  scarce_hands:
    pick: {left: {kind: belongings, has: grabbable}, right: {kind: belongings, has: grabbable}}
    start: ["holding({left})", "holding({right})"]
    goal: ["holding({left})", "holding({right})"]
    subgoals:
      - pick: {it: {kind: things, has: grabbable}, box: {kind: cupboards, has: openable}}
        goal: ["inside({it}, {box})", "closed({box})"]

  # A running machine does not open, so starting one before it is loaded is a false step.
  shared_machines:
    subgoals:
      - pick: {it: {kind: dishes, has: grabbable}, machine: {kind: dishwasher, has: [openable, has_switch]}}
        goal: ["inside({it}, {machine})", "closed({machine})", "switched_on({machine})"]
      - pick: {it: {kind: laundry, has: grabbable}, machine: {kind: washingmachine washing_machine, has: [openable, has_switch]}}
        goal: ["inside({it}, {machine})", "closed({machine})", "switched_on({machine})"]
      - pick: {it: {kind: food, has: grabbable}, machine: {kind: microwave oven stove, has: [openable, has_switch]}}
        goal: ["inside({it}, {machine})", "closed({machine})", "switched_on({machine})"]

  # Every door starts shut and must be shut again, and devices start unplugged. Doors and plugs take a free hand.
  power_and_doors:
    pick: {door: {kind: door, has: openable}}
    start: all(closed(door))
    goal: all(closed(door))
    subgoals:
      - {pick: {it: {kind: things, has: grabbable}, top: {kind: tops, has: surface}}, goal: "on({it}, {top})"}
      - pick: {device: {has: [has_plug, has_switch, not openable]}}
        start: ["switched_off({device})", "plugged_out({device})"]
        goal: switched_on({device})

  # Later stages move things that earlier ones placed, so work that is done early has to be undone.
  ordered_stages:
    per_stage: 3
    subgoals:
      - {pick: {it: {kind: dishes, has: grabbable}, top: {kind: tops, has: surface}}, goal: "on({it}, {top})"}

  # Many small jobs that leave each other alone. The states multiply, while a good heuristic sees through them.
  chores:
    subgoals:
      - {pick: {device: {has: [has_switch, not openable]}}, start: "switched_off({device})", goal: "switched_on({device})"}
      - {pick: {box: {kind: cupboards, has: openable}}, start: "closed({box})", goal: "open({box})"}
      - {pick: {it: {kind: dishes laundry, has: grabbable}}, start: "dirty({it})", goal: "clean({it})"}
