//! A state machine as data.

use std::{
    cmp::Ordering,
    hash::{Hash, Hasher},
    sync::Arc,
};

use foldhash::HashMap;

use super::fault::{Fault, ensure};
use crate::{
    grid::{PuzzleError, Shape},
    sort,
};

/// A step from one state to another, on a digit by its place from 0. The place after the last digit
/// stands for a break between segments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Move {
    pub from: u32,
    pub symbol: u8,
    pub to: u32,
}

/// A state machine that reads digits, for a [`Machine`](super::Machine) rule. Clones share their data.
#[derive(Clone, Debug)]
pub struct Automaton {
    table: Arc<Table>,
    /// The most digits that it can read. ISS does not store this, so equality ignores it.
    reach: usize,
}

impl PartialEq for Automaton {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table
    }
}

impl Eq for Automaton {}

impl Hash for Automaton {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.table.hash(state);
    }
}

impl Ord for Automaton {
    fn cmp(&self, other: &Self) -> Ordering {
        // A puzzle may have thousands of clones of a large one.
        if Arc::ptr_eq(&self.table, &other.table) {
            Ordering::Equal
        } else {
            self.table.cmp(&other.table)
        }
    }
}

impl PartialOrd for Automaton {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The states are numbered: first those that start, then the others that accept, then the rest.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Table {
    start_count: u32,
    symbol_count: usize,
    accepts: Vec<bool>,
    /// In order, and where those of each state begin.
    moves: Vec<Move>,
    first_moves: Vec<u32>,
}

impl Automaton {
    /// The most states that one may have.
    pub const MAX_STATES: usize = 65_535;
    /// The most steps between its states.
    pub(crate) const MAX_MOVES: usize = 1 << 20;

    /// The machine that begins in the state `start`, and reads digits as a player writes them on
    /// `shape`. For each it goes on to `step(state, digit)`, or fails if that is `None`. It must end in
    /// a state that it `accepts`.
    ///
    /// The functions are called here, once for each state and digit, and never while solving. Only the
    /// states that `len` digits can reach are found, and if there are others, a longer line is refused.
    ///
    /// # Errors
    /// If there are more than [`Automaton::MAX_STATES`] of those.
    ///
    /// ```
    /// use sudoku_dlx::{Shape, rules::Automaton};
    ///
    /// let times = |&product: &u32, digit| Some(product * digit).filter(|it| 24 % it == 0);
    /// let product_is_24 = Automaton::new(Shape::CLASSIC, 3, 1, times, |&it| it == 24)?;
    /// # Ok::<(), sudoku_dlx::grid::PuzzleError>(())
    /// ```
    pub fn new<S: Hash + Eq + Clone>(
        shape: Shape,
        len: usize,
        start: S,
        mut step: impl FnMut(&S, u32) -> Option<S>,
        accepts: impl FnMut(&S) -> bool,
    ) -> Result<Self, PuzzleError> {
        let mut numbers = HashMap::from_iter([(start.clone(), 0)]);
        let (mut states, mut moves, mut done) = (vec![start], Vec::new(), 0);
        for _ in 0..len {
            let level = std::mem::replace(&mut done, states.len())..done;
            if level.is_empty() {
                break;
            }
            for from in level {
                for (number, symbol) in shape.numbers().zip(0..) {
                    let Some(next) = step(&states[from], number) else { continue };
                    let to = *numbers.entry(next).or_insert_with_key(|next| {
                        states.push(next.clone());
                        states.len() as u32 - 1
                    });
                    moves.push(Move { from: from as u32, symbol, to });
                }
                ensure_within_limits(states.len(), moves.len()).map_err(refusal)?;
            }
        }
        let whole =
            Self::of_parts(1, states.iter().map(accepts).collect(), moves).map_err(refusal)?;
        Ok(if done < states.len() { Self { reach: len, ..whole } } else { whole })
    }

    /// The machine whose first states are those that start. `accepts` tells of some of the states, from
    /// the first on, whether they accept.
    pub(crate) fn of_parts(
        start_count: u32,
        mut accepts: Vec<bool>,
        mut moves: Vec<Move>,
    ) -> Result<Self, Fault> {
        let named = moves.iter().map(|it| it.from.max(it.to) + 1).fold(start_count, u32::max);
        let count = (named as usize).max(accepts.iter().rposition(|&it| it).map_or(0, |it| it + 1));
        ensure_within_limits(count, moves.len())?;
        accepts.resize(count, false);
        let mut order = Vec::from_iter(0..count);
        sort::by_key(&mut order[start_count as usize..], |&state| !accepts[state]);
        let mut numbers = vec![0; count];
        order.iter().zip(0..).for_each(|(&state, number)| numbers[state] = number);
        for Move { from, to, .. } in &mut moves {
            (*from, *to) = (numbers[*from as usize], numbers[*to as usize]);
        }
        sort::ascending(&mut moves);
        moves.dedup();
        let first_move = |state| moves.partition_point(|it| it.from < state) as u32;
        let first_moves = (0..=count as u32).map(first_move).collect();
        let accepts = order.into_iter().map(|state| accepts[state]).collect();
        let symbol_count = moves.iter().map(|it| usize::from(it.symbol) + 1).max().unwrap_or(0);
        let table = Arc::new(Table { start_count, symbol_count, accepts, moves, first_moves });
        Ok(Self { table, reach: usize::MAX })
    }

    pub(super) fn reach(&self) -> usize {
        self.reach
    }

    pub(crate) fn start_count(&self) -> u32 {
        self.table.start_count
    }

    /// One more than the last symbol that any step reads.
    pub(crate) fn symbol_count(&self) -> usize {
        self.table.symbol_count
    }

    /// For each state, whether it accepts.
    pub(crate) fn accepts(&self) -> &[bool] {
        &self.table.accepts
    }

    pub(crate) fn moves_of(&self, state: u32) -> &[Move] {
        let first_moves = &self.table.first_moves[state as usize..];
        &self.table.moves[first_moves[0] as usize..first_moves[1] as usize]
    }

    /// The states that `symbol` leads to from `state`.
    pub(super) fn after(&self, state: u32, symbol: u8) -> impl Iterator<Item = u32> {
        let moves = self.moves_of(state);
        let own = moves[moves.partition_point(|it| it.symbol < symbol)..].iter();
        own.take_while(move |it| it.symbol == symbol).map(|it| it.to)
    }
}

pub(super) fn ensure_within_limits(states: usize, moves: usize) -> Result<(), Fault> {
    let (most_states, most_moves) = (Automaton::MAX_STATES, Automaton::MAX_MOVES);
    ensure(
        states <= most_states && moves <= most_moves,
        format_args!("is too large: the limits are {most_states} states and {most_moves} steps"),
    )
}

fn refusal(fault: Fault) -> PuzzleError {
    PuzzleError::MalformedRule { rule: "state machine", fault }
}
