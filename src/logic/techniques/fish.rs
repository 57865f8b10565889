//! X-wings, swordfish and jellyfish: a digit's places in some lines, the *bases*, lie in as many
//! crossing lines, the *covers*.

use super::Visit;
use crate::logic::{
    Position, Step, Technique,
    bits::{Pigeonhole, bit, count, members, select},
    position::Tick,
};

/// A fish on `SIZE` lines. The step's houses are the bases, then the covers.
pub fn find<const SIZE: usize>(
    position: &Position,
    technique: Technique,
    since: Tick,
    visit: Visit,
) -> Option<()> {
    let tables = position.tables();
    let (all, digits) = (tables.all(), position.changed_digits(since));
    let mut ways =
        tables.grids.iter().flat_map(|[columns, rows]| [(columns, rows), (rows, columns)]);
    ways.find_map(|(base_lines, cover_lines)| {
        members(digits).find_map(|digit| {
            let set_of = |line: usize| position.places(base_lines[line], digit);
            let open = select(all, |line| set_of(line) != 0);
            // With fewer lines, the others make a smaller fish that does the same.
            if count(open) < 2 * SIZE {
                return None;
            }
            Pigeonhole { size: SIZE, set_of }.find(open, |bases, covers| {
                let cells = |within: u64| {
                    lines(cover_lines, covers).flat_map(move |cover| {
                        tables.cells(cover, position.places(cover, digit) & within)
                    })
                };
                cells(!bases).next()?;
                let houses = lines(base_lines, bases).chain(lines(cover_lines, covers));
                let mut step = Step::new(technique, bit(digit)).in_houses(houses);
                step.cells = position.names(cells(bases));
                step.removals = position.candidates_in(cells(!bases), bit(digit));
                visit(step)
            })
        })
    })
}

/// The lines of `set`. A line's place in a crossing line is its own number, so one word serves as either.
fn lines(lines: &[usize], set: u64) -> impl Iterator<Item = usize> {
    members(set).map(|line| lines[line])
}
