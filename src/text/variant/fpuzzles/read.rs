//! From the JSON of f-puzzles to a puzzle.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    grid,
    keys::{self, Negatives},
    metadata, notes,
};
use crate::{
    grid::{Cell, Puzzle},
    rules::*,
    sort,
    text::variant::{
        Document, Result,
        editor::{
            clue::{Clue, is_set},
            draft::Draft,
            spelling::{self, Relation},
        },
        unknown_rule,
    },
};

pub fn read(json: &Value) -> Result<Document> {
    let puzzle = typed_rules(json)?;
    let (about, untyped) = notes::read(json, &puzzle);
    let solution = metadata::solution(json, &puzzle);
    Ok(Document { solution, untyped, ..Document::from(puzzle).about(about) })
}

/// The puzzle, without whatever words and drawings add to it.
pub(super) fn typed_rules(json: &Value) -> Result<Puzzle> {
    let (signs, negatives, extremes) = Default::default();
    let mut reader = Reader { draft: grid::read(json)?, signs, negatives, extremes };
    let shape = reader.draft.shape;
    for (key, fields) in json.as_object().into_iter().flatten() {
        if is_set(fields) && !metadata::is_untyped(key) {
            reader.take_key(Clue::named(key, fields, shape))?;
        }
    }
    for key in metadata::switches(json).filter(|&key| key != "norowcol") {
        reader.take_key(Clue::named(key, &true.into(), shape))?;
    }
    reader.finish()
}

struct Reader {
    draft: Draft,
    signs: Vec<([Cell; 2], Relation)>,
    negatives: Negatives,
    /// The cells that are marked as a minimum, and as a maximum.
    extremes: [BTreeSet<Cell>; 2],
}

impl Reader {
    fn add(&mut self, rule: impl Into<Rule>) {
        self.draft.add(rule);
    }

    fn take_key(&mut self, key: Clue<'_>) -> Result<()> {
        match (key.key, key.fields) {
            ("diagonal+", Value::Bool(true)) => self.add(Diagonal::Rising),
            ("diagonal-", Value::Bool(true)) => self.add(Diagonal::Falling),
            ("antiknight", Value::Bool(true)) => self.add(AntiKnight),
            ("antiking", Value::Bool(true)) => self.add(AntiKing),
            ("disjointgroups", Value::Bool(true)) => self.draft.add_disjoint_groups(key)?,
            ("nonconsecutive", Value::Bool(true)) => self.negatives.bars_consecutive = true,
            (_, Value::Array(list)) => {
                for fields in list {
                    self.take(Clue { fields, ..key })?;
                    self.draft.check_count(self.signs.len())?;
                }
            }
            (unknown, _) => return Err(unknown_rule(unknown)),
        }
        Ok(())
    }

    fn take(&mut self, clue: Clue<'_>) -> Result<()> {
        let (shape, label) = (clue.shape, clue.fields["value"].as_str().unwrap_or_default().trim());
        match clue.key {
            "negative" => match clue.fields.as_str() {
                Some("ratio") => self.negatives.bars_ratios = true,
                Some("xv") => self.add(StrictXv),
                Some("foglight") => {}
                other => {
                    return Err(unknown_rule(&format!("negative {}", other.unwrap_or_default())));
                }
            },
            // A drawn cage is a typed rule only if it asks for a digital root.
            "cage" => match metadata::digital_root(clue.fields) {
                None => {}
                Some(root @ 1..=9) => self.take_digital_root(clue.cells()?, root)?,
                Some(_) => return Err(clue.refuse(&clue.fields["value"], "a digital root")),
            },
            "killercage" if clue.fields["unique"] == false => {
                let (cells, total) = (clue.cells()?, clue.value()?.filter(|&total| total > 0));
                self.draft.rules.extend(total.map(|total| spelling::sum(&cells, total)));
            }
            "killercage" => self.add(Cage { total: clue.value()?, cells: clue.cells()? }),
            "extraregion" => self.add(AllDifferent(clue.cells()?)),
            "difference" => {
                self.signs.push((clue.pair()?, Relation::Difference(clue.value()?.unwrap_or(1))))
            }
            "ratio" => self.signs.push((clue.pair()?, Relation::Ratio(clue.value()?.unwrap_or(2)))),
            "xv" => match label {
                "X" | "x" => self.add(Dot { kind: DotKind::X, cells: clue.pair()? }),
                "V" | "v" => self.add(Dot { kind: DotKind::V, cells: clue.pair()? }),
                _ if matches!(clue.value(), Ok(None)) => {}
                _ => return Err(clue.refuse(&clue.fields["value"], "X or V")),
            },
            "odd" | "even" => {
                let remainder = u32::from(clue.key == "odd");
                self.draft.allow(clue.cell()?, &|number| number % 2 == remainder);
            }
            "minimum" | "maximum" => {
                _ = self.extremes[usize::from(clue.key == "maximum")].insert(clue.cell()?)
            }
            "quadruple" => {
                let digits = clue.numbers(clue.list("values")?)?;
                self.draft.rules.extend(spelling::quadruple(clue.cells()?, digits));
            }
            "entropicline" => {
                for line in clue.lines_of("lines")? {
                    self.draft.add_cycle(&keys::thirds(shape), line);
                    self.draft.check_count(0)?;
                }
            }
            "clone" => self.draft.rules.extend(clones(clue)?),
            "arrow" => self.draft.rules.extend(spelling::arrows(clue, "cells", "lines")?),
            "rowindexer" | "columnindexer" => {
                let axis = if clue.key == "rowindexer" { Axis::Row } else { Axis::Column };
                clue.cells()?.into_iter().for_each(|cell| self.add(Indexing { axis, cell }));
            }
            "boxindexer" => {
                for cell in clue.cells()? {
                    let rules = keys::box_indexer(shape, cell, &self.draft.regions);
                    self.draft
                        .rules
                        .extend(rules.ok_or_else(|| clue.error("a cell is in no region"))?);
                }
            }
            "sandwichsum" | "xsum" | "skyscraper" | "littlekillersum" => {
                self.draft
                    .rules
                    .extend(clue.value()?.map(|value| outside(clue, value)).transpose()?);
            }
            _ => self.draft.rules.extend(lines(clue)?),
        }
        Ok(())
    }

