//! The clues around the board. SudokuPad draws two in one place on top of each other, so one that may
//! stand at either end of its line makes way.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{
    export::{Export, names},
    keys,
};
use crate::{
    grid::{Cell, Shape},
    rules::Edge,
};

/// A row and a column, in which the board starts at 1.
type Place = (isize, isize);

struct Clue {
    key: &'static str,
    value: u32,
    /// Where it may stand, best first, with the further fields that it has there.
    choices: Vec<(Place, Value)>,
}

pub(super) struct Outside {
    size: isize,
    clues: Vec<Clue>,
}

impl Outside {
    pub fn new(shape: Shape) -> Self {
        Self { size: shape.size() as isize, clues: Vec::new() }
    }

    fn beside(&self, edge: Edge, is_far: bool) -> (Place, Value) {
        let (own, rim) = (edge.index() as isize + 1, if is_far { self.size + 1 } else { 0 });
        (if edge.is_row() { (own, rim) } else { (rim, own) }, json!({}))
    }

    /// Adds an X-sum or a skyscraper.
    pub fn framed(&mut self, key: &'static str, edge: Edge, value: u32) {
        self.clues.push(Clue { key, value, choices: vec![self.beside(edge, edge.is_far())] });
    }

    pub fn sandwich(&mut self, edge: Edge, value: u32) {
        let choices = vec![self.beside(edge, false), self.beside(edge, true)];
        self.clues.push(Clue { key: "sandwichsum", value, choices });
    }

    /// Adds the sum of `cells`, if they are a whole diagonal in order.
    pub fn little_killer(&mut self, cells: &[Cell], value: u32) -> Option<()> {
        let backwards = Vec::from_iter(cells.iter().rev().copied());
        let choices = Vec::from_iter(self.pointing(cells).chain(self.pointing(&backwards)));
        (!choices.is_empty())
            .then(|| self.clues.push(Clue { key: "littlekillersum", value, choices }))
    }

    /// The clues that point along just these `cells`.
    fn pointing(&self, cells: &[Cell]) -> impl Iterator<Item = (Place, Value)> {
        let place = |cell: &Cell| (cell.row() as isize + 1, cell.column() as isize + 1);
        let is_inside = |(row, column): Place| row.min(column) >= 1 && row.max(column) <= self.size;
        keys::DIRECTIONS.iter().filter_map(move |&(direction, (down, right))| {
            let (row, column) = place(cells.first()?);
            let at = |steps| (row + steps * down, column + steps * right);
            let ray = (0..).map(at).take_while(|&own| is_inside(own));
            let is_whole = !is_inside(at(-1)) && ray.eq(cells.iter().map(place));
            is_whole.then(|| (at(-1), json!({ "cells": names(cells), "direction": direction })))
        })
    }

    /// Writes the clues, unless there is no way to give each a place of its own.
    pub fn add_to(self, export: &mut Export) -> Option<()> {
        let mut taken = BTreeMap::new();
        for clue in 0..self.clues.len() {
            self.find_place(clue, &mut taken, &mut BTreeSet::new())?;
        }
        for (place @ (row, column), clue) in taken {
            let Clue { key, value, ref choices } = self.clues[clue];
            let mut fields = choices.iter().find(|own| own.0 == place)?.1.clone();
            let (cell, value) = (format!("R{row}C{column}"), value.to_string());
            draw(export, key, &cell, &value);
            (fields["cell"], fields["value"]) = (cell.into(), value.into());
            export.push(key, fields);
        }
        Some(())
    }

    /// Gives `clue` a free place, or else one whose clue can move on to a place not yet `tried`.
    fn find_place(
        &self,
        clue: usize,
        taken: &mut BTreeMap<Place, usize>,
        tried: &mut BTreeSet<Place>,
    ) -> Option<()> {
        let mut places = self.clues[clue].choices.iter().map(|own| own.0);
        let place = places.clone().find(|place| !taken.contains_key(place)).or_else(|| {
            places.find(|place| {
                tried.insert(*place) && self.find_place(taken[place], taken, tried).is_some()
            })
        })?;
        taken.insert(place, clue);
        Some(())
    }
}

/// Draws a clue that SudokuPad does not know.
fn draw(export: &mut Export, key: &str, cell: &str, value: &str) {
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
    export.push(frame, outline);
    export.push("text", number);
}
