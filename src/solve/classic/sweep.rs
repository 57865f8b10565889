//! The three rules on planes: one word for each option, one bit for each search.
//!
//! A pass visits the boxes in turn. A box needs only its own 81 planes and its neighbours' triads,
//! and its results reach the next box within the same pass.

use super::{
    hint::{LOOSE_BOXES, Weights},
    node::{HINT, NODE_LEN, Node, PAIRED},
    single_node,
};
use crate::cover::lanes::{Planes, Standing, State, Sweep, Word, unrolled};

/// Each box with the two others of its band and the two others of its stack. The order goes
/// diagonally, which carries a deduction furthest in one pass.
const VISITS: [[usize; 5]; 9] = [
    [0, 1, 2, 3, 6],
    [4, 3, 5, 1, 7],
    [8, 6, 7, 2, 5],
    [1, 0, 2, 4, 7],
    [5, 3, 4, 2, 8],
    [6, 7, 8, 0, 3],
    [2, 0, 1, 5, 8],
    [3, 4, 5, 0, 6],
    [7, 6, 8, 1, 4],
];

#[repr(align(64))]
pub(crate) struct Triads<W> {
    /// By box and digit: whether the digit is alive in each of the box's rows, then of its columns.
    alive: [[[W; 6]; 9]; 9],
    weights: Weights<W>,
}

impl<W: Word> Sweep<W, NODE_LEN> for Triads<W> {
    #[inline(always)]
    fn new(zero: W) -> Self {
        Self { alive: [[[zero; 6]; 9]; 9], weights: Weights::new(zero) }
    }

    #[inline(always)]
    fn propagate_one(simd: W::Simd, node: &mut Node) -> State {
        single_node::propagate_one(simd, node)
    }

    #[inline(always)]
    fn propagate(&mut self, planes: &mut Planes<W, NODE_LEN>, passes: usize) -> Standing<W> {
        for area in 0..9 {
            self.refresh(planes, area);
        }
        let mut is_loose = [planes[0][0].repeat(!0); 9];
        for _ in 1..passes {
            self.pass::<false>(planes, &mut is_loose);
        }
        let (changed, clashed) = self.pass::<true>(planes, &mut is_loose);
        // A pass ends by narrowing the box that the next would start with.
        let changed = changed | self.refresh(planes, VISITS[0][0]);
        let has_places = self.has_places();
        let [has_digits, is_open, has_triple] = survey_cells(planes, &mut self.weights);
        let alive = (has_digits & has_places).minus(clashed);
        let stalled = (alive & is_open).minus(changed);
        planes[HINT][PAIRED] = planes[HINT][PAIRED] | stalled.minus(has_triple);
        let [a, b, c, d] = unrolled!(4, |bit| planes[HINT][12 + bit]);
        Standing {
            // Those with a second cell to branch on, and solutions that show a second.
            unusual: a | b | c | d | planes[HINT][PAIRED].minus(is_open),
            dead: !alive,
            solved: alive.minus(is_open),
            stalled,
            moving: alive & is_open & changed,
        }
    }
}

impl<W: Word> Triads<W> {
    /// Sets a box's triads from its planes, and returns the lanes in which they changed.
    #[inline(always)]
    fn refresh(&mut self, planes: &mut Planes<W, NODE_LEN>, area: usize) -> W {
        let (mut changed, options) = (planes[0][0].repeat(0), Area::new(planes, area));
        for (digit, triads) in self.alive[area].iter_mut().enumerate() {
            changed = changed | update(triads, unrolled!(9, |cell| options.get(digit, cell)));
        }
        changed
    }

