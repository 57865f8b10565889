//! Knuth's format: a line that names the items, and then a line of names for each option.

use super::{Cause, OptionLine, is_number, lines::Source, malformed, total_cost};
use crate::{BuildError, Builder, Problem};

type TextBuilder = Builder<String, OptionLine, String>;

pub(super) fn parse(
    lines: &mut dyn Source,
    dropped: &mut dyn FnMut(u64),
) -> Result<Problem<OptionLine>, Cause> {
    let mut builder = TextBuilder::with_colours();
    let (_, items) = lines.next()?.ok_or(Cause::NoItems)?;
    declare_items(&mut builder, items)?;
    for index in 0.. {
        let Some((number, line)) = lines.next()? else { break };
        match add_option(&mut builder, (number, index), line) {
            Err(Cause::Refused(BuildError::NoPrimaryItem)) => dropped(number),
            added => added?,
        }
    }
    Ok(builder.build_with_names())
}

fn declare_items(builder: &mut TextBuilder, line: &str) -> Result<(), Cause> {
    let mut past_bar = false;
    for word in line.split_ascii_whitespace() {
        // The bar need not be followed by a space.
        let after_bar = word.strip_prefix('|');
        if after_bar.is_some() && std::mem::replace(&mut past_bar, true) {
            return Err(Cause::SecondBar);
        }
        let word = after_bar.unwrap_or(word);
        match (word.split_once('|'), past_bar) {
            _ if word.is_empty() => {}
            (None, true) => builder.secondary([name(word, word)?])?,
            (None, false) => builder.primary([name(word, word)?])?,
            (Some(_), true) => Err(malformed(word, "a secondary item cannot have a multiplicity"))?,
            (Some((bounds, item)), false) => {
                let (min, max) = bounds.split_once(':').unwrap_or((bounds, bounds));
                builder
                    .primary_times(bound(min, word)?..=bound(max, word)?, [name(item, word)?])?;
            }
        }
    }
    Ok(())
}

fn add_option(
    builder: &mut TextBuilder,
    (number, index): (u64, usize),
    line: &str,
) -> Result<(), Cause> {
    builder.add_option(|builder| {
        let (mut text, mut cost) = (String::with_capacity(line.len()), None);
        for word in line.split_ascii_whitespace() {
            text.extend([if text.is_empty() { "" } else { " " }, word]);
            // Words are too short for `split_once`, which is slow to start.
            match word
                .bytes()
                .position(|byte| byte == b':')
                .map(|at| (&word[..at], &word[at + 1..]))
            {
                _ if word.starts_with('|') && cost.is_some() => {}
                _ if word.starts_with('|') => {
                    cost = Some(total_cost(line.split_ascii_whitespace())?)
                }
                None => builder.add_entry(word, None)?,
                Some(("", _)) => return Err(malformed(word, "the item's name is empty")),
                Some((_, "")) => return Err(malformed(word, "the colour is empty")),
                Some((item, colour)) => {
                    let colour =
                        builder.colour(colour).unwrap_or_else(|| builder.add_colour(colour.into()));
                    builder.add_entry(item, Some(colour))?;
                }
            }
        }
        Ok(OptionLine { number, index, text: text.into(), columns: None, cost: cost.unwrap_or(0) })
    })
}

/// Checks the part of `word` that names an item.
fn name(name: &str, word: &str) -> Result<String, Cause> {
    if name.is_empty() {
        Err(malformed(word, "the item's name is empty"))
    } else if name.contains([':', '|']) {
        Err(malformed(word, "a name cannot hold `:` or `|`; a multiplicity looks like 2:3|C"))
    } else {
        Ok(name.into())
    }
}

/// Parses the part of `word` that is one bound of a multiplicity.
fn bound(digits: &str, word: &str) -> Result<u32, Cause> {
    if !is_number(digits) {
        return Err(malformed(word, "a multiplicity is one or two numbers, as in 2|C or 2:3|C"));
    }
    digits.parse().map_err(|_| malformed(word, "the multiplicity is too large"))
}
