//! Unpacks what lz-string's `compressToBase64` has packed.
//!
//! The crate that packs it can unpack too, but with no limit, and a link of a megabyte can unpack
//! to many gigabytes.

use std::ops::Range;

use crate::text::variant::{ReadError, Result};

/// The most characters that a link may unpack to.
pub(super) const MAX_UNPACKED: usize = 1 << 20;
const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// The codes below this one stand for a new 8-bit unit, a new 16-bit unit, and the end.
const FIRST_ENTRY: usize = 3;

pub(super) fn broken() -> ReadError {
    fault!("the link is broken: its puzzle is cut short or damaged")
}

pub(super) fn unpack(packed: &str) -> Result<String> {
    let value = |symbol| BASE64.iter().position(|&own| own == symbol);
    let values: Vec<usize> = packed
        .trim_end_matches('=')
        .bytes()
        .map(value)
        .collect::<Option<_>>()
        .ok_or_else(broken)?;
    let mut bits = values.iter().flat_map(|value| (0..6).rev().map(move |bit| value >> bit & 1));
    let mut number =
        |width: u32| (0..width).try_fold(0, |sum, bit| Some(sum | bits.next()? << bit));
    // Every entry of the table is a stretch of the output so far.
    let (mut units, mut table) = (Vec::<u16>::new(), Vec::<Range<usize>>::new());
    let mut previous = None;
    loop {
        let start = units.len();
        match number((FIRST_ENTRY + table.len()).ilog2() + 1).ok_or_else(broken)? {
            code @ (0 | 1) => {
                units.push(number(8 << code).ok_or_else(broken)? as u16);
                table.push(start..start + 1);
                table.extend(previous.map(|from| from..start + 1));
            }
            2 => break,
            code => {
                // The newest entry ends in the first unit of this output, and may be this output.
                table.extend(previous.map(|from| from..start + 1));
                let entry = table.get(code - FIRST_ENTRY).ok_or_else(broken)?;
                entry.clone().for_each(|at| units.push(units[at]));
            }
        }
        if units.len() > MAX_UNPACKED {
            return Err(fault!(
                "the link unpacks to more than the limit of {MAX_UNPACKED} characters"
            ));
        }
        previous = Some(start);
    }
    // The packer pads with zeros. Anything else is further text, which may be another puzzle.
    bits.all(|bit| bit == 0).then(|| String::from_utf16_lossy(&units)).ok_or_else(broken)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpacks_what_the_crate_packs() {
        for text in
            ["", "a", "aaaaaaaaaaaaaaaa", "abababababcabcabc", "{\"title\": \"数独 🧩 Fraπ\"}"]
        {
            assert_eq!(unpack(&lz_str::compress_to_base64(text)).unwrap(), text);
        }
    }
}
