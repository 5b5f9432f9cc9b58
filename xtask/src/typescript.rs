//! Writes an engine's table of options as TypeScript, so that it is declared only once.

use engrave_core::options::{Options, Spec, ValueKind, number};

/// The name in lower case, and a module with the table and an interface that types and documents each option.
pub(crate) fn options<T: Options>(name: &str) -> (String, String) {
    let mut defaults = String::new();
    let mut switches = Vec::new();
    let mut members = String::new();
    for (spec, help) in T::TABLE.iter().zip(T::HELP) {
        if spec.accepts.is_switch() {
            switches.push(spec.name);
        }
        defaults += &format!("  {}: {},\n", spec.name, default_value(spec));
        members +=
            &format!("  /** {help} Takes {}. The default is {}. */\n", spec.accepts, spec.default);
        members += &format!("  {}: {};\n", spec.name, union(spec));
    }
    let prefix = name.to_uppercase();
    let module = format!(
        "// Written by `cargo xtask build` from the table in Rust.\n\
         import type * as Value from \"../host/values.js\";\n\n\
         export const {prefix}_DEFAULTS = {{\n{defaults}}};\n\n\
         export const {prefix}_TABLE: Value.Table = {{ defaults: {prefix}_DEFAULTS, switches: {switches:?} }};\n\n\
         export interface {name}Options {{\n{members}}}\n"
    );
    (name.to_lowercase(), module)
}

/// An option's default, as a number, a boolean or a string.
fn default_value(spec: &Spec) -> String {
    if number(spec.default).is_some() || spec.default.parse::<bool>().is_ok() {
        spec.default.to_owned()
    } else {
        format!("{:?}", spec.default)
    }
}

/// The type of an option. `engrave-web/ts/host/values.ts` declares that of each kind.
fn union(spec: &Spec) -> String {
    let Spec { accepts, .. } = spec;
    let quoted = |word: &str| format!("{word:?}");
    let mut types: Vec<_> = if accepts.is_switch() {
        vec!["Value.SwitchValue".into()]
    } else {
        accepts.words.iter().copied().map(quoted).collect()
    };
    match accepts.kind {
        ValueKind::Choice => {}
        ValueKind::Colour | ValueKind::Text => types.push("string".into()),
        ValueKind::Seed => types.push("Value.WholeValue".into()),
        named => types.push(format!("Value.{named:?}Value")),
    }
    types.extend(accepts.unset.map(quoted));
    // A default such as `center` can always be written out.
    let default = default_value(spec);
    if default.starts_with('"') && !types.contains(&default) {
        types.push(default);
    }
    types.push("Value.Unset".into());
    types.join(" | ")
}
