//! A problem stated in the terms that the search reasons in. A matrix needs an option for each row
//! of a table; a theory can say the same in clauses on far fewer variables.

use super::{
    graphs::Graph,
    literal::Literal,
    model::{Axioms, Model},
};
use crate::{Multiplicity, OptionId, lists::Lists};

/// Variables, which stand where a matrix has options, and the items, clauses and graphs that bind them.
///
/// A solution is the values of the [shown](Theory::show_all_so_far) variables. It is met once, in
/// however many ways the others can go with it.
pub struct Theory {
    count: OptionId,
    shown: OptionId,
    items: Lists<OptionId>,
    bounds: Vec<Multiplicity>,
    pairs: Vec<[Literal; 2]>,
    axioms: Axioms,
    graphs: Vec<Graph>,
    vertex_count: usize,
    /// Room to tidy a clause in.
    literals: Vec<Literal>,
}

impl Default for Theory {
    fn default() -> Self {
        Self {
            count: 1,
            shown: 1,
            items: Lists::with_capacity(0, 0),
            bounds: Vec::new(),
            pairs: Vec::new(),
            axioms: Axioms { facts: vec![Self::TRUE], clauses: Lists::with_capacity(0, 0) },
            graphs: Vec::new(),
            vertex_count: 0,
            literals: Vec::new(),
        }
    }
}

impl Theory {
    /// Variable 0 is always chosen. A clause, an item or a graph may name it.
    pub const TRUE: Literal = Literal(0);
    pub const FALSE: Literal = Literal(1);

    /// That a new variable is chosen. They are numbered from 1.
    pub fn variable(&mut self) -> Literal {
        self.count += 1;
        Literal::chosen(self.count - 1)
    }

    pub fn show_all_so_far(&mut self) {
        self.shown = self.count;
    }

    /// About how many words of memory it takes.
    pub fn bulk(&self) -> usize {
        let Self { count, items, pairs, axioms, vertex_count, .. } = self;
        let literals = items.values().len() + 2 * pairs.len() + axioms.clauses.values().len();
        8 * (*count as usize + vertex_count) + literals
    }

    /// One of `literals` holds. The search is quickest if those that are seldom false come first.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.literals.clear();
        for literal in literals {
            if literal == Self::TRUE {
                return;
            } else if literal != Self::FALSE
                && !self.literals.iter().take(SHORT).any(|&it| it == literal)
            {
                self.literals.push(literal);
            }
        }
        if self.literals.len() > SHORT {
            self.literals[SHORT..].sort_unstable_by_key(|literal| literal.0);
            self.literals.dedup();
        }
        match self.literals[..] {
            [] => self.axioms.facts.push(Self::FALSE),
            [only] => self.axioms.facts.push(only),
            [first, second] => self.pairs.push([first, second]),
            _ => self.axioms.clauses.push(self.literals.iter().copied()),
        }
    }

    /// From `min` to `max` of `literals` hold. Each is a constant, or says that a variable of its own
    /// is chosen.
    pub fn item(&mut self, literals: &[Literal], min: usize, max: usize) {
        let held = literals.iter().filter(|&&it| it == Self::TRUE).count();
        let open = literals.iter().copied().filter(|it| it.option() != 0);
        debug_assert!(open.clone().all(|it| it == Literal::chosen(it.option() as OptionId)));
        let (min, count) = (min.saturating_sub(held), open.clone().count());
        match max.checked_sub(held).filter(|_| min <= count) {
            None => self.clause([]),
            Some(0) => open.for_each(|literal| self.clause([!literal])),
            Some(max) if min == 0 && count <= max => {}
            Some(1) if min == 0 && count == 2 => self.clause(open.map(|literal| !literal)),
            Some(max) => {
                self.items.push(open.map(|literal| literal.option() as OptionId));
                self.bounds.push(Multiplicity { min: min as u32, max: max.min(count) as u32 });
            }
        }
    }

    pub fn graph(&mut self, graph: Graph) {
        self.vertex_count += graph.vertices.len();
        self.graphs.push(graph);
    }

    pub(super) fn into_parts(self) -> (Model, Axioms, Vec<Graph>) {
        let count = self.count as usize;
        let both_ways =
            self.pairs.iter().flat_map(|&[a, b]| [((!a).index(), b), ((!b).index(), a)]);
        let model = Model {
            first_value: self.shown,
            rows: Lists::transposing(count, self.items.iter()),
            columns: self.items,
            has_colours: true,
            has_quotas: self.bounds.iter().any(|bounds| bounds.max > 1),
            bounds: self.bounds,
            implications: Lists::of_pairs(2 * count, both_ways),
        };
        (model, self.axioms, self.graphs)
    }
}

