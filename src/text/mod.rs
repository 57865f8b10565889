//! Puzzles as text: one reader that detects the format, and the writers.

mod about;
mod format;
mod printable;
#[macro_use]
mod read;
mod variant;
mod write;

pub use about::About;
pub use format::Format;
pub use printable::printable;
pub use read::{
    Alphabet, Fields, Heading, Opened, ReadError, ReadHint, ReadOptions, Reader, Record, Value,
};
pub use variant::Iss;
#[doc(hidden)]
pub use write::lattice;
pub use write::{Cnf, Columns, Datum, Dlx, Entry, Pretty, Row, RowSink, Show, WriteError, Writer};
pub(crate) use write::{EntryFields, EntryRow};
