//! What the name of an output says of its contents.

use std::{ffi::OsStr, path::Path};

use sudoku_dlx::{Puzzle, text::Iss};

/// The extensions that promise a format. Any other may hold anything.
const FORMATS: &str = "7z arrow avro bz2 cnf csv db dlx doc docx feather h5 hdf5 htm html iss \
    jpeg jpg json jsonl lz4 mat md ndjson npy npz ods opensudoku orc parquet pdf pickle pkl png \
    pt rds safetensors sqlite svg tar tex tgz toml tsv xls xlsx xml xz yaml yml zip zst";

pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The extension that promises a format, under any `.gz`, in small letters.
pub fn promise(path: &Path) -> Option<&'static str> {
    let plain = if is_gzip(path) { Path::new(path.file_stem()?) } else { path };
    let extension: &OsStr = plain.extension()?;
    FORMATS.split(' ').find(|known| extension.eq_ignore_ascii_case(known))
}

/// The name of the format whose records a file with this extension holds.
pub fn format_of(extension: &str) -> &str {
    match extension {
        "json" | "ndjson" => "jsonl",
        "iss" => "line",
        _ => extension,
    }
}

/// The `lines` of a file named `.iss`, which is read as the items of one puzzle. Only a lone puzzle
/// would read back as itself.
pub fn as_iss(lines: &[u8]) -> Option<String> {
    let line = str::from_utf8(lines).ok()?.trim_end();
    let puzzle: Puzzle = line.parse().ok().filter(|_| !line.contains(char::is_whitespace))?;
    let items = Iss(&puzzle).to_string();
    (Iss::parse(&items).ok()? == puzzle).then(|| items + "\n")
}
