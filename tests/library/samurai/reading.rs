//! A samurai in each of its forms, whole and broken, and the other overlapping grids.

use std::io::Read;

use sudoku_dlx::{
    Board, Puzzle, Shape,
    rules::Variant,
    text::{Entry, Format, ReadOptions, Reader, Show, Writer},
};

use super::{dug, oracle, puzzle};

/// Each record, or its line and cause.
fn read_from(input: impl Read, options: &ReadOptions) -> Vec<Result<Puzzle, (u64, String)>> {
    let records = Reader::new(input, options.clone());
    records
        .map(|it| it.map(|it| it.puzzle).map_err(|it| (it.line().unwrap(), it.to_string())))
        .collect()
}

fn read(text: &str) -> Vec<Result<Puzzle, (u64, String)>> {
    read_from(text.as_bytes(), &ReadOptions::default())
}

fn as_samurai(text: &str) -> Vec<Result<Puzzle, (u64, String)>> {
    read_from(text.as_bytes(), &ReadOptions::default().variants(&[Variant::Samurai]))
}

/// Gives a few bytes at a time.
struct Trickle<'t>(&'t [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.by_ref().take(97).read(buffer)
    }
}

/// The rows of `values`, with this text for a hole, for a gap and between cells.
fn rows(values: &[u8], [hole, gap, joint]: [&str; 3]) -> Vec<String> {
    let cell = |at: usize| match values[at] {
        0 => if oracle::is_live(at) { hole } else { gap }.to_owned(),
        digit => digit.to_string(),
    };
    (0..21).map(|row| Vec::from_iter((21 * row..21 * (row + 1)).map(cell)).join(joint)).collect()
}

fn grids(values: &[u8]) -> Vec<String> {
    let grid = |corner| oracle::places(corner).map(|at| values[at].to_string()).collect();
    oracle::CORNERS.map(grid).into()
}

#[track_caller]
fn assert_fault(found: &[Result<Puzzle, (u64, String)>], line: u64, cause: &str) {
    let [Err(error)] = found else { panic!("{found:?}") };
    assert!(error.0 == line && error.1.contains(cause), "{error:?}");
}

#[test]
fn rows_are_read_however_their_gaps_are_written() {
    for values in [dug(1, 30), dug(3, 100)] {
        let expected = vec![Ok(puzzle(&values)); 2];
        for (hole, gap) in [".", "0", "-", "_", "*"]
            .into_iter()
            .flat_map(|hole| [".", "0", "-", " ", "", "#", "x", "*"].map(|gap| (hole, gap)))
        {
            for joint in ["", " ", ",", "\t", ";"] {
                let rows = rows(&values, [hole, gap, joint]);
                let trimmed =
                    Vec::from_iter(rows.iter().map(|row| row.trim_end_matches([' ', ','])));
                let banded = Vec::from_iter(rows.chunks(3).map(|band| band.join("\n")));
                for one in [rows.join("\n"), trimmed.join("\r\n"), banded.join("\n\n")] {
                    let text = format!("Samurai 1\n{one}\n\nSamurai 2\n{one}\n");
                    assert_eq!(read(&text), expected, "{text}");
                }
            }
        }
    }
}

#[test]
fn holes_may_be_blank_too() {
    let values = dug(4, 35);
    for signs in [
        ["", "", ","],
        ["", "-", ","],
        ["", "", "\t"],
        [" ", " ", " "],
        [" ", " ", ""],
        [" ", "-", ""],
        [" ", "#", " "],
    ] {
        let text = rows(&values, signs).join("\n");
        assert_eq!(read(&text), [Ok(puzzle(&values))], "{text}");
    }
}

#[test]
fn ragged_rows_may_follow_each_other_and_arrive_in_pieces() {
    let boards = [dug(5, 30), dug(6, 30), dug(7, 30)];
    let text =
        String::from_iter(boards.iter().map(|it| rows(it, [".", " ", ""]).join("\n") + "\n"));
    let expected = boards.map(|it| Ok(puzzle(&it)));
    assert_eq!(read(&text), expected);
    assert_eq!(read_from(Trickle(text.as_bytes()), &ReadOptions::default()), expected);
}

