//! Every command on boards that are not regular, and on rules with extra or hidden cells.

use std::fs;

use serde_json::{Value, json};
use sudoku_dlx::{
    Puzzle, Solver,
    game::{Game, GameError},
    print::{Picture, RulesLayer},
    rules::{Given, Machine, Or, Rules, Task},
};

use crate::run::sudoku;

const FROM_ZERO: &str = ".Shape~4x4~0-3.~R1C2_1~R1C3_2~R2C1_2~R2C3_0~R3C2_0~R3C3_3~R4C1_3~R4C4_0";
const RECTANGLE: &str = ".Shape~4x6.Cage~3~R1C1~R1C2.~R1C3_3~R1C4_4~R1C5_5~R2C1_4~R2C2_5~R2C4_1\
    ~R2C5_2~R3C1_2~R3C3_4~R3C4_3~R3C5_6~R4C2_6~R4C3_5~R4C4_2~R4C6_4";
const SPARE_DIGITS: &str = ".Shape~2x2~0-11.RegionSize~2.Cage~21~R1C1~R1C2.~R1C1_11~R2C1_0~R2C2_3";
const RAW: &str = ".Shape~2x3~0-1~Raw.Sum~0~R1C1~R1C2~R2C1.Sum~3~R1C3~R2C2~R2C3";
const EXTRA_CELLS: &str = ".Shape~4x4.Cage~7~VA1~VA2.Var~A~~2.SameValues~2~VA1~R1C3\
    .~R1C1_1~R1C4_4~R2C1_3~R2C3_1~R3C2_1~R3C3_4~R4C1_4~R4C4_1";

/// Each has one solution, which is given by its rows.
const SOLVED: [(&str, &[&[u32]]); 5] = [
    (FROM_ZERO, &[&[0, 1, 2, 3], &[2, 3, 0, 1], &[1, 0, 3, 2], &[3, 2, 1, 0]]),
    (
        RECTANGLE,
        &[&[1, 2, 3, 4, 5, 6], &[4, 5, 6, 1, 2, 3], &[2, 1, 4, 3, 6, 5], &[3, 6, 5, 2, 1, 4]],
    ),
    (SPARE_DIGITS, &[&[11, 10], &[0, 3]]),
    (RAW, &[&[0, 0, 1], &[0, 1, 1]]),
    (EXTRA_CELLS, &[&[1, 2, 3, 4], &[3, 4, 1, 2], &[2, 1, 4, 3], &[4, 3, 2, 1]]),
];

/// Rules for a 6x6 that compile to hidden cells, alternatives, pieces and automata.
const NEW_RULES: [&str; 8] = [
    ".CountingCircles~R1C1~R2C4~R3C2~R4C5~R5C3",
    ".Lunchbox~5~R2C1~R2C2~R2C3~R2C4",
    ".FullRank~R1~7~",
    ".CountDistinct~R1C1~R2C4~R3C2~R4C5~R5C3~R6C6",
    ".Or.Cage~4~R1C1~R1C2.Thermo~R1C1~R2C1~R3C1~R4C1.End",
    ".ConnectedValues~~1_2_3_4",
    ".RellikCage~6~R1C3~R1C4~R2C4.EqualityCage~R5C1~R5C2",
    ".NumberedRoom~R3~4~.HiddenSkyscraper~C2~2~",
];

fn line_of(rows: &[&[u32]]) -> String {
    let symbol = |&number: &u32| char::from_digit(number, 36).unwrap().to_ascii_uppercase();
    rows.concat().iter().map(symbol).collect()
}

fn objects(arguments: &str, input: &str) -> Vec<Value> {
    crate::run::objects(&sudoku(&format!("{arguments} --format jsonl"), input).stdout)
}

