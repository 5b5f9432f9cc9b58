//! The last steps on a wasm module, which `wasm-opt` does not take.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use walrus::ir::{Const, GlobalGet, Instr, InstrLocId, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, Data, DataKind, GlobalId, Module, ModuleConfig, ModuleGlobals, ValType};

/// Moves vector constants out of the code. LLVM writes one afresh at each use, and V8 builds it
/// there from three instructions, in the innermost loop too. A global costs one load.
struct Pool<'a> {
    globals: &'a mut ModuleGlobals,
    known: BTreeMap<u128, GlobalId>,
}

impl VisitorMut for Pool<'_> {
    fn visit_instr_mut(&mut self, instruction: &mut Instr, _: &mut InstrLocId) {
        if let Instr::Const(Const { value: value @ Value::V128(bits @ 1..) }) = *instruction {
            // Were it not mutable, the engine would fold it back into the code.
            let add =
                || self.globals.add_local(ValType::V128, true, false, ConstExpr::Value(value));
            *instruction = GlobalGet { global: *self.known.entry(bits).or_insert_with(add) }.into();
        }
    }
}

/// Zeroes each panic's file name, line and column. The panic handler reads none of them.
fn blank_locations(start: usize, data: &mut [u8]) {
    let mut dead = Vec::new();
    for at in (start.next_multiple_of(4) - start..data.len().saturating_sub(15)).step_by(4) {
        let word = |i: usize| u32::from_le_bytes(data[at..].as_chunks().0[i]) as usize;
        let name = word(0).checked_sub(start).map(|from| from..from + word(1) + 1);
        if let Some(name) = name.filter(|name| data.get(name.clone()).is_some_and(is_source_name)) {
            dead.extend([name, at..at + 16]);
        }
    }
    for range in dead {
        data[range].fill(0);
    }
}

/// Zeroes the words of the standard library's panics, which are never shown either.
fn blank_messages(data: &mut [u8]) {
    const MESSAGES: [&str; 14] = [
        "slice index starts at ",
        " but ends at ",
        "index out of bounds: the len is ",
        " but the index is ",
        "range start index ",
        "range end index ",
        " out of range for slice of length ",
        "copy_from_slice: source slice length (",
        ") does not match destination slice length (",
        "capacity overflow",
        "attempt to divide by zero",
        "attempt to calculate the remainder with a divisor of zero",
        "chunk size must be non-zero",
        "mid > len",
    ];
    for message in MESSAGES.map(str::as_bytes) {
        while let Some(at) = data.windows(message.len()).position(|window| window == message) {
            data[at..at + message.len()].fill(0);
        }
    }
}

fn is_source_name(bytes: &[u8]) -> bool {
    bytes.strip_suffix(b".rs\0").is_some_and(|stem| !stem.contains(&0))
}

/// Before `wasm-opt`, while the data is in one piece.
pub(crate) fn strip(module: &mut Module) {
    for id in module.data.iter().map(Data::id).collect::<Vec<_>>() {
        let Data { kind, value, .. } = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = *kind {
            blank_locations(start as usize, value);
            blank_messages(value);
        }
    }
}

/// After `wasm-opt`, which would undo it.
pub(crate) fn pool(path: &Path) -> Result<()> {
    let mut module = ModuleConfig::new().generate_producers_section(false).parse_file(path)?;
    let mut pool = Pool { globals: &mut module.globals, known: BTreeMap::new() };
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut pool, function, function.entry_block());
    }
    module.emit_wasm_file(path)
}
