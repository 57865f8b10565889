//! A matrix in the making, to which items of either kind can still be added.

use std::iter;

use super::Encoding;
use crate::{
    cover::{Colour, Item, Matrix},
    rules::{
        Placement,
        constraint::{Index, Mask},
    },
    solve::store::Store,
};

/// What an added item is for. The number is the first letter of its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Table = b't' as isize,
    DigitOfGroup = b'k' as isize,
    Step = b's' as isize,
    Clique = b'g' as isize,
    Unknown = b'v' as isize,
}

/// An added item, by the order of adding.
#[derive(Clone, Copy)]
pub(super) struct Added(u32);

/// An item that an option lists.
#[derive(Clone, Copy)]
pub(super) struct Entry(Added, Option<Colour>);

impl Added {
    pub fn plain(self) -> Entry {
        Entry(self, None)
    }

    /// With the colour of this number, from 0.
    pub fn coloured(self, colour: usize) -> Entry {
        Entry(self, Some(Colour::MIN.saturating_add(colour as u32)))
    }
}

pub(super) struct Draft<'s> {
    pub store: &'s Store,
    roles: Vec<Role>,
    /// For each cell and digit, as far as the last that has any, the added items that it lists.
    of_digits: Vec<Vec<Entry>>,
    /// The added options, end to end, and the length of each.
    entries: Vec<Entry>,
    lengths: Vec<usize>,
    /// How many more entries may be added.
    room: usize,
}

impl<'s> Draft<'s> {
    /// The open cells, houses and digits of `store`, with `room` for so many more entries.
    pub fn new(store: &'s Store, room: usize) -> Self {
        let (roles, of_digits, entries, lengths) = Default::default();
        Self { store, roles, of_digits, entries, lengths, room }
    }

    pub fn add_item(&mut self, role: Role) -> Added {
        self.roles.push(role);
        Added(self.roles.len() as u32 - 1)
    }

    /// Takes up room, if there is that much.
    pub fn spend(&mut self, entries: usize) -> Option<()> {
        self.room = self.room.checked_sub(entries)?;
        Some(())
    }

    pub fn add_option(&mut self, own: Added, more: impl IntoIterator<Item = Entry>) -> Option<()> {
        let start = self.entries.len();
        self.entries.extend(iter::once(own.plain()).chain(more));
        self.lengths.push(self.entries.len() - start);
        self.spend(self.entries.len() - start)
    }

    /// Adds `entry` to the options that put `digits` in `cell`.
    pub fn extend_digits(&mut self, cell: Index, digits: Mask, entry: Entry) -> Option<()> {
        let size = self.store.geometry().digit_count();
        let first = usize::from(cell) * size;
        self.of_digits.resize(self.of_digits.len().max(first + size), Vec::new());
        crate::bits::members(digits).for_each(|digit| self.of_digits[first + digit].push(entry));
        self.spend(digits.count_ones() as usize)
    }

    pub fn finish(self) -> Encoding {
        let (store, geometry, mut count) = (self.store, self.store.geometry(), 0);
        let number = |item| {
            count += Item::from(store.is_open(item));
            count.wrapping_sub(1)
        };
        let own: Vec<Item> = (0..geometry.item_count()).map(number).collect();
        let (mut added, mut letters) = (vec![0; self.roles.len()], Vec::new());
        let order: [&[Role]; 3] =
            [&[Role::Table, Role::DigitOfGroup], &[Role::Step], &[Role::Clique, Role::Unknown]];
        let [_, primary, all] = order.map(|roles| {
            for (number, &role) in added.iter_mut().zip(&self.roles) {
                if roles.contains(&role) {
                    *number = count + letters.len() as Item;
                    letters.push(role as u8);
                }
            }
            count as usize + letters.len()
        });

        let (mut matrix, mut placements) = (Matrix::new(primary, all - primary), Vec::new());
        let mut push = |items: &mut Vec<Item>, entries: &[Entry]| {
            let first = matrix.entries().len() + items.len();
            items.extend(entries.iter().map(|Entry(item, _)| added[item.0 as usize]));
            matrix.push_option(items);
            for (at, Entry(_, colour)) in (first..).zip(entries) {
                colour.iter().for_each(|&colour| matrix.set_colour(at, colour));
            }
            items.clear();
        };
        let mut items = Vec::new();
        for cell in 0..geometry.cell_count() {
            for digit in store.open_digits(cell).iter().map(|digit| digit.index()) {
                let houses = geometry.memberships().get(cell).iter();
                items.push(own[cell]);
                items.extend(houses.map(|member| own[member.first_item as usize + digit]));
                let more = self.of_digits.get(cell * geometry.digit_count() + digit);
                push(&mut items, more.map_or(&[], Vec::as_slice));
                placements.push(Placement { cell, digit });
            }
        }
        let mut start = 0;
        for length in self.lengths {
            push(&mut items, &self.entries[start..start + length]);
            start += length;
        }
        let mut board = store.rules().blank();
        store.write_to(&mut board);
        Encoding { matrix, placements, board, letters }
    }
}
