//! Where results go: standard output, or a file that is replaced in one step.

mod kept;
mod name;
mod staged;

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufRead, BufReader, IsTerminal, Seek, Write},
    mem,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use same_file::Handle;
use serde_json::value::RawValue;

use self::staged::Staged;
use crate::{console, interrupt, options::OutputOptions, progress, source::Source, system};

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

/// What the file that an output replaces is to the user.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Old {
    /// It is no input, so whole results may replace it.
    Spare,
    /// It is an input, which only results that say all that it says may replace.
    Input,
    /// It has been copied to the output, so any results may replace it.
    Copied,
}

/// Records go through `gzip` to `file`, which is temporary if it is `staged`.
pub struct Output {
    name: String,
    /// The extension of the name, if it promises a format.
    promise: Option<&'static str>,
    file: File,
    staged: Option<Staged>,
    old: Old,
    is_terminal: bool,
    /// Whether it is a file on a disk, which keeps no write waiting.
    is_regular: bool,
    is_stdout: bool,
    is_empty: bool,
    /// Whether the records, which are lines of JSON, are to be the elements of one array.
    is_array: bool,
    /// Whether it is to hold one puzzle, as an ISS string.
    is_iss: bool,
    gzip: Option<GzEncoder<Vec<u8>>>,
    /// The columns that the first rows of a `csv` have added for the fields that results displace.
    pub added_columns: Option<Vec<&'static str>>,
}

impl Output {
    /// Opens `--output`, or standard output. From here on Ctrl-C only raises [`interrupt::stop`].
    pub fn open(options: &OutputOptions) -> Result<Self> {
        interrupt::stop();
        let path = options.path();
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        // Opened anew, a file that the shell redirected us to would have a position of its own.
        let own = path.filter(|path| !is_standard_output(path));
        let opened = own.map_or_else(|| Ok((system::as_file(io::stdout())?, None)), staged::open);
        let (file, staged) = opened.with_context(|| format!("cannot write {name}"))?;
        let gzip = path.is_some_and(name::is_gzip);
        Ok(Self {
            name,
            promise: path.and_then(name::promise),
            is_terminal: file.is_terminal(),
            is_regular: system::is_regular(&file),
            is_stdout: own.is_none(),
            is_empty: true,
            file,
            staged,
            old: Old::Spare,
            is_array: false,
            is_iss: false,
            added_columns: None,
            gzip: gzip.then(|| GzEncoder::new(Vec::new(), Compression::default())),
        })
    }

    /// Does [`Output::open`] for results that may replace one of `inputs`, if they turn out to keep
    /// all of it. An empty list stands for standard input.
    pub fn open_over(options: &OutputOptions, inputs: &[PathBuf]) -> Result<Self> {
        let mut output = Self::open(options)?;
        let direct =
            output.is_redirected().then(|| output.file.try_clone().and_then(Handle::from_file));
        ensure!(
            !direct.is_some_and(|file| is_among(file, inputs)),
            "{} is also the input, so the results would be read again",
            output.name
        );
        if output.replaces_any(inputs) {
            output.old = Old::Input;
        }
        Ok(output)
    }

    /// Does [`Output::open_over`] for results that cannot stand in for `inputs`, and so must not
    /// replace one.
    pub fn open_apart(options: &OutputOptions, inputs: &[PathBuf]) -> Result<Self> {
        let output = Self::open_over(options, inputs)?;
        ensure!(output.old != Old::Input, "--output would replace the input, {}", output.name);
        Ok(output)
    }

