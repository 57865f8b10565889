//! Non-consecutive grids, filled a digit at a time.
//!
//! Such grids are few, and a search by cells wanders long before it finds one or shows that there is
//! none. But the rule ties a digit only to the next. So each way to lay one digit over the whole board
//! is listed once, and a grid is a stack of those layers in which none touches the one before.

use super::{
    fill::Filled,
    shapes::{Neighbours, peer_sets},
};
use crate::{
    bits::members,
    create::{Context, CreateError, Random},
    grid::{Board, Shape},
    rules::{CellSet, Rules, constraint::Index},
};

/// The most layers that are listed. A plain 9x9 has 46,656.
const MAX_LAYERS: usize = 50_000;
/// How many steps a search takes under one first layer, until it has tried them all that far.
const FIRST_STEPS: u64 = 2000;

/// A bit for each cell.
type Cells = u128;

#[derive(Debug)]
pub(super) struct Layers {
    shape: Shape,
    all: Vec<Cells>,
    /// For each cell, those that share an edge with it.
    beside: Vec<Cells>,
}

impl Layers {
    /// The layers that the houses and peers of `rules` allow, unless there are too many.
    pub fn new(rules: &Rules, neighbours: &Neighbours) -> Option<Self> {
        let shape = rules.shape();
        if shape.cell_count() > Cells::BITS as usize {
            return None;
        }
        let word = |cells: CellSet| cells.iter().fold(0, |all: Cells, cell| all | 1 << cell);
        let peers = Vec::from_iter(peer_sets(rules).map(word));
        let mut all = Vec::new();
        // The layers so far, each with the cells that it still leaves free.
        let mut partial = vec![(0, Cells::MAX)];
        while let Some((layer, free)) = partial.pop() {
            let row = Cells::count_ones(layer) as usize;
            if row < shape.size() {
                let cells = members(free & ((1 << shape.size()) - 1) << (row * shape.size()));
                partial.extend(cells.map(|cell| (layer | 1 << cell, free & !peers[cell])));
            } else if all.len() < MAX_LAYERS {
                all.push(layer);
            } else {
                return None;
            }
        }
        let beside = (0..shape.cell_count()).map(|cell| word(neighbours.of(cell as Index)));
        Some(Self { shape, all, beside: beside.collect() })
    }

    /// A random grid.
    pub fn fill(&self, random: &mut Random, context: &Context<'_>) -> Result<Filled, CreateError> {
        let mut stack = Stack {
            layers: self,
            laid: Vec::new(),
            fitting: vec![Vec::new(); self.shape.size()],
            steps: 0,
            random,
        };
        let mut undecided = self.all.clone();
        // Some first layers have a large tree and no grid, so each gets a short search at first.
        for steps in [FIRST_STEPS, u64::MAX] {
            let mut firsts = std::mem::take(&mut undecided);
            while !firsts.is_empty() {
                context.check()?;
                let first = firsts.swap_remove(stack.random.below(firsts.len()));
                stack.steps = steps;
                if stack.completes(first, &self.all) {
                    return Ok(Filled::Grid(self.board(&stack.laid)));
                } else if stack.steps == 0 {
                    undecided.push(first);
                }
            }
        }
        Ok(Filled::Impossible)
    }

    fn board(&self, layers: &[Cells]) -> Board {
        let mut board = Board::empty(self.shape);
        for (&layer, value) in layers.iter().zip(1..) {
            members(layer).for_each(|cell| board.values_mut()[cell] = value);
        }
        board
    }
}

/// The search for one grid.
struct Stack<'s> {
    layers: &'s Layers,
    /// The layers of the digits from 1 up.
    laid: Vec<Cells>,
    /// For each depth, room for a list of layers.
    fitting: Vec<Vec<Cells>>,
    /// The layers that may yet be laid.
    steps: u64,
    random: &'s mut Random,
}

impl Stack<'_> {
    /// Lays `layer`, and returns whether some of the `others` then complete the grid. If not, it is
    /// taken off again.
    fn completes(&mut self, layer: Cells, others: &[Cells]) -> bool {
        let Some(steps) = self.steps.checked_sub(1) else { return false };
        let (depth, size) = (self.laid.len(), self.layers.shape.size());
        self.steps = steps;
        self.laid.push(layer);
        if depth + 1 == size {
            return true;
        }
        let mut room = std::mem::take(&mut self.fitting[depth]);
        room.resize(room.len().max(others.len()), 0);
        let mut len = 0;
        for &other in others {
            // Branch-free, to avoid mispredictions.
            room[len] = other;
            len += usize::from(other & layer == 0);
        }
        let fitting = &room[..len];
        let touched = members(layer).fold(0, |all, cell| all | self.layers.beside[cell]);
        let (before, after) = fitting.split_at(self.random.below(len));
        let mut nexts = after.iter().chain(before).filter(|&&next| next & touched == 0);
        let is_complete =
            depth + len + 1 >= size && nexts.any(|&next| self.completes(next, fitting));
        self.fitting[depth] = room;
        if !is_complete {
            self.laid.pop();
        }
        is_complete
    }
}
