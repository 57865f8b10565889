//! Input that is slow, endless or failing.

use std::io::{self, Read};

use sudoku_dlx::{
    rules::Variant,
    text::{ReadError, ReadOptions, Reader, Record},
};

use super::{FIRST, SECOND, SOLVED, framed, grid, read, read_with, samples::samples};

/// Gives at most so many bytes a read.
struct Trickle<'b>(&'b [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// Repeats a text for ever, and counts the bytes.
struct Endless<'b>(&'b [u8], usize);

impl Read for Endless<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.1 % self.0.len();
        buffer
            .iter_mut()
            .zip(self.0[start..].iter().chain(self.0.iter().cycle()))
            .for_each(|(to, from)| *to = *from);
        self.1 += buffer.len();
        Ok(buffer.len())
    }
}

struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is on fire"))
    }
}

/// Is interrupted once, and then ends.
struct Silence(bool);

impl Read for Silence {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.0) { Err(io::ErrorKind::Interrupted.into()) } else { Ok(0) }
    }
}

/// The puzzle that `text` gives at a silence, before anything further is read.
fn at_silence(text: &str, options: ReadOptions) -> String {
    let mut input = text.as_bytes().chain(Silence(true)).chain(Endless(b" ", 0));
    let record = Reader::new(&mut input, options).next().unwrap().unwrap();
    assert_eq!(input.get_ref().1.1, 0, "{text}");
    record.puzzle.givens().to_string()
}

#[test]
fn a_whole_grid_waits_for_a_map_only_until_a_silence() {
    for text in [
        grid(FIRST, ".", "", "@"),
        grid(FIRST, "", ",", "@"),
        grid(FIRST, " ", "|", "|@|"),
        framed(FIRST, "0", [" ", " | ", "------+------\n"], "@"),
        grid(FIRST, "0", " ", "@") + "\n",
    ] {
        assert_eq!(at_silence(&text, ReadOptions::default()), FIRST);
    }
    // A writer that gives a line at a time has not fallen silent.
    let jigsaw = b"1400\n0000\n0003\n0300\nrggv\nrggv\nrryv\nyyyv\n";
    let records = Vec::from_iter(Reader::new(Trickle(jigsaw, 5), ReadOptions::default()));
    assert!(matches!(&records[..], [Ok(only)] if !only.puzzle.is_classic()), "{records:?}");
}

#[test]
fn the_size_of_reads_makes_no_difference() {
    for (input, _) in samples("", "expect").into_iter().chain(samples("bad", "why")) {
        for portion in [1, 7, 100] {
            assert_eq!(read_with(Trickle(&input, portion), ReadOptions::default()), read(&input));
        }
    }
}

#[test]
fn a_whole_line_is_yielded_without_waiting() {
    for text in [
        format!("{FIRST}\n"),
        format!("{FIRST} hard\r\n\r\n"),
        format!("{{\"puzzle\": \"{FIRST}\"}}\n"),
    ] {
        let mut reader = Reader::new(text.as_bytes().chain(Failing), ReadOptions::default());
        assert_eq!(reader.next().unwrap().unwrap().puzzle.givens().to_string(), FIRST);
        assert!(reader.is_drained(), "{text}");
        assert_eq!(reader.next().unwrap().unwrap_err().to_string(), "the disk is on fire");
        assert!(reader.next().is_none());
    }
}

#[test]
fn a_silence_ends_the_wait_for_the_next_line() {
    for board in [format!("12{}", ".".repeat(14)), ".".repeat(36), FIRST.into()] {
        let line = format!("{board}\n");
        assert_eq!(at_silence(&line, ReadOptions::default().keep_solutions()), board);
    }
    // A grid that is under way is not cut off.
    let text = grid(FIRST, ".", "", "@");
    let input = text.as_bytes()[..40].chain(Silence(true)).chain(&text.as_bytes()[40..]);
    assert_eq!(read_with(input, ReadOptions::default()), [FIRST]);
}

/// The records of these `parts`, with a silence after each but the last.
fn read_slowly(parts: &[&str], options: ReadOptions) -> Vec<String> {
    let mut input: Box<dyn Read + '_> = Box::new(parts[0].as_bytes());
    for part in &parts[1..] {
        input = Box::new(input.chain(Silence(true)).chain(part.as_bytes()));
    }
    let show = |outcome: Result<Record, ReadError>| match outcome {
        Ok(record) => record.puzzle.to_string(),
        Err(error) => format!("{}: {error}", error.line().unwrap_or(0)),
    };
    Reader::new(input, options).map(show).collect()
}