    /// Applies the rules once to each box. The last pass of a round also returns the lanes in which
    /// a triad changed, and those in which singles clash; earlier ones save that work.
    ///
    /// `is_loose` says by digit whether it may have several places in the box that comes next.
    #[inline(always)]
    fn pass<const IS_LAST: bool>(
        &mut self,
        planes: &mut Planes<W, NODE_LEN>,
        is_loose: &mut [W; 9],
    ) -> (W, W) {
        let zero = planes[0][0].repeat(0);
        let (mut changed, mut clashed) = (zero, zero);
        // By cell: whether it has several digits, and whether it is some digit's one place.
        let (mut is_open, mut is_claimed) = ([zero; 9], [zero; 9]);
        for visit in 0..9 {
            let (area, next) = (VISITS[visit][0], VISITS[(visit + 1) % 9]);
            let options = Area::new(planes, area);
            for cell in 0..9 {
                let digits = options.digits(cell);
                let claims = Tally::of(unrolled!(9, |digit| digits[digit].minus(is_loose[digit])));
                (is_open[cell], is_claimed[cell]) = (Tally::of(digits).twice, claims.once);
                if IS_LAST {
                    clashed = clashed | claims.twice;
                }
            }
            for (digit, is_loose) in is_loose.iter_mut().enumerate() {
                let mut options = Area::new(planes, area);
                let placed =
                    Tally::of(unrolled!(9, |cell| options.get(digit, cell).minus(is_open[cell])));
                let places = unrolled!(9, |cell| {
                    let is_out = placed.once & is_open[cell] | is_claimed[cell] & *is_loose;
                    options.keep(digit, cell, !is_out)
                });
                let difference = update(&mut self.alive[area][digit], places);
                if IS_LAST {
                    (changed, clashed) = (changed | difference, clashed | placed.twice);
                }
                // The next box is not in the cache. Starting on it here fills the wait with work.
                *is_loose = self.narrow(planes, next, digit);
            }
        }
        (changed, clashed)
    }

    /// Keeps a digit only in the triads of a box that its neighbours leave to it. Returns the lanes
    /// in which it still has several places there.
    #[inline(always)]
    fn narrow(&self, planes: &mut Planes<W, NODE_LEN>, visit: [usize; 5], digit: usize) -> W {
        let [area, left, right, above, below] = visit;
        let rows = pair_off(&self.alive[left][digit][..3], &self.alive[right][digit][..3]);
        let columns = pair_off(&self.alive[above][digit][3..], &self.alive[below][digit][3..]);
        let mut options = Area::new(planes, area);
        let places =
            unrolled!(9, |cell| options.keep(digit, cell, rows[cell / 3] & columns[cell % 3]));
        Tally::of(places).twice
    }

    /// The lanes in which every digit has a place in every house.
    #[inline(always)]
    fn has_places(&self) -> W {
        let mut has_places = self.alive[0][0][0].repeat(!0);
        for house in 0..9 {
            let (third, line) = (house / 3, house % 3);
            for digit in 0..9 {
                let [a, b, c] = unrolled!(3, |triad| self.alive[house][digit][triad]);
                let [d, e, f] = unrolled!(3, |stack| self.alive[3 * third + stack][digit][line]);
                let [g, h, i] = unrolled!(3, |band| self.alive[3 * band + third][digit][3 + line]);
                has_places = has_places & (a | b | c) & (d | e | f) & (g | h | i);
            }
        }
        has_places
    }
}

/// Sets the hint. Returns the lanes in which every cell has a digit, some cell has two or more,
/// and some cell has three or more.
#[inline(always)]
fn survey_cells<W: Word>(planes: &mut Planes<W, NODE_LEN>, weights: &mut Weights<W>) -> [W; 3] {
    let zero = planes[0][0].repeat(0);
    let mut has_digits = !zero;
    for (band, weights) in weights.cells.as_flattened_mut().chunks_exact_mut(27).enumerate() {
        for (bit, weight) in weights.iter_mut().enumerate() {
            let digits = Tally::of(unrolled!(9, |digit| planes[3 * digit + band][bit]));
            has_digits = has_digits & digits.once;
            *weight = [digits.thrice, digits.twice.minus(digits.thrice)];
        }
    }
    let (first, is_open) = weights.best_pair();
    // By number: the lanes in which more boxes than that have a cell with three digits.
    let mut over = [zero; LOOSE_BOXES];
    for area in 0..9 {
        let rows = &weights.cells[area / 3 * 3..][..3];
        let cells = unrolled!(9, |cell| rows[cell / 3][area % 3 * 3 + cell % 3][0]);
        let mut carry = Tally::of(cells).once;
        for lanes in &mut over {
            (*lanes, carry) = (*lanes | carry, *lanes & carry);
        }
    }
    let is_parted = Tally::of(unrolled!(9, |area| !is_open[area])).thrice & over[LOOSE_BOXES - 1];
    planes[HINT][..8].copy_from_slice(&first);
    planes[HINT][8..16].copy_from_slice(&weights.distant_pair(&first, is_parted));
    [has_digits, Tally::of(is_open).once, over[0]]
}

