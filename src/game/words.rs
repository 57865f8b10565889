//! The phrases of the game's messages, for front ends that add messages of their own.

use std::{
    fmt::Display,
    time::{Duration, SystemTime},
};

use super::clock;
pub use crate::grid::words::counted;
use crate::{grid::Shape, logic::Level, rules::Variant};

/// `4:07`, or `1:04:07` from an hour up.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// `just now`, `5 minutes ago`, and so on.
pub(super) fn age(then: SystemTime) -> String {
    const UNITS: [(u64, &str); 4] =
        [(365 * 86_400, "year"), (86_400, "day"), (3600, "hour"), (60, "minute")];
    let seconds = clock::now().duration_since(then).unwrap_or_default().as_secs();
    match UNITS.into_iter().find(|&(length, _)| seconds >= length) {
        Some((length, unit)) => format!("{} ago", counted((seconds / length) as usize, unit)),
        None => "just now".to_owned(),
    }
}

/// `A1`, `A1 and B2`, `A1, B2 and C3`.
pub fn listed(items: impl IntoIterator<Item: Display>) -> String {
    crate::grid::words::all(items)
}

/// `easy 9x9`, `hard 9x9 killer`, or `custom 9x9` for a puzzle that the player brought.
pub(super) fn kind(level: Option<Level>, shape: Shape, variants: &[&str]) -> String {
    let size =
        if variants == [Variant::Samurai.name()] { String::new() } else { format!("{shape} ") };
    let kind = format!("{} {size}{}", level.map_or("custom", Level::name), variants.join(" + "));
    kind.trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_as_on_a_clock() {
        assert_eq!(clock(Duration::from_millis(59_999)), "0:59");
        assert_eq!(clock(Duration::from_secs(3847)), "1:04:07");
        assert_eq!(age(SystemTime::now() - Duration::from_secs(7300)), "2 hours ago");
        assert_eq!(age(SystemTime::now() + Duration::from_secs(7300)), "just now");
    }
}
