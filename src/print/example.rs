//! The small worked grid on the page that opens a chapter.

use super::{
    lettering::Setter,
    statement::{Printed, Scope, Statement},
    words::Word,
};
use crate::{
    create::{Created, Generator, Recipe},
    grid::{Puzzle, Shape},
    rules::Variant,
};

/// Makes an example for the puzzles of a chapter. A book is handed [`make`] with its first chapter, so
/// that a program whose books have none carries no generator.
pub(super) type Maker = fn(&Setter, &[Printed], &Statement) -> Option<Created>;

/// The sizes that are tried before a puzzle's own.
const SIZES: [usize; 2] = [4, 6];
/// A larger puzzle is no small example, and may take long to make.
const MOST_DIGITS: usize = 9;
/// How many puzzles of a size are searched for the one that shows most kinds of mark.
const TRIES: u64 = 4;
/// Any number would do, but a book of small puzzles is unlikely to have been made from this one.
const SEED: u64 = 0x5eed_b00c;

/// A small puzzle of the kind that has most variants among `puzzles`. There is none if no named variant
/// shows them, or if it would break what the `statement` says of every grid.
pub(super) fn make(setter: &Setter, puzzles: &[Printed], statement: &Statement) -> Option<Created> {
    let model =
        puzzles.iter().max_by_key(|it| (named(it.puzzle).len(), it.puzzle.shape().size()))?;
    let variants = named(model.puzzle);
    if variants.is_empty() && !model.puzzle.is_classic() {
        return None;
    }
    let words = |made: &Created| {
        let sentences = Printed { puzzle: &made.puzzle, symbols: None }.sentences(setter, false);
        Vec::from_iter(sentences.into_iter().map(|it| it.word))
    };
    let stated = || statement.shared.iter().filter(|it| it.0.is_none()).map(|it| &it.1);
    let keeps_rules = |words: &[Option<Word>]| {
        let mut for_all = stated().filter(|it| it.scope == Scope::Board);
        for_all.all(|it| it.word.is_some() && words.contains(&it.word))
    };
    let own = model.puzzle.shape();
    let itself = (own.size() <= MOST_DIGITS).then_some(own);
    let smaller = SIZES.into_iter().filter(|&size| size < own.size() && !own.has_gaps());
    smaller.filter_map(|size| Shape::of_size(size).ok()).chain(itself).find_map(|shape| {
        let recipe = Recipe::new(shape).variants(variants.iter().copied());
        let generator = Generator::new(recipe, SEED).ok()?;
        let tries = if shape.size() <= SIZES[1] { TRIES } else { 1 };
        let made = (0..tries).map_while(|number| generator.puzzle(number).ok());
        let made = made.filter(|made| variants.iter().all(|it| named(&made.puzzle).contains(it)));
        let made = made.map(|made| (words(&made), made)).filter(|it| keeps_rules(&it.0));
        made.max_by_key(|it| it.0.len()).map(|it| it.1)
    })
}

fn named(puzzle: &Puzzle) -> Vec<Variant> {
    puzzle.rules().variant_names().iter().filter_map(|name| name.parse().ok()).collect()
}
