//! Moves the clues on a grid until they leave it no other solution, with as few givens as that allows.
//!
//! A move lays one clue anew where the solution is unproved, and is kept unless deduction then leaves
//! more candidates. Cages must do with no given. Other clues first get all the givens that they need,
//! and the moves then try to do with one fewer, again and again.

use super::{
    aim::Aim,
    lay::{Laying, Share},
    partition::Cutter,
    shapes::only,
};
use crate::{
    cover::{End, Engine},
    create::{
        Context, CreateError,
        clues::{Cells, Clue, GIVEN, Group, MAX_CAGE_LEN, cage_filter},
    },
    grid::Board,
    rules::{CellSet, Placement, Variant, constraint::Index},
    solve::{
        probe::{Finding, Probe},
        store::Store,
    },
};

/// Cages are given up after this many moves for each cell.
const CAGE_MOVES_PER_CELL: usize = 8;
/// The board for which a kind states its moves.
const USUAL_CELLS: usize = 81;
/// Each move leaves fewer candidates. Where many must be left, a fresh grid is better after this many.
const MOVES_WITH_A_FLOOR: usize = 24;

/// The clues on a grid.
#[derive(Clone, Default)]
pub(super) struct Clues {
    pub groups: Vec<Group>,
    /// These cover the board, if there are any.
    pub cages: Vec<CellSet>,
}

impl Clues {
    pub fn given_count(&self) -> usize {
        self.groups.iter().flat_map(|group| &group.clues).filter(|it| *it.kind == GIVEN).count()
    }
}

/// How far some clues are from proving their solution.
struct Distance {
    /// The candidates that deduction leaves in open cells.
    candidates: usize,
    /// The cells in which another solution differs, or else the open ones.
    cells: Vec<Index>,
}

pub(super) struct Climb<'c, 'l> {
    pub laying: &'c mut Laying<'l>,
    /// The kinds that may move, but for cages. Givens come first.
    pub shares: Vec<Share<'l>>,
    pub cutter: Option<Cutter<'c>>,
    pub aim: Aim,
}

impl Climb<'_, '_> {
    /// Clues that prove the grid in the way that the aim asks, if they turn up.
    pub fn run(
        &mut self,
        groups: Vec<Group>,
        context: &Context<'_>,
    ) -> Result<Option<Clues>, CreateError> {
        let probe = self.aim.dead_ends.map(|it| Probe::new(Engine::Auto, Some(it), context.limits));
        let board = self.laying.empty.geometry().live_cells().to_vec();
        let mut best = Clues { groups, cages: Vec::new() };
        let mut distance = Distance { candidates: usize::MAX, cells: board.clone() };
        let (mut proved, mut moves, mut refusals) = (None, self.moves(board.len()), 0);
        while refusals <= board.len() {
            context.check()?;
            // The first cells have the most candidates, so a given there says most.
            let is_giving = self.cutter.is_none() && proved.is_none();
            let choice =
                distance.cells.len().min(if is_giving { 2 + refusals } else { usize::MAX });
            let (cell, mut next) = (distance.cells[self.laying.random.below(choice)], best.clone());
            let has_moved = if distance.candidates == usize::MAX && self.cutter.is_none() {
                true
            } else if is_giving {
                refusals = if self.give(&mut next, cell) { 0 } else { refusals + 1 };
                refusals == 0
            } else if moves == 0 {
                break;
            } else if distance.candidates == usize::MAX {
                moves -= 1;
                self.cut(&mut next, CellSet::from(&board[..]))
            } else {
                moves -= 1;
                self.shift(&mut next, cell)
            };
            if !has_moved {
                continue;
            }
            let depth = self.laying.empty.depth();
            self.laying.empty.save();
            let found = self.measure(&next, distance.candidates, probe.as_ref());
            self.laying.empty.restore_to(depth);
            if let Some(less) = found? {
                (best, distance) = (next, less);
            }
            if distance.cells.is_empty() {
                proved = Some(best.clone());
                let given = best.groups.iter().rposition(|group| *group.kind() == GIVEN);
                let may_spare = moves > 0 && best.given_count() > self.aim.fewest_givens;
                let Some(given) = given.filter(|_| may_spare) else { break };
                best.groups.remove(given);
                self.shares[0].cells = best.given_count();
                distance = Distance { candidates: usize::MAX, cells: board.clone() };
            }
        }
        Ok(proved)
    }

    /// How many moves to make on a board of so many `cells`.
    fn moves(&self, cells: usize) -> usize {
        if self.aim.fewest_candidates > 0 {
            MOVES_WITH_A_FLOOR
        } else if self.cutter.is_some() {
            CAGE_MOVES_PER_CELL * cells
        } else {
            let moves = self.shares[1..].iter().map(|share| share.sites.kind.moves).min();
            // A smaller board needs far fewer. On a larger one, each costs more and helps less.
            let share = if cells > USUAL_CELLS { 0 } else { cells.pow(3) };
            moves.unwrap_or(0) * share / USUAL_CELLS.pow(3)
        }
    }

    /// Adds a given in `cell`, if there is room.
    pub fn give(&mut self, clues: &mut Clues, cell: Index) -> bool {
        let taken = self.laying.taken(&clues.groups);
        let given = self.laying.fitting(self.shares[0].sites, cell, &taken);
        given.map(|group| clues.groups.push(group)).is_some()
    }

