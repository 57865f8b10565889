//! The bytes of one file, or of standard input.

mod relay;

use std::{
    fs::File,
    io::{self, IsTerminal, Read, Seek},
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use self::relay::Relay;
use crate::{console, interrupt, system};

/// A pipe that keeps no read waiting is read for this long, whatever the time limit.
const BRIEF: Duration = Duration::from_secs(1);

/// An open input whose reads end at Ctrl-C. Clones share their position.
#[derive(Clone)]
pub struct Source {
    /// What messages call it.
    pub name: Arc<str>,
    file: Arc<File>,
    kind: Kind,
    opened_at: Instant,
}

#[derive(Clone)]
enum Kind {
    /// A file of this length, which keeps no read waiting.
    Regular(u64),
    /// A pipe or a device that can be polled.
    Polled,
    /// One that cannot.
    Relayed(Arc<Relay>),
}

impl Source {
    /// Opens `path`, where `-` is standard input.
    pub fn new(path: &Path) -> Result<Self> {
        let is_stdin = path == "-";
        let (name, file): (Arc<str>, _) = if is_stdin {
            ("<stdin>".into(), system::as_file(io::stdin()))
        } else {
            (path.to_string_lossy().into(), system::open(path, File::options().read(true)))
        };
        let opened = file.and_then(|file| Ok((Kind::of(&file, is_stdin)?, file)));
        let (kind, file) = opened.with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, file: file.into(), kind, opened_at: Instant::now() })
    }

    /// The same, but on a terminal it says what is `expected` to be typed.
    pub fn open(path: &Path, expected: &str) -> Result<Self> {
        let source = Self::new(path)?;
        if source.is_terminal() {
            let keys = system::END_OF_INPUT;
            console::note(format_args!(
                "Waiting for {expected}: type or paste, then press {keys}."
            ));
        }
        Ok(source)
    }

    pub fn is_terminal(&self) -> bool {
        !matches!(self.kind, Kind::Regular(_)) && self.file.is_terminal()
    }

    /// The length in bytes, if it is known.
    pub fn len(&self) -> Option<u64> {
        if let Kind::Regular(len) = self.kind { Some(len) } else { None }
    }

    /// The share that has been read, from 0 to 1, if the length is known.
    pub fn share_read(&self) -> Option<f64> {
        let len = self.len()?;
        Some((&*self.file).stream_position().ok()? as f64 / len.max(1) as f64)
    }

    /// Whether a read would return at once, or comes to within `wait`.
    pub fn is_ready(&self, wait: Duration) -> bool {
        match &self.kind {
            Kind::Regular(_) => true,
            Kind::Polled => system::is_ready(&self.file, wait),
            Kind::Relayed(relay) => relay.is_ready(wait),
        }
    }
}

impl Kind {
    fn of(file: &File, is_stdin: bool) -> io::Result<Self> {
        if system::is_regular(file) {
            return Ok(Self::Regular(file.metadata()?.len()));
        } else if system::can_poll(file) {
            return Ok(Self::Polled);
        }
        // Only the standard library's own handle turns a Windows console's text into UTF-8, and its
        // Ctrl-Z into the end.
        let relay =
            if is_stdin { Relay::start(io::stdin()) } else { Relay::start(file.try_clone()?) };
        // With no thread to spare, a read may keep answers and signals waiting.
        Ok(relay.map_or(Self::Polled, |relay| Self::Relayed(relay.into())))
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.len().is_none() && self.opened_at.elapsed() > BRIEF {
            interrupt::check_deadline()?;
        }
        while !interrupt::stop().is_raised() {
            if self.is_ready(interrupt::POLL_PERIOD) {
                return match &self.kind {
                    Kind::Relayed(relay) => relay.take(buffer),
                    _ => (&*self.file).read(buffer),
                };
            }
            interrupt::check_deadline()?;
        }
        Err(interrupt::error())
    }
}
