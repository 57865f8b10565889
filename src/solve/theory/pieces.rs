//! Connected pieces.

use std::sync::Arc;

use super::Encoder;
use crate::{
    cover::{learn::Graph, lists::Lists},
    rules::{
        WideSet,
        constraint::{Connected, Constraint, neighbours},
    },
};

/// The neighbours of each of so many places in rows of `columns`.
pub(super) fn grid_graph(count: usize, columns: usize) -> Arc<Lists<u32>> {
    Arc::new((0..count).map(|at| neighbours(at, count, columns).map(|it| it as u32)).collect())
}

impl Encoder<'_> {
    /// Any size is left to another constraint.
    pub fn connected(&mut self, piece: &Connected) {
        let vertices = Vec::from_iter(piece.cells.iter().map(|&it| self.one_of(it, piece.digits)));
        self.theory.clause(vertices.iter().copied());
        let bounds = self.store.rules().constraints().filter_map(|it| self.most_cells(piece, it));
        let (most, neighbours) =
            (piece.size.or_else(|| bounds.min()), grid_graph(vertices.len(), piece.columns));
        // A bound that is near the size of the board only takes time.
        let most = most.filter(|&most| 3 * most < vertices.len());
        self.theory.graph(Graph { vertices, neighbours, most, first_own: 0 });
    }

    /// The most cells that `constraint` lets `piece` have, if it is a diagram that reads all its places.
    fn most_cells(&self, piece: &Connected, constraint: &Constraint) -> Option<usize> {
        let Constraint::Diagram(diagram) = constraint else { return None };
        let places =
            piece.cells.iter().copied().filter(|&cell| self.mask(cell) & piece.digits != 0);
        let (places, mut most) = (WideSet::from_iter(places), vec![0; diagram.node_count()]);
        (diagram.cells.len() >= places.len() && (places - diagram.cells[..].into()).is_empty())
            .then_some(())?;
        for (&cell, edges) in diagram.cells.iter().zip(diagram.layers()) {
            for edge in edges {
                let is_in = places.contains(cell) && edge.digits & piece.digits != 0;
                most[edge.to as usize] =
                    most[edge.to as usize].max(most[edge.from as usize] + usize::from(is_in));
            }
        }
        most.pop()
    }
}
