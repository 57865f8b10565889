//! Picks the syntax of the next block, once, and hands the block to the stage that reads it.

use super::{
    ReadOptions, beside, blocks, brackets,
    buffer::{End, Halt, RECORD_BYTES, Rewrite, Text, folded},
    cells::{self, FEWEST, Sides},
    chars::*,
    decode,
    grid::{self, Row},
    item::{Event, Item},
    label::Role,
    line, markup, pairing,
    table::Table,
};
use crate::{
    grid::Shape,
    text::error::{ReadError, address},
};

/// What the text so far says about the next block.
#[derive(Default)]
pub struct Sniffer {
    /// The table whose header came last.
    pub table: Option<Table>,
    /// The open brackets whose contents are too long to hold.
    pub collections: Vec<brackets::Collection>,
    markup: Option<markup::Markup>,
    pub previous: grid::Previous,
    /// The boxes that a comment has stated for the next board.
    boxes: Option<Sides>,
    /// The last block, if a silence ended it.
    cut: blocks::Run,
    /// Whether a value in brackets has ended within this line.
    is_mid_line: bool,
    has_lines: bool,
    /// Whether the text is a field or part of a page, which holds no tables, pages or lists of links.
    is_inner: bool,
}

/// Adds all that a field or a part of a page holds.
pub fn inner(bytes: &[u8], options: &ReadOptions, events: &mut Vec<Event>) {
    let (mut sniffer, mut text) =
        (Sniffer { is_inner: true, ..Default::default() }, Text { bytes, end: End::File });
    let halt =
        std::iter::repeat_with(|| sniffer.step(&mut text, options, events)).find_map(Result::err);
    if let Some(Halt::Fatal(error)) = halt {
        events.push(Item::bad(error, bytes).into());
    }
}

/// The records of such a text.
pub fn records(bytes: &[u8], options: &ReadOptions) -> Vec<Item> {
    let (mut events, mut pairing) = (Vec::new(), pairing::Pairing::default());
    inner(bytes, options, &mut events);
    pairing.has_titles = true;
    events.into_iter().for_each(|event| pairing.push(event, options));
    pairing.finish();
    pairing.ready.into()
}

/// The boards in the `value` of a column, a member or an attribute, which was written as `raw`.
/// Dates, ids and titles could pass for broken rows, so a fault counts only if the value looks like
/// a puzzle, or has no words and a `role` that calls for a board.
pub fn field(value: &[u8], raw: &[u8], role: Role, options: &ReadOptions) -> Vec<Item> {
    if address(value) != address(raw) {
        let mut copy = Rewrite::default();
        copy.push(value, raw);
        return copy.restored(field(&copy.bytes, &copy.bytes, role, options));
    } else if let Some(item) = decode::item(value, options).or_else(|| line::whole(value, options))
    {
        return Vec::from_iter(
            Some(item)
                .filter(|own| own.is_ok() || role != Role::Unknown || !line::may_be_name(value)),
        );
    }
    let mut items = if value.len() < FEWEST { Vec::new() } else { records(value, options) };
    let has_words = || value.windows(2).any(|pair| pair.all(is_letter));
    let is_named = || role != Role::Unknown || value.count(is_line_end) >= Shape::MIN_SIZE - 1;
    if !items.iter().any(Item::is_ok)
        && (!is_named() || has_words())
        && !line::holds_puzzle(&folded(value))
    {
        items.clear();
    }
    if items.is_empty() && role == Role::Puzzle {
        items.extend(line::rounded(value).or_else(|| line::link(value).map(line::unknown_link)));
    }
    items
}

/// Gives `item` the solution among the `values` of fields that are named for one, if that is of
/// use. Such a field may also be empty or hold a count, and so state none.
pub fn state_solution(
    item: &mut Item,
    values: impl Iterator<Item: AsRef<[u8]>>,
    options: &ReadOptions,
) {
    let read = |value: &[u8]| {
        let fault =
            || (value.len() >= FEWEST).then(|| Item::bad(fault!("the text is not a board"), value));
        field(value, value, Role::Solution, options).into_iter().next().or_else(fault)
    };
    if item.irregular_shape().is_some() {
        item.state_irregular_solution(values);
    } else if item
        .content
        .as_ref()
        .is_ok_and(|own| options.keeps_solutions || own.untyped.is_some())
    {
        let stated = values.filter_map(|own| read(own.as_ref())).min_by_key(|own| !own.is_ok());
        stated.into_iter().for_each(|own| item.state_solution(own));
    }
}

