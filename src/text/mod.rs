//! Puzzles as text: one reader that detects the format, and the writers.

// Imports run one way: `read` uses `write`, both use `variant`, and all three use the small modules.

#[macro_use]
mod error;

mod about;
mod fields;
mod format;
mod printable;
mod read;
mod variant;
mod write;

pub use about::About;
pub use error::{ReadError, ReadHint};
pub use fields::{Fields, Value};
pub use format::{Format, WriteError};
pub use printable::printable;
pub use read::{Alphabet, Heading, Opened, ReadOptions, Reader, Record};
pub use variant::Iss;
#[doc(hidden)]
pub use write::lattice;
pub use write::{Cnf, Columns, Datum, Dlx, Entry, Pretty, Row, RowSink, Show, Writer};
pub(crate) use write::{EntryFields, EntryRow};
