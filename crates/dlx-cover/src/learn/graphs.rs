//! Graphs whose chosen vertices must be connected. No short list of clauses says that, so each
//! deduction comes with a clause of its own: a *cut* of excluded vertices that forces it.

use std::{collections::VecDeque, mem, sync::Arc};

use super::{
    literal::Literal,
    trail::{Reason, Trail},
};
use crate::lists::Lists;

/// The work of looking at a vertex and its neighbours.
const VERTEX_TICKS: u64 = 14;

/// Literals as vertices, of which those that hold must be connected.
pub struct Graph {
    /// Each may be a constant.
    pub vertices: Vec<Literal>,
    /// For each vertex, those that it has an edge to. Edges go both ways.
    pub neighbours: Arc<Lists<u32>>,
    /// The most vertices that the theory lets hold, if that is known.
    pub most: Option<usize>,
    /// If a vertex before this one holds, the theory makes this graph a copy of another.
    pub first_own: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Out,
    Open,
    In,
}

#[derive(Default)]
pub(super) struct Graphs {
    all: Vec<Graph>,
    /// For each variable, the graphs that have it as a vertex.
    watchers: Option<Lists<u32>>,
    /// Those that have changed since they were looked at.
    due: VecDeque<u32>,
    is_due: Vec<bool>,
    search: Search,
}

impl Graphs {
    pub fn new(all: Vec<Graph>, variables: usize) -> Self {
        let pairs = all.iter().zip(0..).flat_map(|(graph, number)| {
            graph.vertices.iter().map(move |vertex| (vertex.option(), number))
        });
        let watchers = (!all.is_empty()).then(|| Lists::of_pairs(variables, pairs));
        let (due, is_due) = ((0..all.len() as u32).collect(), vec![true; all.len()]);
        Self { all, watchers, due, is_due, search: Search::default() }
    }

    /// Takes note of a literal that has come to hold.
    #[inline]
    pub fn notice(&mut self, literal: Literal) {
        for &graph in self.watchers.iter().flat_map(|it| it.get(literal.option())) {
            if !mem::replace(&mut self.is_due[graph as usize], true) {
                self.due.push_back(graph);
            }
        }
    }

