//! What a player reasons about as one thing: a cage, a line, a dot, or a sum that follows from them.

use super::{Implied, Masks, Product, Sandwich, Sum, Whisper};
use crate::{
    bits::members,
    logic::{Position, step::List, tables::Tables},
    rules::{
        Operation, PairTable, Rule,
        constraint::{Constraint, Index, Mask},
    },
};

/// The most digits that one [trial](Clue::try_ways) writes in. What it has not refuted by then stays.
const GUESSES_IN_TRIAL: usize = 2_000;

pub struct Clue {
    pub origin: Origin,
    pub form: Form,
    pub motif: Motif,
    /// In order. A *place* is an index among them.
    pub cells: Vec<usize>,
    /// The hidden cells of its rule, each with every digit. They have the places after its cells.
    hidden: Vec<Mask>,
    parts: Vec<Part>,
    /// Its places that see each other, unless its form says that they all do.
    rivals: Vec<[usize; 2]>,
}

pub enum Origin {
    /// With its index in the [list](crate::rules::Rules::list).
    Rule(usize),
    Implied(Implied),
}

/// The kind of reasoning that a clue calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Its digits differ, and make up one of some sets: a cage.
    Combination,
    /// Its digits make sums: an arrow.
    Sum,
    /// A relation between two cells: a dot.
    Pair,
    /// What a rule of the whole board says of the cells around this one.
    Star(usize),
    /// Relations along several cells: a thermometer.
    Line,
    Other,
}

/// A kind of rule that players have techniques of its own for.
pub enum Motif {
    None,
    Renban,
    Whisper(Whisper),
    /// It takes the place of the clue's parts.
    Sandwich(Sandwich),
    /// A combination that makes its target by this operation, and not by adding.
    Target(Operation),
    /// It too takes the place of the clue's parts.
    Product(Product),
}

/// One thing that a clue asks: of cells when it is made, and of places once it is in the clue.
pub enum Part {
    /// One direction of a relation.
    Link {
        from: Index,
        to: Index,
        table: Partners,
    },
    /// Both sets of cells hold the same digits.
    Alike([Vec<Index>; 2]),
    /// A sum that a rule states. It is made of places.
    Sum(Sum),
    Constraint(Constraint),
}

/// [`PairTable::partners`] of each set within each group of four digits, so that it needs no loop.
pub struct Partners(Box<[[Mask; 16]; 4]>);

impl Partners {
    fn new(table: &PairTable) -> Self {
        let mut groups = Box::new([[0; 16]; 4]);
        for (group, sets) in groups.iter_mut().enumerate() {
            for digit in 0..4 {
                let partners = table.partners(1 << (4 * group + digit));
                (0..1 << digit).for_each(|set| sets[set | 1 << digit] = sets[set] | partners);
            }
        }
        Self(groups)
    }

    #[inline]
    fn of(&self, digits: Mask) -> Mask {
        (0..4).fold(0, |all, group| all | self.0[group][usize::from(digits >> (4 * group) & 15)])
    }
}

impl Part {
    pub fn of(constraint: &Constraint) -> Vec<Self> {
        match *constraint {
            Constraint::Pair([a, b], table) => vec![
                Self::Link { from: a, to: b, table: Partners::new(&table) },
                Self::Link { from: b, to: a, table: Partners::new(&table.reversed()) },
            ],
            _ => vec![Self::Constraint(constraint.clone())],
        }
    }

    fn each_cell(&mut self, mut visit: impl FnMut(&mut Index)) {
        match self {
            Self::Link { from, to, .. } => [from, to].into_iter().for_each(visit),
            Self::Alike(sides) => sides.iter_mut().flatten().for_each(visit),
            Self::Sum(sum) => sum.groups.iter_mut().flat_map(|it| &mut it.places).for_each(visit),
            Self::Constraint(constraint) => constraint.each_cell(&mut visit),
        }
    }

