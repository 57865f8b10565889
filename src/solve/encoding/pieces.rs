//! Connected pieces and unknown regions. Every method fails once the draft has no room.

use super::{
    constraints::Encoder,
    draft::Role,
    flags::{Flag, Step},
};
use crate::rules::constraint::{Connected, Constraint, Diagram, Index, MAX_STEPS, Regions};

/// Up to this many columns, a machine can afford to know which cells of the latest row are joined. It
/// sees at once when a piece is cut off.
const MAX_COLUMNS_TO_SCAN: usize = 6;
/// The state of that machine once the piece has ended.
const ENDED: u32 = u32::MAX;

impl Encoder<'_> {
    /// Any size is left to another constraint.
    pub fn connected(&mut self, piece: &Connected) -> Option<()> {
        if piece.columns > MAX_COLUMNS_TO_SCAN {
            return self.reach_all(piece);
        }
        let step =
            |state, at, digit: u32| scan(state, at % piece.columns, piece.digits >> digit & 1 == 1);
        self.machine(&piece.cells, &step, &|state| {
            state == ENDED || parts(state).into_iter().max() == Some(1)
        })
    }

    pub fn regions(&mut self, regions: &Regions) -> Option<()> {
        let ((cells, labels), size) = (regions.parts(), regions.size as u32);
        let pairs =
            Vec::from_iter(labels.iter().zip(cells).flat_map(|(&label, &cell)| [label, cell]));
        for (piece, label) in regions.pieces().zip(0..) {
            self.connected(&piece)?;
            let count =
                |count, _, own| Some(count + u32::from(own == label)).filter(|&it| it <= size);
            self.machine(labels, &count, &|count| count == size)?;
            for digit in 0..self.size() as u32 {
                // Bit 0 tells whether this cell has the label, and bit 1 whether the digit has come.
                let step = |state: u32, at: usize, own| match at % 2 {
                    0 => Some(state | u32::from(own == label)),
                    _ if state & 1 == 1 && own == digit => (state == 1).then_some(2),
                    _ => Some(state & 2),
                };
                self.machine(&pairs, &step, &|_| true)?;
            }
        }
        Some(())
    }

    /// A machine that starts in state 0 `accepts` the digits of `cells`.
    fn machine(
        &mut self,
        cells: &[Index],
        step: Step<'_>,
        accepts: &dyn Fn(u32) -> bool,
    ) -> Option<()> {
        let step = |&state: &u32, at, digit: u32| step(state, at, digit - 1);
        let diagram =
            Diagram::new(cells.to_vec(), &|_| self.size(), 0, step, |&it| accepts(it), MAX_STEPS)?;
        self.diagram(&diagram, &[])
    }

    /// Each round of flags tells which cells a walk from the piece's first has reached.
    fn reach_all(&mut self, piece: &Connected) -> Option<()> {
        let is_in = |&cell: &Index| self.flag_of(&Constraint::Allowed(cell, piece.digits));
        let members: Vec<Flag> = piece.cells.iter().map(is_in).collect::<Option<_>>()?;
        let (mut reached, mut is_any) = (Vec::new(), self.gate(&[], &|_| false)?);
        for &member in &members {
            reached.push(self.gate(&[member, is_any], &|bits| bits == 0b01)?);
            is_any = self.gate(&[member, is_any], &|bits| bits != 0)?;
        }
        for _ in 1..piece.size.unwrap_or(usize::MAX).min(members.len()) {
            for (place, &member) in members.iter().enumerate() {
                let near = piece.neighbours(place).chain([place]).map(|it| reached[it]);
                let flags = Vec::from_iter([member].into_iter().chain(near));
                let step = |any, at, is_on| {
                    if at == 0 { (is_on == 1).then_some(0) } else { Some(any | is_on) }
                };
                reached[place] = self.flag(&[], &flags, &step, &|any| any == 1)?;
            }
        }
        for (member, reached) in members.into_iter().zip(reached) {
            self.table(
                Role::Step,
                [0, 1].map(|is_on| [member, reached].map(|it| Some(it.coloured(is_on)))),
            )?;
        }
        self.require(is_any)
    }
}

/// For the latest cell of each column, the number of its part of the piece, or 0 if it is outside.
fn parts(state: u32) -> [u32; MAX_COLUMNS_TO_SCAN] {
    std::array::from_fn(|column| state >> (4 * column) & 15)
}

/// The state after one more cell. Parts are numbered from the left.
fn scan(state: u32, column: usize, is_in: bool) -> Option<u32> {
    const NEW: u32 = 15;
    if state == ENDED {
        return (!is_in).then_some(ENDED);
    }
    let mut parts = parts(state);
    let above = std::mem::replace(&mut parts[column], if is_in { NEW } else { 0 });
    if is_in {
        let joined = [above, column.checked_sub(1).map_or(0, |left| parts[left])];
        parts = parts.map(|part| if part != 0 && joined.contains(&part) { NEW } else { part });
    } else if above != 0 && !parts.contains(&above) {
        return parts.iter().all(|&part| part == 0).then_some(ENDED);
    }
    let (mut numbers, mut count, mut next) = ([0; 16], 0, 0);
    for (column, part) in parts.into_iter().enumerate().filter(|&(_, part)| part != 0) {
        if numbers[part as usize] == 0 {
            count += 1;
            numbers[part as usize] = count;
        }
        next |= numbers[part as usize] << (4 * column);
    }
    Some(next)
}
