//! What the WebAssembly modules in `modules/` share.
//!
//! The modules only carry calls between JavaScript and the library. Records cross as JSON, and an
//! error is thrown as an `Error` with its cause.

pub mod arguments;
mod setting;
mod sheet;

use serde::{Serialize, de::DeserializeOwned};
pub use setting::{PuzzleText, Setting};
pub use sheet::Sheet;
use sudoku_dlx::{
    create::Created,
    options::Request,
    rules::Variant,
    text::{Entry, Format},
};
use wasm_bindgen::JsError;

/// A value, or the error to throw.
pub type Result<T, E = JsError> = std::result::Result<T, E>;

/// A record for JavaScript.
pub fn to_json(record: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(record)?)
}

/// A record from JavaScript.
pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    Ok(serde_json::from_str(json)?)
}

/// New puzzles, as `sudoku create` writes them.
pub fn write_created(request: &Request, all: &[Created], format: Format) -> Result<String> {
    let (mut writer, mut text) = (request.writer(), Vec::new());
    for made in all {
        let entry = Entry::with_marks(&made.puzzle).solution(&made.solution).rating(made.rating);
        writer.write(format, &entry, &mut text)?;
    }
    Ok(String::from_utf8(text)?)
}

/// The variants in a list of names that are separated by commas.
pub fn variants(names: &str) -> Result<Vec<Variant>> {
    names.split_terminator(',').map(|name| Ok(name.parse()?)).collect()
}
