//! Strings that make no sense, or pass a limit.

use sudoku_dlx::text::Iss;

use super::dealer::{key_of_bytes, key_of_text};

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = Iss::parse(text).map(|_| ()).expect_err(&format!("{text:.200}")).to_string();
    assert!(error.contains(cause), "{text:.200}: {error:.200}");
}

fn regex(pattern: &str) -> String {
    format!(".Regex~{}", key_of_text(pattern))
}

/// An `NFA` of `count` states, which all accept, and in which each leads to those that `next` gives
/// for each of ten symbols. The first state starts.
fn machine(count: usize, next: impl Fn(usize, usize) -> Vec<usize>) -> String {
    let mut bits = format!("0011111001{:016b}{:016b}11000", 1, count - 1);
    for state in 0..count {
        let steps = |symbol| next(state, symbol).into_iter().map(move |to| (symbol, to));
        bits += &format!("{:08b}", (0..10).flat_map(steps).count());
        bits.extend((0..10).flat_map(steps).map(|(symbol, to)| format!("{symbol:04b}{to:016b}")));
    }
    format!(".NFA~{}", key_of_bytes(&bits))
}

fn cells(count: usize) -> String {
    (0..count).map(|at| format!("~R{}C{}", at / 9 % 9 + 1, at % 9 + 1)).collect()
}

