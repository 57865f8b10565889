//! Unique rectangles and loops.
//!
//! Take a loop of cells that all allow the same two digits, and that meets each of its houses once
//! at an odd and once at an even position. If it held nothing but those digits they could be
//! swapped, giving a second solution. So one of its other candidates, the *extras*, is true.
//! That holds only under classic rules, where each cell has a box, a row and a column.

use std::array;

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
        twins: [0; 3],
        free_roofs: 0,
        common_extras: 0,
        budget: 0,
        closed,
        steps,
    };
    let starts = position.cells_with(is_two).to_vec();
    let triples = position.cells_with(|it| is_two(rest(it))).to_vec();
    let triples = Vec::from_iter(triples.into_iter().map(|cell| position.digits(cell)));
    for &start in &starts {
        (walk.pair, walk.budget) = (position.digits(start), MAX_CELLS_WALKED);
        (walk.twins, walk.free_roofs) = ([0; 3], 0);
        for &twin in starts.iter().filter(|&&it| (position.digits(it) == walk.pair) & (it != start))
        {
            let houses = if twin > start { houses_of(twin, walk.tables) } else { [0; 3] };
            walk.twins = array::from_fn(|kind| walk.twins[kind] | houses[kind]);
            walk.free_roofs = 2;
        }
        let extras = triples.iter().map(|&it| (it ^ walk.pair) * u64::from(walk.pair & !it == 0));
        [_, _, walk.common_extras] = extras.fold([0; 3], |[once, twice, more], it| {
            [once | it, twice | once & it, more | twice & it]
        });
        if walk.twins != [0; 3] || walk.common_extras != 0 {
            walk.enter(start, None, 0, 0);
        }
    }
    sort::by_key(&mut walk.steps, |(step, kind)| (step.rating, *kind));
    walk.steps.into_iter().map(|(step, _)| step).find_map(visit)
}

/// The box, the row and the column of `cell`, each as a bit among the houses of its kind.
#[inline]
fn houses_of(cell: usize, tables: &Tables) -> [u64; 3] {
    let [region, row, column] = tables.classic_memberships(cell).map(|it| it.house());
    [bit(region - 2 * tables.size), bit(row), bit(column - tables.size)]
}

/// A depth-first search for loops.
struct Walk<'a> {
    position: &'a Position,
    tables: &'a Tables,
    pair: u64,
    cells: Vec<usize>,
    /// For even and odd positions, and each kind of house, the houses that the path has met.
    met: [[u64; 3]; 2],
    /// For each kind of house, those in which a cell after the start has just the pair. A loop with an
    /// earlier such cell, and few roofs, has been found from there.
    twins: [u64; 3],
    /// How many cells may have any extras. A loop with more is of use only if they all have the same
    /// one, and a loop with fewer than two other cells has more.
    free_roofs: usize,
    /// The digits that are the one extra of three cells or more.
    common_extras: u64,
    budget: usize,
    /// The cells of the loops that have been dealt with.
    closed: Vec<List<usize>>,
    /// The steps so far, each with its type.
    steps: Vec<(Step, u8)>,
}

impl Walk<'_> {
    /// Adds `cell` to the path, reached through a house of kind `via`, unless no loop can come of that.
    /// So far `roofs` cells have extras, and `seen` holds the extras that have been met.
    #[inline(always)]
    fn enter(&mut self, cell: usize, via: Option<usize>, roofs: usize, seen: u64) {
        let (houses, parity) = (houses_of(cell, self.tables), self.cells.len() % 2);
        let before = self.met[parity];
        let after: [_; 3] = array::from_fn(|kind| before[kind] | houses[kind]);
        let Some(roofs_left) =
            (if self.may_share_extra(seen) { Some(2) } else { self.free_roofs.checked_sub(roofs) })
        else {
            return;
        };
        let mut is_blocked = self.budget == 0;
        for kind in 0..3 {
            // Each house that has been met only once needs another cell: a twin, or else a roof.
            let lacking = (after[kind] ^ self.met[1 - parity][kind]) & !self.twins[kind];
            is_blocked |=
                (after[kind] == before[kind]) | ([lacking, rest(lacking), 0][roofs_left] != 0);
        }
        if !is_blocked && !self.cells.contains(&cell) {
            self.met[parity] = after;
            self.go_on(cell, via, roofs, seen);
            self.met[parity] = before;
        }
    }

    /// Whether a path that has met the extras in `seen` may yet have many roofs, all with the same one.
    #[inline(always)]
    fn may_share_extra(&self, seen: u64) -> bool {
        (rest(seen) == 0) & (self.common_extras != 0) & (seen & !self.common_extras == 0)
    }

    /// Tries each way on from `cell`, which the path has just entered.
    fn go_on(&mut self, cell: usize, via: Option<usize>, roofs: usize, mut seen: u64) {
        let (position, tables) = (self.position, self.tables);
        let (own, low, high) =
            (tables.classic_memberships(cell), first(self.pair), first(rest(self.pair)));
        let mates = own.map(|it| {
            (position.places(it.house(), low) & position.places(it.house(), high)) ^ bit(it.place())
        });
        if (mates[0] == 0) | (mates[1] == 0) | (mates[2] == 0) {
            return;
        }
        self.budget -= 1;
        self.cells.push(cell);
        for kind in (0..3).filter(|&kind| Some(kind) != via) {
            // To enter a cell of the box again through a line changes nothing but the extras that are met.
            let is_repeat = kind != 0 && !self.may_share_extra(seen);
            let repeats = tables.overlap(own[kind].house(), own[0].house()) * u64::from(is_repeat);
            for next in tables.cells(own[kind].house(), mates[kind] & !repeats) {
                if next == self.cells[0] && self.cells.len() >= 4 && self.met[0] == self.met[1] {
                    self.close();
                } else {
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
