//! Bound books: margins, chapters, front matter and references.

use std::{fs, path::Path};

use tempfile::{TempDir, tempdir};

use super::{HARD, MEDIUM, Sheet, boards, labels, pages, patterned, print, prose};
use crate::{
    common::oracle::{solves, values},
    run::sudoku,
};

const FRONT: &str = "# Winter\n\nby Ada\n\n---\n\n© Ada\n\n\\newpage\n\n## How to play\n\n\
    Use *each* number **once**.\n\n3. Look.\n4. Write.\n   - In pencil.\n\n<!-- a note -->\n";

/// Writes a file, and gives its path.
pub fn file(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    path.to_str().unwrap().into()
}

pub fn words(options: &str) -> Vec<&str> {
    options.split(' ').collect()
}

pub fn some_puzzles(count: usize) -> String {
    sudoku(&format!("create --count {count} --seed 5"), "").ok()
}

/// Asserts that nothing is outside the margins, and that something meets them on either side.
pub fn assert_margins(pages: &[Sheet], margin: f32, gutter: f32) {
    for parity in [1, 0] {
        let (left, right) =
            if parity == 1 { (margin + gutter, margin) } else { (margin, margin + gutter) };
        let mut nearest = [f32::MAX; 2];
        for (page, number) in pages.iter().zip(1..).filter(|(_, number)| number % 2 == parity) {
            let ([x1, y1, x2, y2], (width, height)) = (page.extent(), page.size);
            let clear = [x1 - left, width - right - x2, y1 - margin, height - margin - y2];
            assert!(clear.iter().all(|&clear| clear > -0.05), "page {number}: {clear:?}");
            nearest = [nearest[0].min(clear[0]), nearest[1].min(clear[1])];
        }
        assert!(nearest.iter().all(|&clear| clear < 0.05), "{nearest:?}");
    }
}

/// The sizes of the smallest type and the finest line.
pub fn finest(pages: &[Sheet]) -> (f32, f32) {
    let sizes = pages.iter().flat_map(|page| &page.texts).map(|text| text.size);
    let lines = pages.iter().flat_map(|page| &page.lines).map(|line| line[4]);
    let outlines = pages.iter().flat_map(|page| &page.shapes).filter_map(|shape| shape.1);
    (sizes.fold(f32::MAX, f32::min), lines.chain(outlines).fold(f32::MAX, f32::min))
}

/// The number of the first page after `after` that has this text.
fn page_of(pages: &[Sheet], text: &str, after: usize) -> usize {
    after + 1 + pages[after..].iter().position(|page| page.words().contains(&text)).unwrap()
}

#[test]
fn the_gutter_alternates_and_nothing_is_outside_the_margins() {
    let (folder, puzzles) = (tempdir().unwrap(), some_puzzles(14));
    let long = "\n\nÅjf *wiff* Wéééééééééééééééééééééééééééééééééééééééééééééééééé ".repeat(60);
    let front = file(&folder, "front.md", format!("{FRONT}{long}"));
    let papers = [
        ("6x9in", (432.0, 648.0)),
        ("148x210mm", (419.53, 595.28)),
        ("11inx8.5in", (792.0, 612.0)),
        ("legal", (612.0, 1008.0)),
    ];
    for (paper, size) in papers {
        let options =
            format!("--paper {paper} --margin 0.4in --gutter 20pt --chapters level --solutions");
        let pages = pages("a.pdf", &[words(&options), vec!["--front", &front]].concat(), &puzzles);
        assert_eq!(pages[0].size, size);
        assert_margins(&pages, 28.8, 20.0);
        for (page, number) in
            pages.iter().zip(1..).filter(|(page, _)| prose(page).contains(" on page "))
        {
            let folio = page.texts.last().unwrap();
            let from_edge = if number % 2 == 1 { size.0 - folio.right } else { folio.left };
            assert!(
                folio.text == number.to_string() && (from_edge - 28.8).abs() < 0.05,
                "{folio:?}"
            );
        }
    }
    assert_margins(&pages("a.pdf", &words("--margin 1in --per-page 2"), &puzzles), 72.0, 0.0);
}

#[test]
fn the_default_gutter_grows_with_the_page_count() {
    let puzzle = patterned((2, 2)).0 + "\n";
    for (count, total, gutter) in [(149, 150, 9.0), (150, 152, 18.0), (301, 302, 27.0)] {
        let pages = pages("a.pdf", &words("--paper 6x9in --per-page 1"), &puzzle.repeat(count));
        assert_eq!(pages.len(), total);
        assert_margins(&pages, 36.0, gutter);
    }
}

