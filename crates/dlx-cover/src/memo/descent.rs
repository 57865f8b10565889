//! Depth-first search of a plan, with a cache of what each state is worth.
//!
//! This is slower than a [scan](super::scan), but it needs no more memory than it is given, and it
//! can walk down to a chosen solution.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{
    cache::Cache,
    measure::{LeastCost, Measure, Number},
    plan::Plan,
};
use crate::{Budget, End, Limits, OptionId};

/// A state with only one way on is cached only at one step in this many.
const FORCED_STRIDE: usize = 16;

/// A plan, and what is remembered of its states. Here a state is followed by its step's number.
pub struct Descent<M: Measure> {
    pub(super) plan: Plan,
    measure: M,
    cache: Cache<M>,
    /// Where the search for the value of the whole stands, if it was cut short.
    pub(super) stack: Option<Stack<M::Value>>,
    whole: Option<M::Value>,
    pub work: u64,
}

/// The search for the value of one state.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Stack<V> {
    branches: Branches,
    frames: Vec<Frame<V>>,
}

impl<V> Stack<V> {
    fn new(root: &[u64]) -> Self {
        Self {
            branches: Branches { options: vec![None], states: root.to_vec() },
            frames: Vec::new(),
        }
    }
}

/// Branches that wait for their turn: the option that each takes, and the state it leads to.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Branches {
    options: Vec<Option<OptionId>>,
    states: Vec<u64>,
}

/// A state on the way down. It stays on top of its parent's branches, and its own lie above it.
#[derive(Clone, Serialize, Deserialize)]
struct Frame<V> {
    /// Its place among the branches.
    index: usize,
    total: V,
    is_cached: bool,
}

impl<M: Measure> Descent<M> {
    pub(super) fn new(plan: Plan, measure: M, memory: usize) -> Self {
        Self {
            cache: Cache::new(plan.words + 1, memory),
            plan,
            measure,
            stack: None,
            whole: None,
            work: 0,
        }
    }

    /// The value of the whole problem. If `limits` cut that short, the next call goes on with it.
    pub fn whole(&mut self, limits: &Limits) -> Result<M::Value, End> {
        if self.whole.is_none() {
            let mut stack =
                self.stack.take().unwrap_or_else(|| Stack::new(&vec![0; self.plan.words + 1]));
            let whole = self.search(&mut stack, &mut Budget::new(limits));
            self.whole = Some(whole.inspect_err(|_| self.stack = Some(stack))?);
        }
        Ok(self.whole.clone().unwrap_or_default())
    }

    fn value(&mut self, root: &[u64], budget: &mut Budget) -> Result<M::Value, End> {
        self.cache.get(root).map_or_else(|| self.search(&mut Stack::new(root), budget), Ok)
    }

    fn search(
        &mut self,
        stack: &mut Stack<M::Value>,
        budget: &mut Budget,
    ) -> Result<M::Value, End> {
        let (Stack { branches, frames }, len) = (stack, self.plan.words + 1);
        let mut state = vec![0; len];
        loop {
            budget.spend(1)?;
            self.work += 1;
            let index = branches.options.len() - 1;
            state.copy_from_slice(&branches.states[index * len..]);
            let step = state[len - 1] as usize;
            let value = if let Some(frame) = frames.pop_if(|frame| frame.index == index) {
                if frame.is_cached {
                    self.cache.insert(&state, &frame.total);
                }
                frame.total
            } else if step == self.plan.steps.len() {
                self.measure.finished()
            } else {
                branches.extend(&self.plan, &state);
                let is_cached =
                    branches.options.len() > index + 2 || step.is_multiple_of(FORCED_STRIDE);
                let Some(value) = is_cached.then(|| self.cache.get(&state)).flatten() else {
                    frames.push(Frame { index, total: M::Value::default(), is_cached });
                    continue;
                };
                value
            };
            let Some(parent) = frames.last_mut() else { return Ok(value) };
            self.measure.include(&mut parent.total, branches.options[index], &value);
            branches.truncate(index, len);
        }
    }
}

impl Descent<Number> {
    /// The options of the solution with this `rank`. There must be one.
    pub fn solution(&mut self, mut rank: BigUint, limits: &Limits) -> Result<Vec<OptionId>, End> {
        let (mut state, mut solution) = (vec![0; self.plan.words + 1], Vec::new());
        let (mut branches, mut budget) = (Branches::default(), Budget::uncapped(limits));
        for step in 0..self.plan.steps.len() {
            branches.truncate(0, state.len());
            branches.extend(&self.plan, &state);
            for (&option, next) in branches.options.iter().zip(branches.states.chunks(state.len()))
            {
                let below = self.value(next, &mut budget)?;
                if rank < below {
                    solution.extend(option);
                    state.copy_from_slice(next);
                    break;
                }
                rank -= below;
            }
            debug_assert_eq!(state.last(), Some(&(step as u64 + 1)), "some branch has the rank");
        }
        Ok(solution)
    }
}

impl Descent<LeastCost<'_>> {
    /// So many of the cheapest solutions, in order, each after its cost.
    ///
    /// The least cost from each state is known. So each solution follows an earlier one for a while,
    /// takes another branch, and goes the cheapest way from there.
    pub fn cheapest(
        &mut self,
        wanted: usize,
        limits: &Limits,
    ) -> Result<Vec<(u128, Vec<OptionId>)>, End> {
        let (len, mut budget) = (self.plan.words + 1, Budget::uncapped(limits));
        // By total cost and age: the cost so far, the last option taken, and the state.
        let mut ways = BTreeMap::from_iter(
            self.whole(limits)?.map(|least| ((least, 0), (0, None, vec![0; len]))),
        );
        // Each option that was taken, with the place of the one before it.
        let mut taken: Vec<(OptionId, Option<usize>)> = Vec::new();
        let (mut found, mut branches, mut age) = (Vec::new(), Branches::default(), 0_i64);
        while found.len() < wanted
            && let Some(((total, _), (spent, last, state))) = ways.pop_first()
        {
            budget.spend(1)?;
            if state[len - 1] as usize == self.plan.steps.len() {
                let places = std::iter::successors(last, |&place: &usize| taken[place].1);
                found.push((total, places.map(|place| taken[place].0).collect()));
                continue;
            }
            branches.truncate(0, len);
            branches.extend(&self.plan, &state);
            for (&option, next) in branches.options.iter().zip(branches.states.chunks(len)) {
                let Some(below) = self.value(next, &mut budget)? else { continue };
                let spent = spent + self.measure.cost(option);
                taken.extend(option.map(|option| (option, last)));
                // The youngest comes first, so that one solution is finished before the next is begun.
                age -= 1;
                ways.insert(
                    (spent + below, age),
                    (spent, option.map(|_| taken.len() - 1).or(last), next.to_vec()),
                );
                if ways.len() > wanted - found.len() {
                    ways.pop_last();
                }
            }
        }
        Ok(found)
    }
}

impl Branches {
    fn extend(&mut self, plan: &Plan, state: &[u64]) {
        let step = state[plan.words];
        let push = |option, next: &[u64]| {
            self.options.push(option);
            self.states.extend(next.iter().copied().chain([step + 1]));
        };
        match plan.words {
            1 => plan.moves(step as usize, 1).each(state, push),
            words => plan.moves(step as usize, words).each(state, push),
        }
    }

    fn truncate(&mut self, branches: usize, state_len: usize) {
        self.options.truncate(branches);
        self.states.truncate(branches * state_len);
    }
}
