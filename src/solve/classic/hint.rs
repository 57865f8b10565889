//! Picks every lane's branching cell at once, by arithmetic on planes.
//!
//! Of the cells with two digits, it takes the one whose houses hold the most open cells, counting
//! those with two digits twice. A guess there spreads furthest: on hard puzzles that halves the tree.
//!
//! A node with three full boxes and [`LOOSE_BOXES`] most often has many solutions, and falls into parts that
//! hardly meet. It gets a second cell, in another band and stack.

use crate::cover::lanes::{Word, unrolled};

/// So many boxes with a cell of three digits tell a loose puzzle from one that is nearly solved.
pub(super) const LOOSE_BOXES: usize = 4;

/// A number in each lane, least significant plane first.
type Number<W, const BITS: usize> = [W; BITS];

/// A cell's weight: 1 if it has three digits or more, 2 if it has two, and else 0.
type Weight<W> = Number<W, 2>;

/// The planes of one cell of a [hint](super::node::HINT).
pub(super) type Hint<W> = Number<W, 8>;

/// What a hint is made from. It outlives a round, which spares clearing it.
pub(super) struct Weights<W> {
    /// By row and column.
    pub cells: [[Weight<W>; 9]; 9],
    /// By band and column: the weight of that column in the other two bands.
    columns: [[Number<W, 4>; 9]; 3],
}

impl<W: Word> Weights<W> {
    #[inline(always)]
    pub fn new(zero: W) -> Self {
        Self { cells: [[[zero; _]; _]; _], columns: [[[zero; _]; _]; _] }
    }

    /// The hint for the weights of the cells, and by box whether it has any weight.
    #[inline(always)]
    pub fn best_pair(&mut self) -> (Hint<W>, [W; 9]) {
        let Self { cells: weights, columns } = self;
        let zero = weights[0][0][0].repeat(0);
        for column in 0..9 {
            let triads =
                unrolled!(3, |band| triad(unrolled!(3, |row| weights[3 * band + row][column])));
            unrolled!(3, |band| columns[band][column] =
                add(triads[(band + 1) % 3], triads[(band + 2) % 3]));
        }
        let (mut best, mut hint): (Number<W, 6>, Hint<W>) = ([zero; 6], [zero; 8]);
        let mut is_open = [zero; 9];
        for band in 0..3 {
            let mut triads = [[[zero; 3]; 3]; 3];
            for (triads, row) in triads.iter_mut().zip(&weights[3 * band..]) {
                *triads = unrolled!(3, |stack| triad(unrolled!(3, |cell| row[3 * stack + cell])));
            }
            unrolled!(3, |stack| {
                let [a, b, c] = unrolled!(3, |row| {
                    let [ones, twos, fours] = triads[row][stack];
                    ones | twos | fours
                });
                is_open[3 * band + stack] = a | b | c;
            });
            // The cells of a triad differ only in their columns, which are compared once for the band.
            let columns = unrolled!(3, |stack| &columns[band][3 * stack..][..3]);
            let is_heavier = unrolled!(3, |stack| unrolled!(3, |at| {
                let [earlier, later] = [[0, 1], [0, 2], [1, 2]][at];
                exceeds(columns[stack][later], columns[stack][earlier])
            }));
            for row in 0..3 {
                let (in_row, weights) = (house(triads[row]), &weights[3 * band + row]);
                let mut row_wins = zero;
                unrolled!(3, |stack| {
                    let [a, b, c] =
                        heaviest(unrolled!(3, |at| weights[3 * stack + at][1]), is_heavier[stack]);
                    let [of_a, of_b, of_c] = unrolled!(3, |at| &columns[stack][at]);
                    let in_column =
                        unrolled!(4, |bit| a & of_a[bit] | b & of_b[bit] | c & of_c[bit]);
                    let in_box: Number<W, 4> =
                        add(triads[(row + 1) % 3][stack], triads[(row + 2) % 3][stack]);
                    let score = add(add::<W, 4, 4, 5>(in_box, in_column), in_row);
                    let wins = exceeds(score, best) & (a | b | c);
                    best = unrolled!(6, |bit| best[bit] ^ (best[bit] ^ score[bit]) & wins);
                    unrolled!(3, |at| assign(&mut hint[..4], 3 * stack + at, [a, b, c][at] & wins));
                    row_wins = row_wins | wins;
                });
                assign(&mut hint[4..], 3 * band + row + 1, row_wins);
            }
        }
        (hint, is_open)
    }

