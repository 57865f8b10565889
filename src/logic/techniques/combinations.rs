//! Combinations that the rest of the board strikes out.

use super::Visit;
use crate::{
    logic::{
        Position, Rating, Step, Technique,
        bits::{count, members},
        clues::Form,
        rung::ClueInPlay,
        step::{List, Strike, Use},
    },
    rules::constraint::Mask,
    sort,
};

/// A clue with more combinations than this is too much to go through.
const MOST_COMBINATIONS: usize = 16;

/// A house has all its places for a digit in one cage, so the cage's combination has that digit.
pub fn claiming(position: &Position, rung: (Technique, Rating), visit: Visit) -> Option<()> {
    each_cage(position, rung, false, claims, visit)
}

/// A combination would leave nothing for a cell or another clue.
pub fn blocked(position: &Position, rung: (Technique, Rating), visit: Visit) -> Option<()> {
    each_cage(position, rung, false, |play, sets| blocks(play, sets, false), visit)
}

/// Both of those, with innies and outies taken as cages.
pub fn blocked_implied(position: &Position, rung: (Technique, Rating), visit: Visit) -> Option<()> {
    let strike: Striker = |play, sets| [claims(play, sets), blocks(play, sets, true)].concat();
    each_cage(position, rung, true, strike, visit)
}

/// Takes combinations out of a list, and says why.
type Striker = fn(&ClueInPlay, &mut Vec<Mask>) -> Vec<Strike>;

/// Lets `strike` take out combinations of each drawn cage, then perhaps each implied one, and shows
/// `visit` what follows from those left.
fn each_cage(
    position: &Position,
    rung: (Technique, Rating),
    with_implied: bool,
    strike: Striker,
    visit: Visit,
) -> Option<()> {
    position.tables().clues.all().iter().enumerate().find_map(|(number, clue)| {
        let is_cage = clue.form == Form::Combination && (with_implied || clue.is_drawn());
        clue.holes(position).take_while(|_| is_cage).nth(1)?;
        let (play, placed) = (ClueInPlay::new(position, number, rung), clue.placed(position));
        let mut left: Vec<Mask> = clue.combinations(&play.masks).map(|set| set & !placed).collect();
        if !(2..=MOST_COMBINATIONS).contains(&left.len()) {
            return None;
        }
        let why = strike(&play, &mut left);
        if why.is_empty() || left.is_empty() {
            return None;
        }
        let possible = left.iter().fold(0, |all, &set| all | u64::from(set));
        let mut removals = position.candidates_in(clue.holes(position), !possible);
        for digit in members(left.iter().fold(possible, |all, &set| all & u64::from(set))) {
            removals.extend(position.seen_by_all(&clue.cells_for(digit, position), digit));
        }
        sort::ascending(&mut removals);
        removals.first()?;
        visit(Step { removals, ..play.step(Use::Struck { why, left }, &clue.cells, possible)? })
    })
}

fn claims(play: &ClueInPlay, sets: &mut Vec<Mask>) -> Vec<Strike> {
    let (position, clue, mut why) = (play.position, play.clue, Vec::new());
    for digit in members(clue.candidates(position)) {
        if sets.iter().all(|set| set >> digit & 1 != 0) {
            continue;
        }
        let cells = clue.cells_for(digit, position);
        let houses =
            || cells.iter().flat_map(|&it| position.tables().memberships(it)).map(|it| it.house());
        let lies_within = |&house: &usize| {
            houses().filter(|&it| it == house).count() == count(position.places(house, digit))
        };
        if let Some(house) = houses().find(lies_within) {
            sets.retain(|set| set >> digit & 1 != 0);
            why.push(Strike::Claimed { house, digit });
        }
    }
    why
}

fn blocks(play: &ClueInPlay, sets: &mut Vec<Mask>, by_implied: bool) -> Vec<Strike> {
    let (position, tables) = (play.position, play.position.tables());
    let holes: List<usize> = play.clue.holes(position).collect();
    let onlookers = Vec::from_iter(tables.common_peers(&holes).filter(|&it| position.is_hole(it)));
    // The other clues that have several of the onlookers.
    let mut met = vec![0_u16; tables.clues.all().len()];
    onlookers.iter().flat_map(|&cell| tables.clues.on(cell)).for_each(|&clue| met[clue] += 1);
    let others = tables.clues.all().iter().enumerate();
    let near =
        others.filter(|&(number, other)| met[number] > 1 && (by_implied || other.is_drawn()));
    let near = Vec::from_iter(near.map(|(number, other)| (number, other, other.masks(position))));
    let blocker = |set: Mask| {
        let emptied = onlookers.iter().find(|&&cell| position.mask(cell) & !set == 0);
        let mut broken =
            near.iter().filter(|(_, it, masks)| it.fails_without(masks, &onlookers, set));
        match emptied {
            Some(&cell) => Some(Strike::Empties { set, cell }),
            None => broken.next().map(|&(clue, ..)| Strike::Breaks { set, clue }),
        }
    };
    let mut why = Vec::new();
    sets.retain(|&set| {
        let strike = blocker(set);
        why.extend(strike);
        strike.is_none()
    });
    why
}
