//! SudokuPad's compact form of a 9x9: the givens, then a letter for each rule, a title and an author.

use super::packing;
use crate::{
    grid::{Board, Shape},
    rules::{Diagonal, Rule, Windoku},
    text::{
        About,
        variant::{Document, Result, unknown_rule, with_rules},
    },
};

/// A symbol's position here is a cell's value, plus ten for each hole that follows it.
const SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";

pub(super) fn read(code: &str) -> Result<Document> {
    let (shape, mut values, mut symbols) = (Shape::CLASSIC, Vec::new(), code.chars().peekable());
    while values.len() < shape.cell_count() {
        let number =
            symbols.next().and_then(|own| SYMBOLS.find(own)).ok_or_else(packing::broken)?;
        values.push((number % 10) as u8);
        values.resize(values.len() + number / 10, 0);
    }
    let givens = Board::from_values(shape, &values).map_err(|_| packing::broken())?;
    let (mut rules, mut title, mut author) = (Vec::<Rule>::new(), String::new(), String::new());
    while let Some(letter) = symbols.next() {
        match letter {
            '*' => {}
            'x' => rules.extend([Diagonal::Falling, Diagonal::Rising].map(Rule::from)),
            'w' => rules.push(Windoku.into()),
            // The title or the author runs up to a star that is not doubled.
            't' | 'a' => {
                let words = if letter == 't' { &mut title } else { &mut author };
                words.extend(std::iter::from_fn(|| {
                    symbols.next().filter(|&own| own != '*' || symbols.next_if_eq(&'*').is_some())
                }));
            }
            unknown => return Err(unknown_rule(&unknown.to_string())),
        }
    }
    Ok(with_rules(givens, rules)?.about(About::new(&title, &author, "")))
}
