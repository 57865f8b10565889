//! Searches one puzzle of any shape through its exact-cover matrix.

use std::ops::ControlFlow;

use super::encoding::Encoding;
use crate::{
    cover::{End, Engine, Limits, Outcome, dlx::Dlx, learn::Learn},
    grid::{Board, Puzzle},
};

/// Shows each solution of `puzzle` to `visit`, until it or a limit ends the search.
pub(crate) fn search(
    puzzle: &Puzzle,
    engine: Engine,
    limits: &Limits,
    visit: &mut dyn FnMut(&Board) -> ControlFlow<()>,
) -> Outcome {
    let Some(encoding) = Encoding::new(puzzle) else {
        return Outcome { solutions: 0, end: End::Exhausted, work: 0 };
    };
    let visit = |options: &[_]| visit(&encoding.decode(options));
    if engine == Engine::Learn || (engine == Engine::Auto && puzzle.shape().size() > 12) {
        Learn::new(&encoding.matrix).search(limits, visit)
    } else {
        Dlx::new(&encoding.matrix).search(limits, visit)
    }
}
