//! `sudoku create`.

use std::{
    ops::{ControlFlow, RangeInclusive},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use sudoku_dlx::{
    Puzzle, Recipe, Symmetry,
    create::{CreateError, Created, Difficulty, Pattern},
    logic::Tactic,
    options::{CreateOptions, InputOptions, Request, parse_clues},
    rules::Variant,
    text::{About, Alphabet, Entry, Format, Show, Writer},
};

use crate::{
    brought::Brought,
    console, interrupt,
    options::{self, LinkOptions, OutputOptions, SearchOptions, ShapeOptions},
    output::{Extent, Output},
    progress::Progress,
    source::Source,
    status::Status,
};

const EXAMPLES: &str = "\
Examples:
  sudoku create
  sudoku create --count 1000 --size 9
  sudoku create --symmetry rotate180 --clues 28-32 --format pretty
  sudoku create --difficulty hard --count 60
  sudoku create --difficulty easy-expert --balanced --count 400
  sudoku create --technique x-wing
  sudoku create --variant killer --format pretty
  sudoku create --variant diagonal,anti-king --count 10
  sudoku create --pattern heart.txt
  sudoku create --from draft.txt
  sudoku create --from draft.txt --add kropki,thermo --difficulty hard
  sudoku create --seed 7 --start 5000 --count 5000 --format csv";

#[derive(Args)]
// The options that carry on a run may follow those that began it.
#[command(after_help = EXAMPLES, args_override_self = true)]
#[command(mut_arg("timeout", |arg| arg.help("Give up on the whole run after this long")))]
#[command(mut_arg("size", |arg| arg.help("Rows on the board, from 4 to 49 [default: 9]")))]
pub struct Create {
    /// How many puzzles to make [default: 1]
    #[arg(long, short = 'n', value_name = "N")]
    count: Option<u64>,

    #[command(flatten)]
    shape: ShapeOptions,

    /// Add the rules of these variants, at sizes up to 16
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = options::named(Variant::ALL, Variant::name))]
    variant: Vec<Variant>,

    /// Finish this draft, a file, a link or a line: keep its rules and givens, and add as few givens as can be found
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clues", "pattern", "minimal"])]
    from: Option<PathBuf>,

    /// Finish the draft with clues of these kinds, in place of givens
    #[arg(
        long,
        value_name = "KIND,...",
        value_delimiter = ',',
        ignore_case = true,
        requires = "from"
    )]
    #[arg(value_parser = options::variant_of(Recipe::kinds_of_clue()))]
    add: Vec<Variant>,

    /// The symbols of the draft's digits in order, where it leaves that open, such as 0-F
    #[arg(long, value_name = "SYMBOLS", requires = "from")]
    alphabet: Option<Alphabet>,

    /// Finish the draft's typed rules alone, though it has more in words or drawings
    #[arg(long, requires = "from")]
    typed_rules_only: bool,

    /// Make the same puzzles each time [default: a seed from the operating system]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Begin at this puzzle of the seed's run, counted from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    start: u64,

    /// The symmetry of the givens, and of any cages, lines, dots and regions
    #[arg(long, default_value = "none", value_parser = options::named(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// How many clues to leave [default: as few as digging finds]
    #[arg(long, value_name = "N|MIN-MAX", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,

    /// Put clues in exactly the cells where this board, or a mask of x and ., has one
    #[arg(long, value_name = "FILE")]
    pattern: Option<PathBuf>,

    /// Dig until no clue can go, however long that takes (the default below 16x16)
    #[arg(long)]
    minimal: bool,

    /// easy, medium, hard, expert or extreme, or ratings such as 4.2 or 3.0-4.5
    #[arg(long, short, value_name = "LEVEL|MIN-MAX")]
    difficulty: Option<Difficulty>,

    /// Take the levels of --difficulty in turn, for the same number at each [default: all five]
    #[arg(long)]
    balanced: bool,

    /// Make puzzles that need this technique, such as x-wing or skyscraper, and by default nothing harder
    #[arg(long, value_name = "NAME")]
    technique: Option<Tactic>,

    /// Print each puzzle's solution too
    #[arg(long)]
    with_solution: bool,

    /// How to write puzzles [default: line with --count, --variant or --from, else grid]
    #[arg(long, short, value_parser = options::format())]
    format: Option<Format>,

    /// Write as if appending to earlier output: no csv header, and a gap before the first grid
    #[arg(long)]
    no_header: bool,

    /// Keep what the file of --output holds, and add to its end
    #[arg(long, requires = "output")]
    append: bool,

    #[command(flatten)]
    link: LinkOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Create {
    pub fn run(self) -> Result<Status> {
        // There is nothing to save until the output is open.
        interrupt::put_off();
        let limits = self.search.limits();
        interrupt::limit_waits(&limits);
        let draft = self.from.as_deref().map(|path| self.draft(path)).transpose();
        let pattern =
            self.pattern.as_deref().filter(|_| draft.is_ok()).map(read_pattern).transpose();
        if let (true, Err(end)) = (draft.is_err() || pattern.is_err(), limits.check()) {
            let unread = if draft.is_err() { "draft" } else { "pattern" };
            let count = self.count.unwrap_or(1);
            console::error(format_args!(
                "{end} after 0 of {count} puzzles, while reading the {unread}"
            ));
            return Ok(Status::GaveUp);
        }
        let (draft, about) = draft?.map(|draft| (draft.puzzle, draft.about)).unzip();
        let request = self.request(draft, pattern?)?;
        let count = request.count();
        // Plain 9x9s come at once, so only a write can get stuck.
        if request.recipe == Recipe::default() && self.output.path().is_none() {
            interrupt::catch_unwatched();
        } else {
            interrupt::catch();
        }
        let mut generator = match request.generator() {
            Ok(generator) => generator.limits(limits),
            Err(error @ CreateError::Invalid(_)) => return Err(error.into()),
            Err(error) => {
                console::error(error);
                return Ok(Status::GaveUp);
            }
        };
        let mut printer = self.printer(&request, about.unwrap_or_default())?;
        let progress = Progress::start("creating");
        if count == 1 {
            let meter = progress.meter().clone();
            generator = generator.on_progress(move |share| meter.share(share));
        }

        let (mut made, mut printed) = (0, Ok(()));
        let streamed = generator.stream(request.numbers.clone(), |puzzles| {
            printed = printer.print(puzzles);
            made += puzzles.len() as u64;
            progress.meter().tally(made, "puzzles");
            progress.meter().share(made as f64 / count as f64);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        drop(progress);
        printed?;

        let Err(error) = streamed else {
            printer.output.finish(Extent::Whole)?;
            return Ok(Status::Done);
        };
        let has_first_part = printer.output.is_file() && !printer.output.is_empty();
        let is_redirected = printer.output.is_redirected() && made > 0;
        let beside = printer.output.save(Extent::Partial)?;
        if let CreateError::Unmet(_) | CreateError::NoSolution(_) = error {
            console::error(&error);
            let is_unmet = matches!(error, CreateError::Unmet(_));
            return Ok(if is_unmet { Status::GaveUp } else { Status::Negative });
        }
        let first = match beside.zip(self.output.output.as_ref()) {
            Some((from, to)) => format!("rename {} to {}, and ", from.display(), to.display()),
            None if is_redirected => "append with >> and --no-header, and ".into(),
            None => String::new(),
        };
        let (seed, start, left) = (request.seed, self.start + made, count - made);
        let append = if has_first_part { " --append" } else { "" };
        console::error(format_args!(
            "{error} after {made} of {count} puzzles; {first}carry on with --seed {seed} --start {start} --count {left}{append}"
        ));
        Ok(Status::GaveUp)
    }

    fn draft(&self, path: &Path) -> Result<Brought> {
        let options = InputOptions {
            shape: self.shape.into(),
            alphabet: self.alphabet.clone(),
            variants: self.variant.iter().copied().filter(|it| it.rules().is_some()).collect(),
            typed_rules_only: self.typed_rules_only,
        };
        let mut reading = options.validate()?.within(&self.search.solver());
        reading.options = reading.options.keep_fields();
        Brought::read(path, &reading)?.alone()
    }

    fn request(&self, draft: Option<Puzzle>, pattern: Option<Pattern>) -> Result<Request> {
        let options = CreateOptions {
            from: draft,
            add: self.add.clone(),
            count: self.count,
            start: self.start,
            seed: self.seed,
            shape: self.shape.into(),
            variants: self.variant.clone(),
            symmetry: self.symmetry,
            clues: self.clues.clone(),
            pattern,
            minimal: self.minimal,
            difficulty: self.difficulty,
            balanced: self.balanced,
            technique: self.technique,
            engine: self.search.engine,
        };
        Ok(options.validate()?)
    }

    fn printer(&self, request: &Request, about: About) -> Result<Printer> {
        let mut output = match self.pattern.as_ref().or(self.from.as_ref()) {
            Some(input) => Output::open_apart(&self.output, std::slice::from_ref(input))?,
            None => Output::open(&self.output)?,
        };
        let shape = request.recipe.shape();
        let is_list = self.count.is_some() || !self.variant.is_empty() || self.from.is_some();
        let usual = if is_list { Format::plain(shape) } else { Format::Grid };
        let format = output.choose(self.format, Format::ALL, usual).unwrap_or(usual);
        let most = format.largest_size();
        ensure!(format.fits(shape), "the {format} format ends at size {most}; use --format grid");
        let mut old_header = None;
        if self.append && output.replaces_data() {
            output.copy_old().context("cannot append to the file of --output")?;
            if format == Format::Csv && !self.no_header {
                old_header = Some(output.first_old_line()?);
            }
        } else {
            // These options say that the run has earlier puzzles, and the file may well hold them.
            ensure!(
                !(output.replaces_data() && (self.start > 0 || self.no_header)),
                "the file of --output may hold the earlier puzzles of this run; \
                 give --append to add to it, or remove it first"
            );
        }
        let writer =
            request.writer().show(if self.with_solution { Show::Both } else { Show::Puzzle });
        let writer = self.link.apply(writer, Some(format))?;
        let has_begun = self.no_header || (!output.is_empty() && old_header.is_none());
        let writer = if has_begun { writer.resumed() } else { writer };
        Ok(Printer { format, writer, about, old_header, output, text: Vec::new() })
    }
}

fn read_pattern(path: &Path) -> Result<Pattern> {
    let source = Source::open(path, "a pattern")?;
    Pattern::read(source.clone()).with_context(|| source.name.to_string())
}

struct Printer {
    format: Format,
    writer: Writer,
    /// What the setter of a draft said about it.
    about: About,
    /// The header of the csv that is appended to, until the writer's own has been compared with it.
    old_header: Option<String>,
    output: Output,
    text: Vec<u8>,
}

impl Printer {
    fn print(&mut self, puzzles: &[Created]) -> Result<()> {
        self.text.clear();
        for made in puzzles {
            let entry = Entry::with_marks(&made.puzzle)
                .only_solution(Some(&made.solution))
                .about(&self.about)
                .rating(made.rating);
            self.writer.write(self.format, &entry, &mut self.text)?;
        }
        if let Some(old) = self.old_header.take_if(|_| !puzzles.is_empty()) {
            let text = str::from_utf8(&self.text)?;
            let (header, rows) = text.split_once('\n').unwrap_or_default();
            ensure!(
                header == old,
                "cannot append to the file of --output: its header is not {header}"
            );
            return self.output.write(rows.as_bytes());
        }
        self.output.write(&self.text)
    }
}
