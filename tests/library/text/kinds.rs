//! The many ways in which people write the same puzzles.

use sudoku_dlx::{Cell, Puzzle, Shape, text::ReadOptions};

use super::{FIRST, SECOND, SOLVED, assert_reads, framed, grid, patterned, read_with, rows};

fn assert_first(texts: impl IntoIterator<Item = String>) {
    assert_reads(texts.into_iter().map(|text| (text, vec![FIRST])));
}

fn assert_both(texts: impl IntoIterator<Item = String>) {
    assert_reads(texts.into_iter().map(|text| (text, vec![FIRST, SECOND])));
}

fn array(board: &str, hole: &str, template: &str, joint: &str) -> String {
    rows(board, hole, ", ", template).join(joint)
}

#[test]
fn lines_among_other_words() {
    let holes = ["0", "-", "_", "*", "x", "X", "?", " ", "·"].map(|hole| FIRST.replace('.', hole));
    let templates = [
        "12 @",
        "12. @",
        "#12 @",
        "Puzzle #3: @",
        "'@'",
        "\"@\",",
        "=\"@\"",
        "puzzle = \"@\";",
        "- @",
        "`@`",
        "@ 4.2 hard x-wing",
        "@;30;easy",
        "@#note",
        "@ [hard] (1, 2, 3, 4)",
        "@ $",
        "$,@",
        "@:$",
        "@ # was $",
        "https://example.org/play?@",
        "https://example.org/s/@/solve?v=1234567890123456789",
        "550e8400-e29b-41d4-a716-446655440000 @",
        "2021-03-14T10:00:00Z\t@",
        "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855 @",
        "1\n@\n",
        "1000\n@\n",
        "puzzle: @\nsolution: $\n",
        "Solution: $\nPuzzle: @",
        "[code]@[/code]",
        "solve(\"@\")",
        "@\nLösung: $",
    ];
    assert_first(
        holes
            .into_iter()
            .chain(templates.map(|line| line.replace('@', FIRST).replace('$', SOLVED))),
    );
}

#[test]
fn lines_with_separators() {
    let line =
        |hole, separator, template, joint| rows(FIRST, hole, separator, template).join(joint);
    assert_first([
        line("0", ",", "@", ","),
        line("", ",", "@", ","),
        line("0", " ", "@", " "),
        line(".", "", "@", " "),
        line(".", "", "@", "/"),
        line("0", "", "@", ","),
        line(".", "", "@", "|"),
        line("", ",", "@", ";"),
        line("", ",", "@", " "),
        line("", ", ", "@", " "),
        line("", "\t", "@", "\t"),
        line("0", ",", "@", " "),
        line(" ", "|", "|@|", ""),
        line(" ", "|", "|@|", " "),
        line("0", " ", "@", " / "),
        format!("Puzzle 7: {} (hard)", line("0", " ", "@", " ")),
        format!("easy,{}", line("0", ",", "@", ",")),
        format!("7 {} 1.2 easy hidden-single", line("0", ",", "@", ",")),
        format!(
            "id,{}\n7,{}",
            rows(SOLVED, "", "", "r#c1,r#c2,r#c3,r#c4,r#c5,r#c6,r#c7,r#c8,r#c9").join(","),
            line("", ",", "@", ",")
        ),
        format!("s = \"{}\"", line(".", "", "@", "\\n")),
    ]);
}

