//! The items that still need an option, and the choice of which to branch on.

use crate::cover::{Item, Matrix};

/// Once an item with a single branch is found, so many more are checked for a dead end. Checking
/// all would make a long chain of forced moves take quadratic time.
const LOOKAHEAD: usize = 64;

#[derive(Clone, Copy)]
struct Neighbours {
    previous: Item,
    next: Item,
}

/// A ring of items, in their original order, that dances as [the links](super::links) do.
pub(super) struct Agenda {
    /// By item, and then the head. An item that needs no option is a ring of its own, so removing
    /// it does nothing.
    ring: Vec<Neighbours>,
    head: Item,
}

impl Agenda {
    pub fn new(matrix: &Matrix) -> Self {
        let head = matrix.item_count() as Item;
        let ring = (0..=head).map(|item| Neighbours { previous: item, next: item }).collect();
        let mut agenda = Self { ring, head };
        for item in (0..head).filter(|&item| matrix.multiplicity(item).min > 0) {
            let previous = agenda.ring[head as usize].previous;
            agenda.ring[item as usize] = Neighbours { previous, next: head };
            agenda.put_back(item);
        }
        agenda
    }

    pub fn remove(&mut self, item: Item) {
        let Neighbours { previous, next } = self.ring[item as usize];
        self.ring[previous as usize].next = next;
        self.ring[next as usize].previous = previous;
    }

    pub fn put_back(&mut self, item: Item) {
        let Neighbours { previous, next } = self.ring[item as usize];
        self.ring[previous as usize].next = item;
        self.ring[next as usize].previous = item;
    }

    /// The first item with the fewest `branches`, and their number.
    #[inline]
    pub fn narrowest(&self, branches: impl Fn(Item) -> u32) -> Option<(Item, u32)> {
        let mut items = self.items();
        let (mut best, mut fewest) = (self.head, u32::MAX);
        while fewest > 1
            && let Some(item) = items.next()
        {
            let count = branches(item);
            if count < fewest {
                (best, fewest) = (item, count);
            }
        }
        if fewest == 1
            && let Some(dead) = items.take(LOOKAHEAD).find(|&item| branches(item) == 0)
        {
            return Some((dead, 0));
        }
        (best != self.head).then_some((best, fewest))
    }

    #[inline]
    fn items(&self) -> impl Iterator<Item = Item> {
        let mut item = self.head;
        std::iter::from_fn(move || {
            item = self.ring[item as usize].next;
            (item != self.head).then_some(item)
        })
    }
}
