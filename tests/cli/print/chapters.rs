//! Each chapter's layout, and where its rules are stated.

use tempfile::tempdir;

use super::{
    MEDIUM, Sheet, boards,
    book::{file, words},
    pages, patterned, prose,
};
use crate::{common::oracle::solves, run::sudoku};

fn create(options: &str) -> String {
    sudoku(&format!("create --seed 2 {options}"), "").ok()
}

fn classics(count: usize) -> String {
    format!("{MEDIUM}\n").repeat(count)
}

/// A book with a chapter for each of these names and inputs.
fn book(options: &str, chapters: &[(&str, &str)]) -> Vec<Sheet> {
    let folder = tempdir().unwrap();
    let files = Vec::from_iter(chapters.iter().map(|(name, text)| file(&folder, name, text)));
    let files = files.iter().map(String::as_str).collect();
    pages("a.pdf", &[words(options), words("--chapters file"), files].concat(), "")
}

/// The number of a page for each time that it has `text`.
fn mentions(pages: &[Sheet], text: &str) -> Vec<usize> {
    let on = |(page, number)| vec![number; prose(page).matches(text).count()];
    pages.iter().zip(1..).flat_map(on).collect()
}

fn counts(pages: &[Sheet]) -> Vec<usize> {
    pages.iter().map(|page| page.boards().len()).collect()
}

#[test]
fn a_large_board_changes_only_its_own_pages() {
    let (small, large) = (classics(9), format!("\n{}\n", patterned((4, 4)).0));
    let input = format!("{small}{large}{large}{small}{large}");
    let front = pages("a.pdf", &[], &input);
    assert_eq!(counts(&front), [4, 4, 1, 1, 1, 4, 4, 1, 1]);
    let all = pages("a.pdf", &["--solutions"], &input);
    assert_eq!(counts(&all[front.len()..]), [9, 4, 7, 1]);
}

#[test]
fn each_chapter_has_its_own_layout() {
    let chapters = [("Small", &create("--size 4 -n 6")[..]), ("Usual", &classics(6))];
    // Each opens with the two grids of its example.
    assert_eq!(counts(&book("--paper 8.5x11in", &chapters)[4..9]), [2, 6, 2, 4, 2]);
    assert_eq!(counts(&book("--per-page 5", &chapters)[4..11]), [2, 5, 1, 0, 2, 5, 1]);
    let twelve = pages("a.pdf", &words("--per-page 12"), &classics(13));
    assert_eq!(counts(&twelve), [12, 1]);
}

#[test]
fn a_chapter_states_its_rules_once_over_a_worked_grid() {
    for (variant, rule) in [
        ("killer", "dashed cage"),
        ("thermo", "thermometer"),
        ("jigsaw", "outlined region"),
        ("anti-knight", "knight's move"),
        ("anti-king", "king's move"),
        ("kropki", "white dot"),
        ("diagonal", "marked diagonal"),
    ] {
        let puzzles = create(&format!("--size 6 -n 3 --variant {variant}"));
        let pages = book("--paper 6x9in --solutions", &[("A", &puzzles)]);
        for text in [rule, "Each row", "An example"] {
            assert_eq!(mentions(&pages, text), [5], "{variant}: {text}");
        }
    }
    let pages = book("--paper 6x9in", &[("A", &classics(2))]);
    let [puzzle, solution] = boards(&pages[4..5]).try_into().unwrap();
    assert!(puzzle.values.contains(&0) && solves(&solution.values, &puzzle.values, (2, 2)));
}

#[test]
fn a_rule_that_only_some_have_and_no_mark_shows_stays_under_their_grids() {
    let (knights, killers) =
        (create("--size 6 -n 2 --variant anti-knight"), create("--size 6 -n 2 --variant killer"));
    let pages = book("--per-page 1", &[("A", &(classics(1) + &knights + &killers))]);
    assert_eq!(mentions(&pages, "knight's move"), [7, 8]);
    assert_eq!([mentions(&pages, "dashed cage"), mentions(&pages, "row, column")], [[5], [5]]);
}

#[test]
fn boxes_are_never_stated_over_a_board_that_has_none() {
    let (killer, calcudoku) =
        (create("--size 6 --variant killer"), create("--size 6 --variant calcudoku"));
    let mixed = killer + &calcudoku;
    let chapter = book("--per-page 1", &[("A", &mixed)]);
    assert_eq!([mentions(&chapter, "and box"), mentions(&chapter, "row and column")], [[6], [7]]);
    let sheet = prose(&pages("a.pdf", &words("--per-page 2"), &mixed)[0]);
    let order = ["No. 1", "and box", "No. 2", "row and column"].map(|it| sheet.find(it).unwrap());
    assert!(order.is_sorted(), "{sheet}");
    let opening = prose(&book("--per-page 1", &[("A", &(classics(1) + &calcudoku))])[4]);
    let order = ["6×6: Each row and column", "9×9: Fill the grid", "cage"];
    assert!(order.map(|it| opening.find(it).unwrap()).is_sorted(), "{opening}");
}

#[test]
fn each_size_is_told_its_own_digits() {
    let jigsaws = |size| create(&format!("-n 2 --variant jigsaw --size {size}"));
    let pages = book("--paper 6x9in", &[("A", &(jigsaws(5) + &jigsaws(6)))]);
    for text in ["5×5: Each row and column holds the digits 1 to 5", "6×6: Each", "outlined"] {
        assert_eq!(mentions(&pages, text), [5], "{text}");
    }
}

#[test]
fn without_chapters_each_page_states_its_rules_once() {
    let killers = create("--size 6 -n 4 --variant killer");
    for paper in ["a4", "6x9in"] {
        let pages = pages("a.pdf", &["--paper", paper, "--per-page", "2", "--solutions"], &killers);
        assert_eq!(mentions(&pages, "dashed cage"), [1, 2]);
    }
}

#[test]
fn rules_that_overflow_the_opening_follow_it() {
    let long = format!("--word=anti-knight={}", "Springer ".repeat(110));
    let options = [words("--paper 6x9in --large-print --chapters file"), vec![&long]].concat();
    let pages = pages("a.pdf", &options, &create("--size 6 --variant anti-knight"));
    assert_eq!(mentions(&pages, "Springer").len(), 110);
}

#[test]
#[cfg(unix)]
fn the_manual_makes_a_variety_book() {
    let (folder, manual) = (tempdir().unwrap(), include_str!("../../../docs/printing.md"));
    let ran = crate::run::shell(crate::run::scripts(manual, "## A variety book")[0], folder.path());
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
    let pages = super::sheet::read_pdf(&std::fs::read(folder.path().join("variety.pdf")).unwrap());
    assert_eq!(pages.len(), 120);
    let openings = mentions(&pages, "An example");
    let names = Vec::from_iter(openings.iter().map(|page| pages[page - 1].words()[0]));
    assert_eq!(names, ["Children", "Classic", "Killer", "Samurai", "Calcudoku", "Futoshiki"]);
    let rules = ["Fill the grid", "dashed cage", "9x9 grids", "multiplies", "inequality sign"];
    for (rule, &page) in rules.into_iter().zip(&openings[1..]) {
        assert_eq!(mentions(&pages, rule), [page], "{rule}");
    }
    let (size, width) = super::book::finest(&pages);
    assert!(size >= 7.0 && width >= 0.75, "{size}, {width}");
    super::book::assert_margins(&pages, 36.0, 9.0);
}