/// The bits of the left box of a band.
static BITS: [u8; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

/// The 81 planes of one box.
struct Area<'p, W>(&'p mut [W]);

impl<'p, W: Word> Area<'p, W> {
    #[inline(always)]
    fn new(planes: &'p mut Planes<W, NODE_LEN>, area: usize) -> Self {
        Self(&mut planes.as_flattened_mut()[area / 3 * 32 + area % 3 * 3..][..=Self::index(8, 8)])
    }

    #[inline(always)]
    const fn index(digit: usize, cell: usize) -> usize {
        digit * 3 * 32 + BITS[cell] as usize
    }

    #[inline(always)]
    fn get(&self, digit: usize, cell: usize) -> W {
        self.0[Self::index(digit, cell)]
    }

    #[inline(always)]
    fn digits(&self, cell: usize) -> [W; 9] {
        let first = &self.0[Self::index(0, cell)..][..=Self::index(8, 0)];
        unrolled!(9, |digit| first[Self::index(digit, 0)])
    }

    /// Keeps an option only in these lanes, and returns what is left of it.
    #[inline(always)]
    fn keep(&mut self, digit: usize, cell: usize, lanes: W) -> W {
        let option = &mut self.0[Self::index(digit, cell)];
        *option = *option & lanes;
        *option
    }
}

/// Counts to three in every lane. A count that is not read is not computed.
struct Tally<W> {
    once: W,
    twice: W,
    thrice: W,
}

impl<W: Word> Tally<W> {
    #[inline(always)]
    fn of(words: [W; 9]) -> Self {
        // By thirds, so that few operations wait for one another.
        let thirds = unrolled!(3, |at| [words[3 * at], words[3 * at + 1], words[3 * at + 2]]);
        let [a, b, c] = unrolled!(3, |at| thirds[at][0] | thirds[at][1] | thirds[at][2]);
        let [d, e, f] = unrolled!(3, |at| majority(thirds[at]));
        let [g, h, i] = unrolled!(3, |at| thirds[at][0] & thirds[at][1] & thirds[at][2]);
        let (spread, bunched) = (majority([a, b, c]), d | e | f);
        Self {
            once: a | b | c,
            twice: spread | bunched,
            thrice: spread & bunched | a & b & c | g | h | i,
        }
    }
}

/// The lanes that are in at least two of three words.
#[inline(always)]
fn majority<W: Word>([a, b, c]: [W; 3]) -> W {
    a & b | (a | b) & c
}

/// For each of three lines, whether two other boxes can take the other two lines, one each.
#[inline(always)]
fn pair_off<W: Word>(one: &[W], other: &[W]) -> [W; 3] {
    unrolled!(3, |line| {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        one[next] & other[last] | one[last] & other[next]
    })
}

/// Sets a digit's triads from its places in the box, and returns the lanes in which they changed.
#[inline(always)]
fn update<W: Word>(triads: &mut [W; 6], [a, b, c, d, e, f, g, h, i]: [W; 9]) -> W {
    let new = [a | b | c, d | e | f, g | h | i, a | d | g, b | e | h, c | f | i];
    let mut difference = a.repeat(0);
    unrolled!(6, |triad| {
        difference = difference | triads[triad] ^ new[triad];
        triads[triad] = new[triad];
    });
    difference
}
