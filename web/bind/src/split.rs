//! Cuts a module in two, so that the page starts without the code that most visits never run.
//!
//! The first part is the whole module, but with a trap in place of each function that is left for
//! later. The rest is a patch that puts those functions back, and the page fetches it when it meets a
//! trap. So nothing is sent twice, and a poor choice of functions can cost time but never an answer.
//!
//! The patch is a series of three little-endian `u32`s: how many bytes of the first part to copy, how
//! many to skip, and how many to take from the patch, which follow. `src/engine/module.ts` applies it.

use std::collections::HashSet;
use std::ops::Range;
use wasm_encoder::Encode;
use wasmparser::{
    ElementItems, ExternalKind, KnownCustom, Name, Operator, Parser, Payload, TypeRef,
};

/// A function is left for later if its name has one of these, or if only such functions call it.
const LATER: &str = include_str!("later.txt");

/// A function's length, no locals, `unreachable` and `end`.
const TRAP: &[u8] = &[3, 0, 0x00, 0x0b];

type Result<T> = wasmparser::Result<T>;

#[derive(Default)]
struct Module {
    /// The bytes of the code section, from its length on.
    code: Range<usize>,
    /// Where the last section ends that is needed to run. Names and the like follow it.
    end: usize,
    /// In the order of their indices. An imported one has no body.
    functions: Vec<Function>,
    /// The functions that can be called from outside or through a pointer.
    roots: Vec<u32>,
}

#[derive(Default)]
struct Function {
    body: Range<usize>,
    callees: Vec<u32>,
    is_later: bool,
}

/// The first part of the module in `bytes`, and the rest.
pub fn split(bytes: &[u8]) -> Result<(Vec<u8>, Vec<u8>)> {
    let module = Module::parse(bytes)?;
    let kept = module.kept();
    // Each piece of the module as the first part has it, and as the whole has it.
    let mut pieces = Vec::new();
    for (index, function) in (0..).zip(&module.functions).filter(|(_, one)| !one.body.is_empty()) {
        let whole = encoded(&bytes[function.body.clone()]);
        pieces.push([if kept.contains(&index) { whole.clone() } else { TRAP.to_vec() }, whole]);
    }
    let count = encoded(&pieces.len());
    let header = [0, 1].map(|part| {
        let length: usize = pieces.iter().map(|piece| piece[part].len()).sum();
        [encoded(&(count.len() + length)), count.clone()].concat()
    });
    let same = |range: Range<usize>| [0, 1].map(|_| bytes[range.clone()].to_vec());
    pieces.splice(..0, [same(0..module.code.start), header]);
    pieces.push(same(module.code.end..module.end));

    let (mut first, mut rest) = (Vec::new(), Vec::new());
    let mut runs = pieces.chunk_by(|a, b| (a[0] == a[1]) == (b[0] == b[1])).map(|run| {
        [0, 1].map(|part| Vec::from_iter(run.iter().flat_map(|piece| piece[part].iter().copied())))
    });
    while let Some([copied, _]) = runs.next() {
        let [skipped, taken] = runs.next().unwrap_or_default();
        rest.extend(
            [&copied, &skipped, &taken].iter().flat_map(|part| (part.len() as u32).to_le_bytes()),
        );
        rest.extend(taken);
        first.extend([copied, skipped].concat());
    }
    Ok((first, rest))
}

fn encoded(value: &(impl Encode + ?Sized)) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.encode(&mut bytes);
    bytes
}

/// A name has a hash in square brackets after each crate.
fn without_hashes(name: &str) -> String {
    name.split('[').map(|part| part.split_once(']').map_or(part, |(_, rest)| rest)).collect()
}

/// The compiler merges functions that have the same code, and keeps the name of any one. That happens
/// to short ones and to the standard library's, so their names do not say who needs them.
fn may_be_shared(name: &str, length: usize) -> bool {
    let path = name.trim_start_matches('<');
    length < 128
        || ["[", "&", "alloc::", "core::", "hashbrown::", "std::"]
            .iter()
            .any(|std| path.starts_with(std))
}

impl Module {
    fn parse(bytes: &[u8]) -> Result<Self> {
        let mut module = Self::default();
        for payload in Parser::new(0).parse_all(bytes) {
            let payload = payload?;
            if let Payload::CodeSectionStart { range, .. } = &payload {
                // One byte names the section.
                module.code = module.end + 1..range.end;
            }
            if let Some((1.., range)) = payload.as_section() {
                module.end = range.end;
            }
            module.add(payload)?;
        }
        Ok(module)
    }

    fn add(&mut self, payload: Payload<'_>) -> Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.functions
                        .extend(matches!(import?.ty, TypeRef::Func(_)).then(Function::default));
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    self.roots.extend(
                        Some(export?)
                            .filter(|one| one.kind == ExternalKind::Func)
                            .map(|one| one.index),
                    );
                }
            }
            Payload::ElementSection(elements) => {
                for element in elements {
                    if let ElementItems::Functions(indices) = element?.items {
                        self.roots.extend(indices.into_iter().collect::<Result<Vec<_>>>()?);
                    }
                }
            }
            Payload::CodeSectionEntry(body) => {
                let mut callees = Vec::new();
                for operator in body.get_operators_reader()? {
                    if let Operator::Call { function_index } = operator? {
                        callees.push(function_index);
                    }
                }
                self.functions.push(Function { body: body.range(), callees, is_later: false });
            }
            Payload::CustomSection(section) => {
                let KnownCustom::Name(sections) = section.as_known() else { return Ok(()) };
                let later = Vec::from_iter(
                    LATER.lines().filter(|line| !line.is_empty() && !line.starts_with('#')),
                );
                for section in sections {
                    let Name::Function(names) = section? else { continue };
                    for naming in names {
                        let naming = naming?;
                        let (name, function) = (
                            without_hashes(naming.name),
                            &mut self.functions[naming.index as usize],
                        );
                        function.is_later = !may_be_shared(&name, function.body.len())
                            && later.iter().any(|part| name.contains(part));
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn kept(&self) -> HashSet<u32> {
        let (mut kept, mut reached) = (HashSet::new(), self.roots.clone());
        while let Some(index) = reached.pop() {
            let function = &self.functions[index as usize];
            if !function.is_later && kept.insert(index) {
                reached.extend(&function.callees);
            }
        }
        kept
    }
}
