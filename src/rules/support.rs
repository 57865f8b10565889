//! Which puzzles can be rated, explained, printed and played. Any can be solved, counted and checked.

use super::{Puzzle, Rule, Rules};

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
    let refuse = |rule: &Rule, reason| {
        Err(Unsupported { task, obstacle: format!("with a {}", rule.name()), reason })
    };
    if let Some(rule) = rules.rule_with_extras() {
        return refuse(rule, ", as that has cells beside the board");
    } else if !rules.shape().is_regular() {
        let obstacle = format!("on a {}", rules.shape().title());
        return Err(Unsupported { task, obstacle, reason: "" });
    }
    Ok(())
}
