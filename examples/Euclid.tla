------------------------------- MODULE Euclid -------------------------------
\* Euclid's algorithm: take the smaller number from the larger until they
\* are equal. It is checked for every pair of numbers up to Max.
\* Try a larger Max in Euclid.cfg, or `0..Max` in Init.
EXTENDS Naturals
CONSTANT Max
ASSUME Max \in Nat \ {0}

VARIABLES m, n, \* the input, which never changes
          x, y
vars == <<m, n, x, y>>

Divides(d, k) == k % d = 0
Common(a, b)  == {d \in 1..Max : Divides(d, a) /\ Divides(d, b)}
GCD(a, b)     == CHOOSE d \in Common(a, b) : \A e \in Common(a, b) : e <= d

Init == /\ m \in 1..Max /\ n \in 1..Max
        /\ x = m /\ y = n

ReduceX == x > y /\ x' = x - y /\ UNCHANGED <<m, n, y>>
ReduceY == y > x /\ y' = y - x /\ UNCHANGED <<m, n, x>>

\* Without this step, the end of the algorithm would count as a deadlock.
Done == x = y /\ UNCHANGED vars

Next == ReduceX \/ ReduceY \/ Done
Spec == Init /\ [][Next]_vars /\ WF_vars(Next)

\* Holds: no step changes the greatest common divisor.
SameDivisor == GCD(x, y) = GCD(m, n)

\* Holds: it ends, with the right answer.
FindsIt == <>[](x = y /\ x = GCD(m, n))
=============================================================================
