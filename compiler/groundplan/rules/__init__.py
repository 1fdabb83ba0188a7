"""The rule language: `loading` reads the files, and `expressions` their conditions and effects."""
