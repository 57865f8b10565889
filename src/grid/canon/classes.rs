//! An exact and compact set of canonical forms.

use std::hash::{BuildHasher, RandomState};

use hashbrown::{HashTable, hash_table::Entry};

use super::Canonical;

/// The bytes that hold one bit for each cell.
const MAP_BYTES: usize = 81_usize.div_ceil(8);

/// The classes of equivalent boards that have been seen.
///
/// Whole forms are kept and compared, never just their hashes, so a new class is never mistaken
/// for an old one. A puzzle's class takes about 50 bytes.
///
/// ```
/// use sudoku_dlx::{Board, Cell, Digit, Shape, grid::Classes};
///
/// let (mut one, mut other) = (Board::empty(Shape::CLASSIC), Board::empty(Shape::CLASSIC));
/// one.set(Cell::new(0, 0), Digit::new(5));
/// other.set(Cell::new(7, 3), Digit::new(2));
///
/// let mut seen = Classes::new();
/// assert!(seen.insert(&one.canonical()?));
/// assert!(!seen.insert(&other.canonical()?));
/// # Ok::<(), sudoku_dlx::grid::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Classes {
    /// The forms, end to end. Each is a map of its clues, which also tells its length, the shape of
    /// its boxes, and the clues' digits:
    ///
    /// ```text
    /// | 11 bytes: a bit for each cell | 1 byte | 4 bits for each clue, up to a whole byte |
    /// ```
    packed: Vec<u8>,
    /// Where each form starts in `packed`.
    starts: HashTable<usize>,
    hasher: RandomState,
}

impl Classes {
    /// The empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the class that has this form, and tells whether it is new.
    pub fn insert(&mut self, form: &Canonical) -> bool {
        let start = self.packed.len();
        pack(form, &mut self.packed);
        let at = |&start: &usize| first_form(&self.packed[start..]);
        let hash = |start: &usize| self.hasher.hash_one(at(start));
        match self.starts.entry(hash(&start), |old| at(old) == at(&start), hash) {
            Entry::Vacant(entry) => {
                entry.insert(start);
                true
            }
            Entry::Occupied(_) => {
                self.packed.truncate(start);
                false
            }
        }
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Whether there is no class yet.
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }
}

fn pack(form: &Canonical, packed: &mut Vec<u8>) {
    let (mut map, mut digits, mut clues) = (0_u128, [0; 82], 0);
    for &value in form.0.values() {
        map = map << 1 | u128::from(value != 0);
        digits[clues] = value;
        clues += usize::from(value != 0);
    }
    packed.extend(&map.to_le_bytes()[..MAP_BYTES]);
    let shape = form.0.shape();
    packed.push((shape.box_rows() << 4 | shape.box_columns()) as u8);
    let pairs = digits.as_chunks().0.iter().take(clues.div_ceil(2));
    packed.extend(pairs.map(|[first, second]| first << 4 | second));
}

/// The packed form that `packed` starts with.
fn first_form(packed: &[u8]) -> &[u8] {
    let clues: u32 = packed[..MAP_BYTES].iter().map(|byte| byte.count_ones()).sum();
    &packed[..MAP_BYTES + 1 + clues.div_ceil(2) as usize]
}
