"""Other spellings that people use for the goal words that most worlds have."""

SYNONYMS = {
    ("in", 2): "inside",
    ("holds", 1): "holding",
    ("picked_up", 1): "holding",
    ("toggled_on", 1): "switched_on",
}
"""For `Vocabulary.synonyms`: the goal word, by a spelling and its number of objects."""
