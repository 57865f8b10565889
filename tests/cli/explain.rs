//! `sudoku explain`.

use serde_json::{Value, json};
use sudoku_dlx::{Cell, Shape};

use crate::{
    common::oracle,
    rate::{NESTED, XY_WING, flawed},
    run::{objects, sudoku},
};

#[test]
fn the_steps_end_in_the_rating() {
    let story = sudoku("explain", XY_WING).ok();
    let lines: Vec<&str> = story.lines().collect();
    assert_eq!(lines[0], format!("Puzzle {XY_WING}"));
    assert_eq!(
        lines[1],
        "1. Hidden single in a box (1.2): In box 2, 8 fits only in E2, so E2 is 8."
    );
    let end = format!(
        "Solved in {} steps. Rating 4.2, hard. Hardest technique: XY-wing.",
        lines.len() - 2
    );
    assert_eq!(lines[lines.len() - 1], end);
}

#[test]
fn next_gives_one_hint() {
    let hint = sudoku("explain --next", XY_WING).ok();
    assert_eq!(hint, "Hidden single in a box (1.2): In box 2, 8 fits only in E2, so E2 is 8.\n");
    assert_eq!(sudoku("explain --next", "1234341221434321\n").ok(), "already solved\n");
}

#[test]
fn a_program_can_follow_the_steps_to_the_solution() {
    for puzzle in [XY_WING, NESTED] {
        let mut board = oracle::values(puzzle);
        let steps = objects(&sudoku("explain --format jsonl", puzzle).ok());
        for placed in steps.iter().map(|step| &step["place"]).filter(|placed| !placed.is_null()) {
            let cell: Cell = placed["cell"].as_str().unwrap().parse().unwrap();
            board[Shape::CLASSIC.index_of(cell)] = placed["digit"].as_u64().unwrap() as u8;
        }
        assert!(oracle::solves(&board, &oracle::values(puzzle), (3, 3)));
    }
}

#[test]
fn candidates_are_refused_outside_jsonl() {
    let ran = sudoku("explain --candidates", XY_WING);
    assert!(ran.code == 2 && ran.stderr.contains("needs --format jsonl"), "{ran:?}");
}

#[test]
fn a_step_has_the_board_and_the_candidates_before_it() {
    let steps = objects(&sudoku("explain --candidates --format jsonl", XY_WING).ok());
    let index = |it: &Value| Shape::CLASSIC.index_of(it["cell"].as_str().unwrap().parse().unwrap());
    let has = |step: &Value, it: &Value| {
        step["candidates"][index(it)].as_array().unwrap().contains(&it["digit"])
    };
    let (mut board, mut removals) = (oracle::values(XY_WING), 0);
    for (step, next) in steps.iter().zip(&steps[1..]) {
        assert_eq!(oracle::values(step["board"].as_str().unwrap()), board);
        for removed in step["remove"].as_array().unwrap() {
            assert!(has(step, removed) && !has(next, removed), "{step}");
            removals += 1;
        }
        if let Some(digit) = step["place"]["digit"].as_u64() {
            board[index(&step["place"])] = digit as u8;
        }
    }
    assert!(removals > 0);
}

#[test]
fn a_board_marks_the_pattern_with_or_without_colour() {
    let plain = sudoku("explain --format pretty", XY_WING).ok();
    let shown = |title| plain.split("\n\n").find(|step| step.contains(title)).unwrap();
    insta::assert_snapshot!([shown("Hidden single"), shown("XY-wing (4.2)")].join("\n\n"));

    let coloured = sudoku("explain --color always", XY_WING).ok();
    assert_ne!(coloured, plain);
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
}

#[test]
fn a_board_has_the_regions_and_cages_of_its_puzzle() {
    let jigsaw = ".Shape~4x4.NoBoxes.Jigsaw~0001011122232333.~R1C1_3~R2C4_4~R3C3_2";
    let killer = ".Shape~4x4.Cage~6~R1C2~R1C3~R2C3.Cage~6~R1C4~R2C4.Cage~6~R3C1~R4C1~R4C2\
        .Cage~7~R1C1~R2C1.Cage~7~R2C2~R3C2~R3C3.Cage~8~R3C4~R4C3~R4C4";
    let board = |puzzle| {
        let hint = sudoku("explain --next --format pretty", puzzle).ok();
        Vec::from_iter(hint.lines().filter(|line| !line.is_ascii())).join("\n")
    };
    insta::assert_snapshot!([jigsaw, killer].map(board).join("\n\n"));
}

