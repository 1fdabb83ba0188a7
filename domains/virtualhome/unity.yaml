# What VirtualHome's Unity simulator asks beyond rules.yaml, for `--target unity`.
# The source is ScriptExecution.cs in xavierpuigf/virtualhome_unity.
version: 1
world: virtualhome

restrictions:
  close: hand_free
  switch_on: hand_free
  switch_off: hand_free
  touch: hand_free
  put_back(x, y): surface(y)
  put_in(x, y): container(y)

  # Verbs of the graph simulator alone
  cut: false
  drop: false
  eat: false
  greet: false
  lie: false
  move: false
  plug_in: false
  plug_out: false
  pour: false
  pull: false
  push: false
  put_off: false
  put_on: false
  read: false
  release: false
  rinse: false
  scrub: false
  sleep: false
  squeeze: false
  type: false
  wake_up: false
  wash: false
  wipe: false
