------------------------------ MODULE Therac25 ------------------------------
\* A sketch of a race in the Therac-25 radiation machine. X-rays need a strong
\* beam with a target in its way; electrons need a weak beam and no target.
\* Setting the beam up takes seconds. An operator who corrects the mode in
\* that time moves the target, but the software does not notice the edit.
\* Try `NoticesEdits = TRUE` in Therac25.cfg.
CONSTANT NoticesEdits
VARIABLES mode,  \* what the screen says
          beam,  \* what the machine is set up for
          target, phase
vars == <<mode, beam, target, phase>>

Modes == {"xray", "electron"}
Needs == [xray     |-> [beam |-> "strong", target |-> "in"],
          electron |-> [beam |-> "weak",   target |-> "out"]]

Init == mode = "none" /\ beam = "off" /\ target = "out" /\ phase = "entry"

Enter(m) == /\ phase = "entry"
            /\ mode' = m
            /\ beam' = Needs[m].beam
            /\ target' = Needs[m].target
            /\ phase' = "setting"

\* The operator moves the cursor up, and types the other mode.
Edit(m) == /\ phase = "setting" /\ m # mode
           /\ mode' = m
           /\ target' = Needs[m].target
           /\ beam' = IF NoticesEdits THEN Needs[m].beam ELSE beam
           /\ UNCHANGED phase

Advance(from, to) == phase = from /\ phase' = to /\ UNCHANGED <<mode, beam, target>>
Settle == Advance("setting", "ready")
Fire   == Advance("ready", "firing")
Reset  == /\ phase = "firing" /\ phase' = "entry"
          /\ mode' = "none" /\ beam' = "off" /\ UNCHANGED target

Next == \/ \E m \in Modes : Enter(m) \/ Edit(m)
        \/ Settle \/ Fire \/ Reset

Spec == Init /\ [][Next]_vars /\ WF_vars(Settle)

\* Fails: the strong beam can reach the patient with nothing in its way.
NoOverdose == phase = "firing" /\ beam = "strong" => target = "in"

\* Holds: setting up always ends.
GetsReady == phase = "setting" ~> phase = "ready"
=============================================================================
