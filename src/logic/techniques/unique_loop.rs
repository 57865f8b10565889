//! Unique rectangles and loops.
//!
//! Take a loop of cells that all allow the same two digits, and that meets each of its houses once
//! at an odd and once at an even position. If it held nothing but those digits they could be
//! swapped, giving a second solution. So one of its other candidates, the *extras*, is true.
//! That holds only under classic rules, where each cell has a box, a row and a column.

use super::Visit;
use crate::{
    grid::{Digit, DigitSet},
    logic::{
        Position, Step, Technique,
        bits::{Pigeonhole, bit, count, first, is_one, is_two, members, rest},
        position::Tick,
        step::{Argument, Escape, List},
        tables::Tables,
    },
    sort,
};

/// The most digits in a type 3 subset.
const LARGEST_SUBSET: usize = 7;
/// The most cells that the walk from one start may enter. Only marks made for the purpose get near.
const MAX_CELLS_WALKED: usize = 100_000;

/// A rectangle or loop: the lowest rated first, and among those the lowest type. The step's cells
/// go round the loop, and types 3 and 4 have a house.
pub fn find(position: &Position, _: Technique, _: Tick, visit: Visit) -> Option<()> {
    let (cells, closed, steps, met) = (Vec::new(), Vec::new(), Vec::new(), [[0; 3]; 2]);
    let mut walk = Walk {
        position,
        tables: position.tables(),
        pair: 0,
        cells,
        met,
        free_roofs: 0,
        budget: 0,
        closed,
        steps,
    };
    let starts = position.cells_with(is_two);
    for &start in &starts {
        (walk.pair, walk.budget) = (position.digits(start), MAX_CELLS_WALKED);
        let has_twin =
            starts.iter().any(|&other| (other != start) & (position.digits(other) == walk.pair));
        walk.free_roofs = if has_twin { 2 } else { 0 };
        walk.enter(start, None, 0, 0);
    }
    sort::by_key(&mut walk.steps, |(step, kind)| (step.rating, *kind));
    walk.steps.into_iter().map(|(step, _)| step).find_map(visit)
}

/// A depth-first search for loops.
struct Walk<'a> {
    position: &'a Position,
    tables: &'a Tables,
    pair: u64,
    cells: Vec<usize>,
    /// For even and odd positions, and each kind of house, the houses that the path has met.
    met: [[u64; 3]; 2],
    /// How many cells may have any extras. A loop with more is of use only if they all have the same
    /// one, and a loop with fewer than two other cells has more.
    free_roofs: usize,
    budget: usize,
    /// The cells of the loops that have been dealt with.
    closed: Vec<List<usize>>,
    /// The steps so far, each with its type.
    steps: Vec<(Step, u8)>,
}

