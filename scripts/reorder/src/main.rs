//! `reorder FILE.wasm` puts functions that are alike side by side, for a smaller file with gzip.
//!
//! Much of a Bevy program is copies of generic code that differ a little, and gzip looks back only 32 kB.

mod likeness;

use std::{convert::Infallible, error::Error, fs};

use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{self, Reencode},
};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: reorder FILE.wasm")?;
    let wasm = fs::read(&path)?;
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(&wasm) {
        if let Payload::CodeSectionEntry(body) = payload? {
            bodies.push(body.as_bytes());
        }
    }
    let order = likeness::order(&bodies);

    let mut indices: Vec<_> = (0..wasmparser::validate(&wasm)?.as_ref().function_count()).collect();
    // Imported functions come first, and keep their places.
    let imported = indices.len() - order.len();
    for (new, old) in order.iter().enumerate() {
        indices[imported + old] = (imported + new) as u32;
    }
    let mut module = Module::new();
    Reorder { order: &order, indices }.parse_core_module(&mut module, Parser::new(0), &wasm)?;
    wasmparser::validate(module.as_slice())?;
    Ok(fs::write(path, module.as_slice())?)
}

struct Reorder<'a> {
    /// The module's own functions, by their old places.
    order: &'a [usize],
    /// The new index for each old one.
    indices: Vec<u32>,
}

impl Reencode for Reorder<'_> {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        new: &mut FunctionSection,
        old: FunctionSectionReader,
    ) -> Result<(), reencode::Error> {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|&function| _ = new.function(types[function]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        new: &mut CodeSection,
        old: CodeSectionReader,
    ) -> Result<(), reencode::Error> {
        let (order, bodies) = (self.order, old.into_iter().collect::<Result<Vec<_>, _>>()?);
        order
            .iter()
            .try_for_each(|&function| self.parse_function_body(new, bodies[function].clone()))
    }
}
