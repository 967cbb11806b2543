//! The limits on a specification, which `docs/limits.md` lists.

pub const FILE_BYTES: usize = 2 << 20;
/// Brackets, `IF`s, `LET`s and the heads of quantifiers inside each other.
pub const BRACKETS: usize = 48;
/// The height of an expression's tree.
pub const NESTING: usize = 160;
/// Modules that extend or instantiate each other in a chain.
pub const MODULE_DEPTH: usize = 24;
/// Operators and operands, with each instance of a module written out.
pub const TERMS: usize = 1_000_000;
/// Operators and calls that are being evaluated at once. A browser's worker has little stack.
pub const DEPTH: usize = 600;
/// The parts of one value, such as the elements of a set with their own.
pub const VALUE_SIZE: usize = 2_000_000;
/// The parts of one variable's value.
pub const STORED_SIZE: usize = 2_000;
pub const VALUE_DEPTH: usize = 32;
pub const STRING_BYTES: usize = 2_000;
/// The values of one variable, or of one part of a function or record.
pub const VALUES: usize = 200_000;
/// The states that are listed, where the variables' values cannot be found without that.
pub const STATES: usize = 2_000_000;
/// The same, times the number of the variables' parts.
pub const STATE_PARTS: usize = 60_000_000;
/// The branches of all tables together.
pub const BRANCHES: usize = 4_000_000;
/// Operators evaluated and elements handled.
pub const WORK: u64 = 1_000_000_000;
/// The parts into which actions and formulas are split. Only temporal formulas cannot do without.
pub const PARTS: usize = 20_000;
/// Errors past this many get no suggestions, and are left out.
pub const ERRORS: usize = 100;
/// Parameters, bound names and definitions of `LET`s around one place.
pub const LOCALS: usize = 300;
/// The parts of all the values of all variables.
pub const STORED_PARTS: usize = 30_000_000;
/// The valuations of all the placeholders of one query.
pub const VALUATIONS: usize = 65_536;
