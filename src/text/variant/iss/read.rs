//! From an ISS string to a puzzle.

use std::borrow::Cow;

use super::{NO_REGION, item::Item, key};
use crate::{
    grid::{Digit, DigitSet, Shape},
    rules::*,
    sort,
    text::variant::{Result, groups, unknown_rule},
};

/// Which cells a jigsaw may leave outside its regions, on a board that has no boxes.
///
/// ISS takes a label with too many cells for "no region". Where the regions stand in for the boxes,
/// that is far more often a slip, which would drop two regions unseen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leftovers {
    /// Those with any one label, as in ISS and in saved games.
    Any,
    /// Only those labelled [`NO_REGION`].
    Marked,
}

pub(super) fn puzzle(text: &str, leftovers: Leftovers) -> Result<Puzzle> {
    let is_bare = text.bytes().fold(true, |is_bare, byte| is_bare & byte.is_ascii_graphic());
    let text: Cow<str> = if is_bare { text.into() } else { text.split_whitespace().collect() };
    let Some(items) = text.strip_prefix('.') else {
        return Err(fault!("an ISS string starts with a dot"));
    };
    let shape = shape(items)?;
    let has_boxes = shape.has_boxes() && !items.split('.').any(|item| item == "NoBoxes");
    let mut draft = Draft {
        marks: vec![shape.digits(); shape.cell_count()],
        rules: Vec::new(),
        leftovers: if has_boxes { Leftovers::Any } else { leftovers },
    };
    for text in items.split('.') {
        let mut item = Item::new(text, shape);
        if item.name != "Shape" {
            draft.take(&mut item)?;
            item.finish()?;
        }
        if draft.rules.len() > MAX_RULES {
            return Err(crate::grid::PuzzleError::TooManyRules(MAX_RULES).into());
        }
    }
    let rules = Rules::new(shape, draft.rules)?;
    Ok(Puzzle::with_marks(shape, |cell| draft.marks[shape.index_of(cell)]).with_rules(rules))
}

fn shape(items: &str) -> Result<Shape> {
    let mut found = None;
    for mut item in items.split('.').map(|text| Item::new(text, Shape::CLASSIC)) {
        if item.name != "Shape" {
            continue;
        }
        let text = item.text()?;
        let side = text.split_once('x').filter(|(high, wide)| high == wide);
        let size = side.and_then(|(side, _)| side.parse().ok()).filter(|&size| size <= MAX_SIZE);
        let shape = size.and_then(|size| Shape::of_variant_size(size).ok());
        let shape = shape.ok_or_else(|| item.refuse(text, "a square from 4x4 to 16x16"))?;
        if found.replace(shape).is_some_and(|earlier| earlier != shape) {
            return Err(item.error("two different sizes are given"));
        }
        item.finish()?;
    }
    Ok(found.unwrap_or(Shape::CLASSIC))
}

struct Draft {
    marks: Vec<DigitSet>,
    rules: Vec<Rule>,
    leftovers: Leftovers,
}

impl Draft {
    fn take(&mut self, item: &mut Item<'_>) -> Result<()> {
        match item.name {
            "" | "Given" => return self.givens(item),
            "WhiteDot" => self.rules.extend(dots(item, DotKind::White)?),
            "BlackDot" => self.rules.extend(dots(item, DotKind::Black)?),
            "X" => self.rules.extend(dots(item, DotKind::X)?),
            "V" => self.rules.extend(dots(item, DotKind::V)?),
            "GreaterThan" => self.rules.extend(dots(item, DotKind::Greater)?),
            "Pair" | "PairX" | "Binary" | "BinaryX" => self.rules.extend(pairs(item)?),
            "Jigsaw" => self.rules.extend(jigsaw(item, self.leftovers)?),
            "Indexing" => self.rules.extend(indexing(item)?),
            "XSum" => return self.both_ends(item, |edge, total| XSum { edge, total }.into()),
            "Skyscraper" => {
                return self.both_ends(item, |edge, count| Skyscraper { edge, count }.into());
            }
            _ => self.rules.push(single(item)?),
        }
        Ok(())
    }

