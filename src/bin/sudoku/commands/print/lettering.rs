//! The fonts, symbols and words of books and of grids alone.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use sudoku_dlx::{
    print::{Font, Lettering, Symbols, Words},
    text::{Alphabet, Opened},
};

use crate::interrupt;

/// The most text that is read from one file, in bytes: some hundreds of pages.
const MOST_TEXT: u64 = 1 << 20;
/// The same for a font. Those for Chinese are the largest, at some tens of megabytes.
const MOST_FONT: u64 = 128 << 20;

#[derive(Args)]
#[command(next_help_heading = "Lettering")]
pub struct LetteringOptions {
    /// Print these in place of digits, such as COMPUTERS, or drawn shapes [default: any --alphabet]
    #[arg(long, value_name = "TEXT|shapes", allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// Set all text in this TrueType or OpenType font, which is embedded
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,

    /// Its bold [default: --font, thickened]
    #[arg(long, value_name = "FILE", requires = "font")]
    bold_font: Option<PathBuf>,

    /// Replace a word or a rule's sentence, as in solutions=Lösungen; may be repeated
    #[arg(long, value_name = "NAME=TEXT", value_parser = word)]
    word: Vec<Words>,

    /// Replace many, from a file of NAME=TEXT lines
    #[arg(long, value_name = "FILE")]
    pub words: Option<PathBuf>,

    /// Write every name and its English, as a start for --words
    #[arg(long, exclusive = true)]
    pub list_words: bool,
}

impl LetteringOptions {
    /// The lettering for puzzles that are written in `alphabet`.
    pub fn read(&self, alphabet: Option<&Alphabet>) -> Result<Lettering> {
        let mut words: Words =
            self.words.as_deref().map(parse_file).transpose()?.unwrap_or_default();
        self.word.iter().for_each(|word| words.extend(word));
        let font = |path: &PathBuf| {
            read_font(path).with_context(|| format!("cannot use {}", path.display()))
        };
        let lettering = Lettering {
            font: self.font.as_ref().map(font).transpose()?,
            bold_font: self.bold_font.as_ref().map(font).transpose()?,
            symbols: self.symbols.clone().or(alphabet.map(Symbols::from)),
            words,
        };
        lettering.check().map_err(super::advise)?;
        Ok(lettering)
    }

    /// The files that it reads.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        [&self.font, &self.bold_font, &self.words].into_iter().flatten().cloned()
    }
}

/// Every word, as `--words` reads it.
pub fn word_list() -> String {
    Words::english().map(|(name, english)| format!("{name}={english}\n")).collect()
}

/// Parses a file of text, however it was saved.
pub fn parse_file<T: std::str::FromStr<Err = sudoku_dlx::grid::ParseError>>(
    path: &Path,
) -> Result<T> {
    let parse = || {
        let text =
            read_with(path, |file| io::read_to_string(Opened::new(file).take(4 * MOST_TEXT)))?;
        ensure!(text.len() as u64 <= MOST_TEXT, "the file may have at most 1 MB");
        Ok(text.parse()?)
    };
    parse().with_context(|| format!("cannot set {}", path.display()))
}

fn read_font(path: &Path) -> Result<Font> {
    let data = read_with(path, |file| {
        let mut data = Vec::new();
        file.take(MOST_FONT + 1).read_to_end(&mut data)?;
        Ok(data)
    })?;
    ensure!(data.len() as u64 <= MOST_FONT, "a font may have at most 128 MB");
    Ok(Font::new(data)?)
}

/// Opens and reads a file. A signal or the time limit ends the wait for a pipe.
fn read_with<T: Send + 'static>(path: &Path, read: fn(File) -> io::Result<T>) -> io::Result<T> {
    if path.is_file() {
        return File::open(path).and_then(read);
    }
    let path = path.to_owned();
    interrupt::unless_stopped(move || File::open(path).and_then(read))
}

fn word(text: &str) -> Result<Words> {
    let (name, text) = text.split_once('=').context("expected NAME=TEXT, as in easy=Leicht")?;
    let mut words = Words::default();
    words.replace(name, text)?;
    Ok(words)
}