#[test]
fn no_type_or_line_is_too_fine() {
    let (folder, puzzles) = (tempdir().unwrap(), some_puzzles(13));
    let front = file(&folder, "front.md", FRONT);
    for paper in ["6x9in", "8.5x11in"] {
        for (more, least) in [("--sort=rating", 7.0), ("--large-print", 16.0)] {
            let options =
                ["--paper", paper, more, "--solutions", "--chapters=level", "--front", &front];
            let pages = pages("a.pdf", &options, &puzzles);
            let (size, width) = finest(&pages);
            assert!(size >= least && width >= 0.75, "{options:?}: {size}, {width}");
            assert_margins(&pages, 36.0, 9.0);
        }
    }
}

#[test]
fn chapters_open_on_the_right_as_the_contents_and_bookmarks_say() {
    let input = [HARD, MEDIUM, HARD, HARD, MEDIUM, MEDIUM, MEDIUM].join("\n");
    let options = words("--paper 6x9in --chapters level --solutions --first-number 101");
    let pages = pages("a.pdf", &options, &input);
    assert_eq!((pages[0].words(), pages[1].words()), (vec!["Sudoku"], vec![]));
    let contents: Vec<_> =
        pages[2].words().iter().map(|it| it.trim()).filter(|it| !it.starts_with('.')).collect();
    let listed =
        ["Medium", "No.\u{a0}101–104", "5", "Hard", "No.\u{a0}105–107", "9", "Solutions", "13"];
    assert_eq!(contents[1..9], listed);
    assert_eq!([4, 8, 12].map(|index| pages[index].words()[0]), ["Medium", "Hard", "Solutions"]);
    let order = [MEDIUM, MEDIUM, MEDIUM, MEDIUM, HARD, HARD, HARD].map(values);
    assert!(
        [5..8, 9..12]
            .into_iter()
            .flat_map(|part| boards(&pages[part]))
            .map(|board| board.values)
            .eq(order)
    );

    let folder = tempdir().unwrap();
    let path = folder.path().join("a.pdf");
    sudoku(&format!("print --bookmarks {} -o {}", options.join(" "), path.display()), &input).ok();
    assert_eq!(bookmarks(&path), ["Contents 3", "Medium 5", "Hard 9", "Solutions 13"]);
}

/// Each bookmark's name and page.
fn bookmarks(path: &Path) -> Vec<String> {
    let pdf = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let after = |text: &str, start: &str, end| {
        Some(text.split_once(start)?.1.split(end).next()?.to_owned())
    };
    let kids = after(&pdf, "/Kids [", ']').unwrap();
    let bookmark = |object: &str| {
        let target = after(object, "/Dest [", ' ')?;
        let page = kids.split(" 0 R").position(|kid| kid.trim() == target)? + 1;
        Some(format!("{} {page}", after(object, "/Title (", ')')?))
    };
    pdf.split("endobj").filter_map(bookmark).collect()
}

#[test]
fn a_bound_book_has_no_metadata_and_ends_on_a_blank_left_page() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.pdf");
    for count in [45, 46, 47, 48] {
        let options = format!("print --paper 6x9in --chapters file -o {}", path.display());
        let ran =
            sudoku(&format!("{options} --per-page 2"), (patterned((2, 2)).0 + "\n").repeat(count));
        assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
        let pdf = fs::read(&path).unwrap();
        let (text, pages) = (String::from_utf8_lossy(&pdf), super::sheet::read_pdf(&pdf));
        assert!(["/Outlines", "/Info", "/Title", "/Producer"].iter().all(|it| !text.contains(it)));
        assert!(pages.len() % 2 == 0 && pages.last().unwrap().texts.is_empty());
        assert!(!pages[pages.len() - 3].texts.is_empty());
    }
}

