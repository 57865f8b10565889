//! Adds up the counts of a problem's parts, if they are all there, and once each.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::Part;

/// So many runs of missing parts are named, and so many other faults.
const MAX_NAMED: usize = 20;

/// The count of one part.
#[derive(Clone, Debug)]
pub struct PartCount {
    /// Where it was read, for messages.
    pub source: String,
    /// The [hash](super::Problem::division_hash) of the problem and the way that it is divided.
    pub problem: String,
    pub part: Part,
    /// `None` if the count did not come to its end.
    pub solutions: Option<BigUint>,
}

/// The number of all solutions, or else a sentence for each fault.
pub fn merge(counts: &[PartCount]) -> Result<BigUint, Vec<String>> {
    let mut divisions = BTreeMap::<_, Vec<&PartCount>>::new();
    counts
        .iter()
        .for_each(|it| divisions.entry((&it.problem, it.part.total())).or_default().push(it));
    let division = |count: &PartCount| divisions[&(&count.problem, count.part.total())].len();
    // The problem that was meant is that of most counts, and then that of the first.
    let meant = counts.iter().rev().max_by_key(|count| division(count));
    let meant = meant.ok_or_else(|| vec!["there is no count to add up".to_owned()])?;
    let (total, mut seen, mut faults) = (meant.part.total(), BTreeMap::new(), Vec::new());
    for PartCount { source, problem, part, solutions } in counts {
        if *problem != meant.problem || part.total() != total {
            let other = &meant.source;
            faults.push(format!("{source}: part {part} is foreign: it is of another problem, or another division, than {other}"));
        } else if let Some(first) = seen.insert(part.number(), source) {
            faults.push(format!("{source}: part {part} is repeated: it is also at {first}"));
        } else if solutions.is_none() {
            faults.push(format!("{source}: part {part} is unfinished"));
        }
    }
    shorten(&mut faults, "faults");
    let ends = Vec::from_iter([0].into_iter().chain(seen.into_keys()).chain([total + 1]));
    let mut missing = Vec::from_iter(ends.windows(2).filter_map(|pair| {
        match (pair[0] + 1, pair[1] - 1) {
            (first, last) if first == last => Some(format!("part {first}/{total} is missing")),
            (first, last) => (first < last)
                .then(|| format!("parts {first}/{total} to {last}/{total} are missing")),
        }
    }));
    shorten(&mut missing, "runs of missing parts");
    faults.append(&mut missing);
    if faults.is_empty() {
        Ok(counts.iter().flat_map(|count| &count.solutions).sum())
    } else {
        Err(faults)
    }
}

fn shorten(faults: &mut Vec<String>, what: &str) {
    if faults.len() > MAX_NAMED + 1 {
        let more = faults.drain(MAX_NAMED..).count();
        faults.push(format!("there are {more} more {what}"));
    }
}
