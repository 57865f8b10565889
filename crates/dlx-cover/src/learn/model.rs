//! A matrix in the terms that the search reasons in, which have no colours.
//!
//! An item with one of its colours is a *value*. Each value becomes one more option, whose only
//! item is its own, so that two colours of an item are rivals like any others. An option implies
//! its values.
//!
//! An item that must be covered *governs* a secondary item if all its options colour that. Such an
//! item must have a value, and each value needs the *support* of one of the governor's options.

use super::literal::Literal;
use crate::{Item, Matrix, Multiplicity, OptionId, lists::Lists, transpose::Transpose};

pub(crate) struct Model {
    /// The options from here on are no part of a solution: values, or the unshown variables of a theory.
    pub first_value: OptionId,
    /// The items of each option, and the options of each item.
    pub rows: Lists<Item>,
    pub(super) columns: Lists<OptionId>,
    /// No bound is more than one above the item's number of options.
    pub(super) bounds: Vec<Multiplicity>,
    /// Whether there are implications, as there are in every theory.
    pub has_colours: bool,
    /// Whether some item may be covered twice.
    pub has_quotas: bool,
    /// For each literal, those that it implies. There are no lists if there are no colours.
    pub implications: Lists<Literal>,
}

/// What holds of a model besides its items and implications.
pub(crate) struct Axioms {
    pub facts: Vec<Literal>,
    pub clauses: Lists<Literal>,
}

impl Model {
    pub fn new(matrix: &Matrix) -> (Self, Axioms) {
        let items = 0..matrix.item_count() as Item;
        let mut bounds = Vec::from_iter(items.map(|item| matrix.multiplicity(item)));
        let mut rows = Lists::with_capacity(matrix.option_count(), matrix.entries().len());
        let mut axioms = Axioms { facts: Vec::new(), clauses: Lists::with_capacity(0, 0) };
        let implications = if matrix.has_colours() {
            Values::new(matrix).compile(&mut rows, &mut bounds, &mut axioms)
        } else {
            matrix.options().for_each(|items| rows.push(items.iter().copied()));
            Lists::with_capacity(0, 0)
        };
        let columns = Lists::transposing(bounds.len(), rows.iter());
        for (bounds, options) in bounds.iter_mut().zip(columns.iter()) {
            let beyond = options.len() as u32 + 1;
            *bounds = Multiplicity { min: bounds.min.min(beyond), max: bounds.max.min(beyond) };
        }
        let model = Self {
            first_value: matrix.option_count() as OptionId,
            rows,
            columns,
            has_colours: matrix.has_colours(),
            has_quotas: bounds.iter().any(|bounds| bounds.max > 1),
            bounds,
            implications,
        };
        (model, axioms)
    }

    /// The number of options, values included.
    #[inline]
    pub fn option_count(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn item_count(&self) -> usize {
        self.bounds.len()
    }

    #[inline]
    pub fn items_of(&self, option: OptionId) -> &[Item] {
        self.rows.get(option as usize)
    }

    #[inline]
    pub fn options_of(&self, item: Item) -> &[OptionId] {
        self.columns.get(item as usize)
    }

    pub fn implications_of(&self, literal: Literal) -> &[Literal] {
        self.implications.get(literal.index())
    }

    #[inline]
    pub fn bounds(&self, item: Item) -> Multiplicity {
        self.bounds[item as usize]
    }
}

/// Marks an entry that has no colour.
const NO_VALUE: u32 = u32::MAX;

/// The values of a matrix, numbered so that those of one item are neighbours.
struct Values<'m> {
    matrix: &'m Matrix,
    of_entry: Vec<u32>,
    items: Vec<Item>,
}

impl<'m> Values<'m> {
    fn new(matrix: &'m Matrix) -> Self {
        let entries = (0..).zip(matrix.entries());
        let coloured = entries.filter(|&(entry, _)| matrix.colour(entry as usize).is_some());
        let by_item =
            Lists::of_pairs(matrix.item_count(), coloured.map(|(at, &item)| (item as usize, at)));
        let colour = |entry: u32| matrix.colour(entry as usize).map_or(0, |it| it.get() as usize);
        let colours = by_item.values().iter().map(|&entry| colour(entry) + 1).max();
        // The latest value of each colour. It is stale if it is another item's.
        let mut latest = vec![NO_VALUE; colours.unwrap_or(0)];
        let mut of_entry = vec![NO_VALUE; matrix.entries().len()];
        let mut items = Vec::new();
        for (item, entries) in (0..).zip(by_item.iter()) {
            for &entry in entries {
                let value = &mut latest[colour(entry)];
                if items.get(*value as usize) != Some(&item) {
                    *value = items.len() as u32;
                    items.push(item);
                }
                of_entry[entry as usize] = *value;
            }
        }
        Self { matrix, of_entry, items }
    }