#[track_caller]
fn assert_refused(arguments: &str, input: &str, word: &str, cause: &str) {
    let ran = sudoku(arguments, input);
    assert_eq!((ran.code, ran.stdout.trim()), (2, word), "{arguments} {input}");
    assert!(ran.stderr.contains(cause), "{arguments} {input}: {}", ran.stderr);
}

/// `rules` with as many digits of a solution as it takes to leave no other.
fn with_one_solution(rules: &str) -> (Puzzle, Vec<u8>) {
    let blank: Puzzle = format!(".Shape~6x6{rules}").parse().unwrap();
    let solution = Solver::new().count(&blank, Some(1)).solution.expect(rules);
    let mut givens = blank.givens().clone();
    let mut puzzles = (0..36).map(|step| {
        let cell = blank.shape().cell_at(step * 11 % 36);
        givens.set(cell, solution.get(cell));
        Puzzle::from(givens.clone()).with_rules(blank.rules())
    });
    let is_unique = |it: &Puzzle| Solver::new().count(it, Some(2)).outcome.solutions == 1;
    (puzzles.find(is_unique).unwrap(), solution.values().to_vec())
}

#[test]
fn a_solution_is_in_the_puzzles_own_digits_in_every_format() {
    for (puzzle, rows) in SOLVED {
        assert_eq!(sudoku("solve", puzzle).ok().trim(), line_of(rows));
        assert_eq!(objects("solve", puzzle)[0]["solution"], line_of(rows));
        assert!(sudoku("solve -f csv", puzzle).ok().contains(&format!(",{},", line_of(rows))));
        for format in ["grid", "comma", "pretty"] {
            let text = sudoku(&format!("solve -f {format}"), puzzle).ok();
            let numbers = |line: &str| {
                let words = line.split(|it: char| !it.is_ascii_digit());
                Vec::<u32>::from_iter(words.filter_map(|word| word.parse().ok()))
            };
            let found = Vec::from_iter(text.lines().map(numbers).filter(|row| !row.is_empty()));
            assert_eq!(found, rows, "{text}");
        }
        assert_eq!(sudoku("count", puzzle).ok(), "1\n");
    }
}

#[test]
fn only_a_solution_with_extra_cells_has_vars() {
    assert_eq!(objects("solve", EXTRA_CELLS)[0]["vars"], json!({"VA1": 3, "VA2": 4}));
    assert_eq!(objects("solve", ".Shape~1x1~0-3.Var~N.~R1C1_2~VN_0")[0]["vars"], json!({"VN": 0}));
    assert!(objects("solve", FROM_ZERO)[0].get("vars").is_none());
}

#[test]
fn a_puzzle_reads_back_as_itself_or_is_not_written() {
    for (puzzle, _) in SOLVED {
        let line = sudoku("convert", puzzle).ok();
        assert_eq!(line.parse::<Puzzle>().unwrap(), puzzle.parse().unwrap());
        for format in ["pretty", "csv", "jsonl"] {
            let written = sudoku(&format!("convert -f {format}"), puzzle).ok();
            assert_eq!(sudoku("convert", written).ok(), line, "{format}");
        }
        for format in ["grid", "comma", "link"] {
            assert_refused(&format!("convert -f {format}"), puzzle, "unwritable", "jsonl");
        }
    }
    // A long list of puzzles with the same rules takes another path through the reader.
    let solutions = sudoku("solve", format!("{FROM_ZERO}\n").repeat(50)).ok();
    assert_eq!(solutions, format!("{}\n", line_of(SOLVED[0].1)).repeat(50));
}

#[test]
fn a_list_of_puzzles_of_one_item_each_reads_back_as_that_list() {
    let puzzles = [".AntiKing", ".NoBoxes", ".Shape~4x6", ".Cage~3~R1C1~R1C2", ".Shape~2x3"];
    let table = format!("puzzle,note\n{}\n", puzzles.map(|it| format!("\"{it}\",")).join("\n"));
    let lines = sudoku("convert -f line", table).ok();
    assert_eq!(
        Vec::from_iter(objects("convert", &lines).iter().map(|it| it["puzzle"].clone())),
        puzzles
    );
}

