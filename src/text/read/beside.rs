//! What a key or a column says about the puzzle beside it.
//!
//! A field that names a rule or points at cells is part of the puzzle, unless it is known to be
//! harmless. No such part is read, so the puzzle is refused unless it has that rule already.

use super::{
    ReadOptions,
    cells::{FEWEST, Sides},
    chars::*,
    claim,
    column::{Column, Kind, PLAIN, RULE_FILLERS, RULES, has_word, is_kind_of, may_hold_cells},
    item::{Beside, Claim, Event, Item, MOST_CLAIMS},
    label::Role,
    line, sniff,
};
use crate::{
    grid::{Board, Puzzle},
    text::{
        error::{ReadError, quoted},
        variant::Document,
    },
};

/// The deepest brackets of a value that is read again to see what it holds. Each object within it
/// does the same for its own members, so the work is exponential in this.
const REREAD_DEPTH: usize = 6;

impl Column {
    /// Whether `value` tells of a rule beside the classic ones.
    fn tells_of_rule(self, value: &[u8], options: &ReadOptions) -> bool {
        let value = value.trim_ascii();
        let is_set = || !value.words().all(denies);
        // The `x` of `9x9` names no rule.
        let is_usual =
            |word: &[u8]| denies(word) || is_house(word) || (word == b"x" && value.len() > 1);
        match self.kind {
            Kind::Remark => false,
            Kind::Rule => is_set(),
            Kind::VagueRule if is_list(value) || value.is_among("true yes") => is_set(),
            Kind::Rules if !is_list(value) => value.len() < FEWEST && has_word(value, RULES),
            Kind::Variant | Kind::Rules => !value.names().all(is_usual),
            Kind::VagueRule | Kind::Type if has_word(value, RULES) => true,
            _ => self.holds_cells(value, &[], options),
        }
    }

    /// Whether `puzzle` has, or the options add, every rule that the field of this `name` tells of.
    pub fn is_kept(
        self,
        name: &[u8],
        value: &[u8],
        puzzle: Option<&Puzzle>,
        options: &ReadOptions,
    ) -> bool {
        let value = value.trim_ascii();
        let others = |text| claim::other_words(text, puzzle, options);
        let is_flag = value.is_among("true yes") || value.number().or(value.whole()).is_some();
        let is_named = match self.kind {
            Kind::Rule | Kind::VagueRule if is_flag => others(name).is_empty(),
            // Here other words, such as `daily`, name no rule.
            Kind::VagueRule | Kind::Type if !may_hold_cells(value) => {
                !others(value).iter().any(|own| has_word(own, RULES) || has_word(own, RULE_FILLERS))
            }
            Kind::VagueRule | Kind::Type | Kind::Variant | Kind::Rules => {
                others(value).into_iter().all(is_house)
            }
            _ => false,
        };
        is_named || puzzle.is_some_and(|own| claim::restates(value, own, options))
    }

    /// Whether `value` points at cells: by name, by numbers or as a map. Another board, such as an
    /// attempt at the puzzle, does not. A deeply nested value has only the boards that are `known`.
    pub fn holds_cells(self, value: &[u8], known: &[Item], options: &ReadOptions) -> bool {
        if !may_hold_cells(value) {
            return false;
        }
        let read = (!is_deep(value)).then(|| sniff::field(value, value, Role::Board, options));
        let boards = read.as_deref().unwrap_or(known);
        let has_digits = |item: &Item| {
            item.givens().is_some_and(|own| own.values().iter().any(|&digit| digit > 1))
        };
        if boards.iter().any(Item::is_map) || (!boards.is_empty() && boards.iter().all(has_digits))
        {
            return boards.iter().any(Item::is_map);
        }
        let words =
            || value.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let is_name = |word: &[u8]| {
            matches!(word, [b'r' | b'R', b'0'..=b'9', b'c' | b'C', b'0'..=b'9', ..])
                || (is_list(value) && matches!(word, [b'A'..=b'I', b'1'..=b'9']))
        };
        if !is_list(value) {
            return words().any(is_name)
                && most(words(), |word| is_name(word) || word.number().is_some());
        }
        let signs =
            Vec::from_iter(value.iter().copied().filter(|byte| !byte.is_ascii_whitespace()));
        let has_numbers = signs.windows(2).any(|pair| matches!(pair, [b'[' | b'(', b'0'..=b'9']));
        let is_nested =
            signs.windows(2).any(|pair| matches!(pair, [b'[' | b'(', b'[' | b'(' | b'{']));
        let numbers = Vec::from_iter(words().filter_map(Bytes::number));
        // A list of every cell is an order, and picks out none.
        let is_order = numbers.len() >= FEWEST
            && numbers.iter().max() == Some(&(numbers.len() - 1))
            && !is_nested;
        let picks_cells = has_numbers
            && self.kind != Kind::Measure
            && self.kind != Kind::Boxes
            && !is_order
            && numbers.iter().any(|&own| own > 0);
        let has = |list| words().any(|word| word.is_among(list));
        let has_coordinates = has("cell cells coords")
            || (has("row r") && has("col column c"))
            || (has("x") && has("y"));
        words().any(is_name) || picks_cells || (is_nested && (has_numbers || has_coordinates))
    }

