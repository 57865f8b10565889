//! The rules in words: those that some puzzles share, stated once, and those that each adds.

use std::collections::HashSet;

use super::{
    lettering::Setter,
    marks::Plan,
    symbols,
    words::{DIGITS, Word},
};
use crate::{
    grid::{Puzzle, Shape},
    rules::{Mark, Phrase, Rule, Wording, fill},
    sort,
};

/// A puzzle as it is printed.
#[derive(Clone, Copy)]
pub(super) struct Printed<'a> {
    pub puzzle: &'a Puzzle,
    pub symbols: Option<&'a [char]>,
}

/// Where a sentence may stand, other than under its own grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Over any puzzles: it explains a drawing, and says nothing of a grid that lacks it.
    Mark,
    /// Over puzzles that all have it, as nothing in a grid shows that it holds.
    Board,
    /// The same, and before all others: it tells which cells hold each digit once.
    Houses,
    /// Nowhere: it names cells.
    Cells,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Sentence {
    pub text: String,
    /// The word that it is made from, if it has one.
    pub word: Option<Word>,
    pub scope: Scope,
}

/// The rules of a chapter or a page.
#[derive(Default)]
pub(super) struct Statement {
    /// What is stated once, and the rows and columns of the boards that it is for, unless that is all.
    pub shared: Vec<(Option<[usize; 2]>, Sentence)>,
    /// What stands under each grid.
    pub own: Vec<String>,
}

impl Statement {
    /// The rules of `puzzles`, in which a place that has no grid is `None`.
    pub fn of(setter: &Setter, puzzles: &[Option<Printed>]) -> Self {
        let size = |it: &Printed| [it.puzzle.shape().rows(), it.puzzle.shape().columns()];
        let sizes = Vec::from_iter(sort::set(puzzles.iter().flatten().map(size)));
        let is_general =
            sizes.len() > 1 || puzzles.iter().flatten().any(|it| it.puzzle.is_classic());
        let said = |it: &Printed| (size(it), it.sentences(setter, is_general));
        let all = Vec::from_iter(puzzles.iter().map(|it| it.as_ref().map(said)));

        let of_size = |&size: &[usize; 2]| {
            shared(&Vec::from_iter(
                all.iter().flatten().filter(|it| it.0 == size).map(|it| &it.1[..]),
            ))
        };
        let by_size = Vec::from_iter(sizes.iter().map(of_size));
        let suits_all = |it: &Sentence| match it.scope {
            Scope::Mark => by_size.iter().all(|of_size| {
                of_size.contains(&it) || of_size.iter().all(|other| other.word != it.word)
            }),
            _ => by_size.iter().all(|of_size| of_size.contains(&it)),
        };
        let mut statement = Self::default();
        for (&size, sentences) in sizes.iter().zip(&by_size) {
            for &sentence in sentences {
                let line = ((!suits_all(sentence)).then_some(size), sentence.clone());
                statement.shared.extend((!statement.shared.contains(&line)).then_some(line));
            }
        }
        let own = |(size, sentences): &([usize; 2], Vec<Sentence>)| {
            let stated = &by_size[sizes.partition_point(|it| it < size)];
            joined(sentences.iter().filter(|it| !stated.contains(it)))
        };
        statement.own = all.iter().map(|it| it.as_ref().map(own).unwrap_or_default()).collect();
        statement
    }

    /// The shared rules: a paragraph for each size that has its own, and one for all.
    pub fn paragraphs(&self) -> Vec<String> {
        let mut sizes = Vec::from_iter(sort::set(self.shared.iter().map(|it| it.0)));
        // The houses are stated first.
        let shares_houses =
            self.shared.iter().any(|it| it.0.is_none() && it.1.scope == Scope::Houses);
        if !shares_houses && sizes.first() == Some(&None) {
            sizes.rotate_left(1);
        }
        let paragraph = |size: Option<[usize; 2]>| {
            let text = joined(self.shared.iter().filter(|it| it.0 == size).map(|it| &it.1));
            size.map(|[rows, columns]| format!("{rows}×{columns}: ")).unwrap_or_default() + &text
        };
        sizes.into_iter().map(paragraph).collect()
    }

    /// Whether it shares nothing but the rule of a classic puzzle.
    pub fn is_classic(&self) -> bool {
        matches!(&self.shared[..], [(_, only)] if only.word == Some(Word::Rules))
    }
}

/// The sentences that may stand over all of these puzzles.
fn shared<'s>(puzzles: &[&'s [Sentence]]) -> Vec<&'s Sentence> {
    let mut seen = HashSet::new();
    let is_true = |it: &&Sentence| match it.scope {
        Scope::Mark => true,
        Scope::Board | Scope::Houses => puzzles.iter().all(|sentences| sentences.contains(it)),
        Scope::Cells => false,
    };
    puzzles.iter().copied().flatten().filter(|it| seen.insert(&it.text)).filter(is_true).collect()
}

fn joined<'s>(sentences: impl Iterator<Item = &'s Sentence>) -> String {
    Vec::from_iter(sentences.map(|it| it.text.as_str())).join(" ")
}

