//! The JSON that is being written, and the drawings that go with its keys.

use serde_json::{Value, json};

use super::keys;
use crate::{
    grid::{Cell, DigitSet, Puzzle, Shape},
    rules::Edge,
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

    pub fn line(&mut self, key: &str, cells: &[Cell], value: Option<u32>) {
        self.push(key, with_value(json!({ "lines": [names(cells)] }), value));
        if let Some((_, colour, source)) = DRAWN_LINES.iter().find(|(own, ..)| *own == key) {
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

    /// Adds an arrow, whose `line` starts at the nearest cell of its `bulb`.
    pub fn arrow(&mut self, bulb: &[Cell], line: &[Cell]) {
        let distance = |cell: &&Cell| {
            cell.row().abs_diff(line[0].row()) + cell.column().abs_diff(line[0].column())
        };
        let line =
            Vec::from_iter(bulb.iter().min_by_key(distance).into_iter().chain(line).copied());
        self.push("arrow", json!({ "cells": names(bulb), "lines": [names(&line)] }));
    }

    /// Makes each of `cells` a clone of the one before it.
    pub fn clones(&mut self, cells: &[Cell]) {
        let (cells, clones) = (names(&cells[..cells.len() - 1]), names(&cells[1..]));
        self.push("clone", json!({ "cells": cells, "cloneCells": clones }));
    }

    /// Adds a clue that looks along a row or a column.
    pub fn outside(&mut self, key: &str, edge: Edge, value: u32) {
        let (own, rim) = (edge.index() + 1, if edge.is_far() { self.shape.size() + 1 } else { 0 });
        let cell = if edge.is_row() { format!("R{own}C{rim}") } else { format!("R{rim}C{own}") };
        let value = value.to_string();
        self.push(key, json!({ "cell": cell, "value": value }));
        // SudokuPad draws only the sandwich by itself.
        let (frame, source) = match key {
            "xsum" => ("circle", "X Sum"),
            "skyscraper" => ("rectangle", "Skyscraper"),
            _ => return,
        };
        let outline = json!({
            "cells": [cell], "baseC": "#FFFFFF", "outlineC": "#000000",
            "width": 0.8, "height": 0.8, "fromConstraint": source,
        });
        let number = json!({
            "cells": [cell], "value": value, "fontC": "#000000", "size": 0.7, "fromConstraint": source,
        });
        self.push(frame, outline);
        self.push("text", number);
    }

    /// Adds the sum of `cells`, if they are a whole diagonal in order.
    pub fn little_killer(&mut self, cells: &[Cell], total: u32) -> Option<()> {
        let (first, size) = (*cells.first()?, self.shape.size() as isize);
        let is_inside = |(row, column)| (1..=size).contains(&row) && (1..=size).contains(&column);
        let (direction, (row, column)) =
            keys::DIRECTIONS.iter().find_map(|&(way, (down, right))| {
                let at = |steps| {
                    (
                        first.row() as isize + 1 + steps * down,
                        first.column() as isize + 1 + steps * right,
                    )
                };
                let places =
                    cells.iter().map(|cell| (cell.row() as isize + 1, cell.column() as isize + 1));
                let is_whole = !is_inside(at(-1))
                    && (0..).map(at).take_while(|&own| is_inside(own)).eq(places);
                is_whole.then(|| (way, at(-1)))
            })?;
        let fields = json!({ "cell": format!("R{row}C{column}"), "cells": names(cells), "direction": direction });
        self.push("littlekillersum", with_value(fields, Some(total)));
        Some(())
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