#[test]
fn plain_grids() {
    let styles = [
        ("-", "", "@"),
        ("_", " ", "@"),
        ("x", " ", "@"),
        ("*", "", "@"),
        ("-", ",", "@"),
        ("", ",", "@,"),
        ("0", ",", "@,"),
        ("0", ", ", "@"),
        ("", "\",\"", "\"@\""),
        ("", ",", "\"@\""),
        ("", ";", "@;;"),
        ("", "\t", "\t@"),
        ("", "|", "@"),
        ("", "|", "|@|"),
        (" ", " | ", "@"),
        (" ", "][", "[@]"),
        ("", " & ", "@ \\\\ \\hline"),
        (".", "", "\"@\","),
        (".", "", "  \"@\\n\" +"),
        (".", " ", "> @"),
        (".", "", "  - @"),
        (".", " ", "@  // row #"),
        ("0", " ", "[@]"),
        ("0", ", ", "  - [@]"),
        (".", "", "[@]"),
        ("0", ".0,", "@.0"),
        ("NaN", ",", "@"),
        ("0", ",", "@E+00"),
        ("0", ".000e+00 ", "@.000e+00"),
        (" ", "", "@"),
        (" ", " ", "@"),
        ("0", " ", "Row #: @"),
        ("·", " ", "@"),
        (".", "\t", "@"),
        ("0", "/", "@"),
        ("0", ":", "@"),
    ];
    assert_first(styles.map(|(hole, separator, template)| grid(FIRST, hole, separator, template)));
    assert_first([grid(FIRST, " ", " ", "@")
        .lines()
        .map(str::trim_end)
        .collect::<Vec<_>>()
        .join("\n")]);
}

#[test]
fn framed_grids() {
    assert_first([
        framed(FIRST, ".", ["", " ", "\n"], "@"),
        framed(FIRST, "0", [" ", "  ", "\n"], "@"),
        framed(FIRST, ".", ["", "!", "---!---!---\n"], "@"),
        framed(FIRST, "-", [" ", " | ", "------+-------+------\n"], "@"),
        framed(FIRST, "-", ["", "|", "-----------\n"], "@"),
        framed(FIRST, "-", ["", "|", "---|---|---\n"], "@"),
        framed(FIRST, ".", [" ", " | ", "- - - - - - - - - - -\n"], "@"),
        framed(FIRST, ".", [" ", " | ", ":-------+-------+-------:\n"], "| @ |"),
        framed(FIRST, ".", [" ", " | ", "|       |       |       |\n"], "| @ |"),
        framed(FIRST, " ", [" ", " | ", "------+-------+------\n"], "@"),
        framed(FIRST, " ", ["", "|", "+---+---+---+\n"], "|@|"),
        framed(FIRST, " ", ["  ", " | ", "+---------+---------+---------+\n"], "| @ |"),
        framed(FIRST, " ", [" │ ", " ║ ", "╠═══╪═══╬═══╣\n"], "║ @ ║\n╟───┼───╫───╢"),
        framed(FIRST, " ", [" | ", " || ", "++===+===++\n"], "|| @ ||"),
        framed(FIRST, "0", [",", " | ", ""], "@"),
        framed(FIRST, ".", [" ", " \x1b[2m|\x1b[0m ", ""], "@"),
        format!(
            ".-------.-------.\n{}'-------'-------'",
            framed(FIRST, ".", [" ", " | ", ""], "| @ |")
        ),
    ]);
}

