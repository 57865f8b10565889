//! Search that remembers subproblems, so that it can count solutions without visiting them.
//!
//! The options are decided in a fixed [order]. What is left of the problem at any point then depends
//! only on the items of a narrow frontier, and all ways that agree on those are one *state* of the
//! [plan]. Tilings and colourings have exponentially fewer states than solutions.
//!
//! ```text
//!   axes -> order -> plan -> scan      all states of a step at once: counts, fast
//!                         -> descent    depth first, with a cache: counts, ranks and costs
//! ```
//!
//! No one order suits every problem, and the frontier's width does not tell which is best. So several
//! orders *race*: the scan with the least work in sight always goes next.

mod axes;
mod cache;
mod descent;
mod fields;
mod measure;
mod order;
mod plan;
mod saved;
mod scan;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use num_bigint::BigUint;

use self::{
    axes::Graph,
    fields::Fields,
    order::Orderer,
    plan::Plan,
    scan::{Scan, StepError},
    table::Table,
};
pub use self::{
    descent::Descent,
    measure::{LeastCost, Measure, Number},
    saved::Saved,
};
use super::{End, Item, Limits, Matrix, transpose::Transpose};

/// Making an order visits each pair of items in each option. All orders together may visit this
/// many, and hold this many options.
const MAX_ORDERING_PAIRS: u64 = 1 << 28;
const MAX_PLANNED_OPTIONS: usize = 1 << 22;
/// How far orders [stray from their axis](Orderer::along): hardly, a little, and at will.
const GREEDS: [f64; 3] = [3.0, 24.0, 1000.0];
/// A frontier of this entropy has so few states that no better order is looked for.
const NARROW_ENTROPY: f64 = 5.0;

/// A unit of work takes about this many ticks.
pub const TICKS_PER_UNIT: u64 = 40;
/// Making the orders takes about this many units for each pair.
const UNITS_PER_PAIR: u64 = 2;
/// The least and the most work in one turn of a scan.
const MIN_TURN: u64 = 1 << 10;
const MAX_TURN: u64 = 1 << 20;
/// The end is in sight if it is forecast to need at most so many times the work that has been done.
const IN_SIGHT: u64 = 32;
/// A race reports no progress before it has done this much work.
const MIN_WORK_TO_REPORT: u64 = 1 << 22;
/// The scan that had the last turn goes on until another promises this many times less work.
const LEAD: f64 = 2.0;
/// Subproblems recur if each state is reached in this many ways, on average.
const MIN_RECURRENCE: f64 = 2.0;
/// While they do not, a layer may take only so much memory for each unit of work that the scan has
/// earned, within bounds.
const BYTES_PER_UNIT: usize = 64;
const MIN_TRIAL_BYTES: usize = 1 << 20;
const TRIAL_BYTES: usize = 32 << 20;
/// The share of its allowance that a race may spend on making orders.
const PLANNING_SHARE: f64 = 1.0 / 16.0;
/// The share that it may spend on scans, for each way that leads to a state.
const SHARE_PER_WAY: f64 = 1.0 / 160.0;
const MAX_SHARE: f64 = 0.5;
/// A forecast may be this many times too high.
const PESSIMISM: f64 = 6.0;

/// Scans of one matrix in several orders.
pub struct Race {
    /// The matrix, until its orders have been made.
    unplanned: Option<Arc<Matrix>>,
    pairs: u64,
    /// Each with its last forecast. The first is in the lead.
    scans: Vec<(Scan, f64)>,
    memory: usize,
    /// In units of about one state stored.
    pub work: u64,
}

/// Where a race stands.
pub enum RaceResult {
    /// A scan has counted the solutions.
    Won(BigUint),
    /// Subproblems recur, but a layer of them does not fit in memory. A descent can go on.
    OutOfMemory,
    /// A scan promises to finish within the allowance.
    Ahead,
    /// No scan promises to finish within the allowance.
    Behind,
}

impl Race {
    /// A race whose layers take at most `memory` bytes together.
    pub fn new(matrix: &Arc<Matrix>, memory: u64) -> Self {
        let memory = memory.try_into().unwrap_or(usize::MAX);
        Self {
            unplanned: Some(matrix.clone()),
            pairs: pairs(matrix),
            scans: Vec::new(),
            memory,
            work: 0,
        }
    }

    /// Runs for about a `slice` of work, while it promises to beat a rival that needs an `allowance`.
    /// It starts only if the work that it may do by now, at `most`, pays for making the orders.
    pub fn run(
        &mut self,
        allowance: f64,
        most: u64,
        slice: u64,
        limits: &Limits,
    ) -> Result<RaceResult, End> {
        let affordable = (PLANNING_SHARE * allowance).min(most as f64);
        if let Some(matrix) =
            self.unplanned.as_ref().filter(|_| (UNITS_PER_PAIR * self.pairs) as f64 <= affordable)
        {
            self.scans.extend(plans(matrix, limits)?.into_iter().map(|p| (Scan::new(p), 0.0)));
            self.unplanned = None;
        }
        let end = self.work + slice;
        while self.pick_leader(allowance) {
            if self.work >= end {
                return Ok(RaceResult::Ahead);
            }
            // A layer that outgrows what the scan has earned costs that, and waits for a larger allowance.
            let earned = (self.earned(allowance) as usize)
                .saturating_mul(BYTES_PER_UNIT)
                .max(MIN_TRIAL_BYTES);
            match self.take_turn(earned.min(TRIAL_BYTES), limits) {
                Err(StepError::Full)
                    if earned < TRIAL_BYTES.min(self.memory)
                        && self.scans[0].0.recurrence() < MIN_RECURRENCE =>
                {
                    self.work += (earned / BYTES_PER_UNIT) as u64
                }
                Ok(Some(count)) => return Ok(RaceResult::Won(count)),
                Ok(None) => {}
                Err(StepError::Interrupted(end)) => return Err(end),
                Err(StepError::Full) if self.scans.len() > 1 => self.scans.truncate(1),
                Err(StepError::Full) if self.scans[0].0.recurrence() < MIN_RECURRENCE => {
                    self.scans.clear()
                }
                Err(StepError::Full) => return Ok(RaceResult::OutOfMemory),
            }
        }
        limits.check().map(|()| RaceResult::Behind)
    }

