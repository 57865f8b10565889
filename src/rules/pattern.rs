//! Regular expressions over digits, as automata with a state for each digit or class that they name.

use super::{
    Automaton,
    automaton::{Move, ensure_within_limits},
    constraint::Mask,
    fault::{Fault, ensure, ensure_digits},
};
use crate::{bits::members, grid::Shape, sort};

/// The most groups and repeats that may lie within each other.
const MAX_DEPTH: usize = 32;
/// The most characters.
const MAX_LEN: usize = 100_000;

enum Node {
    Digits(Mask),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    /// With the least and any most number of times.
    Repeat(Box<Node>, usize, Option<usize>),
}

/// The automaton that accepts what `pattern` matches in full, and the work that went into it.
pub(super) fn automaton(pattern: &str, shape: Shape) -> Result<(Automaton, usize), Fault> {
    ensure(
        pattern.len() <= MAX_LEN,
        format_args!("is too long: the limit is {MAX_LEN} characters"),
    )?;
    let mut parser = Parser { rest: pattern, shape };
    let node = parser.choice(0)?;
    ensure(parser.rest.is_empty(), "closes a bracket that is not open")?;
    let mut builder = Builder { state_count: 1, moves: Vec::new(), work: 0 };
    let ends = builder.follow(vec![0], &node)?;
    let mut accepts = vec![false; builder.state_count as usize];
    ends.into_iter().for_each(|state| accepts[state as usize] = true);
    let work = pattern.len() + builder.work + builder.moves.len();
    Ok((Automaton::of_parts(1, accepts, builder.moves)?, work))
}

struct Parser<'p> {
    rest: &'p str,
    shape: Shape,
}

impl Parser<'_> {
    fn take(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).inspect(|rest| self.rest = rest).is_some()
    }

    fn choice(&mut self, depth: usize) -> Result<Node, Fault> {
        let mut choices = Vec::new();
        loop {
            let mut parts = Vec::new();
            while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
                parts.push(self.repeated(depth)?);
            }
            choices.push(Node::Sequence(parts));
            if !self.take('|') {
                return Ok(Node::Choice(choices));
            }
        }
    }

    fn repeated(&mut self, mut depth: usize) -> Result<Node, Fault> {
        let deeper = |depth: usize| {
            ensure(depth < MAX_DEPTH, format_args!("is nested over {MAX_DEPTH} deep"))
                .map(|()| depth + 1)
        };
        let mut node = if self.take('(') {
            let inner = self.choice(deeper(depth)?)?;
            ensure(self.take(')'), "does not close a bracket")?;
            inner
        } else {
            Node::Digits(self.class()?)
        };
        while let Some((least, most)) = self.times()? {
            depth = deeper(depth)?;
            node = Node::Repeat(Box::new(node), least, most);
        }
        Ok(node)
    }

    fn times(&mut self) -> Result<Option<(usize, Option<usize>)>, Fault> {
        let signs = [('*', (0, None)), ('+', (1, None)), ('?', (0, Some(1)))];
        if !self.take('{') {
            return Ok(signs.into_iter().find(|&(sign, _)| self.take(sign)).map(|it| it.1));
        }
        let times = self.rest.split_once('}').and_then(|(inside, rest)| {
            self.rest = rest;
            let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
            let most = if most.is_empty() { None } else { Some(most.parse().ok()?) };
            Some((least.parse().ok()?, most)).filter(|&(it, _)| most.is_none_or(|most| it <= most))
        });
        times.map(Some).ok_or_else(|| "has a repeat that is not like {2}, {2,} or {2,4}".into())
    }

    fn class(&mut self) -> Result<Mask, Fault> {
        let all = self.shape.digits().bits() as Mask;
        if self.take('.') {
            return Ok(all);
        } else if !self.take('[') {
            return Ok(1 << self.digit()?);
        }
        let (is_negated, mut digits) = (self.take('^'), 0);
        while digits == 0 || !self.take(']') {
            let first = self.digit()?;
            let last = if self.take('-') { self.digit()? } else { first };
            ensure(first <= last, "has a range that runs backwards")?;
            (first..=last).for_each(|digit| digits |= 1 << digit);
        }
        Ok(if is_negated { all & !digits } else { digits })
    }

    /// The next digit, by its place from 0.
    fn digit(&mut self) -> Result<u32, Fault> {
        let sign = self.rest.chars().next().ok_or("ends too soon")?;
        self.take(sign);
        let number =
            sign.to_digit(36).ok_or_else(|| format!("has {sign:?} in place of a digit"))?;
        ensure_digits(&[number], self.shape)?;
        Ok(number - self.shape.numbers().start())
    }
}

struct Builder {
    state_count: u32,
    moves: Vec<Move>,
    /// Counts what adds no state too, such as a repeat of nothing.
    work: usize,
}

impl Builder {
    /// Lets `node` follow each of the states in `before`, and returns those in which it may end.
    fn follow(&mut self, before: Vec<u32>, node: &Node) -> Result<Vec<u32>, Fault> {
        self.work += before.len();
        ensure_within_limits(self.state_count as usize, self.moves.len().max(self.work))?;
        let mut ends = Vec::new();
        match node {
            &Node::Digits(digits) => {
                let to = self.state_count;
                for &from in &before {
                    let symbols = members(digits).map(|symbol| symbol as u8);
                    self.moves.extend(symbols.map(|symbol| Move { from, symbol, to }));
                }
                self.state_count += 1;
                ends.push(to);
            }
            Node::Sequence(parts) => {
                ends = parts.iter().try_fold(before, |states, part| self.follow(states, part))?;
            }
            Node::Choice(choices) => {
                for choice in choices {
                    ends.extend(self.follow(before.clone(), choice)?);
                }
            }
            &Node::Repeat(ref inner, least, most) => {
                let mut states = (0..least).try_fold(before, |it, _| self.follow(it, inner))?;
                ends.clone_from(&states);
                if most.is_none() {
                    ends.extend(self.follow_again_and_again(&states, inner)?);
                }
                for _ in least..most.unwrap_or(0) {
                    states = self.follow(states, inner)?;
                    ends.extend(&states);
                }
            }
        }
        Ok(Vec::from_iter(sort::set(ends)))
    }

    /// Does [`Builder::follow`] for one or more of `node`.
    fn follow_again_and_again(&mut self, before: &[u32], node: &Node) -> Result<Vec<u32>, Fault> {
        let first_move = self.moves.len();
        let ends = self.follow(before[..1].to_vec(), node)?;
        let own = self.moves[first_move..].iter().copied();
        let openings = Vec::from_iter(own.filter(|it| it.from == before[0]));
        for &from in before[1..].iter().chain(ends.iter().filter(|&&end| end != before[0])) {
            self.moves.extend(openings.iter().map(|&opening| Move { from, ..opening }));
            ensure_within_limits(0, self.moves.len())?;
        }
        Ok(ends)
    }
}
