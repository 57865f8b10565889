//! Which puzzles can be rated, explained, printed and played. Any can be solved, counted and checked.

use super::{Puzzle, Rule, Rules};
use crate::grid::Shape;

/// Something that not every puzzle allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// Finding how hard it is for a person.
    Rating,
    /// Putting each step of its solution in words.
    Explaining,
    /// Drawing it on a page, with its rules.
    Printing,
    /// A game.
    Playing,
}

/// A [`Task`] cannot take a puzzle. It displays the rule or the board at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a puzzle {obstacle} cannot be {}{reason}", task.participle())]
pub struct Unsupported {
    task: Task,
    obstacle: String,
    reason: &'static str,
}

impl Task {
    fn participle(self) -> &'static str {
        match self {
            Self::Rating => "rated",
            Self::Explaining => "explained",
            Self::Printing => "printed",
            Self::Playing => "played",
        }
    }
}

impl Puzzle {
    /// Whether `task` can take this puzzle's board and rules.
    #[inline]
    pub fn supports(&self, task: Task) -> Result<(), Unsupported> {
        if self.is_classic() { Ok(()) } else { supports(&self.rules(), task) }
    }
}

fn supports(rules: &Rules, task: Task) -> Result<(), Unsupported> {
    let shape = rules.shape();
    let refuse = |obstacle, reason| Err(Unsupported { task, obstacle, reason });
    let with = |rule: &Rule| format!("with a {}", rule.name());
    let is_for_players = matches!(task, Task::Printing | Task::Playing);
    let suits_board = match task {
        Task::Rating | Task::Explaining => has_only_houses(shape),
        Task::Printing => true,
        Task::Playing => shape.is_regular() || shape == Shape::SAMURAI,
    };
    if let Some(rule) = rules.rule_with_extras() {
        refuse(with(rule), ", as that adds cells beside the board")
    } else if !suits_board {
        refuse(format!("on a {}", shape.title()), "")
    } else if let Some(rule) = wordless(rules.list()).filter(|_| is_for_players) {
        refuse(with(rule), ", as that has no name by which to tell it to a player")
    } else {
        Ok(())
    }
}

/// Whether each row, column and box holds every digit. The techniques would overlook any other.
fn has_only_houses(shape: Shape) -> bool {
    shape.has_lines()
        && (shape.is_regular() || shape.size() >= Shape::MIN_SIZE)
        && (shape.has_gaps() || [shape.rows(), shape.columns()] == [shape.size(); 2])
        && shape.region_size() == shape.size()
}

/// The first rule that cannot be put in words, at any depth.
fn wordless(rules: &[Rule]) -> Option<&Rule> {
    rules.iter().find_map(|rule| match rule {
        Rule::Machine(machine) if machine.name.trim().is_empty() => Some(rule),
        Rule::Or(choice) => choice.0.iter().find_map(|branch| wordless(branch)),
        _ => None,
    })
}
