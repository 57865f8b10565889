//! Reading the numbers that a player types.

use sudoku_dlx::{Digit, Shape};

pub const BLANK_NAME: &str = "a name cannot be blank";

/// Reads a digit of `shape`: a number or, on a board that needs them, a letter from A for 10.
pub fn digit(text: &str, shape: Shape) -> Result<Digit, String> {
    let radix = if text.len() == 1 { 36 } else { 10 };
    let digit = u8::from_str_radix(text, radix).ok().and_then(Digit::new);
    let refusal = || format!("\"{text}\" is out of range: numbers run from 1 to {}", shape.size());
    digit.filter(|&digit| shape.digits().contains(digit)).ok_or_else(refusal)
}

/// Reads the number of a row, column or box, and counts it from 0.
pub fn position(house: &str, text: &str, shape: Shape) -> Result<usize, String> {
    match text.parse::<usize>() {
        Ok(number) if (1..=shape.rows()).contains(&number) => Ok(number - 1),
        _ => Err(format!("{house} \"{text}\" is out of range: choose 1 to {}", shape.rows())),
    }
}

/// Reads a size, as `16` or `16x16`. A variant may have one that does not split into boxes.
pub fn shape(text: &str, is_variant: bool) -> Result<Shape, String> {
    let side = text.split_once('x').filter(|(rows, columns)| rows == columns);
    let size = side.map_or(text, |(rows, _)| rows).parse();
    let size = size.map_err(|_| "a size is a number, such as 9 or 16")?;
    let shape = if is_variant { Shape::of_latin_size(size) } else { Shape::of_size(size) };
    shape.map_err(|error| error.to_string())
}
