//! Puts the functions of a module in an order that compresses well.
//!
//! gzip looks back only 32 KB, and the instances of one generic function are nearly alike. So each
//! function is followed by the one that shares most with those just before it.

use std::collections::HashMap;

use anyhow::Result;
use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// Functions are compared by their runs of this many bytes.
const RUN: usize = 6;
/// A run that more functions have says little about any.
const MOST_OWNERS: usize = 64;
/// What was shared counts half after a function of this many bytes.
const MEMORY: f32 = 15_000.0;
/// Added to each length, so that the shortest functions do not always come first.
const PADDING: usize = 50;

/// The same module, with its functions in that order.
pub fn reordered(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imports, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imports += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(&wasm[body.range()]),
            _ => {}
        }
    }
    let order = order(&bodies);
    let mut indices = Vec::from_iter(0..(imports + order.len()) as u32);
    for (place, &function) in order.iter().enumerate() {
        indices[imports + function] = (imports + place) as u32;
    }
    let mut module = Module::new();
    Reordering { order, indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

fn order(bodies: &[&[u8]]) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let (mut owners, mut runs_of) = (Vec::<Vec<usize>>::new(), vec![Vec::new(); bodies.len()]);
    for (function, body) in bodies.iter().enumerate() {
        for run in body.windows(RUN) {
            let run = *numbers.entry(run).or_insert(owners.len());
            owners.resize_with(numbers.len(), Vec::new);
            if owners[run].last() != Some(&function) {
                owners[run].push(function);
                runs_of[function].push(run);
            }
        }
    }
    let (mut left, mut order) = (Vec::from_iter(0..bodies.len()), Vec::new());
    let (mut shared, mut next) = (vec![0.0_f32; bodies.len()], 0);
    while !left.is_empty() {
        let function = left.remove(next);
        order.push(function);
        let sharers = runs_of[function].iter().map(|&run| &owners[run]);
        for sharers in sharers.filter(|it| it.len() <= MOST_OWNERS) {
            sharers.iter().for_each(|&other| shared[other] += 1.0 / sharers.len() as f32);
        }
        let mut best = -1.0;
        for (place, &other) in left.iter().enumerate() {
            let score = shared[other] / (bodies[other].len() + PADDING) as f32;
            if score > best {
                (best, next) = (score, place);
            }
        }
        let length = left.get(next).map_or(0, |&next| bodies[next].len());
        let fading = MEMORY / (MEMORY + length as f32);
        left.iter().for_each(|&other| shared[other] *= fading);
    }
    order
}

struct Reordering {
    /// The module's own functions, each by its old place among them.
    order: Vec<usize>,
    /// The new index of every function, imports included.
    indices: Vec<u32>,
}

impl Reencode for Reordering {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.indices[function as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &function in &self.order {
            functions.function(types[function]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for function in self.order.clone() {
            self.parse_function_body(code, bodies[function].clone())?;
        }
        Ok(())
    }
}
