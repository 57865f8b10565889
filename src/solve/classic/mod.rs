//! The tuned path for 9x9: its 729 options as bits, propagated without a matrix.
//!
//! [`sweep`] propagates hundreds of nodes at once for the `lanes` driver, and [`single_node`] one,
//! for when there are too few to fill a word. Both use three rules, and [`branch`] when those run out:
//!
//! - A digit's three places in a band take a row and a box each. A *triad*, the three cells that a
//!   row and a box share, keeps the digit only if the other two rows and boxes can then be paired
//!   off. The same goes for columns. This covers pointing, claiming and singles in lines.
//! - A digit with one place in a box clears that cell.
//! - A cell with one digit clears it from the box.

pub(crate) mod branch;
mod counting;
mod hint;
pub(crate) mod node;
pub(crate) mod single_node;
pub(crate) mod sweep;

pub(super) use counting::{Counting, Sharing};
