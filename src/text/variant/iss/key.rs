//! Bits as text, six to a character.

use crate::rules::PairTable;

const SYMBOLS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The order of the bits in a character.
#[derive(Clone, Copy)]
pub(super) enum Order {
    LowFirst,
    /// As in Base64.
    HighFirst,
}

impl Order {
    fn shifts(self) -> [usize; 6] {
        match self {
            Self::LowFirst => [0, 1, 2, 3, 4, 5],
            Self::HighFirst => [5, 4, 3, 2, 1, 0],
        }
    }

    pub fn bits(self, key: &str) -> Option<Vec<bool>> {
        let mut bits = Vec::with_capacity(6 * key.len());
        // Old strings have plain Base64, with its padding and its own last two symbols.
        for symbol in key.trim_end_matches('=').bytes() {
            let value = match symbol {
                b'+' => 62,
                b'/' => 63,
                _ => SYMBOLS.iter().position(|&known| known == symbol)?,
            };
            bits.extend(self.shifts().map(|shift| value >> shift & 1 == 1));
        }
        Some(bits)
    }

    pub fn key(self, bits: &[bool]) -> String {
        let value = |bits: &[bool]| {
            bits.iter().zip(self.shifts()).map(|(&bit, shift)| usize::from(bit) << shift).sum()
        };
        bits.chunks(6).map(value).map(|value: usize| char::from(SYMBOLS[value])).collect()
    }
}

/// The number that `bits` spell, highest first.
pub(super) fn number(bits: &[bool]) -> u32 {
    bits.iter().fold(0, |number, &bit| number << 1 | u32::from(bit))
}

/// The low `count` bits of `number`, highest first.
pub(super) fn bits_of(number: u32, count: usize) -> impl Iterator<Item = bool> {
    (0..count).rev().map(move |shift| number >> shift & 1 == 1)
}

/// Text in Base64, each byte a character.
pub(super) fn decode_text(key: &str) -> Option<String> {
    let bits = Order::HighFirst.bits(key)?;
    Some(bits.chunks_exact(8).map(|byte| char::from(number(byte) as u8)).collect())
}

pub(super) fn encode_text(text: &str) -> String {
    Order::HighFirst.key(&Vec::from_iter(text.bytes().flat_map(|byte| bits_of(byte.into(), 8))))
}

/// A table of pairs, a row after another.
pub(super) fn decode(key: &str, size: usize) -> Option<PairTable> {
    let bits = Order::LowFirst.bits(key)?;
    Some(PairTable::new(size, |a, b| {
        bits.get((a as usize - 1) * size + b as usize - 1) == Some(&true)
    }))
}

pub(super) fn encode(table: &PairTable, size: usize) -> String {
    let allows = |bit: usize| table.allows((bit / size + 1) as u32, (bit % size + 1) as u32);
    let key = Order::LowFirst.key(&Vec::from_iter((0..size * size).map(allows)));
    key[..key.trim_end_matches('A').len().max(1)].to_owned()
}
