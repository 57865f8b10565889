//! An automaton as the key of an `NFA` item: bytes in Base64, which hold these fields, highest bit first.
//!
//! | Bits | Field |
//! |---|---|
//! | 2 | The format: 0 lists steps, 1 has a mask of symbols |
//! | 4, 4 | One less than the bits of a state's number; one less than the symbols |
//! | A state's, twice | How many states start, and how many others accept. They are numbered in that order |
//! | 1 for each start | Whether it accepts, the last first |
//! | 4 | In format 0, the bits of a count of steps |
//!
//! Each state then has its count of steps, each a symbol and a state. In format 1 it has a bit for
//! each symbol, the last first, and then a state for each that is set.

use super::key::{Order, bits_of, number};
use crate::{
    bits::members,
    rules::{Automaton, Move},
};

/// The longest key. An automaton within its own limits can be written in less.
const MAX_KEY_LEN: usize = 4 << 20;

/// Fails with a clause that says what is wrong with the key.
pub(super) fn decode(key: &str) -> Result<Automaton, String> {
    if key.len() > MAX_KEY_LEN {
        return Err(format!("is too large: the limit is {MAX_KEY_LEN} characters"));
    }
    let bits = Order::HighFirst.bits(key).ok_or("is not in letters, digits, - and _")?;
    let parts = match bits.len() / 8 * 8 {
        0 if key.is_empty() => Some((0, Vec::new(), Vec::new())),
        len => parts(&bits[..len]),
    };
    let (start_count, accepts, moves) = parts.ok_or("is cut short, or has a bad field")?;
    Automaton::of_parts(start_count, accepts, moves)
}

fn parts(mut bits: &[bool]) -> Option<(u32, Vec<bool>, Vec<Move>)> {
    let take = |bits: &mut &[bool], count: u32| bits.split_off(..count as usize).map(number);
    let bits = &mut bits;
    let has_masks = take(bits, 2).filter(|&format| format < 2)? == 1;
    let (state_bits, symbols) = (take(bits, 4)? + 1, take(bits, 4)? + 1);
    let (start_count, accept_count) = (take(bits, state_bits)?, take(bits, state_bits)?);
    let mut accepts = Vec::from_iter(bits.split_off(..start_count as usize)?.iter().rev().copied());
    accepts.resize((start_count + accept_count) as usize, true);
    let (head_bits, mut moves) = (if has_masks { symbols } else { take(bits, 4)? }, Vec::new());
    for from in (0..).take_while(|_| head_bits > 0) {
        if moves.len() > Automaton::MAX_MOVES {
            // That is enough to refuse it.
            return Some((start_count, accepts, moves));
        }
        let Some(head) = take(bits, head_bits) else { break };
        if has_masks {
            for symbol in members(head) {
                moves.push(Move { from, symbol: symbol as u8, to: take(bits, state_bits)? });
            }
            continue;
        }
        for _ in 0..head {
            let symbol = take(bits, bits_for(symbols - 1) as u32)? as u8;
            moves.push(Move { from, symbol, to: take(bits, state_bits)? });
        }
    }
    (!bits.contains(&true)).then_some((start_count, accepts, moves))
}

/// The key in format 0, for a board of `size` digits.
pub(super) fn encode(automaton: &Automaton, size: usize) -> String {
    let (accepts, start_count) = (automaton.accepts(), automaton.start_count());
    if start_count == 0 {
        return String::new();
    }
    let states = Vec::from_iter((0..accepts.len() as u32).map(|state| automaton.moves_of(state)));
    // There is room for the break between segments, where the field has it.
    let symbols = (size + 1).min(16).max(automaton.symbol_count()) as u32;
    let state_bits = bits_for(accepts.len() as u32);
    let count_bits = bits_for(states.iter().map(|moves| moves.len() as u32).max().unwrap_or(0));
    let (starts, others) = accepts.split_at(start_count as usize);
    let mut bits = Vec::from_iter(bits_of(0, 2));
    bits.extend(bits_of(state_bits as u32 - 1, 4).chain(bits_of(symbols - 1, 4)));
    bits.extend(bits_of(start_count, state_bits));
    bits.extend(bits_of(others.iter().filter(|&&it| it).count() as u32, state_bits));
    bits.extend(starts.iter().rev().copied().chain(bits_of(count_bits as u32, 4)));
    for moves in states {
        bits.extend(bits_of(moves.len() as u32, count_bits));
        for &Move { symbol, to, .. } in moves {
            bits.extend(
                bits_of(symbol.into(), bits_for(symbols - 1)).chain(bits_of(to, state_bits)),
            );
        }
    }
    bits.resize(bits.len().next_multiple_of(8), false);
    Order::HighFirst.key(&bits)
}

/// The bits that hold `number`.
fn bits_for(number: u32) -> usize {
    (u32::BITS - number.leading_zeros()) as usize
}