    /// The format to write: the one `asked` for, or else the one of those `offered` that the file's
    /// name stands for. If there is neither, the command writes what `usual` names. Warns if the
    /// name promises what cannot be had.
    pub fn choose<F: Copy + Display>(
        &mut self,
        asked: Option<F>,
        offered: &[F],
        usual: impl Display,
    ) -> Option<F> {
        let Some(extension) = self.promise else { return asked };
        let is_promised = |format: &F| format.to_string() == name::format_of(extension);
        let format = asked.or_else(|| offered.iter().copied().find(is_promised));
        self.is_array = extension == "json" && asked.is_none() && format.is_some();
        self.is_iss = extension == "iss" && format.as_ref().is_some_and(is_promised);
        // To ask for a format is to overrule the name of another that is on offer.
        if !offered.iter().any(is_promised) || extension == "json" && !self.is_array {
            let written = format.map_or(usual.to_string(), |format| format.to_string());
            console::warning(format_args!(
                "{} will hold text in the {written} format, not {extension}",
                self.name
            ));
        }
        format
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether it is a file that `--output` names, and no pipe or device.
    pub fn is_file(&self) -> bool {
        self.staged.is_some()
    }

    /// Whether it is a file that the shell has opened for us.
    pub fn is_redirected(&self) -> bool {
        self.staged.is_none() && self.is_regular
    }

    /// Whether no record has been written yet.
    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Whether results may carry colour, by `--color`, `NO_COLOR` and where they go.
    pub fn has_colour(&self) -> bool {
        anstream::AutoStream::choice(&self.file) != anstream::ColorChoice::Never
    }

    /// Whether finishing would replace one of `inputs`. An empty list stands for standard input.
    pub fn replaces_any(&self, inputs: &[PathBuf]) -> bool {
        self.staged.as_ref().is_some_and(|staged| is_among(identify(&staged.destination), inputs))
    }

    /// Whether finishing would replace a file that holds something.
    pub fn replaces_data(&self) -> bool {
        self.staged
            .as_ref()
            .is_some_and(|it| it.destination.metadata().is_ok_and(|it| it.len() > 0))
    }

    /// The first line of the file that it will replace, without a byte-order mark.
    pub fn first_old_line(&self) -> Result<String> {
        let Some(staged) = &self.staged else { return Ok(String::new()) };
        let old = open_text(&staged.destination, self.gzip.is_some())?;
        let line = old.lines().next().transpose()?.unwrap_or_default();
        Ok(line.trim_start_matches('\u{feff}').to_owned())
    }

    /// Begins with the records of the file that it will replace. Call it after [`Output::choose`].
    pub fn copy_old(&mut self) -> Result<()> {
        let Some(staged) = &self.staged else { return Ok(()) };
        let mut old = open_text(&staged.destination, self.gzip.is_some())?;
        if self.is_array {
            for record in serde_json::from_reader::<_, Vec<Box<RawValue>>>(old)? {
                self.write((record.get().replace('\n', " ") + "\n").as_bytes())?;
            }
        } else {
            let mut last = b'\n';
            while let chunk @ [.., end] = old.fill_buf()? {
                self.write(chunk)?;
                let len = chunk.len();
                last = *end;
                old.consume(len);
            }
            self.write(if last == b'\n' { b"" } else { b"\n" })?;
        }
        self.old = Old::Copied;
        Ok(())
    }

    /// Writes some whole records, unbuffered. If a file takes only a part, that part is taken back.
    pub fn write(&mut self, records: &[u8]) -> Result<()> {
        if self.is_iss && !records.is_empty() {
            let items = name::as_iss(records).filter(|_| mem::take(&mut self.is_empty));
            let items = items.with_context(|| {
                format!("{} can hold only one puzzle, and only as ISS; name it .txt", self.name)
            })?;
            return self.compress(items.as_bytes());
        } else if !self.is_array {
            self.is_empty &= records.is_empty();
            return self.compress(records);
        }
        let mut elements = Vec::with_capacity(records.len());
        for line in records.split_inclusive(|&byte| byte == b'\n') {
            elements.extend(if mem::take(&mut self.is_empty) { b"[\n" } else { b",\n" });
            elements.extend_from_slice(&line[..line.len() - 1]);
        }
        self.compress(&elements)
    }

    /// Writes all of an output that is made in one piece.
    pub fn write_only(mut self, bytes: &[u8]) -> Result<()> {
        self.write(bytes)?;
        self.finish(Extent::Whole)
    }

    /// Puts the file in place. Results that would lose something of the old file are saved beside
    /// it.
    pub fn finish(self, extent: Extent) -> Result<()> {
        self.save(extent).map(drop)
    }

    /// Does [`Output::finish`], and returns the path of partial results that are beside the file.
    pub fn save(mut self, extent: Extent) -> Result<Option<PathBuf>> {
        let is_partial = extent == Extent::Partial || interrupt::stop().is_raised();
        if is_partial && self.is_empty {
            return Ok(None);
        }
        let is_gzip = self.gzip.is_some();
        self.write_ending()?;
        let Self { name, file, old, staged: Some(staged), .. } = self else { return Ok(None) };
        let failure = || format!("cannot write {name}");
        file.sync_all().with_context(failure)?;
        drop(file);
        if is_partial && old != Old::Copied && staged.destination.exists() {
            let beside = staged.keep_beside().with_context(failure)?;
            let path = beside.display();
            console::report(format_args!("{name} is unchanged; the partial results are in {path}"));
            return Ok(Some(beside));
        }
        if old == Old::Input {
            let open = |path| open_text(path, is_gzip);
            let texts = || Ok([open(&staged.destination)?, open(&staged.temporary)?]);
            let cause = match kept::first_lost_line(texts) {
                Ok(line) => line.map(|line| format!("lose some of its line {line}")),
                Err(error) => Some(format!("could not be compared with it ({error})")),
            };
            if let Some(cause) = cause {
                let beside = staged.keep_beside().with_context(failure)?;
                bail!(
                    "the results would replace the input and {cause}, so {name} is unchanged; \
                     they are in {}",
                    beside.display()
                );
            }
        }
        staged.replace().with_context(failure).map(|()| None)
    }

    fn write_ending(&mut self) -> Result<()> {
        if self.is_array {
            self.compress(if self.is_empty { b"[]\n" } else { b"\n]\n" })?;
        }
        self.gzip.take().map_or(Ok(()), |gzip| self.send(&gzip.finish()?))
    }

    fn compress(&mut self, bytes: &[u8]) -> Result<()> {
        let Some(gzip) = &mut self.gzip else { return self.send(bytes) };
        gzip.write_all(bytes)?;
        let compressed = mem::take(gzip.get_mut());
        self.send(&compressed)
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        if !self.is_regular {
            interrupt::watch_if_caught();
        }
        let written = match (self.is_terminal, self.is_stdout) {
            (true, true) => progress::above(|| write_to_terminal(bytes)),
            (true, false) => progress::above(|| self.file.write_all(bytes)),
            (false, _) => write_whole(&mut self.file, bytes),
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(PipeClosed.into()),
            written => written.with_context(|| format!("cannot write {}", self.name)),
        }
    }
}

/// The text of a file that is, or may become, an output.
fn open_text(path: &Path, is_gzip: bool) -> Result<Box<dyn BufRead>> {
    let file = Source::open(path, "text")?;
    Ok(if is_gzip {
        Box::new(BufReader::new(MultiGzDecoder::new(file)))
    } else {
        Box::new(BufReader::new(file))
    })
}

/// What tells the regular file at `path` from all others, under any of its names. Anything else is
/// not opened, as that could wait.
fn identify(path: &Path) -> io::Result<Handle> {
    if path.is_file() { Handle::from_path(path) } else { Err(io::ErrorKind::NotFound.into()) }
}

fn is_standard_output(path: &Path) -> bool {
    identify(path).is_ok_and(|file| Handle::stdout().is_ok_and(|stdout| stdout == file))
}

fn is_among(file: io::Result<Handle>, inputs: &[PathBuf]) -> bool {
    let Ok(file) = file else { return false };
    let is_file = |input: io::Result<Handle>| input.is_ok_and(|input| input == file);
    let (stdin, named): (Vec<_>, Vec<_>) = inputs.iter().partition(|path| *path == "-");
    (inputs.is_empty() || !stdin.is_empty()) && is_file(Handle::stdin())
        || named.into_iter().any(|path| is_file(identify(path)))
}

/// A Windows console takes UTF-8 only through the standard library's handle, and colour codes only
/// through `anstream`.
fn write_to_terminal(bytes: &[u8]) -> io::Result<()> {
    let mut terminal = anstream::AutoStream::always(io::stdout().lock());
    terminal.write_all(bytes).and_then(|()| terminal.flush())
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
