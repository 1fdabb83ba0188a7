"""What a goal can say in MCS, with the number of objects that each word takes."""

WORDS: dict[str, int] = {
    "holding": 1,
    "on": 2,
    "inside": 2,
    "open": 1,
    "closed": 1,
    "locked": 1,
    "near": 1,
    "next_to": 2,
    "on_top_of": 2,
}

VERBS: dict[str, int] = {
    "pickup": 1,
    "put": 2,
    "drop": 1,
    "throw": 1,
    "open": 1,
    "close": 1,
    "push": 1,
    "pull": 1,
    "torque": 1,
    "rotate": 1,
    "move": 1,
    "interact": 1,
}
