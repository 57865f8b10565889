//! Preprocessing: a smaller matrix with the same solutions.
//!
//! The reductions are those of Knuth's DLX-PRE. An option goes if choosing it would leave some item
//! without options. One that an item cannot do without is chosen. An item goes if it forbids nothing
//! that another does not.

use std::sync::Arc;

use super::{
    Budget, Colour, End, Item, Limits, Matrix, Multiplicity, OptionId, scopes::Scopes,
    transpose::Transpose,
};

/// The search for options to take out may look at each entry this many times. In a large matrix it
/// looks at so many, and half its entries more.
const PASSES: u64 = 12;
const LARGE_WORK: u64 = 1_500_000;
/// Each option that goes earns it a look at so many more options.
const REWARD: u64 = 512;

/// A matrix, and the way from its solutions to those of the one that it was made from.
pub struct Reduced {
    pub matrix: Arc<Matrix>,
    /// For each option, its number there.
    pub originals: Vec<OptionId>,
    /// The options there that every solution has besides.
    pub forced: Vec<OptionId>,
}

impl Reduced {
    /// Reduces `matrix` for a while, and for longer while options keep going. Work is counted in entries.
    pub fn new(matrix: &Matrix, limits: &Limits) -> Result<Self, End> {
        let transpose = Transpose::new(matrix);
        let mut reducer = Reducer::new(matrix, &transpose, Budget::new(limits));
        reducer.run()?;
        reducer.finish()
    }

    /// Turns a solution of the reduced matrix into one of the original.
    pub fn restore(&self, options: &mut Vec<OptionId>) {
        options.iter_mut().for_each(|option| *option = self.originals[*option as usize]);
        options.extend(&self.forced);
    }
}

struct Reducer<'m> {
    matrix: &'m Matrix,
    transpose: &'m Transpose,
    budget: Budget<'m>,
    is_live: Vec<bool>,
    removed: u64,
    forced: Vec<OptionId>,
    /// For each item, its live options, and how many more it needs and can take.
    counts: Vec<u32>,
    left: Vec<Multiplicity>,
    /// The items that may rule out more than when they were last looked at, and a mark on each.
    changed: Vec<Item>,
    is_changed: Vec<bool>,
    /// For each item that the option in hand fills or colours, that option and its colour.
    claims: Vec<Option<(OptionId, Option<Colour>)>>,
    is_listed: Vec<bool>,
}

impl<'m> Reducer<'m> {
    fn new(matrix: &'m Matrix, transpose: &'m Transpose, budget: Budget<'m>) -> Self {
        let items = 0..matrix.item_count() as Item;
        Self {
            matrix,
            transpose,
            budget,
            is_live: vec![true; matrix.option_count()],
            removed: 0,
            forced: Vec::new(),
            counts: items.clone().map(|item| transpose.options_of(item).len() as u32).collect(),
            left: items.map(|item| matrix.multiplicity(item)).collect(),
            changed: (0..matrix.primary_count() as Item).collect(),
            // A secondary item rules out nothing, and is never listed.
            is_changed: vec![true; matrix.item_count()],
            claims: vec![None; matrix.item_count()],
            is_listed: vec![false; matrix.option_count()],
        }
    }

    fn run(&mut self) -> Result<(), End> {
        let entries = self.matrix.entries().len() as u64;
        let work = (PASSES * entries).min(LARGE_WORK + entries / 2);
        let reward = REWARD * entries / self.matrix.option_count().max(1) as u64;
        while !self.changed.is_empty() {
            // Items with few options rule out the most.
            let key = |item: Item| u64::from(self.counts[item as usize]) << 32 | u64::from(item);
            let mut round = Vec::from_iter(std::mem::take(&mut self.changed).into_iter().map(key));
            round.sort_unstable();
            for item in round.into_iter().map(|key| key as Item) {
                self.is_changed[item as usize] = false;
                let (count, needs) = (self.counts[item as usize], self.left[item as usize].min);
                let allowance = work + reward * self.removed;
                if count < needs {
                    // There is no solution, which this item alone goes on to show.
                    self.is_live.fill(false);
                    self.counts.fill(0);
                    return Ok(());
                } else if needs > 0 && count == needs {
                    self.choose_all(item)?;
                } else if needs > 0 && self.budget.spent() < allowance {
                    self.remove_blockers(item, allowance)?;
                }
            }
        }
        Ok(())
    }

    fn live(&self, item: Item) -> impl Iterator<Item = OptionId> + Clone {
        self.transpose.options_of(item).iter().copied().filter(|&it| self.is_live[it as usize])
    }

    fn choose_all(&mut self, item: Item) -> Result<(), End> {
        for &option in self.transpose.options_of(item) {
            if self.is_live[option as usize] {
                self.remove(option);
                self.forced.push(option);
                self.rivals(option, None)?.into_iter().for_each(|rival| self.remove(rival));
                // A secondary item is settled too: the options that it has left agree on its colour.
                for &item in self.matrix.items_of(option) {
                    self.left[item as usize] = self.left[item as usize].after(1);
                }
            }
        }
        Ok(())
    }

    /// Takes out the options that clash with every option of `item`, unless that passes the `allowance`.
    fn remove_blockers(&mut self, item: Item, allowance: u64) -> Result<(), End> {
        let own = Vec::from_iter(self.live(item));
        let mut blockers = self.rivals(own[0], Some(item))?;
        // Neighbours in a file are alike, and options that are unlike have few rivals in common.
        let stride = own.len().isqrt();
        let spread =
            (0..stride).flat_map(|last| own[..own.len() - last].iter().rev().step_by(stride));
        for &option in spread {
            if blockers.is_empty() || self.budget.spent() > allowance {
                return Ok(());
            }
            self.keep_rivals(option, &mut blockers)?;
        }
        blockers.into_iter().for_each(|option| self.remove(option));
        Ok(())
    }

