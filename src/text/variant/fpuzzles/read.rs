//! From the JSON of f-puzzles to a puzzle.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    clue::{Clue, is_set},
    grid::Grid,
    metadata, notes,
    spelling::{self, Negatives, Relation},
};
use crate::{
    grid::{Cell, Puzzle},
    rules::*,
    sort,
    text::variant::{Document, Result, boxes, unknown_rule},
};

pub fn read(text: &str) -> Result<Document> {
    let json: Value = serde_json::from_str(text)
        .map_err(|error| fault!("the JSON of f-puzzles is broken: {error}"))?;
    let puzzle = typed_rules(&json)?;
    Ok(Document {
        solution: metadata::solution(&json, &puzzle),
        untyped: notes::untyped_key(&json, &puzzle),
        ..puzzle.into()
    })
}

/// The puzzle, without whatever words and drawings add to it.
pub(super) fn typed_rules(json: &Value) -> Result<Puzzle> {
    let mut draft = Draft::new(Grid::of(json)?);
    for (key, fields) in json.as_object().into_iter().flatten() {
        if is_set(fields) && !metadata::is_untyped(key) {
            draft.take_key(Clue { key, fields, shape: draft.grid.shape })?;
        }
    }
    for key in metadata::switches(json) {
        draft.take_key(Clue { key, fields: &true.into(), shape: draft.grid.shape })?;
    }
    draft.finish()
}

struct Draft {
    grid: Grid,
    rules: Vec<Rule>,
    signs: Vec<([Cell; 2], Relation)>,
    negatives: Negatives,
    /// The cells that are marked as a minimum, and as a maximum.
    extremes: [BTreeSet<Cell>; 2],
}

impl Draft {
    fn new(grid: Grid) -> Self {
        let (rules, signs, negatives, extremes) = Default::default();
        Self { grid, rules, signs, negatives, extremes }
    }

    fn add(&mut self, rule: impl Into<Rule>) {
        self.rules.push(rule.into());
    }

