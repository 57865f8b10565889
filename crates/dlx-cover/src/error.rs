//! Why a problem or a solver could not be set up.

use super::{Engine, Part};

/// Why a problem, or a solver for it, could not be set up. Items are named as `Debug` shows them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// An item was declared twice.
    #[error("duplicate item {0}")]
    DuplicateItem(String),
    /// An option lists an item that was not declared.
    #[error("unknown item {0}")]
    UnknownItem(String),
    /// An option lists an item twice.
    #[error("duplicate item {0} in one option")]
    RepeatedItem(String),
    /// An option gives a colour to a primary item.
    #[error("primary item {0} cannot have a colour")]
    ColouredPrimary(String),
    /// An option lists no primary item, so no search would choose it.
    #[error("the option has no primary item")]
    NoPrimaryItem,
    /// An item's multiplicity allows no option to cover it.
    #[error("the multiplicity of item {0} has an upper bound of zero")]
    ZeroBound(String),
    /// An item's multiplicity is an empty range.
    #[error("the multiplicity of item {0} has a lower bound above its upper bound")]
    CrossedBounds(String),
    /// The problem has passed 2,000,000 items, 10,000,000 options, or 50,000,000 items in all
    /// options together.
    #[error("the problem is too large: the limit is {limit} {what}")]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// How much of it is allowed.
        limit: usize,
    },
    /// The numbers name no [`Part`].
    #[error("expected K/N, such as 2/5, with K from 1 to N and N at most {}", Part::MAX_TOTAL)]
    NoSuchPart,
    /// An engine was asked for a problem that it cannot take.
    #[error("the {engine} engine cannot take {obstacle}; dlx and auto take every problem")]
    Unsupported {
        /// The engine that was asked for.
        engine: Engine,
        /// What the problem has that this engine cannot take.
        obstacle: &'static str,
    },
}
