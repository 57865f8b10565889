//! What is said of a puzzle's rules beside it, held against the rules that it has.

use super::{ReadOptions, chars::*, column, line};
use crate::{
    grid::Puzzle,
    rules::{Diagonal, Rule, Rules, Variant},
};

/// Words that add no rule to the names around them.
const FILLERS: &str = "and with is has rule line map layout clue";
/// Other names of the rule that is named first.
const ALIASES: [&str; 11] = [
    "variant true yes",
    "diagonal x",
    "windoku hyper",
    "disjoint disjoint-group",
    "jigsaw irregular",
    "killer killer-cage cage-sum cage-group",
    "anti-knight knight",
    "anti-king king",
    "kropki dot",
    "whisper german-whisper",
    "greater-than inequality inequalities",
];

/// Whether `value` is `puzzle` again, or its rules alone, in the format of a variant.
pub fn restates(value: &[u8], puzzle: &Puzzle, options: &ReadOptions) -> bool {
    let other = line::whole(value, options).and_then(|item| item.content.ok());
    other.map(|own| own.puzzle).is_some_and(|own| {
        let is_blank = own.clue_count() == 0 && !own.has_marks();
        own == *puzzle || (is_blank && own.rules() == puzzle.rules())
    })
}

/// The words of `text`, less the names of the rules that `puzzle` has or the options add, and the
/// sentences that we write for the puzzle.
pub fn other_words<'t>(
    text: &'t [u8],
    puzzle: Option<&Puzzle>,
    options: &ReadOptions,
) -> Vec<&'t [u8]> {
    let (rules, mut sentences) = (puzzle.map(Puzzle::rules), Vec::new());
    if let Some(rules) = rules.as_ref().filter(|_| text.any(|own| own == b'.' || is_figure(own))) {
        sentences = rules.sentences();
        sentences.push(rules.shape().to_string());
    }
    let mut phrases: Vec<&str> = names(rules.as_ref(), options);
    phrases.extend(sentences.iter().map(String::as_str));
    let (mut words, mut at) = (Vec::new(), gap(text));
    while at < text.len() {
        let known = phrases.iter().filter_map(|phrase| spelt_len(&text[at..], phrase)).max();
        let length = known.unwrap_or_else(|| text[at..].run(is_in_word));
        words.extend(known.is_none().then_some(&text[at..at + length]));
        at += length + gap(&text[at + length..]);
    }
    words
}

/// What these `rules`, and those that the options add, may be called.
fn names(rules: Option<&Rules>, options: &ReadOptions) -> Vec<&'static str> {
    let list = || rules.into_iter().flat_map(Rules::list).chain(&options.added);
    let mut names = rules.map(Rules::variant_names).unwrap_or_default();
    names.extend(options.is_samurai.then_some(Variant::Samurai.name()));
    for rule in list() {
        let name = rule.name();
        let short =
            name.rsplit_once(' ').filter(|own| own.1.as_bytes().is_among("rule line clue cell"));
        names.extend([name, "variant"]);
        names.extend(short.map(|own| own.0));
        names.extend(Variant::of(rule).map(Variant::name));
    }
    // The name stands for both diagonals.
    let has = |diagonal: Diagonal| list().any(|rule| *rule == Rule::Diagonal(diagonal));
    if !(has(Diagonal::Falling) && has(Diagonal::Rising)) {
        names.retain(|&name| name != Variant::Diagonal.name());
    }
    for aliases in ALIASES {
        let mut aliases = aliases.split(' ');
        if aliases.next().is_some_and(|name| names.contains(&name)) {
            names.extend(aliases);
        }
    }
    names.extend(FILLERS.split(' ').chain(column::PLAIN.split(' ')));
    names
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii()
}

/// The length of what stands before the first word of `text`.
fn gap(text: &[u8]) -> usize {
    text.run(|byte| !is_in_word(byte))
}

/// The length of the words that start `text`, if they spell `phrase` or its plural. Case, spaces and
/// signs do not count, and `hasCages` is two words.
fn spelt_len(text: &[u8], phrase: &str) -> Option<usize> {
    let mut end = 0;
    for letter in phrase.bytes().filter(|&byte| is_in_word(byte)) {
        end += gap(&text[end..]);
        text.get(end)?.eq_ignore_ascii_case(&letter).then_some(())?;
        end += 1;
    }
    let last = *text[..end].last()?;
    end += usize::from(matches!(text.get(end), Some(b's' | b'S')));
    let is_new =
        |next: u8| !is_in_word(next) || (last.is_ascii_lowercase() && next.is_ascii_uppercase());
    text.get(end).copied().is_none_or(is_new).then_some(end)
}
