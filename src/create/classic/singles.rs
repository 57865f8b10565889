//! Whether the other clues force a cell outright. That settles half of a dig's clues.

use crate::solve::classic::node::{BOX, COLUMN, Cells, ROW};

/// The clues of a puzzle, seen once by rows and once, transposed, by columns.
pub(super) struct Clues {
    views: [View; 2],
    /// The digits given in each box.
    digits_in_box: [u16; 9],
}

/// Its *lines* are rows in the first view, and columns in the second.
struct View {
    holes: Cells,
    digits_in_line: [u16; 9],
    /// By digit: the lines in which it is given, and the boxes.
    lines_with: [u16; 9],
    boxes_with: [u16; 9],
}

/// Where a cell lies in one view.
#[derive(Clone, Copy)]
struct Place {
    line: u8,
    area: u8,
    band: u8,
    bit: u8,
}

static PLACES: [[Place; 2]; 81] = {
    const fn place(line: u8, across: u8) -> Place {
        Place { line, area: line / 3 * 3 + across / 3, band: line / 3, bit: line % 3 * 9 + across }
    }
    let mut places = [[place(0, 0); 2]; 81];
    let mut cell = 0;
    while cell < 81 {
        places[cell as usize] = [place(cell / 9, cell % 9), place(cell % 9, cell / 9)];
        cell += 1;
    }
    places
};

/// The cells of a band in each subset of its three lines, or of its three boxes.
const fn subsets(first: u32, step: u32) -> [u32; 8] {
    let [a, b, c] = [first, first << step, first << (2 * step)];
    [0, a, b, a | b, c, a | c, b | c, a | b | c]
}
static LINES: [u32; 8] = subsets(ROW, 9);
static BOXES: [u32; 8] = subsets(BOX, 3);

const ALL: u16 = 0o777;

impl Clues {
    pub const FULL: Self = {
        const VIEW: View = View {
            holes: [0; 3],
            digits_in_line: [ALL; 9],
            lines_with: [ALL; 9],
            boxes_with: [ALL; 9],
        };
        Self { views: [VIEW; 2], digits_in_box: [ALL; 9] }
    };

    #[inline(always)]
    pub fn holes(&self) -> Cells {
        self.views[0].holes
    }

    /// By digit, the rows in which it is given.
    #[inline(always)]
    pub fn rows_with(&self) -> &[u16; 9] {
        &self.views[0].lines_with
    }

    /// Takes a clue out, or puts it back.
    #[inline(always)]
    pub fn toggle(&mut self, cell: usize, digit: usize) {
        for (view, place) in self.views.iter_mut().zip(&PLACES[cell]) {
            view.holes[usize::from(place.band)] ^= 1 << place.bit;
            view.digits_in_line[usize::from(place.line)] ^= 1 << digit;
            view.lines_with[digit] ^= 1 << place.line;
            view.boxes_with[digit] ^= 1 << place.area;
        }
        self.digits_in_box[usize::from(PLACES[cell][0].area)] ^= 1 << digit;
    }

    /// Whether `digit` is the last one left for the hole `cell`, or the cell the last one left for
    /// it in a house.
    #[inline(always)]
    pub fn force(&self, cell: usize, digit: usize) -> bool {
        let (mut seen, mut is_hidden) =
            (self.digits_in_box[usize::from(PLACES[cell][0].area)], false);
        for (side, place) in PLACES[cell].iter().enumerate() {
            let (view, first) = (&self.views[side], 3 * place.band);
            let blocked = LINES[usize::from(view.lines_with[digit] >> first & 7)]
                | BOXES[usize::from(view.boxes_with[digit] >> first & 7)]
                | (COLUMN * u32::from(self.views[1 - side].lines_with[digit]));
            let rivals = view.holes[usize::from(place.band)] & !blocked & !(1 << place.bit);
            is_hidden |= rivals & ROW << (9 * (place.line - first)) == 0;
            is_hidden |= side == 0 && rivals & BOX << (3 * (place.area - first)) == 0;
            seen |= view.digits_in_line[usize::from(place.line)];
        }
        is_hidden | (seen | 1 << digit == ALL)
    }
}
