//! A puzzle being dug out of its solution. It has no other solution at any time.

use std::hint::select_unpredictable;

use crate::{
    create::{CreateError, Random, singles::Consequences},
    grid::{Board, Cell, Shape},
    rules::Placement,
    solve::{
        probe::{Finding, Probe},
        store::Store,
    },
};

/// Clues that the symmetry ties together: they stay or go as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::create) struct Orbit {
    clues: [Placement; 4],
    len: usize,
}

impl Orbit {
    #[inline]
    pub fn new(cells: &[Cell], solution: &Board) -> Self {
        let mut orbit = Self { clues: [Placement { cell: 0, digit: 0 }; 4], len: 0 };
        for &cell in cells {
            orbit.clues[orbit.len] = Placement::of(solution, solution.shape().index_of(cell));
            orbit.len += 1;
        }
        orbit
    }

    pub fn clues(&self) -> &[Placement] {
        &self.clues[..self.len]
    }

    /// How many candidates its cells have between them: 0 once they all have their digits.
    #[inline]
    fn candidate_count(&self, of_cell: impl Fn(usize) -> usize) -> usize {
        // With no symmetry, this never enters the loop.
        self.clues()[1..].iter().fold(of_cell(self.clues[0].cell), |sum, it| sum + of_cell(it.cell))
    }
}

/// The orbits of one solution: those that are given, and those that are not.
#[derive(Clone, Debug)]
pub(in crate::create) struct Dig {
    pub given: Vec<Orbit>,
    pub holes: Vec<Orbit>,
}

impl Dig {
    /// Gives random orbits until singles find the rest. Each is the one with the most candidates of
    /// `draws` drawn: the more of those, the fewer clues it takes. `empty` is left as it was.
    pub fn random(
        orbits: Vec<Orbit>,
        draws: usize,
        empty: &mut impl Consequences,
        random: &mut Random,
    ) -> Self {
        let mut start = Start::new(orbits, draws);
        empty.save();
        while !empty.is_full() {
            let orbit = start.next(|cell| empty.candidate_count(cell), random);
            give([&orbit], empty);
        }
        empty.restore();
        start.finish()
    }

    /// The puzzle with these `givens`, which have the symmetry of `orbits` and this one `solution`.
    pub fn of_puzzle(orbits: &[Vec<Cell>], givens: &Board, solution: &Board) -> Self {
        let list = || Vec::with_capacity(orbits.len());
        let mut dig = Self { given: list(), holes: list() };
        for cells in orbits {
            let list = if givens.get(cells[0]).is_some() { &mut dig.given } else { &mut dig.holes };
            list.push(Orbit::new(cells, solution));
        }
        dig
    }

    pub fn clue_count(&self) -> usize {
        self.given.iter().map(|orbit| orbit.len).sum()
    }

    /// This puzzle with one more `orbit` given, last in line.
    pub fn with(&self, orbit: Orbit) -> Self {
        let holes = self.holes.iter().filter(|hole| hole.clues[0] != orbit.clues[0]);
        Self { given: [&self.given[..], &[orbit]].concat(), holes: holes.copied().collect() }
    }

    /// This puzzle without the given orbit at `index`. It is for the caller to prove that spare.
    pub fn without(&self, index: usize) -> Self {
        let mut dig = self.clone();
        dig.holes.push(dig.given.remove(index));
        dig
    }

    /// Gives from one to `most` more orbits, and puts them last in line. The next pass may take out more for them.
    pub fn give_random(&mut self, most: usize, random: &mut Random) {
        let extra = 1 + random.below(most);
        random.shuffle(&mut self.given);
        for _ in 0..extra.min(self.holes.len()) {
            self.given.push(self.holes.swap_remove(random.below(self.holes.len())));
        }
    }

    /// Probes the given orbit at `index`. `empty` is left as it was.
    pub fn probe(
        &self,
        index: usize,
        probe: &Probe,
        empty: &mut Store,
    ) -> Result<Finding, CreateError> {
        empty.save();
        give(self.given[..index].iter().chain(&self.given[index + 1..]), empty);
        let finding = probe.run(empty, self.given[index].clues());
        empty.restore();
        Ok(finding?)
    }

