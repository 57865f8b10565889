//! Problems made from the caller's own types.

use std::{
    borrow::Borrow, collections::hash_map::Entry, fmt::Debug, hash::Hash, ops::RangeInclusive,
};

use foldhash::HashMap;

use super::{BuildError, Colour, Item, Matrix, Multiplicity, Names, Problem};

/// The most items that a problem may have.
pub(super) const MAX_ITEMS: usize = 2_000_000;
/// The most options that a problem may have.
const MAX_OPTIONS: usize = 10_000_000;
/// The most items that all options of a problem may list together.
pub(super) const MAX_ENTRIES: usize = 50_000_000;

/// An error quotes this many characters of a name.
const QUOTED_LEN: usize = 60;

/// Makes a [`Problem`] from items of type `I`, options labelled with `O`, and colours of type `C`.
///
/// Declare an item before the first option that uses it. [The crate's front page](super) has an example.
#[derive(Clone, Debug)]
pub struct Builder<I, O, C = ()> {
    /// Each item's index in `declared`.
    items: HashMap<I, usize>,
    declared: Vec<Declared>,
    colours: HashMap<C, Colour>,
    labels: Vec<O>,
    /// The items of all options, as indices in `declared`, and where each option ends.
    entries: Vec<(u32, Option<Colour>)>,
    ends: Vec<usize>,
    /// How many options have been offered, refused ones too.
    offers: u64,
}

#[derive(Clone, Copy, Debug)]
struct Declared {
    /// `None` for a secondary item.
    multiplicity: Option<Multiplicity>,
    /// The last offer that listed the item.
    last_offer: u64,
}

impl<I, O> Builder<I, O> {
    /// An empty problem without colours.
    pub fn new() -> Self {
        Self::with_colours()
    }
}

impl<I, O, C> Default for Builder<I, O, C> {
    fn default() -> Self {
        Self::with_colours()
    }
}

impl<I, O, C> Builder<I, O, C> {
    /// An empty problem whose options may [colour](Self::coloured_option) secondary items.
    pub fn with_colours() -> Self {
        Self {
            items: HashMap::default(),
            declared: Vec::new(),
            colours: HashMap::default(),
            labels: Vec::new(),
            entries: Vec::new(),
            ends: Vec::new(),
            offers: 0,
        }
    }

    /// The finished problem.
    pub fn build(self) -> Problem<O> {
        let matrix = matrix_of(&self.declared, &self.entries, &self.ends);
        Problem { matrix: matrix.into(), labels: self.labels, names: None }
    }
}

impl<O> Builder<String, O, String> {
    /// The finished problem, with its names. The primary items must have been declared first.
    pub(super) fn build_with_names(mut self) -> Problem<O> {
        let mut names = Names {
            items: vec![String::new(); self.items.len()],
            colours: vec![String::new(); self.colours.len()],
        };
        self.items.drain().for_each(|(name, index)| names.items[index] = name);
        self.colours.drain().for_each(|(name, it)| names.colours[it.get() as usize - 1] = name);
        Problem { names: Some(names.into()), ..self.build() }
    }
}

impl<I: Eq + Hash + Debug, O, C: Eq + Hash> Builder<I, O, C> {
    /// Declares items that a solution covers exactly once.
    pub fn primary(&mut self, items: impl IntoIterator<Item = I>) -> Result<(), BuildError> {
        self.primary_times(1..=1, items)
    }

    /// Declares items that a solution covers a number of `times`, each time with another option.
    pub fn primary_times(
        &mut self,
        times: RangeInclusive<u32>,
        items: impl IntoIterator<Item = I>,
    ) -> Result<(), BuildError> {
        let (min, max) = times.into_inner();
        items.into_iter().try_for_each(|item| match max {
            0 => Err(BuildError::ZeroBound(quote(&item))),
            _ if min > max => Err(BuildError::CrossedBounds(quote(&item))),
            _ => self.declare(item, Some(Multiplicity { min, max })),
        })
    }

    /// Declares items that a solution covers at most once, or any number of times in one colour.
    pub fn secondary(&mut self, items: impl IntoIterator<Item = I>) -> Result<(), BuildError> {
        items.into_iter().try_for_each(|item| self.declare(item, None))
    }

