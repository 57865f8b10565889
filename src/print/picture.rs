//! One grid by itself, for those who lay out their own pages.

use std::{iter, sync::LazyLock};

use super::{
    LayoutError, Length, Lettering, Title,
    drawing::{Align, Drawing, MM, Rect, Sheet},
    font::{Fonts, Weight},
    grid::{Grid, Numerals},
    lettering::Setter,
    pdf,
    prose::{self, Line, Prose},
    statement::Printed,
    style::Style,
    svg,
};
use crate::{
    grid::{Board, Puzzle},
    rules::Rule,
};

/// The side of a cell, unless the width is given.
const CELL: f32 = 10.0 * MM;
/// The side of the smallest cell whose lines leave it open.
const LEAST_CELL: f32 = 1.0 * MM;
/// The size of a caption as a share of the picture's width, and the bounds on it.
const CAPTION_SHARE: f32 = 0.045;
const CAPTION_SIZES: (f32, f32) = (7.0, 24.0);
/// Between a caption's lines, and above the first, in ems.
const CAPTION_LEADING: f32 = 1.4;
const CAPTION_GAP: f32 = 0.3;
const TITLE: &str = "Sudoku";

/// A picture of one grid, black on white and cropped to its edges.
///
/// ```
/// use sudoku_dlx::{Board, Puzzle, Shape, print::Picture};
///
/// let puzzle = Puzzle::from(Board::empty(Shape::CLASSIC));
/// let svg = Picture::puzzle(&puzzle).width("2in".parse()?)?.svg();
/// assert!(svg.contains(r#"width="144pt""#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    puzzle: &'a Puzzle,
    solution: Option<&'a Board>,
    width: Option<Length>,
    lettering: &'a Lettering,
    caption: Option<Title>,
}

impl<'a> Picture<'a> {
    /// The grid of `puzzle`, with cells of 10 mm.
    pub fn puzzle(puzzle: &'a Puzzle) -> Self {
        static PLAIN: LazyLock<Lettering> = LazyLock::new(Lettering::default);
        Self { puzzle, solution: None, width: None, lettering: &PLAIN, caption: None }
    }

    /// The grid filled with `solution`, in which the givens are bold.
    ///
    /// # Panics
    /// If the solution is of another shape.
    pub fn solution(puzzle: &'a Puzzle, solution: &'a Board) -> Self {
        assert!(solution.shape() == puzzle.shape(), "the solution is of another puzzle");
        Self { solution: Some(solution), ..Self::puzzle(puzzle) }
    }

    /// Makes the picture this wide, which must leave each cell a millimetre.
    pub fn width(self, width: Length) -> Result<Self, LayoutError> {
        let needed = LEAST_CELL * self.grid().extent().0;
        if width.points() < needed {
            return Err(LayoutError::Narrow { needed });
        }
        Ok(Self { width: Some(width), ..self })
    }

    /// Writes the picture in these fonts and symbols. There must be a symbol for each digit.
    pub fn lettering(self, lettering: &'a Lettering) -> Result<Self, LayoutError> {
        let (setter, shape) = (Setter::new(lettering)?, self.puzzle.shape());
        let mut too_few = lettering.symbols.iter().filter(|it| it.all.len() < shape.size());
        too_few.try_for_each(|symbols| symbols.check([shape]))?;
        self.caption.iter().try_for_each(|it| setter.check("this caption", it.as_str()))?;
        Ok(Self { lettering, ..self })
    }

    /// Sets a line under the grid, in the [lettering](Self::lettering) that the picture has by now.
    pub fn caption(self, caption: Title) -> Result<Self, LayoutError> {
        let lettering = self.lettering;
        Self { caption: Some(caption), ..self }.lettering(lettering)
    }

    /// The rules that the picture does not show, such as anti-knight, in words.
    pub fn unshown_rules(&self) -> Vec<String> {
        let rules = self.puzzle.rules();
        let is_unshown = |rule: &&Rule| {
            let has_walls = matches!(rule, Rule::Jigsaw(_) | Rule::NoBoxes(_));
            !has_walls && rule.marks(rules.shape()).is_empty()
        };
        let unmarked = rules.list().iter().filter(is_unshown).map(|it| it.sentence(rules.shape()));
        let (grid, values) = (self.grid(), self.printed().values(&self.setter()));
        unmarked.chain(grid.listed().iter().map(ToString::to_string)).chain(values).collect()
    }

    /// The picture as an SVG file, which needs no font.
    pub fn svg(&self) -> String {
        let mut file = Vec::new();
        svg::write(TITLE, &mut iter::once(self.sheet()), &self.setter().fonts, &mut file)
            .expect("a vector takes any write");
        String::from_utf8(file).expect("only text was written")
    }

    /// The picture as a PDF file of one page.
    pub fn pdf(&self) -> Vec<u8> {
        pdf::document(Some(TITLE), &mut iter::once(self.sheet()), &self.setter().fonts, false)
    }

    /// The picture as a PNG file of this resolution.
    #[cfg(feature = "png")]
    pub fn png(&self, dots_per_inch: u32) -> Result<Vec<u8>, LayoutError> {
        super::png::picture(&self.sheet(), &self.setter().fonts, dots_per_inch)
    }

    /// The width and the height that [`Picture::png`] would give it, or why that would fail.
    #[cfg(feature = "png")]
    pub fn pixels(&self, dots_per_inch: u32) -> Result<[u32; 2], LayoutError> {
        super::png::pixels(self.layout().0, dots_per_inch)
    }

    fn grid(&self) -> Grid<'a> {
        Grid::new(self.puzzle, self.solution, Style::FREE)
    }

    fn setter(&self) -> Setter<'a> {
        Setter::new(self.lettering).expect("the lettering was checked when it was given")
    }

    fn printed(&self) -> Printed<'a> {
        Printed { puzzle: self.puzzle, symbols: self.lettering.symbols_on(self.puzzle.shape()) }
    }

    /// The whole picture, the grid's part of it, and the caption with its part.
    fn layout(&self) -> (Rect, Rect, Vec<Line>, Rect) {
        let (across, down) = self.grid().extent();
        let width = self.width.map_or(CELL * across, Length::points);
        let grid = Rect { left: 0.0, top: 0.0, width, height: width * (down / across) };
        let size = (CAPTION_SHARE * width).clamp(CAPTION_SIZES.0, CAPTION_SIZES.1);
        let set = |it: &Title| {
            Prose::plain(it.as_str(), Weight::Regular).balance(&self.setter().fonts, size, width)
        };
        let lines = self.caption.as_ref().map(set).unwrap_or_default();
        let top = grid.height + if lines.is_empty() { 0.0 } else { CAPTION_GAP * size };
        let caption = Rect { top, height: lines.len() as f32 * CAPTION_LEADING * size, ..grid };
        (Rect { height: caption.bottom(), ..grid }, grid, lines, caption)
    }

    fn sheet(&self) -> Sheet {
        let ((area, grid, lines, caption), mut drawing) = (self.layout(), Drawing::new());
        let numerals = Numerals { fonts: &self.setter().fonts, symbols: self.printed().symbols };
        self.grid().draw(&mut drawing, grid, numerals);
        prose::stack(&mut drawing, lines, caption, Align::Centre);
        Sheet { area, drawing: Fonts::finish(drawing), bookmark: None }
    }
}
