//! Finds the arguments that the trails of one position make.

use super::{
    context::Context,
    network::{Literal, Literals, Network},
    outer::{OuterTrail, complexity},
    outline::Outline,
    ranking::{Fork, Form, Rank, Ranking, Starts, removals},
    state::{Depth, State},
};
use crate::cover::End;

/// The search of one position, at one depth after another.
pub struct OuterSearch<'a> {
    network: &'a Network<'a>,
    position: &'a State,
    context: &'a Context<'a>,
    /// The outline of each assumption, once there are any.
    outlines: Vec<Outline>,
    /// The trail of each assumption that has been of use at the last depth.
    trails: Vec<Option<OuterTrail>>,
}

impl<'a> OuterSearch<'a> {
    pub fn new(network: &'a Network, position: &'a State, context: &'a Context) -> Self {
        Self { network, position, context, outlines: Vec::new(), trails: Vec::new() }
    }

    /// The trail of `start`, which an argument that was offered has used.
    pub fn trail(&self, start: Literal) -> &OuterTrail {
        self.trails[start.index()].as_ref().expect("the trails of an argument are kept")
    }

    /// Offers `ranking` the arguments at `depth`, which is deeper than any before.
    pub fn run(&mut self, depth: Depth, ranking: &mut Ranking<Form>) -> Result<(), End> {
        let (network, position) = (self.network, self.position);
        let removed = |conclusion| removals(network, position, conclusion);
        self.outline(depth)?;
        self.trails.clear();
        self.trails.resize_with(self.outlines.len(), || None);

        let starts = (0..self.outlines.len()).map(Literal::from_index);
        let may_clash = |start: &Literal| {
            self.outlines[start.index()].state().is_none()
                && position.is_open(network, start.candidate())
        };
        self.trace(depth, starts.clone().filter(may_clash).map(|start| (start, None)).collect())?;
        for (start, trail) in starts.zip(&self.trails) {
            if let Some((trail, ends)) = trail.as_ref().and_then(|it| Some((it, it.clash()?))) {
                let nodes = complexity(ends.into_iter().map(|end| (trail, end)));
                let form = || Form::Contradiction { start: network.fact(start) };
                ranking.offer(Rank::contradiction(start, nodes), removed(start.opposite()), form);
            }
        }

        // Each other trail is needed only as far as the facts where it may meet in a short argument.
        let mut wanted = vec![Literals::none(network); self.outlines.len()];
        self.for_each_meeting(|fork, starts, end| {
            if ranking.wants(self.rank(fork, starts, end), removed(end)) {
                starts.iter().for_each(|start| wanted[start.index()].insert(end));
            }
        });
        let jobs = wanted
            .iter()
            .enumerate()
            .filter(|&(at, it)| !it.is_empty() && self.trails[at].is_none());
        self.trace(depth, jobs.map(|(at, it)| (Literal::from_index(at), Some(it))).collect())?;
        self.for_each_meeting(|fork, starts, end| {
            if starts.iter().all(|start| wanted[start.index()].contains(end)) {
                let form = || fork.form(network, starts[0], end);
                ranking.offer(self.rank(fork, starts, end), removed(end), form);
            }
        });
        Ok(())
    }

    fn outline(&mut self, depth: Depth) -> Result<(), End> {
        let Self { network, position, context, .. } = *self;
        let mut outlines = std::mem::take(&mut self.outlines).into_iter();
        let jobs = (0..2 * network.len()).map(|at| (Literal::from_index(at), outlines.next()));
        self.outlines = context.map(jobs.collect(), |(start, outline), search| {
            context.limits.check()?;
            let mut outline = outline.unwrap_or_else(|| Outline::new(network, position, start));
            outline.deepen(network, position, depth, &mut search.reach);
            Ok(outline)
        })?;
        Ok(())
    }

    fn trace(&mut self, depth: Depth, jobs: Vec<(Literal, Option<&Literals>)>) -> Result<(), End> {
        let Self { network, position, context, .. } = *self;
        let trails = context.map(jobs, |(start, wanted), search| {
            Ok((
                start,
                OuterTrail::follow((network, position), start, depth, wanted, (context, search))?,
            ))
        })?;
        trails.into_iter().for_each(|(start, trail)| self.trails[start.index()] = Some(trail));
        Ok(())
    }

    /// Shows `visit` each fact that all the starts of a fork reach, or may reach where untraced.
    fn for_each_meeting(&self, mut visit: impl FnMut(Fork, &Starts, Literal)) {
        let reached = |start: &Literal| match self.outlines[start.index()].state() {
            Some(state) if self.trails[start.index()].is_none() => &state.known,
            _ => &self.trail(*start).literals,
        };
        for fork in Fork::all(self.network, self.position) {
            let starts = fork.starts(self.network, self.position);
            Literals::for_each_common(starts.iter().map(reached), |end| visit(fork, &starts, end));
        }
    }

    /// The rank of the chains from `starts` to `end`, or a lower one while some are untraced.
    fn rank(&self, fork: Fork, starts: &Starts, end: Literal) -> Rank {
        let ends = starts.iter().map(|start| {
            let outer = self.trails[start.index()].as_ref()?;
            Some((outer, outer.trail.find(self.network.fact(end))?))
        });
        let index = ends.clone().next().flatten().map_or(0, |(_, index)| index);
        fork.rank(self.network, end, index, complexity(ends.flatten()))
    }
}