#[test]
fn grids_with_labels() {
    let labelled = [
        ("  1 2 3 4 5 6 7 8 9", ".", " ", "$ @"),
        ("  A B C D E F G H I", "0", " ", "# @"),
        ("  1 2 3 4 5 6 7 8 9", ".", " ", "# @"),
        ("1 2 3 4 5 6 7 8 9", ".", " ", "@"),
        ("ABCDEFGHI", ".", "", "@"),
        ("", ".", "", "#: @"),
        ("", ".", " ", "r# | @ | r#"),
        ("", "0", " ", "#) @"),
        (",1,2,3,4,5,6,7,8,9", "", ",", "#,@"),
        ("Row,C1,C2,C3,C4,C5,C6,C7,C8,C9", "", ",", "R#,@"),
        ("0,1,2,3,4,5,6,7,8", "0", ",", "@"),
        ("a,b,c,d,e,f,g,h,i", "", ",", "@"),
        ("col1;col2;col3;col4;col5;col6;col7;col8;col9", "", ";", "Row #;@"),
        ("| |A|B|C|D|E|F|G|H|I|\n|-|-|-|-|-|-|-|-|-|-|", " ", "|", "|**#**|@|"),
        ("|1|2|3|4|5|6|7|8|9|\n|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|", " ", "|", "|@|"),
        ("My puzzle,,,,,,,,\n,,,,,,,,", "", ",", "@"),
        ("sep=;", "", ";", "@"),
        ("9", "0", " ", "@"),
        ("3 3", "0", " ", "@"),
        ("9x9", ".", "", "@"),
        ("--- 1 ---", ".", "", "@"),
        ("puzzle_001", ".", "", "@"),
        ("12/03/2021", "0", "", "@"),
        ("7.2/1.2/1.2", ".", "", "@"),
        ("Puzzle,Easy,,,,,,,", "", ",", "@"),
        ("2021", "0", "", "@"),
        ("No. 12345", "0", "", "@"),
        ("EASY", ".", "", "@"),
        ("---------", "-", "", "@"),
        ("ID: 123456789", "0", "", "@"),
        ("数独 1", ".", "", "@"),
        ("**************** Easy", ".", "", "@"),
    ];
    assert_first(labelled.map(|(header, hole, separator, row)| {
        format!("{header}\n{}", grid(FIRST, hole, separator, row))
    }));
    let header = "    A B C   D E F   G H I\n  +-------+-------+-------+\n";
    assert_first([".", " "].map(|hole| {
        header.to_owned() + &framed(FIRST, hole, [" ", " | ", "  +-------+\n"], "# | @ |")
    }));
}

#[test]
fn rising_givens_above_an_empty_column_are_no_labels() {
    let rest = "....4.7....65.1.....87...1.....6.........28.5..5.......4......3......6.2";
    let boards = ["12.....34", ".12....34", "1234.....", ".1234....", "123456789"]
        .map(|first| format!("{first}{rest}"));
    assert_reads(boards.iter().map(|board| (grid(board, "", ",", "@"), vec![&board[..]])));
}

#[test]
fn several_grids() {
    let styles = [
        (".", "", "@"),
        ("0", " ", "@"),
        ("", ",", "@"),
        ("", ",", "@,"),
        (" ", "|", "|@|"),
        ("0", ", ", "[@]"),
        (".", " ", "$ @"),
    ];
    let joints = ["", "\n", "========\n", "2\n", "# next\n", "Grid 02\n", "\n\n\n", "%\n"];
    assert_both(styles.iter().flat_map(|&(hole, separator, row)| {
        joints
            .map(|joint| [FIRST, SECOND].map(|board| grid(board, hole, separator, row)).join(joint))
    }));
    let [first, second, solved] = [FIRST, SECOND, SOLVED].map(|board| grid(board, "", ",", "@"));
    let banded = [FIRST, SECOND].map(|board| framed(board, ".", ["", " ", "\n"], "@"));
    assert_both([
        format!("{first},,,,,,,,\n{second},,,,,,,,\n,,,,,,,,\n"),
        format!(
            "Puzzle 1\n{first}\nSolution to puzzle 1:\n{solved}\nPuzzle 2 (one solution)\n{second}"
        ),
        format!("{first}\n{second}\nSolutions\n\nPuzzle 1\n{solved}\nPuzzle 2\n{solved}"),
        format!("{FIRST}\n{second}"),
        format!("{first}{SECOND}"),
        format!("{FIRST} {SECOND}"),
        format!("{FIRST}\nHard:\n{SECOND}"),
        format!("{FIRST}\n\nHard\n{SECOND}"),
        format!("Bad Homburg\n{FIRST}\nError analysis\n{SECOND}"),
        format!("Monday\n{FIRST}\nTuesday\n{SECOND}"),
        format!("{first}Notes\n{second}"),
        banded.join("\n"),
        banded.join("\n\n"),
        banded.concat(),
    ]);
    assert_reads([
        (grid(&patterned(4, 4), "", ",", "@") + &",".repeat(15), vec![&*patterned(4, 4)]),
        (format!("Solution:\n{solved}"), vec![SOLVED]),
        (format!("{first}\n{solved}"), vec![FIRST, SOLVED]),
    ]);
}

