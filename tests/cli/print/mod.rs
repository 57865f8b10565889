//! `sudoku print`.

mod bare;
mod book;
mod chapters;
mod lettering;
mod sheet;
mod variants;

use std::fs;

use sheet::{Drawn, Sheet};

use crate::{
    common::oracle::{solves, values},
    run::{Ran, command, finish, sudoku},
};

/// Rated 4.2.
const HARD: &str =
    ".5......83617....482.1.9.......12..7...6.8.43...9......4.....6.715....3.2.....5..";
/// Rated 1.5.
const MEDIUM: &str =
    "2....43.9..3......8..2...5.3.86457..4.61....2..........6.....7.....93.....18.7...";

/// Prints `input` to a file called `name`, and reads the pages back if it was written.
fn print(name: &str, options: &[&str], input: &str) -> (Ran, Option<Vec<Sheet>>) {
    let folder = tempfile::tempdir().unwrap();
    let ran =
        finish(command(&["print", "--output", name]).args(options).current_dir(&folder), input);
    let read = |file: Vec<u8>| match name.ends_with(".svg") {
        true => sheet::read_svg(str::from_utf8(&file).unwrap()),
        false => sheet::read_pdf(&file),
    };
    (ran, fs::read(folder.path().join(name)).ok().map(read))
}

fn pages(name: &str, options: &[&str], input: &str) -> Vec<Sheet> {
    let (ran, pages) = print(name, options, input);
    // Most of these books are too thin for a printer.
    let is_objection = |line: &str| line.contains("KDP") || line.contains("IngramSpark");
    assert!(ran.code == 0 && ran.stderr.lines().all(is_objection), "{ran:?}");
    pages.unwrap()
}

/// All the text of a page, with its lines joined.
fn prose(page: &Sheet) -> String {
    page.words().join(" ")
}

fn boards(pages: &[Sheet]) -> Vec<Drawn> {
    pages.iter().flat_map(Sheet::boards).collect()
}

/// The text of a page, but for its bare numbers.
fn labels(page: &Sheet) -> Vec<&str> {
    page.words().into_iter().filter(|word| word.parse::<u32>().is_err()).collect()
}

/// A patterned grid with a hole in each row, as rows of numbers, and its values.
fn patterned((high, wide): (usize, usize)) -> (String, Vec<u8>) {
    let size = high * wide;
    let value = |row: usize, column| match row == column {
        true => 0,
        false => ((row % high * wide + row / high + column) % size + 1) as u8,
    };
    let values: Vec<u8> = (0..size * size).map(|at| value(at / size, at % size)).collect();
    let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n";
    (values.chunks(size).map(row).collect(), values)
}

#[test]
fn the_digits_read_back_from_every_paper_and_layout() {
    let puzzles = sudoku("create --count 7 --seed 3", "").ok();
    let papers = [("a4", (595.28, 841.89)), ("Letter", (612.0, 792.0)), ("A5", (419.53, 595.28))];
    for (paper, size) in papers {
        for per_page in [1, 2, 3, 4, 6, 7] {
            let options = ["--paper", paper, "--per-page", &per_page.to_string(), "--solutions"];
            let pages = pages("book.pdf", &options, &puzzles);
            let (front, back) = pages.split_at(7_usize.div_ceil(per_page));
            assert_eq!(front[0].boards().len(), per_page);
            assert_eq!((boards(front).len(), boards(back).len()), (7, 7));
            for ((line, puzzle), solution) in puzzles.lines().zip(boards(front)).zip(boards(back)) {
                assert_eq!(puzzle.values, values(line));
                assert!(solves(&solution.values, &puzzle.values, (3, 3)));
            }
            for (page, number) in pages.iter().zip(1..) {
                assert_eq!((page.size, page.words().pop()), (size, Some(&*number.to_string())));
            }
        }
    }
}

#[test]
fn every_box_shape_has_thick_lines_and_centred_digits() {
    for boxes in [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 4), (5, 5), (7, 7)] {
        let (text, values) = patterned(boxes);
        for name in ["book.pdf", "book.svg"] {
            let options = ["--solutions", "--box", &format!("{}x{}", boxes.0, boxes.1)];
            let [puzzle, solution] = boards(&pages(name, &options, &text)).try_into().unwrap();
            assert_eq!((puzzle.boxes, solution.boxes, &puzzle.values), (boxes, boxes, &values));
            assert!(solves(&solution.values, &values, boxes));
        }
    }
}

