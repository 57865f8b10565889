//! The pages to read: instructions, history and best times.

use sudoku_dlx::game::{Game, Standing, Status, Trend};

use super::Visit;
use crate::{
    console::printable,
    play::{frontend::Answer, page::Page, words},
};

/// How many of a standing's latest times are shown.
const LATEST_TIMES: usize = 4;

impl Visit<'_> {
    pub(super) fn show_instructions(&mut self) -> Answer<()> {
        let text = format!("{}\n{}", include_str!("rules.txt"), self.ui.controls());
        self.ui.show(&Page { title: "Instructions", text })
    }

    pub(super) fn show_history(&mut self) -> Answer<()> {
        let text = include_str!("history.txt").to_owned();
        self.ui.show(&Page { title: "A short history of Sudoku", text })
    }

    pub(super) fn show_best_times(&mut self) -> Answer<()> {
        let games = self.past_games();
        let mut lines = Vec::new();
        for standings in Standing::of(&games).chunk_by(|a, b| a.player == b.player) {
            lines.push(format!("# {}", printable(&standings[0].player)));
            lines.push(standing_row(["Puzzle", "Won", "Best", "Latest, newest last", "Trend"]));
            lines.extend(standings.iter().map(describe_standing));
            lines.push(String::new());
        }
        if lines.is_empty() {
            lines.push("No times yet. Finish a puzzle, and yours will be the first.\n".to_owned());
        }
        if !games.is_empty() {
            lines.push("# Past games".to_owned());
            lines.extend(games.iter().map(describe_past_game));
        }
        self.ui.show(&Page { title: "Best times", text: lines.join("\n") })
    }

    /// The games that are over, latest first.
    pub(super) fn past_games(&mut self) -> Vec<Game> {
        let games = self.shelf.games(self.ui).into_iter().map(|saved| saved.game);
        games.filter(|game| game.status() != Status::Playing).collect()
    }
}

fn standing_row([kind, won, best, latest, trend]: [&str; 5]) -> String {
    format!("  {kind:<14}{won:>4}{best:>9}   {latest:<25} {trend}").trim_end().to_owned()
}

fn describe_standing(standing: &Standing) -> String {
    let latest = &standing.times[standing.times.len().saturating_sub(LATEST_TIMES)..];
    let latest: Vec<_> = latest.iter().copied().map(words::clock).collect();
    standing_row([
        &words::kind(standing.level, standing.shape),
        &standing.times.len().to_string(),
        &words::clock(standing.best()),
        &latest.join(" "),
        standing.trend().map_or("", |trend| match trend {
            Trend::Faster => "improving",
            Trend::Steady => "steady",
            Trend::Slower => "slower",
        }),
    ])
}

fn describe_past_game(game: &Game) -> String {
    let result = match game.hints_taken() {
        _ if game.was_revealed() => "revealed".to_owned(),
        0 => "solved".to_owned(),
        hints => words::counted(hints as usize, "hint"),
    };
    format!(
        "  {:<14}{:>8}   {result:<10}{:<16}{}",
        words::kind(game.level(), game.shape()),
        words::clock(game.clock().elapsed()),
        words::age(game.last_played()),
        words::name(game),
    )
}