    fn both_ends(&mut self, item: &mut Item<'_>, rule: fn(Edge, u32) -> Rule) -> Result<()> {
        for edge in item.edges()? {
            self.rules.extend(item.optional_number()?.map(|value| rule(edge, value)));
        }
        Ok(())
    }

    fn givens(&mut self, item: &mut Item<'_>) -> Result<()> {
        let shape = item.shape;
        while let Some(text) = item.next() {
            let (cell, digits) =
                text.split_once('_').ok_or_else(|| item.refuse(text, "a given such as R1C1_5"))?;
            let mut allowed = DigitSet::EMPTY;
            for value in digits.split('_') {
                let digit =
                    Digit::new(item.parse(value)?).filter(|&it| shape.digits().contains(it));
                let refusal = || item.refuse(text, &format!("a given from 1 to {}", shape.size()));
                allowed.insert(digit.ok_or_else(refusal)?);
            }
            let marks = &mut self.marks[shape.index_of(item.parse_cell(cell)?)];
            *marks = *marks & allowed;
        }
        Ok(())
    }
}

/// Reads an item that is exactly one rule.
fn single(item: &mut Item<'_>) -> Result<Rule> {
    Ok(match item.name {
        "NoBoxes" => NoBoxes.into(),
        "Windoku" => Windoku.into(),
        "DisjointSets" => DisjointSets.into(),
        "AntiKnight" => AntiKnight.into(),
        "AntiKing" => AntiKing.into(),
        "AntiConsecutive" => NonConsecutive.into(),
        "StrictKropki" => StrictKropki.into(),
        "StrictXV" => StrictXv.into(),
        "Diagonal" => match item.text()? {
            "-1" => Diagonal::Falling.into(),
            "1" => Diagonal::Rising.into(),
            other => return Err(item.refuse(other, "1 or -1")),
        },
        "AllDifferent" => AllDifferent(item.cells()?).into(),
        "Cage" => Cage { total: item.optional_number()?, cells: item.cells()? }.into(),
        "Sum" => sum(item)?.into(),
        "Thermo" => Thermo(item.cells()?).into(),
        "Renban" => Renban(item.cells()?).into(),
        "Palindrome" => Palindrome(item.cells()?).into(),
        "Whisper" => {
            let has_gap = item.peek().is_some_and(|text| !text.starts_with(['R', 'r']));
            let gap = if has_gap { item.optional_number()? } else { None };
            Whisper { gap: gap.unwrap_or(5), cells: item.cells()? }.into()
        }
        "Between" => Between(item.cells()?).into(),
        "Lockout" => Lockout { gap: item.number()?, cells: item.cells()? }.into(),
        "Zipper" => Zipper(item.cells()?).into(),
        "Modular" => Modular { modulus: item.number()?, cells: item.cells()? }.into(),
        "Entropic" => Entropic(item.cells()?).into(),
        "RegionSumLine" => RegionSumLine(item.cells()?).into(),
        "Arrow" => Arrow { bulb: vec![item.cell()?], line: item.cells()? }.into(),
        "DoubleArrow" => DoubleArrow(item.cells()?).into(),
        "PillArrow" => {
            let len = item.number()?;
            if !(2..=3).contains(&len) {
                return Err(item.error(format_args!("a pill has 2 or 3 cells, not {len}")));
            }
            let mut bulb = (0..len).map(|_| item.cell()).collect::<Result<Vec<_>>>()?;
            sort::ascending(&mut bulb);
            Arrow { bulb, line: item.cells()? }.into()
        }
        "Quad" => {
            let (corner, mut digits) = (item.cell()?, Vec::new());
            while item.peek().is_some() {
                digits.push(item.number()?);
            }
            Quad { corner, digits }.into()
        }
        "LittleKiller" => LittleKiller { total: item.number()?, start: item.cell()? }.into(),
        "Sandwich" => Sandwich { total: item.number()?, edge: item.edges()?[0] }.into(),
        name @ ("ContainAtLeast" | "ContainExact") => {
            let digits = item.text().and_then(|text| item.numbers(text))?;
            Contains { digits, is_exact: name == "ContainExact", cells: item.cells()? }.into()
        }
        unknown => return Err(unknown_rule(unknown)),
    })
}

