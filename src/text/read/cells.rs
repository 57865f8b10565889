//! From a board's cells, as they were written, to a puzzle, by the notation on which they agree.

use super::{ReadOptions, chars::*, item::Item, maps, samurai};
use crate::{
    grid::{Board, Digit, DigitSet, Puzzle, Shape, words::counted},
    text::error::{self, ReadError, ReadHint, quoted},
};

/// The cells of the smallest board.
pub const FEWEST: usize = Shape::MIN_SIZE * Shape::MIN_SIZE;
/// The cells of the largest board's row, with labels and margins.
pub const MOST_IN_ROW: usize = Shape::MAX_SIZE + 7;

/// Where a board stands.
#[derive(Clone, Copy)]
pub enum Setting {
    /// On one line, perhaps with the prefix `RxC:`, which names its boxes and says that `A` is 10.
    Line(Option<Shape>),
    /// In rows, perhaps with a frame that draws its boxes.
    Grid(Option<Shape>),
}

/// The rows and the columns of a box, as the input states them. They may fit no board.
#[derive(Clone, Copy)]
pub struct Sides(pub usize, pub usize);

impl Sides {
    /// Reads `3x2` or `3,2`.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let sides = text.split(|&byte| !is_figure(byte)).filter(|side| !side.is_empty());
        let [rows, columns] = Vec::from_iter(sides.take(3))[..] else { return None };
        Some(Self(rows.number()?, columns.number()?))
    }

    pub fn shape(self) -> Option<Shape> {
        Shape::with_boxes(self.0, self.1).ok()
    }

    /// The shape of a board of this `size` with these boxes.
    pub fn fit(self, size: usize) -> Result<Shape, ReadError> {
        let Self(rows, columns) = self;
        // Boxes that are mere rows or columns are how some programs say that there are none.
        let none = Shape::of_variant_size(size).ok().filter(|own| !own.has_boxes());
        (self.shape().or(none).filter(|_| rows.checked_mul(columns) == Some(size)))
            .ok_or_else(|| fault!("{rows}x{columns} boxes do not fit a {size}x{size} puzzle"))
    }
}

pub fn is_size(size: usize) -> bool {
    Shape::of_variant_size(size).is_ok()
}

/// The size of the board that has `count` cells.
pub fn size_of(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|&size| size * size == count && is_size(size))
}

/// The size whose number of cells is closest to `count`. Close calls go to the 9x9.
pub fn nearest_size(count: usize) -> usize {
    let distance = |size: &usize| (size * size).abs_diff(count);
    let nearest = Shape::all().map(Shape::size).min_by_key(distance).unwrap_or(9);
    if distance(&nearest) > 2 && (20..=120).contains(&count) { 9 } else { nearest }
}

pub fn bad_count(found: usize, size: usize) -> ReadError {
    fault!("{}, a {size}x{size} puzzle needs {}", counted(found, "cell"), size * size)
}

pub fn bad_width(found: usize, expected: usize) -> ReadError {
    fault!("the row has {}, the other rows have {expected}", counted(found, "cell"))
}

/// The puzzle whose cells allow these `sets`, in reading order.
pub fn marked(shape: Shape, sets: &[DigitSet]) -> Puzzle {
    Puzzle::with_marks(shape, |cell| sets[shape.index_of(cell)])
}

/// Reads a board's cells, of which there is at least one, in reading order.
pub fn read(cells: &[&[u8]], setting: Setting, options: &ReadOptions) -> Item {
    let (Setting::Line(boxes) | Setting::Grid(boxes), count) = (setting, cells.len());
    let (size, one_line) = (size_of(count), matches!(setting, Setting::Line(_)));
    if let Some(killer) = size.and_then(|size| maps::pointer_killer(cells, size, options)) {
        return Item { one_line, ..Item::new(killer, cells[0]) };
    }
    let positional = positional_marks(cells, options);
    if positional.is_none()
        && let Some(grids) = samurai::of_cells(cells, setting, options)
    {
        return Item { one_line, ..Item::of_cells(grids, cells[0]) };
    }
    let shape_of = |size| options.shape_of(size, boxes).map_err(|error| error.at(cells[0]));
    let puzzle = match (positional, size) {
        (Some((size, sets)), _) => sets.and_then(|sets| Ok(marked(shape_of(size)?, &sets))),
        (_, Some(size)) => shape_of(size).and_then(|shape| square(cells, shape, setting, options)),
        _ => {
            let size = options.fixed_size().unwrap_or_else(|| nearest_size(count));
            let end = &cells[count - 1][cells[count - 1].len()..];
            Err(bad_count(count, size).at(cells.get(size * size).unwrap_or(&end)))
        }
    };
    let mut item = Item { one_line, ..Item::of_cells(puzzle, cells[0]) };
    item.beside.layer = size.and_then(|size| maps::Layer::of(cells, size, &item));
    // The prefix `4x4:` may also name the size.
    let prefix = boxes.filter(|_| one_line).map(|own| Sides(own.box_rows(), own.box_columns()));
    item.beside.boxes = prefix.filter(|own| own.0 != own.1 || Some(own.0) != item.size());
    item
}

