//! Writes WebAssembly modules as they are shipped, with the JavaScript and the types that load them.
//!
//! This is `wasm-bindgen --target web`, and then [`traps`] and [`order`]. That command must be installed at
//! exactly the version of the crate, and most of what it takes to build is a test runner.

mod order;
mod traps;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = arguments.next().context("usage: glue FOLDER MODULE.wasm...")?;
    arguments.try_for_each(|module| write(&module, &folder))
}

fn write(module: &Path, folder: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    let written = folder.join(format!("{}_bg.wasm", bindgen.stem()?));
    Ok(fs::write(&written, order::reordered(&traps::bare(&fs::read(&written)?)?)?)?)
}
