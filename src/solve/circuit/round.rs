//! A round takes the newest nodes off a tree, turns them into planes as `cover::lanes` does, sweeps the
//! circuit over them, and picks each one's branch.

use super::{
    sweep::{Sweeper, once_and_twice},
    tree::{IS_ALIVE, NODES_A_ROUND, Tree, WAS_FULL},
};
use crate::{
    cover::{
        Budget, End, Width,
        lanes::{self, Kernel, Word, compiled_for},
    },
    rules::MAX_SIZE,
    solve::backtrack::Visit,
};

/// Runs rounds until `visit` or a limit ends them. The end of the first descent counts as being out
/// of work. After either, the search can go on.
pub(super) fn run(
    tree: &mut Tree<'_>,
    width: Width,
    budget: &mut Budget<'_>,
    visit: Visit<'_>,
) -> End {
    let was_sampling = tree.is_sampling();
    let len = tree.node_len;
    let (mut nodes, mut guesses) = (vec![0; NODES_A_ROUND * len], Vec::new());
    let mut end = End::Exhausted;
    let mut rounds = |advance: &mut dyn FnMut(&mut Tree<'_>, &mut [u32], usize)| {
        while !tree.is_exhausted() {
            if budget.left() == 0 || tree.is_sampling() != was_sampling {
                return end = End::OutOfWork;
            }
            let count = tree.take(&mut nodes);
            if let Err(interruption) =
                budget.spend((count as u64).min(budget.left())).and(budget.check())
            {
                return end = interruption;
            }
            guesses.clear();
            for (at, node) in nodes.chunks_exact_mut(len).enumerate() {
                guesses.push(node[len - 1]);
                node[len - 1] = u32::from(at < count) << IS_ALIVE;
            }
            advance(tree, &mut nodes, count);
            for (node, &guess) in nodes.chunks_exact_mut(len).zip(&guesses[..count]) {
                if let Some(item) = (guess as usize).checked_sub(1) {
                    tree.order.note_guess(item, node[len - 1] >> IS_ALIVE == 0);
                }
                if tree.expand(node) && visit(&tree.board(node)).is_break() {
                    return end = End::Stopped;
                }
            }
            tree.end_round();
        }
    };
    width.run(WithLanes(&mut rounds));
    end
}

/// Sweeps so many of the nodes, and writes their notes.
type Advance<'a> = &'a mut dyn FnMut(&mut Tree<'_>, &mut [u32], usize);

/// Lends an [`Advance`] to code that need not be compiled for each word.
struct WithLanes<'r>(&'r mut dyn FnMut(Advance<'_>));

impl Kernel for WithLanes<'_> {
    #[inline(always)]
    fn run<W: Word>(self, zero: W) {
        let mut lanes =
            Lanes { zero, planes: Vec::new(), scratch: Vec::new(), copies: [[zero; _]; _] };
        self.0(&mut |tree, nodes, count| {
            lanes.planes.resize(32 * tree.node_len, zero);
            for nodes in
                nodes.chunks_exact_mut(W::LANES * tree.node_len).take(count.div_ceil(W::LANES))
            {
                lanes.advance(tree, nodes);
            }
        });
    }
}

struct Lanes<W> {
    zero: W,
    planes: Vec<W>,
    scratch: Vec<W>,
    copies: [[W; MAX_SIZE]; MAX_SIZE],
}

impl<W: Word> Lanes<W> {
    /// Sweeps a node for each lane, and writes its note.
    #[inline(never)]
    fn advance(&mut self, tree: &mut Tree<'_>, nodes: &mut [u32]) {
        let (zero, size) = (self.zero, tree.circuit.size);
        compiled_for!(zero.simd(), {
            lanes::slice_flat(nodes, &mut self.planes);
            let (planes, note) = self.planes.split_at_mut(32 * (tree.node_len - 1));
            let (alive, conflicts) = (note[IS_ALIVE], &mut tree.order.conflicts[..]);
            let mut sweeper = Sweeper {
                zero,
                size,
                planes,
                alive,
                conflicts,
                scratch: &mut self.scratch,
                copies: &mut self.copies,
            };
            // Three sweeps, with the costly crossings in one: more do not pay for the nodes they save.
            sweeper.sweep(tree.circuit, true);
            sweeper.sweep(tree.circuit, false);
            note[WAS_FULL] = !zero;
            for cell in sweeper.planes.chunks_exact(size).take(tree.circuit.cell_count) {
                note[WAS_FULL] = note[WAS_FULL].minus(once_and_twice(zero, cell.iter().copied()).1);
            }
            sweeper.sweep(tree.circuit, false);
            note[IS_ALIVE] = sweeper.alive;
            for cell in planes.chunks_exact(size).take(tree.circuit.cell_count) {
                note[IS_ALIVE] = note[IS_ALIVE] & once_and_twice(zero, cell.iter().copied()).0;
            }
            let open = note[IS_ALIVE];
            tree.order.choose(planes, open, &mut self.scratch, &mut note[..WAS_FULL]);
            lanes::unslice_flat(&mut self.planes, nodes);
        });
    }
}
