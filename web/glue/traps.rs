//! Turns each panic into a bare trap.
//!
//! A module has nowhere to print a message, so a panic ends in a trap in any case. The code that hands
//! over the message and its place is a twentieth of a compressed module.

use anyhow::Result;
use wasm_encoder::{
    CodeSection, Instruction, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{FunctionBody, Parser};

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
}