impl Walk<'_> {
    /// Adds `cell` to the path, reached through a house of kind `via`, and tries each way on.
    /// So far `roofs` cells have extras, and `seen` holds the extras that have been met.
    fn enter(&mut self, cell: usize, via: Option<usize>, roofs: usize, mut seen: u64) {
        let (position, tables) = (self.position, self.tables);
        let own: [_; 3] = tables.memberships(cell).try_into().expect("the rules are classic");
        let parity = self.cells.len() % 2;
        // The numbers of the first box, row and column.
        let starts = [2 * tables.size, 0, tables.size];
        let (low, high) = (first(self.pair), first(rest(self.pair)));
        let (before, mut after, mut mates) = (self.met[parity], [0; 3], [0; 3]);
        let mut is_blocked = self.budget == 0;
        for (kind, member) in own.into_iter().enumerate() {
            let house = member.house();
            after[kind] = before[kind] | bit(house - starts[kind]);
            mates[kind] =
                (position.places(house, low) & position.places(house, high)) ^ bit(member.place());
            is_blocked |= (after[kind] == before[kind]) | (mates[kind] == 0);
        }
        if is_blocked {
            return;
        }
        self.budget -= 1;
        self.met[parity] = after;
        self.cells.push(cell);
        for kind in (0..3).filter(|&kind| Some(kind) != via) {
            for next in tables.cells(own[kind].house(), mates[kind]) {
                if next == self.cells[0] && self.cells.len() >= 4 && self.met[0] == self.met[1] {
                    self.close();
                } else if !self.cells.contains(&next) {
                    // Like the scale, count the extras of cells that were only tried, too.
                    let extras = position.digits(next) & !self.pair;
                    seen |= extras;
                    if extras == 0 || roofs < self.free_roofs || is_one(seen) {
                        self.enter(next, Some(kind), roofs + usize::from(extras != 0), seen);
                    }
                }
            }
        }
        self.cells.pop();
        self.met[parity] = before;
    }

    /// Offers whatever follows from the path, which is a loop.
    fn close(&mut self) {
        // The walk comes round each loop from each start in it, and both ways.
        let mut sorted = List::from_slice(&self.cells);
        sorted.sort_unstable();
        if self.closed.contains(&sorted) {
            return;
        }
        self.closed.push(sorted);
        let position = self.position;
        let roofs: List<usize> =
            self.cells.iter().copied().filter(|&cell| position.digits(cell) != self.pair).collect();
        let extras = roofs.iter().fold(0, |all, &cell| all | position.digits(cell)) & !self.pair;
        if let [roof] = roofs[..] {
            let removals = position.candidates_in([roof], self.pair);
            return self.offer(Step { removals, ..self.step(Escape::OneCell) }, 1);
        }
        if is_one(extras)
            && let removals = position.seen_by_all(&roofs, first(extras))
            && !removals.is_empty()
        {
            self.offer(Step { removals, ..self.step(Escape::OneDigit) }, 2);
        }
        let [a, b] = roofs[..] else { return };
        let common = position.digits(a) & position.digits(b) & extras;
        let shared = position.tables().shared_houses(&roofs);
        let shared = shared.map(|(house, places)| Roof { house, places, extras, common });
        for size in (count(extras)..=LARGEST_SUBSET).filter(|_| !is_one(extras)) {
            for roof in shared.clone() {
                let steps = [self.naked(&roof, size), self.hidden(&roof, size)];
                steps.into_iter().flatten().for_each(|step| self.offer(step, 3));
            }
        }
        let locked = members(self.pair)
            .find_map(|digit| shared.clone().find_map(|roof| self.locked(&roof, digit)));
        locked.into_iter().for_each(|step| self.offer(step, 4));
    }

    /// Type 3: the extras act as one cell of a naked subset of `size` digits.
    fn naked(&self, roof: &Roof, size: usize) -> Option<Step> {
        let open =
            Some(self.position.tally(roof.house).open).filter(|&it| count(it) >= 2 * size)?;
        let (others, extras) = ((roof.house, open & !roof.places), (roof.extras, roof.common));
        self.position.naked_with(others, extras, size, |by, removals| {
            let step = self.step_in(roof, by);
            Step { removals, rating: step.rating.plus(size - 1), ..step }
        })
    }

    /// Type 3: the two cells act as one of a hidden subset of `size` digits, the pair among them.
    fn hidden(&self, roof: &Roof, size: usize) -> Option<Step> {
        let (position, tables) = (self.position, self.position.tables());
        let missing = position.tally(roof.house).missing;
        if count(missing) <= 2 * size {
            return None;
        }
        let set_of = |digit| position.places(roof.house, digit) & !rest(roof.places);
        let of_pair = members(self.pair).fold(0, |all, digit| all | set_of(digit));
        let pool = missing & !self.pair & !roof.extras;
        Pigeonhole { size, set_of }.complete(of_pair, size - 2, pool, |digits, places| {
            let digits = digits | self.pair;
            let cells = tables.cells(roof.house, places & !roof.places);
            let removals = position.candidates_in(cells.clone(), !digits);
            (!removals.is_empty()).then(|| {
                let cells = position.names(cells).into_vec();
                let step = self.step_in(roof, Escape::Hidden(cells, DigitSet::from_bits(digits)));
                Step { removals, rating: step.rating.plus(size - 2), ..step }
            })
        })
    }

    /// Type 4: one of the two cells is `digit`, so neither is the pair's other digit.
    fn locked(&self, roof: &Roof, digit: usize) -> Option<Step> {
        (self.position.places(roof.house, digit) == roof.places).then(|| {
            let cells = self.position.tables().cells(roof.house, roof.places);
            let removals = self.position.candidates_in(cells, self.pair ^ bit(digit));
            Step { removals, ..self.step_in(roof, Escape::Locked(Digit::from_index(digit))) }
        })
    }

    fn step(&self, by: Escape) -> Step {
        let (technique, added) = match self.cells.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        let extras = self.position.candidates_in(self.cells.iter().copied(), !self.pair).into_vec();
        Step {
            rating: technique.base_rating().plus(added),
            cells: self.position.names(self.cells.iter().copied()),
            argument: Argument::Escape { extras, by },
            ..Step::new(technique, self.pair)
        }
    }

    fn step_in(&self, roof: &Roof, by: Escape) -> Step {
        self.step(by).in_houses([roof.house])
    }

    fn offer(&mut self, step: Step, kind: u8) {
        self.steps.push((step, kind));
    }
}

/// The only two cells of a loop that have extras, in a house that they share.
struct Roof {
    house: usize,
    places: u64,
    extras: u64,
    /// The extras that both cells have.
    common: u64,
}
