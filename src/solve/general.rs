//! Searches one puzzle of any shape through its exact-cover matrix.

use std::ops::ControlFlow;

use super::encoding::Encoding;
use crate::{
    cover::{End, Engine, Limits, Outcome, dlx::Dlx},
    grid::{Board, Puzzle},
};

/// Shows each solution of `puzzle` to `visit`, until it or a limit ends the search.
pub(crate) fn search(
    puzzle: &Puzzle,
    _engine: Engine,
    limits: &Limits,
    visit: &mut dyn FnMut(&Board) -> ControlFlow<()>,
) -> Outcome {
    let Some(encoding) = Encoding::new(puzzle) else {
        return Outcome { solutions: 0, end: End::Exhausted, work: 0 };
    };
    Dlx::new(&encoding.matrix).search(limits, |options| visit(&encoding.decode(options)))
}
