//! Why a rule is refused, and the checks that several kinds share.

use crate::grid::Shape;

/// Why a rule does not suit a board. It reads on from the rule's name.
pub(super) type Fault = String;

pub(super) fn ensure(holds: bool, fault: impl ToString) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault.to_string()) }
}

pub(super) fn ensure_square(shape: Shape) -> Result<(), Fault> {
    ensure(shape.rows() == shape.columns(), format_args!("needs a square board, not {shape}"))
}

pub(super) fn ensure_one_to_nine(shape: Shape) -> Result<(), Fault> {
    let (first, last) = shape.numbers().into_inner();
    ensure((first, last) == (1, 9), format_args!("is for the digits 1 to 9, not {first} to {last}"))
}

/// Checks that the board has each of `numbers`.
pub(super) fn ensure_digits(numbers: &[u32], shape: Shape) -> Result<(), Fault> {
    let (first, last) = shape.numbers().into_inner();
    match numbers.iter().find(|number| !shape.numbers().contains(number)) {
        Some(number) => Err(format!("names {number}, which is outside {first} to {last}")),
        None => Ok(()),
    }
}
