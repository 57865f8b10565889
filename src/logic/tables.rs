//! What the techniques look up about a puzzle's rules, worked out once from its [`Geometry`].
//!
//! Inside this module tree, everything is an index from 0: a *cell* and a *house* as the geometry
//! numbers them, a *digit* within its range, and a *place* among the cells of a house.

use std::{fmt, sync::Arc};

use super::{
    Candidate, Reason,
    bits::{bit, count, members},
    clues::Clues,
    rung::Ladder,
    wording::VariantWording,
};
use crate::{
    bits::members_across,
    grid::{Cell, Digit},
    rules::{Geometry, House, HouseKind, Rules, constraint::Index, is_connected},
    sort,
};

/// How a player sees a house. Houses are searched in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// Taken in at a glance: a box, a jigsaw's region or a window.
    Region,
    Column,
    Row,
    /// Followed like a line: a diagonal, or scattered cells.
    Other,
}

/// Where a cell lies in one of its houses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Membership {
    house: u16,
    place: u8,
}

impl Membership {
    /// Visits `all`, with no loop for the usual three.
    #[inline(always)]
    pub fn each(all: &[Self], mut visit: impl FnMut(Self)) {
        match *all {
            [a, b, c] => {
                visit(a);
                visit(b);
                visit(c);
            }
            _ => all.iter().for_each(|&member| visit(member)),
        }
    }

    #[inline]
    pub fn house(self) -> usize {
        self.house.into()
    }

    #[inline]
    pub fn place(self) -> usize {
        self.place.into()
    }
}

/// Houses that each cross a `base` in several cells, and not each other there: a box's rows, say.
pub(super) struct Crossings {
    pub base: usize,
    /// For each place of the base, the house that crosses it there and the places that this covers.
    pub covers: Vec<(usize, u64)>,
}

pub(super) struct Tables {
    pub rules: Rules,
    /// Whether the rules amount to rows, columns and boxes. Each cell then has just those houses.
    pub is_classic: bool,
    /// Whether each cell sees just its row, its column and its box, whatever else the rules say.
    pub has_classic_peers: bool,
    /// The number of digits.
    pub size: usize,
    pub kinds: Vec<Kind>,
    /// Those of regions, and those of other houses, in the order of search.
    pub crossings: [Vec<Crossings>; 2],
    /// The columns and the rows of each square grid. Place `i` of a line lies in crossing line `i`.
    pub grids: Vec<[Vec<usize>; 2]>,
    pub clues: Clues,
    pub variant_wording: Option<&'static VariantWording>,
    pub ladder: Ladder,
    /// The cells of the board that take a digit. Hidden cells are private to their clues.
    pub live_cells: Vec<Index>,
    /// The houses in the order of search.
    order: Vec<usize>,
    region_count: usize,
    memberships: Vec<Box<[Membership]>>,
    /// The cell at `house * size + place`.
    cells: Vec<Index>,
    names: Vec<Cell>,
    /// See [`Self::overlap`].
    overlaps: Vec<u64>,
    /// For each cell, a bit for each of its peers.
    sight: Vec<u64>,
    other_peers: Vec<Vec<(usize, Reason)>>,
}

impl Tables {
    /// All but the clues, the wording and the ladder, and for each rule whether some peers are owed
    /// to it alone.
    pub fn of_houses(rules: Rules) -> (Self, Vec<bool>) {
        let geometry = Arc::clone(rules.geometry());
        let kinds = Vec::from_iter(geometry.houses().iter().map(kind));
        let mut order = Vec::from_iter(0..kinds.len());
        sort::by_key(&mut order, |&house| kinds[house]);
        let cell_count = rules.shape().cell_count();
        let live_cells = geometry.live_cells().iter().filter(|&&it| usize::from(it) < cell_count);
        let mut tables = Self {
            live_cells: live_cells.copied().collect(),
            is_classic: rules.is_classic(),
            has_classic_peers: false,
            size: geometry.digit_count(),
            crossings: Default::default(),
            grids: Vec::new(),
            clues: Clues::default(),
            variant_wording: None,
            ladder: Ladder::default(),
            order,
            region_count: kinds.iter().filter(|&&kind| kind == Kind::Region).count(),
            memberships: memberships(&geometry, cell_count, &kinds),
            cells: geometry.house_cells().flatten().copied().collect(),
            names: (0..cell_count).map(|cell| geometry.cell(cell as Index)).collect(),
            overlaps: vec![0; kinds.len() * kinds.len()],
            sight: Vec::new(),
            other_peers: Vec::new(),
            kinds,
            rules,
        };
        for own in &tables.memberships {
            for (a, b) in own.iter().flat_map(|a| own.iter().map(move |b| (a, b))) {
                tables.overlaps[a.house() * tables.kinds.len() + b.house()] |= bit(a.place());
            }
        }
        tables.crossings = [tables.regions(), tables.lines()].map(|it| tables.crossings_of(it));
        tables.grids = tables.find_grids();
        let parting_rules = tables.find_peers(&geometry);
        tables.has_classic_peers = tables.rules.shape().is_classic()
            && tables.house_count() == 3 * tables.size
            && tables.region_count == tables.size
            && tables.regions().iter().all(|&region| tables.is_box(region))
            && tables.other_peers.iter().all(Vec::is_empty);
        (tables, parting_rules)
    }

