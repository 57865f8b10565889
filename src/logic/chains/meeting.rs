//! Finds where trails meet or contradict themselves, and keeps the argument with the fewest nodes.

use super::{
    trail::{Fact, Trail},
    web::Item,
};
use crate::logic::{Position, Step, Technique, step::Proof};

/// The best argument so far. Of two with as many nodes, the lower [`Proof`] wins, then the first.
pub struct Shortest<'a> {
    position: &'a Position,
    step: Option<Step>,
    cost: (usize, Proof),
    /// For each fact, while trails are compared: how many reach it, and in how many nodes at least.
    reached: Vec<(u32, u32)>,
}

impl<'a> Shortest<'a> {
    pub fn new(position: &'a Position) -> Self {
        let reached = Fact::table(position.geometry);
        Self { position, step: None, cost: (usize::MAX, Proof::Contradiction), reached }
    }

    /// The nodes of the best argument, or `usize::MAX` while there is none.
    pub fn nodes(&self) -> usize {
        self.cost.0
    }

    pub fn into_step(self) -> Option<Step> {
        self.step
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
        self.try_meetings(&[if_true, if_false], technique, Proof::EitherWay);
    }

    /// What follows from every member of `item`, whose trails these are, is so.
    pub fn try_item(&mut self, item: &Item, trails: &[&Trail], technique: Technique) {
        let before = self.cost;
        self.try_meetings(trails, technique, item.house.map_or(Proof::Cell, |_| Proof::House));
        if let Some(step) = self.step.as_mut().filter(|_| self.cost < before) {
            step.houses.extend(item.house.map(|house| self.position.geometry.house_name(house)));
        }
    }

    fn try_meetings(&mut self, trails: &[&Trail], technique: Technique, proof: Proof) {
        let geometry = self.position.geometry;
        for (earlier, trail) in (0..).zip(trails) {
            for node in trail.consistent() {
                let (count, nodes) = &mut self.reached[node.fact.key(geometry)];
                let reached_by_all = u32::from(*count == earlier);
                *count += reached_by_all;
                *nodes += reached_by_all * node.length() as u32;
            }
        }
        let mut meetings = Vec::new();
        for fact in trails[0].consistent().iter().map(|node| node.fact) {
            let (count, nodes) = std::mem::take(&mut self.reached[fact.key(geometry)]);
            if count as usize == trails.len() && (nodes as usize, proof) < self.cost {
                meetings.push(fact);
            }
        }
        // A placement goes before a removal.
        meetings.sort_by_key(|fact| !fact.holds);
        for fact in meetings {
            let ends: Vec<_> =
                trails.iter().filter_map(|&trail| Some((trail, trail.find(fact)?))).collect();
            self.offer(&ends, fact, technique, proof);
        }
    }

    /// Keeps the argument whose chains end in `ends`, if it is the best yet.
    fn offer(
        &mut self,
        ends: &[(&Trail, usize)],
        conclusion: Fact,
        technique: Technique,
        proof: Proof,
    ) {
        let at_least = ends.iter().map(|&(trail, end)| trail.nodes[end].length()).sum();
        if (at_least, proof) >= self.cost {
            return;
        }
        let cost = (ends.iter().map(|&(trail, end)| trail.support(end).len()).sum(), proof);
        if cost < self.cost {
            let chains = ends.iter().map(|&(trail, end)| trail.chain(end, self.position.geometry));
            let step = super::step(technique, proof, chains.collect());
            (self.step, self.cost) = (Some(step.concluding(self.position, conclusion)), cost);
        }
    }
}
