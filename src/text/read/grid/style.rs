//! The ways to split a row into cells, and the choice of one for a grid.

use super::row::{Kind, Row};
use crate::{
    grid::Shape,
    text::read::{
        cells::{MOST_IN_ROW, is_size},
        chars::*,
        label::Ordinal,
    },
};

#[derive(Clone, PartialEq, Eq)]
pub enum Style {
    /// `|5|3| | |7|`
    Framed,
    /// `5,3,,,7`, or the same with another delimiter.
    Delimited(u8),
    /// `5 3 . | . 7`
    Spaced,
    /// `53.|.7`
    Compact,
    /// `5 3   |   7`: the columns of the bars, those in which cells end, and the cells' distance.
    Placed { bars: Vec<usize>, places: Vec<usize>, pitch: usize },
}

/// The style and the width on which most of the `sample`, a grid's first rows, agree.
pub fn choose(sample: &[&Row]) -> Option<(Style, usize)> {
    let voters = &sample[..sample.len().min(Shape::MIN_SIZE)];
    let (delimiter, count) =
        voters.iter().map(|row| row.body.delimiter()).max_by_key(|own| own.1)?;
    // Unframed rows start and end with a bar too, where their outer cells are empty.
    let unframed = sample.iter().filter(|row| inside_frame(row.body).is_none()).count();
    let is_framed =
        unframed == 0 || (unframed == 1 && sample.len() > 2 && sample[1].body.has(b" "));
    let delimited =
        (count >= 3 && !(is_framed && delimiter == b'|')).then_some(Style::Delimited(delimiter));
    let (mut best, mut highest) = (None::<(Style, usize)>, 0);
    for style in
        [is_framed.then_some(Style::Framed), delimited, Some(Style::Spaced), Some(Style::Compact)]
            .into_iter()
            .flatten()
    {
        let (score, width) = vote(&style, voters);
        // Delimiters that explain most rows are not outvoted by a style that ignores them.
        let is_final =
            score > voters.len() && (style != Style::Spaced || score == 2 * voters.len());
        if score > highest {
            (best, highest) = (Some((style, width)), score);
        }
        if is_final {
            break;
        }
    }
    placed(sample, best.as_ref().map(|own| &own.0)).or(best)
}

/// The commonest width of `rows` in this style, and its score: a point for each row that has it,
/// and another if its cells look like cells.
fn vote(style: &Style, rows: &[&Row]) -> (usize, usize) {
    let mut cells = Vec::with_capacity(MOST_IN_ROW);
    let measures = Vec::from_iter(rows.iter().map(|row| {
        cells.clear();
        style.split(row, &mut cells);
        let is_odd = |own: &&&[u8]| {
            !(own.is_cell() || own.is_marks() || is_opener(own[0]) && spaced(own).count() == 1)
        };
        // A few pairs of characters are the stacks of a larger grid.
        let are_pairs =
            cells.len() <= 6 && cells.iter().all(|own| own.len() == 2 && own[1] != b'.');
        let is_sound = 4 * cells.iter().filter(is_odd).count()
            <= cells.iter().filter(|own| !own.is_empty()).count();
        (cells.len(), 1 + usize::from(is_sound && !are_pairs))
    }));
    let score = |width| measures.iter().filter(|own| own.0 == width).map(|own| own.1).sum();
    let narrowest =
        if matches!(style, Style::Compact | Style::Spaced) { 3 } else { Shape::MIN_SIZE };
    let widths = measures.iter().map(|own| own.0).filter(|&width| width >= narrowest);
    widths
        .map(|own| (score(own), own))
        .max_by_key(|own| (own.0, is_size(own.1)))
        .unwrap_or_default()
}

fn bars(row: &Row) -> impl Iterator<Item = usize> {
    row.body.span_in(row.line).filter(|&at| is_bar(row.line[at]))
}

/// Whether the row has nothing but digits, letters, spaces and bars: no hole of another kind.
fn is_drawn(row: &Row) -> bool {
    let has_zero = |word: &[u8]| word.has(b"0") && !matches!(word, [b'1'..=b'4', b'0']);
    row.body.all(|own| own == b' ' || is_bar(own) || own.is_ascii_alphanumeric())
        && !row.body.words().any(has_zero)
}