    /// Takes out each given orbit in turn, if singles or else `probe` show that it is spare.
    /// `empty` is left as it was, unless this fails.
    pub fn take_out_spare(&mut self, probe: &Probe, empty: &mut Store) -> Result<(), CreateError> {
        self.pass(empty, |rest, orbit| Ok(probe.run(rest, orbit.clues())? == Finding::Spare))
    }

    /// Does [`Dig::take_out_spare`] with no probe.
    pub fn take_out_implied(&mut self, empty: &mut impl Consequences) -> Result<(), CreateError> {
        self.pass(empty, |_, _| Ok(false))
    }

    fn pass<C: Consequences>(
        &mut self,
        empty: &mut C,
        is_spare: impl Fn(&mut C, &Orbit) -> Result<bool, CreateError>,
    ) -> Result<(), CreateError> {
        let kept = Vec::with_capacity(self.given.len());
        let mut pass = Pass { is_spare, kept, holes: &mut self.holes };
        empty.save();
        pass.halve(&self.given, empty)?;
        empty.restore();
        self.given = pass.kept;
        Ok(())
    }
}

/// A [random](Dig::random) dig in the making.
pub(super) struct Start {
    dig: Dig,
    undecided: Vec<Orbit>,
    draws: usize,
}

impl Start {
    pub fn new(orbits: Vec<Orbit>, draws: usize) -> Self {
        let list = || Vec::with_capacity(orbits.len());
        Self { dig: Dig { given: list(), holes: list() }, undecided: orbits, draws }
    }

    /// The next orbit to give, on a board that has a hole and whose cells have so many `candidates`.
    pub fn next(&mut self, candidates: impl Fn(usize) -> usize, random: &mut Random) -> Orbit {
        let orbits = &mut self.undecided;
        loop {
            let (mut best, mut most) = (0, 0);
            for _ in 0..self.draws {
                let at = random.below(orbits.len());
                let count = orbits[at].candidate_count(&candidates);
                (best, most) = (select_unpredictable(count >= most, at, best), most.max(count));
            }
            let orbit = orbits.swap_remove(best);
            if most > 0 {
                self.dig.given.push(orbit);
                return orbit;
            }
            self.dig.holes.push(orbit);
        }
    }

    pub fn finish(mut self) -> Dig {
        self.dig.holes.append(&mut self.undecided);
        // The last orbits removed the fewest candidates, so they are the likeliest to be spare.
        self.dig.given.reverse();
        self.dig
    }
}

/// The board that has the clues of `orbits`, and no others.
pub(in crate::create) fn board_of<'o>(
    shape: Shape,
    orbits: impl IntoIterator<Item = &'o Orbit>,
) -> Board {
    let mut board = Board::empty(shape);
    for clue in orbits.into_iter().flat_map(Orbit::clues) {
        board.values_mut()[clue.cell] = clue.digit as u8 + 1;
    }
    board
}

/// One pass over the given orbits.
struct Pass<'s, F> {
    /// Decides on an orbit that does not follow from the rest.
    is_spare: F,
    kept: Vec<Orbit>,
    holes: &'s mut Vec<Orbit>,
}

impl<F> Pass<'_, F> {
    /// Decides on `orbits`, where `rest` holds all the puzzle's other clues, and is used up.
    ///
    /// Each half is decided with the other in place. So a clue is placed once for each halving,
    /// and not once for each probe.
    fn halve<C: Consequences>(&mut self, orbits: &[Orbit], rest: &mut C) -> Result<(), CreateError>
    where
        F: Fn(&mut C, &Orbit) -> Result<bool, CreateError>,
    {
        if orbits.iter().all(|orbit| orbit.candidate_count(|cell| rest.candidate_count(cell)) == 0)
        {
            self.holes.extend(orbits);
        } else if let [orbit] = orbits {
            let is_spare = (self.is_spare)(rest, orbit)?;
            if is_spare { &mut *self.holes } else { &mut self.kept }.push(*orbit);
        } else {
            let (first, second) = orbits.split_at(orbits.len() / 2);
            let kept_before = self.kept.len();
            rest.save();
            give(second, rest);
            self.halve(first, rest)?;
            rest.restore();
            give(&self.kept[kept_before..], rest);
            self.halve(second, rest)?;
        }
        Ok(())
    }
}

/// Places the clues of `orbits`, and the singles that follow.
fn give<'o>(orbits: impl IntoIterator<Item = &'o Orbit>, state: &mut impl Consequences) {
    state.give(orbits.into_iter().flat_map(Orbit::clues).copied());
}
