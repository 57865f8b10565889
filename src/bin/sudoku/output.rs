//! Where results go: standard output, or a file that is replaced in one step.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use crate::{console, interrupt, options::OutputOptions, progress, source::as_file};

/// Whoever read our output has gone. That ends the program quietly.
#[derive(Debug, thiserror::Error)]
#[error("the output was closed")]
pub struct PipeClosed;

/// Whether an output holds all that was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    Partial,
}

pub struct Output {
    name: String,
    file: File,
    is_terminal: bool,
    is_empty: bool,
    staged: Option<Staged>,
}

/// A temporary file beside its destination. It is deleted if dropped.
struct Staged {
    temporary: TempPath,
    destination: PathBuf,
}

impl Output {
    /// Opens `--output`, or standard output. From here on Ctrl-C only raises [`interrupt::stop`].
    pub fn open(options: &OutputOptions) -> Result<Self> {
        interrupt::stop();
        let (name, opened) = match options.output.as_deref().filter(|path| *path != "-") {
            Some(path) => (path.display().to_string(), stage(path)),
            None => ("standard output".into(), as_file(io::stdout()).map(|file| (file, None))),
        };
        let (file, staged) = opened.with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, is_terminal: file.is_terminal(), is_empty: true, file, staged })
    }

    /// Does [`Output::open`] for results that cannot stand in for `inputs`, and so must not replace one.
    pub fn open_apart(options: &OutputOptions, inputs: &[PathBuf]) -> Result<Self> {
        let output = Self::open(options)?;
        ensure!(!output.replaces_any(inputs), "--output would replace the input, {}", output.name);
        Ok(output)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether results may carry colour, by `--color`, `NO_COLOR` and where they go.
    pub fn has_colour(&self) -> bool {
        anstream::AutoStream::choice(&self.file) != anstream::ColorChoice::Never
    }

    /// Whether finishing would replace one of these files.
    pub fn replaces_any(&self, paths: &[PathBuf]) -> bool {
        let replaces = |path| self.staged.as_ref().is_some_and(|staged| staged.destination == path);
        paths.iter().filter_map(|path| path.canonicalize().ok()).any(replaces)
    }

    /// Writes some whole records, unbuffered. If a file takes only a part, that part is taken back.
    pub fn write(&mut self, records: &[u8]) -> Result<()> {
        self.is_empty &= records.is_empty();
        let written = if self.is_terminal {
            progress::above(|| self.file.write_all(records))
        } else {
            write_whole(&mut self.file, records)
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(PipeClosed.into()),
            written => written.with_context(|| format!("cannot write {}", self.name)),
        }
    }

    /// Puts the file in place. Partial results never replace a file: they are saved beside it.
    pub fn finish(self, extent: Extent) -> Result<()> {
        let Some(Staged { temporary, mut destination }) = self.staged else { return Ok(()) };
        if extent == Extent::Partial || interrupt::stop().is_raised() {
            if self.is_empty {
                return Ok(());
            }
            if destination.exists() {
                while destination.exists() {
                    destination.as_mut_os_string().push(".partial");
                }
                let (name, beside) = (&self.name, destination.display());
                console::report(format_args!(
                    "{name} is unchanged; the partial results are in {beside}"
                ));
            }
        }
        let saved = self.file.sync_all().and_then(|()| Ok(temporary.persist(&destination)?));
        saved.with_context(|| format!("cannot write {}", self.name))
    }
}

fn stage(path: &Path) -> io::Result<(File, Option<Staged>)> {
    let existing = fs::metadata(path).ok();
    if let Some(metadata) = &existing {
        // Opening it first also refuses a folder, or a file that is not ours to change.
        let file = File::options().write(true).open(path)?;
        if !metadata.is_file() {
            return Ok((file, None));
        }
    }
    // Following links replaces the file that a link names, and keeps the link.
    let destination = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = destination.parent().unwrap_or(&destination);
    let create = |path: &Path| File::create_new(path);
    let (file, temporary) =
        tempfile::Builder::new().prefix(".sudoku-").make_in(folder, create)?.into_parts();
    if let Some(metadata) = existing {
        file.set_permissions(metadata.permissions())?;
    }
    Ok((file, Some(Staged { temporary, destination })))
}

fn write_whole(file: &mut File, records: &[u8]) -> io::Result<()> {
    let mut rest = records;
    while !rest.is_empty() {
        match file.write(rest) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(written) => rest = &rest[written..],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                let torn = (records.len() - rest.len()) as u64;
                if torn > 0 {
                    // A pipe cannot be cut back, and the first error is the one to report.
                    file.stream_position()
                        .and_then(|end| file.set_len(end.saturating_sub(torn)))
                        .ok();
                }
                return Err(error);
            }
        }
    }
    Ok(())
}
