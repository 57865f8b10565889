//! Attempts at a puzzle, as people and language models write them. Many are no board at all.

use super::{ReadOptions, Reader, chars::*, decode};
use crate::{
    grid::{Board, Puzzle, Shape},
    rules::Variant,
};

/// So many letters in a row make a word.
const WORD_LEN: usize = 3;

impl ReadOptions {
    /// The board in `text`, which answers `puzzle`. Remarks and code fences may stand around it, and
    /// the puzzle itself before it. Text with any other board, or with a broken one, holds none.
    ///
    /// ```
    /// let (puzzle, options) = ("24.......23....1".parse()?, sudoku_dlx::text::ReadOptions::default());
    /// let board = options.attempt(&puzzle, "Here it is:\n2413\n3142\n1234\n4321\nAnything else?");
    /// assert_eq!(board, Some("2413314212344321".parse()?));
    /// assert_eq!(options.attempt(&puzzle, "241331421234432"), None);
    /// # Ok::<(), sudoku_dlx::text::ReadError>(())
    /// ```
    pub fn attempt(&self, puzzle: &Puzzle, text: &str) -> Option<Board> {
        let shape = puzzle.shape();
        let has_figures_alone = shape.is_regular() && shape.size() <= 9 && self.alphabet.is_none();
        let plain = |text: &str| has_figures_alone.then(|| plain(shape, text.as_bytes()))?;
        plain(text).or_else(|| {
            let inner = without_remarks(text, if has_figures_alone { shape.columns() } else { 0 });
            // A line that passes for a remark may also open a list, or name the board.
            let whole = || (inner != text.trim_end()).then(|| self.only_board(puzzle, text))?;
            plain(inner).or_else(|| self.only_board(puzzle, inner)).or_else(whole)
        })
    }

    fn only_board(&self, puzzle: &Puzzle, text: &str) -> Option<Board> {
        let shape = puzzle.shape();
        let is_one_run = text.bytes().all(is_plain);
        if text.len() < shape.live_count() || (is_one_run && is_miscounted(shape, text.len())) {
            return None;
        } else if !shape.is_told_by_cells() {
            return shape.read_board(text).ok();
        }
        let options = Self { alphabet: self.alphabet.clone(), ..Self::default() }
            .size(shape.size())
            .variants(shape.has_gaps().then_some(Variant::Samurai).as_slice())
            .typed_rules_only(true)
            .keep_solutions();
        let mut boards = Vec::new();
        for record in Reader::new(text.as_bytes(), options).take(3) {
            let record = record.ok()?;
            boards.push(record.puzzle.givens().on(shape)?);
            if let Some(solution) = record.solution() {
                boards.push(solution.ok()?.on(shape)?);
            }
        }
        let last = boards.pop()?;
        (boards.is_empty() || boards == [puzzle.givens().clone()]).then_some(last)
    }
}

/// Whether so many figures and dots in one run are no board of this `shape`.
fn is_miscounted(shape: Shape, len: usize) -> bool {
    ![shape.cell_count(), shape.live_count()].contains(&len)
}

/// The board of up to 9x9 that `text` spells with a figure or a dot for each cell, in rows or lists
/// or in one run. This is by far the most common, and takes no reader.
fn plain(shape: Shape, text: &[u8]) -> Option<Board> {
    if let Some(board) = (shape == Shape::CLASSIC).then(|| decode::board(text)).flatten() {
        return Some(board);
    }
    let (mut values, mut len) = ([0; 81], 0);
    // The length of the word under way, and that of each before it.
    let (mut word, mut words) = (0, None);
    for &byte in text.iter().chain(b" ") {
        if is_plain(byte) {
            *values.get_mut(len)? = byte.saturating_sub(b'0');
            (len, word) = (len + 1, word + 1);
            continue;
        }
        let is_even = word == 0 || *words.get_or_insert(word) == word;
        let fits = match byte {
            b' ' | b',' | b'\t' => true,
            b'\n' | b'\r' | b'[' | b']' => len % shape.columns() == 0,
            _ => false,
        };
        if !is_even || !fits {
            return None;
        }
        word = 0;
    }
    Board::from_values(shape, &values[..len]).ok()
}

/// `text` without the code fences at either end, and the lines of words with fewer than `row` figures.
fn without_remarks(text: &str, row: usize) -> &str {
    let is_remark = |line: &&str| {
        let (line, has_word) = (line.trim().as_bytes(), |run: &[u8]| run.all(is_letter));
        line.is_empty()
            || line.starts_with(b"```") && line.count(is_figure) == 0
            || line.count(is_figure) < row && line.windows(WORD_LEN).any(has_word)
    };
    let lines = |text| str::split_inclusive(text, '\n');
    let text = &text[lines(text).take_while(is_remark).map(str::len).sum()..];
    let after: usize = lines(text).rev().take_while(is_remark).map(str::len).sum();
    text[..text.len() - after].trim_end()
}
