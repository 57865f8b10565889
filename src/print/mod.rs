//! Books of puzzles as PDF or SVG, and pictures of single grids.
//!
//! A [`Book`] or a [`Picture`] is laid out as sheets of lines, fills and text, which any writer then
//! sets down. The fonts are built in or embedded, so a book looks the same everywhere, and the same book is
//! always the same bytes. Nothing here touches a file.

// What to print.
mod book;
mod entry;
mod error;
mod front;
mod length;
mod lettering;
#[cfg(feature = "markdown")]
mod markdown;
mod paper;
mod picture;
mod symbols;
mod title;
mod words;

// Where it goes, from the whole book down to a grid.
mod chapter;
mod contents;
mod example;
mod figure;
mod flow;
mod frame;
mod grid;
mod main_matter;
mod marks;
mod opening;
mod page;
mod pagination;
mod press;
mod slot;
mod statement;
mod style;

// What it is made of.
mod drawing;
mod font;
mod path;
mod prose;
mod shapes;

// The writers.
mod output;
mod pdf;
#[cfg(feature = "png")]
mod png;
mod svg;

pub use book::Book;
pub use entry::Entry;
pub use error::LayoutError;
pub use font::Font;
pub use front::FrontMatter;
pub use length::Length;
pub use lettering::Lettering;
pub use marks::RulesLayer;
pub use output::Review;
pub use paper::Paper;
pub use picture::Picture;
pub use symbols::Symbols;
pub use title::Title;
pub use words::Words;
