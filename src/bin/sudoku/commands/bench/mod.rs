//! `sudoku bench`.

mod trial;

use std::{
    collections::BTreeMap,
    fmt,
    io::Write,
    ops::ControlFlow,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use clap::Args;
use rayon::ThreadPoolBuilder;
use sudoku_dlx::{
    Engine, Generator, Recipe, Shape, Solver,
    cover::{End, Width},
    create::{CreateError, Difficulty},
    rules::Variant,
    text::{Datum, Format, Row, RowSink, Writer},
};

use self::trial::{Set, Setup};
use crate::{
    console,
    input::Input,
    interrupt,
    options::{self, InputArgs, OutputOptions},
    output::{Extent, Output},
    progress::Progress,
    status::Status,
};

const EXAMPLES: &str = "\
Examples:
  sudoku bench
  sudoku bench --size 9 --threads 1
  sudoku bench --variant killer --difficulty expert --engine auto
  sudoku bench --engine lanes --format csv puzzles.txt";

const FORMATS: &[Format] = &[Format::Pretty, Format::Csv, Format::Jsonl];

/// The sizes to measure when no size, variant or difficulty is asked for.
const SIZES: [usize; 3] = [9, 16, 25];
/// The puzzles of a set are kept in memory, so a file gives no more than this.
const MOST_PUZZLES: usize = 200_000;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", |arg| arg.help("Puzzles to solve [default: create and solve some at sizes 9, 16 and 25]")))]
#[command(mut_arg("variants", |arg| arg
    .value_parser(options::named(Variant::ALL, Variant::name))
    .help("Create puzzles of these variants, or add these rules to every puzzle that is read")))]
pub struct Bench {
    /// Create puzzles of this level or these ratings
    #[arg(long, short, value_name = "LEVEL|MIN-MAX", conflicts_with = "files")]
    difficulty: Option<Difficulty>,

    /// Measure only this engine
    #[arg(long, value_parser = options::named(Engine::ALL, Engine::name))]
    engine: Option<Engine>,

    /// How long each measurement runs
    #[arg(long, value_name = "SECONDS", default_value = "0.2", value_parser = options::seconds)]
    time: Duration,

    /// Give up on an engine once one puzzle takes this long
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = options::seconds)]
    timeout: Duration,

    /// The seed of the puzzles that are made
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// How to write the results [default: pretty]
    #[arg(long, short, value_parser = options::named(FORMATS, Format::name))]
    format: Option<Format>,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputOptions,
}

impl Bench {
    /// `threads` is the one count to measure. By default that is 1, and one for each core.
    pub fn run(self, threads: Option<usize>) -> Result<Status> {
        let mut output = Output::open_apart(&self.output, &self.input.files)?;
        let format = output.choose(self.format, FORMATS, Format::Pretty).unwrap_or(Format::Pretty);
        let progress = Progress::start("measuring");
        let (jobs, sets) = match self.input.files[..] {
            [] => (&["create", "solve"][..], self.make_sets()?),
            _ => (&["solve"][..], self.read_sets()?),
        };
        let mut thread_counts =
            threads.map_or_else(|| vec![1, rayon::current_num_threads()], |only| vec![only]);
        thread_counts.dedup();
        let engines = self.engine.map_or(Engine::ALL.to_vec(), |only| vec![only]);

        console::note(format_args!("SIMD width: {}", Width::native()));
        if !format.is_table() {
            output.write(b"job     size   engine  threads  puzzles a second\n")?;
        }
        let (mut writer, mut rows) = (Writer::new(), Vec::new());
        for set in &sets {
            for &job in jobs {
                for &engine in &engines {
                    let row = |&threads| Measurement { job, set, engine, threads, rate: None };
                    rows.extend(thread_counts.iter().map(row));
                }
            }
        }
        for (done, row) in rows.iter().enumerate() {
            progress.meter().share(done as f64 / rows.len() as f64);
            let setup = Setup { engine: row.engine, time: self.time, timeout: self.timeout };
            let rate = ThreadPoolBuilder::new().num_threads(row.threads).build()?.install(
                || match row.job {
                    "create" => trial::create(self.recipe(row.set.shape), self.seed, setup),
                    _ => trial::solve(row.set, setup),
                },
            )?;
            if interrupt::stop().is_raised() {
                break;
            }
            let (row, mut text) = (Measurement { rate, ..*row }, Vec::new());
            if format.is_table() {
                writer.write_row(format, &row, None, &mut text);
            } else {
                writeln!(text, "{row}")?;
            }
            output.write(&text)?;
        }
        output.finish(Extent::Whole)?;
        Ok(Status::Done)
    }