    /// Whether the field could refuse some puzzle beside it, or put its rules in doubt.
    pub fn may_refuse(self, name: &[u8], value: &[u8], options: &ReadOptions) -> bool {
        let is_text = self.kind == Kind::Rules && !is_list(value) && !value.names().all(denies);
        (is_text && !options.typed_rules_only)
            || (self.tells_of_rule(value, options) && !self.is_kept(name, value, None, options))
    }

    /// Applies the field to the puzzle beside it. Its value stood at `place`.
    pub fn apply(
        self,
        item: &mut Item,
        name: &[u8],
        value: &[u8],
        place: &[u8],
        options: &ReadOptions,
    ) {
        let Ok(Document { puzzle, untyped, .. }) = &mut item.content else { return };
        let (puzzle, is_text) = (&*puzzle, self.kind == Kind::Rules && !is_list(value));
        if self.tells_of_rule(value, options)
            && !self.is_kept(name, value, Some(puzzle), options)
            && !is_mask(value, puzzle.givens())
        {
            item.content = Err(ReadError::rule(name).at(place));
        } else if self.kind == Kind::Boxes {
            item.beside.boxes = item.beside.boxes.or(Sides::parse(value));
        } else if is_text
            && !value.names().all(denies)
            && !claim::other_words(value, Some(puzzle), options).is_empty()
            && !claim::restates(value, puzzle, options)
        {
            untyped.get_or_insert(quoted(name));
        }
    }
}

impl Beside {
    /// The line and the fault of the first claim that `puzzle` does not meet, or that is one too many.
    pub fn unmet_claim(&self, puzzle: &Puzzle, options: &ReadOptions) -> Option<(u64, ReadError)> {
        let is_lost = |own: &&Claim| {
            !Column::of(&own.name).is_kept(&own.name, &own.value, Some(puzzle), options)
        };
        if let Some(lost) = self.claims.iter().find(is_lost) {
            return Some((lost.line, ReadError::rule(&lost.name)));
        }
        let extra = self.claims.get(MOST_CLAIMS.checked_sub(self.earlier_claims)?)?;
        Some((extra.line, too_many_rules()))
    }
}

impl Item {
    /// The item itself. Of an echo, only a rule that came too late is left to report.
    pub fn unanswered(self, options: &ReadOptions) -> Option<Self> {
        if !self.beside.is_echo {
            return Some(self);
        }
        let (line, _) = self.beside.unmet_claim(&self.content.as_ref().ok()?.puzzle, options)?;
        Some(Self::late(line))
    }
}

pub fn too_many_rules() -> ReadError {
    fault!("more than {MOST_CLAIMS} rules are named beside the puzzle")
}

pub fn denies(word: &[u8]) -> bool {
    word.is_null() || word.is_among(PLAIN) || word == b"0.0"
}

fn is_house(word: &[u8]) -> bool {
    is_kind_of(word, "row column col box boxe block")
}

fn is_list(value: &[u8]) -> bool {
    matches!(value.trim_ascii_start(), [b'[' | b'{' | b'(', ..])
}

fn is_deep(value: &[u8]) -> bool {
    let mut depth = 0_usize;
    value.iter().any(|&byte| {
        depth = (depth + usize::from(is_opener(byte))).saturating_sub(usize::from(is_closer(byte)));
        depth > REREAD_DEPTH
    })
}

