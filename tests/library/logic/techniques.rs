//! Each technique on a position that needs it.

use std::{collections::BTreeSet, fmt::Write};

use sudoku_dlx::{
    cover::Limits,
    game::BoardView,
    grid::Notation,
    logic::{Candidate, Position, Rating, Stall, Step, Technique},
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

/// The words are written apart from the pattern, so they can vouch for it.
#[test]
fn a_step_marks_only_live_candidates_that_its_words_name() {
    let first_of_top1465 =
        "4...3.......6..8..........1....5..9..8....6...7.2........1.27..5.3....4.9........";
    let steps = cases().map(|(_, position, step)| (position, step));
    for (position, step) in steps.chain(walk(&puzzle(first_of_top1465))) {
        let words = format!("{step} {}", step.details().join(" "));
        for &Candidate { cell, digit } in step.pattern() {
            assert!(position.candidates(cell).contains(digit), "{digit} in {cell}: {words}");
            let is_named = words.contains(&cell.to_string()) || step.area().contains(&cell);
            assert!(is_named || !step.chains().is_empty(), "{cell}: {words}");
        }
        let mut board = BoardView::of_board(position.board(), &position.board().clone().into());
        board.show_step(&step);
        let marked = |cell| board[cell].pattern.iter().map(move |digit| Candidate { cell, digit });
        let marked = BTreeSet::from_iter(board.shape().cells().flat_map(marked));
        let links = step.chains().iter().flatten().map(|link| link.claim.candidate);
        assert!(step.chains().is_empty() || marked == links.collect(), "{words}");
        assert!(!marked.is_empty(), "{words}");
    }
}
