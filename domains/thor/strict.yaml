# What the simulator also requires under --strict. This file is then read after rules.yaml.
# Where the agent stands is not here: translation takes the agent to each step's target.
version: 1
world: thor

restrictions:
  # Nothing is done to what is shut away.
  pick_up(x): in_sight(x)
  put(x, y): in_sight(y) and (not hides(y) or open(y))
  push(x): in_sight(x)
  pull(x): in_sight(x)
  open(x): in_sight(x)
  close(x): in_sight(x)
  switch_on(x): in_sight(x)
  switch_off(x): in_sight(x)
  break(x): in_sight(x)
  dirty(x): in_sight(x)
  empty(x): in_sight(x)
  use_up(x): in_sight(x)

  # These also need their means, unless the user allows direct state changes.
  slice(x): in_sight(x) and (needs_no_knife(x) or knife_in_hand)
  cook(x): in_sight(x) and (direct or in_oven(x, x))
  clean(x): in_sight(x) and (direct or in_water(x) or not pickupable(x))
  fill(x, liquid):
    - in_sight(x)
    - direct or (liquid = water and in_water(x)) or exists(vessel, fillable(vessel) and holding(vessel) and filled_with(vessel, liquid))