#[test]
fn a_flawed_puzzle_keeps_its_place() {
    let ran = sudoku("explain --next --format jsonl", format!("{XY_WING}\n{}", flawed()));
    let statuses: Vec<Value> = objects(&ran.stdout).iter().map(|it| it["status"].clone()).collect();
    assert_eq!(statuses[1..], ["no solution", "several solutions", "unreadable"]);
    assert_eq!(ran.code, 2);

    let ran = sudoku("explain --next --timeout 0.000000001", NESTED);
    assert_eq!((&*ran.stdout, ran.code), ("timeout\n", 3));
}

#[test]
fn a_draft_ends_in_the_candidates_left() {
    let draft = ".Shape~4x4.Cage~3~R1C1~R1C2.~R3C1_2";
    insta::assert_snapshot!(sudoku("explain", draft).ok());
    for options in ["--format pretty", "--key", "--nested"] {
        assert!(sudoku(&format!("explain {options}"), draft).ok().contains("candidates left"));
    }
    let end = objects(&sudoku("explain --format jsonl", draft).ok()).pop().unwrap();
    assert_eq!(end["status"], "several solutions");
    assert_eq!(end["candidates"].as_array().unwrap()[..3], [json!([1]), json!([2]), json!([3, 4])]);
}

#[test]
fn a_broken_draft_gets_the_rules_that_clash() {
    let draft = ".Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6.~R1C9_2~R9C9_7";
    for format in ["line", "pretty", "jsonl"] {
        let ran = sudoku(&format!("explain --format {format}"), draft);
        assert!(ran.stdout.contains("no solution: these clash: 2 in I1"), "{ran:?}");
        assert!(
            ran.code == 1 && ran.stdout.contains("the cage") && !ran.stdout.contains("thermom")
        );
    }
    let row = &objects(&sudoku("explain --format jsonl", draft).stdout)[0];
    assert_eq!(row["conflict"], ".Cage~3~R1C1~R1C2.~R1C9_2");
}

#[test]
fn key_leaves_out_removals_and_keeps_the_rating() {
    let killer = sudoku("create --variant killer --difficulty hard --seed 1", "").ok();
    let [all, key] = ["explain", "explain --key"].map(|it| sudoku(it, &killer).ok());
    assert!(key.lines().count() < all.lines().count() && key.contains("more left out"));
    assert_eq!(key.rsplit("Rating").next(), all.rsplit("Rating").next());
}

#[test]
fn a_key_path_tells_a_run_of_singles_as_one() {
    let puzzle = sudoku("create --size 4 --seed 1 -f line", "").ok();
    let solution = sudoku("solve -f line", &puzzle).ok();
    let told = sudoku("explain --key --notation r1c1", &puzzle).ok();
    let (title, body) = told.lines().nth(1).unwrap().split_once(": ").unwrap();
    let holes = Vec::from_iter(puzzle.match_indices('.').map(|(at, _)| at));
    assert!(title.starts_with(&format!("1-{}. Singles (", holes.len())), "{told}");
    let mut placed = Vec::from_iter(body.trim_end_matches('.').split(", "));
    placed.sort();
    let claim = |&at: &usize| format!("r{}c{}={}", at / 4 + 1, at % 4 + 1, &solution[at..=at]);
    assert_eq!(placed, Vec::from_iter(holes.iter().map(claim)));
}

#[test]
fn a_nested_step_holds_its_inner_chains() {
    let steps = objects(&sudoku("explain --nested --format jsonl", NESTED).ok());
    let step = steps.iter().find(|step| step["technique"] == "nested-chains").unwrap();
    let links = step["chains"].as_array().unwrap().iter().flat_map(|it| it.as_array().unwrap());
    let link = links.into_iter().find(|link| link["reason"] == "inner").unwrap();
    let inner = &step["inner"][link["inner"].as_u64().unwrap() as usize];
    let removal = serde_json::json!({"cell": link["cell"], "digit": link["digit"]});
    assert!(inner["remove"].as_array().unwrap().contains(&removal), "{inner}");
    assert!(step["details"].to_string().contains("Inner step 1 ("));
}

#[test]
fn all_lists_the_steps_on_offer_from_the_hint_up() {
    let steps = objects(&sudoku("explain --all --format jsonl", XY_WING).ok());
    assert_eq!(steps[0], objects(&sudoku("explain --next --format jsonl", XY_WING).ok())[0]);
    assert!(steps.len() > 10 && steps.iter().map(|step| step["rating"].as_f64()).is_sorted());
}

#[test]
fn r1c1_names_cells_in_steps_boards_and_messages() {
    let hint = sudoku("explain --next --format pretty --notation r1c1", XY_WING).ok();
    assert!(hint.contains("only in r2c5") && hint.contains(" c9\n") && hint.contains("\nr9 │"));
    for command in ["explain", "solve", "rate", "count", "check", "inspect"] {
        let ran = sudoku(&format!("{command} --notation r1c1"), format!("5{}", &XY_WING[1..]));
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains("r1c1 and r1c2"), "{command}: {said}");
    }
}