#[test]
fn a_book_says_which_rule_of_a_printer_it_breaks() {
    let folder = tempdir().unwrap();
    let blanks = format!(
        "--paper 6x9in --front {}",
        file(&folder, "a.md", "A\n\n---\n\n---\n\n---\n\n---\n\nB")
    );
    for (options, count, objection) in [
        ("--paper 6x9in", 21, "has 22 pages, and KDP takes 24 to 828"),
        ("--paper 6x9in", 828, "has 830 pages"),
        ("--paper 8.5x11in", 590, "24 to 590"),
        ("--paper 9x12in", 23, "the pages are 9x12 in"),
        ("--paper 6x9in --margin 0.3in", 23, "IngramSpark asks for 0.5 in"),
        ("--paper 6x9in --gutter 0", 301, "KDP asks for 0.625 in at 302 pages"),
        ("--paper 6x9in --bookmarks", 23, "without bookmarks"),
        (&blanks, 23, "blank from page 2"),
        ("--paper a4 --gutter 5mm", 23, ""),
        ("--paper legal --margin 1mm", 1, ""),
    ] {
        let options = format!("print --per-page 1 --format svg {options}");
        let ran = sudoku(&options, (patterned((2, 2)).0 + "\n").repeat(count));
        assert!(ran.code == 0 && ran.stderr.contains(objection), "{options}: {}", ran.stderr);
        assert_eq!(ran.stderr.lines().count(), usize::from(!objection.is_empty()), "{options}");
    }
}

#[test]
fn a_worksheet_has_no_tiny_type() {
    let killers = sudoku("create --variant killer --difficulty easy --seed 1", "").ok().repeat(5);
    let (input, title) = (format!("{MEDIUM}\n").repeat(13) + &killers, "W".repeat(200));
    for paper in ["letter", "a4", "a5", "legal"] {
        let pages = pages("a.pdf", &["--paper", paper, "--solutions", "--title", &title], &input);
        assert!(finest(&pages).0 >= 7.0, "{paper}: {:?}", finest(&pages));
    }
}

#[test]
fn back_matter_follows_the_solutions_and_is_in_the_contents() {
    let folder = tempdir().unwrap();
    let back = file(&folder, "back.md", "# About Ada\n\nShe sets puzzles.\n\n---\n\nMore books");
    let pages = pages("a.pdf", &["--chapters", "level", "--solutions", "--back", &back], HARD);
    let start = page_of(&pages, "About Ada", 3);
    assert!(start % 2 == 1 && start > page_of(&pages, "Solutions", 3));
    assert_eq!(pages[start].words(), ["More books", &(start + 1).to_string()]);
    assert!(prose(&pages[2]).split("About Ada").nth(1).unwrap().contains(&format!(". {start} ")));
    let ran = sudoku(&format!("print --back {back} --format pdf -o {back}"), HARD);
    assert!(ran.code == 2 && fs::read_to_string(&back).unwrap().starts_with("# About"));
}

#[test]
fn puzzles_and_solutions_name_each_others_pages() {
    let options = words("--paper 6x9in --chapters level --solutions-per-page 4 --first-number 0");
    let pages = pages("a.pdf", &options, &some_puzzles(11));
    let figure = |number: usize, page: usize| {
        let sheet = &pages[page - 1];
        let is_caption = |word: &&str| word.starts_with("No. ");
        let captions = sheet.words().into_iter().filter(is_caption);
        let index = captions.clone().position(|word| word == format!("No. {number}")).unwrap();
        let references = sheet.words().into_iter().filter_map(|word| word.split_once(" on page "));
        let named: usize = references.clone().nth(index).unwrap().1.parse().unwrap();
        (sheet.boards().remove(index).values, named)
    };
    for number in 0..11 {
        let has_it = |it: &Sheet| {
            prose(it).contains(" on page ") && it.words().contains(&&*format!("No. {number}"))
        };
        let page = 1 + pages.iter().position(has_it).unwrap();
        let (puzzle, there) = figure(number, page);
        let (solution, back) = figure(number, there);
        assert!(there > page && back == page && solves(&solution, &puzzle, (3, 3)));
    }
    assert_eq!(pages.iter().rev().map(|it| it.boards().len()).filter(|&it| it > 0).nth(1), Some(4));
}

#[test]
fn each_file_is_a_chapter_and_sorts_by_rating() {
    let (folder, puzzles) = (tempdir().unwrap(), some_puzzles(12));
    let (first, second) =
        (file(&folder, "Warm up.txt", MEDIUM), file(&folder, "Été.sdm", &puzzles));
    let pages = pages("a.pdf", &["--chapters", "file", "--sort", "rating", &first, &second], "");
    assert_eq!((page_of(&pages, "Warm up", 3), page_of(&pages, "Été", 3)), (5, 7));
    let line =
        |board: super::Drawn| board.values.iter().map(u8::to_string).collect::<String>() + "\n";
    let rated = sudoku("rate", boards(&pages[7..]).into_iter().map(line).collect::<String>()).ok();
    let ratings: Vec<f32> =
        rated.lines().map(|it| it.split(' ').nth(1).unwrap().parse().unwrap()).collect();
    assert!(ratings.len() == 12 && ratings.is_sorted() && ratings[0] < ratings[11], "{ratings:?}");
}