fn sum(item: &mut Item<'_>) -> Result<Sum> {
    let (text, cells) = (item.text()?, item.cells()?);
    let (total, weights) = match text.split_once("_=_") {
        Some((total, weights)) => (total, item.numbers(weights)?),
        None => (text, vec![1; cells.len()]),
    };
    if weights.len() != cells.len() {
        return Err(item.error(format_args!(
            "{} weights for {} cells",
            weights.len(),
            cells.len()
        )));
    }
    Ok(Sum { total: item.parse(total)?, terms: cells.into_iter().zip(weights).collect() })
}

/// A dot for every two of the cells that share an edge.
fn dots(item: &mut Item<'_>, kind: DotKind) -> Result<Vec<Rule>> {
    let cells = item.cells()?;
    if let Some(&lone) = cells.iter().find(|cell| !cells.iter().any(|&other| cell.touches(other))) {
        let (row, column) = (lone.row() + 1, lone.column() + 1);
        return Err(
            item.error(format_args!("R{row}C{column} shares an edge with none of its other cells"))
        );
    }
    let mut dots = Vec::new();
    for (at, &first) in cells.iter().enumerate() {
        let touching = cells[at + 1..].iter().filter(|&&second| first.touches(second));
        dots.extend(touching.map(|&second| Rule::from(Dot { kind, cells: [first, second] })));
    }
    if dots.is_empty() { Err(item.error("it has no cells")) } else { Ok(dots) }
}

fn pairs(item: &mut Item<'_>) -> Result<Vec<Rule>> {
    let text = item.text()?;
    let is_old = item.name.starts_with("Binary");
    let swap = |symbol| match symbol {
        '-' if is_old => '_',
        '_' if is_old => '-',
        other => other,
    };
    let table = key::decode(&text.chars().map(swap).collect::<String>(), item.shape.size());
    let table = table.ok_or_else(|| item.refuse(text, "a key in letters, digits, - and _"))?;
    let is_all_pairs = item.name.ends_with('X');
    if is_all_pairs && table != table.reversed() {
        return Err(item.error("the key must be symmetric"));
    }
    let mut rules = Vec::new();
    loop {
        // An empty argument or a label starts the next group.
        let cells = item.cells_until(|text| text.is_empty() || text.starts_with('_'))?;
        rules.extend((!cells.is_empty()).then(|| Pair { table, is_all_pairs, cells }.into()));
        if item.next().is_none() || rules.len() > MAX_RULES {
            return Ok(rules);
        }
    }
}

fn jigsaw(item: &mut Item<'_>, leftovers: Leftovers) -> Result<Option<Rule>> {
    // Old strings give the size first.
    let (first, shape) = (item.text()?, item.shape);
    let layout = item.next().unwrap_or(first);
    let (found, needed) = (layout.chars().count(), shape.cell_count());
    if found != needed {
        return Err(item
            .error(format_args!("the layout has {found} cells, a {shape} board needs {needed}")));
    }
    let (regions, others): (Vec<_>, Vec<_>) =
        groups(shape, layout.chars()).into_iter().partition(|cells| cells.len() == shape.size());
    let is_marked = |cell| layout.chars().nth(shape.index_of(cell)) == Some(NO_REGION);
    let may_be_left = match &others[..] {
        [] => true,
        [cells] => leftovers == Leftovers::Any || regions.is_empty() || is_marked(cells[0]),
        _ => false,
    };
    if !may_be_left {
        return Err(item.error(format_args!(
            "a region must have {} cells, not {}",
            shape.size(),
            others[0].len()
        )));
    }
    Ok((!regions.is_empty()).then(|| Jigsaw(regions).into()))
}

fn indexing(item: &mut Item<'_>) -> Result<Vec<Rule>> {
    let axis = match item.text()? {
        "R" => Axis::Row,
        "C" => Axis::Column,
        other => return Err(item.refuse(other, "R or C")),
    };
    Ok(item.cells()?.into_iter().map(|cell| Indexing { axis, cell }.into()).collect())
}
