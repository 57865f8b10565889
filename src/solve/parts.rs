//! Splits a sum into parts whose cells see each other. Such a part holds a set of digits, which says
//! more of its total than its cells do one by one.

use std::collections::BTreeMap;

use crate::rules::{Geometry, WideSet, constraint::Index};

/// The most sets that a part may have.
const MAX_SETS: usize = 130;

pub(super) struct Splitter {
    /// For each cell, those that it sees.
    pub peers: Vec<WideSet>,
    /// The most cells in a part.
    longest: usize,
}

impl Splitter {
    pub fn new(geometry: &Geometry) -> Self {
        let size = geometry.digit_count();
        let sets = |len: usize| (0..len).fold(1, |sets, k| sets * (size - k) / (k + 1));
        let longest = (1..=size).take_while(|&len| sets(len) <= MAX_SETS).count();
        let cells = 0..geometry.cell_count() as Index;
        Self { peers: cells.map(|cell| geometry.peers(cell).into()).collect(), longest }
    }

    /// The parts of the sum of these terms, each with the weight of its cells, lightest first.
    pub fn split(&self, terms: impl Iterator<Item = (Index, i32)>) -> Vec<(WideSet, i32)> {
        let mut by_weight = BTreeMap::<i32, WideSet>::new();
        terms.for_each(|(cell, weight)| by_weight.entry(weight).or_default().insert(cell));
        let mut parts = Vec::new();
        for (weight, mut cells) in by_weight {
            while let Some(part) = self.largest_part(cells).filter(|part| part.len() > 1) {
                parts.push((part, weight));
                cells = cells - part;
            }
            parts.extend(cells.iter().map(|cell| (WideSet::from_iter([cell]), weight)));
        }
        parts
    }

    fn largest_part(&self, cells: WideSet) -> Option<WideSet> {
        let around = |first: Index| {
            let mut part = WideSet::from_iter([first]);
            let mut joinable = cells & self.peers[usize::from(first)];
            while let Some(cell) = joinable.iter().next().filter(|_| part.len() < self.longest) {
                part.insert(cell);
                joinable = joinable & self.peers[usize::from(cell)];
            }
            part
        };
        cells.iter().map(around).min_by_key(|part| usize::MAX - part.len())
    }
}
