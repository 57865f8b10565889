//! Symbols, other languages and other fonts.

use std::collections::BTreeSet;

use tempfile::tempdir;

use super::{
    HARD, Sheet,
    book::{file, words},
    pages, print, prose,
    variants::EVERY_MARK,
};
use crate::run::sudoku;

const SMALL: &str = "24.......23....1";

/// The texts of one character that is no digit.
fn letters(page: &Sheet) -> String {
    let is_letter = |it: &&str| it.chars().count() == 1 && it.parse::<u8>().is_err();
    page.words().into_iter().filter(is_letter).collect()
}

fn spelt(line: &str, symbols: &str) -> String {
    let symbol = |it: char| it.to_digit(10).and_then(|it| symbols.chars().nth(it as usize - 1));
    line.chars().map(|it| symbol(it).unwrap_or(it)).collect()
}

#[track_caller]
fn assert_refused(options: &[&str], input: &str, cause: &str) {
    let (ran, pages) = print("a.pdf", options, input);
    assert!(ran.code == 2 && ran.stderr.contains(cause) && pages.is_none(), "{ran:?}");
}

#[test]
fn letters_stand_in_the_grid_the_solution_and_the_rules() {
    let (wordoku, solution) = (spelt(HARD, "COMPUTERS"), sudoku("solve", HARD).ok());
    for (option, input) in [("--symbols", HARD), ("--alphabet", &wordoku)] {
        let pages = pages("a.pdf", &[option, "COMPUTERS", "--solutions"], input);
        assert_eq!(letters(&pages[0]), wordoku.replace('.', ""));
        assert_eq!(letters(&pages[1]), spelt(solution.trim(), "COMPUTERS"));
        assert!(prose(&pages[0]).contains("holds C, O, M, P, U, T, E, R and S once."));
    }
    for text in ["A-D", "A B C D", "A,B,C,D"] {
        assert_eq!(letters(&pages("a.svg", &["--symbols", text], SMALL)[0]), "BDBCA");
    }
}

#[test]
fn symbols_have_values_only_where_a_rule_needs_them() {
    let text = |rule: &str, more: &str| {
        let input = sudoku(&format!("create --size 6 --seed 1 --variant {rule}"), "").ok();
        prose(&pages("a.pdf", &["--symbols", "PLANET", more], &input)[0]).replace('\u{a0}', " ")
    };
    assert!(text("killer", "--solutions").contains("P = 1, L = 2, A = 3, N = 4, E = 5, T = 6."));
    let knights = text("anti-knight", "--solutions");
    assert!(knights.contains("different letters") && !knights.contains("digit"), "{knights}");
    assert!(text("diagonal", "--word=rules=Regeln.").contains("Regeln. (P, L, A, N, E and T)"));
}

#[test]
fn each_digit_has_a_shape_of_its_own() {
    let pages = pages("a.pdf", &words("--symbols shapes --solutions"), HARD);
    let outline = |points: &[(f32, f32)]| {
        let from_first = |it: &(f32, f32)| [it.0 - points[0].0, it.1 - points[0].1];
        Vec::from_iter(points.iter().map(from_first))
    };
    let drawn = pages[1].shapes.iter().filter(|it| it.0.len() > 2).map(|it| outline(&it.0));
    let drawn = Vec::from_iter(drawn.zip(sudoku("solve", HARD).ok().chars()));
    assert_eq!(drawn.len(), 81);
    for ((a, left), (b, right)) in drawn.iter().flat_map(|a| drawn.iter().map(move |b| (a, b))) {
        let mut pairs = a.as_flattened().iter().zip(b.as_flattened());
        assert_eq!(a.len() == b.len() && pairs.all(|(a, b)| (a - b).abs() < 0.1), left == right);
    }
    // The rules show all nine, and the grid has no digit.
    assert_eq!(
        pages[0].shapes.iter().filter(|it| it.0.len() > 2).count(),
        9 + HARD.replace('.', "").len()
    );
    assert_eq!(pages[0].words().iter().filter(|it| it.parse::<u8>().is_ok()).count(), 1);
}