/// The style of a `sample` whose holes are spaces, which the `other` style then fails to explain.
///
/// ```text
/// | 5 3   |   7   |       |      three stacks, each 7 wide
///   ^ ^ ^                        offset 1, pitch 2
/// ```
fn placed(sample: &[&Row], other: Option<&Style>) -> Option<(Style, usize)> {
    let has_holes = |row: &&Row| {
        row.body.windows(2).any(|own| own == b"  " || own == b"| " && row.body.len() < 16)
            && is_drawn(row)
    };
    (sample.len() > 2 && most(sample, has_holes)).then_some(())?;
    let (score, width) = other.map_or((0, 0), |style| vote(style, sample));
    (score <= sample.len() || (width + 2 < sample.len() && other != Some(&Style::Framed)))
        .then_some(())?;
    let aligned = |model: &Row| {
        Vec::from_iter(sample.iter().copied().filter(|row| bars(row).eq(bars(model))))
    };
    let rows =
        sample.iter().map(|model| aligned(model)).find(|own| 2 * own.len() > sample.len())?;
    let spans = Vec::from_iter(
        rows.iter().flat_map(|row| row.body.words().map(|own| own.span_in(row.line))),
    );
    let (left, right) =
        (spans.iter().map(|own| own.start).min()?, spans.iter().map(|own| own.end).max()?);
    let (bars, labels) =
        (Vec::from_iter(bars(rows[0])), rows.iter().filter_map(|row| row.body.words().next()));
    // The stacks start after the bars. An outer one with no bar beyond it may start left of the line.
    let mut starts = Vec::from_iter(bars.iter().map(|&bar| bar as isize + 1));
    let width = match bars[..] {
        [] => right - left,
        [only] => {
            only - rows[0].body.span_in(rows[0].line).start
                + usize::from(spans.iter().all(|own| own.end != only))
        }
        [first, second, ..] => second - first - 1,
    };
    match bars.first().zip(bars.last()) {
        None => starts.push(left as isize),
        Some((&first, &last)) if right > last || (left < first && !Ordinal::counts(labels)) => {
            starts.insert(0, first as isize - width as isize)
        }
        _ => _ = starts.pop(),
    }
    let mut best = (0, None);
    for (pitch, count) in [2, 3, 1, 4]
        .into_iter()
        .flat_map(|pitch| (2..=Shape::MAX_SIZE).map(move |count| (pitch, count)))
    {
        let is_slack = |&own: &usize| {
            own <= if bars.is_empty() { pitch.max(2) - 2 } else { pitch + 1 }
                && (pitch, own) != (1, 1)
        };
        let slack = width
            .checked_sub((count - 1) * pitch + 1)
            .filter(is_slack)
            .filter(|_| is_size(count * starts.len()));
        for first in slack.into_iter().flat_map(|own| [own / 2, own.div_ceil(2), own, 0]) {
            let places = starts.iter().flat_map(|start| {
                (0..count).map(move |at| (start + (first + at * pitch) as isize).max(0) as usize)
            });
            let style = Style::Placed { bars: bars.clone(), places: places.collect(), pitch };
            let fitting = rows.iter().filter(|row| style.split(row, &mut Vec::new())).count();
            if fitting > best.0 {
                best = (fitting, Some((style, count * starts.len())));
            }
        }
    }
    // With no frame, a short row of a full grid would pass for one that ends in a hole.
    best.1.filter(|own| !bars.is_empty() || 4 * spans.len() < 3 * own.1 * rows.len())
}

impl Style {
    /// Adds the cells of `row`. Returns false, and adds none, if it is plainly in another style.
    pub fn split<'t>(&self, row: &Row<'t>, cells: &mut Vec<&'t [u8]>) -> bool {
        let (body, start) = (row.body, cells.len());
        let cell = |field: &'t [u8]| field.trimmed(|own| is_space(own) || is_quote(own));
        match self {
            Self::Framed => {
                let fields =
                    inside_frame(body).into_iter().flat_map(|own| own.split(|&own| is_bar(own)));
                // Among padded cells, two bars side by side are one thick one.
                let is_padded =
                    body.trim_ascii().has(b" ") && fields.clone().all(|own| own.len() != 1);
                cells.extend(fields.filter(|own| !(own.is_empty() && is_padded)).map(cell));
            }
            // A bar between boxes may stand in place of a delimiter, or be a field of its own.
            Self::Delimited(delimiter) => {
                body.split(|own| own == delimiter).map(cell).for_each(|field| match field {
                    [b'#', ..] | [] => cells.push(field),
                    _ => cells.extend(
                        field
                            .split(|&own| is_bar(own))
                            .map(cell)
                            .filter(|own| !own.is_empty() || field.len() > 1),
                    ),
                })
            }
            _ if row.kind != Kind::Filler && has_empty_field(body) => {}
            Self::Spaced => cells.extend(spaced(body)),
            // A row of mostly single characters has a slip, and no cells run together.
            Self::Compact
                if spaced(body).filter(|own| own.len() == 1).count() > 3
                    && spaced(body).any(|own| own.len() > 1 && !is_opener(own[0])) => {}
            Self::Compact => cells.extend(
                spaced(body)
                    .flat_map(|own| own.chunks(if is_opener(own[0]) { own.len() } else { 1 })),
            ),
            Self::Placed { bars: own, places, pitch }
                if is_drawn(row) && bars(row).eq(own.iter().copied()) =>
            {
                cells.extend(places.iter().map(|&at| &row.line[at.min(row.line.len())..][..0]));
                // A label stands left of the frame.
                let words = body.words().filter(|word| {
                    own.first()
                        .is_none_or(|&bar| bar > places[0] || word.span_in(row.line).end > bar)
                });
                for word in
                    words.flat_map(|word| word.chunks(if *pitch == 1 { 1 } else { word.len() }))
                {
                    let at = places.binary_search(&(word.span_in(row.line).end - 1)).ok();
                    let Some(at) = at.filter(|_| word.len() < 2.max(*pitch)) else {
                        cells.truncate(start);
                        break;
                    };
                    cells[start + at] = word;
                }
            }
            Self::Placed { .. } => {}
        }
        cells.len() > start
    }
}

fn inside_frame(body: &[u8]) -> Option<&[u8]> {
    if let [b'|' | b'!', inner @ .., b'|' | b'!'] = body.trim_ascii() { Some(inner) } else { None }
}

/// The words of `text`. A pair of brackets with what is in it is one, and so is an error value.
fn spaced(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        text = &text[text.run(is_separator)..];
        let word = text
            .error_value()
            .map_or(text.run(|own| !is_separator(own) && !is_opener(own)), <[u8]>::len);
        let length =
            if is_opener(*text.first()?) { text.run(|own| !is_closer(own)) + 1 } else { word };
        text.split_off(..length.min(text.len()))
    })
}

/// Whether delimiters mark an empty cell, which splitting into words would lose.
fn has_empty_field(body: &[u8]) -> bool {
    let (delimiter, count) = if body.has(b",;\t&") { body.delimiter() } else { (b'|', 0) };
    let filled =
        || body.split(|&own| own == delimiter).filter(|own| own.words().next().is_some()).count();
    delimiter != b'|' && count >= 3 && filled() <= count && filled() != 1
}
