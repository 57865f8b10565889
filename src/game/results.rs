//! Results in words: how a game ended, lists of games, and the table of best times.

use std::{cmp::Reverse, time::Duration};

use serde::Serialize;

use super::{
    Game, Message, Status, Tone,
    clock::milliseconds,
    words::{self, counted},
};
use crate::{grid::Shape, logic::Level, sort};

/// How many of a standing's latest times are shown.
const LATEST_TIMES: usize = 4;
/// How many of the latest games a trend sets against as many before them.
const TREND_WINDOW: usize = 3;
/// A change of less than this share is no trend.
const STEADY_WITHIN: f64 = 0.05;

/// One game as a line of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Summary {
    /// The player's name, cut short if it is long.
    pub player: String,
    /// The [kind](Game::kind) of puzzle.
    pub kind: String,
    /// The time on the clock, such as `4:07`.
    pub time: String,
    /// `41 to go`, `solved`, `2 hints` or `revealed`.
    pub progress: String,
    /// When it was last played, such as `2 days ago`.
    pub age: String,
}

/// The records that some games make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BestTimes {
    /// A line for each player and kind of puzzle. One player's lines are together.
    pub standings: Vec<BestTime>,
    /// The games that are over, latest first.
    pub past: Vec<Summary>,
}

/// One player's wins at one level, size and variant. Only puzzles solved without a hint or a look at
/// the solution count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct BestTime {
    /// The player's name.
    pub player: String,
    /// The [kind](Game::kind) of puzzle.
    pub kind: String,
    /// How many games count.
    pub won: usize,
    /// The shortest time.
    pub best: String,
    /// The last few times, oldest first.
    pub latest: Vec<String>,
    /// `improving`, `steady` or `slower`, once there are two times.
    pub trend: Option<&'static str>,
}

impl Summary {
    /// The line for `game`.
    pub fn of(game: &Game) -> Self {
        let progress = match game.hints_taken() {
            _ if game.status() == Status::Playing => format!("{} to go", game.to_go()),
            _ if game.was_revealed() => "revealed".to_owned(),
            0 => "solved".to_owned(),
            hints => counted(hints as usize, "hint"),
        };
        Self {
            player: game.short_name(),
            kind: game.kind(),
            time: words::clock(game.clock().elapsed()),
            progress,
            age: words::age(game.last_played()),
        }
    }
}

impl BestTimes {
    /// The records of `games`, which may come in any order and need not be over.
    pub fn of<'a>(games: impl IntoIterator<Item = &'a Game>) -> Self {
        let mut past: Vec<_> =
            games.into_iter().filter(|game| game.status() != Status::Playing).collect();
        sort::by_key(&mut past, |game| Reverse(game.last_played()));
        let mut wins = Vec::from_iter(past.iter().rev().copied().filter(|game| game.is_ranked()));
        sort::by_key(&mut wins, |game| game.class());
        Self {
            standings: wins.chunk_by(|a, b| a.class() == b.class()).map(BestTime::of).collect(),
            past: past.into_iter().map(Summary::of).collect(),
        }
    }
}

impl BestTime {
    /// The line for some `wins` of one class, oldest first.
    fn of(wins: &[&Game]) -> Self {
        let times = Vec::from_iter(wins.iter().map(|game| game.clock().elapsed()));
        let latest = &times[times.len().saturating_sub(LATEST_TIMES)..];
        Self {
            player: wins[0].player().to_owned(),
            kind: wins[0].kind(),
            won: wins.len(),
            best: words::clock(times.iter().copied().min().unwrap_or_default()),
            latest: latest.iter().copied().map(words::clock).collect(),
            trend: trend(&times),
        }
    }
}

/// How the latest `times` compare with those before them, once there are two.
fn trend(times: &[Duration]) -> Option<&'static str> {
    let window = Some(TREND_WINDOW.min(times.len() / 2)).filter(|&games| games > 0)?;
    let total = |times: &[Duration]| times.iter().map(Duration::as_secs_f64).sum::<f64>();
    let mut totals = times.rchunks(window).map(total);
    let (latest, earlier) = (totals.next()?, totals.next()?);
    Some(if (latest - earlier).abs() <= earlier * STEADY_WITHIN {
        "steady"
    } else if latest < earlier {
        "improving"
    } else {
        "slower"
    })
}

impl Game {
    /// What to say once the game is solved: the time, and how it ranks among the `saved` games.
    /// This game's own save may be one of them.
    pub fn result<'a>(&self, saved: impl IntoIterator<Item = &'a Game>) -> Message {
        let help = match self.hints_taken() {
            _ if self.moves().is_empty() => {
                return Tone::Good.says("This board is already full, and correct");
            }
            0 => String::new(),
            hints => format!(" with {}", counted(hints as usize, "hint")),
        };
        let (time, player) = (words::clock(self.clock().elapsed()), self.short_name());
        let ranking = self.ranking(saved);
        Tone::Good.says(format!(
            "Solved in {time}{help}, and all correct. Well done, {player}! {ranking}"
        ))
    }

    /// Whether it was won with no help.
    fn is_ranked(&self) -> bool {
        let is_unaided = !self.was_revealed() && self.hints_taken() == 0;
        self.status() == Status::Solved && is_unaided && !self.moves().is_empty()
    }

    /// What games have in common if their times are compared.
    fn class(&self) -> (&str, Vec<&'static str>, usize, Shape, Option<Level>) {
        (
            self.player(),
            self.rules().variant_names(),
            self.shape().size(),
            self.shape(),
            self.level(),
        )
    }

    fn ranking<'a>(&self, saved: impl IntoIterator<Item = &'a Game>) -> String {
        // Saved times are cut to the millisecond.
        let time = |game: &Game| milliseconds(game.clock().elapsed());
        let is_rival = |game: &&Game| game.is_ranked() && game.class() == self.class();
        let mut rivals = Vec::from_iter(saved.into_iter().filter(is_rival));
        // Only one of the saves with this time and these moves is the game's own.
        let is_same = |game: &&Game| time(game) == time(self) && game.moves() == self.moves();
        if let Some(own) = rivals.iter().position(is_same) {
            rivals.swap_remove(own);
        }
        let best = rivals.iter().map(|game| game.clock().elapsed()).min();
        let kind = self.kind();
        match best {
            _ if self.was_revealed() => "You saw the solution, so the time is not ranked.".into(),
            _ if self.hints_taken() > 0 => "A time with hints is not ranked.".into(),
            None => format!("That is your first {kind}."),
            Some(best) if milliseconds(best) > time(self) => {
                format!("That is your new best time for {kind}!")
            }
            Some(best) => format!("Your best for {kind} is {}.", words::clock(best)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trend_sets_the_latest_games_against_those_before() {
        let of = |seconds: &[u64]| {
            trend(&Vec::from_iter(seconds.iter().copied().map(Duration::from_secs)))
        };
        assert_eq!(of(&[300]), None);
        assert_eq!(of(&[300, 200]), Some("improving"));
        assert_eq!(of(&[900, 300, 305]), Some("steady"));
        assert_eq!(of(&[9000, 100, 100, 100, 200, 200, 90]), Some("slower"));
    }
}
