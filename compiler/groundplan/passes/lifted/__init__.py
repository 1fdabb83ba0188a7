"""The passes behind the two lifted dialects. They keep the rules' variables, and the names of their definitions.

Two passes make a lifted `task` from the rules as they are written:
    unpruned         the whole domain, and a problem with the objects that it needs
    pruning          a domain for this one goal

They draw on:
    constants        which conditions have one value in every reachable state
    useful_actions   which actions can matter to the goal
    context          which objects and predicates the conditions depend on
    goal             the goal without quantifiers
    inlining         replaces definitions by their bodies
    listing          moves static conditions out of a domain, into facts that the problem lists

A dialect then applies what it needs of:
    object_types     gives each variable the narrowest type that its conditions imply
    engines          rewrites that certain planners need
"""
