//! The folder that holds saved games and settings.
//!
//! ```text
//! settings.json
//! games/1767225600-5f3a9c0e7b214d68.json    a file for each game, finished or not
//! ```
//!
//! A game's file has only ever one writer: the [`Slot`] that made up its name. Resuming a game
//! renames the file to a new slot. Should the old owner still be playing, its next move brings the
//! old name back, and both games live on. So there are no locks, and a file that could not be read
//! is never written to.

use std::{
    cmp::Reverse,
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use serde::{Deserialize, Serialize};

use super::{Game, GameError};

/// Room for some three million moves.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// A folder of saved games and settings. It is created by the first save.
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

/// The file that one game is saved in.
#[derive(Debug)]
pub struct Slot {
    path: PathBuf,
}

/// A game as it was found in a [`Store`].
#[derive(Clone, Debug)]
pub struct Saved {
    /// The game, with its clock paused.
    pub game: Game,
    path: PathBuf,
}

/// What is remembered from one game to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// The name that was last given.
    pub player: Option<String>,
    /// Whether to warn of a wrong digit as soon as it is written.
    pub warn: bool,
    /// The name of the front end's colour scheme.
    pub theme: Option<String>,
}

impl Store {
    /// The store in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// Every game that can be read, latest first, and an error for each file that cannot.
    pub fn games(&self) -> (Vec<Saved>, Vec<GameError>) {
        let folder = self.games_folder();
        let mut paths: Vec<_> = match fs::read_dir(&folder) {
            Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
            Err(error) if is_absent(&error) => Vec::new(),
            Err(error) => return (Vec::new(), vec![GameError::Read(folder, error.to_string())]),
        };
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        paths.sort();
        let (mut games, mut errors) = (Vec::new(), Vec::new());
        for path in paths {
            match read(&path, Game::from_bytes) {
                Ok(game) => games.extend(game.map(|game| Saved { game, path })),
                Err(error) => errors.push(error),
            }
        }
        games.sort_by_key(|saved| Reverse(saved.game.last_played()));
        (games, errors)
    }

    /// A place for a new game.
    pub fn new_slot(&self) -> Slot {
        let seconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let random = RandomState::new().hash_one(seconds);
        Slot { path: self.games_folder().join(format!("{seconds}-{random:016x}.json")) }
    }

    /// Takes a saved game over, with any moves made since it was listed. If its file cannot be
    /// taken over, the game goes on as a copy.
    pub fn resume(&self, saved: Saved) -> (Game, Slot) {
        let slot = self.new_slot();
        let renamed = fs::rename(&saved.path, &slot.path);
        match renamed.ok().and_then(|()| read(&slot.path, Game::from_bytes).ok()?) {
            Some(game) => (game, slot),
            None => (saved.game, self.new_slot()),
        }
    }

    /// The settings, or the defaults if none were ever saved.
    pub fn settings(&self) -> Result<Settings, GameError> {
        read(&self.settings_file(), Settings::from_bytes).map(Option::unwrap_or_default)
    }

    /// Changes the saved settings, unless their file is damaged or too new.
    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<(), GameError> {
        let mut settings = self.settings()?;
        change(&mut settings);
        replace(&self.settings_file(), &settings.to_bytes())
    }

    fn games_folder(&self) -> PathBuf {
        self.folder.join("games")
    }

    fn settings_file(&self) -> PathBuf {
        self.folder.join("settings.json")
    }
}

impl Slot {
    /// Saves `game`. Whatever happens, the file holds either this save or the one before.
    pub fn save(&self, game: &Game) -> Result<(), GameError> {
        replace(&self.path, &game.to_bytes())
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// What `load` makes of a file, or `None` if there is no such file.
fn read<T>(path: &Path, load: fn(&[u8]) -> Result<T, GameError>) -> Result<Option<T>, GameError> {
    // To open a named pipe would wait for a writer.
    if fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir()) {
        return Err(GameError::Read(path.to_owned(), "it is not a file".into()));
    }
    let mut bytes = Vec::new();
    let loaded = match File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
    {
        Err(error) if is_absent(&error) => return Ok(None),
        Err(error) => return Err(GameError::Read(path.to_owned(), error.to_string())),
        Ok(length) if length as u64 <= MAX_FILE_BYTES => load(&bytes),
        Ok(_) => Err(GameError::Damaged(format!("it is over {} MiB", MAX_FILE_BYTES >> 20))),
    };
    loaded.map(Some).map_err(|error| GameError::Load(path.to_owned(), error.into()))
}

/// Writes a file in one step, by way of a temporary file beside it.
fn replace(path: &Path, bytes: &[u8]) -> Result<(), GameError> {
    let folder = path.parent().unwrap_or(path);
    let write = || {
        fs::create_dir_all(folder)?;
        // The error's own text would name the temporary file, which means nothing to a player.
        let mut file = tempfile::NamedTempFile::new_in(folder).map_err(|error| error.kind())?;
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_data()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error: io::Error| GameError::Write(folder.to_owned(), error.to_string()))
}
