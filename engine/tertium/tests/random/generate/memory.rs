//! A module with a word array. NuSMV's diagram engine has none, so it is given a twin without.

pub const WITH_ARRAY: &str = "MODULE memory(address, value, probe)
VAR cells : array word[1] of boolean;
ASSIGN init(cells) := CONSTARRAY(typeof(cells), FALSE);
ASSIGN next(cells) := WRITE(cells, word1(address), value);
DEFINE out := READ(cells, word1(probe));
";

#[allow(dead_code, reason = "only the comparison with NuSMV needs it")]
pub const WITHOUT_ARRAY: &str = "MODULE memory(address, value, probe)
VAR low : boolean; high : boolean;
ASSIGN init(low) := FALSE; init(high) := FALSE;
ASSIGN next(low) := address ? low : value; next(high) := address ? value : high;
DEFINE out := probe ? high : low;
";
