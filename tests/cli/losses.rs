//! No default loses what a user had: in a carried column, in a run that is carried on, or in an
//! input that is also the output.

use std::{fs, path::Path};

use serde_json::Value;
use tempfile::tempdir;

use crate::{
    common::oracle::{solves, values},
    run::{objects, run_in, sudoku},
};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn board(row: &Value, field: &str) -> Vec<u8> {
    values(row[field].as_str().unwrap_or_else(|| panic!("no board in {field}: {row}")))
}

#[test]
fn a_solution_follows_its_puzzle_under_any_name() {
    for name in ["solution", "solutions", "answer", "label", "y", "Lösung"] {
        for arguments in ["shuffle -n 5", "canon"] {
            let table = format!("quizzes,{name},id\n{PUZZLE},{SOLUTION},007\n");
            let ran = sudoku(&format!("{arguments} -f jsonl"), table);
            assert_eq!(ran.stderr, "", "{arguments}, {name}");
            for row in objects(&ran.ok()) {
                assert!(solves(&board(&row, name), &board(&row, "puzzle"), (3, 3)), "{row}");
                assert!(row["id"] == "007" && row["puzzle"] != PUZZLE, "{row}");
            }
        }
    }
}

#[test]
fn every_board_of_a_row_changes_alike() {
    let attempt = format!("{}{}", &SOLUTION[..27], &PUZZLE[27..]).replace('.', "0");
    let nested = Vec::from_iter(values(SOLUTION).chunks(9).map(<[u8]>::to_vec));
    let row = serde_json::json!({ "puzzle": PUZZLE, "half": attempt, "target": nested });
    for arguments in ["shuffle", "canon", "canon --by solution"] {
        let row = &objects(&sudoku(&format!("{arguments} -f jsonl"), row.to_string()).ok())[0];
        let (half, target) = (board(row, "half"), board(row, "target"));
        assert!(solves(&target, &half, (3, 3)) && solves(&target, &board(row, "puzzle"), (3, 3)));
        assert_eq!(half.iter().filter(|&&value| value == 0).count(), attempt.matches('0').count());
    }
}

#[test]
fn canon_finds_the_change_behind_every_form() {
    let bank = sudoku("create --count 200 --seed 3 -f csv", "").ok();
    for row in objects(&sudoku("canon -f jsonl", bank).ok()) {
        assert!(solves(&board(&row, "solution"), &board(&row, "puzzle"), (3, 3)), "{row}");
    }
}

#[test]
fn a_board_that_cannot_follow_is_refused_by_name() {
    let mask = PUZZLE.replace(|cell| cell != '.', "1").replace('.', "0");
    let flags = Vec::from_iter(PUZZLE.chars().map(|cell| cell != '.'));
    for value in [
        Value::from(mask),
        flags.into(),
        Vec::from_iter(0..81).into(),
        PUZZLE.chars().rev().collect::<String>().into(),
        format!("The answer is {SOLUTION}").into(),
        vec![SOLUTION, SOLUTION].into(),
    ] {
        let row = serde_json::json!({ "puzzle": PUZZLE, "extra": value });
        for name in ["shuffle", "canon"] {
            let ran = sudoku(&format!("{name} -f jsonl"), format!("{row}\n"));
            assert!(ran.code == 2 && ran.stderr.contains("'extra'"), "{name} {value}: {ran:?}");
            assert_eq!(objects(&ran.stdout)[0]["puzzle"], "unsupported");
        }
    }
}

