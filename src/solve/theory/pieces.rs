//! Connected pieces.

use std::sync::Arc;

use super::Encoder;
use crate::{
    cover::{learn::Graph, lists::Lists},
    rules::{
        WideSet,
        constraint::{Connected, Constraint, Diagram, Mask, neighbours},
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
        let most = piece.size.or_else(|| {
            let places =
                piece.cells.iter().copied().filter(|&it| self.mask(it) & piece.digits != 0);
            let places = WideSet::from_iter(places);
            let count = places.len();
            let diagrams =
                self.store.rules().constraints().filter_map(|constraint| match constraint {
                    Constraint::Diagram(diagram) if diagram.cells.len() >= count => Some(diagram),
                    _ => None,
                });
            diagrams.filter_map(|diagram| most_cells(diagram, &places, piece.digits)).min()
        });
        // A bound that is near the size of the board only takes time.
        let most = most.filter(|&most| 3 * most < vertices.len());
        let neighbours = grid_graph(vertices.len(), piece.columns);
        self.theory.graph(Graph { vertices, neighbours, most, first_own: 0 });
    }
}

/// The most of `places` that `diagram` lets hold one of `digits`, if it reads them all.
fn most_cells(diagram: &Diagram, places: &WideSet, digits: Mask) -> Option<usize> {
    (*places - diagram.cells[..].into()).is_empty().then_some(())?;
    let mut most = vec![0; diagram.node_count()];
    for (&cell, edges) in diagram.cells.iter().zip(diagram.layers()) {
        for edge in edges {
            let count = most[edge.from as usize]
                + usize::from(places.contains(cell) && edge.digits & digits != 0);
            most[edge.to as usize] = most[edge.to as usize].max(count);
        }
    }
    most.pop()
}
