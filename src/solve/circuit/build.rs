//! A puzzle's constraints, laid out for planes.
//!
//! Every unknown is an *item* with a bit for each of its options, of which exactly one is true. A
//! cell's options are its digits. A *group* of distinct cells has an unknown of its own: its set of
//! digits if it is a cage, or its total if it is part of a sum.

use std::{collections::BTreeMap, ops::Range};

use super::merged;
use crate::{
    bits::members,
    cover::Limits,
    grid::Board,
    rules::{
        MAX_SIZE, PairTable, Rules, WideSet,
        constraint::{Constraint, Index, Mask, digit_sets},
    },
    solve::{implied, parts::Splitter},
    sort,
};

/// The number of an option's bit in a node, and of its plane. A cell goes by that of its first digit.
pub(super) type Bit = u32;

/// A sweep of more steps than this is too slow to pay.
const MAX_STEPS: usize = 300_000;
/// Keeps the number of an item within 16 bits.
const MAX_GROUPS: usize = 20_000;

/// Where a group meets a house in two cells or more.
pub(super) struct Crossing {
    /// The group's cells that are not in the house.
    pub own: Vec<Bit>,
    /// The house's cells that are not in the group.
    pub other: Vec<Bit>,
}

/// One of a group's sets of digits.
pub(super) struct Set {
    /// All digits, from 0: first those in the set, then the others.
    pub digits: [u8; MAX_SIZE],
    /// The option of the group's unknown that the set stands for.
    pub option: Bit,
}

pub(super) struct Group {
    pub cells: Vec<Bit>,
    pub sets: Vec<Set>,
    pub options: Range<Bit>,
    pub crossings: Vec<Crossing>,
}

/// What one cell leaves to some others.
pub(super) struct Link {
    pub cell: Bit,
    /// For each digit of the others, the digits of the cell that go with it; `None` if all others do.
    pub supports: Option<[Mask; MAX_SIZE]>,
    pub others: Vec<Bit>,
}

pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    pub option: Bit,
}

/// The options that are true must spell a path from node 0 to the last.
#[derive(Default)]
pub(super) struct Graph {
    /// The options of an unknown, and the edges that they take, in that order.
    pub layers: Vec<(Range<Bit>, Vec<Edge>)>,
    pub node_count: usize,
}

pub(in crate::solve) struct Circuit {
    /// The board that a solution fills.
    pub blank: Board,
    pub gaps: Vec<Index>,
    /// The numbers of digits, and of cells on the board and off it.
    pub size: usize,
    pub cell_count: usize,
    pub bit_count: Bit,
    /// About how many nanoseconds a node takes on wide words.
    pub node_ticks: u64,
    pub(super) houses: Vec<Vec<Bit>>,
    pub(super) crossings: Vec<Crossing>,
    pub(super) links: Vec<Link>,
    pub(super) groups: Vec<Group>,
    pub(super) graphs: Vec<Graph>,
    /// The bits of each item's options: the cells, the groups, then each digit in each house.
    pub items: Vec<Vec<Bit>>,
    /// The cells of each group, graph, link and house, in that order.
    pub scopes: Vec<WideSet>,
}

/// The options of one term of a sum: their first bit, and what each adds.
type Term = (Bit, Vec<i32>);

struct Builder<'r> {
    rules: &'r Rules,
    houses: Vec<WideSet>,
    splitter: Splitter,
    circuit: Circuit,
    /// The unknowns that stand for totals, by their cells.
    parts: BTreeMap<WideSet, Term>,
    steps: usize,
}

impl Circuit {
    /// Whether planes can state all of `rules`. They cannot state alternatives or connected pieces.
    pub fn suits(rules: &Rules) -> bool {
        !rules.constraints().any(|it| {
            matches!(it, Constraint::Any { .. } | Constraint::Connected(_) | Constraint::Regions(_))
        })
    }

