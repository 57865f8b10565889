//! What the game ids of Simon Tatham's Solo, Keen and Unequal have in common.

use super::{Document, ReadError, Result, excerpt, groups};
use crate::{
    grid::{Cell, Shape},
    rules::MAX_SIZE,
};

/// An id of Keen or Unequal: `size`, any `flags`, a colon and the `code`.
pub(super) struct Id<'t> {
    pub size: u32,
    pub flags: &'t str,
    pub code: &'t str,
}

impl<'t> Id<'t> {
    pub fn of(text: &'t str) -> Option<Self> {
        let (size, rest) = leading_number(text)?;
        let (flags, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_lowercase).count());
        let code = rest.strip_prefix(':').filter(|code| !code.contains(char::is_whitespace))?;
        Some(Self { size, flags, code })
    }

    /// Its board, and whether it has the one `mode` that its `game` knows.
    pub fn board(&self, game: &str, mode: char) -> Result<(Shape, bool)> {
        let size = self.size as usize;
        let shape = Shape::of_latin_size(size).ok().filter(|_| size <= MAX_SIZE);
        let shape = shape
            .ok_or_else(|| fault!("the {game} id has size {size}, outside 3 to {MAX_SIZE}"))?;
        let (mut flags, mut has_mode) = (self.flags.chars(), false);
        while let Some(flag) = flags.next() {
            match flag {
                // The difficulty says only how the puzzle was made.
                'd' => _ = flags.next(),
                _ if flag == mode => has_mode = true,
                _ => return Err(stray(&[flag as u8], "parameters", game)),
            }
        }
        Ok((shape, has_mode))
    }
}

/// Whether `text` is a random seed of Keen or Unequal, such as `6dn#12345`. It names a difficulty.
pub(super) fn is_seed(text: &str) -> bool {
    let parts = leading_number(text).and_then(|(_, rest)| rest.split_once('#'));
    parts.is_some_and(|(flags, seed)| {
        matches!(flags.as_bytes(), [b'd', _] | [b'd', _, b'm'] | [b'a', b'd', _])
            && !seed.is_empty()
            && !seed.contains(char::is_whitespace)
    })
}

pub(super) fn refuse_seed(_: &str) -> Result<Document> {
    Err(fault!("the id is a random seed, and holds no puzzle; copy the game's specific id"))
}

pub(super) fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// `_` is a wall, `a` to `y` are 1 to 25 open edges and a wall, and `z` is a `long_run` with none.
pub(super) fn open_edges(code: &str, long_run: usize, game: &str) -> Result<Vec<bool>> {
    let mut edges = Vec::new();
    for symbol in code.chars() {
        match symbol {
            '_' => edges.push(false),
            'a'..='y' => edges.extend(('a'..=symbol).map(|_| true).chain([false])),
            'z' => edges.resize(edges.len() + long_run, true),
            _ => return Err(stray(symbol.to_string().as_bytes(), "walls", game)),
        }
    }
    Ok(edges)
}

/// The groups of cells that `open` edges join, by their first cells. The edges run along each row and
/// then down each column, and one wall closes the list. It is `None` if they do not fit the board.
pub(super) fn joined_cells(open: &[bool], shape: Shape) -> Option<Vec<Vec<Cell>>> {
    let size = shape.size();
    let lines = || (0..size).flat_map(|line| (1..size).map(move |at| (line, at)));
    let across = lines().map(|(row, at)| [row * size + at - 1, row * size + at]);
    let down = lines().map(|(column, at)| [(at - 1) * size + column, at * size + column]);
    (open.len() == 2 * size * (size - 1) + 1).then_some(())?;
    let mut labels: Vec<usize> = (0..shape.cell_count()).collect();
    for (cells, _) in across.chain(down).zip(open).filter(|&(_, &is_open)| is_open) {
        let [a, b] = cells.map(|cell| labels[cell]);
        labels.iter_mut().filter(|label| **label == a.max(b)).for_each(|label| *label = a.min(b));
    }
    Some(groups(shape, labels))
}

pub(super) fn stray(symbols: &[u8], part: &str, game: &str) -> ReadError {
    let text = excerpt(&String::from_utf8_lossy(symbols));
    fault!("{text:?} has no place in the {part} of the {game} id")
}
