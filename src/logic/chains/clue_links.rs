//! Cages, lines and dots as links of a chain.
//!
//! Such a link goes on a trail with just one premise, the fact that set it off. What it really rests on
//! is costly to tell, and is worked out only for the chains that are written.

use std::borrow::Cow;

use super::trail::{Fact, Trail};
use crate::{
    logic::{
        Position,
        bits::members,
        clues::{Clue, Masks},
        step::List,
    },
    rules::constraint::Mask,
};

/// What `clue` rules out of `masks` at a glance. `None` if it cannot hold.
pub fn narrowed(clue: &Clue, masks: &[Mask]) -> Option<List<Fact>> {
    let (mut kept, mut lost) = (Masks::from_slice(masks), List::new());
    clue.glance(&mut kept).then_some(())?;
    for (&cell, (mask, kept)) in clue.cells.iter().zip(masks.iter().zip(&kept)) {
        members(u64::from(mask & !kept)).for_each(|digit| lost.push(Fact::new(cell, digit, false)));
    }
    Some(lost)
}

/// The candidates that see every place for a digit that `clue` cannot do without.
pub fn pointed(position: &Position, clue: &Clue, masks: &[Mask]) -> List<Fact> {
    let mut lost = List::new();
    for digit in members(clue.candidates(position)) {
        let cells = clue.cells_for(digit, position);
        let victims = position.seen_by_all(&cells, digit);
        if !victims.is_empty() && clue.fails_without(masks, &cells, 1 << digit) {
            let cells = victims.iter().map(|victim| position.tables().index(victim.cell));
            lost.extend(cells.map(|cell| Fact::new(cell, digit, false)));
        }
    }
    lost
}

/// `trail`, in which each link by a clue that leads to one of `ends` has all its premises.
pub fn with_premises<'t>(start: &Position, trail: &'t Trail, ends: &[usize]) -> Cow<'t, Trail> {
    let mut trail = Cow::Borrowed(trail);
    if trail.clue_links.is_empty() {
        return trail;
    }
    let mut is_needed = vec![false; trail.nodes.len()];
    ends.iter().for_each(|&end| is_needed[end] = true);
    for node in (0..trail.nodes.len()).rev() {
        if !is_needed[node] {
            continue;
        }
        if let Ok(at) = trail.clue_links.binary_search_by_key(&node, |link| link.0) {
            let clue = &start.tables().clues.all()[trail.clue_links[at].1];
            let premises = premises(start, &trail, node, clue);
            trail.to_mut().rest_on(node, premises);
        }
        trail.premises(node).for_each(|premise| is_needed[premise] = true);
    }
    trail
}

/// The earlier nodes in the cells of `clue`, less those that `node` follows without.
fn premises(start: &Position, trail: &Trail, node: usize, clue: &Clue) -> Vec<usize> {
    let denied = trail.nodes[node].fact.opposite();
    // A clue that cannot hold denies the assumption, which then needs naming among the premises.
    let is_assumed = denied == trail.nodes[0].fact;
    let if_true = if is_assumed { clue.masks(start) } else { supposing(start, clue, denied) };
    let follows_from = |premises: &[usize]| {
        let mut masks = if_true.clone();
        premises.iter().for_each(|&it| impose(clue, &mut masks, trail.nodes[it].fact));
        !clue.glance(&mut masks)
    };
    let is_inside = |&earlier: &usize| clue.place(trail.nodes[earlier].fact.cell()).is_some();
    let mut premises = Vec::from_iter((0..node).filter(is_inside));
    // The latest have the longest chains behind them.
    for at in (0..premises.len()).rev() {
        let premise = premises.remove(at);
        if !follows_from(&premises) {
            premises.insert(at, premise);
        }
    }
    if premises.is_empty() { vec![0] } else { premises }
}

/// The masks of `clue` if `fact` is so. A digit also leaves the cells that see it.
pub fn supposing(position: &Position, clue: &Clue, fact: Fact) -> Masks {
    let mut masks = clue.masks(position);
    impose(clue, &mut masks, fact);
    let peers =
        clue.cells.iter().filter(|&&it| fact.holds && position.tables().sees(it, fact.cell()));
    peers.for_each(|&peer| impose(clue, &mut masks, Fact::new(peer, fact.digit(), false)));
    masks
}

/// Makes `fact` so in `masks`, if it is about a cell of `clue`.
pub fn impose(clue: &Clue, masks: &mut [Mask], fact: Fact) {
    if let Some(place) = clue.place(fact.cell()) {
        masks[place] &= if fact.holds { 1 << fact.digit() } else { !(1 << fact.digit()) };
    }
}