impl Sniffer {
    /// Whether the next line starts a block, and nothing has been said about it.
    pub fn is_at_rest(&self) -> bool {
        !self.is_mid_line
            && self.collections.is_empty()
            && self.markup.is_none()
            && self.boxes.is_none()
            && self.cut.is_empty()
    }

    /// Notes the latest board.
    pub fn note(&mut self, item: &Item) {
        let listed = item.size().or(self.previous.listed).filter(|_| item.one_line);
        self.previous = grid::Previous { listed, is_adjacent: true, is_grid: !item.one_line };
        self.has_lines = true;
    }

    fn emit(&mut self, items: impl IntoIterator<Item = Item>, events: &mut Vec<Event>) {
        for mut item in items {
            item.beside.boxes = item.beside.boxes.or(self.boxes.take());
            self.note(&item);
            events.push(item.into());
        }
    }

    /// Takes one block from `text`.
    pub fn step(
        &mut self,
        text: &mut Text,
        options: &ReadOptions,
        events: &mut Vec<Event>,
    ) -> Result<(), Halt> {
        if let Some(markup) = &mut self.markup {
            let is_left = markup.step(text, options, events)?;
            self.markup.take_if(|_| is_left);
        } else {
            let items = match self.collections.is_empty() {
                true => self.block(text, options, events)?,
                false => brackets::read_items(text, &mut self.collections, options)?,
            };
            self.emit(items, events);
        }
        Ok(())
    }

    fn block(
        &mut self,
        text: &mut Text,
        options: &ReadOptions,
        events: &mut Vec<Event>,
    ) -> Result<Vec<Item>, Halt> {
        let mut rest = *text;
        let line = rest.line().ok().flatten().or(text.is_too_long().then_some(text.bytes));
        let line = line.ok_or(Halt::NeedMore)?;
        if !self.is_mid_line {
            // As in YAML, an item of a list or a key with no value holds what is indented below it.
            let (indent, words) = (line.run(is_space), line.trim_ascii());
            let is_outline = !self.is_inner && !words.is_empty() && !line::is_comment(words);
            let is_item = words == b"-" || (words.starts_with(b"- ") && words.has(b":"));
            if is_outline {
                events.push(if is_item { Event::Open(indent) } else { Event::Close(indent) });
            }
            if line.is_binary() {
                return Err(Halt::Fatal(ReadError::binary("").at(&line[..0])));
            } else if let Some(items) = self.known_block(text, line, options)? {
                return Ok(items);
            } else if !self.is_inner && line::starts_markup(line) {
                self.markup = Some(Default::default());
                return Ok(Vec::new());
            } else if self.rows(text, options, events)? {
                return Ok(Vec::new());
            }
            beside::rule_on(line, options, events);
            if is_outline && !is_item && words.ends_with(b":") {
                events.push(Event::Open(indent));
            }
        }
        if let Some(items) = brackets::read(text, line, &mut self.collections, options)? {
            self.is_mid_line = true;
            return Ok(items);
        } else if line.len() > RECORD_BYTES {
            return Err(Halt::Fatal(ReadError::too_long().at(line)));
        }
        let mut copy = Rewrite::default();
        let span = copy.push_line(line);
        let own = &copy.bytes[span];
        // What follows a value in brackets is mostly punctuation.
        let is_read = !std::mem::take(&mut self.is_mid_line)
            || (!line::is_comment(own) && line::holds_puzzle(own));
        let items = if is_read { line::read(own, options) } else { Vec::new() };
        if is_read && items.is_empty() {
            self.title(own, line, events);
            copy.restore_events(events);
        }
        *text = rest;
        Ok(copy.restored(items))
    }

