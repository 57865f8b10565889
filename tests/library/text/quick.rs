//! The fast path finds what the general stages do, and no damage to a file makes either panic.

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};
use sudoku_dlx::{
    rules::Variant,
    text::{Pretty, ReadOptions, Reader},
};

use super::{FIRST, SECOND, SOLVED, grid, patterned};

/// Each `round` of eight has other options.
fn read(text: &[u8], is_quick: bool, round: usize) -> Vec<String> {
    let show =
        |outcome: Result<sudoku_dlx::text::Record, sudoku_dlx::text::ReadError>| match outcome {
            Ok(record) => format!(
                "{} {} {} {:?} {:?} {:?}",
                record.line,
                record.one_line,
                record.puzzle.givens(),
                record.puzzle.rules().list(),
                record.solution(),
                record.fields()
            ),
            Err(error) => error.report(""),
        };
    let options = ReadOptions::default().variants(&[Variant::AntiKing][..round / 2 % 2]);
    let options = if round % 2 == 1 { options.keep_solutions() } else { options };
    let options = if round % 8 >= 4 { options.keep_fields() } else { options };
    Reader::new(text, if is_quick { options } else { options.without_fast_path() })
        .map(show)
        .collect()
}

/// The arguments of ISS for the givens of a board in the `line` format.
fn givens(board: &str, size: usize) -> String {
    let clues = board.chars().enumerate().filter(|&(_, digit)| digit > '0');
    clues.map(|(at, digit)| format!("~R{}C{}_{digit}", at / size + 1, at % size + 1)).collect()
}

#[test]
fn damaged_lists_read_the_same_on_both_paths() {
    const PATCHES: [&str; 16] =
        ["", "0", "7", ".", " ", "\n", "\n\n", ",", "\"", "#", "A", "{", "}", ":", "\t", "\r\n"];
    type Style<'s> = (&'s str, &'s dyn Fn(&str) -> String);
    let styles: [Style<'_>; 21] = [
        ("", &|_| patterned(2, 3) + "\n"),
        ("", &|_| patterned(2, 4) + "\n"),
        ("", &|_| patterned(2, 5) + "\n"),
        ("", &|_| patterned(4, 4) + "\n"),
        ("", &|board| format!(".Diagonal~-1.Windoku.{}\n", givens(board, 9))),
        ("", &|board| format!(".Thermo~R1C1~R1C2.{}\r\n", givens(board, 9))),
        ("", &|_| format!(".Shape~6x6.{}\n", givens(&patterned(2, 3), 6))),
        ("", &|board| format!("{board}\n")),
        ("", &|board| format!("{board} 1.2 easy\r\n")),
        ("", &|board| format!("{board},{SOLVED}\n")),
        ("", &|board| grid(board, "0", " ", "@") + "\n"),
        ("", &|board| grid(board, ".", "", "@\r") + "\r\n"),
        ("", &|board| grid(board, "0", ",", "@") + "\n"),
        ("", &|board| grid(board, "", ",", "@") + "\n"),
        ("", &|board| grid(board, "", ",", "@\r") + "\r\n"),
        ("", &|board| format!("{}\n\n", Pretty::new(&board.parse().unwrap()))),
        ("", &|board| format!("{{\"puzzle\":\"{board}\",\"solution\":null}}\n")),
        ("puzzle;solution;note\n", &|board| format!("{board};;\"'=a; b\"\r\n")),
        ("id,puzzle,solution,extra\n", &|board| format!("7,{board},{SOLVED},x\n")),
        ("", &|board| {
            format!("{{\"puzzle\":\"{board}\",\"solution\":\"{SOLVED}\",\"clues\":30}}\n")
        }),
        ("", &|board| format!("{{\"id\": 1, \"quiz\": \"{board}\", \"extra\": \"x\"}}\n")),
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(24);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let mut failures = Vec::new();
    for (header, style) in styles {
        let text = header.to_owned() + &[FIRST, SECOND, FIRST, SECOND].map(style).concat();
        assert_eq!(read(text.as_bytes(), true, 0).len(), 4);
        for round in 0..400 {
            let (mut text, at) = (text.clone(), text.floor_char_boundary(below(text.len())));
            text.replace_range(
                at..text.ceil_char_boundary(at + below(2).min(round)),
                PATCHES[below(PATCHES.len()).min(round)],
            );
            let [quick, general] =
                [true, false].map(|is_quick| read(text.as_bytes(), is_quick, round));
            failures
                .extend((quick != general).then(|| format!("{text}\n{quick:?}\n{general:?}\n")));
        }
    }
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures[..failures.len().min(6)].concat()
    );
}

#[test]
fn damaged_blocks_never_panic() {
    const SIGNS: &[u8] = b"0123456789.av<>^~-_ \t\n\n\r,;|[]{}()\"#:=\\\xe2";
    let texts = [
        "4 4\n10 - - -\n3 7 - -\n- 9 - -\n4 6 - -\n1 1 1 1\n2 3 3 3\n2 4 4 4\n5 6 6 6\n",
        "1400\n0000\n0003\n0300\nrggv\nrggv\nrryv\nyyyv\n",
        "> > 10 <\nv 7 < <\n3 > > 9\n4 6 < <\n",
        ".Shape~4x4\n.Cage~3~R1C1~R1C2\n# why\n.~R4C4_1\n",
        "pzprv3\nsudoku\n4\n2 . . 4 \n. . . . \n. . . . \n. 3 1 . \n. . . . \n",
        "Variant: killer\n┌───┐\n│ . │\n└───┘\n.Shape~4x4.Cage~3~R1C1~R1C2\n",
        "  1 2 3 4\nA|1  |  4|\nB|   |1  |\nC|  1|   |\nD|4  |  1|\n",
        "# box 2x2\n1,,,4 ,,1, ,1,, 4,,,1\n2x2:1..4..1..1..4..1 https://example.org/p/1\n",
        "<table><tr><td>1<td><td><td>4<tr><td><td><td>1<td></table><p a='1..4..1..1..4..1'>",
        r#"{"grid": [[1,0,0,4],[0,0,1,0],[0,1,0,0],[4,0,0,1]], "lines": ["r1c1"], "rules": "a\nb"}"#,
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(25);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    for round in 0..10_000 {
        let mut text = texts[round % texts.len()].as_bytes().to_vec();
        for _ in 0..=below(4) {
            let (at, other) = (below(text.len() + 1), texts[below(texts.len())].as_bytes());
            let patch = if below(4) == 0 {
                &other[below(other.len())..]
            } else {
                &SIGNS[below(SIGNS.len())..][..below(2)]
            };
            text.splice(at..text.len().min(at + [0, 1, 1, 9][below(4)]), patch.iter().copied());
        }
        let options = ReadOptions::default().typed_rules_only(true);
        let options = if round % 3 == 0 { options.keep_fields().keep_solutions() } else { options };
        let count = std::panic::catch_unwind(|| Reader::new(&text[..], options).count());
        assert!(count.is_ok_and(|count| count > 0), "{:?}", String::from_utf8_lossy(&text));
    }
}
