//! The pages of puzzles and solutions, those that open their chapters, and the back matter.

use std::{
    collections::{HashMap, HashSet},
    num::NonZeroUsize,
};

use super::{
    LayoutError,
    chapter::Chapter,
    contents::Listing,
    drawing::MM,
    figure::{Figure, Section},
    flow::Block,
    frame::Frame,
    front, opening,
    page::{Content, Figures, Page},
    words::Word,
};

/// The usual numbers of puzzles on a page, each with the smallest cell that is comfortable to write in.
/// Only the small boards of children, who write large, come six to a page.
const PUZZLE_LAYOUTS: &[(usize, f32)] = &[(2, 8.0 * MM), (4, 8.0 * MM), (6, 14.0 * MM)];
/// The same for solutions, with the smallest cell that is comfortable to read.
const SOLUTION_LAYOUTS: &[(usize, f32)] =
    &[(2, 4.5 * MM), (4, 4.5 * MM), (6, 4.5 * MM), (12, 4.5 * MM)];
/// Stands for a page whose number is not yet known. Few are wider.
const SOME_PAGE: usize = 888;

/// Pages that are counted from 1, as those before them are not yet known.
pub(super) struct MainMatter<'a> {
    frame: Frame<'a>,
    pages: Vec<Page<'a>>,
    pub listings: Vec<Listing>,
    /// The page of each puzzle, and then of each solution.
    places: Vec<usize>,
}

impl<'a> MainMatter<'a> {
    pub fn new(frame: Frame<'a>, chapters: &'a [Chapter<'a>]) -> Result<Self, LayoutError> {
        let book = frame.book;
        let mut main = Self { frame, pages: Vec::new(), listings: Vec::new(), places: Vec::new() };
        let (mut solutions, mut all_counts) = (Vec::new(), Vec::new());
        for chapter in chapters {
            let mut start = 0;
            if book.has_chapters() {
                let numbers = frame.setter.numbered(Word::Number, chapter.range());
                start = main.open(chapter.name, Some(numbers), opening::pages(&frame, chapter)?);
            }
            let figures = main.figures(chapter);
            let counts = counts(&frame, &figures, book.per_page, PUZZLE_LAYOUTS);
            main.add(&figures, &counts, book.per_page.is_some(), chapter.name)?;
            main.pages[start].bookmark = Some(chapter.name.into());
            solutions.extend(figures.into_iter().map(Figure::solution));
            all_counts.extend(counts);
        }
        if chapters.is_empty() {
            main.pages
                .push(Content::Figures(Figures::fit(&frame, book.title.as_str(), 1, &[])?).into());
        } else if book.solutions {
            main.add_solutions(&solutions, &all_counts)?;
        }
        if let Some(back) = &book.back {
            main.add_back(back);
        }
        Ok(main)
    }

    /// The pages, with each figure's reference true if `offset` others come first.
    pub fn into_pages(mut self, offset: usize) -> Result<Vec<Page<'a>>, LayoutError> {
        let (puzzles, solutions) = self.places.split_at(self.places.len() / 2);
        let mut partners = solutions.iter().chain(puzzles).map(|page| offset + page);
        for page in &mut self.pages {
            let Content::Figures(page) = &mut page.content else { continue };
            if page.figures.iter().any(|figure| figure.partner.is_some()) {
                page.figures.iter_mut().for_each(|figure| figure.partner = partners.next());
                page.refit(&self.frame)?;
            }
        }
        Ok(self.pages)
    }

