//! Turns each panic into a bare trap.
//!
//! A module has nowhere to print a message, so a panic ends in a trap in any case. The code that hands
//! over the message and its place is a twentieth of a compressed module, and the places name the builder's folders.

use anyhow::Result;
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, Instruction, Module,
    reencode::{Error, Reencode, utils},
};
use wasmparser::{Data, DataKind, FunctionBody, Operator, Parser};

/// The same module, without the calls that never return.
pub fn bare(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::new();
    Baring.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Baring;

impl Reencode for Baring {
    type Error = std::convert::Infallible;

    fn parse_function_body(
        &mut self,
        code: &mut CodeSection,
        body: FunctionBody<'_>,
    ) -> Result<(), Error> {
        use Instruction::{Call, I32Const, LocalGet, Unreachable};
        let (mut reader, mut kept) = (body.get_operators_reader()?, Vec::new());
        while !reader.eof() {
            let next = self.parse_instruction(&mut reader)?;
            // A trap is valid whatever the stack holds, so the arguments may go or stay.
            if matches!(next, Unreachable) && kept.pop_if(|it| matches!(it, Call(_))).is_some() {
                while kept.pop_if(|it| matches!(it, I32Const(_) | LocalGet(_))).is_some() {}
            }
            kept.push(next);
        }
        let mut function = self.new_function_with_parsed_locals(&body)?;
        kept.iter().for_each(|instruction| _ = function.instruction(instruction));
        code.function(&function);
        Ok(())
    }

    fn parse_data(&mut self, section: &mut DataSection, data: Data<'_>) -> Result<(), Error> {
        if let DataKind::Active { memory_index, offset_expr } = &data.kind
            && let Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
        {
            let bytes = without_places(data.data, value as usize);
            section.active(*memory_index, &ConstExpr::i32_const(value), bytes);
            return Ok(());
        }
        utils::parse_data(self, section, data)
    }
}

/// Blanks each `Location`, and the path that it names, in memory that starts at the address `base`.
/// One is four words: the address and length of a path that ends in NUL, a line and a column.
fn without_places(memory: &[u8], base: usize) -> Vec<u8> {
    let mut blanked = memory.to_vec();
    for (index, words) in memory.as_chunks::<4>().0.windows(4).enumerate() {
        let [address, length] = [0, 1].map(|at| u32::from_le_bytes(words[at]) as usize);
        let Some(start) = address.checked_sub(base) else { continue };
        if memory.get(start..=start + length).is_some_and(|path| path.ends_with(b".rs\0")) {
            blanked[start..][..length].fill(0);
            blanked[4 * index..][..16].fill(0);
        }
    }
    blanked
}
