//! Calcudoku and futoshiki from the command line.

use crate::run::sudoku;

/// Ids that Keen and Unequal made, each with its solution.
const IDS: [(&str, &str); 10] = [
    ("3:_aba_3a,s1m3a7m3", "231123312"),
    ("4:_a_7a5ba,a5a6d2m3s1m32s2", "1234431221433421"),
    (
        "6:__b_3a__a_6a_3aaba_aa__aa_3a_a5,s2m6a6s1m120a7d3s2m6s2m12d3s3a10d2a7",
        "562134316245234516653421145362421653",
    ),
    (
        "7:_aa_a_a_3a_3a_5a_aa__ba5__b_a_6a_a_a4__aa_a,m28m14m15m6m24m30m15m432m28m2m30m14m42m8m21m5m10m18m12m10m28",
        "4173526172563453142673467152764231562517432536471",
    ),
    (
        "9:b_a_6a_5a_12a__ab__a_baa_a_a_b__a_a4__ab_3aab__a_aa_4a__a_a_4aa_a_aa_4aa__a_,m96a10s1a12s5d3d2m48a11s4s3a6d4a13a9d3m504d2d2a9s4s4m105d2a15m18s6s1m72m30s2m12d2m16d2a11s3",
        "268154793826973541435691872389415267947826315152748936713589624574362189691237458",
    ),
    ("3:2,0,0,0,0,0,0,1,0,", "231123312"),
    ("4:3,0,0,0,0,1,0,0,0,0,0,0,0,2,1,0,", "3421213413424213"),
    ("4:0D,0,0,0,0D,0,0U,0L,0,0,0,0,0,0,0,0UL,", "3421213413424213"),
    (
        "7:1,4D,0R,0,2,0,0D,0,0R,0,0,0L,0,6,0,0L,0,2,0U,0R,0,0,0,0,0,0,0R,0,0,0,0,0,0,0,0,0,0UR,0UD,0U,5,0,0,0,0,0R,0,0R,0,5,",
        "1465237521347637526416174352753612426475134321765",
    ),
    (
        "5a:0D,0D,0,0,0,0U,0UR,0L,0D,0,0RD,0L,0RD,0UL,0,0U,0RD,0UL,0,4,0,0U,0R,0L,0,",
        "2415313425452315231431542",
    ),
];

#[test]
fn game_ids_are_solved_alone_and_in_a_list() {
    for (id, solution) in IDS {
        assert_eq!(sudoku("solve --format line", id).ok().trim(), solution, "{id}");
    }
    let list = IDS.map(|it| it.0).join("\r\n");
    assert_eq!(sudoku("solve --format line", list).ok().trim(), IDS.map(|it| it.1).join("\n"));
}

#[test]
fn every_format_reads_back_as_the_same_puzzle_or_is_refused() {
    for (id, _) in IDS {
        let line = sudoku("convert --format line", id).ok();
        for format in ["line", "pretty", "csv", "jsonl", "grid", "comma", "link"] {
            let written = sudoku(&format!("convert --format {format}"), id);
            if written.code == 0 {
                assert_eq!(sudoku("convert --format line", written.stdout).ok(), line, "{format}");
            } else {
                assert!(["grid", "comma", "link"].contains(&format), "{format} of {id}");
                assert!(written.stderr.contains("line, pretty, csv and jsonl"), "{written:?}");
            }
        }
        let checked = sudoku("check --solutions", sudoku("solve --format csv", id).ok()).ok();
        assert!(checked.contains("the solution is right"), "{checked}");
    }
}

