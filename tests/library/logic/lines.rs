//! Sums, whisper lines, renban lines and sandwiches, as a player reasons about them.

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};
use sudoku_dlx::{
    Board, Generator, Recipe, Shape,
    cover::Limits,
    logic::{Level, Position, Step, Technique},
    text::Iss,
};

use super::variants::check_step;
use crate::common::variant::Judge;

fn steps(text: &str) -> impl Iterator<Item = Step> + use<> {
    let mut position = Position::new(&Iss::parse(text).unwrap());
    std::iter::from_fn(move || position.next_step().inspect(|step| position.apply(step)))
}

/// A draft with many rules that one grid keeps, and about `givens` of its digits.
fn draft(size: usize, givens: usize, seed: u64) -> String {
    let recipe = Recipe::new(Shape::of_size(size).unwrap());
    let grid = Generator::new(recipe, seed).unwrap().puzzle(0).unwrap().solution;
    let (grid, mut random) = (grid.values(), Xoshiro256PlusPlus::seed_from_u64(seed));
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let name = |cell: usize| format!("~R{}C{}", cell / size + 1, cell % size + 1);
    let shape = format!(".Shape~{size}x{size}");
    let mut text = shape.clone();
    for kind in ["Whisper", "Whisper", "Whisper", "Renban", "Renban", "Arrow", "Sum"] {
        let lines = (0..300).filter_map(|_| {
            let mut cells = vec![below(grid.len())];
            for _ in 0..2 + below(4) {
                let last = cells[cells.len() - 1];
                let row = (last / size + below(3)).checked_sub(1).filter(|&it| it < size)?;
                let column = (last % size + below(3)).checked_sub(1).filter(|&it| it < size)?;
                cells.push(Some(row * size + column).filter(|it| !cells.contains(it))?);
            }
            let number = match kind {
                "Whisper" => format!("~{}", size.div_ceil(2) - usize::from(seed.is_multiple_of(5))),
                "Sum" => format!("~{}", cells.iter().map(|&cell| grid[cell]).sum::<u8>()),
                _ => String::new(),
            };
            Some(format!(".{kind}{number}{}", String::from_iter(cells.into_iter().map(name))))
        });
        text.extend(lines.filter(|it| Judge::new(&format!("{shape}{it}")).accepts(grid)).take(1));
    }
    for row in (0..size).filter(|_| below(3) == 0) {
        let is_crust = |&digit: &u8| digit == 1 || usize::from(digit) == size;
        let filling = grid[row * size..][..size].split(is_crust).nth(1).unwrap();
        text += &format!(".Sandwich~{}~R{}", filling.iter().sum::<u8>(), row + 1);
    }
    for cell in (0..givens).map(|_| below(grid.len())) {
        text += &format!(".{}_{}", name(cell), grid[cell]);
    }
    text
}

#[test]
fn every_step_on_lines_holds_in_every_solution() {
    let mut told = String::new();
    for seed in 0..70 {
        let text = if seed % 7 == 0 { draft(9, 34, seed) } else { draft(6, 3, seed) };
        let puzzle = Iss::parse(&text).unwrap();
        let board = |values: &Vec<u8>| Board::from_values(puzzle.shape(), values).unwrap();
        let solutions = Vec::from_iter(Judge::new(&text).solutions(usize::MAX).iter().map(board));
        assert!(!solutions.is_empty(), "{text}");
        let mut position = Position::new(&puzzle);
        let first = position.all_steps(&Limits::none()).unwrap();
        let mut check = |position: &Position, step: &Step| {
            check_step(position, step, &solutions);
            told += &step.to_string();
        };
        first.iter().for_each(|step| check(&position, step));
        for step in steps(&text) {
            check(&position, &step);
            position.apply(&step);
        }
    }
    for reasoning in [
        "differ, so they make",
        "(which differ)",
        "No digit is that far",
        "in turn, and",
        "The neighbours of",
        "between them, in",
        "it runs",
        "so it cannot do without",
        "lie side by side",
        "That takes",
        "around",
    ] {
        assert!(told.contains(reasoning), "{reasoning}");
    }
}

#[test]
fn a_sum_knows_which_of_its_cells_differ() {
    for (rule, cell, least) in [
        (".Arrow~R1C1~R1C2~R1C3~R1C4", "A1", 6),
        (".Arrow~R5C5~R4C4~R3C3~R2C2~R1C1", "E5", 7),
        (".Arrow~R4C4~R3C4~R4C3", "D4", 2),
        (".LittleKiller~23~R1C3", "B2", 6),
    ] {
        let mut position = Position::new(&Iss::parse(rule).unwrap());
        let step = position.next_step().unwrap();
        assert_eq!((step.technique(), step.rating().level()), (Technique::SumBounds, Level::Easy));
        position.apply(&step);
        let lowest = position.candidates(cell.parse().unwrap()).iter().next().unwrap();
        assert_eq!(lowest.get(), least, "{rule}");
    }
}

#[test]
fn each_kind_of_clue_is_put_in_words() {
    let drafts = [
        ".Arrow~R1C1~R1C2~R1C3~R1C4",
        ".Arrow~R1C1~R1C2~R1C3.Arrow~R1C1~R2C2~R3C3~R4C4",
        ".LittleKiller~23~R1C3",
        ".RegionSumLine~R1C1~R1C2~R1C3~R1C4",
        ".Whisper~5~R1C1~R1C2~R1C3~R2C4.~R1C1_7",
        ".Whisper~5~R1C1~R1C2~R1C3",
        ".Whisper~5~R1C1~R1C2~R1C3~R1C4~R1C5.~R1C8_2~R1C9_3",
        ".Renban~R1C1~R1C2~R1C3~R1C4~R1C5",
        ".Renban~R1C1~R1C2~R1C3.~R1C2_2",
        ".Sandwich~5~R1.~R1C1_9~R2C2_1",
        ".V~R1C1~R1C2",
        ".GreaterThan~R1C1~R1C2",
    ];
    let told = |text| {
        let easy = steps(text).take(2).filter(|step| step.rating().level() <= Level::Medium);
        let lines = easy.map(|it| format!("{} ({}): {it}\n", it.technique().title(), it.rating()));
        format!("{text}\n{}", String::from_iter(lines))
    };
    insta::assert_snapshot!(drafts.map(told).join("\n"));
}
