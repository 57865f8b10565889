//! Sums, whisper lines, renban lines and sandwiches in words.

use super::Words;
use crate::{
    grid::words::{all, any},
    logic::{
        bits::members,
        clues::{Clue, Group, Sandwich, Sum, Way, Whisper},
    },
    rules::constraint::Mask,
    sort,
};

/// More ways to fill a sandwich than this are not listed.
const WAYS_LISTED: usize = 3;

/// One side of a sum: its groups, and whether its least and its most have a part in a step.
type Side<'a> = (Vec<&'a Group>, [bool; 2]);

impl Words<'_> {
    /// The bounds that the removals rest on: `B1 and C1 differ, so they make at least 1+2 = 3`.
    pub(super) fn bounds(self, clue: &Clue) -> String {
        let before = clue.masks(self.before());
        let mut unexplained = before.clone();
        clue.cells.iter().zip(&mut unexplained).for_each(|(&cell, it)| *it &= !self.kept(cell));
        let effect = |sum: &Sum| {
            let mut kept = before.clone();
            sum.narrow(&mut kept);
            kept
        };
        let mut sums = Vec::from_iter(clue.sums().map(|sum| (sum, effect(sum))));
        // The sums that remove most come first, so that few are named.
        sort::by_key(&mut sums, |it| it.1.iter().map(|kept| kept.count_ones()).sum::<u32>());
        let mut sides: Vec<Side> = Vec::new();
        for (sum, kept) in sums {
            for group in &sum.groups {
                for place in group.places.iter().map(|&it| usize::from(it)) {
                    let lost = unexplained[place] & !kept[place];
                    unexplained[place] &= !lost;
                    let is_too_large = |digit: usize| 1 << digit > kept[place];
                    for end in members(lost).map(|it| usize::from(!is_too_large(it))) {
                        let own = Vec::from_iter(sum.side(group.weight > 0));
                        if own.len() > 1 || group.places.len() > 1 {
                            note(&mut sides, own, end);
                        }
                        note(&mut sides, sum.side(group.weight < 0).collect(), 1 - end);
                    }
                }
            }
        }
        let facts = Vec::from_iter(sides.iter().filter_map(|side| self.side(clue, side)));
        if facts.is_empty() { "That limits its cells".to_owned() } else { facts.join("; ") }
    }

    fn side(self, clue: &Clue, (groups, ends): &Side) -> Option<String> {
        let masks = clue.masks(self.before());
        let cells = |group: &Group| {
            Vec::from_iter(group.places.iter().map(|&it| clue.cells[usize::from(it)]))
        };
        let spans = Vec::from_iter(groups.iter().filter_map(|it| Some((it, it.span(&masks)?))));
        let bound = |end: usize| {
            let terms = spans.iter().flat_map(|(group, span)| {
                let numbers = self.in_mask(span.digits[end]).into_iter();
                numbers.map(|number| number * group.weight.unsigned_abs())
            });
            let terms = Vec::from_iter(terms);
            let (word, total) = (["at least", "at most"][end], terms.iter().sum::<u32>());
            match Vec::from_iter(terms.iter().map(u32::to_string)).join("+") {
                _ if terms.len() == 1 => format!("{word} {total}"),
                terms => format!("{word} {terms} = {total}"),
            }
        };
        let bounds = all((0..2).filter(|&end| ends[end]).map(bound));
        let every = self.list(groups.iter().flat_map(|group| cells(group)));
        Some(match groups[..] {
            [] => return None,
            [Group { places, weight: 1 | -1 }] if places.len() == 1 => {
                match masks[usize::from(places[0])] {
                    mask if mask.is_power_of_two() => format!("{every} is {}", self.choice(mask)),
                    _ => format!("{every} is {bounds}"),
                }
            }
            [Group { places, .. }] if places.len() == 1 => format!("{every} counts {bounds}"),
            [_] => format!("{every} differ, so they make {bounds}"),
            _ if groups.iter().all(|it| it.places.len() == 1) => format!("{every} make {bounds}"),
            _ => {
                let name = |group: &&Group| match group.places.len() {
                    1 => self.list(cells(group)),
                    _ => format!("{} (which differ)", self.list(cells(group))),
                };
                format!("{} make {bounds}", Vec::from_iter(groups.iter().map(name)).join(" with "))
            }
        })
    }

    /// That low and high take turns, and the cell that says which is which.
    pub(super) fn alternation(self, whisper: &Whisper, anchor: Option<usize>) -> String {
        let [low, high] = whisper.halves.unwrap_or_default();
        let Some(cell) = anchor else {
            let middle = self.tables().all() as Mask & !(low | high);
            return format!("No digit is that far from {}", self.choice(middle));
        };
        let half = if self.before().mask(cell) & low != 0 { "low" } else { "high" };
        format!("{}, and {} is {half}", self.turns(whisper), self.list([cell]))
    }

    fn turns(self, whisper: &Whisper) -> String {
        let [low, high] = whisper.halves.unwrap_or_default().map(|half| self.choice(half));
        format!("So its digits are low ({low}) and high ({high}) in turn")
    }

    pub(super) fn squeeze(self) -> String {
        let cells = self.losers();
        let each = if cells.len() == 1 { "" } else { "each of " };
        format!(
            "The neighbours of {each}{} see each other, so two different digits must be that far from it",
            self.list(cells)
        )
    }

    /// Why `cells` of a house cannot all be among `digits`.
    pub(super) fn crowding(
        self,
        (clue, whisper): (&Clue, &Whisper),
        house: usize,
        cells: &[usize],
        digits: Mask,
    ) -> String {
        let is_low = digits & whisper.halves.unwrap_or_default()[0] != 0;
        let own = cells.iter().copied().find(|&cell| clue.place(cell).is_some());
        format!(
            "{}. If {} were {}, then {} would have only {} between them, in {}",
            self.turns(whisper),
            self.list(own),
            if is_low { "low" } else { "high" },
            self.list(cells.iter().copied()),
            all(self.in_mask(digits)),
            self.house(house),
        )
    }

    /// The runs that are left for a renban line, and what rules out the others.
    pub(super) fn runs(self, clue: &Clue) -> String {
        let masks = clue.masks(self.before());
        let seen = masks.iter().fold(0, |all, mask| all | mask);
        let left = Vec::from_iter(clue.combinations(&masks));
        let any_digit = vec![self.tables().all() as Mask; masks.len()];
        let mut gone = Vec::from_iter(clue.combinations(&any_digit));
        gone.retain(|run| !left.contains(run));
        let mut places = Vec::from_iter(0..masks.len());
        sort::by_key(&mut places, |&place| masks[place].count_ones());
        let mut strikes = |test: &dyn Fn(Mask) -> bool| gone.extract_if(.., |it| test(*it)).count();
        places.retain(|&place| strikes(&|run| run & masks[place] == 0) > 0);
        let cell = |&place: &usize| {
            format!("{} is {}", self.list([clue.cells[place]]), self.choice(masks[place]))
        };
        let mut reasons = Vec::from_iter(places.iter().map(cell));
        let absent = gone.iter().fold(0, |all, run| all | run & !seen);
        reasons
            .extend((absent != 0).then(|| format!("no cell of it can be {}", self.choice(absent))));
        let runs = match left[..] {
            [run] => format!("runs {}", self.run(run)),
            [first, .., last]
                if left.len() > 3 && left.windows(2).all(|it| it[0] << 1 == it[1]) =>
            {
                format!(
                    "runs {} at the lowest, and {} at the highest",
                    self.run(first),
                    self.run(last)
                )
            }
            _ => format!("runs {}", any(left.iter().map(|&run| self.run(run)))),
        };
        match reasons.is_empty() {
            true => format!("With {} cells, it {runs}", masks.len()),
            false => format!("As {}, it {runs}", all(reasons)),
        }
    }

    fn run(self, run: Mask) -> String {
        let numbers = self.in_mask(run);
        format!("from {} to {}", numbers[0], numbers[numbers.len() - 1])
    }

    /// How far apart the crusts of a sandwich are, and where that lets them go.
    pub(super) fn crusts(self, clue: &Clue, sandwich: &Sandwich) -> String {
        let crusts = all(self.in_mask(sandwich.crusts()));
        let lengths = Vec::from_iter(sandwich.lengths());
        let length = match lengths[..] {
            [0] => return format!("So {crusts} lie side by side"),
            [1] => "1 digit".to_owned(),
            _ => format!("{} digits", any(lengths)),
        };
        let masks = sandwich.at_a_glance(&clue.masks(self.before()));
        let ways = Vec::from_iter(sandwich.ways(&masks).map(|way| self.ends(clue, &way)));
        let placed = clue.placed(self.before()) & !sandwich.crusts();
        let given = if placed == 0 { "" } else { " with the digits in place" };
        match ways.len() {
            ..=WAYS_LISTED => {
                format!(
                    "That takes {length}, so{given} its ends can only be {}",
                    ways.join(", or ")
                )
            }
            _ => format!("That takes {length}, which{given} limits where {crusts} can go"),
        }
    }

    /// Where the crusts can go, and what then lies between them.
    pub(super) fn fillings(self, clue: &Clue, sandwich: &Sandwich) -> String {
        let (masks, crusts) = (clue.masks(self.before()), all(self.in_mask(sandwich.crusts())));
        let way = |way: Way| match way.fillings[..] {
            [0] => self.ends(clue, &way),
            _ => format!("{} around {}", self.ends(clue, &way), self.sets("+", &way.fillings)),
        };
        match Vec::from_iter(sandwich.ways(&masks).map(way)) {
            ways if ways.len() <= WAYS_LISTED => {
                format!("Its ends can only be {}", ways.join(", or "))
            }
            ways => format!("Go through the {} pairs of cells that {crusts} can take", ways.len()),
        }
    }

    fn ends(self, clue: &Clue, way: &Way) -> String {
        self.list(way.ends.map(|place| clue.cells[place]))
    }
}

/// Records that one `end` of the side with these `groups` has a part.
fn note<'a>(sides: &mut Vec<Side<'a>>, groups: Vec<&'a Group>, end: usize) {
    let is_same =
        |side: &Side| side.0.iter().map(|it| &it.places).eq(groups.iter().map(|it| &it.places));
    let at = sides.iter().position(is_same).unwrap_or(sides.len());
    if at == sides.len() {
        sides.push((groups, [false; 2]));
    }
    sides[at].1[end] = true;
}
