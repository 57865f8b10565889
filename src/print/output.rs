//! Checking a book, and writing it.

use std::io::{self, Write};

use super::{
    Book, LayoutError, chapter::Chapter, lettering::Setter, pagination::Pagination, pdf, press, svg,
};

/// What may be wrong with a book that fits its pages.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// A sentence for each rule of Amazon's KDP or of IngramSpark that a bound book breaks.
    pub objections: Vec<String>,
    /// The names of the [words](super::Words) that it prints in English.
    pub english: Vec<&'static str>,
}

impl Book {
    /// Finds out whether everything fits its page. A book that does not fit cannot be written.
    pub fn check(&self) -> Result<(), LayoutError> {
        self.paginate(|_| ())
    }

    /// Does [`Book::check`], and says what else a publisher should know.
    pub fn review(&self) -> Result<Review, LayoutError> {
        self.paginate(|book| Review {
            objections: if self.is_bound() { press::objections(book) } else { Vec::new() },
            english: book.frame.setter.english.take().into_iter().collect(),
        })
    }

    /// The number of pages, or 0 if the book does not fit. Any other has at least one.
    pub fn page_count(&self) -> usize {
        self.paginate(|book| book.pages.len()).unwrap_or(0)
    }

    /// Writes the book as a PDF, with its fonts embedded.
    ///
    /// If the book does not fit, nothing is written, and the error holds a [`LayoutError`].
    pub fn write_pdf(&self, mut out: impl Write) -> io::Result<()> {
        let title = (self.bookmarks || !self.is_bound()).then(|| self.title.as_str());
        out.write_all(&self.paginate(|book| {
            pdf::document(title, &mut book.sheets(), book.frame.fonts(), self.is_bound())
        })?)
    }

    /// Writes the book as one SVG image, in which the pages stand one below the other.
    /// The writes are small, so `out` should be buffered. It fails as [`Book::write_pdf`] does.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        self.paginate(|book| {
            svg::write(self.title.as_str(), &mut book.sheets(), book.frame.fonts(), &mut out)
        })?
    }

    fn paginate<T>(&self, then: impl FnOnce(&Pagination) -> T) -> Result<T, LayoutError> {
        let setter = Setter::new(&self.lettering)?;
        setter.check("this title", self.title.as_str())?;
        self.front.iter().try_for_each(|front| front.check(&setter, "front"))?;
        self.back.iter().try_for_each(|back| back.check(&setter, "back"))?;
        let chapters = Chapter::all(self, &setter)?;
        Ok(then(&Pagination::of(self, &setter, &chapters)?))
    }
}