    /// Looks at changed graphs until one has assigned something, and returns whether one has. Fails
    /// with a clause whose literals are all false.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<bool, Vec<Literal>> {
        let before = trail.literals().len();
        while let Some(graph) = self.due.pop_front() {
            // After a conflict it stays due, as the jump back may not reach all that has changed.
            self.search
                .run(&self.all[graph as usize], trail)
                .inspect_err(|_| self.due.push_back(graph))?;
            self.is_due[graph as usize] = false;
            if trail.literals().len() > before {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Room to search one graph in. Each list has an entry for each vertex, but for the stacks.
#[derive(Default)]
struct Search {
    states: Vec<State>,
    /// The order in which the search reached it, from 1, or else 0.
    order: Vec<u32>,
    /// The earliest vertex that the subtree below it has an edge to.
    low: Vec<u32>,
    /// A vertex of that subtree that is in, if any is.
    witnesses: Vec<Option<u32>>,
    /// Vertices, each with how many of its neighbours are done.
    path: Vec<(u32, u32)>,
    stack: Vec<u32>,
    rim: Vec<u32>,
    marks: Vec<u8>,
    reason: Vec<Literal>,
}

impl Search {
    fn run(&mut self, graph: &Graph, trail: &mut Trail) -> Result<(), Vec<Literal>> {
        let state = |&vertex: &Literal| match trail.is_open(vertex.option() as u32) {
            true => State::Open,
            false if trail.holds(vertex) => State::In,
            false => State::Out,
        };
        if graph.vertices[..graph.first_own].iter().any(|&vertex| trail.holds(vertex)) {
            trail.ticks += graph.first_own as u64;
            return Ok(());
        }
        self.states.clear();
        self.states.extend(graph.vertices.iter().map(state));
        trail.ticks += VERTEX_TICKS * self.states.len() as u64;
        // The oldest makes for clauses that apply soonest.
        let age = |&vertex: &usize| trail.origins[graph.vertices[vertex].option()].position;
        let chosen = (0..self.states.len()).filter(|&vertex| self.states[vertex] == State::In);
        let Some(root) = chosen.min_by_key(age) else { return Ok(()) };
        let bridges = self.descend(graph, root);
        for vertex in 0..self.states.len() {
            if self.order[vertex] == 0 && self.states[vertex] != State::Out {
                let cut = self.cut(graph, root, vertex);
                let island =
                    Vec::from_iter((0..self.marks.len()).filter(|&it| self.marks[it] == ISLAND));
                island.iter().for_each(|&vertex| self.states[vertex] = State::Out);
                imply(island.iter().map(|&vertex| !graph.vertices[vertex]), &cut, trail)?;
            }
        }
        for (bridge, beyond) in bridges {
            let state = mem::replace(&mut self.states[bridge], State::Out);
            let mut cut = self.cut(graph, root, beyond);
            self.states[bridge] = state;
            cut.retain(|&literal| literal != graph.vertices[bridge]);
            cut.push(!graph.vertices[beyond]);
            imply([graph.vertices[bridge]], &cut, trail)?;
        }
        graph.most.map_or(Ok(()), |most| self.keep_near(graph, root, most, trail))
    }

    /// Searches from `root`, depth first. Returns the open vertices that alone lead to one that is in,
    /// each with that one.
    fn descend(&mut self, graph: &Graph, root: usize) -> Vec<(usize, usize)> {
        let Self { states, order, low, witnesses, path, .. } = self;
        order.clear();
        order.resize(states.len(), 0);
        low.resize(states.len(), 0);
        witnesses.resize(states.len(), None);
        let (mut reached, mut bridges) = (1, Vec::new());
        (order[root], low[root]) = (1, 1);
        path.push((root as u32, 0));
        while let Some((vertex, done)) = path.pop() {
            let (at, mut next) = (vertex as usize, None);
            for (&other, done) in graph.neighbours.get(at)[done as usize..].iter().zip(done + 1..) {
                if order[other as usize] != 0 {
                    low[at] = low[at].min(order[other as usize]);
                } else if states[other as usize] != State::Out {
                    next = Some((other, done));
                    break;
                }
            }
            if let Some((next, done)) = next {
                reached += 1;
                (order[next as usize], low[next as usize]) = (reached, reached);
                witnesses[next as usize] = (states[next as usize] == State::In).then_some(next);
                path.extend([(vertex, done), (next, 0)]);
            } else if let Some(parent) = path.last().map(|it| it.0 as usize) {
                if let Some(witness) = witnesses[at] {
                    witnesses[parent].get_or_insert(witness);
                    if low[at] >= order[parent] && states[parent] == State::Open {
                        bridges.push((parent, witness as usize));
                    }
                }
                low[parent] = low[parent].min(low[at]);
            }
        }
        bridges
    }

    /// Marks the island of vertices that `start` can reach, which `root` is not on. Returns the false
    /// literals of the root, and of just those vertices of the shore that keep it from the island.
    fn cut(&mut self, graph: &Graph, root: usize, start: usize) -> Vec<Literal> {
        let Self { states, stack, marks, .. } = self;
        let mut cut = vec![!graph.vertices[root]];
        marks.clear();
        marks.resize(states.len(), UNSEEN);
        for (first, mark) in [(start, ISLAND), (root, MAINLAND)] {
            marks[first] = mark;
            stack.push(first as u32);
            while let Some(vertex) = stack.pop() {
                for &other in graph.neighbours.get(vertex as usize) {
                    let seen = &mut marks[other as usize];
                    if *seen == UNSEEN && mark == ISLAND && states[other as usize] == State::Out {
                        *seen = SHORE;
                    } else if *seen == UNSEEN {
                        *seen = mark;
                        stack.push(other);
                    } else if *seen == SHORE && mark == MAINLAND {
                        *seen = MAINLAND;
                        cut.push(graph.vertices[other as usize]);
                    }
                }
            }
        }
        cut
    }

    /// Excludes the vertices that no path reaches with the open ones that can still be chosen.
    fn keep_near(
        &mut self,
        graph: &Graph,
        root: usize,
        most: usize,
        trail: &mut Trail,
    ) -> Result<(), Vec<Literal>> {
        let Self { states, stack, rim, marks, reason: cut, .. } = self;
        let chosen = graph.vertices.iter().zip(&*states).filter(|it| *it.1 == State::In);
        cut.clear();
        cut.extend(chosen.map(|(&vertex, _)| !vertex));
        let mut spare = most.saturating_sub(cut.len());
        rim.push(root as u32);
        marks.clear();
        marks.resize(states.len(), UNSEEN);
        marks[root] = MAINLAND;
        while !rim.is_empty() {
            stack.append(rim);
            while let Some(vertex) = stack.pop() {
                for &other in graph.neighbours.get(vertex as usize) {
                    let (seen, state) = (&mut marks[other as usize], states[other as usize]);
                    if *seen == UNSEEN && (spare > 0 || state == State::In) {
                        *seen = MAINLAND;
                        match state {
                            State::In => stack.push(other),
                            State::Open => rim.push(other),
                            State::Out => cut.push(graph.vertices[other as usize]),
                        }
                    }
                }
            }
            spare = spare.saturating_sub(1);
        }
        let far = (0..states.len()).filter(|&it| marks[it] == UNSEEN && states[it] != State::Out);
        imply(far.map(|vertex| !graph.vertices[vertex]), cut, trail)
    }
}

const UNSEEN: u8 = 0;
const ISLAND: u8 = 1;
const SHORE: u8 = 2;
const MAINLAND: u8 = 3;

/// Makes `literals` hold, as each must while all of `cut` are false.
fn imply(
    literals: impl IntoIterator<Item = Literal>,
    cut: &[Literal],
    trail: &mut Trail,
) -> Result<(), Vec<Literal>> {
    let mut reason: Option<Reason> = None;
    for literal in literals {
        if trail.holds(!literal) {
            return Err([cut, &[literal]].concat());
        } else if !trail.holds(literal) {
            let reason = *reason.get_or_insert_with(|| trail.keep_cut(cut));
            trail.assign(literal, reason);
        }
    }
    Ok(())
}
