//! Puts together what makes one record: a puzzle, its map and its solution. A bad record keeps
//! its place.

use std::{
    collections::VecDeque,
    mem::{replace, take},
};

use super::{
    ReadOptions,
    chars::*,
    column::{Column, Kind},
    item::{Claim, Event, Item, MOST_CLAIMS},
    label::Role,
    maps,
};
use crate::{
    grid::Board,
    text::{error::ReadError, variant::Document},
};

/// After this many solutions with no puzzle, the input is taken to be a file of solutions.
const MOST_EARLY: usize = 4;
/// No more stray lines than this wait to be judged.
const MOST_STRAYS: usize = 1024;

/// The file, an element or an indented block. A rule that is named in it covers its later boards.
#[derive(Default)]
struct Scope {
    depth: usize,
    claims: Vec<Claim>,
    /// The first setting above its boards. Where that comes again, the scope starts afresh.
    heading: Option<Vec<u8>>,
    has_board: bool,
}

#[derive(Default)]
pub struct Pairing {
    /// The records, and the echoes of those that were given out early.
    pub ready: VecDeque<Item>,
    /// The latest record, while its map or its solution may follow; or its echo, if it could not wait.
    held: Option<Item>,
    /// The givens of the latest record, unless it was bad, and its line.
    last: (Option<Board>, u64),
    /// Solutions that came before any puzzle. They are the records if no puzzle comes.
    early: Vec<Item>,
    /// Whether so many of them have come that they no longer wait for a puzzle.
    lists_solutions: bool,
    /// The lines since a one-line record that are bad records if such a list goes on after them.
    strays: Vec<ReadError>,
    /// The latest link among words, which may be the title of the next record.
    link: Option<ReadError>,
    /// What the labels and headings since the last board say about the next.
    role: Role,
    claims: Vec<Claim>,
    file: Scope,
    /// The scopes that are open within the file, outermost first.
    scopes: Vec<Scope>,
    /// Whether nothing has come since the latest board.
    is_adjacent: bool,
    /// Whether the latest record is of one line, and neither a title nor a blank line has followed.
    is_in_list: bool,
    /// Whether full boards are now under a heading such as `Answers`.
    in_solutions: bool,
    pub has_titles: bool,
    pub has_records: bool,
}

impl Pairing {
    pub fn push(&mut self, event: Event, options: &ReadOptions) {
        let is_adjacent = self.is_adjacent;
        self.is_adjacent &= matches!(event, Event::Setting(_) | Event::Open(_) | Event::Close(_));
        match event {
            Event::Item(item) => self.push_item(*item, options),
            Event::Rule(claim, may_lead) => self.rule(claim, may_lead, is_adjacent),
            Event::Setting(name) => self.setting(name),
            Event::Open(depth) => {
                self.close(depth);
                self.scopes.push(Scope { depth, ..Scope::default() });
            }
            Event::Close(depth) => self.close(depth),
            Event::Blank => self.is_in_list = false,
            Event::Label(role) => self.label(role),
            Event::Stray(error) | Event::Link(error) if self.is_in_list && !self.has_titles => {
                self.strays.push(error);
                if self.strays.len() == MOST_STRAYS {
                    self.release();
                }
            }
            Event::Link(error) => {
                self.link.replace(error).into_iter().for_each(|own| self.refuse(own))
            }
            Event::Stray(_) => self.push(Event::Title(Role::Unknown), options),
            Event::Title(role) => {
                self.label(role);
                (self.has_titles, self.is_in_list, self.strays) = (true, false, Vec::new());
            }
        }
    }