    /// In these `lanes`, the last cell with two digits in neither the band nor the stack of the `first`.
    #[inline(always)]
    pub fn distant_pair(&self, first: &Hint<W>, lanes: W) -> Hint<W> {
        let rows = unrolled!(9, |row| equals(&first[4..], row + 1));
        let columns = unrolled!(9, |column| equals(&first[..4], column));
        let stacks = unrolled!(3, |at| columns[3 * at] | columns[3 * at + 1] | columns[3 * at + 2]);
        // The last row that has one, and the cells with two digits in that row.
        let (mut hint, mut in_row) = ([lanes.repeat(0); 8], [lanes.repeat(0); 9]);
        unrolled!(3, |band| {
            let lanes = lanes.minus(rows[3 * band] | rows[3 * band + 1] | rows[3 * band + 2]);
            for row in 3 * band..3 * band + 3 {
                let pairs = unrolled!(9, |column| self.cells[row][column][1]);
                let [a, b, c] = unrolled!(3, |at| {
                    (pairs[3 * at] | pairs[3 * at + 1] | pairs[3 * at + 2]).minus(stacks[at])
                });
                let wins = lanes & (a | b | c);
                in_row = unrolled!(9, |at| in_row[at] ^ (in_row[at] ^ pairs[at]) & wins);
                assign(&mut hint[4..], row + 1, wins);
            }
        });
        unrolled!(9, |at| assign(&mut hint[..4], at, in_row[at].minus(stacks[at / 3])));
        hint
    }
}

/// The lanes in which a number of four bits has this `value`.
#[inline(always)]
fn equals<W: Word>(number: &[W], value: usize) -> W {
    let [a, b, c, d] =
        unrolled!(4, |bit| if value >> bit & 1 == 1 { number[bit] } else { !number[bit] });
    a & b & (c & d)
}

/// Sets a number of four bits to `value` in these lanes.
#[inline(always)]
fn assign<W: Word>(number: &mut [W], value: usize, lanes: W) {
    unrolled!(4, |bit| number[bit] =
        if value >> bit & 1 == 1 { number[bit] | lanes } else { number[bit].minus(lanes) });
}

#[inline(always)]
fn triad<W: Word>([a, b, c]: [Weight<W>; 3]) -> Number<W, 3> {
    add(add::<W, 2, 2, 3>(a, b), c)
}

#[inline(always)]
fn house<W: Word>([a, b, c]: [Number<W, 3>; 3]) -> Number<W, 5> {
    add(add::<W, 3, 3, 4>(a, b), c)
}

/// The sum, which must fit in `SUM` bits.
#[inline(always)]
fn add<W: Word, const A: usize, const B: usize, const SUM: usize>(
    a: Number<W, A>,
    b: Number<W, B>,
) -> Number<W, SUM> {
    let zero = a[0].repeat(0);
    let (mut sum, mut carry) = ([zero; SUM], zero);
    for (bit, sum) in sum.iter_mut().enumerate() {
        let (a, b) = (*a.get(bit).unwrap_or(&zero), *b.get(bit).unwrap_or(&zero));
        (*sum, carry) = (a ^ b ^ carry, a & b | (a ^ b) & carry);
    }
    sum
}

/// Of three cells that are pairs or not, the first pair that no other outweighs. It is known whether the
/// second outweighs the first, the third the first, and the third the second.
#[inline(always)]
fn heaviest<W: Word>([a, b, c]: [W; 3], [b_over_a, c_over_a, c_over_b]: [W; 3]) -> [W; 3] {
    let first = a.minus(b & b_over_a | c & c_over_a);
    let second = b.minus(first | c & c_over_b);
    [first, second, c.minus(first | second)]
}

#[inline(always)]
fn exceeds<W: Word, const BITS: usize>(a: Number<W, BITS>, b: Number<W, BITS>) -> W {
    let mut is_greater = a[0].repeat(0);
    for (a, b) in a.into_iter().zip(b) {
        is_greater = is_greater ^ (is_greater ^ a) & (a ^ b);
    }
    is_greater
}
