//! Propagation on planes: every constraint in turn, on all lanes at once.

use super::build::{Bit, Circuit, Crossing, Graph, Group, Link};
use crate::{
    bits::members,
    cover::lanes::{Word, compiled_for},
    rules::MAX_SIZE,
};

/// A plane for each digit.
type ByDigit<W> = [W; MAX_SIZE];

/// The number of lanes that are set in `word`.
#[inline(always)]
fn count_lanes<W: Word>(word: W) -> u32 {
    word.to_bits()[..W::LANES / 32].iter().map(|part| part.count_ones()).sum()
}

/// Whether no lane is set in `word`.
#[inline(always)]
pub(super) fn is_empty<W: Word>(word: W) -> bool {
    word.to_bits()[..W::LANES / 32].iter().fold(0, |any, part| any | part) == 0
}

/// The lanes in which some of `planes` are set, and those in which several are.
#[inline(always)]
pub(super) fn once_and_twice<W: Word>(zero: W, planes: impl Iterator<Item = W>) -> (W, W) {
    let (mut once, mut twice) = (zero, zero);
    for plane in planes {
        twice = twice | once & plane;
        once = once | plane;
    }
    (once, twice)
}

pub(super) struct Sweeper<'s, W> {
    pub zero: W,
    pub size: usize,
    /// For each option, the lanes in which it is still possible.
    pub planes: &'s mut [W],
    /// The lanes that have met no conflict.
    pub alive: W,
    /// For each group, graph, link and house, how many lanes it has ended.
    pub conflicts: &'s mut [u64],
    pub scratch: &'s mut Vec<W>,
    /// Room for the cells of a group.
    pub copies: &'s mut [ByDigit<W>; MAX_SIZE],
}

