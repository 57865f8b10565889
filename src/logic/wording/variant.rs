//! The rules of a variant in words, where a step rests on them.

use super::{VariantWording, Words, grouped};
use crate::{
    grid::{DigitSet, words::all},
    logic::{
        Position, Reason, Technique,
        bits::{first, members},
        clues::{Clue, Cover, Implied, Origin, Restriction},
        step::{Argument, Use},
        tables::{Kind, Tables},
    },
    rules::{
        Rule,
        constraint::{Index, Mask},
        innies::house_total,
    },
    sort,
};

/// A candidate's cell, and a cell that rules it out by a rule other than a house.
type Sighting = (Reason, usize, usize);

impl VariantWording {
    pub const ALL: &Self = &Self {
        clue: |words, number, how| words.clue(&words.tables().clues.all()[number], how),
        asides: |words| words.asides(),
        implications: |words| words.implications(),
        rules: |words| words.rules(),
        rule: |words, rule| {
            let rules = &words.tables().rules;
            rules.title(&rules.list()[usize::from(rule)], words.notation)
        },
        implied: |words, index| words.title(words.tables().clues.implied(index)),
    };
}

impl<'a> Words<'a> {
    /// Calls `say` with the wording of variants. Under classic rules it gives the default.
    pub(super) fn if_variant<T: Default>(self, say: impl FnOnce(&VariantWording) -> T) -> T {
        self.tables().variant_wording.map(say).unwrap_or_default()
    }

