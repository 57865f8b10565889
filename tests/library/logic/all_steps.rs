//! Every step that a position offers.

use std::collections::BTreeSet;

use sudoku_dlx::{
    Generator, Recipe,
    cover::Limits,
    logic::{Candidate, Level, Position, Step, Technique},
    rules::Rules,
};

use super::{puzzle, rows, solution, soundness::check_step, walk};

/// The candidates that are alone in their cell or in a house.
fn singles(position: &Position) -> Vec<Candidate> {
    let shape = position.board().shape();
    let rules = Rules::classic(shape);
    let candidates = shape.cells().flat_map(|cell| {
        position.candidates(cell).iter().map(move |digit| Candidate { cell, digit })
    });
    let is_single = |&Candidate { cell, digit }: &Candidate| {
        let has = |other: &_| position.candidates(*other).contains(digit);
        position.candidates(cell).len() == 1
            || rules.houses_of(cell).any(|it| it.cells().iter().copied().filter(has).count() == 1)
    };
    candidates.filter(is_single).collect()
}

#[test]
fn all_steps_are_sound_and_sorted_and_leave_out_no_single() {
    let mut techniques = BTreeSet::new();
    for row in rows(include_str!("../../fixtures/logic/techniques.txt")) {
        let (puzzle, number) = (puzzle(row[2]), row[1].parse::<usize>().unwrap());
        let solution = solution(&puzzle);
        // The step after a hard one mostly has singles beside it.
        for (position, next) in walk(&puzzle).skip(number - 1).take(2) {
            let steps = position.all_steps(&Limits::none()).unwrap();
            assert_eq!(steps.is_empty(), next.technique() == Technique::NestedChains);
            assert!(steps.is_empty() || steps.contains(&next), "{next}");
            assert!(steps.is_sorted_by_key(Step::rating));
            for step in &steps {
                check_step(&position, step, &solution);
                techniques.insert(step.technique());
            }
            for single in singles(&position) {
                assert_eq!(steps.iter().filter(|it| it.placement() == Some(single)).count(), 1);
            }
        }
    }
    assert_eq!(techniques.len(), Technique::ALL.iter().filter(|it| it.is_classic()).count() - 1);
}

/// The search for the next step skips most of what the search for all of them tries.
#[test]
fn the_next_step_is_rated_as_the_easiest_of_all() {
    let mut techniques = BTreeSet::new();
    for (level, count) in [(Level::Expert, 12), (Level::Extreme, 6)] {
        let generator = Generator::new(Recipe::default().difficulty(level), 4).unwrap();
        for made in generator.puzzles(0..count).unwrap() {
            let long = |(_, next): &(_, Step)| next.technique() >= Technique::AlignedPairExclusion;
            for (position, next) in walk(&made.puzzle).filter(long) {
                // Cycles and forcing chains compete with each other.
                let last = next.technique().max(Technique::ForcingChain);
                let steps = position.all_steps(&Limits::none()).unwrap();
                let rivals = steps.iter().filter(|step| step.technique() <= last);
                assert_eq!(rivals.map(Step::rating).min(), Some(next.rating()), "{next}");
                techniques.insert(next.technique());
            }
        }
    }
    assert!(techniques.len() >= 6, "{techniques:?}");
}
