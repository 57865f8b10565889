//! Each technique on a position that needs it.

use std::{collections::BTreeSet, fmt::Write};

use sudoku_dlx::{
    cover::Limits,
    grid::Notation,
    logic::{Position, Rating, Stall, Step, Technique},
};

use super::{puzzle, rows, solution, soundness::check_step, walk};

/// Each technique of the fixture, with a position and the step that is taken there.
fn cases() -> impl Iterator<Item = (Technique, Position, Step)> {
    rows(include_str!("../../fixtures/logic/techniques.txt")).map(|row| {
        let (puzzle, number) = (puzzle(row[2]), row[1].parse::<usize>().unwrap());
        let (position, step) = walk(&puzzle).nth(number - 1).unwrap();
        check_step(&position, &step, &solution(&puzzle));
        (row[0].parse().unwrap(), position, step)
    })
}

#[test]
fn every_technique_is_taken_where_nothing_easier_will_do() {
    let mut tested = BTreeSet::new();
    for (technique, position, step) in cases() {
        assert_eq!(step.technique(), technique);
        let just_below = Rating::from_tenths(step.rating().tenths() - 1);
        assert_eq!(position.next_step_within(just_below, &Limits::none()), Err(Stall::Stuck));
        tested.insert(technique);
    }
    assert_eq!(tested, Technique::ALL.iter().copied().filter(|it| it.is_classic()).collect());
}

#[test]
fn every_technique_is_put_in_words() {
    let mut text = String::new();
    for (technique, _, step) in cases() {
        writeln!(text, "{} ({}): {step}", technique.title(), step.rating()).unwrap();
        step.details().iter().for_each(|chain| writeln!(text, "    {chain}").unwrap());
    }
    insta::assert_snapshot!(text);
}

#[test]
fn another_notation_leaves_no_cell_or_column_with_a_letter() {
    for (_, _, step) in cases() {
        let text = step.text(Notation::R1c1) + " " + &step.details_in(Notation::R1c1).join(" ");
        for word in text.replace("A search", "").split(|letter: char| !letter.is_alphanumeric()) {
            let is_lettered = word.trim_end_matches(char::is_numeric).len() == 1
                && word.starts_with(|letter| ('A'..='I').contains(&letter));
            assert!(!is_lettered, "{word} in {text}");
        }
    }
}
