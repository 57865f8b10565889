//! Names that tell one of a puzzle's rules or cells from all its others.

use super::{Rule, Rules};
use crate::grid::{Cell, Notation, words};

impl Rules {
    /// The name of `cell`. An extra cell has the one that its setter gave it, such as `VA1`.
    pub fn cell_name(&self, cell: Cell, notation: Notation) -> String {
        match !cell.is_on_board() && self.layers().has(cell) {
            true => self.layers().name(cell),
            false => notation.cell(cell),
        }
    }

    /// Names one of the [list](Self::list) by its start: `the arrow at A1`. If another of its kind
    /// starts there too, it gets as many more cells as tell them apart: `the arrow from A1 to C3`.
    pub fn title(&self, rule: &Rule, notation: Notation) -> String {
        let (shape, name) = (self.shape(), rule.name());
        let cell = |&cell: &Cell| self.cell_name(cell, notation);
        let cells = rule.cells(shape);
        let (Some(first), Some(last)) = (cells.first(), cells.last()) else {
            return format!("the {name}");
        };
        if let Rule::Sandwich(sandwich) = rule {
            let line = match (sandwich.edge.is_row(), notation) {
                (true, _) => format!("row {}", first.row() + 1),
                (false, Notation::A1) => format!("column {}", first.column_name()),
                (false, Notation::R1c1) => format!("column {}", first.column() + 1),
            };
            return format!("the {name} in {line}");
        }
        let alike = self.list().iter().filter(|other| other.name() == name);
        let mut others = Vec::from_iter(alike.map(|other| other.cells(shape)));
        others.retain(|other| other.first() == Some(first) && *other != cells);
        if others.is_empty() {
            return format!("the {name} at {}", cell(first));
        } else if cells.len() <= 2 {
            return format!("the {name} on {}", words::all(cells.iter().map(cell)));
        }
        others.retain(|other| other.last() == Some(last));
        let mut between = Vec::new();
        for (at, own) in cells[..cells.len() - 1].iter().enumerate() {
            if others.extract_if(.., |other| other.get(at) != Some(own)).count() > 0 {
                between.push(cell(own));
            }
        }
        let through = if between.is_empty() { "" } else { " through " };
        format!("the {name} from {}{through}{} to {}", cell(first), words::all(between), cell(last))
    }

    /// Names a rule where its demand does not follow, as in a list. That is its [title](Self::title),
    /// except that a given goes by its digits, and a jigsaw of several regions by none of them.
    pub(crate) fn name_of(&self, rule: &Rule, notation: Notation) -> String {
        match rule {
            Rule::Jigsaw(jigsaw) if jigsaw.0.len() > 1 => "the jigsaw".into(),
            Rule::Given(given) if !given.digits.is_empty() => {
                format!("{} in {}", words::any(&given.digits), self.cell_name(given.cell, notation))
            }
            _ => self.title(rule, notation),
        }
    }
}
