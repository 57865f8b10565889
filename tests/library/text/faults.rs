//! Bad input: each fault is named, and costs only its own record.

use sudoku_dlx::{
    Board, Shape,
    text::{ReadOptions, Reader},
};

use super::{FIRST, SECOND, SOLVED, assert_reads, framed, grid, patterned, read, read_with, rows};

#[test]
fn a_fault_is_named_with_its_place() {
    let (short, small) = (&FIRST[..80], patterned(2, 2));
    let commas = grid(FIRST, "", ",", "@");
    assert_reads([
        (format!("**{FIRST}**"), vec!["1:82: 85 cells, a 9x9 puzzle needs 81"]),
        (
            rows(FIRST, "0", ",", "@,@").join(","),
            vec!["1:289: 162 cells, a 12x12 puzzle needs 144"],
        ),
        (format!("{short},{SOLVED}"), vec!["1:81: 80 cells, a 9x9 puzzle needs 81"]),
        (format!("{} {SOLVED}", &FIRST[..30]), vec!["1:31: 30 cells, a 9x9 puzzle needs 81"]),
        (
            format!("{FIRST}\n{}\n{SECOND}", &FIRST[..30]),
            vec![FIRST, "2:31: 30 cells, a 9x9 puzzle needs 81", SECOND],
        ),
        (format!("{FIRST}\n53..7"), vec![FIRST, "2:6: 5 cells, a 9x9 puzzle needs 81"]),
        (
            format!("{short}?"),
            vec!["1:81: '?' in column 81 is neither a digit nor this grid's blank"],
        ),
        (
            format!("{small}\n{}\n{small}", &small[1..]),
            vec![&small, "2:16: 15 cells, a 4x4 puzzle needs 16", &small],
        ),
        (
            format!("puzzle,solution\n,{SOLVED}\n{FIRST},"),
            vec!["2:1: the puzzle field holds no puzzle", FIRST],
        ),
        (
            format!("{{\"puzzle\": null}}\n{{\"puzzle\": \"{FIRST}\"}}"),
            vec!["1:12: the puzzle field holds no puzzle", FIRST],
        ),
        (
            format!("{{\"puzzle\": \"{short}\n{{\"puzzle\": \"{FIRST}\"}}"),
            vec!["1:93: 80 cells, a 9x9 puzzle needs 81", FIRST],
        ),
        (
            "[[0,0,1,2],[1,2,0,0],3[0,0,0,0],[0,0,0,0]]".into(),
            vec!["1:23: the row has 1 cell, the other rows have 4"],
        ),
        (
            "[[0,0,1,2],[1,2,0,0],[0,3(4),0,0],[0,0,0,0]]".into(),
            vec!["1:22: the row has 5 cells, the other rows have 4"],
        ),
        (format!("[\"{FIRST}\","), vec![FIRST, "1:1: the bracket that opens here is never closed"]),
        (
            format!("<a><b c=\"{FIRST}\"/><b c=\"53.."),
            vec![FIRST, "1:94: the tag that opens here is never closed"],
        ),
        (
            commas.replace("6,,,1,9", "6,,1,9"),
            vec!["2:12: the row has 8 cells, the other rows have 9"],
        ),
        (commas.replace("6,,,1,9", "6,,,12,9"), vec!["2:5: 12 in cell 4 is outside 1 to 9"]),
        (
            commas.replace("6,,,1,9", "6,,,one,9"),
            vec!["2:5: 'one' in column 5 is neither a digit nor this grid's blank"],
        ),
        (
            commas.clone() + "1,,,,,,,,\n",
            vec!["10:1: the grid that starts on line 1 has 10 rows of 9 cells"],
        ),
        (
            format!("1{}\n", " 0".repeat(16)).repeat(17),
            vec![
                "1:1: no Sudoku has size 17: sizes run from 4 to 49 and must split into boxes; the nearest are 16 and 18",
            ],
        ),
        (
            format!("{FIRST}\n123\n{SECOND}"),
            vec![FIRST, "2:4: 3 cells, a 9x9 puzzle needs 81", SECOND],
        ),
        (
            format!("{{\"puzzle\": 5.3e+80, \"solution\": \"{SOLVED}\"}}"),
            vec!["1:12: the puzzle was rounded to scientific notation, so its cells are lost"],
        ),
        (
            commas.repeat(2) + &commas[..36],
            vec![
                FIRST,
                FIRST,
                "21:12: the file ends after 3 of the 9 rows of the grid that starts on line 19",
            ],
        ),
        (commas.replacen("7,,,,", "7", 1), vec!["1:8: the row has 5 cells, the other rows have 9"]),
        (
            format!(
                "{}|\n{}|\n{}",
                "| ".repeat(9),
                "|---".repeat(9),
                &grid(FIRST, " ", "|", "|@|")[20..]
            ),
            vec!["10:20: the file ends after 8 of the 9 rows of the grid that starts on line 3"],
        ),
        (
            "123456789".repeat(81).replacen('5', "4", 1),
            vec!["1:5: '4' is neither a hole nor the pencil mark that belongs in this position"],
        ),
        (
            format!("{FIRST}\nhello world\n{SECOND}"),
            vec![
                FIRST,
                "2:1: the line stands among one-line puzzles, but is none; start it with # if it is a comment",
                SECOND,
            ],
        ),
        ("\nDear diary\n".into(), vec!["2:1: there is no puzzle in this text"]),
        (format!("{FIRST}\n\0\n{SECOND}"), vec![FIRST, "2:1: binary data, not text"]),
    ]);
}

