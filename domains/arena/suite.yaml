# Families of benchmark tasks for `groundplan suite`. docs/suites.md explains the format. The kinds are model-labelled.
version: 1
world: arena

kinds:
  tops: >
    AP_Prop_Desk_Blue AP_Prop_Desk_Green AP_Prop_Desk_Red Desk_01 ManagerDesk ReceptionDesk TableRound_02
    Table_Metal_01 SM_Prop_Table_02 KitchenCounterTop_02 Shelf_01
  small_tops: Desk_01 ManagerDesk TableRound_02 TableRoundSmall_02
  fragile: Bowl_01 CoffeeMug_* FoodPlate_01 Record_01 Trophy01
  paintable: Apple Bowl_01 CoffeeMug_* FoodPlate_01 ActionFigure Trophy01 Record_01 Pear_01 Dart

families:
  # The one hand takes one thing at a time, and the order decides how far the robot travels.
  deliveries:
    subgoals:
      - {pick: {it: {has: [pickupable, not toggleable]}, top: tops}, goal: "inside({it}, {top})"}

  # Everything goes to two desks that hold three things each, so a place has to be cleared before it is used again.
  scarce_receptacles:
    pick: {one: small_tops, other: small_tops}
    per_stage: 5
    subgoals:
      - {pick: {it: {has: [pickupable, not toggleable]}}, goal: "inside({it}, {one})"}
      - {pick: {it: {has: [pickupable, not toggleable]}}, goal: "inside({it}, {other})"}

  # Everything passes through a machine that takes one thing at a time.
  shared_machines:
    subgoals:
      - {pick: {it: {has: [pickupable, heatable, not disk]}, top: tops}, goal: ["hot({it})", "inside({it}, {top})"]}
      - {pick: {it: {has: [pickupable, chillable]}, top: tops}, goal: ["cold({it})", "inside({it}, {top})"]}
      - pick: {it: fragile, top: tops, machine: YesterdayMachine_01}
        start: broken({it})
        goal: ["not broken({it})", "inside({it}, {top})"]
      - pick: {it: paintable, top: tops, button: ColorChanger_Button_*, color: {kind: color, where: "tints({button}, {color})"}}
        goal: ["colored({it}, {color})", "inside({it}, {top})"]

  # Every door starts shut, and the fuse boxes start switched off and must be so again.
  power_and_doors:
    pick: {door: Door_01, fuse_box: FuseBox_01}
    start: ["all(closed(Door_01))", "all(switched_off(FuseBox_01))"]
    goal: all(switched_off(FuseBox_01))
    subgoals:
      - {pick: {it: {has: [pickupable, heatable, not disk]}, top: tops}, goal: ["hot({it})", "inside({it}, {top})"]}
      - {pick: {it: {has: [pickupable, not toggleable]}, top: tops}, goal: "inside({it}, {top})"}

  # Later stages move things that earlier ones placed, so work that is done early has to be undone.
  ordered_stages:
    per_stage: 3
    subgoals:
      - {pick: {it: {has: [pickupable, not toggleable]}, top: tops}, goal: "inside({it}, {top})"}