/// The size and the marks, if `cells` give each digit of each cell a position of its own.
fn positional_marks(
    cells: &[&[u8]],
    options: &ReadOptions,
) -> Option<(usize, Result<Vec<DigitSet>, ReadError>)> {
    let size = (Shape::MIN_SIZE..=Shape::MAX_SIZE).find(|size| size.pow(3) == cells.len())?;
    let (mut sets, mut strays) = (vec![DigitSet::EMPTY; size * size], Vec::new());
    for (at, &cell) in cells.iter().enumerate() {
        let digit = Digit::from_index(at % size);
        match *cell {
            [own] if digit.symbol() == Some(own.to_ascii_uppercase().into()) => {
                sets[at / size].insert(digit)
            }
            [own] if is_plain(own) && !matches!(own, b'1'..=b'9') => {}
            _ => strays.push(cell),
        }
    }
    // 64 and 729 are squares too, but a board with so many digits in these positions would clash.
    let is_likely = most(&sets, |set| !set.is_empty())
        || size_of(cells.len()).is_none()
        || options.fixed_size() == Some(size);
    let neither = "is neither a hole nor the pencil mark that belongs in this position";
    let error = strays.first().map(|stray| fault!("'{}' {neither}", quoted(stray)).at(stray));
    (is_likely && strays.len() <= if size < 9 { 0 } else { size / 4 })
        .then(|| (size, error.map_or(Ok(sets), Err)))
}

