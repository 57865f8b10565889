//! Questions and their records.

use std::thread;

use serde_json::{Value, json};
use sudoku_dlx::{
    Board, Generator, Puzzle, Recipe, Shape, Solver,
    answer::{Answer, Check, Count, Explain, Failure, Question, Rate, Solve, verify},
    cover::Stop,
    text::{Entry, Format, Iss, Row, WriteError, Writer},
};

use crate::common::{oracle, variant::Judge};

const UNIQUE: &str = "24.......23....1";
const SOLUTION: &str = "2413314212344321";

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

/// One solution, a clash, no completion, several solutions, and unusual boxes.
fn mixed() -> Vec<Puzzle> {
    let lines = [UNIQUE, "11..............", "12....3...4.....", "................"];
    lines
        .map(puzzle)
        .into_iter()
        .chain([Board::empty(Shape::with_boxes(3, 2).unwrap()).into()])
        .collect()
}

#[test]
fn each_question_tells_the_puzzles_apart() {
    fn lines(question: impl Question) -> Vec<String> {
        question.ask_all(&mixed()[..4], &Solver::new()).iter().map(ToString::to_string).collect()
    }
    let none = "no solution";
    assert_eq!(lines(Solve::new())[..3], [SOLUTION, none, none]);
    assert_eq!(lines(Count::new().up_to(100)), ["1", "0", "0", "100+"]);
    assert_eq!(lines(Rate::new())[1..], [none, none, "several solutions"]);
    let explained = lines(Explain::new());
    assert!(explained[1..3].iter().all(|it| it.starts_with("no solution: ")), "{explained:?}");
    assert!(explained[3].contains("several solutions"));
    assert_eq!(
        lines(Check::new().unique(true))[2..],
        ["invalid (no solution)", "invalid (several solutions)"]
    );
}

#[test]
fn a_record_serialises_as_its_line_of_jsonl() {
    fn agree(records: &[impl Row + serde::Serialize]) {
        for record in records {
            let mut line = Vec::new();
            Writer::new().write_row(Format::Jsonl, record, None, &mut line);
            assert_eq!(
                String::from_utf8(line).unwrap(),
                serde_json::to_string(record).unwrap() + "\n"
            );
        }
    }
    let (puzzles, solver) = (mixed(), Solver::new());
    agree(&Solve::new().ask_all(&puzzles, &solver));
    agree(&Count::new().up_to(5).ask_all(&puzzles, &solver));
    agree(&Check::new().ask_all(&puzzles, &solver));
    agree(&Rate::new().ask_all(&puzzles, &solver));
    agree(&Vec::from_iter(Explain::new().ask(&puzzles[0], &solver).rows()));
    assert_eq!(
        serde_json::to_value(Solve::new().ask(&puzzles[0], &solver)).unwrap(),
        json!({"puzzle": UNIQUE, "solution": SOLUTION, "clues": 5, "status": "unique"})
    );
}

#[test]
fn many_answers_keep_their_order_on_any_pool() {
    let generator = Generator::new(Recipe::default(), 3).unwrap();
    let made = Vec::from_iter((0..100).map(|number| generator.puzzle(number).unwrap().puzzle));
    let puzzles = Vec::from_iter(made.iter().cloned().cycle().take(9000));
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let answers = pool.install(|| Solve::new().ask_all(&puzzles, &Solver::new()));
        assert_eq!(answers.len(), puzzles.len());
        for (puzzle, answer) in puzzles.iter().zip(answers).step_by(7) {
            let solution = answer.solution.unwrap();
            assert!(oracle::solves(solution.values(), puzzle.givens().values(), (3, 3)));
        }
    }
}

#[test]
fn a_poll_that_only_the_caller_can_answer_stops_every_thread() {
    let caller = thread::current().id();
    let solver = Solver::new().stop_on(Stop::when(move || thread::current().id() == caller));
    // Counting these would never end.
    let puzzles = vec![Puzzle::from(Board::empty(Shape::of_size(16).unwrap())); 3];
    for counted in Count::new().ask_all(&puzzles, &solver) {
        assert!(counted.failure().is_some_and(Failure::is_stopped));
    }
}

