//! Where the board, its cells, the side panel and the messages go on a terminal of any size.
//!
//! ```text
//!       A   B        PANEL
//!     ┏━━━━━━━┳━
//!   1 ┃ 5 │   ┃      The board is drawn at the largest scale that fits.
//!     ┃───┼───┃─     If none does, it scrolls under its letters and numbers.
//!   messages         They go under the panel if the board leaves them too few rows.
//! ```

use ratatui::layout::{Constraint, Rect};
use sudoku_dlx::{
    Cell,
    text::lattice::{Lattice, Point, Stroke},
};

/// Columns for the row numbers and their ticks.
pub const LABEL_WIDTH: u16 = 3;
const PANEL_WIDTH: u16 = 19;
/// The panel's full height, which a small board does not shorten.
const PANEL_HEIGHT: u16 = 20;
/// The most columns between the board and the panel.
const MAX_GAP: u16 = 4;
const MIN_MESSAGE_ROWS: u16 = 2;
const MAX_MESSAGE_ROWS: u16 = 5;
/// Messages under a small board are still this wide.
const MIN_MESSAGE_WIDTH: u16 = 78;

/// The width of messages under the panel.
const MIN_SIDE_WIDTH: u16 = 38;
const MAX_SIDE_WIDTH: u16 = 50;

/// A cell's width and height, and whether lines run between cells as well as between boxes.
/// Largest first.
const SCALES: [(u16, u16, bool); 6] =
    [(7, 3, true), (5, 1, true), (3, 1, true), (5, 1, false), (4, 1, false), (3, 1, false)];

/// The places of the cells and lines along one side of the board.
#[derive(Clone, Copy)]
pub struct Axis {
    /// The length of one cell.
    pub cell: u16,
    cells: u16,
    /// A bit for each cell that has a line before it, and one for the line after the last.
    lines: u64,
    pub ruled: bool,
    /// Blank columns at the start of each box.
    pub padding: u16,
}

impl Axis {
    /// Where cell `index` starts.
    pub fn start(self, index: usize) -> u16 {
        let lines = (self.lines << (63 - index)).count_ones() as u16;
        index as u16 * self.cell + lines * (1 + self.padding)
    }

    /// Where the line before cell `index` runs, if there is one.
    fn line_before(self, index: usize) -> u16 {
        self.start(index) - self.padding - 1
    }

    pub fn length(self) -> u16 {
        self.line_before(self.cells.into()) + 1
    }

    /// For each place along the axis, its coordinate on the lattice.
    pub fn coordinates(self) -> Vec<usize> {
        let mut coordinates = Vec::new();
        for index in 0..=usize::from(self.cells) {
            coordinates.extend((self.lines >> index & 1 == 1).then_some(2 * index));
            coordinates.resize(usize::from(self.start(index) + self.cell), 2 * index + 1);
        }
        coordinates.truncate(self.length().into());
        coordinates
    }

    /// The nearest offset to `offset` at which a window of `room` stays on the board, and shows
    /// cell `index` with a margin.
    pub fn scroll(self, offset: u16, room: u16, index: Option<usize>) -> u16 {
        let margin = 2 * self.cell;
        let showing = |start: u16| {
            let least = (start + self.cell + margin).saturating_sub(room);
            offset.max(least).min(start.saturating_sub(margin))
        };
        index.map_or(offset, |index| showing(self.start(index))).min(self.length() - room)
    }
}

pub struct Panes {
    pub across: Axis,
    pub down: Axis,
    /// The part of the board that shows, without its letters and numbers.
    pub window: Rect,
    pub panel: Rect,
    pub messages: Rect,
}

impl Panes {
    /// The largest board that leaves a hint room, or else the largest that shows whole.
    pub fn new(area: Rect, lattice: &Lattice) -> Self {
        let scales = SCALES.into_iter().filter(|scale| scale.2 || !lattice.needs_all_lines());
        let mut choices: Vec<_> =
            scales.map(|scale| Self::at_scale(area, axes(lattice, scale))).collect();
        let whole = || choices.iter().enumerate().filter(|(_, panes)| !panes.scrolls());
        let roomy = whole().find(|(_, panes)| is_roomy(panes.messages));
        let chosen = roomy.or(whole().next()).map_or(choices.len() - 1, |(index, _)| index);
        choices.swap_remove(chosen)
    }

