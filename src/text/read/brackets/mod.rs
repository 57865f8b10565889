//! JSON, and the array literals of programming languages.
//!
//! The syntax is read loosely, so that they all pass. What it holds is judged as strictly as any
//! other text. A value is read whole, unless it is too long for that: then it is a collection,
//! whose items are read as they arrive.

mod rich_cells;
mod tree;
mod values;

use self::{
    tree::{Ending, Node},
    values::Values,
};
use super::{
    ReadOptions,
    beside::too_many_rules,
    buffer::{End, Halt, Text, folded},
    cells::Sides,
    chars::*,
    column::Column,
    item::{Claim, Item, MOST_CLAIMS},
    label::Role,
    line,
};
use crate::{
    grid::Shape,
    text::error::{DEPTH, ReadError, quoted},
};

/// How far past a bracket is looked for signs of data.
const PEEK: usize = 64;
/// A longer line is no board of pencil marks in brackets.
const MOST_SETS_BYTES: usize = 1 << 14;

/// A bracket whose contents are too long to hold.
pub struct Collection {
    role: Role,
    /// The boxes that it has stated so far.
    boxes: Option<Sides>,
    /// The rules that it, or a bracket around it, has named so far.
    rules: Vec<Claim>,
    /// The columns of its rows that may name a rule.
    columns: Vec<(usize, Vec<u8>)>,
    has_records: bool,
    /// Whether a puzzle has been given out from it, or from a bracket within it.
    is_answered: bool,
}

impl Collection {
    /// Applies what it has stated so far to `item`.
    fn apply(&self, item: &mut Item, options: &ReadOptions) {
        (item.beside.boxes, item.role) =
            (item.beside.boxes.or(self.boxes), item.role.max(self.role));
        let was_ok = item.is_ok();
        for Claim { name, value, .. } in &self.rules {
            Column::of(name).apply(item, name, value, name, options);
        }
        if was_ok && let Err(error) = &mut item.content {
            // The rule's own text has left the buffer.
            error.0.address = Some(item.start);
        }
    }
}

/// Takes `text` up to the end of the first value in its `line` that holds a board or runs on.
pub fn read(
    text: &mut Text,
    line: &[u8],
    open: &mut Vec<Collection>,
    options: &ReadOptions,
) -> Result<Option<Vec<Item>>, Halt> {
    let mut from = 0;
    while let Some(start) =
        (from..line.len()).find(|&at| is_opener(line[at]) && opens_data(line, at))
    {
        let has_sets = || line.len() <= MOST_SETS_BYTES && line::sets(line).is_some();
        let is_text = || line::is_comment(line) || line[0] == b'\\' || has_sets();
        if (from == 0 && is_text()) || line::holds_puzzle(&line[from..start]) {
            break;
        }
        let (role, bytes) = (Role::of_field(&line[from..start]), &text.bytes[start..]);
        let (root, ending) = tree::value(bytes);
        match ending {
            Ending::TooDeep(at) => return Err(Halt::Fatal(ReadError::too_deep().at(&bytes[at..]))),
            Ending::Open { .. } if text.end != End::File => {
                return enter(text, &root, role, open).map(Some);
            }
            _ => from = start + root.raw.len(),
        }
        let values = Values { options, takes_asides: false };
        let mut items = values.read(&root, role);
        items.iter_mut().for_each(|item| item.role = item.role.max(role));
        // One record that is cut short has been read or refused already.
        if ending != Ending::Closed && !(root.is_object() && items.len() == 1) {
            items.push(Item::bad(fault!("the bracket that opens here is never closed"), bytes));
        } else if items.is_empty() {
            let asides = Values { takes_asides: true, ..values }.read(&root, role).into_iter();
            items.extend(asides.filter(Item::is_ok).map(|item| Item { role: Role::State, ..item }));
            let is_json_line = root.raw.starts_with(b"{\"") && root.raw == line.trim_ascii();
            items.extend((is_json_line && items.is_empty()).then(|| values.gap(&root)));
        }
        if !items.is_empty() || from > line.len() {
            text.bytes = &text.bytes[from..];
            return Ok(Some(items));
        }
    }
    Ok(None)
}

/// Steps into the unfinished `list`, if it is too long to wait for.
fn enter(
    text: &mut Text,
    list: &Node,
    role: Role,
    open: &mut Vec<Collection>,
) -> Result<Vec<Item>, Halt> {
    let error = if list.is_list() { ReadError::too_deep } else { ReadError::too_long };
    text.is_too_long().then_some(()).ok_or(Halt::NeedMore)?;
    (list.is_list() && open.len() < DEPTH)
        .then_some(())
        .ok_or_else(|| Halt::Fatal(error().at(list.raw)))?;
    open.push(Collection {
        role,
        boxes: open.last().and_then(|own| own.boxes),
        rules: open.last().map(|own| own.rules.clone()).unwrap_or_default(),
        columns: open.last().map(|own| own.columns.clone()).unwrap_or_default(),
        has_records: false,
        is_answered: false,
    });
    text.bytes = &text.bytes[list.raw.span_in(text.bytes).start + 1..];
    Ok(Vec::new())
}

