//! From a puzzle to the JSON of f-puzzles.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{
    export::{Export, name, names},
    keys::{self, Negatives, sign},
    legend::Legend,
    outside::Outside,
    read,
};
use crate::{
    grid::{Cell, Puzzle, Shape},
    rules::*,
    sort,
    text::{
        WriteError,
        variant::{
            boxes,
            editor::spelling::{self, Relation},
        },
    },
};

const NO_VALUE: Option<u32> = None;

pub fn write(puzzle: &Puzzle) -> Result<Value, WriteError> {
    let (own_shape, rules) = (puzzle.shape(), puzzle.rules());
    let shape = Shape::of_variant_size(own_shape.size()).ok();
    let shape = shape.filter(|own| own_shape.is_regular() && own.size() <= MAX_SIZE);
    let shape = shape.ok_or(WriteError::LinkSize(own_shape))?;
    if let Some(rule) = rules.rule_with_extras() {
        return Err(WriteError::Link(rule.name()));
    }
    if puzzle.is_plain() {
        let mut json = Export::new(puzzle, shape, &boxes::of(own_shape)).json;
        json["ruleset"] = rules.wording_of_houses().to_string().into();
        return Ok(json);
    }
    let mut left = sort::set(rules.list().iter().cloned());
    let regions = take_regions(&rules, &mut left)?;
    let puzzle = &take_givens(puzzle, &mut left);
    let mut writer = Writer {
        export: Export::new(puzzle, shape, &regions),
        outside: Outside::new(shape),
        left,
        own_shape,
        has_boxes: rules.has_boxes(),
    };
    writer.take_box_indexers(&regions);
    writer.take_signs();
    writer.take_extremes();
    for rule in std::mem::take(&mut writer.left) {
        writer.take(&rule).ok_or(WriteError::Link(rule.name()))?;
    }
    let Writer { mut export, outside, .. } = writer;
    outside.add_to(&mut export).ok_or(WriteError::Link("outside clue on top of another"))?;
    // The words are for the rules as the link spells them, since those are what gets drawn.
    let spelt = read::typed_rules(&export.json).map_err(|_| WriteError::Link("rules"))?;
    let Legend { sentences, labels } = Legend::of(&export.json, &spelt);
    labels.iter().for_each(|(cells, label)| export.label(cells, label));
    export.json["ruleset"] = sentences.join("\n").into();
    Ok(export.json)
}

/// The digits that each cell allows, under the rules that are givens. The parity of a cell that has a
/// given is left as a rule.
fn take_givens(puzzle: &Puzzle, left: &mut BTreeSet<Rule>) -> Puzzle {
    let shape = puzzle.shape();
    let mut marks = Vec::from_iter(puzzle.allowed_sets());
    left.retain(|rule| {
        let Rule::Given(given @ Given { cell, digits }) = rule else { return true };
        if puzzle.givens().get(*cell).is_some() && given.parity_on(shape).is_some() {
            return true;
        }
        let own = &mut marks[shape.index_of(*cell)];
        *own = own.iter().filter(|&digit| digits.contains(&shape.number_of(digit))).collect();
        false
    });
    Puzzle::with_marks(shape, |cell| marks[shape.index_of(cell)])
}

/// The boxes, or else the regions of the first jigsaw.
fn take_regions(rules: &Rules, left: &mut BTreeSet<Rule>) -> Result<Vec<Vec<Cell>>, WriteError> {
    if !left.remove(&NoBoxes.into()) {
        return Ok(boxes::of(rules.shape()));
    }
    let is_jigsaw = |rule: &&Rule| matches!(rule, Rule::Jigsaw(_));
    let Some(first @ Rule::Jigsaw(Jigsaw(regions))) = rules.list().iter().find(is_jigsaw) else {
        return Ok(Vec::new());
    };
    left.remove(first);
    // Further jigsaws become extra regions, whose walls would cut no line.
    match left.iter().find(|rule| matches!(rule, Rule::RegionSumLine(_))) {
        Some(line) if left.iter().any(|rule| is_jigsaw(&rule)) => {
            Err(WriteError::Link(line.name()))
        }
        _ => Ok(regions.clone()),
    }
}

