//! The options that the command, Python and JavaScript share.
//!
//! Each set is a plain struct. The command fills it from its arguments, and the packages from
//! [`Named`] values. Its `validate` then checks the whole, and gives what the library works with.

mod create;
mod input;
mod named;

use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

pub use create::{CreateOptions, Request, parse_clues};
pub use input::{InputOptions, Reading};
pub use named::Named;

use crate::{
    grid::{ParseError, Shape, words},
    rules::Variant,
};

/// `--size` and `--box`.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShapeOptions {
    /// The number of rows.
    pub size: Option<usize>,
    /// The shape that `--box` makes.
    pub boxes: Option<Shape>,
}

impl ShapeOptions {
    /// Takes `size` and `box`.
    pub fn take(named: &mut Named) -> Result<Self, ParseError> {
        Ok(Self { size: named.number("size")?, boxes: named.take_with("box", parse_box)? })
    }

    /// The shape that is asked for, if any. A size alone has its usual boxes, or none if it is prime.
    pub fn validate(self) -> Result<Option<Shape>, ParseError> {
        match (self.size, self.boxes) {
            (Some(size), Some(shape)) if size != shape.size() => {
                let (rows, columns) = (shape.box_rows(), shape.box_columns());
                Err(ParseError::new(format_args!(
                    "{rows}x{columns} boxes make a {shape} board, but the size is {size}"
                )))
            }
            (Some(size), None) => Shape::of_latin_size(size).map(Some).map_err(ParseError::new),
            (_, boxes) => Ok(boxes),
        }
    }

    /// Does [`Self::validate`] for new puzzles, which need boxes unless they have `variants`.
    pub fn validate_for(self, variants: &[Variant]) -> Result<Option<Shape>, ParseError> {
        if let Some(size) = self.size.filter(|_| variants.is_empty()) {
            Shape::of_size(size).map_err(ParseError::new)?;
        }
        self.validate()
    }
}

/// Reads the rows and columns of a box, such as `2x3`, as the shape that they make.
pub fn parse_box(text: &str) -> Result<Shape, ParseError> {
    let side = |text: &str| text.trim().parse().ok();
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(rows, columns)| side(rows).zip(side(columns)));
    let (rows, columns) =
        sides.ok_or_else(|| ParseError::new("expected rows and columns, such as 2x3"))?;
    Shape::with_boxes(rows, columns).map_err(ParseError::new)
}

/// Reads one of `all` by its name, in either case.
pub fn one_of<T: Copy>(
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, ParseError> {
    let found = all.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(text.trim()));
    let names = || words::any(all.iter().copied().map(name));
    found.ok_or_else(|| ParseError::new(format_args!("expected {}", names())))
}

/// Reads a time limit.
pub fn parse_seconds(text: &str) -> Result<Duration, ParseError> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| ParseError::new("expected a positive number of seconds, such as 30 or 0.5"))
}

/// The cutoff that a `--limit` asks for, where 0 means none.
pub fn cutoff(limit: u64) -> Option<u64> {
    (limit > 0).then_some(limit)
}

/// The default of `--seed`. WebAssembly has no source for it, so a seed must be given there.
pub fn random_seed() -> u64 {
    // The standard library keys each hasher from the operating system's random source.
    RandomState::new().hash_one(())
}