    fn rule(&mut self, claim: Claim, may_lead: bool, is_adjacent: bool) {
        let add = |claims: &mut Vec<Claim>| {
            claims.extend((claims.len() <= MOST_CLAIMS).then(|| claim.clone()))
        };
        // A flag is no title, so with no puzzle to follow it leads one.
        let leads = may_lead || claim.value.is_among("true yes");
        match (self.scopes.last_mut(), &mut self.held) {
            (Some(scope), held) => {
                add(&mut scope.claims);
                if let Some(held) = held.as_mut().filter(|_| scope.has_board) {
                    add(&mut held.beside.claims);
                }
            }
            _ if leads && !self.file.has_board => add(&mut self.file.claims),
            (_, Some(held)) if is_adjacent || !may_lead => add(&mut held.beside.claims),
            _ if leads => add(&mut self.claims),
            _ => {}
        }
    }

    fn setting(&mut self, name: Vec<u8>) {
        let scope = self.scopes.last_mut().unwrap_or(&mut self.file);
        if !scope.has_board {
            scope.heading.get_or_insert(name);
        } else if scope.heading.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(&name)) {
            (scope.claims, scope.has_board) = (Vec::new(), false);
        }
    }

    /// Ends the scopes from `depth` on. One with no board, such as `<meta>`, speaks for its parent.
    fn close(&mut self, depth: usize) {
        while let Some(scope) = self.scopes.pop_if(|own| own.depth >= depth) {
            if !scope.has_board {
                scope.heading.into_iter().for_each(|name| self.setting(name));
                for claim in scope.claims {
                    let is_variant = Column::of(&claim.name).kind == Kind::Variant;
                    self.rule(claim, is_variant || !self.file.has_board, false);
                }
            }
        }
    }

    fn label(&mut self, role: Role) {
        // Under `Answers`, each answer may still be headed `Puzzle 1`.
        if role != Role::Unknown && self.role != Role::Solutions {
            self.role = role;
        }
    }

    pub fn push_item(&mut self, mut item: Item, options: &ReadOptions) {
        self.label(item.role);
        let is_open = !item.beside.is_closed;
        let role = Some(take(&mut self.role)).filter(|_| is_open).unwrap_or(item.role);
        item.beside.claims.append(&mut self.claims);
        self.is_adjacent = true;
        if let Some(held) = self.held.as_mut().filter(|held| !held.is_cells) {
            // After a variant, a heading such as `Thermo:` is the title of a board just below it.
            held.beside.claims.pop_if(|own| own.value.is_empty() && own.line + 1 == item.line);
        }
        self.in_solutions = (self.in_solutions && is_open) || role == Role::Solutions;
        let extends_last = item.extends(self.last.0.as_ref());
        let shares_line =
            self.last.1 == item.line && !self.last.0.as_ref().is_some_and(Board::is_full);
        let lacks_solution =
            self.held.as_ref().is_some_and(|own| own.is_ok() && own.beside.solution.is_none());
        let follows_irregular = self.held.as_ref().and_then(Item::irregular_shape).is_some();
        let is_aside = match (role, item.givens()) {
            // Its digits cannot tell whether it is a solution.
            (Role::Solution, _) if follows_irregular && item.is_cells => true,
            // A line such as `no solution` is no bad record under that label.
            (Role::Solution, None) => {
                lacks_solution && (options.keeps_solutions || !item.is_cells && item.one_line)
            }
            (Role::State, givens) => givens.is_some(),
            (Role::Solution | Role::Solutions, Some(own)) => {
                own.is_full() || own.clue_count() == 0 || extends_last
            }
            _ => {
                item.is_full()
                    && (self.in_solutions
                        || ((role == Role::Mention || shares_line) && extends_last))
            }
        };
        if !is_aside || self.held.is_none() {
            for scope in self.scopes.iter_mut().chain([&mut self.file]) {
                item.beside.claims.extend_from_slice(&scope.claims);
                scope.has_board = true;
            }
        }
        let may_pair = is_open && role != Role::Solution;
        if let Some(held) =
            self.held.take_if(|held| may_pair && maps::are_halves(held, &item, is_aside))
        {
            let whole = match held.beside.is_echo {
                true => Item::late(item.line),
                false => maps::combine(held, item, options),
            };
            self.last.0 = self.held.insert(whole).givens().cloned();
        } else if !is_aside {
            self.accept(item);
        } else if let Some(held) = &mut self.held {
            // In a section of answers, only its digits tell whose solution a board is.
            if role != Role::State
                && (!self.in_solutions || extends_last)
                && (item.is_ok() || item.is_cells)
            {
                // A rule that is named beside a solution is its puzzle's.
                let (line, claims) = (item.line, &mut held.beside.claims);
                claims.extend(item.beside.claims.drain(..).map(|own| Claim { line, ..own }));
                claims.truncate(MOST_CLAIMS + 1);
                let is_used = |own: &Document| options.keeps_solutions || own.untyped.is_some();
                if held.beside.is_echo && lacks_solution && held.content.as_ref().is_ok_and(is_used)
                {
                    *held = Item::late(item.line);
                } else {
                    held.state_solution(item);
                }
            }
        } else if !self.has_records {
            self.early.push(item);
            self.lists_solutions |= self.early.len() > MOST_EARLY;
            if self.lists_solutions {
                self.ready.extend(self.early.drain(..));
            }
        }
    }

    fn accept(&mut self, mut item: Item) {
        let early = take(&mut self.early).into_iter().find(|own| own.extends(item.givens()));
        early.into_iter().for_each(|solution| item.state_solution(solution));
        if !(self.is_in_list && item.one_line) {
            self.has_titles |= !take(&mut self.strays).is_empty();
        }
        self.link.take_if(|_| item.is_ok());
        self.release();
        self.last = (item.givens().cloned(), item.line);
        (self.is_in_list, self.in_solutions, self.has_records) = (item.one_line, false, true);
        if item.beside.is_closed { self.ready.push_back(item) } else { self.held = Some(item) }
    }

    fn refuse(&mut self, error: ReadError) {
        self.ready.extend(self.held.take());
        self.ready.push_back(Item::new(Err(error), &[]));
        self.has_records = true;
    }

    /// Whether an ordinary puzzle that came next would be a record, and change no other.
    pub fn is_at_rest(&self) -> bool {
        let is_open = |held: &Item| held.is_map() || !held.beside.claims.is_empty();
        let is_waiting = !self.strays.is_empty() || self.held.as_ref().is_some_and(is_open);
        let is_covered = self.scopes.iter().chain([&self.file]).any(|own| !own.claims.is_empty());
        !self.role.is_aside()
            && self.claims.is_empty()
            && !is_covered
            && !self.in_solutions
            && !is_waiting
    }

    /// The writer has stopped after a whole line, and may be waiting for the answer to it.
    pub fn pause(&mut self, options: &ReadOptions) {
        let is_whole = self.claims.is_empty() && !options.keeps_solutions;
        if is_whole && self.held.as_ref().is_some_and(|held| held.one_line) {
            self.give_early();
        }
    }

    /// The writer has been silent for a while, and may be waiting for any answer.
    pub fn silence(&mut self) {
        self.give_early();
        self.refuse_strays();
    }

    /// Gives out the held record, to which further lines may still turn out to belong.
    fn give_early(&mut self) {
        if let Some(held) = self.held.as_mut().filter(|held| !held.beside.is_echo) {
            let echo = held.echo();
            self.ready.push_back(replace(held, echo));
        }
    }

    fn refuse_strays(&mut self) {
        take(&mut self.strays).into_iter().chain(self.link.take()).for_each(|own| self.refuse(own));
    }

    /// Stops waiting for what further lines may say about the last records.
    fn release(&mut self) {
        self.ready.extend(self.held.take());
        self.refuse_strays();
    }

    pub fn finish(&mut self) {
        self.close(0);
        if !self.file.has_board {
            self.claims.append(&mut self.file.claims);
        }
        if let Some(held) = &mut self.held {
            held.beside.claims.append(&mut self.claims);
        }
        self.release();
        self.has_records |= self.lists_solutions || !self.early.is_empty();
        self.ready.extend(self.early.drain(..));
    }
}
