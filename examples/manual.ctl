-- Properties of manual.xml, one a line
EX q
EF r
AG p
AF r
A[p U q]
