//! One board as text, with no line end after it.

use crate::grid::Board;

/// One symbol a cell. The board's size must be 35 at most.
#[inline]
pub(super) fn line(board: &Board, out: &mut Vec<u8>) {
    let symbol = |&value: &u8| match value {
        0 => b'.',
        1..=9 => b'0' + value,
        _ => b'A' - 10 + value,
    };
    match board.as_classic() {
        // With the length known, the loop becomes a few vector instructions.
        Some(values) => {
            out.extend(values.iter().map(|&value| if value == 0 { b'.' } else { b'0' + value }))
        }
        None => out.extend(board.values().iter().map(symbol)),
    }
}

/// Rows of numbers.
pub(super) fn grid(board: &Board, out: &mut Vec<u8>) {
    numbers(board, b'\n', out);
}

/// Numbers with a space between cells and `row_gap` between rows.
pub(super) fn numbers(board: &Board, row_gap: u8, out: &mut Vec<u8>) {
    for row in board.values().chunks(board.shape().size()) {
        for &value in row {
            out.extend((value > 9).then_some(b'0' + value / 10));
            out.extend([b'0' + value % 10, b' ']);
        }
        out.pop();
        out.push(row_gap);
    }
    out.pop();
}

/// Aligned numbers in a frame that marks the boxes.
pub(super) fn pretty(board: &Board, out: &mut Vec<u8>) {
    let shape = board.shape();
    let width = if shape.size() > 9 { 2 } else { 1 };
    let rule = |left, joint, right| {
        let span = "─".repeat(shape.box_columns() * (width + 1) + 1);
        format!("{left}{}{right}", vec![span; shape.box_rows()].join(joint))
    };
    let cell = |&value: &u8| match value {
        0 => format!(" {:>width$}", "."),
        _ => format!(" {value:>width$}"),
    };
    let row = |row: &[u8]| {
        let boxes =
            row.chunks(shape.box_columns()).map(|part| part.iter().map(cell).collect::<String>());
        format!("│{} │\n", boxes.collect::<Vec<_>>().join(" │"))
    };
    let bands = board.values().chunks(shape.size() * shape.box_rows());
    let bands: Vec<String> =
        bands.map(|band| band.chunks(shape.size()).map(row).collect()).collect();
    let body = bands.join(&rule("├", "┼", "┤\n"));
    out.extend(format!("{}{body}{}", rule("┌", "┬", "┐\n"), rule("└", "┴", "┘")).bytes());
}
