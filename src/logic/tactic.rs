//! Whatever a puzzle can be asked to need.

use std::{fmt, str::FromStr};

use super::{ChainName, Technique};
use crate::grid::{ParseError, named::unknown};

/// A technique, or one form of it that players have a name for.
///
/// ```
/// use sudoku_dlx::logic::{Tactic, Technique};
///
/// assert_eq!("y-wing".parse(), Ok(Tactic::from(Technique::XyWing)));
/// assert_eq!("skyscraper".parse().map(Tactic::technique), Ok(Technique::ForcingXChain));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tactic {
    /// Any step of this technique.
    Technique(Technique),
    /// A chain of a form that has a name. Parse the name to get one.
    #[doc(hidden)]
    Chain(ChainName),
}

impl Tactic {
    /// The techniques, and then the named chains.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let techniques = Technique::ALL.iter().copied().map(Self::from);
        techniques.chain(ChainName::ALL.iter().copied().map(Self::from))
    }

    /// The technique that its steps are rated as.
    pub const fn technique(self) -> Technique {
        match self {
            Self::Technique(technique) => technique,
            Self::Chain(chain) => chain.technique(),
        }
    }

    /// Its bit in a set of tactics.
    pub(super) const fn bit(self) -> u64 {
        const { assert!(Technique::ALL.len() + ChainName::ALL.len() <= 64) };
        1 << match self {
            Self::Technique(technique) => technique as usize,
            Self::Chain(chain) => Technique::ALL.len() + chain as usize,
        }
    }

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Technique(technique) => technique.name(),
            Self::Chain(chain) => chain.name(),
        }
    }
}

impl From<Technique> for Tactic {
    fn from(technique: Technique) -> Self {
        Self::Technique(technique)
    }
}

impl From<ChainName> for Tactic {
    fn from(chain: ChainName) -> Self {
        Self::Chain(chain)
    }
}

/// Shows the [name](Tactic::name).
impl fmt::Display for Tactic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name as [`Technique`] does.
impl FromStr for Tactic {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let found = text.parse().map(Self::Technique).or_else(|_| text.parse().map(Self::Chain));
        found.map_err(|_| unknown("technique", text, Self::all().map(Self::name)))
    }
}
