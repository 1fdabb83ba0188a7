# Task families for `groundplan demos generate`. docs/demos.md explains the format.
# The first six are ALFWorld's task types, under its names. Kinds are model-labelled.
# Classes have no nouns of their own, so that an instruction calls things what the game calls them.
version: 1
world: alfworld

kinds:
  tops: countertop diningtable coffeetable sidetable desk dresser shelf tvstand cart
  storage: cabinet drawer fridge safe
  places: tops storage armchair sofa bed ottoman toilet bathtubbasin garbagecan microwave
  lamps: desklamp floorlamp
  knives: knife butterknife

containers: storage microwave sinkbasin bathtubbasin garbagecan laundryhamper coffeemachine toaster

say_ids: false

steps:
  go(x): Go to {x}
  open(x): Open {x}
  close(x): Close {x}
  take(x, y): Take {x} from {y}
  put(x, y): Put {x} on/in {y}
  clean(x, y): Clean {x} with {y}
  heat(x, y): Heat {x} with {y}
  cool(x, y): Cool {x} with {y}
  slice(x, y): Slice {x} with {y}
  use(x): Turn on {x}
  examine(x): Examine {x}
  look: Look around
  inventory: Check your inventory
  help: Ask for help

facts:
  inside(x, y): "{x} is on/in {y}"
  holding(x): you are holding {x}
  near(x): you are at {x}
  open(x): "{x} is open"
  closed(x): "{x} is closed"
  clean(x): "{x} is clean"
  hot(x): "{x} is hot"
  cold(x): "{x} is cool"
  sliced(x): "{x} is sliced"
  switched_on(x): "{x} is on"

families:
  pick_and_place_simple:
    pick: {it: {has: pickupable}, place: {kind: places, where: "fits({it}, {place})"}}
    goal: inside({it}, {place})
    instruction: ["Put {it} on/in {place}.", "Find {it} and leave it on/in {place}."]
  pick_two_obj_and_place:
    pick: {both: {has: pickupable, pair: true}, place: {kind: places, where: "fits({both}, {place})"}}
    goal: count(2, inside({both}, {place}))
    instruction: ["Put {both} together on/in {place}.", "Find {both} and leave them together on/in {place}."]
  pick_clean_then_place_in_recep:
    pick: {it: {has: [pickupable, cleanable]}, place: {kind: places, where: "fits({it}, {place})"}, sink: {has: sink}}
    goal: ["clean({it})", "inside({it}, {place})"]
    instruction: ["Find {it}, clean it and put it on/in {place}.", "Take {it}, wash it and leave it on/in {place}."]
  pick_heat_then_place_in_recep:
    pick: {it: {has: [pickupable, heatable]}, place: {kind: places, where: "fits({it}, {place})"}, oven: microwave}
    goal: ["hot({it})", "inside({it}, {place})"]
    instruction: ["Find {it}, heat it and put it on/in {place}.", "Take {it}, warm it up and leave it on/in {place}."]
  pick_cool_then_place_in_recep:
    pick:
      it: {has: [pickupable, coolable, not cold]}
      place: {kind: tops cabinet microwave, where: "fits({it}, {place})"}
      fridge: fridge
    goal: ["cold({it})", "inside({it}, {place})"]
    instruction: ["Find {it}, cool it and put it on/in {place}.", "Take {it}, chill it and leave it on/in {place}."]
  look_at_obj_in_light:
    pick: {it: {has: pickupable}, lamp: {kind: lamps, has: toggleable}}
    goal: ["holding({it})", "switched_on({lamp})", "near({lamp})"]
    instruction: ["Look at {it} in the light of {lamp}.", "Carry {it} to {lamp} and turn the light on."]
  slice:
    pick: {it: {has: sliceable}, knife: {kind: knives, has: pickupable}}
    goal: sliced({it})
    instruction: ["Slice {it}.", "Find a knife and cut {it}."]

# Where things may start. The first slot is the object that is varied.
variations:
  - {pick: {it: {has: pickupable}, top: {kind: tops, where: "fits({it}, {top})"}}, start: "inside({it}, {top})", weight: 3}
  - {pick: {it: {has: pickupable}, box: {kind: storage, where: "fits({it}, {box})"}}, start: "inside({it}, {box})"}
