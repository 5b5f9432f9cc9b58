//! Shorthand for a SIMD loop.

/// [`engrave_core::simd::map`] at a level: rewrites a slice by a formula of each value and of the
/// same place in some other slices.
macro_rules! combine {
    ($level:expr, $values:expr, [$($input:expr),* $(,)?], |$value:ident, [$($name:ident),* $(,)?]| $formula:expr $(,)?) => {
        fearless_simd::dispatch!($level, simd => engrave_core::simd::map(
            simd,
            $values,
            [$(&$input[..]),*],
            #[inline(always)]
            |$value, [$($name),*]| $formula,
        ))
    };
}

pub(crate) use combine;