    fn figures(&self, chapter: &Chapter<'a>) -> Vec<Figure<'a>> {
        let book = self.frame.book;
        let partner = (book.is_bound() && book.solutions).then_some(SOME_PAGE);
        let figure = |(index, (&entry, printed)): (usize, (_, _))| Figure {
            entry,
            printed,
            section: Section::Puzzles,
            number: chapter.first + index as u64,
            partner,
            rules: chapter.statement.own.get(index).cloned().unwrap_or_default(),
        };
        chapter.entries.iter().zip(chapter.printed()).enumerate().map(figure).collect()
    }

    /// Adds the solutions of puzzles that came so many to a page.
    fn add_solutions(
        &mut self,
        figures: &[Figure<'a>],
        puzzles: &[usize],
    ) -> Result<(), LayoutError> {
        let (frame, mut start) = (self.frame, self.pages.len());
        let (name, asked) = (frame.setter.word(Word::Solutions), frame.book.solutions_per_page);
        if frame.book.has_chapters() {
            let (title, _) = front::title_page(&frame, &[Block::heading(name)], 0.0)?;
            start = self.open(name, None, vec![Content::Display(title)]);
        }
        let mut counts = counts(&frame, figures, asked, SOLUTION_LAYOUTS);
        for (count, &puzzles) in counts.iter_mut().zip(puzzles).filter(|_| asked.is_none()) {
            *count = puzzles.max(*count);
        }
        self.add(figures, &counts, asked.is_some(), name)?;
        self.pages[start].bookmark = Some(name.into());
        Ok(())
    }

    fn add_back(&mut self, back: &front::FrontMatter) {
        let pages = back.set(&self.frame, false);
        let Some(heading) = back.heading() else {
            self.turn_to_right();
            return self.pages.extend(pages.into_iter().map(Page::from));
        };
        let start = self.open(&heading, None, pages);
        self.pages[start].bookmark = Some(heading);
    }

    fn turn_to_right(&mut self) {
        self.pages.extend((self.pages.len() % 2 == 1).then(|| Content::BLANK.into()));
    }

    /// Opens a chapter on a right-hand page, and returns that page's index.
    fn open(&mut self, name: &str, numbers: Option<String>, opening: Vec<Content<'a>>) -> usize {
        self.turn_to_right();
        let start = self.pages.len();
        self.pages.extend(opening.into_iter().map(Page::from));
        self.listings.push(Listing { name: name.into(), numbers, page: start + 1 });
        start
    }

    /// Adds pages in order. Each takes as many figures as all of them allow by their `counts`, or fewer
    /// if their rules together leave too little room and the count is not `asked` for.
    fn add(
        &mut self,
        mut figures: &[Figure<'a>],
        mut counts: &[usize],
        is_asked: bool,
        head: &'a str,
    ) -> Result<(), LayoutError> {
        while !figures.is_empty() {
            let layout = |taken: usize| counts[..taken].iter().copied().min().unwrap_or(1);
            let most = (1..=figures.len()).take_while(|&taken| taken <= layout(taken)).count();
            let fit = |taken| Figures::fit(&self.frame, head, layout(taken), &figures[..taken]);
            let fewer = || (1..most).rev().filter(|_| !is_asked).find_map(|taken| fit(taken).ok());
            let page = fit(most).or_else(|error| fewer().ok_or(error))?;
            let taken = page.figures.len();
            self.pages.push(Content::Figures(page).into());
            self.places.extend((0..taken).map(|_| self.pages.len()));
            (figures, counts) = (&figures[taken..], &counts[taken..]);
        }
        Ok(())
    }
}

/// For each figure, how many like it suit a page: the number that is `asked` for, or the last of
/// `layouts` that saves paper and leaves all of its size and variant their room.
fn counts(
    frame: &Frame,
    figures: &[Figure],
    asked: Option<NonZeroUsize>,
    layouts: &[(usize, f32)],
) -> Vec<usize> {
    if let Some(asked) = asked {
        return vec![asked.get(); figures.len()];
    }
    let kind = |figure: &Figure| {
        figure
            .printed
            .map(|it| (it.puzzle.shape(), it.puzzle.rules().variant_names(), it.puzzle.has_marks()))
    };
    let is_roomy = |figure: &Figure, (count, cell)| {
        let page = Figures::fit(frame, "", count, std::slice::from_ref(figure));
        page.is_ok_and(|page| page.slots.side >= figure.cells_across(frame) * cell)
    };
    let fullest = |like: &Figure| {
        // Plain puzzles differ only in their captions, and the last has the longest number.
        let mut captions = HashSet::new();
        let is_new = |it: &&Figure| {
            !it.printed.is_some_and(|it| it.puzzle.is_plain())
                || captions.insert(it.entry.word().name())
        };
        let kin =
            Vec::from_iter(figures.iter().rev().filter(|it| kind(it) == kind(like)).filter(is_new));
        layouts.iter().fold(1, |best, &layout| {
            let is_better = figures.len() > best && kin.iter().all(|it| is_roomy(it, layout));
            if is_better { layout.0 } else { best }
        })
    };
    let mut known = HashMap::new();
    figures.iter().map(|it| *known.entry(kind(it)).or_insert_with(|| fullest(it))).collect()
}