/// Up to this many literals are compared pair by pair.
const SHORT: usize = 8;

#[cfg(test)]
mod tests {
    use std::{collections::BTreeSet, ops::ControlFlow, sync::Arc};

    use super::*;
    use crate::{End, Limits, Random, learn::Learn};

    const COUNT: usize = 12;

    /// Whether the vertices among `chosen` are connected, by joining them until nothing changes.
    fn is_connected(chosen: u32, edges: &[[usize; 2]]) -> bool {
        let mut reached = chosen & chosen.wrapping_neg();
        for &[a, b] in edges.iter().cycle().take(COUNT * edges.len()) {
            reached |= ((reached >> a & 1) << b | (reached >> b & 1) << a) & chosen;
        }
        reached == chosen
    }

    #[test]
    fn each_value_of_the_shown_variables_that_brute_force_finds_is_met_once() {
        let mut kinds = [0; 2];
        for seed in 0..400 {
            let (mut random, mut theory) = (Random::new(seed, 0), Theory::default());
            let shown = 1 + random.below(COUNT);
            let mut variables = Vec::from_iter((0..shown).map(|_| theory.variable()));
            theory.show_all_so_far();
            variables.extend((shown..COUNT).map(|_| theory.variable()));
            let literal = |(at, is_chosen): (usize, bool)| {
                if is_chosen { variables[at] } else { !variables[at] }
            };
            let mut models = Vec::from_iter(0..1_u32 << COUNT);
            for _ in 0..random.below(30) {
                let len = 2 + random.below(10).saturating_sub(2).min(1 + random.below(10));
                let clause =
                    Vec::from_iter((0..len).map(|_| (random.below(COUNT), random.below(2) == 0)));
                theory.clause(clause.iter().copied().map(literal));
                models.retain(|bits| clause.iter().any(|&(at, it)| (bits >> at & 1 == 1) == it));
            }
            let (members, min) = (random.bits() as u32 % (1 << COUNT), random.below(3));
            let (max, most) = (min + random.below(3), 2 + random.below(COUNT));
            let own = (0..COUNT).filter(|at| members >> at & 1 == 1).map(|at| variables[at]);
            theory.item(&Vec::from_iter(own), min, max);
            theory.item(&variables, 0, most);
            let edges = Vec::from_iter(
                (0..8 + random.below(12)).map(|_| [(); 2].map(|()| random.below(COUNT))),
            );
            let both_ways = edges.iter().flat_map(|&[a, b]| [(a, b as u32), (b, a as u32)]);
            let neighbours = Arc::new(Lists::of_pairs(COUNT, both_ways));
            theory.graph(Graph { vertices: variables, neighbours, most: Some(most), first_own: 0 });
            models.retain(|&bits| {
                (min..=max).contains(&((bits & members).count_ones() as usize))
                    && bits.count_ones() as usize <= most
                    && is_connected(bits, &edges)
            });

            let mut found = Vec::new();
            let outcome = Learn::of_theory(theory).search(&Limits::none(), |chosen| {
                found.push(chosen.iter().map(|variable| 1 << variable).sum::<u32>() >> 1);
                ControlFlow::Continue(())
            });
            found.sort_unstable();
            let expected = BTreeSet::from_iter(models.iter().map(|bits| bits % (1 << shown)));
            assert_eq!(
                (outcome.end, &found),
                (End::Exhausted, &Vec::from_iter(expected)),
                "seed {seed}"
            );
            kinds[usize::from(found.is_empty())] += 1;
        }
        assert!(kinds.iter().all(|&count| count > 20), "{kinds:?}");
    }
}
