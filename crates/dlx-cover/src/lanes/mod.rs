//! Algorithm X, bit-sliced: hundreds of searches advance at once, one in each bit of a SIMD word.
//!
//! This is a driver for a matrix that is fixed in advance, and the caller supplies its propagation.
//! The crate's own [`Solver`](crate::Solver) does not use it.
//!
//! A search is a stack of *nodes*, and a node is a bit for each option of the matrix, set while the
//! option is alive. Each search occupies a *lane*. A round turns the lanes' nodes into *planes*, one
//! word for each option, so that a single AND or OR acts on that option in every search:
//!
//! ```text
//!            option 0 1 2 ...                        lane 0 1 2 ... 255
//!   node of lane 0  1 0 1         transpose     plane of option 0  1 1 0
//!   node of lane 1  1 1 0          <----->      plane of option 1  0 1 1
//!   node of lane 2  0 1 1                       plane of option 2  1 0 1
//! ```
//!
//! A [`Sweep`] propagates on the planes, with no branches. Back in node form, the [driver](search)
//! branches, backtracks or refills each lane, as its [`Jobs`] direct.

mod driver;
mod schedule;
mod stacks;
mod transpose;
mod unroll;
mod width;
mod word;

pub use crate::{compiled_for, unrolled};
pub use driver::{Jobs, Next, Standing, State, Sweep, search};
pub use stacks::Later;
pub use transpose::{Planes, slice_flat, unslice_flat};
pub use width::{Kernel, Width};
pub use word::Word;
