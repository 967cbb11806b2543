//! The limits on an Ada program, which `docs/limits.md` lists.

pub const FILE_BYTES: usize = 4 << 20;
/// Brackets, statements and bodies inside each other, counting those of the subprograms that are called.
pub const NESTING: usize = 48;
/// Operators inside each other, once functions are written out.
pub const DEPTH: usize = 256;
/// Operators and operands in one expression, once functions and arrays are written out.
pub const EXPRESSION_SIZE: usize = 100_000;
/// The scalars or tasks in one array.
pub const ELEMENTS: usize = 4096;
pub const TASKS: usize = 4096;
/// A longer loop keeps its counter, even if that is an index. Loops inside each other multiply.
pub const UNROLLED: usize = 4096;
/// Operators, operands and statements, once tasks, procedures and loops are written out.
pub const EXPANDED_SIZE: usize = 5_000_000;
/// What a step counts for in that.
pub const STEP_SIZE: usize = 20;
/// The operators and operands that the analyses of values and of dead variables may visit.
pub const ANALYSIS: usize = 200_000_000;