    /// The position that the step is made in.
    pub(super) fn before(self) -> &'a Position {
        self.step.before.as_deref().expect("only a step in a variant rests on its rules")
    }

    pub(super) fn tables(self) -> &'a Tables {
        self.step.tables()
    }

    /// Gives `A1, A2 and B1`.
    pub(super) fn list<I: Into<usize>>(self, cells: impl IntoIterator<Item = I>) -> String {
        all(cells.into_iter().map(|cell| self.cell(self.tables().cell_name(cell.into()))))
    }

    pub(super) fn reason(self, reason: Reason) -> String {
        match reason {
            Reason::Assumption => "assumption".to_owned(),
            Reason::Cell => "cell".to_owned(),
            Reason::House(house) => self.house(house.into()),
            Reason::Pattern(technique) => technique.to_string(),
            Reason::Inner(_) => "inner".to_owned(),
            Reason::Rule(rule) => self.if_variant(|it| (it.rule)(self, rule)),
            Reason::Implied(index) => self.if_variant(|it| (it.implied)(self, index)),
        }
    }

    /// Gives `the cage at A1`, or `the sum of A2 and B2`.
    pub(super) fn title(self, clue: &Clue) -> String {
        match &clue.origin {
            &Origin::Rule(rule) => self.reason(Reason::Rule(rule as u16)),
            Origin::Implied(Implied { cover: Cover::Sums(_), .. }) => {
                format!("the sum over {}", self.list(clue.cells.iter().copied()))
            }
            Origin::Implied(implied) => {
                format!("the leftovers of {}", self.houses(&implied.houses))
            }
        }
    }

    /// Gives `rows 1 to 3`, `boxes 1 and 2` or `the regions at A1 and D1`.
    fn houses(self, houses: &[usize]) -> String {
        let mut houses = houses.to_vec();
        sort::ascending(&mut houses);
        let names: Vec<String> = houses.iter().map(|&it| self.house(it)).collect();
        let (kinds, labels): (Vec<_>, Vec<_>) =
            names.iter().filter_map(|it| it.rsplit_once(' ')).unzip();
        let is_line = matches!(self.tables().kinds[houses[0]], Kind::Row | Kind::Column);
        match (kinds[0], &labels[..]) {
            (kind, _) if names.len() == 1 || kinds.iter().any(|it| *it != kind) => all(&names),
            (kind, [first, _, .., last]) if is_line => format!("{kind}s {first} to {last}"),
            ("box", _) => format!("boxes {}", all(labels)),
            (kind, _) if is_line => format!("{kind}s {}", all(labels)),
            (kind, _) => format!("{}s at {}", kind.trim_end_matches(" at"), all(labels)),
        }
    }

    /// Where an implied clue comes from, and what it says, as a sentence.
    pub(super) fn implication(self, implied: &Implied) -> String {
        let (area, Implied { innies, outies, .. }) = (self.houses(&implied.houses), implied);
        let (inside, outside) =
            (self.list(innies.iter().copied()), self.list(outies.iter().copied()));
        let (s, them) = if implied.houses.len() == 1 { ("s", "it") } else { ("", "them") };
        let makes = |cells: &[Index]| if cells.len() == 1 { "makes" } else { "make" };
        let sentence = match &implied.cover {
            &Cover::Sums(covered) => {
                // Inside a clue, digits count from 1 whatever a player writes.
                let (rules, count) = (&self.tables().rules, implied.houses.len() as i32);
                let shift = 1 - *rules.shape().numbers().start() as i32;
                let in_houses = count * self.tables().size as i32;
                let whole = count * house_total(rules.geometry()) - shift * in_houses;
                let covered =
                    covered - shift * (in_houses - innies.len() as i32 + outies.len() as i32);
                let (excess, start) = (whole - covered, format!("{area} add{s} up to {whole}"));
                let sums = self.name_of_sums();
                let gap = match excess {
                    0 => "the same as".to_owned(),
                    1.. => format!("{excess} more than"),
                    _ => format!("{} less than", -excess),
                };
                if outies.is_empty() {
                    format!(
                        "{start}, and the {sums} inside {them} to {covered}, so {inside} {} {excess}",
                        makes(innies)
                    )
                } else if innies.is_empty() {
                    format!(
                        "{start}, and the {sums} that cover {them} to {covered}, so {outside}, sticking out, {} {}",
                        makes(outies),
                        -excess
                    )
                } else {
                    format!(
                        "{start}, and the {sums} that cover all of {them} but {inside} to {covered}, so {inside} {} {gap} {outside}, sticking out",
                        makes(innies)
                    )
                }
            }
            Cover::Houses(cover) if outies.is_empty() => {
                format!(
                    "{area}, less {}, leave {inside}, which must hold each digit once",
                    self.houses(cover)
                )
            }
            Cover::Houses(cover) => format!(
                "{area} hold{s} the same digits as {}, so what is left over of each, {inside} on one \
                 side and {outside} on the other, does too",
                self.houses(cover)
            ),
        };
        capitalised(&sentence) + "."
    }

    /// What to call the clues that have a fixed total.
    fn name_of_sums(self) -> &'static str {
        let mut sums = self.tables().clues.stated().iter().filter(|it| it.total().is_some());
        let is_cage = |clue: &Clue| match clue.origin {
            Origin::Rule(rule) => {
                matches!(self.tables().rules.list()[rule], Rule::Cage(_) | Rule::ArithmeticCage(_))
            }
            Origin::Implied(_) => false,
        };
        if sums.all(is_cage) { "cages" } else { "sums" }
    }

    /// A sentence for each implied clue that the step's chains use.
    fn implications(self) -> Vec<String> {
        let sentence = |reason| match reason {
            Reason::Implied(index) => match &self.tables().clues.implied(index).origin {
                Origin::Implied(implied) => Some(self.implication(implied)),
                Origin::Rule(_) => None,
            },
            _ => None,
        };
        once_each(self.step.reasons()).into_iter().filter_map(sentence).collect()
    }

    fn rules(self) -> Vec<usize> {
        let own = self.step.clue().map(|number| self.tables().clues.reason(number));
        let reasons = own
            .into_iter()
            .chain(self.step.reasons())
            .chain(self.sightings().into_iter().map(|it| it.0))
            .chain(self.restrictions().map(|it| Reason::Rule(it.rule as u16)));
        let rule = |reason| if let Reason::Rule(rule) = reason { Some(rule.into()) } else { None };
        once_each(reasons).into_iter().filter_map(rule).collect()
    }

    /// A sentence for each rule by which cells of the pattern see others that share no house with them.
    pub(super) fn asides(self) -> String {
        let sightings = self.sightings();
        let aside = |rule: Reason| {
            let name = |cell| self.cell(self.tables().cell_name(cell));
            let pairs = sightings.iter().filter(|it| it.0 == rule);
            let pairs = pairs.map(|&(_, a, b)| format!("{} sees {}", name(a), name(b)));
            format!(" By {}, {}.", self.reason(rule), all(pairs))
        };
        once_each(sightings.iter().map(|it| it.0)).into_iter().map(aside).collect::<String>()
            + &self.restrictions_in_words()
    }

    /// The odd cells, even cells and the like that keep a digit from where the pattern lacks it.
    fn restrictions(self) -> impl Iterator<Item = &'a Restriction> {
        use Technique::*;
        let (step, tables) = (self.step, self.tables());
        tables.clues.restrictions.iter().filter(move |it| {
            let (before, cell) = (self.before(), tables.cell_name(it.cell));
            let houses = || tables.memberships(it.cell).iter().map(|member| member.house());
            let barred = houses().fold(!it.digits, |all, house| all & before.tally(house).missing);
            let is_read = match step.technique {
                NakedSingle | NakedPair | NakedTriple => step.cells.contains(&cell) && barred != 0,
                HiddenSingleBox | HiddenSingleLine | DirectPointing | DirectClaiming | Pointing
                | Claiming | DirectHiddenPair | DirectHiddenTriple | HiddenPair | HiddenTriple => {
                    // The second house of locked candidates is where they lead.
                    let mut read = step.houses.iter().step_by(2);
                    barred & step.digits.bits() != 0
                        && !step.cells.contains(&cell)
                        && read.any(|&house| houses().any(|own| own == usize::from(house)))
                }
                _ => false,
            };
            is_read && before.is_hole(it.cell)
        })
    }

    /// Gives ` Note that A1 and B2 are odd; C3 is 1 or 2.`
    fn restrictions_in_words(self) -> String {
        let all_digits = DigitSet::from_bits(self.tables().all());
        let with_parity = |parity| {
            let digits = all_digits.iter().filter(|&digit| self.number(digit) % 2 == parity);
            DigitSet::from_iter(digits).bits()
        };
        let facts = grouped(self.restrictions().map(|it| (it.digits, it.cell)), |digits, cells| {
            let what = match digits {
                _ if digits == with_parity(0) => "even".to_owned(),
                _ if digits == with_parity(1) => "odd".to_owned(),
                _ => self.choice(digits as Mask),
            };
            let verb = if cells.len() == 1 { "is" } else { "are" };
            format!("{} {verb} {what}", self.list(cells))
        });
        if facts.is_empty() { facts } else { format!(" Note that {facts}.") }
    }

    fn sightings(self) -> Vec<Sighting> {
        use Technique::*;
        let Some(before) = self.step.before.as_deref() else { return Vec::new() };
        let tables = self.tables();
        let pattern = Vec::from_iter(self.step.cells.iter().map(|&cell| tables.index(cell)));
        let sightings = |a: usize| tables.other_peers(a).iter().map(move |&(b, rule)| (rule, a, b));
        // A digit on the board needs a word only where it rules out a candidate that no house does.
        let ruled_out = |cell, digit: usize| {
            let mut houses = tables.memberships(cell).iter().map(|it| before.tally(it.house()));
            houses.all(|house| house.missing >> digit & 1 != 0).then_some(())?;
            sightings(cell).rfind(|it| !before.is_hole(it.2) && before.mask(it.2) == 1 << digit)
        };
        match self.step.technique {
            HiddenSingleBox | HiddenSingleLine | DirectPointing | DirectClaiming | Pointing
            | Claiming => {
                let (house, digit) = (self.step.houses[0].into(), first(self.step.digits.bits()));
                let holes = tables.cells(house, before.tally(house).open);
                holes
                    .filter(|it| !pattern.contains(it))
                    .filter_map(|it| ruled_out(it, digit))
                    .collect()
            }
            NakedSingle => {
                members(tables.all()).filter_map(|it| ruled_out(pattern[0], it)).collect()
            }
            RenbanDigits if !matches!(self.step.argument, Argument::Clue(_, Use::Needs)) => {
                Vec::new()
            }
            CommonPeers | RulePointing | RenbanDigits | XyWing | XyzWing => {
                let is_wing = matches!(self.step.technique, XyWing | XyzWing);
                let mut lookers = self.losers();
                lookers.extend(pattern.first().filter(|_| is_wing));
                lookers
                    .into_iter()
                    .flat_map(sightings)
                    .filter(|it| pattern.contains(&it.2))
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    first.to_uppercase() + rest
}

/// The first of each, in order.
fn once_each(reasons: impl Iterator<Item = Reason>) -> Vec<Reason> {
    reasons.fold(Vec::new(), |mut kept, reason| {
        if !kept.contains(&reason) {
            kept.push(reason);
        }
        kept
    })
}