#[test]
fn a_silence_neither_ends_a_run_of_items_nor_joins_two_puzzles() {
    for (parts, count) in [
        ([".Shape~4x4\n.Cage~3~R1C1~R1C2\n", ".Thermo~R2C1~R2C2\n"], 1),
        ([".Shape~4x4\n.AntiKing\n\n", ".AntiKnight\n"], 2),
        ([".Shape~4x4\n", ".Shape~6x6\n"], 2),
        ([".~R1C1_1\n", ".~R1C1_2\n"], 2),
        ([".AntiKing\n", ".AntiKnight.~R1C1_1\n"], 2),
        ([".AntiKing.~R1C1_1\n", "variant: anti-king\n"], 1),
    ] {
        let found = read_slowly(&parts, ReadOptions::default());
        assert_eq!(found, read_slowly(&[&parts.concat()], ReadOptions::default()));
        assert!(found.len() == count && !found.iter().any(|own| own.contains(": ")), "{found:?}");
    }
    for text in [".~R1C1_1\n", ".AntiKing\n.~R1C1_1\n\n", ".AntiKing.~R1C1_1\n"] {
        assert_eq!(at_silence(text, ReadOptions::default()), format!("1{}", ".".repeat(80)));
    }
}

#[test]
fn a_line_that_continues_an_answered_puzzle_is_an_error() {
    let (line, rows) = (format!("{FIRST}\n"), grid(FIRST, ".", "", "@"));
    let (solution, marks) = (format!("Solution: {SOLVED}\n"), "123456789".repeat(9) + "\n");
    let other_marks = marks.repeat(8);
    let cases: [([&str; 2], u64); 9] = [
        ([".Shape~4x4\n", ".Cage~3~R1C1~R1C2\n"], 2),
        ([".Shape~4x4\n", "\n# why\n.AntiKing\n"], 4),
        ([".~R1C1_1\n.~R2C2_2\n", ".AntiKing\n"], 3),
        ([".Cage~3~R1C1\n", "~R1C2\n"], 2),
        (["1400\n0000\n0003\n0300\n", "rggv\nrggv\nrryv\nyyyv\n"], 5),
        (["24.......23....1\n", "0001021122312333\n"], 2),
        ([&line, "variant: diagonal\n"], 2),
        ([&rows, &solution], 10),
        ([&marks, &other_marks], 2),
    ];
    for (parts, number) in cases {
        let found = read_slowly(&parts, ReadOptions::default().keep_solutions());
        let start = format!("{number}: the line continues the puzzle before it");
        assert!(found.last().is_some_and(|own| own.starts_with(&start)), "{parts:?}: {found:?}");
    }
    // A one-line puzzle does not even wait for a silence.
    let input = line.as_bytes().chain(&b"variant: diagonal\n"[..]);
    let found = read_with(input, ReadOptions::default());
    assert!(matches!(&found[..], [_, late] if late.contains("continues")), "{found:?}");
}

#[test]
fn taking_parsed_records_in_bulk_changes_nothing() {
    let lines = format!("{FIRST}\n{SECOND}\n").repeat(75);
    let text = format!("{lines}1..4..1..1..4..1\n{lines}\n{}\n{lines}", grid(FIRST, ".", "", "@"));
    let reader = || Reader::new(text.as_bytes(), ReadOptions::default());
    let expected: Vec<_> = reader().map(Result::unwrap).collect();
    assert_eq!(expected.len(), 452);
    for most in [0, 1, 10, usize::MAX] {
        let (mut reader, mut records, mut longest) = (reader(), Vec::new(), 0);
        while let Some(record) = reader.next() {
            records.push(record.unwrap());
            let before = records.len();
            reader.take_parsed(most, &mut records);
            longest = longest.max(records.len() - before);
        }
        assert_eq!(records, expected);
        assert!((most.min(10)..=most).contains(&longest), "{longest} of {most}");
    }
}

#[test]
fn endless_records_are_refused_early() {
    for (start, unit, cause) in [
        ("", "1", "longer than"),
        ("", "1 ", "longer than"),
        ("", "\0", "binary data"),
        ("", "[", "nested deeper"),
        ("", "(", "nested deeper"),
        ("", "[\n", "nested deeper"),
        ("", "{\"a\":", "nested deeper"),
        ("", "<a>", "nested deeper"),
        ("[", "0,", "longer than"),
        ("[", "0,\n", "longer than"),
        ("[", "[],", "longer than"),
        ("[\"", "a", "longer than"),
        ("<a ", "bcdefgh\n", "longer than"),
        ("<a>", "b", "longer than"),
        ("<tr>", "<td>1234567\n", "longer than"),
    ] {
        let mut endless = Endless(unit.as_bytes(), 0);
        let found = read_with(start.as_bytes().chain(&mut endless), ReadOptions::default());
        assert!(matches!(&found[..], [only] if only.contains(cause)), "{unit:?}: {found:?}");
        assert!(endless.1 < 4 << 20, "{unit:?}");
    }
}

