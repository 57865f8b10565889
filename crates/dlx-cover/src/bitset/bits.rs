//! Sets as slices of words: bit `b` of word `w` is member `64 * w + b`.
//!
//! These loops are the engine's inner ones. They are inlined so that they get the instructions of
//! the CPU at hand, and masks are whole blocks long so that the compiler can use SIMD with no tail.

use crate::bits::members_across;

pub(super) const WORD_BITS: usize = 64;

/// The words of one AVX2 register.
pub(super) const BLOCK_WORDS: usize = 4;

/// How many words hold a mask of up to `members`: a whole number of blocks.
pub(super) fn mask_words(members: usize) -> usize {
    members.div_ceil(WORD_BITS).max(1).next_multiple_of(BLOCK_WORDS)
}

#[inline(always)]
pub(super) fn insert(set: &mut [u64], member: usize) {
    set[member / WORD_BITS] |= 1 << (member % WORD_BITS);
}

#[inline(always)]
pub(super) fn remove(set: &mut [u64], member: usize) {
    set[member / WORD_BITS] &= !(1 << (member % WORD_BITS));
}

#[inline(always)]
pub(super) fn contains(set: &[u64], member: usize) -> bool {
    set[member / WORD_BITS] >> (member % WORD_BITS) & 1 == 1
}

#[inline(always)]
pub(super) fn len(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// Removes the members of `other` from `mask`.
#[inline(always)]
pub(super) fn subtract(mask: &mut [u64], other: &[u64]) {
    for (block, other) in mask.as_chunks_mut::<BLOCK_WORDS>().0.iter_mut().zip(blocks(other)) {
        *block = std::array::from_fn(|word| block[word] & !other[word]);
    }
}

/// Removes the members of `other` from `mask`, but for those of `spared`.
#[inline(always)]
pub(super) fn subtract_except(mask: &mut [u64], other: &[u64], spared: &[u64]) {
    let own = mask.as_chunks_mut::<BLOCK_WORDS>().0.iter_mut();
    for ((block, other), spared) in own.zip(blocks(other)).zip(blocks(spared)) {
        *block = std::array::from_fn(|word| block[word] & (!other[word] | spared[word]));
    }
}

/// How many members two masks share.
#[inline(always)]
pub(super) fn count_common(a: &[u64], b: &[u64]) -> u32 {
    let mut counts = [0; BLOCK_WORDS];
    for (a, b) in blocks(a).zip(blocks(b)) {
        for word in 0..BLOCK_WORDS {
            counts[word] += u64::from((a[word] & b[word]).count_ones());
        }
    }
    counts.iter().sum::<u64>() as u32
}

/// The first member that two masks share.
#[inline(always)]
pub(super) fn first_common(a: &[u64], b: &[u64]) -> Option<usize> {
    for (index, (a, b)) in blocks(a).zip(blocks(b)).enumerate() {
        // Branch-free within a block, since which word holds it cannot be predicted.
        let zeros = (0..BLOCK_WORDS).rev().fold(0, |above, word| {
            let common = a[word] & b[word];
            common.trailing_zeros() as usize
                + std::hint::select_unpredictable(common == 0, above, 0)
        });
        if zeros < BLOCK_WORDS * WORD_BITS {
            return Some(index * BLOCK_WORDS * WORD_BITS + zeros);
        }
    }
    None
}

/// The members of `set`, in order.
#[inline(always)]
pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    members_across(set.iter().copied())
}

#[inline(always)]
fn blocks(mask: &[u64]) -> impl Iterator<Item = &[u64; BLOCK_WORDS]> {
    mask.as_chunks().0.iter()
}