#[test]
fn a_file_may_hold_any_number_of_solutions_alone() {
    let labelled = format!("Solution\n{SOLVED}\n\n");
    assert_reads((1..=11).map(|count| (labelled.repeat(count), vec![SOLVED; count])));
}

#[test]
fn an_empty_row_or_column_is_part_of_its_grid() {
    let without = |is_cut: fn(usize) -> bool| -> String {
        FIRST.char_indices().map(|(index, cell)| if is_cut(index) { '.' } else { cell }).collect()
    };
    let boards = [
        without(|index| index < 9 || index % 9 == 0),
        without(|index| index > 71 || index % 9 == 8),
        without(|index| index / 9 % 4 == 0),
    ];
    let styles = [
        ("", ",", "@"),
        ("", ",", "@,"),
        ("", "\t", "@"),
        (" ", "|", "|@|"),
        ("", "|", "@"),
        ("-", "", "@"),
        ("_", " ", "@"),
    ];
    assert_reads(boards.iter().flat_map(|board| {
        styles.map(|(hole, separator, row)| {
            let text = [board, SECOND].map(|board| grid(board, hole, separator, row)).join("\n");
            (text, vec![board, SECOND])
        })
    }));
}

#[test]
fn datasets() {
    let tables = [
        ("solution,puzzle", "$,@"),
        ("id;Puzzle;Solution", "1;@;$"),
        ("\"name\",\"quiz\"", "\"a, \"\"b\"\"\",\"@\""),
        ("puzzle\tgrid\tanswer", "7\t@\t$"),
        ("rätsel,lösung", "@,$"),
        ("| id | puzzle |\n|---|---|", "| 1 | @ |"),
        ("Export of 2021-03-14\n\npuzzle,rating,", "@,4.2,"),
        ("puzzle", "@"),
        ("puzzle solution", "@ $"),
        ("id,state,puzzle", "3,$,@"),
        ("puzzle,solution", "@,n/a"),
    ];
    assert_both(tables.map(|(header, row)| {
        let rows = [FIRST, SECOND].map(|board| row.replace('@', board).replace('$', SOLVED));
        format!("{header}\n{}\n", rows.join("\n"))
    }));
    let [first, solved] = [FIRST, SOLVED].map(|board| array(board, "0", "[@]", ", "));
    assert_first([
        format!("id,puzzle,solution\n1,\"[{first}]\",\"[{solved}]\""),
        format!("1,\"[{first}]\",\"[{solved}]\""),
    ]);
}

