//! Puts one question to the solver, and prints the answer.

use std::{
    io,
    path::Path,
    sync::{Mutex, PoisonError},
};

use sudoku_dlx::cover::{Count, End, Engine, Limits, OptionLine, Outcome, Solver};

use super::printer::Printer;
use crate::progress::Progress;

/// What the user wants to know.
#[derive(Clone, Copy)]
pub enum Question {
    List { cutoff: Option<u64> },
    Count { cutoff: Option<u64> },
    Random { draws: u64, seed: u64 },
    Estimate { seed: u64 },
    Cheapest { wanted: u64 },
}

/// What is left to say once the answer is printed.
pub struct Report {
    pub ending: Ending,
    /// The rows of `--stats` that tell what the answer took.
    pub effort: Vec<(&'static str, String)>,
}

pub enum Ending {
    Answered,
    NoSolution,
    GaveUp(String),
    Interrupted(String),
}

impl Ending {
    /// The ending of a search that got `so_far`.
    pub fn of(end: End, so_far: String) -> Self {
        match end {
            End::Exhausted | End::Cutoff => Self::Answered,
            End::TimedOut => Self::GaveUp(format!("timed out; {so_far}")),
            End::OutOfWork => Self::GaveUp(format!("gave up; {so_far}")),
            _ => Self::Interrupted(so_far),
        }
    }
}

impl Question {
    /// Prints what a search would that met this `end` at once, for a problem that is not ready.
    pub fn give_up(self, end: End, printer: &mut Printer) {
        match self {
            Self::Count { .. } => printer.count(&Outcome { solutions: 0, end, work: 0 }.into()),
            Self::Estimate { .. } if end != End::Stopped => printer.estimate(None),
            Self::Cheapest { .. } => printer.cheapest(&[], 0, end),
            _ => {}
        }
    }

    /// Fails if the `checkpoint` cannot be used.
    pub fn ask(
        self,
        solver: Solver<OptionLine>,
        limits: Limits,
        checkpoint: Option<&Path>,
        printer: &mut Printer,
    ) -> io::Result<Report> {
        let bar = Progress::start(match self {
            Self::List { .. } | Self::Cheapest { .. } => "searching",
            Self::Count { .. } | Self::Random { .. } => "counting",
            Self::Estimate { .. } => "probing",
        });
        let printer = Mutex::new(printer);
        let printer = || printer.lock().unwrap_or_else(PoisonError::into_inner);
        let mut solver = solver.on_progress(|progress| {
            // A solution should not wait in the buffer for others that may be long in coming.
            printer().flush();
            bar.meter().tally(progress.solutions, "solutions");
            if let Some(share) = progress.share {
                bar.meter().share(share);
            }
        });
        let print = |options: &[&OptionLine]| printer().solution(options);
        let up_to =
            |cutoff: Option<u64>| cutoff.into_iter().fold(limits.clone(), Limits::solutions);
        Ok(match self {
            Self::List { cutoff } => {
                let outcome = solver.search(&up_to(cutoff), print);
                listed(&outcome.into(), solver.chosen_engine())
            }
            Self::Random { draws, seed } => {
                let outcome = solver.sample(seed, &up_to(Some(draws)), print);
                let effort = vec![("seed", seed.to_string()), ("work", outcome.work.to_string())];
                Report { effort, ..listed(&outcome.into(), solver.chosen_engine()) }
            }
            Self::Count { cutoff } => {
                let count = match checkpoint {
                    Some(path) => solver.big_count_saved(&up_to(cutoff), path)?,
                    None => solver.big_count_within(&up_to(cutoff)),
                };
                printer().count(&count);
                counted(&count, solver.chosen_engine())
            }
            Self::Estimate { seed } => {
                let estimate = solver.estimate(seed, &limits);
                if estimate != Err(End::Stopped) {
                    printer().estimate(estimate.as_ref().ok());
                }
                let mut effort = vec![("seed", seed.to_string())];
                effort.extend(estimate.map(|estimate| ("probes", estimate.probes.to_string())));
                let ending = match estimate {
                    Ok(estimate) => {
                        estimate.caveat().map_or(Ending::Answered, |own| Ending::GaveUp(own.into()))
                    }
                    Err(End::Stopped) => Ending::Interrupted("no estimate".into()),
                    Err(end) => Ending::of(end, "no probe reached a solution".into()),
                };
                Report { ending, effort }
            }
            Self::Cheapest { wanted } => {
                let limits = &up_to(Some(wanted));
                let found = match checkpoint {
                    Some(path) => solver.cheapest_saved(limits, OptionLine::cost, path)?,
                    None => solver.cheapest_within(limits, OptionLine::cost),
                };
                printer().cheapest(&Vec::from_iter(found.solutions()), found.bound, found.end);
                let bound = format!("the bound is {}", found.bound);
                let ending = match (&found.best, found.end) {
                    (None, End::Exhausted) => Ending::NoSolution,
                    (None, end) => Ending::of(end, format!("solutions found: 0; {bound}")),
                    (Some((cost, _)), end) => {
                        Ending::of(end, format!("the least cost found is {cost}; {bound}"))
                    }
                };
                Report { ending, effort: vec![("work", found.work.to_string())] }
            }
        })
    }
}

/// As [`counted`], except that having no solution is a negative answer.
fn listed(count: &Count, engine: Engine) -> Report {
    let report = counted(count, engine);
    let is_none = count.end == End::Exhausted && count.solutions.bits() == 0;
    if is_none { Report { ending: Ending::NoSolution, ..report } } else { report }
}

fn counted(count: &Count, engine: Engine) -> Report {
    let (engine, unit, threads) = match engine {
        _ if count.is_remembered => ("memo", "states", 1),
        Engine::Learn => (engine.name(), "conflicts", 1),
        _ => (engine.name(), "nodes", rayon::current_num_threads()),
    };
    let effort = vec![
        ("engine", engine.into()),
        ("threads", threads.to_string()),
        ("solutions", count.solutions.to_string()),
        (unit, count.work.to_string()),
    ];
    Report {
        ending: Ending::of(count.end, format!("solutions found: {}", count.solutions)),
        effort,
    }
}
