//! One board as text, with no line end after it.

use std::fmt;

use crate::{
    grid::{Board, Digit, DigitSet, Puzzle, Shape},
    rules::Rules,
    text::{Format, Iss},
};

/// Displays the height and the width of a shape's boxes: `3x2`.
#[derive(Clone, Copy)]
pub(super) struct Boxes(Shape);

impl Boxes {
    /// The boxes of `shape`, unless they are those that a reader assumes for its size. Only an ISS
    /// string can tell those of a board that is not regular.
    #[inline]
    pub fn unusual(shape: Shape) -> Option<Self> {
        let is_usual = shape == Shape::CLASSIC || Shape::of_variant_size(shape.size()) == Ok(shape);
        (!is_usual && shape.is_classic()).then_some(Self(shape))
    }
}

impl fmt::Display for Boxes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.0.box_rows(), self.0.box_columns())
    }
}

/// What is to be written. Pencil marks need a board that [takes them](takes_marks).
#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    /// A board whose cells say all.
    Board(&'a Board),
    /// A classic puzzle or a samurai with pencil marks.
    Marks(&'a Puzzle),
    /// A puzzle with other rules, and perhaps pencil marks.
    Variant(&'a Puzzle),
}

impl<'a> From<&'a Puzzle> for Content<'a> {
    #[inline]
    fn from(puzzle: &'a Puzzle) -> Self {
        if puzzle.is_plain() || (puzzle.shape().has_gaps() && !puzzle.has_marks()) {
            Self::Board(puzzle.givens())
        } else if puzzle.is_classic() || puzzle.shape().has_gaps() {
            Self::Marks(puzzle)
        } else {
            Self::Variant(puzzle)
        }
    }
}

impl Content<'_> {
    #[inline]
    pub fn shape(self) -> Shape {
        match self {
            Self::Board(board) => board.shape(),
            Self::Marks(puzzle) | Self::Variant(puzzle) => puzzle.shape(),
        }
    }

    /// The text of each cell: a number, a `hole`, a `gap`, or the symbols of its candidates.
    pub fn cells(self, hole: &str, gap: &str) -> Vec<String> {
        match self {
            Self::Board(board) => {
                let text = |(cell, number): (_, Option<u32>)| match number {
                    Some(number) => number.to_string(),
                    None => if board.shape().is_gap(cell) { gap } else { hole }.into(),
                };
                board.shape().cells().zip(board.numbers()).map(text).collect()
            }
            Self::Variant(puzzle) if !puzzle.has_marks() => {
                Content::Board(puzzle.givens()).cells(hole, gap)
            }
            Self::Marks(puzzle) | Self::Variant(puzzle) => {
                let sets = Vec::from_iter(puzzle.allowed_sets());
                // Without braces, a few short lists would read as numbers, and an empty one not at all.
                let is_plain = sets.iter().filter(|set| set.len() > 2).count() > 1
                    && !sets.contains(&DigitSet::EMPTY);
                let text = |set: &DigitSet| {
                    let symbols: String =
                        set.iter().filter_map(|it| puzzle.shape().symbol_of(it)).collect();
                    if is_plain || set.len() == 1 { symbols } else { format!("{{{symbols}}}") }
                };
                sets.iter().map(text).collect()
            }
        }
    }

    /// The same, but as a plain board or marks if the size alone implies its rules: that of a Latin
    /// square, where it has no boxes.
    pub fn without_implied_rules(self) -> Self {
        match self {
            Self::Variant(puzzle)
                if puzzle.shape().is_told_by_cells()
                    && puzzle.rules() == Rules::classic(puzzle.shape()) =>
            {
                if puzzle.has_marks() {
                    Self::Marks(puzzle)
                } else {
                    Self::Board(puzzle.givens())
                }
            }
            other => other,
        }
    }

    /// The boxes, unless the size or an ISS string tells them.
    #[inline]
    fn unusual_boxes(self) -> Option<Boxes> {
        match self {
            Self::Variant(_) => None,
            _ if self.looks_overlapped() => Some(Boxes(self.shape())),
            _ => Boxes::unusual(self.shape()),
        }
    }

    /// Whether a reader would take it for overlapping grids, unless it is told the boxes.
    #[inline]
    pub fn looks_overlapped(self) -> bool {
        matches!(self, Self::Board(board) if board.looks_overlapped())
    }

    /// Whether its symbols would all be letters, in which a reader takes `A` for 1.
    #[inline]
    fn has_only_letters(self) -> bool {
        let Self::Board(board) = self else { return false };
        let mut digits = board.values().iter().filter(|&&value| value > 0).peekable();
        board.shape().is_regular()
            && Format::Line.fits(board.shape())
            && digits.peek().is_some()
            && digits.all(|&value| value > 9)
    }

    fn rows(self, hole: &str, separator: &str, out: &mut Vec<u8>) {
        let rows: Vec<String> = self
            .cells(hole, "-")
            .chunks(self.shape().columns())
            .map(|row| row.join(separator))
            .collect();
        out.extend(rows.join("\n").bytes());
    }
}

