//! The bytes of one file, or of standard input.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};

use crate::{console, interrupt};

/// How often a read that is waiting looks for Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);

/// An open input whose reads end at Ctrl-C. Clones share their position.
#[derive(Clone)]
pub struct Source {
    /// What messages call it.
    pub name: Arc<str>,
    file: Arc<File>,
    /// The length, for a regular file. Anything else may keep a read waiting.
    len: Option<u64>,
}

impl Source {
    /// Opens `path`, where `-` is standard input. `expected` names what to type on a terminal.
    pub fn open(path: &Path, expected: &str) -> Result<Self> {
        let (name, file): (Arc<str>, _) = match path.to_str() {
            Some("-") => ("<stdin>".into(), as_file(io::stdin())),
            _ => (path.to_string_lossy().into(), File::open(path)),
        };
        let opened = file.and_then(|file| Ok((file.metadata()?, file)));
        let (metadata, file) = opened.with_context(|| format!("cannot read {name}"))?;
        if !metadata.is_file() && file.is_terminal() {
            console::note(format_args!(
                "Waiting for {expected}: type or paste, then press Ctrl-D."
            ));
        }
        Ok(Self { name, file: file.into(), len: metadata.is_file().then_some(metadata.len()) })
    }

    pub fn is_terminal(&self) -> bool {
        self.len.is_none() && self.file.is_terminal()
    }

    /// The share that has been read, from 0 to 1, if the length is known.
    pub fn share_read(&self) -> Option<f64> {
        let len = self.len?;
        Some(io::Seek::stream_position(&mut &*self.file).ok()? as f64 / len.max(1) as f64)
    }

    /// Whether a read would return at once, or comes to within `patience`.
    pub fn is_ready(&self, patience: Duration) -> bool {
        self.len.is_some() || poll(&self.file, patience)
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !interrupt::stop().is_raised() {
            if self.is_ready(PATIENCE) {
                return (&*self.file).read(buffer);
            }
        }
        Err(io::Error::other("interrupted"))
    }
}

/// A standard stream as a file, which spares its buffer and its lock.
#[cfg(unix)]
pub fn as_file(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

/// A standard stream as a file, which spares its buffer and its lock.
#[cfg(windows)]
pub fn as_file(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

#[cfg(unix)]
fn poll(file: &File, patience: Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    match poll(&mut [PollFd::new(file, PollFlags::IN)], patience.try_into().ok().as_ref()) {
        Ok(ready) => ready > 0,
        // Any other failure is for the read to report.
        Err(error) => error != rustix::io::Errno::INTR,
    }
}

#[cfg(not(unix))]
fn poll(_file: &File, _patience: Duration) -> bool {
    true
}