/// A cell's text, sorted by its form alone.
#[derive(Clone, Copy)]
pub enum Mark<'t> {
    /// Nothing, a dot or a null: a hole in any notation.
    Hole,
    /// One character, in upper case.
    Symbol(u8),
    /// Several characters: a decimal number, or pencil marks.
    Word(&'t [u8]),
    /// Pencil marks in brackets.
    Set(&'t [u8]),
}

impl<'t> Mark<'t> {
    pub fn of(cell: &'t [u8]) -> Self {
        match cell {
            [] | b"." | b".." | b"--" | b"__" | b"-1.0" => Self::Hole,
            [byte] | [b'0', byte @ b'0'..=b'9'] => Self::Symbol(byte.to_ascii_uppercase()),
            [b'{', inner @ .., b'}'] | [b'[', inner @ .., b']'] | [b'(', inner @ .., b')'] => {
                let own = inner.trim_ascii();
                let is_one = own.len() < 2 + usize::from(cell[0] == b'[') && cell != b"{}";
                if is_one { Self::of(own) } else { Self::Set(own) }
            }
            [b'*', b'*', bold @ .., b'*', b'*'] if bold.len() <= 2 => Self::of(bold),
            _ if cell.is_null() => Self::Hole,
            // Tables of floats write 5 as `5.0` or `5.`.
            _ if cell.whole().is_some() && !cell.has(b"eE") => {
                Self::of(&cell[..cell.run(is_figure)])
            }
            _ => Self::Word(cell),
        }
    }
}

fn square(
    cells: &[&[u8]],
    shape: Shape,
    setting: Setting,
    options: &ReadOptions,
) -> Result<Puzzle, ReadError> {
    let (size, marks) = (shape.size(), cells.iter().map(|cell| Mark::of(cell)));
    let (mut census, mut holes, mut numbers, mut words, mut sets) = ([0_u16; 256], 0, 0, 0, 0);
    marks.clone().for_each(|mark| match mark {
        Mark::Hole => holes += 1,
        Mark::Symbol(byte) => census[usize::from(byte)] += 1,
        Mark::Word([b'0'..=b'9', b'0'..=b'9']) if size > 9 => numbers += 1,
        Mark::Word(_) => words += 1,
        Mark::Set(_) => sets += 1,
    });
    let count = |symbols: &[u8]| {
        symbols.iter().map(|&own| usize::from(census[usize::from(own)])).sum::<usize>()
    };
    let (zeros, figures, letters) =
        (count(b"0"), count(b"123456789"), count(b"ABCDEFGHIJKLMNOPQRSTUVWYZ"));
    // One long cell is more likely a slip than a pencil mark.
    let has_candidates = sets > 0 || words > 1.max(holes + zeros);
    let has_prefix = matches!(setting, Setting::Line(Some(boxes)) if boxes.size() == size);
    let is_decimal = numbers > letters && !has_candidates && options.alphabet.is_none();
    let other_holes = holes + count(if size == 16 { b"-_*?X" } else { b"-_*?" });
    let may_start_at_0 = size == 36 || (size == 16 && count(b"GHIJKLMNOP") == 0);
    // The symbol of the digit 1, as a digit in base 36.
    let first = match () {
        _ if has_candidates || is_decimal || has_prefix => 1,
        _ if may_start_at_0 && zeros > 0 && (other_holes > 0 || zeros <= size) => 0,
        _ if figures == 0 || (size <= 9 && letters > 4 * figures) => 10,
        _ => 1,
    };
    let digit = |symbol: u8| {
        let rank = char::from(symbol).to_digit(if is_decimal { 10 } else { 36 })? as usize;
        match options.alphabet.as_ref().filter(|_| !has_prefix) {
            Some(alphabet) => alphabet.digit(symbol),
            None => rank.checked_sub(first).filter(|&index| index < size).map(Digit::from_index),
        }
    };
    // A board may use one further sign for a hole. Any other, or a rare one, is a slip.
    let blanks = b"-_*?X".iter().copied().filter(|&byte| digit(byte).is_none());
    let usual_holes = holes + if digit(b'0').is_none() { zeros } else { 0 };
    let blank = blanks
        .max_by_key(|&own| count(&[own]))
        .filter(|&own| count(&[own]) >= usual_holes.min(size / 2));
    let is_number = |word: &[u8]| {
        size > 9 && (is_decimal || sets > 0) && word.len() == 2 && word.all(is_figure)
    };
    let value = |mark| match mark {
        Mark::Hole => Some(0),
        Mark::Symbol(own) => {
            digit(own).map(Digit::get).or((own == b'0' || Some(own) == blank).then_some(0))
        }
        Mark::Word(word) if is_number(word) => {
            word.number().filter(|&own| own <= size).map(|own| own as u8)
        }
        _ => None,
    };
    let candidates = |mark| {
        let (Mark::Word(symbols) | Mark::Set(symbols)) = mark else { return None };
        let is_positional = symbols.len() == size && symbols.is_positional();
        let mut symbols = symbols
            .iter()
            .filter(|&&own| !(is_separator(own) || is_positional && digit(own).is_none()));
        symbols.try_fold(DigitSet::EMPTY, |set, &own| {
            Some(set | DigitSet::only(digit(own).filter(|&own| !set.contains(own))?))
        })
    };
    let per_row = if matches!(setting, Setting::Grid(_)) { size } else { cells.len() };
    let fault = |index: usize| bad_cell(cells[index], index % per_row + 1, size, options);
    if has_candidates {
        let single = |mark| Some(Digit::new(value(mark)?).map_or(shape.digits(), DigitSet::only));
        let set = |(at, mark)| single(mark).or_else(|| candidates(mark)).ok_or_else(|| fault(at));
        return Ok(marked(shape, &marks.enumerate().map(set).collect::<Result<Vec<_>, _>>()?));
    }
    let mut board = Board::empty(shape);
    for (at, (own, mark)) in board.values_mut().iter_mut().zip(marks).enumerate() {
        *own = value(mark).ok_or_else(|| fault(at))?;
    }
    Ok(board.into())
}

pub fn bad_cell(cell: &[u8], position: usize, size: usize, options: &ReadOptions) -> ReadError {
    let (text, is_detected) = (quoted(cell), options.alphabet.is_none());
    let blank = if cell.error_value().is_some() { "a blank" } else { "this grid's blank" };
    let stray = fault!("'{text}'{} is neither a digit nor {blank}", error::COLUMN).at(cell);
    match cell.number() {
        Some(own) if is_detected && own > size => {
            fault!("{text} in cell {position} is outside 1 to {size}").at(cell)
        }
        _ if is_detected && size > 9 && cell.all(is_letter) => stray.with_hint(ReadHint::Alphabet),
        _ => stray,
    }
}
