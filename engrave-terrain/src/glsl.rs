//! Writing numbers as GLSL, and declaring them once for both languages.

use core::fmt::{Display, Formatter, Result, Write};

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
        writeln!(out, "const {} {name} = {};", kind(values), Literal(values))?;
    }
    writeln!(out, "\n{code}")
}

fn kind(values: &[f32]) -> &'static str {
    match values.len() {
        1 => "float",
        2 => "vec2",
        3 => "vec3",
        _ => "vec4",
    }
}

/// A float or a vector in GLSL, to five places at most and one at least.
pub(crate) struct Literal<'a>(pub(crate) &'a [f32]);

impl Display for Literal<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match *self.0 {
            [value] => {
                // Printing a float would add 7 kB to the element's download, which is 15% of it; printing integers adds little.
                let steps = (f64::from(value.abs().clamped(0.0, 4e4)) * 1e5 + 0.5) as u32;
                let sign = if value < 0.0 && steps > 0 { "-" } else { "" };
                let mut fraction = steps % 100_000;
                let mut places = 5;
                while places > 1 && fraction.is_multiple_of(10) {
                    fraction /= 10;
                    places -= 1;
                }
                write!(f, "{sign}{}.{fraction:0places$}", steps / 100_000)
            }
            ref values => {
                write!(f, "{}(", kind(values))?;
                for (i, &value) in values.iter().enumerate() {
                    write!(f, "{}{}", if i > 0 { ", " } else { "" }, Literal(&[value]))?;
                }
                f.write_str(")")
            }
        }
    }
}
