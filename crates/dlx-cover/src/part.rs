//! Divides a problem into smaller ones that share no solution.
//!
//! The options of the first item that a search would branch on are divided into two groups, and the
//! parts are shared out between these by the sizes of their subtrees. That is repeated until a group
//! has one part. So a part is an ordinary problem, to which every question can be put.

use std::{fmt, str::FromStr};

use super::{
    Budget, BuildError, End, Item, Limits, Matrix, Multiplicity, OptionId, Random,
    dlx::Dlx,
    estimate::{Cursor, Probed},
    tree::{Node, Tree},
};

/// Probes for one division: as many as visit about so many entries at each depth, within bounds.
const PROBED_ENTRIES: usize = 1 << 24;
const PROBES: (usize, usize) = (8, 1024);
/// A probe ends at this weight. Trees so large differ by more than a few probes can tell.
const MAX_WEIGHT: f64 = 1e12;
/// Neither group gets less than one in this many of the parts, so few divisions are needed.
const MAX_IMBALANCE: u32 = 8;

/// One of several parts of a problem, written `2/5`. See [`Problem::part`](super::Problem::part).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    number: u32,
    total: u32,
}

impl Part {
    /// The most parts that a problem can be divided into.
    pub const MAX_TOTAL: u32 = 1_000_000_000;

    /// Part `number`, from 1, of `total`.
    pub fn new(number: u32, total: u32) -> Result<Self, BuildError> {
        let exists = (1..=total).contains(&number) && total <= Self::MAX_TOTAL;
        exists.then_some(Self { number, total }).ok_or(BuildError::NoSuchPart)
    }

    /// Its number, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many parts there are.
    pub fn total(self) -> u32 {
        self.total
    }

    /// This part of `matrix`, and the options of `matrix` that it has kept.
    pub(super) fn of(
        self,
        mut matrix: Matrix,
        limits: &Limits,
    ) -> Result<(Matrix, Vec<OptionId>), End> {
        let Self { mut number, mut total } = self;
        let mut kept = Vec::from_iter(0..matrix.option_count() as OptionId);
        while total > 1 {
            limits.check()?;
            let division = Division::of(&matrix, &mut Budget::uncapped(limits))?;
            let Some(Division { options, cut, takes_one, share }) = division else {
                // There is one solution at most. The first part has it, and the others an item with
                // no option.
                return Ok((restrict(&matrix, &[], (number > 1).then_some(&[])), kept));
            };
            let least = total.div_ceil(MAX_IMBALANCE);
            let first_parts =
                ((share * f64::from(total)).round() as u32).clamp(least, total - least);
            let (first, second) = options.split_at(cut);
            let (without, one_of) = match (number <= first_parts, takes_one) {
                (true, true) => (second, None),
                (true, false) => (&[][..], Some(first)),
                (false, _) => (first, None),
            };
            matrix = restrict(&matrix, without, one_of);
            let mut options = 0..;
            kept.retain(|_| options.next().is_some_and(|o| without.binary_search(&o).is_err()));
            (number, total) = match number.checked_sub(first_parts) {
                None | Some(0) => (number, first_parts),
                Some(number) => (number, total - first_parts),
            };
        }
        Ok((matrix, kept))
    }
}

impl FromStr for Part {
    type Err = BuildError;

    fn from_str(text: &str) -> Result<Self, BuildError> {
        let (number, total) = text.split_once('/').ok_or(BuildError::NoSuchPart)?;
        let parse = |digits: &str| digits.parse().or(Err(BuildError::NoSuchPart));
        Self::new(parse(number)?, parse(total)?)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.total)
    }
}

/// Solutions that have one of the first `cut` of these `options`, and solutions that have none.
struct Division {
    options: Vec<OptionId>,
    cut: usize,
    /// Whether each solution has exactly one of the options.
    takes_one: bool,
    /// The share of the search that the first kind takes.
    share: f64,
}

impl Division {
    /// Divides the first fork of the search, if there is any.
    fn of(matrix: &Matrix, budget: &mut Budget) -> Result<Option<Self>, End> {
        let mut dlx = Dlx::new(matrix);
        let (mut node, mut depth) = (dlx.expand(), 0);
        while node == Node::Fork(1) {
            budget.spend(1)?;
            dlx.descend();
            (node, depth) = (dlx.expand(), depth + 1);
        }
        let Node::Fork(width) = node else { return Ok(None) };
        let (options, takes_one) = dlx.fork_options();
        let probes = (PROBED_ENTRIES / matrix.entries().len()).clamp(PROBES.0, PROBES.1);
        let sizes = branch_sizes(&mut Cursor::new(&mut dlx), depth, width, probes, budget)?;
        let (whole, mut before) = (sizes.iter().sum::<f64>(), 0.0);
        let shares = (1..sizes.len()).map(|cut| {
            before += sizes[cut - 1];
            (cut, before / whole)
        });
        let evenest = shares.min_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs()));
        Ok(evenest.map(|(cut, share)| Self { options, cut, takes_one, share }))
    }
}

/// Estimates of the nodes below each branch of the first true fork, which lies at `depth`.
///
/// Every machine must get the same, so this only adds, multiplies and divides.
fn branch_sizes(
    tree: &mut Cursor<&mut Dlx>,
    depth: usize,
    width: u32,
    probes: usize,
    budget: &mut Budget,
) -> Result<Vec<f64>, End> {
    let mut random = Random::new(0, 0);
    let mut size = |branch| {
        budget.spend(1)?;
        tree.root();
        (0..depth).for_each(|forced| _ = tree.child(forced, 0));
        let (mut node, mut depth) = (tree.child(depth, branch), depth);
        let (mut weight, mut nodes) = (1.0, 1.0);
        while let Node::Fork(width) = node
            && weight < MAX_WEIGHT
        {
            budget.spend(1)?;
            weight = MAX_WEIGHT.min(weight * f64::from(width));
            (nodes, depth) = (nodes + weight, depth + 1);
            node = tree.child(depth, random.below(width as usize) as u32);
        }
        Ok(nodes)
    };
    let each = probes / width as usize;
    (0..width)
        .map(|branch| (0..each).try_fold(1.0, |sum, _| size(branch).map(|size| sum + size)))
        .collect()
}

/// `matrix` `without` some options, and with a new item that demands `one_of` some others, or more.
/// Both lists are sorted.
fn restrict(matrix: &Matrix, without: &[OptionId], one_of: Option<&[OptionId]>) -> Matrix {
    let (primary, added) = (matrix.primary_count(), usize::from(one_of.is_some()));
    let mut part = Matrix::new(primary + added, matrix.item_count() - primary);
    let new_item = primary as Item;
    (0..new_item).for_each(|item| part.set_multiplicity(item, matrix.multiplicity(item)));
    if let Some(options) = one_of {
        part.set_multiplicity(new_item, Multiplicity { min: 1, max: options.len().max(1) as u32 });
    }
    let renumber = |&item: &Item| if item < new_item { item } else { item + added as Item };
    let mut items = Vec::new();
    for option in
        (0..matrix.option_count() as OptionId).filter(|o| without.binary_search(o).is_err())
    {
        items.clear();
        items.extend(matrix.items_of(option).iter().map(renumber));
        items.extend(
            one_of.and_then(|options| options.binary_search(&option).ok()).map(|_| new_item),
        );
        let copy = part.push_option(&items);
        for (entry, copy) in matrix.entries_of(option).zip(part.entries_of(copy)) {
            matrix.colour(entry).into_iter().for_each(|colour| part.set_colour(copy, colour));
        }
    }
    part
}
