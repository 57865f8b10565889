//! Front and back matter, and setting it as pages.

use std::collections::BTreeMap;

use super::{
    LayoutError,
    drawing::{Align, Drawing, Rect},
    flow::{self, Block, LEADING, measure},
    font::Weight,
    frame::Frame,
    lettering::Setter,
    page::Content,
    prose,
};

/// The size of a title on a page of its own, in ems of running text, before it shrinks to fit.
const TITLE_SIZE: f32 = 3.0;
/// The most blocks on a title page, and characters in each.
const FEW: usize = 6;
const SHORT: usize = 120;
/// The share of a title page's spare height that is above its text.
const SINK: f32 = 0.36;

/// The pages that open a book, such as a title page, a copyright notice and how to play; or
/// those that close it.
///
/// With the feature `markdown`, it parses from Markdown.
#[derive(Clone, Debug)]
pub struct FrontMatter {
    /// The blocks between one page break and the next.
    pub(super) parts: Vec<Vec<Block>>,
    /// The first line on which each character stands.
    pub(super) characters: BTreeMap<char, usize>,
}

impl FrontMatter {
    /// Checks that the fonts can set it. An error calls it by its `end` of the book.
    pub(super) fn check(&self, setter: &Setter, end: &str) -> Result<(), LayoutError> {
        let unset = self.characters.iter().filter(|it| !setter.fonts.can_set(*it.0));
        let Some((character, line)) = unset.min_by_key(|it| it.1) else { return Ok(()) };
        setter.check(format_args!("the {end} matter: line {line}"), &character.to_string())
    }

    /// The heading that it starts with.
    pub(super) fn heading(&self) -> Option<String> {
        let first = self.parts.first()?.first().filter(|block| block.heading.is_some())?;
        Some(first.prose.text().replace('\n', " "))
    }

    /// Its pages. Only at the front may the first be a title page.
    pub(super) fn set(&self, frame: &Frame, is_front: bool) -> Vec<Content<'static>> {
        let mut pages = Vec::new();
        for blocks in &self.parts {
            let display = match pages[..] {
                _ if blocks.is_empty() => Some(Drawing::new()),
                [] if is_front && is_title(blocks) => {
                    title_page(frame, blocks, 0.0).ok().map(|it| it.0)
                }
                [Content::Display(_)] if is_copyright(blocks) => flow::at_foot(frame, blocks),
                _ => None,
            };
            match display {
                Some(page) => pages.push(Content::Display(page)),
                None => pages.extend(flow::pages(frame, blocks).into_iter().map(Content::Text)),
            }
        }
        pages
    }
}

/// Whether `blocks` are a main heading, perhaps a subtitle, and a few short paragraphs.
fn is_title(blocks: &[Block]) -> bool {
    let is_short = |block: &Block| block.depth == 0 && block.prose.text().chars().count() <= SHORT;
    blocks[0].heading == Some(0)
        && blocks.len() <= FEW
        && blocks.iter().all(is_short)
        && blocks.iter().skip(2).all(|block| block.heading.is_none())
}

fn is_copyright(blocks: &[Block]) -> bool {
    blocks.iter().all(|block| block.heading.is_none())
        && blocks.iter().any(|block| block.prose.text().contains('©'))
}

/// Sets the first of `blocks` large over a rule, and the others centred below. Returns the page,
/// and the room that is left under them, which is at least `kept` high.
pub(super) fn title_page(
    frame: &Frame,
    blocks: &[Block],
    kept: f32,
) -> Result<(Drawing, Rect), LayoutError> {
    let (area, em, title) = (measure(frame), frame.text_size, &blocks[0].prose);
    // The title shrinks until no word of it is broken, and it takes three lines at most.
    let text = title.text();
    let widest =
        text.split([' ', '\n']).map(|word| frame.setter.text(word, Weight::Bold, 1.0).width());
    let mut size = (0.99 * area.width / widest.fold(1.0, f32::max)).clamp(em, TITLE_SIZE * em);
    while size > em && title.wrap(frame.fonts(), size, area.width).len() > 3 {
        size = (size - 1.0).max(em);
    }
    let lines = title.balance(frame.fonts(), size, area.width);
    let mut rows = vec![(lines.len() as f32 * size * LEADING, lines, 2.4 * em)];
    for block in &blocks[1..] {
        let lines = block.centred(frame);
        rows.push((lines.len() as f32 * block.size(frame) * LEADING, lines, 0.9 * em));
    }
    let spare = area.height - kept - rows.iter().map(|(height, _, gap)| height + gap).sum::<f32>();
    if spare < 2.0 * em {
        return Err(LayoutError::Title(text));
    }
    let (mut page, mut rest) = (Drawing::new(), area.split(SINK * spare).1);
    for (index, (height, lines, gap)) in rows.into_iter().enumerate() {
        let (row, below) = rest.split(height);
        prose::stack(&mut page, lines, row, Align::Centre);
        if index == 0 {
            page.push(below.resized(5.0 * em, below.height).rule(0.4 * gap, 0.15 * em));
        }
        rest = below.split(gap).1;
    }
    Ok((page, rest))
}
