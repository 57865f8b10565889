//! The primary items that act as tables of allowed colours.

use super::{Item, Matrix};

/// For each primary item, its *scope*: the secondary items that all its options colour. An item that
/// needs no option has none. In any solution, an item of a scope has a colour that the table allows.
pub struct Scopes(Vec<Vec<Item>>);

impl Scopes {
    pub fn new(matrix: &Matrix) -> Self {
        let mut scopes = vec![None::<Vec<Item>>; matrix.primary_count()];
        let mut last_option = vec![None; matrix.item_count()];
        for (option, items) in (0..).zip(matrix.options()).take_while(|_| matrix.has_colours()) {
            let coloured =
                matrix.colours_of(option).filter_map(|(item, colour)| colour.and(Some(item)));
            coloured.clone().for_each(|item| last_option[item as usize] = Some(option));
            for &table in items.iter().filter(|&&item| matrix.multiplicity(item).min > 0) {
                let scope =
                    scopes[table as usize].get_or_insert_with(|| coloured.clone().collect());
                scope.retain(|&item| last_option[item as usize] == Some(option));
            }
        }
        Self(scopes.into_iter().map(Option::unwrap_or_default).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

    /// The scope of `item`. A secondary item has an empty one.
    pub fn of(&self, item: Item) -> &[Item] {
        self.0.get(item as usize).map_or(&[], Vec::as_slice)
    }
}