    fn at_scale(area: Rect, (across, down): (Axis, Axis)) -> Self {
        let room_across = area.width.saturating_sub(LABEL_WIDTH + 1 + PANEL_WIDTH);
        let room_down = area.height.saturating_sub(1 + MIN_MESSAGE_ROWS);
        let (width, height) = (across.length().min(room_across), down.length().min(room_down));
        let gap = (1 + (room_across - width) / 2).min(MAX_GAP);
        let upper_height = (height + 1).max(PANEL_HEIGHT.min(room_down + 1));
        let whole = area.centered_vertically(Constraint::Length(upper_height + MAX_MESSAGE_ROWS));

        let with_side = |side_width: u16| {
            let upper = whole
                .centered_horizontally(Constraint::Length(LABEL_WIDTH + width + gap + side_width));
            let text_width = upper.width.max(MIN_MESSAGE_WIDTH).min(area.width.saturating_sub(2));
            let lower = whole.centered_horizontally(Constraint::Length(text_width));
            let top = upper.y + (upper_height - height).div_ceil(2);
            let window = Rect::new(upper.x + LABEL_WIDTH, top, width, height);
            let panel = Rect::new(window.right() + gap, upper.y, PANEL_WIDTH, upper_height);
            let messages = Rect { y: panel.bottom(), height: whole.height - upper_height, ..lower };
            Self { across, down, window, panel, messages }
        };
        let below = with_side(PANEL_WIDTH);
        let side_width = (room_across + PANEL_WIDTH - width - gap).min(MAX_SIDE_WIDTH);
        let side = Rect::new(0, 0, side_width, upper_height.saturating_sub(PANEL_HEIGHT));
        if is_roomy(below.messages) || !is_roomy(side) {
            return below;
        }
        let beside = with_side(side_width);
        let panel = Rect { height: PANEL_HEIGHT, ..beside.panel };
        Self { panel, messages: Rect { x: panel.x, y: panel.bottom(), ..side }, ..beside }
    }

    /// Where `cell` lies, from the corner of the whole board.
    pub fn place(&self, cell: Cell) -> Rect {
        let Self { across, down, .. } = self;
        Rect::new(across.start(cell.column()), down.start(cell.row()), across.cell, down.cell)
    }

    pub fn scrolls(&self) -> bool {
        self.window.width < self.across.length() || self.window.height < self.down.length()
    }

    /// The columns and rows of a terminal on which this board would not scroll.
    pub fn needs(&self) -> (u16, u16) {
        (
            LABEL_WIDTH + self.across.length() + 1 + PANEL_WIDTH,
            1 + self.down.length() + MIN_MESSAGE_ROWS,
        )
    }
}

/// Whether the longer hints fit, with their question.
fn is_roomy(messages: Rect) -> bool {
    messages.width >= MIN_SIDE_WIDTH && messages.height >= 4 && messages.area() >= 300
}

fn axes(lattice: &Lattice, (width, height, ruled): (u16, u16, bool)) -> (Axis, Axis) {
    let (size, side) = (lattice.shape().size(), lattice.shape().columns());
    // A cage's total must show whole.
    let width = width.max(lattice.total_width() as u16 | 1);
    let lines = |edge: fn(usize) -> Point| {
        let has_line = |&index: &usize| ruled || lattice.stroke(edge(2 * index)) == Stroke::Wall;
        (0..=side).filter(has_line).map(|index| 1 << index).sum()
    };
    // Two digits and a mark fill a narrow cell, and would touch the line on their left.
    let (cells, padding) = (side as u16, u16::from(!ruled && width == 3 && size > 9));
    (
        Axis { cell: width, cells, lines: lines(|x| Point { y: 1, x }), ruled, padding },
        Axis { cell: height, cells, lines: lines(|y| Point { y, x: 1 }), ruled, padding: 0 },
    )
}

#[cfg(test)]
mod tests {
    use sudoku_dlx::{Shape, rules::Rules};

    use super::{super::MIN_SIZE, *};

    fn panes(area: Rect, shape: Shape) -> Panes {
        Panes::new(area, &Lattice::new(&Rules::classic(shape)))
    }

    #[test]
    fn a_hint_has_room_in_any_usual_window() {
        for (width, height) in (80..200).step_by(3).flat_map(|w| (24..60).map(move |h| (w, h))) {
            let messages = panes(Rect::new(0, 0, width, height), Shape::CLASSIC).messages;
            assert!(messages.height >= 4 && messages.area() >= 300, "{width}x{height}");
        }
    }

    #[test]
    fn the_parts_never_overlap_and_the_cursor_always_shows() {
        for shape in Shape::all() {
            for (width, height) in [MIN_SIZE, (57, 19), (80, 24), (81, 25), (120, 40), (400, 300)] {
                let area = Rect::new(0, 0, width, height);
                let Panes { across, window, panel, messages, .. } = panes(area, shape);
                assert!([window, panel, messages].iter().all(|&part| area.union(part) == area));
                assert!(
                    !window.intersects(panel)
                        && !window.intersects(messages)
                        && !panel.intersects(messages)
                );
                assert!(messages.height >= MIN_MESSAGE_ROWS);
                for column in 0..shape.size() {
                    let left = across.start(column) - across.scroll(40, window.width, Some(column));
                    assert!(left + across.cell <= window.width);
                }
            }
        }
    }

    #[test]
    fn the_usual_sizes_fit_80_by_24() {
        for size in [4, 6, 8, 9, 12, 16] {
            let shape = Shape::of_size(size).unwrap();
            assert!(!panes(Rect::new(0, 0, 80, 24), shape).scrolls(), "{shape}");
        }
    }
}