#[test]
fn puzzles_are_numbered_and_labelled() {
    let pages =
        pages("book.pdf", &["--per-page", "1", "--solutions"], &format!("{HARD}\n{MEDIUM}\n"));
    assert_eq!(labels(&pages[1])[2..], ["No. 2", "Medium"]);
    assert_eq!(labels(&pages[2]), ["Sudoku", "Solutions", "No. 1", "Hard", "No. 2", "Medium"]);
}

#[test]
fn each_label_is_the_level_that_rate_gives() {
    for level in ["Easy", "Medium", "Hard", "Expert", "Extreme"] {
        let name = level.to_lowercase();
        let puzzle = sudoku(&format!("create --seed 1 --difficulty {name}"), "").ok();
        assert!(sudoku("rate", &puzzle).ok().contains(&name));
        assert_eq!(labels(&pages("book.pdf", &[], &puzzle)[0])[3], level);
    }
}

#[test]
fn a_page_holds_as_many_as_leave_room_to_write() {
    let first_page = |paper, input: &str| pages("book.pdf", &["--paper", paper], input)[0].boards();
    let five = format!("{HARD}\n").repeat(5);
    assert_eq!(first_page("a4", &five).len(), 4);
    assert_eq!(first_page("a5", &five).len(), 2);
    assert_eq!(first_page("a4", &(patterned((4, 4)).0 + "\n").repeat(2)).len(), 1);
}

#[test]
fn a_title_prints_as_typed() {
    let titles = ["Été (à) & <b>\\ ]]> &amp; \"Σ\" Ж", ") Tj ( % </text>", "-1 €"];
    for (title, name) in titles.iter().flat_map(|title| [(title, "a.pdf"), (title, "a.svg")]) {
        assert_eq!(pages(name, &["--title", title], HARD)[0].words()[0], *title);
    }
}

#[test]
fn a_long_title_wraps_within_the_margins() {
    for (title, joint) in [(["Winter puzzles"; 13].join(" "), " "), ("W".repeat(200), "")] {
        let page = &pages("book.pdf", &["--paper", "a5", "--title", &title], HARD)[0];
        let lines = page.words().iter().position(|word| word.starts_with("Fill")).unwrap();
        assert_eq!(page.words()[..lines].join(joint), title);
        assert!(page.texts.iter().all(|text| text.left > 29.0 && text.right < page.size.0 - 29.0));
    }
}

#[test]
fn a_flawed_puzzle_is_reported_and_captioned() {
    let flaws = [
        (HARD.replacen('5', ".", 1), 0, "several solutions", "Several solutions"),
        (HARD.replacen('.', "5", 1), 1, "5 twice in row 1", "No solution"),
        (HARD.replacen('.', "", 1), 2, "80", "Unreadable"),
    ];
    for (flawed, code, cause, caption) in flaws {
        let (ran, pages) =
            print("book.pdf", &["--solutions"], &format!("{HARD}\n{flawed}\n{HARD}\n"));
        assert_eq!(ran.code, code);
        assert!(ran.stderr.contains("<stdin>:2") && ran.stderr.contains(cause), "{}", ran.stderr);
        for page in pages.unwrap() {
            assert_eq!(labels(&page)[2..], ["No. 1", "Hard", "No. 2", caption, "No. 3", "Hard"]);
        }
    }
}

#[test]
fn a_refusal_says_why_and_writes_nothing() {
    let refusals: [(&str, &[&str], &str, &str); 5] = [
        ("book.pdf", &["--title", "Sudoku 数"], HARD, "the font lacks '数' (U+6570)"),
        ("book.png", &[], HARD, "neither .pdf nor .svg"),
        ("book.pdf", &["--format", "svg"], HARD, "disagrees"),
        ("book.pdf", &["--per-page", "13"], HARD, "1..=12"),
        ("book.pdf", &[], &HARD[1..], "no puzzle to print"),
    ];
    for (name, options, input, cause) in refusals {
        let (ran, pages) = print(name, options, input);
        assert!(ran.code == 2 && ran.stderr.contains(cause) && pages.is_none(), "{ran:?}");
    }
}

#[test]
fn a_book_is_the_same_on_any_thread_count() {
    let puzzles = sudoku("create --count 50 --seed 4", "").ok();
    let book = |threads| sudoku(&format!("print --format svg --threads {threads}"), &puzzles).ok();
    assert!(book(1) == book(3));
}