struct Writer {
    export: Export,
    outside: Outside,
    /// The rules that are yet to be written.
    left: BTreeSet<Rule>,
    own_shape: Shape,
    has_boxes: bool,
}

impl Writer {
    /// Takes `rules` off those that are left, if they are all among them.
    fn take_all(&mut self, rules: &[Rule]) -> bool {
        let has_all = rules.iter().all(|rule| self.left.contains(rule));
        rules.iter().filter(|_| has_all).for_each(|rule| _ = self.left.remove(rule));
        has_all
    }

    fn take_box_indexers(&mut self, regions: &[Vec<Cell>]) {
        let shape = self.export.shape;
        let first = |rule: &Rule| matches!(rule, Rule::Pair(_)).then(|| rule.cells(shape)[0]);
        for cell in sort::set(self.left.iter().filter_map(first)) {
            if keys::box_indexer(shape, cell, regions).is_some_and(|own| self.take_all(&own)) {
                self.export.indexer("boxindexer", cell);
            }
        }
    }

    /// Takes differences and ratios, and what is asked of the neighbours that have none.
    fn take_signs(&mut self) {
        let shape = self.export.shape;
        let signs: Vec<([Cell; 2], Relation)> =
            self.left.iter().filter_map(|own| sign(own, shape)).collect();
        self.left.retain(|rule| sign(rule, shape).is_none());
        for (cells, relation) in &signs {
            match *relation {
                Relation::Difference(gap) => {
                    self.export.group("difference", cells, (gap != 1).then_some(gap))
                }
                Relation::Ratio(times) => {
                    self.export.group("ratio", cells, (times != 2).then_some(times))
                }
                Relation::Sum(_) => unreachable!("an X or a V is no such sign"),
            }
        }
        let choices = [(true, true), (true, false), (false, true)];
        let mut choices = choices
            .into_iter()
            .map(|(bars_consecutive, bars_ratios)| Negatives { bars_consecutive, bars_ratios });
        // To spell out a choice takes a table for each edge, so most puzzles are spared that.
        let is_negative = |rule: &Rule| {
            matches!(rule, Rule::Pair(_) | Rule::NonConsecutive(_) | Rule::StrictKropki(_))
        };
        let has_any = self.left.iter().any(is_negative);
        let chosen = choices
            .find(|own| has_any && self.take_all(&own.rules(shape, &signs)))
            .unwrap_or_default();
        // The key spares the neighbours that have a sign, which the rule does not.
        let spares_none = self.left.remove(&NonConsecutive.into());
        if spares_none {
            signs.iter().for_each(|(cells, _)| self.export.undrawn_line("nabner", cells, None));
        }
        if chosen.bars_consecutive || spares_none {
            self.export.set("nonconsecutive");
        }
        if chosen.bars_ratios {
            self.export.push("negative", "ratio".into());
        }
    }

