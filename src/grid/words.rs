//! Lists and counts in words.

use std::fmt::Display;

use super::{Cell, Notation};

/// Gives `a, b and c`.
pub(crate) fn all(items: impl IntoIterator<Item: Display>) -> String {
    list(&strings(items), "and")
}

/// Gives `a, b or c`.
pub(crate) fn any(items: impl IntoIterator<Item: Display>) -> String {
    list(&strings(items), "or")
}

/// The items, with `gap` between them.
pub(crate) fn join(items: impl IntoIterator<Item: Display>, gap: &str) -> String {
    strings(items).join(gap)
}

/// Gives `1 hint` or `2 hints`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Gives `7 twice in row 3: C3 and H3`.
pub(crate) fn repeat(digit: u32, place: &str, cells: &[Cell], notation: Notation) -> String {
    let times = match cells.len() {
        2 => "twice".to_owned(),
        times => format!("{times} times"),
    };
    format!("{digit} {times} in {place}: {}", all(cells.iter().map(|&cell| notation.cell(cell))))
}

fn strings(items: impl IntoIterator<Item: Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn list(words: &[String], conjunction: &str) -> String {
    match words {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => words.concat(),
    }
}
