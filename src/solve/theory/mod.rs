//! A variant's constraints as a [`Theory`] for `learn`.
//!
//! What a search can learn depends on what it can name. So beside "this digit is in this cell" there
//! are variables for what players speak of: a state of a diagram, a cage's set of digits, the total of
//! some cells, a branch of an alternative, two cells in one region.
//!
//! Every method takes a *guard*: a literal without which its constraint need not hold.

mod branches;
mod cells;
mod constraints;
mod diagrams;
mod pieces;
mod regions;
mod steps;
mod sums;

use std::collections::BTreeMap;

use foldhash::HashMap;

use self::{steps::Row, sums::Group};
use super::{backtrack::Visit, implied, parts::Splitter, store::Store};
use crate::{
    cover::{
        Limits, OptionId, Outcome,
        learn::{Learn, Literal, Theory},
    },
    grid::Board,
    rules::{
        MAX_SIZE, Placement,
        constraint::{Index, Mask},
    },
};

const TRUE: Literal = Theory::TRUE;
const FALSE: Literal = Theory::FALSE;

/// The most words that a theory may take: some hundreds of megabytes, once it is searched.
const MAX_BULK: usize = 40_000_000;

/// The search of one board's theory.
pub(super) struct Learner {
    learn: Learn,
    /// The digits that hold unless a variable says otherwise.
    board: Board,
    /// What each shown variable places.
    placements: Vec<Placement>,
}

impl Learner {
    /// The search of a propagated store under its rules. It is `None` if the theory would be too large,
    /// or the `limits` end the search first.
    pub fn new(store: &Store, limits: &Limits) -> Option<Self> {
        let (mut encoder, mut board) = (Encoder::new(store, limits), store.rules().blank());
        let placements = encoder.add_cells(&mut board);
        encoder.add_rules()?;
        Some(Self { learn: Learn::of_theory(encoder.theory), board, placements })
    }

    /// The work done so far, set-up included.
    pub fn ticks(&self) -> u64 {
        self.learn.ticks()
    }

    /// Does [`Learn::run`].
    pub fn run(&mut self, until_ticks: u64, limits: &Limits, visit: Visit<'_>) -> Outcome {
        self.learn.run(until_ticks, limits, &mut |chosen: &[OptionId]| {
            let mut board = self.board.clone();
            // Variable 0 places nothing.
            for variable in chosen.iter().filter_map(|it| it.checked_sub(1)) {
                let Placement { cell, digit } = self.placements[variable as usize];
                board.values_mut()[cell] = digit as u8 + 1;
            }
            visit(&board)
        })
    }
}

struct Encoder<'s> {
    store: &'s Store,
    limits: &'s Limits,
    theory: Theory,
    /// For each cell, the digits that it has left, and the literal of each digit.
    masks: Vec<Mask>,
    digits: Vec<[Literal; MAX_SIZE]>,
    /// The literals for "this cell holds one of these digits".
    subsets: HashMap<(Index, Mask), Literal>,
    /// Cells that hold each of their digits once.
    houses: Vec<Vec<Index>>,
    splitter: Splitter,
    /// Cages and parts of sums, by their open cells.
    groups: BTreeMap<Vec<Index>, Group>,
    /// For two cells that label regions, the literal for "they are equal".
    same_labels: HashMap<[Index; 2], Literal>,
    /// The states that each step of a diagram has led to, so that diagrams which begin alike share them.
    steps: HashMap<(Vec<Literal>, Vec<Row>), Vec<Literal>>,
}

impl<'s> Encoder<'s> {
    fn new(store: &'s Store, limits: &'s Limits) -> Self {
        let geometry = store.geometry();
        Self {
            store,
            limits,
            theory: Theory::default(),
            masks: (0..geometry.cell_count()).map(|cell| store.options(cell) as Mask).collect(),
            digits: Vec::new(),
            subsets: HashMap::default(),
            houses: Vec::new(),
            splitter: Splitter::new(geometry),
            groups: BTreeMap::new(),
            same_labels: HashMap::default(),
            steps: HashMap::default(),
        }
    }

    fn add_rules(&mut self) -> Option<()> {
        let rules = self.store.rules();
        self.add_houses();
        let mut implied = implied::all_sums(rules);
        implied.extend(implied::of_pieces(rules));
        // Regions and cages go first, as the others make use of their variables.
        let mut all = Vec::from_iter(rules.constraints().chain(&implied));
        crate::sort::by_key(&mut all, |it| constraints::rank(it));
        all.into_iter().try_for_each(|constraint| self.add(constraint, TRUE))?;
        self.add_house_totals()
    }

    /// Fails once the theory, with so many `more` words, is too large, or the limits end the search.
    fn has_room(&self, more: usize) -> Option<()> {
        self.limits.check().ok().filter(|()| self.theory.bulk().saturating_add(more) <= MAX_BULK)
    }

    /// So many variables, of which one is chosen if the guard holds, and none otherwise.
    fn unknown(&mut self, values: usize, guard: Literal) -> Vec<Literal> {
        if values == 1 {
            return vec![guard];
        } else if values == 2 && guard == TRUE {
            let first = self.theory.variable();
            return vec![first, !first];
        }
        let literals = Vec::from_iter((0..values).map(|_| self.theory.variable()));
        self.theory.item(&literals, usize::from(guard == TRUE), 1);
        if guard != TRUE {
            self.implies(guard, TRUE, literals.iter().copied());
            literals.iter().for_each(|&literal| self.theory.clause([!literal, guard]));
        }
        literals
    }

    /// If `cause` and the guard hold, one of `effects` does.
    fn implies(
        &mut self,
        cause: Literal,
        guard: Literal,
        effects: impl IntoIterator<Item = Literal>,
    ) {
        self.theory.clause([!cause, !guard].into_iter().chain(effects));
    }
}
