//! Variants in print. The boards have many solutions, which matters nothing to their drawing.

use sudoku_dlx::{
    Solver,
    print::{Book, Entry, Lettering, Picture, RulesLayer},
    text::Iss,
};

use super::{
    Sheet,
    book::{assert_margins, finest},
    sheet,
};

pub const EVERY_MARK: &str = ".Cage~12~R1C1~R1C2~R2C1.Thermo~R3C1~R3C2~R4C3.Arrow~R5C1~R6C1~R7C2\
    .WhiteDot~R9C1~R9C2.BlackDot~R8C1~R8C2.X~R1C8~R1C9.GreaterThan~R2C8~R2C9.Renban~R5C5~R5C6~R5C7\
    .Between~R7C5~R7C6~R7C7.Quad~R8C8~7.Sandwich~10~R4.XSum~C5~~20.LittleKiller~11~R1C3.Diagonal~1";

/// The pages of `book` with some copies of `puzzle`.
fn printed(mut book: Book, puzzle: &str, copies: usize) -> Vec<Sheet> {
    let (puzzle, mut pdf) = (Iss::parse(puzzle).unwrap(), Vec::new());
    let entry = Entry::new(puzzle.clone(), Solver::new().solve(&puzzle));
    (0..copies).for_each(|_| book.push(entry.clone()));
    book.write_pdf(&mut pdf).unwrap();
    sheet::read_pdf(&pdf)
}

/// The grid alone, and where a point of it is, in cells from the top left corner of the first.
fn alone(puzzle: &str) -> (Sheet, impl Fn((f32, f32)) -> (f32, f32)) {
    let page = sheet::read_pdf(&Picture::puzzle(&Iss::parse(puzzle).unwrap()).pdf()).remove(0);
    let [left, top, right, ..] = page.lines[0];
    let cell = (right - left) / 9.0;
    let round = move |length: f32| (length / cell * 10.0).round() / 10.0;
    (page, move |(x, y)| (round(x - left), round(y - top)))
}

#[test]
fn a_cage_is_outlined_within_its_cells_and_broken_for_its_total() {
    let (page, place) = alone(".Cage~17~R2C2~R2C3~R3C2");
    let outline: Vec<_> = page.shapes[0].0.iter().map(|&point| place(point)).collect();
    let corners = [(2.9, 1.1), (2.9, 1.9), (1.9, 1.9), (1.9, 2.9), (1.1, 2.9)];
    assert_eq!(outline, [&[(1.5, 1.1)], &corners[..], &[(1.1, 1.3)]].concat());
    assert_eq!(
        (page.words(), place((page.texts[0].left, page.texts[0].middle))),
        (vec!["17"], (1.1, 1.2))
    );
}

#[test]
fn labels_stand_where_their_rules_are() {
    let (page, place) = alone(EVERY_MARK);
    let at = |word| {
        let text = page.texts.iter().find(|text| text.text == word).unwrap();
        place(((text.left + text.right) / 2.0, text.middle))
    };
    let places = [(8.0, 0.5), (8.0, 8.0), (-0.5, 3.5), (4.5, 9.5), (3.6, -0.6)];
    assert_eq!(["X", "7", "10", "20", "11"].map(at), places);
    let [left, top, right, bottom] = page.extent();
    assert!(left >= 0.0 && top >= 0.0 && right < page.size.0 + 0.02 && bottom < page.size.1 + 0.02);
}

#[test]
fn walls_follow_the_regions() {
    let layout = "AAABACBBCCDBCDDD";
    let page = &printed(Book::new(), &format!(".Shape~4x4.NoBoxes.Jigsaw~{layout}"), 1)[0];
    let [left, top, right, _, wall] = page.lines[2];
    let at = |row: f32, column: f32| {
        (left + column * (right - left) / 4.0, top + row * (right - left) / 4.0)
    };
    let is_walled = |(x, y): (f32, f32)| {
        let covers = |it: &[f32; 5]| {
            (it[0] - 1.0..it[2] + 1.0).contains(&x) && (it[1] - 1.0..it[3] + 1.0).contains(&y)
        };
        page.lines.iter().any(|line| line[4] == wall && covers(line))
    };
    let region = |row: usize, column: usize| layout.as_bytes()[row * 4 + column];
    for (a, b) in (0..4).flat_map(|a| (1..4).map(move |b| (a, b))) {
        assert_eq!(is_walled(at(a as f32 + 0.5, b as f32)), region(a, b - 1) != region(a, b));
        assert_eq!(is_walled(at(b as f32, a as f32 + 0.5)), region(b - 1, a) != region(b, a));
    }
    assert!(!page.words().join(" ").contains("box"));
}

#[test]
fn what_cannot_be_drawn_is_listed() {
    let puzzle = ".AntiKnight.Cage~10~R1C1~R1C2.Cage~11~R1C2~R1C3.Thermo~R5C1~R7C7.Sum~9~R9C1~R9C9";
    let text = printed(Book::new(), puzzle, 1)[0].words().join(" ");
    for part in ["knight's move", "dashed cage", "B1 and C1", "A5 and G7", "A9 and I9"] {
        assert!(text.contains(part), "{part}: {text}");
    }
    let german = Lettering { words: "rules=Regeln.".parse().unwrap(), ..Lettering::default() };
    let text = printed(Book::new().lettering(german), puzzle, 1)[0].words().join(" ");
    for part in ["Regeln.", "knight's move", "dashed cage", "A9 and I9"] {
        assert!(text.contains(part) && !text.contains("Each row"), "{part}: {text}");
    }
    let puzzle = Iss::parse(puzzle).unwrap();
    assert_eq!(Picture::puzzle(&puzzle).unshown_rules().len(), 4);
    assert_eq!(RulesLayer::of(&puzzle.rules()).listed.len(), 2);
}

#[test]
fn a_variant_keeps_to_the_margins_and_the_least_sizes() {
    let book = |paper: &str| Book::new().paper(paper.parse().unwrap()).solutions(true);
    let large = book("letter").large_print(true);
    for (book, puzzle, least) in
        [(book("6x9in"), EVERY_MARK, 7.0), (large, ".Cage~17~R2C2~R2C3", 16.0)]
    {
        let pages = printed(book, puzzle, 3);
        let (size, width) = finest(&pages);
        assert!(size >= least && width >= 0.75, "{puzzle}: {size}, {width}");
        assert_margins(&pages, 36.0, 9.0);
    }
}

#[test]
fn the_layer_has_every_kind_of_mark_and_no_given() {
    let layer =
        RulesLayer::of(&Iss::parse(&format!("{EVERY_MARK}.Windoku.~R9C5_4")).unwrap().rules());
    let has = |part: &str, kinds: &str| {
        kinds.split(' ').all(|it| part.contains(&format!("class=\"{it} ")))
    };
    assert!(
        has(&layer.under, "shade diagonal thermo arrow line")
            && has(&layer.over, "cage line sign quad outside")
    );
    assert!(layer.over.contains(">12</text>") && !layer.over.contains(">4<"));
    assert_eq!(layer.reach, [0.9, 0.0, 0.9, 0.9]);
}
