//! A file that holds how far a long search has come.
//!
//! ```text
//!   MAGIC | header | state | hash of the header and the state
//! ```
//!
//! Header and state are in `postcard`'s format. A state means nothing to another version.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Seek, Write},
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
    /// The file, locked against other searches.
    file: File,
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
        let mut file = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => open_to_write(path)?,
            Ok(metadata) if !metadata.is_file() => return Err(refusal("it is not a file")),
            _ => File::open(path)?,
        };
        let bytes =
            lock_and_read(&mut file, u64::MAX)?.ok_or_else(|| refusal("it is not a checkpoint"))?;
        let state = (!bytes.is_empty()).then(|| header.read(&bytes)).transpose()?;
        Ok((Self { path: fs::canonicalize(path)?, header, file, due: Instant::now() }, state))
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// After a crash at any point, the file holds this state or the one before.
    pub fn save(&mut self, state: &impl Serialize) -> io::Result<()> {
        let start = Instant::now();
        let bytes = postcard::to_stdvec(&(&self.header, state)).map_err(io::Error::other)?;
        let draft = self.path.with_added_extension("saving");
        let in_the_way = || refusal(&format!("{} is in the way", draft.display()));
        if fs::symlink_metadata(&draft).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(in_the_way());
        }
        let mut file = open_to_write(&draft)?;
        lock_and_read(&mut file, 0)?.ok_or_else(in_the_way)?;
        file.set_len(0)?;
        file.rewind()?;
        [MAGIC, &bytes, &xxh3_128(&bytes).to_le_bytes()]
            .iter()
            .try_for_each(|part| file.write_all(part))?;
        file.sync_all()?;
        fs::rename(&draft, &self.path)?;
        self.file = file;
        self.due = Instant::now() + PERIOD.max(SEARCH_PER_SAVE * start.elapsed());
        Ok(())
    }
}

impl Header {
    fn read<S: DeserializeOwned>(&self, bytes: &[u8]) -> io::Result<S> {
        let damaged = || refusal("the checkpoint is damaged");
        let bytes = bytes.strip_prefix(MAGIC).ok_or_else(damaged)?;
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

fn open_to_write(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// The start of `file` and up to so many bytes `more`, if it starts as a checkpoint does.
fn lock_and_read(file: &mut File, more: u64) -> io::Result<Option<Vec<u8>>> {
    // Some network file systems have no locks, and must do without.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(io::Error::new(io::ErrorKind::ResourceBusy, "another search is using it"));
    }
    let mut bytes = Vec::new();
    file.take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if !MAGIC.starts_with(&bytes) {
        return Ok(None);
    }
    file.take(more).read_to_end(&mut bytes).map(|_| Some(bytes))
}

fn refusal(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}
