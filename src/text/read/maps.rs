//! Jigsaws and killers that are written as grids: givens and a map of regions, sums and a map of
//! cages, or sums with pointers.

use std::collections::BTreeMap;

use super::{
    ReadOptions,
    cells::Sides,
    chars::*,
    column::{Column, Kind},
    item::Item,
};
use crate::{
    grid::{Board, Cell, Puzzle, Shape},
    rules::{Cage, Jigsaw, NoBoxes},
    text::{
        error::ReadError,
        variant::{self, Document},
    },
};

type Groups = Vec<Vec<usize>>;

/// What a grid is as one part of such a puzzle.
#[derive(Clone)]
pub struct Layer {
    size: usize,
    /// Each cell's number, 0 for a hole. It is empty unless all are numbers or holes.
    numbers: Vec<usize>,
    /// If it is a map, the cells of each label, and of each piece. A broken one has none.
    map: Option<[Groups; 2]>,
}

fn is_hole(cell: &[u8]) -> bool {
    cell.all(is_marker) || cell.is_null()
}

/// Whether `cells` have no hole, and neighbours are often equal, as they never are in a puzzle.
fn looks_like_map(cells: &[&[u8]]) -> bool {
    let twins = || cells.windows(2).filter(|pair| pair[0] == pair[1] && pair[0] != b"0").count();
    !cells.iter().any(|cell| is_hole(cell)) && 8 * twins() >= cells.len()
}

impl Layer {
    /// The layer that a square of `cells` may be, if that is more than the `item` that they spell.
    pub fn of(cells: &[&[u8]], size: usize, item: &Item) -> Option<Self> {
        let is_board =
            item.is_cells && item.content.as_ref().is_ok_and(|own| !own.puzzle.has_marks());
        let may_be_map =
            looks_like_map(cells) || (!is_board && !cells.iter().any(|cell| is_hole(cell)));
        let map = may_be_map.then(|| map(cells, size)).flatten();
        let numbers = cells.iter().map(|cell| cell.number().or(is_hole(cell).then_some(0)));
        (map.is_some() || !is_board).then(|| Self {
            size,
            numbers: numbers.collect::<Option<_>>().unwrap_or_default(),
            map,
        })
    }

    /// The layer of `cells` that make no square, if they were meant as a map of this `size`.
    pub fn of_broken(cells: &[&[u8]], size: usize) -> Option<Self> {
        looks_like_map(cells).then(|| Self {
            size,
            numbers: Vec::new(),
            map: Some(Default::default()),
        })
    }
}

fn map(cells: &[&[u8]], size: usize) -> Option<[Groups; 2]> {
    let mut firsts = vec![None; cells.len()];
    for first in 0..cells.len() {
        let mut stack = vec![first];
        while let Some(at) = stack.pop() {
            if firsts[at].is_none() && cells[at] == cells[first] {
                firsts[at] = Some(first);
                stack.extend((0..4).filter_map(|way| neighbour(at, way, size)));
            }
        }
    }
    let (labels, pieces, count) = (groups(cells), groups(&firsts), cells.len());
    // A slip may cut one label in two. Far more pieces than labels are colours, used again.
    let is_labelled = 3 * pieces.len() <= 2 * count && pieces.len() <= labels.len() + 1;
    let may_be_colours = size >= 8 || cells.iter().any(|cell| cell.number().is_none());
    let has_holes = cells.iter().any(|cell| cell.is_among("0 x"));
    let are_regions = labels.iter().all(|own| own.len() == size) && 2 * pieces.len() < count;
    let is_coloured = 2 * pieces.len() <= count && may_be_colours && !has_holes;
    // Mere rows are more likely a wrong solution.
    let are_rows = cells.chunks(size).all(|row| row.iter().all(|own| *own == row[0]));
    let are_small = pieces.iter().all(|piece| piece.len() <= size + 2);
    (are_small && !are_rows && (is_labelled || is_coloured || are_regions))
        .then_some([labels, pieces])
}

/// The cell to the left, to the right, above or below.
fn neighbour(at: usize, way: usize, size: usize) -> Option<usize> {
    let next = [at.wrapping_sub(1), at + 1, at.wrapping_sub(size), at + size][way];
    (next < size * size && (way > 1 || next / size == at / size)).then_some(next)
}

/// The indices that share each label.
fn groups(labels: &[impl Ord]) -> Groups {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    labels.iter().enumerate().for_each(|(at, label)| groups.entry(label).or_default().push(at));
    groups.into_values().collect()
}

fn cells_of(group: &[usize], size: usize) -> Vec<Cell> {
    group.iter().map(|at| Cell::new(at / size, at % size)).collect()
}

fn name(at: usize, size: usize) -> String {
    format!("R{}C{}", at / size + 1, at % size + 1)
}

