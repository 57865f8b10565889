//! What the game says to the player.

use serde::Serialize;

/// A sentence or two for the player. It may quote a name or a file, so show it as text only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Message {
    /// Whether it is good news or bad.
    pub tone: Tone,
    /// The sentences.
    pub text: String,
}

/// Whether a [`Message`] is good news or bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tone {
    /// Neither.
    Neutral,
    /// Progress, or a win.
    Good,
    /// A refusal, a mistake or a warning.
    Bad,
}

impl Tone {
    /// A message in this tone that opens with a capital and ends with a stop, as errors do not.
    pub fn says(self, text: impl ToString) -> Message {
        let mut text = text.to_string();
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        if !text.ends_with(['.', '!', '?']) {
            text.push('.');
        }
        Message { tone: self, text }
    }
}
