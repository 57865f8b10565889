//! High and low on a whisper line.

use super::Visit;
use crate::{
    logic::{
        Position, Rating, Technique,
        bits::members,
        clues::{Masks, Motif, Whisper},
        rung::ClueInPlay,
        step::{List, Use},
    },
    rules::constraint::Mask,
};

fn whisper<'a>(play: &ClueInPlay<'a>) -> Option<&'a Whisper> {
    match &play.clue.motif {
        Motif::Whisper(whisper) => Some(whisper),
        _ => None,
    }
}

/// The middle digits are not on the line, and one cell that is low or high decides all the others.
pub fn alternate(play: &ClueInPlay, visit: Visit) -> Option<()> {
    let whisper = whisper(play)?;
    let ([low, high], mut kept) = (whisper.halves?, play.masks.clone());
    let decided = whisper.path.iter().enumerate().filter_map(|(at, &place)| {
        let mask = play.masks[place];
        (mask & low == 0 || mask & high == 0).then_some((mask.count_ones(), at, place))
    });
    let anchor = decided.min().map(|(_, at, place)| (at, place));
    let halves = match anchor {
        Some((at, place)) if (play.masks[place] & low != 0) == (at % 2 == 0) => [low, high],
        Some(_) => [high, low],
        None => [low | high; 2],
    };
    whisper.alternate(halves, &mut kept);
    visit(play.keeping(Use::Alternated(anchor.map(|it| play.clue.cells[it.1])), &kept)?)
}

/// A cell whose two neighbours see each other cannot hold a digit that leaves only one for both.
pub fn squeeze(play: &ClueInPlay, visit: Visit) -> Option<()> {
    let (whisper, cells, mut kept) = (whisper(play)?, &play.clue.cells, play.masks.clone());
    for three in whisper.path.windows(3) {
        let (before, place, after) = (three[0], three[1], three[2]);
        if play.position.tables().sees(cells[before], cells[after]) {
            let beside = play.masks[before] | play.masks[after];
            let is_tight = |&digit: &usize| (whisper.partners[digit] & beside).is_power_of_two();
            let digits = members(play.masks[place]).filter(is_tight);
            digits.for_each(|digit| kept[place] &= !(1 << digit));
        }
    }
    visit(play.keeping(Use::Squeezed, &kept)?)
}

/// One way round, a line would give a house more low cells, or high ones, than it has such digits for.
pub fn crowd(position: &Position, rung: (Technique, Rating), visit: Visit) -> Option<()> {
    let mut clues = position.tables().clues.stated().iter().enumerate();
    clues.find_map(|(number, clue)| {
        let Motif::Whisper(whisper @ Whisper { halves: Some([low, high]), .. }) = &clue.motif
        else {
            return None;
        };
        let play = ClueInPlay::new(position, number, rung);
        if play.masks.iter().any(|mask| mask & low == 0 || mask & high == 0) {
            return None;
        }
        let [one, other] = [[*low, *high], [*high, *low]].map(|halves| {
            let mut masks = play.masks.clone();
            whisper.alternate(halves, &mut masks);
            masks
        });
        [(&one, &other), (&other, &one)].into_iter().find_map(|(supposed, kept)| {
            let how = [*low, *high].into_iter().find_map(|half| crowded(&play, supposed, half))?;
            visit(play.keeping(how, kept)?)
        })
    })
}

/// A house in which some cells would have too few of the digits of `half` between them.
fn crowded(play: &ClueInPlay, supposed: &Masks, half: Mask) -> Option<Use> {
    let (position, clue, tables) = (play.position, play.clue, play.position.tables());
    let mask = |cell| clue.place(cell).map_or(position.mask(cell), |place| supposed[place]);
    let on_line = clue.cells.iter().filter(|&&cell| mask(cell) & !half == 0);
    let mut houses = on_line.flat_map(|&cell| tables.memberships(cell)).map(|it| it.house());
    houses.find_map(|house| {
        let holes = tables.cells(house, position.tally(house).open);
        let all: List<usize> = holes.filter(|&cell| mask(cell) & !half == 0).collect();
        let own = all.iter().copied().filter(|&cell| clue.place(cell).is_some()).collect();
        [own, all].into_iter().find_map(|cells: List<usize>| {
            let digits = cells.iter().fold(0, |all, &cell| all | mask(cell));
            let is_short = (digits.count_ones() as usize) < cells.len();
            is_short.then(|| Use::Crowded { house, cells: cells.into_vec(), digits })
        })
    })
}
