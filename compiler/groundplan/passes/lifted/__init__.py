"""The passes behind the two lifted dialects. They keep the rules' variables, and the names of their definitions.

task        the lifted task, and how one is made from the rules as they are written
inlining    replaces definitions by their bodies
constants   which conditions have one value in every reachable state
context     which objects and predicates a task's conditions depend on
goal        the goal, without quantifiers
listing     moves static conditions out of a domain, into facts that the problem lists
unpruned    the whole domain, and a problem with the objects that it needs
pruning     the pruned task: a domain for this one goal
object_types gives each variable the narrowest type that its conditions imply
"""