/// Whether `value` has a flag for each cell that tells the `givens` from the holes.
fn is_mask(value: &[u8], givens: &Board) -> bool {
    let flags =
        value.iter().filter(|byte| b"01tTfF".contains(byte)).map(|byte| b"1tT".contains(byte));
    let agrees =
        |given: bool| flags.clone().eq(givens.values().iter().map(|&own| (own > 0) == given));
    agrees(true) || agrees(false)
}

/// Adds what `line` states, if it is a setting such as `variant: killer` or `cages = [`.
pub fn rule_on(line: &[u8], options: &ReadOptions, events: &mut Vec<Event>) {
    const LONGEST_NAME: usize = 30;
    let line = line.trim_ascii();
    let line = line.strip_prefix(b"- ").unwrap_or(line);
    if let Some(end) = line.iter().take(LONGEST_NAME).position(|byte| b":=".contains(byte)) {
        let is_padding = |byte: u8| is_space(byte) || is_quote(byte) || byte == b',';
        let value = line[end + 1..].trim_ascii();
        let comment = value.windows(2).position(|pair| pair == b" #");
        let bare = value[..comment.unwrap_or(value.len())].trimmed(is_padding);
        // Only a value that is left out runs on below.
        let value = if bare.is_empty() { value } else { bare };
        setting(line[..end].trimmed(is_padding), value, options, events);
    }
}

/// Adds what a line, an element or an attribute of this `name` states, if it holds no puzzle.
pub fn setting(name: &[u8], value: &[u8], options: &ReadOptions, events: &mut Vec<Event>) {
    if !name.first().is_some_and(u8::is_ascii_alphabetic) {
        return;
    }
    let column = Column::of(name);
    let tells = match column.kind {
        // With a puzzle on the line, the name is that puzzle's alone.
        Kind::Rule if line::variant_in(value).is_none() => {
            is_data(value) && (value.len() < 2 || column.tells_of_rule(value, options))
        }
        Kind::Variant if !line::holds_puzzle(value) => {
            Column { kind: Kind::Type, ..column }.tells_of_rule(value, options)
        }
        _ => return,
    };
    let is_variant = column.kind == Kind::Variant;
    if is_variant || value.is_among("true yes false no") {
        events.push(Event::Setting(name.into()));
    }
    if tells && !column.is_kept(name, value, None, options) {
        events.push(Event::Rule(Claim::new(name, value), is_variant));
    }
}

/// The settings such as `variant=diagonal` that state a rule in `text`, which is the
/// line of a puzzle or a part of it. A comment is not looked at.
#[inline]
pub fn rules_beside(text: &[u8], options: &ReadOptions) -> impl Iterator<Item = Claim> {
    // A sign at the very start numbers the puzzle.
    let signs = memchr::memchr3_iter(b':', b'=', b'#', text).filter(|&at| at > 0);
    signs.take_while(move |&at| text[at] != b'#').filter_map(move |at| {
        let is_in_name = |byte: u8| byte.is_ascii_alphabetic() || b"-_".contains(&byte);
        let before = text[..at].trimmed(|byte| is_space(byte) || byte == b'"');
        let name = before.rsplit(|&byte| !is_in_name(byte)).next()?;
        let rest = text[at + 1..].trim_ascii_start();
        let mut value = &rest[..rest.run(|byte| !is_space(byte) && !b";&|:=".contains(&byte))];
        if rest[value.len()..].first().is_some_and(|byte| b":=".contains(byte)) {
            // The last word is the name of the next setting.
            value = &value[..value.iter().rposition(|&byte| byte == b',').unwrap_or(value.len())];
        }
        let value = value.trimmed(|byte| b"\"',".contains(&byte));
        // Ratings and puzzles state no rule, and are by far the most common.
        let is_number = value != b"1" && !value.any(is_letter) && !is_list(value);
        let column = (!is_number && !line::holds_puzzle(value)).then(|| Column::of(name))?;
        let is_setting = column.kind != Kind::Rule || is_data(value) || value == b"1";
        let tells = column.names_rule() && is_setting && column.tells_of_rule(value, options);
        (tells && !column.is_kept(name, value, None, options)).then(|| Claim::new(name, value))
    })
}

/// Whether `value`, after the name of a rule, sets it. Other words make a title.
fn is_data(value: &[u8]) -> bool {
    value.is_empty() || is_list(value) || may_hold_cells(value) || value.is_among("true yes")
}
