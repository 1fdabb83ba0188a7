# Task families for `groundplan demos generate`. docs/demos.md explains the format.
# The first six are ALFWorld's task types, under its names. Kinds are model-labelled.
# Classes have no nouns of their own, so that an instruction calls things what the game calls them.
version: 2
world: alfworld

kinds:
  tops: countertop diningtable coffeetable sidetable desk dresser shelf tvstand cart
  storage: cabinet drawer fridge safe
  places: tops storage armchair sofa bed ottoman toilet bathtubbasin garbagecan microwave
  lamps: desklamp floorlamp
  knives: knife butterknife

landmarks: places

containers: storage microwave sinkbasin bathtubbasin garbagecan laundryhamper coffeemachine toaster

say_ids: false

mass_nouns: [bread, lettuce, toiletpaper]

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

# Choices that wordings share. `<put>` stands for one of `put`'s options.
phrases:
  put: put|put|place|leave
  fetch: find|fetch|get|take
  i_want: I want|I need|I'd like|I would like

frames:
  command:
    - "<|||please> {order}."
    - "{order}<|, please>."
    - "<could|can|would> you <|please> {order}?"
    - "<I need you to|I'd like you to|your job is to> {order}."

families:
  pick_and_place_simple:
    pick: {it: {has: pickupable}, place: {kind: places, where: "fits({it}, {place})"}}
    goal: inside({it}, {place})
    instruction:
      command: ["<put> {it} on/in {place}.", "find a spot for {it} on/in {place}."]
      steps: ["<fetch> {it}, carry it to {place} and leave it there."]
      outcome: ["<i_want> {it} on/in {place}.", "{it} should end up on/in {place}."]
      need: ["I'll <need|be wanting> {it} <later|soon|tomorrow>, and it would be handy to have it on/in {place}."]
  pick_two_obj_and_place:
    pick: {both: {has: pickupable, take: pair}, place: {kind: tops storage armchair sofa bed, where: "fits({both}, {place})"}}
    goal: count(2, inside({both}, {place}))
    instruction:
      command: ["<put> {both} together on/in {place}.", "<gather|collect> {both} on/in {place}."]
      steps: ["Find {both}, and carry them one at a time to {place}."]
      outcome: ["<i_want> {both} together on/in {place}.", "There should be {both} together on/in {place}."]
  pick_clean_then_place_in_recep:
    pick: {it: {has: [pickupable, cleanable, not clean]}, place: {kind: tops cabinet drawer, where: "fits({it}, {place})"}, sink: {has: sink}}
    goal: ["clean({it})", "inside({it}, {place})"]
    instruction:
      command: ["<clean|wash> {it} and <put> it on/in {place}.", "give {it} a wash, and leave it on/in {place}."]
      steps: ["<fetch> {it} and clean it in the sink. Then <put> it on/in {place}."]
      outcome: ["<i_want> {it} washed and left on/in {place}.", "{it} should be cleaned and end up on/in {place}."]
      need: ["{it} is <dirty|grubby>. It needs a wash before it goes on/in {place}."]
  pick_heat_then_place_in_recep:
    pick: {it: {has: [pickupable, heatable, not hot]}, place: {kind: tops, where: "fits({it}, {place})"}, oven: microwave}
    goal: ["hot({it})", "inside({it}, {place})"]
    instruction:
      command: ["<heat|warm> {it} and <put> it on/in {place}.", "microwave {it}, and leave it on/in {place}."]
      steps: ["<fetch> {it} and heat it in the microwave. Then <put> it on/in {place}."]
      outcome: ["<i_want> {it} heated and left on/in {place}.", "{it} should be warmed and end up on/in {place}."]
  pick_cool_then_place_in_recep:
    pick: {it: {has: [pickupable, coolable, not cold]}, place: {kind: tops, where: "fits({it}, {place})"}, fridge: fridge}
    goal: ["cold({it})", "inside({it}, {place})"]
    instruction:
      command: ["<cool|chill> {it} and <put> it on/in {place}.", "let {it} cool in the fridge, then leave it on/in {place}."]
      steps: ["<fetch> {it} and cool it in the fridge. Then <put> it on/in {place}."]
      outcome: ["<i_want> {it} cooled and left on/in {place}.", "{it} should be chilled and end up on/in {place}."]
  look_at_obj_in_light:
    pick: {it: {has: pickupable}, lamp: {kind: lamps, has: toggleable}}
    goal: ["holding({it})", "switched_on({lamp})", "near({lamp})"]
    instruction:
      command: ["look at {it} in the light of {lamp}.", "<examine|inspect> {it} under {lamp}."]
      steps: ["<fetch> {it}, carry it to {lamp} and turn the light on."]
      need: ["I think {it} is <scratched|stained|damaged>. Hold it under {lamp}, so that we can see."]
  slice:
    pick: {it: {has: sliceable}, knife: {kind: knives, has: pickupable}}
    goal: sliced({it})
    instruction:
      command: ["<slice|cut up> {it}.", "cut {it} into slices."]
      steps: ["<fetch> a knife, go to {it} and slice it."]
      outcome: ["{it} should be sliced.", "<i_want> {it} in slices."]
      need: ["I'm making <lunch|dinner>, and {it} still needs slicing."]

# Where things may start. The first slot is the object that is varied.
variations:
  - {pick: {it: {has: pickupable}, top: {kind: tops, where: "fits({it}, {top})"}}, start: "inside({it}, {top})", weight: 3}
  - {pick: {it: {has: pickupable}, box: {kind: storage, where: "fits({it}, {box})"}}, start: "inside({it}, {box})"}
