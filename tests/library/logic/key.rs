//! The key steps of a path.

use std::collections::BTreeSet;

use sudoku_dlx::{
    Cell, DigitSet, Generator, Puzzle, Recipe, Shape, Solver,
    answer::{Explain, Question},
    cover::Limits,
    logic::{
        Candidate, Level, Position, Reason, Step,
        Technique::{HiddenSingleBox, HiddenSingleLine, LastCell, NakedSingle},
    },
    rules::Variant,
};

use super::{
    links::{Candidates, check_chains},
    puzzle, rows,
};

fn effect(step: &Step) -> (Option<Candidate>, BTreeSet<Candidate>) {
    (step.placement(), step.removals().iter().copied().collect())
}

/// Whether a pattern that is no harder has the effect of `step` in `position`.
fn is_on_offer(position: &Position, step: &Step) -> bool {
    if let Some(Candidate { cell, digit }) = step.placement() {
        let places = |cells: &[Cell]| {
            Vec::from_iter(
                cells.iter().copied().filter(|&it| position.candidates(it).contains(digit)),
            )
        };
        match step.technique() {
            LastCell | HiddenSingleBox | HiddenSingleLine => {
                return step.houses().any(|house| places(house.cells()) == [cell]);
            }
            NakedSingle => return position.candidates(cell) == DigitSet::only(digit),
            _ => {}
        }
    }
    let is_it = |it: &Step| it.rating() <= step.rating() && effect(it) == effect(step);
    position.next_step().iter().any(is_it)
        || position.all_steps(&Limits::none()).unwrap().iter().any(is_it)
}

/// Checks that each true claim of a chain has no rival left in the cell or the house that it names.
fn check_true_links(puzzle: &Puzzle, position: &Position, step: &Step) {
    let (rules, shape) = (puzzle.rules(), puzzle.shape());
    for chain in step.chains() {
        for link in chain.iter().filter(|link| link.claim.holds) {
            let own @ Candidate { cell, digit } = link.claim.candidate;
            let rivals: Vec<Candidate> = match link.reason {
                Reason::Cell => {
                    shape.digits().iter().map(|digit| Candidate { cell, digit }).collect()
                }
                Reason::House(house) => {
                    let cells = rules.houses()[usize::from(house)].cells().iter();
                    cells.map(|&cell| Candidate { cell, digit }).collect()
                }
                _ => continue,
            };
            let is_denied = |it| link.premises.iter().any(|&at| chain[at].claim.candidate == it);
            let is_gone = |it: Candidate| !position.candidates(it.cell).contains(it.digit);
            assert!(
                rivals.into_iter().all(|it| it == own || is_gone(it) || is_denied(it)),
                "{step}"
            );
        }
    }
}

/// Plays the key steps alone, and checks that each follows. Returns how many removals the whole path
/// has, and how many of them are left.
fn replay(puzzle: &Puzzle) -> [usize; 2] {
    let paths = [false, true].map(|key| Explain::new().key(key).ask(puzzle, &Solver::new()).steps);
    let mut position = Position::new(puzzle);
    let hardest = paths[0].iter().map(Step::rating).max();
    for step in &paths[1] {
        assert!(Some(step.rating()) <= hardest && step.to_string().ends_with('.'));
        if step.chains().is_empty() {
            assert!(is_on_offer(&position, step), "{step}\n{puzzle}");
        } else if puzzle.is_classic() {
            check_chains(&Candidates::of(&position), step);
        } else {
            check_true_links(puzzle, &position, step);
        }
        position.apply(step);
    }
    assert!(position.is_solved(), "{puzzle}");
    paths.map(|path| path.iter().filter(|step| step.placement().is_none()).count())
}

fn created(variant: Variant, level: Level, seed: u64) -> Option<Puzzle> {
    let recipe = Recipe::new(Shape::of_size(6).unwrap()).variants([variant]).difficulty(level);
    Some(Generator::new(recipe, seed).ok()?.puzzle(0).ok()?.puzzle)
}

#[test]
fn each_key_step_of_a_variant_follows_from_those_before_it() {
    // Not every kind has an expert puzzle on so small a board.
    let expert = [Variant::Thermo, Variant::Arrow, Variant::Kropki].map(|it| (it, Level::Expert));
    let levels = Variant::ALL.iter().map(|&it| (it, Level::Medium)).chain(expert);
    let counts = Vec::from_iter(levels.filter_map(|it| Some(replay(&created(it.0, it.1, 2)?))));
    let [all, kept] = [0, 1].map(|which| counts.iter().map(|it| it[which]).sum::<usize>());
    assert!(
        counts.len() > crate::common::variants().len() && 0 < kept && kept < all * 2 / 3,
        "{counts:?}"
    );
}

#[test]
fn each_key_step_of_a_classic_puzzle_follows_from_those_before_it() {
    let rated = rows(include_str!("../../fixtures/logic/rated.txt"));
    let hard = rated.filter(|row| (4.5..8.4).contains(&row[1].parse::<f64>().unwrap()));
    let counts = Vec::from_iter(hard.step_by(40).take(8).map(|row| replay(&puzzle(row[0]))));
    assert!(counts.iter().any(|[all, kept]| kept < all), "{counts:?}");
}

#[test]
fn the_path_breaks_without_any_one_of_its_removals() {
    let killer = created(Variant::Killer, Level::Medium, 1).unwrap();
    let key = Explain::new().key(true).ask(&killer, &Solver::new()).steps;
    let removals = Vec::from_iter((0..key.len()).filter(|&at| key[at].placement().is_none()));
    assert!(!removals.is_empty());
    for left_out in removals {
        let mut position = Position::new(&killer);
        let mut rest = key[..left_out].iter().chain(&key[left_out + 1..]);
        let breaks = rest.any(|step| {
            let is_missing = !is_on_offer(&position, step);
            position.apply(step);
            is_missing
        });
        assert!(breaks, "{}", key[left_out]);
    }
}