#[test]
fn a_line_has_441_places_or_369_cells_or_five_grids() {
    let values = dug(8, 30);
    let lines = [
        [".", "-", ""],
        ["0", "0", ""],
        [".", " ", ""],
        ["0", "#", ""],
        [" ", "-", ""],
        [".", "", ""],
    ];
    let lines = lines.map(|signs| rows(&values, signs).concat());
    assert_eq!(lines[0], puzzle(&values).to_string());
    let others = [
        grids(&values).concat(),
        format!("{values:?}"),
        format!("{:?}", Vec::from_iter(values.chunks(21))),
    ];
    for line in lines.into_iter().chain(others) {
        assert_eq!(read(&line), [Ok(puzzle(&values))], "{line}");
        assert_eq!(as_samurai(&line), [Ok(puzzle(&values))], "{line}");
    }
    let table = format!("variant,puzzle\nsamurai,{}\n", puzzle(&values));
    assert_eq!(read(&table), [Ok(puzzle(&values))]);
}

#[test]
fn five_puzzles_are_one_samurai_on_request() {
    let (values, other) = (dug(9, 40), dug(10, 40));
    let text = [grids(&values), grids(&other)].concat().join("\n");
    assert_eq!(as_samurai(&text), [Ok(puzzle(&values)), Ok(puzzle(&other))]);
    assert_eq!(read(&text).len(), 10);

    let mut own = grids(&dug(9, 100));
    own[2].replace_range(..1, "1");
    let cause = "the centre grid has 1 in its A1, where the top-left grid has 6";
    assert_fault(&as_samurai(&own.join("\n")), 3, cause);
    own[2].replace_range(..1, ".");
    assert_fault(&as_samurai(&own.join("\n")), 3, "has a blank in its A1");
    [0, 9, 18].into_iter().for_each(|at| own[2].replace_range(at..at + 3, "..."));
    assert_eq!(as_samurai(&own.join("\n")), [Ok(puzzle(&dug(9, 100)))]);
    assert_fault(&as_samurai(&own[..4].join("\n")), 4, "stop after 4 of the 5");

    // A bad grid costs one samurai, and the next starts in its place.
    let broken = as_samurai(&text[1..]);
    assert_fault(&broken[..1], 1, "80 cells");
    assert_eq!(broken[1..], [Ok(puzzle(&other))]);
}

#[test]
fn a_broken_samurai_gets_its_line_and_cause() {
    let changed = |signs, row: usize, change: &dyn Fn(&mut String)| {
        let mut rows = rows(&dug(11, 40), signs);
        change(&mut rows[row]);
        read(&rows.join("\n"))
    };
    let (spaces, dashes) = ([".", " ", ""], [".", "-", ""]);
    let short = changed(spaces, 2, &|row| _ = row.remove(0));
    assert_fault(&short, 3, "the row has 17 cells, but row 3 of a samurai has 18");
    assert_fault(&changed(dashes, 13, &|row| _ = row.remove(0)), 14, "the row has 20 cells");
    for signs in [spaces, dashes] {
        let stray = changed(signs, 16, &|row| row.replace_range(1..2, "q"));
        assert_fault(&stray, 17, "'q' in B17 of a samurai is neither");
    }
    let outside = changed(dashes, 1, &|row| row.replace_range(10..11, "7"));
    assert_fault(&outside, 2, "7 in K2 lies outside the five grids");
    let cut = rows(&dug(11, 40), spaces)[..20].join("\n");
    assert_fault(&read(&cut), 20, "the rows stop after 20 of the 21 rows of the samurai");
    assert_fault(
        &read(&puzzle(&dug(11, 40)).to_string()[1..]),
        1,
        "440 cells, a samurai needs 441",
    );
}