    /// Takes the greater-than signs as minimums and maximums, if those make up all of them.
    fn take_extremes(&mut self) {
        let shape = self.export.shape;
        let rules_of = |marked: &BTreeSet<Cell>, is_above| -> Vec<Rule> {
            marked
                .iter()
                .flat_map(|&cell| spelling::extreme(shape, cell, marked, is_above))
                .collect()
        };
        let is_greater =
            |rule: &Rule| matches!(rule, Rule::Dot(Dot { kind: DotKind::Greater, .. }));
        let signs: Vec<Vec<Cell>> =
            self.left.iter().filter(|own| is_greater(own)).map(|own| own.cells(shape)).collect();
        if signs.is_empty() {
            return;
        }
        let mut kinds = [("maximum", true), ("minimum", false)].map(|(key, is_above)| {
            let is_beaten = |cell| signs.iter().any(|pair| pair[usize::from(is_above)] == cell);
            let mut marked = sort::set(shape.cells().filter(|&cell| !is_beaten(cell)));
            let lacks_sign = |cell, marked: &BTreeSet<Cell>| {
                spelling::extreme(shape, cell, marked, is_above)
                    .iter()
                    .any(|own| !self.left.contains(own))
            };
            loop {
                let before = marked.clone();
                marked.retain(|&cell| !lacks_sign(cell, &before));
                if marked.len() == before.len() {
                    break;
                }
            }
            (key, rules_of(&marked, is_above), marked)
        });
        // One maximum says as much as a minimum in every other cell.
        sort::by_key(&mut kinds, |(.., marked)| marked.len());
        let is_covered = |sign: &Rule| kinds.iter().any(|(_, rules, _)| rules.contains(sign));
        if !self.left.iter().filter(|own| is_greater(own)).all(is_covered) {
            return;
        }
        for (key, rules, marked) in kinds {
            if rules.iter().filter(|rule| self.left.remove(rule)).count() > 0 {
                marked
                    .into_iter()
                    .for_each(|cell| self.export.push(key, json!({ "cell": name(cell) })));
            }
        }
    }

    /// Writes a rule that depends on no other, if the format has a key for it.
    fn take(&mut self, rule: &Rule) -> Option<()> {
        let (shape, export) = (self.own_shape, &mut self.export);
        let outside = &mut self.outside;
        let (cells, size) = (&rule.cells(shape), shape.size() as u32);
        let mut extra = |regions: &[Vec<Cell>]| {
            regions.iter().for_each(|own| export.group("extraregion", own, NO_VALUE))
        };
        match rule {
            Rule::Jigsaw(jigsaw) => extra(&jigsaw.0),
            Rule::Windoku(_) => extra(&Windoku::windows(shape)),
            // The key goes by the regions, whatever they are.
            Rule::DisjointSets(_) if !self.has_boxes => extra(&DisjointSets::sets(shape)),
            Rule::DisjointSets(_) => export.set("disjointgroups"),
            Rule::Diagonal(Diagonal::Rising) => export.set("diagonal+"),
            Rule::Diagonal(Diagonal::Falling) => export.set("diagonal-"),
            Rule::AntiKnight(_) => export.set("antiknight"),
            Rule::AntiKing(_) => export.set("antiking"),
            Rule::StrictXv(_) => export.push("negative", "xv".into()),
            // SudokuPad gives an extra region of n cells the sum of 1 to n.
            Rule::AllDifferent(_) if cells.len() < shape.size() => {
                export.group("killercage", cells, NO_VALUE)
            }
            Rule::AllDifferent(_) => export.group("extraregion", cells, NO_VALUE),
            Rule::Cage(cage) => export.group("killercage", cells, cage.total),
            Rule::Dot(Dot { kind: DotKind::X, .. }) => export.group("xv", cells, Some('X')),
            Rule::Dot(Dot { kind: DotKind::V, .. }) => export.group("xv", cells, Some('V')),
            Rule::Dot(Dot { kind: DotKind::Greater, .. }) => {
                export.line("slowthermometer", &[cells[1], cells[0]], None)
            }
            Rule::Given(given) => {
                let key = if given.parity_on(shape)? { "odd" } else { "even" };
                export.push(key, json!({ "cell": name(given.cell) }));
            }
            Rule::Thermo(_) => export.line("thermometer", cells, None),
            Rule::DoubleArrow(_) => export.line("doublearrow", cells, None),
            Rule::Renban(_) => export.line("renban", cells, None),
            Rule::Palindrome(_) => export.line("palindrome", cells, None),
            Rule::Whisper(line) => export.line("whispers", cells, Some(line.gap)),
            Rule::Between(_) => export.line("betweenline", cells, None),
            Rule::Lockout(line) if line.gap == size / 2 => export.line("lockout", cells, None),
            Rule::Zipper(_) => export.line("zipperline", cells, None),
            Rule::Modular(Modular { modulus: 3, .. }) => export.line("modularline", cells, None),
            Rule::Entropic(_) => export.line("entropicline", cells, None),
            Rule::RegionSumLine(_) => export.line("regionsumline", cells, None),
            Rule::Arrow(Arrow { bulb, line }) if is_pill(bulb) => export.arrow(bulb, line),
            Rule::Quad(Quad { digits, .. })
            | Rule::Contains(Contains { digits, is_exact: false, .. })
                if spelling::is_square(cells) =>
            {
                export.push("quadruple", json!({ "cells": names(cells), "values": digits }));
            }
            Rule::Sandwich(clue) => outside.sandwich(clue.edge, clue.total),
            Rule::XSum(clue) => outside.framed("xsum", clue.edge, clue.total),
            Rule::Skyscraper(clue) => outside.framed("skyscraper", clue.edge, clue.count),
            Rule::LittleKiller(clue) => outside.little_killer(cells, clue.total)?,
            Rule::Indexing(Indexing { axis: Axis::Row, cell }) => {
                export.indexer("rowindexer", *cell)
            }
            Rule::Indexing(Indexing { cell, .. }) => export.indexer("columnindexer", *cell),
            Rule::Sum(sum) if sum.terms.iter().all(|&(_, weight)| weight == 1) => {
                let total = u32::try_from(sum.total).ok()?;
                // The digits of one row or one column differ anyway, as those of a cage must.
                let is_line = |place: fn(Cell) -> usize| {
                    cells.windows(2).all(|two| two[0] != two[1] && place(two[0]) == place(two[1]))
                };
                let is_cage = total > 0 && (is_line(Cell::row) || is_line(Cell::column));
                outside
                    .little_killer(cells, total)
                    .or_else(|| is_cage.then(|| export.group("killercage", cells, Some(total))))?;
            }
            Rule::Pair(_) => pair(export, rule, cells)?,
            Rule::SameValues(SameValues(groups)) if groups[0].len() == 1 => export.clones(cells),
            Rule::EqualSum(EqualSum(groups)) => {
                let bulb = groups.iter().position(|group| group.len() == 1)?;
                for line in groups[..bulb].iter().chain(&groups[bulb + 1..]) {
                    export.arrow(&groups[bulb], line);
                }
            }
            _ => return None,
        }
        Some(())
    }
}

