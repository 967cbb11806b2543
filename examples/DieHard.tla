------------------------------ MODULE DieHard ------------------------------
\* There is a fountain, a jug of 5 gallons and a jug of 3, without marks.
\* Measure exactly 4 gallons. We claim that it cannot be done, and the
\* counterexample is a shortest solution: 6 steps, among 16 states.
EXTENDS Naturals
VARIABLES big, small

Min(a, b) == IF a < b THEN a ELSE b

Init == big = 0 /\ small = 0

FillBig    == big' = 5   /\ UNCHANGED small
FillSmall  == small' = 3 /\ UNCHANGED big
EmptyBig   == big' = 0   /\ UNCHANGED small
EmptySmall == small' = 0 /\ UNCHANGED big

\* Pouring ends when one jug is empty or the other is full.
Pour(from, to, capacity) ==
    LET amount == Min(from, capacity - to)
    IN  /\ from' = from - amount
        /\ to' = to + amount

BigIntoSmall == Pour(big, small, 3)
SmallIntoBig == Pour(small, big, 5)

Next == \/ FillBig      \/ FillSmall
        \/ EmptyBig     \/ EmptySmall
        \/ BigIntoSmall \/ SmallIntoBig

Spec == Init /\ [][Next]_<<big, small>>

\* Holds: no jug runs over.
TypeOK == big \in 0..5 /\ small \in 0..3

\* Fails, and the trace shows how.
NeverFour == big # 4
=============================================================================