/// Whether pencil marks on such a board can be written.
pub(super) fn takes_marks(shape: Shape) -> bool {
    Format::Line.fits(shape) && !shape.has_gaps()
}

/// A board on one line, after its boxes if it would otherwise read back as another: `3x2:1..4`.
#[inline]
pub(super) fn line(content: Content<'_>, out: &mut Vec<u8>) {
    field(content, true, b',', out);
}

/// The same among other lines. A run of lines that each hold one item of ISS reads back as one puzzle,
/// so such a line starts with its shape.
#[inline]
pub(super) fn listed_line(content: Content<'_>, out: &mut Vec<u8>) {
    let start = out.len();
    line(content, out);
    let is_one_item = matches!(content, Content::Variant(_)) && !out[start + 1..].contains(&b'.');
    if is_one_item && !out[start..].starts_with(b".Shape") {
        out.splice(start..start, format!(".Shape~{}", content.shape()).bytes());
    }
}

/// One symbol a cell, or with pencil marks one for each digit of each cell. A variant is its ISS
/// string, and a board that is too large for letters has `gap` between its numbers. In JSON a field
/// of its own holds any unusual boxes, so the board need not.
#[inline]
pub(super) fn field(content: Content<'_>, names_boxes: bool, gap: u8, out: &mut Vec<u8>) {
    let shape = content.shape();
    if matches!(content, Content::Marks(_)) && !takes_marks(shape) {
        return out.extend_from_slice(b"unwritable");
    }
    box_prefix(content, names_boxes, out);
    match content {
        Content::Board(board) => match board.as_classic() {
            Some(values) => classic_line(values, out),
            None if !shape.is_regular() => out.extend(board.to_string().bytes()),
            None if Format::Line.fits(shape) => out.extend(board.values().iter().map(symbol)),
            None => numbers(board, true, [gap, gap], out),
        },
        Content::Variant(puzzle) => out.extend(Iss(puzzle).to_string().bytes()),
        Content::Marks(puzzle) => {
            for set in puzzle.allowed_sets() {
                let values = shape.digits().iter().map(|it| it.get() * u8::from(set.contains(it)));
                out.extend(values.map(|value| symbol(&value)));
            }
        }
    }
}

/// The boxes before a line, if it `names_boxes` and they are unusual, or if it would read back as another.
#[inline(always)]
fn box_prefix(content: Content<'_>, names_boxes: bool, out: &mut Vec<u8>) {
    let shape = content.shape();
    let names_boxes = names_boxes && content.unusual_boxes().is_some();
    if names_boxes
        || (shape.size() > 9 && (content.has_only_letters() || content.looks_overlapped()))
    {
        out.extend(format!("{}:", Boxes(shape)).bytes());
    }
}

#[inline]
fn symbol(&value: &u8) -> u8 {
    match value {
        0 => b'.',
        1..=9 => b'0' + value,
        _ => b'A' - 10 + value,
    }
}

