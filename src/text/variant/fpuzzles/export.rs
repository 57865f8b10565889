//! The JSON that is being written, and the drawings that go with its keys.

use serde_json::{Value, json};

use super::keys;
use crate::{
    grid::{Cell, DigitSet, Puzzle, Shape},
    rules::Rule,
    text::variant::boxes,
};

/// The keys of lines that SudokuPad does not draw by itself, each with its customary colour, and
/// the name by which the scripts that add these keys to f-puzzles know their own drawings.
const DRAWN_LINES: [(&str, &str, &str); 10] = [
    ("renban", "#F067F0", "Renban"),
    ("whispers", "#67F067", "Whispers"),
    ("regionsumline", "#2ECBFF", "Region Sum Line"),
    ("entropicline", "#FFCCAA", "Entropic Line"),
    ("modularline", "#33BBAA", "Modular Line"),
    ("zipperline", "#B49BEB", "Zipper Line"),
    ("nabner", "#C9C883", "Nabner"),
    ("lockout", "#AABEEF", "Lockout"),
    ("doublearrow", "#C54B8B", "Double Arrow"),
    ("slowthermometer", "#D9B38C", "Slow Thermometer"),
];

/// The customary colour of a whisper whose gap is one less than the usual.
const DUTCH_ORANGE: &str = "#FF9A00";

pub(super) struct Export {
    pub json: Value,
    /// The size, with the boxes that the format takes for granted.
    pub shape: Shape,
}

impl Export {
    /// The givens and the marks of `puzzle`, in these `regions`.
    pub fn new(puzzle: &Puzzle, shape: Shape, regions: &[Vec<Cell>]) -> Self {
        let (size, has_defaults) = (shape.size(), regions == boxes::of(shape));
        let mut this = Self {
            json: json!({ "size": size, "grid": vec![vec![json!({}); size]; size] }),
            shape,
        };
        for cell in shape.cells() {
            let mut fields = this.allow(cell, puzzle.allowed(cell));
            if !has_defaults {
                fields["region"] = regions.iter().position(|region| region.contains(&cell)).into();
            }
            this.json["grid"][cell.row()][cell.column()] = fields;
        }
        this
    }

    /// The fields of a `cell` that allows these `digits`.
    fn allow(&mut self, cell: Cell, digits: DigitSet) -> Value {
        let values: Vec<u8> = digits.iter().map(|digit| digit.get()).collect();
        let every_other =
            |first| values.iter().copied().eq((first..=self.shape.size() as u8).step_by(2));
        let parities: &[&str] = match values[..] {
            _ if values.len() == self.shape.size() => &[],
            [value] => return json!({ "value": value, "given": true }),
            // An empty list of marks would allow every digit.
            [] => &["odd", "even"],
            _ if every_other(1) => &["odd"],
            _ if every_other(2) => &["even"],
            // Solvers read the first key, and SudokuPad shows only the second.
            _ => return json!({ "givenPencilMarks": values, "centerPencilMarks": values }),
        };
        parities.iter().for_each(|key| self.push(key, json!({ "cell": name(cell) })));
        json!({})
    }

    pub fn set(&mut self, key: &str) {
        self.json[key] = true.into();
    }

    pub fn push(&mut self, key: &str, clue: Value) {
        match &mut self.json[key] {
            Value::Array(list) => list.push(clue),
            unset => *unset = json!([clue]),
        }
    }

    /// Adds a clue that has `cells`, and perhaps a `value`.
    pub fn group(&mut self, key: &str, cells: &[Cell], value: Option<impl ToString>) {
        self.push(key, with_value(json!({ "cells": names(cells) }), value));
    }

    /// Adds a line that SudokuPad draws by itself, or that is not to be seen.
    pub fn undrawn_line(&mut self, key: &str, cells: &[Cell], value: Option<u32>) {
        self.push(key, with_value(json!({ "lines": [names(cells)] }), value));
    }

    pub fn line(&mut self, key: &str, cells: &[Cell], value: Option<u32>) {
        self.undrawn_line(key, cells, value);
        // An inequality gets a sign in place of its line.
        if key == "slowthermometer" && matches!(keys::slow_thermo(self.shape, cells), Rule::Dot(_))
        {
            return;
        }
        if let Some(&(_, colour, source)) = DRAWN_LINES.iter().find(|(own, ..)| *own == key) {
            let is_dutch = key == "whispers" && value == Some((self.shape.size() as u32 - 1) / 2);
            let colour = if is_dutch { DUTCH_ORANGE } else { colour };
            self.push(
                "line",
                json!({ "lines": [names(cells)], "outlineC": colour, "width": 0.25, "fromConstraint": source }),
            );
            let (drawing, ends, side, angle) = match (key, cells) {
                ("lockout", &[first, .., last]) => ("rectangle", vec![first, last], 0.55, 45),
                ("doublearrow", &[first, .., last]) => ("circle", vec![first, last], 0.85, 0),
                ("slowthermometer", &[first, ..]) => ("circle", vec![first], 0.85, 0),
                _ => return,
            };
            for end in ends {
                let fields = json!({
                    "cells": [name(end)], "baseC": "#F4F4F4", "outlineC": colour,
                    "width": side, "height": side, "angle": angle, "fromConstraint": source,
                });
                self.push(drawing, fields);
            }
        }
    }

    pub fn arrow(&mut self, bulb: &[Cell], line: &[Cell]) {
        let line = names(&keys::arrow_line(bulb, line));
        self.push("arrow", json!({ "cells": names(bulb), "lines": [line] }));
    }

    /// Adds an indexing cell. SudokuPad tints it only for a cage with such a source.
    pub fn indexer(&mut self, key: &str, cell: Cell) {
        let (colour, source) = match key {
            "rowindexer" => ("#7CC77C", "Row Indexer"),
            "columnindexer" => ("#C77C7C", "Column Indexer"),
            _ => ("#7C7CC7", "Box Indexer"),
        };
        let cells = [name(cell)];
        self.push(key, json!({ "cells": cells }));
        self.push("cage", json!({ "cells": cells, "outlineC": colour, "fromConstraint": source }));
    }

    /// Writes a line's tag, or an inequality sign, between two cells.
    pub fn label(&mut self, cells: &[Cell; 2], label: &str) {
        let size = if label.starts_with(char::is_alphabetic) { 0.4 } else { 0.7 };
        let fields =
            json!({ "cells": names(cells), "value": label, "fontC": "#000000", "size": size });
        self.push("text", fields);
    }

    /// Makes each of `cells` a clone of the one before it.
    pub fn clones(&mut self, cells: &[Cell]) {
        let (cells, clones) = (names(&cells[..cells.len() - 1]), names(&cells[1..]));
        self.push("clone", json!({ "cells": cells, "cloneCells": clones }));
    }
}

fn with_value(mut fields: Value, value: Option<impl ToString>) -> Value {
    if let Some(value) = value {
        fields["value"] = value.to_string().into();
    }
    fields
}

pub(super) fn name(cell: Cell) -> String {
    format!("R{}C{}", cell.row() + 1, cell.column() + 1)
}

pub(super) fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}
