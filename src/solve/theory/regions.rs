//! Regions that have to be found.
//!
//! There is a variable for each two cells that may share a region. What a search learns of those holds
//! however the regions come to be numbered, so the labels only follow them.

use super::{Encoder, FALSE, TRUE, pieces::grid_graph};
use crate::{
    bits::members,
    cover::learn::{Graph, Literal},
    rules::constraint::{Index, Regions},
};

impl Encoder<'_> {
    /// The literal for "these two cells hold one digit", if both label regions.
    pub fn same_label(&self, cells: [Index; 2]) -> Option<Literal> {
        self.same_labels.get(&cells).copied()
    }

    pub fn regions(&mut self, regions: &Regions) -> Option<()> {
        let ((cells, labels), &Regions { columns, size, .. }) = (regions.parts(), regions);
        let (count, neighbours) = (cells.len(), grid_graph(cells.len(), columns));
        let distance = |a: usize, b: usize| {
            (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns)
        };
        let mut same = vec![vec![TRUE; count]; count];
        for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let may_share =
                distance(a, b) < size && self.mask(labels[a]) & self.mask(labels[b]) != 0;
            let literal = if may_share { self.theory.variable() } else { FALSE };
            (same[a][b], same[b][a]) = (literal, literal);
            self.share_region(literal, [cells[a], cells[b]], [labels[a], labels[b]]);
            self.has_room(0)?;
        }
        for (a, own) in same.iter().enumerate() {
            self.same_labels
                .extend(labels.iter().map(|&label| [labels[a], label]).zip(own.iter().copied()));
            self.theory.item(own, size, size);
            for b in (0..count).filter(|&b| b != a) {
                let around = neighbours.get(b).iter().map(|&c| c as usize);
                for c in around.clone().filter(|&c| c != a) {
                    self.theory.clause([!own[b], !same[b][c], own[c]]);
                    if b < c {
                        self.theory.clause([!own[b], !own[c], same[b][c]]);
                    }
                }
                self.implies(
                    own[b],
                    TRUE,
                    around.filter(|&c| distance(a, c) + 1 < size).map(|c| own[c]),
                );
            }
            let (vertices, neighbours) = (own.clone(), neighbours.clone());
            self.theory.graph(Graph { vertices, neighbours, most: Some(size), first_own: a });
        }
        for &(pair, flag) in self.store.rules().equalities() {
            if let Some(same) = self.same_label(pair) {
                self.theory.clause([!same, self.digit(flag, 1)]);
                self.theory.clause([same, !self.digit(flag, 1)]);
            }
        }
        Some(())
    }

    /// `same` holds just if the two `labels` are equal, and then the two `cells` differ.
    fn share_region(&mut self, same: Literal, cells: [Index; 2], labels: [Index; 2]) {
        if !self.splitter.peers[usize::from(cells[0])].contains(cells[1]) {
            for digit in members(self.mask(cells[0]) & self.mask(cells[1])) {
                let [a, b] = cells.map(|cell| self.digit(cell, digit));
                self.theory.clause([!a, !b, !same]);
            }
        }
        for label in members(self.union(&labels)) {
            let [a, b] = labels.map(|cell| self.digit(cell, label));
            self.theory.clause([!a, !b, same]);
            self.theory.clause([!a, !same, b]);
            self.theory.clause([!b, !same, a]);
        }
    }
}
