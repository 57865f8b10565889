//! The same puzzle in another guise.

use super::{Disguise, Failure};
use crate::{
    cover::Random,
    grid::{Board, Puzzle, Shape},
};

/// Draws random equivalents of classic puzzles, at any size. It relabels the digits, reorders the
/// bands, the stacks and the lines within each, and where boxes are square it may transpose.
///
/// ```
/// use sudoku_dlx::{Puzzle, answer::Shuffle};
///
/// let (puzzle, solution): (Puzzle, _) = ("24.......23....1".parse()?, "2413314212344321".parse()?);
/// for shuffled in Shuffle::new(7).equivalents(0, &puzzle, Some(&solution))?.take(3) {
///     assert!(shuffled.puzzle.is_solved_by(&shuffled.solution.unwrap()));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Shuffle {
    seed: u64,
}

/// One equivalent of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shuffled {
    /// The puzzle, with any pencil marks.
    pub puzzle: Puzzle,
    /// The solution that came with it, changed in the same way.
    pub solution: Option<Board>,
}

impl Shuffle {
    /// Shuffles as `seed` says, in the same way on every machine.
    pub fn new(seed: u64) -> Self {
        Self { seed }
    }

    /// An endless run of equivalents, each drawn uniformly and afresh. Give each puzzle of a list its
    /// own `number`, such as its index, so that no two are moved alike.
    ///
    /// A variant is refused, since moving its cells or digits would break its rules. So is a
    /// `solution` of another size; whether it is right is not checked.
    pub fn equivalents<'p>(
        &self,
        number: u64,
        puzzle: &'p Puzzle,
        solution: Option<&'p Board>,
    ) -> Result<impl Iterator<Item = Shuffled> + use<'p>, Failure> {
        let (shape, disguises) = (puzzle.shape(), self.disguises(number, puzzle)?);
        let differs = |other: &Shape| !other.is_regular() || other.size() != shape.size();
        if let Some(other) = solution.map(Board::shape).filter(differs) {
            let reason = format!("the solution is {other}, but the puzzle is {shape}");
            return Err(Failure::Unsupported(reason));
        }
        Ok(disguises.map(move |disguise| Shuffled {
            puzzle: disguise.puzzle(puzzle),
            solution: solution.map(|solution| disguise.board(solution)),
        }))
    }

    /// The disguises behind [`Shuffle::equivalents`], for other boards that go with the puzzle.
    #[doc(hidden)]
    pub fn disguises(
        &self,
        number: u64,
        puzzle: &Puzzle,
    ) -> Result<impl Iterator<Item = Disguise> + use<>, Failure> {
        if !puzzle.shape().is_regular() {
            let reason = format!("a {} cannot be shuffled", puzzle.shape().title());
            return Err(Failure::Unsupported(reason));
        } else if !puzzle.is_classic() {
            let names = puzzle.rules().variant_names().join(", ");
            let reason =
                format!("a variant ({names}) cannot be shuffled, as its rules would break");
            return Err(Failure::Unsupported(reason));
        }
        let mut random = Random::new(self.seed, number);
        let mut disguise = Disguise::none(puzzle.shape());
        Ok(std::iter::repeat_with(move || {
            disguise.shuffle(&mut random);
            disguise.clone()
        }))
    }
}
