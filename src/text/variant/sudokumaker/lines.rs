//! Constraints along lines.

use super::{clues::Reader, types::Type};
use crate::{
    grid::{Cell, Shape},
    rules::*,
    sort,
    text::variant::{
        Result,
        editor::{clue::Clue, spelling},
    },
};

impl Reader {
    /// Takes a constraint whose field `list` has lists of cells.
    pub(super) fn take_lines(&mut self, kind: Type, key: Clue<'_>, list: &str) -> Result<()> {
        let (shape, mut lines) = (key.shape, key.lines_of(list)?);
        self.draft.check_count(lines.len())?;
        match kind {
            Type::RegionSum => return self.take_region_sums(key, &lines),
            // Lines that meet are one.
            Type::Renban => lines = pieces(shape, &lines, &|_, _| true),
            // The editor takes these for no clue until they have a cell between their ends.
            Type::Between | Type::DoubleArrow | Type::Sequence => lines.retain(|it| it.len() > 2),
            Type::Lockout | Type::Clone => lines.retain(|line| line.len() > 1),
            _ => {}
        }
        for cells in lines {
            let rule = match kind {
                Type::Thermometer if key.flag("slow")? => {
                    spelling::along(shape, &cells, &|a, b| a <= b)
                }
                Type::Thermometer => Thermo(cells).into(),
                Type::Clone => spelling::along(shape, &cells, &|a, b| a == b),
                Type::Renban => Renban(cells).into(),
                Type::Whisper => {
                    Whisper { gap: key.number(&key.fields["minDifference"])?, cells }.into()
                }
                Type::Palindrome => Palindrome(cells).into(),
                Type::Between => Between(cells).into(),
                Type::Sequence => sequence(shape, cells)?.into(),
                Type::Lockout => {
                    let digit_count = self.spec.last - self.spec.first + 1;
                    Lockout { gap: digit_count / 2, cells }.into()
                }
                Type::DoubleArrow => DoubleArrow(cells).into(),
                _ => {
                    self.draft.add_cycle(&groups(key)?, cells);
                    self.draft.check_count(0)?;
                    continue;
                }
            };
            self.draft.add(rule);
        }
        Ok(())
    }

    /// Lines that meet are one, and may be loops.
    fn take_region_sums(&mut self, key: Clue<'_>, lines: &[Vec<Cell>]) -> Result<()> {
        let (shape, regions) = (key.shape, &self.draft.regions);
        if regions.is_empty() && !lines.is_empty() {
            return Err(key.error("there are no regions"));
        }
        let numbers = Vec::from_iter(shape.cells().map(|it| spelling::region_of(regions, it)));
        let region = |cell| numbers[shape.index_of(cell)];
        let stretches = pieces(shape, lines, &|a, b| region(a) == region(b));
        for whole in pieces(shape, lines, &|_, _| true) {
            let parts = if key.flag("singleRegionTotals")? {
                let mut cells = whole.clone();
                sort::by_key(&mut cells, |&cell| region(cell));
                spelling::cut(&cells, regions)
            } else {
                stretches.iter().filter(|own| whole.contains(&own[0])).cloned().collect()
            };
            let is_plain =
                lines.contains(&whole) && spelling::cut(&whole, regions).len() == parts.len();
            let rule = if is_plain { RegionSumLine(whole).into() } else { EqualSum(parts).into() };
            self.draft.rules.push(rule);
        }
        Ok(())
    }
}

/// The cells that steps along `lines` connect, where only a step that `joins` counts. They are in
/// the order of the lines.
fn pieces(shape: Shape, lines: &[Vec<Cell>], joins: &dyn Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut labels = Vec::from_iter(0..shape.cell_count());
    for step in lines.iter().flat_map(|line| line.windows(2)).filter(|it| joins(it[0], it[1])) {
        let [old, new] = [step[0], step[1]].map(|cell| labels[shape.index_of(cell)]);
        labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
    }
    let mut pieces = vec![Vec::new(); labels.len()];
    for &cell in lines.iter().flatten() {
        let piece = &mut pieces[labels[shape.index_of(cell)]];
        piece.extend((!piece.contains(&cell)).then_some(cell));
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// Each step along `cells` is of one size and one way.
fn sequence(shape: Shape, cells: Vec<Cell>) -> Result<Machine> {
    let step = |read, [last, stride]: [u32; 2], digit: u32| match (read, digit.wrapping_sub(last)) {
        (0, _) => Some([digit, 0]),
        (_, own) => (read == 1 || own == stride).then_some([digit, own]),
    };
    spelling::machine(shape, "equal steps".into(), cells, &step, &|_| true)
}

/// Sets of digits, each with a bit for each of its numbers.
pub(super) fn groups(key: Clue<'_>) -> Result<Vec<u32>> {
    let groups = key.numbers(key.list("groups")?)?;
    let union =
        groups.iter().try_fold(0, |all, own| (*own > 0 && all & own == 0).then_some(all | own));
    match union {
        Some(1..) => Ok(groups),
        _ => Err(key.error("it needs groups of digits that are not empty and do not overlap")),
    }
}
