//! Many short lists in one allocation.

use std::ops::Range;

/// A list for each number from 0.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    /// Where each list starts, and then where the last one ends.
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// `len` lists, from pairs of a list's number and its next value.
    pub fn of_pairs(len: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // Each start is one place late, until filling its list has moved it to the next one's.
        let mut starts = vec![0; len + 2];
        pairs.clone().for_each(|(list, _)| starts[list + 2] += 1);
        (2..len + 2).for_each(|at| starts[at] += starts[at - 1]);
        let mut values = vec![T::default(); starts[len + 1] as usize];
        pairs.for_each(|(list, value)| {
            values[starts[list + 1] as usize] = value;
            starts[list + 1] += 1;
        });
        starts.pop();
        Self { starts, values }
    }
}

impl Lists<u32> {
    /// For each number below `len`, which of `lists` hold it.
    pub fn transposing<'l>(len: usize, lists: impl Iterator<Item = &'l [u32]> + Clone) -> Self {
        let pairs =
            |(number, list): (u32, &'l [u32])| list.iter().map(move |&it| (it as usize, number));
        Self::of_pairs(len, (0..).zip(lists).flat_map(pairs))
    }
}

impl<T> Lists<T> {
    pub fn with_capacity(lists: usize, values: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, values: Vec::with_capacity(values) }
    }

    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    #[inline(always)]
    #[expect(clippy::len_without_is_empty, reason = "no caller asks")]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn get(&self, list: usize) -> &[T] {
        &self.values[self.range(list)]
    }

    /// Where `list` lies in [`Self::values`].
    #[inline(always)]
    pub fn range(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len()).map(|list| self.get(list))
    }

    /// All the lists, end to end.
    #[inline(always)]
    pub fn values(&self) -> &[T] {
        &self.values
    }
}

impl<L: IntoIterator> FromIterator<L> for Lists<L::Item> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let lists = lists.into_iter();
        let mut all = Self::with_capacity(lists.size_hint().0, 0);
        lists.for_each(|list| all.push(list));
        all
    }
}
