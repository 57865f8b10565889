//! Enums whose values go by a name.

use super::{ParseError, words};

/// Declares an enum with `ALL`, `name`, `Display`, `Serialize` and `FromStr`. An error calls a value
/// by the `$noun`.
macro_rules! named {
    ($(#[$meta:meta])* pub enum $kind:ident: $noun:literal {
        $($(#[$doc:meta])* $variant:ident = $name:literal $(| $alias:literal)*,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        pub enum $kind {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)*
        }

        impl $kind {
            #[doc = concat!("Every ", $noun, ", in the order of their declaration.")]
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that the command line uses.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        /// Reads a name, ignoring case, spaces, hyphens and underscores.
        impl std::str::FromStr for $kind {
            type Err = $crate::grid::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $(if $crate::grid::named::spells(text, &[$name $(, $alias)*]) {
                    return Ok(Self::$variant);
                })*
                Err($crate::grid::named::unknown($noun, text, [$($name),*]))
            }
        }
    };
}

pub(crate) use named;

/// Whether `text` is one of these `names`, but for case, spaces, hyphens and underscores.
pub(crate) fn spells(text: &str, names: &[&str]) -> bool {
    let plain = |text: &str| text.replace([' ', '-', '_'], "");
    names.iter().any(|name| plain(name).eq_ignore_ascii_case(&plain(text)))
}

/// The error for `text` that is none of the `names` that a `noun` can have.
pub(crate) fn unknown<'n>(
    noun: &str,
    text: &str,
    names: impl IntoIterator<Item = &'n str>,
) -> ParseError {
    ParseError::new(format_args!("no {noun} is called {text:?}; there are {}", words::all(names)))
}