impl Item {
    pub fn is_map(&self) -> bool {
        self.beside.layer.as_ref().is_some_and(|layer| layer.map.is_some())
    }
}

/// Whether these are a map and its givens or sums. A map on one line is a jigsaw by itself, but one
/// in rows may come first, unless what follows `is_aside`. A samurai takes no map.
pub fn are_halves(first: &Item, second: &Item, is_aside: bool) -> bool {
    let size = |own: &Item| {
        let is_square = own.is_cells && own.givens().is_some_and(|it| !it.shape().has_gaps());
        own.beside.layer.as_ref().map(|it| it.size).or(own.size().filter(|_| is_square))
    };
    let has_map = second.is_map() || (first.is_map() && !first.one_line && !is_aside);
    has_map && first.is_cells && size(first).is_some() && size(first) == size(second)
}

/// The puzzle that two such halves make.
pub fn combine(first: Item, second: Item, options: &ReadOptions) -> Item {
    let (line, start) = (first.line, first.start);
    let (mut base, map) = if second.is_map() { (first, second) } else { (second, first) };
    base.beside.claims.extend(map.beside.claims);
    // The map is the data that a heading such as `cages = [` announces.
    for claim in &mut base.beside.claims {
        if Column::of(&claim.name).kind == Kind::Rule {
            claim.value = b"true".to_vec();
        }
    }
    let Some(Layer { size, map: Some([labels, pieces]), .. }) = map.beside.layer else {
        return base;
    };
    let givens = base.givens().map(|own| own.values().iter().map(|&own| own.into()).collect());
    let sums = base.beside.layer.take().map(|own| own.numbers).or(givens).unwrap_or_default();
    let has_sum = |group: &Vec<usize>| group.iter().any(|&at| sums.get(at) > Some(&size));
    let is_jigsaw = labels.len() == size && !most(&labels, has_sum);
    let made = |shape| match base.content {
        _ if labels.is_empty() => map.content,
        Err(error) if is_jigsaw || sums.is_empty() => Err(error),
        Ok(givens) if is_jigsaw => {
            jigsaw(&givens.puzzle, &labels).map_err(|own| own.on_line(map.line))
        }
        _ if sums.is_empty() => Err(fault!(
            "the map has no {size} regions, and the grid beside it has pencil marks and no sums"
        )
        .on_line(map.line)),
        _ => killer(shape, &sums, &pieces)
            .or_else(|own| killer(shape, &sums, &labels).or(Err(own.on_line(map.line)))),
    };
    let content = options
        .shape_of(size, base.beside.boxes.and_then(Sides::shape))
        .map_err(|own| own.on_line(line))
        .and_then(made);
    Item { content, line, start, is_cells: false, ..base }
}

fn jigsaw(givens: &Puzzle, regions: &Groups) -> Result<Document, ReadError> {
    let size = regions.len();
    if let Some(odd) = regions.iter().find(|region| region.len() != size) {
        return Err(fault!(
            "the map's region at {} has {} cells, not {size}",
            name(odd[0], size),
            odd.len()
        ));
    }
    let shape = ReadOptions::default().shape_of(size, None)?;
    let regions = Jigsaw(regions.iter().map(|own| cells_of(own, size)).collect());
    Ok(variant::boxes::rebuilt(givens, shape, vec![NoBoxes.into(), regions.into()])?.into())
}

/// A cage's sum may stand in one of its cells or in all of them.
fn killer(shape: Shape, sums: &[usize], cages: &Groups) -> Result<Document, ReadError> {
    let size = shape.size();
    let cage = |cage: &Vec<usize>| {
        let mut own = Vec::from_iter(cage.iter().map(|&at| sums[at] as u32).filter(|&sum| sum > 0));
        own.dedup();
        let (first, fault) =
            (name(cage[0], size), if own.is_empty() { "no sum" } else { "several sums" });
        let error = || fault!("the map has no {size} regions, and its cage at {first} has {fault}");
        (own.len() == 1)
            .then(|| Cage { total: own.pop(), cells: cells_of(cage, size) }.into())
            .ok_or_else(error)
    };
    variant::with_rules(Board::empty(shape), cages.iter().map(cage).collect::<Result<Vec<_>, _>>()?)
}

/// The killer that `cells` are, if each is a sum or points to another cell of its cage.
pub fn pointer_killer(
    cells: &[&[u8]],
    size: usize,
    options: &ReadOptions,
) -> Option<Result<Document, ReadError>> {
    if 8 * cells.iter().filter(|cell| matches!(cell, [b'<' | b'>' | b'^'])).count() < cells.len() {
        return None;
    }
    let shape = options.shape_of(size, None).map_err(|own| own.at(cells[0]));
    let pointed = |shape| variant::killer::pointed(shape, cells, true);
    Some(shape.and_then(|shape| pointed(shape).map_err(|(at, own)| own.at(cells[at]))))
}