    /// Does as [`Constraint::narrow`].
    #[inline]
    fn narrow(&self, masks: &mut [Mask]) -> bool {
        let at = usize::from;
        match self {
            Self::Link { from, to, table } => {
                masks[at(*to)] &= table.of(masks[at(*from)]);
                masks[at(*to)] != 0
            }
            Self::Alike(sides) => {
                let digits = |side: &[Index]| side.iter().fold(0, |all, &it| all | masks[at(it)]);
                let shared = digits(&sides[0]) & digits(&sides[1]);
                masks.iter_mut().for_each(|mask| *mask &= shared);
                !masks.contains(&0)
            }
            Self::Sum(sum) => sum.narrow(masks),
            Self::Constraint(constraint) => constraint.narrow(masks),
        }
    }
}

impl Clue {
    pub fn new(origin: Origin, mut parts: Vec<Part>, tables: &Tables) -> Self {
        let mut cells = Vec::new();
        parts.iter_mut().for_each(|part| part.each_cell(|cell| cells.push(usize::from(*cell))));
        cells.sort_unstable();
        cells.dedup();
        let place = |cell: Index| cells.partition_point(|&it| it < cell.into()) as Index;
        parts.iter_mut().for_each(|part| part.each_cell(|cell| *cell = place(*cell)));
        let on_board = cells.partition_point(|&cell| cell < tables.cell_count());
        let hidden = Vec::from_iter(cells.drain(on_board..).map(|_| tables.all() as Mask));
        let has = |test: fn(&Part) -> bool| parts.iter().any(test);
        let form = match parts[..] {
            // No player sees the sums and sets of hidden cells.
            _ if !hidden.is_empty() => Form::Other,
            [Part::Constraint(Constraint::Sets { .. })] => Form::Combination,
            _ if has(|it| matches!(it, Part::Constraint(Constraint::Sum { .. }))) => Form::Sum,
            _ if !has(|it| matches!(it, Part::Link { .. })) => Form::Other,
            _ if cells.len() == 2 => Form::Pair,
            _ => Form::Line,
        };
        let mut rivals = Vec::new();
        for a in (0..cells.len()).filter(|_| form != Form::Combination) {
            let later = (a + 1..cells.len()).filter(|&b| tables.sees(cells[a], cells[b]));
            rivals.extend(later.map(|b| [a, b]));
        }
        Self { origin, form, motif: Motif::None, cells, hidden, parts, rivals }
    }

    /// This clue with what a player knows of the `rule` that it is the whole of.
    pub fn drawn_as(mut self, rule: &Rule, tables: &Tables) -> Self {
        let cell = |place: Index| self.cells[usize::from(place)];
        for part in self.parts.iter_mut().filter(|_| self.form == Form::Sum) {
            if let Part::Constraint(Constraint::Sum { cells, weights, total }) = part {
                let sees = |a, b| tables.sees(cell(a), cell(b));
                *part = Part::Sum(Sum::new(cells, weights, *total, sees));
            }
        }
        self.motif = match rule {
            Rule::Renban(_) => Motif::Renban,
            Rule::Whisper(line) => {
                let path = line.cells.iter().filter_map(|&it| self.place(tables.index(it)));
                let whisper = Whisper::new(path.collect(), line.gap, tables.size);
                whisper.map_or(Motif::None, Motif::Whisper)
            }
            Rule::Sandwich(clue) => {
                self.parts.clear();
                Motif::Sandwich(Sandwich::new(clue.total, tables.rules.shape()))
            }
            Rule::ArithmeticCage(cage) if cage.operation == Operation::Add => {
                // Its diagram knows more than a player sees in a sum.
                self.parts.retain(|it| !matches!(it, Part::Constraint(Constraint::Diagram(_))));
                Motif::None
            }
            Rule::ArithmeticCage(cage) if self.form == Form::Combination => {
                Motif::Target(cage.operation)
            }
            Rule::ArithmeticCage(cage) if cage.operation == Operation::Multiply => {
                Product::new(cage, tables.size, &self.rivals).map_or(Motif::None, Motif::Product)
            }
            _ => Motif::None,
        };
        self
    }

    /// The sums that its rule states.
    pub fn sums(&self) -> impl Iterator<Item = &Sum> {
        self.parts
            .iter()
            .filter_map(|part| if let Part::Sum(sum) = part { Some(sum) } else { None })
    }

    #[inline]
    pub fn masks(&self, position: &Position) -> Masks {
        self.cells.iter().map(|&cell| position.mask(cell)).collect()
    }

