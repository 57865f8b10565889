//! A naive solver and checker that share nothing with the library. Boards are plain values in
//! reading order, with 0 for a hole, and boxes are `(rows, columns)`.

/// The values of a board in the `line` format.
pub fn values(line: &str) -> Vec<u8> {
    line.chars().map(|symbol| symbol.to_digit(36).unwrap_or(0) as u8).collect()
}

/// Whether no other cell in the row, column or box of `index` holds `digit`.
fn fits(board: &[u8], (high, wide): (usize, usize), index: usize, digit: u8) -> bool {
    let size = high * wide;
    let (row, column) = (index / size, index % size);
    let corner = row / high * high * size + column / wide * wide;
    (0..size)
        .flat_map(|k| [row * size + k, k * size + column, corner + k / wide * size + k % wide])
        .all(|other| other == index || board[other] != digit)
}

fn keeps_the_rules(board: &[u8], boxes: (usize, usize)) -> bool {
    (0..board.len()).all(|index| board[index] == 0 || fits(board, boxes, index, board[index]))
}

/// Whether `solution` is a full, legal grid that keeps the givens of `puzzle`.
pub fn solves(solution: &[u8], puzzle: &[u8], boxes: (usize, usize)) -> bool {
    let size = boxes.0 * boxes.1;
    solution.len() == size * size
        && puzzle.len() == size * size
        && solution.iter().all(|&digit| (1..=size).contains(&digit.into()))
        && puzzle.iter().zip(solution).all(|(&given, &digit)| given == 0 || given == digit)
        && keeps_the_rules(solution, boxes)
}

/// The number of solutions, up to `cutoff`.
pub fn count(puzzle: &[u8], boxes: (usize, usize), cutoff: u64) -> u64 {
    if keeps_the_rules(puzzle, boxes) { search(&mut puzzle.to_vec(), boxes, cutoff) } else { 0 }
}

fn search(board: &mut [u8], boxes: (usize, usize), cutoff: u64) -> u64 {
    let mut tightest: Option<(usize, Vec<u8>)> = None;
    for index in (0..board.len()).filter(|&index| board[index] == 0) {
        let digits = 1..=(boxes.0 * boxes.1) as u8;
        let digits: Vec<u8> = digits.filter(|&digit| fits(board, boxes, index, digit)).collect();
        let is_forced = digits.len() < 2;
        if tightest.as_ref().is_none_or(|(_, fewest)| digits.len() < fewest.len()) {
            tightest = Some((index, digits));
        }
        if is_forced {
            break;
        }
    }
    let Some((index, digits)) = tightest else { return 1 };
    let mut found = 0;
    for digit in digits {
        if found < cutoff {
            board[index] = digit;
            found += search(board, boxes, cutoff - found);
        }
    }
    board[index] = 0;
    found
}