#[test]
fn a_malformed_id_gets_its_line_and_cause() {
    for (id, cause) in [
        ("3:_a__cb,m6a8m2", "the walls of the Keen id do not fit a 3x3 board"),
        ("3:_a__cb_99999,m6a8m2", "the walls of the Keen id do not fit"),
        ("3:_a__cb_", "has 3 cages, but clues for 0"),
        ("3:_a__cb_,m6a8", "has 3 cages, but clues for 2"),
        ("3:_a__cb_,m6a8m2a1", "more clues than its 3 cages"),
        ("3:_a__cb_,m6x8m2", "cage at B1 is not a, s, m or d and a number"),
        ("3:_a__cb_,m6a8m99999999999", "is not a, s, m or d and a number"),
        ("3:_a__cb_,m6s8m2", "needs 2 cells for a difference"),
        ("3:_a_!cb_,m6a8m2", "\"!\" has no place in the walls"),
        ("3q:_a__cb_,m6a8m2", "\"q\" has no place in the parameters"),
        ("2:_5,a1a2a2a1", "size 2, outside 3 to 16"),
        ("6dn#123456", "random seed"),
        ("3:0,0L,0,0,0,0,0,0,", "has 8 cells, but a 3x3 board has 9"),
        ("3:0,0L,0,0,0,0,0,0,0,0,", "more than the 9 cells"),
        ("3:0L,0,0,0,0,0,0,0,0,", "in A1 of the Unequal id has a sign that leaves the board"),
        ("3:0,4L,0,0,0,0,0,0,0,", "in B1 of the Unequal id is outside 0 to 3"),
        ("3:0,0L,0X,0,0,0,0,0,0,", "has a sign other than U, R, D or L"),
        ("3:0,0L,,0,0,0,0,0,0,", "in C1 of the Unequal id is no number"),
        ("3:0R,0L,0,0,0,0,0,0,0,", "A1 and B1 each greater than the other"),
        ("3a:0R,0,0,0,0,0,0,0,0,", "a bar from A1 to B1, but none back"),
    ] {
        let ran = sudoku("solve", format!("{}\n{id}\n", IDS[0].0));
        assert!(ran.code != 0 && ran.stderr.contains("<stdin>:2:"), "{id}: {ran:?}");
        assert!(ran.stderr.contains(cause), "{id}: {}", ran.stderr);
    }
}

#[test]
fn a_broken_cage_says_what_its_own_operation_makes() {
    let ran = sudoku("check --solutions", "3:_aba_3a,s1m3a7m3 321132213");
    assert!(ran.stdout.contains("must multiply to 3, but they make 2"), "{ran:?}");
    assert!(ran.stdout.contains("must add up to 7, but they make 8"), "{ran:?}");
}

#[test]
fn a_numbered_list_of_cells_is_no_id() {
    let line = "4:3,0,0,4,0,0,0,0,0,0,0,0,3,0,0,0";
    assert_eq!(sudoku("convert --format line", line).ok(), "3..4........3...\n");
}

#[test]
fn pretty_draws_targets_and_signs() {
    let frame = |id| sudoku("convert --format pretty", id).ok();
    assert!(frame("3:_a_aa_aa,a3m3m18s1").starts_with("Variant: calcudoku\n┌3+ "));
    let futoshiki = frame("4:1,0,0,0,0,0L,0,0,0,0,0U,0L,0,0,0,2,");
    assert!(futoshiki.contains("│ . < .   .   . │\n│         ∧     │"), "{futoshiki}");
}

#[test]
fn a_link_to_keen_or_unequal_is_its_id() {
    for (id, solution) in IDS {
        let game = if id.ends_with(',') { "unequal" } else { "keen" };
        let page = format!("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/{game}.html");
        for id in [id.to_owned(), id.replace(',', "%2C")] {
            assert_eq!(sudoku("solve -f line", format!("{page}#{id}")).ok().trim(), solution);
        }
    }
}

#[test]
fn the_name_of_the_board_says_that_there_are_no_boxes() {
    let (id, solution) = IDS[1];
    assert_eq!(sudoku("solve --variant calcudoku -f line", id).ok().trim(), solution);
    let square = "1234234134124123";
    assert_eq!(sudoku("check", square).code, 1);
    assert_eq!(sudoku("check --variant futoshiki", square).code, 0);
}

#[test]
fn a_solution_is_drawn_without_boxes() {
    let drawn = sudoku("solve -f pretty", IDS[1].0).ok();
    assert_eq!(drawn.lines().nth(1), Some("│ 1 2 3 4 │"), "{drawn}");
    assert!(!drawn.contains('┼'), "{drawn}");
}

#[test]
fn cages_are_symmetric_whatever_their_operations() {
    let puzzle = sudoku("create --variant calcudoku --size 6 --symmetry rotate180 --seed 2", "");
    assert!(sudoku("inspect", puzzle.ok()).ok().contains("rotate180"));
}

#[test]
fn a_draft_with_no_boxes_is_finished_with_cages_or_signs() {
    let draft = ".Shape~4x4.NoBoxes.~R1C1_1";
    for kind in ["calcudoku", "futoshiki"] {
        let finished = sudoku(&format!("create --from - --add {kind} --seed 1"), draft).ok();
        assert_eq!(finished.matches("~R1C1_1").count(), 1, "{finished}");
        assert_eq!(sudoku("count --engine dlx", &finished).ok(), "1\n");
        assert_eq!(sudoku(&format!("create --from - --add {kind}"), ".Shape~4x4.~R1C1_1").code, 2);
    }
    assert_eq!(sudoku("create --from - --add region-sum", draft).code, 2);
}
