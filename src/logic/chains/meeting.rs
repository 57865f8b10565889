//! Finds where trails meet or contradict themselves, and keeps the argument with the fewest nodes.

use smallvec::SmallVec;

use super::{
    clue_links,
    graph::Item,
    trail::{Fact, Trail},
};
use crate::{
    logic::{Position, Step, Technique, step::Proof, techniques::Query},
    sort,
};

/// The nodes of an argument, and its kind. Lower is better.
type Cost = (usize, Proof);

/// The best arguments so far. Of two with as many nodes, the lower [`Proof`] wins, then the first.
pub struct Shortest<'a> {
    position: &'a Position,
    /// The best argument of all, or else the best for each fact.
    best: Vec<Option<Box<(Cost, Step)>>>,
    /// For each fact, while trails are compared: how many reach it, and in how many nodes at least.
    reached: Vec<(u32, u32)>,
}

impl<'a> Shortest<'a> {
    /// Keeps one argument, or one for each conclusion if all are wanted.
    pub fn new(position: &'a Position, query: &Query) -> Self {
        let best = if query.wants_all { Fact::table(position.tables()) } else { vec![None] };
        Self { position, best, reached: Fact::table(position.tables()) }
    }

    /// The most nodes that an argument may have and still be kept.
    pub fn nodes(&self) -> usize {
        if let [Some(best)] = &self.best[..] { best.0.0 } else { usize::MAX }
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.best.into_iter().flatten().map(|best| best.1).collect()
    }

    fn slot(&self, conclusion: Fact) -> usize {
        conclusion.key(self.position.tables()).min(self.best.len() - 1)
    }

    fn would_keep(&self, cost: Cost, conclusion: Fact) -> bool {
        self.best[self.slot(conclusion)].as_ref().is_none_or(|best| cost < best.0)
    }

    /// If `trail` ends in a contradiction, its assumption is wrong.
    pub fn try_contradiction(&mut self, trail: &Trail, technique: Technique) {
        if let Some(earlier) = trail.clash {
            let ends = [(trail, earlier), (trail, trail.nodes.len() - 1)];
            self.offer(&ends, trail.nodes[0].fact.opposite(), technique, Proof::Contradiction);
        }
    }

    /// What follows from a candidate being true and from its being false is so.
    pub fn try_either_way(&mut self, if_true: &Trail, if_false: &Trail, technique: Technique) {
        self.try_meetings(&[if_true, if_false], technique, Proof::EitherWay, None);
    }

    /// What follows from every member of `item`, whose trails these are, is so.
    pub fn try_item(&mut self, item: &Item, trails: &[&Trail], technique: Technique) {
        let proof = item.house.map_or(Proof::Cell, |_| Proof::House);
        self.try_meetings(trails, technique, proof, item.house);
    }

    fn try_meetings(
        &mut self,
        trails: &[&Trail],
        technique: Technique,
        proof: Proof,
        house: Option<usize>,
    ) {
        let tables = self.position.tables();
        for (earlier, trail) in (0..).zip(trails) {
            for node in trail.consistent() {
                let (count, nodes) = &mut self.reached[node.fact.key(tables)];
                let reached_by_all = u32::from(*count == earlier);
                *count += reached_by_all;
                *nodes += reached_by_all * node.length() as u32;
            }
        }
        let mut meetings = Vec::new();
        for fact in trails[0].consistent().iter().map(|node| node.fact) {
            let (count, nodes) = std::mem::take(&mut self.reached[fact.key(tables)]);
            if count as usize == trails.len() && self.would_keep((nodes as usize, proof), fact) {
                meetings.push(fact);
            }
        }
        // A placement goes before a removal.
        sort::by_key(&mut meetings, |fact| !fact.holds);
        for fact in meetings {
            let ends: Vec<_> =
                trails.iter().filter_map(|&trail| Some((trail, trail.find(fact)?))).collect();
            if let Some(step) = self.offer(&ends, fact, technique, proof) {
                step.houses.extend(house.map(|house| house as u16));
            }
        }
    }

    /// Keeps and returns the argument whose chains end in `ends`, if it is the best yet.
    fn offer<'t>(
        &mut self,
        ends: &[(&'t Trail, usize)],
        conclusion: Fact,
        technique: Technique,
        proof: Proof,
    ) -> Option<&mut Step> {
        let at_least = ends.iter().map(|&(trail, end)| trail.nodes[end].length()).sum();
        if !self.would_keep((at_least, proof), conclusion) {
            return None;
        }
        let whole = |&(trail, end): &(&'t Trail, usize)| {
            (clue_links::with_premises(self.position, trail, &[end]), end)
        };
        let ends: SmallVec<[_; 4]> = ends.iter().map(whole).collect();
        let cost = (ends.iter().map(|(trail, end)| trail.support(*end).len()).sum(), proof);
        self.would_keep(cost, conclusion).then(|| {
            let chains = ends.iter().map(|(trail, end)| trail.chain(*end, self.position.tables()));
            let step = super::step(technique, proof, chains.collect());
            let (slot, step) = (self.slot(conclusion), step.concluding(self.position, conclusion));
            &mut self.best[slot].insert(Box::new((cost, step))).1
        })
    }
}
