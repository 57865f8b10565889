//! Printing each grid as a file of its own.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use sudoku_dlx::{
    answer::Prepare,
    print::{Entry, Length, Lettering, Picture},
};

use super::{Kind, Print, advise, gather};
use crate::{console, interrupt, options::OutputOptions, output::Output, status::Status};

/// Where a grid's number goes in the name of its file.
const NUMBER: &str = "{n}";
/// Where its level goes, there or in a caption.
const LEVEL: &str = "{level}";

#[derive(Args)]
#[command(next_help_heading = "Grids alone")]
pub struct BareOptions {
    /// Write the grids alone, one file each, named by --output
    #[arg(long = "bare")]
    pub is_on: bool,

    #[arg(long, value_name = "TEXT", requires = "is_on", allow_hyphen_values = true)]
    #[arg(
        help = "A line under each grid, in which {\x1b[0mn} and {level} are its number and level"
    )]
    caption: Option<String>,

    /// The width of a grid, such as 3in [default: 10mm for each cell]
    #[arg(long, value_name = "LENGTH", requires = "is_on")]
    width: Option<Length>,

    /// The resolution of a PNG, in dots per inch
    #[arg(long, value_name = "N", default_value = "300", requires = "is_on")]
    #[arg(value_parser = value_parser!(u32).range(10..=2400))]
    dpi: u32,
}

pub fn print(print: &Print, kind: Kind, lettering: &Lettering) -> Result<Status> {
    let pattern = print.batch.output.path();
    let unused = Output::open(&OutputOptions { output: None })?;
    let mut patterns =
        print.bare.caption.as_deref().into_iter().chain(pattern.and_then(Path::to_str));
    let question =
        if patterns.any(|it| it.contains(LEVEL)) { Prepare::new() } else { Prepare::unrated() };
    gather::run(print, question, unused, |gathered, _| {
        let boards = || gathered.iter().filter_map(|it| it.entry.shape());
        lettering.symbols.iter().try_for_each(|symbols| symbols.check(boards())).map_err(advise)?;
        let numbered = || gathered.iter().zip(u64::from(print.first_number)..);
        let names: HashSet<_> = numbered()
            .map(|(it, number)| pattern.map(|pattern| name(pattern, &it.entry, number, "")))
            .collect();
        ensure!(
            names.len() == gathered.len(),
            "each grid needs a file of its own; put {NUMBER} in the name, as in --output 'grid-{NUMBER}.svg'"
        );
        ensure!(pattern.is_some() || !print.solutions, "a solution needs a file; give --output");
        let (mut files, mut unshown) = (Vec::new(), HashSet::new());
        for (it, number) in numbered() {
            let caption = print
                .bare
                .caption
                .as_ref()
                .map(|text| it.entry.caption(text, number, &lettering.words));
            let solution = it.entry.solution_picture().filter(|_| print.solutions);
            for (picture, suffix) in [(it.entry.picture(), ""), (solution, "-solution")] {
                let Some(picture) = picture else { continue };
                let picture = print
                    .bare
                    .shaped(picture.lettering(lettering)?, caption.as_deref(), kind)
                    .with_context(|| format!("grid {number}"))?;
                if suffix.is_empty() {
                    for rule in
                        picture.unshown_rules().into_iter().filter(|it| unshown.insert(it.clone()))
                    {
                        console::warning(format!("grid {number} does not show this rule: {rule}"));
                    }
                }
                let output = pattern.map(|pattern| name(pattern, &it.entry, number, suffix));
                files.push((picture, OutputOptions { output }));
            }
        }
        // Nothing is written until everything is known to be sound.
        let inputs = print.inputs();
        let open = |file| Output::open_apart(file, &inputs);
        files.iter().try_for_each(|(_, file)| open(file).map(drop))?;
        for (picture, file) in files.iter().take_while(|_| !interrupt::stop().is_raised()) {
            let bytes = match kind {
                Kind::Pdf => picture.pdf(),
                Kind::Svg => picture.svg().into_bytes(),
                Kind::Png => picture.png(print.bare.dpi)?,
            };
            open(file)?.write_only(&bytes)?;
        }
        Ok(())
    })
}

impl BareOptions {
    fn shaped<'a>(
        &self,
        mut picture: Picture<'a>,
        caption: Option<&str>,
        kind: Kind,
    ) -> Result<Picture<'a>> {
        if let Some(caption) = caption {
            picture = picture
                .caption(caption.parse().context("cannot print this --caption")?)
                .map_err(advise)?;
        }
        let picture = self.width.into_iter().try_fold(picture, Picture::width)?;
        if kind == Kind::Png {
            picture.pixels(self.dpi)?;
        }
        Ok(picture)
    }
}

/// `pattern` with the number and the level filled in, and `suffix` before its extension.
fn name(pattern: &Path, entry: &Entry, number: u64, suffix: &str) -> PathBuf {
    let numbered = pattern.to_str().map(|text| entry.file_name(text, number));
    let path = numbered.map_or(pattern.into(), PathBuf::from);
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(suffix);
    if let Some(extension) = path.extension() {
        name.extend([".".as_ref(), extension]);
    }
    path.with_file_name(name)
}