    /// The live options that cannot be chosen with `option`, but for those of a `spared` item.
    fn rivals(&mut self, option: OptionId, spared: Option<Item>) -> Result<Vec<OptionId>, End> {
        let spared = spared.map_or(&[][..], |item| self.transpose.options_of(item));
        spared.iter().for_each(|&option| self.is_listed[option as usize] = true);
        let mut rivals = Vec::new();
        for &item in
            self.matrix.items_of(option).iter().filter(|&&it| self.left[it as usize].max == 1)
        {
            let others = self.transpose.options_of(item);
            self.budget.spend(others.len() as u64)?;
            rivals.extend(others.iter().filter(|&&other| {
                self.is_live[other as usize]
                    && !std::mem::replace(&mut self.is_listed[other as usize], true)
            }));
        }
        spared.iter().chain(&rivals).for_each(|&option| self.is_listed[option as usize] = false);
        self.keep_rivals(option, &mut rivals)?;
        Ok(rivals)
    }

    /// Keeps those of `others` that cannot be chosen with `option`.
    fn keep_rivals(&mut self, option: OptionId, others: &mut Vec<OptionId>) -> Result<(), End> {
        for (item, colour) in self.matrix.colours_of(option) {
            self.claims[item as usize] =
                (self.left[item as usize].max == 1).then_some((option, colour));
        }
        let mut work = 1;
        others.retain(|&other| {
            work += self.matrix.entries_of(other).len() as u64;
            self.matrix.colours_of(other).any(|(item, colour)| {
                self.claims[item as usize].is_some_and(|(by, claimed)| {
                    by == option && (colour.is_none() || colour != claimed)
                })
            })
        });
        self.budget.spend(work)
    }

    fn remove(&mut self, option: OptionId) {
        self.is_live[option as usize] = false;
        self.removed += 1;
        for &item in self.matrix.items_of(option) {
            self.counts[item as usize] -= 1;
            if !std::mem::replace(&mut self.is_changed[item as usize], true) {
                self.changed.push(item);
            }
        }
    }

    /// Whether `item` says anything that no other item that `stays` does. Once the `allowance` is spent,
    /// it is taken to.
    fn matters(&mut self, item: Item, stays: &[bool], allowance: u64) -> Result<bool, End> {
        let (matrix, left, count) =
            (self.matrix, self.left[item as usize], self.counts[item as usize]);
        let is_primary = matrix.is_primary(item);
        let Some(first) =
            self.live(item).next().filter(|_| is_primary || count > 1 && left.max > 0)
        else {
            return Ok(left.min > 0);
        };
        if self.budget.spent() > allowance {
            return Ok(true);
        }
        self.budget.spend(matrix.entries_of(first).len() as u64)?;
        // It could stand in for this item, if it were in all the same options.
        let may_replace = |&(other, colour): &(Item, Option<Colour>)| {
            let own = self.left[other as usize];
            let needs_as_much =
                left.min == 0 || left.min == own.min && count == self.counts[other as usize];
            other != item
                && stays[other as usize]
                && colour.is_none()
                && own.max == 1
                && needs_as_much
                && (matrix.is_primary(other) || !is_primary)
        };
        let mut common = Vec::from_iter(
            matrix.colours_of(first).filter(|it| may_replace(it) || it.0 == item && it.1.is_some()),
        );
        for &option in self.transpose.options_of(item) {
            if common.is_empty() {
                break;
            } else if self.is_live[option as usize] {
                for (item, colour) in matrix.colours_of(option) {
                    self.claims[item as usize] = Some((option, colour));
                }
                common
                    .retain(|&(item, colour)| self.claims[item as usize] == Some((option, colour)));
                self.budget.spend(matrix.entries_of(option).len() as u64)?;
            }
        }
        Ok(common.is_empty())
    }

    fn finish(mut self) -> Result<Reduced, End> {
        let (matrix, mut stays) = (self.matrix, vec![true; self.matrix.item_count()]);
        let allowance = self.budget.spent() + LARGE_WORK + PASSES * matrix.entries().len() as u64;
        for item in (0..matrix.item_count()).rev() {
            stays[item] = self.matters(item as Item, &stays, allowance)?;
        }
        let mut originals = Vec::from_iter(
            (0..matrix.option_count() as OptionId).filter(|&it| self.is_live[it as usize]),
        );
        // Bit sets are fastest where the options of a table lie side by side.
        let scopes = Scopes::new(matrix);
        if !scopes.is_empty() {
            originals.sort_by_cached_key(|&option| {
                matrix
                    .items_of(option)
                    .iter()
                    .copied()
                    .max_by_key(|&item| (scopes.of(item).len(), item))
            });
        }
        let items = Vec::from_iter(
            stays.iter().zip(&self.left).map(|(&stays, &left)| stays.then_some(left)),
        );
        let matrix = Arc::new(matrix.select(&items, &originals));
        Ok(Reduced { matrix, originals, forced: self.forced })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_options_and_shared_colours_take_linear_work() {
        let names = String::from_iter((0..20_000).map(|n| format!("i{n} ")));
        let forced = String::from_iter((0..20_000).map(|n| format!("\ni{n} x:a")));
        for (text, left) in
            [(format!("{names}\n{names}\n{names}"), 2), (format!("{names}| x{forced}"), 0)]
        {
            let matrix = crate::read(text.as_bytes(), |_| ()).unwrap().matrix;
            let reduced = Reduced::new(&matrix, &Limits::none().work(5_000_000)).unwrap();
            assert_eq!(reduced.matrix.option_count(), left);
        }
    }
}
