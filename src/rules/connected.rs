//! The constraints that speak of pieces: cells that are joined across shared edges.

use super::constraint::{Index, Mask};
use crate::bits::members;

/// The cells that hold one of `digits` are one piece, and there are some.
#[derive(Clone, Debug)]
pub(crate) struct Connected {
    /// In rows of so many `columns`. The last row may be short.
    pub cells: Vec<Index>,
    pub columns: usize,
    pub digits: Mask,
    /// How many they are, if that is fixed.
    pub size: Option<usize>,
}

/// The cells with one label are a piece of `size` cells whose digits differ.
#[derive(Clone, Debug)]
pub(crate) struct Regions {
    /// The board in rows of so many `columns`, then the label of each of its cells.
    pub cells: Vec<Index>,
    pub columns: usize,
    pub size: usize,
}

/// The places that share an edge with `place`, among `count` in rows of `columns`.
pub(crate) fn neighbours(
    place: usize,
    count: usize,
    columns: usize,
) -> impl Iterator<Item = usize> + Clone {
    let left = (!place.is_multiple_of(columns)).then(|| place - 1);
    let right = Some(place + 1).filter(|next| !next.is_multiple_of(columns));
    let all = [place.checked_sub(columns), left, right, Some(place + columns)];
    all.into_iter().flatten().filter(move |&other| other < count)
}

impl Connected {
    pub fn neighbours(&self, place: usize) -> impl Iterator<Item = usize> + Clone {
        neighbours(place, self.cells.len(), self.columns)
    }

    /// Does [`Constraint::narrow`](super::constraint::Constraint::narrow).
    pub(super) fn narrow(&self, candidates: &mut [Mask]) -> bool {
        let masks = Vec::from_iter(self.cells.iter().map(|&cell| candidates[usize::from(cell)]));
        let is_sure = |place: usize| masks[place] & !self.digits == 0;
        let sure = (0..masks.len()).filter(|&place| is_sure(place)).count();
        let mut is_left = Vec::from_iter(masks.iter().map(|mask| mask & self.digits != 0));
        let Some(first) = (0..masks.len()).find(|&place| is_sure(place)) else {
            return is_left.iter().filter(|&&it| it).count() >= self.size.unwrap_or(1);
        };
        let Some(spare) = self.size.unwrap_or(usize::MAX).checked_sub(sure) else { return false };
        // Each round takes in the open cells on the rim of the piece, and the sure ones behind them.
        let (mut rim, mut reached, mut rounds) = (vec![first], 0, 0);
        is_left[first] = false;
        while !rim.is_empty() {
            let mut stack = std::mem::take(&mut rim);
            while let Some(place) = stack.pop() {
                reached += 1;
                for next in self.neighbours(place) {
                    if is_left[next] && (is_sure(next) || rounds < spare) {
                        is_left[next] = false;
                        if is_sure(next) { stack.push(next) } else { rim.push(next) }
                    }
                }
            }
            rounds += 1;
        }
        let mut holds = reached >= self.size.unwrap_or(1);
        for (&cell, is_left) in self.cells.iter().zip(is_left) {
            let mask = &mut candidates[usize::from(cell)];
            if is_left {
                *mask &= !self.digits;
            } else if self.size == Some(reached) && *mask & self.digits != 0 {
                *mask &= self.digits;
            }
            holds &= *mask != 0;
        }
        holds
    }
}

impl Regions {
    /// The cells of the board, and the label of each.
    pub fn parts(&self) -> (&[Index], &[Index]) {
        self.cells.split_at(self.cells.len() / 2)
    }

    /// The piece of each label.
    pub fn pieces(&self) -> impl Iterator<Item = Connected> {
        let labels = self.parts().1;
        (0..labels.len() / self.size).map(|label| Connected {
            cells: labels.to_vec(),
            columns: self.columns,
            digits: 1 << label,
            size: Some(self.size),
        })
    }

    /// Does [`Constraint::narrow`](super::constraint::Constraint::narrow).
    pub(super) fn narrow(&self, candidates: &mut [Mask]) -> bool {
        let (cells, labels) = self.parts();
        let pairs = || cells.iter().zip(labels).map(|(&a, &b)| [a, b].map(usize::from));
        // For each label the digits that it has, and for each digit the labels that have it.
        let mut taken = [[0; Mask::BITS as usize]; 2];
        for [digit, label] in pairs().map(|pair| pair.map(|cell| candidates[cell])) {
            if digit.is_power_of_two() && label.is_power_of_two() {
                let digits = &mut taken[0][label.trailing_zeros() as usize];
                if *digits & digit != 0 {
                    return false;
                }
                *digits |= digit;
                taken[1][digit.trailing_zeros() as usize] |= label;
            }
        }
        for pair in pairs() {
            let masks = pair.map(|cell| candidates[cell]);
            for (own, other) in [(0, 1), (1, 0)] {
                if !masks[own].is_power_of_two() {
                    let barred = members(masks[other]).fold(!0, |all, it| all & taken[own][it]);
                    candidates[pair[own]] &= !barred;
                }
            }
        }
        self.cells.iter().all(|&cell| candidates[usize::from(cell)] != 0)
            && self.pieces().all(|piece| piece.narrow(candidates))
    }
}
