//! The names that Ada declares.

use super::scope::Entity;
use super::types::{Scalar, Type};
use super::{Builder, Checked};
use crate::program::Sort;
use crate::range::Range;
use crate::syntax::tokens;
use crate::syntax::tree::{Expr, ExprKind, Name, Suffix};
use tertium_source::Span;

const INTEGERS: [(&str, Range); 6] = [
    ("Integer", Range::INTEGER),
    ("Natural", Range { low: 0, ..Range::INTEGER }),
    ("Positive", Range { low: 1, ..Range::INTEGER }),
    ("Short_Integer", Range::of_bits(16)),
    ("Long_Integer", Range::LONG),
    ("Long_Long_Integer", Range::LONG),
];
/// For the editor.
pub const PREDEFINED: &str = "Boolean Character Duration Float Integer Natural Positive String";
/// The procedures that do nothing here.
const OUTPUT: &str = "Put Put_Line New_Line Flush Set_Col Skip_Line Reset";
const OTHERS: &str = "Ada GNAT System Standard Text_IO Integer_Text_IO Calendar Numerics Real_Time ASCII Get String \
    Float Long_Float Duration Time Time_Span Clock Seconds Milliseconds Microseconds To_Duration To_Time_Span \
    Generator Random Unbounded_String To_String To_Unbounded_String";
pub const CHARACTER: Scalar = Scalar::new(Sort::Enumeration(0), Range { low: 0, high: 255 });

pub fn has(name: &str) -> bool {
    is_output(name) || tokens::has(OTHERS, name)
}

pub fn is_output(name: &str) -> bool {
    tokens::has(OUTPUT, name)
}

fn predefined(text: &str) -> Name<'_> {
    Name { text, span: Span::default() }
}

impl<'a> Builder<'a> {
    pub(super) fn add_library(&mut self) {
        let spell = |code: u8| match code {
            b' '..=b'~' => format!("'{}'", char::from(code)),
            _ => format!("Character'Val ({code})"),
        };
        self.program.enumerations.push((0..=255).map(spell).collect());
        let integers = INTEGERS.map(|(name, range)| (name, Scalar::new(Sort::Integer, range)));
        for (name, scalar) in
            integers.into_iter().chain([("Boolean", Scalar::BOOLEAN), ("Character", CHARACTER)])
        {
            self.declare(predefined(name), Ok(Entity::Type(Type::Scalar(scalar))));
        }
        for (name, value) in [("False", 0), ("True", 1)] {
            self.declare(predefined(name), Ok(Entity::Literals(vec![(Scalar::BOOLEAN, value)])));
        }
        self.scope = self.new_scope(self.scope);
    }

    /// `package … is new …`
    pub(super) fn instance(&mut self, generic: &'a Expr<'a>) -> Checked<Entity> {
        if let ExprKind::Path(first, suffixes) = &generic.kind
            && let [path @ .., Suffix::Apply(arguments, _)] = &suffixes[..]
        {
            let name = if let [.., Suffix::Member(last)] = path { last } else { first };
            if name.key().ends_with("_io") {
                return Ok(Entity::Library);
            }
            if name.key() == "discrete_random" {
                let (values, scope) = (self.discrete(&arguments[0].value)?, self.new_scope(0));
                self.inside(scope, None, |this| {
                    this.declare(predefined("Random"), Ok(Entity::Random(values)));
                    this.declare(predefined("Generator"), Ok(Entity::Library));
                    this.declare(predefined("Reset"), Ok(Entity::Library));
                });
                return Ok(Entity::Package(scope));
            }
        }
        let hint = "those of `Discrete_Random` and of the packages for output are; write the others out";
        self.refuse(generic.span, "an instance of this package is not supported", hint)
    }
}
