//! From a board's cells, as they were written, to a puzzle.

mod notation;

use self::notation::{Mark, Notation};
use super::{
    Outcome, ReadError, ReadOptions, Record,
    error::{Cause, printable},
    input::{Place, Text},
    symbol::{self, Span},
};
use crate::grid::{Board, Digit, DigitSet, Puzzle, Shape};

/// How much of a bad cell an error quotes.
const QUOTED: usize = 20;

/// One cell as it was written.
pub(super) struct Token<'t> {
    pub text: &'t Text,
    pub span: Span,
}

impl Token<'_> {
    fn bytes(&self) -> &[u8] {
        &self.text[self.span.clone()]
    }

    fn place(&self) -> Place {
        self.text.place(self.span.start)
    }

    fn line(&self) -> u64 {
        self.text.line(self.span.start)
    }
}

/// What the cells themselves cannot tell.
#[derive(Clone, Copy)]
pub(super) struct Context<'o> {
    pub options: &'o ReadOptions,
    /// The boxes that the input draws or declares.
    pub boxes: Option<Shape>,
}

impl Context<'_> {
    fn shape(self, size: usize) -> Result<Shape, Cause> {
        match self
            .options
            .shape
            .map(Shape::size)
            .into_iter()
            .chain(self.options.alphabet.as_ref().map(|own| own.size()))
            .find(|&wanted| wanted != size)
        {
            Some(wanted) => Err(Cause::OtherSize { found: size, wanted }),
            None => {
                let named = self.options.shape.or(self.boxes).filter(|shape| shape.size() == size);
                named.map_or_else(|| Shape::of_size(size).map_err(Cause::Shape), Ok)
            }
        }
    }
}

/// The size of the board that has `count` cells.
pub(super) fn size_of(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|&size| size * size == count && Shape::of_size(size).is_ok())
}

/// The shape whose number of cells is closest to `count`. Close calls go to the 9x9.
pub(super) fn nearest_shape(count: usize) -> Shape {
    let distance = |shape: &Shape| shape.cell_count().abs_diff(count);
    let nearest = Shape::all().min_by_key(distance).unwrap_or_default();
    if distance(&nearest) > 2 && (20..=120).contains(&count) { Shape::CLASSIC } else { nearest }
}

/// Reads the cells of a square board, in reading order. Errors count cells in groups of `per_line`.
pub(super) fn read(tokens: &[Token<'_>], per_line: usize, context: Context<'_>) -> Outcome {
    let (first, last) = (&tokens[0], &tokens[tokens.len() - 1]);
    let shape = context.shape(tokens.len().isqrt()).map_err(|cause| cause.at(&first.place()))?;
    let marks: Vec<Mark<'_>> = tokens.iter().map(|token| Mark::of(token.bytes())).collect();
    let notation = Notation::infer(&marks, shape.size(), context.options.alphabet.as_ref());
    let fault =
        |index: usize| bad_cell(&tokens[index], index % per_line + 1, shape.size(), context);
    let puzzle = if notation.has_candidates {
        let sets = marks
            .iter()
            .enumerate()
            .map(|(at, &mark)| notation.candidates(mark, shape).ok_or_else(|| fault(at)));
        let sets: Vec<DigitSet> = sets.collect::<Result<_, _>>()?;
        Puzzle::with_marks(shape, |cell| sets[shape.index_of(cell)])
    } else {
        let mut board = Board::empty(shape);
        for (at, (value, &mark)) in board.values_mut().iter_mut().zip(&marks).enumerate() {
            *value = notation.value(mark).ok_or_else(|| fault(at))?;
        }
        board.into()
    };
    Ok(Record { puzzle, line: first.line(), one_line: first.line() == last.line() })
}

/// Reads `word` as pencil marks, if it gives each digit of each cell a position of its own.
pub(super) fn read_positional_marks(
    text: &Text,
    word: Span,
    context: Context<'_>,
) -> Option<Outcome> {
    let size = (Shape::MIN_SIZE..=Shape::MAX_SIZE).find(|size| size.pow(3) == word.len())?;
    let mut sets = vec![DigitSet::EMPTY; size * size];
    for (position, &byte) in text[word.clone()].iter().enumerate() {
        let digit = Digit::from_index(position % size);
        if digit.symbol() == Some(byte.to_ascii_uppercase().into()) {
            sets[position / size].insert(digit);
        } else if byte != b'0' && !symbol::is_marker(byte) {
            return None;
        }
    }
    // 64 and 729 are squares too, but a board with so many digits in these positions would clash.
    let is_dense = sets.iter().filter(|set| !set.is_empty()).count() > sets.len() / 2;
    if !is_dense && size_of(word.len()).is_some() && context.options.size() != Some(size) {
        return None;
    }
    let shape = context.shape(size).map_err(|cause| cause.at(&text.place(word.start)));
    Some(shape.map(|shape| Record {
        puzzle: Puzzle::with_marks(shape, |cell| sets[shape.index_of(cell)]),
        line: text.line(word.start),
        one_line: true,
    }))
}

fn bad_cell(token: &Token<'_>, cell: usize, size: usize, context: Context<'_>) -> ReadError {
    let place = token.place();
    let text = printable(&place.written(token.span.len().min(QUOTED)));
    let is_detected = context.options.alphabet.is_none();
    if is_detected && symbol::number(token.bytes()).is_some_and(|value| value > size) {
        return Cause::OutOfRange { text, cell, size }.at(&place);
    }
    let may_be_digit = is_detected && size > 9 && token.bytes().iter().all(u8::is_ascii_alphabetic);
    let hint = if may_be_digit { "; --alphabet can name other symbols" } else { "" };
    Cause::Stray { text, column: place.column(), hint }.at(&place)
}
