//! What the name of a key or a column says about its values.

use std::cell::RefCell;

use super::{buffer::folded, cells::FEWEST, chars::*, label::Role};

/// Rules beyond the classic ones, in the singular.
pub const RULES: &str = "cage killer killercage thermo thermometer arrow jigsaw irregular extraregion \
    diagonal knight antiknight king antiking kropki sandwich sandwichsum whisper renban palindrome \
    inequality inequalitie xv windoku hyper disjoint disjointgroup consecutive nonconsecutive \
    quadruple skyscraper littlekillersum betweenline";
/// The same, but a table may also count these, or mean something else by them.
const VAGUE_RULES: &str = "region dot constraint even odd parity";
/// Words that may go with those in the name of a field.
pub const RULE_FILLERS: &str = "is has anti non extra little german white black sum line group map \
    layout clue main positive negative sudoku";
/// Values that deny such a rule.
pub const PLAIN: &str =
    "0 false no none classic standard normal regular default vanilla original plain sudoku";
/// Fields that speak of a puzzle or of its solving, and so may name cells. The commands write many.
const REMARKS: &str = "title tag comment note description text step move hint history technique \
    clashe detail backdoor redundant symmetry spare conflict chain place remove house digit empty \
    prompt response reasoning explanation candidate";
/// Fields in which a few numbers are no cells.
const MEASURES: &str = "id date time created updated rating difficulty score count stat size shape \
    dimension version seed box boxe";

/// The most names that are remembered, and the longest.
const KNOWN_NAMES: usize = 32;
const KNOWN_NAME_BYTES: usize = 64;

#[derive(Clone, Copy)]
pub struct Column {
    pub role: Role,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Remark,
    Measure,
    Unknown,
    Boxes,
    /// `constraints`, `region`.
    VagueRule,
    /// `type`, whose value may name a rule.
    Type,
    /// `variant`, whose value names any rule.
    Variant,
    /// `rules`, whose value lists rules or gives them in words.
    Rules,
    /// `cages`, `diagonal`.
    Rule,
}

/// Whether `word` is in `list`, or is the plural of one that is.
pub fn is_kind_of(word: &[u8], list: &str) -> bool {
    word.is_among(list) || matches!(word, [singular @ .., b's' | b'S'] if singular.is_among(list))
}

pub fn has_word(text: &[u8], list: &str) -> bool {
    text.names().any(|word| is_kind_of(word, list))
}

impl Column {
    pub fn of(name: &[u8]) -> Self {
        // Each record of a list has the same keys, and to look one up in all the lists is slow.
        thread_local!(static KNOWN: RefCell<Vec<(Box<[u8]>, Column)>> = RefCell::default());
        KNOWN.with_borrow_mut(|known| {
            known.iter().find(|own| *own.0 == *name).map(|own| own.1).unwrap_or_else(|| {
                let column = Self::look_up(name);
                if known.len() == KNOWN_NAMES {
                    known.clear();
                }
                known.extend((name.len() <= KNOWN_NAME_BYTES).then(|| (name.into(), column)));
                column
            })
        })
    }

    fn look_up(name: &[u8]) -> Self {
        let name = &folded(name)[..];
        let (role, last) = (Role::of_field(name), name.names().last().unwrap_or_default());
        let is_rule_word =
            |word| [RULES, VAGUE_RULES, RULE_FILLERS].iter().any(|list| is_kind_of(word, list));
        let is_rule = name.names().all(is_rule_word);
        let is_side = name.names().count() == 2
            && name.names().next().is_some_and(|own| own.is_among("box boxes block"))
            && last.is_among("rows height h columns cols width w size");
        let kind = match () {
            _ if name.is_among("box boxes") || is_side => Kind::Boxes,
            _ if is_rule && has_word(name, RULES) => Kind::Rule,
            _ if is_rule && has_word(name, VAGUE_RULES) => Kind::VagueRule,
            _ if has_word(name, RULES) || has_word(name, VAGUE_RULES) => Kind::Unknown,
            _ if role.is_aside() || has_word(name, REMARKS) => Kind::Remark,
            _ if has_word(name, MEASURES) => Kind::Measure,
            _ if is_kind_of(last, "variant") => Kind::Variant,
            _ if is_kind_of(last, "type kind mode category") => Kind::Type,
            _ if is_kind_of(last, "rule ruleset") => Kind::Rules,
            _ => Kind::Unknown,
        };
        Self { role, kind }
    }

    /// Whether `value` surely says nothing about the puzzle beside it.
    #[inline]
    pub fn is_idle(self, value: &[u8]) -> bool {
        self.kind == Kind::Remark || (self.kind <= Kind::Unknown && !may_hold_cells(value))
    }

    /// Whether the name alone shows that the value may be a rule.
    pub fn names_rule(self) -> bool {
        self.kind >= Kind::VagueRule
    }
}

/// Whether `value` has a list, the name of a cell, or as many equal neighbours as a map.
#[inline]
pub fn may_hold_cells(value: &[u8]) -> bool {
    let (mut symbols, mut twins, mut last) = (0, 0, 0);
    for (index, &byte) in value.iter().enumerate() {
        if is_opener(byte) || matches!(value[index..], [b'r' | b'R', b'0'..=b'9', b'c' | b'C', ..])
        {
            return true;
        } else if byte.is_ascii_alphanumeric() {
            (symbols, twins, last) =
                (symbols + 1, twins + usize::from(byte == last && byte != b'0'), byte);
        }
    }
    symbols >= FEWEST && 6 * twins >= symbols
}