impl Printed<'_> {
    /// All of its rules. If `is_general`, ordinary houses are told without their size.
    pub fn sentences(&self, setter: &Setter, is_general: bool) -> Vec<Sentence> {
        let (rules, shape) = (self.puzzle.rules(), self.puzzle.shape());
        let wordings = rules.wordings();
        let mut sentences = vec![self.houses(setter, &wordings[0].0, is_general)];
        let unsaid = Plan::of(&rules).listed.into_iter();
        let unsaid = unsaid.filter(|it| wordings.iter().all(|(said, _)| said != it));
        for (wording, rule) in wordings[1..].iter().cloned().chain(unsaid.map(|it| (it, None))) {
            let scope = rule.map_or(Scope::Cells, |rule| scope(&wording, rule, shape));
            let (text, word) = (self.say(setter, &wording), wording.phrase().map(Word::OfRule));
            sentences.push(Sentence { text, word, scope });
        }
        let legend = |word, text| Sentence { text, word: Some(word), scope: Scope::Mark };
        if self.puzzle.has_marks() {
            let text = setter.replacement(Word::PencilMarks).map(String::from);
            let english = || self.renamed(Word::PencilMarks.english());
            sentences.push(legend(Word::PencilMarks, text.unwrap_or_else(english)));
        }
        sentences.extend(self.values(setter).map(|text| legend(Word::SymbolValues, text)));
        sentences
    }

    fn houses(&self, setter: &Setter, wording: &Wording, is_general: bool) -> Sentence {
        let (houses, shape) = (Word::OfRule(Phrase::Houses), self.puzzle.shape());
        let word = wording.phrase().map(Word::OfRule);
        let is_replaced = |word| setter.words.replacement(word).is_some();
        let is_classic = word == Some(houses)
            && (is_replaced(Word::Rules) && !is_replaced(houses)
                || is_general && self.symbols.is_none() && *shape.numbers().start() == 1);
        let mut text = match is_classic {
            true => self.with_digits(setter, Word::Rules),
            false => self.say(setter, wording),
        };
        // A symbol that is not among the givens could not be guessed.
        if let Some(list) = self.list(setter).filter(|list| !text.contains(list)) {
            text = format!("{text} ({list})");
        }
        let word = if is_classic && self.symbols.is_none() { Some(Word::Rules) } else { word };
        Sentence { text, word, scope: Scope::Houses }
    }

    /// The word, with the digits of the board or their symbols in the place for them.
    pub fn with_digits(&self, setter: &Setter, word: Word) -> String {
        let (text, numbers) = (setter.word(word), self.puzzle.shape().numbers());
        let digits = || self.say(setter, &Phrase::Digits.with(numbers.start()).with(numbers.end()));
        if text.contains(DIGITS) { text.replace(DIGITS, &digits()) } else { text.into() }
    }

    /// What each symbol is worth, if a rule depends on that.
    pub fn values(&self, setter: &Setter) -> Option<String> {
        let symbols = self.symbols.filter(|_| self.has_arithmetic())?;
        let pair = |(symbol, number)| format!("{symbol}\u{a0}=\u{a0}{number}");
        let pairs = Vec::from_iter(symbols.iter().zip(self.puzzle.shape().numbers()).map(pair));
        Some(fill(setter.word(Word::SymbolValues), &[("{values}", pairs.join(", "))]))
    }

    fn has_arithmetic(&self) -> bool {
        use Rule::*;
        let only_compares = |rule: &Rule| {
            matches!(rule, NoBoxes(_) | Jigsaw(_) | Diagonal(_) | Windoku(_) | DisjointSets(_))
                || matches!(rule, AntiKnight(_) | AntiKing(_) | AllDifferent(_) | Palindrome(_))
        };
        let rules = self.puzzle.rules();
        let names_range =
            rules.wording_of_houses().phrase().is_some_and(|it| !it.places().contains(&DIGITS));
        names_range || !rules.list().iter().all(only_compares)
    }

    /// Its symbols, as in `A, B, C and D`.
    fn list(&self, setter: &Setter) -> Option<String> {
        let list = Wording::all(self.symbols?.iter().map(Wording::plain));
        Some(list.in_language(&|phrase| setter.replacement(Word::OfRule(phrase)).map(String::from)))
    }

    fn say(&self, setter: &Setter, wording: &Wording) -> String {
        let text = wording.in_language(&|phrase| match phrase {
            Phrase::Digits if self.symbols.is_some() => self.list(setter),
            _ => setter.replacement(Word::OfRule(phrase)).map(String::from),
        });
        let text = if text == wording.to_string() { self.renamed(&text) } else { text };
        // A setter's name for a rule may have any character.
        let is_symbol = |it| self.symbols.is_some_and(|symbols| symbols.contains(&it));
        let printable = |it: char| match setter.fonts.can_set(it) || is_symbol(it) {
            true => it.to_string(),
            false => it.escape_unicode().to_string(),
        };
        text.chars().map(printable).collect()
    }

    /// An English sentence that speaks of letters or shapes, where they have no values.
    fn renamed(&self, english: &str) -> String {
        match self.symbols.filter(|_| !self.has_arithmetic()) {
            Some(symbols) => english.replace("digit", symbols::noun(symbols)),
            None => english.into(),
        }
    }
}

fn scope(wording: &Wording, rule: &Rule, shape: Shape) -> Scope {
    match (wording.phrase(), rule.marks(shape).first()) {
        (None, _) if !rule.cells(shape).is_empty() => Scope::Cells,
        (Some(Phrase::RegionsListed | Phrase::ShortRegionsListed), _) => Scope::Cells,
        // Shade has several meanings.
        (None, _) | (_, None | Some(Mark::Shade(_))) => Scope::Board,
        _ => Scope::Mark,
    }
}
