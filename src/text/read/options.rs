//! What the caller can tell the reader.

use super::{alphabet::Alphabet, chars::*};
use crate::{
    grid::Shape,
    rules::{Rule, Variant},
    solve::Solver,
    text::error::{ReadError, ReadHint},
};

/// Settles input that is ambiguous. The default detects everything.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) shape: Option<Shape>,
    pub(super) size: Option<usize>,
    pub(super) alphabet: Option<Alphabet>,
    pub(super) added: Vec<Rule>,
    pub(super) is_samurai: bool,
    /// Whether a comment has stated the boxes of the next board, which is therefore one grid.
    pub(super) follows_boxes: bool,
    pub(super) typed_rules_only: bool,
    pub(super) solver: Solver,
    pub(super) is_iss_file: bool,
    pub(super) skips_fast_path: bool,
    pub(super) keeps_fields: bool,
    pub(super) keeps_solutions: bool,
}

impl ReadOptions {
    /// Every puzzle has this size and these boxes; one that states others is an error.
    #[must_use]
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Every puzzle has this size. Its boxes are those that the input states, or the usual ones.
    #[must_use]
    pub fn size(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Digits are written with these symbols, which parse from text such as `0-9A-F` or `COMPUTERS`.
    #[must_use]
    pub fn alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet: Some(alphabet), ..self }
    }

    /// Adds the rules of these variants to every puzzle. Those that need clues add nothing.
    /// Under [`Variant::Samurai`] every puzzle is one, and five 9x9s in a row are its grids.
    #[must_use]
    pub fn variants(self, variants: &[Variant]) -> Self {
        let added = variants.iter().filter_map(|it| it.rules_for_reading()).flatten().collect();
        Self { added, is_samurai: variants.contains(&Variant::Samurai), ..self }
    }

    /// Takes a document for its typed rules, even if it has others in words or drawings.
    #[must_use]
    pub fn typed_rules_only(self, typed_rules_only: bool) -> Self {
        Self { typed_rules_only, ..self }
    }

    /// The solver, with its limits, that tells whether typed rules leave one solution.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// The name of the input. A file named `.iss` is one puzzle.
    #[must_use]
    pub fn file_name(self, name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        Self { is_iss_file: name.trim_end_matches(".gz").ends_with(".iss"), ..self }
    }

    /// The rows of a table keep their other [fields](super::Record::fields).
    #[must_use]
    pub fn keep_fields(self) -> Self {
        Self { keeps_fields: true, ..self }
    }

    /// Puzzles keep the [solution](super::Record::solution) that is stated with them. Outside a
    /// table it may follow on later lines, so a record then waits for the next.
    #[must_use]
    pub fn keep_solutions(self) -> Self {
        Self { keeps_solutions: true, ..self }
    }

    /// Sends all text through the general stages, so that tests can hold the fast path to them.
    #[doc(hidden)]
    #[must_use]
    pub fn without_fast_path(self) -> Self {
        Self { skips_fast_path: true, ..self }
    }

    /// The size that every puzzle must have, if the options fix one.
    pub(super) fn fixed_size(&self) -> Option<usize> {
        self.shape.map(Shape::size).or(self.size).or(self.alphabet.as_ref().map(Alphabet::size))
    }

    /// The shape of a board of this `size`, whose text may show some `boxes`.
    pub(super) fn shape_of(&self, size: usize, boxes: Option<Shape>) -> Result<Shape, ReadError> {
        let asked = [self.fixed_size(), self.alphabet.as_ref().map(Alphabet::size)];
        if let Some(asked) = asked.into_iter().flatten().find(|&asked| asked != size) {
            let error = fault!("the puzzle is {size}x{size}, but {asked}x{asked} was asked for");
            return Err(error.with_hint(ReadHint::Size));
        }
        let named = self.shape.or(boxes).filter(|shape| shape.size() == size);
        Ok(named.map_or_else(|| Shape::of_variant_size(size), Ok)?)
    }

    /// Holds a board that is not regular to any size and boxes that were asked for.
    pub(super) fn allow_irregular(&self, own: Shape) -> Result<(), ReadError> {
        let sides = |shape: Shape| (shape.box_rows(), shape.box_columns());
        let fits = |size| [own.rows(), own.columns()] == [size; 2] || (own.has_gaps() && size == 9);
        if let Some(asked) = self.fixed_size().filter(|&it| !fits(it)) {
            let error = fault!("the puzzle is {own}, but {asked}x{asked} was asked for");
            Err(error.with_hint(ReadHint::Size))
        } else if let Some((rows, columns)) = self.shape.map(sides).filter(|&it| it != sides(own)) {
            Err(fault!("the puzzle's {} cannot take {rows}x{columns} boxes", own.title()))
        } else {
            Ok(())
        }
    }

    /// Whether 81 digits and dots are an ordinary 9x9.
    pub(super) fn allows_classic(&self) -> bool {
        self.alphabet.is_none() && self.fixed_size().is_none_or(|size| size == 9)
    }

    /// Whether the options name an alphabet, and `word` is all its digits and holes.
    pub(super) fn spells(&self, word: &[u8]) -> bool {
        let spells = |own: &Alphabet| word.all(|byte| is_plain(byte) || own.digit(byte).is_some());
        self.alphabet.as_ref().is_some_and(spells)
    }
}