impl<W: Word> Sweeper<'_, W> {
    #[inline(never)]
    pub fn sweep(&mut self, circuit: &Circuit, with_crossings: bool) {
        compiled_for!(
            self.zero.simd(),
            match self.size {
                9 => self.sweep_sized(circuit, with_crossings, 9),
                size => self.sweep_sized(circuit, with_crossings, size.min(MAX_SIZE)),
            }
        );
    }

    #[inline(always)]
    fn sweep_sized(&mut self, circuit: &Circuit, with_crossings: bool, size: usize) {
        let mut at = 0;
        for group in &circuit.groups {
            let holds = self.group(group, size);
            self.require(holds, &mut at);
        }
        for graph in &circuit.graphs {
            let holds = self.graph(graph);
            self.require(holds, &mut at);
        }
        for link in &circuit.links {
            let holds = self.link(link, size);
            self.require(holds, &mut at);
        }
        for house in &circuit.houses {
            let holds = self.house(house, size);
            self.require(holds, &mut at);
        }
        if with_crossings {
            for crossing in &circuit.crossings {
                self.crossing(crossing, size);
            }
        }
    }

    #[inline(always)]
    fn require(&mut self, holds: W, at: &mut usize) {
        self.conflicts[*at] += u64::from(count_lanes(self.alive.minus(holds)));
        self.alive = self.alive & holds;
        *at += 1;
    }

    #[inline(always)]
    fn cell(&mut self, cell: Bit, size: usize) -> &mut [W] {
        &mut self.planes[cell as usize..][..size]
    }

    /// For each digit, the lanes in which one of `cells` may take it.
    #[inline(always)]
    fn union(&mut self, cells: &[Bit], size: usize) -> ByDigit<W> {
        let mut union = [self.zero; MAX_SIZE];
        for &cell in cells {
            let planes = self.cell(cell, size);
            for digit in 0..size {
                union[digit] = union[digit] | planes[digit];
            }
        }
        union
    }

    #[inline(always)]
    fn restrict(&mut self, cells: &[Bit], kept: &ByDigit<W>, size: usize) {
        for &cell in cells {
            let planes = self.cell(cell, size);
            for digit in 0..size {
                planes[digit] = planes[digit] & kept[digit];
            }
        }
    }

    /// Naked and hidden singles.
    #[inline(always)]
    fn house(&mut self, cells: &[Bit], size: usize) -> W {
        let (zero, cells) = (self.zero, &cells[..size]);
        let [mut once, mut twice, mut placed, mut is_open] = [[zero; MAX_SIZE]; 4];
        let mut holds = !zero;
        for (at, &cell) in cells.iter().enumerate() {
            let planes = self.cell(cell, size);
            let (has_digit, open) = once_and_twice(zero, planes.iter().copied());
            (holds, is_open[at]) = (holds & has_digit, open);
            for digit in 0..size {
                twice[digit] = twice[digit] | once[digit] & planes[digit];
                once[digit] = once[digit] | planes[digit];
                placed[digit] = placed[digit] | planes[digit].minus(open);
            }
        }
        for (at, &cell) in cells.iter().enumerate() {
            let planes = self.cell(cell, size);
            let mut has_hidden = zero;
            for digit in 0..size {
                has_hidden = has_hidden | planes[digit].minus(twice[digit]);
            }
            for digit in 0..size {
                planes[digit] =
                    planes[digit].minus(placed[digit] & is_open[at] | has_hidden & twice[digit]);
            }
        }
        for &has_place in &once[..size] {
            holds = holds & has_place;
        }
        holds
    }

    /// Locked candidates: what two houses lack outside their overlap, they lack together.
    #[inline(always)]
    fn crossing(&mut self, crossing: &Crossing, size: usize) {
        let (own, other) = (self.union(&crossing.own, size), self.union(&crossing.other, size));
        self.restrict(&crossing.own, &other, size);
        self.restrict(&crossing.other, &own, size);
    }

    #[inline(always)]
    fn link(&mut self, link: &Link, size: usize) -> W {
        let zero = self.zero;
        let planes = self.cell(link.cell, size);
        let (has_digit, is_open) = once_and_twice(zero, planes.iter().copied());
        let mut kept = [zero; MAX_SIZE];
        for digit in 0..size {
            match &link.supports {
                None => kept[digit] = is_open | !planes[digit],
                Some(supports) => {
                    for partner in members(supports[digit]) {
                        kept[digit] = kept[digit] | planes[partner];
                    }
                }
            }
        }
        self.restrict(&link.others, &kept, size);
        has_digit
    }

    #[inline(always)]
    fn group(&mut self, group: &Group, size: usize) -> W {
        let zero = self.zero;
        // A digit can be spared unless some house has no other place for it.
        let mut is_spare = [!zero; MAX_SIZE];
        for crossing in &group.crossings {
            let elsewhere = self.union(&crossing.other, size);
            self.restrict(&crossing.own, &elsewhere, size);
            for digit in 0..size {
                is_spare[digit] = is_spare[digit] & elsewhere[digit];
            }
        }
        let [mut once, mut twice] = [[zero; MAX_SIZE]; 2];
        for (copy, &cell) in self.copies.iter_mut().zip(&group.cells) {
            let planes = &self.planes[cell as usize..][..size];
            let (_, is_open) = once_and_twice(zero, planes.iter().copied());
            for digit in 0..size {
                copy[digit] = planes[digit];
                twice[digit] = twice[digit] | once[digit] & planes[digit];
                once[digit] = once[digit] | planes[digit];
                is_spare[digit] = is_spare[digit].minus(planes[digit].minus(is_open));
            }
        }
        let mut uses = [[zero; MAX_SIZE]; 2];
        // With their lengths known, the loops over the sets of common groups unroll.
        let holds = match (size, group.cells.len()) {
            (9, 3) => self.sets(group, [&once, &is_spare], &mut uses, 9, 3),
            (9, 4) => self.sets(group, [&once, &is_spare], &mut uses, 9, 4),
            (9, 5) => self.sets(group, [&once, &is_spare], &mut uses, 9, 5),
            (_, len) => self.sets(group, [&once, &is_spare], &mut uses, size, len),
        };
        let [possible, avoidable] = &uses;
        for &cell in &group.cells {
            let planes = self.cell(cell, size);
            let mut has_hidden = zero;
            for digit in 0..size {
                has_hidden = has_hidden | planes[digit].minus(twice[digit] | avoidable[digit]);
            }
            for digit in 0..size {
                planes[digit] = (planes[digit] & possible[digit])
                    .minus(has_hidden & (twice[digit] | avoidable[digit]));
            }
        }
        for crossing in &group.crossings {
            let mut kept = self.union(&crossing.own, size);
            for digit in 0..size {
                kept[digit] = kept[digit] | avoidable[digit];
            }
            self.restrict(&crossing.other, &kept, size);
        }
        holds
    }

    /// Keeps the sets of `group` that its `len` cells can still hold, given the digits that they have
    /// `once` or more and those that they can spare. Notes which digits some set has, and which some
    /// set lacks. Returns the lanes that have a set.
    #[inline(always)]
    fn sets(
        &mut self,
        group: &Group,
        [once, is_spare]: [&ByDigit<W>; 2],
        [possible, avoidable]: &mut [ByDigit<W>; 2],
        size: usize,
        len: usize,
    ) -> W {
        let zero = self.zero;
        let mut holds = zero;
        for sets in group.sets.chunk_by(|a, b| a.option == b.option) {
            let (option, mut stays) = (sets[0].option as usize, zero);
            // The nodes of a round are near each other in the tree, and have lost many of the same sets.
            let open = self.planes[option] & self.alive;
            if is_empty(open) {
                continue;
            }
            for set in sets {
                let (inside, outside) = set.digits[..size].split_at(len);
                let mut fits = open;
                for &digit in inside {
                    fits = fits & once[usize::from(digit) % MAX_SIZE];
                }
                for &digit in outside {
                    fits = fits & is_spare[usize::from(digit) % MAX_SIZE];
                }
                for cell in &self.copies[..len] {
                    let mut has_digit = zero;
                    for &digit in inside {
                        has_digit = has_digit | cell[usize::from(digit) % MAX_SIZE];
                    }
                    fits = fits & has_digit;
                }
                for &digit in inside {
                    possible[usize::from(digit) % MAX_SIZE] =
                        possible[usize::from(digit) % MAX_SIZE] | fits;
                }
                for &digit in outside {
                    avoidable[usize::from(digit) % MAX_SIZE] =
                        avoidable[usize::from(digit) % MAX_SIZE] | fits;
                }
                stays = stays | fits;
            }
            self.planes[option] = stays;
            holds = holds | stays;
        }
        holds
    }

    #[inline(always)]
    fn graph(&mut self, graph: &Graph) -> W {
        let zero = self.zero;
        self.scratch.clear();
        self.scratch.resize(2 * graph.node_count, zero);
        let (reached, finishes) = self.scratch.split_at_mut(graph.node_count);
        (reached[0], finishes[graph.node_count - 1]) = (!zero, !zero);
        for (_, edges) in &graph.layers {
            for edge in edges {
                let step = reached[edge.from as usize] & self.planes[edge.option as usize];
                reached[edge.to as usize] = reached[edge.to as usize] | step;
            }
        }
        for (options, edges) in graph.layers.iter().rev() {
            let mut edges = edges.iter().peekable();
            for option in options.clone() {
                let (plane, mut is_used) = (self.planes[option as usize], zero);
                while let Some(edge) = edges.next_if(|edge| edge.option == option) {
                    let step = finishes[edge.to as usize] & plane;
                    finishes[edge.from as usize] = finishes[edge.from as usize] | step;
                    is_used = is_used | step & reached[edge.from as usize];
                }
                self.planes[option as usize] = is_used;
            }
        }
        finishes[0]
    }
}