    fn of_option(&self, option: OptionId) -> impl Iterator<Item = u32> + Clone {
        let values = self.of_entry[self.matrix.entries_of(option)].iter().copied();
        values.filter(|&value| value != NO_VALUE)
    }

    /// Fills in the parts of a model, and returns its implications.
    fn compile(
        &self,
        rows: &mut Lists<Item>,
        bounds: &mut [Multiplicity],
        axioms: &mut Axioms,
    ) -> Lists<Literal> {
        let (matrix, options) = (self.matrix, 0..self.matrix.option_count() as OptionId);
        // Each list is a value, and then its supports in one governor.
        let mut supports = Lists::with_capacity(0, 0);
        // Where a governor's options and an item's values pair off, the options serve as the values.
        let mut stand_ins = vec![None; self.items.len()];
        // For each item its governors, and for each value those of them that support it.
        let (mut governors, mut supporters) =
            (vec![0_u32; bounds.len()], vec![0; self.items.len()]);
        let mut has_stand_ins = vec![false; bounds.len()];
        let (columns, mut users) = (Transpose::new(matrix), vec![Vec::new(); self.items.len()]);
        for governor in
            (0..matrix.primary_count() as Item).filter(|&it| bounds[it as usize].min > 0)
        {
            let (own, is_once) = (columns.options_of(governor), bounds[governor as usize].max == 1);
            let mut used = Vec::new();
            for (option, value) in
                own.iter().flat_map(|&it| self.of_option(it).map(move |value| (it, value)))
            {
                used.extend(users[value as usize].is_empty().then_some(value));
                users[value as usize].push(option);
            }
            used.sort_unstable();
            for values in used.chunk_by(|&a, &b| self.items[a as usize] == self.items[b as usize]) {
                let item = self.items[values[0] as usize] as usize;
                let lists = values.iter().map(|&value| (value, &users[value as usize]));
                if lists.clone().map(|(_, users)| users.len()).sum::<usize>() < own.len() {
                    continue;
                }
                let pairs_off = is_once && !has_stand_ins[item] && values.len() == own.len();
                has_stand_ins[item] |= pairs_off;
                governors[item] += 1;
                for (value, users) in lists {
                    supporters[value as usize] += 1;
                    if pairs_off {
                        stand_ins[value as usize] = Some(users[0]);
                    } else {
                        supports.push([value].into_iter().chain(users.iter().copied()));
                    }
                }
            }
            used.into_iter().for_each(|value| users[value as usize].clear());
        }
        for (value, (&item, supporters)) in (0..).zip(self.items.iter().zip(supporters)) {
            if supporters < governors[item as usize] {
                supports.push([value]);
            }
        }

        for option in options.clone() {
            let plain = matrix.entries_of(option).filter(|&entry| self.of_entry[entry] == NO_VALUE);
            rows.push(plain.map(|entry| matrix.entries()[entry]));
            if rows.get(option as usize).iter().any(|&item| governors[item as usize] > 0) {
                axioms.facts.push(Literal::excluded(option));
            }
        }
        for (bounds, _) in bounds.iter_mut().zip(governors).filter(|it| it.1 > 0) {
            bounds.min = 1;
        }
        let mut as_option = |(&item, stand_in): (&Item, Option<OptionId>)| {
            if stand_in.is_some() {
                bounds[item as usize].min = 0;
            } else {
                rows.push([item]);
            }
            stand_in.unwrap_or(rows.len() as OptionId - 1)
        };
        let as_options = Vec::from_iter(self.items.iter().zip(stand_ins).map(&mut as_option));

        // Each pair is an option, and another that it needs.
        let mut needs = Vec::new();
        for list in supports.iter() {
            let (value, users) = (as_options[list[0] as usize], &list[1..]);
            match *users {
                [] => axioms.facts.push(Literal::excluded(value)),
                _ if users.contains(&value) => {}
                [only] => needs.push((value, only)),
                _ => {
                    let users = users.iter().copied().map(Literal::chosen);
                    axioms.clauses.push([Literal::excluded(value)].into_iter().chain(users));
                }
            }
        }
        for option in options {
            let values = self.of_option(option).map(|value| as_options[value as usize]);
            needs.extend(values.filter(|&value| value != option).map(|value| (option, value)));
        }
        let both_ways = needs.iter().flat_map(|&(option, needed)| {
            let (option, needed) = (Literal::chosen(option), Literal::chosen(needed));
            [(option.index(), needed), ((!needed).index(), !option)]
        });
        Lists::of_pairs(2 * rows.len(), both_ways)
    }
}