/// Takes the items of the innermost collection that have arrived whole.
pub fn read_items(
    text: &mut Text,
    open: &mut Vec<Collection>,
    options: &ReadOptions,
) -> Result<Vec<Item>, Halt> {
    let (bytes, is_last) = (text.bytes, text.end == End::File);
    let ((mut list, ending), own) =
        (tree::rest_of_list(bytes), open.last_mut().ok_or(Halt::NeedMore)?);
    match ending {
        Ending::TooDeep(at) => return Err(Halt::Fatal(ReadError::too_deep().at(&bytes[at..]))),
        Ending::Open { whole: 0 } if !is_last => {
            let item = list.items.last().ok_or(Halt::NeedMore)?;
            let role = Some(Role::of_field(item.key))
                .filter(|&role| role >= Role::Puzzle || !own.role.is_aside());
            return enter(text, item, role.unwrap_or(own.role), open);
        }
        Ending::Open { whole } if !is_last => {
            list.items.retain(|item| item.raw.span_in(bytes).end <= whole);
            list.raw = &bytes[..whole];
        }
        _ => {}
    }
    (text.bytes, own.boxes) = (&bytes[list.raw.len()..], values::boxes(&list).or(own.boxes));
    let values = Values { options, takes_asides: false };
    let rules = values.shared_rules(&list);
    let late = rules.first().filter(|_| own.is_answered).map(|rule| {
        let cause = "which were too many to wait for it; put it before them";
        fault!("'{}' tells of a rule for the puzzles before it, {cause}", quoted(&rule.name))
    });
    own.rules.extend(rules);
    own.columns.extend(values::rule_columns(&list));
    if own.rules.len() + own.columns.len() > MOST_CLAIMS {
        return Err(Halt::Fatal(too_many_rules().at(list.raw)));
    }
    let mut items = values.list(&list, own.role, own.has_records);
    own.has_records |= items.iter().any(Item::is_ok);
    // Short rows may come whole, as a member of a long object.
    values.apply_columns(&own.columns, list.member("data").unwrap_or(&list), &mut items);
    items.iter_mut().for_each(|item| own.apply(item, options));
    if items.iter().any(Item::is_ok) {
        open.iter_mut().for_each(|own| own.is_answered = true);
    }
    items.extend(late.map(|error| Item::bad(error, &list.raw[list.raw.len() - 1..])));
    if ending == Ending::Closed {
        open.pop();
    } else if is_last {
        open.clear();
        items
            .push(Item::bad(fault!("the file ends before its last bracket is closed"), text.bytes));
    }
    Ok(items)
}

/// Whether the bracket at `at` opens data, and not a remark, an index or a call.
fn opens_data(line: &[u8], at: usize) -> bool {
    let (ends_line, is_round) = (line.len() <= at + PEEK, line[at] == b'(');
    let ahead = folded(&line[at + 1..line.len().min(at + PEEK)]);
    let rest = &ahead[ahead.run(|own| is_space(own) || is_opener(own) || own == b'|')..];
    let list = &rest[..rest.run(|own| !is_closer(own))];
    match rest {
        [] | [b'#' | b'%' | b'/', ..] => {
            !is_round || !ends_line || line[at.saturating_sub(PEEK)..at].has(b"=")
        }
        _ if is_quote(rest[0]) => !is_round || (ends_line && list == rest),
        _ if rest.starts_with(b"vec!")
            || rest.starts_with(b"new ")
            || rest.starts_with(b"array(") =>
        {
            true
        }
        _ if rest.get(rest.run(is_letter)) == Some(&b':') => ahead.has(b"{") || line[at] == b'{',
        _ if !is_round
            && (ahead[..rest.span_in(&ahead).start].any(is_opener)
                || list.words().next().is_some_and(Bytes::is_null)) =>
        {
            true
        }
        _ => {
            let goes_on = list == rest && (!ends_line || list.trim_ascii_end().ends_with(b","));
            let is_long =
                list.words().count().max(list.count(|own| own == b',') + 1) >= Shape::MIN_SIZE;
            (is_long || goes_on)
                && list.words().take(4).all(|own| own.is_cell() || own.all(is_figure))
        }
    }
}
