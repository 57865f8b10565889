//! The limits on a puzzle's rules.

/// The largest size at which there are variants.
#[doc(hidden)]
pub const MAX_SIZE: usize = 16;
/// The most rules that a puzzle may have.
#[doc(hidden)]
pub const MAX_RULES: usize = 10_000;
/// The most cells that one rule may list.
#[doc(hidden)]
pub const MAX_CELLS_IN_RULE: usize = 512;
/// The most houses that rules may add. Some engines compare each with every other.
pub(super) const MAX_HOUSES: usize = 500;
