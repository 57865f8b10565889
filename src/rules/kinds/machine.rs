//! Rules of one's own along some cells: state machines and regular expressions.

use std::hash::Hash;

use smallvec::SmallVec;

use super::prelude::*;
use crate::{
    grid::PuzzleError,
    rules::{ArithmeticCage, Automaton, Operation, compiler::MAX_WORK, pattern},
};

/// The most cells that a machine may read. It may read one many times.
pub(crate) const MAX_CELLS_READ: usize = 20_000;
/// The work of putting a state into a set, in steps of a machine.
const SET_WORK: usize = 8;

/// An [`Automaton`] accepts the digits of some cells, read in order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Machine {
    /// The cells, as one segment or several. Between two, the automaton reads a break.
    pub segments: Vec<Vec<Cell>>,
    /// What the rule is called. May be empty.
    pub name: String,
    /// The automaton.
    pub automaton: Automaton,
}

impl Machine {
    /// The rule that the machine which [`Automaton::new`] makes of these functions accepts `cells`.
    pub fn new<S: Hash + Eq + Clone>(
        shape: Shape,
        cells: Vec<Cell>,
        start: S,
        step: impl FnMut(&S, u32) -> Option<S>,
        accepts: impl FnMut(&S) -> bool,
    ) -> Result<Self, PuzzleError> {
        let automaton = Automaton::new(shape, cells.len(), start, step, accepts)?;
        Ok(Self { segments: vec![cells], name: String::new(), automaton })
    }

    /// The cage that its name says it is, as in `product24`, if it has that cage's automaton.
    pub(crate) fn as_cage(&self, shape: Shape) -> Option<Rule> {
        let [cells] = &self.segments[..] else { return None };
        let target = |it: Operation| self.name.strip_prefix(it.result_name())?.parse().ok();
        let (operation, target) =
            Operation::ALL.into_iter().find_map(|it| Some((it, target(it)?)))?;
        let mut rule = Rule::from(ArithmeticCage { cells: cells.clone(), operation, target });
        rule.normalise(shape).ok()?;
        let Rule::ArithmeticCage(cage) = &rule else { return None };
        (cage.cells.len() == cells.len() && cage.automaton(shape) == self.automaton).then_some(rule)
    }
}

impl Kind for Machine {
    const NAME: &str = "state machine";
    const FEWEST_CELLS: usize = 1;
    const MOST_CELLS: usize = MAX_CELLS_READ;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.segments.concat()
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        let (len, reach) = (self.cells(shape).len(), self.automaton.reach());
        ensure(
            len <= reach,
            format_args!("has {len} cells, but its automaton was made for {reach}"),
        )?;
        ensure(
            self.segments.len() < 2 || self.automaton.symbol_count() > shape.size(),
            "has several segments, but its automaton cannot read a break between them",
        )?;
        ensure(
            self.segments.len() <= MAX_CELLS_READ,
            format_args!("has too many segments: the limit is {MAX_CELLS_READ}"),
        )
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        read(to, &self.automaton, &self.segments);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(match &self.name[..] {
            "" => Wording::plain("it must accept those digits, in order"),
            name => Phrase::MachineListed.with(Wording::plain(format_args!("{name:?}"))),
        })
    }
}

/// The digits of some cells, read in order, match a regular expression in full.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Regex {
    /// It has digits, with letters from 10 on; `.` and classes such as `[1-3]` and `[^5]`; groups and
    /// `|`; and the repeats `*`, `+`, `?`, `{2}`, `{2,}` and `{2,4}`.
    pub pattern: String,
    /// The cells.
    pub cells: Vec<Cell>,
}

impl Kind for Regex {
    const NAME: &str = "regular expression";
    const FEWEST_CELLS: usize = 1;
    const MOST_CELLS: usize = MAX_CELLS_READ;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.clone()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        self.pattern.retain(|sign| !sign.is_whitespace());
        Ok(())
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        match pattern::automaton(&self.pattern, to.shape) {
            Ok((automaton, work)) => {
                to.spend(SET_WORK * work);
                read(to, &automaton, std::slice::from_ref(&self.cells));
            }
            Err(fault) => to.refuse(fault),
        }
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::RegexListed.with(Wording::plain(&self.pattern)))
    }
}

/// `automaton` accepts the digits of `segments`, with a break between each two.
fn read(to: &mut Compiler<'_>, automaton: &Automaton, segments: &[Vec<Cell>]) {
    let (cells, lengths) = (segments.concat(), Vec::from_iter(segments.iter().map(Vec::len)));
    // Puzzles lay one automaton on many lines that are alike.
    let known = to.unrolled.get(&(automaton.clone(), lengths.clone()));
    if let Some(diagram) = known.map(|diagram| diagram.on(to.indices(&cells))) {
        return to.push(Constraint::Diagram(diagram));
    }
    // How many breaks come before the first cell, and after each.
    let mut breaks = vec![0; cells.len() + 1];
    lengths[..lengths.len() - 1].iter().fold(0, |read, length| {
        breaks[read + length] += 1;
        read + length
    });
    let (first_number, break_symbol) = (*to.shape.numbers().start(), to.size() as u8);
    let work = std::cell::Cell::new(0);
    let past_breaks = |mut states: SmallVec<[u32; 4]>, count: usize| {
        for _ in (0..count).take_while(|_| work.get() <= MAX_WORK) {
            let after = states.iter().flat_map(|&state| automaton.after(state, break_symbol));
            let after = Vec::from_iter(after);
            work.set(work.get() + SET_WORK * (1 + states.len() + after.len()));
            states = sort::set(after).into_iter().collect();
        }
        states
    };
    let starts = past_breaks((0..automaton.start_count()).collect(), breaks[0]);
    let step = |state: u32, position: usize, number: u32| {
        let before = if position == 0 { &starts[..] } else { &[state] };
        let symbol = (number - first_number) as u8;
        let after = before.iter().flat_map(|&state| automaton.after(state, symbol));
        past_breaks(after.collect(), breaks[position + 1])
    };
    if let Some(diagram) = to.machine(&cells, 0, step, |end| automaton.accepts()[end as usize]) {
        to.unrolled.insert((automaton.clone(), lengths), diagram);
    }
    to.spend(work.get());
}
