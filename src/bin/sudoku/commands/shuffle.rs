//! `sudoku shuffle`.

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{
    Solver,
    answer::{self, Failure, Question, Uniqueness},
    options::Reading,
    text::{Entry, Format, Record, Show, Writer},
};

use crate::{
    batch::{Answers, BatchOptions, CarriedBoards, Runner},
    interrupt, options,
    status::Status,
};

/// The most equivalents that a batch holds back. More of one puzzle are written as they are made.
const MOST_HELD: u64 = 4096;

const EXAMPLES: &str = "\
Relabels the digits, reorders the bands, the stacks and the lines within each, and may transpose.
A stated solution, and any board in a table's other fields, changes along with its puzzle.
Variants are refused.

Examples:
  sudoku shuffle puzzle.txt
  sudoku shuffle --count 1000 --seed 7 train.csv --output augmented.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Shuffle {
    /// How many equivalents to print of each puzzle
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// Make the same equivalents each time [default: a random seed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Find the solutions that the input does not state, as is always done for a table
    #[arg(long)]
    with_solution: bool,

    /// How to write puzzles [default: line, or grid above size 35]
    #[arg(long, short, value_parser = options::format())]
    format: Option<Format>,

    #[command(flatten)]
    link: options::LinkOptions,
    #[command(flatten)]
    batch: BatchOptions,
}

impl Shuffle {
    pub fn run(self) -> Result<Status> {
        let mut runner = Runner::open_over("shuffling", &self.batch)?;
        let format = runner.choose(self.format, Format::ALL, Format::Line);
        runner.input.keep_solutions(true);
        runner.writer = self.link.apply(Writer::new().show(Show::Both), format)?;
        let shuffle = answer::Shuffle::new(self.seed.unwrap_or_else(options::random_seed));
        let solves = self.with_solution || format.is_some_and(Format::is_table);
        let reading = runner.input.reading().clone();
        // Writes the equivalents of one record, and calls `flush` after each.
        let write = |(number, record, boards): (u64, &Record, Result<CarriedBoards, Failure>),
                     out: &mut Answers,
                     flush: &mut dyn FnMut(&mut Answers) -> Result<()>| {
            match shuffle.disguises(number, &record.puzzle).and_then(|all| Ok((all, boards?))) {
                Ok((disguises, boards)) => {
                    let format = options::format_for(format, record.puzzle.shape());
                    let wanted = (0..self.count).take_while(|_| !interrupt::stop().is_raised());
                    for (_, disguise) in wanted.zip(disguises) {
                        let puzzle = disguise.puzzle(&record.puzzle);
                        let (solution, fields) = boards.disguised(record, &disguise);
                        let entry = Entry::with_marks(&puzzle).solution(&solution);
                        out.entry_with(format, entry, Some(record), fields.as_deref());
                        flush(out)?;
                    }
                }
                Err(failure) if failure.is_stopped() => {}
                Err(failure) => {
                    out.fail(record, (&failure).into(), &failure);
                    out.hold_place(format, &failure, Some(record));
                }
            }
            Ok(())
        };
        runner.run(
            |like, solver| {
                let len = answer::Solve::new().batch_len(like, solver) as u64;
                (MOST_HELD / self.count).clamp(1, len) as usize
            },
            |records, solver, out| {
                let all =
                    (out.first_number..).zip(carried_boards(records, solves, &reading, solver));
                if self.count > MOST_HELD {
                    return all.collect();
                }
                for ((number, boards), record) in all.zip(records) {
                    write((number, record, boards), out, &mut |_| Ok(()))
                        .expect("only a flush fails");
                }
                Vec::new()
            },
            |item, out, output| match item {
                Ok((record, (number, boards))) => {
                    write((number, record, boards), out, &mut |out| out.flush_block(output))
                }
                Err(why) => {
                    out.hold_place(format, &why, None);
                    Ok(())
                }
            },
        )?;
        runner.finish()
    }
}

/// The boards to change along with each puzzle. If it `solves`, a puzzle with no stated solution
/// gets its only one.
fn carried_boards(
    records: &[Record],
    solves: bool,
    reading: &Reading,
    solver: &Solver,
) -> impl Iterator<Item = Result<CarriedBoards, Failure>> {
    let is_searched =
        move |it: &&Record| solves && it.solution().is_none() && it.puzzle.is_classic();
    let searched = records.iter().filter(is_searched).map(|it| &it.puzzle);
    let mut found = Vec::from_iter(answer::Solve::new().ask_batch(searched, solver)).into_iter();
    let boards_of = move |record: &Record| {
        let solved = if is_searched(&record) { found.next() } else { None };
        if let Some(Err(cause)) = record.solution() {
            return Err(Failure::Unsupported(format!("the solution is no board: {cause}")));
        }
        let mut boards = CarriedBoards::of(record, reading)?;
        match solved.map(|solved| (solved.result, solved.solution)) {
            Some((Ok(Uniqueness::Unique), solution)) => boards.solution = solution,
            None | Some((Ok(_) | Err(Failure::NoSolution(_)), _)) => {}
            Some((Err(failure), _)) => return Err(failure),
        }
        Ok(boards)
    };
    records.iter().map(boards_of)
}
