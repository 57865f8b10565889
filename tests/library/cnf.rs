//! The formulas that we write, judged by an independent SAT solver.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use sudoku_dlx::{
    Engine, Generator, Puzzle, Recipe, Solver,
    cover::{Builder, Problem, Random},
    text::{Cnf, Dlx, Iss},
};

/// The models of a formula on its `first` variables, each as those that hold, counted from 0.
fn models(text: &str, first: usize) -> Vec<Vec<usize>> {
    let numbers = |line: &str| Vec::from_iter(line.split(' ').map(|it| it.parse::<i64>().unwrap()));
    let mut lines = text.lines().skip_while(|line| line.starts_with("c "));
    let header = numbers(lines.next().unwrap().strip_prefix("p cnf ").unwrap());
    assert_eq!(header[1], lines.clone().count() as i64);
    let mut solver = BasicSolver::default();
    let all = Vec::from_iter((0..header[0]).map(|_| Lit::new(solver.new_var_default(), true)));
    for mut clause in lines.map(numbers) {
        assert_eq!(clause.pop(), Some(0));
        let literal = |&it: &i64| all[it.unsigned_abs() as usize - 1].apply_sign(it > 0);
        solver.add_clause_reuse(&mut clause.iter().map(literal).collect());
    }
    let mut found = Vec::new();
    while solver.solve_limited(&[]) == lbool::TRUE {
        let holds = |at: usize| solver.value_lit(all[at]) == lbool::TRUE;
        found.push(Vec::from_iter((0..first).filter(|&at| holds(at))));
        let mut other = (0..first).map(|at| all[at].apply_sign(!holds(at))).collect();
        solver.add_clause_reuse(&mut other);
    }
    found.sort();
    found
}

/// The boards that a puzzle's formula allows, read by its comments, in order.
pub fn boards(text: &str) -> Vec<Vec<u8>> {
    let digit = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        ["c", _, cell, digit] if cell.starts_with('r') => digit.parse::<u8>().ok(),
        _ => None,
    };
    let digits = Vec::from_iter(text.lines().filter_map(digit));
    let board = |model: Vec<usize>| model.into_iter().map(|at| digits[at]).collect();
    models(text, digits.len()).into_iter().map(board).collect()
}

fn formula(problem: &Problem<usize>) -> String {
    let mut text = Vec::new();
    problem.write_cnf(&mut text, |label| format!("option\n{label}")).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_formula_has_the_solutions_of_its_problem() {
    let mut solvable = 0;
    for mut random in (0..500).map(|seed| Random::new(seed, 0)) {
        let (primary, options, mut builder) =
            (1 + random.below(4), random.below(18), Builder::with_colours());
        for item in 0..primary {
            let min = [1, 1, 0, 2, 3][random.below(5)];
            let max = (min + [0, 0, 1, 2][random.below(4)]).max(1);
            builder.primary_times(min..=max, [item]).unwrap();
        }
        builder.secondary(10..14).unwrap();
        for label in 0..options {
            let (own, other) = (random.below(primary), random.below(14));
            let more = (other != own && (other < primary || other >= 12)).then_some(other);
            let coloured = [10, 11 + own % 2].map(|item| (item, random.below(2)));
            let coloured = coloured.into_iter().filter(|&(item, _)| Some(item) != more);
            builder.coloured_option(label, [own].into_iter().chain(more), coloured).unwrap();
        }
        let (problem, mut expected) = (builder.build(), Vec::new());
        let mut solver = problem.solver().engine(Engine::Dlx).unwrap();
        expected.extend(solver.solutions().map(|it| Vec::from_iter(it.into_iter().copied())));
        expected.sort();
        assert_eq!(models(&formula(&problem), options), expected, "{problem:?}");
        solvable += usize::from(!expected.is_empty());
    }
    assert!(solvable > 100, "{solvable}");
}

#[test]
fn large_multiplicities_are_exact_and_stay_small() {
    let choose = |times, options| {
        let mut builder = Builder::new();
        builder.primary_times(times, [()]).unwrap();
        (0..options).for_each(|label| builder.option(label, [()]).unwrap());
        formula(&builder.build())
    };
    for (times, count) in [(26..=26, 27), (25..=26, 378), (26..=u32::MAX, 28), (28..=30, 0)] {
        assert_eq!(models(&choose(times, 27), 27).len(), count);
    }
    assert!(choose(2500..=2600, 5000).lines().count() < 20 * 5000);
}

#[test]
fn a_puzzle_without_its_solution_has_a_model_only_if_it_has_another() {
    let puzzle = Generator::new(Recipe::default(), 5).unwrap().puzzle(0).unwrap().puzzle;
    for (puzzle, others) in [(puzzle, 0), ("1...............".parse::<Puzzle>().unwrap(), 71)] {
        let solution = Solver::new().count(&puzzle, Some(1)).solution.unwrap();
        let found = boards(&Cnf::new(&puzzle).unwrap().without(&solution).to_string());
        assert!(found.len() == others && !found.contains(&solution.values().to_vec()));
    }
}

#[test]
fn rules_too_large_for_a_matrix_are_refused() {
    let cells = String::from_iter((0..81).map(|at| format!("~R{}C{}", at / 9 + 1, at % 9 + 1)));
    let weights = |shift: usize| (0..81).map(move |at| (at + shift) % 81 + 20);
    let solution = Generator::new(Recipe::default(), 5).unwrap().puzzle(0).unwrap().solution;
    let sum = |shift| {
        let terms = weights(shift).zip(solution.values());
        let total: usize = terms.map(|(weight, &digit)| weight * usize::from(digit)).sum();
        format!(
            ".Sum~{total}_={}{cells}",
            String::from_iter(weights(shift).map(|it| format!("_{it}")))
        )
    };
    let puzzle = Iss::parse(&(sum(0) + &sum(1))).unwrap();
    assert!(Dlx(&puzzle).text().is_err() && Cnf::new(&puzzle).is_err());
}