    /// Fills in the tables of peers. Returns for each rule whether some peers are owed to it alone.
    fn find_peers(&mut self, geometry: &Geometry) -> Vec<bool> {
        let words = self.cell_count().div_ceil(64);
        let mut sight = vec![0; self.cell_count() * words];
        for (cell, sight) in sight.chunks_mut(words).enumerate() {
            let mates = geometry.houses_of(cell as Index).flat_map(|it| geometry.cells_of(it));
            let others = geometry.other_peers(cell as Index);
            for peer in mates.chain(others).map(|&peer| usize::from(peer)) {
                sight[peer / 64] |= u64::from(peer != cell) << (peer % 64);
            }
            self.other_peers.push(others.iter().map(|&it| (it.into(), Reason::Cell)).collect());
        }
        self.sight = sight;
        // Of the rules that part two cells, the one that says most is their reason.
        let mut groups = Vec::new();
        for (index, (rule, constraints)) in self.rules.compiled().enumerate() {
            let is_drawn = !rule.cells(self.rules.shape()).is_empty();
            for group in constraints.iter().filter(|it| it.is_distinct()) {
                let is_weak = is_drawn && group.follows_from(geometry);
                groups.push((is_weak, usize::MAX - group.cells().len(), index, group.cells()));
            }
        }
        sort::ascending(&mut groups);
        let mut parting_rules = vec![false; self.rules.list().len()];
        for (_, _, rule, cells) in groups {
            for &cell in cells {
                for (peer, reason) in &mut self.other_peers[usize::from(cell)] {
                    if *reason == Reason::Cell && cells.contains(&(*peer as Index)) {
                        (*reason, parting_rules[rule]) = (Reason::Rule(rule as u16), true);
                    }
                }
            }
        }
        parting_rules
    }

    /// Sorts the houses that cross each of `bases` into as few groups as come readily. Every base's
    /// first group is searched before any second one.
    fn crossings_of(&self, bases: &[usize]) -> Vec<Crossings> {
        let mut groups: Vec<(usize, u64, Crossings)> = Vec::new();
        for &base in bases {
            let start = groups.len();
            for &cover in self.order.iter().filter(|&&cover| cover != base) {
                let places = self.overlap(base, cover);
                if count(places) < 2 {
                    continue;
                }
                let free = groups[start..].iter().take_while(|it| it.1 & places != 0).count();
                if start + free == groups.len() {
                    groups.push((free, 0, Crossings { base, covers: vec![(base, 0); self.size] }));
                }
                let (_, taken, crossings) = &mut groups[start + free];
                *taken |= places;
                members(places).for_each(|place| crossings.covers[place] = (cover, places));
            }
        }
        sort::by_key(&mut groups, |group| group.0);
        groups.into_iter().map(|group| group.2).collect()
    }

    /// A grid starts where a row and a column do, and has a line that starts in each of their cells.
    fn find_grids(&self) -> Vec<[Vec<usize>; 2]> {
        let starting = |cell: usize, kind: Kind| {
            let starts = self.memberships(cell).iter().filter(|it| it.place() == 0);
            starts.map(|it| it.house()).find(|&house| self.kinds[house] == kind)
        };
        let lines = |corner, along, kind| -> Option<Vec<usize>> {
            self.cells(starting(corner, along)?, self.all()).map(|it| starting(it, kind)).collect()
        };
        let grid = |corner| {
            Some([lines(corner, Kind::Row, Kind::Column)?, lines(corner, Kind::Column, Kind::Row)?])
        };
        (0..self.cell_count()).filter_map(grid).collect()
    }

    /// Every digit, or every place of a house.
    #[inline]
    pub fn all(&self) -> u64 {
        bit(self.size) - 1
    }

    #[inline]
    pub fn cell_count(&self) -> usize {
        self.memberships.len()
    }

    #[inline]
    pub fn house_count(&self) -> usize {
        self.kinds.len()
    }

    /// Every house, in the order of search.
    #[inline]
    pub fn houses(&self) -> &[usize] {
        &self.order
    }

    /// The houses of the kind [`Kind::Region`].
    #[inline]
    pub fn regions(&self) -> &[usize] {
        &self.order[..self.region_count]
    }

    /// All the other houses.
    #[inline]
    pub fn lines(&self) -> &[usize] {
        &self.order[self.region_count..]
    }

    /// Where `cell` lies in its regions, its rows, its columns, and any other houses. Loops and chains
    /// look around it in this order, which breaks ties as the scale does.
    #[inline]
    pub fn memberships(&self, cell: usize) -> &[Membership] {
        &self.memberships[cell]
    }

    /// Where `cell` lies in its box, its row and its column, under classic rules.
    #[inline]
    pub fn classic_memberships(&self, cell: usize) -> [Membership; 3] {
        self.memberships(cell).try_into().expect("the rules are classic")
    }

