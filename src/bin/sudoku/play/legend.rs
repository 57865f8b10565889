//! The rules of a puzzle in words, to go with its drawing.

use sudoku_dlx::{
    Cell,
    game::BoardView,
    text::lattice::{Charset, Lattice},
};

use super::page::Page;

/// Whether the board has rules that a player must be told.
pub fn is_needed(board: &BoardView) -> bool {
    !board.rules().is_classic()
}

/// The rules in words, the houses first. Here it is the walls that are dashed, not the cages.
pub fn sentences(lattice: &Lattice) -> Vec<String> {
    lattice.rules().sentences().iter().map(|it| it.replace("dashed cage", "cage")).collect()
}

/// All that a player needs beside the board: the rules, what the symbols mean, and whatever could
/// not be drawn. A paragraph a line.
pub fn text(lattice: &Lattice, charset: Charset) -> String {
    let mut lines = sentences(lattice);
    lines.extend(lattice.key(charset).map(String::from));
    if lattice.undrawn().len() > 0 {
        lines.push("\n# Not drawn in full".to_owned());
        lines.extend(lattice.undrawn());
    }
    lines.join("\n")
}

/// The rules at `cell`, the legend, and then each rule with its cells, for those who listen.
pub fn page(lattice: &Lattice, charset: Charset, board: &BoardView, cell: Option<Cell>) -> Page {
    let (shape, mut sections) = (lattice.shape(), Vec::new());
    let mut add = |heading: &str, text: String| {
        sections.extend((!text.is_empty()).then(|| format!("# {heading}\n{text}\n")));
    };
    if let Some(cell) = cell {
        add(&format!("At {cell}"), board.rules_at(cell).join("\n"));
    }
    add("The whole puzzle", text(lattice, charset));
    let local = lattice.rules().list().iter().filter(|rule| !rule.cells(shape).is_empty());
    add("Rule by rule", Vec::from_iter(local.map(|rule| rule.sentence(shape))).join("\n"));
    Page { title: "The rules of this puzzle", text: sections.join("\n") }
}