    /// The circuit of `rules`, unless none [suits](Self::suits) them, it would be too large, or the
    /// `limits` end the search first.
    pub fn new(rules: &Rules, limits: &Limits) -> Option<Self> {
        if !Self::suits(rules) {
            return None;
        }
        let geometry = rules.geometry();
        let (size, cell_count) = (geometry.digit_count(), geometry.cell_count());
        let houses = geometry.house_cells().map(WideSet::from).collect();
        let splitter = Splitter::new(geometry);
        let circuit = Self {
            blank: rules.blank(),
            gaps: geometry.gaps().collect(),
            size,
            cell_count,
            bit_count: (size * cell_count) as Bit,
            node_ticks: 0,
            houses: Vec::new(),
            crossings: Vec::new(),
            links: Vec::new(),
            groups: Vec::new(),
            graphs: Vec::new(),
            items: Vec::new(),
            scopes: Vec::new(),
        };
        let mut builder =
            Builder { rules, houses, splitter, circuit, parts: BTreeMap::new(), steps: 0 };
        builder.houses();
        builder.links();
        for constraint in
            rules.constraints().chain(&implied::all_sums(rules)).chain(&merged::tight_sums(rules))
        {
            limits.check().ok()?;
            builder.add(constraint);
            if builder.steps > MAX_STEPS || builder.circuit.groups.len() > MAX_GROUPS {
                return None;
            }
        }
        let circuit = Self { node_ticks: 100 + builder.steps as u64 / 32, ..builder.circuit };
        Some(Self { items: circuit.list_items(), scopes: circuit.list_scopes(), ..circuit })
    }

    fn list_items(&self) -> Vec<Vec<Bit>> {
        let size = self.size as Bit;
        let cells =
            (0..self.cell_count as Bit).map(|cell| (cell * size..(cell + 1) * size).collect());
        let groups = self.groups.iter().map(|group| group.options.clone().collect());
        let places = self.houses.iter().flat_map(|house| {
            (0..size).map(move |digit| house.iter().map(|cell| cell + digit).collect())
        });
        cells.chain(groups).chain(places).collect()
    }

    fn list_scopes(&self) -> Vec<WideSet> {
        let cells = |bits: &[Bit]| {
            WideSet::from_iter(bits.iter().map(|&bit| (bit as usize / self.size) as Index))
        };
        let behind = |options: &Range<Bit>| {
            let group = self.groups.iter().find(|group| group.options == *options);
            group.map_or_else(|| cells(&[options.start]), |group| cells(&group.cells))
        };
        let graph = |graph: &Graph| {
            graph.layers.iter().fold(WideSet::EMPTY, |all, (options, _)| all | behind(options))
        };
        (self.groups.iter().map(|group| cells(&group.cells)))
            .chain(self.graphs.iter().map(graph))
            .chain(self.links.iter().map(|link| cells(&[link.cell])))
            .chain(self.houses.iter().map(|house| cells(house)))
            .collect()
    }
}

