//! Diagrams, with a variable for each node that is still live.

use super::{
    Encoder, TRUE,
    steps::{Row, Step},
};
use crate::{
    cover::learn::Literal,
    rules::constraint::{Diagram, Edge, Index, Mask},
    solve::implied,
};

/// With more edges than this in a layer, it takes too long to exclude all the states but one.
const MAX_SUPPORTED: usize = 600;

impl Encoder<'_> {
    /// If the guard holds, the `narrowed` cells, which are in order, keep to their masks.
    pub fn diagram(
        &mut self,
        diagram: &Diagram,
        narrowed: &[(Index, Mask)],
        guard: Literal,
    ) -> Option<()> {
        let mask = |&cell: &Index| {
            narrowed
                .binary_search_by_key(&cell, |it| it.0)
                .map_or(self.mask(cell), |at| narrowed[at].1)
        };
        let masks = Vec::from_iter(diagram.cells.iter().map(mask));
        let sharper = implied::without_repeats(diagram, &masks, &self.splitter.peers);
        let diagram = sharper.as_ref().unwrap_or(diagram);
        let Some(layers) = diagram.live_layers(&masks) else {
            self.theory.clause([!guard]);
            return Some(());
        };
        let is_lean = layers.iter().any(|edges| edges.len() > MAX_SUPPORTED);
        let (mut numbers, mut before) = (vec![None; diagram.node_count()], vec![guard]);
        for (&cell, edges) in diagram.cells.iter().zip(layers) {
            let classes = classes(self.mask(cell), &edges);
            let values = Vec::from_iter(classes.iter().map(|&class| self.one_of(cell, class)));
            let (rows, count) = rows(&edges, &classes, &mut numbers);
            let is_function = rows.windows(2).all(|pair| pair[0][..2] != pair[1][..2]);
            before = match (before.len(), rows.len()) {
                // The cell tells nothing: each node has one edge, which any digit takes.
                (nodes, len)
                    if [count, edges.len()] == [nodes; 2] && len == nodes * values.len() =>
                {
                    before
                }
                // The cell's class is the node.
                (1, len) if len == count && is_function && guard == TRUE => {
                    let taken = Vec::from_iter(rows.iter().map(|row| values[row[1] as usize]));
                    let barred = values.iter().filter(|value| !taken.contains(value));
                    barred.for_each(|&value| self.theory.clause([!value]));
                    taken
                }
                _ if is_lean => {
                    let after = Vec::from_iter(
                        (0..count).map(|_| if count > 1 { self.theory.variable() } else { guard }),
                    );
                    self.step_forwards(&Step {
                        unknowns: [&before, &values, &after],
                        rows: &rows,
                        guard,
                    })?;
                    after
                }
                _ => {
                    let key = ([&before[..], &values, &[guard]].concat(), rows);
                    if let Some(known) = self.steps.get(&key) {
                        before = known.clone();
                        continue;
                    }
                    let after = self.unknown(count, guard);
                    self.step(&Step { unknowns: [&before, &values, &after], rows: &key.1, guard })?;
                    self.steps.extend(is_function.then(|| (key, after.clone())));
                    after
                }
            };
        }
        Some(())
    }
}

/// The rows of a layer in order: a node, a class of digits, and the next node. Each node gets its number
/// within its layer, by the first row that leads to it. Also returns how many next nodes there are.
fn rows(edges: &[Edge], classes: &[Mask], numbers: &mut [Option<u32>]) -> (Vec<Row>, usize) {
    let (mut rows, mut count) = (Vec::new(), 0);
    for edge in edges {
        let from = numbers[edge.from as usize].unwrap_or(0);
        let taken = (0..).zip(classes).filter(|&(_, class)| class & edge.digits != 0);
        rows.extend(taken.map(|(class, _)| [from, class, edge.to]));
    }
    rows.sort_unstable();
    for [_, _, to] in &mut rows {
        *to = *numbers[*to as usize].get_or_insert_with(|| {
            count += 1;
            count - 1
        });
    }
    (rows, count as usize)
}

/// The sets of `digits` that no edge tells apart.
fn classes(digits: Mask, edges: &[Edge]) -> Vec<Mask> {
    let mut classes = vec![digits];
    for edge in edges {
        for at in 0..classes.len() {
            let (inside, outside) = (classes[at] & edge.digits, classes[at] & !edge.digits);
            if inside != 0 && outside != 0 {
                classes[at] = inside;
                classes.push(outside);
            }
        }
    }
    classes.sort_unstable();
    classes
}