#[test]
fn a_chapter_may_have_its_own_symbols() {
    let folder = tempdir().unwrap();
    let (kids, main) = (file(&folder, "Kids.txt", SMALL), file(&folder, "Main.txt", HARD));
    let options = |symbols| ["--chapters=file", "--chapter-symbols", symbols, &kids, &main];
    let pages = pages("a.pdf", &options("kids=WXYZ"), "");
    assert_eq!([letters(&pages[5]), letters(&pages[7])], ["XZXYW", ""]);
    assert_refused(&options("Adults=WXYZ"), "", "no chapter is called \"Adults\"");
}

#[test]
fn symbols_that_do_not_suit_are_refused() {
    for (symbols, cause) in [
        ("ABCDEFGH", "there are 8 symbols"),
        ("ABCDEFGHIJ", "there are 10 symbols"),
        ("CHOCOLATE", "'C' stands for two digits"),
        ("", "a symbol for each digit"),
        ("一二三四五六七八九", "the font lacks '一'"),
    ] {
        assert_refused(&["--symbols", symbols], HARD, cause);
    }
    assert_refused(&["--symbols", "shapes"], &super::patterned((4, 4)).0, "has 16 digits");
}

/// The list of words, with each Latin letter outside braces made Cyrillic.
fn translation() -> String {
    let line = |line: &str| {
        let ((name, english), mut is_place) = (line.split_once('=').unwrap(), false);
        let letter = |it: char| {
            is_place = it == '{' || is_place && it != '}';
            if it.is_ascii_alphabetic() && !is_place { 'ж' } else { it }
        };
        format!("{name} = {}\r\n", String::from_iter(english.chars().map(letter)))
    };
    sudoku("print --list-words", "").ok().lines().map(line).collect()
}

#[test]
fn a_book_can_be_translated_whole() {
    let folder = tempdir().unwrap();
    let listed = ".AntiKnight.Cage~10~R1C1~R1C2.Cage~11~R1C2~R1C3.Thermo~R5C1~R7C7.Sum~9~R9C1~R9C9\
        .Or.~R3C1_1.~R3C3_2.End.Whisper~4~R4C4~R4C5.Indexing~C~R2C1.~R8C8_1_2_3.SameValues~2~R6C1~R8C5";
    let input = [HARD, SMALL, EVERY_MARK, listed, &HARD[1..]].join("\n");
    let saved = format!("\u{feff}# Русский\r\n\r\n{}", translation());
    let list =
        file(&folder, "ru.txt", Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes)));
    for more in ["--chapters=level", "--chapters=file", "--symbols=АБВГДЕЁЗИ"] {
        let (ran, pages) =
            print("a.pdf", &["--words", &list, "--title=Ж", "--solutions", more], &input);
        assert!(!ran.stderr.contains("English"), "{ran:?}");
        let text = String::from_iter(pages.unwrap().iter().map(prose));
        assert_eq!(
            BTreeSet::from_iter(text.matches(|it: char| it.is_ascii_lowercase())),
            [].into()
        );
        assert!(text.contains("A9 жжж I9: ") && text.contains("ж4"), "{text}");
    }
}

#[test]
fn words_that_stay_in_english_are_named() {
    let folder = tempdir().unwrap();
    let list = file(&folder, "de.txt", "rules = \"Regeln.\"\nnumber=Nr.\nhard=Schwer");
    let (ran, pages) = print("a.pdf", &["--words", &list, "--word=hard=Zäh", "--solutions"], HARD);
    assert!(ran.stderr.ends_with("stay in English: solutions\n"), "{ran:?}");
    assert_eq!(pages.unwrap()[0].words()[1..4], ["Regeln.", "Nr. 1", "Zäh"]);
}

