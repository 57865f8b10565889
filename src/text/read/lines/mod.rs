//! Sorts lines into titles, whole puzzles and rows, and lines the last two up for assembly.

mod block;
mod inline;
mod row;
mod separated;
mod table;

pub(super) use self::{
    block::{Block, Content, Entry, Gap},
    inline::{holds_puzzle, read as read_inline},
    row::{Row, is_ascending, is_cell},
    separated::read as read_separated,
    table::{Table, parse_boxes},
};
use super::{
    Outcome, ReadError, ReadOptions, Record,
    cells::Context,
    error::Cause,
    input::{Place, Text},
    label::{self, Role},
    symbol::{self, is_space},
};
use crate::grid::Shape;

/// What the commands print for a puzzle that failed. Each keeps its place as a bad record.
const PLACEHOLDERS: [&str; 6] =
    ["no solution", "several solutions", "unreadable", "timeout", "unwritable", "unsupported"];

/// The lines that are not assembled yet, and what earlier lines said about the next.
#[derive(Default)]
pub(super) struct Lines {
    pub block: Block,
    /// The boxes that the present document declares.
    pub boxes: Option<Shape>,
    role: Role,
    table: Option<Table>,
    has_titles: bool,
    /// The last line, if it is a bad record provided that a one-line puzzle comes next.
    stray: Option<Place>,
}

impl Lines {
    /// Whether the next line can be read with no regard to those before it, a header apart.
    pub fn is_at_rest(&self) -> bool {
        self.block.is_empty() && !self.role.is_aside() && self.stray.is_none()
    }

    /// The dataset whose header came last.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// Notes a label for the next board.
    pub fn label(&mut self, role: Role) {
        // Under `Answers`, each answer may still be headed `Puzzle 1`.
        if role != Role::Unknown && self.role != Role::Solutions {
            self.role = role;
        }
    }

    pub fn add(&mut self, content: Content) {
        self.block.push(content, std::mem::take(&mut self.role), self.boxes);
    }

    /// Takes the next line. `previous` is the latest puzzle.
    pub fn push(&mut self, mut text: Text, previous: Option<&Record>, options: &ReadOptions) {
        let context = Context { options, boxes: self.boxes };
        let stray = self.stray.take();
        if is_comment(&text) {
            self.label(Role::of_title(&text));
            return self.block.widen_gap(Gap::BLANK);
        }
        erase_escapes(&mut text);
        if let Some(records) = self.read_known(&text, context) {
            return self.add(Content::Records(records));
        }
        match Row::of(text, options) {
            Ok(row) if row.is_decoration() => self.block.widen_gap(row.as_gap()),
            Ok(row) => {
                self.label(row.role());
                self.add(Content::Row(row));
            }
            Err(text) => {
                let (mut records, lead) = inline::read(&text, text.span(), context);
                self.label(Role::of_title(&text[..lead]));
                if records.is_empty() {
                    return self.push_prose(&text, previous);
                }
                records.splice(..0, stray.map(|place| Err(Cause::Prose.at(&place))));
                self.add(Content::Records(records));
            }
        }
    }

    /// The records of a line that is a dataset's row, a placeholder, or a line with spaces for holes.
    fn read_known(&mut self, text: &Text, context: Context<'_>) -> Option<Vec<Outcome>> {
        if let Some(records) = self.table.as_mut().and_then(|table| table.read(text, context)) {
            self.role = Role::Unknown;
            return Some(records);
        }
        if let Some(error) = placeholder(text) {
            let is_missing_solution = std::mem::take(&mut self.role) == Role::Solution;
            return Some(if is_missing_solution { vec![] } else { vec![Err(error)] });
        }
        inline::read_with_spaces(text, context).map(|outcome| vec![outcome])
    }

    /// Takes a title or a header. In a list of one-line puzzles that has had no titles, a line
    /// that says nothing of puzzles is more likely a broken one, if the list then goes on.
    fn push_prose(&mut self, text: &Text, previous: Option<&Record>) {
        let breaks_list =
            previous.is_some_and(|puzzle| puzzle.one_line && puzzle.line + 1 == text.line(0));
        if breaks_list && !self.has_titles && !label::is_about_puzzles(text) {
            self.stray = Some(text.place(0));
        } else {
            self.has_titles = true;
        }
        self.table = Table::of_header(text).or(self.table.take());
        self.block.close();
    }
}

/// Whether `line` is a comment. `#12` and then a puzzle is a numbered puzzle instead.
pub(super) fn is_comment(line: &[u8]) -> bool {
    match &line[symbol::skip(line, 0, is_space)..] {
        [b'#', rest @ ..] => {
            let digits = symbol::skip(rest, 0, |byte| byte.is_ascii_digit());
            !((1..=7).contains(&digits)
                && rest.get(digits).copied().is_some_and(symbol::is_separator))
        }
        [b'/', b'/', ..] | [b'%', ..] | [b'\\', b'a'..=b'z', ..] => true,
        _ => false,
    }
}

/// Blanks out the `\n` of a string in source code.
fn erase_escapes(text: &mut Text) {
    let mut from = 0;
    while let Some(found) = memchr::memchr(b'\\', &text[from..]) {
        from += found + 1;
        if matches!(text.get(from), Some(b'n' | b'r')) {
            text.erase(from - 1..from + 1);
        }
    }
}

fn placeholder(text: &Text) -> Option<ReadError> {
    let word =
        PLACEHOLDERS.iter().find(|word| word.as_bytes().eq_ignore_ascii_case(text.trim_ascii()))?;
    Some(Cause::Placeholder(word).at(&text.place(0)))
}