    /// Takes a block that says what it is: a row of the table, or one in a format of its own.
    fn known_block(
        &mut self,
        text: &mut Text,
        line: &[u8],
        options: &ReadOptions,
    ) -> Result<Option<Vec<Item>>, Halt> {
        if line.len() > RECORD_BYTES {
            return Ok(None);
        } else if let Some(table) = &mut self.table {
            if let Some(items) = table.read(text, line, options)? {
                return Ok(Some(items));
            }
            self.table.take_if(|table| table.is_disproved());
        }
        let one_iss = options.is_iss_file && !self.is_inner && !self.has_lines;
        blocks::read(text, line, one_iss, &mut self.cut, options)
    }

    /// Takes the grids that start `text`, if rows do.
    fn rows(
        &mut self,
        text: &mut Text,
        options: &ReadOptions,
        events: &mut Vec<Event>,
    ) -> Result<bool, Halt> {
        let (mut copy, mut used, first) = (Rewrite::default(), 0, events.len());
        let (rows, edge) = grid::gather(*text, &mut copy);
        // A new window shows more of what follows its second half.
        while used < rows.len() && (edge != grid::Edge::Limit || 2 * used <= rows.len()) {
            let boxed = self.boxes.map(|_| ReadOptions { follows_boxes: true, ..options.clone() });
            let verdict =
                grid::read(&rows[used..], edge, self.previous, boxed.as_ref().unwrap_or(options));
            let Some((count, item)) = verdict else { break };
            let (row, is_none) = (&rows[used], item.is_none());
            used += count;
            self.emit(item, events);
            if is_none && self.no_board(row, events) {
                break;
            }
        }
        if used == 0 {
            return if rows.is_empty() { Ok(false) } else { Err(Halt::NeedMore) };
        }
        copy.restore_events(&mut events[first..]);
        (0..used).try_for_each(|_| text.line().map(drop)).map(|()| true)
    }

    /// Notes a line among rows that starts no grid. Returns whether it surely heads a table.
    fn no_board(&mut self, row: &Row, events: &mut Vec<Event>) -> bool {
        self.previous.is_adjacent = false;
        if row.kind == grid::Kind::Comment {
            let states_boxes =
                row.line.names().all(|own| own.is_among("box x")) && row.line.has(b"bB");
            self.boxes = Sides::parse(row.line).filter(|_| states_boxes).or(self.boxes);
            events.push(Event::Label(Role::of_title(row.line)));
        }
        events.extend((row.kind == grid::Kind::Blank).then_some(Event::Blank));
        row.has_cells() && self.title(row.line, row.raw, events)
    }

    /// Notes a `line` of words, which holds no puzzle. Returns whether it surely heads a table.
    fn title(&mut self, line: &[u8], raw: &[u8], events: &mut Vec<Event>) -> bool {
        let (text, role) = (line.trim_ascii(), Role::of_title(line));
        let (words, is_first) =
            (text.words().count(), !std::mem::replace(&mut self.has_lines, true));
        let size = self.previous.listed.unwrap_or(9);
        let too_few = |cells: &[u8]| cells::bad_count(cells.len(), size).after(cells);
        let link = line::link(text).filter(|_| !self.is_inner);
        let fragment = line::fragment(text).map(|own| Item::new(Err(too_few(own)), own));
        if let Some(item) = link.map(line::unknown_link).or(fragment) {
            match item.content {
                Err(error) if link.is_some_and(|own| line::is_reference(own, text)) => {
                    events.push(Event::Link(error))
                }
                _ => self.emit([item], events),
            }
            return false;
        }
        // A label, or a setting such as `Level: 3`, is never what is left of a puzzle.
        let is_label =
            role >= Role::Puzzle || (role == Role::Board && words <= 2) || text.has(b":=");
        let stray = "the line stands among one-line puzzles, but is none; start it with # if it is a comment";
        let table = (!self.is_inner).then(|| Table::of_header(raw, self.table.as_ref())).flatten();
        events.push(match () {
            _ if words == 0 => return false,
            _ if is_first && words == 1 && role != Role::Unknown => Event::Label(role),
            _ if text.len() > 2 && text.all(is_figure) => Event::Stray(too_few(text)),
            _ if is_label || table.is_some() || !(text.any(is_letter) || text.has(b"?")) => {
                Event::Title(role)
            }
            _ => Event::Stray(fault!("{stray}").at(line)),
        });
        self.previous.is_adjacent = false;
        table.is_some_and(|table| self.table.insert(table).is_certain)
    }
}
