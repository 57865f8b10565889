//! The reader of exact-cover problems.

use std::io::{self, BufReader};

use dlx_cover::{self as cover, Limits, OptionLine, Syntax};

use crate::search::{list, parse};

#[test]
fn reads_what_knuth_reads_and_more() {
    let text = b"\xef\xbb\xbf| caf\xe9\r\n\r\n A\tB 2:3|a-long-name |X Y\r\n  | aside\n\
        A B X:0 Y:0\nA a-long-name X:red Y:red\nX:red Y\na-long-name X:0\nB   X:red\na-long-name Y:red";
    let mut dropped = Vec::new();
    let problem = cover::read(&text[..], |line| dropped.push(line)).unwrap();
    assert_eq!((problem.primary_count(), problem.secondary_count(), dropped), (3, 2, vec![7]));
    assert_eq!(list(&mut problem.solver(), &Limits::none()), [[6, 9, 10]]);
    assert_eq!(problem.options()[3].as_str(), "B X:red");
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let cases: &[(&[u8], &str)] = &[
        (b"", "line 1: no items"),
        (b"a b a", "line 1: duplicate item \"a\""),
        (b"a | b | c", "line 1: the line of items has `|` twice"),
        (b"a | 2|b", "a secondary item cannot have a multiplicity"),
        (b"0|a", "upper bound of zero"),
        (b"3:2|a", "lower bound above its upper bound"),
        (b"x|a", "a multiplicity is one or two numbers"),
        (b"+1|a", "a multiplicity is one or two numbers"),
        (b"99999999999|a", "the multiplicity is too large"),
        (b"2|", "name is empty"),
        (b"2:3", "a name cannot hold"),
        (b"a\n\n|\na b", "line 4: unknown item \"b\""),
        (b"a\na a", "line 2: duplicate item \"a\" in one option"),
        (b"a | x\na x:1 x:1", "line 2: duplicate item \"x\" in one option"),
        (b"a\na:red", "line 2: primary item \"a\" cannot have a colour"),
        (b"a | x\na x:", "line 2: cannot read \"x:\": the colour is empty"),
        (b"a\na :x", "line 2: cannot read \":x\": the item's name is empty"),
        (b"a\na\x1b[2J", "line 2: this is not text"),
        (b"a\n\xff", "line 2: unknown item"),
        (b"a\na |x", "line 2: cannot read \"|x\": a cost is a bar and a whole number"),
        (b"a\na |-1", "line 2: cannot read \"|-1\": a cost"),
        (b"a\na |1.5", "line 2: cannot read \"|1.5\": a cost"),
        (b"a\na | 3", "line 2: cannot read \"|\": a cost"),
        (
            b"a\na |18446744073709551615 |1",
            "line 2: cannot read \"|1\": the option's cost is too large",
        ),
        (b"a b\ra\r\n\rc\r", "line 4: unknown item \"c\""),
    ];
    for (text, expected) in cases {
        let message = cover::read(*text, |_| ()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn names_may_be_any_bytes() {
    let count = |text: &[u8]| cover::read(text, |_| ()).unwrap().solver().count();
    assert_eq!(count(b"a b | x\na x:\xe9\nb x:\xe9"), 1);
    assert_eq!(count(b"a b | x\na x:\xe9\nb x:\xe8"), 0);
}

#[test]
fn an_endless_line_is_refused() {
    let error = cover::read(BufReader::new(io::repeat(b'a')), |_| ()).unwrap_err();
    assert!(error.to_string().contains("the line is too long"), "{error}");
}

#[test]
fn reads_costs_and_slashed_comments() {
    let problem = parse(b"// caf\xe9\na b//c // the items\n  //\na |3 b//c |4 // |5\na\n");
    let [first, second] = problem.options() else { panic!("two options") };
    assert_eq!((first.as_str(), first.cost(), second.cost()), ("a |3 b//c |4", 7, 0));
    assert_eq!(Vec::from_iter(first.items()), ["a", "b//c"]);
}

/// The items of each option.
fn items(text: &str, syntax: Syntax) -> Result<Vec<String>, String> {
    let problem =
        cover::read_as(text.as_bytes(), syntax, |_| ()).map_err(|error| error.to_string())?;
    let items = |option: &OptionLine| Vec::from_iter(option.items()).join(" ");
    Ok(problem.options().iter().map(items).collect())
}

#[test]
fn reads_a_matrix_however_it_was_saved() {
    let texts = [
        "101\n010",
        "1 0 1\n\n0 0 0\n0 1 0\n",
        "\u{feff}1,0,1\r\n0,1,0\r\n",
        "1, 0, 1,\n0, 1, 0,",
        "1;0;1\n0;1;0",
        "1\t0\t1\n0\t1\t0",
        "1|0|1\n0 | 1 | 0",
        "\"1\",\"0\",\"1\"\n\"0\",\"1\",\"0\"",
        "# savetxt\n1.00e+00 0.00e+00 1.00e+00\n0.0 1.0 0.0",
        "[[1,0,1],[0,1,0]]",
        "[\n [1, 0, 1],\n [\n  0,\n  1,\n  0\n ]\n]",
        "[[1 0\n  1]\n [0 1 0]]",
        "[1 0 1; 0 1 0]",
        "1 0 1\r0 1 0\r",
        "{\n {1, 0, 1},\n {0, 1, 0}\n};",
        "int m[2][3] = {{1, 0, 1},\n {0, 1, 0}};",
        "((1, 0, 1), (0, 1, 0))",
        "a,b,c\n1,0,1\n0,1,0",
        "A B C\n101\n010",
        "0,1,2\nTRUE,FALSE,TRUE\nFALSE,TRUE,FALSE",
        ",a,b,c\nx,1,0,1\ny,0,1,0",
        "3\n1 0 1\n0 1 0",
        "2 3\n1 0 1\n0 1 0",
        "#1,1,1\n1,0,1\n#1 1 1\n0,1,0",
        "[1 0 1\n 0 1 0]",
        "// costs\n1 0 1 |5\n0 1 0 |2 // cheap",
    ];
    for text in texts {
        for syntax in [Syntax::Auto, Syntax::Matrix] {
            assert_eq!(items(text, syntax).expect(text), ["1 3", "2"], "{text}");
        }
    }
}

#[test]
fn an_empty_text_is_no_matrix() {
    assert!(items("", Syntax::Auto).unwrap_err().starts_with("line 1: no items"));
}

#[test]
fn items_named_by_digits_are_no_matrix() {
    assert_eq!(items("0 1\n0\n1 0", Syntax::Auto).unwrap(), ["0", "1 0"]);
    assert_eq!(items("00 01\n00 01", Syntax::Auto).unwrap(), ["00 01"]);
    assert_eq!(items("10\n10", Syntax::Auto).unwrap(), ["10"]);
    assert_eq!(items("# a\n#\na", Syntax::Auto).unwrap(), ["#", "a"]);
    assert_eq!(items("1 0\n0 1", Syntax::Dlx).unwrap(), ["0 1"]);
    assert_eq!(items("1 0\n0 1", Syntax::Auto).unwrap(), ["1", "2"]);
}

#[test]
fn a_malformed_matrix_is_refused_with_its_line() {
    let cases = [
        ("1 0 1\n\n0 1", "line 3: this row's length is 2, but the first row's is 3"),
        ("#DIV/0!,0,1\n0,1,0", "line 1: cannot read \"#DIV/0!\""),
        ("1;0;1\n#BEZUG!;1;0", "line 2: cannot read \"#BEZUG!\""),
        ("1 0 1\n#N/A 1 0", "line 2: cannot read \"#N/A\""),
        ("4 3\n1 0 1\n0 1 0", "the matrix has 2 rows, but its first line says 4"),
        ("101\n0110", "line 2: this row's length is 4"),
        ("1 0 1\n0 2 0", "line 2: cannot read \"2\": a cell of a matrix is 0 or 1"),
        ("1,0,1\n0,,1", "line 2: cannot read \"\""),
        ("1 0 1\n0 0.5 1", "line 2: cannot read \"0.5\""),
        ("1 0 1\n0 1 0 |x", "line 2: cannot read \"|x\": a cost"),
        ("[[1,0],[0,1]] |5", "line 1: cannot read \"|5\": a cost must be on a line"),
        ("[[1,0],\n[0, |5\n1]]", "line 2: cannot read \"|5\": a cost must be on a line"),
        ("1 0 1\n0 1 0]", "line 2: cannot read \"]\""),
        ("[[1,0,1],\n[0,1,0]", "the matrix ends too soon"),
        ("[[1,0,1],[0,1]]", "line 1: this row's length is 2"),
    ];
    for (text, expected) in cases {
        for syntax in [Syntax::Auto, Syntax::Matrix] {
            let message = items(text, syntax).expect_err(text);
            assert!(message.contains(expected), "{text}: {message}");
        }
    }
}
