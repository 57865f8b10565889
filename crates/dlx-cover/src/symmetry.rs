//! Finds symmetries of a problem from its matrix alone: ways to rename items and colours that turn each
//! option into an option, and so each solution into a solution.
//!
//! The matrix is a graph of options, colours and items. Each vertex has a *label* that hashes what
//! surrounds it. Singling out vertices until all labels differ leads to a leaf, and two leaves with the
//! same labels suggest a symmetry (McKay, 1981). Each is checked, so a hash can only make one be missed.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::{Budget, End, Item, Matrix, OptionId, lists::Lists};

/// A larger group gives way to a subgroup: at most this many symmetries, and images in all of them.
const MAX_ORDER: usize = 1 << 11;
const MAX_IMAGES: usize = 1 << 19;
/// The most vertices that are singled out on the way to a leaf.
const MAX_DEPTH: usize = 64;

/// Symmetries, of which any two in turn make another. Each has the image of every option.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group(pub Vec<Vec<Option<OptionId>>>);

impl Group {
    /// As many symmetries of `matrix` as `budget` allows, which counts edges, for a matrix that has kept
    /// these of its `options`. An image is `None` if it was not kept.
    pub fn find(matrix: &Matrix, options: &[OptionId], budget: &mut Budget) -> Result<Self, End> {
        let graph = Graph::new(matrix);
        let (mut chain, most) =
            (Chain::default(), MAX_ORDER.min(MAX_IMAGES / graph.labels.len().max(1)).max(8));
        match chain.grow(&graph, most, budget) {
            Ok(()) | Err(End::OutOfWork) => {}
            Err(end) => return Err(end),
        }
        let mut numbers = vec![None; matrix.option_count()];
        (0..).zip(options).for_each(|(number, &option)| numbers[option as usize] = Some(number));
        let images = |symmetry: Vec<u32>| {
            Vec::from_iter(options.iter().map(|&it| numbers[symmetry[it as usize] as usize]))
        };
        let mut symmetries =
            Vec::from_iter(chain.symmetries(graph.labels.len()).into_iter().map(images));
        symmetries.sort_unstable();
        symmetries.dedup();
        Ok(Self(symmetries))
    }
}

/// Options come first, then each item's colours, then items. No edge joins two of one kind.
struct Graph {
    neighbours: Lists<u32>,
    edges: u64,
    options: usize,
    /// What no symmetry may change about each vertex.
    labels: Vec<u64>,
}

impl Graph {
    fn new(matrix: &Matrix) -> Self {
        let (options, coloured) = (matrix.option_count(), matrix.coloured_items());
        let first_item = (options + coloured.len()) as u32;
        let colours = HashMap::from_iter(coloured.iter().copied().zip(options as u32..));
        let mut edges = Vec::from_iter(
            (options as u32..).zip(coloured.iter().map(|&(item, _)| first_item + item)),
        );
        for option in 0..options as OptionId {
            let vertex = |(item, colour): (Item, Option<_>)| {
                colour.map_or(first_item + item, |it| colours[&(item, it)])
            };
            edges.extend(matrix.colours_of(option).map(|entry| (option, vertex(entry))));
        }
        let mut labels = vec![1; options];
        labels.resize(first_item as usize, 2);
        labels.extend(
            (0..matrix.item_count() as Item)
                .map(|item| matrix.multiplicity(item))
                .map(|it| u64::from(it.max) << 32 | u64::from(it.min)),
        );
        let both_ways = edges.iter().flat_map(|&(a, b)| [(a as usize, b), (b as usize, a)]);
        Self {
            neighbours: Lists::of_pairs(labels.len(), both_ways),
            edges: 2 * edges.len() as u64,
            options,
            labels,
        }
    }

    /// `labels`, with a vertex `singled` out, and then refined until that tells no more vertices apart.
    fn refine(
        &self,
        labels: &[u64],
        singled: Option<u32>,
        budget: &mut Budget,
    ) -> Result<Vec<u64>, End> {
        let (mut labels, mut distinct, mut before) = (labels.to_vec(), HashSet::default(), 0);
        singled.into_iter().for_each(|vertex| labels[vertex as usize] ^= 1);
        loop {
            budget.spend(self.edges + 8 * labels.len() as u64)?;
            for vertex in 0..labels.len() {
                let around = self
                    .neighbours
                    .get(vertex)
                    .iter()
                    .fold(0_u64, |sum, &it| sum.wrapping_add(labels[it as usize]));
                labels[vertex] = mix(mix(labels[vertex]).wrapping_add(around));
            }
            distinct.clear();
            distinct.extend(labels[self.options..].iter().copied());
            if std::mem::replace(&mut before, distinct.len()) >= distinct.len() {
                return Ok(labels);
            }
        }
    }

    /// The items and colours with this label.
    fn alike(&self, labels: &[u64], label: u64) -> Vec<u32> {
        (self.options as u32..labels.len() as u32)
            .filter(|&it| labels[it as usize] == label)
            .collect()
    }