#[test]
fn deeply_nested_objects_are_read_in_time() {
    let nested = |start: &str, core: &str| read(start.repeat(40) + core + &"}".repeat(40));
    let empty = nested(r#"{"puzzle": "#, r#"{"a": 1}"#);
    assert_eq!(empty, ["1:1: the value stands where a puzzle should, but holds none"]);

    let start = format!(r#"{{"board": "{FIRST}", "next": "#);
    assert_eq!(nested(&start, &format!(r#"{{"board": "{FIRST}"}}"#)), [FIRST; 41]);

    let found = nested(&start, &format!(r#"{{"board": "{FIRST}", "a": [[1, 2], [3, 4]]}}"#));
    assert!(matches!(&found[..], [only] if only.contains("'next' tells of a rule")), "{found:?}");
}

#[test]
fn endless_collections_are_streamed() {
    for (start, unit) in [
        ("id,quiz,solution\n", format!("1,{FIRST},{SOLVED}\n")),
        ("[", format!("\"{FIRST}\",")),
        ("{\"all\":[", format!("{{\"solution\":\"{SOLVED}\",\"puzzle\":\"{FIRST}\"}},")),
        ("<all>", format!("<game data=\"{FIRST}\"/>")),
    ] {
        // Enough records to cross several cuts of a long line.
        let count = (2 << 20) / unit.len() + 100;
        let mut endless = Endless(unit.as_bytes(), 0);
        let reader = Reader::new(start.as_bytes().chain(&mut endless), ReadOptions::default());
        let first = FIRST.parse().unwrap();
        assert_eq!(
            reader.take(count).filter(|record| record.as_ref().unwrap().puzzle == first).count(),
            count
        );
        assert!(endless.1 < 4 << 20, "{unit}");
    }
}

#[test]
fn no_rule_is_lost_behind_many_that_the_puzzle_has() {
    let read = |known: usize, last: &str| {
        let lines = "variant: diagonal\n".repeat(known);
        format!(".Shape~4x4.Diagonal~1.Diagonal~-1\n{lines}{last}").parse::<sudoku_dlx::Puzzle>()
    };
    assert!(read(64, "").is_ok());
    for known in [63, 64, 65, 200] {
        assert!(read(known, "antiknight: true\n").is_err(), "after {known}");
    }
}

#[test]
fn a_late_rule_is_judged_as_in_a_file() {
    let options = || ReadOptions::default().variants(&[Variant::Diagonal]);
    let (puzzle, known) = (".AntiKing.~R1C1_1\n", "variant: anti-king diagonal\n");
    for (early, late, last, is_sound) in [
        (0, 1, "", true),
        (0, 64, "", true),
        (0, 65, "", false),
        (0, 200, "antiknight: true\n", false),
        (40, 24, "", true),
        (40, 25, "", false),
    ] {
        let (first, second) = (known.repeat(early) + puzzle, known.repeat(late) + last);
        let whole = format!("{first}{second}");
        for parts in [&[first.as_str(), second.as_str()][..], &[whole.as_str()][..]] {
            let found = read_slowly(parts, options());
            let faults = found.iter().filter(|own| own.contains(": ")).count();
            assert_eq!(faults, usize::from(!is_sound), "{early}, {late}: {found:?}");
        }
    }
}

#[test]
fn no_rule_of_a_collection_is_lost_behind_other_fields() {
    let with = |field: &str, last: &str| {
        read(format!(r#"{{"puzzles": ["{FIRST}", "{SECOND}"], {}{last}}}"#, field.repeat(300)))
    };
    let idle = r#""diagonal": false, "#;
    assert_eq!(with(idle, r#""antiknight": false"#), [FIRST, SECOND]);
    for (field, cause) in [(idle, "'antiknight' tells"), (r#""diagonal": true, "#, "more than 64")]
    {
        let found = with(field, r#""antiknight": true"#);
        assert!(found.len() == 2 && found.iter().all(|own| own.contains(cause)), "{found:?}");
    }
}

#[test]
fn a_streamed_collection_keeps_its_rules() {
    const COUNT: usize = 30_000;
    let puzzles =
        format!("\"puzzles\": [{}\"{FIRST}\"]", format!("\"{FIRST}\",\n").repeat(COUNT - 1));
    let tally = |first: &str, second: &str| {
        let found = read(format!("{{{first},\n{second}}}"));
        let refused = found.iter().filter(|own| own.contains("tells of a rule")).count();
        (found.iter().filter(|own| *own == FIRST).count(), refused)
    };
    for rule in [r#""variant": "diagonal""#, r#""options": {"diagonal": true}"#] {
        assert_eq!(tally(rule, &puzzles), (0, COUNT), "{rule}");
        assert_eq!(tally(&puzzles, rule), (COUNT, 1), "{rule}");
    }
    let plain = r#""variant": "classic""#;
    assert_eq!([tally(plain, &puzzles), tally(&puzzles, plain)], [(COUNT, 0); 2]);
}
