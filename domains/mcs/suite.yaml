# Families of benchmark tasks for `groundplan suite`. docs/suites.md explains the format. The kinds are model-labelled.
version: 1
world: mcs

kinds:
  tops: table_? table_?? desk_? desk_?? antique_table_1 sofa_* chair_*

families:
  # A walk costs its length, so a cheapest plan is a shortest tour.
  deliveries:
    subgoals:
      - {pick: {it: {has: [pickupable, present, not receptacle]}, top: {kind: tops, has: receptacle}}, goal: "on({it}, {top})"}
      - {pick: {it: {has: [pickupable, present, not receptacle]}, box: {has: [hollow, receptacle, not locked]}}, goal: "inside({it}, {box})"}
      - {pick: {it: {has: [pickupable, present]}}, goal: "holding({it})"}

  # Later stages move things that earlier ones placed, so work that is done early has to be undone.
  ordered_stages:
    per_stage: 2
    subgoals:
      - {pick: {it: {has: [pickupable, present, not receptacle]}, top: {kind: tops, has: receptacle}}, goal: "on({it}, {top})"}
      - {pick: {it: {has: [pickupable, present]}}, goal: "holding({it})"}
