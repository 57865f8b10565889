//! Formats of several lines that say what they are: ISS, pzprv3, our drawing of a variant, and a
//! Sukaku with a line for each row.
//!
//! The readers are rarely called, and inlined into one function they take seconds to compile.

use super::{
    ReadOptions,
    buffer::{End, Halt, Text},
    cells::{self, Setting, is_size},
    chars::*,
    item::Item,
};
use crate::text::{
    Entry, Format, Writer,
    error::{ReadError, address, quoted},
    variant::{self, Document},
};

/// So many lines of nothing but givens are a list of puzzles, whatever follows.
const MOST_GIVENS_LINES: usize = 1024;

/// What the lines of a block have shown so far. It is kept when a silence ends the block, since the next
/// line may turn out to continue it.
#[derive(Clone, Copy, Default)]
pub struct Run {
    /// The lines of one ISS item.
    items: usize,
    has_shape: bool,
    has_rules: bool,
    is_single_spaced: bool,
    follows_blank: bool,
    /// The lines that may be rows of a Sukaku, and were each taken for a puzzle.
    sukaku_rows: usize,
}

impl Run {
    pub fn is_empty(&self) -> bool {
        self.items + self.sukaku_rows == 0
    }

    /// A blank line ends a puzzle, unless one follows every line.
    fn is_over(&self) -> bool {
        self.follows_blank && self.is_single_spaced
    }
}

/// Takes the block that starts `text` with this `line`, if it is in such a format. All the text may
/// be `one_iss`. `cut` is the block just before it, if a silence ended that.
pub fn read(
    text: &mut Text,
    line: &[u8],
    one_iss: bool,
    cut: &mut Run,
    options: &ReadOptions,
) -> Result<Option<Vec<Item>>, Halt> {
    let (line, mut rest, mut next) = (line.trim_ascii(), *text, Run::default());
    let items = match line {
        [b'.', ..] if one_iss => {
            let lines = lines(&mut rest, usize::MAX, &|_| true)?.into_iter().map(without_comment);
            vec![iss(&Vec::from_iter(lines.filter(|line| !line.is_empty())))]
        }
        [b'.', ..] if iss_item(line).is_some() => iss_run(&mut rest, *cut, &mut next)?,
        [b'~', ..] if cut.items > 0 && !cut.is_over() => iss_run(&mut rest, *cut, &mut next)?,
        _ if !cut.is_empty() && without_comment(line).is_empty() => {
            next = Run { follows_blank: cut.follows_blank || line.is_empty(), ..*cut };
            Vec::new()
        }
        _ if line.starts_with(b"pzprv3") => {
            vec![Item { one_line: false, ..pzprv3(&mut rest, options)? }]
        }
        _ if line.starts_with(b"Variant:") => Vec::from_iter(drawing(&mut rest)?),
        _ if is_sukaku_row(line) && options.allows_classic() => {
            // One such line may be a puzzle by itself, so a silence ends the wait for a second.
            let is_alone = rest.end == End::Silence && rest.bytes.trim_ascii() == line;
            let rows = if is_alone { Vec::new() } else { lines(&mut rest, 9, &is_sukaku_row)? };
            let cells = Vec::from_iter(rows.iter().flat_map(|row| row.chunks(1)));
            let count = cut.sukaku_rows + rows.len().max(1);
            next.sukaku_rows = if is_alone { count % 9 } else { 0 };
            if count < 9 {
                Vec::new()
            } else if cut.sukaku_rows == 0 {
                vec![cells::read(&cells, Setting::Grid(None), options)]
            } else {
                rest = *text;
                lines(&mut rest, 9 - cut.sukaku_rows, &is_sukaku_row)?;
                vec![Item::bad(ReadError::late(), line)]
            }
        }
        _ => Vec::new(),
    };
    *cut = next;
    Ok((!items.is_empty()).then_some(items).inspect(|_| *text = rest))
}

