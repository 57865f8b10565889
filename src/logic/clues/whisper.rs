//! A whisper line as a player sees it: low and high digits in turn.

use crate::rules::constraint::{Mask, mask_of};

pub struct Whisper {
    /// Its places, from one end to the other. A line that crosses itself has some twice.
    pub path: Vec<usize>,
    /// The digits that can lie beside each digit.
    pub partners: Vec<Mask>,
    /// The low digits and the high ones, if the gap is so wide that they must take turns.
    pub halves: Option<[Mask; 2]>,
}

impl Whisper {
    /// `None` for a line that stays in a cell, which it does not compare with itself.
    pub fn new(path: Vec<usize>, gap: u32, size: usize) -> Option<Self> {
        let of_digit = |digit: u32| mask_of(size, |other| other.abs_diff(digit) >= gap);
        let partners = Vec::from_iter((1..=size as u32).map(of_digit));
        let (low, high) = (partners[size - 1], partners[0]);
        let halves = (low & high == 0).then_some([low, high]);
        path.windows(2).all(|pair| pair[0] != pair[1]).then_some(Self { path, partners, halves })
    }

    /// Keeps in `masks` one of `halves` for every other cell from the start, and the other for the rest.
    pub fn alternate(&self, halves: [Mask; 2], masks: &mut [Mask]) {
        self.path.iter().enumerate().for_each(|(at, &place)| masks[place] &= halves[at % 2]);
    }
}