#[test]
fn a_shape_that_cannot_be() {
    for (text, cause) in [
        (".Shape~9", "is not a size such as 9x9"),
        (".Shape~0x4", "each side must have 1 to 16 cells"),
        (".Shape~4x4~3", "fewer digits than a row or a column needs"),
        (".Shape~4x4~2-5", "from 0 or from 1"),
        (".Shape~4x4~0-16", "1 to 16 digits"),
        (".Shape~4x4~4~Cooked", "is not Sudoku or Raw"),
        (".Shape~4x4.Shape~4x6", "two different sizes"),
        (".Shape~4x4.RegionSize~5", "more cells than digits"),
        (".Shape~4x4~~Raw.RegionSize~4", "takes no size of region"),
        (".Shape~4x4~0-3.~R1C1_4", "a given from 0 to 3"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn a_rule_that_does_not_suit_its_board() {
    for (text, cause) in [
        (".Shape~4x4~~Raw.AntiKnight", "a raw board has none"),
        (".Shape~4x4~~Raw.Or.Sandwich~0~R1.End", "a raw board has none"),
        (".Shape~4x6.Diagonal~1", "needs a square board, not 4x6"),
        (".Shape~4x6.Sandwich~0~R5", "names row 5, which is off the 4x6 board"),
        (".Shape~4x4~5.FullRank~R1~1", "rows and columns that hold every digit"),
        (".Shape~9x9~0-8.GlobalEntropy", "is for the digits 1 to 9, not 0 to 8"),
        (".Shape~4x4.GlobalMod", "is for nine digits, not 4"),
        (".Shape~4x4~0-3.AntiTaxicab", "digits that start at 1"),
        (".Shape~9x9~0-9.Windoku", "a 9x9 board has no windows of 10 cells"),
        (".Doppelganger", "needs the digits 0 to 9"),
        (".Shape~4x4.RegionSize~3.ChaosConstruction", "cannot split 4x4 into regions of 3"),
        (".ChaosCount~R1C1", "needs a chaos construction"),
        (".ChaosConstruction.ChaosCount~R1C1~0~R1C2", "must be region cells"),
        (".ChaosConstruction.ChaosArrow~R1C1~0~CC1~CC2~-~CC3", "all begin with one cell"),
        (".ChaosConstruction.RegionSumLine~R1C1~R1C2", "needs fixed regions"),
        (".StrictXV.Or.X~R1C1~R1C2.~R1C1_1.End", "only one of some alternatives"),
        (".FullRankTies~any.FullRankTies~none", "is given in two ways"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn a_malformed_item() {
    for (text, cause) in [
        (".Thermo~R1C1~VA", "or one that a Var adds"),
        (".Var~A~~2.Thermo~VA1~VA3", "or one that a Var adds"),
        (".Var~a", "capital letters"),
        (".Var~A~~2.Var~A~~3", "adds the cells VA a second time"),
        (".Var~A~~2x17", "1 to 16 columns"),
        (".ConnectedValues~VA~1", "is not a group that a Var adds"),
        (".ConnectedValues~~10", "names 10, which is outside 1 to 9"),
        (".SameValues~2~R1C1~R1C2~R1C3", "3 cells do not make 2 equal sets"),
        (".EqualSum~R1C1~-", "a group with no cells"),
        (".EqualityCage~R1C1", "an even number of cells"),
        (".Lunchbox~3~R1C1~R1C2~R1C1", "names a cell twice"),
        (".LookAndSay~123~R1C1", "pairs of a count and a digit"),
        (".LookAndSay~1222~R1C1", "counts one digit twice"),
        (".SumLine~0~R1C1", "a total from 1 to 100"),
        (".NFA~B~_~R1C1", "is cut short"),
        (".NFA~~_~R1C1~-~R1C2", "cannot read a break"),
        (".NFA~!~_~R1C1", "is not in letters"),
        (".Or.~R1C1_1", "Or: it has no .End"),
        (".~R1C1_1.End", "no Or, And or Replicate for it to end"),
        (".Or.AntiKing.End", "AntiKing: it cannot stand in an Or"),
        (".And.Var~A.End", "Var: it cannot stand in an Or"),
        (".Replicate~D.Thermo~R1C8~R1C9.End", "moves R1C9 off the board"),
        (".Replicate~C~R9C9.~R1C1_1.End", "a target is not among the cells"),
        (".Var~A.Replicate~B.~VA_1.End", "VA is not among the cells that Replicate is on"),
        (".Replicate~B.Sandwich~0~R1.End", "cannot be replicated"),
    ] {
        assert_refused(text, cause);
    }
    for (pattern, cause) in [
        ("(1", "does not close a bracket"),
        ("1)", "closes a bracket that is not open"),
        ("[1", "ends too soon"),
        ("[3-1]", "runs backwards"),
        ("1{3,2}", "a repeat that is not like"),
        ("*", "has '*' in place of a digit"),
        ("0", "names 0, which is outside 1 to 9"),
    ] {
        assert_refused(&(regex(pattern) + "~R1C1"), cause);
    }
}

#[test]
fn a_string_past_a_limit() {
    let nested = |head: &str, count| head.repeat(count) + ".~R1C1_1_2" + &".End".repeat(count);
    assert!(Iss::parse(&nested(".Or", 32)).is_ok() && Iss::parse(".Var~A~~919").is_ok());
    for (text, cause) in [
        (nested(".Or", 33), "32 deep at most"),
        (".Replicate~D".repeat(30) + &".End".repeat(30), "200000 items"),
        (format!(".Or{}.End", ".~R1C1_1".repeat(200_000)), "200000 items"),
        (format!(".NFA~~_{}{}", "a".repeat(100_000), "~R1C1~".repeat(200)), "16 MB"),
        (".Var~A~~920".into(), "the limit is 1000"),
        (".Var~A~~99999999999x9".into(), "the limit is 1000"),
        (format!(".Thermo{}", cells(513)), "the limit is 512"),
        (regex(".*") + &cells(20_001), "the limit is 20000"),
        (regex("(){99999999}") + "~R1C1", "is too large"),
        (regex("(1{999}){999}") + "~R1C1", "65535 states"),
        (regex(&"(".repeat(99)) + "~R1C1", "nested over 32 deep"),
        (regex(&"1".repeat(100_001)) + "~R1C1", "100000 characters"),
    ] {
        assert_refused(&text, cause);
    }
}

#[test]
fn machines_that_take_too_long_to_unroll() {
    let scattering =
        machine(300, |state, symbol| vec![(7 * state + symbol) % 300, (state + 1) % 300]);
    assert!(Iss::parse(&format!("{scattering}~_{}~-~R1C1", cells(9))).is_ok());
    // Neither of these leaves a large diagram.
    assert_refused(&format!("{scattering}~_{}{}~R1C1", cells(9), "~-".repeat(19_000)), "too large");
    assert_refused(&format!("{scattering}~_{}", cells(2000)), "too large");
}
