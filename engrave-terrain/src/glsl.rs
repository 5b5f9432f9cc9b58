//! Writing numbers as GLSL, and declaring them once for both languages.

use core::fmt::{Result, Write};

use engrave_core::options::sentence;
use engrave_core::simd::Lanes;

/// Names, each with one to four values.
pub(crate) type Constants = &'static [(&'static str, &'static [f32])];

/// Declares constants in Rust, and lists them as `CONSTANTS` for the module's twin.
macro_rules! constants {
    ($($(#[$doc:meta])* $visibility:vis $name:ident = $value:tt;)+) => {
        $($(#[$doc])* $visibility const $name: $crate::glsl::constants!(@type $value) = $value;)+
        pub(crate) const CONSTANTS: $crate::glsl::Constants = &[$((stringify!($name), $crate::glsl::constants!(@list $name $value)),)+];
    };
    (@type [$($value:expr),+]) => { [f32; [$($value),+].len()] };
    (@type $value:tt) => { f32 };
    (@list $name:ident [$($value:tt)+]) => { &$name };
    (@list $name:ident $value:tt) => { &[$name] };
}
pub(crate) use constants;

/// Writes a module's constants, and then its twin.
pub(crate) fn module(out: &mut dyn Write, constants: Constants, code: &str) -> Result {
    for (name, values) in constants {
        sentence(out, &["const ", kind(values), " ", name, " = "], &[])?;
        literal(out, values)?;
        out.write_str(";\n")?;
    }
    sentence(out, &["\n", code, "\n"], &[])
}

fn kind(values: &[f32]) -> &'static str {
    match values.len() {
        1 => "float",
        2 => "vec2",
        3 => "vec3",
        _ => "vec4",
    }
}

/// Writes a float or a vector, to five places. GLSL ES 1.00 never takes `1` for `1.0`.
pub(crate) fn literal(out: &mut dyn Write, values: &[f32]) -> Result {
    const PLACES: usize = 100_000;
    if values.len() > 1 {
        sentence(out, &[kind(values), "("], &[])?;
    }
    for (i, value) in values.iter().enumerate() {
        let steps = (f64::from(value.abs().within(0.0, 4e4)) * PLACES as f64 + 0.5) as usize;
        let lead =
            [if i > 0 { ", " } else { "" }, if *value < 0.0 && steps > 0 { "-" } else { "" }];
        sentence(out, &lead, &[])?;
        sentence(out, &["", "."], &[steps / PLACES])?;
        let mut rest = steps % PLACES;
        loop {
            sentence(out, &[""], &[rest * 10 / PLACES])?;
            rest = rest * 10 % PLACES;
            if rest == 0 {
                break;
            }
        }
    }
    out.write_str(if values.len() > 1 { ")" } else { "" })
}
