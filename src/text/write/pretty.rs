//! Aligned cells in a frame that marks the boxes, or a variant's regions and cages.

use std::fmt;

use super::{
    board::Content,
    lattice::{Frame, Lattice, Pen},
};
use crate::{
    grid::{Board, Cell, Digit, Notation, Puzzle, Shape},
    rules::{NoBoxes, Rule, Rules},
    text::Iss,
};

const CAGE_KEY: &str = "A cage has its total, or ?, above its first cell. Its digits differ, and it \
    runs on across a broken line.";

/// Displays the frame of the `pretty` format, with no line end after it. It can also name the rows
/// and columns, and point at cells.
///
/// ```
/// use sudoku_dlx::{Cell, grid::Notation, text::Pretty};
///
/// let puzzle = "3..4........3...".parse()?;
/// let text = Pretty::new(&puzzle).labels(Notation::A1).stars([Cell::new(0, 0)]).to_string();
/// assert_eq!(text.lines().nth(2), Some(" 1 │*3 . │ . 4 │"));
/// # Ok::<(), sudoku_dlx::text::ReadError>(())
/// ```
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Pretty {
    lattice: Lattice,
    /// The text of each cell, and whether it has a star.
    cells: Vec<(String, bool)>,
    labels: Option<Notation>,
    emphasis: [String; 2],
}

/// The frame of a plain board with no digits in it. To draw one takes far longer than to fill it in.
#[derive(Clone, Debug)]
pub(in crate::text) struct Stencil {
    shape: Shape,
    pub text: String,
    /// Where each cell's last figure goes.
    pub places: Vec<usize>,
}

impl Stencil {
    pub fn new(shape: Shape) -> Self {
        let text =
            Pretty::of(Content::Board(&Board::empty(shape)), &Rules::classic(shape)).to_string();
        Self { shape, places: text.match_indices('.').map(|(at, _)| at).collect(), text }
    }

    fn fill(&self, board: &Board, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(self.text.as_bytes());
        let mut numbers = Vec::new();
        let numbers = if self.shape.has_gaps() {
            numbers
                .extend(self.shape.live_cells().map(|cell| board.get(cell).map_or(0, Digit::get)));
            &numbers
        } else {
            board.values()
        };
        for (&value, place) in numbers.iter().zip(&self.places) {
            let number = Digit::new(value).map(|digit| self.shape.number_of(digit));
            let Some(number) = number else { continue };
            out[start + place] = b'0' + (number % 10) as u8;
            if number > 9 {
                out[start + place - 1] = b'0' + (number / 10) as u8;
            }
        }
    }
}

/// A bare board is a solution of `whole`, if there is one. `last` is for the next board, which most
/// likely has the same shape.
pub(super) fn draw(
    content: Content<'_>,
    whole: Option<&Puzzle>,
    last: &mut Option<Stencil>,
    out: &mut Vec<u8>,
) {
    let text = match content {
        Content::Board(board) => {
            if let Some(walls) = whole.and_then(other_walls) {
                return out.extend(Pretty::of(content, &walls).to_string().bytes());
            }
            if content.looks_overlapped() {
                super::board::box_comment(content, out);
            }
            last.take_if(|last| last.shape != board.shape());
            return last.get_or_insert_with(|| Stencil::new(board.shape())).fill(board, out);
        }
        Content::Marks(puzzle) => Pretty::of(content, &puzzle.rules()).to_string(),
        Content::Variant(puzzle) => variant(puzzle),
    };
    out.extend(text.bytes());
}

/// The rules that stand in for the boxes of `puzzle`, if any do.
fn other_walls(puzzle: &Puzzle) -> Option<Rules> {
    let is_wall = |rule: &&Rule| matches!(rule, Rule::NoBoxes(_) | Rule::Jigsaw(_));
    let walls = Vec::from_iter(puzzle.rules().list().iter().filter(is_wall).cloned());
    let has_no_boxes = walls.contains(&NoBoxes.into());
    has_no_boxes.then(|| Rules::new(puzzle.shape(), walls).ok()).flatten()
}