#[test]
fn a_solution_that_is_spread_over_columns_is_refused() {
    for width in [1, 9] {
        let field = |at: usize| format!(r#","y{at:02}":{}"#, &SOLUTION[at..at + width]);
        let fields = String::from_iter((0..81).step_by(width).map(field));
        let ran = sudoku("shuffle -f csv", format!(r#"{{"puzzle":"{PUZZLE}"{fields}}}"#));
        assert!(ran.code == 2 && ran.stderr.contains("spread over several fields"), "{ran:?}");
    }
}

#[test]
fn long_fields_that_are_no_boards_are_copied() {
    let others = "2024-01-02 12:30:45.123456,9f86d081884c7d65,From the Sunday paper of 4 May 2019";
    let table = format!("puzzle,time,hash,note\n24.......23....1,{others}\n");
    assert!(sudoku("shuffle -f csv", table).ok().trim_end().ends_with(others));
}

#[test]
fn following_the_advice_to_carry_on_makes_one_run() {
    for name in ["bank.csv", "bank.txt", "bank.json", "bank.jsonl.gz"] {
        let folder = tempdir().unwrap();
        let run = |arguments: &str| run_in(folder.path(), arguments);
        let began = format!("create --size 6 --seed 4 --count 1000000000 -o {name}");
        // A busy machine may make no puzzle in the shortest time.
        let times = [0.1, 0.5, 2.0, 10.0].iter();
        let mut runs = times.map(|seconds| run(&format!("{began} --timeout {seconds}")));
        let stopped = runs.find(|ran| !ran.stderr.contains("after 0 of")).unwrap().stderr;
        let advice = stopped.split_once("carry on with ").unwrap().1;
        let made: usize = advice.split(' ').nth(3).unwrap().parse().unwrap();

        let first_part = fs::read(folder.path().join(name)).unwrap();
        let careless = run(&format!("{began} --start {made} --count 3"));
        assert!(careless.code == 2 && careless.stderr.contains("--append"), "{careless:?}");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), first_part);

        run(&format!("{began} {advice} --count 3")).ok();
        run(&format!("{began} --count {} -o whole-{name}", made + 3)).ok();
        let [joined, whole] = ["", "whole-"].map(|prefix| {
            let bytes = fs::read(folder.path().join(format!("{prefix}{name}"))).unwrap();
            let unpacked = std::io::read_to_string(flate2::read::GzDecoder::new(&bytes[..]));
            unpacked.unwrap_or_else(|_| String::from_utf8(bytes).unwrap())
        });
        assert!(joined == whole && whole.lines().count() >= made + 3, "{name}");
    }
}

#[test]
fn rows_are_not_appended_under_another_header() {
    let folder = tempdir().unwrap();
    let read = || fs::read_to_string(folder.path().join("bank.csv")).unwrap();
    run_in(folder.path(), "create -o bank.csv").ok();
    let before = read();
    let ran = run_in(folder.path(), "create --difficulty easy --append -o bank.csv");
    assert!(ran.code == 2 && ran.stderr.contains("puzzle,solution,clues,rating,level"), "{ran:?}");
    assert_eq!(read(), before);
}

#[test]
fn results_replace_their_input_if_they_keep_all_of_it() {
    let zeros = PUZZLE.replace('.', "0");
    for (arguments, name, text) in [
        ("rate", "p.txt", format!("{PUZZLE}\r\n\r\n{zeros}\r\n")),
        ("convert -f grid", "p.txt", format!("{PUZZLE}\n")),
        ("convert -f csv", "p.txt", format!("{PUZZLE}\n")),
        ("solve", "p.csv", format!("\u{feff}id,Puzzle,note\n7,{zeros},\"a, b\"\n")),
        ("rate", "p.csv", format!("puzzle,level\n{PUZZLE},fiendish\n")),
        ("rate", "p.jsonl", format!("{{\"id\": 7, \"puzzle\": \"{PUZZLE}\"}}\n")),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(name), &text).unwrap();
        run_in(folder.path(), &format!("{arguments} {name} -o other-{name}")).ok();
        run_in(folder.path(), &format!("{arguments} {name} -o {name}")).ok();
        let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
        assert_eq!(read(name), read(&format!("other-{name}")), "{arguments}");
    }
}

#[test]
fn an_input_stays_if_the_results_lack_any_of_it() {
    let link = sudoku("convert -f link", PUZZLE).ok();
    let grid = Vec::from_iter(values(PUZZLE).chunks(9).map(|row| {
        Vec::from_iter(
            row.iter().map(|&value| serde_json::json!({ "value": value, "given": value > 0 })),
        )
    }));
    let titled = serde_json::json!({ "size": 9, "title": "Monday", "grid": grid }).to_string();
    for (arguments, name, text) in [
        ("solve", "p.txt", format!("{PUZZLE}\n")),
        ("shuffle", "p.txt", format!("{PUZZLE}\n")),
        ("canon", "p.txt", format!("{PUZZLE}\n")),
        ("convert", "p.txt", format!("# From Ada\n{PUZZLE}\n")),
        ("convert", "p.txt", format!("{PUZZLE} #17\n")),
        ("rate", "p.txt", format!("Monday\n{PUZZLE}\n")),
        ("convert", "p.txt", link),
        ("convert", "p.json", titled),
        ("convert -f line", "p.csv", format!("id,puzzle\n7,{PUZZLE}\n")),
        ("rate -f line", "p.csv", format!("puzzle,level\n{PUZZLE},fiendish\n")),
        ("solve", "p.csv", format!("id,puzzle\n7,{PUZZLE}\n8,{}\n", &PUZZLE[1..])),
        ("canon --dedupe", "p.csv", format!("id,puzzle\n7,{PUZZLE}\n8,{PUZZLE}\n")),
    ] {
        let folder = tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, &text).unwrap();
        let ran = run_in(folder.path(), &format!("{arguments} {name} -o {name}"));
        assert!(ran.code == 2 && ran.stderr.contains(".partial"), "{arguments} {text}: {ran:?}");
        assert_eq!(fs::read_to_string(path).unwrap(), text, "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_known_through_links_and_redirection() {
    for script in [
        "ln p hard; sudoku convert p -o hard",
        "ln -s p soft; sudoku convert soft -o p",
        "ln -s p soft; sudoku convert p -o soft",
        "sudoku convert -o p < p",
        "sudoku convert /dev/stdin -o p < p",
        "sudoku convert p >> p",
        "echo Hello > f.md; sudoku print --front f.md -f pdf -o p < p",
        "sudoku create --pattern p -o p",
    ] {
        let (folder, text) = (tempdir().unwrap(), format!("# From Ada\n{PUZZLE}\n"));
        fs::write(folder.path().join("p"), &text).unwrap();
        let ran = crate::run::shell(script, folder.path());
        assert!(ran.code == 2 && ran.stderr.contains("input"), "{script}: {ran:?}");
        assert_eq!(fs::read_to_string(folder.path().join("p")).unwrap(), text, "{script}");
    }
}

#[test]
fn a_workbook_is_never_replaced_by_text() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/text");
    let paths = fs::read_dir(fixtures).unwrap().map(|entry| entry.unwrap().path());
    let books =
        Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "xlsx")));
    assert!(!books.is_empty());
    for book in books {
        let folder = tempdir().unwrap();
        fs::copy(&book, folder.path().join("b.xlsx")).unwrap();
        assert_eq!(run_in(folder.path(), "solve b.xlsx -o b.xlsx").code, 2);
        assert!(fs::read(folder.path().join("b.xlsx")).unwrap() == fs::read(book).unwrap());
    }
}