    /// The rarest label that several items or colours share.
    fn shared_label(&self, labels: &[u64]) -> Option<u64> {
        let mut sorted = labels[self.options..].to_vec();
        sorted.sort_unstable();
        sorted
            .chunk_by(u64::eq)
            .filter(|run| run.len() > 1)
            .min_by_key(|run| run.len())
            .map(|run| run[0])
    }

    /// The images that take each vertex to the one with its label in `other`, if they are a symmetry.
    fn symmetry(&self, labels: &[u64], other: &[u64]) -> Option<Vec<u32>> {
        let [from, to] = [labels, other].map(|labels| {
            let mut sorted = Vec::from_iter(labels.iter().copied().zip(0_u32..));
            sorted.sort_unstable();
            sorted
        });
        let mut images = vec![0; labels.len()];
        from.iter().zip(&to).for_each(|(from, to)| images[from.1 as usize] = to.1);
        let mut neighbour_of = vec![usize::MAX; labels.len()];
        let is_kept = |(vertex, &image): (usize, &u32)| {
            let (own, theirs) = (self.neighbours.get(vertex), self.neighbours.get(image as usize));
            theirs.iter().for_each(|&it| neighbour_of[it as usize] = vertex);
            self.labels[vertex] == self.labels[image as usize]
                && own.len() == theirs.len()
                && own.iter().all(|&it| neighbour_of[images[it as usize] as usize] == vertex)
        };
        images.iter().enumerate().all(is_kept).then_some(images)
    }
}

fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    word ^ word >> 29
}

/// The way to the first leaf, and symmetries that generate the group.
#[derive(Default)]
struct Chain {
    /// The labels at each level, and the vertex that was singled out at each but the last.
    levels: Vec<Vec<u64>>,
    base: Vec<u32>,
    generators: Vec<Vec<u32>>,
}

impl Chain {
    /// Finds generators, first those that fix most of the base, while the group has at `most` this order.
    fn grow(&mut self, graph: &Graph, most: usize, budget: &mut Budget) -> Result<(), End> {
        self.levels.push(graph.refine(&graph.labels, None, budget)?);
        while let Some(labels) = self.levels.last()
            && let Some(label) = graph.shared_label(labels)
        {
            if self.base.len() == MAX_DEPTH {
                return Ok(());
            }
            self.base.push(graph.alike(labels, label)[0]);
            self.levels.push(graph.refine(labels, self.base.last().copied(), budget)?);
        }
        let mut order = 1;
        for (level, &first) in self.base.iter().enumerate().rev() {
            let (labels, mut tried) = (&self.levels[level], orbit(&self.generators, first));
            for vertex in graph.alike(labels, labels[first as usize]) {
                if tried.contains(&vertex) {
                    continue;
                }
                self.generators.extend(self.symmetry_to(graph, level, labels, vertex, budget)?);
                tried.extend(orbit(&self.generators, vertex));
                if order * orbit(&self.generators, first).len() > most {
                    self.generators.pop();
                    return Ok(());
                }
            }
            order *= orbit(&self.generators, first).len();
        }
        Ok(())
    }

    /// A symmetry from the first leaf to one below `labels`, which are at `level`, with `vertex` singled out.
    fn symmetry_to(
        &self,
        graph: &Graph,
        level: usize,
        labels: &[u64],
        vertex: u32,
        budget: &mut Budget,
    ) -> Result<Option<Vec<u32>>, End> {
        let (labels, first) =
            (graph.refine(labels, Some(vertex), budget)?, &self.levels[level + 1]);
        let sum = |labels: &[u64]| labels.iter().fold(0_u64, |sum, &label| sum.wrapping_add(label));
        if sum(&labels) != sum(first) {
            return Ok(None);
        }
        let Some(&next) = self.base.get(level + 1) else {
            budget.spend(graph.edges + 64 * labels.len() as u64)?;
            return Ok(graph.symmetry(first, &labels));
        };
        let mut alike = graph.alike(&labels, first[next as usize]).into_iter();
        alike
            .find_map(|vertex| {
                self.symmetry_to(graph, level + 1, &labels, vertex, budget).transpose()
            })
            .transpose()
    }

    /// All that the generators make.
    fn symmetries(&self, vertices: usize) -> Vec<Vec<u32>> {
        // The images of the base tell symmetries apart.
        let (mut all, mut seen) =
            (vec![Vec::from_iter(0..vertices as u32)], HashSet::from_iter([self.base.clone()]));
        let mut done = 0;
        while done < all.len() {
            for generator in &self.generators {
                let image = |vertex: &u32| generator[*vertex as usize];
                if seen.insert(self.base.iter().map(|&it| image(&all[done][it as usize])).collect())
                {
                    all.push(all[done].iter().map(image).collect());
                }
            }
            done += 1;
        }
        all
    }
}

/// All vertices that `generators` take `vertex` to.
fn orbit(generators: &[Vec<u32>], vertex: u32) -> HashSet<u32> {
    let (mut orbit, mut open) = (HashSet::from_iter([vertex]), vec![vertex]);
    while let Some(vertex) = open.pop() {
        open.extend(
            generators.iter().map(|it| it[vertex as usize]).filter(|&image| orbit.insert(image)),
        );
    }
    orbit
}
