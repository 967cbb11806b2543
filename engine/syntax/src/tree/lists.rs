//! Every operator, for whatever must go through them all.

use super::{Infix, Modality, Prefix};

/// The `match` does not compile unless the list is complete.
macro_rules! spelled {
    ($kind:ident: $($variant:ident $spelling:literal),+) => {
        impl $kind {
            pub fn all() -> impl Iterator<Item = $kind> {
                [$($kind::$variant),+].into_iter()
            }

            pub fn spelling(self) -> &'static str {
                match self {
                    $($kind::$variant => $spelling),+
                }
            }
        }
    };
}

spelled!(Prefix: Not "!", Minus "-", Plus "+");
spelled!(Modality:
    Next "X", Finally "F", Globally "G", Until "U", WeakUntil "W", Release "V",
    Previous "Y", WeakPrevious "Z", Once "O", Historically "H", Since "S", Triggered "T"
);

impl Infix {
    pub fn all() -> impl Iterator<Item = Infix> {
        Infix::SPELLINGS.into_iter().map(|(operator, _)| operator)
    }
}
