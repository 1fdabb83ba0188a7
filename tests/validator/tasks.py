"""Small PDDL tasks that use all that the validator reads."""

# A lamp is lit if it is the source, or is wired to a lit one through a closed switch.
CIRCUIT = """; Lamps and switches
(define (domain circuit)
  (:requirements :adl :derived-predicates :action-costs)
  (:types lamp socket - node switch)
  (:constants mains - socket)
  (:predicates (wire ?a ?b - node ?s - switch) (closed ?s - switch) (lit ?n - node) (seen ?n - node))
  (:functions (total-cost) - number (effort ?s - switch) - number)
  (:derived (lit ?n - node)
    (or (= ?n mains) (exists (?m - node ?s - switch) (and (wire ?m ?n ?s) (closed ?s) (lit ?m)))))
  (:action flip
    :parameters (?s - switch)
    :effect (and (when (closed ?s) (not (closed ?s)))
                 (when (not (closed ?s)) (closed ?s))
                 (increase (total-cost) (effort ?s))))
  (:action look
    :parameters ()
    :precondition (exists (?n - lamp) (lit ?n))
    :effect (and (forall (?n - lamp) (when (lit ?n) (seen ?n))) (increase (total-cost) 1))))
"""
TWO_LAMPS = """(define (problem two-lamps) (:domain circuit)
  (:objects far near - lamp a b - switch)
  (:init (wire mains near a) (wire near far b) (wire far near b)
         (= (effort a) 2) (= (effort b) 5) (= (total-cost) 0))
  (:goal (and (seen far) (not (lit far))))
  (:metric minimize (total-cost)))
"""

ROADS = """(define (domain roads)
  (:requirements :strips :typing)
  (:types town)
  (:predicates (at ?t - town) (road ?a ?b - town))
  (:action drive
    :parameters (?a ?b - town)
    :precondition (and (at ?a) (road ?a ?b))
    :effect (and (not (at ?a)) (at ?b))))
"""


def trip(towns, goal=None):
    names = [f"t{number}" for number in range(towns)]
    roads = " ".join(f"(road t{number} t{number + 1})" for number in range(towns - 1))
    return f"""(define (problem trip) (:domain roads)
  (:objects {" ".join(names)} island - town)
  (:init (at t0) (road t0 t0) {roads})
  (:goal (at {goal or names[-1]})))
"""