impl Builder<'_> {
    fn bit(&self, cell: Index) -> Bit {
        Bit::from(cell) * self.circuit.size as Bit
    }

    fn bits(&self, cells: WideSet) -> Vec<Bit> {
        cells.iter().map(|cell| self.bit(cell)).collect()
    }

    fn crossings(&self, cells: WideSet, houses: &[WideSet]) -> Vec<Crossing> {
        let met = houses.iter().filter(|&&house| (house & cells).len() > 1);
        met.map(|&house| Crossing {
            own: self.bits(cells - house),
            other: self.bits(house - cells),
        })
        .collect()
    }

    fn houses(&mut self) {
        for (at, &house) in self.houses.iter().enumerate() {
            self.circuit.houses.push(self.bits(house));
            let crossings = self.crossings(house, &self.houses[..at]);
            self.steps += self.circuit.size * (1 + crossings.len());
            self.circuit.crossings.extend(crossings);
        }
    }

    fn links(&mut self) {
        let mut paired = BTreeMap::<(Index, PairTable), WideSet>::new();
        for constraint in self.rules.constraints() {
            if let &Constraint::Pair([a, b], table) = constraint
                && !table.says_only_differ(self.circuit.size)
            {
                paired.entry((a, table.reversed())).or_default().insert(b);
                paired.entry((b, table)).or_default().insert(a);
            }
        }
        for ((cell, table), others) in paired {
            let supports = Some(std::array::from_fn(|digit| table.partners(1 << digit)));
            self.steps += self.circuit.size + others.len();
            self.circuit.links.push(Link {
                cell: self.bit(cell),
                supports,
                others: self.bits(others),
            });
        }
        for &cell in self.rules.geometry().live_cells() {
            let others = self.bits(self.rules.geometry().other_peers(cell).into());
            let link = Link { cell: self.bit(cell), supports: None, others };
            self.circuit.links.extend(Some(link).filter(|link| !link.others.is_empty()));
        }
    }

    fn add(&mut self, constraint: &Constraint) {
        match constraint {
            // Allowed digits are applied at the root. The other two are among the houses and links.
            Constraint::Allowed(..) | Constraint::Distinct(_) | Constraint::Pair(..) => {}
            Constraint::Sets { cells, sets } => {
                self.group(WideSet::from(&cells[..]), sets.iter().map(std::slice::from_ref));
            }
            Constraint::Sum { cells, weights, total } => self.sum(cells, weights, *total),
            Constraint::Diagram(diagram) => {
                let mut graph = Graph { node_count: diagram.node_count(), ..Graph::default() };
                for (&cell, edges) in diagram.cells.iter().zip(diagram.layers()) {
                    let first = self.bit(cell);
                    let edges = edges.iter().flat_map(|edge| {
                        members(edge.digits).map(|digit| Edge {
                            from: edge.from,
                            to: edge.to,
                            option: first + digit as Bit,
                        })
                    });
                    let mut edges = Vec::from_iter(edges);
                    sort::by_key(&mut edges, |edge| edge.option);
                    graph.layers.push((first..first + self.circuit.size as Bit, edges));
                }
                self.graph(graph);
            }
            Constraint::Any { .. } | Constraint::Connected(_) | Constraint::Regions(_) => {
                unreachable!("such rules get no circuit")
            }
        }
    }

    fn graph(&mut self, graph: Graph) {
        self.steps += graph.layers.iter().map(|(_, edges)| edges.len()).sum::<usize>();
        self.circuit.graphs.push(graph);
    }

    /// Adds a group whose unknown has these options, each with the sets that it stands for. Returns the
    /// first option's bit.
    fn group<'s>(&mut self, cells: WideSet, options: impl Iterator<Item = &'s [Mask]>) -> Bit {
        let (first, mut sets) = (self.circuit.bit_count, Vec::new());
        for masks in options {
            for &mask in masks {
                let mut order = members(mask).chain(members(!mask));
                let digits = std::array::from_fn(|_| order.next().unwrap_or_default() as u8);
                sets.push(Set { digits, option: self.circuit.bit_count });
            }
            self.circuit.bit_count += 1;
        }
        self.steps += sets.len() * cells.len();
        let crossings = self.crossings(cells, &self.houses);
        let options = first..self.circuit.bit_count;
        self.circuit.groups.push(Group { cells: self.bits(cells), sets, options, crossings });
        first
    }

    /// The unknown that is the total of these distinct cells.
    fn part(&mut self, cells: WideSet) -> Term {
        let size = self.circuit.size;
        if let (Some(cell), 1) = (cells.iter().next(), cells.len()) {
            return (self.bit(cell), (1..=size as i32).collect());
        } else if let Some(term) = self.parts.get(&cells) {
            return term.clone();
        }
        let totals = (1..=(size * cells.len()) as i32)
            .map(|total| (total, digit_sets(size, cells.len(), total.into())));
        let (totals, sets): (Vec<i32>, Vec<Vec<Mask>>) =
            totals.filter(|(_, sets)| !sets.is_empty()).unzip();
        let term = (self.group(cells, sets.iter().map(Vec::as_slice)), totals);
        self.parts.insert(cells, term.clone());
        term
    }

    fn sum(&mut self, cells: &[Index], weights: &[i32], total: i32) {
        let mut terms = Vec::new();
        for (part, weight) in
            self.splitter.split(cells.iter().copied().zip(weights.iter().copied()))
        {
            let (first, values) = self.part(part);
            terms.push((first, values.iter().map(|value| value * weight).collect()));
        }
        self.add_up(&terms, total);
    }

    /// Adds the graph whose nodes are the running totals of `terms`.
    fn add_up(&mut self, terms: &[Term], total: i32) {
        let mut graph = Graph { node_count: 1, ..Graph::default() };
        let mut nodes = BTreeMap::new();
        nodes.insert(0, 0);
        for (at, (first, values)) in terms.iter().enumerate() {
            let later = |pick: fn(i32, i32) -> i32| {
                terms[at + 1..]
                    .iter()
                    .map(|(_, values)| values.iter().copied().reduce(pick).unwrap_or(0))
                    .sum::<i32>()
            };
            let room = total - later(i32::max)..=total - later(i32::min);
            let after = nodes.keys().flat_map(|sum| values.iter().map(move |value| sum + value));
            let after = sort::set(after.filter(|sum| room.contains(sum)));
            let mut next = BTreeMap::new();
            next.extend(after.into_iter().zip(graph.node_count as u32..));
            let mut edges = Vec::new();
            for (value, option) in values.iter().zip(*first..) {
                edges.extend(nodes.iter().filter_map(|(sum, &from)| {
                    Some(Edge { from, to: *next.get(&(sum + value))?, option })
                }));
            }
            // With no way to the total, the last node is one that no edge reaches.
            graph.node_count += next.len().max(1);
            graph.layers.push((*first..first + values.len() as Bit, edges));
            nodes = next;
            if graph.node_count > MAX_STEPS {
                self.steps += MAX_STEPS;
                return;
            }
        }
        self.graph(graph);
    }
}
