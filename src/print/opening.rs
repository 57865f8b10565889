//! The page that opens a chapter: its name, its numbers, its level, its rules and a worked grid.

use super::{
    LayoutError,
    chapter::Chapter,
    drawing::{Align, Drawing, Rect},
    figure,
    flow::{self, Block, LEADING},
    font::Weight,
    frame::Frame,
    front,
    grid::{Grid, Numerals},
    page::Content,
    prose::{self, Line, Prose},
    statement::Printed,
    words::Word,
};
use crate::create::Created;

// These are in ems of running text.
const PIPS_HEIGHT: f32 = 3.0;
/// Above an example, and between its two grids.
const GAP: f32 = 2.0;
/// The side of an example's cell, where there is room.
const CELL: f32 = 2.7;

/// The opening, and more pages if the rules are too long for it.
pub(super) fn pages(
    frame: &Frame,
    chapter: &Chapter,
) -> Result<Vec<Content<'static>>, LayoutError> {
    let numbers = Block::paragraph(&frame.setter.numbered(Word::Number, chapter.range()));
    let mut blocks = vec![Block::heading(chapter.name), Block { heading: Some(1), ..numbers }];
    blocks.extend(chapter.statement.paragraphs().iter().map(|it| Block::paragraph(it)));
    let examples =
        [CELL, 0.0].map(|cell| Example::new(frame, chapter, chapter.example.as_ref()?, cell));
    let mut tries = examples.iter().flatten().map(Some).chain([None]);
    if let Some(page) = tries.find_map(|example| page(frame, chapter, &blocks, example).ok()) {
        return Ok(vec![Content::Display(page)]);
    }
    let (title, rules) = blocks.split_at(2);
    let title = Content::Display(page(frame, chapter, title, None)?);
    Ok([title]
        .into_iter()
        .chain(flow::pages(frame, rules).into_iter().map(Content::Text))
        .collect())
}

fn page(
    frame: &Frame,
    chapter: &Chapter,
    blocks: &[Block],
    example: Option<&Example>,
) -> Result<Drawing, LayoutError> {
    let pips = if chapter.level.is_some() { PIPS_HEIGHT * frame.text_size } else { 0.0 };
    let below = example.map_or(0.0, |it| pips + it.height(frame));
    let (mut page, rest) = front::title_page(frame, blocks, below)?;
    let (row, rest) = rest.split(pips.min(rest.height));
    if let Some(level) = chapter.level {
        figure::draw_pips(&mut page, level, row.resized(figure::pips_width(row), row.height));
    }
    example.into_iter().for_each(|example| example.draw(&mut page, frame, rest));
    Ok(page)
}

/// A puzzle beside its solution, or the solution alone where two grids are too wide.
struct Example<'a> {
    heading: Vec<Line>,
    grids: Vec<Grid<'a>>,
    symbols: Option<&'a [char]>,
    side: f32,
}

impl<'a> Example<'a> {
    /// With cells of so many ems, or the nearest that fit and can be read.
    fn new(frame: &Frame, chapter: &Chapter<'a>, made: &'a Created, cell: f32) -> Option<Self> {
        let (em, width) = (frame.text_size, flow::measure(frame).width);
        let grid = |solution| Grid::new(&made.puzzle, solution, frame.style);
        let (puzzle, solution) = (grid(None), grid(Some(&made.solution)));
        let (least, half) = (puzzle.least_side(), (width - GAP * em) / 2.0);
        let side = (cell * em * puzzle.cells_across()).min(half).max(least);
        let grids = if side <= half { vec![puzzle, solution] } else { vec![solution] };
        let largest =
            chapter.printed().flatten().filter_map(|it| it.symbols).max_by_key(|it| it.len());
        let symbols = largest.and_then(|it| it.get(..made.puzzle.shape().size()));
        let heading =
            Printed { puzzle: &made.puzzle, symbols }.with_digits(frame.setter, Word::Example);
        let heading = Prose::plain(&heading, Weight::Bold).balance(frame.fonts(), em, width);
        (side <= width).then_some(Self { heading, grids, symbols, side })
    }

    fn height(&self, frame: &Frame) -> f32 {
        (GAP + self.heading.len() as f32 * LEADING) * frame.text_size + self.side
    }

    fn draw(&self, out: &mut Drawing, frame: &Frame, area: Rect) {
        let (em, count) = (frame.text_size, self.grids.len());
        let (heading, rest) =
            area.split(0.7 * GAP * em).1.split(self.heading.len() as f32 * LEADING * em);
        prose::stack(out, self.heading.clone(), heading, Align::Centre);
        let (row, _) = rest.split(0.3 * GAP * em).1.split(self.side);
        let row = row.resized(count as f32 * (self.side + GAP * em), self.side);
        for (index, grid) in self.grids.iter().enumerate() {
            let room = row.part(1, count, index).resized(self.side, self.side);
            grid.draw(out, room, Numerals { fonts: frame.fonts(), symbols: self.symbols });
        }
    }
}
