//! The limits on input, which `docs/limits.md` lists. Past one, reading stops quickly with an error that states it.

pub const FILE_BYTES: usize = 32 << 20;
/// Brackets, operators and XML elements inside each other. A browser's worker has little stack.
pub const NESTING: usize = 256;
/// Brackets inside each other in an SMV file, where most do not count towards [`NESTING`].
pub const BRACKETS: usize = 20_000;
/// `all` and `some` inside each other, each of which takes much more stack than a bracket.
pub const QUANTIFIERS: usize = 32;
/// Scalar variables, counting each array element and each hidden choice.
pub const VARIABLES: usize = 100_000;
/// The scalars in one array, or the values that one index runs over.
pub const ELEMENTS: usize = 65_536;
pub const ARRAY_DIMENSIONS: usize = 16;
pub const INSTANCES: usize = 100_000;
pub const RULES: usize = 100_000;
/// The greatest bound of a temporal operator.
pub const STEPS: u32 = 10_000;
/// The valuations of all the placeholders of one query.
pub const VALUATIONS: usize = 65_536;
/// Operators and operands in one formula, once its macros are written out.
pub const MACRO_SIZE: usize = 100_000;
/// Operators, operands and declarations, once modules, arrays and families are written out.
pub const EXPANDED_SIZE: usize = 10_000_000;
/// The bytes in all the full names, such as `ring.cell[3].token`, each time that one is spelt out.
pub const NAME_BYTES: usize = 50_000_000;
/// Of one XML element. The parser compares each with all the others.
pub const ATTRIBUTES: usize = 100;
/// Those that an XML element and the elements around it declare. The parser copies them all for each new one.
pub const NAMESPACES: usize = 32;
/// Errors past this many are left out.
pub const ERRORS: usize = 100;
/// Warnings past this many are left out.
pub const WARNINGS: usize = 500;
