//! The kinds of clue. To add one, declare it here and name it in [`Variant`].

use std::hash::{Hash, Hasher};

use crate::{
    grid::{Cell, Shape},
    rules::{
        ArithmeticCage, Arrow, Cage, Dot, DotKind, Edge, Given, LittleKiller,
        Operation::{self, Add, Divide, Multiply, Subtract},
        RegionSumLine, Renban, Rule, Rules, Sandwich, StrictKropki, StrictXv, Thermo, Variant,
        Whisper,
        constraint::Index,
    },
};

/// One kind of clue.
#[derive(Debug)]
pub(in crate::create) struct Kind {
    /// A given has none.
    pub variant: Option<Variant>,
    pub place: Place,
    /// On a new puzzle of this kind alone, the cells of all clues come to this share of the board's.
    pub cover_percent: usize,
    /// How often its clues are then moved on a 9x9, to save givens.
    pub moves: usize,
    /// The lengths that its cages are drawn with, as often as they occur in print.
    pub cage_lengths: &'static [usize],
    /// If such a puzzle shows every clue that it can, the rules that say so.
    pub all_shown: Option<&'static [Rule]>,
    /// The ways to read the same cells, such as a white dot and a black one.
    pub forms: u32,
    /// What a clue of some form says of these cells, if it can lie on them. One that has no number to
    /// tell reads as its form.
    pub read: fn(Under<'_>, u32) -> Option<u32>,
    /// The clue on these cells that reads so.
    pub rule: fn(Vec<Cell>, u32, Shape) -> Rule,
}

/// Where the clues of a kind may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::create) enum Place {
    /// Along three cells or more, each a king's move from the last.
    Line { longest: usize, is_directed: bool, has_tip: bool },
    /// Between two cells.
    Edge,
    /// As a mark in one cell.
    Cell,
    /// Beside a row or a column.
    Row,
    /// At the end of a diagonal.
    Diagonal,
    /// Around a few connected cells. On a new puzzle, cages cover the board.
    Cage,
    /// As the digit of one cell.
    Digit,
}

/// The cells under a clue, on a full grid.
#[derive(Clone, Copy)]
pub(in crate::create) struct Under<'u> {
    pub rules: &'u Rules,
    pub cells: &'u [Index],
    /// The digit of every cell, extra ones included.
    pub grid: &'u [u8],
}

impl Under<'_> {
    /// The number that a player writes in `cell`.
    fn number(self, cell: Index) -> u32 {
        u32::from(self.grid[usize::from(cell)]) - 1 + self.rules.shape().numbers().start()
    }

    fn numbers(self) -> impl Iterator<Item = u32> + Clone {
        self.cells.iter().map(move |&cell| self.number(cell))
    }

    /// Whether each number and the next are as `allows` wants.
    fn steps(self, allows: impl Fn(u32, u32) -> bool) -> bool {
        self.cells.windows(2).all(|pair| allows(self.number(pair[0]), self.number(pair[1])))
    }

    /// A bit for each digit, if none repeats.
    fn distinct(self) -> Option<u64> {
        let set = self.cells.iter().fold(0, |set: u64, &it| set | 1 << self.grid[usize::from(it)]);
        (set.count_ones() as usize == self.cells.len()).then_some(set)
    }
}

/// A given. The other kinds take their defaults from it.
pub(in crate::create) const GIVEN: Kind = Kind {
    variant: None,
    place: Place::Digit,
    cover_percent: 0,
    moves: 400,
    cage_lengths: &[],
    all_shown: None,
    forms: 1,
    read: |under, _| under.numbers().next(),
    rule: |cells, number, _| Given { cell: cells[0], digits: vec![number] }.into(),
};

/// The operation of each form of a calcudoku's cage: on two cells, and on more. Few pairs divide, so
/// division is listed twice.
const OPERATIONS: [[Operation; 2]; 5] =
    [[Divide, Multiply], [Subtract, Add], [Divide, Add], [Multiply, Multiply], [Add, Add]];
/// Three figures and a sign fit the corner of a cell, and a person can factor them.
const MAX_TARGET: u32 = 999;
const MAX_CALCUDOKU_CAGE: usize = 4;

const KROPKI: [DotKind; 2] = [DotKind::White, DotKind::Black];
const XV: [DotKind; 2] = [DotKind::X, DotKind::V];

const GREATER_THAN: Kind = Kind {
    variant: Some(Variant::GreaterThan),
    place: Place::Edge,
    cover_percent: 200,
    read: |under, _| {
        under.distinct().map(|_| u32::from(under.steps(|first, second| first < second)))
    },
    rule: |mut cells, is_rising, _| {
        cells.rotate_left(is_rising as usize);
        dot(DotKind::Greater, &cells)
    },
    ..GIVEN
};