impl Puzzle {
    /// What `to_string` gives, if this is [plain](Puzzle::is_plain) and has a symbol for each digit. It
    /// links no writer of rules.
    #[doc(hidden)]
    pub fn plain_line(&self) -> Option<String> {
        (self.is_plain() && Format::Line.fits(self.shape())).then(|| {
            to_string(|out| {
                box_prefix(Content::Board(self.givens()), true, out);
                out.extend(self.givens().values().iter().map(symbol));
            })
        })
    }
}

/// With the length known, this is a few vector instructions.
#[inline(always)]
pub(super) fn classic_line(values: &[u8; 81], out: &mut Vec<u8>) {
    let mut symbols = *values;
    for symbol in &mut symbols {
        *symbol += if *symbol == 0 { b'.' } else { b'0' };
    }
    out.extend_from_slice(&symbols);
}

/// Rows of numbers.
pub(super) fn grid(content: Content<'_>, out: &mut Vec<u8>) {
    box_comment(content, out);
    match content {
        Content::Board(board) if board.shape().is_regular() => numbers(board, true, *b" \n", out),
        // Where 0 may be a digit, it cannot be a hole.
        Content::Board(board) if !board.shape().has_gaps() => content.rows(".", " ", out),
        _ => content.rows("0", " ", out),
    }
}

/// Rows of numbers between commas.
pub(super) fn comma(content: Content<'_>, out: &mut Vec<u8>) {
    box_comment(content, out);
    match content {
        Content::Board(board) if board.shape().is_regular() => numbers(board, false, *b",\n", out),
        _ => content.rows("", ",", out),
    }
}

/// A line that names any unusual boxes. Other programs that read rows of numbers can skip a comment.
pub(super) fn box_comment(content: Content<'_>, out: &mut Vec<u8>) {
    if let Some(boxes) = content.unusual_boxes() {
        out.extend(format!("# box {boxes}\n").bytes());
    }
}

/// The numbers of a regular board, with `gap` between cells and `row_gap` between rows. A hole is `0`
/// if it `has_zeros`, and otherwise nothing.
fn numbers(board: &Board, has_zeros: bool, [gap, row_gap]: [u8; 2], out: &mut Vec<u8>) {
    let (start, mut len) = (out.len(), 0);
    out.resize(start + 3 * board.values().len(), 0);
    let room = &mut out[start..];
    for row in board.values().chunks(board.shape().size()) {
        for &value in row {
            if value > 9 {
                room[len] = b'0' + value / 10;
                len += 1;
            }
            // Branch-free, to avoid mispredictions.
            room[len] = b'0' + value % 10;
            len += usize::from(has_zeros | (value > 0));
            room[len] = gap;
            len += 1;
        }
        room[len - 1] = row_gap;
    }
    out.truncate(start + len - 1);
}

/// Shows one line with `.` for a hole; above size 35, where letters run out, rows of numbers.
/// A board with unusual boxes shows them first, as a [`Puzzle`] does, so that it reads back.
/// One that is not regular shows its cells alone, in its own digits: only its puzzle tells its shape.
/// A gap is `-`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, size) = (self.shape(), self.shape().size());
        if (shape.is_classic() && Shape::of_variant_size(size) != Ok(shape))
            || self.looks_overlapped()
        {
            return Puzzle::from(self.clone()).fmt(f);
        } else if Digit::from_index(size - 1).symbol().is_some() {
            let symbol = |(cell, &value)| match Digit::new(value) {
                None if shape.is_gap(cell) => '-',
                digit => digit.and_then(|it| shape.symbol_of(it)).unwrap_or('.'),
            };
            return f.write_str(&String::from_iter(shape.cells().zip(self.values()).map(symbol)));
        }
        let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        f.write_str(&self.values().chunks(size).map(row).collect::<Vec<_>>().join("\n"))
    }
}

/// Shows the puzzle as one word that parses back: a variant as its ISS string.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&to_string(|out| line(self.into(), out)))
    }
}

pub(super) fn to_string(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut text = Vec::new();
    write(&mut text);
    String::from_utf8(text).expect("boards are written in UTF-8")
}