#[test]
fn a_file_of_nested_items_with_comments_is_one_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let text = "# A draft\n\n.Shape~4x4~0-3\n.Var~A\n\n.Or // either\n  .And\n    .~R1C1_0\n    \
        .~VA_1\n  .End\n\n  .And\n    .~R1C1_1\n    .~VA_2_3\n  .End\n.End\n";
    let path = folder.path().join("draft.iss");
    fs::write(&path, text).unwrap();
    // A quarter of the 288 grids has each first digit.
    assert_eq!(sudoku(&format!("count {}", path.display()), "").ok(), "216\n");
}

#[test]
fn a_stated_solution_is_read_on_its_puzzles_board() {
    for (puzzle, rows) in SOLVED {
        let (right, mut wrong) = (line_of(rows), line_of(rows).into_bytes());
        wrong.swap(0, right.len() - 1);
        wrong[1] = wrong[0];
        let wrong = if wrong == right.as_bytes() {
            "0".repeat(right.len())
        } else {
            String::from_utf8(wrong).unwrap()
        };
        let solved = ["csv", "jsonl"].map(|it| sudoku(&format!("solve -f {it}"), puzzle).ok());
        for text in solved.into_iter().chain([format!("{puzzle} {right}\n")]) {
            assert!(sudoku("check --solutions", &text).ok().contains("is right"), "{text}");
            let ran = sudoku("check --solutions", text.replace(&right, &wrong));
            assert!(ran.code == 1 && ran.stdout.contains("solution: "), "{text}: {ran:?}");
        }
        let nested = json!({"puzzle": puzzle, "solution": rows}).to_string();
        assert_eq!(sudoku("check --solutions", &nested).code, 0, "{nested}");
    }
    let with_hole = format!("puzzle,solution\n{FROM_ZERO},.123230110323210\n");
    assert!(sudoku("check --solutions", with_hole).stdout.contains("1 empty cell)"));
}

#[test]
fn a_fault_names_the_digits_that_a_player_wrote() {
    let fault = &objects("check", ".Shape~4x6~0-5.~R1C1_0~R1C6_0")[0]["clashes"][0];
    assert_eq!(
        (&fault["digit"], &fault["text"]),
        (&json!(0), &json!("0 twice in row 1: A1 and F1"))
    );
}

