//! The boards that come with a puzzle, which must change when it is disguised.

use std::{borrow::Cow, collections::BTreeSet};

use sudoku_dlx::{
    Board, Puzzle, Shape,
    answer::{Disguise, Failure},
    options::Reading,
    text::{Fields, Record, Value},
};

/// The solution that is stated for a record, and the boards in the other fields of its row.
pub struct CarriedBoards {
    pub solution: Option<Board>,
    /// Each with the index of its field.
    in_fields: Vec<(usize, Puzzle)>,
}

impl CarriedBoards {
    /// Finds them by what the fields hold, whatever their names.
    ///
    /// A board can follow its puzzle if it is the stated solution, or has all the givens, as an
    /// attempt or a grid of candidates has. Anything else that is laid out as a board fails: it may
    /// be a mask, a map or another puzzle, and there is no telling how that should change.
    pub fn of(record: &Record, reading: &Reading) -> Result<Self, Failure> {
        let (givens, shape) = (record.puzzle.givens(), record.puzzle.shape());
        let solution = record.solution().and_then(Result::ok).cloned();
        if let Some(other) = solution.as_ref().filter(|it| it.shape().size() != shape.size()) {
            let reason = format!("the solution is {}, but the puzzle is {shape}", other.shape());
            return Err(Failure::Unsupported(reason));
        }
        let follows = |board: &Board| {
            solution.as_ref().is_some_and(|it| it.values() == board.values())
                || givens.clues().all(|(cell, digit)| board.get(cell) == Some(digit))
        };
        let mut in_fields = Vec::new();
        for (index, (name, value)) in record.fields().into_iter().flat_map(Fields::iter).enumerate()
        {
            let Some(text) = long_text(value, shape) else { continue };
            let board = reading.plain(&text).or_else(|| {
                let board = reading.boards_of(shape).one(&text).ok();
                board.filter(|it| it.is_classic() && is_alone(it, &text))
            });
            match board.filter(|it| it.shape().size() == shape.size()) {
                Some(board) if follows(board.givens()) => in_fields.push((index, board)),
                _ if has_each_cell(&text, shape)
                    || reading
                        .boards_of(shape)
                        .records(text.as_bytes(), None)
                        .any(|it| it.is_ok()) =>
                {
                    return Err(Failure::Unsupported(format!(
                        "the field '{}' holds a board that cannot be changed along with the puzzle; \
                         remove that field, or write a format that is no table",
                        String::from_utf8_lossy(name)
                    )));
                }
                _ => {}
            }
        }
        if record.fields().is_some_and(|fields| is_spread(fields, givens)) {
            let reason = "the row has a board that is spread over several fields, which cannot be \
                changed along with the puzzle; join them into one";
            return Err(Failure::Unsupported(reason.into()));
        }
        Ok(Self { solution, in_fields })
    }

    pub fn is_empty(&self) -> bool {
        self.solution.is_none() && self.in_fields.is_empty()
    }

    /// The solution and the fields of `record` in this `disguise`.
    pub fn disguised<'r>(
        &self,
        record: &'r Record,
        disguise: &Disguise,
    ) -> (Option<Board>, Option<Cow<'r, Fields>>) {
        let text_at = |index| {
            let (_, board) = self.in_fields.iter().find(|(at, _)| *at == index)?;
            Some(disguise.puzzle(board).to_string())
        };
        let fields = record.fields().map(|fields| match self.in_fields[..] {
            [] => Cow::Borrowed(fields),
            _ => Cow::Owned(fields.with_values(text_at)),
        });
        (self.solution.as_ref().map(|solution| disguise.board(solution)), fields)
    }
}

/// The text of a field, if it is long enough for a board.
fn long_text(value: Value<'_>, shape: Shape) -> Option<Cow<'_, str>> {
    let (Value::Text(bytes) | Value::Json(bytes)) = value;
    (bytes.len() >= shape.cell_count()).then(|| {
        let string = matches!(value, Value::Json(_)).then(|| serde_json::from_slice(bytes).ok());
        // The strict check is much the faster.
        let text =
            || str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
        string.flatten().map_or_else(text, Cow::Owned)
    })
}

/// Whether short fields of numbers, end to end, hold a board with these `givens`: a field for each
/// cell, or for each row.
fn is_spread(fields: &Fields, givens: &Board) -> bool {
    let (size, cells) = (givens.shape().size(), givens.values());
    let is_short = |text: &[u8]| text.len() < cells.len();
    let texts = fields.iter().map(|(_, Value::Text(text) | Value::Json(text))| text);
    if texts.filter(|text| is_short(text)).map(<[u8]>::len).sum::<usize>() < cells.len() {
        return false;
    }
    let mut values = Vec::new();
    for (_, Value::Text(text) | Value::Json(text)) in fields.iter() {
        let numbers = text.chunk_by(|a, b| size > 9 && a.is_ascii_digit() && b.is_ascii_digit());
        if is_short(text) && !text.iter().any(u8::is_ascii_alphabetic) {
            let value = |number: &[u8]| if number == b"." { Some(0) } else { parse(number) };
            values.extend(numbers.filter_map(value));
        }
    }
    let fits =
        |(&given, &value): (&u8, &u8)| usize::from(value) <= size && (given == 0 || given == value);
    values.windows(cells.len()).any(|board| cells.iter().zip(board).all(fits))
}

fn parse(number: &[u8]) -> Option<u8> {
    str::from_utf8(number).ok()?.parse().ok()
}

/// Whether `text` has no more symbols than `board` needs, so that writing it anew loses nothing.
fn is_alone(board: &Puzzle, text: &str) -> bool {
    let shape = board.shape();
    let digits = if board.has_marks() { shape.size() } else { 1 };
    let figures = if shape.size() > 9 { 2 } else { 1 };
    let symbols = text.split("null").flat_map(str::chars).filter(|it| it.is_alphanumeric());
    symbols.count() <= shape.cell_count() * digits * figures
}

/// Whether `text` has a symbol or a word for each cell, as a mask or a list of numbers has.
fn has_each_cell(text: &str, shape: Shape) -> bool {
    let is_separator = |symbol: char| symbol.is_whitespace() || ",;:=|/\"'()[]{}".contains(symbol);
    let words = Vec::from_iter(text.split(is_separator).filter(|word| !word.is_empty()));
    let (cells, values) = (shape.cell_count(), shape.size() + 1);
    let is_board = |word: &str| {
        word.chars().count() == cells && BTreeSet::from_iter(word.chars()).len() <= values
    };
    let is_list = words.len() == cells
        && (BTreeSet::from_iter(&words).len() <= values
            || words.iter().all(|word| word.parse::<f64>().is_ok()));
    is_list || is_board(&words.concat()) || words.into_iter().any(is_board)
}
