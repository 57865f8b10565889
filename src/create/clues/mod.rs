//! Clues that are read off a full grid: givens, lines, dots, cages and numbers outside.
//!
//! A [`Kind`] says only where its clues may lie and what they then read. All the rest is shared: the
//! [`Sites`] that a board has for it, their images under a symmetry, and what keeps clues apart.

mod claims;
mod group;
mod kinds;
mod sites;
mod totals;

pub(super) use self::{
    claims::Taken,
    group::{Clue, Filters, Group, finished},
    kinds::{GIVEN, Kind, Place},
    sites::{Cells, Sites},
    totals::{MAX_CAGE_LEN, cage_filter, sets_like},
};