#[test]
fn front_matter_is_set_however_it_was_saved() {
    let (folder, windows) =
        (tempdir().unwrap(), format!("\u{feff}{}", FRONT.replace('\n', "\r\n")));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [FRONT.into(), windows.into_bytes(), utf16] {
        let pages = pages("a.pdf", &["--front", &file(&folder, "front.md", bytes)], HARD);
        assert_eq!((pages[0].words(), pages[1].words()), (vec!["Winter", "by Ada"], vec!["© Ada"]));
        let text = "How to play|Use |each| number |once|.|3.|Look.|4.|Write.|–|In pencil.|3";
        assert_eq!(pages[2].words().join("|"), text);
        let faces = pages[2].texts[..5].iter().map(|text| (text.is_bold, text.is_slanted));
        assert!(faces.eq([
            (true, false),
            (false, false),
            (false, true),
            (false, false),
            (true, false)
        ]));
        assert_eq!((pages[3].words().len(), pages[4].boards().len()), (0, 1));
    }
}

#[test]
fn long_front_matter_loses_no_word() {
    let (folder, all) =
        (tempdir().unwrap(), (0..3000).map(|n| format!("w{n}")).collect::<Vec<_>>());
    let text: Vec<String> = all.chunks(70).map(|paragraph| paragraph.join(" ")).collect();
    let pages = pages("a.pdf", &["--front", &file(&folder, "a.md", text.join("\n\n"))], HARD);
    let printed = pages.iter().flat_map(Sheet::words).flat_map(|line| line.split(' '));
    assert!(pages.len() > 4 && printed.filter(|word| word.starts_with('w')).eq(&all));
}

#[test]
fn the_fixed_words_can_be_replaced() {
    let replaced = [
        "number=Nr.",
        "hard=Schwer",
        "solutions=Lösungen",
        "solution-page=S. {n}!",
        "puzzle-page=S.",
    ];
    let options: Vec<_> = replaced.into_iter().flat_map(|word| ["--word", word]).collect();
    let pages = pages("a.pdf", &[options, words("--gutter 0 --solutions")].concat(), HARD);
    assert_eq!(labels(&pages[0]), ["Sudoku", "Nr. 1", "Schwer", "S. 2!"]);
    assert_eq!(labels(&pages[1]), ["Lösungen", "Nr. 1", "S. 1"]);
}

#[test]
fn a_book_that_cannot_be_made_is_refused_with_the_cause() {
    let folder = tempdir().unwrap();
    let refused = |options: &[&str], cause: &str| {
        let (ran, pages) = print("a.pdf", options, HARD);
        assert!(ran.code == 2 && ran.stderr.contains(cause) && pages.is_none(), "{ran:?}");
    };
    for (options, cause) in [
        ("--paper 6x9", "such as 6x9in"),
        ("--paper 1e9x9in", "0 to 50in"),
        ("--paper 0x0in", "leave 0 by 0 mm"),
        ("--margin -1mm", "0 to 50in"),
        ("--margin nanmm", "0 to 50in"),
        ("--paper 6x9in --margin 2in --gutter 1in", "leave 25 by 127 mm"),
        ("--paper 6x9in --large-print --per-page 6", "puzzle 1 does not fit at 6 to a page"),
        ("--paper 6x9in --solutions-per-page 40", "lower --solutions-per-page"),
        ("--solutions-per-page 0", "1..=100"),
        ("--word easy=易", "the font lacks '易'"),
        ("--word simple=Leicht", "solutions, contents"),
        ("--front none.md", "none.md"),
    ] {
        refused(&words(options), cause);
    }
    for (markdown, cause) in [
        ("Hello\n\n![snow](snow.png)", "a.md: line 3: an image"),
        ("a | b\n--|--\n1 | 2", "line 1: a table"),
        ("# A\n<center>B</center>", "line 2: HTML"),
        ("```\nx\n```", "line 1: code"),
        ("A\nB 数", "front matter: line 2: the font lacks '数'"),
        ("\n", "no text"),
    ] {
        refused(&["--front", &file(&folder, "a.md", markdown)], cause);
    }
    refused(&["--chapters", "file", &file(&folder, "数.txt", HARD)], "the font lacks '数'");
}
