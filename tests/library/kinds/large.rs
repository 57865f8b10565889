//! Rules that are large enough for the engines to state them in another way.

use sudoku_dlx::{
    Board, Puzzle, Shape, Solver, Verdict,
    cover::{End, Engine},
    rules::{Machine, Or, Rule, Rules},
};

fn assert_count(puzzle: &Puzzle, expected: usize) {
    for &engine in Engine::ALL {
        let found = Solver::new().engine(engine).count(puzzle, None);
        assert_eq!(found.outcome.solutions, expected as u64, "{engine:?}");
    }
}

#[test]
fn a_piece_on_a_wide_board_is_counted_as_by_flooding() {
    // Bit 8 * row + column, with a column to spare between the rows.
    let is_one_piece = |&cells: &u32| {
        let grow =
            |piece: u32, _| (piece | piece << 1 | piece >> 1 | piece << 8 | piece >> 8) & cells;
        cells & 0x8080 == 0 && (0..14).fold(cells & cells.wrapping_neg(), grow) == cells
    };
    let pieces = Vec::from_iter((1..1 << 15).filter(is_one_piece));
    assert_count(&".Shape~2x7~2~Raw.ConnectedValues~~1".parse().unwrap(), pieces.len());
    let of_four = pieces.iter().filter(|piece| piece.count_ones() == 4).count();
    assert_count(&".Shape~2x7~2~Raw.ConnectedValues~~1~4".parse().unwrap(), of_four);
}

#[test]
fn a_machine_with_hundreds_of_states_is_counted_as_by_arithmetic() {
    let shape = Shape::raw(1, 5, 0..=9).unwrap();
    let leaves = |modulus: u32, rest: u32| -> Rule {
        let step = |&number: &u32, digit| Some((10 * number + digit) % modulus);
        Machine::new(shape, shape.cells().collect(), 0, step, |&it| it == rest).unwrap().into()
    };
    let puzzle =
        |rule| Puzzle::from(Board::empty(shape)).with_rules(Rules::new(shape, [rule]).unwrap());
    assert_count(&puzzle(leaves(211, 5)), (0..100_000).filter(|it| it % 211 == 5).count());
    let either = Or(vec![vec![leaves(211, 5)], vec![leaves(307, 5)]]);
    assert_count(
        &puzzle(either.into()),
        (0..100_000).filter(|it| it % 211 == 5 || it % 307 == 5).count(),
    );
}

#[test]
fn a_cutoff_holds_across_the_hand_over_from_backtracking() {
    let puzzle: Puzzle = ".Shape~4x4.ChaosConstruction.NoBoxes".parse().unwrap();
    let outcome = Solver::new().count(&puzzle, Some(1500)).outcome;
    assert_eq!((outcome.solutions, outcome.end), (1500, End::Cutoff));

    // Backtracking finds its solution, and stalls on the proof.
    let choice = ".Or.~R1C1_1_2_3_4_5.~R1C1_6_7_8_9.~R2C2_1.End";
    let givens = ".~R1C1_2~R1C9_6~R2C2_3~R2C4_5~R2C8_1~R3C3_4~R3C7_7~R4C2_1~R4C4_3~R4C6_8~R5C5_7~R6C4_9\
                  ~R6C5_1~R6C8_5~R7C1_7~R7C7_4~R8C2_8~R8C6_3~R8C8_9~R9C3_6~R9C9_2";
    let verdict = Solver::new().solve(&format!("{choice}{givens}").parse().unwrap());
    assert!(matches!(verdict, Verdict::Unique(_)), "{verdict:?}");
}

#[test]
fn a_machine_is_refused_on_a_longer_line_than_its_states_reach() {
    let shape = Shape::raw(1, 3, 1..=2).unwrap();
    let on_all_cells = |modulus: u32| {
        let step = |&sum: &u32, digit| Some((sum + digit) % modulus);
        let short =
            Machine::new(shape, shape.cells().take(2).collect(), 0, step, |_| true).unwrap();
        Rules::new(shape, [Machine { segments: vec![shape.cells().collect()], ..short }.into()])
    };
    assert!(on_all_cells(3).is_ok());
    assert!(on_all_cells(99).unwrap_err().to_string().ends_with("was made for 2"));
}
