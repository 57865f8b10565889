//! The 9x9 grids of the fast path. Each reader gives the length of a grid up to its last line end.

use std::{hint::select_unpredictable, sync::LazyLock};

use crate::{
    grid::Shape,
    text::{
        read::decode::{CELLS, Values, decode_ordinary},
        write::Stencil,
    },
};

/// Nine rows whose cells are `PITCH` bytes apart, and a blank line.
#[inline]
pub fn grid<const PITCH: usize>(text: &[u8], values: &mut Values) -> Option<usize> {
    let width = 8 * PITCH + 1;
    let ending = if *text.get(width)? == b'\r' { 2 } else { 1 };
    let (block, blank) = text.split_at_checked(9 * (width + ending))?;
    let (mut cells, mut is_bad) = ([0; CELLS], !matches!(blank, [b'\n' | b'\r', ..]));
    for (row, cells) in block.chunks_exact(width + ending).zip(cells.as_chunks_mut::<9>().0) {
        is_bad |= (row[row.len() - 1] != b'\n') | (row[width] != text[width]);
        for (column, cell) in cells.iter_mut().enumerate() {
            *cell = row[column * PITCH];
            is_bad |= PITCH > 1 && column < 8 && row[column * PITCH + 1] != text[1];
        }
    }
    decode_ordinary(&cells, values).filter(|()| !is_bad).map(|()| block.len())
}

/// Nine rows with commas between cells and nothing for a hole, and a blank line.
#[inline]
pub fn sparse_grid(text: &[u8], values: &mut Values) -> Option<usize> {
    // Each byte is first taken for a digit, so that the loop has no branch to mispredict.
    let (mut cells, mut at, mut is_bad) = ([b'.'; CELLS], 0, false);
    for (cell, symbol) in cells.iter_mut().enumerate() {
        let byte = *text.get(at)?;
        let is_digit = matches!(byte, b'1'..=b'9');
        *symbol = select_unpredictable(is_digit, byte, b'.');
        at += usize::from(is_digit);
        at += usize::from(cell % 9 == 8 && text.get(at) == Some(&b'\r'));
        is_bad |= *text.get(at)? != if cell % 9 == 8 { b'\n' } else { b',' };
        at += 1;
    }
    // A first row that counts up may be labels.
    let first = cells[..9].iter().filter(|&&cell| cell != b'.');
    is_bad |= first.take(4).eq(b"1234");
    is_bad |= !matches!(text.get(at)?, b'\n' | b'\r');
    decode_ordinary(&cells, values).filter(|()| !is_bad).map(|()| at)
}

/// The `pretty` format, from the first row of a grid to the top of the next one's frame.
#[inline]
pub fn framed_grid(text: &[u8], values: &mut Values) -> Option<usize> {
    static FRAME: LazyLock<(Vec<u8>, Vec<usize>)> = LazyLock::new(|| {
        let Stencil { text, places, .. } = Stencil::new(Shape::CLASSIC);
        let (top, rest) = text.split_once('\n').expect("a frame has several lines");
        let places = places.iter().map(|place| place - top.len() - 1).collect();
        (format!("{rest}\n\n{top}\n").into(), places)
    });
    let (frame, places) = &*FRAME;
    let text = text.get(..frame.len())?;
    let cells: Values = std::array::from_fn(|cell| text[places[cell]]);
    // The frame has a dot in each cell, and nowhere else.
    let fits = |(&own, &drawn): (&u8, &u8)| (own == drawn) | (drawn == b'.');
    let is_framed = text.iter().zip(frame).fold(true, |all, pair| all & fits(pair));
    decode_ordinary(&cells, values).filter(|()| is_framed).map(|()| frame.len() - 1)
}