    /// Whether subproblems recur and the end is in sight, once the orders have been made.
    pub fn is_near_its_end(&self) -> Option<bool> {
        let (leader, left) = self.scans.first()?;
        Some(
            leader.recurrence() >= MIN_RECURRENCE
                && *left <= (IN_SIGHT * (self.work + MAX_TURN / 8)) as f64,
        )
    }

    /// The share of a long race that seems to be done.
    pub fn share_done(&self) -> Option<f64> {
        let (_, left) = self.scans.first().filter(|_| self.work >= MIN_WORK_TO_REPORT)?;
        Some(self.work as f64 / (self.work as f64 + left))
    }

    /// Puts the most promising scan first, and returns whether it is worth a turn.
    fn pick_leader(&mut self, allowance: f64) -> bool {
        let handicap = |index: usize| self.scans[index].1 * if index == 0 { 1.0 } else { LEAD };
        let best = (0..self.scans.len()).min_by(|&a, &b| handicap(a).total_cmp(&handicap(b)));
        let Some(best) = best else { return false };
        self.scans.swap(0, best);
        let (leader, forecast) = &self.scans[0];
        let work = self.work + leader.states() as u64;
        *forecast <= PESSIMISM * allowance && work as f64 <= self.earned(allowance)
    }

    /// The share of `allowance` that the leader has earned by what it saves.
    fn earned(&self, allowance: f64) -> f64 {
        (self.scans[0].0.recurrence() * SHARE_PER_WAY).min(MAX_SHARE) * allowance
    }

    /// Hands the leader's plan, and all the memory, to a descent.
    pub fn into_descent<M: Measure>(mut self, measure: M) -> Descent<M> {
        let mut descent = Descent::new(self.scans.swap_remove(0).0.plan, measure, self.memory);
        descent.work = self.work;
        descent
    }

    fn take_turn(
        &mut self,
        trial_bytes: usize,
        limits: &Limits,
    ) -> Result<Option<BigUint>, StepError> {
        let others: usize = self.scans[1..].iter().map(|(scan, _)| scan.bytes()).sum();
        let (scan, forecast) = &mut self.scans[0];
        let (start, states, mut table) = (scan.work, scan.states(), Table::default());
        let memory = self.memory.saturating_sub(others);
        let most = if scan.recurrence() < MIN_RECURRENCE { trial_bytes } else { memory };
        // A forecast looks at every step, and is out of date once the layer has grown much.
        let turn = (start / 4).clamp(MIN_TURN, MAX_TURN).max(scan.plan.steps.len() as u64);
        while scan.count().is_none()
            && scan.work - start < turn
            && scan.states() <= 2 * states.max(MIN_TURN as usize)
        {
            let before = scan.work;
            let advanced =
                scan.advance(&mut table, memory.saturating_sub(scan.bytes()).min(most), limits);
            self.work += scan.work - before;
            advanced?;
        }
        *forecast = scan.forecast();
        Ok(scan.count())
    }
}

/// Plans for `matrix` whose frontiers differ, the narrowest first.
fn plans(matrix: &Matrix, limits: &Limits) -> Result<Vec<Plan>, End> {
    let most = ((MAX_ORDERING_PAIRS / pairs(matrix)) as usize)
        .min(MAX_PLANNED_OPTIONS / matrix.option_count().max(1));
    let transpose = Transpose::new(matrix);
    let is_short = |item| transpose.options_of(item).len() < matrix.multiplicity(item).min as usize;
    if most == 0 || (0..matrix.primary_count() as Item).any(is_short) {
        return Ok(Vec::new());
    }
    let fields = Fields::new(matrix, &transpose);
    let (orderer, graph) =
        (Orderer::new(matrix, &transpose, &fields), Graph::new(matrix, &transpose));
    let distances = graph.distances_from_an_end();
    let smooth = std::iter::once_with(|| graph.smooth_axes(&distances)).flatten();
    let orders = (GREEDS.iter().map(|&greed| orderer.along(&distances, greed)))
        .chain(std::iter::once_with(|| orderer.as_declared()))
        .chain(smooth.flat_map(|axis| [0, 1].map(|greed| orderer.along(&axis, GREEDS[greed]))));

    let mut plans = Vec::new();
    for order in orders.take(most) {
        limits.check()?;
        let Some(plan) = Plan::new(matrix, &transpose, &fields, order) else { continue };
        if plan.steps.iter().all(|step| step.entropy <= NARROW_ENTROPY) {
            return Ok(vec![plan]);
        }
        // The number of states, if half of each frontier's bits were free.
        plans.push((plan.steps.iter().map(|step| (step.entropy / 2.0).exp2()).sum::<f64>(), plan));
    }
    plans.sort_by(|a, b| a.0.total_cmp(&b.0));
    plans.dedup_by(|later, earlier| later.0 <= earlier.0 * 1.001);
    Ok(plans.into_iter().map(|(_, plan)| plan).collect())
}

/// The pairs of items in all options: the work of making one order.
fn pairs(matrix: &Matrix) -> u64 {
    matrix.options().fold(1, |sum, items| sum + (items.len() as u64).pow(2))
}
