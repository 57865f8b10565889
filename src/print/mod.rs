//! Books of puzzles, as PDF or SVG.
//!
//! A [`Book`] is laid out as pages of lines, fills and text, which either writer then sets down.
//! The fonts are built in, so a book looks the same everywhere, and the same book is always the
//! same bytes.

mod book;
mod drawing;
mod figure;
mod font;
mod layout;
mod page;
mod paper;
mod pdf;
mod svg;
mod title;

pub use book::{Book, Entry};
pub use paper::{Paper, PerPage};
pub use title::{Title, TitleError};
