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

/// The rows, the columns and the boxes of each grid.
fn houses() -> Vec<Vec<usize>> {
    let kinds: [fn(usize) -> usize; 3] = [|at| at / 9, |at| at % 9, |at| at / 27 * 3 + at % 9 / 3];
    let house = |corner, kind: fn(usize) -> usize, number| {
        places(corner).enumerate().filter(|&(at, _)| kind(at) == number).map(|it| it.1).collect()
    };
    let of_grid =
        |corner| kinds.into_iter().flat_map(move |it| (0..9).map(move |n| house(corner, it, n)));
    CORNERS.into_iter().flat_map(of_grid).collect()
}

/// Up to `cutoff` solutions.
pub fn solutions(puzzle: &[u8], cutoff: usize) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    if keeps_the_rules(puzzle) {
        search(&mut puzzle.to_vec(), &houses(), cutoff, &mut found);
    }
    found
}

/// Tries the digits of a hole, or the places of a digit in a house, whichever are fewest.
fn search(board: &mut [u8], houses: &[Vec<usize>], cutoff: usize, found: &mut Vec<Vec<u8>>) {
    let mut is_barred = [[false; 10]; 441];
    for house in houses {
        for &filled in house.iter().filter(|&&at| board[at] > 0) {
            house.iter().for_each(|&at| is_barred[at][usize::from(board[filled])] = true);
        }
    }
    let is_open = |&(at, digit): &(usize, u8)| board[at] == 0 && !is_barred[at][usize::from(digit)];
    let mut choices = Vec::new();
    for house in houses {
        for &at in house.iter().filter(|&&at| board[at] == 0) {
            choices.push(Vec::from_iter((1..=9).map(|digit| (at, digit)).filter(is_open)));
        }
        for digit in (1..=9).filter(|&digit| house.iter().all(|&at| board[at] != digit)) {
            choices.push(house.iter().map(|&at| (at, digit)).filter(is_open).collect());
        }
        if choices.iter().any(|choice| choice.len() < 2) {
            break;
        }
    }
    let Some(choice) = choices.into_iter().min_by_key(Vec::len) else {
        return found.push(board.to_vec());
    };
    for (at, digit) in choice {
        if found.len() < cutoff {
            board[at] = digit;
            search(board, houses, cutoff, found);
            board[at] = 0;
        }
    }
}
