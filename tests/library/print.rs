//! Books that only a program can ask for. The command line's tests read whole pages back.

use sudoku_dlx::{
    Board, Cell, Digit, DigitSet, Puzzle, Shape, Verdict,
    logic::Level,
    print::{Book, Entry},
};

/// Every text in the book's SVG.
fn texts(book: &Book) -> Vec<String> {
    let mut svg = Vec::new();
    book.write_svg(&mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    let ends = svg.match_indices("</text>");
    ends.map(|(end, _)| svg[..end].rsplit_once('>').unwrap().1.to_owned()).collect()
}

#[test]
fn an_empty_book_has_one_page() {
    let (book, mut pdf) = (Book::new().solutions(true), Vec::new());
    book.write_pdf(&mut pdf).unwrap();
    assert_eq!(book.page_count(), 1);
    assert_eq!(String::from_utf8_lossy(&pdf).matches("/Type /Page\n").count(), 1);
}

#[test]
fn an_unchecked_puzzle_takes_no_level() {
    let mut book = Book::new();
    book.push(Entry::new(Board::empty(Shape::CLASSIC).into(), Verdict::GaveUp).level(Level::Easy));
    assert_eq!(texts(&book)[2..], ["No. 1", "Unchecked", "1"]);
}

#[test]
#[cfg(feature = "png")]
fn a_picture_that_is_too_high_is_not_called_too_wide() {
    let puzzle = sudoku_dlx::text::Iss::parse(".Shape~9x4").unwrap();
    let picture = sudoku_dlx::print::Picture::puzzle(&puzzle).width("20in".parse().unwrap());
    let message = picture.unwrap().pixels(300).unwrap_err().to_string();
    assert!(message.starts_with("a side of the picture would be 13500 pixels,"), "{message}");
}

#[test]
fn pencil_marks_are_printed() {
    let marks: DigitSet = [2, 7, 9].into_iter().filter_map(Digit::new).collect();
    let allowed = |cell| if cell == Cell::new(4, 4) { marks } else { Shape::CLASSIC.digits() };
    let mut book = Book::new();
    book.push(Entry::new(Puzzle::with_marks(Shape::CLASSIC, allowed), Verdict::GaveUp));
    let texts = texts(&book);
    let (rules, grid) = texts.split_at(texts.len() - 6);
    assert!(rules.join(" ").ends_with("A cell with small digits holds one of them."));
    assert_eq!(grid, ["No. 1", "Unchecked", "2", "7", "9", "1"]);
}
