//! Which kind of file to write.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;

use crate::options::OutputOptions;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    Pdf,
    Svg,
    Png,
}

impl Kind {
    /// The kind that `--format` and the name of `--output` agree on.
    pub fn choose(format: Option<Self>, output: &OutputOptions, is_bare: bool) -> Result<Self> {
        let path = output.path();
        let by_name = path.and_then(|path| Self::from_str(path.extension()?.to_str()?, true).ok());
        let name = path.unwrap_or("-".as_ref()).display();
        ensure!(
            path.is_some() || !io::stdout().is_terminal(),
            "name a file to write, as in --output book.pdf"
        );
        let kind = match (format, by_name) {
            (Some(asked), Some(named)) if asked != named => {
                bail!("--format disagrees with the name {name}")
            }
            (Some(kind), _) | (_, Some(kind)) => kind,
            (None, None) if path.is_none() => Self::Pdf,
            (None, None) => {
                let png = if is_bare { " nor .png" } else { "" };
                bail!("{name} ends in neither .pdf nor .svg{png}; rename it, or give --format")
            }
        };
        ensure!(
            is_bare || kind != Self::Png,
            "a PNG is neither .pdf nor .svg, and has no pages; --bare writes one for each grid"
        );
        Ok(kind)
    }
}