/// In the order in which a new puzzle gets them: first those that few places suit.
const KINDS: &[Kind] = &[
    Kind {
        variant: Some(Variant::Arrow),
        place: Place::Line { longest: 5, is_directed: true, has_tip: true },
        cover_percent: 62,
        moves: 200,
        read: |under, _| {
            (2 * under.number(under.cells[0]) == under.numbers().sum::<u32>()).then_some(0)
        },
        rule: |mut bulb, _, _| Arrow { line: bulb.split_off(1), bulb }.into(),
        ..GIVEN
    },
    Kind {
        variant: Some(Variant::Thermo),
        place: Place::Line { longest: 6, is_directed: true, has_tip: false },
        cover_percent: 56,
        moves: 0,
        read: |under, _| under.steps(|a, b| a < b).then_some(0),
        rule: |cells, _, _| Thermo(cells).into(),
        ..GIVEN
    },
    Kind {
        variant: Some(Variant::RegionSum),
        place: Place::Line { longest: 6, is_directed: false, has_tip: false },
        cover_percent: 62,
        moves: 200,
        read: |under, _| has_equal_pieces(under).then_some(0),
        rule: |cells, _, _| RegionSumLine(cells).into(),
        ..GIVEN
    },
    Kind {
        variant: Some(Variant::Whisper),
        place: Place::Line { longest: 6, is_directed: false, has_tip: false },
        cover_percent: 56,
        read: |under, _| {
            under.steps(|a, b| a.abs_diff(b) >= whisper_gap(under.rules.shape())).then_some(0)
        },
        rule: |cells, _, shape| Whisper { gap: whisper_gap(shape), cells }.into(),
        ..GIVEN
    },
    Kind {
        variant: Some(Variant::Renban),
        place: Place::Line { longest: 5, is_directed: false, has_tip: false },
        cover_percent: 56,
        read: |under, _| {
            let set = under.distinct()?;
            ((set >> set.trailing_zeros()) + 1).is_power_of_two().then_some(0)
        },
        rule: |cells, _, _| Renban(cells).into(),
        ..GIVEN
    },
    Kind {
        variant: Some(Variant::Kropki),
        place: Place::Edge,
        cover_percent: 76,
        moves: 100,
        all_shown: Some(&[Rule::StrictKropki(StrictKropki)]),
        forms: 2,
        read: |under, form| under.steps(|a, b| KROPKI[form as usize].allows(a, b)).then_some(form),
        rule: |cells, form, _| dot(KROPKI[form as usize], &cells),
        ..GIVEN
    },
    Kind {
        variant: Some(Variant::Xv),
        place: Place::Edge,
        cover_percent: 60,
        all_shown: Some(&[Rule::StrictXv(StrictXv)]),
        forms: 2,
        read: |under, form| under.steps(|a, b| XV[form as usize].allows(a, b)).then_some(form),
        rule: |cells, form, _| dot(XV[form as usize], &cells),
        ..GIVEN
    },
    GREATER_THAN,
    Kind { variant: Some(Variant::Futoshiki), cover_percent: 120, moves: 6, ..GREATER_THAN },
    Kind {
        variant: Some(Variant::OddEven),
        place: Place::Cell,
        cover_percent: 52,
        read: |under, _| under.numbers().next().map(|number| number % 2),
        rule: |cells, parity, shape| Given::parity(shape, cells[0], parity == 1).into(),
        ..GIVEN
    },
    Kind {
        variant: Some(Variant::LittleKiller),
        place: Place::Diagonal,
        cover_percent: 100,
        read: |under, _| Some(under.numbers().sum()),
        rule: |cells, total, _| LittleKiller { start: cells[0], total }.into(),
        ..GIVEN
    },
    Kind {
        variant: Some(Variant::Sandwich),
        place: Place::Row,
        cover_percent: 150,
        all_shown: Some(&[]),
        read: |under, _| {
            let (low, high) = under.rules.shape().numbers().into_inner();
            let is_filling = move |&number: &u32| number != low && number != high;
            Some(under.numbers().skip_while(is_filling).skip(1).take_while(is_filling).sum())
        },
        rule: |cells, total, _| {
            let edge = match cells[0].row() == cells[1].row() {
                true => Edge::Left(cells[0].row()),
                false => Edge::Top(cells[0].column()),
            };
            Sandwich { edge, total }.into()
        },
        ..GIVEN
    },
    Kind {
        variant: Some(Variant::Killer),
        place: Place::Cage,
        cage_lengths: &[2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5],
        read: |under, _| under.distinct().map(|_| under.numbers().sum()),
        rule: |cells, total, _| Cage { total: Some(total), cells }.into(),
        ..GIVEN
    },
    Kind {
        variant: Some(Variant::Calcudoku),
        place: Place::Cage,
        cage_lengths: &[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4],
        forms: OPERATIONS.len() as u32,
        read: |under, form| {
            let operation = OPERATIONS[form as usize][usize::from(under.cells.len() != 2)];
            let target = operation.apply(under.numbers()).filter(|&it| it <= MAX_TARGET)?;
            (under.cells.len() <= MAX_CALCUDOKU_CAGE).then_some(target << 2 | operation as u32)
        },
        rule: |cells, reading, _| {
            let operation = Operation::ALL[reading as usize & 3];
            ArithmeticCage { cells, operation, target: reading >> 2 }.into()
        },
        ..GIVEN
    },
];

impl Kind {
    /// The kinds of those variants that `is_wanted` picks. The others have no clues.
    pub fn all(is_wanted: impl Fn(Variant) -> bool) -> impl Iterator<Item = &'static Self> {
        KINDS.iter().filter(move |kind| kind.variant.is_some_and(&is_wanted))
    }

    pub fn is_line(&self) -> bool {
        matches!(self.place, Place::Line { .. })
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.variant == other.variant
    }
}

impl Eq for Kind {}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.variant.hash(state);
    }
}

/// Half the digits, so that low and high ones take turns: 5 on a 9x9, as on a German whisper.
fn whisper_gap(shape: Shape) -> u32 {
    shape.size().div_ceil(2) as u32
}

fn dot(kind: DotKind, cells: &[Cell]) -> Rule {
    Dot { kind, cells: [cells[0], cells[1]] }.into()
}

/// Whether the walls cut the line into several pieces, and those all have one sum.
fn has_equal_pieces(under: Under<'_>) -> bool {
    let region = |cell: Index| under.rules.region_of(under.rules.shape().cell_at(cell.into()));
    let pieces = under.cells.chunk_by(|&a, &b| region(a) == region(b));
    let mut sums = pieces.map(|cells| Under { cells, ..under }.numbers().sum::<u32>());
    let first = sums.next();
    sums.next() == first && sums.all(|sum| Some(sum) == first)
}
