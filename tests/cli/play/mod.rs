//! `sudoku play`, through both front ends.

mod plain;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod terminal;

use std::{fs, path::PathBuf};

use sudoku_dlx::{Cell, Shape};
use tempfile::TempDir;

use crate::common::oracle;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const SAVED_GAME: &str = include_str!("../../fixtures/play/format-1.json");

/// A folder to run in. It holds `puzzle.txt`, and saves go to `saves` within it.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("puzzle.txt", PUZZLE);
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }
}

/// Each hole of [`PUZZLE`] with its answer, in reading order.
fn answers() -> impl Iterator<Item = (Cell, u8)> {
    let cells = Shape::CLASSIC.cells().zip(oracle::values(SOLUTION));
    cells.zip(PUZZLE.bytes()).filter(|&(_, given)| given == b'.').map(|(answer, _)| answer)
}

/// `text` with every time, such as `0:07`, as `#:##`.
fn without_times(text: &str) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for at in 0..characters.len() {
        if let Some(['0'..='9', ':', '0'..='9', '0'..='9']) = characters.get(at..at + 4) {
            characters.splice(at..at + 4, "#:##".chars());
        }
    }
    characters.into_iter().collect()
}
