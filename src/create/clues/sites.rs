//! The places that a board has for one kind of clue.

use std::{collections::HashSet, iter};

use smallvec::{SmallVec, smallvec};

use super::{
    claims::{Claims, claims},
    group::{Clue, Group},
    kinds::{Kind, Place},
    totals::MAX_CAGE_LEN,
};
use crate::{
    cover::Random,
    grid::{Cell, Symmetry},
    rules::{LittleKiller, Rules, constraint::Index},
};

/// The cells of a clue, in its own order.
pub(in crate::create) type Cells = SmallVec<[Index; 12]>;

/// A king's moves in turn, clockwise from upwards. The odd ones are diagonal.
const MOVES: [(isize, isize); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
const SHORTEST_LINE: usize = 3;
/// A line that bends more often seems to wander.
const MAX_BENDS: usize = 2;

/// Lines and cages are too many to list, and are drawn at random. The sites of other kinds are listed.
#[derive(Debug)]
pub(in crate::create) struct Sites {
    pub kind: &'static Kind,
    /// Only their cells matter.
    rules: Rules,
    symmetry: Symmetry,
    keeps_clear: bool,
    is_live: Vec<bool>,
    listed: Vec<Cells>,
}

impl Sites {
    /// The `symmetry` must fit the board.
    pub fn new(kind: &'static Kind, rules: &Rules, symmetry: Symmetry) -> Self {
        let mut is_live = vec![true; rules.layers().shown_count()];
        rules.geometry().gaps().for_each(|gap| is_live[usize::from(gap)] = false);
        let mut sites = Self {
            kind,
            rules: rules.clone(),
            symmetry,
            keeps_clear: true,
            is_live,
            listed: Vec::new(),
        };
        sites.listed = sites.list();
        sites
    }

    fn list(&self) -> Vec<Cells> {
        let shape = self.rules.shape();
        let live = (0..).zip(&self.is_live).filter_map(|(cell, &is_live)| is_live.then_some(cell));
        let on_board = live.clone().filter(|&cell| self.cell(cell).is_on_board());
        let ray =
            |start: Index, step| iter::successors(Some(start), move |&it| self.step(it, step));
        let across_and_down = on_board.clone().flat_map(|it| [(0, 1), (1, 0)].map(|to| (it, to)));
        let (mut sites, fewest): (Vec<Cells>, _) = match self.kind.place {
            Place::Line { .. } | Place::Cage => return Vec::new(),
            Place::Row | Place::Diagonal if !shape.has_lines() => return Vec::new(),
            Place::Digit => (live.map(|cell| smallvec![cell]).collect(), 1),
            Place::Cell => (on_board.map(|cell| smallvec![cell]).collect(), 1),
            Place::Edge => {
                (across_and_down.map(|(cell, to)| ray(cell, to).take(2).collect()).collect(), 2)
            }
            // Only a ray from the rim is long enough to hold every digit.
            Place::Row => {
                let rays = across_and_down.map(|(cell, to)| ray(cell, to).collect());
                (rays.collect(), shape.size().max(2))
            }
            Place::Diagonal => {
                let diagonal = |start: Index| {
                    let (down, right) =
                        LittleKiller { start: self.cell(start), total: 0 }.step(shape)?;
                    Some(ray(start, (down.into(), right.into())).collect())
                };
                (on_board.filter_map(diagonal).collect(), 2)
            }
        };
        sites.retain(|cells| cells.len() >= fewest);
        sites
    }

    /// The same places for clues that keep clear of nothing.
    pub fn over_others(self) -> Self {
        Self { keeps_clear: false, ..self }
    }

    pub fn is_listed(&self) -> bool {
        !matches!(self.kind.place, Place::Line { .. } | Place::Cage)
    }

    /// Every site of a listed kind. Of another, as many as so many `draws` at each of `cells` find.
    pub fn groups(&self, cells: &[Index], draws: usize, random: &mut Random) -> Vec<Group> {
        let drawn = cells.iter().flat_map(|&cell| iter::repeat_n(cell, draws));
        let sites = match self.is_listed() {
            true => self.listed.clone(),
            false => drawn.filter_map(|cell| self.through(cell, 0, random)).collect(),
        };
        let mut seen = HashSet::new();
        let is_new =
            |group: &Group| seen.insert(group.clues.iter().map(|it| &it.cells).min().cloned());
        sites.into_iter().filter_map(|cells| self.group(cells)).filter(is_new).collect()
    }

    /// The most cells of a line, or 0 for another kind.
    pub fn longest_line(&self) -> usize {
        let Place::Line { longest, .. } = self.kind.place else { return 0 };
        longest.min(self.rules.shape().size() * 2 / 3)
    }

    /// A random site that has `cell`. A line has `shortest` cells or more.
    pub fn through(&self, cell: Index, shortest: usize, random: &mut Random) -> Option<Cells> {
        let size = self.rules.shape().size();
        let mut len =
            |fewest: usize, most: usize| fewest + random.below(most.max(fewest) + 1 - fewest);
        match self.kind.place {
            _ if !self.is_live[usize::from(cell)] => None,
            Place::Line { .. } | Place::Cage if !self.cell(cell).is_on_board() => None,
            Place::Line { .. } => {
                let len = len(shortest.max(SHORTEST_LINE), self.longest_line());
                self.line(cell, len, random)
            }
            Place::Cage => {
                let len = len(2, MAX_CAGE_LEN.min(size - 1));
                self.cage(cell, len, random)
            }
            _ => {
                let mut sites = self.listed.iter().filter(|cells| cells.contains(&cell));
                sites.nth(random.below(sites.clone().count())).cloned()
            }
        }
    }

    /// It runs straight for the most part, and makes no sharp turn.
    fn line(&self, end: Index, len: usize, random: &mut Random) -> Option<Cells> {
        let (mut cells, mut bends): (Cells, _) = (smallvec![end], 0);
        let mut heading = 2 * random.below(4) + usize::from(random.below(4) == 0);
        while cells.len() < len {
            cells.push(self.step(cells[cells.len() - 1], MOVES[heading])?);
            if bends < MAX_BENDS && random.below(3) == 0 {
                let turn = if heading.is_multiple_of(2) && random.below(4) > 0 { 2 } else { 1 };
                heading = (heading + [turn, MOVES.len() - turn][random.below(2)]) % MOVES.len();
                bends += 1;
            }
        }
        if random.below(2) == 0 {
            cells.reverse();
        }
        Some(self.in_order(cells))
    }

    fn cage(&self, first: Index, len: usize, random: &mut Random) -> Option<Cells> {
        let mut cells: Cells = smallvec![first];
        for _ in 0..2 * len {
            let next = self.step(cells[random.below(cells.len())], MOVES[2 * random.below(4)]);
            cells.extend(next.filter(|next| cells.len() < len && !cells.contains(next)));
        }
        (cells.len() > 1).then(|| self.in_order(cells))
    }

    /// The clue on `cells` with its images, all yet to be read, unless those run into each other.
    pub fn group(&self, cells: Cells) -> Option<Group> {
        let (shape, clue) =
            (self.rules.shape(), |cells| Clue { kind: self.kind, cells, reading: 0 });
        let image = |&cell: &Index| match self.cell(cell) {
            on_board if on_board.is_on_board() => {
                shape.index_of(self.symmetry.image(shape, on_board)) as Index
            }
            _ => cell,
        };
        let (mut group, mut next) =
            (Group { clues: SmallVec::new(), claims: Claims::new() }, cells);
        while group.clues.first().is_none_or(|first| first.cells != next) {
            let cells = SmallVec::<[Cell; 12]>::from_iter(next.iter().map(|&it| self.cell(it)));
            let claims = claims(self.kind.place, &cells, shape);
            let is_live = next.iter().all(|&cell| self.is_live[usize::from(cell)]);
            if !is_live || claims.iter().any(|point| group.claims.contains(point)) {
                return None;
            }
            group.claims.extend(claims.into_iter().filter(|_| self.keeps_clear));
            let moved = self.in_order(next.iter().map(image).collect());
            group.clues.push(clue(std::mem::replace(&mut next, moved)));
        }
        Some(group)
    }

    /// The one order of `cells` that equal sites share.
    fn in_order(&self, mut cells: Cells) -> Cells {
        match self.kind.place {
            Place::Line { is_directed: true, .. } => {}
            Place::Cage => cells.sort_unstable(),
            Place::Diagonal if self.listed.contains(&cells) => {}
            Place::Diagonal => cells.reverse(),
            _ if cells.first() > cells.last() => cells.reverse(),
            _ => {}
        }
        cells
    }

    fn cell(&self, index: Index) -> Cell {
        self.rules.layers().cell(index)
    }

    fn step(&self, from: Index, (down, right): (isize, isize)) -> Option<Index> {
        let shape = self.rules.shape();
        let to = shape.cell_at(from.into()).moved(down, right).filter(|&to| shape.contains(to))?;
        self.is_live[shape.index_of(to)].then(|| shape.index_of(to) as Index)
    }
}
