//! Reads the counts of a problem's parts, as `--count --part K/N --format jsonl` writes them.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;
use sudoku_dlx::{
    cover::{Part, merge::PartCount},
    text::Opened,
};

use crate::source::Source;

/// The most bytes in one file.
const MAX_BYTES: u64 = 1 << 30;
/// The most digits in a count. The time to parse one grows with the square of its length.
const MAX_DIGITS: usize = 1_000_000;

#[derive(Deserialize)]
struct Line<'l> {
    /// As it was written, since it may not fit 64 bits.
    #[serde(borrow)]
    count: &'l RawValue,
    status: String,
    part: u32,
    parts: u32,
    problem: String,
}

pub fn read(paths: &[PathBuf]) -> Result<Vec<PartCount>> {
    let mut counts = Vec::new();
    paths.iter().try_for_each(|path| read_file(path, &mut counts))?;
    Ok(counts)
}

fn read_file(path: &Path, counts: &mut Vec<PartCount>) -> Result<()> {
    let source = Source::open(path, "the counts of parts")?;
    let (name, mut text) = (source.name.clone(), String::new());
    let len = Opened::new(source).take(MAX_BYTES + 1).read_to_string(&mut text);
    let len = len.with_context(|| format!("cannot read {name}"))?;
    ensure!(len as u64 <= MAX_BYTES, "{name} is too large: the limit is {} MiB", MAX_BYTES >> 20);
    // A file named `.json` holds the same lines, as an array.
    let lines = text.lines().map(|line| line.trim().trim_matches(['[', ',', ']', '\u{feff}']));
    for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.is_empty()) {
        let source = format!("{name}:{number}");
        counts.push(parse(line, source.clone()).context(source)?);
    }
    Ok(())
}

fn parse(line: &str, source: String) -> Result<PartCount> {
    let Line { count, status, part, parts, problem } = serde_json::from_str(line)
        .context("expected a line from `cover --count --part K/N --format jsonl`")?;
    let part = Part::new(part, parts)?;
    ensure!(
        count.get().len() <= MAX_DIGITS,
        "the count of part {part} has over {MAX_DIGITS} digits"
    );
    let count = count
        .get()
        .parse()
        .ok()
        .with_context(|| format!("the count of part {part} is not a whole number"))?;
    Ok(PartCount { source, problem, part, solutions: (status == "complete").then_some(count) })
}
