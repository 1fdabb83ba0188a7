# A user's family file of format version 1.
version: 1
world: virtualhome
kinds:
  small_things: cup, book
nouns:
  cup: teacup
restore: closed
families:
  bring_and_sit:
    pick:
      seat: sofa
      thing: {kind: small_things, has: grabbable, many: true}
    maybe: ["switched_on(tv)"]
    goal: ["on({thing}, {seat})", "sitting({seat})"]
    instruction: Bring {thing} to {seat} and sit down there.
    weight: 2
