---------------------------- MODULE OneBitClock ----------------------------
\* The smallest clock there is: one bit that flips. It has two states.
\* OneBitClock.cfg, in the other tab, says what to check.
\* Try removing `/\ WF_bit(Tick)` from Spec: TLA+ then lets the clock stop.
EXTENDS Naturals
VARIABLE bit

Init == bit \in {0, 1}

\* An action relates a state to the next one, whose variables have a prime.
Tick == bit' = 1 - bit

Spec == Init /\ [][Tick]_bit /\ WF_bit(Tick)

\* Holds: the bit is a bit.
TypeOK == bit \in {0, 1}

\* Holds, thanks to fairness: each value comes again and again.
KeepsTicking == []<>(bit = 0) /\ []<>(bit = 1)
=============================================================================
