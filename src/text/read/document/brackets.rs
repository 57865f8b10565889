//! JSON and source code: follows the brackets, and hands each value to its frame.

use super::{
    Events,
    frame::Frame,
    lexer::{self, Token},
};
use crate::text::read::{
    error::Cause,
    input::Text,
    label::Role,
    limits,
    symbol::{self, is_space},
};

#[derive(Default)]
pub(super) struct Brackets {
    frames: Vec<Frame>,
    /// The key whose value comes next.
    key: Vec<u8>,
    is_in_comment: bool,
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        !self.frames.is_empty()
    }

    pub fn is_in_object(&self) -> bool {
        self.frames.iter().any(|frame| frame.is_object)
    }

    /// Reads `text`, and returns how much: all, unless a cut may have split a token.
    pub fn feed(&mut self, text: &Text, is_cut: bool, events: &mut Events) -> usize {
        if self.follows_broken_line(text) {
            self.close(events);
        }
        let mut at = 0;
        while at < text.len() && !events.has_failed {
            if self.is_in_comment {
                let end = lexer::comment_end(text, at);
                (self.is_in_comment, at) = (end.is_none(), end.unwrap_or(text.len()));
                continue;
            }
            if !self.is_open() {
                let Some(start) = lexer::find_start(text, at) else { break };
                // The code before the data is its key, if it says anything about boards.
                let code = &text[at..start];
                self.key =
                    if Role::of_field(code) == Role::Unknown { Vec::new() } else { code.to_vec() };
                at = start;
            }
            let (token, end) = lexer::token(text, at);
            let next = symbol::skip(text, end, is_space);
            if is_cut && next == text.len() {
                return at;
            }
            let is_call =
                text.get(end).is_some_and(|&byte| symbol::is_opener(byte) || byte == b'!');
            match token {
                Token::Word(key) if matches!(text.get(next), Some(b':' | b'=')) => {
                    self.name(&text[key])
                }
                Token::Word(_) if is_call => {}
                token => self.take(token, text, at, events),
            }
            at = next;
        }
        text.len()
    }

    /// Whether `text` is the next record of JSON Lines, after one that was cut short.
    fn follows_broken_line(&self, text: &Text) -> bool {
        let (Some(root), Some(innermost)) = (self.frames.first(), self.frames.last()) else {
            return false;
        };
        let expects_value = !self.key.is_empty() || (innermost.awaits_item && !innermost.is_object);
        let starts_previous_line =
            root.place.column() == 1 && root.place.line() + 1 == text.line(0);
        text.starts_with(b"{\"") && root.is_object && starts_previous_line && !expects_value
    }

    fn name(&mut self, key: &[u8]) {
        self.key = key.to_vec();
        if let Some(frame) = self.frames.last_mut() {
            frame.is_object = true;
        }
    }

    fn take(&mut self, token: Token, text: &Text, at: usize, events: &mut Events) {
        let is_too_deep = self.frames.len() == limits::DEPTH;
        match (token, self.frames.last_mut()) {
            (Token::Open, _) if is_too_deep => events.error(Cause::TooDeep.at(&text.place(at))),
            (Token::Open, parent) => {
                let frame = Frame::open(
                    text.place(at),
                    std::mem::take(&mut self.key),
                    parent.as_deref(),
                    events,
                );
                self.frames.push(frame);
            }
            (Token::Close, _) => self.close_frame(events),
            (Token::Word(word), Some(frame)) if self.key.is_empty() => {
                frame.item(text, word, events)
            }
            (Token::Word(word), Some(frame)) => {
                frame.member(&std::mem::take(&mut self.key), text, word, events)
            }
            (Token::Comma, Some(frame)) => {
                if frame.awaits_item && !frame.is_object {
                    frame.item(text, at..at, events);
                }
                frame.awaits_item = true;
                self.key.clear();
            }
            (Token::Semicolon, Some(frame)) => frame.end_row(events),
            (Token::OpenComment, _) => self.is_in_comment = true,
            _ => {}
        }
    }

    fn close_frame(&mut self, events: &mut Events) {
        self.key.clear();
        if let Some(frame) = self.frames.pop() {
            frame.close(self.frames.last_mut(), events);
        }
    }

    /// Closes whatever is open, which is a fault.
    pub fn close(&mut self, events: &mut Events) {
        let Some(root) = self.frames.first() else { return };
        let (place, records, is_object) = (root.place.clone(), root.records, root.is_object);
        while self.is_open() {
            self.close_frame(events);
        }
        // One record that is cut short has been read or refused already.
        if !is_object || events.records() != records + 1 {
            events.error(Cause::Unclosed("bracket").at(&place));
        }
        self.is_in_comment = false;
    }
}
