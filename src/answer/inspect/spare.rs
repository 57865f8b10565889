//! The rules and pencil marks that a puzzle with one solution can do without.

use super::probes::Prober;
use crate::{
    cover::{End, Engine},
    grid::{Board, Cell, Puzzle},
    rules::{Given, Placement, Rule},
    solve::{
        plan::Plan,
        probe::{Finding, Probe, long_search},
    },
    sort,
};

/// The work for each rule in the first round, in which a backtrack looks near the solution.
const SHORT_WORK: u64 = 300;
/// The rules that are left share the work of so many [long searches](long_search) in each later round.
const LONG_SEARCHES: [u64; 2] = [1, 4];

/// What is known of the rules of a puzzle with one solution. The others are needed.
///
/// The pencil marks of a cell, such as an odd or an even one has, count as a rule: a [`Given`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpareRules {
    /// Those of which any one can go, and leave the solution unique.
    pub proved: Vec<Rule>,
    /// Those for which the time or the budget of work ran out.
    pub undecided: Vec<Rule>,
}

/// A rule, and whether it stands for the marks of a cell.
#[derive(Clone)]
enum Trial {
    Rule(Rule),
    Marks(Given),
}

/// Tries each rule, on a budget unless it `is_thorough`. If a limit ends that, `found` has what is
/// known by then.
pub(super) fn find(
    prober: &Prober<'_>,
    solution: &Board,
    is_thorough: bool,
    found: &mut SpareRules,
) -> Result<(), End> {
    let (puzzle, shape, rules) = (prober.puzzle, prober.puzzle.shape(), prober.puzzle.rules());
    let marked = shape.cells().filter(|&cell| puzzle.is_marked(cell)).map(|cell| {
        let digits = puzzle.allowed(cell).iter().map(|digit| shape.number_of(digit)).collect();
        Trial::Marks(Given { cell, digits })
    });
    let mut open = Vec::from_iter(rules.list().iter().cloned().map(Trial::Rule).chain(marked));
    let mut outcome = Ok(());
    for round in 0..=LONG_SEARCHES.len() {
        if open.is_empty() || outcome.is_err() {
            break;
        }
        let work = match round {
            0 => Some(SHORT_WORK),
            _ if is_thorough && round == LONG_SEARCHES.len() => None,
            _ => Some(LONG_SEARCHES[round - 1] * long_search(&rules) / open.len() as u64),
        };
        // The budgets are in the units of the engines that this picks.
        let probe = Probe::new(Engine::Auto, work, &prober.limits);
        let findings = prober.for_each(open.clone(), |trial| {
            Ok::<_, End>(
                prober
                    .limits
                    .check()
                    .and_then(|()| trial.run(prober, solution, &probe, round == 0)),
            )
        })?;
        for (trial, is_spare) in std::mem::take(&mut open).into_iter().zip(findings) {
            outcome = outcome.and(is_spare.map(drop));
            match is_spare {
                Ok(Some(true)) => found.proved.push(trial.into_rule()),
                Ok(Some(false)) => {}
                Ok(None) | Err(_) => open.push(trial),
            }
        }
    }
    sort::ascending(&mut found.proved);
    found.undecided = open.into_iter().map(Trial::into_rule).collect();
    outcome
}

impl Trial {
    fn into_rule(self) -> Rule {
        match self {
            Self::Rule(rule) => rule,
            Self::Marks(given) => given.into(),
        }
    }

    /// Whether it can go, if the `probe` can tell.
    fn run(
        &self,
        prober: &Prober<'_>,
        solution: &Board,
        probe: &Probe,
        is_guided: bool,
    ) -> Result<Option<bool>, End> {
        let Some((rest, cells)) = self.without(prober, solution) else { return Ok(Some(false)) };
        let (all, others) = (prober.puzzle.rules(), rest.rules());
        let values = [solution.values(), solution.extras()].concat();
        let placement = |cell| Placement {
            cell: others.layers().index(cell).into(),
            digit: usize::from(values[usize::from(all.layers().index(cell))] - 1),
        };
        let cells = cells.into_iter().filter(|&cell| others.layers().has(cell));
        let mut store = Plan::default().load(&rest).expect("the solution stands");
        store.propagate();
        let has_only_board = others.layers().cell_count() == solution.values().len();
        store.guide = (is_guided && has_only_board).then(|| solution.clone());
        Ok(match probe.run(&mut store, &Vec::from_iter(cells.map(placement)))? {
            Finding::Spare => Some(true),
            Finding::Needed(_) => Some(false),
            Finding::Undecided => None,
        })
    }

    /// The puzzle without it, and the cells in which another solution would have to differ. It is
    /// `None` if the rest would not have `solution`, or would not mean the same.
    fn without(&self, prober: &Prober<'_>, solution: &Board) -> Option<(Puzzle, Vec<Cell>)> {
        let rule = match self {
            Self::Marks(given) => return Some((prober.with_open(given.cell), vec![given.cell])),
            Self::Rule(rule) => rule,
        };
        let all = prober.puzzle.rules();
        let others = all.without(rule)?;
        // Where all dots are given, the lack of this one is a clue too.
        if matches!(rule, Rule::Dot(_)) && !others.violations(solution).is_empty() {
            return None;
        }
        Some((prober.puzzle.clone().with_rules(others), all.cells_read_by(rule)))
    }
}