    fn take_key(&mut self, key: Clue<'_>) -> Result<()> {
        match (key.key, key.fields) {
            ("diagonal+", Value::Bool(true)) => self.add(Diagonal::Rising),
            ("diagonal-", Value::Bool(true)) => self.add(Diagonal::Falling),
            ("antiknight", Value::Bool(true)) => self.add(AntiKnight),
            ("antiking", Value::Bool(true)) => self.add(AntiKing),
            ("disjointgroups", Value::Bool(true)) => match &self.grid.regions[..] {
                [] => return Err(key.error("there are no regions")),
                regions if key.shape.has_boxes() && regions == boxes::of(key.shape) => {
                    self.add(DisjointSets)
                }
                regions => self.rules.extend(spelling::disjoint_groups(key.shape, regions)),
            },
            ("nonconsecutive", Value::Bool(true)) => self.negatives.bars_consecutive = true,
            (_, Value::Array(list)) => {
                for fields in list {
                    self.take(Clue { fields, ..key })?;
                    if self.rules.len() + self.signs.len() > MAX_RULES {
                        return Err(crate::grid::PuzzleError::TooManyRules(MAX_RULES).into());
                    }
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
            "cage" if label.strip_prefix("DR").is_none_or(|root| root.parse::<u32>().is_err()) => {}
            "cage" => return Err(unknown_rule(&format!("cage {label}"))),
            "killercage" if clue.fields["unique"] == false => {
                return Err(unknown_rule("killercage with repeats"));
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
                let marks = &mut self.grid.marks[shape.index_of(clue.cell()?)];
                *marks = marks
                    .iter()
                    .filter(|digit| (digit.get() % 2 == 1) == (clue.key == "odd"))
                    .collect();
            }
            "minimum" | "maximum" => {
                _ = self.extremes[usize::from(clue.key == "maximum")].insert(clue.cell()?)
            }
            "quadruple" => self.rules.extend(quadruple(clue)?),
            "clone" => self.rules.extend(clones(clue)?),
            "arrow" => self.rules.extend(arrows(clue)?),
            "rowindexer" | "columnindexer" => {
                let axis = if clue.key == "rowindexer" { Axis::Row } else { Axis::Column };
                clue.cells()?.into_iter().for_each(|cell| self.add(Indexing { axis, cell }));
            }
            "boxindexer" => {
                for cell in clue.cells()? {
                    let rules = spelling::box_indexer(shape, cell, &self.grid.regions);
                    self.rules.extend(rules.ok_or_else(|| clue.error("a cell is in no region"))?);
                }
            }
            "sandwichsum" | "xsum" | "skyscraper" | "littlekillersum" => {
                self.rules.extend(clue.value()?.map(|value| outside(clue, value)).transpose()?);
            }
            _ => self.rules.extend(lines(clue)?),
        }
        Ok(())
    }

    fn finish(self) -> Result<Puzzle> {
        let Self { grid: Grid { shape, marks, regions }, mut rules, signs, negatives, extremes } =
            self;
        rules.extend(signs.iter().map(|&(cells, relation)| relation.rule(shape, cells)));
        rules.extend(negatives.rules(shape, &signs));
        for (marked, is_above) in extremes.iter().zip([false, true]) {
            rules.extend(
                marked.iter().flat_map(|&cell| spelling::extreme(shape, cell, marked, is_above)),
            );
        }
        // Rows that stand in for boxes say nothing, unless they cut a line.
        let needs_rows =
            !shape.has_boxes() && rules.iter().any(|own| matches!(own, Rule::RegionSumLine(_)));
        if needs_rows || regions != boxes::of(shape) {
            rules.push(NoBoxes.into());
            rules.extend((!regions.is_empty()).then(|| Jigsaw(regions).into()));
        }
        let rules = Rules::new(shape, rules)?;
        let puzzle =
            Puzzle::with_marks(shape, |cell| marks[shape.index_of(cell)]).with_rules(rules);
        boxes::with_windows(boxes::from_regions(puzzle)?)
    }
}

/// The rules of a key that has `lines`, if it is known.
fn lines(clue: Clue<'_>) -> Result<Vec<Rule>> {
    let (shape, size) = (clue.shape, clue.shape.size() as u32);
    let each = |rule: &dyn Fn(Vec<Cell>) -> Rule| Ok(clue.lines()?.into_iter().map(rule).collect());
    match clue.key {
        "thermometer" => each(&|cells| Thermo(cells).into()),
        "slowthermometer" => each(&|cells| spelling::along(shape, &cells, |a, b| a <= b)),
        "palindrome" => each(&|cells| Palindrome(cells).into()),
        "renban" => each(&|cells| Renban(cells).into()),
        "nabner" => each(&|cells| spelling::nabner(shape, &cells)),
        "betweenline" => each(&|cells| Between(cells).into()),
        "regionsumline" => each(&|cells| RegionSumLine(cells).into()),
        "entropicline" => each(&|cells| Entropic(cells).into()),
        "zipperline" => each(&|cells| Zipper(cells).into()),
        "doublearrow" => each(&|cells| DoubleArrow(cells).into()),
        "whispers" => {
            let gap = clue.value()?.unwrap_or(size.div_ceil(2));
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

/// Each line starts in the bulb, whose digits are read as a player reads them.
fn arrows(clue: Clue<'_>) -> Result<Vec<Rule>> {
    let mut bulb = clue.cells()?;
    sort::ascending(&mut bulb);
    let lines = clue.lines()?;
    // There is no telling whether such a line's first cell is to be added up.
    if let Some(stray) = lines.iter().map(|line| line[0]).find(|start| !bulb.contains(start)) {
        let (row, column) = (stray.row() + 1, stray.column() + 1);
        return Err(clue.error(format_args!("a line starts in R{row}C{column}, outside its bulb")));
    }
    let lines = lines.into_iter().filter(|line| line.len() > 1);
    Ok(lines.map(|line| Arrow { bulb: bulb.clone(), line: line[1..].into() }.into()).collect())
}

fn clones(clue: Clue<'_>) -> Result<Vec<Rule>> {
    let (cells, clones) = (clue.cells()?, clue.cells_of("cloneCells")?);
    if cells.len() != clones.len() {
        return Err(clue.error(format_args!("{} cells have {} clones", cells.len(), clones.len())));
    }
    let rule = |(cell, clone)| spelling::along(clue.shape, &[cell, clone], |a, b| a == b);
    Ok(cells.into_iter().zip(clones).map(rule).collect())
}

fn quadruple(clue: Clue<'_>) -> Result<Option<Rule>> {
    let digits: Vec<u32> =
        clue.list("values")?.iter().map(|own| clue.number(own)).collect::<Result<_>>()?;
    let mut cells = clue.cells()?;
    sort::ascending(&mut cells);
    Ok(match cells[..] {
        _ if digits.is_empty() => None,
        [corner, ..] if spelling::is_square(&cells) => Some(Quad { corner, digits }.into()),
        _ => Some(Contains { digits, is_exact: false, cells }.into()),
    })
}

fn outside(clue: Clue<'_>, value: u32) -> Result<Rule> {
    Ok(match clue.key {
        "sandwichsum" => Sandwich { edge: clue.edge()?, total: value }.into(),
        "xsum" => XSum { edge: clue.edge()?, total: value }.into(),
        "skyscraper" => Skyscraper { edge: clue.edge()?, count: value }.into(),
        _ => spelling::diagonal_sum(clue.shape, diagonal(clue)?, value),
    })
}

/// The cells that a little killer points along.
fn diagonal(clue: Clue<'_>) -> Result<Vec<Cell>> {
    let (name, direction) = (&clue.fields["cell"], &clue.fields["direction"]);
    let step = spelling::DIRECTIONS.iter().find(|(own, _)| direction == own);
    let &(_, (down, right)) = step.ok_or_else(|| clue.refuse(direction, "UL, UR, DL or DR"))?;
    let next = |&(row, column): &(usize, usize)| {
        row.checked_add_signed(down).zip(column.checked_add_signed(right))
    };
    let start = clue.place(name)?;
    let places = std::iter::successors(next(&start), next);
    let cells: Vec<Cell> = places.map_while(|place| clue.cell_at(place)).collect();
    let is_sound = clue.cell_at(start).is_none() && !cells.is_empty();
    is_sound
        .then_some(cells)
        .ok_or_else(|| clue.refuse(name, "beside the board and pointing into it"))
}