    /// Lays a clue of a random kind at `cell`, and drops those of its kind that must make way.
    fn shift(&mut self, clues: &mut Clues, cell: Index) -> bool {
        let shares = &self.shares[usize::from(self.shares[0].cells == 0)..];
        let turn = self.laying.random.below(shares.len() + usize::from(self.cutter.is_some()));
        let Some(share) = shares.get(turn) else {
            let around = self.cutter.as_ref().map(|it| it.neighbours.around(only(cell)));
            return around.is_some_and(|around| self.cut(clues, around | only(cell)));
        };
        let is_own = |group: &Group| group.kind() == share.sites.kind;
        let others = self.laying.taken(clues.groups.iter().filter(|it| !is_own(it)));
        let Some(group) = self.laying.fitting(share.sites, cell, &others) else { return false };
        let mut own = Vec::from_iter(clues.groups.extract_if(.., |it| is_own(it)));
        own.retain(|it| !it.claims.iter().any(|point| group.claims.contains(point)));
        let len = |group: &Group| group.cells().count();
        while !own.is_empty() && own.iter().map(len).sum::<usize>() + len(&group) > share.cells {
            own.swap_remove(self.laying.random.below(own.len()));
        }
        clues.groups.extend(own.into_iter().chain([group]));
        true
    }

    /// Cuts any cages on `patch` anew.
    fn cut(&mut self, clues: &mut Clues, patch: CellSet) -> bool {
        self.cutter.as_ref().is_none_or(|cutter| {
            let free = cutter.dissolve(&mut clues.cages, patch);
            cutter.cut(&mut clues.cages, free, self.laying.random)
        })
    }

    /// Each of `clues` that is no given.
    pub fn drawn(&self, clues: &Clues) -> Vec<Clue> {
        let groups = clues.groups.iter().filter(|group| *group.kind() != GIVEN);
        let mut drawn = Vec::from_iter(groups.flat_map(|group| group.clues.clone()));
        if let Some(cutter) = &self.cutter {
            drawn.extend(clues.cages.iter().filter_map(|&cells| cutter.clue(cells)));
        }
        drawn
    }

    /// The distance that `clues` leave, unless that is over `most` candidates or under the aim's floor.
    /// It uses up the current state of the store, and may leave more saved.
    fn measure(
        &mut self,
        clues: &Clues,
        most: usize,
        probe: Option<&Probe>,
    ) -> Result<Option<Distance>, End> {
        let Laying { empty: state, filters, grid, .. } = &mut *self.laying;
        for clue in clues.groups.iter().flat_map(|group| &group.clues) {
            filters.add(clue, grid.values(), state);
        }
        if let Some(cutter) = &self.cutter {
            for clue in clues.cages.iter().filter_map(|&cells| cutter.clue(cells)) {
                filters.add(&clue, grid.values(), state);
            }
            add_innies(cutter, &clues.cages, state);
        }
        let is_consistent = state.propagate();
        debug_assert!(is_consistent, "the clues come from a solution");
        let candidates = self.laying.candidates();
        if !(self.aim.fewest_candidates..=most).contains(&candidates) {
            return Ok(None);
        }
        Ok(Some(Distance {
            candidates,
            cells: unproved(&mut self.laying.empty, &self.laying.grid, probe)?,
        }))
    }
}

/// Gives `empty` one more cage in each house: the cells that the `cages` inside it leave.
pub(super) fn add_innies(cutter: &Cutter<'_>, cages: &[CellSet], empty: &mut Store) {
    // Only totals tell what is left.
    if cutter.kind.variant != Some(Variant::Killer) {
        return;
    }
    let size = empty.geometry().digit_count();
    for at in 0..empty.geometry().houses().len() {
        let house = CellSet::from(empty.geometry().cells_of(at));
        let inside = cages.iter().filter(|&&cage| (cage - house).is_empty());
        let rest = inside.fold(house, |rest, &cage| rest - cage);
        if rest != house && (1..=MAX_CAGE_LEN).contains(&rest.len()) {
            let cells = Cells::from_iter(rest.iter());
            empty.add_filter(cage_filter(size, &cells, cutter.grid.values()));
        }
    }
}

/// The cells in which another solution differs from `grid`, or else those that are open. There are none
/// if `probe` proves that there is no other. It uses `state` up, and may leave states saved.
fn unproved(state: &mut Store, grid: &Board, probe: Option<&Probe>) -> Result<Vec<Index>, End> {
    let cells_where = |test: &dyn Fn(usize) -> bool| {
        let cells = (0..grid.values().len()).filter(|&cell| test(cell));
        Vec::from_iter(cells.map(|cell| cell as Index))
    };
    let (mut open, mut guesses) = (cells_where(&|cell| state.is_open(cell)), Vec::new());
    let Some(probe) = probe else {
        let widest = open.iter().map(|&cell| state.open_digits(cell.into()).len()).max();
        let is_narrow = |cell: &mut Index| Some(state.open_digits((*cell).into()).len()) < widest;
        let narrow = Vec::from_iter(open.extract_if(.., is_narrow));
        return Ok([open, narrow].concat());
    };
    while !state.is_full() {
        let item = state.narrowest();
        let cell =
            state.geometry().option(item, state.options(item).trailing_zeros() as usize).cell;
        guesses.push(Placement::of(grid, cell));
        state.save();
        state.place(Placement::of(grid, cell));
        state.propagate();
    }
    // The last guesses are probed first: their searches are short, and another solution is seldom far.
    let mut budget = probe.budget();
    for guess in guesses.into_iter().rev() {
        state.restore();
        match probe.run_within(state, &[guess], &mut budget)? {
            Finding::Spare => {}
            Finding::Needed(other) => {
                return Ok(cells_where(&|cell| other.values()[cell] != grid.values()[cell]));
            }
            Finding::Undecided => return Ok(open),
        }
    }
    Ok(Vec::new())
}
