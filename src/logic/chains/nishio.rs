//! Nishio: an assumption about one digit leaves no way to place the rest of that digit.

use super::{Rules, lanes::Lanes, meeting::Shortest, sweep::Sweep, tracer::Tracer, web::Web};
use crate::{
    cover::{End, Limits},
    logic::{Position, Step, Technique, ladder::check, position::Tick},
};

/// The contradiction on one digit that has the fewest nodes.
pub fn find(position: &Position, since: Tick, limits: &Limits) -> Result<Option<Step>, End> {
    let web = Web::of_digits(position, position.changed_digits(since));
    let mut assumptions = Vec::new();
    for mut sweep in Sweep::all(&web, Rules::NISHIO, true) {
        check(limits)?;
        sweep.follow_truths();
        while sweep.follow_falsehoods() {
            sweep.follow_truths();
        }
        let failed = sweep.clashes().fold(Lanes::NONE, |all, lanes| all | lanes);
        for number in failed.iter().map(|lane| sweep.batch.start + lane) {
            assumptions.push(web.candidates[number]);
            // Assuming the other of a pair false comes to the same, perhaps by a shorter way.
            let partners = web.partners(number, Rules::NISHIO);
            assumptions.extend(partners.map(|partner| web.candidates[partner].opposite()));
        }
    }
    if assumptions.is_empty() {
        return Ok(None);
    }
    assumptions.sort_unstable_by_key(|fact| fact.rank());
    let (mut tracer, mut shortest) =
        (Tracer::new(position, Rules::NISHIO), Shortest::new(position));
    for assumption in assumptions {
        check(limits)?;
        shortest.try_contradiction(tracer.follow(assumption), Technique::Nishio);
    }
    Ok(shortest.into_step())
}