/// Takes up to `most` lines that are not blank, while each `belongs`. A silence does not end them.
#[inline(never)]
fn lines<'t>(
    text: &mut Text<'t>,
    most: usize,
    belongs: &dyn Fn(&[u8]) -> bool,
) -> Result<Vec<&'t [u8]>, Halt> {
    let (mut lines, mut rest) = (Vec::new(), *text);
    while lines.len() < most {
        match rest.line()?.map(<[u8]>::trim_ascii) {
            None if text.end != End::File => return Err(Halt::NeedMore),
            Some([]) => continue,
            Some(line) if belongs(line) => lines.push(line),
            _ => break,
        }
        *text = rest;
    }
    Ok(lines)
}

/// Whether `line` has the pencil marks of nine cells, each digit in a position of its own.
fn is_sukaku_row(line: &[u8]) -> bool {
    line.len() == 81 && line.chunks(9).all(Bytes::is_positional)
}

fn without_comment(line: &[u8]) -> &[u8] {
    let starts = |&at: &usize| {
        matches!(line[at..], [b'#', ..] | [b'/', b'/', ..]) && (at == 0 || is_space(line[at - 1]))
    };
    line[..(0..line.len()).find(starts).unwrap_or(line.len())].trim_ascii()
}

/// The one puzzle that these lines of ISS make.
#[inline(never)]
fn iss(lines: &[&[u8]]) -> Item {
    let parse = |lines: &[&[u8]]| variant::parse_iss(&String::from_utf8_lossy(&lines.join(&b' ')));
    // The fault is on the first line that brings it about.
    let place = |error: ReadError| {
        let has_it =
            |end| parse(&lines[..end]).is_err_and(|it| it.to_string() == error.to_string());
        let sound = Vec::from_iter(1..lines.len()).partition_point(|&end| !has_it(end));
        error.at(lines[sound])
    };
    Item { one_line: lines.len() == 1, ..Item::new(parse(lines).map_err(place), lines[0]) }
}

/// The name of the one item of ISS that `line` holds. That of givens is empty.
fn iss_item(line: &[u8]) -> Option<&[u8]> {
    let item = without_comment(line).strip_prefix(b".")?;
    let (name, arguments) = item.split_at(item.run(is_letter));
    let is_item = match arguments {
        [] => name.first()?.is_ascii_uppercase() && name.any(is_small_letter),
        _ => arguments[0] == b'~' && !arguments.has(b". \t"),
    };
    is_item.then_some(if name == b"Given" { &[] } else { name })
}

/// A run of lines that each hold one item is one puzzle, unless all are givens. It may continue the run
/// that was `cut`. If a silence ends it, it is left in `next`.
#[inline(never)]
fn iss_run(text: &mut Text, cut: Run, next: &mut Run) -> Result<Vec<Item>, Halt> {
    let (mut lines, mut rest, mut run) = (Vec::<&[u8]>::new(), *text, cut);
    while run.has_rules || run.items < MOST_GIVENS_LINES {
        let Some(line) = rest.line()?.map(<[u8]>::trim_ascii) else {
            if text.end == End::Silence && !run.is_over() {
                // One line may be a whole puzzle, whose writer waits. Several are a puzzle under way.
                if run.has_rules && lines.len() > 1 {
                    return Err(Halt::NeedMore);
                }
                *next = run;
            }
            break;
        };
        if without_comment(line).is_empty() {
            run.follows_blank |= line.is_empty();
            continue;
        }
        let Some(name) = iss_item(line).or(line.starts_with(b"~").then_some(&[])) else { break };
        if (run.has_shape && name == b"Shape") || run.is_over() {
            break;
        }
        let follows_blank = std::mem::take(&mut run.follows_blank);
        run.is_single_spaced |= !follows_blank && run.items > 0;
        run.has_shape |= run.items == 0 && line.starts_with(b".Shape");
        run.has_rules |= !name.is_empty() || line[0] != b'.';
        run.items += 1;
        lines.push(without_comment(line));
        *text = rest;
    }
    match lines.first() {
        None => iss_run(text, Run::default(), next),
        Some(first) if run.has_rules && cut.items > 0 => {
            Ok(vec![Item::bad(ReadError::late(), first)])
        }
        Some(_) => Ok(lines.chunks(if run.has_rules { lines.len() } else { 1 }).map(iss).collect()),
    }
}