    /// Its cells that are empty.
    #[inline]
    pub fn holes(&self, position: &Position) -> impl Iterator<Item = usize> + Clone {
        self.cells.iter().copied().filter(|&cell| position.is_hole(cell))
    }

    /// Its holes that have `digit` as a candidate.
    #[inline]
    pub fn cells_for(&self, digit: usize, position: &Position) -> List<usize> {
        self.cells.iter().copied().filter(|&cell| position.has(cell, digit)).collect()
    }

    /// The candidates of any of its holes.
    #[inline]
    pub fn candidates(&self, position: &Position) -> u64 {
        self.cells.iter().fold(0, |all, &cell| all | position.digits(cell))
    }

    /// The digits of its filled cells.
    pub fn placed(&self, position: &Position) -> Mask {
        let filled = self.cells.iter().filter(|&&cell| !position.is_hole(cell));
        filled.fold(0, |all, &cell| all | position.mask(cell))
    }

    /// The place of `cell`, if it is one of its own.
    #[inline]
    pub fn place(&self, cell: usize) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// Whether it is drawn on the board, so that a player pencils in its cells.
    pub fn is_drawn(&self) -> bool {
        matches!(self.origin, Origin::Rule(_)) && !matches!(self.form, Form::Star(_))
    }

    /// The houses that it follows from.
    pub fn houses(&self) -> &[usize] {
        match &self.origin {
            Origin::Rule(_) => &[],
            Origin::Implied(implied) => &implied.houses,
        }
    }

    /// What its digits add up to, if that is fixed.
    pub fn total(&self) -> Option<i32> {
        match &self.parts[..] {
            _ if matches!(self.motif, Motif::Target(_)) => None,
            [Part::Constraint(constraint)] if self.hidden.is_empty() => constraint.total(),
            [Part::Sum(sum)] => sum.groups.iter().all(|it| it.weight == 1).then_some(sum.total),
            [Part::Link { table, .. }, _] if self.form == Form::Pair => {
                let sums = |a: usize| members(table.of(1 << a)).map(move |b| a + b + 2);
                let mut totals = (0..Mask::BITS as usize).flat_map(sums);
                totals.next().filter(|&first| totals.all(|it| it == first)).map(|it| it as i32)
            }
            _ => None,
        }
    }

    /// Each sum that it demands of cells on the board: the cells with their weights, and the total.
    pub fn equations(&self) -> Vec<(Vec<(usize, i32)>, i32)> {
        if let Some(total) = self.total() {
            return vec![(self.cells.iter().map(|&cell| (cell, 1)).collect(), total)];
        }
        let term = |(&place, &weight): (&Index, &i32)| {
            Some((*self.cells.get(usize::from(place))?, weight))
        };
        let equation = |part: &Part| match part {
            Part::Sum(Sum { groups, total }) => {
                let terms =
                    groups.iter().flat_map(|it| it.places.iter().map(|place| (place, &it.weight)));
                Some((terms.map(term).collect::<Option<_>>()?, *total))
            }
            Part::Constraint(Constraint::Sum { cells, weights, total }) => {
                Some((cells.iter().zip(weights).map(term).collect::<Option<_>>()?, *total))
            }
            _ => None,
        };
        self.parts.iter().filter_map(equation).collect()
    }

    /// The sets of digits of a [combination](Form::Combination) that the candidates leave room for.
    pub fn combinations(&self, masks: &[Mask]) -> impl Iterator<Item = Mask> + Clone {
        let sets = match &self.parts[..] {
            [Part::Constraint(Constraint::Sets { sets, .. })] => &sets[..],
            _ => &[],
        };
        let seen = masks.iter().fold(0, |all, mask| all | mask);
        let fits = move |set: &Mask| set & !seen == 0 && masks.iter().all(|it| it & set != 0);
        sets.iter().copied().filter(fits)
    }

    /// Removes from `masks` what the plainest reasoning rules out. Returns whether the clue may
    /// still hold, which is certain once each of its cells has one digit.
    #[inline]
    pub fn narrow(&self, masks: &mut [Mask]) -> bool {
        if self.hidden.is_empty() {
            return self.narrow_places(masks);
        }
        let mut places = [masks, &self.hidden[..]].concat();
        let holds = self.narrow_places(&mut places);
        masks.copy_from_slice(&places[..self.cells.len()]);
        holds
    }

