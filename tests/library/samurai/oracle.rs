//! A naive samurai solver that shares nothing with the library. A board is 441 values in reading
//! order, with 0 for a hole or a gap.

pub const CORNERS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

/// The places of the grid at this corner, in reading order.
pub fn places((top, left): (usize, usize)) -> impl Iterator<Item = usize> {
    (0..81).map(move |at| (top + at / 9) * 21 + left + at % 9)
}

fn corners_of(index: usize) -> impl Iterator<Item = (usize, usize)> {
    let holds = move |&(top, left): &(usize, usize)| {
        (top..top + 9).contains(&(index / 21)) && (left..left + 9).contains(&(index % 21))
    };
    CORNERS.into_iter().filter(holds)
}

pub fn is_live(index: usize) -> bool {
    corners_of(index).next().is_some()
}

fn fits(board: &[u8], index: usize, digit: u8) -> bool {
    let (row, column) = (index / 21, index % 21);
    let in_box = |k: usize| (row / 3 * 3 + k / 3) * 21 + column / 3 * 3 + k % 3;
    corners_of(index).all(|(top, left)| {
        let mut others =
            (0..9).flat_map(|k| [row * 21 + left + k, (top + k) * 21 + column, in_box(k)]);
        others.all(|other| other == index || board[other] != digit)
    })
}

pub fn keeps_the_rules(board: &[u8]) -> bool {
    (0..441).all(|at| board[at] == 0 || (is_live(at) && fits(board, at, board[at])))
}

/// Up to `cutoff` solutions.
pub fn solutions(puzzle: &[u8], cutoff: usize) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    if keeps_the_rules(puzzle) {
        search(&mut puzzle.to_vec(), cutoff, &mut found);
    }
    found
}

fn search(board: &mut [u8], cutoff: usize, found: &mut Vec<Vec<u8>>) {
    let mut tightest: Option<(usize, Vec<u8>)> = None;
    for at in (0..441).filter(|&at| board[at] == 0 && is_live(at)) {
        let digits = Vec::from_iter((1..=9).filter(|&digit| fits(board, at, digit)));
        let is_forced = digits.len() < 2;
        if tightest.as_ref().is_none_or(|(_, fewest)| digits.len() < fewest.len()) {
            tightest = Some((at, digits));
        }
        if is_forced {
            break;
        }
    }
    let Some((at, digits)) = tightest else { return found.push(board.to_vec()) };
    for digit in digits {
        if found.len() < cutoff {
            board[at] = digit;
            search(board, cutoff, found);
        }
    }
    board[at] = 0;
}
