//! Problems as text, in the format of Knuth's DLX programs.

use std::{fmt::Display, io};

use foldhash::HashSet;

use super::{Item, Multiplicity, OptionId, Problem};

/// What the items and the colours of a problem are called.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    /// The primary items and then the secondary ones, each in the order in which they were declared.
    pub items: Vec<String>,
    /// The colours, in the order in which options first gave them.
    pub colours: Vec<String>,
}

impl<O> Problem<O> {
    /// Writes the text that [`read`](super::read()) takes. Each option is followed by the cost and any
    /// comment that `describe` gives for its label.
    ///
    /// A character that a name cannot hold becomes `_`, and a name that is taken gets a number, so
    /// the text is always this problem. Fails if there is no primary item, which the format needs.
    ///
    /// ```
    /// use dlx_cover::{Builder, Names};
    ///
    /// let mut builder = Builder::new();
    /// builder.primary([0, 1])?;
    /// builder.option("Ada", [0, 1])?;
    /// let names = Names { items: vec!["10:30".into(), "10_30".into()], colours: Vec::new() };
    /// let mut text = Vec::new();
    /// builder.build().write(&mut text, &names, |&name| (7, Some(name)))?;
    /// assert_eq!(text, b"10_30~1 10_30 |\n10_30~1 10_30 |7 // Ada\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If an item or a colour has no name.
    pub fn write<C: Display>(
        &self,
        mut out: impl io::Write,
        names: &Names,
        describe: impl Fn(&O) -> (u64, Option<C>),
    ) -> io::Result<()> {
        let (matrix, items, colours) = (&self.matrix, words(&names.items), words(&names.colours));
        if matrix.primary_count() == 0 {
            let cause = "a problem with no primary item cannot be written";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        let (primary, secondary) = items.split_at(matrix.primary_count());
        for (item, name) in primary.iter().enumerate() {
            match matrix.multiplicity(item as Item) {
                Multiplicity::ONCE => write!(out, "{name} ")?,
                Multiplicity { min, max } => write!(out, "{min}:{max}|{name} ")?,
            }
        }
        // Even alone, the bar keeps items such as 0 and 1 from passing for a row of a matrix.
        write!(out, "|")?;
        secondary.iter().try_for_each(|name| write!(out, " {name}"))?;
        for (option, label) in self.labels.iter().enumerate() {
            let mut separator = "\n";
            for (item, colour) in matrix.colours_of(option as OptionId) {
                out.write_all(std::mem::replace(&mut separator, " ").as_bytes())?;
                out.write_all(items[item as usize].as_bytes())?;
                if let Some(colour) = colour {
                    write!(out, ":{}", colours[colour.get() as usize - 1])?;
                }
            }
            let (cost, comment) = describe(label);
            if cost > 0 {
                write!(out, " |{cost}")?;
            }
            if let Some(comment) = comment {
                write!(out, " // {}", comment.to_string().replace(char::is_control, " "))?;
            }
        }
        writeln!(out)
    }
}

/// A different word for each of the `names`. One that the format can hold stays as it is.
fn words(names: &[String]) -> Vec<String> {
    let is_bad = |c: char| c.is_control() || [' ', ':', '|', '\u{feff}'].contains(&c);
    let fits = |name: &str| !name.is_empty() && !name.contains(is_bad) && !name.starts_with("//");
    let mut taken = HashSet::default();
    let stays = Vec::from_iter(names.iter().map(|name| fits(name) && taken.insert(name.clone())));
    let word = |(place, (name, stays)): (usize, (&String, bool))| {
        let mut word = name.replace(is_bad, "_");
        if !fits(&word) {
            word.insert(0, '_');
        }
        while !stays && !taken.insert(word.clone()) {
            word = format!("{word}~{place}");
        }
        word
    };
    (1..).zip(names.iter().zip(stays)).map(word).collect()
}
