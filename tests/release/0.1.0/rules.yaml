# A user's rule file that uses every section and key of format version 1.
version: 1
world: virtualhome
constants: [nowhere]
liberties:
  may_rush: fetch a thing in one move
predicates:
  fetched(x): the macro was used on x
definitions:
  in_the_open(x): walkable(x) and not shut_in(x)
transitions:
  note_fetch(x): fetched(x)
rules:
  fetch(x):
    emits: [walk(x), grab(x)]
    requires:
      - grabbable(x) and in_the_open(x) and not remembered(x)
      - standing and right_free
    manners: named(x) or may_rush
    effects: [arrive_at(x), pick_up(x), holding_right(x), note_fetch(x)]
    assumes: fetching is one move
  touch_held(x):
    like: touch(x)
    requires: holding(x) and asked(touch)
restrictions:
  sit(x): exists(y, is(y, book) and holding(y))
exclusive:
  - at_most_one: holding_right(_)
    because: a hand holds one thing
unknown:
  - facts: dirty(x)
    if: is(x, sofa)
    because: sofas gather dust
prefer:
  - wanted(open(x))
staples:
  - is(x, book)
spares:
  - is(x, cup)
