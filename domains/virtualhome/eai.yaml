# What the evaluator of the Embodied Agent Interface asks beyond rules.yaml, for `--target eai`.
# The source is evolving_graph/eval_utils.py in eai-eval 1.0.5.
version: 1
world: virtualhome

predicates:
  unlisted(x): the task lists the objects that a program may name, and x is not among them

restrictions:
  # Verbs that the evaluator does not know
  plug_in: false
  plug_out: false
  release: false

  # Every other verb that has objects
  close(x): not unlisted(x)
  cut(x): not unlisted(x)
  drink(x): not unlisted(x)
  drop(x): not unlisted(x)
  eat(x): not unlisted(x)
  find(x): not unlisted(x)
  grab(x): not unlisted(x)
  greet(x): not unlisted(x)
  lie(x): not unlisted(x)
  look_at(x): not unlisted(x)
  move(x): not unlisted(x)
  open(x): not unlisted(x)
  point_at(x): not unlisted(x)
  pour(x, y): not unlisted(x) and not unlisted(y)
  pull(x): not unlisted(x)
  push(x): not unlisted(x)
  put_back(x, y): not unlisted(x) and not unlisted(y)
  put_in(x, y): not unlisted(x) and not unlisted(y)
  put_obj_back(x): not unlisted(x)
  put_off(x): not unlisted(x)
  put_on(x): not unlisted(x)
  read(x): not unlisted(x)
  rinse(x): not unlisted(x)
  run(x): not unlisted(x)
  scrub(x): not unlisted(x)
  sit(x): not unlisted(x)
  squeeze(x): not unlisted(x)
  switch_off(x): not unlisted(x)
  switch_on(x): not unlisted(x)
  touch(x): not unlisted(x)
  turn_to(x): not unlisted(x)
  type(x): not unlisted(x)
  walk(x): not unlisted(x)
  wash(x): not unlisted(x)
  watch(x): not unlisted(x)
  wipe(x): not unlisted(x)