#[test]
fn no_word_can_take_a_rule_off_the_page() {
    for (word, cause) in [
        ("anti-knight=", "cannot be left out"),
        ("rules= \u{200b}", "cannot be left out"),
        ("sum-listed=Summe", "needs {total}"),
        ("whisper=W{gap} {gaps}", "has no value {gaps}"),
        ("and={most}", "needs {last}"),
    ] {
        assert_refused(&["--word", word], HARD, cause);
    }
    let folder = tempdir().unwrap();
    for (text, cause) in [
        ("easy=A\n\nLeicht", "w.txt: line 3: expected NAME=TEXT"),
        ("easy=A\reasy=B", "line 2: easy is replaced twice"),
        ("knight=A", "line 1: no word is called \"knight\""),
    ] {
        assert_refused(&["--words", &file(&folder, "w.txt", text)], HARD, cause);
    }
    let jigsaw = sudoku("create --size 5 --seed 1 --variant jigsaw", "").ok();
    let text = prose(&pages("a.pdf", &["--word", "rules=Mit Blöcken."], &jigsaw)[0]);
    assert!(text.contains("Each row and column") && text.contains("outlined region"), "{text}");
}

/// A TrueType font in which each of `characters`, in rising order, is one curved triangle.
fn true_type(characters: &str) -> Vec<u8> {
    let count = characters.chars().count() as i32;
    let glyph =
        [1, 0, 0, 500, 700, 2, 0, 0x0100, 0x0100, 0x0000, 0xfa00, 0xfa00, 0x0002, 0xbcfd, 0x4400];
    let group = |(it, id): (char, i32)| [0, it as i32, 0, it as i32, 0, id];
    let groups = Vec::from_iter(characters.chars().zip(1..).flat_map(group));
    let head = [
        [1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000].as_slice(),
        &[0; 10],
        &[500, 700, 0, 0, 0, 0, 0],
    ];
    let tables: [(&[u8; 4], Vec<i32>); 7] = [
        (
            b"cmap",
            [&[0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 12 * count, 0, 0, 0, count], &groups[..]]
                .concat(),
        ),
        (b"glyf", glyph.repeat(count as usize + 1)),
        (b"head", head.concat()),
        (b"hhea", [[1, 0, 800, -200].as_slice(), &[0; 13], &[count + 1]].concat()),
        (b"hmtx", [500, 0].repeat(count as usize + 1)),
        (b"loca", (0..count + 2).map(|index| index * glyph.len() as i32).collect()),
        (b"maxp", [[1, 0, count + 1].as_slice(), &[0; 13]].concat()),
    ];
    let bytes =
        |words: &[i32]| Vec::from_iter(words.iter().flat_map(|&it| (it as u16).to_be_bytes()));
    let (mut directory, mut data) = (bytes(&[1, 0, 7, 0, 0, 0]), Vec::new());
    for (tag, words) in tables {
        directory.extend(tag);
        directory.extend(bytes(&[
            0,
            0,
            0,
            12 + 7 * 16 + data.len() as i32,
            0,
            2 * words.len() as i32,
        ]));
        data.extend(bytes(&words));
    }
    [directory, data].concat()
}

#[test]
fn another_font_is_embedded_and_the_built_in_one_fills_its_gaps() {
    let folder = tempdir().unwrap();
    let font = file(&folder, "a.ttf", true_type("123456789א数独"));
    for name in ["a.pdf", "a.svg"] {
        let page = pages(name, &["--font", &font, "--title", "数独Ж"], HARD).remove(0);
        assert_eq!(page.words()[..2], ["数独", "Ж"]);
        assert_eq!(page.boards()[0].values, crate::common::oracle::values(HARD));
        let digit = page.texts.iter().find(|it| it.text == "5").unwrap();
        assert!((digit.right - digit.left - digit.size / 2.0).abs() < 0.02, "{digit:?}");
    }
    let cff = concat!(env!("CARGO_MANIFEST_DIR"), "/src/print/fonts/RobotoSlab-Bold.otf");
    assert_eq!(pages("a.pdf", &["--font", cff, "--bold-font", cff], HARD)[0].words()[0], "Sudoku");
    assert_refused(&["--font", &font, "--title", "字"], HARD, "the font lacks '字'");
    assert_refused(&["--font", &font, "--title", "א"], HARD, "runs from the right");
    for broken in [&b"no font"[..], &true_type("123")[..200]] {
        assert_refused(&["--font", &file(&folder, "b.ttf", broken)], HARD, "b.ttf: ");
    }
}
