//! Counts by taking each step for all states at once, so that only two layers of them are kept.

use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;

use super::{
    plan::Plan,
    table::{Lengths, Table},
};
use crate::{Budget, End, Limits};

/// Testing this many options against a state costs as much as storing a state: one unit of work.
const TESTS_PER_UNIT: usize = 16;

/// A count under way. It stands before some step, with every state that can be reached there.
pub(super) struct Scan {
    pub plan: Plan,
    pub step: usize,
    /// The states, each followed by the number of ways to reach it in `limbs` words, lowest first.
    pub layer: Vec<u64>,
    pub limbs: usize,
    pub work: u64,
}

/// Why a step was not taken. The scan stands where it did.
pub(super) enum StepError {
    /// The next layer needs more memory than it was given.
    Full,
    Interrupted(End),
}

impl Scan {
    pub fn new(plan: Plan) -> Self {
        let mut layer = vec![0; plan.words];
        layer.push(1);
        Self { plan, step: 0, layer, limbs: 1, work: 0 }
    }

    pub fn states(&self) -> usize {
        self.layer.len() / self.lengths().entry
    }

    pub fn bytes(&self) -> usize {
        self.layer.capacity() * size_of::<u64>()
    }

    /// The number of solutions, once it is known.
    pub fn count(&self) -> Option<BigUint> {
        let halves =
            self.layer.iter().skip(self.plan.words).flat_map(|&w| [w as u32, (w >> 32) as u32]);
        let is_over = self.step == self.plan.steps.len() || self.layer.is_empty();
        is_over.then(|| BigUint::new(halves.collect()))
    }

    /// How many ways lead to a state, on average: what remembering has saved so far.
    pub fn recurrence(&self) -> f64 {
        let ways = |entry: &[u64]| {
            let limbs = entry[self.plan.words..].iter().rev();
            limbs.fold(0.0, |high, &limb| high * u64::MAX as f64 + limb as f64)
        };
        self.layer.chunks_exact(self.lengths().entry).map(ways).sum::<f64>() / self.states() as f64
    }

    /// A guess at the work that is left. It takes later frontiers to be as fully used as this one:
    /// 2^10 states on 20 bits promise 2^15 on 30.
    pub fn forecast(&self) -> f64 {
        let (done, left) = self.plan.steps.split_at(self.step);
        let mut entropy = done.last().map_or(0.0, |step| step.entropy);
        let usage = ((self.states() as f64).log2() / entropy.max(1.0)).clamp(0.0, 1.0);
        let work = left.iter().map(|step| {
            let states = (usage * std::mem::replace(&mut entropy, step.entropy)).exp2();
            states * self.work_per_state(step.options.len()) as f64
        });
        work.sum()
    }

    /// Takes a step. The next layer is built in `table`, which may have so many `bytes`.
    pub fn advance(
        &mut self,
        table: &mut Table,
        bytes: usize,
        limits: &Limits,
    ) -> Result<(), StepError> {
        self.widen_counts();
        let filled = dispatch!(Level::new(), _ => match (self.plan.words, self.limbs) {
            (1, 1) => self.fill(table, Lengths { key: 1, entry: 2 }, bytes, limits),
            (1, 2) => self.fill(table, Lengths { key: 1, entry: 3 }, bytes, limits),
            (1, limbs) => self.fill(table, Lengths { key: 1, entry: 1 + limbs }, bytes, limits),
            (2, 1) => self.fill(table, Lengths { key: 2, entry: 3 }, bytes, limits),
            _ => self.fill(table, self.lengths(), bytes, limits),
        });
        filled.inspect_err(|_| *table = Table::default())?;
        let lengths = self.lengths();
        table.drain_into(&mut self.layer, lengths);
        self.step += 1;
        Ok(())
    }

    #[inline(always)]
    fn fill(
        &mut self,
        table: &mut Table,
        lengths: Lengths,
        bytes: usize,
        limits: &Limits,
    ) -> Result<(), StepError> {
        let moves = self.plan.moves(self.step, lengths.key);
        let (most, per_state) = (lengths.capacity(bytes), moves.options.len() + 1);
        let work_per_state = self.work_per_state(moves.options.len());
        table.resize((self.states() * 3 / 2 + per_state).min(most), lengths);
        let (mut rest, mut budget) = (&self.layer[..], Budget::uncapped(limits));
        while !rest.is_empty() {
            let states = (budget.until_check() as usize).min(rest.len() / lengths.entry);
            let chunk;
            (chunk, rest) = rest.split_at(states * lengths.entry);
            for entry in chunk.chunks_exact(lengths.entry) {
                if table.len() + per_state > table.capacity() {
                    if table.len() + per_state > most {
                        return Err(StepError::Full);
                    }
                    table.resize((2 * table.len() + per_state).min(most), lengths);
                }
                let (state, ways) = entry.split_at(lengths.key);
                moves.each(
                    state,
                    #[inline(always)]
                    |_, next| match table.find(next, lengths) {
                        Ok(number) => add(&mut table.entry(number, lengths)[lengths.key..], ways),
                        Err(slot) => {
                            let (key, value) =
                                table.insert(slot, lengths).split_at_mut(lengths.key);
                            key.copy_from_slice(next);
                            value.copy_from_slice(ways);
                        }
                    },
                );
            }
            budget.spend(states as u64).map_err(StepError::Interrupted)?;
        }
        // Counted for whole steps only, since the length of a chunk depends on timing.
        self.work += self.states() as u64 * work_per_state as u64;
        Ok(())
    }

    /// Adds a limb unless the counts have room for the sum of all ways through the next step.
    fn widen_counts(&mut self) {
        let (entry, states) = (self.lengths().entry, self.states());
        let top = self.layer.chunks_exact(entry).fold(0, |any, entry| any | entry[entry.len() - 1]);
        let terms = states as u64 * (self.plan.steps[self.step].options.len() as u64 + 1);
        if top.saturating_add(1).checked_mul(terms).is_some() {
            return;
        }
        self.layer.reserve_exact(states);
        self.layer.resize(states * (entry + 1), 0);
        for index in (0..states).rev() {
            self.layer.copy_within(index * entry..(index + 1) * entry, index * (entry + 1));
            self.layer[index * (entry + 1) + entry] = 0;
        }
        self.limbs += 1;
    }

    fn work_per_state(&self, options: usize) -> usize {
        1 + options * self.plan.words / TESTS_PER_UNIT
    }

    fn lengths(&self) -> Lengths {
        Lengths { key: self.plan.words, entry: self.plan.words + self.limbs }
    }
}

#[inline(always)]
fn add(sum: &mut [u64], term: &[u64]) {
    let mut carry = false;
    for (limb, &term) in sum.iter_mut().zip(term) {
        (*limb, carry) = limb.carrying_add(term, carry);
    }
    debug_assert!(!carry, "counts are widened in time");
}
