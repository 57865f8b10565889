//! Sizes past which the input is refused at once. Each is far above real use.

/// The bytes in one line, tag or string. A line of JSON or XML may be longer, so long as each
/// stretch of this length holds some part of a puzzle.
pub(super) const LINE_BYTES: usize = 1 << 20;
/// The values in one flat list. The largest board has 2,401 cells.
pub(super) const LIST_VALUES: usize = 10_000;
/// The brackets or tags that may be open at once.
pub(super) const DEPTH: usize = 256;
