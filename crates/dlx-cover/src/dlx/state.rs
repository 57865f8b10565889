//! What is left of the problem after some choices, and the trail that leads back.

use super::{
    active::ActiveItems,
    links::{Links, NodeId},
    ranking::Ranking,
};
use crate::{Item, Matrix, Multiplicity, OptionId};

pub(super) struct State {
    pub matrix: Matrix,
    pub links: Links,
    active: ActiveItems,
    /// Replaces a scan of the active items, where they are many.
    ranking: Option<Ranking>,
    /// Whether the matrix has neither colours nor multiplicities.
    plain: bool,
    /// The items below this are covered by their first option, and have no use for `uses`.
    simple_items: Item,
    /// For each other item, how many chosen options cover it. A colour counts once.
    uses: Vec<u32>,
    /// The items from this one on are branched on only where they leave no choice, or no others are left.
    first_shunned: Option<Item>,
    /// A node of each chosen option.
    chosen: Vec<NodeId>,
    trail: Vec<Change>,
}

#[derive(Clone, Copy)]
enum Change {
    /// A simple item was committed.
    Covered(Item),
    /// The item of this node was committed, and is not simple.
    Used(NodeId),
    Withdrawn(NodeId),
}

/// An earlier state, to which one can go back. The default is the first.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    chosen: u32,
    trail: u32,
}

impl State {
    pub fn new(matrix: &Matrix) -> Self {
        let plain = !matrix.has_colours() && !matrix.has_multiplicities();
        Self {
            matrix: matrix.clone(),
            links: Links::new(matrix),
            active: ActiveItems::new(matrix),
            ranking: Ranking::if_it_pays(matrix),
            plain,
            simple_items: match (plain, matrix.has_multiplicities()) {
                (true, _) => matrix.item_count() as Item,
                (_, false) => matrix.primary_count() as Item,
                (_, true) => 0,
            },
            uses: vec![0; if plain { 0 } else { matrix.item_count() }],
            first_shunned: None,
            chosen: Vec::with_capacity(matrix.primary_count()),
            trail: Vec::with_capacity(matrix.item_count()),
        }
    }

    pub fn shun_from(&mut self, item: Item) {
        self.first_shunned =
            Some(item).filter(|&item| (item as usize) < self.matrix.primary_count());
    }

    pub fn chosen(&self) -> impl ExactSizeIterator<Item = OptionId> {
        self.chosen.iter().map(|&node| self.links.option(node))
    }

    /// How many more options `item` needs and can take, in a matrix with multiplicities.
    pub fn left(&self, item: Item) -> Multiplicity {
        self.matrix.multiplicity(item).after(self.uses[item as usize])
    }

    /// The first item that needs an option and has at most one branch, or else the first with the
    /// fewest, and their number.
    #[inline(always)]
    pub fn narrowest(&mut self) -> Option<(Item, u32)> {
        if self.ranking.is_some() || self.first_shunned.is_some() {
            self.narrowest_by_rank()
        } else if self.matrix.has_multiplicities() {
            self.active.narrowest(|item| self.left(item).branches(self.links.len(item)))
        } else {
            self.active.narrowest(|item| self.links.len(item))
        }
    }

    #[inline(never)]
    fn narrowest_by_rank(&mut self) -> Option<(Item, u32)> {
        let mut ranking = self.ranking.take();
        let rank = |item| {
            let is_shunned = self.first_shunned.is_some_and(|first| item >= first);
            self.branches(item) | u32::from(is_shunned && self.branches(item) > 1) << 31
        };
        let narrowest = match &mut ranking {
            Some(ranking) => ranking.first(|item| self.active.contains(item).then(|| rank(item))),
            None => self.active.narrowest(rank).map(|(item, _)| item),
        };
        self.ranking = ranking;
        narrowest.map(|item| (item, self.branches(item)))
    }

    /// The first item, from `first` on, that can take another of its options.
    pub fn item_with_room(&self, first: Item) -> Option<Item> {
        (first..self.matrix.primary_count() as Item)
            .find(|&item| self.left(item).max > 0 && self.links.len(item) > 0)
    }

    pub fn branches(&self, item: Item) -> u32 {
        let options = self.links.len(item);
        if item < self.simple_items { options } else { self.left(item).branches(options) }
    }

    /// Chooses the option of `node` if it covers every item left, and returns whether it does.
    /// Nothing is searched from there, so no links need change.
    #[inline(always)]
    pub fn finish_with(&mut self, node: NodeId) -> bool {
        // In a plain matrix the trail holds each committed item once.
        let items = self.matrix.entries_of(self.links.option(node)).len();
        let finishes = self.plain && self.trail.len() + items == self.matrix.item_count();
        if finishes {
            self.chosen.push(node);
        }
        finishes
    }

