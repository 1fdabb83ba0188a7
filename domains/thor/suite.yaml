# Families of benchmark tasks for `groundplan suite`. docs/suites.md explains the format. The kinds are model-labelled.
version: 1
world: thor

kinds:
  tops: CounterTop DiningTable CoffeeTable SideTable Desk Dresser Shelf TVStand Sofa ArmChair Bed
  storage: Cabinet Drawer Fridge Safe
  dishes: Bowl Cup Mug Plate Pan Pot
  food: Apple Tomato Lettuce Potato Bread Egg

families:
  # The one hand takes one thing at a time, unless things ride on a dish.
  deliveries:
    subgoals:
      - pick: {it: {has: pickupable}, place: {kind: tops storage, where: "fits({it}, {place})"}}
        goal: on({it}, {place})

  # Things go into the few dishes and boxes, which have places to go to themselves.
  scarce_receptacles:
    subgoals:
      - pick: {it: {has: [pickupable, not carrier]}, carrier: {has: carrier, where: "fits({it}, {carrier})"}}
        goal: on({it}, {carrier})
      - pick: {carrier: {has: carrier}, place: {kind: tops storage, where: "fits({carrier}, {place})"}}
        goal: on({carrier}, {place})

  # Everything passes through the one microwave, fridge or sink on its way.
  shared_machines:
    subgoals:
      - pick: {it: food Mug Cup Plate, place: {kind: tops, where: "fits({it}, {place})"}, oven: Microwave}
        goal: ["heated({it})", "on({it}, {place})"]
      - pick: {it: food dishes WineBottle, place: {kind: tops, where: "fits({it}, {place})"}, fridge: Fridge}
        goal: ["cooled({it})", "on({it}, {place})"]
      - pick: {it: food dishes Fork Spoon Knife Cloth SoapBar, place: {kind: tops, where: "fits({it}, {place})"}, sink: SinkBasin}
        goal: ["rinsed({it})", "on({it}, {place})"]

  # Things go behind doors that must end shut, and devices must end switched on.
  power_and_doors:
    subgoals:
      - pick: {it: {has: pickupable}, box: {kind: storage, has: openable, where: "fits({it}, {box})"}}
        goal: ["on({it}, {box})", "closed({box})"]
      - pick: {it: food Mug Cup Plate, oven: Microwave}
        goal: ["on({it}, {oven})", "switched_on({oven})"]
      - pick: {device: {kind: DeskLamp FloorLamp Television Laptop LightSwitch, has: toggleable}}
        start: switched_off({device})
        goal: switched_on({device})

  # Later stages move things that earlier ones placed, so work that is done early has to be undone.
  ordered_stages:
    per_stage: 3
    subgoals:
      - pick: {it: {has: pickupable}, place: {kind: tops storage, where: "fits({it}, {place})"}}
        goal: on({it}, {place})
