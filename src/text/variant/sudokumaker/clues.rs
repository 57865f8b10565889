//! From the constraints of a document to rules.

use super::{
    board::Spec,
    lines,
    signs::Signs,
    types::{Constraint, Type},
};
use crate::{
    grid::{Cell, Puzzle, words},
    rules::*,
    sort,
    text::variant::{
        Result,
        editor::{clue::Clue, draft::Draft, spelling},
    },
};

pub(super) struct Reader {
    pub spec: Spec,
    pub draft: Draft,
    signs: Signs,
}

impl Reader {
    pub fn new(spec: Spec, draft: Draft) -> Self {
        Self { spec, draft, signs: Signs::default() }
    }

    pub fn take(&mut self, Constraint { kind, clue, list, .. }: Constraint<'_>) -> Result<()> {
        let key = Clue { shape: self.draft.shape, ..clue };
        match (kind, list) {
            (Type::Harmless | Type::Drawing | Type::Regions | Type::RowsAndColumns, _) => {}
            (Type::FallingDiagonal, _) => self.draft.add(Diagonal::Falling),
            (Type::RisingDiagonal, _) => self.draft.add(Diagonal::Rising),
            (Type::AntiKing, _) => self.draft.add(AntiKing),
            (Type::AntiKnight, _) => self.draft.add(AntiKnight),
            (Type::DisjointGroups, _) => self.draft.add_disjoint_groups(key)?,
            (Type::NonConsecutive, _) => self.signs.bar_consecutive(),
            (Type::Squares, _) => self.take_squares(key)?,
            (Type::Difference | Type::Ratio | Type::Xv, _) => self.signs.take(kind, key)?,
            (_, "cells") => self.take_cells(kind, key.cells()?),
            (_, "lines" | "thermometers" | "groups") => self.take_lines(kind, key, list)?,
            _ => {
                for fields in key.list(list)? {
                    self.take_clue(kind, Clue { fields, ..key })?;
                    self.draft.check_count(0)?;
                }
            }
        }
        self.draft.check_count(self.signs.count())
    }

    pub fn finish(mut self) -> Result<Puzzle> {
        self.signs.finish(&mut self.draft, self.spec.last);
        self.draft.finish()
    }

    /// Each 2x2 square holds a digit of each group.
    fn take_squares(&mut self, key: Clue<'_>) -> Result<()> {
        let (shape, groups) = (key.shape, lines::groups(key)?);
        if groups.len() > 4 {
            return Err(key.error("four cells cannot hold more than four groups"));
        } else if spelling::is_entropic(shape, &groups) {
            self.draft.add(GlobalEntropy);
        } else if (shape.size(), groups.len()) == (9, 3) && spelling::is_modular(shape, &groups) {
            self.draft.add(GlobalMod);
        } else {
            let step = |_, [met, _]: [u32; 2], digit| {
                Some([met | spelling::group_of(&groups, digit).map_or(0, |at| 1 << at), 0])
            };
            let has_all = |[met, _]: [u32; 2]| met.count_ones() as usize == groups.len();
            let digits = |&group: &u32| {
                let own = shape.numbers().filter(|number| group >> number & 1 == 1);
                words::any(own)
            };
            let name =
                format!("one each of {}", Vec::from_iter(groups.iter().map(digits)).join("; "));
            for corner in shape.cells() {
                let cells = around(key, (corner.row(), corner.column()));
                if cells.len() == 4 {
                    self.draft.add(spelling::machine(shape, name.clone(), cells, &step, &has_all)?);
                }
            }
        }
        Ok(())
    }

    fn take_cells(&mut self, kind: Type, cells: Vec<Cell>) {
        let (draft, marked) = (&mut self.draft, sort::set(cells));
        let cells = Vec::from_iter(marked.iter().copied());
        match kind {
            _ if cells.is_empty() => {}
            Type::Different => draft.add(AllDifferent(cells)),
            Type::CountingCircles => draft.add(CountingCircles(cells)),
            _ => cells.into_iter().for_each(|cell| match kind {
                Type::RowIndexer => draft.add(Indexing { axis: Axis::Row, cell }),
                Type::ColumnIndexer => draft.add(Indexing { axis: Axis::Column, cell }),
                Type::Even => draft.allow(cell, &|number| number % 2 == 0),
                Type::Odd => draft.allow(cell, &|number| number % 2 == 1),
                _ => {
                    let is_above = kind == Type::Maximum;
                    draft.rules.extend(spelling::extreme(draft.shape, cell, &marked, is_above));
                }
            }),
        }
    }