fn written(format: Format, show: Show, entry: &Entry<'_>) -> String {
    let mut text = Vec::new();
    Writer::new().show(show).write(format, entry, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn every_format_reads_back_with_no_flag() {
    let solution = puzzle(&dug(0, 100)).givens().clone();
    for values in [dug(12, 0), dug(12, 2), dug(12, 30), dug(12, 100)] {
        let puzzle = puzzle(&values);
        let entry = Entry::with_marks(&puzzle).solution(&solution);
        for &format in Format::ALL.iter().filter(|&&it| it != Format::Link) {
            let text = written(format, Show::Puzzle, &entry);
            assert_eq!(read(&text), [Ok(puzzle.clone())], "{text}");
            if puzzle.clue_count() < 369 {
                let text = written(format, Show::Both, &entry);
                let mut records =
                    Reader::new(text.as_bytes(), ReadOptions::default().keep_solutions());
                assert_eq!(
                    records.next().unwrap().unwrap().solution(),
                    Some(Ok(&solution)),
                    "{text}"
                );
            }
        }
        let error = Writer::new().write(Format::Link, &entry, &mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains("cannot hold a samurai"));
    }
}

/// The rows of grids at these `corners`, with a `gap` outside them.
fn layout(corners: &[(usize, usize)], gap: &str) -> String {
    let side = corners.iter().map(|&(top, left)| top.max(left) + 9).max().unwrap();
    let cell = |row: usize, column: usize| {
        let holds =
            |&(top, left): &_| (top..top + 9).contains(&row) && (left..left + 9).contains(&column);
        match (corners.iter().any(holds), (row * row + column) % 3) {
            (false, _) => gap.to_owned(),
            (true, 0) => ((row * 3 + row / 3 + column) % 9 + 1).to_string(),
            _ => ".".to_owned(),
        }
    };
    String::from_iter(
        (0..side).map(|row| String::from_iter((0..side).map(|it| cell(row, it))) + "\n"),
    )
}

#[test]
fn other_overlapping_grids_are_refused_and_never_one_large_board() {
    let layouts: [&[_]; _] = [
        &[(0, 0), (0, 3), (3, 0), (3, 3)],
        &[(0, 0), (6, 6)],
        &[(0, 0), (3, 3)],
        &[(0, 3), (3, 0), (3, 3), (3, 6), (6, 3)],
        &[(0, 3), (3, 12), (6, 6), (9, 0), (12, 9)],
        &[(0, 6), (6, 0), (6, 12), (12, 6)],
        &[(0, 0), (6, 6), (12, 12)],
    ];
    for (corners, gap) in
        layouts.into_iter().flat_map(|it| [".", "-", " ", "0"].map(|gap| (it, gap)))
    {
        let text = layout(corners, gap);
        assert_fault(&read(&text), 1, "overlapping 9x9 grids");
        if gap != " " {
            assert_fault(&read(&text.replace('\n', "")), 1, "overlapping 9x9 grids");
        }
    }
}

#[test]
fn a_layout_that_is_no_square_is_named_too() {
    let wide = layout(&[(0, 0), (0, 3)], ".");
    assert_fault(
        &read(&Vec::from_iter(wide.lines().take(9)).join("\n")),
        9,
        "overlapping 9x9 grids",
    );
}

#[test]
fn a_large_board_with_small_digits_still_reads_back() {
    let butterfly = layout(&[(0, 0), (3, 3)], ".");
    let twelve = ReadOptions::default().size(12).one(&butterfly).unwrap();
    let large = Board::from_values(Shape::of_size(21).unwrap(), &dug(13, 30)).unwrap().into();
    for puzzle in [twelve, large] {
        for &format in Format::ALL.iter().filter(|&&it| it != Format::Link) {
            let text = written(format, Show::Puzzle, &Entry::with_marks(&puzzle));
            assert_eq!(read(&text), [Ok(puzzle.clone())], "{text}");
        }
    }
    assert_eq!(read(&".".repeat(441))[0].as_ref().unwrap().shape().size(), 21);
}
