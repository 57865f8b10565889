//! What the name of an output says of its contents.

use std::{ffi::OsStr, path::Path};

/// The extensions that promise a format. Any other may hold anything.
const FORMATS: &str = "7z arrow avro bz2 cnf csv db doc docx feather h5 hdf5 htm html jpeg jpg \
    json jsonl lz4 mat md ndjson npy npz ods opensudoku orc parquet pdf pickle pkl png pt rds \
    safetensors sqlite svg tar tex tgz toml tsv xls xlsx xml xz yaml yml zip zst";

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
    if matches!(extension, "json" | "ndjson") { "jsonl" } else { extension }
}