    /// Takes one object of a constraint's list.
    fn take_clue(&mut self, kind: Type, clue: Clue<'_>) -> Result<()> {
        let rules = &mut self.draft.rules;
        match kind {
            Type::Cage => rules.push(Cage { total: clue.value()?, cells: clue.cells()? }.into()),
            Type::LookAndSay => rules.extend(look_and_say(clue)?),
            Type::Arrow => rules.extend(spelling::arrows(clue, "bulbCells", "arrows")?),
            Type::Quadruple => {
                let cells = around(clue, place(clue, "corner", 1)?);
                rules.extend(spelling::quadruple(cells, clue.numbers(clue.list("digits")?)?));
            }
            _ => clue.value()?.map_or(Ok(()), |value| self.take_outside(kind, clue, value))?,
        }
        Ok(())
    }

    fn take_outside(&mut self, kind: Type, clue: Clue<'_>, value: u32) -> Result<()> {
        let (shape, place) = (clue.shape, place(clue, "outerCell", 2)?);
        let edge = || clue.edge_at(place, &clue.fields["outerCell"]);
        let rule = match kind {
            Type::LittleKiller => spelling::diagonal_sum(shape, diagonal(clue, place)?, value),
            Type::XSum if !clue.fields["diagonal"].is_null() => {
                spelling::x_sum(shape, &diagonal(clue, place)?, value)
            }
            Type::XSum => XSum { edge: edge()?, total: value }.into(),
            Type::Skyscraper => Skyscraper { edge: edge()?, count: value }.into(),
            Type::NumberedRoom => NumberedRoom { edge: edge()?, digit: value }.into(),
            _ => {
                let rule = Rule::from(Sandwich { edge: edge()?, total: value });
                let (cells, digits) = (rule.cells(shape), vec![self.spec.first, self.spec.last]);
                // The crusts are the board's least and largest digits, in a short line too.
                if cells.len() < shape.size() {
                    self.draft.add(Contains { digits, is_exact: false, cells });
                }
                rule
            }
        };
        self.draft.add(rule);
        Ok(())
    }
}

/// The row and the column of a place whose rows are `extra` longer than the board's.
fn place(clue: Clue<'_>, name: &str, extra: usize) -> Result<(usize, usize)> {
    let (number, width) = (clue.number(&clue.fields[name])? as usize, clue.shape.columns() + extra);
    Ok((number / width, number % width))
}

/// The cells around the corner that has so many rows above it and columns to its left.
fn around(clue: Clue<'_>, (row, column): (usize, usize)) -> Vec<Cell> {
    (0..4).filter_map(|at| clue.cell_at((row + at / 2, column + at % 2))).collect()
}

/// The cells that a clue at `place` points along.
fn diagonal(clue: Clue<'_>, place: (usize, usize)) -> Result<Vec<Cell>> {
    let slope = &clue.fields["diagonal"];
    let right = match slope.as_i64() {
        Some(1) => -1,
        Some(-1) => 1,
        _ => return Err(clue.refuse(slope, "a diagonal, 1 or -1")),
    };
    let ray = |step| clue.ray(place, step, &clue.fields["outerCell"]);
    ray((1, right)).or_else(|_| ray((-1, -right)))
}

fn look_and_say(clue: Clue<'_>) -> Result<Option<Rule>> {
    let (value, cells) = (&clue.fields["value"], clue.cells()?);
    let text = value.as_str().or(value.is_null().then_some(""));
    let digits = text.and_then(|text| text.chars().map(|it| it.to_digit(10)).collect());
    let digits: Vec<u32> = digits
        .filter(|own: &Vec<u32>| own.len().is_multiple_of(2))
        .ok_or_else(|| clue.refuse(value, "pairs of a count and a digit"))?;
    let counts = Vec::from_iter(digits.chunks(2).map(|pair| (pair[0], pair[1])));
    Ok((!counts.is_empty()).then(|| LookAndSay { counts, cells }.into()))
}
