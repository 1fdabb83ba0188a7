(define (problem task)
  (:domain virtualhome)
  (:init
    (not-remembered cup-5)
    (not-holding-right cup-5)
  )
  (:goal (and (mark-did-grab-1) (on cup-5 sofa-20)))
)