    /// Adds an option that covers `items`. Solutions show it as `label`.
    ///
    /// An option that is refused leaves the problem as it was.
    pub fn option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = I>,
    ) -> Result<(), BuildError> {
        self.coloured_option(label, items, [])
    }

    /// Adds an option that covers `items`, and gives colours to some secondary items besides.
    pub fn coloured_option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = I>,
        coloured: impl IntoIterator<Item = (I, C)>,
    ) -> Result<(), BuildError> {
        let coloured = coloured.into_iter().map(|(item, colour)| (item, Some(colour)));
        self.mixed_option(label, items.into_iter().map(|item| (item, None)).chain(coloured))
    }

    /// Does [`Self::coloured_option`] for plain and coloured items in any order.
    #[doc(hidden)]
    pub fn mixed_option(
        &mut self,
        label: O,
        entries: impl IntoIterator<Item = (I, Option<C>)>,
    ) -> Result<(), BuildError> {
        self.add_option(|builder| {
            for (item, colour) in entries {
                let colour = colour.map(|colour| builder.add_colour(colour));
                builder.add_entry(&item, colour)?;
            }
            Ok(label)
        })
    }

    /// Adds an option whose entries `fill` adds, and whose label it returns.
    pub(super) fn add_option<E: From<BuildError>>(
        &mut self,
        fill: impl FnOnce(&mut Self) -> Result<O, E>,
    ) -> Result<(), E> {
        check_room(self.labels.len(), MAX_OPTIONS, "options")?;
        let start = self.entries.len();
        self.offers += 1;
        let label = fill(self).and_then(|label| {
            let is_primary =
                |&(item, _): &(u32, _)| self.declared[item as usize].multiplicity.is_some();
            self.entries[start..]
                .iter()
                .any(is_primary)
                .then_some(label)
                .ok_or_else(|| BuildError::NoPrimaryItem.into())
        });
        self.labels.push(label.inspect_err(|_| self.entries.truncate(start))?);
        self.ends.push(self.entries.len());
        Ok(())
    }

    pub(super) fn add_entry<Q>(
        &mut self,
        item: &Q,
        colour: Option<Colour>,
    ) -> Result<(), BuildError>
    where
        I: Borrow<Q>,
        Q: Eq + Hash + Debug + ?Sized,
    {
        check_room(self.entries.len(), MAX_ENTRIES, "items in all options together")?;
        let &index = self.items.get(item).ok_or_else(|| BuildError::UnknownItem(quote(&item)))?;
        let declared = &mut self.declared[index];
        if std::mem::replace(&mut declared.last_offer, self.offers) == self.offers {
            return Err(BuildError::RepeatedItem(quote(&item)));
        } else if declared.multiplicity.is_some() && colour.is_some() {
            return Err(BuildError::ColouredPrimary(quote(&item)));
        }
        self.entries.push((index as u32, colour));
        Ok(())
    }

    /// The number of a colour that has been added.
    pub(super) fn colour<Q: Eq + Hash + ?Sized>(&self, colour: &Q) -> Option<Colour>
    where
        C: Borrow<Q>,
    {
        self.colours.get(colour).copied()
    }

    pub(super) fn add_colour(&mut self, colour: C) -> Colour {
        let unused = Colour::MIN.saturating_add(self.colours.len() as u32);
        *self.colours.entry(colour).or_insert(unused)
    }

    fn declare(&mut self, item: I, multiplicity: Option<Multiplicity>) -> Result<(), BuildError> {
        check_room(self.declared.len(), MAX_ITEMS, "items")?;
        match self.items.entry(item) {
            Entry::Occupied(known) => return Err(BuildError::DuplicateItem(quote(known.key()))),
            Entry::Vacant(new) => new.insert(self.declared.len()),
        };
        self.declared.push(Declared { multiplicity, last_offer: 0 });
        Ok(())
    }
}

/// The matrix of a [`Builder`] with these fields.
fn matrix_of(declared: &[Declared], entries: &[(u32, Option<Colour>)], ends: &[usize]) -> Matrix {
    let primary = declared.iter().filter(|item| item.multiplicity.is_some()).count();
    let mut matrix = Matrix::new(primary, declared.len() - primary);
    // In the matrix, primary items come first.
    let (mut next_primary, mut next_secondary) = (0, primary as Item);
    let mut numbers = Vec::with_capacity(declared.len());
    for item in declared {
        let next = if let Some(multiplicity) = item.multiplicity {
            matrix.set_multiplicity(next_primary, multiplicity);
            &mut next_primary
        } else {
            &mut next_secondary
        };
        numbers.push(*next);
        *next += 1;
    }
    let (mut start, mut items) = (0, Vec::new());
    for &end in ends {
        items.clear();
        items.extend(entries[start..end].iter().map(|&(item, _)| numbers[item as usize]));
        matrix.push_option(&items);
        start = end;
    }
    for (entry, &(_, colour)) in entries.iter().enumerate() {
        if let Some(colour) = colour {
            matrix.set_colour(entry, colour);
        }
    }
    matrix
}

fn check_room(len: usize, limit: usize, what: &'static str) -> Result<(), BuildError> {
    if len < limit { Ok(()) } else { Err(BuildError::TooLarge { what, limit }) }
}

/// A name as errors show it: escaped, and short.
pub(super) fn quote(name: &impl Debug) -> String {
    let mut quoted = format!("{name:?}");
    if let Some((cut, _)) = quoted.char_indices().nth(QUOTED_LEN) {
        quoted.replace_range(cut.., "...");
    }
    quoted
}
