//! Lines of standard input, read so that Ctrl-C is noticed while none comes.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read},
};

use crate::{
    play::{
        TICK,
        frontend::{Answer, Leave, heed_signals},
    },
    source::Source,
};

/// Enough for a 49x49 puzzle on one line, many times over.
const MAX_LINE_BYTES: u64 = 1 << 16;

pub struct Lines {
    input: BufReader<Source>,
    /// Lines that have been read and are still to be obeyed.
    pub backlog: VecDeque<String>,
}

impl Lines {
    pub fn start() -> anyhow::Result<Self> {
        Ok(Self { input: BufReader::new(Source::new("-".as_ref())?), backlog: VecDeque::new() })
    }

    /// The next line, without its ending.
    pub fn next(&mut self) -> Answer<String> {
        self.backlog.pop_front().map_or_else(|| self.read(), Ok)
    }

    /// A new line, if one comes within a tick.
    pub fn poll(&mut self) -> Answer<Option<String>> {
        let is_ready = !self.input.buffer().is_empty() || self.input.get_ref().is_ready(TICK);
        heed_signals()?;
        is_ready.then(|| self.read()).transpose()
    }

    fn read(&mut self) -> Answer<String> {
        let mut bytes = Vec::new();
        let length = self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes);
        heed_signals()?;
        match length? as u64 {
            0 => Err(Leave::Quit),
            MAX_LINE_BYTES => Err(io::Error::other("a line of input is longer than 64 KiB").into()),
            _ => Ok(String::from_utf8_lossy(&bytes).trim_matches(['\u{feff}', '\r', '\n']).into()),
        }
    }
}
