//! From bytes in any usual encoding to lines that remember where they stood.

mod decode;
mod source;
mod text;

pub(super) use source::{Piece, Source};
pub(super) use text::{Place, Text};
