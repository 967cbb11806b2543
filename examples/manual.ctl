-- Properties of manual.xml, one a line

-- TT: s1 is a next state for both, and has q.
EX q

-- TF: only the first viewpoint can reach s2, which has r.
EF r

-- FT: p is false in s1 for the first viewpoint only.
AG p

-- FF: for both, a path can stay in s1 for ever.
AF r

-- TT: q comes in time for both.
A[p U q]
