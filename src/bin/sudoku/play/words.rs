//! Small phrases that both front ends write or read.

use std::time::{Duration, SystemTime};

use sudoku_dlx::{Digit, Shape, game::Game, logic::Level};

use super::page::{columns, wrap};
use crate::console::printable;

pub const BLANK_NAME: &str = "a name cannot be blank";
pub const TAGLINE: &str = "Every row, column and box holds each number once.";

/// `4:07`, or `1:04:07` from an hour up.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// `just now`, `5 minutes ago`, and so on.
pub fn age(then: SystemTime) -> String {
    const UNITS: [(u64, &str); 4] =
        [(365 * 86_400, "year"), (86_400, "day"), (3600, "hour"), (60, "minute")];
    let seconds = then.elapsed().unwrap_or_default().as_secs();
    match UNITS.into_iter().find(|&(length, _)| seconds >= length) {
        Some((length, unit)) => format!("{} ago", counted((seconds / length) as usize, unit)),
        None => "just now".to_owned(),
    }
}

/// `1 hint`, `2 hints`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `A1`, `A1 and B2`, `A1, B2 and C3`.
pub fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `easy 9x9`, or `custom 9x9` for a puzzle that the player brought.
pub fn kind(level: Option<Level>, shape: Shape) -> String {
    format!("{} {shape}", level.map_or("custom", Level::name))
}

/// The player's name, safe to print and short enough for a list.
pub fn name(game: &Game) -> String {
    const MAX_COLUMNS: usize = 24;
    let name = printable(game.player());
    if columns(&name) <= MAX_COLUMNS {
        name
    } else {
        wrap(&name, MAX_COLUMNS - 1).swap_remove(0) + "…"
    }
}

/// `41 to go`.
pub fn to_go(game: &Game) -> String {
    format!("{} to go", game.shape().cell_count() - game.board().clue_count())
}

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
        Ok(number) if (1..=shape.size()).contains(&number) => Ok(number - 1),
        _ => Err(format!("{house} \"{text}\" is out of range: choose 1 to {}", shape.size())),
    }
}

/// Reads a size, as `16` or `16x16`.
pub fn shape(text: &str) -> Result<Shape, String> {
    let side = text.split_once('x').filter(|(rows, columns)| rows == columns);
    let size = side.map_or(text, |(rows, _)| rows).parse();
    let size = size.map_err(|_| "a size is a number, such as 9 or 16")?;
    Shape::of_size(size).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_as_on_a_clock() {
        assert_eq!(clock(Duration::from_millis(59_999)), "0:59");
        assert_eq!(clock(Duration::from_secs(3847)), "1:04:07");
        assert_eq!(age(SystemTime::now() - Duration::from_secs(7300)), "2 hours ago");
        assert_eq!(age(SystemTime::now() + Duration::from_secs(7300)), "just now");
    }
}