    /// The digits differ, and their sum leaves the remainder of `root` when divided by 9.
    fn take_digital_root(&mut self, cells: Vec<Cell>, root: u32) -> Result<()> {
        let step = |_, [sum, _]: [u32; 2], digit| Some([(sum + digit) % 9, 0]);
        let (name, has_root) =
            (format!("digital root {root}"), |[sum, _]: [u32; 2]| sum == root % 9);
        self.add(spelling::machine(self.draft.shape, name, cells.clone(), &step, &has_root)?);
        self.add(Cage { total: None, cells });
        Ok(())
    }

    fn finish(self) -> Result<Puzzle> {
        let Self { mut draft, signs, mut negatives, extremes } = self;
        let (shape, rules) = (draft.shape, &mut draft.rules);
        // The key spares the neighbours that have a sign. Nabner lines on all of those make it whole.
        let nabners = sort::set(signs.iter().map(|(cells, _)| keys::nabner(shape, cells)));
        let spares_none = !signs.is_empty() && nabners.iter().all(|own| rules.contains(own));
        if negatives.bars_consecutive && spares_none {
            rules.retain(|rule| !nabners.contains(rule));
            rules.push(NonConsecutive.into());
            // With ratios barred too, it is still the rule that all dots are given.
            negatives.bars_consecutive = negatives.bars_ratios;
        }
        rules.extend(signs.iter().map(|&(cells, relation)| relation.rule(shape, cells)));
        rules.extend(negatives.rules(shape, &signs));
        for (marked, is_above) in extremes.iter().zip([false, true]) {
            rules.extend(
                marked.iter().flat_map(|&cell| spelling::extreme(shape, cell, marked, is_above)),
            );
        }
        draft.finish()
    }
}

/// The rules of a key that has `lines`, if it is known.
fn lines(clue: Clue<'_>) -> Result<Vec<Rule>> {
    let (shape, size) = (clue.shape, clue.shape.size() as u32);
    let each = |rule: &dyn Fn(Vec<Cell>) -> Rule| {
        Ok(clue.lines_of("lines")?.into_iter().map(rule).collect())
    };
    match clue.key {
        "thermometer" => each(&|cells| Thermo(cells).into()),
        "slowthermometer" => each(&|cells| keys::slow_thermo(shape, &cells)),
        "palindrome" => each(&|cells| Palindrome(cells).into()),
        "renban" => each(&|cells| Renban(cells).into()),
        "nabner" => each(&|cells| keys::nabner(shape, &cells)),
        "betweenline" => each(&|cells| Between(cells).into()),
        "regionsumline" => each(&|cells| RegionSumLine(cells).into()),
        "zipperline" => each(&|cells| Zipper(cells).into()),
        "doublearrow" => each(&|cells| DoubleArrow(cells).into()),
        "whispers" | "germanwhispers" | "dutchwhispers" => {
            let usual = size.div_ceil(2) - u32::from(clue.key == "dutchwhispers");
            let gap = clue.value()?.unwrap_or(usual);
            each(&|cells| Whisper { gap, cells }.into())
        }
        "lockout" => {
            let gap = clue.value()?.unwrap_or(size / 2);
            each(&|cells| Lockout { gap, cells }.into())
        }
        "modularline" => {
            let modulus = clue.value()?.unwrap_or(3);
            each(&|cells| Modular { modulus, cells }.into())
        }
        unknown => Err(unknown_rule(unknown)),
    }
}

fn clones(clue: Clue<'_>) -> Result<Vec<Rule>> {
    let (cells, clones) = (clue.cells()?, clue.cells_of("cloneCells")?);
    if cells.len() != clones.len() {
        return Err(clue.error(format_args!("{} cells have {} clones", cells.len(), clones.len())));
    }
    let rule = |(cell, clone)| spelling::along(clue.shape, &[cell, clone], &|a, b| a == b);
    Ok(cells.into_iter().zip(clones).map(rule).collect())
}

fn outside(clue: Clue<'_>, value: u32) -> Result<Rule> {
    let name = &clue.fields["cell"];
    let edge = || clue.edge_at(clue.place(name)?, name);
    Ok(match clue.key {
        "sandwichsum" => Sandwich { edge: edge()?, total: value }.into(),
        "xsum" => XSum { edge: edge()?, total: value }.into(),
        "skyscraper" => Skyscraper { edge: edge()?, count: value }.into(),
        _ => spelling::diagonal_sum(clue.shape, diagonal(clue)?, value),
    })
}

/// The cells that a little killer points along.
fn diagonal(clue: Clue<'_>) -> Result<Vec<Cell>> {
    let (name, direction) = (&clue.fields["cell"], &clue.fields["direction"]);
    let step = keys::DIRECTIONS.iter().find(|(own, _)| direction == own);
    let &(_, step) = step.ok_or_else(|| clue.refuse(direction, "UL, UR, DL or DR"))?;
    clue.ray(clue.place(name)?, step, name)
}