#[test]
fn a_solution_must_be_complete_keep_the_givens_and_obey_the_rules() {
    let puzzle = puzzle(UNIQUE);
    let faults = |attempt: &str| {
        let board: Board = attempt.parse().unwrap();
        let checked = Check::new()
            .ask(&puzzle, &Solver::new())
            .with_solution(Some(Ok(&board)), &Solver::new());
        let is_right = board.shape() == puzzle.shape()
            && oracle::solves(board.values(), puzzle.givens().values(), (2, 2));
        assert_eq!((checked.is_valid(), verify(&puzzle, &board)), (Some(is_right), is_right));
        let Value::Array(faults) = serde_json::to_value(checked).unwrap()["clashes"].take() else {
            panic!()
        };
        Vec::from_iter(faults.iter().map(|it| json!([it["rule"], it["digit"], it["cells"]])))
    };
    assert!(faults(SOLUTION).is_empty());
    assert_eq!(faults("241331421234.321"), [json!(["complete", null, ["A4"]])]);
    assert_eq!(faults("1423324121344312")[0], json!(["given", 1, ["A1"]]));
    assert_eq!(faults("2411314212344321")[0], json!(["row", 1, ["C1", "D1"]]));
    assert_eq!(faults(&".".repeat(81)), [json!(["complete", null, []])]);
    let unstated = Check::new().ask(&puzzle, &Solver::new()).with_solution(None, &Solver::new());
    assert_eq!(unstated.to_string(), "invalid (solution: none is stated)");
}

#[test]
fn an_attempt_on_another_board_scores_nothing() {
    let (empty, solver) = (Puzzle::from(Board::empty(Shape::CLASSIC)), Solver::new());
    let attempt: Board = SOLUTION.parse().unwrap();
    assert_eq!(Solve::new().ask(&empty, &solver).score(&attempt, &solver), Ok(0.0));
}

/// Two cages in a 4x4, one across a box's wall, and a thermometer.
const KILLER: &str = ".Shape~4x4.Cage~3~R1C1~R2C1.Cage~7~R1C2~R1C3.Thermo~R4C1~R4C2~R4C3";

fn written(format: Format, puzzle: &Puzzle) -> Result<String, WriteError> {
    let mut text = Vec::new();
    Writer::new().write(format, &Entry::with_marks(puzzle), &mut text)?;
    Ok(String::from_utf8(text).unwrap())
}

#[test]
fn no_format_drops_a_rule() {
    for text in [KILLER, ".Shape~5x5.Diagonal~1.~R1C1_2", ".AntiKnight.~R1C1_2_4"] {
        let puzzle = Iss::parse(text).unwrap();
        for format in [Format::Line, Format::Pretty, Format::Csv, Format::Jsonl] {
            assert!(written(format, &puzzle).unwrap().contains(text), "{format} {text}");
        }
        for format in [Format::Grid, Format::Comma] {
            assert_eq!(written(format, &puzzle), Err(WriteError::Rules(format)));
        }
    }
}

#[test]
fn a_frame_shows_cages_and_regions() {
    let jigsaw = ".Shape~4x4.NoBoxes.Jigsaw~0001021122312333.~R1C1_4";
    let drawn =
        [KILLER, jigsaw].map(|text| written(Format::Pretty, &Iss::parse(text).unwrap()).unwrap());
    insta::assert_snapshot!(drawn.join("\n"));
}

#[test]
fn variants_are_judged_by_their_own_rules() {
    let (solver, killer) = (Solver::new(), Iss::parse(KILLER).unwrap());
    assert_eq!(
        Count::new().ask(&killer, &solver).to_string(),
        Judge::new(KILLER).count(1000).to_string()
    );

    // With no boxes, A1 and B2 may be alike.
    let latin = Iss::parse(".Shape~4x4.NoBoxes.~R1C1_1~R2C2_1").unwrap();
    assert_eq!(Check::new().ask(&latin, &solver).is_valid(), Some(true));

    let broken = Iss::parse(&format!("{KILLER}.~R1C1_1~R2C1_3")).unwrap();
    let fault = Check::new().ask(&broken, &solver).faults.remove(0);
    assert_eq!((fault.rule, fault.cells.len()), ("cage", 2));
    let failure = Failure::NoSolution(Some(fault.into()));
    assert_eq!(Solve::new().ask(&broken, &solver).failure(), Some(&failure));
}