#[test]
fn source_code_and_json() {
    let nested = |board, hole| format!("[{}]", array(board, hole, "[@]", ",\n"));
    let (first, solved, flat) =
        (nested(FIRST, "0"), nested(SOLVED, ""), array(FIRST, "0", "@", ",\n"));
    assert_first(
        ["null", "None", "\"\"", "'.'", "_", "-1", "\" \""].map(|hole| nested(FIRST, hole)),
    );
    assert_first([
        format!(
            "#include <stdio.h>\nint main() {{\n  /* it's {{ */ int grid[9][9] = {{\n{}}};\n  printf(\"%d\", f(1, 2));\n}}",
            array(FIRST, "0", "{@}", ", // row\n")
        ),
        format!("int[][] board = new int[][] {{ {} }};", array(FIRST, "0", "new int[] {@}", ",")),
        format!("let grid: [[u8; 9]; 9] = {first};"),
        format!("let grid = vec![{}];", array(FIRST, "0", "vec![@]", ",\n")),
        format!("import numpy as np\nboard = np.array({first}, dtype=int)\nprint(board)"),
        format!("[{}]", rows(FIRST, "0", ". ", "[@.]").join("\n ")),
        format!("grid = (\n{}\n)", array(FIRST, "0", "(@)", ",\n")),
        format!("A = [{}];", rows(FIRST, "0", " ", "@").join(";\n")),
        format!("m <- matrix(c({flat}), nrow = 9, byrow = TRUE)"),
        format!("[{flat}]"),
        first.replace(", ", ",\n  "),
        format!("[{}]", rows(FIRST, ".", "", "\"@\"").join(",\n")),
        format!("board = \"\"\"{}\"\"\"", grid(FIRST, ".", "", "@")),
        format!("{{\"grid\": \"{}\"}}", rows(FIRST, "0", " ", "@").join("\\n")),
        format!("{{{}}}", array(FIRST, "0", "\"row#\": [@]", ",\n")),
        format!(
            "{{\"solution\": {solved}, \"tags\": [\"a\", \"2021\"], \"times\": [1, 2, 3, 4, 5], \"puzzle\": {first}}}"
        ),
        format!(
            "{{\"newboard\": {{\"grids\": [{{\"value\": {first}, \"solution\": {solved}}}], \"seed\": 1234567890123456}}}}"
        ),
        format!(
            "const game = {{ id: '550e8400-1290-4104-1716-446655440000', puzzle: '{FIRST}', notes: {solved} }};"
        ),
        format!("puzzle = {first}\nsolution = {solved}"),
        format!("{{\"in\": \"{FIRST}\",\n\"out\": \"{SOLVED}\", \"v\": \"1.2.3\"}}"),
        format!("[[\"{FIRST}\", \"{SOLVED}\"]]"),
    ]);
    assert_both([
        format!("[\"{FIRST}\", \"{SECOND}\"]"),
        format!("[{first},\n{}]", nested(SECOND, "0")),
        format!(
            "{{\"puzzles\": [{{\"puzzle\": 1, \"grid\": {first}}}, {{\"puzzle\": 2, \"grid\": \"{SECOND}\"}}]}}"
        ),
        format!("{{\"easy\": [{flat}], \"hard\": [{}]}}", array(SECOND, "0", "@", ",")),
    ]);
}

#[test]
fn xml_and_html() {
    assert_first([
        format!(
            "<?xml version=\"1.0\"?>\n<!-- {SECOND} -->\n<a><id>12345678</id><game\n created=\"1600000000000\"\n data='{FIRST}'></game></a>"
        ),
        format!(
            "<sudoku><solution>{SOLVED}</solution><puzzle><![CDATA[{FIRST}]]></puzzle></sudoku>"
        ),
        format!("<sudoku>\n{}</sudoku>", grid(FIRST, "0", " ", "  <row>@</row>")),
        format!(
            "<grid>\n{}</grid>",
            grid(FIRST, "0", "\"/>\n<cell value=\"", "<row><cell value=\"@\"/></row>")
        ),
        format!(
            "<html><style>td {{ }}</style><h1>No. 1</h1><table>\n{}</table></html>",
            grid(FIRST, "&nbsp;", "</td>\n<td>", "<tr><td>@</td></tr>")
        ),
        format!("<pre>{}</pre>", grid(FIRST, ".", " ", "@").replace('5', "<b>5</b>")),
        format!("<p>{}</p>", grid(FIRST, ".", "", "@<br>")),
        format!("<all>\n<puzzle>{FIRST}</puzzle>\n<b\0 c\0=''></b\0></all\0\0\0>"),
    ]);
}