/// The files of puzz.link: the kind of puzzle, its size, the givens, then the player's entries.
#[inline(never)]
fn pzprv3(text: &mut Text, options: &ReadOptions) -> Result<Item, Halt> {
    let head = lines(text, 3, &|_| true)?;
    let size = head
        .get(2)
        .and_then(|own| own.number())
        .filter(|&own| is_size(own) && head[1] == b"sudoku");
    let Some(size) = size else {
        while text.line()?.is_some_and(|line| !line.trim_ascii().is_empty()) {}
        let kind = quoted(head.get(1).unwrap_or(&head[0]));
        return Ok(Item::bad(
            fault!("the pzprv3 file holds a '{kind}', and no Sudoku of a known size"),
            head[0],
        ));
    };
    let rows = lines(text, 2 * size, &|line| line.has(b" ") && line.count(is_letter) < size)?;
    let rows = Vec::from_iter(rows.iter().take(size).map(|row| Vec::from_iter(row.words())));
    let item = match rows.iter().find(|row| row.len() != size && !row.is_empty()) {
        Some(odd) => Item::bad(cells::bad_width(odd.len(), size), odd[0]),
        None if rows.concat().len() != size * size => {
            Item::bad(cells::bad_count(rows.concat().len(), size), head[2])
        }
        None => cells::read(&rows.concat(), Setting::Grid(None), options),
    };
    Ok(Item { start: address(head[0]), ..item })
}

/// The `pretty` format of a variant: a heading, a frame, rules in words, and the ISS string. Only
/// that is read, so the frame must be the one that it gives.
#[inline(never)]
fn drawing(text: &mut Text) -> Result<Option<Item>, Halt> {
    fn is_frame(line: &[u8]) -> bool {
        line.trim_ascii().character().is_some_and(|own| ('\u{2500}'..='\u{257f}').contains(&own.0))
    }
    let heading = lines(text, 1, &|_| true)?[0];
    let frame = lines(text, usize::MAX, &is_frame)?;
    lines(text, usize::MAX, &|line| {
        !frame.is_empty() && line.has(b" ") && is_letter(line[0]) && !line.starts_with(b"Variant:")
    })?;
    let fault = |message, at| {
        Ok(Some(Item { one_line: false, ..Item::new(Err(fault!("{message}").at(at)), heading) }))
    };
    let is_iss = |line: &[u8]| line[0] == b'.' && line.any(is_letter);
    let (Some(&top), last) = (frame.first(), lines(text, frame.len().min(1), &is_iss)?) else {
        return Ok(None);
    };
    if last.is_empty() {
        return fault(
            "the drawing of a variant lacks its last line, the ISS string, which holds the rules",
            top,
        );
    }
    let (item, mut drawn) = (iss(&last), Vec::new());
    let Ok(Document { puzzle, .. }) = &item.content else { return Ok(Some(item)) };
    Writer::new().write(Format::Pretty, &Entry::with_marks(puzzle), &mut drawn).ok();
    let drawn = Vec::from_iter(drawn.split(|&byte| byte == b'\n').filter(|line| is_frame(line)));
    let ink = |line: &&[u8]| String::from_utf8_lossy(line).replace(char::is_whitespace, "");
    let differs = |&at: &usize| frame.get(at).map(ink) != drawn.get(at).map(ink);
    let Some(at) = (0..=frame.len()).find(differs) else { return Ok(Some(item)) };
    fault(
        "the frame differs from the ISS string below it; make the change there, and delete the drawing",
        frame.get(at).unwrap_or(&top),
    )
}
