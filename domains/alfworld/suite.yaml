# Families of benchmark tasks for `groundplan suite`. docs/suites.md explains the format.
version: 1
world: alfworld

families:
  # The one hand takes one thing at a time, and the order decides how often the agent has to go.
  deliveries:
    subgoals:
      - pick: {it: {has: pickupable}, place: {has: receptacle, where: "fits({it}, {place})"}}
        goal: inside({it}, {place})

  # Everything passes by the sink, the microwave or the fridge on its way.
  shared_machines:
    subgoals:
      - pick: {it: {has: cleanable}, place: {has: receptacle, where: "fits({it}, {place})"}, machine: {has: sink}}
        goal: ["clean({it})", "inside({it}, {place})"]
      - pick: {it: {has: heatable}, place: {has: receptacle, where: "fits({it}, {place})"}, machine: {has: microwave}}
        goal: ["hot({it})", "inside({it}, {place})"]
      - pick: {it: {has: coolable}, place: {has: receptacle, where: "fits({it}, {place})"}, machine: {has: fridge}}
        goal: ["cold({it})", "inside({it}, {place})"]

  # Later stages move things that earlier ones placed, so work that is done early has to be undone.
  ordered_stages:
    per_stage: 3
    subgoals:
      - pick: {it: {has: pickupable}, place: {has: receptacle, where: "fits({it}, {place})"}}
        goal: inside({it}, {place})
