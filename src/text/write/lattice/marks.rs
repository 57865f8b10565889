//! Putting each kind of mark on the lattice.

use super::{Lattice, Point, Sign, SignKind};
use crate::{
    grid::Cell,
    rules::{self, Mark, Rule, is_connected},
};

/// The symbols for a step to each cell around, in reading order, in Unicode and in ASCII.
type Steps = [&'static str; 2];

const THERMO: Steps = ["⇖⇑⇗⇐ ⇒⇙⇓⇘", r"\^/< >/v\"];
const ARROW: Steps = ["↖↑↗← →↙↓↘", r"\^/< >/v\"];
const LINE: Steps = ["╲║╱═ ═╱║╲", r"\*/* */*\"];
const INEQUALITY: Steps = [" ∧ < > ∨ ", " ^ < > v "];

const BULB: [[char; 2]; 2] = [['▐', '▌'], ['{', '}']];
const CIRCLE: [[char; 2]; 2] = [['(', ')']; 2];
const ODD: [[char; 2]; 2] = [['◖', '◗'], ['!', '!']];
const EVEN: [[char; 2]; 2] = [['⟦', '⟧'], ['%', '%']];

// What each drawing means, in Unicode and in ASCII.
const TINT_KEY: [&str; 2] =
    ["Shaded cells are tinted, or have ░ at their sides.", "Shaded cells have ~ at their sides."];
const DIAGONAL_KEY: [&str; 2] = ["A diagonal runs along ╲ or ╱.", r"A diagonal runs along \ or /."];
const CAGE_KEY: [&str; 2] = [
    "A cage has no lines inside, and its total is on its top edge. A box's wall is dotted where it runs through a cage.",
    "A cage has no lines inside, and its total is on its top edge. A box's wall is # or =, and dotted where it runs through a cage.",
];
pub(super) const TARGET_KEY: [&str; 2] = [
    "A cage is walled, and has its number and sign on its top edge.",
    "A cage is walled, and has its number and sign on its top edge: x for times, and / for divided by.",
];
const THERMO_KEY: [&str; 2] = [
    "A thermometer starts at its bulb ▐ ▌ and follows ⇒.",
    r"A thermometer starts at its bulb { } and follows > < ^ v \ /.",
];
const ARROW_KEY: [&str; 2] = [
    "An arrow starts at its circle ( ) and follows →.",
    r"An arrow starts at its circle ( ) and follows > < ^ v \ /.",
];
const DOT_KEY: [&str; 2] =
    ["A white dot is ○ and a black one ●.", "A white dot is o and a black one @."];
const ODD_KEY: [&str; 2] = ["A grey circle is ◖ ◗.", "A grey circle is ! !."];
const EVEN_KEY: [&str; 2] = ["A grey square is ⟦ ⟧.", "A grey square is % %."];

impl Lattice {
    /// Draws what it can of a `mark` of the rule with this `number` in the list, and returns whether
    /// a player can read all of it from that.
    pub(super) fn draw(&mut self, number: usize, mark: &Mark) -> bool {
        match mark {
            Mark::Shade(cells) => self.shade(cells),
            Mark::Cage { .. } if self.undrawn.contains(&number) => false,
            Mark::Cage { .. } => {
                self.explain(CAGE_KEY);
                true
            }
            &Mark::Diagonal([from, to]) => {
                let (size, falls) =
                    (self.shape().rows(), (from.row() < to.row()) == (from.column() < to.column()));
                let cell = |row| Cell::new(row, if falls { row } else { size - 1 - row });
                let cells = Vec::from_iter((0..size).map(cell));
                self.path(&cells, LINE, SignKind::Other);
                // A tint can mean only one thing.
                if self.shades.is_empty() && !self.has(|rule| matches!(rule, Rule::Thermo(_))) {
                    self.tint(&cells);
                }
                self.explain(DIAGONAL_KEY);
                true
            }
            Mark::Thermo(cells) => {
                self.explain(THERMO_KEY);
                if self.shades.is_empty() {
                    self.tint(cells);
                }
                self.enclose(cells[0], BULB) & self.path(cells, THERMO, SignKind::Thermo)
            }
            Mark::Arrow { bulb, line } => self.arrow(bulb, line),
            &Mark::Parity { cell, is_odd } => {
                self.explain(if is_odd { ODD_KEY } else { EVEN_KEY });
                self.enclose(cell, if is_odd { ODD } else { EVEN })
            }
            &Mark::Edge(cells, sign) => self.edge(cells, sign),
            Mark::Line { cells, .. } => {
                // All lines look alike, so words must say which kind this is.
                self.path(cells, LINE, SignKind::Other);
                false
            }
            _ => false,
        }
    }

    fn shade(&mut self, cells: &[Cell]) -> bool {
        let stands_apart = self.shades.iter().all(|(other, &count)| match cells.contains(other) {
            true => count == 1,
            false => !cells.iter().any(|own| own.touches(*other)),
        });
        self.tint(cells);
        self.explain(TINT_KEY);
        stands_apart && is_connected(cells)
    }

    fn arrow(&mut self, bulb: &[Cell], line: &[Cell]) -> bool {
        self.explain(ARROW_KEY);
        // Arrows that meet beyond their circles cannot be told apart.
        let meets_another = line.iter().any(|&cell| self.has_step_around(cell));
        let Some(&start) = bulb.last() else { return false };
        let is_drawn = self.enclose(start, CIRCLE)
            & self.path(&[&[start], line].concat(), ARROW, SignKind::Other);
        is_drawn && !meets_another && bulb.len() == 1
    }

    /// Whether some arrow leads into or out of `cell`, or past one of its corners.
    fn has_step_around(&self, cell: Cell) -> bool {
        let Point { y, x } = Point::of(cell);
        ARROW[0].chars().zip(ARROW[0].chars().rev()).enumerate().any(|(at, (out, back))| {
            let sign = self.sign(Point { y: y + at / 3 - 1, x: x + at % 3 - 1 });
            sign.is_some_and(|sign| [out, back].contains(&sign.symbols[0]))
        })
    }

    fn edge(&mut self, cells: [Cell; 2], sign: rules::Sign) -> bool {
        let (symbols, kind, says_all) = match sign {
            rules::Sign::WhiteDot(number) => (['○', 'o'], SignKind::Dot, number.is_none()),
            rules::Sign::BlackDot(number) => (['●', '@'], SignKind::Dot, number.is_none()),
            rules::Sign::Letter(letter) => ([letter; 2], SignKind::Other, true),
            rules::Sign::Greater => {
                // In ASCII it could be taken for a step.
                let has_steps = self.has(|rule| matches!(rule, Rule::Thermo(_) | Rule::Arrow(_)));
                return self.path(&cells, INEQUALITY, SignKind::Other) && !has_steps;
            }
        };
        if kind == SignKind::Dot {
            self.explain(DOT_KEY);
        }
        self.put(cells, Sign { symbols, kind }) && says_all
    }

    fn path(&mut self, cells: &[Cell], steps: Steps, kind: SignKind) -> bool {
        let mut is_whole = true;
        for pair in cells.windows(2) {
            let way = |of: fn(Cell) -> usize| {
                (of(pair[1]) + 1).checked_sub(of(pair[0])).filter(|&way| way < 3)
            };
            is_whole &= match (way(Cell::row), way(Cell::column)) {
                (Some(down), Some(right)) if pair[0] != pair[1] => {
                    let symbols = steps.map(|all| all.chars().nth(3 * down + right).unwrap_or(' '));
                    self.put([pair[0], pair[1]], Sign { symbols, kind })
                }
                _ => false,
            };
        }
        is_whole
    }

    /// Puts `sign` between two cells that are next to each other, unless another is there.
    fn put(&mut self, cells: [Cell; 2], sign: Sign) -> bool {
        let [one, other] = cells.map(Point::of);
        let between = Point { y: one.y.midpoint(other.y), x: one.x.midpoint(other.x) };
        *self.signs.entry(between).or_insert(sign) == sign
    }

    fn enclose(&mut self, cell: Cell, sides: [[char; 2]; 2]) -> bool {
        *self.cells.entry(cell).or_default().sides.get_or_insert(sides) == sides
    }

    fn tint(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.cells.entry(cell).or_default().is_tinted = true);
    }

    fn has(&self, is_sought: fn(&Rule) -> bool) -> bool {
        self.rules.list().iter().any(is_sought)
    }

    pub(super) fn explain(&mut self, meaning: [&'static str; 2]) {
        if !self.key.contains(&meaning) {
            self.key.push(meaning);
        }
    }
}