    fn narrow_places(&self, masks: &mut [Mask]) -> bool {
        let Some(mut before) = weight(masks) else { return false };
        loop {
            let holds = match &self.motif {
                Motif::Sandwich(sandwich) => sandwich.narrow(masks),
                Motif::Product(product) => product.narrow(masks),
                _ => self.parts.iter().all(|part| part.narrow(masks)),
            };
            if !holds {
                return false;
            }
            for &[a, b] in &self.rivals {
                let only = |digits: Mask| if digits.is_power_of_two() { digits } else { 0 };
                (masks[a], masks[b]) = (masks[a] & !only(masks[b]), masks[b] & !only(masks[a]));
            }
            match weight(masks) {
                None => return false,
                Some(after) if after == before => return true,
                Some(after) => before = after,
            }
        }
    }

    /// One round of [`Self::narrow`], in which each part sees only `masks` as they were.
    pub fn narrow_once(&self, masks: &mut [Mask]) -> bool {
        let before = Masks::from_slice(masks);
        self.parts.iter().all(|part| {
            let mut kept = before.clone();
            let holds = part.narrow(&mut kept);
            masks.iter_mut().zip(kept).for_each(|(mask, kept)| *mask &= kept);
            holds
        })
    }

    /// Does [`Self::narrow`], and also removes each candidate that is in no way to fill the clue.
    pub fn try_ways(&self, masks: &mut [Mask]) -> bool {
        if !self.narrow(masks) {
            return false;
        }
        let (mut used, mut guesses) = (Masks::from_elem(0, masks.len()), GUESSES_IN_TRIAL);
        for place in 0..masks.len() {
            for digit in members(masks[place] & !used[place]) {
                if !self.completes(masks, place, digit, &mut used, &mut guesses) {
                    masks[place] &= !(1 << digit);
                }
            }
        }
        weight(masks).is_some()
    }

    /// Whether the clue can be filled with `digit` at `place`, or the `guesses` ran out. The way that
    /// is found is added to `used`.
    fn completes(
        &self,
        masks: &[Mask],
        place: usize,
        digit: usize,
        used: &mut [Mask],
        guesses: &mut usize,
    ) -> bool {
        let Some(left) = guesses.checked_sub(1) else { return true };
        let mut masks = Masks::from_slice(masks);
        (*guesses, masks[place]) = (left, 1 << digit);
        if !self.narrow(&mut masks) {
            return false;
        }
        let Some(next) = undecided(&masks).min_by_key(|&place| masks[place].count_ones()) else {
            used.iter_mut().zip(&masks).for_each(|(used, mask)| *used |= mask);
            return true;
        };
        // A way through candidates that are in none so far saves looking for theirs.
        let mut digits =
            members(masks[next] & !used[next]).chain(members(masks[next] & used[next]));
        digits.any(|digit| self.completes(&masks, next, digit, used, guesses))
    }

    /// What a player sees at a glance: the plainest reasoning, and the ways to fill a last two cells.
    pub fn glance(&self, masks: &mut [Mask]) -> bool {
        // Relations are followed to the end by narrowing alone.
        let is_short = matches!(self.form, Form::Combination | Form::Sum | Form::Other)
            && undecided(masks).nth(2).is_none();
        if is_short { self.try_ways(masks) } else { self.narrow(masks) }
    }

    /// Whether narrowing shows that the clue cannot hold once `cells` lose `digits`.
    pub fn fails_without(&self, masks: &[Mask], cells: &[usize], digits: Mask) -> bool {
        let mut masks = Masks::from_slice(masks);
        cells.iter().filter_map(|&cell| self.place(cell)).for_each(|at| masks[at] &= !digits);
        !self.narrow(&mut masks)
    }
}

/// A number that falls with each candidate removed; none, once a cell has no digit.
#[inline]
fn weight(masks: &[Mask]) -> Option<u32> {
    masks.iter().try_fold(0, |sum, &mask| (mask != 0).then_some(sum + u32::from(mask)))
}

/// The places that have several candidates.
#[inline]
pub fn undecided(masks: &[Mask]) -> impl Iterator<Item = usize> {
    (0..masks.len()).filter(|&place| !masks[place].is_power_of_two())
}
