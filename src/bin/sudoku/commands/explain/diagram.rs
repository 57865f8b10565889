//! Draws a position with a step marked on it. The marks stand by themselves; colour adds to them.
//!
//! ```text
//!     A    B   C
//!   ┌────────────
//! 1 │ *38  5   12-8     a cell of the pattern; a filled cell; a cell that loses its 8
//! 2 │ [7]  .   .        the digit to place; holes whose candidates do not matter
//! ```

use std::fmt::{self, Display};

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use sudoku_dlx::{
    Cell, Digit, DigitSet,
    logic::{Candidate, Claim, Position, Step, Technique},
    text::lattice::{Frame, Lattice, Pen},
};

use crate::console;

const FILLED: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const PATTERN: Style = AnsiColor::Cyan.on_default().bold();
/// A candidate that a chain makes false. Those that it makes true are drawn as the pattern.
const DENIED: Style = AnsiColor::Magenta.on_default().bold();
const PLACED: Style = AnsiColor::Green.on_default().bold();
const REMOVED: Style = AnsiColor::Red.on_default().bold();
/// The ground of the houses to look at, and an ink that shows on it whatever the terminal's own.
const HOUSE: (Ansi256Color, Ansi256Color) = (Ansi256Color(237), Ansi256Color(253));

/// The largest board whose digits need no commas, and that has room for all its candidates.
const COMPACT: usize = 9;

pub struct Diagram<'a> {
    /// The regions and the cages.
    lattice: &'a Lattice,
    position: &'a Position,
    step: Option<&'a Step>,
    colour: bool,
}

/// What a cell shows: runs of ASCII text, each in its style.
type Label = Vec<(Style, String)>;

fn width(label: &Label) -> usize {
    label.iter().map(|(_, text)| text.len()).sum()
}

impl<'a> Diagram<'a> {
    pub fn new(
        lattice: &'a Lattice,
        position: &'a Position,
        step: Option<&'a Step>,
        colour: bool,
    ) -> Self {
        Self { lattice, position, step, colour }
    }

    fn number(&self, digit: Digit) -> u32 {
        self.lattice.shape().number_of(digit)
    }

    fn label(&self, cell: Cell) -> Label {
        let digit = self.position.board().get(cell);
        match (digit, self.step) {
            _ if self.lattice.shape().is_gap(cell) => Vec::new(),
            // A hidden single is seen from where its digit stands already.
            (Some(digit), Some(step)) if is_single(step) && step.digits().contains(digit) => {
                vec![(PATTERN, self.number(digit).to_string())]
            }
            (Some(digit), _) => vec![(FILLED, self.number(digit).to_string())],
            (None, Some(step)) => self.hole(cell, step),
            (None, None) => vec![(FAINT, ".".into())],
        }
    }

    fn hole(&self, cell: Cell, step: &Step) -> Label {
        if let Some(placed) = step.placement().filter(|placed| placed.cell == cell) {
            return vec![(PLACED, format!("[{}]", self.number(placed.digit)))];
        }
        let removals = step.removals().iter().filter(|removal| removal.cell == cell);
        let removed: DigitSet = removals.map(|removal| removal.digit).collect();
        let in_pattern = step.cells().contains(&cell);
        let is_compact = self.position.board().shape().size() <= COMPACT;
        if is_single(step) || !(is_compact || in_pattern || !removed.is_empty()) {
            return vec![(FAINT, ".".into())];
        }
        let mut label = Label::from_iter(in_pattern.then(|| (PATTERN, "*".into())));
        // Where digits need commas, each that goes has its own minus: `15-16` would read as a range.
        let [comma, first_minus, minus] =
            if is_compact { ["", "-", ""] } else { [",", ",-", ",-"] };
        for (index, digit) in (self.position.candidates(cell) - removed).iter().enumerate() {
            let gap = if index == 0 { "" } else { comma };
            label.push((
                ink(step, Candidate { cell, digit }),
                format!("{gap}{}", self.number(digit)),
            ));
        }
        for (index, digit) in removed.iter().enumerate() {
            label.push((
                REMOVED,
                format!("{}{}", if index == 0 { first_minus } else { minus }, self.number(digit)),
            ));
        }
        label
    }

    /// `label` padded to `room` columns.
    fn paint(&self, cell: Cell, label: &Label, room: usize) -> String {
        let is_lit = self.step.is_some_and(|step| step.area().contains(&cell));
        let run = |style: Style, text: &str| {
            let style = match (self.colour, is_lit) {
                (false, _) => Style::new(),
                (true, false) => style,
                (true, true) => style
                    .bg_color(Some(HOUSE.0.into()))
                    .fg_color(style.get_fg_color().or(Some(Color::from(HOUSE.1)))),
            };
            format!("{style}{text}{style:#}")
        };
        let text: String = label.iter().map(|(style, text)| run(*style, text)).collect();
        let spare = room - width(label);
        let [before, after] = [spare / 2, spare.div_ceil(2)].map(|spaces| " ".repeat(spaces));
        run(Style::new(), &before) + &text + &run(Style::new(), &after)
    }
}

/// Whether the step can be seen without candidates.
fn is_single(step: &Step) -> bool {
    step.placement().is_some() && step.technique() <= Technique::HiddenSingleLine
}

/// The style of a candidate that stays.
fn ink(step: &Step, candidate: Candidate) -> Style {
    let mut claims = step.chains().iter().flatten().map(|link| link.claim);
    match claims.find(|claim| claim.candidate == candidate) {
        Some(Claim { holds: true, .. }) => PATTERN,
        Some(Claim { holds: false, .. }) => DENIED,
        None if step.chains().is_empty()
            && step.cells().contains(&candidate.cell)
            && step.digits().contains(candidate.digit) =>
        {
            PATTERN
        }
        None => FAINT,
    }
}

impl Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, notation) = (self.lattice.shape(), console::notation());
        let labels: Vec<Label> = shape.cells().map(|cell| self.label(cell)).collect();
        // A digit with a space each side is as wide as `[7]`, so boards of singles keep one shape.
        let least = (notation.row(shape.rows() - 1).len() + 2).max(self.lattice.total_width());
        let spaces = if self.step.is_none_or(is_single) { 0 } else { 2 };
        let room = |column: usize, _| {
            let widths = labels.iter().skip(column).step_by(shape.columns()).map(width);
            widths.map(|width| width + spaces).fold(least, usize::max)
        };
        let frame = Frame::new(self.lattice, Pen::Pretty, room).row_names(notation, 0);
        let heading = frame.heading(|column, room| format!("{:^room$}", notation.column(column)));
        let board = frame.draw(|cell, room| self.paint(cell, &labels[shape.index_of(cell)], room));
        write!(f, "{heading}\n{board}")
    }
}
