//! The serialised form of a board's view.

use serde::{Serialize, Serializer};

use super::{BoardView, CellView, Highlight, Ink};
use crate::{
    game::Colour,
    grid::{Cell, Digit, DigitSet},
    logic::{Candidate, Claim},
    rules::House,
};

impl Serialize for BoardView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let numbers = |digits: DigitSet| digits.iter().map(Digit::get).collect();
        let fields_of = |(cell, view): (Cell, &CellView)| CellFields {
            name: cell.to_string(),
            gap: self.shape().is_gap(cell),
            grids: self
                .shape()
                .subgrids()
                .iter()
                .filter(|it| it.contains(cell))
                .map(|it| it.name)
                .collect(),
            region: self.rules.region_of(cell),
            rules: self.rules_at(cell),
            digit: view.digit.map(|(digit, _)| digit.get()),
            ink: view.digit.map(|(_, ink)| ink),
            notes: numbers(view.notes),
            allowed: view.allowed.map(numbers),
            corners: numbers(view.corners),
            colours: view.colours.iter().collect(),
            highlight: view.highlight,
            pattern: numbers(view.pattern),
            removed: numbers(view.removed),
            placed: view.placed.map(Digit::get),
        };
        let end =
            |it: Candidate| LinkEnd { cell: self.shape().index_of(it.cell), digit: it.digit.get() };
        let link = |&(from, to): &(_, Claim)| LinkFields {
            from: end(from),
            to: end(to.candidate),
            holds: to.holds,
        };
        BoardFields {
            rules: self.rules.sentences(),
            size: self.shape().size(),
            side: self.shape().columns(),
            cells: self.shape().cells().zip(&self.cells).map(fields_of).collect(),
            complete: self.complete.iter().map(House::to_string).collect(),
            links: self.links.iter().map(link).collect(),
        }
        .serialize(serializer)
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "BoardView"))]
struct BoardFields {
    rules: Vec<String>,
    size: usize,
    side: usize,
    cells: Vec<CellFields>,
    complete: Vec<String>,
    links: Vec<LinkFields>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct LinkFields {
    from: LinkEnd,
    to: LinkEnd,
    holds: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct LinkEnd {
    cell: usize,
    digit: u8,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct CellFields {
    name: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    gap: bool,
    /// On a samurai, the names of those that hold it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    grids: Vec<&'static str>,
    /// A wall runs between two cells that differ in this.
    region: Option<usize>,
    rules: Vec<String>,
    digit: Option<u8>,
    ink: Option<Ink>,
    notes: Vec<u8>,
    /// The puzzle's own pencil marks, if the cell has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    allowed: Option<Vec<u8>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    corners: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    colours: Vec<Colour>,
    highlight: Option<Highlight>,
    pattern: Vec<u8>,
    removed: Vec<u8>,
    placed: Option<u8>,
}
