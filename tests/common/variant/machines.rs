//! Regular expressions and state machines, and the Base64 in which they are written.

use super::*;

/// A bit of a key whose characters have their lowest bits first.
pub(super) fn has_bit(key: &str, bit: usize) -> bool {
    BASE64.find(key.chars().nth(bit / 6).unwrap_or('A')).unwrap() >> (bit % 6) & 1 == 1
}

/// The whole bytes of a key, as a text of 0s and 1s.
fn bits(key: &str) -> String {
    let key = key.trim_end_matches('=');
    let bits = String::from_iter(key.chars().map(|it| format!("{:06b}", BASE64.find(it).unwrap())));
    bits[..bits.len() / 8 * 8].into()
}

/// The depth of the round brackets before each sign.
fn depths(pattern: &str) -> impl Iterator<Item = (usize, char, i32)> {
    pattern.char_indices().scan(0, |depth, (at, sign)| {
        *depth -= i32::from(sign == ')');
        let before = *depth;
        *depth += i32::from(sign == '(');
        Some((at, sign, before))
    })
}

/// Whether `pattern` matches all of `v`, by taking it apart from its end and trying every cut.
fn matches(pattern: &str, v: &[i64]) -> bool {
    let last_outer = |wanted| depths(pattern).filter(|it| (it.1, it.2) == (wanted, 0)).last();
    if let Some((at, ..)) = last_outer('|') {
        return matches(&pattern[..at], v) || matches(&pattern[at + 1..], v);
    }
    let mut atom = pattern.trim_end_matches(['*', '+', '?']);
    while atom.ends_with('}') {
        atom = atom[..atom.rfind('{').unwrap()].trim_end_matches(['*', '+', '?']);
    }
    let start = match atom.chars().last() {
        None => return v.is_empty(),
        Some(')') => last_outer('(').unwrap().0,
        Some(']') => atom.rfind('[').unwrap(),
        Some(_) => atom.len() - 1,
    };
    if start > 0 {
        let (head, tail) = pattern.split_at(start);
        return (0..=v.len()).any(|k| matches(tail, &v[k..]) && matches(head, &v[..k]));
    }
    let (inner, last) = pattern.split_at(pattern.len() - 1);
    match last {
        "*" => repeats(inner, 0, usize::MAX, v),
        "+" => repeats(inner, 1, usize::MAX, v),
        "?" => repeats(inner, 0, 1, v),
        "}" => {
            let (inner, times) = inner.rsplit_once('{').unwrap();
            let (least, most) = times.split_once(',').unwrap_or((times, times));
            repeats(inner, number(least) as usize, most.parse().unwrap_or(usize::MAX), v)
        }
        ")" => matches(&inner[1..], v),
        "." => v.len() == 1,
        "]" => v.len() == 1 && is_in_class(&inner[1..], v[0]),
        _ => v.len() == 1 && is_in_class(last, v[0]),
    }
}

fn repeats(inner: &str, least: usize, most: usize, v: &[i64]) -> bool {
    if v.is_empty() {
        return least == 0 || matches(inner, v);
    }
    let rest = |k| repeats(inner, least.saturating_sub(1), most - 1, &v[k..]);
    most > 0 && (1..=v.len()).any(|k| matches(inner, &v[..k]) && rest(k))
}

fn is_in_class(class: &str, digit: i64) -> bool {
    let own = char::from_digit(digit as u32, 36).unwrap() as u8;
    let is_in_range = |signs: &[u8]| signs[1] == b'-' && (signs[0]..=signs[2]).contains(&own);
    let is_listed = class.contains(char::from(own)) || class.as_bytes().windows(3).any(is_in_range);
    is_listed != class.starts_with('^')
}

struct Machine {
    start_count: usize,
    accepting: Vec<usize>,
    /// For each state, its symbols and where they lead.
    steps: Vec<Vec<(usize, usize)>>,
}

impl Machine {
    fn new(key: &str) -> Self {
        let (bits, mut at) = (bits(key), 0);
        let mut take = |count: usize| {
            at += count;
            bits.get(at - count..at).map(|field| usize::from_str_radix(field, 2).unwrap_or(0))
        };
        let [format, state_bits, symbols] = [2, 4, 4].map(|count| take(count).unwrap());
        let (state_bits, symbols) = (state_bits + 1, symbols + 1);
        let [start_count, others] = [state_bits; 2].map(|count| take(count).unwrap());
        let starts = take(start_count).unwrap();
        let accepts = |&state: &usize| state >= start_count || starts >> state & 1 == 1;
        let accepting = (0..start_count + others).filter(accepts).collect();
        let head_bits = if format == 0 { take(4).unwrap() } else { symbols };
        let symbol_bits = symbols.next_power_of_two().ilog2() as usize;
        let mut steps = Vec::new();
        while let Some(head) = take(head_bits).filter(|_| head_bits > 0) {
            steps.push(match format {
                0 => (0..head)
                    .map(|_| (take(symbol_bits).unwrap(), take(state_bits).unwrap()))
                    .collect(),
                _ => (0..symbols)
                    .filter(|symbol| head >> symbol & 1 == 1)
                    .map(|symbol| (symbol, take(state_bits).unwrap()))
                    .collect(),
            });
        }
        Self { start_count, accepting, steps }
    }

    fn accepts_from(&self, state: usize, symbols: &[usize]) -> bool {
        let Some((&first, rest)) = symbols.split_first() else {
            return self.accepting.contains(&state);
        };
        let mut steps = self.steps.get(state).into_iter().flatten();
        steps.any(|&(symbol, next)| symbol == first && self.accepts_from(next, rest))
    }
}

impl Judge {
    /// Returns whether it is a `Regex` or an `NFA`.
    pub(super) fn add_machine(&mut self, item: &Item<'_>) -> bool {
        let ("Regex" | "NFA", [key, rest @ ..]) = (item.name, &item.arguments[..]) else {
            return false;
        };
        let lines = rest.split(|text| text.is_empty() || text.starts_with('_'));
        for line in lines.filter(|line| !line.is_empty()) {
            if item.name == "Regex" {
                let bits = bits(key);
                let sign =
                    |at: usize| char::from(u8::from_str_radix(&bits[at..at + 8], 2).unwrap());
                let pattern = String::from_iter((0..bits.len()).step_by(8).map(sign));
                self.test(&self.cells(line), move |v| matches(&pattern, v));
                continue;
            }
            let segments = Vec::from_iter(line.split(|&text| text == "-").map(|it| self.cells(it)));
            let (machine, first, size) = (Machine::new(key), self.layout.first, self.layout.size);
            self.test_lists(&segments, move |v| {
                let symbols = |v: &&[i64]| Vec::from_iter(v.iter().map(|it| (it - first) as usize));
                let symbols = Vec::from_iter(v.iter().map(symbols)).join(&size);
                (0..machine.start_count).any(|state| machine.accepts_from(state, &symbols))
            });
        }
        true
    }
}
