"""Programs as people and language models write them, in any world. A program goes through these modules in turn:

1. `lines` finds what is meant as steps, with `loose_json` for JSON and `prose` for text.
2. `notations` takes one line apart, using the world's `phrasebook`.
3. `meanings` settles which verb the line means, and which objects each name may stand for.
4. `binding` chooses among those objects, so that the program runs.

`instances.programs` joins them to a world. No text is ever run as code.
"""