#[test]
fn a_record_that_is_no_puzzle_keeps_its_place() {
    // In the texts `@` is a puzzle, and in the places `!` is an error.
    for (text, places) in [
        ("NaN\n@\nnull\n@\nhello", "!@!@!"),
        ("53..7\n@", "!@"),
        (r#"[null, "@", NaN, "@", null]"#, "!@!@!"),
        (r#"[".Lunchbox", "@"]"#, "!@"),
        ("puzzle\n@\n\"\"\n@", "@!@"),
        ("id,puzzle\n1,@\n2\n3,@\nx4", "@!@!"),
        ("id,puzzle\n1,@\n,\n3,@\nThat is all", "@@"),
        ("{\"id\": 1}\n{\"puzzle\": \"@\"}\nnull\n{\"puzz", "!@!!"),
        (r#"[{"puzzle": "@", "cages": [[1, 2]]}, {"puzzle": "@", "cages": []}]"#, "!@"),
    ] {
        let found = read(text.replace('@', FIRST));
        let place = |record: &String| if record == FIRST { '@' } else { '!' };
        assert_eq!(found.iter().map(place).collect::<String>(), places, "{text}: {found:?}");
    }
}

/// Asserts that `text` gives one error, between the two sound puzzles.
#[track_caller]
fn assert_one_fault(text: &str, failures: &mut Vec<String>) {
    let found = read(text);
    if !(found.len() == 3 && found[0] == SECOND && found[1].contains(": ") && found[2] == SECOND) {
        failures.push(format!("{}\n{found:?}\n", &text[text.len() / 3..2 * text.len() / 3]));
    }
}

#[test]
fn a_broken_grid_costs_only_itself() {
    type Style<'s> = &'s dyn Fn(&str) -> String;
    let styles: [Style<'_>; 8] = [
        &|board| grid(board, ".", "", "@"),
        &|board| grid(board, "0", " ", "@"),
        &|board| grid(board, "", ",", "@"),
        &|board| grid(board, " ", "|", "|@|"),
        &|board| grid(board, ".", " ", "Row #: @"),
        &|board| format!("[\n{}]\n", grid(board, "0", ", ", "[@],")),
        &|board| framed(board, ".", [" ", " | ", "------+-------+------\n"], "@"),
        &|board| framed(board, " ", [" ", " | ", "+-------+-------+-------+\n"], "| @ |"),
    ];
    let mut failures = Vec::new();
    for (style, joint) in
        styles.iter().flat_map(|style| ["\n", "Next\n"].map(|joint| (style, joint)))
    {
        let lines: Vec<String> = style(FIRST).lines().map(|line| format!("{line}\n")).collect();
        for (index, line) in lines.iter().enumerate() {
            let Some(digit) = line.rfind(|own: char| own.is_ascii_digit() && own != '0') else {
                continue;
            };
            let replace =
                |with: &str, length| format!("{}{with}{}", &line[..digit], &line[digit + length..]);
            let separator =
                [", ", " ", ",", "|"].iter().find_map(|own| line[..digit].strip_suffix(own));
            let cut = format!("{}{}", separator.unwrap_or(&line[..digit]), &line[digit + 1..]);
            for broken in [String::new(), line.repeat(2), replace("S", 1), replace("77", 1), cut] {
                let text = [&lines[..index].concat(), &broken, &lines[index + 1..].concat()]
                    .map(String::as_str)
                    .concat();
                assert_one_fault(&[style(SECOND), text, style(SECOND)].join(joint), &mut failures);
            }
        }
    }
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures.iter().step_by(failures.len() / 8 + 1).cloned().collect::<String>()
    );
}

#[test]
fn options_refuse_other_sizes() {
    let options = ReadOptions::default().shape(Shape::of_size(6).unwrap());
    let refusal = "1:1: the puzzle is 9x9, but 6x6 was asked for";
    assert_eq!(read_with(FIRST.as_bytes(), options), [refusal]);
}

#[test]
fn a_report_shows_the_line_safely() {
    let text = rows(FIRST, ".", "\t", "@").join("\n").replacen('3', "\x1b", 1);
    let error = Reader::new(text.as_bytes(), ReadOptions::default()).next().unwrap().unwrap_err();
    let report = r"a\n.txt:1:3: '\u{1b}' in column 3 is neither a digit nor this grid's blank
  line 1 | 5\t\u{1b}\t.\t.\t7\t.\t.\t.\t.
         |    ^";
    assert_eq!(error.report("a\n.txt"), report);
}

#[test]
fn parsing_takes_exactly_one_board() {
    let refusal = |text: &str| text.parse::<Board>().unwrap_err().to_string();
    assert_eq!(
        refusal(&format!("{FIRST}\n{SECOND}")),
        "one puzzle is expected, but another starts on line 2"
    );
    assert_eq!(
        refusal("12 12 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1"),
        "the puzzle has pencil marks, which a board cannot hold"
    );
}

#[test]
fn a_word_beside_one_digit_is_a_title_only_above_a_whole_grid() {
    for separator in [",", ";", "\t"] {
        let [first, second] = [FIRST, SECOND].map(|board| grid(board, "", separator, "@"));
        let rest = first.split_once('\n').unwrap().1;
        for (row, column) in [("one,,,,7,,,,", 1), ("5,,,,Seven,,,,", 6)] {
            let row = row.replace(',', separator);
            let found = read(format!("{row}\n{rest}\n{second}"));
            assert!(found[0].starts_with(&format!("1:{column}: '")), "{found:?}");
            assert_eq!(found[1..], [SECOND]);
            assert_reads([
                (format!("{row}\n{first}"), vec![FIRST]),
                (format!("{row}\n\n{first}"), vec![FIRST]),
                (format!("{row}\n{first}{row}\n{second}"), vec![FIRST, SECOND]),
                (format!("{row}\n{first}\n{row}\n{second}"), vec![FIRST, SECOND]),
                (format!("{row}\n{FIRST}\n{SECOND}"), vec![FIRST, SECOND]),
            ]);
        }
    }
}

#[test]
fn cells_that_state_their_places_must_fill_a_board() {
    let cause = "1:1: the rows and columns of these cells make no whole board; list each cell once, holes too";
    for [row, column] in [["row", "col"], ["y", "x"]] {
        let list = |places: &[usize]| {
            let cell = |&at: &usize| {
                let value = FIRST[at..=at].replace('.', "0");
                format!(r#"{{"{row}": {}, "{column}": {}, "value": {value}}}"#, at / 9, at % 9)
            };
            format!("[{}]\n{SECOND}", Vec::from_iter(places.iter().map(cell)).join(", "))
        };
        let all = Vec::from_iter(0..81);
        let given = Vec::from_iter((0..81).filter(|&at| &FIRST[at..=at] != "."));
        assert_reads([
            (list(&all), vec![FIRST, SECOND]),
            (list(&given), vec![cause, SECOND]),
            // As many as a 5x5 has cells.
            (list(&given[..25]), vec![cause, SECOND]),
            (list(&[&all[..80], &[0]].concat()), vec![cause, SECOND]),
        ]);
    }
    let moves = [r#"{"row": 0, "col": 2, "value": 4}"#; 20].join(", ");
    assert_reads([(format!(r#"{{"grid": "{FIRST}", "moves": [{moves}]}}"#), vec![FIRST])]);
}