#[test]
fn mixed_sizes() {
    let boards = [
        patterned(2, 2),
        FIRST.into(),
        patterned(2, 3),
        patterned(4, 4),
        patterned(2, 4),
        patterned(2, 2),
        patterned(5, 5),
    ];
    let all = |write: &dyn Fn(&str) -> String, joint| {
        boards.iter().map(|board| write(board)).collect::<Vec<_>>().join(joint)
    };
    let mut texts =
        vec![all(&|board| board.into(), "\n"), all(&|board| format!("{board} 1.2"), "\n")];
    for (hole, separator, row) in
        [(".", "", "@"), ("0", " ", "@"), ("", ",", "@"), (" ", "|", "|@|"), ("-", "", "@")]
    {
        texts.push(all(&|board| grid(board, hole, separator, row), "\n"));
        texts.push(all(&|board| rows(board, hole, separator, row).join(" "), "\n"));
    }
    assert_reads(texts.into_iter().map(|text| (text, boards.to_vec())));
}

#[test]
fn alphabets() {
    let large = patterned(4, 4);
    let spell = |board: &str, symbols: &str| -> String {
        board
            .chars()
            .map(|cell| {
                cell.to_digit(36).map_or('.', |value| symbols.as_bytes()[value as usize - 1].into())
            })
            .collect()
    };
    let spellings = ["0123456789ABCDEF", "abcdefghijklmnop"].map(|symbols| spell(&large, symbols));
    let grids = spellings.iter().flat_map(|board| {
        [(".", ""), ("x", " "), ("", ",")]
            .map(|(hole, separator)| grid(board, hole, separator, "@"))
    });
    assert_reads(grids.chain(spellings.clone()).map(|text| (text, vec![&large])));
    assert_first([spell(FIRST, "ABCDEFGHI"), grid(&spell(FIRST, "ABCDEFGHI"), ".", "", "@")]);
    for symbols in ["COMPUTERS", "012345678"] {
        let options = ReadOptions::default().alphabet(symbols.parse().unwrap());
        for text in [spell(FIRST, symbols), grid(&spell(FIRST, symbols), ".", "", "@")] {
            assert_eq!(read_with(text.as_bytes(), options.clone()), [FIRST]);
        }
    }
}

#[test]
fn frames_and_fields_name_the_boxes() {
    let tall = patterned(3, 2);
    let cut = |row: &String| format!("{}|{}|{}\n", &row[..2], &row[2..4], &row[4..]);
    let barred: String = rows(&tall, ".", "", "@").iter().map(cut).collect();
    for text in [
        barred,
        format!("{{\"puzzle\": \"{tall}\", \"box\": [3, 2]}}"),
        format!("box,puzzle\n3x2,{tall}"),
    ] {
        assert_eq!(Ok(text.parse::<Puzzle>().unwrap().shape()), Shape::with_boxes(3, 2), "{text}");
    }
}

#[test]
fn a_sukaku_may_be_grouped_by_cell() {
    let cells: Vec<&str> = ["1.3...7..", "123456789", "....5...."].repeat(27);
    let whole: Puzzle = cells.concat().parse().unwrap();
    assert_eq!(whole.allowed(Cell::new(0, 0)).bits(), 0b100_0101);
    for text in [cells.join(" "), cells.chunks(9).map(|row| row.join(" ") + "\n").collect()] {
        assert_eq!(text.parse::<Puzzle>().unwrap(), whole);
    }
}

#[test]
fn pencil_marks_narrow_a_cell() {
    for first_row in ["12 2 34 4", "{1,2} 2 {3,4} 4", "12,2,34,4", "{12}2{34}4"] {
        let separator = [" ", ","]
            .into_iter()
            .find(|separator| first_row.contains(&format!("{separator}2{separator}")))
            .unwrap_or("");
        let rest = rows("1234341221434321", "", separator, "@")[1..].join("\n");
        let puzzle: Puzzle = format!("{first_row}\n{rest}").parse().unwrap();
        assert_eq!(puzzle.allowed(Cell::new(0, 2)).bits(), 0b1100, "{first_row}");
    }
}