    /// Chooses the option of `node`, whose own item has been committed already.
    #[inline(always)]
    pub fn choose(&mut self, node: NodeId) {
        self.chosen.push(node);
        let mut sibling = self.links.right(node);
        while sibling != node {
            self.commit(sibling);
            sibling = self.links.right(sibling);
        }
    }

    /// Uses the item of `node` once, and hides the options which that rules out.
    #[inline(always)]
    pub fn commit(&mut self, node: NodeId) {
        let item = self.links.item(node);
        if item < self.simple_items {
            self.active.remove(item);
            self.links.cover(item, |_| true);
            self.trail.push(Change::Covered(item));
            self.note_cover(item);
        } else if self.uses[item as usize] == 0 || self.matrix.is_primary(item) {
            self.add_use(node);
            self.trail.push(Change::Used(node));
        }
    }

    /// Rules out the option of `node`.
    pub fn withdraw(&mut self, node: NodeId) {
        self.links.withdraw(node);
        self.trail.push(Change::Withdrawn(node));
        self.note_option(node);
    }

    /// The rough time of getting here from `mark`, and back.
    pub fn ticks_since(&self, mark: Mark) -> u64 {
        let hidden = self.trail[mark.trail as usize..].iter().map(|&change| match change {
            Change::Covered(node) | Change::Used(node) => self.links.len(self.links.item(node)) + 1,
            Change::Withdrawn(_) => 1,
        });
        let entries = hidden.map(u64::from).sum::<u64>() * self.matrix.entries().len() as u64
            / self.matrix.option_count().max(1) as u64;
        let choices = (self.chosen.len() + 1 - mark.chosen as usize) as u64;
        let open = self.matrix.primary_count().saturating_sub(self.trail.len()) as u64;
        // Links that do not fit in the CPU's caches are several times as slow.
        let per_entry = if self.matrix.entries().len() > 1 << 19 { 20 } else { 5 };
        per_entry * entries + choices * if self.ranking.is_some() { 200 } else { 20 + open / 2 }
    }

    pub fn mark(&self) -> Mark {
        Mark { chosen: self.chosen.len() as u32, trail: self.trail.len() as u32 }
    }

    #[inline(always)]
    pub fn undo_to(&mut self, mark: Mark) {
        for index in (mark.trail as usize..self.trail.len()).rev() {
            match self.trail[index] {
                Change::Covered(item) => {
                    self.links.uncover(item, |_| true);
                    self.active.put_back(item);
                    self.note_cover(item);
                }
                Change::Used(node) => self.remove_use(node),
                Change::Withdrawn(node) => {
                    self.links.restore(node);
                    self.note_option(node);
                }
            }
        }
        self.trail.truncate(mark.trail as usize);
        self.chosen.truncate(mark.chosen as usize);
    }

    #[inline(never)]
    fn add_use(&mut self, node: NodeId) {
        let item = self.links.item(node);
        let Multiplicity { min, max } = self.matrix.multiplicity(item);
        let uses = &mut self.uses[item as usize];
        *uses += 1;
        if *uses == min {
            self.active.remove(item);
        }
        // A secondary item's `max` is 1: its first use fixes its colour, and later ones agree.
        if *uses == max {
            self.links.cover(item, clashes_with(&self.matrix, node));
            self.note_cover(item);
        }
        self.note_item(item);
    }

    #[inline(never)]
    fn remove_use(&mut self, node: NodeId) {
        let item = self.links.item(node);
        let Multiplicity { min, max } = self.matrix.multiplicity(item);
        let uses = self.uses[item as usize];
        if uses == max {
            self.links.uncover(item, clashes_with(&self.matrix, node));
            self.note_cover(item);
        }
        if uses == min {
            self.active.put_back(item);
        }
        self.uses[item as usize] -= 1;
        self.note_item(item);
    }

    /// Tells the ranking that the options of `item` have been hidden, or have come back.
    #[inline(always)]
    fn note_cover(&mut self, item: Item) {
        if let Some(ranking) = &mut self.ranking {
            ranking.note_cover(item, &self.matrix, &self.links);
        }
    }

    fn note_option(&mut self, node: NodeId) {
        if let Some(ranking) = &mut self.ranking {
            ranking.note(self.matrix.items_of(self.links.option(node)));
        }
    }

    fn note_item(&mut self, item: Item) {
        if let Some(ranking) = &mut self.ranking {
            ranking.note(&[item]);
        }
    }
}

/// The test of whether another node cannot share its item with `node`, which may be a head.
fn clashes_with(matrix: &Matrix, node: NodeId) -> impl Fn(NodeId) -> bool {
    let colour_of = |node: NodeId| matrix.colour((node as usize).checked_sub(matrix.item_count())?);
    let colour = colour_of(node);
    move |other| colour.is_none() || colour_of(other) != colour
}