#[test]
fn a_full_board_needs_digits_for_its_extra_cells() {
    // Each rule alone can be kept, but the extra cell cannot match both A1 and D4 unless they match.
    let rules = ".Shape~4x4.Var~A.SameValues~2~VA~R1C1.SameValues~2~VA~R4C4";
    for (grid, is_valid) in
        [("1234341221434321", true), ("1234341241232341", true), ("1234341243212143", false)]
    {
        let given = |(at, digit)| format!("~R{}C{}_{digit}", at / 4 + 1, at % 4 + 1);
        let full = format!("{rules}.{}", String::from_iter(grid.chars().enumerate().map(given)));
        for ran in [sudoku("check", full), sudoku("check --solutions", format!("{rules} {grid}"))] {
            assert_eq!(ran.stdout.starts_with("valid"), is_valid, "{grid}: {ran:?}");
            assert_eq!(ran.stdout.contains("no digits in the extra cells"), !is_valid);
        }
    }
    let solved = sudoku("solve -f jsonl", EXTRA_CELLS).ok();
    assert_eq!(sudoku("check --solutions", solved.replace(r#""VA2":4"#, r#""VA2":2"#)).code, 1);
}

#[test]
fn other_solvers_get_the_same_problem() {
    for (puzzle, count) in
        [(".Shape~4x4~0-3.Var~A.Cage~1~VA~R1C1", "144\n"), (".Shape~2x3", "12\n")]
    {
        assert_eq!(sudoku("cover --count", sudoku("convert -f dlx", puzzle).ok()).ok(), count);
    }
    assert!(sudoku("convert -f dlx", FROM_ZERO).ok().contains("\nr1c1 r1d0 c1d0 b1d0\n"));
    let cnf = sudoku("convert -f cnf", ".Shape~1x2~0-1.Var~A").ok();
    assert!(cnf.contains("\nc 3 r1c2 0\nc 4 r1c2 1\nc 5 VA 0\nc 6 VA 1\n"), "{cnf}");
}

#[test]
fn what_inspect_reports_is_right_or_absent() {
    for (puzzle, rows) in SOLVED {
        let found = &objects("inspect", puzzle)[0];
        assert_eq!(
            found["candidates"],
            json!(Vec::from_iter(rows.concat().iter().map(|&it| [it])))
        );
        assert_eq!(found["status"], "exact");
        assert_eq!(found["rating"].is_null(), puzzle != FROM_ZERO);
        assert_eq!(found["backdoor"].is_null(), puzzle == EXTRA_CELLS);
    }
    let corners = &objects("inspect", ".Shape~4x6.~R1C1_1~R4C6_1")[0];
    assert_eq!(corners["symmetry"], json!(["rotate180"]));
}

#[test]
fn a_refusal_names_the_board_or_the_rule() {
    for command in ["rate", "explain", "canon", "shuffle"] {
        assert_refused(command, RECTANGLE, "unsupported", "4x6 board");
        assert_refused(command, RAW, "unsupported", "raw 2x3 board with the digits 0 to 1");
    }
    for command in ["rate", "explain", "explain -f pretty"] {
        assert_refused(command, EXTRA_CELLS, "unsupported", "group of extra cells");
    }
    assert_refused("solve --size 6", RECTANGLE, "unreadable", "is 4x6, but 6x6");
    assert_refused("solve --box 3x2", ".Shape~6x6~0-5", "unreadable", "cannot take 3x2 boxes");
    assert_refused("solve --variant diagonal", RECTANGLE, "unreadable", "square board");
    assert_eq!(
        sudoku("count --size 4 --box 2x2 --variant diagonal", ".Shape~4x4~0-3").ok(),
        "48\n"
    );
    for (puzzle, cause) in [(FROM_ZERO, "digits 0 to 3"), (EXTRA_CELLS, "group of extra cells")] {
        assert_refused(&format!("play --plain {puzzle}"), "", "", cause);
    }
    assert_refused("print --format svg", EXTRA_CELLS, "", "cannot be printed");
}

#[test]
fn steps_under_the_new_rules_keep_to_the_solution() {
    for rules in NEW_RULES {
        let (puzzle, solution) = with_one_solution(rules);
        let is_true = |candidate: &Value| {
            let cell = candidate["cell"].as_str().unwrap().parse().unwrap();
            candidate["digit"] == solution[puzzle.shape().index_of(cell)]
        };
        let steps = objects("explain", &puzzle.to_string());
        let placed = steps.iter().map(|step| &step["place"]).filter(|it| !it.is_null());
        assert_eq!(placed.filter(|it| is_true(it)).count(), 36 - puzzle.clue_count(), "{rules}");
        assert!(!steps.iter().flat_map(|step| step["remove"].as_array().unwrap()).any(is_true));
    }
}

#[test]
fn digits_from_zero_are_explained_as_their_twins_are_with_one_less() {
    let lowered = |item: &str| match Vec::from_iter(item.split('~'))[..] {
        ["Cage", total, ref cells @ ..] => {
            let total = total.parse::<usize>().unwrap() - cells.len();
            // A cage of 0 would have no total.
            let kind = if total == 0 { "Sum" } else { "Cage" };
            format!(".{kind}~{total}~{}", cells.join("~"))
        }
        ["Shape", _] => ".Shape~6x6~0-5".into(),
        [""] => String::new(),
        _ => panic!("a killer has no {item}"),
    };
    let mut texts = String::new();
    for killer in sudoku("create --size 6 --variant killer --seed 1 -n 20", "").ok().lines() {
        let twin = String::from_iter(killer.split('.').map(lowered));
        let solution = sudoku("solve", killer).ok();
        for step in objects("explain", &twin) {
            texts += &format!("{} {} ", step["text"], step["details"]);
            let Some(cell) = step["place"]["cell"].as_str() else { continue };
            let (column, row) = (cell.as_bytes()[0] - b'A', cell.as_bytes()[1] - b'1');
            let digit = solution.as_bytes()[usize::from(6 * row + column)] - b'1';
            assert_eq!(step["place"]["digit"], digit);
            let text = step["text"].as_str().unwrap();
            assert!(text.contains(&format!(" is {digit}")), "{text}");
        }
    }
    assert!(texts.contains("adds up to 15,") && !texts.contains("adds up to 21,"));
    assert!([" is 6", "remove 6", "6 fits", "+6"].iter().all(|it| !texts.contains(it)), "{texts}");
}

#[test]
fn a_game_under_the_new_rules_is_saved_whole() {
    for rules in NEW_RULES {
        let puzzle = with_one_solution(rules).0;
        let game = Game::new(puzzle.clone(), Solver::new().solve(&puzzle), "Ada", None).unwrap();
        let reopened = Game::from_bytes(&game.to_bytes()).unwrap();
        assert_eq!((reopened.puzzle(), reopened.solution()), (&puzzle, game.solution()));
    }
    let puzzle: Puzzle = RECTANGLE.parse().unwrap();
    let refused = Game::new(puzzle.clone(), Solver::new().solve(&puzzle), "Ada", None);
    assert!(matches!(refused, Err(GameError::Unsupported(_))));
}

#[test]
fn a_machine_needs_a_name_to_be_printed_or_played() {
    let blank: Puzzle = ".Shape~4x4".parse().unwrap();
    for name in ["", "even sum"] {
        let cells = Vec::from_iter(blank.shape().cells().take(2));
        let given = Given { cell: cells[0], digits: vec![1] };
        let step = |sum: &u32, digit| Some((sum + digit) % 2);
        let machine = Machine::new(blank.shape(), cells, 0, step, |&sum| sum == 0).unwrap();
        let machine = Machine { name: name.into(), ..machine };
        let choice = Or(vec![vec![machine.into()], vec![given.into()]]);
        let puzzle = blank.clone().with_rules(Rules::new(blank.shape(), [choice.into()]).unwrap());
        for task in [Task::Printing, Task::Playing] {
            assert_eq!(puzzle.supports(task).is_ok(), !name.is_empty());
        }
        assert!(puzzle.supports(Task::Explaining).is_ok());
    }
}

#[test]
fn a_picture_has_the_boards_sides_and_the_marks_of_the_new_rules() {
    let svg =
        Picture::puzzle(&RECTANGLE.parse().unwrap()).width("3in".parse().unwrap()).unwrap().svg();
    assert!(svg.contains(r#"width="216pt""#) && svg.contains(r#"height="144pt""#));
    let layer = |rules: &str| {
        RulesLayer::of(&format!(".Shape~6x6{rules}").parse::<Puzzle>().unwrap().rules())
    };
    let marks = layer(&[NEW_RULES[0], NEW_RULES[2], NEW_RULES[6], NEW_RULES[7]].concat());
    assert!(marks.under.contains(r#"class="circles"#) && marks.listed.is_empty());
    for label in ["#7", "R6", "E", "N4", "H2"] {
        assert!(marks.over.contains(&format!(">{label}<")), "{label}");
    }
    // Two sets of circles would look like one.
    assert_eq!(layer(".CountingCircles~R1C1.CountingCircles~R2C4").listed.len(), 1);
}