/// A heading, the frame, the rules that it does not show, and the ISS string, which is what a reader
/// takes.
fn variant(puzzle: &Puzzle) -> String {
    let rules = puzzle.rules();
    let frame = Pretty::of(Content::Variant(puzzle), &rules);
    let board = (!puzzle.shape().is_regular()).then(|| puzzle.shape().title());
    let mut names = Vec::from_iter(board.as_deref().into_iter().chain(rules.variant_names()));
    // A raw board has no boxes, but is no Latin square either.
    names.retain(|&name| puzzle.shape().has_lines() || name != Rule::from(NoBoxes).name());
    let mut lines = vec![format!("Variant: {}", names.join(", ")), frame.to_string()];
    lines.extend(board.and_then(|_| rules.sentences().into_iter().next()));
    lines.extend(frame.lattice.has_cages().then(|| CAGE_KEY.into()));
    if rules.has_walled_cages() || rules.has_separate_cells() {
        lines.extend(rules.sentences().into_iter().take(2));
    }
    lines.extend(frame.lattice.undrawn());
    lines.push(Iss(puzzle).to_string());
    lines.join("\n")
}

impl Pretty {
    /// The givens of `puzzle` within its walls and cages, without any pencil marks.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::of(Content::Board(puzzle.givens()), &puzzle.rules())
    }

    fn of(content: Content<'_>, rules: &Rules) -> Self {
        Self {
            lattice: Lattice::outlines(rules),
            cells: content.cells(".", "").into_iter().map(|text| (text, false)).collect(),
            labels: None,
            emphasis: Default::default(),
        }
    }

    /// Names the rows and the columns.
    #[must_use]
    pub fn labels(self, notation: Notation) -> Self {
        Self { labels: Some(notation), ..self }
    }

    /// Shows these texts in the cells, in reading order.
    pub(crate) fn showing(self, texts: impl IntoIterator<Item = String>) -> Self {
        let shape = self.lattice.shape();
        let own = |(cell, text)| (if shape.is_gap(cell) { String::new() } else { text }, false);
        Self { cells: shape.cells().zip(texts).map(own).collect(), ..self }
    }

    /// Puts a `*` before the digit in each of `cells`.
    ///
    /// # Panics
    /// If one is off the board.
    #[must_use]
    pub fn stars(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        for cell in cells {
            self.cells[self.lattice.shape().index_of(cell)].1 = true;
        }
        self
    }

    /// Puts these codes, which take no room, around each cell that has a star.
    #[must_use]
    pub fn emphasis(self, before: impl ToString, after: impl ToString) -> Self {
        Self { emphasis: [before.to_string(), after.to_string()], ..self }
    }

    /// The room for each cell, with the space or the star before it.
    fn room(&self) -> usize {
        let shape = self.lattice.shape();
        let label = self.labels.map(|notation| notation.column(shape.columns() - 1).len());
        let texts = self.cells.iter().map(|(text, _)| text.len()).chain(label);
        (1 + texts.fold(1 + usize::from(*shape.numbers().end() > 9), usize::max))
            .max(self.lattice.total_width())
    }
}

impl fmt::Display for Pretty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let room = self.room();
        // A space keeps each cell from the line to its right.
        let mut frame =
            Frame::new(&self.lattice, Pen::Pretty, |_, has_line| room + usize::from(has_line));
        let gap = |width: usize| if width > room { " " } else { "" };
        if let Some(notation) = self.labels {
            frame = frame.row_names(notation, 2);
            let name = |column, width| format!("{:>room$}{}", notation.column(column), gap(width));
            writeln!(f, "{}", frame.heading(name))?;
        }
        let [before, after] = &self.emphasis;
        f.write_str(&frame.draw(|cell, width| {
            match &self.cells[self.lattice.shape().index_of(cell)] {
                (text, true) => {
                    format!("{before}{:>room$}{after}{}", format!("*{text}"), gap(width))
                }
                (text, false) => format!("{text:>room$}{}", gap(width)),
            }
        }))
    }
}
