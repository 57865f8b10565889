//! Calcudoku and futoshiki, against an oracle that knows only their rules.

mod create;
mod oracle;

use sudoku_dlx::{
    Board, Cell, Puzzle, Shape,
    cover::Limits,
    game::Game,
    logic::{Candidate, Position},
    print::RulesLayer,
    rules::{ArithmeticCage, Operation, Rules},
    text::Iss,
};

use self::oracle::Latin;
use crate::{
    common::variant::Judge,
    solve::{all_solutions, solvers},
};

/// Random puzzles of both kinds, most of them with several solutions.
fn samples(count: u64) -> impl Iterator<Item = Latin> {
    (0..count).flat_map(|seed| {
        [
            Latin::calcudoku(3 + seed as usize % 4, seed),
            Latin::futoshiki(4 + seed as usize % 2, seed),
        ]
    })
}

#[test]
fn every_engine_finds_the_solutions_of_the_oracle() {
    let mut counts = [0; 3];
    for sample in samples(60) {
        let (id, expected) = (sample.id(), sample.solutions());
        let puzzle: Puzzle = id.parse().unwrap();
        counts[expected.len().min(2)] += 1;
        for mut solver in solvers() {
            assert!(all_solutions(&mut solver, &puzzle).0 == expected, "{solver:?} on {id}");
            assert_eq!(
                solver.count(&puzzle, None).outcome.solutions,
                expected.len() as u64,
                "{id}"
            );
        }
        let board = Board::from_values(puzzle.shape(), &sample.grid).unwrap();
        assert_eq!(puzzle.is_solved_by(&board), expected.contains(&sample.grid), "{id}");
    }
    assert!(counts.iter().all(|&count| count > 3), "none, one and several: {counts:?}");
}

/// The judge reads state machines by itself, so this is what any other program would find.
#[test]
fn the_iss_string_means_the_same_and_reads_back() {
    for sample in samples(24) {
        let puzzle: Puzzle = sample.id().parse().unwrap();
        let written = Iss(&puzzle).to_string();
        assert_eq!(written.parse::<Puzzle>().unwrap(), puzzle, "{written}");
        if puzzle.shape().size() < 6 {
            let mut judged = Judge::new(&written).solutions(usize::MAX);
            judged.sort();
            assert!(judged == sample.solutions(), "{written}");
        }
    }
}

#[test]
fn a_machine_that_only_has_the_name_of_a_cage_stays_a_machine() {
    let written = Iss(&"3:_a__cb_,m6a8m2".parse().unwrap()).to_string();
    let renamed = Iss::parse(&written.replace("_sum8", "_sum7")).unwrap();
    assert_eq!(renamed.rules().variant_names(), ["calcudoku", "state machine"]);
}

#[test]
fn no_step_removes_a_digit_of_any_solution() {
    for sample in samples(40) {
        let (puzzle, solutions): (Puzzle, _) = (sample.id().parse().unwrap(), sample.solutions());
        let mut position = Position::new(&puzzle);
        let cap = "6.0".parse().unwrap();
        while let Ok(step) = position.next_step_within(cap, &Limits::none()) {
            let text = step.to_string();
            assert!(text.ends_with('.') && !text.contains("  "), "{text}");
            for solution in &solutions {
                let holds =
                    |it: Candidate| solution[puzzle.shape().index_of(it.cell)] == it.digit.get();
                assert!(!step.removals().iter().copied().any(holds), "{text} in {}", sample.id());
                assert!(step.placement().is_none_or(holds), "{text} in {}", sample.id());
            }
            position.apply(&step);
        }
    }
}

#[test]
fn a_large_cage_is_within_the_limits_or_refused() {
    let shape = Shape::of_size(16).unwrap();
    let rules = |len, operation, target| {
        let cells = (0..len).map(|at| Cell::new(at / 8, at % 8)).collect();
        Rules::classic(shape).with(ArithmeticCage { cells, operation, target })
    };
    for (operation, target) in [(Operation::Multiply, 4_151_347_200), (Operation::Add, 272)] {
        let puzzle = Puzzle::from(Board::empty(shape));
        let puzzle = puzzle.with_rules(rules(32, operation, target).unwrap());
        assert_eq!(Iss::parse(&Iss(&puzzle).to_string()).unwrap(), puzzle);
    }
    let fault = |len, operation| rules(len, operation, 2).unwrap_err().to_string();
    assert!(fault(33, Operation::Add).ends_with("the limit is 32"));
    assert!(fault(3, Operation::Divide).ends_with("needs 2 cells for a quotient, not 3"));
}

#[test]
fn a_calcudoku_has_walls_and_a_futoshiki_squares() {
    let calcudoku: Puzzle = "4:_ba__a_ba_a_3a_,s1m12a5a9m4d2s1".parse().unwrap();
    let (rules, cell) = (calcudoku.rules(), Cell::new);
    assert!(rules.has_wall(cell(0, 0), cell(0, 1)) && !rules.has_wall(cell(0, 1), cell(0, 2)));
    let over = RulesLayer::of(&rules).over;
    assert!(over.contains(">12×<") && over.contains(">2÷<") && !over.contains("<path"), "{over}");

    // Among boxes, the walls are theirs.
    let boxed = Rules::new(rules.shape(), rules.list()[1..].to_vec()).unwrap();
    assert!(!boxed.has_walled_cages() && RulesLayer::of(&boxed).over.contains("dasharray"));

    let futoshiki: Puzzle = "4:1,0,0,0,0,0L,0,0,0,0,0U,0L,0,0,0,2,".parse().unwrap();
    assert_eq!(futoshiki.rules().variant_names(), ["futoshiki"]);
    assert!(RulesLayer::of(&futoshiki.rules()).over.contains("squares"));
}

#[test]
fn a_game_is_saved_and_reopened() {
    for id in
        ["3:_a__cb_,m6a8m2", "4:a_8ca3c_,m8d2a9s1s2m24", "4:1,0,0,0,0,0L,0,0,0,0,0U,0L,0,0,0,2,"]
    {
        let puzzle: Puzzle = id.parse().unwrap();
        let (game, warning) = Game::open(puzzle.clone(), "Ann", &Limits::none());
        assert!(warning.is_none(), "{warning:?}");
        assert_eq!(Game::from_bytes(&game.to_bytes()).unwrap().puzzle(), &puzzle);
    }
}
