//! Writes an engine's table of options as TypeScript, so that it is declared only once.

use engrave_core::options::{Options, number};

/// The name in lower case, and a module with each option's default, and an interface that documents them.
pub(crate) fn options<T: Options>(name: &str) -> (String, String) {
    let (mut defaults, mut members) = (String::new(), String::new());
    for (spec, help) in T::TABLE.iter().zip(T::HELP) {
        let default = if number(spec.default).is_some() {
            spec.default.to_owned()
        } else {
            format!("{:?}", spec.default)
        };
        defaults += &format!("  {}: {default},\n", spec.name);
        members +=
            &format!("  /** {help} Takes {}. The default is {}. */\n", spec.accepts, spec.default);
        members += &format!("  {}: OptionValue;\n", spec.name);
    }
    let module = format!(
        "// Written by `cargo xtask build` from the table in Rust.\n\
         import type {{ OptionValue }} from \"../host/element.js\";\n\n\
         export const {}_DEFAULTS = {{\n{defaults}}};\n\n\
         export interface {name}Options {{\n{members}}}\n",
        name.to_uppercase()
    );
    (name.to_lowercase(), module)
}
