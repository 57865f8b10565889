//! Many short lists in one allocation, and the matrix read by item as such lists.

use std::ops::Range;

use super::{Item, Matrix, OptionId};

/// Numbered lists, stored end to end.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    /// List `n` is `values[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    pub fn with_capacity(lists: usize, values: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, values: Vec::with_capacity(values) }
    }

    /// `count` lists, from pairs of a list's number and its next value.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        // Each list's start is kept one place up, where filling the list turns it into its end.
        let mut starts = vec![0; count + 1];
        pairs.clone().for_each(|(list, _)| starts[list as usize + 1] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += std::mem::replace(start, total);
        }
        let mut values = vec![T::default(); total as usize];
        pairs.for_each(|(list, value)| {
            let next = &mut starts[list as usize + 1];
            values[*next as usize] = value;
            *next += 1;
        });
        Self { starts, values }
    }

    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// All lists, end to end.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Where `list` lies in [`Self::values`].
    #[inline]
    pub fn range(&self, list: u32) -> Range<usize> {
        self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize
    }

    #[inline]
    pub fn get(&self, list: u32) -> &[T] {
        &self.values[self.range(list)]
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len() as u32).map(|list| self.get(list))
    }
}

impl Lists<u32> {
    /// For each number below `count`, which of `lists` hold it.
    pub fn transposing<'l>(count: usize, lists: impl Iterator<Item = &'l [u32]> + Clone) -> Self {
        let pairs = |(number, list): (u32, &'l [u32])| list.iter().map(move |&it| (it, number));
        Self::grouped(count, (0..).zip(lists).flat_map(pairs))
    }
}

/// The options of each item, in order.
pub struct Transpose(Lists<OptionId>);

impl Transpose {
    pub fn new(matrix: &Matrix) -> Self {
        Self(Lists::transposing(matrix.item_count(), matrix.options()))
    }

    #[inline]
    pub fn options_of(&self, item: Item) -> &[OptionId] {
        self.0.get(item)
    }
}
