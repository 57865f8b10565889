//! A file that holds how far a long search has come.
//!
//! ```text
//!   MAGIC | header | state | hash of the header and the state
//! ```
//!
//! Header and state are in `postcard`'s format. A state means nothing to another version.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use web_time::Instant;
use xxhash_rust::xxh3::xxh3_128;

const MAGIC: &[u8] = b"dlx-cover checkpoint\n";
/// The least time between two saves.
const PERIOD: Duration = Duration::from_secs(1);
/// A large state is saved less often: the search gets this many times as long as saving takes.
const SEARCH_PER_SAVE: u32 = 20;

/// What a state belongs to. The version comes first, since it says how to read the rest.
#[derive(Serialize, Deserialize)]
struct Header {
    version: String,
    problem: u128,
    question: String,
}

pub(super) struct Checkpoint {
    path: PathBuf,
    header: Header,
    due: Instant,
}

impl Checkpoint {
    /// Opens the checkpoint of this `question` about the `problem` with that hash, and returns any
    /// state in it. A file that holds anything else is an error.
    pub fn open<S: DeserializeOwned>(
        path: &Path,
        problem: u128,
        question: String,
    ) -> io::Result<(Self, Option<S>)> {
        let header = Header { version: env!("CARGO_PKG_VERSION").into(), problem, question };
        // Saving replaces the file, which must not happen to a link or a device.
        let (path, bytes) = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => (path.into(), Vec::new()),
            Ok(metadata) if !metadata.is_file() => return Err(refusal("it is not a file")),
            _ => (fs::canonicalize(path)?, fs::read(path)?),
        };
        let state = (!bytes.is_empty()).then(|| header.read(&bytes)).transpose()?;
        Ok((Self { path, header, due: Instant::now() }, state))
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// After a crash at any point, the file holds this state or the one before.
    pub fn save(&mut self, state: &impl Serialize) -> io::Result<()> {
        let start = Instant::now();
        let bytes = postcard::to_stdvec(&(&self.header, state)).map_err(io::Error::other)?;
        let draft = self.path.with_added_extension("saving");
        let mut file = File::create(&draft)?;
        [MAGIC, &bytes, &xxh3_128(&bytes).to_le_bytes()]
            .iter()
            .try_for_each(|part| file.write_all(part))?;
        file.sync_all()?;
        fs::rename(draft, &self.path)?;
        self.due = Instant::now() + PERIOD.max(SEARCH_PER_SAVE * start.elapsed());
        Ok(())
    }
}

impl Header {
    fn read<S: DeserializeOwned>(&self, bytes: &[u8]) -> io::Result<S> {
        let damaged = || refusal("the checkpoint is damaged");
        let bytes = bytes.strip_prefix(MAGIC).ok_or_else(|| refusal("it is not a checkpoint"))?;
        let whole = bytes
            .split_last_chunk()
            .filter(|(bytes, hash)| xxh3_128(bytes).to_le_bytes() == **hash);
        let (header, state) = postcard::take_from_bytes::<Self>(whole.ok_or_else(damaged)?.0)
            .map_err(|_| damaged())?;
        if header.version != self.version {
            Err(refusal(&format!(
                "the checkpoint was made by version {}",
                header.version.escape_debug()
            )))
        } else if header.problem != self.problem {
            Err(refusal("the checkpoint is that of another problem"))
        } else if header.question != self.question {
            Err(refusal(&format!(
                "the checkpoint is for {}, not {}",
                header.question.escape_debug(),
                self.question
            )))
        } else {
            postcard::from_bytes(state).map_err(|_| damaged())
        }
    }
}

fn refusal(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}