/// Whether the outline around `bulb` holds just its cells, in the order in which they are read.
fn is_pill(bulb: &[Cell]) -> bool {
    bulb.is_sorted() && bulb.windows(2).all(|two| two[0].is_near(two[1]))
}

/// Writes a table of pairs, if it is one that has a key.
fn pair(export: &mut Export, rule: &Rule, cells: &[Cell]) -> Option<()> {
    let shape = export.shape;
    let is = |allows: &dyn Fn(u32, u32) -> bool| spelling::along(shape, cells, allows) == *rule;
    let backwards: Vec<Cell> = cells.iter().rev().copied().collect();
    match () {
        _ if keys::nabner(shape, cells) == *rule => export.line("nabner", cells, None),
        _ if is(&|a, b| a <= b) => export.line("slowthermometer", cells, None),
        _ if is(&|a, b| a >= b) => export.line("slowthermometer", &backwards, None),
        _ if is(&|a, b| a < b) => export.line("thermometer", cells, None),
        _ if is(&|a, b| a > b) => export.line("thermometer", &backwards, None),
        _ if is(&|a, b| a == b) => export.clones(cells),
        _ => {
            let gap = (1..shape.size() as u32).find(|&gap| is(&|a, b| a.abs_diff(b) >= gap))?;
            export.line("whispers", cells, Some(gap));
        }
    }
    Some(())
}