    /// Visits the [memberships](Self::memberships) of `cell`.
    #[inline(always)]
    pub fn each_membership(&self, cell: usize, visit: impl FnMut(Membership)) {
        Membership::each(self.memberships(cell), visit);
    }

    /// The cells of `house`.
    #[inline]
    pub fn cells_of(&self, house: usize) -> &[Index] {
        &self.cells[house * self.size..][..self.size]
    }

    /// The cell at `place` in `house`.
    #[inline]
    pub fn cell(&self, house: usize, place: usize) -> usize {
        self.cells[house * self.size + place].into()
    }

    /// The cells at `places` in `house`.
    #[inline]
    pub fn cells(&self, house: usize, places: u64) -> impl Iterator<Item = usize> + Clone {
        members(places).map(move |place| self.cell(house, place))
    }

    /// The places of `house` that lie in `other` too.
    #[inline]
    pub fn overlap(&self, house: usize, other: usize) -> u64 {
        self.overlaps[house * self.house_count() + other]
    }

    /// Whether `a` and `b` are peers: different cells that cannot hold one digit.
    #[inline]
    pub fn sees(&self, a: usize, b: usize) -> bool {
        self.sight[a * self.cell_count().div_ceil(64) + b / 64] & bit(b % 64) != 0
    }

    /// The peers of `cell`, as a bit for each cell.
    #[inline]
    pub fn sight(&self, cell: usize) -> &[u64] {
        let words = self.cell_count().div_ceil(64);
        &self.sight[cell * words..][..words]
    }

    /// The cells that see every one of `cells`, of which there is at least one.
    #[inline]
    pub fn common_peers(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        let words = self.cell_count().div_ceil(64);
        let common =
            move |word| cells.iter().fold(!0, |all, cell| all & self.sight[cell * words + word]);
        members_across((0..words).map(common))
    }

    /// The peers of `cell` that share no house with it, each with the rule that parts them.
    #[inline]
    pub fn other_peers(&self, cell: usize) -> &[(usize, Reason)] {
        &self.other_peers[cell]
    }

    /// The houses that hold all of `cells`, each with their places in it.
    pub fn shared_houses(&self, cells: &[usize]) -> impl Iterator<Item = (usize, u64)> + Clone {
        self.memberships(cells[0]).iter().filter_map(move |member| {
            let place = |cell| self.memberships(cell).iter().find(|it| it.house == member.house);
            let add = |all, &cell| Some(all | bit(place(cell)?.place()));
            Some((member.house(), cells.iter().try_fold(0, add)?))
        })
    }

    /// The cells that share a house with `cell`, once each, among the places that are `wanted` there.
    #[inline]
    pub fn house_peers(
        &self,
        cell: usize,
        wanted: impl Fn(usize) -> u64 + Clone,
    ) -> impl Iterator<Item = usize> + Clone {
        let own = self.memberships(cell);
        own.iter().enumerate().flat_map(move |(at, member)| {
            let earlier = own[..at].iter().map(|it| self.overlap(member.house(), it.house()));
            let met = earlier.fold(bit(member.place()), |all, places| all | places);
            self.cells(member.house(), wanted(member.house()) & !met)
        })
    }

    /// Whether `house` has the cells of one of the shape's boxes, whichever rule makes it.
    pub fn is_box(&self, house: usize) -> bool {
        let (shape, cells) = (self.rules.shape(), self.house(house).cells());
        cells.iter().all(|&cell| shape.box_of(cell) == shape.box_of(cells[0]))
    }

    /// The public form of `house`.
    pub fn house(&self, house: usize) -> &House {
        &self.rules.houses()[house]
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        self.rules.geometry().index(cell).into()
    }

    /// The public name of `cell`.
    #[inline]
    pub fn cell_name(&self, cell: usize) -> Cell {
        self.names[cell]
    }

    /// The public name of `digit` in `cell`.
    #[inline]
    pub fn candidate(&self, cell: usize, digit: usize) -> Candidate {
        Candidate { cell: self.cell_name(cell), digit: Digit::from_index(digit) }
    }
}

fn kind(house: &House) -> Kind {
    match house.kind() {
        HouseKind::Row => Kind::Row,
        HouseKind::Column => Kind::Column,
        HouseKind::Box => Kind::Region,
        _ if is_connected(house.cells()) => Kind::Region,
        _ => Kind::Other,
    }
}

fn memberships(geometry: &Geometry, cell_count: usize, kinds: &[Kind]) -> Vec<Box<[Membership]>> {
    let of_cell = |cell| {
        let all = geometry.memberships().get(cell).iter();
        let all = all.map(|it| Membership { house: it.house, place: it.position });
        let mut own = Vec::from_iter(all);
        // The geometry has rows before columns, and those before any other house.
        sort::by_key(&mut own, |it| kinds[it.house()] != Kind::Region);
        own.into()
    };
    (0..cell_count).map(of_cell).collect()
}

/// The rules decide all the rest.
impl PartialEq for Tables {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Eq for Tables {}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.fmt(f)
    }
}