    fn recipe(&self, shape: Shape) -> Recipe {
        let recipe = Recipe::new(shape).variants(self.input.variants.iter().copied());
        self.difficulty.into_iter().fold(recipe, Recipe::difficulty)
    }

    fn make_sets(&self) -> Result<Vec<Set>> {
        let is_plain = self.input.variants.is_empty() && self.difficulty.is_none();
        let shapes = match self.input.shape.shape_with(&self.input.variants)? {
            Some(only) => vec![only],
            None if !is_plain => vec![self.recipe(Shape::CLASSIC).shape()],
            None => SIZES.into_iter().map(Shape::of_size).collect::<Result<_, _>>()?,
        };
        let make = |shape: Shape| {
            // About a tenth of a second's worth of plain puzzles.
            let count = (5e10 / (shape.size() as f64).powi(7)).clamp(2.0, 8192.0) as u64;
            let generator = Generator::new(self.recipe(shape), self.seed)?;
            let (mut puzzles, start) = (Vec::new(), Instant::now());
            let limits = match is_plain {
                true => interrupt::limits(),
                false => interrupt::limits().timeout(self.time.saturating_add(self.timeout)),
            };
            let streamed = generator.limits(limits).stream(0..count, |made| {
                puzzles.extend(made.iter().map(|made| made.puzzle.clone()));
                // An empty batch is followed by its error, which a break would hide.
                match is_plain || puzzles.is_empty() || start.elapsed() < self.time {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            });
            if streamed != Err(CreateError::CutShort(End::TimedOut)) {
                streamed?;
            }
            Set::new(shape, puzzles, self.timeout)
        };
        shapes.into_iter().map(make).collect()
    }

    /// One set for each shape in the files.
    fn read_sets(&self) -> Result<Vec<Set>> {
        let solver = Solver::new().stop_on(interrupt::stop().clone());
        let mut input = Input::new(&self.input, &solver)?;
        let mut by_shape = BTreeMap::<_, Vec<_>>::new();
        while let Some(opened) = input.next_file() {
            let records = std::iter::from_fn(|| input.next_record());
            for record in opened.err().map(Err).into_iter().chain(records.take(MOST_PUZZLES)) {
                match record {
                    Ok(record) => {
                        by_shape.entry(record.puzzle.shape()).or_default().push(record.puzzle)
                    }
                    Err(refused) => bail!(refused.message),
                }
            }
        }
        by_shape
            .into_iter()
            .map(|(shape, puzzles)| Set::new(shape, puzzles, self.timeout))
            .collect()
    }
}

struct Measurement<'s> {
    job: &'static str,
    set: &'s Set,
    engine: Engine,
    threads: usize,
    /// Puzzles a second. There is none after a timeout.
    rate: Option<f64>,
}

/// How many decimals of a rate are worth showing.
fn decimals(rate: f64) -> usize {
    usize::from(rate < 100.0)
}

impl Row for Measurement<'_> {
    fn fields(&self, row: &mut impl RowSink) {
        row.put("job", self.job);
        row.put("size", self.set.shape.size() as u64);
        row.put("engine", self.engine.name());
        row.put("threads", self.threads as u64);
        row.put("puzzles_a_second", self.rate.map(|rate| Datum::Decimal(rate, decimals(rate))));
    }
}

impl fmt::Display for Measurement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { job, set, engine, threads, rate } = *self;
        let rate = rate.map_or("timeout".into(), |rate| format!("{rate:.*}", decimals(rate)));
        write!(f, "{job:<8}{:<7}{:<8}{threads:>7}{rate:>18}", set.shape.to_string(), engine.name())
    }
}
